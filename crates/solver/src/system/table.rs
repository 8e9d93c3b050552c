//! A constraint given as the list of what it allows.
//!
//! Invariant: it has one entry for each tuple. A lookup is linear in its variables. Checked against evaluating the rule
//! on every colouring.

use std::sync::Arc;

use sha2::{Digest, Sha256};

use qipan_core::{Error, Groups, Result, phrase};

/// Whether each tuple is allowed; the first position is the least significant digit.
#[derive(Clone, Debug, serde::Serialize)]
pub struct Table {
    digest: [u8; 32],
    pub radix: usize,
    pub arity: usize,
    #[serde(skip)]
    pub allowed: Arc<[bool]>,
}

impl Table {
    /// The most entries.
    pub const MAX_LEN: usize = 1 << 25;
    /// Larger tables are checked only when complete: projecting them costs more than it prunes.
    pub const MAX_PROJECTED: usize = 1 << 16;

    /// For a table on bits: each set of places with values that no allowed tuple has, and that has no smaller such set.
    pub fn least_nogoods(&self) -> Groups<(usize, u32)> {
        let allowed: Vec<usize> = (0..self.allowed.len()).filter(|&tuple| self.allowed[tuple]).collect();
        let is_nogood = |places: usize, values: usize| allowed.iter().all(|tuple| (tuple ^ values) & places != 0);
        let members = |places: usize| (0..self.arity).filter(move |place| places >> place & 1 == 1);
        let mut nogoods = Groups::default();
        for places in 0..self.allowed.len() {
            for values in (0..=places).filter(|&values| values & !places == 0 && is_nogood(places, values)) {
                if members(places).all(|place| !is_nogood(places ^ 1 << place, values)) {
                    nogoods.push(members(places).map(|place| (place, (values >> place & 1) as u32)));
                }
            }
        }
        nogoods
    }

    /// The number of tuples, unless it is past `MAX_LEN`.
    pub fn len(radix: usize, arity: usize) -> Result<usize> {
        radix.checked_pow(arity as u32).filter(|&len| len <= Self::MAX_LEN).ok_or_else(|| {
            Error::limit(phrase!(
                "a rule on {arity} cells in {radix} colours has more than 2^25 cases to tabulate",
                arity,
                radix
            ))
        })
    }

    pub fn from_entries(radix: usize, arity: usize, allowed: Vec<bool>) -> Self {
        let digest =
            Sha256::new_with_prefix([radix as u8, arity as u8]).chain_update(bytemuck::cast_slice(&allowed)).finalize();
        Self { digest: digest.into(), radix, arity, allowed: allowed.into() }
    }

    pub fn allows(&self, tuple: impl DoubleEndedIterator<Item = u32>) -> bool {
        self.allowed[tuple.rev().fold(0, |index, value| index * self.radix + value as usize)]
    }

    pub fn tuple(&self, index: usize) -> impl DoubleEndedIterator<Item = u32> {
        (0..self.arity as u32).map(move |position| (index / self.radix.pow(position) % self.radix) as u32)
    }

    pub fn without_value_zero(&self) -> Self {
        let has_no_zero = |&index: &usize| self.tuple(index).all(|value| value > 0);
        let allowed = (0..self.allowed.len()).filter(has_no_zero).map(|index| self.allowed[index]).collect();
        Self::from_entries(self.radix - 1, self.arity, allowed)
    }

    pub fn allowed_share(&self) -> f64 {
        self.allowed.iter().filter(|&&allowed| allowed).count() as f64 / self.allowed.len() as f64
    }

    /// What the positions marked in `known` can hold if the others are chosen to suit.
    pub fn projected(&self, known: u32) -> Self {
        let mut allowed = self.allowed.to_vec();
        for stride in (0..self.arity as u32)
            .filter(|position| known >> position & 1 == 0)
            .map(|position| self.radix.pow(position))
        {
            for group in allowed.chunks_mut(stride * self.radix) {
                for offset in 0..stride {
                    let any = group[offset..].iter().step_by(stride).any(|&allowed| allowed);
                    for allowed in group[offset..].iter_mut().step_by(stride) {
                        *allowed = any;
                    }
                }
            }
        }
        Self::from_entries(self.radix, self.arity, allowed)
    }
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        self.digest == other.digest
    }
}

impl Eq for Table {}

impl PartialOrd for Table {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Table {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.digest.cmp(&other.digest)
    }
}

impl std::hash::Hash for Table {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.digest.hash(state);
    }
}
