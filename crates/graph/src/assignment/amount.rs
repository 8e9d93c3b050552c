//! Integers of a fixed width, for totals of floats that lie too far apart for 128 bits.
//!
//! Invariant: the words are the two's complement, highest first, so their order is the numbers'. An operation takes
//! a step for each word. Checked against `BigInt`.

use std::ops::{Add, Neg, Sub};

/// A total of costs. The caller picks a type that no sum overflows.
pub trait Amount: Copy + Ord + Add<Output = Self> + Sub<Output = Self> + Neg<Output = Self> {
    const ZERO: Self;
    const MAX: Self;

    /// `digits` × 2^`shift`.
    fn shifted(digits: u64, shift: u32) -> Self;
}

impl Amount for i128 {
    const ZERO: Self = 0;
    const MAX: Self = Self::MAX;

    fn shifted(digits: u64, shift: u32) -> Self {
        Self::from(digits) << shift
    }
}

/// Of `LOWER` + 1 words.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Wide<const LOWER: usize> {
    highest: i64,
    lower: [u64; LOWER],
}

impl<const LOWER: usize> Amount for Wide<LOWER> {
    const ZERO: Self = Self { highest: 0, lower: [0; LOWER] };
    const MAX: Self = Self { highest: i64::MAX, lower: [u64::MAX; LOWER] };

    fn shifted(digits: u64, shift: u32) -> Self {
        let two_words = u128::from(digits) << (shift % 64);
        let word = |place: usize| match place.checked_sub(shift as usize / 64) {
            Some(0) => two_words as u64,
            Some(1) => (two_words >> 64) as u64,
            _ => 0,
        };
        Self { highest: word(LOWER) as i64, lower: std::array::from_fn(|index| word(LOWER - 1 - index)) }
    }
}

impl<const LOWER: usize> Add for Wide<LOWER> {
    type Output = Self;

    fn add(mut self, other: Self) -> Self {
        let mut carry = false;
        for (own, other) in self.lower.iter_mut().zip(other.lower).rev() {
            (*own, carry) = own.carrying_add(other, carry);
        }
        Self { highest: self.highest + other.highest + i64::from(carry), ..self }
    }
}

impl<const LOWER: usize> Sub for Wide<LOWER> {
    type Output = Self;

    fn sub(mut self, other: Self) -> Self {
        let mut borrow = false;
        for (own, other) in self.lower.iter_mut().zip(other.lower).rev() {
            (*own, borrow) = own.borrowing_sub(other, borrow);
        }
        Self { highest: self.highest - other.highest - i64::from(borrow), ..self }
    }
}

impl<const LOWER: usize> Neg for Wide<LOWER> {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

#[cfg(test)]
mod tests {
    use num_bigint::BigInt;

    use super::*;

    #[test]
    fn differences_are_ordered_as_long_integers_are() {
        let terms =
            [1, 7, u64::MAX].into_iter().flat_map(|digits| [0, 1, 63, 64, 130, 180].map(|shift| (digits, shift)));
        let terms: Vec<_> =
            terms.map(|(digits, shift)| (Wide::<3>::shifted(digits, shift), BigInt::from(digits) << shift)).collect();
        let mut differences = Vec::new();
        for (wide, long) in &terms {
            differences.extend(terms.iter().map(|other| (*wide + -other.0, long - &other.1)));
        }
        for (wide, long) in &differences {
            assert!(differences.iter().all(|other| wide.cmp(&other.0) == long.cmp(&other.1)), "{long}");
        }
    }
}
