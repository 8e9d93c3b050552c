//! Integer widths for the weighted engines, which run in the narrowest one that is safe.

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
            })?
        }
    )*};
}

lanes!(i32: i32x8 x 8, i64: i64x4 x 4, i128);
