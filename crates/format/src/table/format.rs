//! The user's say in how a table is read.

use crate::Decimal;
use qipan_model::text::entry::Forbidding;
use qipan_model::{Error, Phrase, Result, phrase};

/// How to read a table. A file that could be read in two ways is refused until an option says which is meant.
#[derive(Clone, Copy, Debug, Default)]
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
    /// Whether the first line is a header.
    pub header: Option<bool>,
    /// Whether the first line gives the numbers of rows and columns.
    pub sizes: bool,
    /// Whether a name at both ends of pairs is known to be one row and one column.
    pub bipartite: bool,
    /// Whether a row or a column that adds up the others is left out.
    pub totals: Option<bool>,
    /// A column of the file to leave out, counted from 0.
    pub skip_column: Option<usize>,
    /// Whether lines that start with `#`, `%` or `//` are comments.
    pub comments: Option<bool>,
    /// Whether a row or a column with no cost in it stays, with all its pairs forbidden.
    pub keep_empty: Option<bool>,
    /// Whether names of pairs that differ only in case or width are one name.
    pub ignore_case: Option<bool>,
    /// The mark before a fraction.
    pub decimal: Option<Decimal>,
    /// Whether `nan` and `NA` are forbidden pairs, and not errors.
    pub nan_forbids: bool,
    /// Whether the largest total will be sought, so that `-inf` is a forbidden pair too.
    pub maximize: bool,
    /// The rows and columns expected, as for a board's weights. It chooses among the readings.
    pub size: Option<(u64, u64)>,
}

impl CostFormat {
    fn has_labels(self) -> bool {
        self.labels || self.row_labels || self.column_labels
    }

    pub(super) fn says_row_labels(self) -> bool {
        self.labels || self.row_labels
    }

    pub(super) fn says_header(self) -> Option<bool> {
        let by_layout = if self.matrix { Some(false) } else { (self.labels || self.column_labels).then_some(true) };
        by_layout.or(self.header)
    }

    /// Whether the table is known to be a matrix, with only the labels that are stated or certain.
    pub(super) fn says_matrix(self) -> bool {
        self.has_labels() || self.matrix || self.size.is_some()
    }

    pub(super) fn says_totals(self) -> Option<bool> {
        self.totals.or((self.matrix || self.size.is_some()).then_some(false))
    }

    pub(super) fn says_keep_empty(self) -> Option<bool> {
        self.keep_empty.or(self.matrix.then_some(true)).or(self.size.map(|_| false))
    }

    pub(crate) fn validate(self) -> Result<()> {
        if usize::from(self.has_labels()) + usize::from(self.matrix) + usize::from(self.pairs) > 1 {
            Err(Error::input(phrase!("--matrix, --pairs and labels are three ways to read a table; give one")))
        } else if self.header.is_some() && self.header != self.says_header() {
            Err(Error::input(phrase!("these options disagree on whether the first line is a header")))
        } else {
            Ok(())
        }
    }

    /// Refuses layout options for a format that fixes its own layout. `is_contradicted` is for `matrix` and `pairs`.
    pub(crate) fn refuse_layout(self, name: Phrase, is_contradicted: bool) -> Result<()> {
        let drops_cells = self.skip_column.is_some()
            || self.has_labels()
            || self.sizes
            || self.header == Some(true)
            || self.totals == Some(true);
        if drops_cells || is_contradicted {
            return Err(Error::input(phrase!(
                "this is {name}, so an option on the layout of a table does not apply",
                name
            )));
        }
        Ok(())
    }

    pub(crate) fn forbidding(self) -> Forbidding {
        Forbidding { missing: self.nan_forbids, minus_infinity: self.maximize }
    }
}
