//! When a sweep reads each level of an automaton or a diagram: as soon as it has that level's variables.
//!
//! Invariant: levels are read in their own order. Takes time linear in the scopes. Checked against backtracking.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::system::{Diagram, System};

/// An automaton or a diagram, with its variables.
pub struct Machine<'a> {
    pub scope: &'a [u32],
    pub diagram: Arc<Diagram>,
    /// An automaton's field keeps one width, which saved tables depend on.
    fixed_bits: Option<u32>,
    /// The step that reads its last level.
    pub expires: u32,
}

/// The levels of a machine that are read at one step.
#[derive(Clone)]
pub struct Reading {
    pub machine: u32,
    pub levels: Range<usize>,
    /// Where the first level's variables start in the scope.
    pub offset: usize,
}

pub struct Readings<'a> {
    pub machines: Vec<Machine<'a>>,
    /// For each step.
    pub at: Vec<Vec<Reading>>,
}

impl<'a> Readings<'a> {
    /// Raises the last use of each variable that must wait for a later one.
    pub fn new(system: &'a System, last_uses: &mut [u32]) -> Self {
        let mut converted = FxHashMap::default();
        let automata = system.automata.iter().map(|(scope, automaton)| {
            let convert = || (Arc::new(Diagram::of_automaton(automaton)), automaton.bits());
            let (diagram, bits) = converted.entry(Arc::as_ptr(automaton)).or_insert_with(convert).clone();
            (scope, diagram, Some(bits))
        });
        let diagrams = system.diagrams.iter().map(|(scope, diagram)| (scope, diagram.clone(), None));
        let mut readings = Self { machines: Vec::new(), at: vec![Vec::new(); system.len()] };
        for (scope, diagram, fixed_bits) in automata.chain(diagrams) {
            let expires = readings.schedule(scope, &diagram, last_uses);
            readings.machines.push(Machine { scope, diagram, fixed_bits, expires });
        }
        readings
    }

    /// For the next machine. Returns the step of its last level.
    fn schedule(&mut self, scope: &[u32], diagram: &Diagram, last_uses: &mut [u32]) -> u32 {
        let machine = self.machines.len() as u32;
        let mut offset = 0;
        let mut step = 0;
        for (depth, level) in diagram.levels.iter().enumerate() {
            step = hold_until_all_are_known(&scope[offset..][..level.inputs.variables], step, last_uses);
            match self.at[step as usize].last_mut().filter(|reading| reading.machine == machine) {
                Some(reading) => reading.levels.end += 1,
                None => self.at[step as usize].push(Reading { machine, levels: depth..depth + 1, offset }),
            }
            offset += level.inputs.variables;
        }
        step
    }

    pub fn machine(&self, reading: &Reading) -> &Machine<'a> {
        &self.machines[reading.machine as usize]
    }

    /// The bits of the machine's state afterwards.
    pub fn bits(&self, reading: &Reading) -> u32 {
        let Machine { diagram, fixed_bits, .. } = self.machine(reading);
        fixed_bits.unwrap_or_else(|| diagram.states_after(reading.levels.end - 1).next_power_of_two().ilog2())
    }

    /// The sizes of the machine's last states, if it ends with this reading.
    pub fn sizes(&self, reading: &Reading) -> Option<&[i64]> {
        let diagram = &self.machine(reading).diagram;
        (reading.levels.end == diagram.levels.len()).then_some(&diagram.sizes)
    }
}

/// Returns the first step from `earliest` on at which these variables all have values.
pub fn hold_until_all_are_known(variables: &[u32], earliest: u32, last_uses: &mut [u32]) -> u32 {
    let step = variables.iter().copied().fold(earliest, u32::max);
    for &variable in variables {
        last_uses[variable as usize] = last_uses[variable as usize].max(step);
    }
    step
}
