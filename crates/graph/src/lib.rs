//! Matching, assignment and flow. These know graphs and costs, and never a board.
//!
//! Each file opens with its invariant where it has one, its cost, and what it is checked against.

pub mod assignment;
pub mod blocks;
pub mod chains;
pub mod digraph;
pub mod flow;
mod lane;
pub mod matching;
pub mod order;
pub mod planar;
pub mod shortest;
pub mod structure;
