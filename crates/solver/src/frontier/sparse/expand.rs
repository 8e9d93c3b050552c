//! The arcs that a stage draws from a layer, and the layer that they reach.
//!
//! Arcs are made branch by branch. Their new states then form a few long sorted runs, which the sort just merges.
//! Invariant: the result does not depend on the threads. Takes one sort of the arcs. Checked against backtracking.

use std::cmp::Ordering;

use qipan_core::{Error, Result, phrase};
use rayon::prelude::*;

use super::layer::{Arcs, Keys, Layer, Predecessor, TASK};
use super::stage::{Branch, Stage, Word};
use super::walker::Walker;

/// An arc, after the state that it leads to.
type Entry<K> = (K, Predecessor);

/// Some arcs, and the words of the states that they lead to.
struct Batch<W> {
    states: Vec<W>,
    sources: Vec<Predecessor>,
}

/// A state of several words, ordered from its last.
#[derive(Clone, Copy, Eq)]
struct Long<'a>(&'a [u128]);

impl PartialEq for Long<'_> {
    /// States are too short to gain from a call that compares memory.
    fn eq(&self, other: &Self) -> bool {
        self.0.iter().zip(other.0).all(|(own, other)| own == other)
    }
}

impl Ord for Long<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.iter().rev().cmp(other.0.iter().rev())
    }
}

impl PartialOrd for Long<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Walker<'_> {
    /// `busy` is how many bytes the counts take.
    pub(super) fn expand(&mut self, from: &Layer, stage: &Stage, busy: usize) -> Result<(Arcs, Layer)> {
        let (arcs, keys) = match &*from.keys {
            Keys::Narrow(keys) => self.in_one_word(keys, stage, busy).map(|(arcs, to)| (arcs, Keys::Narrow(to)))?,
            Keys::Wide(keys, 1) => self.in_one_word(keys, stage, busy).map(|(arcs, to)| (arcs, Keys::Wide(to, 1)))?,
            Keys::Wide(keys, width) => {
                let batches = self.batches(keys, *width, stage, busy)?;
                let (arcs, to) = self.merged(entries(&batches, *width, Long))?;
                (arcs, Keys::Wide(to.iter().flat_map(|state| state.0).copied().collect(), *width))
            }
        };
        Ok((arcs, Layer::new(keys)))
    }

    fn in_one_word<W: Word>(&mut self, keys: &[W], stage: &Stage, busy: usize) -> Result<(Arcs, Vec<W>)> {
        let entries = match stage.has_only_bit_tests() {
            true => self.by_bit_tests(keys, stage, busy)?,
            false => entries(&self.batches(keys, 1, stage, busy)?, 1, |state| state[0]),
        };
        self.merged(entries)
    }

    /// Each arc is held twice: with the sort's buffer, or with the new layer and its arcs.
    fn make_room_for(&mut self, arcs: usize, bytes_each: usize, busy: usize) -> Result<()> {
        self.make_room(busy as f64 + 2.0 * arcs as f64 * bytes_each as f64)?;
        if arcs > u32::MAX as usize {
            return Err(Error::limit(phrase!("a layer of the sweep has more than 2^32 arcs")));
        }
        self.check_within_stage(arcs)
    }

    /// The arcs of any stage, from states of so many words.
    #[inline(always)]
    fn batches<W: Word>(&mut self, keys: &[W], width: usize, stage: &Stage, busy: usize) -> Result<Vec<Batch<W>>> {
        let bytes_each = size_of::<Entry<W>>() + (width - 1) * 2 * size_of::<W>();
        let mut batches = Vec::new();
        let mut arcs = 0;
        for branch in 0..stage.branches.len() {
            self.make_room_for(arcs + keys.len() / width, bytes_each, busy)?;
            let batch = |(task, keys): (usize, &[W])| {
                let mut batch = Batch { states: Vec::new(), sources: Vec::new() };
                let mut new = vec![W::zero(); width];
                let words = &stage.branches[branch].words;
                // The last word has the fields that expire soonest, and they rule out the most.
                let (last, required) = (words.len() - 1, words[words.len() - 1].required);
                for (old, state) in keys.chunks_exact(width).zip((task * TASK) as u32..) {
                    if required.passes(old[last])
                        && let Some(label) = stage.successor(branch, old, &mut new)?
                    {
                        batch.states.extend(new.iter().copied());
                        batch.sources.push(Predecessor { state, label });
                    }
                }
                Ok(batch)
            };
            let own: Vec<Result<Batch<W>>> = keys.par_chunks(TASK * width).enumerate().map(batch).collect();
            for batch in own {
                batches.push(batch.inspect(|batch| arcs += batch.sources.len())?);
            }
        }
        Ok(batches)
    }

    /// As `batches`, tuned for stages that are quick to test. It counts the arcs first, and writes each in its place.
    fn by_bit_tests<W: Word>(&mut self, keys: &[W], stage: &Stage, busy: usize) -> Result<Vec<Entry<W>>> {
        let tasks = || keys.par_chunks(TASK).enumerate();
        let count = |(_, keys): (usize, &[W])| {
            let allowed = |branch: &Branch| match (branch.has_one_test(), branch.words[0].required) {
                (true, required) => keys.iter().filter(|&&key| required.passes(key)).count(),
                (false, _) => keys.iter().filter(|&&key| branch.passes(&[key])).count(),
            };
            stage.branches.iter().map(allowed).collect()
        };
        let counts: Vec<Vec<usize>> = tasks().map(count).collect();
        let total: usize = counts.iter().flatten().sum();
        self.make_room_for(total, size_of::<Entry<W>>(), busy)?;

        let mut entries = vec![(W::zero(), Predecessor::default()); total];
        let mut homes: Vec<Vec<&mut [Entry<W>]>> = counts.iter().map(|_| Vec::new()).collect();
        let mut rest = &mut entries[..];
        for branch in 0..stage.branches.len() {
            for (home, counts) in homes.iter_mut().zip(&counts) {
                home.extend(rest.split_off_mut(..counts[branch]));
            }
        }
        let moves: Vec<(W, u32)> = stage.moves.iter().map(|own| (W::narrow(own.mask), own.rotation)).collect();
        tasks().zip(homes).for_each(|((task, keys), homes)| {
            for ((branch, label), home) in stage.branches.iter().zip(0..).zip(homes) {
                let rule = branch.words[0];
                let has_one_test = branch.has_one_test();
                let mut filled = 0;
                for (&key, state) in keys.iter().zip((task * TASK) as u32..) {
                    let Some(entry) = home.get_mut(filled) else { break };
                    *entry = (key, Predecessor { state, label });
                    filled += usize::from(if has_one_test { rule.required.passes(key) } else { branch.passes(&[key]) });
                }
                for (key, _) in home {
                    let moved = |new: W, &(mask, rotation): &(W, u32)| new | (*key & mask).rotate_left(rotation);
                    *key = moves.iter().fold(W::narrow(rule.set), moved) + W::narrow(rule.add);
                }
            }
        });
        Ok(entries)
    }

    /// The arcs by their new states, and those states.
    fn merged<K: Ord + Copy + Send>(&self, mut entries: Vec<Entry<K>>) -> Result<(Arcs, Vec<K>)> {
        let total = entries.len();
        self.check_within_stage(total)?;
        if total > 2 * TASK {
            entries.par_sort_by_key(|entry| entry.0)
        } else {
            entries.sort_by_key(|entry| entry.0)
        };
        self.check_within_stage(total)?;
        let states = entries.chunk_by(|a, b| a.0 == b.0).count();
        let mut arcs = Arcs { first: Vec::with_capacity(states), more: Vec::with_capacity(total - states), most: 1 };
        let mut next = Vec::with_capacity(states);
        for group in entries.chunk_by(|a, b| a.0 == b.0) {
            arcs.more.extend(group[1..].iter().map(|entry| (next.len() as u32, entry.1)));
            arcs.first.push(group[0].1);
            arcs.most = arcs.most.max(group.len());
            next.push(group[0].0);
        }
        Ok((arcs, next))
    }
}

fn entries<'a, W, K>(batches: &'a [Batch<W>], width: usize, key: impl Fn(&'a [W]) -> K) -> Vec<Entry<K>> {
    let mut entries = Vec::with_capacity(batches.iter().map(|batch| batch.sources.len()).sum());
    for Batch { states, sources } in batches {
        entries.extend(states.chunks_exact(width).map(&key).zip(sources.iter().copied()));
    }
    entries
}
