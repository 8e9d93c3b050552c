//! A matrix of bits, and fills along its rows.
//!
//! Invariant: every row ends with at least one spare bit, and a spare word lies before and after the matrix, so a
//! window may start anywhere. Each operation is linear in the words it covers. Checked through `SegmentMatching`.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x64};

use qipan_core::Terrain;

pub const WORD: usize = u64::BITS as usize;

#[derive(Clone)]
pub struct Bits {
    pub rows: usize,
    pub columns: usize,
    /// Words in a row.
    stride: usize,
    words: Vec<u64>,
}

impl Bits {
    pub fn zeros(rows: usize, columns: usize) -> Self {
        let stride = columns / WORD + 1;
        Self { rows, columns, stride, words: vec![0; rows * stride + 2] }
    }

    /// The open cells of a grid, and the cells that are no wall.
    pub fn of_terrain(grid: &[Terrain], columns: usize) -> [Self; 2] {
        let mut open = Self::zeros(grid.len() / columns, columns);
        let mut clear = open.clone();
        dispatch!(Level::new(), simd => {
            for (row, terrain) in grid.chunks(columns).enumerate() {
                let words = open.row_mut(row).iter_mut().zip(clear.row_mut(row));
                for ((open, clear), terrain) in words.zip(terrain.chunks(WORD)) {
                    let mut bytes = [Terrain::Wall as u8; WORD];
                    for (byte, &terrain) in bytes.iter_mut().zip(terrain) {
                        *byte = terrain as u8;
                    }
                    let bytes = u8x64::from_slice(simd, &bytes);
                    *open = bytes.simd_eq(Terrain::Open as u8).to_bitmask();
                    *clear = !bytes.simd_eq(Terrain::Wall as u8).to_bitmask();
                }
            }
        });
        [open, clear]
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[u64] {
        &self.words[1 + row * self.stride..][..self.stride]
    }

    #[inline(always)]
    pub fn row_mut(&mut self, row: usize) -> &mut [u64] {
        &mut self.words[1 + row * self.stride..][..self.stride]
    }

    #[inline(always)]
    pub fn set(&mut self, row: usize, column: usize) {
        self.row_mut(row)[column / WORD] |= 1 << (column % WORD);
    }

    /// The 64 bits that end just before `column`, which may be up to a word past the row's end.
    #[inline(always)]
    pub fn window_before(&self, row: usize, column: usize) -> u64 {
        let word = row * self.stride + column / WORD;
        let both = &self.words[word..word + 2];
        ((u128::from(both[1]) << WORD | u128::from(both[0])) >> (column % WORD)) as u64
    }

    /// The 64 bits from `column` on.
    #[inline(always)]
    pub fn window(&self, row: usize, column: usize) -> u64 {
        self.window_before(row, column + WORD)
    }

    pub fn transposed(&self) -> Self {
        let mut result = Self::zeros(self.columns, self.rows);
        for top in (0..self.rows).step_by(WORD) {
            for left in (0..self.columns).step_by(WORD) {
                let mut block = [0; WORD];
                for (word, row) in block.iter_mut().zip(top..self.rows) {
                    *word = self.row(row)[left / WORD];
                }
                transpose(&mut block);
                for (&word, row) in block.iter().zip(left..self.columns) {
                    result.row_mut(row)[top / WORD] = word;
                }
            }
        }
        result
    }
}

/// Swaps the two off-diagonal quarters of the block, then of each of its quarters, and so on.
fn transpose(block: &mut [u64; WORD]) {
    fn swap_quarters<const HALF: usize>(block: &mut [u64; WORD]) {
        let low_halves = u64::MAX / ((1 << HALF) + 1);
        for square in block.chunks_exact_mut(2 * HALF) {
            let (upper, lower) = square.split_at_mut(HALF);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let difference = (*upper >> HALF ^ *lower) & low_halves;
                *upper ^= difference << HALF;
                *lower ^= difference;
            }
        }
    }
    swap_quarters::<32>(block);
    swap_quarters::<16>(block);
    swap_quarters::<8>(block);
    swap_quarters::<4>(block);
    swap_quarters::<2>(block);
    swap_quarters::<1>(block);
}

/// Shows the position of each set bit of a row, in order.
#[inline(always)]
pub fn for_each_one(row: &[u64], mut visit: impl FnMut(usize)) {
    for (number, &word) in row.iter().enumerate() {
        let mut rest = word;
        while rest != 0 {
            visit(number * WORD + rest.trailing_zeros() as usize);
            rest &= rest - 1;
        }
    }
}

/// Spreads seeds towards the high bits through runs of clear bits, a word at a time. An addition's carry does it.
#[derive(Default)]
pub struct Fill {
    carry: bool,
}

impl Fill {
    /// The clear bits that lie after a seed of their own run. Seeds must be clear.
    #[inline(always)]
    pub fn after(&mut self, seeds: u64, clear: u64) -> u64 {
        let sum;
        (sum, self.carry) = clear.carrying_add(seeds, self.carry);
        (sum ^ clear ^ seeds) & clear
    }
}
