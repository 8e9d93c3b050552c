//! The algorithms. They know graphs, costs and constraints, and never a board.
//!
//! Each file opens with its invariant where it has one, its cost, and what it is checked against.

pub mod assignment;
pub mod chains;
pub mod clauses;
pub mod digraph;
pub mod exact_cover;
pub mod few;
pub mod flips;
pub mod flow;
pub mod fraction;
pub mod frontier;
pub mod job;
pub mod kasteleyn;
mod lane;
pub mod linear;
pub mod matching;
pub mod optimise;
pub mod packing;
pub mod queens;
pub mod random;
pub mod recipe;
pub mod recurrence;
pub mod remainders;
pub mod rooks;
pub mod structure;
pub mod transfer;
