//! Ways to see a board as a graph or a set system, shared by the questions.

mod conflicts;
mod coverage;
mod crossings;
mod fallback;
mod segments;
mod sketch;
mod steps;
mod weights;

pub use conflicts::Conflicts;
pub use coverage::Coverage;
pub use crossings::{Crossings, Largest};
pub use fallback::{Fallback, bounded};
pub use segments::Segments;
pub use sketch::describe;
pub use steps::{RouteGraph, Steps};
pub use weights::{Weights, heaviest_matching};
