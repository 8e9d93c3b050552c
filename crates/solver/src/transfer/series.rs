//! The generating function of a transfer graph's counts, by Wiedemann's method with an exact check.
//!
//! Write M for a period's matrix and v for the tail's vector. Berlekamp–Massey on a random projection of v, Mv, M²v, …
//! modulo primes suggests a polynomial P with P(M)·v = 0. That is then checked over the integers by Horner's rule,
//! whose vectors stay about as short as P's coefficients, where the counts themselves would be far longer. The result
//! rests on that check alone. Takes O(d · arcs · words) for degree d and coefficients of so many words. Checked
//! against further terms.

use num_bigint::BigInt;
use num_traits::{One, Zero};
use rayon::prelude::*;

use super::Transfer;
use super::graph::{Edge, Layer, SHARED_STATES};
use crate::fraction::Fraction;
use crate::random::Random;
use crate::recipe::primes_below;
use crate::recurrence::{Lifter, shortest_modulo};
use qipan_core::{Control, Error, Result, phrase};

const MAX_DEGREE: usize = 6_000;
/// Primes that are worked on together: one cache line for each state.
const LANES: usize = 8;
/// Each prime is 2^48 - c with c < 2^16, so that folding a word's top 16 bits down leaves it below 2^49.
const PRIME_BITS: u32 = 48;
const MAX_OFFSET: u64 = 1 << 16;
/// So a sum of this many fits a word.
const MAX_ARCS_OF_A_STATE: usize = 1 << 15;
/// A polynomial is tried once it has foretold this many terms. Each failure doubles that.
const SPARE_TERMS: usize = 16;

type Residues = [u64; LANES];

/// Replaces the values of the states after some layers by those before, each made by `gather` from its arcs.
fn backwards<T: Clone + Default + Send + Sync>(
    layers: &[Layer],
    values: &mut Vec<T>,
    spare: &mut Vec<T>,
    gather: impl Fn(&mut T, &[Edge], &[T]) + Sync,
) {
    for layer in layers.iter().rev() {
        // Neither array shrinks, so that long numbers keep their memory.
        spare.resize(spare.len().max(layer.len()), T::default());
        let fill = |(state, value): (usize, &mut T)| gather(value, &layer[state], values);
        if layer.len() < SHARED_STATES {
            spare[..layer.len()].iter_mut().enumerate().for_each(fill);
        } else {
            spare[..layer.len()].par_iter_mut().enumerate().with_min_len(SHARED_STATES / 4).for_each(fill);
        }
        std::mem::swap(values, spare);
    }
}

fn add_exactly(sum: &mut BigInt, edges: &[Edge], later: &[BigInt]) {
    let Some((first, rest)) = edges.split_first() else { return sum.set_zero() };
    sum.clone_from(&later[first.target as usize]);
    for edge in rest {
        *sum += &later[edge.target as usize];
    }
}

/// A random projection of v, Mv, M²v, … modulo some primes.
struct Projection<'a> {
    transfer: &'a Transfer,
    primes: Residues,
    weights: Vec<u32>,
    vector: Vec<Residues>,
    spare: Vec<Residues>,
    terms: [Vec<u64>; LANES],
}

impl<'a> Projection<'a> {
    fn new(transfer: &'a Transfer, primes: Residues) -> Self {
        let mut random = Random::new(primes[0]);
        let weights = (0..transfer.states()).map(|_| random.word() as u32).collect();
        let terms = Default::default();
        let mut projection = Self { transfer, primes, weights, vector: vec![[1; LANES]], spare: Vec::new(), terms };
        projection.cross(&transfer.tail);
        projection
    }

    fn cross(&mut self, layers: &[Layer]) {
        let offsets = self.primes.map(|prime| ((1 << PRIME_BITS) - prime) as u32);
        backwards(layers, &mut self.vector, &mut self.spare, |result, edges, later| {
            let mut sums = [0; LANES];
            for edge in edges {
                for (sum, term) in sums.iter_mut().zip(later[edge.target as usize]) {
                    *sum += term;
                }
            }
            *result = std::array::from_fn(|lane| {
                sums[lane] % (1 << PRIME_BITS) + (sums[lane] >> PRIME_BITS) * u64::from(offsets[lane])
            });
        });
    }

    fn extend_to(&mut self, len: usize, control: &Control) -> Result<()> {
        while self.terms[0].len() < len {
            control.check()?;
            let mut sums = [0u128; LANES];
            for (residues, &weight) in self.vector.iter().zip(&self.weights) {
                for (sum, &residue) in sums.iter_mut().zip(residues) {
                    *sum += u128::from(residue) * u128::from(weight);
                }
            }
            for (lane, terms) in self.terms.iter_mut().enumerate() {
                terms.push((sums[lane] % u128::from(self.primes[lane])) as u64);
            }
            self.cross(&self.transfer.period);
        }
        Ok(())
    }

    /// For each prime, the shortest recurrence, once it has foretold `spare` terms.
    fn recurrences(mut self, expected: usize, spare: usize, control: &Control) -> Result<Vec<Vec<u64>>> {
        let mut len = 2 * expected + spare;
        loop {
            self.extend_to(len, control)?;
            let degree = shortest_modulo(&self.terms[0], self.primes[0]).len();
            if degree > MAX_DEGREE {
                return Err(Error::limit(phrase!("its order could be above {most}", most = MAX_DEGREE)));
            } else if 2 * degree + spare <= len {
                let lanes = self.terms.par_iter().zip(self.primes);
                return Ok(lanes.map(|(terms, prime)| shortest_modulo(terms, prime)).collect());
            }
            len = (2 * degree + spare).max(len + len / 8);
        }
    }
}

impl Transfer {
    /// It pays no heed to sizes.
    pub fn generating_function(&self, control: &Control) -> Result<Fraction> {
        let busiest = self.period.iter().chain(&self.tail).flat_map(Layer::iter).map(<[_]>::len).max();
        if busiest > Some(MAX_ARCS_OF_A_STATE) {
            return Err(Error::limit(phrase!("a cell has more than 2^15 choices")));
        }
        control.reserve((2 * size_of::<Residues>() * self.widest()) as f64, phrase!("the strip's residues"))?;
        let mut primes = primes_below(1 << PRIME_BITS).take_while(|prime| (1 << PRIME_BITS) - prime < MAX_OFFSET);
        let mut lifter = Lifter::default();
        let mut spare = SPARE_TERMS;
        while let Ok(batch) = Residues::try_from(primes.by_ref().take(LANES).collect::<Vec<u64>>()) {
            let recurrences = Projection::new(self, batch).recurrences(lifter.len(), spare, control)?;
            for (prime, coefficients) in batch.into_iter().zip(recurrences) {
                lifter.add(prime, &coefficients);
            }
            let Some(coefficients) = lifter.settled() else { continue };
            if let Some(numerator) = self.numerator(&coefficients, control)? {
                return Ok(Fraction::of_recurrence(&coefficients, numerator));
            }
            spare *= 2;
        }
        Err(Error::limit(phrase!("its coefficients are too long")))
    }

    /// `None` unless the recurrence's polynomial sends the tail's vector to exactly 0. Horner's vectors, taken
    /// through the head, are the numerator's coefficients.
    fn numerator(&self, coefficients: &[BigInt], control: &Control) -> Result<Option<Vec<BigInt>>> {
        let longest = coefficients.iter().map(BigInt::bits).max().unwrap_or(0) as usize / 8;
        control.reserve(
            (2 * self.widest() * (2 * size_of::<BigInt>() + 2 * longest)) as f64,
            phrase!("the exact check"),
        )?;
        let mut spare = Vec::new();
        let mut ends = vec![BigInt::one()];
        backwards(&self.tail, &mut ends, &mut spare, add_exactly);
        ends.truncate(self.states());
        let starts = self.paths_through_head();
        let mut vector = ends.clone();
        let mut numerator = Vec::new();
        for (done, coefficient) in coefficients.iter().enumerate() {
            control.check()?;
            control.report(done as f64 / coefficients.len() as f64);
            let products = starts.par_iter().zip(&vector).with_min_len(SHARED_STATES / 4);
            numerator.push(products.map(|(start, rest)| start * rest).sum());
            backwards(&self.period, &mut vector, &mut spare, add_exactly);
            let pairs = vector.par_iter_mut().zip(&ends).with_min_len(SHARED_STATES / 4);
            pairs.for_each(|(own, end)| *own -= coefficient * end);
        }
        Ok(vector[..self.states()].iter().all(Zero::is_zero).then_some(numerator))
    }

    /// Into each state between periods.
    fn paths_through_head(&self) -> Vec<BigInt> {
        let mut paths = vec![BigInt::one()];
        for (number, layer) in self.head.iter().enumerate() {
            let mut later = vec![BigInt::ZERO; self.head.get(number + 1).map_or(self.states(), Layer::len)];
            for (edges, count) in layer.iter().zip(&paths) {
                for edge in edges {
                    later[edge.target as usize] += count;
                }
            }
            paths = later;
        }
        paths
    }
}
