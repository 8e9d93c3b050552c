//! Whether a system stays the same when its variables move or its values are renamed.
//!
//! Invariant: a yes is never wrong, though a symmetry can be missed. Takes a sort of the constraints. Checked against
//! counts with no symmetry.

use std::collections::BTreeSet;
use std::sync::Arc;

use qipan_core::{Control, Range, Result};
use rustc_hash::FxHashSet;

use super::constraint::too_many_cases;
use super::{Constraint, System, Table};

impl System {
    /// Whether the constraints stay the same when the `radix` values of every variable are renamed by a permutation.
    /// Items, automata and connections come from rules that their emitter compares.
    pub fn survives_renaming(&self, radix: usize, rename: impl Fn(u32) -> u32 + Copy) -> Result<bool> {
        let nogoods: FxHashSet<&[(u32, u32)]> = self.nogoods.iter().collect();
        // Many uses of a rule share one table or diagram.
        let mut tables = BTreeSet::new();
        let mut diagrams = FxHashSet::default();
        for constraint in self.constraints() {
            let survives = match constraint {
                Constraint::Nogood(nogood) => {
                    let renamed: Vec<_> = nogood.iter().map(|&(variable, value)| (variable, rename(value))).collect();
                    nogoods.contains(&renamed[..])
                }
                Constraint::Item(..) | Constraint::Automaton(..) | Constraint::Connection(_) => true,
                Constraint::Table(_, table) => {
                    let is_kept = |at: usize| table.allowed[at] == table.allows(table.tuple(at).map(rename));
                    !tables.insert(&**table) || (0..table.allowed.len()).all(is_kept)
                }
                Constraint::Diagram(_, diagram) => {
                    !diagrams.insert(Arc::as_ptr(diagram)) || diagram.survives_renaming(radix, rename)
                }
                Constraint::Test(scope, _) => return Err(too_many_cases(radix, scope)),
            };
            if !survives {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether the system reads the same from its last variable to its first. It must be canonical and local.
    pub fn is_palindrome(&self) -> bool {
        let backwards = self.reordered(&(0..self.len() as u32).rev().collect::<Vec<_>>());
        backwards.variables == self.variables
            && backwards.nogoods == self.nogoods
            && backwards.sorted_tables(Table::MAX_PROJECTED) == self.sorted_tables(Table::MAX_PROJECTED)
    }

    /// The fewest first variables that, with as many last ones, hold every nogood and table between them.
    pub fn halfway(&self) -> usize {
        let len = self.len() as u32;
        let needed = |scope: &[u32]| Some((scope.iter().max()? + 1).min(len - scope.iter().min()?));
        self.scopes().iter().filter_map(needed).fold(len.div_ceil(2), u32::max) as usize
    }

    /// Whether the constraints stay the same when each variable moves to its image.
    /// Connections are left to their emitter, which knows what their vertices stand for.
    pub fn survives_moving(&self, images: &[u32], control: &Control) -> Result<bool> {
        if self.is_void() {
            return Ok(true);
        }
        let own = self.reordered(&(0..self.len() as u32).collect::<Vec<_>>());
        let moved = self.reordered(images);
        // Every field is named, so that a new one cannot be left out.
        let Self { nogoods, automata, variables: _, items: _, tables: _, diagrams: _, tests: _, connections: _ } = &own;
        Ok(*nogoods == moved.nogoods
            && *automata == moved.automata
            && own.unnumbered_items() == moved.unnumbered_items()
            && own.sorted_tables(usize::MAX) == moved.sorted_tables(usize::MAX)
            && self.diagrams_survive_moving(images, control)?)
    }

    /// Each item's range, and the assignments that claim it.
    fn unnumbered_items(&self) -> BTreeSet<(Range, Vec<(u32, u32)>)> {
        self.items.iter().copied().zip(self.claiming().iter().map(<[_]>::to_vec)).collect()
    }

    /// Keeps only the solutions in which each variable's image has the variable's value, renamed.
    /// Any variables past those of `images` follow from the others.
    pub fn tie(&mut self, images: &[u32], renamed: &[u8]) {
        for (&image, variable) in images.iter().zip(0..) {
            for (&kept, value) in renamed.iter().zip(0..) {
                for other in (0..renamed.len() as u32).filter(|&other| other != u32::from(kept)) {
                    self.forbid(&mut vec![(variable, value), (image, other)]);
                }
            }
        }
        // An orbit is swept together, at the site of its first variable.
        for first in 0..images.len() {
            let mut member = images[first] as usize;
            while member > first {
                self.variables[member].site = self.variables[first].site;
                member = images[member] as usize;
            }
        }
    }

    /// The tables with their variables in ascending order, unless they are past `largest`, so that mirror images compare equal.
    fn sorted_tables(&self, largest: usize) -> BTreeSet<(Vec<u32>, Arc<[bool]>)> {
        let mut cache = rustc_hash::FxHashMap::default();
        let sort = |(scope, table): &(Vec<u32>, Arc<Table>)| {
            let mut sorted = scope.clone();
            sorted.sort_unstable();
            let from: Vec<usize> =
                scope.iter().map(|variable| sorted.partition_point(|other| other < variable)).collect();
            if table.allowed.len() > largest {
                return (scope.clone(), table.allowed.clone());
            }
            let entry = |index| {
                let tuple: Vec<u32> = table.tuple(index).collect();
                table.allows(from.iter().map(|&position| tuple[position]))
            };
            let allowed = cache
                .entry((table.clone(), from.clone()))
                .or_insert_with(|| (0..table.allowed.len()).map(entry).collect());
            (sorted, Arc::clone(allowed))
        };
        self.tables.iter().map(sort).collect()
    }
}
