//! A sweep over a table with an entry for every frontier state, updated in place modulo one number.
//!
//! Each frontier variable owns a digit of the index, its slot. A new variable takes the slot of one
//! that it makes obsolete, so a step is a small matrix applied along one digit: a gate. The table
//! does not depend on an empty slot's digit. Checked against backtracking.

mod binary;
mod blocks;
mod kernel;
mod meet;
mod radix;
mod schedule;
mod split;
mod word;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use super::System;
use super::order::last_uses;
use crate::engine::job::{Pace, Part, identity};
use crate::model::{Phrase, Result, Tally, phrase};
pub use split::{BlockSize, SplitTable};
use word::{Entries, Word};

/// The most entries in one gate's matrix list. Past it, the masks outgrow the cache.
const MAX_GATE: usize = 1 << 14;
/// Tables with this many bits of index are large enough to gain from a better order, and can exist.
const WORTH_REORDERING: std::ops::Range<f64> = 14.0..48.0;
/// Measured time for one gate on one entry.
const SECONDS_BINARY: f64 = 2.4e-10;
const SECONDS_RADIX: f64 = 1e-9;

#[derive(Serialize)]
pub struct Gate {
    target: usize,
    controls: Vec<usize>,
    /// Whether old digit `o` adds to new digit `n` when the controls spell `c`, first control
    /// lowest: the entry at `(c * radix + o) * radix + n`.
    passes: Vec<bool>,
}

#[derive(Serialize)]
pub struct Circuit {
    radix: usize,
    slots: usize,
    gates: Vec<Gate>,
    /// Whether swapping two colours changes nothing, so that only states with 0 in slot 0 are kept.
    halved: bool,
    /// If the sweep stops half way: each slot in use, and the slot of its mirror image.
    mirror: Option<Vec<(usize, usize)>>,
}

impl Circuit {
    /// `None` if the system does not suit a dense table.
    pub fn new(system: &System, symmetry: bool) -> Option<Self> {
        let radix = system.common_domain().filter(|&values| values > 1 && system.is_local())? as usize;
        let mut circuit = Self::narrowest(system, radix, system.len())?;
        if symmetry && circuit.is_binary() && circuit.slots < u64::BITS as usize {
            let halfway =
                Self::narrowest(system, radix, system.halfway()).filter(|halfway| halfway.slots <= circuit.slots);
            circuit = halfway.filter(|_| system.is_palindrome()).unwrap_or(circuit);
            circuit.halved = system.survives_renaming(|value| 1 - value);
        }
        Some(circuit)
    }

    /// The gates for the first `stop` variables, in their own order or a thriftier one, keeping
    /// those that also lie among the last `stop`.
    fn narrowest(system: &System, radix: usize, stop: usize) -> Option<Self> {
        let kept = if stop < system.len() { system.len() - stop..stop } else { 0..0 };
        let plain = Self::sweep(
            system,
            radix,
            stop,
            &kept.clone().map(|variable| (variable, system.len() - 1 - variable)).collect(),
        )?;
        if !WORTH_REORDERING.contains(&plain.entries().log2()) {
            return Some(plain);
        }
        let order = schedule::thrifty(system, stop, &kept, plain.slots / 2);
        let place = |variable: usize| order.iter().position(|&other| other as usize == variable).unwrap_or_default();
        let images = kept.map(|variable| (place(variable), place(system.len() - 1 - variable))).collect();
        Self::sweep(&system.reordered(&order), radix, stop, &images)
            .filter(|thrifty| thrifty.slots < plain.slots)
            .or(Some(plain))
    }

    /// `kept` has the variables that stay in the table, each with its mirror image.
    fn sweep(system: &System, radix: usize, stop: usize, kept: &BTreeMap<usize, usize>) -> Option<Self> {
        let (scopes, completed) = (system.scopes(), system.completed_by());
        let inside = scopes.iter().filter(|scope| scope.iter().all(|&variable| (variable as usize) < stop));
        let last = last_uses(stop, &inside.map(|scope| scope.iter().copied()).collect(), |variable| variable);
        let dies_at = |variable: usize, step: usize| last[variable] as usize == step && !kept.contains_key(&variable);
        let mut circuit = Self { radix, slots: 0, gates: Vec::new(), halved: false, mirror: None };
        let (mut slot_of, mut empty) = (Vec::new(), Vec::new());
        for variable in 0..stop {
            let constraints = &completed[variable];
            let mut read: Vec<usize> =
                constraints.iter().flat_map(|&c| &scopes[c as usize]).map(|&v| v as usize).collect();
            read.sort_unstable();
            read.dedup();
            read.retain(|&other| other != variable);
            let replaced = read.iter().position(|&other| dies_at(other, variable)).map(|at| read.remove(at));
            let target = replaced.map(|old| slot_of[old]).or_else(|| empty.pop()).unwrap_or(circuit.slots);
            circuit.slots = circuit.slots.max(target + 1);
            slot_of.push(target);

            let entries = radix.checked_pow(read.len() as u32 + 2).filter(|&entries| entries <= MAX_GATE)?;
            let passes = (0..entries).map(|entry| {
                let digit = |place: usize| (entry / radix.pow(place as u32) % radix) as u32;
                let value_of = |other: u32| match read.binary_search(&(other as usize)) {
                    Ok(control) => digit(control + 2),
                    Err(_) => digit(usize::from(other as usize != variable)),
                };
                (replaced.is_some() || digit(0) == digit(1))
                    && constraints.iter().all(|&c| system.holds(c as usize, value_of))
            });
            if !constraints.is_empty() {
                circuit.gates.push(Gate {
                    target,
                    passes: passes.collect(),
                    controls: read.iter().map(|&v| slot_of[v]).collect(),
                });
            }
            for dead in read.into_iter().chain([variable]).filter(|&other| dies_at(other, variable)) {
                circuit.gates.push(Gate {
                    target: slot_of[dead],
                    controls: Vec::new(),
                    passes: vec![true; radix * radix],
                });
                empty.push(slot_of[dead]);
            }
        }
        let slots = |(&variable, &image): (&usize, &usize)| (slot_of[variable], slot_of[image]);
        circuit.mirror = (stop < system.len()).then(|| kept.iter().map(slots).collect());
        Some(circuit)
    }

    /// Whether the tuned two-colour kernel applies.
    fn is_binary(&self) -> bool {
        self.radix == 2 && self.slots > kernel::CHUNK_BITS
    }

    fn entries(&self) -> f64 {
        (self.radix as f64).powi((self.slots - usize::from(self.halved)) as i32)
    }

    /// The table's size with the narrowest entries.
    pub fn least_bytes(&self) -> f64 {
        self.entries() * size_of::<u32>() as f64
    }

    pub fn describe(&self) -> Phrase {
        let mut text = phrase!(
            "a dense table of {radix}^{digits} states",
            radix = self.radix,
            digits = self.slots - usize::from(self.halved)
        );
        text += if self.halved { phrase!(", halved by swapping the colours") } else { Phrase::EMPTY };
        text + if self.mirror.is_some() {
            phrase!(", swept to the middle and joined with its mirror image")
        } else {
            Phrase::EMPTY
        }
    }

    /// Puts the entries through the gates, of which so many are `done`.
    fn apply<W: Word>(&self, done: usize, entries: &mut Entries<W>, modulus: W, pace: &Pace) -> Result<()> {
        let run = if self.is_binary() { binary::run } else { radix::run };
        run(self, done, entries, modulus, pace)
    }

    fn count<W: Word>(&self, modulus: W, pace: &Pace) -> Result<u64> {
        pace.count_states(self.entries() as usize);
        let (mut entries, done) = Entries::open(self.entries() as usize, modulus, pace)?;
        self.apply(done, &mut entries, modulus, pace)?;
        let table = entries.whole();
        Ok(self
            .mirror
            .as_ref()
            .map_or(table[0].into(), |mirror| meet::join(table, mirror, self.halved, modulus.into())))
    }
}

/// One sweep of a circuit.
#[derive(Clone)]
pub struct Residue {
    pub circuit: Arc<Circuit>,
    pub modulus: u64,
}

impl Residue {
    /// Two residues must add without overflow.
    fn is_narrow(&self) -> bool {
        self.modulus <= 1 << 31
    }

    pub fn bytes(&self) -> f64 {
        self.circuit.entries() * if self.is_narrow() { size_of::<u32>() } else { size_of::<u64>() } as f64
    }
}

impl Part for Residue {
    fn identity(&self) -> String {
        identity(&("dense", &*self.circuit, self.modulus))
    }

    fn seconds(&self) -> f64 {
        let each = if self.circuit.is_binary() { SECONDS_BINARY } else { SECONDS_RADIX };
        (self.circuit.entries() * self.circuit.gates.len() as f64 * each * if self.is_narrow() { 1.0 } else { 3.0 })
            .min(1e300)
    }

    fn memory(&self) -> Option<f64> {
        Some(self.bytes())
    }

    fn is_table(&self) -> bool {
        true
    }

    fn run(&self, pace: &Pace) -> Result<Tally> {
        let residue = match self.is_narrow() {
            true => self.circuit.count(self.modulus as u32, pace)?,
            false => self.circuit.count(self.modulus, pace)?,
        };
        Ok(vec![residue.into()])
    }
}
