//! A constraint as a decision diagram: each level reads some variables, and the last state gives a size.
//!
//! Invariant: the first level has one state, and no two states of a level have the same future, except in a
//! steady diagram. Building takes time linear in the arcs before merging. Checked against evaluating the rules on every colouring.

use std::collections::BTreeMap;
use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::automaton::{Automaton, REJECT, merged};
use qipan_core::{Control, Error, Result, phrase};

/// Before merging: the most states of a level, and the most arcs in all.
const MAX_STATES: usize = 1 << 18;
const MAX_ARCS: usize = 1 << 25;
/// The most states of a diagram whose levels all share them. Merging may take their square.
const MAX_STEADY_STATES: usize = 1 << 11;
/// A state of the reversed diagram has a word for each state of this one.
const MAX_REVERSED_STATES: usize = 1 << 8;

/// What a level reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Inputs {
    pub variables: usize,
    /// Their values together, numbered with the first variable as the least significant digit.
    pub tuples: usize,
}

impl Inputs {
    pub fn one(values: usize) -> Self {
        Self { variables: 1, tuples: values }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Level {
    pub inputs: Inputs,
    /// The next state, at `state * tuples + tuple`.
    pub next: Arc<[u32]>,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Diagram {
    pub levels: Vec<Level>,
    /// For each state after the last level.
    pub sizes: Arc<[i64]>,
}

impl Diagram {
    /// `next` gives a state's successors at a level, one for each tuple, and `end` a last state's size.
    /// `None` rejects.
    pub fn new<S: Hash + Eq + Clone>(
        inputs: &[Inputs],
        start: S,
        mut next: impl FnMut(usize, &S) -> Result<Vec<Option<S>>>,
        end: impl FnMut(&S) -> Result<Option<i64>>,
        control: &Control,
    ) -> Result<Self> {
        let mut states = vec![start];
        let mut unmerged = Vec::new();
        let mut arcs = 0;
        for level in 0..inputs.len() {
            let mut numbers = FxHashMap::default();
            let mut later = Vec::new();
            let mut targets = Vec::new();
            for (number, state) in states.iter().enumerate() {
                control.check_at(number)?;
                let mut number_of = |state: S| {
                    *numbers.entry(state).or_insert_with_key(|new| {
                        later.push(new.clone());
                        later.len() as u32 - 1
                    })
                };
                targets.extend(next(level, state)?.into_iter().map(|state| state.map_or(REJECT, &mut number_of)));
                if later.len() > MAX_STATES || arcs + targets.len() > MAX_ARCS {
                    let found = later.len();
                    let read = level + 1;
                    return Err(Error::limit(phrase!("it has {found} values or more after {read} cells", found, read)));
                }
            }
            arcs += targets.len();
            unmerged.push(targets);
            states = later;
        }
        let (sizes, mut classes) = classes_by_size(states.iter().map(end))?;
        let mut levels = Vec::new();
        for (targets, &inputs) in unmerged.into_iter().zip(inputs).rev() {
            let class = |&target: &u32| classes.get(target as usize).copied().unwrap_or(REJECT);
            let next;
            (next, classes) = merged(&targets.iter().map(class).collect::<Vec<u32>>(), inputs.tuples);
            levels.push(Level { inputs, next: next.into() });
        }
        Ok(Self::from_last_level(levels, sizes))
    }

    /// From a table's entries, each `REJECT` or a place in `sizes`. It reads the table's positions in `order`.
    pub fn of_table(entry: impl Fn(usize) -> u32, sizes: Vec<i64>, radix: usize, order: &[usize]) -> Self {
        let mut indices = vec![0u32];
        for &position in order {
            let stride = radix.pow(position as u32) as u32;
            indices = indices.iter().flat_map(|&base| (0..radix as u32).map(move |own| base + own * stride)).collect();
        }
        let mut classes: Vec<u32> = indices.into_iter().map(|index| entry(index as usize)).collect();
        let mut levels = Vec::new();
        for _ in order {
            let next;
            (next, classes) = merged(&classes, radix);
            levels.push(Level { inputs: Inputs::one(radix), next: next.into() });
        }
        Self::from_last_level(levels, sizes)
    }

    pub fn of_automaton(automaton: &Automaton) -> Self {
        let level = |layer: &Vec<u32>| Level { inputs: Inputs::one(automaton.radix), next: layer[..].into() };
        Self::from_last_level(automaton.layers.iter().rev().map(level).collect(), vec![0])
    }

    fn from_last_level(mut levels: Vec<Level>, mut sizes: Vec<i64>) -> Self {
        levels.reverse();
        if levels.iter().any(|level| level.next.is_empty()) {
            for level in &mut levels {
                level.next = vec![REJECT; level.inputs.tuples].into();
            }
            sizes = vec![0];
        }
        Self { levels, sizes: sizes.into() }
    }

    /// As `new`, but every level has all the states that any levels in any order can lead to. So levels that
    /// act alike are equal, however far they are from the ends.
    pub fn steady(
        inputs: &[Inputs],
        start: i64,
        mut next: impl FnMut(usize, &i64) -> Result<Vec<Option<i64>>>,
        mut end: impl FnMut(&i64) -> Result<Option<i64>>,
        control: &Control,
    ) -> Result<Self> {
        // For each state, its successors at all the levels. `None` is the state that rejects.
        let width: usize = inputs.iter().map(|inputs| inputs.tuples).sum();
        let mut successors = BTreeMap::from([(None, vec![None; width])]);
        let mut waiting = vec![start];
        while let Some(state) = waiting.pop() {
            if successors.contains_key(&Some(state)) {
                continue;
            }
            control.check()?;
            if successors.len() > MAX_STEADY_STATES || successors.len() * width > MAX_ARCS / 4 {
                return Err(Error::limit(phrase!(
                    "it has {values} values or more along the strip",
                    values = successors.len()
                )));
            }
            let all = (0..inputs.len()).map(|level| next(level, &state)).collect::<Result<Vec<_>>>()?.concat();
            waiting.extend(all.iter().flatten().copied().collect::<FxHashSet<i64>>());
            successors.insert(Some(state), all);
        }
        let states: Vec<Option<i64>> = successors.keys().copied().collect();
        let number = |state: &Option<i64>| states.partition_point(|other| other < state);
        let rows: Vec<Vec<usize>> = successors.values().map(|row| row.iter().map(number).collect()).collect();
        let (sizes, ends) = classes_by_size(states.iter().map(|state| state.as_ref().map_or(Ok(None), &mut end)))?;
        let (classes, members) = same_futures(&rows, &ends, control)?;

        let mut levels = Vec::new();
        let mut offset = 0;
        for (depth, &inputs) in inputs.iter().enumerate() {
            let is_last = offset + inputs.tuples == width;
            // Class 0 has the state that rejects, and all that can never be accepted.
            let target =
                |&state: &usize| if is_last { ends[state] } else { classes[state].checked_sub(1).unwrap_or(REJECT) };
            let sources = if depth == 0 { vec![number(&Some(start))] } else { members[1..].to_vec() };
            let next = sources.iter().flat_map(|&state| rows[state][offset..][..inputs.tuples].iter().map(target));
            levels.push(Level { inputs, next: next.collect() });
            offset += inputs.tuples;
        }
        levels.reverse();
        Ok(Self::from_last_level(levels, sizes))
    }

    /// The same constraint with its levels in the opposite order, unless it is too wide.
    pub fn reversed(&self, control: &Control) -> Result<Self> {
        if (0..self.levels.len()).any(|level| self.states_after(level) > MAX_REVERSED_STATES) {
            return Err(Error::limit(phrase!("it has too many values to be read backwards")));
        }
        let levels: Vec<&Level> = self.levels.iter().rev().collect();
        // A state says where each of this diagram's states would end.
        let next = |level: usize, ends: &Vec<u32>| {
            let Level { inputs, next } = levels[level];
            let earlier = |tuple: usize| {
                let targets = next[tuple..].iter().step_by(inputs.tuples);
                Some(targets.map(|&target| ends.get(target as usize).copied().unwrap_or(REJECT)).collect())
            };
            Ok((0..inputs.tuples).map(earlier).collect())
        };
        let inputs: Vec<Inputs> = levels.iter().map(|level| level.inputs).collect();
        let end = |ends: &Vec<u32>| Ok(self.sizes.get(ends[0] as usize).copied());
        Self::new(&inputs, (0..self.sizes.len() as u32).collect(), next, end, control)
    }

    /// The size that it gives to these values, in the order that it reads them, or `None` if it rejects them.
    pub fn size_of(&self, mut values: impl Iterator<Item = usize>, radix: usize) -> Option<i64> {
        let mut state = 0;
        for Level { inputs, next } in &self.levels {
            let digits = values.by_ref().take(inputs.variables).zip(0..);
            let tuple: usize = digits.map(|(value, digit)| value * radix.pow(digit)).sum();
            state = Some(next[state * inputs.tuples + tuple]).filter(|&next| next != REJECT)? as usize;
        }
        Some(self.sizes[state])
    }

    pub fn states_after(&self, level: usize) -> usize {
        self.levels.get(level + 1).map_or(self.sizes.len(), |next| next.next.len() / next.inputs.tuples)
    }

    /// Whether it gives the same when every value, of `radix` in all, is renamed.
    pub fn survives_renaming(&self, radix: usize, rename: impl Fn(u32) -> u32) -> bool {
        let mut pairs = FxHashSet::from_iter([(0, 0)]);
        for Level { inputs, next } in &self.levels {
            let strides = || (0..inputs.variables as u32).map(|digit| radix.pow(digit));
            let renamed = |tuple: usize| -> usize {
                strides().map(|stride| rename((tuple / stride % radix) as u32) as usize * stride).sum()
            };
            let step = |state: u32, tuple: usize| match state {
                REJECT => REJECT,
                _ => next[state as usize * inputs.tuples + tuple],
            };
            let successors = |&(own, other): &(u32, u32)| {
                (0..inputs.tuples).map(move |tuple| (step(own, tuple), step(other, renamed(tuple))))
            };
            pairs = pairs.iter().flat_map(successors).collect();
        }
        pairs.iter().all(|&(own, other)| self.sizes.get(own as usize) == self.sizes.get(other as usize))
    }
}

/// The different sizes, and each end's place among them.
fn classes_by_size(ends: impl Iterator<Item = Result<Option<i64>>>) -> Result<(Vec<i64>, Vec<u32>)> {
    let ends = ends.collect::<Result<Vec<Option<i64>>>>()?;
    let mut sizes: Vec<i64> = ends.iter().flatten().copied().collect();
    sizes.sort_unstable();
    sizes.dedup();
    let class = |end: &Option<i64>| end.map_or(REJECT, |size| sizes.partition_point(|&other| other < size) as u32);
    let classes = ends.iter().map(class).collect();
    Ok((sizes, classes))
}

/// Moore's partition: each state's class, numbered as they first appear, and each class's first member.
fn same_futures(successors: &[Vec<usize>], ends: &[u32], control: &Control) -> Result<(Vec<u32>, Vec<usize>)> {
    let mut classes = vec![0; ends.len()];
    loop {
        control.check()?;
        let mut numbers = FxHashMap::default();
        let mut members = Vec::new();
        let mut finer = Vec::new();
        for (state, row) in successors.iter().enumerate() {
            let future: Vec<u32> = row.iter().map(|&next| classes[next]).chain([ends[state]]).collect();
            finer.push(*numbers.entry(future).or_insert_with(|| {
                members.push(state);
                members.len() as u32 - 1
            }));
        }
        if finer == classes {
            return Ok((classes, members));
        }
        classes = finer;
    }
}
