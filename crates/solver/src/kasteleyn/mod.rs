//! The determinant of a banded matrix modulo a prime: Kasteleyn's count of perfect matchings, or Kirchhoff's of trees.
//!
//! Gaussian elimination keeps only the rows that reach the current column, so it takes O(n·b²) time
//! and O(b²) memory for bandwidth b. Checked against the frontier count of domino tilings.

mod inverse;
mod orientation;
mod ranking;

use fearless_simd::{Level, dispatch};

pub use orientation::skew_matrix;
pub use ranking::Ranking;

use qipan_core::{Control, Groups, Result};

/// Primes must be below this, so that the sum of two residues fits 32 bits.
pub const PRIME_LIMIT: u64 = 1 << 31;

/// Each row's columns, ascending, and whether the entry there is -1 rather than 1.
pub type Signs = Groups<(u32, bool)>;

/// An entry of a sparse matrix.
pub trait Entry: Copy + Default {
    fn value(self) -> i64;
}

/// Whether it is -1 rather than 1.
impl Entry for bool {
    fn value(self) -> i64 {
        if self { -1 } else { 1 }
    }
}

impl Entry for i32 {
    fn value(self) -> i64 {
        self.into()
    }
}

/// By Hadamard's inequality, the determinant is below 2 to this power.
pub fn bound_bits(matrix: &Signs) -> f64 {
    matrix.iter().map(|row| (row.len().max(1) as f64).log2() / 2.0).sum::<f64>().ceil() + 1.0
}

/// Whether the determinant's term that gives each row `column_of[row]` is negative. In a Kasteleyn
/// matrix every term has that same sign.
pub fn is_negative(matrix: &Signs, column_of: &[u32]) -> bool {
    let minuses = matrix.iter().zip(column_of).filter(|(row, column)| row.contains(&(**column, true))).count();
    (minuses % 2 == 1) != is_odd(column_of.to_vec())
}

fn is_odd(mut permutation: Vec<u32>) -> bool {
    let mut odd = false;
    for place in 0..permutation.len() {
        while permutation[place] as usize != place {
            let other = permutation[place] as usize;
            permutation.swap(place, other);
            odd = !odd;
        }
    }
    odd
}

struct Row {
    number: u32,
    /// The column of `entries[0]`.
    start: usize,
    entries: Vec<u32>,
}

/// The determinant of a square matrix with no empty row.
pub fn determinant<E: Entry>(matrix: &Groups<(u32, E)>, prime: u64, control: &Control) -> Result<u64> {
    let starting = Groups::gather(matrix.len(), matrix.iter().zip(0u32..).map(|(row, number)| (row[0].0, number)));
    let mut active = Vec::<Row>::new();
    let mut pivots = Vec::new();
    let mut product = 1 % prime;
    let level = Level::new();
    for column in 0..matrix.len() {
        control.check()?;
        for &number in &starting[column] {
            let mut entries = Vec::new();
            for &(at, entry) in &matrix[number as usize] {
                entries.resize(at as usize - column, 0);
                entries.push(entry.value().rem_euclid(prime as i64) as u32);
            }
            active.push(Row { number, start: column, entries });
        }
        let lead = |row: &Row| u64::from(row.entries.get(column - row.start).copied().unwrap_or(0));
        // The row that ends soonest fills the others least.
        let shortest = (0..active.len())
            .filter(|&at| lead(&active[at]) != 0)
            .min_by_key(|&at| active[at].start + active[at].entries.len());
        let Some(pivot) = shortest.map(|at| active.swap_remove(at)) else { return Ok(0) };
        let minus_inverse = prime - super::recurrence::inverse(lead(&pivot), prime);
        let tail = &pivot.entries[column - pivot.start + 1..];
        dispatch!(level, _ => for row in active.iter_mut().filter(|row| lead(row) != 0) {
            let factor = lead(row) * minus_inverse % prime;
            add_multiple(&mut row.entries[column - row.start + 1..], tail, factor as u32, prime as u32);
        });
        product = product * lead(&pivot) % prime;
        pivots.push(pivot.number);
    }
    Ok(if is_odd(pivots) { (prime - product) % prime } else { product })
}

/// Shoup's multiplication: with the quotient estimated in advance, a product is off by at most one prime.
#[inline(always)]
fn add_multiple(sums: &mut [u32], terms: &[u32], factor: u32, prime: u32) {
    let scaled = ((u64::from(factor) << 32) / u64::from(prime)) as u32;
    let reduce = |value: u32| value.min(value.wrapping_sub(prime));
    for (sum, &term) in sums.iter_mut().zip(terms) {
        let quotient = ((u64::from(term) * u64::from(scaled)) >> 32) as u32;
        *sum = reduce(*sum + reduce(term.wrapping_mul(factor).wrapping_sub(quotient.wrapping_mul(prime))));
    }
}
