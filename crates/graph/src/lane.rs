//! Integer widths for the weighted engines, which run in the narrowest one that is safe.
//!
//! Invariant: values stay within `CEILING`. Each routine is one pass over its chunks. Checked through the engines, at
//! every width.

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, i64x4};
use num_traits::{NumAssign, PrimInt, Signed};

pub trait Lane: PrimInt + Signed + NumAssign + Default + Into<i128> + Send + Sync {
    /// A quarter of the range: three values of at most this size add without overflow.
    const CEILING: Self;

    /// Truncates; callers have bounded the value.
    fn narrow(value: i128) -> Self;

    /// Bit `i` says whether `a[i] + b[i] < limit`.
    #[inline(always)]
    fn below<S: Simd>(_simd: S, a: &[Self; 32], b: &[Self; 32], limit: Self) -> u32 {
        (0..32).map(|i| u32::from(a[i] + b[i] < limit) << i).sum()
    }

    /// Lowers each of `minima` to the sums in its place in each chunk, and returns the least sum.
    #[inline(always)]
    fn lower<S: Simd>(_simd: S, minima: &mut [Self; 32], a: &[[Self; 32]], b: &[[Self; 32]]) -> Self {
        let mut least = Self::max_value();
        for (a, b) in a.iter().zip(b) {
            for place in 0..32 {
                minima[place] = minima[place].min(a[place] + b[place]);
                least = least.min(a[place] + b[place]);
            }
        }
        least
    }

    /// The greatest of the values that have at most `rank` others below them.
    #[inline(always)]
    fn ranked<S: Simd>(_simd: S, values: &[Self; 32], rank: usize) -> Self {
        *values.clone().select_nth_unstable(rank).1
    }
}

macro_rules! lanes {
    ($($width:ty $(: $vector:ident x $len:literal)?),*) => {$(
        impl Lane for $width {
            const CEILING: Self = Self::MAX / 4;

            #[inline]
            fn narrow(value: i128) -> Self {
                value as Self
            }

            $(#[inline(always)]
            fn below<S: Simd>(simd: S, a: &[Self; 32], b: &[Self; 32], limit: Self) -> u32 {
                let mut bits = 0;
                for at in (0..32).step_by($len) {
                    let sum = $vector::from_slice(simd, &a[at..at + $len]) + $vector::from_slice(simd, &b[at..at + $len]);
                    bits |= (sum.simd_lt(limit).to_bitmask() as u32) << at;
                }
                bits
            }

            // Left to the compiler, these two become gathers under AVX-512.
            #[inline(always)]
            fn lower<S: Simd>(simd: S, minima: &mut [Self; 32], a: &[[Self; 32]], b: &[[Self; 32]]) -> Self {
                let mut least = $vector::splat(simd, Self::MAX);
                for at in (0..32).step_by($len) {
                    let load = |chunk: &[Self; 32]| $vector::from_slice(simd, &chunk[at..at + $len]);
                    let mut own = $vector::splat(simd, Self::MAX);
                    for (a, b) in a.iter().zip(b) {
                        own = own.min(load(a) + load(b));
                    }
                    load(minima).min(own).store_slice(&mut minima[at..at + $len]);
                    least = least.min(own);
                }
                least.reduce_min()
            }

            #[inline(always)]
            fn ranked<S: Simd>(simd: S, values: &[Self; 32], rank: usize) -> Self {
                let lowest = $vector::splat(simd, Self::MIN);
                let mut found = lowest;
                for own in values.chunks_exact($len) {
                    let own = $vector::from_slice(simd, own);
                    // Counting has no branch to mispredict. A true comparison is -1.
                    let mut ranks = $vector::splat(simd, 0);
                    for &other in values {
                        ranks -= own.simd_gt(other).to_vector();
                    }
                    found = found.max(ranks.simd_le(rank as Self).select(own, lowest));
                }
                found.reduce_max()
            })?
        }
    )*};
}

lanes!(i32: i32x8 x 8, i64: i64x4 x 4, i128);
