//! The work on one block of a split table: put it together, run its gates, and cut it up.
//!
//! Invariant: a piece is its entries as little-endian bytes, indexed by the slots that neither stage fixes, ascending.
//! Each step is one pass over the block, and needs nothing but its pieces. Checked against the sparse sweep.

use super::meet::{Flip, sum_of_products};
use super::split::{SplitTable, without};
use super::splitting::{Split, do_not_fit};
use super::word::{Entries, Word, decoded};
use super::{Circuit, Gate};
use crate::job::Monitor;
use qipan_core::Result;

/// Each piece in turn gets this many entries, so that the block is read in order whichever slots are cut.
const RUN: usize = 1 << 10;

impl SplitTable {
    pub(super) fn run_in<W: Word>(
        &self,
        modulus: W,
        stage: usize,
        block: usize,
        pieces: &[&[u8]],
        monitor: &Monitor,
    ) -> Result<Vec<Vec<u8>>> {
        let circuit = self.circuit_of(stage, block);
        let len = circuit.entries() as usize;
        let mut entries =
            if stage == 0 { Entries::open(len, modulus, monitor)?.0 } else { Entries::zeros(len, monitor)? };
        if stage > 0 {
            self.assemble(stage, block, pieces, entries.in_use())?;
        }
        circuit.apply(0, &mut entries, modulus, monitor)?;
        Ok(self.cut(stage, entries.whole()))
    }

    /// A stage's gates on the free slots, with the block's digits put in for the fixed controls.
    fn circuit_of(&self, stage: usize, block: usize) -> Circuit {
        let radix = self.circuit().radix;
        let free = self.free_slots(stage);
        let position = |slot: usize| free.partition_point(|&other| other < slot);
        let mut state = self.state_of(stage, block);
        let mut gates = Vec::new();
        for gate in &self.circuit().gates[self.stages[stage].gates.clone()] {
            let controls = without(&gate.controls, &self.stages[stage].fixed);
            let mut passes = Vec::new();
            for case in 0..radix.pow(controls.len() as u32) {
                self.write(&mut state, &controls, case);
                passes.extend(&gate.passes[self.read(&state, &gate.controls) * radix * radix..][..radix * radix]);
            }
            gates.push(Gate {
                target: position(gate.target),
                controls: controls.into_iter().map(position).collect(),
                passes,
            });
        }
        Circuit { radix, slots: free.len(), gates, halved: false, mirror: None }
    }

    fn assemble<W: Word>(&self, stage: usize, block: usize, pieces: &[&[u8]], table: &mut [W]) -> Result<()> {
        let sources = self.addresses(stage, block);
        let len = table.len() / sources.len();
        check_sizes(pieces, sources.len(), len * size_of::<W>())?;
        let freed = without(&self.stages[stage - 1].fixed, &self.stages[stage].fixed);
        self.for_each_run(stage, &freed, |run| {
            let is_swapped = sources[run.piece].is_swapped;
            let start = if is_swapped { len - run.start - run.offsets.len() } else { run.start };
            let entries =
                decoded::<W>(&pieces[run.piece][start * size_of::<W>()..][..run.offsets.len() * size_of::<W>()]);
            let put = |(offset, entry): (&usize, W)| table[run.base + offset] = entry;
            if is_swapped {
                run.offsets.iter().rev().zip(entries).for_each(put);
            } else {
                run.offsets.iter().zip(entries).for_each(put);
            }
        });
        Ok(())
    }

    fn cut<W: Word>(&self, stage: usize, table: &[W]) -> Vec<Vec<u8>> {
        let count = self.pieces(stage);
        let mut pieces: Vec<Vec<u8>> = (0..count).map(|_| Vec::with_capacity(size_of_val(table) / count)).collect();
        let mut entries = Vec::new();
        self.for_each_run(stage, &self.cut_slots(stage), |run| {
            entries.clear();
            entries.extend(run.offsets.iter().map(|offset| table[run.base + offset].to_le()));
            pieces[run.piece].extend_from_slice(bytemuck::cast_slice(&entries));
        });
        pieces
    }

    /// Goes through a block by the pieces that these slots name. Each piece's runs come in order.
    fn for_each_run(&self, stage: usize, naming: &[usize], mut visit: impl FnMut(Run)) {
        let radix = self.circuit().radix;
        let free = self.free_slots(stage);
        // What each setting of some slots adds to an index in the block.
        let offsets_of = |slots: &[usize]| {
            let mut offsets = vec![0];
            for slot in slots {
                let stride = radix.pow(free.partition_point(|other| other < slot) as u32);
                offsets =
                    (0..radix).flat_map(|digit| offsets.iter().map(move |offset| offset + digit * stride)).collect();
            }
            offsets
        };
        let inside = without(&free, naming);
        let (low, high) = inside.split_at(inside.len().min(RUN.ilog(radix) as usize));
        let offsets = offsets_of(low);
        let of_piece = offsets_of(naming);
        for (number, of_run) in offsets_of(high).into_iter().enumerate() {
            for (piece, of_piece) in of_piece.iter().enumerate() {
                visit(Run { piece, start: number * offsets.len(), base: of_run + of_piece, offsets: &offsets });
            }
        }
    }

    pub(super) fn share_in<W: Word>(&self, block: usize, pieces: &[&[u8]]) -> Result<u64> {
        let last = self.stages.len() - 1;
        let modulus = self.residue.modulus;
        let inside = without(&self.free_slots(last), &self.cut_slots(last));
        let sources = self.final_addresses(block);
        check_sizes(pieces, sources.len(), self.circuit().radix.pow(inside.len() as u32) * size_of::<W>())?;
        if self.circuit().mirror.is_none() {
            return Ok(pieces.first().and_then(|piece| decoded::<W>(piece).next()).map_or(0, Into::into));
        }
        let bit_of = |slot: usize| 1 << inside.partition_point(|&other| other < slot);
        let flip = |&slot: &usize| Some(Flip { own: bit_of(slot), image: bit_of(self.image(slot)?) });
        let flips: Vec<Flip> = inside.iter().filter_map(flip).collect();
        let mut sum = 0u64;
        for ([own, image], [_, source]) in pieces.as_chunks().0.iter().zip(sources.as_chunks().0) {
            let own: Vec<W> = decoded(own).collect();
            let mut image: Vec<W> = decoded(image).collect();
            if source.is_swapped {
                image.reverse();
            }
            sum = sum.add_modulo(sum_of_products(&own, &image, &flips, modulus), modulus);
        }
        // The states that a halved table leaves out add as much again, unless the slot that tells them apart is empty.
        let is_doubled = self.circuit().halved && self.image(self.stages[last].fixed[0]).is_some();
        Ok(if is_doubled { sum.add_modulo(sum, modulus) } else { sum })
    }
}

/// Some entries that follow each other in a piece.
struct Run<'a> {
    piece: usize,
    /// The first one's index in the piece.
    start: usize,
    /// In the block they lie at these offsets from the base.
    base: usize,
    offsets: &'a [usize],
}

fn check_sizes(pieces: &[&[u8]], count: usize, bytes: usize) -> Result<()> {
    if pieces.len() != count || pieces.iter().any(|piece| piece.len() != bytes) {
        return Err(do_not_fit());
    }
    Ok(())
}
