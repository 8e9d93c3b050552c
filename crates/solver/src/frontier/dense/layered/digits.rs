//! Each thread's digit, and the gates that take it from one layer to the next.
//!
//! Invariant: in a halved table, reversing the order of the values reverses the order of every digit's states. Takes
//! time linear in the different automata's arcs, plus the layers times their digits. Checked against backtracking.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::LayerGates;
use crate::frontier::weave::Weave;
use crate::system::{Automaton, REJECT};
use qipan_core::Groups;

/// A matrix of 0s and 1s on one digit.
#[derive(serde::Serialize)]
pub struct Gate {
    /// The digit's states before.
    pub old: usize,
    /// For each state after, those that lead to it, of which there is one at least.
    pub sources: Groups<u32>,
    /// The value that each state after holds, if the gate reads a variable.
    pub values: Vec<u8>,
}

/// A state of the automaton, and the value that led to it.
type State = (u32, u8);

impl Gate {
    pub fn new_states(&self) -> usize {
        self.sources.len()
    }

    fn identity(states: usize) -> Self {
        Self { old: states, sources: (0..states as u32).map(|state| [state]).collect(), values: Vec::new() }
    }

    /// One for each variable, and a last one that adds the digit up.
    fn all(automaton: &Automaton, halved: bool) -> Vec<Arc<Self>> {
        let radix = automaton.radix;
        let mirrors = automaton.mirror_states().filter(|_| halved);
        let mut before: Vec<State> = vec![(0, 0)];
        let mut gates = Vec::new();
        for (read, targets) in automaton.layers.iter().enumerate() {
            let successors = |&(state, _): &State| {
                let all = targets[state as usize * radix..][..radix].iter().copied().zip(0u8..);
                all.filter(|&(target, _)| target != REJECT)
            };
            let mut after = Vec::from_iter(before.iter().flat_map(successors).collect::<BTreeSet<State>>());
            if let Some(mirrors) = &mirrors {
                after.retain(|&(_, value)| usize::from(value) < radix / 2);
                let mirror = |&(state, value): &State| (mirrors[read][state as usize], radix as u8 - 1 - value);
                after.extend(after.iter().rev().map(mirror).collect::<Vec<State>>());
            }
            let places: FxHashMap<State, u32> = after.iter().copied().zip(0..).collect();
            let arcs = before.iter().zip(0u32..).flat_map(|(state, old)| successors(state).map(move |new| (new, old)));
            let sources = Groups::gather(after.len(), arcs.map(|(new, old)| (places[&new], old)));
            gates.push(Self { old: before.len(), sources, values: after.iter().map(|state| state.1).collect() });
            before = after;
        }
        gates.push(Self {
            old: before.len(),
            sources: std::iter::once(0..before.len() as u32).collect(),
            values: Vec::new(),
        });
        gates.into_iter().map(Arc::new).collect()
    }
}

/// The weave's layers, and one more that adds up the last digits.
pub fn layers(weave: &Weave, halved: bool) -> Vec<LayerGates> {
    let mut known = FxHashMap::default();
    for thread in &weave.threads {
        known.entry(Arc::as_ptr(&thread.automaton)).or_insert_with(|| Gate::all(&thread.automaton, halved));
    }
    let nothing = Arc::new(Automaton { radix: weave.radix, layers: Vec::new() });
    let all = weave.layers.iter().map(|layer| (&layer.threads[..], &layer.automaton)).chain([(&[][..], &nothing)]);
    // Each thread under way, with how many of its variables have been read.
    let mut under_way: BTreeMap<u32, usize> = BTreeMap::new();
    let mut layers = Vec::new();
    for ((threads, automaton), number) in all.zip(0..) {
        for &thread in threads.iter().flatten() {
            under_way.entry(thread).or_insert(0);
        }
        let digits: Vec<u32> = under_way.keys().copied().collect();
        let mut gates = Vec::new();
        under_way.retain(|&thread, read| {
            let thread = &weave.threads[thread as usize];
            let own = &known[&Arc::as_ptr(&thread.automaton)];
            let next = thread.layers_met.get(*read).copied();
            let rests = next.is_some_and(|next| next != number);
            gates.push(if rests { Arc::new(Gate::identity(own[*read].old)) } else { own[*read].clone() });
            *read += usize::from(!rests);
            next.is_some()
        });
        let holders = threads.iter().map(|thread| digits.binary_search(thread.as_ref()?).ok()).collect();
        layers.push(LayerGates { gates, holders, automaton: automaton.clone() });
    }
    layers
}
