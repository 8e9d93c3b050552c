//! Long constraints along one line, replaced by the least automaton that checks them all.
//!
//! The frontier then carries what the line's future depends on, such as a run's length, and not its cells.
//! The automata read in sweep order, so the system must not be reordered afterwards. Takes time linear in the
//! automata's states, times the constraints that overlap. Checked against the sweep of the constraints as given.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Profile;
use crate::system::{Automaton, System, Table};
use qipan_core::{Control, ErrorKind, Groups, Result};

/// A constraint is long if it keeps this many bits in the frontier.
const LONG_BITS: f64 = 4.0;
/// The automata must save this many bits of work, as their steps are dearer and rule out a dense table.
const LEAST_GAIN_BITS: f64 = 6.0;
/// For the states of one layer of one automaton.
const BUILDING_BYTES: u64 = 8 << 20;

/// A constraint, with its variables as ascending places along its line.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Check {
    places: Vec<u32>,
    test: Test,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Test {
    /// The values that may not all stand there.
    Nogood(Vec<u32>),
    Table(Arc<Automaton>),
}

/// The system with its long constraints as automata, and its profile, if that is much narrower.
pub fn merged(system: &System, profile: &Profile, control: &Control) -> Result<Option<(System, Profile)>> {
    let Some(radix) = system.common_domain() else { return Ok(None) };
    let scopes = system.scopes();
    let mut lines: BTreeMap<(usize, i32), Vec<usize>> = BTreeMap::new();
    for (constraint, scope) in scopes.iter().enumerate() {
        let is_long = scope.len() >= 3 && (scope.len() - 1) as f64 * f64::from(radix).log2() >= LONG_BITS;
        if is_long && let Some(line) = line_of(system, scope) {
            lines.entry(line).or_default().push(constraint);
        }
    }
    if lines.is_empty() {
        return Ok(None);
    }
    let mut builder = Builder { system, scopes: &scopes, tables: BTreeMap::new(), lines: BTreeMap::new() };
    let mut is_merged = vec![false; scopes.len()];
    let mut automata = system.automata.clone();
    for constraints in lines.values() {
        match builder.line(constraints, radix as usize, &control.allowance(BUILDING_BYTES)) {
            Ok(automaton) => automata.push(automaton),
            Err(error) if error.kind() == ErrorKind::Limit => return Ok(None),
            Err(error) => return Err(error),
        }
        for &constraint in constraints {
            is_merged[constraint] = true;
        }
    }
    let nogoods = system.nogoods.iter().zip(&is_merged).filter(|(_, is_merged)| !**is_merged);
    let tables = system.tables.iter().zip(&is_merged[system.nogoods.len()..]).filter(|(_, is_merged)| !**is_merged);
    let mut narrower = System {
        nogoods: nogoods.map(|(nogood, _)| nogood.iter().copied()).collect(),
        tables: tables.map(|(table, _)| table.clone()).collect(),
        automata,
        ..system.clone()
    };
    if narrower.automata.iter().any(|(_, automaton)| automaton.accepts_nothing()) {
        narrower.nogoods.push([]);
    }
    let own = Profile::as_ordered(&narrower);
    Ok((own.work + LEAST_GAIN_BITS <= profile.work).then_some((narrower, own)))
}

/// The direction and number of a row, column or diagonal that holds these variables, if they are all different.
fn line_of(system: &System, scope: &[u32]) -> Option<(usize, i32)> {
    if !scope.is_sorted_by(|a, b| a < b) && (1..scope.len()).any(|place| scope[..place].contains(&scope[place])) {
        return None;
    }
    let lines = |variable: u32| {
        let site = system.variables[variable as usize].site.0;
        [site.0, site.1, site.0 - site.1, site.0 + site.1]
    };
    let is_shared = |&(direction, line): &(usize, i32)| scope.iter().all(|&other| lines(other)[direction] == line);
    lines(scope[0]).into_iter().enumerate().find(is_shared)
}

struct Builder<'a> {
    system: &'a System,
    scopes: &'a Groups<u32>,
    /// By the order in which the table's positions are read.
    tables: BTreeMap<(&'a Table, Vec<usize>), Arc<Automaton>>,
    lines: BTreeMap<Vec<Check>, Arc<Automaton>>,
}

impl Builder<'_> {
    fn line(&mut self, constraints: &[usize], radix: usize, control: &Control) -> Result<(Vec<u32>, Arc<Automaton>)> {
        let mut scope: Vec<u32> = constraints.iter().flat_map(|&number| &self.scopes[number]).copied().collect();
        scope.sort_unstable();
        scope.dedup();
        let mut checks: Vec<Check> = constraints.iter().map(|&number| self.check(number, &scope)).collect();
        checks.sort_unstable();
        let automaton = match self.lines.get(&checks) {
            Some(known) => known.clone(),
            None => Arc::new(product(&checks, scope.len(), radix, control)?),
        };
        self.lines.insert(checks, automaton.clone());
        Ok((scope, automaton))
    }

    fn check(&mut self, constraint: usize, line: &[u32]) -> Check {
        let scope = &self.scopes[constraint];
        let mut positions: Vec<usize> = (0..scope.len()).collect();
        positions.sort_unstable_by_key(|&position| scope[position]);
        let place = |&position: &usize| line.partition_point(|&other| other < scope[position]) as u32;
        let places = positions.iter().map(place).collect();
        let test = match constraint.checked_sub(self.system.nogoods.len()) {
            None => Test::Nogood(self.system.nogoods[constraint].iter().map(|&(_, value)| value).collect()),
            Some(number) => {
                let known = self.tables.entry((&self.system.tables[number].1, positions));
                let build = |(table, positions): &(&Table, Vec<usize>)| Arc::new(Automaton::reading(table, positions));
                Test::Table(known.or_insert_with_key(build).clone())
            }
        };
        Check { places, test }
    }
}

/// The places read, and each check that has begun and can still fail, with its own state.
type State = Option<(u32, Vec<(u32, u32)>)>;

/// `checks` are sorted by their first place.
fn product(checks: &[Check], len: usize, radix: usize, control: &Control) -> Result<Automaton> {
    let starting = Groups::gather(len, checks.iter().map(|check| check.places[0]).zip(0u32..));
    let step = |state: &State, value: u8| -> State {
        let (place, under_way) = state.as_ref()?;
        let begun = starting[*place as usize].iter().map(|&number| (number, 0));
        let mut later = Vec::new();
        for (number, own) in under_way.iter().copied().chain(begun) {
            let Check { places, test } = &checks[number as usize];
            let Ok(position) = places.binary_search(place) else {
                later.push((number, own));
                continue;
            };
            let is_last = position + 1 == places.len();
            let next = match test {
                Test::Nogood(values) if values[position] != u32::from(value) => continue,
                Test::Nogood(_) if is_last => Automaton::REJECT,
                Test::Nogood(_) => 0,
                Test::Table(table) => {
                    let next = table.layers[position].get(own as usize * radix + usize::from(value));
                    next.copied().unwrap_or(Automaton::REJECT)
                }
            };
            if next == Automaton::REJECT {
                return None;
            } else if !is_last {
                later.push((number, next));
            }
        }
        Some((place + 1, later))
    };
    Automaton::new(len, radix, Some((0, Vec::new())), step, |state| Ok(state.is_some()), control)
}
