//! A dense table whose digits are the states of lines, swept one whole layer at a time.
//!
//! Each thread of a [`Weave`] that is under way owns a digit: its automaton's state, with the value that it read last.
//! A layer first takes each digit over its thread's next variable, by a small matrix. Then it multiplies each entry by
//! the number of ways to complete the layer around the values that its digits hold. So the layer's own automaton needs
//! no digit, which would multiply the table by its states.
//!
//! Invariant: an entry counts the ways to fill the layers so far that lead to its digits. A layer takes time linear in
//! the entries times the digits, in about one trip through memory for every three digits. Checked against backtracking.

mod digits;
mod pass;
mod split;
mod weights;

use std::sync::Arc;

use qipan_core::{Phrase, Result, Tally, phrase};
use serde::Serialize;

use super::word::{Entries, Word, entry_bytes, is_narrow};
use super::{BlockSize, DenseTable, SLOWER_WHEN_WIDE, Split};
use crate::frontier::weave::Weave;
use crate::job::{Monitor, Part, damaged_table, identity};
use crate::system::Automaton;
use digits::Gate;
use pass::{Input, Pass};

/// Measured time for an entry to go through memory, and through one gate.
const SECONDS_PER_TRIP: f64 = 1.5e-9;
const SECONDS_PER_GATE: f64 = 2.5e-10;
/// And for the weight of one pattern of values.
const SECONDS_PER_PATTERN: f64 = 5e-8;

#[derive(Serialize)]
struct LayerGates {
    /// One for each digit that is in use before it or after it, the most significant first.
    gates: Vec<Arc<Gate>>,
    /// For each of the layer's variables, the gate whose digit holds its value, if any.
    holders: Vec<Option<usize>>,
    automaton: Arc<Automaton>,
}

#[derive(Serialize)]
pub struct LayeredTable {
    layers: Vec<LayerGates>,
    passes: Vec<Pass>,
    /// Whether reversing the order of the values changes nothing. The table then reads the same backwards, and only its
    /// first half is kept.
    halved: bool,
}

impl LayeredTable {
    pub fn new(weave: &Weave, symmetry: bool) -> Self {
        let mut automata =
            weave.threads.iter().map(|own| &own.automaton).chain(weave.layers.iter().map(|own| &own.automaton));
        let halved = symmetry && weave.radix.is_multiple_of(2) && automata.all(|own| own.mirror_states().is_some());
        let layers = digits::layers(weave, halved);
        let passes = layers.iter().enumerate().flat_map(|(number, layer)| Pass::all(number, layer)).collect();
        Self { layers, passes, halved }
    }

    /// The entries that are kept after a pass.
    fn kept(&self, pass: &Pass) -> f64 {
        let rows = if self.halved { (pass.rows / 2.0).ceil() } else { pass.rows };
        rows * pass.new as f64
    }

    fn most_kept(&self) -> f64 {
        self.passes.iter().map(|pass| self.kept(pass)).fold(1.0, f64::max)
    }

    /// On one core, with narrow entries.
    pub fn seconds(&self) -> f64 {
        let of_pass = |pass: &Pass| self.kept(pass) * (SECONDS_PER_TRIP + SECONDS_PER_GATE * pass.gates.len() as f64);
        let of_weights = |layer: &LayerGates| SECONDS_PER_PATTERN * layer.patterns();
        self.passes.iter().map(of_pass).chain(self.layers.iter().map(of_weights)).sum::<f64>().min(1e300)
    }

    pub fn describe(&self) -> Phrase {
        let bits = format!("{:.0}", self.most_kept().log2().ceil());
        phrase!("a dense table of at most 2^{bits} states, with a digit for each line that crosses the sweep", bits)
            + phrase!(", halved by swapping the colours").when(self.halved)
    }

    fn count<W: Word>(&self, modulus: W, monitor: &Monitor) -> Result<u64> {
        let capacity = self.most_kept() as usize;
        monitor.count_states(capacity);
        let (mut table, done) = Entries::open(capacity, modulus, monitor)?;
        let expected = done.checked_sub(1).map_or(Some(1.0), |last| Some(self.kept(self.passes.get(last)?)));
        if expected != Some(table.in_use().len() as f64) {
            return Err(damaged_table());
        }
        let mut spare = Entries::zeros(capacity, monitor)?;
        let work: f64 = self.passes.iter().map(|pass| self.kept(pass)).sum();
        let mut work_done: f64 = self.passes[..done].iter().map(|pass| self.kept(pass)).sum();
        for (number, pass) in self.passes.iter().enumerate().skip(done) {
            let input = Input { entries: table.in_use(), rows: pass.rows as usize, first_row: 0 };
            let output = spare.use_first(self.kept(pass) as usize);
            pass.run(&self.layers[pass.layer], &input, output, modulus, monitor)?;
            std::mem::swap(&mut table, &mut spare);
            work_done += self.kept(pass);
            monitor.tick(number + 1, work_done / work, |save| table.save(save))?;
        }
        Ok(table.in_use()[0].into())
    }
}

/// One sweep of a table.
#[derive(Clone)]
pub struct LayeredResidue {
    pub table: Arc<LayeredTable>,
    pub modulus: u64,
}

impl DenseTable for LayeredResidue {
    fn modulus(&self) -> u64 {
        self.modulus
    }

    /// A pass reads one table and writes another.
    fn bytes(&self) -> f64 {
        let weights = self.table.layers.iter().map(LayerGates::patterns).fold(0.0, f64::max);
        2.0 * (self.table.most_kept() + weights) * entry_bytes(self.modulus) as f64
    }

    fn split(&self, size: BlockSize) -> Box<dyn Split> {
        Box::new(split::SplitLayers::new(self.clone(), size))
    }
}

impl Part for LayeredResidue {
    fn identity(&self) -> String {
        identity(&("layered", &*self.table, self.modulus))
    }

    fn seconds(&self) -> f64 {
        self.table.seconds() * if is_narrow(self.modulus) { 1.0 } else { SLOWER_WHEN_WIDE }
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
            true => self.table.count(self.modulus as u32, monitor)?,
            false => self.table.count(self.modulus, monitor)?,
        };
        Ok(vec![residue.into()])
    }
}
