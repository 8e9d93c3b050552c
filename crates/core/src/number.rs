//! Weights, costs and totals.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};

use serde::Serialize;

/// An exact integer, or a float where the input had floats.
///
/// Integer arithmetic saturates. Totals never get there: at most 2^32 terms of 64 bits are added.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(untagged)]
pub enum Number {
    /// Exact.
    Integer(i128),
    /// Within [`Number::TOLERANCE`].
    Float(f64),
}

impl Number {
    /// How far a float answer may be from the optimum, relative to the size of the terms in it.
    pub const TOLERANCE: f64 = 1e-9;

    #[doc(hidden)]
    pub const ZERO: Self = Self::Integer(0);
    /// The least positive float, of which every float is a multiple.
    #[doc(hidden)]
    pub const LEAST_FLOAT: f64 = f64::from_bits(1);

    /// The step of the integer grid for floats up to `largest`: its last bit. That is a power of two,
    /// so it divides without rounding.
    #[doc(hidden)]
    pub fn grid_step(largest: f64) -> f64 {
        (f64::from_bits(largest.abs().to_bits() >> 52 << 52) * f64::EPSILON).max(Self::LEAST_FLOAT)
    }

    /// The nearest float.
    #[inline]
    pub fn to_f64(self) -> f64 {
        match self {
            // From 64 bits it is one instruction; from 128, a library call.
            Self::Integer(value) => i64::try_from(value).map_or_else(|_| wide_to_f64(value), |small| small as f64),
            Self::Float(value) => value,
        }
    }

    /// The value, if it is exact.
    #[inline]
    pub fn as_integer(self) -> Option<i128> {
        if let Self::Integer(value) = self { Some(value) } else { None }
    }

    #[doc(hidden)]
    #[inline]
    pub fn is_finite(self) -> bool {
        self.to_f64().is_finite()
    }

    #[doc(hidden)]
    pub fn positive_part(self) -> Self {
        if self > Self::ZERO { self } else { Self::ZERO }
    }

    #[inline]
    fn combine(self, other: Self, exact: fn(i128, i128) -> i128, rounded: fn(f64, f64) -> f64) -> Self {
        match (self, other) {
            (Self::Integer(a), Self::Integer(b)) => Self::Integer(exact(a, b)),
            _ => Self::Float(rounded(self.to_f64(), other.to_f64())),
        }
    }
}

impl From<usize> for Number {
    fn from(value: usize) -> Self {
        Self::Integer(value as i128)
    }
}

impl Add for Number {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.combine(other, i128::saturating_add, f64::add)
    }
}

impl Sub for Number {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(other, i128::saturating_sub, f64::sub)
    }
}

impl Mul for Number {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        self.combine(other, i128::saturating_mul, f64::mul)
    }
}

impl Neg for Number {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl std::iter::Sum for Number {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, Self::add)
    }
}

impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        self.partial_cmp(other) == Some(Ordering::Equal)
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Integer(a), Self::Integer(b)) => a.partial_cmp(b),
            _ => self.to_f64().partial_cmp(&other.to_f64()),
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Integer(value) => value.fmt(out),
            Self::Float(value) if value != 0.0 && !(1e-6..1e16).contains(&value.abs()) => write!(out, "{value:e}"),
            Self::Float(value) => value.fmt(out),
        }
    }
}

#[cold]
#[inline(never)]
fn wide_to_f64(value: i128) -> f64 {
    value as f64
}

impl<'de> serde::Deserialize<'de> for Number {
    /// From the digits as written, so that no integer passes through a float.
    fn deserialize<D: serde::Deserializer<'de>>(input: D) -> std::result::Result<Self, D::Error> {
        let text = <&serde_json::value::RawValue>::deserialize(input)?.get();
        let float = || {
            text.parse().ok().filter(|value: &f64| value.is_finite() && text.contains(['.', 'e', 'E'])).map(Self::Float)
        };
        text.parse()
            .ok()
            .map(Self::Integer)
            .or_else(float)
            .ok_or_else(|| serde::de::Error::custom("expected a number within 128 bits"))
    }
}
