//! Polynomials with integer coefficients, for the formulas that users give and get.

use std::ops::{Add, Mul, Neg};

use num_bigint::BigInt;

/// Its coefficients, the constant first. The last is not 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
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
        let mut product = vec![BigInt::ZERO; self.len() + other.len()];
        for (power, own) in self.0.iter().enumerate().filter(|(_, own)| **own != BigInt::ZERO) {
            product[power..].iter_mut().zip(&other.0).for_each(|(sum, its)| *sum += own * its);
        }
        Polynomial::new(product)
    }
}
