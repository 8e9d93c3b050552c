//! The constraint model: variables, and their [`Constraint`]s. Engines know nothing else of a problem.
//!
//! A *nogood* is a set of assignments that may not all hold. An *item* is something that values claim, a number of
//! times within a range.
//! Checked against plain enumeration.

mod automaton;
mod connection;
mod constraint;
mod diagram;
mod moved_diagrams;
mod rearrange;
mod residuals;
mod shown;
mod symmetry;
mod table;
mod tabulate;

use std::sync::Arc;

use serde::Serialize;

pub use automaton::{Automaton, REJECT};
pub use connection::{Connection, Link, Pattern, Switched};
pub use constraint::{Constraint, Test, not_tabulated};
pub use diagram::{Diagram, Inputs, Level};
pub use residuals::TableDiagrams;
pub use table::Table;

use qipan_core::{Groups, Incidental, Range};
use qipan_graph::digraph::Partition;

/// A table with at most this many forbidden tuples becomes nogoods, which are cheaper to test.
const FEW_FORBIDDEN: usize = 4;

/// One value of a variable.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Choice {
    /// What it adds to a solution's size.
    pub size: i64,
    /// The items that it uses, each as often as it is listed.
    pub claims: Vec<u32>,
}

/// Where a variable lies, which suggests orders to sweep in. It is no part of the system's identity.
#[derive(Clone, Copy, Debug, Default)]
pub struct Site(pub i32, pub i32);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Variable {
    pub values: u32,
    /// One for each value, or none if no value has a size or a claim.
    pub choices: Vec<Choice>,
    #[serde(skip)]
    pub site: Incidental<Site>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct System {
    pub variables: Vec<Variable>,
    /// Assignments that may not all hold. Each is sorted, and names a variable once.
    pub nogoods: Groups<(u32, u32)>,
    /// Tables with their variables, which may repeat.
    pub tables: Vec<(Vec<u32>, Arc<Table>)>,
    /// How often each item may be claimed.
    pub items: Vec<Range>,
    /// Automata with their variables, ascending. Only those that take their values in any order
    /// survive a reordering.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub automata: Vec<(Vec<u32>, Arc<Automaton>)>,
    /// Diagrams with their variables, in the order that they read them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub diagrams: Vec<(Vec<u32>, Arc<Diagram>)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tests: Vec<(Vec<u32>, Test)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub connections: Vec<Connection>,
}

impl System {
    pub fn len(&self) -> usize {
        self.variables.len()
    }

    /// The memory of a system with this many variables and entries in its constraints, and of the
    /// copies that ordering it takes.
    pub fn bytes(variables: usize, entries: usize) -> f64 {
        const COPIES: f64 = 3.0;
        COPIES * ((size_of::<Variable>() + 3 * size_of::<Choice>()) as f64 * variables as f64 + 12.0 * entries as f64)
    }

    pub fn add_variable(&mut self, site: (u32, u32), values: u32) -> u32 {
        self.variables.push(Variable {
            values,
            choices: Vec::new(),
            site: Incidental(Site(site.0 as i32, site.1 as i32)),
        });
        self.len() as u32 - 1
    }

    /// A variable that is swept together with another.
    pub fn add_variable_beside(&mut self, other: u32, values: u32) -> u32 {
        let Site(row, column) = self.variables[other as usize].site.0;
        self.add_variable((row as u32, column as u32), values)
    }

    pub fn add_bit_beside(&mut self, other: u32) -> u32 {
        self.add_variable_beside(other, 2)
    }

    /// If this variable is 1, so is one of those.
    pub fn require_any(&mut self, variable: u32, others: impl Iterator<Item = u32>) {
        self.forbid(&mut others.map(|other| (other, 0)).chain([(variable, 1)]).collect());
    }

    pub fn add_choices(&mut self, site: (u32, u32), choices: Vec<Choice>) -> u32 {
        let variable = self.add_variable(site, choices.len() as u32);
        self.variables[variable as usize].choices = choices;
        variable
    }

    /// Adds an item that each of these assignments claims so many times.
    pub fn add_item(&mut self, range: Range, claims: impl IntoIterator<Item = ((u32, u32), u32)>) {
        for ((variable, value), times) in claims {
            let variable = &mut self.variables[variable as usize];
            variable.choices.resize(variable.values as usize, Choice::default());
            variable.choices[value as usize].claims.extend((0..times).map(|_| self.items.len() as u32));
        }
        self.items.push(range);
    }

    /// Allows only solutions of this size. No size may be negative.
    pub fn require_size(&mut self, size: u32) {
        let mut claims = Vec::new();
        for (variable, number) in self.variables.iter().zip(0..) {
            claims
                .extend(variable.choices.iter().zip(0..).map(|(choice, value)| ((number, value), choice.size as u32)));
        }
        self.add_item(Range::exactly(size), claims);
    }

    /// Forbids these assignments together. It sorts `nogood` in place.
    pub fn forbid(&mut self, nogood: &mut Vec<(u32, u32)>) {
        nogood.sort_unstable();
        nogood.dedup();
        let can_hold = nogood.windows(2).all(|two| two[0].0 != two[1].0)
            && nogood.iter().all(|&(variable, value)| value < self.variables[variable as usize].values);
        if can_hold {
            self.nogoods.push(nogood.iter().copied());
        }
    }

    /// Returns a function that imposes `table` on any variables.
    pub fn imposer(table: Table) -> impl Fn(&mut Self, Vec<u32>) + use<> {
        let forbidden: Vec<usize> =
            (0..table.allowed.len()).filter(|&index| !table.allowed[index]).take(FEW_FORBIDDEN + 1).collect();
        let table = Arc::new(table);
        move |system, scope| {
            if forbidden.len() > FEW_FORBIDDEN {
                system.tables.push((scope, table.clone()));
                return;
            }
            for &index in &forbidden {
                system.forbid(&mut scope.iter().copied().zip(table.tuple(index)).collect());
            }
        }
    }

    /// The same system with each value one less, for a tabulated one whose variables never take the value 0.
    pub fn without_value_zero(mut self) -> Self {
        for variable in &mut self.variables {
            variable.values -= 1;
            variable.choices.drain(..variable.choices.len().min(1));
        }
        let can_hold = |nogood: &&[(u32, u32)]| nogood.iter().all(|&(_, value)| value > 0);
        let lowered = |&(variable, value): &(u32, u32)| (variable, value - 1);
        self.nogoods = self.nogoods.iter().filter(can_hold).map(|nogood| nogood.iter().map(lowered)).collect();
        let mut imposers = rustc_hash::FxHashMap::default();
        for (scope, table) in std::mem::take(&mut self.tables) {
            let impose = imposers.entry(table).or_insert_with_key(|table| Self::imposer(table.without_value_zero()));
            impose(&mut self, scope);
        }
        for (_, automaton) in &mut self.automata {
            *automaton = Arc::new(automaton.without_value_zero());
        }
        for (_, value) in self.connections.iter_mut().flat_map(|own| &mut own.vertices).flatten() {
            *value -= 1;
        }
        self
    }

    /// Makes every size 0, for a count that does not ask about sizes.
    pub fn drop_sizes(&mut self) {
        for variable in &mut self.variables {
            for choice in &mut variable.choices {
                choice.size = 0;
            }
            if variable.choices.iter().all(|choice| choice.claims.is_empty()) {
                variable.choices = Vec::new();
            }
        }
    }

    /// The cells that its constraints read, a measure of its size. Diagrams and tests are left out.
    pub fn entries(&self) -> usize {
        let claims = self.variables.iter().flat_map(|variable| &variable.choices).map(|choice| choice.claims.len());
        let tables = self.tables.iter().map(|(scope, _)| scope.len());
        let automata = self.automata.iter().map(|(scope, _)| scope.len());
        let connections = self.connections.iter().map(|own| own.vertices.len() + own.edges.len());
        self.nogoods.items().len() + claims.chain(tables).chain(automata).chain(connections).sum::<usize>()
    }

    pub fn claims(&self, variable: usize, value: u32) -> &[u32] {
        self.variables[variable].choices.get(value as usize).map_or(&[], |choice| &choice.claims)
    }

    /// The number of values, if it is the same for all variables.
    pub fn common_domain(&self) -> Option<u32> {
        self.variables
            .first()
            .map(|first| first.values)
            .filter(|&values| self.variables.iter().all(|v| v.values == values))
    }

    /// The base-2 logarithm of the number of assignments.
    pub fn space_bits(&self) -> f64 {
        self.variables.iter().map(|variable| f64::from(variable.values.max(1)).log2()).sum()
    }

    /// The variables of each nogood, then of each table.
    pub fn scopes(&self) -> Groups<u32> {
        let mut scopes: Groups<u32> =
            self.nogoods.iter().map(|nogood| nogood.iter().map(|literal| literal.0)).collect();
        for (scope, _) in &self.tables {
            scopes.push(scope.iter().copied());
        }
        scopes
    }

    /// For each item, the variables that can claim it, ascending, once for each claim.
    pub fn claimants(&self) -> Groups<u32> {
        let claims = self.variables.iter().zip(0..).flat_map(|(variable, number)| {
            variable.choices.iter().flat_map(move |choice| choice.claims.iter().map(move |&item| (item, number)))
        });
        Groups::gather(self.items.len(), claims)
    }

    /// For each item, the variables and values that claim it, ascending, once for each claim.
    pub fn claiming(&self) -> Groups<(u32, u32)> {
        let claims = self.variables.iter().zip(0..).flat_map(|(variable, number)| {
            let choices = variable.choices.iter().zip(0..);
            choices.flat_map(move |(choice, value)| choice.claims.iter().map(move |&item| (item, (number, value))))
        });
        Groups::gather(self.items.len(), claims)
    }

    /// Shows each set of variables that a constraint or an item ties together.
    pub fn for_each_tie(&self, mut visit: impl FnMut(&[u32])) {
        let claimants = self.claimants();
        let mut named = Vec::new();
        for constraint in self.constraints() {
            visit(match constraint {
                Constraint::Nogood(nogood) => {
                    named.clear();
                    named.extend(nogood.iter().map(|&(variable, _)| variable));
                    &named
                }
                Constraint::Connection(connection) => {
                    named.clear();
                    named.extend(connection.variables());
                    &named
                }
                Constraint::Item(item, _) => &claimants[item],
                Constraint::Table(scope, _)
                | Constraint::Automaton(scope, _)
                | Constraint::Diagram(scope, _)
                | Constraint::Test(scope, _) => scope,
            });
        }
    }

    /// Joins those of some classes of variables that a constraint ties. Gives each class's component, and their number.
    pub fn components(&self, classes: usize, class_of: impl Fn(u32) -> u32) -> (Vec<u32>, usize) {
        let mut partition = Partition::new(classes);
        self.for_each_tie(|scope| partition.join(scope.iter().map(|&variable| class_of(variable))));
        partition.numbered()
    }

    /// Whether a tabulated system allows these values. Items are not looked at.
    pub fn allows(&self, values: &[u32]) -> bool {
        let value_of = |variable: u32| values[variable as usize];
        (0..self.nogoods.len() + self.tables.len()).all(|constraint| self.holds(constraint, value_of))
            && self.automata.iter().all(|(scope, automaton)| automaton.allows(scope.iter().copied().map(value_of)))
            && self.connections.iter().all(|connection| connection.holds(value_of))
    }

    /// Whether the constraint of this number, as in `scopes`, holds.
    pub fn holds(&self, constraint: usize, value_of: impl Fn(u32) -> u32) -> bool {
        match constraint.checked_sub(self.nogoods.len()) {
            None => self.nogoods[constraint].iter().any(|&(variable, value)| value_of(variable) != value),
            Some(table) => self.tables[table].1.allows(self.tables[table].0.iter().map(|&variable| value_of(variable))),
        }
    }

    /// The constraints, as in `scopes`, that each variable is the last of.
    pub fn completed_by(&self) -> Groups<u32> {
        let scopes = self.scopes();
        Groups::gather(
            self.len(),
            scopes.iter().zip(0..).filter_map(|(scope, number)| Some((*scope.iter().max()?, number))),
        )
    }

    /// Whether a constraint fails with no variable at all.
    pub fn is_void(&self) -> bool {
        let claimants = self.claimants();
        self.nogoods.iter().any(<[_]>::is_empty)
            || (0..self.items.len()).any(|item| self.items[item].least > 0 && claimants[item].is_empty())
    }
}
