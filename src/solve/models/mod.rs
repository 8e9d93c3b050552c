//! Ways to see a board as a graph, shared by the questions.

mod conflicts;
mod crossings;
mod segments;
mod sketch;
mod weights;

pub use conflicts::Conflicts;
pub use crossings::Crossings;
pub use segments::Segments;
pub use sketch::describe;
pub use weights::{Weights, heaviest_matching};
