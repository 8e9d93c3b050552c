//! The user's say in how a matrix is read.

use crate::format::entry::Forbidding;
use crate::model::{Error, Phrase, Result, phrase};

/// How to read a matrix. Saying anything about the layout also silences the warnings about it.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct CostFormat {
    /// Whether the first row and column are labels even if they look like numbers.
    pub labels: bool,
    /// Whether the first column is labels.
    pub row_labels: bool,
    /// Whether the first row is labels.
    pub column_labels: bool,
    /// Whether every cell is a cost.
    pub matrix: bool,
    /// Whether each line is a row, a column and a cost, and only those pairs are allowed.
    pub pairs: bool,
    /// Whether `nan` and `NA` are forbidden pairs, and not errors.
    pub nan_forbids: bool,
    /// Whether the largest total will be sought, so that `-inf` is a forbidden pair too.
    pub maximize: bool,
    /// The rows and columns expected, as for a board's weights. Wholly empty ones then count.
    pub size: Option<(u64, u64)>,
}

impl CostFormat {
    pub(super) fn has_labels(self) -> bool {
        self.labels || self.row_labels || self.column_labels
    }

    pub(super) fn has_layout(self) -> bool {
        self.has_labels() || self.matrix || self.pairs
    }

    pub(in crate::format) fn validate(self) -> Result<()> {
        match usize::from(self.has_labels()) + usize::from(self.matrix) + usize::from(self.pairs) {
            0 | 1 => Ok(()),
            _ => Err(Error::input(phrase!("--matrix, --pairs and labels are three ways to read a table; give one"))),
        }
    }

    /// For a format with a layout of its own, which has no labels and is not as `is_contradicted` says.
    pub(in crate::format) fn refuse_layout(self, name: Phrase, is_contradicted: bool) -> Result<()> {
        if self.has_labels() || is_contradicted {
            return Err(Error::input(phrase!(
                "this is {name}, so an option on the layout of a table does not apply",
                name
            )));
        }
        Ok(())
    }

    pub(in crate::format) fn forbidding(self) -> Forbidding {
        Forbidding { missing: self.nan_forbids, minus_infinity: self.maximize }
    }
}
