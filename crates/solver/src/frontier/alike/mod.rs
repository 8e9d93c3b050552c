//! Counts a weave whose layers take their values in any order, by how many alike threads are in each state.
//!
//! Such a layer cannot tell alike threads apart, so only their numbers matter. A step picks how many of the threads in
//! one state get one value, in a binomial number of ways. Invariant: a key's count is the number of ways to reach any
//! arrangement with its numbers. Takes time polynomial in the threads, for a given number of states. Checked against
//! the sweep of single threads.

mod table;

use std::collections::BTreeMap;
use std::sync::Arc;

use num_bigint::BigUint;
use qipan_core::{Phrase, Result, Tally, phrase};

use super::NOMINAL_SECONDS;
use super::weave::{Thread, Weave};
use crate::job::{Monitor, Part, identity};
use crate::system::{Automaton, REJECT};
use table::{Amount, Fields, Step, Table};

#[derive(serde::Serialize)]
pub struct AlikeLines {
    radix: usize,
    /// Each kind of thread, with how many there are. A variable on no thread is a thread with no rule.
    kinds: Vec<(Thread, u32)>,
    layers: Vec<Arc<Automaton>>,
    pub modulus: Option<u64>,
}

fn widest(thread: &Thread) -> u32 {
    thread.automaton.widest() as u32
}

impl AlikeLines {
    /// `None` if a layer's order matters, or the numbers do not fit a key.
    pub fn new(weave: &Weave) -> Option<Self> {
        let layers: Vec<Arc<Automaton>> = weave.layers.iter().map(|layer| layer.automaton.clone()).collect();
        if !layers.chunk_by(Arc::ptr_eq).all(|same| same[0].ignores_order()) {
            return None;
        }
        let any_value = Arc::new(Automaton { radix: weave.radix, layers: vec![vec![0; weave.radix]] });
        let loose = weave.layers.iter().zip(0..).flat_map(|(layer, number)| {
            let own = Thread { layers_met: vec![number], automaton: any_value.clone() };
            layer.threads.iter().filter(|thread| thread.is_none()).map(move |_| own.clone())
        });
        let mut kinds = BTreeMap::new();
        for thread in weave.threads.iter().cloned().chain(loose) {
            *kinds.entry(thread).or_insert(0) += 1;
        }
        let alike = Self { radix: weave.radix, kinds: kinds.into_iter().collect(), layers, modulus: None };
        let bits = |(thread, number): &(Thread, u32)| u64::from(widest(thread)) * u64::from(number.ilog2() + 1);
        (alike.kinds.iter().map(bits).sum::<u64>() <= u128::BITS.into()).then_some(alike)
    }

    /// The base-2 logarithm of a bound on the states between two layers.
    pub fn bits(&self) -> f64 {
        let multisets = |(thread, number): &(Thread, u32)| {
            (1..widest(thread)).map(|state| (f64::from(number + state) / f64::from(state)).log2()).sum::<f64>()
        };
        self.kinds.iter().map(multisets).sum()
    }

    pub fn describe(&self) -> Phrase {
        let bits = format!("{:.0}", self.bits().ceil());
        phrase!("alike lines are counted by their number in each state, which gives at most 2^{bits} states", bits)
    }

    fn fields(&self) -> Vec<Fields> {
        let mut first = 0;
        let fields = |(thread, number): &(Thread, u32)| {
            let own = Fields { first, bits: number.ilog2() + 1 };
            first += own.bits * widest(thread);
            own
        };
        self.kinds.iter().map(fields).collect()
    }

    fn count<A: Amount>(&self, modulus: u64, monitor: &Monitor) -> Result<BigUint> {
        let fields = self.fields();
        let start = self.kinds.iter().zip(&fields).map(|((_, number), fields)| fields.holding(0, *number)).sum();
        let (mut table, layers_done) = Table::<A>::open(start, modulus, monitor)?;
        for (layer, number) in self.layers.iter().zip(0u32..).skip(layers_done) {
            let usual = usual_value(layer);
            for ((thread, _), &fields) in self.kinds.iter().zip(&fields) {
                let Ok(read) = thread.layers_met.binary_search(&number) else { continue };
                for (targets, state) in thread.automaton.layers[read].chunks(self.radix).zip(0..) {
                    let mut values =
                        (0..self.radix).filter(|&value| value != usual && targets[value] != REJECT).peekable();
                    let step = |value: Option<usize>, is_last: bool| Step {
                        fields,
                        state,
                        targets,
                        value,
                        rest: is_last.then_some(usual),
                    };
                    if values.peek().is_none() {
                        table.take(&step(None, true), layer)?;
                    }
                    while let Some(value) = values.next() {
                        table.take(&step(Some(value), values.peek().is_none()), layer)?;
                    }
                }
            }
            table.end_layer(layer, usual);
            let done = number as usize + 1;
            monitor.tick(done, done as f64 / self.layers.len() as f64, |save| save(&mut table.saved()))?;
        }
        Ok(table.total())
    }
}

/// The value that the layer allows the most of. Steps choose the threads that get any other.
fn usual_value(layer: &Automaton) -> usize {
    let longest_run = |value: &usize| {
        let next = |state: &mut u32, targets: &Vec<u32>| {
            *state = targets[*state as usize * layer.radix + value];
            (*state != REJECT).then_some(())
        };
        layer.layers.iter().scan(0, next).count()
    };
    (0..layer.radix).rev().max_by_key(longest_run).unwrap_or(0)
}

impl Part for AlikeLines {
    fn identity(&self) -> String {
        identity(&("alike lines", self))
    }

    fn seconds(&self) -> f64 {
        NOMINAL_SECONDS
    }

    fn memory(&self) -> Option<f64> {
        None
    }

    fn is_foreseen(&self) -> bool {
        false
    }

    fn is_table(&self) -> bool {
        true
    }

    /// Listing the solutions cannot win: each recurs once for every order of the alike lines.
    fn has_rivals(&self) -> bool {
        false
    }

    fn run(&self, monitor: &Monitor) -> Result<Tally> {
        Ok(vec![match self.modulus {
            Some(modulus) => self.count::<u64>(modulus, monitor)?,
            None => self.count::<BigUint>(0, monitor)?,
        }])
    }
}
