//! One trip through memory: the gates of the table's highest digits, which then become its lowest.
//!
//! A *row* is one setting of the other digits. Neighbouring rows lie side by side in the input, and fill the lanes of a
//! vector, so every gate is whole vectors added up, whatever the digits' sizes are. After a layer's passes, its digits
//! are in their first order again. Invariant: entries stay below the modulus. Checked against backtracking.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use qipan_core::Result;
use rayon::prelude::*;

use super::LayerGates;
use super::digits::Gate;
use crate::frontier::dense::word::{Factor, Word};
use crate::job::Monitor;

/// Rows that are worked on together. More read memory in longer runs, and fill the cache sooner.
const LANES: usize = 32;
/// The most settings of a pass's digits. Two vectors for each stay in a second-level cache.
const MAX_SETTINGS: f64 = 1_200.0;
/// Entries in one parallel task.
const TASK: usize = 1 << 17;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Vector<W>([W; LANES]);

#[derive(serde::Serialize)]
pub struct Pass {
    pub layer: usize,
    pub gates: Range<usize>,
    /// The settings of its digits before, after, and at most.
    pub old: usize,
    pub new: usize,
    widest: usize,
    /// A float, as a plan may be far too large to run.
    pub rows: f64,
}

/// Some rows of a table, setting by setting.
pub struct Input<'a, W> {
    /// Any that are left out at the end mirror those at the start.
    pub entries: &'a [W],
    pub rows: usize,
    /// Its number in the whole table.
    pub first_row: usize,
}

/// What the last pass of a layer multiplies by.
struct Weighing<W> {
    weights: Vec<Factor<W>>,
    /// What each setting of the pass's digits adds to the pattern, and each state of each earlier digit.
    of_setting: Vec<usize>,
    of_earlier: Vec<Vec<usize>>,
}

/// The settings of these digits before the gates, and after each.
fn sizes(gates: &[Arc<Gate>]) -> impl Iterator<Item = f64> {
    let product = |done: usize| {
        let states = |(place, gate): (usize, &Arc<Gate>)| if place < done { gate.new_states() } else { gate.old };
        gates.iter().enumerate().map(|gate| states(gate) as f64).product()
    };
    (0..=gates.len()).map(product)
}

/// Runs of the gates, from the last, each with at most so many settings or else one gate.
fn grouped(gates: &[Arc<Gate>], most: f64) -> Vec<Range<usize>> {
    let mut groups: Vec<Range<usize>> = Vec::new();
    for gate in (0..gates.len()).rev() {
        match groups.last_mut() {
            Some(group) if sizes(&gates[gate..group.end]).all(|size| size <= most) => group.start = gate,
            _ => groups.push(gate..gate + 1),
        }
    }
    groups
}

impl Pass {
    /// As few as will do, and as even as that allows. There is one at least.
    pub fn all(number: usize, layer: &LayerGates) -> Vec<Self> {
        let gates = &layer.gates[..];
        let fewest = grouped(gates, MAX_SETTINGS);
        let finer = (1..8).map(|halvings| grouped(gates, MAX_SETTINGS / f64::from(1 << halvings)));
        let mut groups = finer.take_while(|groups| groups.len() == fewest.len()).last().unwrap_or(fewest);
        groups.resize(groups.len().max(1), 0..0);
        let mut entries: f64 = gates.iter().map(|gate| gate.old as f64).product();
        let pass = |group: Range<usize>| {
            let sizes: Vec<f64> = sizes(&gates[group.clone()]).collect();
            let rows = entries / sizes[0];
            entries = rows * sizes[group.len()];
            let widest = sizes.iter().copied().fold(1.0, f64::max) as usize;
            Self { layer: number, old: sizes[0] as usize, new: sizes[group.len()] as usize, widest, rows, gates: group }
        };
        groups.into_iter().rev().map(pass).collect()
    }

    /// Fills `output`, row by row, from the input's first rows.
    pub fn run<W: Word>(
        &self,
        layer: &LayerGates,
        input: &Input<W>,
        output: &mut [W],
        modulus: W,
        monitor: &Monitor,
    ) -> Result<()> {
        let weighing = (self.gates.end == layer.gates.len()).then(|| self.weighing(layer, modulus));
        let gates = &layer.gates[self.gates.clone()];
        let rows_in_task = (TASK / self.widest).next_multiple_of(LANES).max(LANES);
        let scratch = || [(); 2].map(|()| vec![Vector([W::zero(); LANES]); self.widest]);
        let tasks = output.par_chunks_mut(rows_in_task * self.new).enumerate();
        tasks.try_for_each_init(scratch, |[vectors, spare], (task, output)| {
            dispatch!(Level::new(), _ => {
                for (output, row) in output.chunks_mut(LANES * self.new).zip((task * rows_in_task..).step_by(LANES)) {
                    input.gather(row, output.len() / self.new, &mut vectors[..self.old]);
                    let mut inner = self.old;
                    let mut outer = 1;
                    for gate in gates {
                        inner /= gate.old;
                        apply(gate, inner, &vectors[..outer * gate.old * inner], spare, modulus);
                        outer *= gate.new_states();
                        std::mem::swap(vectors, spare);
                    }
                    match &weighing {
                        Some(weighing) => weighing.scatter(input.first_row + row, &vectors[..self.new], output, modulus),
                        None => scatter(&vectors[..self.new], output, |entry, _, _| entry),
                    }
                }
            });
            if task > 0 { monitor.check_within_pass() } else { Ok(()) }
        })
    }

    fn weighing<W: Word>(&self, layer: &LayerGates, modulus: W) -> Weighing<W> {
        let mut of_earlier = layer.pattern_terms();
        let with_digit = |sums: Vec<usize>, terms: Vec<usize>| {
            sums.iter().flat_map(|sum| terms.iter().map(move |term| sum + term)).collect()
        };
        let of_setting = of_earlier.drain(self.gates.start..).fold(vec![0], with_digit);
        Weighing { weights: layer.weights(modulus), of_setting, of_earlier }
    }
}

impl<W: Word> Input<'_, W> {
    /// So many rows from one on, as a vector for each setting.
    #[inline(always)]
    fn gather(&self, row: usize, lanes: usize, vectors: &mut [Vector<W>]) {
        let whole = vectors.len() * self.rows;
        for (Vector(vector), start) in vectors.iter_mut().zip((row..).step_by(self.rows)) {
            let mirrored = || self.entries.get(..whole - start)?.last_chunk::<LANES>();
            if let Some(entries) = self.entries.get(start..).and_then(<[W]>::first_chunk) {
                *vector = *entries;
            } else if let Some(entries) = mirrored() {
                *vector = std::array::from_fn(|lane| entries[LANES - 1 - lane]);
            } else {
                for (entry, place) in vector[..lanes].iter_mut().zip(start..) {
                    *entry = self.entries[if place < self.entries.len() { place } else { whole - 1 - place }];
                }
            }
        }
    }
}

/// A gate on a digit with so many settings of the lower ones.
#[inline(always)]
fn apply<W: Word>(gate: &Gate, inner: usize, old: &[Vector<W>], new: &mut [Vector<W>], modulus: W) {
    for (old, new) in old.chunks_exact(gate.old * inner).zip(new.chunks_exact_mut(gate.new_states() * inner)) {
        for (sources, new) in gate.sources.iter().zip(new.chunks_exact_mut(inner)) {
            for (place, new) in new.iter_mut().enumerate() {
                let mut sum = old[sources[0] as usize * inner + place].0;
                for &source in &sources[1..] {
                    let term = &old[source as usize * inner + place].0;
                    for lane in 0..LANES {
                        sum[lane] = sum[lane].add_modulo(term[lane], modulus);
                    }
                }
                new.0 = sum;
            }
        }
    }
}

/// Writes each lane as a row, after `finish` has seen each entry with its lane and its setting.
#[inline(always)]
fn scatter<W: Word>(vectors: &[Vector<W>], output: &mut [W], finish: impl Fn(W, usize, usize) -> W) {
    /// So many vectors stay in the first-level cache while all their lanes are read.
    const TILE: usize = 64;
    for (tile, first) in vectors.chunks(TILE).zip((0..).step_by(TILE)) {
        for (row, lane) in output.chunks_exact_mut(vectors.len()).zip(0..LANES) {
            for ((entry, vector), setting) in row[first..].iter_mut().zip(tile).zip(first..) {
                *entry = finish(vector.0[lane], lane, setting);
            }
        }
    }
}

impl<W: Word> Weighing<W> {
    #[inline(always)]
    fn scatter(&self, first_row: usize, vectors: &[Vector<W>], output: &mut [W], modulus: W) {
        let of_row: [usize; LANES] = std::array::from_fn(|lane| {
            let mut row = first_row + lane;
            let mut pattern = 0;
            for terms in self.of_earlier.iter().rev() {
                pattern += terms[row % terms.len()];
                row /= terms.len();
            }
            pattern
        });
        let weight = |lane: usize, setting: usize| self.weights[of_row[lane] + self.of_setting[setting]];
        scatter(vectors, output, |entry, lane, setting| entry.times(weight(lane, setting), modulus));
    }
}
