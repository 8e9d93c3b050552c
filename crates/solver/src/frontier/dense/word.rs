//! The entries of a dense table: residues in 32 or 64 bits, at most half their range.
//!
//! Invariant: the table repeats along every slot that is not yet in use. Growing it is one copy. Checked through the
//! dense sweep and its checkpoints.

use std::marker::PhantomData;

use fearless_simd::prelude::*;
use fearless_simd::{u32x8, u64x8};
use num_traits::{PrimInt, WrappingSub};
use rayon::prelude::*;

use crate::job::{Monitor, Saver, damaged_table};
use qipan_core::{Result, SavedTable, phrase};

pub trait Word:
    fearless_simd::SimdIntElement + PrimInt + WrappingSub + Into<u64> + bytemuck::Pod + Send + Sync
{
    type Vector<S: Simd>: SimdInt<S, Element = Self>;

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
}

impl Word for u64 {
    type Vector<S: Simd> = u64x8<S>;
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
        if !(len * size_of::<W>()).is_multiple_of(entries.table.len)
            || !entries.table.len.is_multiple_of(size_of::<W>())
        {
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
