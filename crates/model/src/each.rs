//! Rules on each group of cells: the totals of rows, columns, diagonals or regions, and the cells of one colour.

use std::fmt;
use std::sync::Arc;

use crate::{Board, Error, Grouping, Piece, Result, phrase};

/// What a rule can know of a group's open cells.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Totals {
    pub size: i64,
    pub sum: i64,
    /// For each colour.
    pub counts: Vec<i64>,
}

/// What every group of a board has in common.
#[derive(Clone, Copy)]
pub struct Extent {
    pub rows: u64,
    pub columns: u64,
    pub colours: u8,
}

impl Extent {
    pub fn new(board: &Board, colours: u8) -> Self {
        Self { rows: board.rows(), columns: board.columns(), colours }
    }

    /// A cell is 1 with a piece or a tile, and 0 without.
    pub fn of_pieces(board: &Board) -> Self {
        Self::new(board, 2)
    }
}

impl Totals {
    pub fn distinct(&self) -> i64 {
        self.counts.iter().filter(|&&count| count > 0).count() as i64
    }
}

/// Which totals a condition depends on, besides the size.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Reads {
    pub sum: bool,
    pub distinct: bool,
    /// The colours that it counts, and whether it may count any other.
    pub counts: Vec<i64>,
    pub any_count: bool,
}

pub type TotalsTest = Arc<dyn Fn(&Totals, Extent) -> Result<bool> + Send + Sync>;

/// One of the conditions that a rule joins with `&&`.
#[derive(Clone)]
pub struct Clause {
    pub reads: Reads,
    pub holds: TotalsTest,
}

/// The cells of each of these colours are in one piece, or there are none.
#[derive(Clone)]
pub struct Connected {
    /// Two cells are joined if it leaps from one to the other.
    pub piece: Piece,
    pub colours: Vec<u8>,
}

/// A condition on every group of some kinds that has an open cell, or on the cells of each of some colours.
/// A cell is 1 with a piece or a tile, or on a path or a loop, and 0 otherwise.
///
/// Parse a rule on totals from its usual spelling, `"row,column: sum == 2".parse::<Each>()`, or see [`Each::connected`].
#[derive(Clone)]
pub struct Each {
    #[doc(hidden)]
    pub groupings: Vec<Grouping>,
    #[doc(hidden)]
    pub clauses: Vec<Clause>,
    /// The colours that its condition writes out.
    #[doc(hidden)]
    pub named_colours: Vec<i64>,
    /// Whether it reads the number of rows, and of columns.
    #[doc(hidden)]
    pub reads_sides: [bool; 2],
    /// A rule that has this has no groupings.
    #[doc(hidden)]
    pub connected: Option<Connected>,
    /// The condition as it was written.
    #[doc(hidden)]
    pub source: String,
}

impl Each {
    /// The cells of each of these colours are joined by the leaps of `piece` into one piece, or there are none.
    ///
    /// A farmer floods some of four square fields, so that one boat can reach all the water:
    ///
    /// ```
    /// use qipan::{Colourings, Count, Each, Question, Subject};
    ///
    /// let mut lakes = Count::new(Subject::Colourings(Colourings::new(2, Vec::new())), "2x2".parse()?);
    /// lakes.each.push(Each::connected(&"wazir".parse()?, &[1])?);
    /// assert_eq!(qipan::solve(&Question::Count(lakes))?.count, Some(14u8.into()));
    /// # Ok::<(), qipan::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the piece rides.
    pub fn connected(piece: &Piece, colours: &[u8]) -> Result<Self> {
        piece.neighbours()?;
        let names: Vec<String> = colours.iter().map(u8::to_string).collect();
        Ok(Self {
            groupings: Vec::new(),
            clauses: Vec::new(),
            named_colours: colours.iter().copied().map(i64::from).collect(),
            reads_sides: [false; 2],
            connected: Some(Connected { piece: piece.clone(), colours: colours.to_vec() }),
            source: format!("{}: {}", piece.name(), names.join(",")),
        })
    }

    /// Each colour that these rules keep in one piece, with the leaper that joins it.
    #[doc(hidden)]
    pub fn connected_colours(rules: &[Self]) -> impl Iterator<Item = (&Piece, u8)> {
        let connected = rules.iter().filter_map(|rule| rule.connected.as_ref());
        connected.flat_map(|own| own.colours.iter().map(move |&colour| (&own.piece, colour)))
    }

    /// The kinds of group that it is about.
    pub fn groupings(&self) -> &[Grouping] {
        &self.groupings
    }

    #[doc(hidden)]
    pub fn holds(&self, totals: &Totals, extent: Extent) -> Result<bool> {
        self.clauses.iter().try_fold(true, |all, clause| Ok(all && (clause.holds)(totals, extent)?))
    }

    /// The rule that holds for 0s and 1s when this one holds for their opposites.
    #[doc(hidden)]
    pub fn with_bits_swapped(&self) -> Self {
        let swapped = |clause: &Clause| {
            let own = clause.holds.clone();
            let holds = move |totals: &Totals, extent| {
                let counts = vec![totals.sum, totals.size - totals.sum];
                own(&Totals { size: totals.size, sum: counts[1], counts }, extent)
            };
            Clause { reads: Reads { sum: true, ..Reads::default() }, holds: Arc::new(holds) }
        };
        Self { clauses: self.clauses.iter().map(swapped).collect(), ..self.clone() }
    }

    #[doc(hidden)]
    pub fn validate(rules: &[Self], board: &Board) -> Result<()> {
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
        if self.connected.is_some() {
            return write!(out, "connected by {}", self.source);
        }
        let names: Vec<&str> = self.groupings.iter().map(|grouping| grouping.name()).collect();
        write!(out, "{}: {}", names.join(","), self.source)
    }
}

impl fmt::Debug for Each {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Each({self})")
    }
}
