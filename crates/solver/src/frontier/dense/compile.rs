//! Compiles a system into a circuit: a slot for each variable, and a gate for each step.
//!
//! Invariant: a variable holds its slot from its own step until the last constraint that reads it. Takes time linear in
//! the gates' entries. Checked against backtracking.

use std::ops::Range;

use super::{Circuit, Gate, schedule};
use crate::frontier::profile::last_uses;
use crate::system::System;
use qipan_core::Groups;

/// The most entries in one gate's matrix list. Past it, the masks outgrow the cache.
const MAX_GATE: usize = 1 << 14;
/// Tables with this many bits of index are large enough to gain from a better order, and can exist.
const WORTH_REORDERING: Range<f64> = 14.0..48.0;

/// A variable that stays in the table to the end, and its mirror image.
#[derive(Clone, Copy)]
struct Shared {
    variable: usize,
    image: usize,
}

impl Circuit {
    /// `None` if the system does not suit a dense table.
    pub fn new(system: &System, symmetry: bool) -> Option<Self> {
        let radix = system.common_domain().filter(|&values| values > 1 && system.is_local())? as usize;
        let whole = narrowest(system, radix, system.len())?;
        if !symmetry || !whole.is_binary() || whole.slots >= u64::BITS as usize {
            return Some(whole);
        }
        let halfway = narrowest(system, radix, system.halfway());
        let circuit = halfway.filter(|half| half.slots <= whole.slots && system.is_palindrome()).unwrap_or(whole);
        Some(Self { halved: system.survives_renaming(2, |value| 1 - value).ok()?, ..circuit })
    }
}

/// The gates for the first `stop` variables, in their own order or one that needs fewer slots. If that is not all of
/// them, those that also lie among the last `stop` are shared with the mirror image.
fn narrowest(system: &System, radix: usize, stop: usize) -> Option<Circuit> {
    let kept = if stop < system.len() { system.len() - stop..stop } else { 0..0 };
    let shared: Vec<Shared> =
        kept.clone().map(|variable| Shared { variable, image: system.len() - 1 - variable }).collect();
    let plain = compile(system, radix, stop, &shared)?;
    if !WORTH_REORDERING.contains(&plain.entries().log2()) {
        return Some(plain);
    }
    let order = schedule::thrifty(system, stop, &kept, plain.slots / 2);
    let place = |variable: usize| order.iter().position(|&other| other as usize == variable).unwrap_or_default();
    let mut moved: Vec<Shared> =
        shared.iter().map(|own| Shared { variable: place(own.variable), image: place(own.image) }).collect();
    moved.sort_unstable_by_key(|shared| shared.variable);
    let reordered = compile(&system.reordered(&order), radix, stop, &moved);
    reordered.filter(|reordered| reordered.slots < plain.slots).or(Some(plain))
}

/// `shared` is ascending. `None` if a gate would be too large.
fn compile(system: &System, radix: usize, stop: usize, shared: &[Shared]) -> Option<Circuit> {
    // Even the gate that sums a variable out has this many entries.
    if radix * radix > MAX_GATE {
        return None;
    }
    let scopes = system.scopes();
    let completed = system.completed_by();
    let inside = scopes.iter().filter(|scope| scope.iter().all(|&variable| (variable as usize) < stop));
    let mut last_use = last_uses(stop, &inside.map(|scope| scope.iter().copied()).collect(), |variable| variable);
    for shared in shared {
        last_use[shared.variable] = u32::MAX;
    }

    let mut circuit = Circuit { radix, slots: 0, gates: Vec::new(), halved: false, mirror: None };
    let mut slot_of = Vec::new();
    let mut empty_slots = Vec::new();
    for variable in 0..stop {
        let ends_here = |other: &usize| last_use[*other] as usize == variable;
        let constraints = &completed[variable];
        let mut controls = others_read(&scopes, constraints, variable);
        // The new variable takes the slot of one that nothing reads after it, or else an empty one.
        let replaced = controls.iter().position(ends_here).map(|at| controls.remove(at));
        let target = replaced.map(|old| slot_of[old]).or_else(|| empty_slots.pop()).unwrap_or(circuit.slots);
        circuit.slots = circuit.slots.max(target + 1);
        slot_of.push(target);

        if !constraints.is_empty() {
            let new = NewVariable { variable, replaces: replaced.is_some(), controls: &controls, constraints };
            let passes = new.passes(system, radix)?;
            circuit.gates.push(Gate {
                target,
                controls: controls.iter().map(|&other| slot_of[other]).collect(),
                passes,
            });
        }
        // A gate that passes everything sums a variable out.
        for ended in controls.into_iter().chain([variable]).filter(ends_here) {
            circuit.gates.push(Gate {
                target: slot_of[ended],
                controls: Vec::new(),
                passes: vec![true; radix * radix],
            });
            empty_slots.push(slot_of[ended]);
        }
    }
    let slots = |shared: &Shared| (slot_of[shared.variable], slot_of[shared.image]);
    circuit.mirror = (stop < system.len()).then(|| shared.iter().map(slots).collect());
    Some(circuit)
}

/// The variables of these constraints but one, ascending.
fn others_read(scopes: &Groups<u32>, constraints: &[u32], own: usize) -> Vec<usize> {
    let all = constraints.iter().flat_map(|&constraint| &scopes[constraint as usize]);
    let mut read: Vec<usize> = all.map(|&variable| variable as usize).filter(|&variable| variable != own).collect();
    read.sort_unstable();
    read.dedup();
    read
}

/// A new variable, with the constraints that it completes.
struct NewVariable<'a> {
    variable: usize,
    /// Whether its slot holds another variable of those constraints, and is not empty.
    replaces: bool,
    /// The rest of their variables, ascending.
    controls: &'a [usize],
    constraints: &'a [u32],
}

impl NewVariable<'_> {
    /// An entry's digits are, from the lowest: the new value, the slot's old one, and the controls.
    fn passes(&self, system: &System, radix: usize) -> Option<Vec<bool>> {
        let entries = radix.checked_pow(self.controls.len() as u32 + 2).filter(|&entries| entries <= MAX_GATE)?;
        let passes = |entry: usize| {
            let digit = |place: usize| (entry / radix.pow(place as u32) % radix) as u32;
            let new = digit(0);
            let old = digit(1);
            let value_of = |other: u32| match self.controls.binary_search(&(other as usize)) {
                Ok(control) => digit(control + 2),
                Err(_) if other as usize == self.variable => new,
                Err(_) => old,
            };
            // An empty slot has the same entry at every digit, and only one of them may count.
            (self.replaces || new == old)
                && self.constraints.iter().all(|&constraint| system.holds(constraint as usize, value_of))
        };
        Some((0..entries).map(passes).collect())
    }
}
