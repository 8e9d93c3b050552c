//! The tuned sweep for two colours: many gates for each trip through memory.
//!
//! A pass takes consecutive gates whose targets fit one cache-sized block. Each block is gathered,
//! put through all of them, and scattered back. In a halved table, a state with 1 in slot 0 is
//! found at the complement of its index.

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::kernel::{CHUNK, CHUNK_BITS, Chunk, Kernel};
use super::word::{Entries, Word};
use super::{Circuit, Gate};
use crate::engine::job::Pace;
use crate::model::Result;

/// A block has up to 2^this chunks: 256 KiB of 32-bit entries, which stays in a second-level cache.
const BLOCK_BITS: usize = 7;
/// Gates on the lowest bits run in tiles of 2^this chunks, which stay in the first-level cache.
const TILE_BITS: usize = 3;
const BLOCKS_PER_CHECK: usize = 64;
/// Stands for slot 0 of a halved table, which has no bit in the index.
const PIVOT: usize = usize::MAX;

pub fn run<W: Word>(
    circuit: &Circuit,
    mut done: usize,
    entries: &mut Entries<W>,
    modulus: W,
    pace: &Pace,
) -> Result<()> {
    let bit = |slot: usize| slot.wrapping_sub(usize::from(circuit.halved));
    while done < circuit.gates.len() {
        // The index bits above a chunk that lie inside a block, in order of first use.
        let mut inner = Vec::new();
        let fits = |gate: &&Gate| {
            if bit(gate.target) >= CHUNK_BITS && !inner.contains(&bit(gate.target)) {
                inner.push(bit(gate.target));
            }
            inner.len() <= BLOCK_BITS
        };
        let gates: Vec<&Gate> = circuit.gates[done..].iter().take_while(fits).collect();
        inner.truncate(BLOCK_BITS);
        let bits = gates
            .iter()
            .flat_map(|gate| gate.controls.iter().chain([&gate.target]))
            .map(|&slot| bit(slot).wrapping_add(1));
        let table = entries.grow(1 << bits.fold(CHUNK_BITS, usize::max));
        Pass::new(&gates, inner, table.len().ilog2() as usize, bit, modulus).apply(table.as_chunks_mut().0, pace)?;
        done += gates.len();
        pace.tick(done, done as f64 / circuit.gates.len() as f64, |save| entries.save(save))?;
    }
    Ok(())
}

struct Pass<W> {
    /// For each chunk of a block: what it adds to the block's first chunk number, and whether slot 0 holds 1.
    members: Vec<(usize, bool)>,
    /// The bits of a chunk number that tell blocks apart.
    outer: usize,
    kernels: Vec<Kernel<W>>,
}

impl<W: Word> Pass<W> {
    fn new(gates: &[&Gate], inner: Vec<usize>, bits: usize, bit: impl Fn(usize) -> usize, modulus: W) -> Self {
        let member = |number: usize| {
            let set = inner.iter().zip(0..).filter(move |(_, place)| number >> place & 1 == 1).map(|(&bit, _)| bit);
            (
                set.clone().filter(|&bit| bit != PIVOT).map(|bit| 1 << (bit - CHUNK_BITS)).sum(),
                set.clone().any(|bit| bit == PIVOT),
            )
        };
        let members: Vec<(usize, bool)> = (0..1 << inner.len()).map(member).collect();
        // A kernel sees a block's own index, and above that the number of the block's first chunk.
        let position = |slot: usize| match inner.iter().position(|&inner| inner == bit(slot)) {
            Some(place) => Some(CHUNK_BITS + place),
            None if bit(slot) < CHUNK_BITS => Some(bit(slot)),
            None => (bit(slot) != PIVOT).then(|| bit(slot) + BLOCK_BITS),
        };
        let kernels = gates.iter().map(|gate| Kernel::new(gate, position, modulus)).collect();
        Self { outer: ((1 << (bits - CHUNK_BITS)) - 1) & !members[members.len() - 1].0, members, kernels }
    }

    fn apply(&self, table: &mut [Chunk<W>], pace: &Pace) -> Result<()> {
        let (level, all) = (Level::new(), table.len() - 1);
        let is_paired = self.members.iter().any(|member| member.1);
        if is_paired && self.outer == 0 {
            // The one block is its own complement: it is read twice, and written once.
            let mut block: Vec<Chunk<W>> =
                self.members.iter().map(|&(at, flipped)| table[if flipped { all ^ at } else { at }]).collect();
            block.iter_mut().zip(&self.members).filter(|(_, member)| member.1).for_each(|(chunk, _)| chunk.reverse());
            dispatch!(level, simd => self.run_gates(simd, &mut block, 0));
            for (chunk, member) in block.iter().zip(&self.members).filter(|(_, member)| !member.1) {
                table[member.0] = *chunk;
            }
            return Ok(());
        }
        let mut chunks: Vec<Option<&mut Chunk<W>>> = table.iter_mut().map(Some).collect();
        let mut blocks = Vec::new();
        for first in (0..=all).filter(|first| first & !self.outer == 0 && !(is_paired && first ^ self.outer < *first)) {
            let take =
                |&(offset, flipped): &(usize, bool)| chunks[(first | offset) ^ if flipped { all } else { 0 }].take();
            blocks.push((first, self.members.iter().filter_map(take).collect::<Vec<_>>()));
        }
        // Spare entries let the block start on a cache line, so that no vector straddles two.
        let scratch = || vec![W::zero(); (self.members.len() + 1) * CHUNK];
        blocks.into_par_iter().enumerate().try_for_each_init(scratch, |scratch, (number, (first, mut homes))| {
if number % BLOCKS_PER_CHECK == BLOCKS_PER_CHECK - 1 {
pace.check_within_pass()?;
}
let start = scratch.as_ptr().addr().wrapping_neg() % 64 / size_of::<W>();
            let block = &mut scratch[start..].as_chunks_mut().0[..homes.len()];
            dispatch!(level, simd => {
                block.iter_mut().zip(&homes).zip(&self.members).for_each(|((to, from), member)| copy(to, from, member.1));
                self.run_gates(simd, block, first);
                homes.iter_mut().zip(&*block).zip(&self.members).for_each(|((to, from), member)| copy(to, from, member.1));
});
Ok(())
})
    }

    #[inline(always)]
    fn run_gates(&self, simd: impl fearless_simd::Simd, block: &mut [Chunk<W>], first: usize) {
        let fits_tile = |kernel: &Kernel<W>| kernel.target < CHUNK_BITS + TILE_BITS;
        for group in self.kernels.chunk_by(|a, b| fits_tile(a) && fits_tile(b)) {
            let tile_len = if fits_tile(&group[0]) { 1 << TILE_BITS } else { block.len() };
            for (number, tile) in block.chunks_mut(tile_len).enumerate() {
                for kernel in group {
                    kernel.apply(simd, tile, (first << BLOCK_BITS) + number * tile_len);
                }
            }
        }
    }
}

#[inline(always)]
fn copy<W: Word>(to: &mut Chunk<W>, from: &Chunk<W>, reversed: bool) {
    if reversed {
        to.iter_mut().zip(from.iter().rev()).for_each(|(to, from)| *to = *from);
    } else {
        *to = *from;
    }
}
