//! A count that is a determinant, with a part for each prime.

use std::sync::Arc;

use serde::Serialize;

use super::Counting;
use qipan_model::{Groups, Recipe, Result, phrase};
use qipan_solver::job::{Monitor, Task, identity};
use qipan_solver::kasteleyn::{self, Entry, PRIME_LIMIT};
use qipan_solver::recipe;

/// Measured time for one entry of one row operation.
pub const SECONDS_PER_ENTRY: f64 = 1e-9;

pub struct Determinant<E> {
    /// Stored parts are known by it.
    pub name: &'static str,
    pub matrix: Groups<(u32, E)>,
    /// The count is below 2 to this power.
    pub bits: f64,
    /// Whether the count is minus the determinant.
    pub is_negative: bool,
    /// For one prime.
    pub seconds: f64,
}

impl<E: Entry + Serialize + Send + Sync + 'static> Determinant<E> {
    pub fn plan(self, modulus: Option<u64>, counting: &mut Counting) -> Result<Recipe> {
        let Self { name, matrix, bits, is_negative, seconds } = self;
        let primes = match modulus.filter(|&modulus| modulus < PRIME_LIMIT && primal_check::miller_rabin(modulus)) {
            Some(prime) => vec![prime],
            None => recipe::check_bits(bits).map(|()| recipe::primes(PRIME_LIMIT, bits))?,
        };
        counting.notes.push(phrase!(
            "banded elimination of a {columns}x{columns} matrix, modulo {primes} primes",
            columns = matrix.len(),
            primes = primes.len()
        ));
        let digest = identity(&matrix);
        let matrix = Arc::new(matrix);
        let add = |prime: u64| {
            let matrix = matrix.clone();
            let run = move |monitor: &Monitor| {
                let value = kasteleyn::determinant(&matrix, prime, monitor.control)?;
                Ok(vec![if is_negative { (prime - value) % prime } else { value }.into()])
            };
            (prime, counting.job.add(Task { identity: format!("{name} {digest} {prime}"), seconds, run }))
        };
        Ok(Recipe::Residues(primes.into_iter().map(add).collect()))
    }
}
