//! Up to three rooks, from how many ones each line has.
//!
//! Inclusion and exclusion over the pairs that attack. Three ones with two such pairs are a corner, and with three
//! they share a line. Takes time linear in the ones, of which there are under 2^32, so every sum fits 128 bits.
//! Checked against backtracking.

use super::Matrix;
use crate::job::Cost;
use qipan_core::Tally;

const MAX_ROOKS: usize = 3;
const SECONDS_PER_ONE: f64 = 5e-9;

pub fn cost(matrix: &Matrix, most: usize) -> Option<Cost> {
    let bytes = size_of::<u128>() * matrix.columns;
    (most <= MAX_ROOKS).then(|| Cost::new(SECONDS_PER_ONE * matrix.ones() as f64, bytes as f64))
}

fn pairs(items: u128) -> u128 {
    items * items.saturating_sub(1) / 2
}

fn triples(items: u128) -> u128 {
    pairs(items) * items.saturating_sub(2) / 3
}

/// The placements of 0 to 3 rooks.
pub fn polynomial(matrix: &Matrix, modulus: Option<u64>) -> Tally {
    let mut heights = vec![0u128; matrix.columns];
    for &column in matrix.rows.items() {
        heights[column as usize] += 1;
    }
    let mut corners = 0;
    for row in matrix.rows.iter() {
        for &column in row {
            corners += (row.len() as u128 - 1) * (heights[column as usize] - 1);
        }
    }
    let lengths = || matrix.rows.iter().map(|row| row.len() as u128).chain(heights.iter().copied());
    let attacks: u128 = lengths().map(pairs).sum();
    let in_line: u128 = lengths().map(triples).sum();
    let ones = matrix.ones() as u128;
    let two = pairs(ones) - attacks;
    let three = triples(ones) + corners + 2 * in_line - attacks * ones.saturating_sub(2);
    let reduced = |count: u128| modulus.map_or(count, |modulus| count % u128::from(modulus)).into();
    [1, ones, two, three].map(reduced).into()
}
