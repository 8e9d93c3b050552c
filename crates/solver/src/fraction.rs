//! Rational generating functions, with integer coefficients and a denominator that starts with 1.
//!
//! Every operation is exact: what is found modulo primes is then checked over the integers.
//! Checked against the terms of random strips.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_traits::{One, Zero};
use rayon::prelude::*;

use crate::recipe::primes_below;
use crate::recurrence::{self, Lifter, dot, predict, residue, shortest_modulo};
use qipan_core::{Control, Error, Polynomial, Result, phrase};

/// The largest bound on the order of a termwise product that is worked through.
const MAX_PRODUCT_ORDER: usize = 4_000;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fraction {
    pub numerator: Polynomial,
    denominator: Polynomial,
}

impl Fraction {
    pub fn polynomial(coefficients: Vec<BigInt>) -> Self {
        Self::of_recurrence(&[], coefficients)
    }

    /// Over 1 - c₁x - c₂x² - ….
    pub fn of_recurrence(coefficients: &[BigInt], numerator: Vec<BigInt>) -> Self {
        Self { numerator: Polynomial::new(numerator), denominator: Polynomial::of_recurrence(coefficients) }
    }

    pub fn coefficients(&self) -> Vec<BigInt> {
        self.denominator.as_recurrence()
    }

    pub fn order(&self) -> usize {
        self.denominator.len() - 1
    }

    /// How many terms come before the first that the recurrence gives.
    pub fn early_terms(&self) -> usize {
        self.order().max(self.numerator.len())
    }

    pub fn terms(&self, len: usize, control: &Control) -> Result<Vec<BigInt>> {
        let coefficients = self.coefficients();
        let mut terms = Vec::with_capacity(len);
        for power in 0..len {
            control.check()?;
            terms.push(predict(&coefficients, &terms) + self.numerator.coefficient(power));
        }
        Ok(terms)
    }

    fn terms_modulo(&self, len: usize, prime: u64) -> Vec<u64> {
        let coefficients: Vec<u64> = self.coefficients().iter().map(|own| residue(own, prime)).collect();
        let mut terms = Vec::with_capacity(len);
        for power in 0..len {
            let early = self.numerator.coefficients().get(power).map_or(0, |own| residue(own, prime));
            terms.push((dot(coefficients.iter().zip(terms.iter().rev()), prime) + early) % prime);
        }
        terms
    }

    pub fn plus(&self, other: &Self, control: &Control) -> Result<Self> {
        if self.denominator == other.denominator {
            return Ok(Self { numerator: &self.numerator + &other.numerator, ..self.clone() });
        }
        let own = self.numerator.times(&other.denominator, control)?;
        Ok(Self {
            numerator: &own + &other.numerator.times(&self.denominator, control)?,
            denominator: self.denominator.times(&other.denominator, control)?,
        })
    }

    /// Changes every term by a linear map.
    pub fn scaled(self, scale: impl Fn(BigInt) -> BigInt) -> Self {
        Self { numerator: Polynomial::new(self.numerator.coefficients().iter().cloned().map(scale)), ..self }
    }

    /// With term k moved to place `first + k * step`.
    pub fn spread(&self, first: usize, step: usize) -> Self {
        let spread = |polynomial: &Polynomial, first: usize| {
            let mut spread = vec![BigInt::ZERO; first + polynomial.len() * step];
            for (place, coefficient) in spread[first..].iter_mut().step_by(step).zip(polynomial.coefficients()) {
                place.clone_from(coefficient);
            }
            Polynomial::new(spread)
        };
        Self { numerator: spread(&self.numerator, first), denominator: spread(&self.denominator, 0) }
    }

    pub fn without_first(&self, terms: usize, control: &Control) -> Result<Self> {
        let negated = Self::polynomial(self.terms(terms, control)?).scaled(|term| -term);
        let rest = self.plus(&negated, control)?;
        Ok(Self { numerator: Polynomial::new(rest.numerator.coefficients().iter().skip(terms).cloned()), ..rest })
    }

    /// The same function over the denominator of this recurrence, if that leaves a polynomial on top: that is, if the
    /// recurrence holds from some term on.
    fn with_recurrence(&self, coefficients: &[BigInt], control: &Control) -> Result<Option<Self>> {
        let denominator = Polynomial::of_recurrence(coefficients);
        let dividend = Self { numerator: self.numerator.times(&denominator, control)?, ..self.clone() };
        // If the terms of a fraction stop, then they stop here, and as many zeros as its order show it.
        let len = dividend.numerator.len().saturating_sub(self.order());
        let stops_modulo =
            |prime: u64| dividend.terms_modulo(len + self.order(), prime)[len..].iter().all(Zero::is_zero);
        if !primes_below(1 << 56).take(1).all(stops_modulo) {
            return Ok(None);
        }
        let quotient = Polynomial::new(dividend.terms(len, control)?);
        let is_exact = quotient.times(&self.denominator, control)? == dividend.numerator;
        Ok(is_exact.then_some(Self { numerator: quotient, denominator }))
    }

    /// No shorter recurrence than the result's exists, since it would have shown modulo a prime.
    pub fn in_lowest_terms(self, control: &Control) -> Result<Self> {
        let mut lifter = Lifter::default();
        for prime in primes_below(1 << 56) {
            control.check()?;
            lifter.add(prime, &shortest_modulo(&self.terms_modulo(2 * self.early_terms(), prime), prime));
            if lifter.len() == self.early_terms() {
                break;
            }
            if let Some(coefficients) = lifter.settled()
                && let Some(lowest) = self.with_recurrence(&coefficients, control)?
                && lowest.early_terms() == lifter.len()
            {
                return Ok(lowest);
            }
        }
        Ok(self)
    }

    /// Sequences of orders d and e have a product of order at most d·e, and m that obey one recurrence of order d
    /// have one of order at most C(d+m-1, m). Terms that come before a recurrence starts add to that.
    fn product_order_bound(copies: &BTreeMap<Self, u32>) -> usize {
        let too_high = MAX_PRODUCT_ORDER + 1;
        let mut by_denominator: BTreeMap<&Polynomial, usize> = BTreeMap::new();
        for (factor, &copies) in copies {
            *by_denominator.entry(&factor.denominator).or_default() += copies as usize;
        }
        let mut bound = 1;
        for (denominator, copies) in by_denominator {
            let order = denominator.len() - 1;
            let binomial = (1..=copies).fold(1, |size, k| (size * (order + k - 1) / k).min(too_high));
            bound = (bound * binomial).min(too_high);
        }
        bound + copies.keys().map(|factor| factor.early_terms() - factor.order()).max().unwrap_or(0)
    }

    /// The function whose terms are the products of these functions' terms.
    ///
    /// A recurrence that holds for as many terms as the bound on the product's order holds for good.
    pub fn termwise_product(factors: Vec<Self>, control: &Control) -> Result<Self> {
        if let [only] = &factors[..] {
            return Ok(only.clone());
        }
        let mut copies: BTreeMap<Self, u32> = BTreeMap::new();
        for factor in factors {
            *copies.entry(factor.in_lowest_terms(control)?).or_default() += 1;
        }
        let bound = Self::product_order_bound(&copies);
        let too_long = || Error::limit(phrase!("its order could be above {most}", most = MAX_PRODUCT_ORDER));
        if bound > MAX_PRODUCT_ORDER {
            return Err(too_long());
        }
        let mut terms = vec![BigInt::one(); 2 * bound + 2];
        for (factor, copies) in copies {
            let own = factor.terms(terms.len(), control)?;
            terms.par_iter_mut().zip(own).for_each(|(term, own)| *term *= own.pow(copies));
        }
        let coefficients = recurrence::shortest(&terms, bound, control)?.ok_or_else(too_long)?;
        Ok(Self::of_recurrence(&coefficients, recurrence::numerator(&coefficients, &terms)))
    }
}
