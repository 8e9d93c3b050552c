//! Exhaustive enumeration and pruned backtracking. They are slow, plain, and the sweeps' oracles.
//!
//! Invariant: when pruning, every constraint among the variables set so far holds. Exponential in the variables.
//! Checked against the enumeration in the tests.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::labels::{Advance, Labels, Schedule};
use super::{Measure, SweepRequest, order};
use crate::job::{Monitor, Part, identity};
use crate::system::{Automaton, Connection, System};
use qipan_core::{Algorithm, Error, Phrase, Result, Tally, phrase};

/// Enumeration refuses more than 2 to this power of assignments, which would take days.
const MAX_ENUMERATED_BITS: f64 = 40.0;
const NODES_PER_CHECK: u64 = 1 << 16;
const SECONDS_PER_NODE: f64 = 2e-8;

pub struct Backtracking {
    system: System,
    /// The variables that are filled without a test. Enumeration leaves out those whose value the others decide.
    untested: usize,
    measure: Measure,
}

impl Backtracking {
    pub fn new(system: System, request: SweepRequest) -> Result<Self> {
        let untested = if request.algorithm == Algorithm::Enumerate { request.free_variables } else { 0 };
        let bits: f64 =
            system.variables[..untested].iter().map(|variable| f64::from(variable.values.max(1)).log2()).sum();
        if bits > MAX_ENUMERATED_BITS {
            return Err(Error::limit(phrase!(
                "enumeration would try 2^{bits} assignments; the limit is 2^40",
                bits = format!("{bits:.0}")
            )));
        }
        let system = match request.algorithm {
            Algorithm::BacktrackAntidiagonal if !system.is_void() => {
                system.reordered(&order::sorted(&system, [1, 1, 1, 0]))
            }
            _ => system,
        };
        Ok(Self { system, untested, measure: request.measure })
    }

    pub fn describe(&self) -> Phrase {
        match self.untested == 0 {
            true => phrase!("backtracking, which tests each constraint as soon as its cells are filled"),
            false => phrase!("enumeration, which fills every cell and then tests every constraint"),
        }
    }
}

impl Part for Backtracking {
    fn identity(&self) -> String {
        identity(&("search", &self.system, self.measure))
    }

    fn seconds(&self) -> f64 {
        SECONDS_PER_NODE * self.system.space_bits().min(900.0).exp2()
    }

    fn memory(&self) -> Option<f64> {
        Some(64.0 * self.system.len() as f64)
    }

    fn is_table(&self) -> bool {
        false
    }

    fn run(&self, monitor: &Monitor) -> Result<Tally> {
        // No search reaches 2^64 leaves.
        let mut counts: Vec<u64> = Vec::new();
        walk(&self.system, self.untested, monitor, |_, size| {
            let size = if self.measure == Measure::Total { 0 } else { size as usize };
            counts.resize(counts.len().max(size + 1), 0);
            counts[size] += 1;
            ControlFlow::Continue(())
        })?;
        Ok(counts.into_iter().map(Into::into).collect())
    }
}

/// A connection's labels before each variable of the current branch.
struct Trail {
    advances: Vec<Option<Advance>>,
    labels: Vec<Labels>,
}

impl Trail {
    fn new(connection: &Connection, variables: usize) -> Result<Self> {
        let mut schedule = Schedule::new(connection, variables)?;
        let advances = (0..variables as u32).map(|step| schedule.advance(step)).collect();
        Ok(Self { advances, labels: vec![Labels::EMPTY; variables + 1] })
    }

    /// The earlier variables must have been allowed their current values.
    fn allows(&mut self, variable: usize, value: u32) -> bool {
        self.labels[variable + 1] = self.labels[variable];
        self.advances[variable].as_ref().is_none_or(|advance| advance.apply(value, &mut self.labels[variable + 1]))
    }
}

/// Shows each solution and its size to `found`, in lexicographic order.
pub fn backtrack(system: &System, monitor: &Monitor, found: impl FnMut(&[u32], i64) -> ControlFlow<()>) -> Result<()> {
    walk(system, 0, monitor, found)
}

fn walk(
    system: &System,
    untested: usize,
    monitor: &Monitor,
    mut found: impl FnMut(&[u32], i64) -> ControlFlow<()>,
) -> Result<()> {
    system.require_tabulated()?;
    if system.is_void() {
        return Ok(());
    }
    let completed = system.completed_by();
    let claimants = system.claimants();
    let closed = qipan_core::Groups::gather(
        system.len(),
        claimants.iter().zip(0u32..).filter_map(|(by, item)| Some((*by.last()?, item))),
    );
    let choice = |variable: usize, value: u32| system.variables[variable].choices.get(value as usize);
    let mut trails = system.connections.iter().map(|own| Trail::new(own, system.len())).collect::<Result<Vec<_>>>()?;
    let mut is_sound = |variable: usize, values: &[u32], uses: &[u32]| {
        let automaton_allows = |(scope, automaton): &(Vec<u32>, Arc<Automaton>)| {
            let Ok(place) = scope.binary_search(&(variable as u32)) else { return true };
            automaton.allows(scope[..=place].iter().map(|&earlier| values[earlier as usize]))
        };
        let range = |item: u32| system.items[item as usize];
        completed[variable].iter().all(|&constraint| system.holds(constraint as usize, |other| values[other as usize]))
            && system.claims(variable, values[variable]).iter().all(|&item| uses[item as usize] <= range(item).most)
            && closed[variable].iter().all(|&item| uses[item as usize] >= range(item).least)
            && system.automata.iter().all(automaton_allows)
            && trails.iter_mut().all(|trail| trail.allows(variable, values[variable]))
    };
    let mut values = Vec::<u32>::new();
    let mut uses = vec![0u32; system.items.len()];
    let mut visited = 0u64;
    let mut pruned = 0;
    let mut next = 0;
    loop {
        let depth = values.len();
        if depth < system.len() && next < system.variables[depth].values {
            values.push(next);
            for &item in system.claims(depth, next) {
                uses[item as usize] += 1;
            }
            visited += 1;
            if visited.is_multiple_of(NODES_PER_CHECK) {
                monitor.control.check()?;
            }
            if depth < untested || is_sound(depth, &values, &uses) {
                next = 0;
                continue;
            }
            pruned += 1;
        } else if depth == system.len() && (0..untested).all(|variable| is_sound(variable, &values, &uses)) {
            let size = values
                .iter()
                .enumerate()
                .filter_map(|(variable, &value)| choice(variable, value))
                .map(|choice| choice.size);
            if found(&values, size.sum()).is_break() {
                break;
            }
        }
        let Some(last) = values.pop() else { break };
        for &item in system.claims(values.len(), last) {
            uses[item as usize] -= 1;
        }
        next = last + 1;
    }
    monitor.count_search(visited, pruned);
    Ok(())
}
