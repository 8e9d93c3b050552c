//! Numbers the perfect matchings of a plane graph from 0, and finds the one with any number.
//!
//! The share of the matchings that use an edge is an entry of the inverse of Kasteleyn's matrix (Kenyon). It is
//! kept modulo enough primes to give each count exactly, so a uniform number gives an exactly uniform matching.
//! Takes O(n·b²) time and O(n·b) memory for each prime, at bandwidth b. Checked against the sweep's ranking.

use fearless_simd::{Level, dispatch};
use num_bigint::BigUint;
use num_traits::Zero;
use rayon::prelude::*;

use super::inverse::{Entry, Factors, Window};
use super::{PRIME_LIMIT, Signs, bound_bits};
use crate::recipe;
use crate::remainders::Remainders;
use qipan_core::{Control, Error, Groups, Result, phrase};

/// A prime that divides a count on the way is dropped. That is about one in 2^31 for each count.
const SPARE_PRIMES: usize = 4;
const BITS_PER_PRIME: u64 = 30;

pub struct Ranking {
    choices: Groups<Entry>,
    factors: Vec<Factors>,
    len: usize,
    window: usize,
    pub total: BigUint,
}

fn primes_for(count: &BigUint) -> usize {
    count.bits().div_ceil(BITS_PER_PRIME) as usize
}

fn out_of_primes() -> Error {
    Error::limit(phrase!("too many of the primes divide a count of tilings; try --algorithm sparse"))
}

impl Ranking {
    /// The matrix has 1s on its diagonal, and all its determinant's terms are positive. Each choice is some
    /// entries, as row and column, of which a matching has one at most. Every entry is in one choice, and the
    /// choices should run from the last rows to the first. Matchings are ordered by their first choice, then by
    /// the next; and none of its entries comes before the first of them.
    pub fn new(matrix: &Signs, choices: &Groups<(u32, u32)>, control: &Control) -> Result<Self> {
        let entry = |&(row, column): &(u32, u32)| Entry {
            row: row as usize,
            column: column as usize,
            is_minus: matrix[row as usize].contains(&(column, true)),
        };
        let choices: Groups<Entry> = choices.iter().map(|choice| choice.iter().map(entry)).collect();
        let mut band = 0;
        let mut window = 1;
        let mut first = matrix.len();
        for choice in choices.iter() {
            first = first.min(first_index(choice));
            for &Entry { row, column, .. } in choice {
                band = band.max(row.abs_diff(column));
                window = window.max(row.max(column) + 1 - first);
            }
        }
        let bits = bound_bits(matrix);
        let needed = (bits as u64).div_ceil(BITS_PER_PRIME) as usize;
        control.reserve(
            Factors::bytes(matrix.len(), band) * (needed + SPARE_PRIMES) as f64,
            phrase!("the determinant's factors"),
        )?;
        let primes: Vec<u64> = recipe::primes_below(PRIME_LIMIT).take(needed + SPARE_PRIMES).collect();
        let factor = |&prime: &u64| dispatch!(Level::new(), _ => Factors::new(matrix, band, prime, control));
        let factors: Vec<Option<Factors>> = primes.par_iter().map(factor).collect::<Result<_>>()?;
        let mut factors: Vec<Factors> = factors.into_iter().flatten().collect();
        if factors.len() < needed {
            return Err(out_of_primes());
        }
        let primes: Vec<u64> = factors.iter().map(|factors| factors.prime).collect();
        let total = Remainders::new(&primes).number(factors.iter().map(|factors| factors.determinant));
        factors.truncate(primes_for(&total) + SPARE_PRIMES);
        Ok(Self { choices, factors, len: matrix.len(), window, total })
    }

    /// For each choice: 0, or the place from 1 of the entry that the matching numbered `rank` has.
    pub fn matching(&self, mut rank: BigUint, control: &Control) -> Result<Vec<u32>> {
        let mut windows: Vec<Window> = self.factors.iter().map(|factors| Window::new(factors, self.window)).collect();
        let remainders_of =
            |windows: &[Window]| Remainders::new(&windows.iter().map(Window::prime).collect::<Vec<_>>());
        let mut remainders = remainders_of(&windows);
        let mut total = self.total.clone();
        let mut is_row_used = vec![false; self.len];
        let mut is_column_used = vec![false; self.len];
        let mut taken = Vec::with_capacity(self.choices.len());
        for choice in self.choices.iter() {
            control.check()?;
            let is_open = |entry: &Entry| !is_row_used[entry.row] && !is_column_used[entry.column];
            if !choice.iter().any(is_open) {
                taken.push(0);
                continue;
            }
            each(
                &mut windows,
                #[inline(always)]
                |window| window.extend(first_index(choice)),
            );
            let count = |entry: &Entry| match is_open(entry) {
                true => {
                    remainders.number(windows.iter().take(primes_for(&total)).map(|window| window.terms_with(*entry)))
                }
                false => BigUint::ZERO,
            };
            let mut counts: Vec<BigUint> = choice.iter().map(count).collect();
            counts.insert(0, &total - counts.iter().sum::<BigUint>());
            let mut value = 0;
            while rank >= counts[value] {
                rank -= &counts[value];
                value += 1;
            }
            taken.push(value as u32);
            if let Some(&entry) = choice[..value].last() {
                is_row_used[entry.row] = true;
                is_column_used[entry.column] = true;
                each(
                    &mut windows,
                    #[inline(always)]
                    |window| window.decide(entry, true),
                );
            } else {
                for (&entry, _) in choice.iter().zip(&counts[1..]).filter(|(_, count)| !count.is_zero()) {
                    each(
                        &mut windows,
                        #[inline(always)]
                        |window| window.decide(entry, false),
                    );
                }
            }
            total = counts.swap_remove(value);
            if windows.iter().any(Window::is_spoilt) {
                windows.retain(|window| !window.is_spoilt());
                remainders = remainders_of(&windows);
            }
            windows.truncate(primes_for(&total) + SPARE_PRIMES);
            if windows.len() < primes_for(&total) {
                return Err(out_of_primes());
            }
        }
        Ok(taken)
    }
}

fn first_index(choice: &[Entry]) -> usize {
    choice.iter().map(|entry| entry.row.min(entry.column)).min().unwrap_or(usize::MAX)
}

fn each(windows: &mut [Window], work: impl Fn(&mut Window) + Sync) {
    /// Fewer are not worth another thread.
    const IN_TASK: usize = 16;
    windows.par_iter_mut().with_min_len(IN_TASK).for_each(|window| dispatch!(Level::new(), _ => work(window)));
}
