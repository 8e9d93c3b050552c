//! Rules on the totals of rows, columns, diagonals, regions or the whole board.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Board, Error, Result, phrase};

/// A way to divide the board into groups. Lines run across holes and walls, and round joined edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Grouping {
    /// Each row.
    Row,
    /// Each column.
    Column,
    /// Each line down and to the right.
    Diagonal,
    /// Each line down and to the left.
    Antidiagonal,
    /// Each of the board's regions.
    Region,
    /// All the cells together.
    Board,
}

impl Grouping {
    pub(crate) const NAMES: [(&str, Self); 6] = [
        ("row", Self::Row),
        ("column", Self::Column),
        ("diagonal", Self::Diagonal),
        ("antidiagonal", Self::Antidiagonal),
        ("region", Self::Region),
        ("board", Self::Board),
    ];

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }
}

/// What a rule can know of a group's open cells.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Totals {
    pub size: i64,
    pub sum: i64,
    /// For each colour.
    pub counts: Vec<i64>,
}

impl Totals {
    pub fn distinct(&self) -> i64 {
        self.counts.iter().filter(|&&count| count > 0).count() as i64
    }
}

/// Which totals a condition depends on, besides the size.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Reads {
    pub sum: bool,
    pub distinct: bool,
    /// The colours that it counts, and whether it may count any other.
    pub counts: Vec<i64>,
    pub any_count: bool,
}

pub(crate) type TotalsTest = Arc<dyn Fn(&Totals) -> Result<bool> + Send + Sync>;

/// One of the conditions that a rule joins with `&&`.
#[derive(Clone)]
pub(crate) struct Clause {
    pub reads: Reads,
    pub holds: TotalsTest,
}

/// A condition on every group of some kinds that has an open cell. For pieces, a cell is 1 with a piece and 0 without.
///
/// Parse one from its usual spelling: `"row,column: sum == 2".parse::<Each>()`.
#[derive(Clone)]
pub struct Each {
    pub(crate) groupings: Vec<Grouping>,
    pub(crate) clauses: Vec<Clause>,
    /// The condition as it was written.
    pub(crate) source: String,
}

impl Each {
    /// The kinds of group that it is about.
    pub fn groupings(&self) -> &[Grouping] {
        &self.groupings
    }

    pub(crate) fn holds(&self, totals: &Totals) -> Result<bool> {
        self.clauses.iter().try_fold(true, |all, clause| Ok(all && (clause.holds)(totals)?))
    }

    pub(crate) fn validate(rules: &[Self], board: &Board) -> Result<()> {
        let needs_regions = rules.iter().any(|rule| rule.groupings.contains(&Grouping::Region));
        if needs_regions && !board.has_regions() {
            return Err(Error::input(phrase!(
                "a rule is about each region, but the board has none; give them with --regions"
            )));
        }
        Ok(())
    }
}

impl fmt::Display for Each {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names: Vec<&str> = self.groupings.iter().map(|grouping| grouping.name()).collect();
        write!(out, "{}: {}", names.join(","), self.source)
    }
}

impl fmt::Debug for Each {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Each({self})")
    }
}
