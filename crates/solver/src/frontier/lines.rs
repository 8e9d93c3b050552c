//! The constraints along one line, as the least automaton that checks them all.
//!
//! A frontier then carries what the line's future depends on, such as a run's length, and not its cells.
//! The automata read in sweep order, so the system must not be reordered afterwards. Takes time linear in the
//! automata's states, times the constraints that overlap. Checked against the sweep of the constraints as given.

use std::collections::BTreeMap;
use std::sync::Arc;

use qipan_core::{Control, Groups, Result, Total, unless_refused};

use super::Profile;
use super::sparse::Sweep;
use crate::system::{Automaton, System, TableDiagrams};

/// Rows, columns, diagonals and antidiagonals.
pub const DIRECTIONS: usize = 4;
/// A constraint is long if it keeps this many bits in the frontier.
const LONG_BITS: f64 = 4.0;
/// The automata must save this many bits of work, as their steps are dearer and rule out a table of the cells' values.
const LEAST_GAIN_BITS: f64 = 6.0;
/// For the states of one layer of one automaton.
const BUILDING_BYTES: u64 = 8 << 20;

/// Which line of a direction a variable is on.
pub fn line_number(system: &System, variable: u32, direction: usize) -> i32 {
    let site = system.variables[variable as usize].site.0;
    [site.0, site.1, site.0 - site.1, site.0 + site.1][direction]
}

/// Lines with equal constraints share one automaton.
#[derive(Default)]
pub struct Automata {
    known: BTreeMap<System, Arc<Automaton>>,
    tables: TableDiagrams,
}

impl Automata {
    /// For each of some lines that share no variable, the automaton that reads its variables in turn. They must all have
    /// equally many values. A limit error if one has too many states.
    pub fn of_lines(&mut self, system: &System, lines: &Groups<u32>, control: &Control) -> Result<Vec<Arc<Automaton>>> {
        let mut places = vec![(u32::MAX, 0); system.len()];
        for (variables, line) in lines.iter().zip(0..) {
            for (&variable, place) in variables.iter().zip(0..) {
                places[variable as usize] = (line, place);
            }
        }
        let automaton = |line: System| {
            if let Some(known) = self.known.get(&line) {
                return Ok(known.clone());
            }
            let radix = line.variables[0].values as usize;
            let sweep = Sweep::of_residuals(&line, Total::Any, &mut self.tables, control)?;
            let automaton = Arc::new(sweep.automaton(radix, &control.allowance(BUILDING_BYTES))?);
            self.known.insert(line, automaton.clone());
            Ok(automaton)
        };
        system.split(lines.len(), &places).into_iter().map(automaton).collect()
    }
}

/// The system with its long constraints as automata, and its profile, if that is much narrower.
pub fn merged(system: &System, profile: &Profile, control: &Control) -> Result<Option<(System, Profile)>> {
    let Some(radix) = system.common_domain() else { return Ok(None) };
    let direction_of = |scope: &[u32]| {
        let is_long = scope.len() >= 3 && (scope.len() - 1) as f64 * f64::from(radix).log2() >= LONG_BITS;
        is_long.then(|| direction_of(system, scope)).flatten()
    };
    let mut lines: [BTreeMap<i32, Vec<u32>>; DIRECTIONS] = Default::default();
    for scope in system.scopes().iter() {
        if let Some(direction) = direction_of(scope) {
            lines[direction].entry(line_number(system, scope[0], direction)).or_default().extend(scope);
        }
    }
    if lines.iter().all(BTreeMap::is_empty) {
        return Ok(None);
    }
    let local = system.local_part();
    let rest = local.retaining(|scope| direction_of(scope).is_none());
    let mut narrower = System { nogoods: rest.nogoods, tables: rest.tables, ..system.clone() };
    let mut automata = Automata::default();
    for (direction, lines) in lines.into_iter().enumerate().filter(|(_, lines)| !lines.is_empty()) {
        let ascending = |variables: Vec<u32>| std::collections::BTreeSet::from_iter(variables);
        let scopes: Groups<u32> = lines.into_values().map(ascending).collect();
        let along = local.retaining(|scope| direction_of(scope) == Some(direction));
        let Some(built) = unless_refused(automata.of_lines(&along, &scopes, control))? else { return Ok(None) };
        narrower.automata.extend(scopes.iter().map(<[_]>::to_vec).zip(built));
    }
    if narrower.automata.iter().any(|(_, automaton)| automaton.accepts_nothing()) {
        narrower.nogoods.push([]);
    }
    let own = Profile::as_ordered(&narrower);
    Ok((own.work + LEAST_GAIN_BITS <= profile.work).then_some((narrower, own)))
}

/// The direction of a line that holds these variables, if they are all different.
fn direction_of(system: &System, scope: &[u32]) -> Option<usize> {
    if !scope.is_sorted_by(|a, b| a < b) && (1..scope.len()).any(|place| scope[..place].contains(&scope[place])) {
        return None;
    }
    let is_shared = |&direction: &usize| {
        let line = line_number(system, scope[0], direction);
        scope.iter().all(|&other| line_number(system, other, direction) == line)
    };
    (0..DIRECTIONS).find(is_shared)
}
