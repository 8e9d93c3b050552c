//! Linear recurrences: finding them by Berlekamp–Massey, checking them exactly, and jumping ahead.
//!
//! A recurrence is its coefficients, that of a(n-1) first. Trailing zeros count: their number is how
//! many early terms are exceptions.
//! Invariant: a recurrence over the integers is returned only once it fits as many terms as the caller asks.
//! Finding one takes O(terms²) time for each prime. Checked against sweeping every length.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, ToPrimitive, Zero};
use rayon::prelude::*;

use crate::recipe::primes_below;
use qipan_core::{Control, Result};

pub fn times(a: u64, b: u64, modulus: u64) -> u64 {
    (u128::from(a) * u128::from(b) % u128::from(modulus)) as u64
}

/// The inverse of a nonzero residue modulo a prime below 2^63.
pub fn inverse(value: u64, prime: u64) -> u64 {
    (value as i64).extended_gcd(&(prime as i64)).x.rem_euclid(prime as i64) as u64
}

pub fn residue(value: &BigInt, modulus: u64) -> u64 {
    value.mod_floor(&modulus.into()).to_u64().unwrap_or_default()
}

/// A sum of products of residues below 2^63. Reducing at 2^127 leaves room for the next product.
pub fn dot<'a>(pairs: impl Iterator<Item = (&'a u64, &'a u64)>, modulus: u64) -> u64 {
    let modulus = u128::from(modulus);
    let add = |sum: u128, (&a, &b): (&u64, &u64)| {
        u128::from(a) * u128::from(b) + if sum >> 127 == 0 { sum } else { sum % modulus }
    };
    (pairs.fold(0, add) % modulus) as u64
}

/// The shortest recurrence that the residues obey modulo a prime.
pub fn shortest_modulo(terms: &[u64], prime: u64) -> Vec<u64> {
    let mut current = vec![1];
    let mut previous = vec![1];
    let mut gap = 1;
    let mut previous_inverse = 1;
    for index in 0..terms.len() {
        let error = dot(current.iter().zip(terms[..=index].iter().rev()), prime);
        if error != 0 {
            let before = current.clone();
            let factor = prime - times(error, previous_inverse, prime);
            current.resize(current.len().max(previous.len() + gap), 0);
            for (own, &other) in current[gap..].iter_mut().zip(&previous) {
                *own = (*own + times(other, factor, prime)) % prime;
            }
            if current.len() > before.len() {
                previous = before;
                previous_inverse = inverse(error, prime);
                gap = 0;
            }
        }
        gap += 1;
    }
    current[1..].iter().map(|&coefficient| (prime - coefficient) % prime).collect()
}

/// Joins a recurrence's coefficients modulo several primes. An unlucky prime shows a shorter one, and is left out.
pub struct Lifter {
    residues: Vec<BigUint>,
    product: BigUint,
}

impl Default for Lifter {
    fn default() -> Self {
        Self { residues: Vec::new(), product: BigUint::one() }
    }
}

impl Lifter {
    /// The coefficients are taken as found once the primes' product has this many bits more than any of them.
    const SPARE_BITS: u64 = 24;

    pub fn len(&self) -> usize {
        self.residues.len()
    }

    pub fn add(&mut self, prime: u64, coefficients: &[u64]) {
        if coefficients.len() < self.len() {
            return;
        } else if coefficients.len() > self.len() {
            *self = Self { residues: vec![BigUint::ZERO; coefficients.len()], ..Self::default() };
        }
        let reduced = |number: &BigUint| (number % prime).to_u64().unwrap_or_default();
        let factor = inverse(reduced(&self.product), prime);
        for (known, &new) in self.residues.iter_mut().zip(coefficients) {
            *known += &self.product * times(new + prime - reduced(known), factor, prime);
        }
        self.product *= prime;
    }

    /// Likely the true coefficients, but they must be checked.
    pub fn settled(&self) -> Option<Vec<BigInt>> {
        let centred = |own: &BigUint| {
            let above = &self.product - own;
            let least = if above < *own { -BigInt::from(above) } else { own.clone().into() };
            (least.bits() + Self::SPARE_BITS < self.product.bits()).then_some(least)
        };
        self.residues.iter().map(centred).collect()
    }
}

/// The shortest integer recurrence that all the terms obey, if they pin one down: it must be at most
/// half their number in length. It is found modulo primes, then checked exactly at `checked` terms.
///
/// No shorter one exists, since it would have shown modulo the first prime.
pub fn shortest(terms: &[BigInt], checked: usize, control: &Control) -> Result<Option<Vec<BigInt>>> {
    let mut lifter = Lifter::default();
    let mut used = terms.len();
    let largest = terms.iter().map(BigInt::bits).max().unwrap_or(0);
    for prime in primes_below(1 << 56) {
        control.check()?;
        let found =
            shortest_modulo(&terms[..used].par_iter().map(|term| residue(term, prime)).collect::<Vec<_>>(), prime);
        if 2 * found.len() > terms.len() || lifter.product.bits() > 2 * largest + 2 * terms.len() as u64 + 256 {
            return Ok(None);
        }
        lifter.add(prime, &found);
        used = terms.len().min(2 * lifter.len() + 8);
        if let Some(candidate) = lifter.settled() {
            let end = terms.len().min(candidate.len().saturating_add(checked));
            if first_failure(&candidate, &terms[..end], candidate.len(), control)?.is_none() {
                return Ok(Some(candidate));
            }
            used = terms.len();
        }
    }
    Ok(None)
}

/// What the recurrence makes of the terms before.
pub fn predict(coefficients: &[BigInt], before: &[BigInt]) -> BigInt {
    coefficients
        .iter()
        .zip(before.iter().rev())
        .filter(|(coefficient, _)| !coefficient.is_zero())
        .map(|(coefficient, term)| coefficient * term)
        .sum()
}

/// The first index, from `from` on, at which the terms break the recurrence.
fn first_failure(coefficients: &[BigInt], terms: &[BigInt], from: usize, control: &Control) -> Result<Option<usize>> {
    let fails = |&index: &usize| control.should_stop() || predict(coefficients, &terms[..index]) != terms[index];
    let failure = (from..terms.len()).into_par_iter().with_max_len(16).find_first(fails);
    control.check().map(|()| failure)
}

/// The term at `index`, by Bostan and Mori's halving, in O(order²·log index) operations.
pub fn jump(
    coefficients: &[BigInt],
    first: &[BigInt],
    index: u64,
    modulus: Option<u64>,
    control: &Control,
) -> Result<BigInt> {
    let denominator: Vec<BigInt> = [BigInt::one()].into_iter().chain(coefficients.iter().map(|c| -c)).collect();
    let numerator = numerator(coefficients, first);
    let Some(modulus) = modulus else {
        let coefficient = |a: &[BigInt], b: &[BigInt]| a.iter().zip(b.iter().rev()).map(|(a, b)| a * b).sum();
        return halve(numerator, denominator, index, |value| -value, coefficient, control);
    };
    let reduce = |values: Vec<BigInt>| values.iter().map(|value| residue(value, modulus)).collect();
    let coefficient = |a: &[u64], b: &[u64]| dot(a.iter().zip(b.iter().rev()), modulus);
    halve(reduce(numerator), reduce(denominator), index, |value| (modulus - value) % modulus, coefficient, control)
        .map(Into::into)
}

/// The generating function's numerator, over 1 - c₁x - c₂x² - ….
pub fn numerator(coefficients: &[BigInt], first: &[BigInt]) -> Vec<BigInt> {
    (0..coefficients.len()).map(|index| &first[index] - predict(coefficients, &first[..index])).collect()
}

fn halve<T: Clone + Default + Send + Sync>(
    mut numerator: Vec<T>,
    mut denominator: Vec<T>,
    mut index: u64,
    negate: impl Fn(&T) -> T,
    coefficient: impl Fn(&[T], &[T]) -> T + Sync,
    control: &Control,
) -> Result<T> {
    while index > 0 && !numerator.is_empty() {
        control.check()?;
        // Terms past the index cannot affect it.
        let needed = usize::try_from(index).map_or(usize::MAX, |index| index.saturating_add(1));
        numerator.truncate(needed);
        denominator.truncate(needed);
        let mirrored: Vec<T> = denominator
            .iter()
            .enumerate()
            .map(|(power, own)| if power % 2 == 1 { negate(own) } else { own.clone() })
            .collect();
        let every_other = |factor: &[T], parity: usize| {
            let at = |power: usize| {
                let low = power.saturating_sub(mirrored.len() - 1);
                let high = power.min(factor.len() - 1);
                coefficient(&factor[low..=high], &mirrored[power - high..=power - low])
            };
            (parity..factor.len() + mirrored.len() - 1).into_par_iter().step_by(2).map(at).collect()
        };
        numerator = every_other(&numerator, (index % 2) as usize);
        denominator = every_other(&denominator, 0);
        index /= 2;
    }
    Ok(numerator.into_iter().next().unwrap_or_default())
}
