//! Nogoods and tables as diagrams, so that a sweep holds what they still need and not the values behind that.
//!
//! Invariant: the solutions stay the same, and each new diagram reads its variables in ascending order. Equal
//! constraints share one diagram, so this takes time linear in the constraints plus the distinct tables. Checked against
//! backtracking.

use std::collections::BTreeMap;
use std::sync::Arc;

use qipan_core::{Control, Groups, Result};
use rustc_hash::FxHashMap;

use super::{Diagram, Inputs, REJECT, System, Table};

/// Kept from one system to the next, by the order in which a table's positions are read.
pub type TableDiagrams = BTreeMap<(Arc<Table>, Vec<usize>), Arc<Diagram>>;

/// For each of some nogoods, the value that it names at each level, if any.
type Pattern = Vec<Vec<Option<u32>>>;

impl System {
    /// A void system stays as it is.
    pub fn by_residuals(&self, known: &mut TableDiagrams, control: &Control) -> Result<Self> {
        let mut system = self.clone();
        if self.is_void() {
            return Ok(system);
        }
        system.nogoods = Groups::default();
        // One diagram takes all the nogoods that end at a variable, so that states differ only in what they forbid there.
        let by_last =
            Groups::gather(self.len(), self.nogoods.iter().map(|nogood| (nogood[nogood.len() - 1].0, nogood)));
        let mut patterns = FxHashMap::default();
        for (number, nogoods) in by_last.iter().filter(|nogoods| !nogoods.is_empty()).enumerate() {
            control.check_at(number)?;
            let (scope, pattern) = pattern(nogoods);
            let inputs = |&variable: &u32| Inputs::one(self.variables[variable as usize].values as usize);
            let key = (scope.iter().map(inputs).collect::<Vec<Inputs>>(), pattern);
            if !patterns.contains_key(&key) {
                patterns.insert(key.clone(), Arc::new(avoiding(&key.1, &key.0, control)?));
            }
            system.diagrams.push((scope, patterns[&key].clone()));
        }
        for (number, (mut scope, table)) in std::mem::take(&mut system.tables).into_iter().enumerate() {
            control.check_at(number)?;
            let mut order: Vec<usize> = (0..scope.len()).collect();
            order.sort_unstable_by_key(|&position| (scope[position], position));
            scope.sort_unstable();
            let diagram = known.entry((table, order)).or_insert_with_key(|(table, order)| {
                let entry = |index: usize| if table.allowed[index] { 0 } else { REJECT };
                Arc::new(Diagram::of_table(entry, vec![0], table.radix, order))
            });
            system.diagrams.push((scope, diagram.clone()));
        }
        Ok(system)
    }
}

/// With the nogoods' variables, ascending.
fn pattern(nogoods: &[&[(u32, u32)]]) -> (Vec<u32>, Pattern) {
    let mut scope: Vec<u32> = nogoods.iter().copied().flatten().map(|&(variable, _)| variable).collect();
    scope.sort_unstable();
    scope.dedup();
    let named = |nogood: &[(u32, u32)], variable: u32| nogood.iter().find(|own| own.0 == variable).map(|own| own.1);
    let pattern =
        nogoods.iter().map(|nogood| scope.iter().map(|&variable| named(nogood, variable)).collect()).collect();
    (scope, pattern)
}

/// A state is the nogoods that match so far.
fn avoiding(nogoods: &Pattern, inputs: &[Inputs], control: &Control) -> Result<Diagram> {
    let next = |level: usize, matching: &Vec<usize>| {
        let still = |value: u32| {
            let matches = |&nogood: &usize| nogoods[nogood][level].is_none_or(|named| named == value);
            Some(matching.iter().copied().filter(matches).collect())
        };
        Ok((0..inputs[level].tuples as u32).map(still).collect())
    };
    let end = |matching: &Vec<usize>| Ok(matching.is_empty().then_some(0));
    Diagram::new(inputs, (0..nogoods.len()).collect(), next, end, control)
}
