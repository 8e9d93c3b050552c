//! The independent sets of one small size in a large graph.

pub mod bit_sets;
pub mod clusters;
