//! A sweep over a table with an entry for every frontier state, updated in place modulo one number.
//!
//! Each frontier variable owns a digit of the index, its slot. A new variable takes the slot of one
//! that it makes obsolete, so a step is a small matrix applied along one digit: a gate. The table
//! does not depend on an empty slot's digit. Invariant: an entry counts the ways to fill the variables swept so far that
//! agree with its digits. Takes time linear in the entries times the gates. Checked against backtracking.

mod binary;
mod blocks;
mod compile;
mod kernel;
mod layered;
mod meet;
pub mod plugs;
mod radix;
mod schedule;
mod split;
mod splitting;
mod word;

use std::sync::Arc;

use serde::Serialize;

use crate::job::{Monitor, Part, damaged_table, identity};
pub use layered::{LayeredResidue, LayeredTable};
use qipan_core::{Phrase, Result, Tally, phrase};
pub use splitting::{BlockSize, DenseTable, MAX_BLOCKS, Split};
use word::{Entries, Word, entry_bytes, is_narrow};

/// Measured time for one gate on one entry.
const SECONDS_BINARY: f64 = 2.4e-10;
const SECONDS_RADIX: f64 = 1e-9;
/// Entries of 64 bits take this many times as long.
const SLOWER_WHEN_WIDE: f64 = 3.0;

#[derive(Serialize)]
pub struct Gate {
    target: usize,
    controls: Vec<usize>,
    /// Whether old digit `o` adds to new digit `n` when the controls spell `c`, first control
    /// lowest: the entry at `(c * radix + o) * radix + n`.
    passes: Vec<bool>,
}

/// The gates of a whole sweep. Stored work is named by a digest of these fields, so they must not change.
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
    /// Whether the tuned two-colour kernel applies.
    fn is_binary(&self) -> bool {
        self.radix == 2 && self.slots > kernel::CHUNK_BITS
    }

    /// Of an entry's index.
    fn digits(&self) -> usize {
        self.slots - usize::from(self.halved)
    }

    fn entries(&self) -> f64 {
        (self.radix as f64).powi(self.digits() as i32)
    }

    /// The table's size with the narrowest entries.
    pub fn least_bytes(&self) -> f64 {
        self.entries() * size_of::<u32>() as f64
    }

    /// On one core, with narrow entries.
    pub fn seconds(&self) -> f64 {
        let each = if self.is_binary() { SECONDS_BINARY } else { SECONDS_RADIX };
        (self.entries() * self.gates.len() as f64 * each).min(1e300)
    }

    pub fn describe(&self) -> Phrase {
        phrase!("a dense table of {radix}^{digits} states", radix = self.radix, digits = self.digits())
            + phrase!(", halved by swapping the colours").when(self.halved)
            + phrase!(", swept to the middle and joined with its mirror image").when(self.mirror.is_some())
    }

    /// Puts the entries through the gates, of which so many are `done`.
    fn apply<W: Word>(&self, done: usize, entries: &mut Entries<W>, modulus: W, monitor: &Monitor) -> Result<()> {
        let run = if self.is_binary() { binary::run } else { radix::run };
        run(self, done, entries, modulus, monitor)
    }

    fn count<W: Word>(&self, modulus: W, monitor: &Monitor) -> Result<u64> {
        monitor.count_states(self.entries() as usize);
        let (mut entries, done) = Entries::open(self.entries() as usize, modulus, monitor)?;
        if !(self.entries() as usize).is_multiple_of(entries.in_use().len()) {
            return Err(damaged_table());
        }
        self.apply(done, &mut entries, modulus, monitor)?;
        let table = entries.whole();
        Ok(match &self.mirror {
            Some(mirror) => meet::join(table, mirror, self.halved, modulus.into()),
            // Every slot is empty by now, so all entries are equal.
            None => table[0].into(),
        })
    }
}

/// One sweep of a circuit.
#[derive(Clone)]
pub struct Residue {
    pub circuit: Arc<Circuit>,
    pub modulus: u64,
}

impl DenseTable for Residue {
    fn modulus(&self) -> u64 {
        self.modulus
    }

    fn bytes(&self) -> f64 {
        self.circuit.entries() * entry_bytes(self.modulus) as f64
    }

    fn split(&self, size: BlockSize) -> Box<dyn Split> {
        Box::new(split::SplitTable::new(self, size))
    }
}

impl Part for Residue {
    fn identity(&self) -> String {
        identity(&("dense", &*self.circuit, self.modulus))
    }

    fn seconds(&self) -> f64 {
        self.circuit.seconds() * if is_narrow(self.modulus) { 1.0 } else { SLOWER_WHEN_WIDE }
    }

    fn memory(&self) -> Option<f64> {
        Some(self.bytes())
    }

    fn is_table(&self) -> bool {
        true
    }

    fn as_dense(&self) -> Option<&dyn DenseTable> {
        Some(self)
    }

    fn run(&self, monitor: &Monitor) -> Result<Tally> {
        let residue = match is_narrow(self.modulus) {
            true => self.circuit.count(self.modulus as u32, monitor)?,
            false => self.circuit.count(self.modulus, monitor)?,
        };
        Ok(vec![residue.into()])
    }
}
