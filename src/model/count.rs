//! What can be counted.

use num_bigint::BigInt;

use super::{Board, Error, Piece, Result, Rule, TileSet, Wrap};

/// Colourings of the open cells that keep every rule. Fixed cells keep their colours.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Colourings {
    /// How many colours, from 1 to 255. They are numbered from 0.
    pub colours: u8,
    /// What must hold.
    pub rules: Vec<Rule>,
    /// Whether colourings that differ only in the colours' names count once.
    pub up_to_renaming: bool,
}

impl Colourings {
    /// Colourings in `colours` colours that keep all of `rules`.
    pub fn new(colours: u8, rules: Vec<Rule>) -> Self {
        Self { colours, rules, up_to_renaming: false }
    }
}

/// Which placements count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sizes {
    /// All, the empty one too.
    #[default]
    Any,
    /// Those with this many pieces, fixed ones included.
    Exactly(u64),
    /// Those with the most pieces.
    Maximum,
    /// All, with a separate count for each size.
    BySize,
}

/// The things to count.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Subject {
    /// Colourings.
    Colourings(Colourings),
    /// Sets of pieces with no two attacking.
    Placements(Piece, Sizes),
    /// Ways to cover every open cell.
    Tilings(TileSet),
}

/// A counting question.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Count {
    /// What is counted.
    pub subject: Subject,
    /// Where.
    pub board: Board,
    /// Gives the count modulo this: any number from 1 to 2^63.
    pub modulus: Option<u64>,
    /// Whether placements or tilings that differ by a turn or mirroring of the board count once.
    pub distinct: bool,
}

impl Count {
    /// The exact count.
    pub fn new(subject: Subject, board: Board) -> Self {
        Self { subject, board, modulus: None, distinct: false }
    }

    pub(crate) fn check_modulus(modulus: Option<u64>) -> Result<()> {
        match modulus {
            Some(modulus) if !(1..=1 << 63).contains(&modulus) => {
                Err(Error::input("the modulus must be from 1 to 2^63"))
            }
            _ => Ok(()),
        }
    }
}

/// A number that may grow along a sequence: `times` × n + `plus`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Side {
    /// The multiple of n.
    pub times: u64,
    /// What is added.
    pub plus: i64,
}

impl Side {
    /// n itself.
    pub const N: Self = Self { times: 1, plus: 0 };

    pub(crate) fn at(self, n: u64) -> Result<u64> {
        let value = i128::from(self.times).checked_mul(n.into()).map(|product| product + i128::from(self.plus));
        let value = value.and_then(|value| u64::try_from(value).ok());
        value.ok_or_else(|| Error::input(format!("at n = {n} a size is negative or past 2^64; change --from")))
    }
}

/// Counts on full boards whose size depends on n.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sequence {
    /// What is counted.
    pub subject: Subject,
    /// The number of rows.
    pub rows: Side,
    /// The number of columns.
    pub columns: Side,
    /// Counts only placements of this many pieces.
    pub pieces: Option<Side>,
    /// Which edges are joined.
    pub wrap: Wrap,
    /// As [`Count::modulus`].
    pub modulus: Option<u64>,
    /// As [`Count::distinct`].
    pub distinct: bool,
    /// The first n.
    pub from: u64,
    /// How many terms.
    pub terms: u64,
    /// Whether to find the minimal linear recurrence.
    pub recurrence: bool,
    /// A recurrence to prove or refute: its coefficients, that of a(n-1) first.
    pub check: Option<Vec<BigInt>>,
}

impl Sequence {
    /// The first `terms` exact counts, from n = 1.
    pub fn new(subject: Subject, rows: Side, columns: Side, terms: u64) -> Self {
        Self {
            subject,
            rows,
            columns,
            terms,
            pieces: None,
            wrap: Wrap::Flat,
            modulus: None,
            distinct: false,
            from: 1,
            recurrence: false,
            check: None,
        }
    }

    /// The question for one term.
    pub(crate) fn term(&self, n: u64) -> Result<Count> {
        let subject = match (&self.subject, self.pieces) {
            (Subject::Placements(piece, _), Some(size)) => {
                Subject::Placements(piece.clone(), Sizes::Exactly(size.at(n)?))
            }
            (subject, _) => subject.clone(),
        };
        let board = Board::full(self.rows.at(n)?, self.columns.at(n)?).wrapped(self.wrap);
        Ok(Count { subject, board, modulus: self.modulus, distinct: self.distinct })
    }
}
