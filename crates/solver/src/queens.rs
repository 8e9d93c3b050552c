//! Counts ways to put one queen on each row, by a bitboard search that runs in SIMD lanes.
//!
//! Each row has a stack of partial placements. A batch is popped, each lane tries its lowest free
//! column, and the survivors are packed onto this stack and the next, so no branch depends on a
//! board. A count stays below 2^64: that many nodes would take centuries. Checked against exact cover.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x8};

use qipan_core::{Control, Result};

/// The widest board.
pub const MAX_COLUMNS: usize = 32;
const LANES: usize = 8;
/// Placements popped at once. More hides the cost of changing rows; fewer keeps all stacks in cache.
const BATCH: usize = 128;
const CAPACITY: usize = 2 * BATCH + LANES;
const BATCHES_PER_CHECK: u64 = 1 << 14;

/// The columns and the two diagonals that queens above attack, as bits of the next row.
#[derive(Clone, Copy, Default, serde::Serialize)]
pub struct Attacked(u32, u32, u32);

impl Attacked {
    /// Each way to add a queen on one of the `allowed` columns.
    pub fn children(self, allowed: u32) -> impl Iterator<Item = Self> {
        let free = allowed & !(self.0 | self.1 | self.2);
        let queens = (0..u32::BITS).map(|column| 1 << column).filter(move |queen| free & queen != 0);
        queens.map(move |queen| Self(self.0 | queen, (self.1 | queen) << 1, (self.2 | queen) >> 1))
    }
}

/// The attacked columns and diagonals of each placement, and the columns that it has yet to try.
struct Stack {
    fields: [[u32; CAPACITY]; 4],
    len: usize,
}

/// `rows` has the allowed columns of each row still to fill.
pub fn count(rows: &[u32], above: Attacked, control: &Control) -> Result<u64> {
    match *rows {
        [] => Ok(1),
        [last] => Ok(above.children(last).count() as u64),
        _ => dispatch!(Level::new(), simd => search(simd, rows, above, control)),
    }
}

#[inline(always)]
fn search<S: Simd>(simd: S, rows: &[u32], Attacked(columns, left, right): Attacked, control: &Control) -> Result<u64> {
    let mut stacks: Vec<Stack> = rows.iter().map(|_| Stack { fields: [[0; CAPACITY]; 4], len: 0 }).collect();
    let untried = rows[0] & !(columns | left | right);
    for (field, value) in stacks[0].fields.iter_mut().zip([columns, left, right, untried]) {
        field[0] = value;
    }
    stacks[0].len = usize::from(untried != 0);
    // For each set of lanes, the byte shuffle that packs them to the front.
    let packings: [[u8; 32]; 256] = std::array::from_fn(|keep| {
        let mut bytes = (0..32).filter(|byte| keep >> (byte / 4) & 1 == 1);
        std::array::from_fn(|_| bytes.next().unwrap_or(0))
    });
    // Rows above `top` are spent. The last row needs no stack: its choices are just counted.
    let mut total = 0;
    let mut top = 0;
    let mut row = 0;
    let mut batches = 0u64;
    let last = rows.len() - 2;
    while top <= last {
        if row == top && stacks[row].len == 0 {
            top += 1;
            row += 1;
            continue;
        } else if row > top && stacks[row].len < BATCH {
            row -= 1;
            continue;
        }
        let (upper, lower) = stacks.split_at_mut(row + 1);
        if row == last {
            total += advance::<S, true>(simd, &mut upper[row], &mut lower[0], rows[row + 1], &packings);
        } else {
            advance::<S, false>(simd, &mut upper[row], &mut lower[0], rows[row + 1], &packings);
            row += usize::from(lower[0].len >= BATCH);
        }
        batches += 1;
        if batches.is_multiple_of(BATCHES_PER_CHECK) {
            control.check()?;
        }
    }
    Ok(total)
}

/// Tries one column for each placement of a batch. On the last row but one, returns the completions.
#[inline(always)]
fn advance<S: Simd, const LAST: bool>(
    simd: S,
    stack: &mut Stack,
    next: &mut Stack,
    allowed: u32,
    packings: &[[u8; 32]; 256],
) -> u64 {
    let end = stack.len;
    let zero = u32x8::splat(simd, 0);
    let start = end.saturating_sub(BATCH);
    // Lanes past the end have nothing to try, so they drop out by themselves.
    stack.fields[3][end..end + LANES].fill(0);
    let mut kept = start;
    let mut added = next.len;
    let mut completions = zero;
    for at in (start..end).step_by(LANES) {
        let at = at.min(CAPACITY - LANES);
        let load = |field: usize| u32x8::from_slice(simd, &stack.fields[field][at..at + LANES]);
        let columns = load(0);
        let left = load(1);
        let right = load(2);
        let untried = load(3);
        let queen = untried & (zero - untried);
        let child = (columns | queen, (left | queen) << 1, (right | queen) >> 1);
        let free = queen.simd_eq(zero).select(zero, !(child.0 | child.1 | child.2) & allowed);
        kept += push(simd, stack, kept, [columns, left, right, untried ^ queen], packings);
        if LAST {
            completions += free.count_ones();
        } else {
            added += push(simd, next, added, [child.0, child.1, child.2, free], packings);
        }
    }
    stack.len = kept;
    next.len = added;
    completions.reduce_sum().into()
}

/// Writes the lanes that have something left to try, from `at` on, and returns how many.
#[inline(always)]
fn push<S: Simd>(simd: S, stack: &mut Stack, at: usize, fields: [u32x8<S>; 4], packings: &[[u8; 32]; 256]) -> usize {
    let keep = !fields[3].simd_eq(0).to_bitmask() as u8;
    let at = at.min(CAPACITY - LANES);
    for (values, field) in fields.into_iter().zip(&mut stack.fields) {
        pack(simd, values, &packings[usize::from(keep)]).store_slice(&mut field[at..at + LANES]);
    }
    keep.count_ones() as usize
}

#[inline(always)]
fn pack<S: Simd>(simd: S, values: u32x8<S>, bytes: &[u8; 32]) -> u32x8<S> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        // A shuffle of whole lanes is one instruction here; one of bytes takes five.
        let lanes = u32x8::from_bytes(fearless_simd::u8x32::from_slice(simd, bytes)) >> 2;
        return permute(avx2, values.to_array(), lanes.to_array()).simd_into(simd);
    }
    values.swizzle_dyn(fearless_simd::u8x32::from_slice(simd, bytes))
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn permute(avx2: Avx2, values: [u32; 8], lanes: [u32; 8]) -> [u32; 8] {
        let [values, lanes] = [u32x8::load_array(avx2, values).into(), u32x8::load_array(avx2, lanes).into()];
        u32x8::simd_from(avx2, core::arch::x86_64::_mm256_permutevar8x32_epi32(values, lanes)).to_array()
    }
);

/// A solution for an n×n board with n ≥ 4: the queen's column on each row.
pub fn construct(n: u32) -> Vec<u32> {
    let (mut evens, mut odds): (Vec<u32>, Vec<u32>) = (1..=n).partition(|column| column % 2 == 0);
    // Two knight's-move staircases, with the classic repairs where they would share a diagonal.
    if n % 6 == 2 {
        odds.swap(0, 1);
        odds[2..].rotate_left(1);
    } else if n % 6 == 3 {
        evens.rotate_left(1);
        odds.rotate_left(2);
    }
    evens.into_iter().chain(odds).map(|column| column - 1).collect()
}
