//! A sweep along a strip of any length: a start, a repeated period, and an end.
//!
//! The period is two rows, so that components of one cell parity repeat too. Even and odd lengths
//! each have their own end, which branches off the one main sweep.
//! Invariant: every period has the same stages. Takes time linear in the length. Checked against counting each length
//! alone.

use std::sync::Arc;

use super::compile::Sweep;
use super::layer::{Layer, Walker};
use super::stage::Stage;
use super::walk::Position;
use crate::frontier::Measure;
use crate::job::identity;
use crate::system::System;
use qipan_core::{Control, Result, Tally};

pub struct Strip {
    start: Vec<Arc<Stage>>,
    period: Vec<Arc<Stage>>,
    /// For the shortest strip and the next: the stages from the end of `start`, and how many of
    /// those are still the main sweep's.
    ends: [(Vec<Arc<Stage>>, usize); 2],
    bits: u32,
    identity: String,
}

impl Strip {
    /// How many systems `new` reads.
    pub const SAMPLES: usize = 6;

    /// From the systems of six consecutive lengths, each long enough to have a middle that neither
    /// end affects. `None` unless each is the one two before it with the same period put in.
    pub fn new(samples: &[System], control: &Control) -> Result<Option<Self>> {
        let sweeps = samples.iter().map(|system| Sweep::new(system, control)).collect::<Result<Vec<_>>>()?;
        let mut known = rustc_hash::FxHashSet::default();
        let mut intern = |stage: &Arc<Stage>| {
            known.insert(stage.clone());
            known.get(stage).unwrap_or(stage).clone()
        };
        let stages: Vec<Vec<Arc<Stage>>> =
            sweeps.iter().map(|sweep| sweep.stages.iter().map(&mut intern).collect()).collect();
        let shared = |a: &[Arc<Stage>], b: &[Arc<Stage>]| a.iter().zip(b).take_while(|(a, b)| a == b).count();
        let cut = stages.iter().map(|sample| shared(sample, &stages[0])).min().unwrap_or(0);
        let period = stages[2][cut..][..stages[2].len().saturating_sub(stages[0].len())].to_vec();
        let repeats =
            (2..Self::SAMPLES).all(|long| stages[long][cut..] == [&period[..], &stages[long - 2][cut..]].concat());
        let ends = [0, 1].map(|parity| (stages[parity][cut..].to_vec(), shared(&stages[parity][cut..], &period)));
        let bits = sweeps.iter().map(|sweep| sweep.bits).max().unwrap_or(0);
        Ok(repeats.then(|| Self { start: stages[0][..cut].to_vec(), period, ends, bits, identity: identity(&samples) }))
    }

    /// The width of a state.
    pub fn bits(&self) -> u32 {
        self.bits
    }

    pub fn identity(&self) -> &str {
        &self.identity
    }

    /// A bound on the order of the transfer matrix: the states that can ever stand between two periods.
    pub fn dimension(&self, control: &Control) -> Result<usize> {
        let mut walker = Walker::new(self.bits, control);
        let mut through = |stages: &[Arc<Stage>], layer: &Layer| {
            control.check()?;
            stages.iter().try_fold(layer.clone(), |layer, stage| Ok(walker.advance(&layer, stage, false, 0)?.1))
        };
        let mut states = through(&self.start, &Layer::start(self.bits))?;
        loop {
            let more = states.union(&through(&self.period, &states)?);
            if more.len() == states.len() {
                return Ok(states.len());
            }
            states = more;
        }
    }

    pub fn run<'a>(&'a self, measure: Measure, modulus: Option<u64>, control: &'a Control) -> Result<Run<'a>> {
        let mut run = Run {
            strip: self,
            control,
            walker: Walker::new(4 * self.bits, control),
            here: Position::start(self.bits, measure, modulus),
            stages_done: 0,
            length: 0,
        };
        run.here = run.through(&self.start)?;
        Ok(run)
    }
}

/// The main sweep, part way along.
pub struct Run<'a> {
    strip: &'a Strip,
    control: &'a Control,
    walker: Walker<'a>,
    here: Position,
    /// Since the start.
    stages_done: usize,
    /// The next length, as rows beyond the shortest strip.
    length: usize,
}

impl Run<'_> {
    /// The count for the strip this many rows longer than the shortest. Lengths must ascend.
    pub fn count(&mut self, length: usize) -> Result<Tally> {
        debug_assert!(length >= self.length);
        self.length = length;
        let period = &self.strip.period;
        let ends = &self.strip.ends;
        // The sweep may go as far as this length, and the next, still agree with it.
        let fork = |length: usize| length / 2 * period.len() + ends[length % 2].1;
        let shared = self.stages_done.max(fork(length).min(fork(length + 1)));
        self.here = self.through((self.stages_done..shared).map(|stage| &period[stage % period.len()]))?;
        self.stages_done = shared;
        let turn = length / 2 * period.len();
        let rest = (self.stages_done..turn).map(|stage| &period[stage % period.len()]);
        let end = ends[length % 2].0.iter().skip(self.stages_done.saturating_sub(turn));
        Ok(self.through(rest.chain(end))?.counts.tally())
    }

    /// As `count`, where the measure is the plain total.
    pub fn total(&mut self, length: usize) -> Result<num_bigint::BigUint> {
        Ok(self.count(length)?.into_iter().sum())
    }

    fn through<'s>(&mut self, stages: impl IntoIterator<Item = &'s Arc<Stage>>) -> Result<Position> {
        let recurring = stages.into_iter().map(|stage| (stage, true));
        self.here.clone().walk(&mut self.walker, recurring, |_, _| self.control.check())
    }
}
