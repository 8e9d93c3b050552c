//! Layers of states, and the arcs that a stage draws from one layer to the next.
//!
//! Invariant: a layer is sorted, with no repeats. A stage costs one sort, or nothing if its arcs are remembered.
//! Checked against backtracking.

use std::hash::{BuildHasher, Hash};
use std::sync::Arc;

use num_traits::{AsPrimitive, PrimInt};
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::stage::{BitTest, Branch, IndexTerm, Stage, Transition};
use crate::system::Automaton;
use qipan_core::{Control, Error, Result, phrase};

/// States in one thread's task. A smaller layer is done sooner than other threads wake.
pub const TASK: usize = 1 << 15;
/// Arcs are forgotten if unused for this many stages for each bit of state: about a dozen rows.
const MEMORY_SPAN: usize = 16;

#[derive(PartialEq, Eq, Hash)]
enum Keys {
    Narrow(Vec<u64>),
    Wide(Vec<u128>),
}

/// Sorted states.
#[derive(Clone)]
pub struct Layer {
    keys: Arc<Keys>,
    /// Of the length and a few keys: enough to tell most layers apart.
    fingerprint: u64,
}

impl Layer {
    fn new<K: Key>(keys: Vec<K>) -> Self {
        let sample: Vec<K> = keys.iter().copied().step_by(keys.len() / 61 + 1).collect();
        Self { fingerprint: FxBuildHasher.hash_one((keys.len(), sample)), keys: Arc::new(K::wrap(keys)) }
    }

    pub fn start(bits: u32) -> Self {
        if bits <= u64::BITS { Self::new(vec![0u64]) } else { Self::new(vec![0u128]) }
    }

    pub fn len(&self) -> usize {
        match &*self.keys {
            Keys::Narrow(keys) => keys.len(),
            Keys::Wide(keys) => keys.len(),
        }
    }

    fn bytes(&self) -> usize {
        self.len() * if matches!(*self.keys, Keys::Narrow(_)) { 8 } else { 16 }
    }

    pub fn key(&self, state: usize) -> u128 {
        match &*self.keys {
            Keys::Narrow(keys) => keys[state].into(),
            Keys::Wide(keys) => keys[state],
        }
    }

    /// The state with this key, which must fit the layer's width.
    pub fn find(&self, key: u128) -> Option<usize> {
        match &*self.keys {
            Keys::Narrow(keys) => keys.binary_search(&(key as u64)).ok(),
            Keys::Wide(keys) => keys.binary_search(&key).ok(),
        }
    }

    fn keys(&self) -> impl Iterator<Item = u128> {
        (0..self.len()).map(|state| self.key(state))
    }

    /// The length, then each key as its low and high words.
    pub fn words(&self) -> impl Iterator<Item = u64> {
        [self.len() as u64].into_iter().chain(self.keys().flat_map(|key| [key as u64, (key >> 64) as u64]))
    }

    pub fn read(bits: u32, words: &mut impl Iterator<Item = u64>) -> Option<Self> {
        let keys = (0..words.next()?).map(|_| Some(u128::from(words.next()?) | u128::from(words.next()?) << 64));
        Some(match bits <= u64::BITS {
            true => Self::new(keys.map(|key| Some(key? as u64)).collect::<Option<_>>()?),
            false => Self::new(keys.collect::<Option<_>>()?),
        })
    }

    pub fn filtered(&self, kept: &[bool]) -> Self {
        match &*self.keys {
            Keys::Narrow(keys) => Self::new(selected(keys, kept).copied().collect()),
            Keys::Wide(keys) => Self::new(selected(keys, kept).copied().collect()),
        }
    }

    /// The states of either layer.
    pub fn union(&self, other: &Self) -> Self {
        let keys: std::collections::BTreeSet<u128> = self.keys().chain(other.keys()).collect();
        match *self.keys {
            Keys::Narrow(_) => Self::new(keys.into_iter().map(|key| key as u64).collect()),
            Keys::Wide(_) => Self::new(keys.into_iter().collect()),
        }
    }
}

pub fn selected<T>(items: impl IntoIterator<Item = T>, kept: &[bool]) -> impl Iterator<Item = T> {
    items.into_iter().zip(kept).filter(|(_, kept)| **kept).map(|(item, _)| item)
}

trait Key: PrimInt + Hash + AsPrimitive<usize> + Send + Sync {
    fn narrow(bits: u128) -> Self;
    fn wrap(keys: Vec<Self>) -> Keys;
}

impl Key for u64 {
    fn narrow(bits: u128) -> Self {
        bits as Self
    }

    fn wrap(keys: Vec<Self>) -> Keys {
        Keys::Narrow(keys)
    }
}

impl Key for u128 {
    fn narrow(bits: u128) -> Self {
        bits
    }

    fn wrap(keys: Vec<Self>) -> Keys {
        Keys::Wide(keys)
    }
}

/// The state that an arc comes from, and the branch of the stage that it takes.
#[derive(Clone, Copy, Default)]
pub struct Predecessor {
    pub state: u32,
    pub branch: u32,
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

struct Remembered {
    /// Held so that no other stage can take its address.
    _stage: Arc<Stage>,
    from: Layer,
    arcs: Arc<Arcs>,
    to: Layer,
    last_used: usize,
}

impl Remembered {
    fn bytes(&self) -> usize {
        // A layer is often shared with the next entry, but either may be forgotten first.
        self.from.bytes() + self.arcs.bytes() + self.to.bytes()
    }
}

/// Takes layers through stages within the memory budget, remembering arcs while there is room.
pub struct Walker<'a> {
    control: &'a Control,
    remembered: FxHashMap<(usize, u64), Remembered>,
    remembered_bytes: usize,
    /// Bytes that the caller holds for good, and that the current layer and arcs take.
    pub held: usize,
    current: usize,
    /// Bytes that were in use before the walk began.
    pub outside: u64,
    clock: usize,
    span: usize,
}

impl<'a> Walker<'a> {
    pub fn new(bits: u32, control: &'a Control) -> Self {
        let span = MEMORY_SPAN * (bits as usize + 4);
        Self {
            control,
            remembered: FxHashMap::default(),
            remembered_bytes: 0,
            held: 0,
            current: 0,
            outside: control.in_use(),
            clock: 0,
            span,
        }
    }

    /// Finds room for `bytes` more, by forgetting arcs if need be.
    pub fn make_room(&mut self, bytes: f64) -> Result<()> {
        let needed = bytes + (self.held + self.current) as f64 + self.outside as f64;
        // The meter also sees what other walks remember.
        let foreseen = (needed + self.remembered_bytes as f64).max(self.control.in_use() as f64 + bytes);
        if foreseen > self.control.memory() as f64 {
            self.forget();
        }
        self.control.reserve_in_all(needed, phrase!("the reachable states, still growing,"))
    }

    pub fn forget(&mut self) {
        self.remembered.clear();
        self.remembered_bytes = 0;
    }

    /// `recurs` says whether the stage will come again, and `busy` how many bytes the counts take.
    pub fn advance(
        &mut self,
        from: &Layer,
        stage: &Arc<Stage>,
        recurs: bool,
        busy: usize,
    ) -> Result<(Arc<Arcs>, Layer)> {
        self.clock += 1;
        let key = (Arc::as_ptr(stage).addr(), from.fingerprint);
        if let Some(known) = self.remembered.get_mut(&key).filter(|known| known.from.keys == from.keys) {
            known.last_used = self.clock;
            known.from = from.clone();
            self.current = known.bytes();
            return Ok((known.arcs.clone(), known.to.clone()));
        }
        self.current = from.bytes();
        let (arcs, to) = match &*from.keys {
            Keys::Narrow(keys) => self.expand(keys, stage, busy)?,
            Keys::Wide(keys) => self.expand(keys, stage, busy)?,
        };
        let entry =
            Remembered { _stage: stage.clone(), from: from.clone(), arcs: Arc::new(arcs), to, last_used: self.clock };
        let result = (entry.arcs.clone(), entry.to.clone());
        self.current = entry.bytes();
        if self.clock.is_multiple_of(self.span / 4) {
            self.remembered.retain(|_, known| known.last_used + self.span > self.clock);
            self.remembered_bytes = self.remembered.values().map(Remembered::bytes).sum();
        }
        if recurs && (self.remembered_bytes + entry.bytes()) as u64 <= self.control.memory() / 2 {
            self.remembered_bytes += entry.bytes();
            self.remembered.insert(key, entry);
        }
        Ok(result)
    }

    /// A stage this large takes long enough to be worth cutting short, unless the layer is to be saved.
    fn check_within_stage(&self, moves: usize) -> Result<()> {
        const LARGE: usize = 1 << 20;
        if moves > LARGE && self.control.ledger().is_none() { self.control.check() } else { Ok(()) }
    }

    fn expand<K: Key>(&mut self, keys: &[K], stage: &Stage, busy: usize) -> Result<(Arcs, Layer)> {
        let tasks = || keys.par_chunks(TASK).enumerate();
        let count = |(_, keys): (usize, &[K])| {
            let allowed = |branch: &Branch| match branch.has_one_test() {
                true => keys.iter().filter(|&&key| matches(branch.required, key)).count(),
                false => keys.iter().filter(|&&key| allows(branch, key)).count(),
            };
            stage.branches.iter().map(allowed).collect()
        };
        let counts: Vec<Vec<usize>> = tasks().map(count).collect();
        let total: usize = counts.iter().flatten().sum();
        // The moves and the sort's buffer, or the moves, the keys and the arcs.
        self.make_room(busy as f64 + 2.0 * total as f64 * size_of::<(K, Predecessor)>() as f64)?;
        if total > u32::MAX as usize {
            return Err(Error::limit(phrase!("a layer of the sweep has more than 2^32 states")));
        }

        // Laid out branch by branch, the new keys form a few long sorted runs, which the sort just merges.
        let mut moves = vec![(K::zero(), Predecessor::default()); total];
        let mut homes: Vec<Vec<&mut [(K, Predecessor)]>> = counts.iter().map(|_| Vec::new()).collect();
        let mut rest = &mut moves[..];
        for branch in 0..stage.branches.len() {
            for (home, counts) in homes.iter_mut().zip(&counts) {
                home.extend(rest.split_off_mut(..counts[branch]));
            }
        }
        let shifts: Vec<(K, usize)> =
            stage.moves.iter().map(|shift| (K::narrow(shift.mask), shift.distance as usize)).collect();
        tasks().zip(homes).for_each(|((task, keys), homes)| {
            for ((branch, number), home) in stage.branches.iter().zip(0..).zip(homes) {
                let mut filled = 0;
                let has_one_test = branch.has_one_test();
                for (&key, state) in keys.iter().zip((task * TASK) as u32..) {
                    let Some(slot) = home.get_mut(filled) else { break };
                    let moved = shifts
                        .iter()
                        .fold(K::narrow(branch.set), |new, &(mask, distance)| new | (key & mask) << distance);
                    *slot = (moved, Predecessor { state, branch: number });
                    filled +=
                        usize::from(if has_one_test { matches(branch.required, key) } else { allows(branch, key) });
                }
                if branch.add != 0 || !branch.transitions.is_empty() {
                    for (new, source) in home {
                        *new = counted_on(branch, keys[source.state as usize - task * TASK], *new);
                    }
                }
            }
        });
        self.check_within_stage(total)?;
        if total > 2 * TASK {
            moves.par_sort_by_key(|entry| entry.0)
        } else {
            moves.sort_by_key(|entry| entry.0)
        };
        self.check_within_stage(total)?;
        let states = moves.chunk_by(|a, b| a.0 == b.0).count();
        let mut arcs = Arcs { first: Vec::with_capacity(states), more: Vec::with_capacity(total - states), most: 1 };
        let mut next = Vec::with_capacity(states);
        for group in moves.chunk_by(|a, b| a.0 == b.0) {
            arcs.more.extend(group[1..].iter().map(|entry| (next.len() as u32, entry.1)));
            arcs.first.push(group[0].1);
            arcs.most = arcs.most.max(group.len());
            next.push(group[0].0);
        }
        Ok((arcs, Layer::new(next)))
    }
}

/// A new state with its counters and automata moved on.
fn counted_on<K: Key>(branch: &Branch, old: K, new: K) -> K {
    let state = |transition: &Transition| K::narrow(next_state(transition, old).into()) << transition.to as usize;
    branch.transitions.iter().fold(new + K::narrow(branch.add), |new, transition| new | state(transition))
}

fn next_state<K: Key>(transition: &Transition, key: K) -> u32 {
    transition.next[(key >> transition.shift as usize).as_() & transition.mask as usize]
}

#[inline]
fn matches<K: Key>(BitTest { mask, pattern }: BitTest, key: K) -> bool {
    key & K::narrow(mask) == K::narrow(pattern)
}

#[inline]
fn allows<K: Key>(branch: &Branch, key: K) -> bool {
    matches(branch.required, key)
        & branch.forbidden.iter().fold(true, |clear, &test| clear & !matches(test, key))
        & branch.transitions.iter().all(|transition| next_state(transition, key) != Automaton::REJECT)
        & branch.lookups.iter().all(|lookup| {
            let term = |digit: &IndexTerm| ((key >> digit.shift as usize).as_() & digit.mask as usize) * digit.stride;
            lookup.table.allowed[lookup.base + lookup.digits.iter().map(term).sum::<usize>()]
        })
}
