//! Programs in 0–1 variables: the linear relaxation in floating point, and what it proves in integers.
//!
//! The floating-point solver only suggests prices and branches. Any prices give a true bound, which
//! is worked out exactly, so a rounding error can cost time but never the optimum.
//! A bound takes time linear in the entries. Checked against exhaustive search.

mod background;
mod cover;
mod local;
mod relaxation;
mod tree;

pub use background::Background;
pub use cover::CoverSearch;
pub use local::local_search;
pub use relaxation::Relaxation;
pub use tree::Tree;

use qipan_core::{Groups, Range};

/// The denominator of all prices. It has every small factor, so most optimal prices are exact.
pub const SCALE: i128 = 720_720 * 64;
/// A program with more entries than this would outlast any time limit.
pub const MAX_ENTRIES: usize = 200_000;
/// Measured memory of the solver and its factors, for each entry and each line of the matrix.
const BYTES_PER_ENTRY: f64 = 200.0;
const BYTES_PER_LINE: f64 = 600.0;

/// A further test on the chosen variables, which the rows do not express.
pub type Test = Box<dyn Fn(&[u32]) -> bool + Send + Sync>;

/// Choose variables of the greatest total weight, so that each row has an allowed number of them.
pub struct Program {
    /// Within ±2^74, so that scaled sums over `MAX_ENTRIES` fit 128 bits.
    pub weights: Vec<i128>,
    pub rows: Groups<u32>,
    pub ranges: Vec<Range>,
    pub accepts: Option<Test>,
}

/// The variables whose value is not 0.
pub fn chosen(values: &[u32]) -> Vec<u32> {
    (0..values.len() as u32).filter(|&variable| values[variable as usize] != 0).collect()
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

    /// Whether it asks for the fewest variables that meet every row.
    pub fn is_cover(&self) -> bool {
        self.weights.iter().all(|&weight| weight == -1) && self.ranges.iter().all(|&range| range == Range::AT_LEAST_ONE)
    }

    /// The most that the rows can charge a solution. A negative price pays for the least that a row needs.
    pub fn charge(&self, prices: &[i128]) -> i128 {
        let charge = |((&price, range), row): ((&i128, &Range), &[u32])| {
            price * i128::from(if price < 0 { range.least } else { range.most.min(row.len() as u32) })
        };
        prices.iter().zip(&self.ranges).zip(self.rows.iter()).map(charge).sum()
    }

    /// Each variable's weight, times [`SCALE`], less the prices of its rows.
    pub fn profits(&self, prices: &[i128]) -> Vec<i128> {
        let mut profits: Vec<i128> = self.weights.iter().map(|weight| weight * SCALE).collect();
        for (row, price) in self.rows.iter().zip(prices).filter(|(_, price)| **price != 0) {
            for &variable in row {
                profits[variable as usize] -= price;
            }
        }
        profits
    }

    /// No solution is worth more, whatever the prices.
    pub fn bound(&self, prices: &[i128]) -> i128 {
        let gains: i128 = self.profits(prices).into_iter().map(|profit| profit.max(0)).sum();
        (self.charge(prices) + gains).div_euclid(SCALE)
    }

    fn is_accepted(&self, chosen: &[u32]) -> bool {
        self.accepts.as_ref().is_none_or(|accepts| accepts(chosen))
    }

    /// The chosen variables, if they are a solution.
    fn solution(&self, is_chosen: impl Fn(usize) -> bool) -> Option<Vec<u32>> {
        let allows = |(row, range): (&[u32], &Range)| {
            range.contains(row.iter().filter(|&&variable| is_chosen(variable as usize)).count() as u32)
        };
        let variables = 0..self.weights.len() as u32;
        let is_legal = self.rows.iter().zip(&self.ranges).all(allows);
        let chosen = is_legal.then(|| variables.filter(|&variable| is_chosen(variable as usize)).collect::<Vec<_>>());
        chosen.filter(|chosen| self.is_accepted(chosen))
    }
}
