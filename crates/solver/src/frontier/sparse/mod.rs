//! A sweep that keeps only the frontier states that can be reached, each with an exact count.
//!
//! A state is made of bit fields. They hold either the values that later constraints read, or each constraint's
//! *residual*: what it still needs. One stage maps a sorted layer of states to the next, and the
//! arcs between them are reused when the same stage meets the same layer, as in every middle row of
//! a full board. Checked against backtracking.

mod compile;
mod counts;
mod expand;
mod joining;
mod layer;
mod layout;
mod meet;
mod ranking;
mod readings;
mod residuals;
mod sizes;
mod stage;
mod strip;
mod sweep;
mod walk;
mod walker;

pub(crate) use layer::wide_words;
pub use ranking::Ranking;
pub use residuals::{ResidualCount, Totals};
pub(crate) use stage::{Stage, Word};
pub use strip::{Run, Strip};
pub use sweep::Sweep;

use super::estimate::States;
use super::{Measure, NOMINAL_SECONDS, Narrowing, Profile, SweepRequest};
use crate::job::{Monitor, Part, damaged_table, identity};
use crate::system::System;
use layer::Layer;
use qipan_core::{Control, Error, Phrase, Result, SavedTable, Tally, phrase};
use walk::{Crossing, Position};
use walker::Walker;

/// Measured time for one state in one stage.
pub(super) const SECONDS_PER_STATE: f64 = 1.5e-8;
/// Keeping the largest size takes this many times as long as adding.
const SLOWER_FOR_LARGEST: f64 = 3.0;
/// A key, arcs, and two counts of one word.
const BYTES_PER_STATE: f64 = 48.0;
/// A state's key and arcs in each stage that is remembered.
const BYTES_REMEMBERED: f64 = 20.0;
/// The share of an assignment's bits that a typical count has.
const LIKELY_ENTROPY: f64 = 0.4;
/// The rough estimate of the states may be this many times too high, so only what is past that is refused.
const ESTIMATE_ERROR: f64 = 16.0;

impl Sweep {
    /// A limit error once it has drawn `most_arcs`.
    pub fn count(&self, measure: Measure, modulus: Option<u64>, most_arcs: u64, monitor: &Monitor) -> Result<Tally> {
        Ok(walk(self, measure, modulus, most_arcs, monitor)?.counts.tally())
    }
}

/// Counts a system in the order of its variables.
pub fn count(system: &System, measure: Measure, modulus: Option<u64>, monitor: &Monitor) -> Result<Tally> {
    Sweep::new(system, monitor.control)?.count(measure, modulus, u64::MAX, monitor)
}

/// Takes the states through all the stages, from the start or from a checkpoint.
fn walk(
    sweep: &Sweep,
    measure: Measure,
    modulus: Option<u64>,
    mut arcs_left: u64,
    monitor: &Monitor,
) -> Result<Position> {
    let mut walker = Walker::new(sweep.bits, monitor.control);
    let mut start = Position::start(sweep.bits, measure, modulus.into());
    let mut skipped = 0;
    if let Some(saved) = monitor.resume() {
        let mut words = saved.table.words.iter().map(|&word| u64::from_le(word));
        walker.outside = walker.outside.saturating_sub(saved.table.len as u64);
        start.layer = Layer::read(sweep.bits, &mut words).ok_or_else(damaged_table)?;
        start.counts = start.counts.read(start.layer.len(), &mut words).ok_or_else(damaged_table)?;
        skipped = saved.steps_done as usize;
    }
    start.walk(&mut walker, sweep.steps().skip(skipped), |walker, crossing| {
        let Crossing { number, arcs, before, after: Position { layer, counts }, .. } = crossing;
        let too_many = || Error::limit(phrase!("there are too many subproblems to remember"));
        arcs_left = arcs_left.checked_sub((arcs.first.len() + arcs.more.len()) as u64).ok_or_else(too_many)?;
        if let Some(kept) = measure.is_capped().then(|| counts.drop_empty()).flatten() {
            *layer = layer.filtered(&kept);
        }
        monitor.count_states(layer.len());
        let done = skipped + number + 1;
        monitor.tick(done, done as f64 / sweep.stages.len() as f64, |save| {
            // The copy takes the place of what the next stage would need anyway.
            *before = None;
            walker.forget();
            let len = layer.words().chain(counts.words()).count();
            let mut words = Vec::with_capacity(len);
            words.extend(layer.words().chain(counts.words()).map(u64::to_le));
            save(&mut SavedTable { words, len: 8 * len })
        })
    })
}

/// One component's sweep.
pub struct Count {
    system: System,
    measure: Measure,
    modulus: Option<u64>,
    profile: Profile,
    /// The variables to sweep, if the rest are left to the mirror image.
    middle: Option<usize>,
    /// At the widest.
    states: States,
    memory_budget: f64,
}

impl Count {
    pub fn new(system: System, profile: &Profile, states: States, request: SweepRequest, control: &Control) -> Self {
        let SweepRequest { measure, modulus, .. } = request;
        let may_meet = request.symmetry && request.narrowing != Narrowing::None && measure == Measure::Total;
        let middle = may_meet.then(|| meet::middle(&system, profile)).flatten();
        let memory_budget = control.memory() as f64;
        Self { system, measure, modulus, profile: profile.clone(), middle, states, memory_budget }
    }

    /// How many counts a state is likely to carry.
    fn sizes(&self) -> f64 {
        if let Measure::BySize(most) = self.measure { most.min(self.system.len() / 4) as f64 + 1.0 } else { 1.0 }
    }

    /// The stages whose arcs are kept for the next row. Holes make the rows differ, so that few are.
    fn remembered_stages(&self) -> f64 {
        let len = self.system.len() as f64;
        let recurring = Sweep::new(&self.system, &Control::default())
            .map_or(0, |sweep| sweep.recurs.iter().filter(|&&recurs| recurs).count());
        if recurring as f64 > len / 3.0 { self.profile.bits.min(len.sqrt()) } else { 0.0 }
    }

    pub fn describe(&self) -> Phrase {
        if !self.system.connections.is_empty() {
            return phrase!("a table of the reachable states");
        }
        let likely = self
            .states
            .likely
            .map_or(Phrase::EMPTY, |states| phrase!(", likely about {states}", states = format!("{states:.0e}")));
        phrase!(
            "a table of the reachable states, at most 2^{bits}{likely}",
            bits = format!("{:.0}", self.profile.bits.ceil()),
            likely
        ) + phrase!(", swept to the middle and joined with its mirror image").when(self.middle.is_some())
    }
}

impl Part for Count {
    fn identity(&self) -> String {
        let method = if self.middle.is_some() { "sparse to the middle" } else { "sparse" };
        identity(&(method, &self.system, self.measure, self.modulus))
    }

    fn seconds(&self) -> f64 {
        if !self.system.connections.is_empty() {
            return NOMINAL_SECONDS;
        }
        let states = self.states.likely.unwrap_or((self.profile.bits * 0.75).exp2());
        let each = if self.measure == Measure::Largest { SLOWER_FOR_LARGEST } else { self.sizes() };
        let swept = self.middle.map_or(1.0, |stop| stop as f64 / self.system.len() as f64);
        (SECONDS_PER_STATE * (states * self.profile.steps * swept * each + 100.0 * self.system.len() as f64)).min(1e300)
    }

    fn memory(&self) -> Option<f64> {
        let states = self.states.likely.filter(|_| self.is_foreseen())?;
        let is_long = self.modulus.is_none() && self.measure != Measure::Largest;
        let limbs = if is_long { (LIKELY_ENTROPY * self.system.space_bits() / 64.0).ceil().max(1.0) } else { 1.0 };
        let needed = states * (BYTES_PER_STATE + 2.0 * size_of::<u64>() as f64 * (limbs * self.sizes() - 1.0));
        let spare = (self.memory_budget - needed).min(self.memory_budget / 2.0);
        Some(if spare > 0.0 {
            needed + spare.min(states * BYTES_REMEMBERED * self.remembered_stages())
        } else {
            needed
        })
    }

    fn is_foreseen(&self) -> bool {
        // Tables and a cap on the size can both leave far fewer states than the estimate sees.
        self.states.likely.is_some() && self.system.tables.is_empty() && !self.measure.is_capped()
    }

    fn least_memory(&self) -> f64 {
        let likely = self.states.likely.filter(|_| self.is_foreseen());
        likely.map_or(0.0, |likely| likely.min(self.states.rough / ESTIMATE_ERROR) * BYTES_PER_STATE)
    }

    fn is_table(&self) -> bool {
        true
    }

    fn run(&self, monitor: &Monitor) -> Result<Tally> {
        let Some(stop) = self.middle else { return count(&self.system, self.measure, self.modulus, monitor) };
        let (sweep, mirror) = Sweep::to_middle(&self.system, stop, monitor.control)?;
        let count = meet::join(&walk(&sweep, self.measure, self.modulus, u64::MAX, monitor)?, &mirror);
        Ok(vec![match self.modulus {
            Some(modulus) => count % modulus,
            None => count,
        }])
    }
}
