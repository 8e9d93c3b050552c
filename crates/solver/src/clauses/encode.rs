//! A system as clauses. Each constraint is written so that unit propagation prunes all that it can.
//!
//! A range is a totalizer (Bailleux and Boufkhad), and a table or an automaton has a literal for each
//! state and each arc.
//! Invariant: a solution of the system extends to the clauses' own variables. A range over n literals takes O(n²)
//! clauses at most. Checked against enumeration.

use batsat::Lit;
use rustc_hash::FxHashMap;

use super::Clauses;
use crate::system::{Automaton, Constraint, REJECT, System, not_tabulated};
use qipan_core::{Control, Range, Result, phrase};

/// Up to this many literals, "at most one" is a clause for each pair.
const MOST_PAIRED: usize = 25;
/// A table on up to this many bits is its least nogoods, which need no further variables.
const MOST_BITS: usize = 7;
/// Measured memory of a short clause with its watches, and of a variable.
const BYTES_PER_CLAUSE: f64 = 64.0;
const BYTES_PER_VARIABLE: f64 = 120.0;

pub(super) fn counter_bytes(literals: usize, cap: usize) -> f64 {
    2.0 * BYTES_PER_CLAUSE * literals as f64 * cap as f64
}

impl Clauses {
    pub(super) fn encode(&mut self, system: &System, control: &Control) -> Result<()> {
        let before = control.in_use();
        let values: f64 = system.variables.iter().map(|variable| f64::from(variable.values)).sum();
        control.reserve(
            BYTES_PER_VARIABLE * values + BYTES_PER_CLAUSE * system.nogoods.len() as f64,
            phrase!("the clauses"),
        )?;
        for (number, variable) in system.variables.iter().enumerate() {
            control.check_at(number)?;
            self.add_variable(variable.values);
        }
        let claiming = system.claiming();
        let mut automata = FxHashMap::default();
        let mut least_nogoods = FxHashMap::default();
        for (number, constraint) in system.constraints().enumerate() {
            control.check_at(number)?;
            match constraint {
                Constraint::Nogood(nogood) => self.forbid(nogood.iter().copied()),
                Constraint::Item(item, range) => {
                    // The solver's arrays double as they grow.
                    let growth = control.in_use().saturating_sub(before);
                    self.add_item(&claiming[item], range, growth as f64, control)?;
                }
                Constraint::Table(scope, table) if table.radix == 2 && table.arity <= MOST_BITS => {
                    for nogood in least_nogoods.entry(table).or_insert_with(|| table.least_nogoods()).iter() {
                        self.forbid(nogood.iter().map(|&(place, value)| (scope[place], value)));
                    }
                }
                Constraint::Table(scope, table) => {
                    let automaton = automata.entry(table).or_insert_with(|| Automaton::of_table(table));
                    self.add_automaton(automaton, scope.iter().rev(), control)?;
                }
                Constraint::Automaton(scope, automaton) => self.add_automaton(automaton, scope.iter(), control)?,
                Constraint::Connection(connection) => self.add_connection(connection, control)?,
                Constraint::Diagram(..) | Constraint::Test(..) => return Err(not_tabulated()),
            }
        }
        Ok(())
    }

    fn add_item(&mut self, claims: &[(u32, u32)], range: Range, growth: f64, control: &Control) -> Result<()> {
        let cap = if range.most as usize >= claims.len() { range.least } else { range.most + 1 };
        control.check()?;
        control.reserve(growth + counter_bytes(claims.len(), cap as usize), phrase!("the clauses"))?;
        let literals: Vec<Lit> = claims.iter().map(|&claim| self.literal(claim)).collect();
        self.add_range(&literals, range);
        Ok(())
    }

    fn add_variable(&mut self, values: u32) {
        if values == 2 {
            let literal = self.fresh() ^ self.random.as_mut().is_some_and(|random| random.index(2) == 1);
            return self.literals.push([!literal, literal]);
        }
        let literals: Vec<Lit> = (0..values).map(|_| self.fresh()).collect();
        self.add_range(&literals, Range::EXACTLY_ONE);
        self.literals.push(literals);
    }

    pub(super) fn add_range(&mut self, literals: &[Lit], range: Range) {
        let mut least = range.least as usize;
        let mut most = Some(range.most as usize).filter(|&most| most < literals.len());
        if least == 1 {
            self.add(literals.iter().copied());
            least = 0;
        }
        if literals.len() <= MOST_PAIRED && most.take_if(|most| *most == 1).is_some() {
            for (place, &one) in literals.iter().enumerate() {
                for &other in &literals[..place] {
                    self.add([!one, !other]);
                }
            }
        }
        if least > 0 || most.is_some() {
            let counter = super::Counter(self.totalizer(literals, least.max(most.map_or(0, |most| most + 1))));
            self.require_at_least(&counter, least);
            self.require_at_most(&counter, most.unwrap_or(usize::MAX));
        }
    }

    /// Literals that hold exactly when at least 1, 2, … `cap` of these do.
    pub(super) fn totalizer(&mut self, literals: &[Lit], cap: usize) -> Vec<Lit> {
        if literals.len() <= 1 {
            return literals.to_vec();
        }
        let (left, right) = literals.split_at(literals.len() / 2);
        let left = self.totalizer(left, cap);
        let right = self.totalizer(right, cap);
        let sum: Vec<Lit> = (0..cap.min(left.len() + right.len())).map(|_| self.fresh()).collect();
        let at_least = |counts: &[Lit], count: usize| count.checked_sub(1).map(|place| counts[place]);
        for from_left in 0..=left.len() {
            for from_right in 0..=right.len() {
                let total = from_left + from_right;
                if (1..=sum.len()).contains(&total) {
                    let parts = at_least(&left, from_left).into_iter().chain(at_least(&right, from_right));
                    self.add(parts.map(|part| !part).chain([sum[total - 1]]));
                }
                if total < sum.len() {
                    let more = left.get(from_left).into_iter().chain(right.get(from_right));
                    self.add(more.copied().chain([!sum[total]]));
                }
            }
        }
        sum
    }

    fn add_automaton<'a>(
        &mut self,
        automaton: &Automaton,
        scope: impl Iterator<Item = &'a u32>,
        control: &Control,
    ) -> Result<()> {
        if automaton.accepts_nothing() {
            self.add([]);
            return Ok(());
        }
        let arcs: usize = automaton.layers.iter().map(Vec::len).sum();
        control.check()?;
        control.reserve((BYTES_PER_VARIABLE + 5.0 * BYTES_PER_CLAUSE) * arcs as f64, phrase!("the clauses"))?;
        let radix = automaton.radix;
        let mut states = vec![self.fresh()];
        self.add([states[0]]);
        for (depth, (layer, &variable)) in automaton.layers.iter().zip(scope).enumerate() {
            let later: Vec<Lit> = (0..automaton.states(depth + 1)).map(|_| self.fresh()).collect();
            let values = self.literals[variable as usize].to_vec();
            // Each state and each value holds only if one of its arcs does.
            let supports = |literals: &[Lit]| literals.iter().map(|&literal| vec![!literal]).collect::<Vec<_>>();
            let [mut leaving, mut reading, mut entering] =
                [&states, &values, &later].map(|literals| supports(literals));
            for (place, &next) in layer.iter().enumerate().filter(|(_, next)| **next != REJECT) {
                let arc = self.fresh();
                for support in [&mut leaving[place / radix], &mut reading[place % radix], &mut entering[next as usize]]
                {
                    self.add([!arc, !support[0]]);
                    support.push(arc);
                }
            }
            for support in leaving.into_iter().chain(reading).chain(entering) {
                self.add(support);
            }
            states = later;
        }
        Ok(())
    }
}
