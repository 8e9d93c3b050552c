//! A strip's states and arcs in full. Its k-th count is the number of paths through the head, k periods and the tail.
//!
//! Invariant: the head starts at one state, the tail ends at one, and the states after the head or a period are those
//! before a period or the tail. Exploring takes time linear in the arcs. Checked against counting each length alone.

use num_bigint::BigUint;
use rayon::prelude::*;

use super::counts::{Counts, add};
use super::states::States;
use crate::frontier::sparse::{Stage, Strip, Word, wide_words};
use crate::job::identity;
use qipan_core::{Control, Error, Groups, Result, phrase};

const STATES_PER_CHECK: usize = 1 << 14;
/// Smaller layers are not worth sharing among threads.
pub const SHARED_STATES: usize = 1 << 12;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Edge {
    pub target: u32,
    pub size: i32,
}

/// Each state's arcs.
pub type Layer = Groups<Edge>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Head,
    Period,
    Tail,
}

/// No part is empty.
#[derive(Clone)]
pub struct Transfer {
    pub(super) head: Vec<Layer>,
    pub(super) period: Vec<Layer>,
    pub(super) tail: Vec<Layer>,
}

type Found<'a> = &'a mut dyn FnMut(&[u64], i64);

struct Explorer<'a, F> {
    successors: F,
    /// The states before each layer of the head, the period and the tail's later ones, and after the last.
    states: Vec<States>,
    arcs: usize,
    outside: f64,
    control: &'a Control,
}

impl Transfer {
    pub fn new(strip: &Strip, control: &Control) -> Result<Self> {
        match wide_words(strip.bits) {
            None => Self::in_words::<u64>(strip, 1, control),
            Some(width) => Self::in_words::<u128>(strip, width, control),
        }
    }

    fn in_words<W: Word>(strip: &Strip, width: usize, control: &Control) -> Result<Self> {
        let idle = Stage::idle(width);
        let parts = strip.parts().map(|stages| if stages.is_empty() { vec![&idle] } else { stages });
        let mut old = vec![W::zero(); width];
        let mut new = old.clone();
        let successors = |part: Part, layer: usize, state: &[u64], found: Found| {
            let stage = parts[part as usize][layer];
            bytemuck::cast_slice_mut(&mut old).copy_from_slice(state);
            for branch in 0..stage.branches.len() {
                if let Some(label) = stage.successor(branch, &old, &mut new)? {
                    found(bytemuck::cast_slice(&new), stage.size(label));
                }
            }
            Ok(())
        };
        Self::explore(parts.each_ref().map(Vec::len), width * size_of::<W>() / size_of::<u64>(), successors, control)
    }

    /// All that can be reached from the state of zeros. `layers` says how many each part has. A size must fit 32 bits.
    pub(super) fn explore(
        layers: [usize; 3],
        words: usize,
        successors: impl FnMut(Part, usize, &[u64], Found) -> Result<()>,
        control: &Control,
    ) -> Result<Self> {
        let [head, period, tail] = layers.map(|len| vec![Layer::default(); len]);
        let mut graph = Self { head, period, tail };
        let mut states: Vec<States> = (0..layers.iter().sum()).map(|_| States::new(words)).collect();
        states[0] = States::start(words);
        let mut explorer = Explorer { successors, states, arcs: 0, outside: control.in_use() as f64, control };
        let forget = |states: &mut States| *states = States::new(words);

        for (number, layer) in graph.head.iter_mut().enumerate() {
            explorer.extend(layer, (Part::Head, number), number, Some(number + 1))?;
            forget(&mut explorer.states[number]);
        }
        let boundary = layers[0];
        while graph.period[0].len() < explorer.states[boundary].len() {
            for (number, layer) in graph.period.iter_mut().enumerate() {
                let next = boundary + (number + 1) % layers[1];
                explorer.extend(layer, (Part::Period, number), boundary + number, Some(next))?;
            }
        }
        explorer.states[boundary + 1..].iter_mut().for_each(forget);
        for (number, layer) in graph.tail.iter_mut().enumerate() {
            let from = boundary + number;
            let next = (number + 1 < layers[2]).then_some(from + 1);
            explorer.extend(layer, (Part::Tail, number), from, next)?;
            forget(&mut explorer.states[from]);
        }
        Ok(graph)
    }

    /// Names its paths, whatever their sizes.
    pub fn identity(&self) -> String {
        let targets = |layer: &Layer| layer.items().iter().map(|edge| edge.target).collect::<Vec<u32>>();
        let name = |layers: &[Layer]| Vec::from_iter(layers.iter().map(|own| identity(&(own.bounds(), targets(own)))));
        identity(&self.parts().map(name))
    }

    /// The states between periods.
    pub fn states(&self) -> usize {
        self.period[0].len()
    }

    pub(super) fn parts(&self) -> [&[Layer]; 3] {
        [&self.head, &self.period, &self.tail]
    }

    pub fn arcs(&self) -> usize {
        self.parts().into_iter().flatten().map(|layer| layer.items().len()).sum()
    }

    pub(super) fn widest(&self) -> usize {
        self.parts().into_iter().flatten().map(Layer::len).max().unwrap_or(0)
    }
}

impl<F: FnMut(Part, usize, &[u64], Found) -> Result<()>> Explorer<'_, F> {
    /// Adds the arcs of the states that the layer does not have yet. With no set to go `to`, all end at one state.
    fn extend(&mut self, layer: &mut Layer, place: (Part, usize), from: usize, to: Option<usize>) -> Result<()> {
        let mut state = Vec::new();
        let mut edges = Vec::new();
        while layer.len() < self.states[from].len() {
            if layer.len().is_multiple_of(STATES_PER_CHECK) {
                self.check(layer)?;
            }
            self.states[from].get(layer.len()).clone_into(&mut state);
            (self.successors)(place.0, place.1, &state, &mut |next, size| {
                let target = to.map_or(0, |to| self.states[to].number(next));
                edges.push(Edge { target, size: size as i32 });
            })?;
            self.arcs += edges.len();
            layer.push(edges.drain(..));
        }
        Ok(())
    }

    fn check(&self, layer: &Layer) -> Result<()> {
        self.control.check()?;
        if layer.items().len() > States::MAX {
            return Err(Error::limit(phrase!("the strip has more than 2^29 arcs at one cell")));
        }
        let states: usize = self.states.iter().map(States::bytes).sum();
        let largest = self.states.iter().map(States::bytes).max().unwrap_or(0);
        // Arrays of arcs are up to half empty.
        let bytes = states + largest + 2 * size_of::<Edge>() * self.arcs;
        self.control.reserve_in_all(self.outside + bytes as f64, phrase!("the strip's transfer matrix, still growing,"))
    }
}

/// A transfer graph's counts in turn. It pays no heed to sizes.
pub struct PathCounts {
    /// The paths from each state through `periods` periods and the tail.
    paths: Counts,
    periods: u64,
}

impl PathCounts {
    pub fn new(transfer: &Transfer, modulus: Option<u64>, control: &Control) -> Result<Self> {
        Ok(Self { paths: backwards(&transfer.tail, &Counts::one(modulus), control)?, periods: 0 })
    }

    /// The number of periods must not go down.
    pub fn at(&mut self, transfer: &Transfer, periods: u64, control: &Control) -> Result<BigUint> {
        while self.periods < periods {
            self.paths = backwards(&transfer.period, &self.paths, control)?;
            self.periods += 1;
        }
        Ok(backwards(&transfer.head, &self.paths, control)?.number(0))
    }
}

/// The paths from the states before some layers, given those from the states after them.
fn backwards(layers: &[Layer], after: &Counts, control: &Control) -> Result<Counts> {
    let mut paths: Option<Counts> = None;
    for layer in layers.iter().rev() {
        control.check()?;
        let later = paths.as_ref().unwrap_or(after);
        let mut earlier = later.for_sums(layer.iter().map(<[_]>::len).max().unwrap_or(0));
        let words = layer.len() * earlier.limbs;
        control.reserve((size_of::<u64>() * words) as f64, phrase!("the strip's counts"))?;
        earlier.words = vec![0; words];
        let gather = |(state, sum): (usize, &mut [u64])| {
            for edge in &layer[state] {
                add(sum, later.get(edge.target as usize), later.modulus);
            }
        };
        if layer.len() < SHARED_STATES {
            earlier.words.chunks_mut(earlier.limbs).enumerate().for_each(gather);
        } else {
            earlier.words.par_chunks_mut(earlier.limbs).enumerate().with_min_len(SHARED_STATES / 4).for_each(gather);
        }
        paths = Some(earlier);
    }
    Ok(paths.unwrap_or_else(|| after.clone()))
}
