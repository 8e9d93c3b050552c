//! A sweep that keeps only the frontier states that can be reached, each with an exact count.
//!
//! A state is a word of bit fields. One stage maps a sorted layer of states to the next, and the
//! arcs between them are reused when the same stage meets the same layer, as in every middle row of
//! a full board. Checked against backtracking.

mod counts;
mod layer;
mod ranking;
mod stage;
mod strip;
mod walk;

pub use ranking::Ranking;
pub use strip::{Run, Strip};

use super::estimate::States;
use super::{Measure, Profile, Request, System};
use crate::engine::job::{Pace, Part, damaged_table, identity};
use crate::model::{Result, SavedTable, Tally};
use layer::{Layer, Walker};
use stage::Sweep;
use walk::{Crossing, Position};

/// Measured time for one state in one stage.
const SECONDS_PER_STATE: f64 = 1e-8;
/// A key, arcs, and two counts.
const BYTES_PER_STATE: f64 = 48.0;
/// The rough estimate of the states may be this many times too high, so only what is past that is refused.
const ESTIMATE_ERROR: f64 = 16.0;

/// Counts a system in the order of its variables.
pub fn count(system: &System, measure: Measure, modulus: Option<u64>, pace: &Pace) -> Result<Tally> {
    let sweep = Sweep::new(system, pace.control)?;
    let mut walker = Walker::new(sweep.bits, pace.control);
    let mut start = Position::start(sweep.bits, measure, modulus);
    let mut skipped = 0;
    if let Some(saved) = pace.resume() {
        let mut words = saved.table.words.iter().map(|&word| u64::from_le(word));
        walker.outside = walker.outside.saturating_sub(saved.table.len as u64);
        start.layer = Layer::read(sweep.bits, &mut words).ok_or_else(damaged_table)?;
        start.counts = start.counts.read(start.layer.len(), &mut words).ok_or_else(damaged_table)?;
        skipped = saved.steps_done as usize;
    }
    let end = start.walk(&mut walker, sweep.steps().skip(skipped), |walker, crossing| {
        let Crossing { number, before, after: Position { layer, counts }, .. } = crossing;
        if let Some(kept) = measure.is_capped().then(|| counts.drop_empty()).flatten() {
            *layer = layer.filtered(&kept);
        }
        pace.count_states(layer.len());
        let done = skipped + number + 1;
        pace.tick(done, done as f64 / sweep.stages.len() as f64, |save| {
            // The copy takes the place of what the next stage would need anyway.
            *before = None;
            walker.forget();
            let len = layer.words().chain(counts.words()).count();
            let mut words = Vec::with_capacity(len);
            words.extend(layer.words().chain(counts.words()).map(u64::to_le));
            save(&mut SavedTable { words, len: 8 * len })
        })
    })?;
    Ok(end.counts.tally())
}

/// One component's sweep.
pub struct Count {
    system: System,
    measure: Measure,
    modulus: Option<u64>,
    profile: Profile,
    /// At the widest.
    states: States,
}

impl Count {
    pub fn new(system: System, profile: &Profile, states: States, request: Request) -> Self {
        Self { system, measure: request.measure, modulus: request.modulus, profile: profile.clone(), states }
    }

    pub fn describe(&self) -> String {
        let likely = self.states.likely.map_or(String::new(), |states| format!(", likely about {states:.0e}"));
        format!("a table of the reachable states, at most 2^{:.0}{likely}", self.profile.bits.ceil())
    }
}

impl Part for Count {
    fn identity(&self) -> String {
        identity(&("sparse", &self.system, self.measure, self.modulus))
    }

    fn seconds(&self) -> f64 {
        let states = self.states.likely.unwrap_or((self.profile.bits * 0.75).exp2());
        let sizes = if let Measure::BySize(most) = self.measure { most.min(self.system.len() / 4) + 1 } else { 1 };
        (SECONDS_PER_STATE * (states * self.profile.steps * sizes as f64 + 100.0 * self.system.len() as f64)).min(1e300)
    }

    fn memory(&self) -> Option<f64> {
        self.states.likely.filter(|_| self.is_foreseen()).map(|states| states * BYTES_PER_STATE)
    }

    fn is_foreseen(&self) -> bool {
        // Tables and a cap on the size can both leave far fewer states than the estimate sees.
        self.states.likely.is_some() && self.system.tables.is_empty() && !self.measure.is_capped()
    }

    fn least_memory(&self) -> f64 {
        self.memory().map_or(0.0, |likely| likely.min(self.states.rough / ESTIMATE_ERROR * BYTES_PER_STATE))
    }

    fn is_table(&self) -> bool {
        true
    }

    fn run(&self, pace: &Pace) -> Result<Tally> {
        count(&self.system, self.measure, self.modulus, pace)
    }
}
