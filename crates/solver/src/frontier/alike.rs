//! Counts a weave whose layers take their values in any order, by how many alike threads are in each state.
//!
//! Such a layer cannot tell alike threads apart, so only their numbers matter. A step picks how many of the threads in
//! one state get one value, in a binomial number of ways. Invariant: a key's count is the number of ways to reach any
//! arrangement with its numbers. Takes time polynomial in the threads, for a given number of states. Checked against
//! the sweep of single threads.

use std::collections::BTreeMap;
use std::sync::Arc;

use num_bigint::BigUint;
use qipan_core::{Phrase, Result, Tally, phrase};
use rustc_hash::FxHashMap;

use super::weave::{Thread, Weave};
use crate::job::{Monitor, Part, identity};
use crate::recurrence::times;
use crate::system::{Automaton, REJECT};

/// Its time cannot be foreseen. This only makes it run alone, with its progress shown.
const NOMINAL_SECONDS: f64 = 1.0;
/// A hash table may be under half full, and holds its old entries while it grows.
const TABLE_OVERHEAD: f64 = 3.0;
const KEYS_PER_CHECK: usize = 1 << 14;

#[derive(serde::Serialize)]
pub struct AlikeLines {
    radix: usize,
    /// Each kind of thread, with how many there are. A variable on no thread is a thread with no rule.
    kinds: Vec<(Thread, u32)>,
    layers: Vec<Arc<Automaton>>,
    pub modulus: Option<u64>,
}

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
trait Amount: Clone + Default + From<u8> + Into<BigUint> {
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
struct Fields {
    first: u32,
    bits: u32,
}

impl Fields {
    fn shift(self, state: u32) -> u32 {
        self.first + state * self.bits
    }

    fn get(self, numbers: u128, state: u32) -> u32 {
        (numbers >> self.shift(state)) as u32 & (u32::MAX >> (u32::BITS - self.bits))
    }

    fn holding(self, state: u32, number: u32) -> u128 {
        u128::from(number) << self.shift(state)
    }
}

fn widest(thread: &Thread) -> u32 {
    (0..thread.layers.len()).map(|read| thread.states(read)).max().unwrap_or(1) as u32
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
            let own = Thread { layers: vec![number], automaton: any_value.clone() };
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
        let mut table = Table::<A> { counts: FxHashMap::default(), binomials: Vec::new(), modulus, monitor };
        table.counts.insert(Key { waiting: start, moved: 0, unusual: 0, state: 0 }, 1.into());
        for (layer, number) in self.layers.iter().zip(0..) {
            let usual = usual_value(layer);
            for ((thread, _), &fields) in self.kinds.iter().zip(&fields) {
                let Ok(read) = thread.layers.binary_search(&number) else { continue };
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
            monitor.report(f64::from(number + 1) / self.layers.len() as f64)?;
        }
        Ok(table.counts.into_values().map(Into::into).sum())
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

/// Gives a value to some of the waiting threads of one kind and state.
struct Step<'a> {
    fields: Fields,
    state: u32,
    /// The state that each value leads to.
    targets: &'a [u32],
    value: Option<usize>,
    /// The value that the others then get, unless they wait for another step.
    rest: Option<usize>,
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

struct Table<'a, A> {
    counts: FxHashMap<Key, A>,
    /// By the number chosen and then the number to choose from, as far as they have been needed.
    binomials: Vec<Vec<A>>,
    modulus: u64,
    monitor: &'a Monitor<'a>,
}

impl<A: Amount> Table<'_, A> {
    /// Makes the binomial known, by Pascal's rule.
    fn extend_binomials(&mut self, of: usize, chosen: usize) {
        self.binomials.resize(self.binomials.len().max(chosen + 1), Vec::new());
        for chosen in 0..=chosen {
            for of in self.binomials[chosen].len()..=of {
                let mut sum = A::from(u8::from(chosen == 0));
                for fewer in [chosen, chosen.wrapping_sub(1)].into_iter().filter(|_| chosen > 0 && of > 0) {
                    sum.add_product(&self.binomials[fewer][of - 1], &1.into(), self.modulus);
                }
                self.binomials[chosen].push(sum);
            }
        }
    }

    fn take(&mut self, step: &Step, layer: &Automaton) -> Result<()> {
        let before = std::mem::take(&mut self.counts);
        self.counts.reserve(before.len());
        for (number, (mut key, count)) in before.iter().map(|(&key, count)| (key, count)).enumerate() {
            if number % KEYS_PER_CHECK == KEYS_PER_CHECK - 1 {
                let bytes = TABLE_OVERHEAD * ((before.len() + self.counts.len()) * size_of::<(Key, A)>()) as f64;
                self.monitor.control.check()?;
                self.monitor.control.reserve_in_all(bytes, phrase!("the reachable states, still growing,"))?;
            }
            let waiting = step.fields.get(key.waiting, step.state);
            for chosen in 0..=waiting as usize {
                if let Some(after) = step.after(key, chosen as u32, waiting) {
                    if self.binomials.get(chosen).is_none_or(|row| row.len() <= waiting as usize) {
                        self.extend_binomials(waiting as usize, chosen);
                    }
                    let ways = &self.binomials[chosen][waiting as usize];
                    self.counts.entry(after).or_default().add_product(count, ways, self.modulus);
                }
                let Some((value, targets)) = step.value.zip(layer.layers.get(key.unusual as usize)) else { break };
                key.state = targets[key.state as usize * layer.radix + value];
                key.unusual += 1;
                if key.state == REJECT {
                    break;
                }
            }
        }
        self.monitor.count_states(self.counts.len());
        Ok(())
    }

    /// Keeps the keys that the usual value completes. Threads that the layer does not meet are still waiting.
    fn end_layer(&mut self, layer: &Automaton, usual: usize) {
        let mut completes = vec![vec![true]];
        for targets in layer.layers.iter().rev() {
            let later = &completes[completes.len() - 1];
            completes
                .push(targets.chunks(layer.radix).map(|next| later.get(next[usual] as usize) == Some(&true)).collect());
        }
        completes.reverse();
        for (key, count) in std::mem::take(&mut self.counts) {
            if completes[key.unusual as usize][key.state as usize] {
                let next = Key { waiting: key.moved | key.waiting, moved: 0, unusual: 0, state: 0 };
                self.counts.entry(next).or_default().add_product(&count, &1.into(), self.modulus);
            }
        }
    }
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

    /// Each solution has as many others as the alike lines have orders.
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
