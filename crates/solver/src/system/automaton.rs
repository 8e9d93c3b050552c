//! A constraint on a fixed number of variables, as the least automaton that reads their values in turn.
//!
//! Invariant: every state can still reach acceptance, and no two states of a layer have the same future.
//! States are numbered by their first word, so equal constraints are equal values. Building takes time
//! linear in the states before merging. Checked against evaluating the rule on every colouring.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::Table;
use qipan_core::{Control, Error, Result, phrase};

/// The target of an arc that rejects, in an automaton or a diagram.
pub const REJECT: u32 = u32::MAX;
/// The most arcs before merging.
const MAX_ARCS: usize = 1 << 26;
/// A state, on the heap and in a hash table, with room to grow.
const BYTES_PER_STATE: f64 = 160.0;

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub struct Automaton {
    pub radix: usize,
    /// For each variable, the next state at `state * radix + value`. The first state and the last are 0.
    pub layers: Vec<Vec<u32>>,
}

impl Automaton {
    pub fn new<S: Hash + Eq + Clone>(
        len: usize,
        radix: usize,
        start: S,
        step: impl Fn(&S, u8) -> S,
        accepts: impl Fn(&S) -> Result<bool>,
        control: &Control,
    ) -> Result<Self> {
        let mut states = vec![start];
        let mut layers = Vec::new();
        let mut arcs = 0;
        for _ in 0..len {
            arcs += states.len() * radix;
            if arcs > MAX_ARCS {
                return Err(Error::limit(phrase!("a rule on a group has more than 2^26 cases to tabulate")));
            }
            control.check()?;
            control.reserve(BYTES_PER_STATE * (states.len() * radix) as f64, phrase!("the rule on a group"))?;
            let mut numbers = FxHashMap::default();
            let mut later = Vec::new();
            let mut layer = Vec::with_capacity(states.len() * radix);
            for state in &states {
                for value in 0..radix {
                    control.check_at(layer.len())?;
                    layer.push(*numbers.entry(step(state, value as u8)).or_insert_with_key(|new| {
                        later.push(new.clone());
                        later.len() as u32 - 1
                    }));
                }
            }
            layers.push(layer);
            states = later;
        }
        let mut classes = states.iter().map(|state| accepts(state).map(Self::end)).collect::<Result<Vec<u32>>>()?;
        for layer in layers.iter_mut().rev() {
            let targets: Vec<u32> = layer.iter().map(|&state| classes[state as usize]).collect();
            (*layer, classes) = merged(&targets, radix);
        }
        Ok(Self { radix, layers })
    }

    /// It reads the table's positions from the last to the first.
    pub fn of_table(table: &Table) -> Self {
        let mut classes: Vec<u32> = table.allowed.iter().copied().map(Self::end).collect();
        let mut layers = vec![Vec::new(); table.arity];
        for layer in layers.iter_mut().rev() {
            (*layer, classes) = merged(&classes, table.radix);
        }
        Self { radix: table.radix, layers }
    }

    fn end(is_accepted: bool) -> u32 {
        if is_accepted { 0 } else { REJECT }
    }

    pub fn without_value_zero(&self) -> Self {
        let without = |layer: &Vec<u32>| layer.chunks(self.radix).flat_map(|next| &next[1..]).copied().collect();
        Self { radix: self.radix - 1, layers: self.layers.iter().map(without).collect() }
    }

    pub fn accepts_nothing(&self) -> bool {
        self.layers.iter().any(Vec::is_empty)
    }

    pub fn accepts_all(&self) -> bool {
        !self.accepts_nothing() && !self.layers.iter().flatten().any(|&state| state == REJECT)
    }

    /// Whether these first values can be continued to an accepted word.
    pub fn allows(&self, values: impl Iterator<Item = u32>) -> bool {
        let next = |state: u32, (layer, value): (&Vec<u32>, u32)| {
            layer.get(state as usize * self.radix + value as usize).copied().filter(|&next| next != REJECT)
        };
        self.layers.iter().zip(values).try_fold(0, next).is_some()
    }

    /// The share of all words that it accepts.
    pub fn allowed_share(&self) -> f64 {
        let mut shares = vec![1.0];
        for targets in self.layers.iter().rev() {
            let share = |next: &[u32]| next.iter().filter_map(|&state| shares.get(state as usize)).sum::<f64>();
            shares = targets.chunks(self.radix).map(|next| share(next) / self.radix as f64).collect();
        }
        shares.first().copied().unwrap_or(0.0)
    }

    /// Whether it treats all orders of the same values alike. In a least automaton, neighbours must then commute.
    pub fn ignores_order(&self) -> bool {
        let next = |targets: &[u32], state: u32, value: usize| match state {
            REJECT => REJECT,
            _ => targets[state as usize * self.radix + value],
        };
        let pairs = || (0..self.radix).flat_map(|a| (0..a).map(move |b| (a, b)));
        self.layers.windows(2).all(|two| {
            let after = |state: u32, a: usize, b: usize| next(&two[1], next(&two[0], state, a), b);
            let commutes = |state: u32| pairs().all(|(a, b)| after(state, a, b) == after(state, b, a));
            (0..(two[0].len() / self.radix) as u32).all(commutes)
        })
    }

    /// After each variable, the state that each one becomes when the order of the values is reversed. `None` if that
    /// changes what it accepts.
    pub fn mirror_states(&self) -> Option<Vec<Vec<u32>>> {
        let mut mirrors = vec![vec![0]];
        for targets in &self.layers {
            let mut later = std::collections::BTreeMap::new();
            for (next, &mirror) in targets.chunks(self.radix).zip(mirrors.last()?) {
                let mirrored = targets[mirror as usize * self.radix..][..self.radix].iter().rev();
                for (&own, &other) in next.iter().zip(mirrored) {
                    if (own == REJECT) != (other == REJECT) || *later.entry(own).or_insert(other) != other {
                        return None;
                    }
                }
            }
            mirrors.push(later.into_values().collect());
        }
        Some(mirrors.split_off(1))
    }

    /// Its states once so many variables are read.
    pub fn states(&self, read: usize) -> usize {
        self.layers.get(read).map_or(1, |targets| targets.len() / self.radix)
    }

    /// The most states before any variable.
    pub fn widest(&self) -> usize {
        (0..self.layers.len()).map(|read| self.states(read)).max().unwrap_or(1)
    }

    /// The bits of the widest layer's states.
    pub fn bits(&self) -> u32 {
        self.widest().next_power_of_two().ilog2().max(1)
    }
}

/// The layer with one state for each different row of targets, and each row's state.
pub fn merged(targets: &[u32], radix: usize) -> (Vec<u32>, Vec<u32>) {
    let mut numbers = FxHashMap::default();
    let mut layer = Vec::new();
    let mut classes = Vec::new();
    for row in targets.chunks(radix) {
        if row.iter().all(|&target| target == REJECT) {
            classes.push(REJECT);
            continue;
        }
        classes.push(*numbers.entry(row).or_insert_with(|| {
            layer.extend(row);
            (layer.len() / radix - 1) as u32
        }));
    }
    (layer, classes)
}
