//! One two-colour gate in SIMD. The `radix` module states plainly what it computes.
//!
//! An index is three bits of lane, six of vector within a chunk, and the chunk's number.
//! Invariant: entries stay below the modulus. Takes a few operations for eight entries. Checked against the sparse sweep.

use fearless_simd::prelude::*;

use super::Gate;
use super::word::Word;

const LANE_BITS: usize = 3;
const LANES: usize = 1 << LANE_BITS;
pub const CHUNK_BITS: usize = 9;
pub const CHUNK: usize = 1 << CHUNK_BITS;
const VECTORS: usize = CHUNK / LANES;

pub type Chunk<W> = [W; CHUNK];

/// Lane masks for old 0 to new 0, old 1 to new 0, old 0 to new 1 and old 1 to new 1. For a target
/// among the lanes, only the first two: for a lane's own value, and for its partner's.
#[repr(align(64))]
struct Masks<W>([[W; LANES]; 4]);

pub struct Kernel<W> {
    /// The bit of the index that the gate acts on.
    pub target: usize,
    /// By the value of the controls outside the lanes: those in a chunk lowest.
    masks: Vec<Masks<W>>,
    /// What each vector of a chunk adds to that value, unless it is always 0.
    by_vector: Option<[u8; VECTORS]>,
    /// The bits of a chunk's number that are controls, and how many controls lie below them.
    by_chunk: (Vec<usize>, usize),
    modulus: W,
}

impl<W: Word> Kernel<W> {
    /// `position` gives each slot's bit in the index, or `None` if the slot always holds 0.
    pub fn new(gate: &Gate, position: impl Fn(usize) -> Option<usize>, modulus: W) -> Self {
        let target = position(gate.target).unwrap_or_default();
        let mut outer: Vec<usize> =
            gate.controls.iter().filter_map(|&slot| position(slot)).filter(|&bit| bit >= LANE_BITS).collect();
        outer.sort_unstable();
        let masks_for = |value: usize| {
            let base: u64 = outer.iter().zip(0..).map(|(bit, place)| (value as u64 >> place & 1) << bit).sum();
            let mask = |kind: usize, lane: usize| {
                let is_set = |slot: &usize| position(*slot).is_some_and(|bit| (base | lane as u64) >> bit & 1 == 1);
                let controls =
                    gate.controls.iter().rev().fold(0, |controls, slot| 2 * controls + usize::from(is_set(slot)));
                let (old, new) = if target < LANE_BITS {
                    ((lane >> target ^ kind) & 1, lane >> target & 1)
                } else {
                    (kind & 1, kind >> 1)
                };
                W::mask(gate.passes[4 * controls + 2 * old + new])
            };
            Masks(std::array::from_fn(|kind| std::array::from_fn(|lane| mask(kind, lane))))
        };
        let masks = (0..1 << outer.len()).map(masks_for).collect();
        let (low, high) = outer.split_at(outer.partition_point(|&bit| bit < CHUNK_BITS));
        let by_vector = (!low.is_empty()).then(|| std::array::from_fn(|vector| spell(low, vector << LANE_BITS) as u8));
        Self {
            target,
            masks,
            by_vector,
            by_chunk: (high.iter().map(|bit| bit - CHUNK_BITS).collect(), low.len()),
            modulus,
        }
    }

    /// `first` is the number of the first chunk.
    #[inline(always)]
    pub fn apply<S: Simd>(&self, simd: S, chunks: &mut [Chunk<W>], first: usize) {
        let masks = |chunk: usize| &self.masks[spell(&self.by_chunk.0, first + chunk) << self.by_chunk.1..];
        let Some(bit) = self.target.checked_sub(CHUNK_BITS) else {
            for (number, chunk) in chunks.iter_mut().enumerate() {
                let vectors = chunk.as_chunks_mut().0;
                let masks = masks(number);
                match self.target {
                    0 => self.in_lanes::<S, 1>(simd, vectors, masks),
                    1 => self.in_lanes::<S, 2>(simd, vectors, masks),
                    2 => self.in_lanes::<S, 4>(simd, vectors, masks),
                    3 => self.in_chunk::<S, 1>(simd, vectors, masks),
                    4 => self.in_chunk::<S, 2>(simd, vectors, masks),
                    5 => self.in_chunk::<S, 4>(simd, vectors, masks),
                    6 => self.in_chunk::<S, 8>(simd, vectors, masks),
                    7 => self.in_chunk::<S, 16>(simd, vectors, masks),
                    _ => self.in_chunk::<S, 32>(simd, vectors, masks),
                }
            }
            return;
        };
        for (group, both) in chunks.chunks_exact_mut(2 << bit).enumerate() {
            let (zeros, ones) = both.split_at_mut(1 << bit);
            for (offset, (zero, one)) in zeros.iter_mut().zip(ones).enumerate() {
                self.butterflies(
                    simd,
                    zero.as_chunks_mut().0,
                    one.as_chunks_mut().0,
                    0,
                    masks(group * (2 << bit) + offset),
                );
            }
        }
    }

    #[inline(always)]
    fn in_lanes<S: Simd, const APART: usize>(&self, simd: S, vectors: &mut [[W; LANES]], masks: &[Masks<W>]) {
        let by_vector = self.by_vector.as_ref().unwrap_or(&[0; VECTORS]);
        let modulus = W::Vector::<S>::splat(simd, self.modulus);
        for (entries, &choice) in vectors.iter_mut().zip(by_vector) {
            let own = load::<S, W>(simd, entries);
            let partner = match APART {
                4 => own.rotate_elements_left::<4>(),
                _ => W::Vector::<S>::from_fn(simd, |lane| own[lane ^ APART]),
            };
            let [keep, take, ..] = &masks[usize::from(choice)].0;
            sum(own & load::<S, W>(simd, keep), partner & load::<S, W>(simd, take), modulus).store_slice(entries);
        }
    }

    #[inline(always)]
    fn in_chunk<S: Simd, const APART: usize>(&self, simd: S, vectors: &mut [[W; LANES]], masks: &[Masks<W>]) {
        for (group, both) in vectors.chunks_exact_mut(2 * APART).enumerate() {
            let (zeros, ones) = both.split_at_mut(APART);
            self.butterflies(simd, zeros, ones, group * 2 * APART, masks);
        }
    }

    /// `start` is the place of `zeros` in its chunk.
    #[inline(always)]
    fn butterflies<S: Simd>(
        &self,
        simd: S,
        zeros: &mut [[W; LANES]],
        ones: &mut [[W; LANES]],
        start: usize,
        masks: &[Masks<W>],
    ) {
        let modulus = W::Vector::<S>::splat(simd, self.modulus);
        if let Some(by_vector) = &self.by_vector {
            for ((zero, one), &choice) in zeros.iter_mut().zip(ones).zip(&by_vector[start..]) {
                butterfly::<S, W>(simd, zero, one, load_masks(simd, &masks[usize::from(choice)]), modulus);
            }
        } else {
            let masks = load_masks(simd, &masks[0]);
            for (zero, one) in zeros.iter_mut().zip(ones) {
                butterfly::<S, W>(simd, zero, one, masks, modulus);
            }
        }
    }
}

#[inline(always)]
fn butterfly<S: Simd, W: Word>(
    simd: S,
    zero: &mut [W; LANES],
    one: &mut [W; LANES],
    masks: [W::Vector<S>; 4],
    modulus: W::Vector<S>,
) {
    let (old_zero, old_one) = (load::<S, W>(simd, zero), load::<S, W>(simd, one));
    sum(old_zero & masks[0], old_one & masks[1], modulus).store_slice(zero);
    sum(old_zero & masks[2], old_one & masks[3], modulus).store_slice(one);
}

#[inline(always)]
fn load<S: Simd, W: Word>(simd: S, lanes: &[W; LANES]) -> W::Vector<S> {
    W::Vector::<S>::from_slice(simd, lanes)
}

#[inline(always)]
fn load_masks<S: Simd, W: Word>(simd: S, Masks([a, b, c, d]): &Masks<W>) -> [W::Vector<S>; 4] {
    [load(simd, a), load(simd, b), load(simd, c), load(simd, d)]
}

/// Below the modulus the subtraction wraps to something large, so the minimum is the residue.
#[inline(always)]
fn sum<S: Simd, V: SimdInt<S>>(a: V, b: V, modulus: V) -> V {
    (a + b).min(a + b - modulus)
}

/// The bits of `index` at these positions, as one number with the first lowest.
#[inline(always)]
fn spell(positions: &[usize], index: usize) -> usize {
    positions.iter().rev().fold(0, |value, position| 2 * value + (index >> position & 1))
}
