//! Layers of states, and the arcs from one layer to the next.
//!
//! Invariant: a layer is sorted, with no repeats. A state is found by binary search. Checked against backtracking.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;

/// States in one thread's task. A smaller layer is done sooner than other threads wake.
pub const TASK: usize = 1 << 15;

#[derive(PartialEq, Eq)]
pub enum Keys {
    Narrow(Vec<u64>),
    /// So many words for each state, the least significant first.
    Wide(Vec<u128>, usize),
}

/// Sorted states.
#[derive(Clone)]
pub struct Layer {
    pub keys: Arc<Keys>,
    /// Of the length and a few keys: enough to tell most layers apart.
    pub fingerprint: u64,
}

/// The 128-bit words of a state of so many bits, if it is wide.
pub fn wide_words(bits: u32) -> Option<usize> {
    (bits > u64::BITS).then(|| bits.div_ceil(u128::BITS) as usize)
}

impl Layer {
    pub fn new(keys: Keys) -> Self {
        let mut layer = Self { keys: Arc::new(keys), fingerprint: 0 };
        let sample: Vec<u128> = (0..layer.len()).step_by(layer.len() / 61 + 1).map(|state| layer.key(state)).collect();
        layer.fingerprint = FxBuildHasher.hash_one((layer.len(), sample));
        layer
    }

    pub fn start(bits: u32) -> Self {
        Self::new(wide_words(bits).map_or(Keys::Narrow(vec![0]), |width| Keys::Wide(vec![0; width], width)))
    }

    pub fn len(&self) -> usize {
        match &*self.keys {
            Keys::Narrow(keys) => keys.len(),
            Keys::Wide(keys, width) => keys.len() / width,
        }
    }

    pub fn bytes(&self) -> usize {
        match &*self.keys {
            Keys::Narrow(keys) => size_of_val(&keys[..]),
            Keys::Wide(keys, _) => size_of_val(&keys[..]),
        }
    }

    /// A state's first word.
    pub fn key(&self, state: usize) -> u128 {
        match &*self.keys {
            Keys::Narrow(keys) => keys[state].into(),
            Keys::Wide(keys, width) => keys[state * width],
        }
    }

    /// The state with this key, where states have one word.
    pub fn find(&self, key: u128) -> Option<usize> {
        match &*self.keys {
            Keys::Narrow(keys) => keys.binary_search(&(key as u64)).ok(),
            Keys::Wide(keys, _) => keys.binary_search(&key).ok(),
        }
    }

    /// The length, then the low and high halves of each word.
    pub fn words(&self) -> impl Iterator<Item = u64> {
        let (narrow, wide): (&[u64], &[u128]) = match &*self.keys {
            Keys::Narrow(keys) => (keys, &[]),
            Keys::Wide(keys, _) => (&[], keys),
        };
        let words = narrow.iter().map(|&key| u128::from(key)).chain(wide.iter().copied());
        [self.len() as u64].into_iter().chain(words.flat_map(|word| [word as u64, (word >> 64) as u64]))
    }

    pub fn read(bits: u32, halves: &mut impl Iterator<Item = u64>) -> Option<Self> {
        let len = halves.next()?.checked_mul(wide_words(bits).unwrap_or(1) as u64)?;
        let words = (0..len).map(|_| Some(u128::from(halves.next()?) | u128::from(halves.next()?) << 64));
        Some(Self::new(match wide_words(bits) {
            None => Keys::Narrow(words.map(|word| Some(word? as u64)).collect::<Option<_>>()?),
            Some(width) => Keys::Wide(words.collect::<Option<_>>()?, width),
        }))
    }

    pub fn filtered(&self, kept: &[bool]) -> Self {
        Self::new(match &*self.keys {
            Keys::Narrow(keys) => Keys::Narrow(selected(keys, kept).copied().collect()),
            Keys::Wide(keys, width) => {
                Keys::Wide(selected(keys.chunks(*width), kept).flatten().copied().collect(), *width)
            }
        })
    }
}

pub fn selected<T>(items: impl IntoIterator<Item = T>, kept: &[bool]) -> impl Iterator<Item = T> {
    items.into_iter().zip(kept).filter(|(_, kept)| **kept).map(|(item, _)| item)
}

/// The state that an arc comes from, and the arc's label in its stage.
#[derive(Clone, Copy, Default)]
pub struct Predecessor {
    pub state: u32,
    pub label: u32,
}

/// Every new state has one first arc, so the common case is a plain gather.
#[derive(Default)]
pub struct Arcs {
    pub first: Vec<Predecessor>,
    /// The other arcs, each after its new state, ascending.
    pub more: Vec<(u32, Predecessor)>,
    /// The most arcs into one state.
    pub most: usize,
}

impl Arcs {
    pub fn bytes(&self) -> usize {
        size_of_val(&self.first[..]) + size_of_val(&self.more[..])
    }

    /// The further arcs into these states.
    pub fn more_into(&self, states: std::ops::Range<usize>) -> &[(u32, Predecessor)] {
        let place = |state: usize| self.more.partition_point(|arc| (arc.0 as usize) < state);
        &self.more[place(states.start)..place(states.end)]
    }

    pub fn all_into(&self, state: usize) -> impl Iterator<Item = Predecessor> {
        [self.first[state]].into_iter().chain(self.more_into(state..state + 1).iter().map(|arc| arc.1))
    }
}
