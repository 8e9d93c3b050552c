//! The entries of a dense table: residues in 32 or 64 bits, at most half their range.

use fearless_simd::prelude::*;
use fearless_simd::{u32x8, u64x8};
use num_traits::{PrimInt, WrappingSub};

use crate::engine::job::{Pace, damaged_table};
use crate::model::Result;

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
    pub all: Vec<W>,
    pub used: usize,
}

impl<W: Word> Entries<W> {
    /// The table that a checkpoint holds, with its number of steps done, or else the starting one.
    pub fn open(len: usize, modulus: W, pace: &Pace) -> Result<(Self, usize)> {
        let mut entries = Self { all: bytemuck::zeroed_vec(len), used: 1 };
        entries.all[0] = W::one() % modulus;
        let Some(saved) = pace.resume() else { return Ok((entries, 0)) };
        entries.used = saved.table.len() / size_of::<W>();
        let used = entries
            .all
            .get_mut(..entries.used)
            .filter(|used| size_of_val(*used) == saved.table.len() && len.is_multiple_of(used.len()));
        let used = used.ok_or_else(damaged_table)?;
        bytemuck::cast_slice_mut(used).copy_from_slice(&saved.table);
        used.iter_mut().for_each(|entry| *entry = W::from_le(*entry) % modulus);
        Ok((entries, saved.steps_done as usize))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = vec![0; self.used * size_of::<W>()];
        for (bytes, entry) in bytes.chunks_exact_mut(size_of::<W>()).zip(&self.all) {
            bytes.copy_from_slice(bytemuck::bytes_of(&entry.to_le()));
        }
        bytes
    }

    /// Brings more slots into use. The table does not depend on them yet, so it repeats.
    pub fn grow(&mut self, used: usize) -> &mut [W] {
        use rayon::prelude::*;
        /// Fresh pages are slow to touch, so pieces of this many entries are shared among threads.
        const PIECE: usize = 1 << 16;
        if used > self.used {
            let (old, new) = self.all[..used].split_at_mut(self.used);
            new.par_chunks_mut(old.len()).with_min_len(PIECE / old.len()).for_each(|copy| copy.copy_from_slice(old));
            self.used = used;
        }
        &mut self.all[..self.used]
    }
}
