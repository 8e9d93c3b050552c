//! Numbers from their residues modulo several primes, by Garner's form of the Chinese remainder theorem.
//!
//! Takes O(primes²) word operations a number. Checked through the counts that use it.

use num_bigint::BigUint;

use crate::recurrence::{inverse, times};

pub struct Remainders {
    primes: Vec<u64>,
    /// For each prime, the inverse of the product of the earlier ones.
    inverses: Vec<u64>,
}

impl Remainders {
    pub fn new(primes: &[u64]) -> Self {
        let inverse_before = |(place, &prime): (usize, &u64)| {
            inverse(primes[..place].iter().fold(1, |product, &earlier| times(product, earlier, prime)), prime)
        };
        Self { primes: primes.to_vec(), inverses: primes.iter().enumerate().map(inverse_before).collect() }
    }

    /// The number below the primes' product that has these residues.
    pub fn number(&self, residues: impl IntoIterator<Item = u64>) -> BigUint {
        let mut value = BigUint::ZERO;
        let mut product = BigUint::from(1u8);
        for ((&prime, &inverse), residue) in self.primes.iter().zip(&self.inverses).zip(residues) {
            let known = (&value % prime).iter_u64_digits().next().unwrap_or(0);
            value += &product * times(residue + prime - known, inverse, prime);
            product *= prime;
        }
        value
    }
}
