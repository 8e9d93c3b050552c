//! The counts of a sweep over alike lines, by the number of threads in each state.

use num_bigint::BigUint;
use qipan_core::{Result, SavedTable, phrase};
use rustc_hash::FxHashMap;

use crate::job::{Monitor, damaged_table};
use crate::recurrence::times;
use crate::system::{Automaton, REJECT};

/// A hash table may be under half full, and holds its old entries while it grows.
const TABLE_OVERHEAD: f64 = 3.0;
const KEYS_PER_CHECK: usize = 1 << 14;

/// A layer part way through. Each number of threads is a bit field, by kind and state.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    /// The threads that have no value in this layer yet, and those that have one.
    waiting: u128,
    moved: u128,
    /// How many have another value than the layer's usual one, and the state of its automaton after just those.
    unusual: u32,
    state: u32,
}

/// A count, exact or reduced.
pub trait Amount: Clone + Default + From<u8> + Into<BigUint> + TryFrom<BigUint> {
    fn add_product(&mut self, a: &Self, b: &Self, modulus: u64);
}

impl Amount for u64 {
    fn add_product(&mut self, a: &Self, b: &Self, modulus: u64) {
        let sum = *self + if *b == 1 && *a < modulus { *a } else { times(*a, *b, modulus) };
        *self = sum.min(sum.wrapping_sub(modulus));
    }
}

impl Amount for BigUint {
    fn add_product(&mut self, a: &Self, b: &Self, _: u64) {
        *self += a * b;
    }
}

/// Where the numbers of one kind lie in a key.
#[derive(Clone, Copy)]
pub struct Fields {
    pub first: u32,
    pub bits: u32,
}

impl Fields {
    fn shift(self, state: u32) -> u32 {
        self.first + state * self.bits
    }

    fn get(self, numbers: u128, state: u32) -> u32 {
        (numbers >> self.shift(state)) as u32 & (u32::MAX >> (u32::BITS - self.bits))
    }

    pub fn holding(self, state: u32, number: u32) -> u128 {
        u128::from(number) << self.shift(state)
    }
}

/// Gives a value to some of the waiting threads of one kind and state.
pub struct Step<'a> {
    pub fields: Fields,
    pub state: u32,
    /// The state that each value leads to.
    pub targets: &'a [u32],
    pub value: Option<usize>,
    /// The value that the others then get, unless they wait for another step.
    pub rest: Option<usize>,
}

impl Step<'_> {
    /// The key once so many threads have got the value, unless the others cannot follow.
    fn after(&self, key: Key, chosen: u32, waiting: u32) -> Option<Key> {
        let give = |key: Key, value: Option<usize>, number: u32| match value.map(|value| self.targets[value]) {
            Some(REJECT) if number > 0 => None,
            Some(target) if number > 0 => Some(Key {
                waiting: key.waiting - self.fields.holding(self.state, number),
                moved: key.moved + self.fields.holding(target, number),
                ..key
            }),
            _ => Some(key),
        };
        give(give(key, self.value, chosen)?, self.rest, waiting - chosen)
    }
}

pub struct Table<'a, A> {
    counts: FxHashMap<Key, A>,
    /// By the number chosen and then the number to choose from, as far as they have been needed.
    binomials: Vec<Vec<A>>,
    modulus: u64,
    monitor: &'a Monitor<'a>,
}

impl Key {
    fn between_layers(waiting: u128) -> Self {
        Self { waiting, moved: 0, unusual: 0, state: 0 }
    }

    /// With one more unusual value, if the layer's automaton takes it.
    fn with_one_more(self, value: usize, automaton: &Automaton) -> Option<Self> {
        let state = automaton.layers.get(self.unusual as usize)?[self.state as usize * automaton.radix + value];
        (state != REJECT).then_some(Self { unusual: self.unusual + 1, state, ..self })
    }
}

impl<'a, A: Amount> Table<'a, A> {
    /// The table that a checkpoint holds, with its number of layers done, or else the one with these starting numbers.
    pub fn open(start: u128, modulus: u64, monitor: &'a Monitor<'a>) -> Result<(Self, usize)> {
        let mut table = Self { counts: FxHashMap::default(), binomials: Vec::new(), modulus, monitor };
        let Some(saved) = monitor.resume() else {
            table.counts.insert(Key::between_layers(start), 1.into());
            return Ok((table, 0));
        };
        let mut words = saved.table.words.into_iter().map(u64::from_le);
        while let Some(((low, high), limbs)) = words.next().zip(words.next()).zip(words.next()) {
            let bytes: Vec<u8> = words.by_ref().take(limbs as usize).flat_map(u64::to_le_bytes).collect();
            let count = A::try_from(BigUint::from_bytes_le(&bytes)).map_err(|_| damaged_table())?;
            table.counts.insert(Key::between_layers(u128::from(high) << u64::BITS | u128::from(low)), count);
        }
        Ok((table, saved.steps_done as usize))
    }

    /// Between two layers. Each key is two words, and its count a length and so many words.
    pub fn saved(&self) -> SavedTable {
        let mut words = Vec::new();
        for (key, count) in &self.counts {
            let limbs = Into::<BigUint>::into(count.clone()).to_u64_digits();
            let head = [key.waiting as u64, (key.waiting >> u64::BITS) as u64, limbs.len() as u64];
            words.extend(head.into_iter().chain(limbs).map(u64::to_le));
        }
        SavedTable { len: size_of_val(&words[..]), words }
    }

    pub fn total(self) -> BigUint {
        self.counts.into_values().map(Into::into).sum()
    }

    /// Makes the binomial known, by Pascal's rule.
    fn extend_binomials(&mut self, of: usize, chosen: usize) {
        if self.binomials.get(chosen).is_some_and(|row| row.len() > of) {
            return;
        }
        self.binomials.resize(self.binomials.len().max(chosen + 1), Vec::new());
        for chosen in 0..=chosen {
            for of in self.binomials[chosen].len()..=of {
                let mut sum = A::from(u8::from(chosen == 0));
                if chosen > 0 && of > 0 {
                    sum = self.binomials[chosen][of - 1].clone();
                    sum.add_product(&self.binomials[chosen - 1][of - 1], &1.into(), self.modulus);
                }
                self.binomials[chosen].push(sum);
            }
        }
    }

    pub fn take(&mut self, step: &Step, layer: &Automaton) -> Result<()> {
        let before = std::mem::take(&mut self.counts);
        self.counts.reserve(before.len());
        for (number, (mut key, count)) in before.iter().map(|(&key, count)| (key, count)).enumerate() {
            if number % KEYS_PER_CHECK == KEYS_PER_CHECK - 1 {
                let bytes = TABLE_OVERHEAD * ((before.len() + self.counts.len()) * size_of::<(Key, A)>()) as f64;
                self.monitor.check_within_pass()?;
                self.monitor.control.reserve_in_all(bytes, phrase!("the reachable states, still growing,"))?;
            }
            let waiting = step.fields.get(key.waiting, step.state);
            for chosen in 0..=waiting as usize {
                if let Some(after) = step.after(key, chosen as u32, waiting) {
                    self.extend_binomials(waiting as usize, chosen);
                    let ways = &self.binomials[chosen][waiting as usize];
                    self.counts.entry(after).or_default().add_product(count, ways, self.modulus);
                }
                let Some(next) = step.value.and_then(|value| key.with_one_more(value, layer)) else { break };
                key = next;
            }
        }
        self.monitor.count_states(self.counts.len());
        Ok(())
    }

    /// Keeps the keys that the usual value completes. Threads that the layer does not meet are still waiting.
    pub fn end_layer(&mut self, layer: &Automaton, usual: usize) {
        let mut completes = vec![vec![true]];
        for targets in layer.layers.iter().rev() {
            let later = &completes[completes.len() - 1];
            completes
                .push(targets.chunks(layer.radix).map(|next| later.get(next[usual] as usize) == Some(&true)).collect());
        }
        completes.reverse();
        for (key, count) in std::mem::take(&mut self.counts) {
            if completes[key.unusual as usize][key.state as usize] {
                let next = Key::between_layers(key.moved | key.waiting);
                self.counts.entry(next).or_default().add_product(&count, &1.into(), self.modulus);
            }
        }
    }
}
