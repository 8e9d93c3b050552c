//! A network's count as a part of a job, so that it can be a shard and can be saved part way.
//!
//! Invariant: its identity covers every diagram and size, but no test. Checked against the same counts run whole.

use qipan_core::{Control, Error, Result, Tally, Total, phrase};
use sha2::{Digest, Sha256};

use super::{Network, Program, Totals};
use crate::job::{Monitor, Part, identity};

/// A count by size has a number for each total up to this.
const MAX_LISTED_TOTAL: i64 = 1 << 24;
/// Its time cannot be foreseen. This only makes it run alone, with its progress shown.
const NOMINAL_SECONDS: f64 = 1.0;

pub struct ResidualSweep {
    network: Network,
    program: Program,
    total: Total,
    modulus: Option<u64>,
}

impl ResidualSweep {
    pub fn new(network: Network, total: Total, modulus: Option<u64>, control: &Control) -> Result<Self> {
        Ok(Self { program: Program::new(&network, control)?, network, total, modulus })
    }

    /// The length of a state.
    pub fn words(&self) -> usize {
        self.program.words
    }

    pub fn totals_alone(&self, control: &Control) -> Result<Totals> {
        self.program.count(self.total, self.modulus, &Monitor::whole(control))
    }
}

impl Part for ResidualSweep {
    fn identity(&self) -> String {
        let Network { variables, diagrams, is_void, .. } = &self.network;
        let mut digest = Sha256::new_with_prefix(format!("residuals {:?} {:?} {is_void}", self.total, self.modulus));
        for variable in variables {
            digest.update(identity(&(variable.row, &variable.sizes)));
        }
        // Many uses of a rule share one diagram, which may be large.
        let mut known = rustc_hash::FxHashMap::default();
        for (scope, diagram) in diagrams {
            let levels = || Vec::from_iter(diagram.levels.iter().map(|level| (level.inputs.variables, &level.next)));
            let own =
                known.entry(std::sync::Arc::as_ptr(diagram)).or_insert_with(|| identity(&(levels(), &diagram.sizes)));
            digest.update(identity(&(scope, own)));
        }
        format!("{:x}", digest.finalize())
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
        let totals = self.program.count(self.total, self.modulus, monitor)?;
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
