//! Programs in 0–1 variables: the linear relaxation in floating point, and what it proves in integers.
//!
//! The floating-point solver only suggests prices and branches. Any prices give a true bound, which
//! is worked out exactly, so a rounding error can cost time but never the optimum.

mod background;
mod relaxation;
mod tree;

pub use background::Background;
pub use relaxation::Relaxation;
pub use tree::Tree;

use crate::model::Groups;

/// The denominator of all prices. It has every small factor, so most optimal prices are exact.
pub const SCALE: i128 = 720_720 * 64;
/// Measured memory of the solver and its factors, for each entry and each line of the matrix.
const BYTES_PER_ENTRY: f64 = 200.0;
const BYTES_PER_LINE: f64 = 600.0;

/// Choose variables of the greatest total weight, so that each row has an allowed number of them.
pub struct Program {
    /// Within ±2^74, so that scaled sums of 2^25 of them fit 128 bits.
    pub weights: Vec<i128>,
    pub rows: Groups<u32>,
    pub ranges: Vec<Range>,
}

/// How many of a row's variables may be chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    pub least: u32,
    pub most: u32,
}

impl Range {
    pub const AT_MOST_ONE: Self = Self { least: 0, most: 1 };
}

impl Program {
    /// The memory of one relaxation.
    pub fn relaxation_bytes(&self) -> f64 {
        BYTES_PER_ENTRY * self.rows.items().len() as f64
            + BYTES_PER_LINE * (self.rows.len() + self.weights.len()) as f64
    }

    pub fn value(&self, chosen: &[u32]) -> i128 {
        chosen.iter().map(|&variable| self.weights[variable as usize]).sum()
    }

    /// The chosen variables, if every row allows them.
    fn solution(&self, is_chosen: impl Fn(usize) -> bool) -> Option<Vec<u32>> {
        let allows = |(row, range): (&[u32], &Range)| {
            let chosen = row.iter().filter(|&&variable| is_chosen(variable as usize)).count();
            (range.least..=range.most).contains(&(chosen as u32))
        };
        let variables = 0..self.weights.len() as u32;
        let is_legal = self.rows.iter().zip(&self.ranges).all(allows);
        is_legal.then(|| variables.filter(|&variable| is_chosen(variable as usize)).collect())
    }
}
