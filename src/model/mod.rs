//! The words that every other layer speaks: questions, answers and what they are about.

mod answer;
mod board;
mod control;
mod costs;
mod count;
mod error;
mod explanation;
mod graph;
mod groups;
mod incidental;
mod ledger;
mod number;
mod piece;
mod proof;
mod question;
mod reading;
mod rule;
mod shape;

pub use answer::{Answer, Basis, Recurrence, Solution, Status, Structure};
pub use board::{Board, Cell, Segment, Step, Terrain, Wrap};
pub use control::Control;
pub use costs::Costs;
pub use count::{Colourings, Count, Sequence, Side, Sizes, Subject};
pub use error::{Error, ErrorKind, Result};
pub use explanation::{Explanation, Sketch};
pub use graph::{Graph, HallSet, Hand, Name, Vertex};
pub use groups::Groups;
pub use ledger::{Ledger, Share};
pub use number::Number;
pub use piece::Piece;
pub use proof::Proof;
pub use question::{Algorithm, Assign, ExactCover, GraphGoal, Options, Place, Question, Scope, Tile};
pub use rule::Rule;
pub use shape::{Shape, TileSet};

pub(crate) use board::Symmetry;
pub(crate) use control::{bytes_in_words, counted};
pub(crate) use costs::{Entries, Values};
pub(crate) use incidental::Incidental;
pub(crate) use ledger::{Progress, Recipe, SavedTable, Tally};
pub(crate) use reading::{CostReading, FirstLine, GraphReading};
pub(crate) use rule::{Condition, Test};
