//! Questions and what they are about, and in `text`, how they are spelt. It passes on all of `qipan_core`.

mod assign;
mod board;
mod costs;
mod count;
mod each;
mod exact_cover;
mod explanation;
mod graph;
mod matrix;
mod piece;
mod question;
mod reading;
mod rule;
mod score;
mod sequence;
mod shape;
pub mod text;
mod view;

pub use assign::{Assign, check_limit};
pub use board::{Board, Symmetry, Wrap};
pub use costs::{Costs, Values};
pub use count::{Colourings, Count, Sizes, Subject};
pub use each::{Clause, Each, Extent, Reads, Totals};
pub use exact_cover::ExactCover;
pub use explanation::Explanation;
pub use graph::Graph;
pub use matrix::{Cost, Layout, Matrix, Numbers};
pub use piece::Piece;
pub use qipan_core::*;
pub use question::{Colour, CoverPieces, GraphGoal, Place, Question, Tile};
pub use reading::{CostLayout, CostReading, FirstLine, GraphReading, Skipped};
pub use rule::{Condition, Rule};
pub use score::{Factor, Line, Negatives, Score, Scoring, Window, block_steps, with_origin};
pub use sequence::{Parameter, Sequence, Side};
pub use shape::{Shape, TileSet};
pub use view::{Coordinate, Coordinates, Formula, Growth, Position, Repetition, ValueSink, View};
