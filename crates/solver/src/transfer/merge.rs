//! Merges the states of a transfer graph that have the same future, and drops those that have none.
//!
//! Two states are merged if they have equally many arcs of each size into each class (lumping). By induction they
//! then have equally many paths of each size to the end, so no count changes. A round takes time linear in the
//! arcs. Checked against counting each length alone.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Transfer;
use super::graph::{Edge, Layer};
use qipan_core::{Control, Result, phrase};

/// The class of the states with no path to the end.
const DEAD: u32 = u32::MAX;
/// The rounds may look at this many arcs in all, or be this many. Past that, states between periods stay apart.
const ARCS_IN_ALL: usize = 1 << 28;
const LEAST_ROUNDS: usize = 24;

/// Some layers with their states merged.
struct Merged {
    layers: Vec<Layer>,
    /// Of the states before the first.
    classes: Vec<u32>,
}

impl Transfer {
    pub fn merged(&self, control: &Control) -> Result<Self> {
        control.reserve((size_of::<Edge>() * self.arcs()) as f64, phrase!("merging the strip's states"))?;
        let ends = merge(&self.tail, &[0], control)?;
        let is_live = self.live_states(&ends.classes, control)?;
        let mut classes = numbered(&is_live, |state| ends.classes[state]);
        let mut rounds = LEAST_ROUNDS.max(ARCS_IN_ALL / (self.arcs() + 1));
        let period = loop {
            let period = merge(&self.period, &classes, control)?;
            let finer = numbered(&is_live, |state| (classes[state], period.classes[state]));
            if finer == classes {
                break period;
            }
            rounds = rounds.saturating_sub(1);
            classes = if rounds == 0 { numbered(&is_live, |state| state) } else { finer };
        };
        let mut members = Vec::new();
        for (state, &class) in classes.iter().enumerate() {
            if class as usize == members.len() {
                members.push(state);
            }
        }
        let head = merge(&self.head, &classes, control)?.starting_at(&[0]);
        Ok(Self { head, period: period.starting_at(&members), tail: ends.starting_at(&members) })
    }

    /// For each state between periods, whether it has a path to the end.
    fn live_states(&self, tail_classes: &[u32], control: &Control) -> Result<Vec<bool>> {
        let mut is_live: Vec<bool> = tail_classes.iter().map(|&class| class != DEAD).collect();
        loop {
            control.check()?;
            let mut leads_on = is_live.clone();
            for layer in self.period.iter().rev() {
                leads_on = layer.iter().map(|edges| edges.iter().any(|edge| leads_on[edge.target as usize])).collect();
            }
            let more: Vec<bool> = is_live.iter().zip(leads_on).map(|(&now, later)| now || later).collect();
            if more == is_live {
                return Ok(is_live);
            }
            is_live = more;
        }
    }
}

/// Live states with equal keys share a number, in order of first appearance.
fn numbered<K: std::hash::Hash + Eq>(is_live: &[bool], key: impl Fn(usize) -> K) -> Vec<u32> {
    let mut numbers = FxHashMap::default();
    let mut number = |state: usize| {
        let next = numbers.len() as u32;
        *numbers.entry(key(state)).or_insert(next)
    };
    (0..is_live.len()).map(|state| if is_live[state] { number(state) } else { DEAD }).collect()
}

/// From the last layer back, given the classes of the states after it.
fn merge(layers: &[Layer], after: &[u32], control: &Control) -> Result<Merged> {
    let mut merged = Merged { layers: Vec::new(), classes: after.to_vec() };
    for layer in layers.iter().rev() {
        control.check()?;
        let mut distinct = Layer::default();
        let mut numbers = HashTable::new();
        let mut future = Vec::new();
        let mut classes = Vec::with_capacity(layer.len());
        for edges in layer.iter() {
            let to_class = |edge: &Edge| Edge { target: merged.classes[edge.target as usize], size: edge.size };
            future.clear();
            future.extend(edges.iter().map(to_class).filter(|edge| edge.target != DEAD));
            future.sort_unstable();
            let hash = FxBuildHasher.hash_one(&future[..]);
            let arcs = |class: &u32| &distinct[*class as usize];
            classes.push(match numbers.find(hash, |class| arcs(class) == future) {
                _ if future.is_empty() => DEAD,
                Some(&known) => known,
                None => {
                    let class = distinct.len() as u32;
                    numbers.insert_unique(hash, class, |class| FxBuildHasher.hash_one(arcs(class)));
                    distinct.push(future.iter().copied());
                    class
                }
            });
        }
        merged.layers.push(distinct);
        merged.classes = classes;
    }
    merged.layers.reverse();
    Ok(merged)
}

impl Merged {
    /// The layers, with the first one's states being these of the original.
    fn starting_at(mut self, states: &[usize]) -> Vec<Layer> {
        let arcs = |&state: &usize| match self.classes[state] {
            DEAD => [].iter().copied(),
            class => self.layers[0][class as usize].iter().copied(),
        };
        self.layers[0] = states.iter().map(arcs).collect();
        self.layers
    }
}
