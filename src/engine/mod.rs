//! The algorithms. They know graphs, costs and constraints, and never a board.

pub mod assignment;
pub mod chains;
pub mod digraph;
pub mod flow;
mod lane;
pub mod matching;
pub mod structure;
