//! A rook polynomial by a table over the subsets of the columns, one row at a time.
//!
//! Invariant: an entry counts, modulo a prime, the ways to fill just its columns from the rows so far.
//! Takes O(ones·2^columns) time for each prime, and 4 bytes a subset. Checked against the sweep.

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::Matrix;
use crate::job::{Cost, Monitor};
use crate::recipe;
use crate::remainders::Remainders;
use qipan_core::{Result, Tally};

const MAX_COLUMNS: usize = 32;
/// The subsets of this many columns make a block, which fits the first cache.
const BLOCK_COLUMNS: usize = 11;
/// The sum of two residues must fit 32 bits.
const MODULUS_LIMIT: u64 = 1 << 31;
const SECONDS_PER_ADDITION: f64 = 1.5e-10;

/// The subsets that have the same columns beyond the first few.
struct Block {
    upper: u32,
    counts: Vec<u32>,
}

pub fn cost(matrix: &Matrix, most: usize, modulus: Option<u64>) -> Option<Cost> {
    if matrix.columns > MAX_COLUMNS {
        return None;
    }
    let lower = matrix.columns.min(BLOCK_COLUMNS);
    let upper = matrix.columns - lower;
    let blocks: usize = (0..=upper.min(most)).map(|size| num_integer::binomial(upper, size)).sum();
    let entries = (blocks << lower) as f64;
    let passes = moduli(matrix, most, modulus).len() * (matrix.ones() + 2 * matrix.rows.len());
    Some(Cost::new(SECONDS_PER_ADDITION * entries * passes as f64, size_of::<u32>() as f64 * entries))
}

fn moduli(matrix: &Matrix, most: usize, modulus: Option<u64>) -> Vec<u64> {
    match modulus {
        Some(modulus) if modulus < MODULUS_LIMIT => vec![modulus],
        _ => recipe::primes(MODULUS_LIMIT, matrix.bound_bits(most)),
    }
}

/// The placements of 0 to `most` rooks.
pub fn polynomial(matrix: &Matrix, most: usize, modulus: Option<u64>, monitor: &Monitor) -> Result<Tally> {
    let moduli = moduli(matrix, most, modulus);
    let mut residues = Vec::new();
    for &modulus in &moduli {
        let report = |share: f64| monitor.report((residues.len() as f64 + share) / moduli.len() as f64);
        residues.push(modulo(matrix, most, modulus as u32, report)?);
    }
    if let [only] = &residues[..] {
        return Ok(only.iter().map(|&count| count.into()).collect());
    }
    let remainders = Remainders::new(&moduli);
    Ok((0..=most).map(|rooks| remainders.number(residues.iter().map(|counts| counts[rooks]))).collect())
}

fn modulo(matrix: &Matrix, most: usize, modulus: u32, report: impl Fn(f64) -> Result<()>) -> Result<Vec<u64>> {
    let lower = matrix.columns.min(BLOCK_COLUMNS);
    // The blocks by their number of upper columns. Each level reads only itself and the one below.
    let mut levels: Vec<Vec<Block>> = (0..=most.min(matrix.columns - lower)).map(|_| Vec::new()).collect();
    for upper in 0..1u32 << (matrix.columns - lower) {
        if let Some(level) = levels.get_mut(upper.count_ones() as usize) {
            level.push(Block { upper, counts: vec![0; 1 << lower] });
        }
    }
    levels[0][0].counts[0] = 1 % modulus;
    for (number, row) in matrix.rows.iter().enumerate() {
        report(number as f64 / matrix.rows.len() as f64)?;
        for size in (0..levels.len().min(number + 2)).rev() {
            let (below, level) = levels.split_at_mut(size);
            let below = below.last().map_or(&[][..], Vec::as_slice);
            level[0].par_iter_mut().with_min_len(16).for_each_init(Vec::new, |before, block| {
                before.clone_from(&block.counts);
                dispatch!(Level::new(), _ => add_row(block, before, below, row, modulus));
            });
        }
    }
    // At most 2^32 residues below 2^31 are added.
    let mut totals = vec![0u64; matrix.columns + 1];
    for block in levels.iter().flatten() {
        for (subset, &count) in block.counts.iter().enumerate() {
            totals[(block.upper.count_ones() + subset.count_ones()) as usize] += u64::from(count);
        }
    }
    Ok(totals[..=most].iter().map(|total| total % u64::from(modulus)).collect())
}

#[inline(always)]
fn add_row(block: &mut Block, before: &[u32], below: &[Block], row: &[u32], modulus: u32) {
    let lower = before.len().ilog2();
    let add = |count: &mut u32, term: u32| {
        let sum = *count + term;
        *count = sum.min(sum.wrapping_sub(modulus));
    };
    for &column in row {
        if column < lower {
            // A mask in place of a test, so that the loop runs in SIMD lanes for the lowest columns too.
            let bit = 1u32 << column;
            for (index, (count, &term)) in block.counts[bit as usize..].iter_mut().zip(before).enumerate() {
                add(count, if index as u32 & bit == 0 { term } else { 0 });
            }
        } else if let Ok(place) =
            below.binary_search_by_key(&(block.upper ^ 1 << (column - lower)), |other| other.upper)
        {
            for (count, &term) in block.counts.iter_mut().zip(&below[place].counts) {
                add(count, term);
            }
        }
    }
}
