//! Ways to see a board as a graph or a set system, shared by the questions.

mod conflicts;
mod crossings;
mod incumbent;
pub mod priced;
mod segments;
mod sketch;
mod weights;

pub use conflicts::Conflicts;
pub use crossings::{Crossings, Largest};
pub use incumbent::Incumbent;
pub use segments::Segments;
pub use sketch::describe;
pub use weights::{Weights, heaviest_matching};
