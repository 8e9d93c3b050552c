//! A count by a sweep of residuals, as a part of a job, so that it can be a shard and can be saved part way.
//!
//! Invariant: its identity covers every constraint and size, but no test. Checked against enumeration, and against the
//! same counts run whole.

use std::collections::BTreeMap;
use std::sync::Arc;

use num_bigint::BigUint;
use qipan_core::{Control, Error, Result, Tally, Total, phrase};

use super::counts::number;
use super::walk::Position;
use super::{Sweep, walk};
use crate::frontier::{Measure, NOMINAL_SECONDS};
use crate::job::{Monitor, Part, identity};
use crate::system::{System, TableDiagrams};

/// A count by size has a number for each total up to this.
const MAX_LISTED_TOTAL: i64 = 1 << 24;

/// The number of solutions of each size that has any. Where sizes are of no interest, all are 0.
pub type Totals = BTreeMap<i64, BigUint>;

pub struct ResidualCount {
    pub system: System,
    pub sweep: Sweep,
    total: Total,
    modulus: Option<u64>,
}

impl ResidualCount {
    /// In the order of the system's variables.
    pub fn new(
        system: System,
        total: Total,
        modulus: Option<u64>,
        known: &mut TableDiagrams,
        control: &Control,
    ) -> Result<Self> {
        Ok(Self { sweep: Sweep::of_residuals(&system, total, known, control)?, system, total, modulus })
    }

    pub fn totals(&self, monitor: &Monitor) -> Result<Totals> {
        let is_best = matches!(self.total, Total::Minimum | Total::Maximum);
        let measure = if is_best { Measure::Largest } else { Measure::Total };
        let Position { layer, counts } = walk(&self.sweep, measure, self.modulus, u64::MAX, monitor)?;
        let best = counts.largest().unwrap_or(0);
        let size = |state: usize| match self.total {
            Total::Any | Total::Image => 0,
            Total::Minimum => -best,
            Total::Maximum => best,
            Total::Exactly(_) | Total::BySize => self.sweep.least_total + layer.key(state) as i64,
        };
        Ok((0..layer.len()).filter_map(|state| Some((size(state), number(counts.get(state, best)?)))).collect())
    }
}

impl Part for ResidualCount {
    fn identity(&self) -> String {
        // Many uses of a rule share one diagram, which may be large.
        let mut known = rustc_hash::FxHashMap::default();
        let mut rest = self.system.clone();
        let diagrams: Vec<(Vec<u32>, String)> = std::mem::take(&mut rest.diagrams)
            .into_iter()
            .map(|(scope, own)| (scope, known.entry(Arc::as_ptr(&own)).or_insert_with(|| identity(&own)).clone()))
            .collect();
        identity(&("residuals", format!("{:?}", self.total), self.modulus, rest, diagrams))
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

    fn run(&self, monitor: &Monitor) -> Result<Tally> {
        let totals = self.totals(monitor)?;
        if self.total == Total::BySize { listed(&totals) } else { Ok(vec![totals.into_values().sum()]) }
    }
}

fn listed(totals: &Totals) -> Result<Tally> {
    let greatest = totals.keys().next_back().copied().unwrap_or(-1);
    match totals.keys().next() {
        Some(least @ ..0) => Err(Error::input(phrase!(
            "counts by size start at a total of 0, but here a total can be {least}; add to the tally, or use --total",
            least
        ))),
        _ if greatest > MAX_LISTED_TOTAL => Err(Error::limit(phrase!("counts by size go up to a total of 2^24"))),
        _ => Ok((0..=greatest).map(|size| totals.get(&size).cloned().unwrap_or_default()).collect()),
    }
}
