//! A question as its user spelt it. The command, Python and the page all fill this one type.

mod command;
mod fitting;
mod givens;
mod question;
mod sequence;

use serde::{Deserialize, Serialize};

use crate::model::{Board, Costs, Graph, Phrase, Result, Rule, Score};

/// What is asked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Task {
    /// The most pieces with no two attacking.
    #[default]
    Place,
    /// The most cells that tiles cover.
    Tile,
    /// One colouring, and whether it is the only one.
    Colour,
    /// The fewest pieces that stand on or attack every open cell.
    Cover,
    /// The fewest lines over every open cell.
    CoverLines,
    /// The fewest dominoes over every open cell.
    CoverDominoes,
    /// The number of colourings.
    Colourings,
    /// The number of placements.
    Placements,
    /// The number of tilings.
    Tilings,
    /// The number of covers by pieces.
    Covers,
    /// A question about a graph.
    Graph,
    /// An assignment.
    Assign,
    /// An exact cover problem.
    ExactCover,
}

/// Some text of a request.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Source {
    /// A short spelling: a board's size or rows, or the names of shapes.
    Spelt(String),
    /// What a file holds.
    File {
        /// What errors call it. It may be empty.
        name: String,
        /// Its text.
        text: String,
    },
}

impl Source {
    /// Reads the text, and names the file in any error.
    fn read<T>(&self, read: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        let (Self::Spelt(text) | Self::File { text, .. }) = self;
        read(text).map_err(|error| error.after(self.about(Phrase::EMPTY)))
    }

    fn about(&self, message: Phrase) -> Phrase {
        match self {
            Self::File { name, .. } if !name.is_empty() => Phrase::text(format!("{name}: ")) + message,
            _ => message,
        }
    }
}

/// A task with its options, each named and spelt as for the command. One that does not apply is refused.
///
/// In a Star Battle, each row, column and region has the same number of stars, and no two touch:
///
/// ```
/// use qipan::format::Request;
///
/// let request: Request = serde_json::from_str(
///     r#"{"task": "place", "piece": "king", "board": "4x4", "unique": true,
///         "regions": "AABB\nCCBB\nCCDD\nCDDD", "each": ["row,column,region: sum == 1"]}"#,
/// )?;
/// let answer = qipan::solve(&request.into_question()?.value)?;
/// assert_eq!((answer.value, answer.unique), (Some(4.into()), Some(true)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Request {
    /// What is asked.
    pub task: Task,

    /// The board, or for a sequence a size with n in it. A size has no use for the symbols, and ignores them.
    pub board: Option<Source>,
    /// Symbols for open cells.
    pub open: String,
    /// Symbols for holes.
    pub hole: String,
    /// Symbols for walls.
    pub wall: String,
    /// Symbols for pieces that stay, or for given colours.
    pub fixed: String,
    /// `cylinder` or `torus`.
    pub wrap: Option<String>,
    /// A grid in which equal symbols form a region.
    pub regions: Option<Source>,
    /// Rules on totals.
    pub each: Vec<String>,

    /// The piece.
    pub piece: Option<String>,
    /// Whether to find out if the placement is the only one.
    pub unique: bool,

    /// The shapes' names, or a file of drawn ones.
    pub shapes: Option<Source>,
    /// Whether each shape with no number of copies is used at most once.
    pub once: bool,
    /// Whether shapes may not be turned.
    pub no_turn: bool,
    /// Whether shapes may not be mirrored.
    pub no_flip: bool,
    /// Whether every counted copy is laid.
    pub use_all: bool,
    /// Whether a full tiling with the fewest tiles is sought.
    pub fewest: bool,

    /// The number of colours; 2 by default.
    pub colours: Option<u8>,
    /// For a sequence, in place of `colours`: a form such as `n+1`.
    pub growing_colours: Option<String>,
    /// Whether the colours are numbered from 1.
    pub from_one: bool,
    /// Runs that never appear.
    pub run: Vec<String>,
    /// Patterns that never appear.
    pub avoid: Vec<String>,
    /// Conditions on blocks.
    pub block: Vec<String>,
    /// Conditions on cells.
    pub cell: Vec<String>,
    /// States that are carried along lines.
    pub line: Vec<String>,
    /// Rows or columns that are in lexicographic order.
    pub order: Vec<String>,
    /// Numbers that add up to a colouring's total.
    pub tally: Vec<String>,
    /// Counts only the colourings with this total.
    pub total: Option<String>,
    /// Whether the colours' names do not matter.
    pub up_to_renaming: bool,

    /// Counts only those with this many pieces or tiles.
    pub pieces: Option<String>,
    /// Counts only the largest.
    pub maximum: bool,
    /// Counts only the smallest.
    pub minimum: bool,
    /// Counts each size apart.
    pub by_size: bool,
    /// Counts turns and mirror images once.
    pub distinct: bool,
    /// Gives the count modulo this.
    #[serde(rename = "mod")]
    pub modulus: Option<u64>,

    /// Makes a count a sequence of so many terms.
    pub terms: Option<u64>,
    /// The first n; 1 by default.
    pub from: Option<u64>,
    /// What each of its terms is divided by.
    pub divide: Option<u64>,
    /// Whether to find the minimal recurrence.
    pub recurrence: bool,
    /// The coefficients of a recurrence to prove or refute, in decimal.
    pub check_recurrence: Option<Vec<String>>,

    /// What to find in a graph.
    pub goal: Option<String>,
    /// Whether the largest total is wanted.
    pub maximize: bool,
    /// Whether the largest matchings compete, even if none is full.
    pub partial: bool,
    /// Whether all matchings compete.
    pub any_size: bool,
    /// What it costs to leave a row and a column unmatched.
    pub cost_limit: Option<String>,
    /// How many columns a row may take: one number, or a file with one for each.
    pub row_capacity: Option<Source>,
    /// The same for a column.
    pub column_capacity: Option<Source>,

    /// An exact cover problem.
    pub problem: Option<Source>,
    /// Whether that is a matrix of 0s and 1s.
    pub matrix: bool,
    /// Whether to count its solutions.
    pub count: bool,

    /// An assignment's costs, or the weights of a board's cells. Like the next three, it is not serialised.
    #[serde(skip)]
    pub costs: Option<Costs>,
    /// The graph.
    #[serde(skip)]
    pub graph: Option<Graph>,
    /// Colouring rules that are functions.
    #[serde(skip)]
    pub rules: Vec<Rule>,
    /// Tallies that are functions.
    #[serde(skip)]
    pub tallies: Vec<Score>,
    /// In place of `board`.
    #[serde(skip)]
    pub(crate) built_board: Option<Board>,
}
