//! The independent sets of one small size in a large graph.
//!
//! Two methods, each with its cost in its own file. Checked against the sweep.

pub mod bit_sets;
pub mod clusters;
