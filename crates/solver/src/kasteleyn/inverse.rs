//! A moving window on the inverse of a banded matrix modulo a prime, as entries are forced or forbidden.
//!
//! Invariant: the window holds the inverse's entries among the last few indices brought in. An index comes in by
//! Takahashi's recurrence from the LU factors, which hold as long as only later rows and columns were changed.
//! Each operation takes O(window²) time. Checked through the ranking.

use super::{Signs, add_multiple};
use crate::recurrence::inverse;
use qipan_core::{Control, Result};

/// The LU factors, without pivoting.
pub struct Factors {
    pub prime: u64,
    pub determinant: u64,
    band: usize,
    /// For each index: minus its column of L, the inverse of its pivot, and minus its row of U over that pivot.
    rows: Vec<u32>,
}

impl Factors {
    pub fn bytes(len: usize, band: usize) -> f64 {
        size_of::<u32>() as f64 * len as f64 * (2 * band + 1) as f64
    }

    /// `None` if the prime divides a leading minor. No entry lies further than `band` from the diagonal.
    #[inline(always)]
    pub fn new(matrix: &Signs, band: usize, prime: u64, control: &Control) -> Result<Option<Self>> {
        let width = 2 * band + 1;
        let mut rows = vec![0; matrix.len() * width];
        for (number, row) in matrix.iter().enumerate() {
            for &(column, is_minus) in row {
                rows[number * width + band + column as usize - number] = if is_minus { prime as u32 - 1 } else { 1 };
            }
        }
        let mut determinant = 1;
        for number in 0..matrix.len() {
            control.check_at(number)?;
            let (own, later) = rows[number * width..].split_at_mut(width);
            let (lower, upper) = own.split_at_mut(band);
            let pivot = u64::from(upper[0]);
            if pivot == 0 {
                return Ok(None);
            }
            determinant = determinant * pivot % prime;
            let reciprocal = inverse(pivot, prime);
            lower.fill(0);
            for (below, row) in later.chunks_exact_mut(width).take(band).enumerate() {
                lower[below] = (u64::from(row[band - 1 - below]) * (prime - reciprocal) % prime) as u32;
                add_multiple(&mut row[band - below..], &upper[1..], lower[below], prime as u32);
            }
            for entry in upper.iter_mut() {
                *entry = (u64::from(*entry) * (prime - reciprocal) % prime) as u32;
            }
            upper[0] = reciprocal as u32;
        }
        Ok(Some(Self { prime, determinant, band, rows }))
    }
}

pub struct Window<'a> {
    factors: &'a Factors,
    /// The determinant of the matrix as it has been changed.
    determinant: u64,
    /// The least index in the window. Each index has the place `index % size`.
    first: usize,
    size: usize,
    entries: Vec<u32>,
    scratch: Vec<u32>,
}

impl<'a> Window<'a> {
    /// `size` is more than the band.
    pub fn new(factors: &'a Factors, size: usize) -> Self {
        let first = factors.rows.len() / (2 * factors.band + 1);
        let determinant = factors.determinant;
        Self { factors, determinant, first, size, entries: vec![0; size * size], scratch: vec![0; size] }
    }

    pub fn prime(&self) -> u64 {
        self.factors.prime
    }

    /// Brings in the indices down to `first`.
    #[inline(always)]
    pub fn extend(&mut self, first: usize) {
        let Factors { prime, band, .. } = *self.factors;
        let size = self.size;
        for index in (first..self.first).rev() {
            let (lower, upper) = self.factors.rows[index * (2 * band + 1)..][..2 * band + 1].split_at(band);
            let place = index % size;
            self.scratch.fill(0);
            for (later, &factor) in (index + 1..).zip(&upper[1..]).filter(|(_, factor)| **factor != 0) {
                add_multiple(&mut self.scratch, &self.entries[later % size * size..][..size], factor, prime as u32);
            }
            self.entries[place * size..][..size].copy_from_slice(&self.scratch);
            self.scratch.fill(0);
            for (later, &factor) in (index + 1..).zip(lower) {
                self.scratch[later % size] = factor;
            }
            for row in self.entries.chunks_exact_mut(size) {
                row[place] = dot(row, &self.scratch, prime);
            }
            let diagonal = &mut self.entries[place * size + place];
            *diagonal = ((u64::from(*diagonal) + u64::from(upper[0])) % prime) as u32;
        }
        self.first = self.first.min(first);
    }

    fn share(&self, entry: Entry) -> u64 {
        let share = u64::from(self.entries[entry.column % self.size * self.size + entry.row % self.size]);
        if entry.is_minus { (self.prime() - share) % self.prime() } else { share }
    }

    /// The sum of the determinant's terms that use an entry.
    pub fn terms_with(&self, entry: Entry) -> u64 {
        self.determinant * self.share(entry) % self.prime()
    }

    /// Keeps only the terms that use an entry, or only the others. If their sum is 0, the window is spoilt.
    #[inline(always)]
    pub fn decide(&mut self, entry: Entry, is_used: bool) {
        let prime = self.prime();
        let size = self.size;
        let share = self.share(entry);
        let kept = if is_used { share } else { (1 + prime - share) % prime };
        self.determinant = self.determinant * kept % prime;
        // Sherman and Morrison's update, in the limit of an infinite entry if it is used.
        let scale = if is_used == entry.is_minus { inverse(kept, prime) } else { prime - inverse(kept, prime) };
        self.scratch.copy_from_slice(&self.entries[entry.column % size * size..][..size]);
        for row in self.entries.chunks_exact_mut(size) {
            let lead = u64::from(row[entry.row % size]);
            if lead != 0 {
                add_multiple(row, &self.scratch, (lead * scale % prime) as u32, prime as u32);
            }
        }
    }

    pub fn is_spoilt(&self) -> bool {
        self.determinant == 0
    }
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub row: usize,
    pub column: usize,
    pub is_minus: bool,
}

/// The products' halves are added apart, so that under 2^32 of them cannot overflow.
#[inline(always)]
fn dot(a: &[u32], b: &[u32], prime: u64) -> u32 {
    let mut low = 0;
    let mut high = 0;
    for (&a, &b) in a.iter().zip(b) {
        let product = u64::from(a) * u64::from(b);
        low += product & u64::from(u32::MAX);
        high += product >> 32;
    }
    ((((high % prime) << 32) + low) % prime) as u32
}
