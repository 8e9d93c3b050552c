//! The tuned sweep for two colours: many gates for each trip through memory.
//!
//! A pass takes consecutive gates whose targets fit one cache-sized block. Each block is gathered, put through all of
//! them, and scattered back. In a halved table, a state with 1 in slot 0 is found at the complement of its index.
//! Invariant: the blocks of a pass share no chunk. Takes one trip for about every seven gates.
//! Checked against the sparse sweep.

use fearless_simd::{Level, Simd, dispatch};
use rayon::prelude::*;

use super::kernel::{CHUNK, CHUNK_BITS, Chunk, Kernel};
use super::word::{Entries, Word};
use super::{Circuit, Gate};
use crate::job::Monitor;
use qipan_core::Result;

/// A block has up to 2^this chunks: 256 KiB of 32-bit entries, which stays in a second-level cache.
const BLOCK_BITS: usize = 7;
/// Gates on the lowest bits run in tiles of 2^this chunks, which stay in the first-level cache.
const TILE_BITS: usize = 3;
const BLOCKS_PER_CHECK: usize = 64;
const CACHE_LINE: usize = 64;

/// Where a slot lies in the index.
#[derive(Clone, Copy, PartialEq, Eq)]
enum SlotPlace {
    WithinChunk(usize),
    /// A bit of the chunk's number.
    OfChunk(usize),
    /// Slot 0 of a halved table, which has no bit.
    Implied,
}

impl Circuit {
    fn digit(&self, slot: usize) -> SlotPlace {
        match slot.checked_sub(usize::from(self.halved)) {
            None => SlotPlace::Implied,
            Some(bit) if bit < CHUNK_BITS => SlotPlace::WithinChunk(bit),
            Some(bit) => SlotPlace::OfChunk(bit - CHUNK_BITS),
        }
    }
}

pub fn run<W: Word>(
    circuit: &Circuit,
    mut done: usize,
    entries: &mut Entries<W>,
    modulus: W,
    monitor: &Monitor,
) -> Result<()> {
    while done < circuit.gates.len() {
        let (gates, inner) = next_pass(circuit, &circuit.gates[done..]);
        let table = entries.grow(CHUNK << chunk_bits_used(circuit, gates)).as_chunks_mut().0;
        Pass::new(circuit, gates, &inner, table.len(), modulus).apply(table, monitor)?;
        done += gates.len();
        monitor.tick(done, done as f64 / circuit.gates.len() as f64, |save| entries.save(save))?;
    }
    Ok(())
}

/// As many of the gates as one block can serve, and their targets above a chunk, in order of first use.
fn next_pass<'a>(circuit: &Circuit, gates: &'a [Gate]) -> (&'a [Gate], Vec<SlotPlace>) {
    let mut inner = Vec::new();
    for (number, gate) in gates.iter().enumerate() {
        let target = circuit.digit(gate.target);
        if matches!(target, SlotPlace::WithinChunk(_)) || inner.contains(&target) {
            continue;
        }
        if inner.len() == BLOCK_BITS {
            return (&gates[..number], inner);
        }
        inner.push(target);
    }
    (gates, inner)
}

/// How many bits of a chunk's number these gates reach.
fn chunk_bits_used(circuit: &Circuit, gates: &[Gate]) -> usize {
    let slots = gates.iter().flat_map(|gate| gate.controls.iter().chain([&gate.target]));
    let bits = |&slot: &usize| if let SlotPlace::OfChunk(bit) = circuit.digit(slot) { bit + 1 } else { 0 };
    slots.map(bits).max().unwrap_or(0)
}

/// One chunk of a block.
#[derive(Clone, Copy, Default)]
struct Member {
    /// What it adds to the number of the block's first chunk.
    offset: usize,
    /// Whether slot 0 holds 1, so that it lies backwards, at the complement of that number.
    is_complement: bool,
}

impl Member {
    /// The chunk that has these bits for the block's inner digits, the first lowest.
    fn new(inner: &[SlotPlace], bits: usize) -> Self {
        let mut member = Self::default();
        for (place, digit) in inner.iter().enumerate() {
            match digit {
                _ if bits >> place & 1 == 0 => {}
                SlotPlace::OfChunk(bit) => member.offset |= 1 << bit,
                _ => member.is_complement = true,
            }
        }
        member
    }

    /// Its number in a table of so many chunks.
    fn home(self, first: usize, chunks: usize) -> usize {
        let number = first | self.offset;
        if self.is_complement { chunks - 1 - number } else { number }
    }
}

struct Pass<W> {
    members: Vec<Member>,
    /// The bits of a chunk's number that tell blocks apart.
    outer_mask: usize,
    kernels: Vec<Kernel<W>>,
}

/// The number of a block's first chunk, and where each of its members lies.
struct Block<'a, W> {
    first: usize,
    homes: Vec<&'a mut Chunk<W>>,
}

impl<W: Word> Pass<W> {
    fn new(circuit: &Circuit, gates: &[Gate], inner: &[SlotPlace], chunks: usize, modulus: W) -> Self {
        // A kernel sees a block's own index, and above that the number of the block's first chunk.
        let position = |slot: usize| {
            let digit = circuit.digit(slot);
            match (inner.iter().position(|&inner| inner == digit), digit) {
                (Some(place), _) => Some(CHUNK_BITS + place),
                (None, SlotPlace::WithinChunk(bit)) => Some(bit),
                (None, SlotPlace::OfChunk(bit)) => Some(CHUNK_BITS + BLOCK_BITS + bit),
                (None, SlotPlace::Implied) => None,
            }
        };
        let inner_mask = Member::new(inner, usize::MAX).offset;
        Self {
            members: (0..1 << inner.len()).map(|bits| Member::new(inner, bits)).collect(),
            outer_mask: (chunks - 1) & !inner_mask,
            kernels: gates.iter().map(|gate| Kernel::new(gate, position, modulus)).collect(),
        }
    }

    /// Whether each block also holds the chunks of its complement.
    fn takes_complements(&self) -> bool {
        self.members.iter().any(|member| member.is_complement)
    }

    fn apply(&self, table: &mut [Chunk<W>], monitor: &Monitor) -> Result<()> {
        if self.takes_complements() && self.outer_mask == 0 {
            self.apply_to_own_complement(table);
            return Ok(());
        }
        // Spare entries let the block start on a cache line, so that no vector straddles two.
        let scratch = || vec![W::zero(); (self.members.len() + 1) * CHUNK];
        self.blocks(table).into_par_iter().enumerate().try_for_each_init(scratch, |scratch, (number, block)| {
            if (number + 1).is_multiple_of(BLOCKS_PER_CHECK) {
                monitor.check_within_pass()?;
            }
            let aligned = scratch.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<W>();
            self.run_block(block, &mut scratch[aligned..].as_chunks_mut().0[..self.members.len()]);
            Ok(())
        })
    }

    /// There is one block, and it has every chunk twice: both are read, and one is written.
    fn apply_to_own_complement(&self, table: &mut [Chunk<W>]) {
        let mut both: Vec<Chunk<W>> = self.members.iter().map(|member| table[member.home(0, table.len())]).collect();
        let mut scratch = both.clone();
        self.run_block(Block { first: 0, homes: both.iter_mut().collect() }, &mut scratch);
        for (chunk, member) in both.iter().zip(&self.members).filter(|(_, member)| !member.is_complement) {
            table[member.offset] = *chunk;
        }
    }

    fn blocks<'a>(&self, table: &'a mut [Chunk<W>]) -> Vec<Block<'a, W>> {
        let len = table.len();
        let takes_complements = self.takes_complements();
        let mut chunks: Vec<Option<&mut Chunk<W>>> = table.iter_mut().map(Some).collect();
        let mut blocks = Vec::new();
        for first in (0..len).filter(|first| first & !self.outer_mask == 0) {
            let is_taken = takes_complements && first ^ self.outer_mask < first;
            if !is_taken {
                let homes = self.members.iter().filter_map(|member| chunks[member.home(first, len)].take()).collect();
                blocks.push(Block { first, homes });
            }
        }
        blocks
    }

    fn run_block(&self, Block { first, mut homes }: Block<W>, scratch: &mut [Chunk<W>]) {
        dispatch!(Level::new(), simd => {
            for ((chunk, home), member) in scratch.iter_mut().zip(&homes).zip(&self.members) {
                copy(chunk, home, member.is_complement);
            }
            self.run_gates(simd, scratch, first);
            for ((chunk, home), member) in scratch.iter().zip(&mut homes).zip(&self.members) {
                copy(home, chunk, member.is_complement);
            }
        });
    }

    #[inline(always)]
    fn run_gates(&self, simd: impl Simd, block: &mut [Chunk<W>], first: usize) {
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
fn copy<W: Word>(to: &mut Chunk<W>, from: &Chunk<W>, backwards: bool) {
    if backwards {
        for (to, from) in to.iter_mut().zip(from.iter().rev()) {
            *to = *from;
        }
    } else {
        *to = *from;
    }
}
