//! The plan for a table that no one machine holds.
//!
//! A few slots are fixed, and their digits name a block. A stage runs the gates up to the first whose target is fixed.
//! Then other slots are fixed: each block is cut into pieces by their digits, and the pieces form the new blocks.
//! Swapping the colours changes no entry of a halved table, so one more slot is fixed there, always at 0.
//!
//! Invariant: no gate of a stage has a fixed target. A regrouping moves every entry once. Checked against the sparse sweep.

use std::ops::Range;

use qipan_core::Result;

use super::splitting::{BlockSize, DenseTable, MAX_BLOCKS, Split};
use super::word::is_narrow;
use super::{Circuit, Residue};
use crate::job::{Monitor, identity};

pub struct Stage {
    /// Ascending. In a halved table the first is always 0.
    pub fixed: Vec<usize>,
    pub gates: Range<usize>,
}

/// A piece of a block of the stage before.
#[derive(Clone, Copy)]
pub struct PieceAddress {
    pub block: usize,
    pub piece: usize,
    /// Whether it has the colours swapped, and so lies backwards.
    pub is_swapped: bool,
}

pub struct SplitTable {
    pub(super) residue: Residue,
    pub(super) stages: Vec<Stage>,
    /// The slots that name a block.
    digits: usize,
}

impl SplitTable {
    pub fn new(residue: &Residue, size: BlockSize) -> Self {
        let circuit = &residue.circuit;
        let mut table = Self { residue: residue.clone(), stages: Vec::new(), digits: 0 };
        // One slot must stay free for the gates.
        let most_digits = circuit.slots.saturating_sub(1 + usize::from(circuit.halved));
        while table.digits < most_digits {
            let may_multiply = table.blocks() * circuit.radix as f64 <= MAX_BLOCKS;
            let are_too_few = may_multiply && table.blocks() < size.least_blocks as f64;
            if !are_too_few && table.bytes() / table.blocks() <= size.most_bytes {
                break;
            }
            table.digits += 1;
        }
        let mut done = 0;
        while done < circuit.gates.len() || table.stages.is_empty() {
            let stage = Stage::longest(circuit, done, table.digits + usize::from(circuit.halved));
            done = stage.gates.end;
            table.stages.push(stage);
        }
        table
    }

    /// The pieces that make up a block of a stage after the first.
    pub(super) fn addresses(&self, stage: usize, block: usize) -> Vec<PieceAddress> {
        let freed = without(&self.stages[stage - 1].fixed, &self.stages[stage].fixed);
        let source = |piece: usize| {
            let mut state = self.state_of(stage, block);
            self.write(&mut state, &freed, piece);
            self.locate(stage - 1, state)
        };
        (0..self.pieces(stage - 1)).map(source).collect()
    }

    /// What a block of the last stage needs for its share of the count: its pieces, each followed by its mirror image.
    /// Without a mirror, the count is the first entry of all.
    pub(super) fn final_addresses(&self, block: usize) -> Vec<PieceAddress> {
        let last = self.stages.len() - 1;
        let state = self.state_of(last, block);
        let Some(mirror) = &self.circuit().mirror else {
            return (block == 0).then(|| self.locate(last, state)).into_iter().collect();
        };
        // The table repeats along an empty slot, and only its digit 0 counts.
        if self.stages[last].fixed.iter().any(|&slot| state[slot] != 0 && self.image(slot).is_none()) {
            return Vec::new();
        }
        let mut sources = Vec::new();
        for piece in 0..self.pieces(last) {
            let mut own = state.clone();
            self.write(&mut own, &self.cut_slots(last), piece);
            let mut mirrored = own.clone();
            for &(slot, image) in mirror {
                mirrored[image] = own[slot];
            }
            sources.extend([self.locate(last, own), self.locate(last, mirrored)]);
        }
        sources
    }

    pub(super) fn circuit(&self) -> &Circuit {
        &self.residue.circuit
    }

    /// The slot of a slot's mirror image, unless it is empty at the end.
    pub(super) fn image(&self, slot: usize) -> Option<usize> {
        self.circuit().mirror.as_ref()?.iter().find(|pair| pair.0 == slot).map(|pair| pair.1)
    }

    /// The slots of a block's own index, the lowest digit first.
    pub(super) fn free_slots(&self, stage: usize) -> Vec<usize> {
        without(&(0..self.circuit().slots).collect::<Vec<_>>(), &self.stages[stage].fixed)
    }

    /// The slots that name a piece: those that the next stage fixes or, at the end, the mirror images of the fixed ones.
    pub(super) fn cut_slots(&self, stage: usize) -> Vec<usize> {
        let fixed = &self.stages[stage].fixed;
        match self.stages.get(stage + 1) {
            Some(next) => without(&next.fixed, fixed),
            None => without(&fixed.iter().filter_map(|&slot| self.image(slot)).collect::<Vec<_>>(), fixed),
        }
    }

    fn naming_slots(&self, stage: usize) -> &[usize] {
        &self.stages[stage].fixed[usize::from(self.circuit().halved)..]
    }

    /// A digit for every slot: the block's in those that name it, and otherwise 0.
    pub(super) fn state_of(&self, stage: usize, block: usize) -> Vec<usize> {
        let mut state = vec![0; self.circuit().slots];
        self.write(&mut state, self.naming_slots(stage), block);
        state
    }

    /// Puts a number's digits in these slots, the lowest first.
    pub(super) fn write(&self, state: &mut [usize], slots: &[usize], mut number: usize) {
        for &slot in slots {
            state[slot] = number % self.circuit().radix;
            number /= self.circuit().radix;
        }
    }

    pub(super) fn read(&self, state: &[usize], slots: &[usize]) -> usize {
        slots.iter().rev().fold(0, |number, &slot| number * self.circuit().radix + state[slot])
    }

    /// The piece that holds a state at the end of a stage.
    fn locate(&self, stage: usize, mut state: Vec<usize>) -> PieceAddress {
        let is_swapped = self.circuit().halved && state[self.stages[stage].fixed[0]] == 1;
        for digit in &mut state {
            *digit ^= usize::from(is_swapped);
        }
        let block = self.read(&state, self.naming_slots(stage));
        PieceAddress { block, piece: self.read(&state, &self.cut_slots(stage)), is_swapped }
    }
}

impl Split for SplitTable {
    fn blocks(&self) -> f64 {
        (self.circuit().radix as f64).powi(self.digits as i32)
    }

    fn bytes(&self) -> f64 {
        self.residue.bytes()
    }

    fn stages(&self) -> usize {
        self.stages.len()
    }

    /// The join with the mirror image is one too.
    fn regroupings(&self) -> (usize, f64) {
        let times = self.stages.len() - usize::from(self.circuit().mirror.is_none());
        (times, times as f64 * self.bytes())
    }

    fn identity(&self) -> String {
        let stages: Vec<_> = self.stages.iter().map(|stage| (&stage.fixed, stage.gates.end)).collect();
        identity(&stages)
    }

    fn pieces(&self, stage: usize) -> usize {
        self.circuit().radix.pow(self.cut_slots(stage).len() as u32)
    }

    fn sources(&self, stage: usize, block: usize) -> Vec<(usize, usize)> {
        let addresses = if stage < self.stages() { self.addresses(stage, block) } else { self.final_addresses(block) };
        addresses.iter().map(|address| (address.block, address.piece)).collect()
    }

    fn run_block(&self, stage: usize, block: usize, pieces: &[&[u8]], monitor: &Monitor) -> Result<Vec<Vec<u8>>> {
        match is_narrow(self.residue.modulus) {
            true => self.run_in(self.residue.modulus as u32, stage, block, pieces, monitor),
            false => self.run_in(self.residue.modulus, stage, block, pieces, monitor),
        }
    }

    fn share(&self, block: usize, pieces: &[&[u8]]) -> Result<u64> {
        match is_narrow(self.residue.modulus) {
            true => self.share_in::<u32>(block, pieces),
            false => self.share_in::<u64>(block, pieces),
        }
    }
}

impl Stage {
    /// From the gate `first`, with so many slots fixed: those whose next gates come last.
    fn longest(circuit: &Circuit, first: usize, fixed: usize) -> Self {
        let next_gate = |slot: usize| {
            (first..circuit.gates.len()).find(|&gate| circuit.gates[gate].target == slot).unwrap_or(circuit.gates.len())
        };
        let mut slots: Vec<usize> = (0..circuit.slots).collect();
        slots.sort_by_cached_key(|&slot| next_gate(slot));
        let mut fixed = slots.split_off(circuit.slots - fixed);
        let end = fixed.first().map_or(circuit.gates.len(), |&slot| next_gate(slot));
        fixed.sort_unstable();
        Self { fixed, gates: first..end }
    }
}

pub fn without(slots: &[usize], others: &[usize]) -> Vec<usize> {
    slots.iter().copied().filter(|slot| !others.contains(slot)).collect()
}
