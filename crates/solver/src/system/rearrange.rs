//! Systems made of another's variables and constraints: reordered, split, or thinned out.
//!
//! Invariant: reordering and splitting keep the solutions. Each takes near linear time. Checked against plain enumeration.

use super::{Constraint, System, Variable};

const NONE: u32 = u32::MAX;

impl System {
    /// With only the constraints on the variables that `keeps` accepts. An item keeps its number, but loses its claims.
    pub fn retaining(&self, keeps: impl Fn(&[u32]) -> bool) -> Self {
        // Every field is named, so that a new one cannot be left out.
        let Self { mut variables, nogoods, items, mut tables, mut automata, mut diagrams, mut tests, mut connections } =
            self.clone();
        let is_kept: Vec<bool> = self.claimants().iter().map(&keeps).collect();
        for choice in variables.iter_mut().flat_map(|variable| &mut variable.choices) {
            choice.claims.retain(|&item| is_kept[item as usize]);
        }
        let scopes = self.scopes();
        let kept = nogoods.iter().zip(scopes.iter()).filter(|(_, scope)| keeps(scope));
        let nogoods = kept.map(|(nogood, _)| nogood.iter().copied()).collect();
        tables.retain(|(scope, _)| keeps(scope));
        automata.retain(|(scope, _)| keeps(scope));
        diagrams.retain(|(scope, _)| keeps(scope));
        tests.retain(|(scope, _)| keeps(scope));
        connections.retain(|connection| keeps(&connection.variables().collect::<Vec<u32>>()));
        Self { variables, nogoods, items, tables, automata, diagrams, tests, connections }
    }

    /// With only its nogoods and tables.
    pub fn local_part(&self) -> Self {
        let variables = self.variables.iter().map(|variable| Variable { choices: Vec::new(), ..*variable }).collect();
        Self { variables, nogoods: self.nogoods.clone(), tables: self.tables.clone(), ..Self::default() }
    }

    /// Splits into `parts` systems. `places` has each variable's part and its position there.
    /// Constraints that join two parts are dropped, so items must not.
    pub fn split(&self, parts: usize, places: &[(u32, u32)]) -> Vec<Self> {
        let mut systems = vec![Self::default(); parts];
        let mut order: Vec<usize> = (0..self.len()).filter(|&variable| (places[variable].0 as usize) < parts).collect();
        order.sort_by_key(|&variable| places[variable]);
        let mut renumbered = vec![NONE; self.items.len()];
        for old in order {
            let system = &mut systems[places[old].0 as usize];
            let mut variable = self.variables[old].clone();
            for choice in &mut variable.choices {
                for item in &mut choice.claims {
                    if renumbered[*item as usize] == NONE {
                        renumbered[*item as usize] = system.items.len() as u32;
                        system.items.push(self.items[*item as usize]);
                    }
                    *item = renumbered[*item as usize];
                }
                choice.claims.sort_unstable();
            }
            system.variables.push(variable);
        }
        let home = |scope: &mut dyn Iterator<Item = u32>| {
            let part = places[scope.next()? as usize].0;
            ((part as usize) < parts && scope.map(|variable| places[variable as usize].0).all(|other| other == part))
                .then_some(part as usize)
        };
        let placed = |scope: &[u32]| {
            let part = home(&mut scope.iter().copied())?;
            Some((part, scope.iter().map(|&variable| places[variable as usize].1).collect::<Vec<u32>>()))
        };
        let mut moved = Vec::new();
        for constraint in self.constraints() {
            match constraint {
                Constraint::Nogood(nogood) => {
                    let Some(part) = home(&mut nogood.iter().map(|literal| literal.0)) else { continue };
                    moved.extend(nogood.iter().map(|&(variable, value)| (places[variable as usize].1, value)));
                    moved.sort_unstable();
                    systems[part].nogoods.push(moved.drain(..));
                }
                // It went with the variables that claim it.
                Constraint::Item(..) => {}
                Constraint::Table(scope, table) => {
                    let Some((part, scope)) = placed(scope) else { continue };
                    systems[part].tables.push((scope, table.clone()));
                }
                Constraint::Automaton(scope, automaton) => {
                    let Some((part, mut scope)) = placed(scope) else { continue };
                    scope.sort_unstable();
                    systems[part].automata.push((scope, automaton.clone()));
                }
                Constraint::Diagram(scope, diagram) => {
                    let Some((part, scope)) = placed(scope) else { continue };
                    systems[part].diagrams.push((scope, diagram.clone()));
                }
                Constraint::Test(scope, test) => {
                    let Some((part, scope)) = placed(scope) else { continue };
                    systems[part].tests.push((scope, test.clone()));
                }
                Constraint::Connection(connection) => {
                    let Some(part) = home(&mut connection.variables()) else { continue };
                    systems[part].connections.push(connection.renumbered(|variable| places[variable as usize].1));
                }
            }
        }
        systems
    }

    /// Splits by a part number for each variable, keeping their order. Numbers past `parts` are left out.
    pub fn partitioned(&self, parts: usize, part_of: &[u32]) -> Vec<Self> {
        let mut sizes = vec![0; parts + 1];
        let place = |&part: &u32| {
            let size = &mut sizes[(part as usize).min(parts)];
            *size += 1;
            (part, *size - 1)
        };
        self.split(parts, &part_of.iter().map(place).collect::<Vec<_>>())
    }

    /// The same system with its variables in `order`, in a form that equal systems share.
    pub fn reordered(&self, order: &[u32]) -> Self {
        let mut places = vec![(0, 0); order.len()];
        for (&variable, place) in order.iter().zip(0..) {
            places[variable as usize].1 = place;
        }
        self.split(1, &places).remove(0).canonical()
    }

    fn canonical(mut self) -> Self {
        let mut nogoods: Vec<&[(u32, u32)]> = self.nogoods.iter().collect();
        nogoods.sort();
        nogoods.dedup();
        self.nogoods = nogoods.into_iter().map(|nogood| nogood.iter().copied()).collect();
        self.tables.sort();
        self.tables.dedup();
        self.automata.sort();
        self
    }
}
