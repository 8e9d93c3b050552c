//! States of a fixed number of words, numbered as they are first seen.
//!
//! Invariant: equal words have one number. A lookup takes constant expected time. Checked through the sweep.

use std::hash::Hasher;

use hashbrown::HashTable;
use rustc_hash::FxHasher;

pub struct States {
    words: usize,
    keys: Vec<u64>,
    numbers: HashTable<u32>,
}

#[inline]
fn hash(state: &[u64]) -> u64 {
    let mut hasher = FxHasher::default();
    for &word in state {
        // The multiplication only carries bits upwards.
        hasher.write_u64(word ^ word >> 29);
    }
    hasher.finish()
}

impl States {
    /// So that numbers, and the arcs of a few values each, fit 32 bits.
    pub const MAX: usize = 1 << 29;

    pub fn new(words: usize) -> Self {
        Self { words, keys: Vec::new(), numbers: HashTable::new() }
    }

    /// Only the state that is all zeros.
    pub fn start(words: usize) -> Self {
        let mut states = Self::new(words);
        states.number(&vec![0; words]);
        states
    }

    pub fn len(&self) -> usize {
        self.keys.len() / self.words
    }

    pub fn bytes(&self) -> usize {
        size_of::<u64>() * self.keys.capacity() + self.numbers.allocation_size()
    }

    #[inline]
    pub fn get(&self, number: usize) -> &[u64] {
        &self.keys[number * self.words..][..self.words]
    }

    #[inline]
    pub fn number(&mut self, state: &[u64]) -> u32 {
        let Self { words, keys, numbers } = self;
        let key = |number: &u32| &keys[*number as usize * *words..][..*words];
        let hashed = hash(state);
        if let Some(&known) = numbers.find(hashed, |number| key(number).iter().zip(state).all(|(a, b)| a == b)) {
            return known;
        }
        let number = numbers.len() as u32;
        numbers.insert_unique(hashed, number, |number| hash(key(number)));
        keys.extend_from_slice(state);
        number
    }
}
