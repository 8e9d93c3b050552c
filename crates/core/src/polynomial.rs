//! Polynomials with integer coefficients. Products are by the schoolbook method.

use std::ops::{Add, Mul, Neg, Range};

use num_bigint::BigInt;
use rayon::prelude::*;

use crate::{Control, Result};

/// Its coefficients, the constant first. The last is not 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Polynomial(Vec<BigInt>);

impl Polynomial {
    pub fn new(coefficients: impl IntoIterator<Item = impl Into<BigInt>>) -> Self {
        let mut coefficients: Vec<BigInt> = coefficients.into_iter().map(Into::into).collect();
        while coefficients.pop_if(|last| *last == BigInt::ZERO).is_some() {}
        Self(coefficients)
    }

    /// (1 - x)^order, which is the recurrence of every polynomial of a lower degree.
    pub fn differences(order: usize) -> Self {
        let next = |binomial: &mut BigInt, place: usize| {
            let following = -&*binomial * (order - place) / (place + 1);
            Some(std::mem::replace(binomial, following))
        };
        Self::new((0..=order).scan(BigInt::from(1), next))
    }

    /// 1 - c₁x - … - c_k·x^k.
    pub fn of_recurrence(coefficients: &[BigInt]) -> Self {
        Self::new([1.into()].into_iter().chain(coefficients.iter().map(Neg::neg)))
    }

    /// The other way round.
    pub fn as_recurrence(&self) -> Vec<BigInt> {
        self.0.iter().skip(1).map(Neg::neg).collect()
    }

    pub fn coefficients(&self) -> &[BigInt] {
        &self.0
    }

    pub fn coefficient(&self, power: usize) -> BigInt {
        self.0.get(power).cloned().unwrap_or_default()
    }

    /// The degree plus 1, or 0 if it is 0.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn at(&self, x: u64) -> BigInt {
        self.0.iter().rfold(BigInt::ZERO, |value, coefficient| value * x + coefficient)
    }

    /// `None` if that leaves a remainder.
    pub fn divided_by(&self, divisor: &BigInt) -> Option<Self> {
        let is_exact = *divisor != BigInt::ZERO && self.0.iter().all(|own| own % divisor == BigInt::ZERO);
        is_exact.then(|| Self::new(self.0.iter().map(|own| own / divisor)))
    }

    /// As `*`, for a product that is long enough to share among threads, and to stop.
    pub fn times(&self, other: &Self, control: &Control) -> Result<Self> {
        let powers = self.powers_of_product(other).into_par_iter();
        let coefficients = powers.map(|power| control.check().map(|()| self.coefficient_of_product(other, power)));
        coefficients.collect::<Result<Vec<BigInt>>>().map(Self::new)
    }

    fn powers_of_product(&self, other: &Self) -> Range<usize> {
        0..self.len() + other.len()
    }

    fn coefficient_of_product(&self, other: &Self, power: usize) -> BigInt {
        let own_powers = (power + 1).saturating_sub(other.len())..self.len().min(power + 1);
        let pairs = own_powers.map(|own| (&self.0[own], &other.0[power - own]));
        pairs.filter(|(a, b)| **a != BigInt::ZERO && **b != BigInt::ZERO).map(|(a, b)| a * b).sum()
    }
}

impl Add for &Polynomial {
    type Output = Polynomial;

    fn add(self, other: Self) -> Polynomial {
        let powers = 0..self.len().max(other.len());
        Polynomial::new(powers.map(|power| self.coefficient(power) + other.coefficient(power)))
    }
}

impl Mul for &Polynomial {
    type Output = Polynomial;

    fn mul(self, other: Self) -> Polynomial {
        Polynomial::new(self.powers_of_product(other).map(|power| self.coefficient_of_product(other, power)))
    }
}
