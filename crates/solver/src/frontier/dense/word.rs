//! The entries of a dense table: residues in 32 or 64 bits, at most half their range.
//!
//! Invariant: the table repeats along every slot that is not yet in use. Growing it is one copy. Checked through the
//! dense sweep and its checkpoints.

use std::marker::PhantomData;

use fearless_simd::prelude::*;
use fearless_simd::{u32x8, u64x8};
use num_traits::{PrimInt, WrappingMul, WrappingSub};
use rayon::prelude::*;

use crate::job::{Monitor, Saver, damaged_table};
use qipan_core::{Result, SavedTable, phrase};

pub trait Word:
    fearless_simd::SimdIntElement + PrimInt + WrappingMul + WrappingSub + Into<u64> + bytemuck::Pod + Send + Sync
{
    type Vector<S: Simd>: SimdInt<S, Element = Self>;

    /// Keeps the low bits.
    fn narrow(bits: u128) -> Self;

    /// The product's high half.
    fn high_product(self, other: Self) -> Self;

    /// Shoup's method: the quotient is known to within 1, so no division is needed.
    #[inline(always)]
    fn times(self, factor: Factor<Self>, modulus: Self) -> Self {
        let quotient = self.high_product(factor.share);
        let rest = self.wrapping_mul(&factor.value).wrapping_sub(&quotient.wrapping_mul(&modulus));
        rest.min(rest.wrapping_sub(&modulus))
    }

    /// All ones or all zeros.
    fn mask(keep: bool) -> Self {
        if keep { Self::max_value() } else { Self::zero() }
    }

    #[inline(always)]
    fn add_modulo(self, other: Self, modulus: Self) -> Self {
        (self + other).min((self + other).wrapping_sub(&modulus))
    }
}

impl Word for u32 {
    type Vector<S: Simd> = u32x8<S>;

    fn narrow(bits: u128) -> Self {
        bits as Self
    }

    #[inline(always)]
    fn high_product(self, other: Self) -> Self {
        ((u64::from(self) * u64::from(other)) >> Self::BITS) as Self
    }
}

impl Word for u64 {
    type Vector<S: Simd> = u64x8<S>;

    fn narrow(bits: u128) -> Self {
        bits as Self
    }

    #[inline(always)]
    fn high_product(self, other: Self) -> Self {
        ((u128::from(self) * u128::from(other)) >> Self::BITS) as Self
    }
}

/// A residue that many entries are multiplied by.
#[derive(Clone, Copy)]
pub struct Factor<W> {
    value: W,
    /// Its share of the modulus, as a fraction of the word's range.
    share: W,
}

impl<W: Word> Factor<W> {
    pub fn new(value: W, modulus: W) -> Self {
        let [wide_value, wide_modulus] = [value, modulus].map(|word| u128::from(Into::<u64>::into(word)));
        Self { value, share: W::narrow((wide_value << (8 * size_of::<W>())) / wide_modulus) }
    }
}

/// Whether entries of 32 bits will do. Two residues must add without overflow.
pub fn is_narrow(modulus: u64) -> bool {
    modulus <= 1 << 31
}

pub fn entry_bytes(modulus: u64) -> usize {
    if is_narrow(modulus) { size_of::<u32>() } else { size_of::<u64>() }
}

/// Entries from little-endian bytes.
pub fn decoded<W: Word>(bytes: &[u8]) -> impl Iterator<Item = W> {
    bytes.chunks_exact(size_of::<W>()).map(|bytes| W::from_le(bytemuck::pod_read_unaligned(bytes)))
}

/// A table of `len` entries, of which those in use come first.
pub struct Entries<W> {
    table: SavedTable,
    len: usize,
    word: PhantomData<W>,
}

impl<W: Word> Entries<W> {
    /// The table that a checkpoint holds, with its number of steps done, or else the starting one.
    pub fn open(len: usize, modulus: W, monitor: &Monitor) -> Result<(Self, usize)> {
        let words = (len * size_of::<W>()).div_ceil(8);
        let Some(saved) = monitor.resume() else {
            monitor.control.reserve(8.0 * words as f64, phrase!("the table"))?;
            let table = SavedTable { words: vec![0; words], len: size_of::<W>() };
            let mut entries = Self { table, len, word: PhantomData };
            entries.in_use()[0] = W::one() % modulus;
            return Ok((entries, 0));
        };
        let mut entries = Self { table: saved.table, len, word: PhantomData };
        if entries.table.len > len * size_of::<W>() || !entries.table.len.is_multiple_of(size_of::<W>()) {
            return Err(damaged_table());
        }
        let more = words - entries.table.words.len();
        monitor.control.reserve(8.0 * more as f64, phrase!("the table"))?;
        entries.table.words.reserve_exact(more);
        entries.table.words.resize(words, 0);
        for entry in entries.in_use().iter_mut() {
            *entry = W::from_le(*entry) % modulus;
        }
        Ok((entries, saved.steps_done as usize))
    }

    /// A table of zeros with every slot in use.
    pub fn zeros(len: usize, monitor: &Monitor) -> Result<Self> {
        let bytes = len * size_of::<W>();
        monitor.control.reserve(bytes as f64, phrase!("the table"))?;
        Ok(Self { table: SavedTable { words: vec![0; bytes.div_ceil(8)], len: bytes }, len, word: PhantomData })
    }

    pub fn in_use(&mut self) -> &mut [W] {
        &mut bytemuck::cast_slice_mut(&mut self.table.words)[..self.table.len / size_of::<W>()]
    }

    /// Puts just so many entries in use, whatever they hold.
    pub fn use_first(&mut self, len: usize) -> &mut [W] {
        self.table.len = len * size_of::<W>();
        self.in_use()
    }

    pub fn save(&mut self, save: Saver) -> Result<()> {
        // Files are little-endian. On most machines these loops compile to nothing.
        for entry in self.in_use().iter_mut() {
            *entry = entry.to_le();
        }
        let outcome = save(&mut self.table);
        for entry in self.in_use().iter_mut() {
            *entry = W::from_le(*entry);
        }
        outcome
    }

    /// Brings more slots into use. The table does not depend on them yet, so it repeats.
    pub fn grow(&mut self, used: usize) -> &mut [W] {
        /// Fresh pages are slow to touch, so pieces of this many entries are shared among threads.
        const PIECE: usize = 1 << 16;
        let before = self.in_use().len();
        self.table.len = before.max(used) * size_of::<W>();
        let (old, new) = self.in_use().split_at_mut(before);
        new.par_chunks_mut(before).with_min_len(PIECE / before).for_each(|copy| copy.copy_from_slice(old));
        self.in_use()
    }

    /// Every entry.
    pub fn whole(&mut self) -> &[W] {
        self.grow(self.len)
    }
}
