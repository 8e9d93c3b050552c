//! A layered table that no one machine holds. Each pass is a stage, and a block is a run of its rows.
//!
//! A block's output is a run of the next table, which is cut by the next pass's rows. The pieces for one block, put end
//! to end, are then just its input. Invariant: a piece is its entries as little-endian bytes. A stage moves every entry
//! once. The table is not halved. Checked against the sweep of reachable states.

use std::ops::Range;

use qipan_core::Result;

use super::LayeredResidue;
use super::pass::{Input, Pass};
use crate::frontier::dense::splitting::{BlockSize, MAX_BLOCKS, Split, do_not_fit};
use crate::frontier::dense::word::{Word, decoded, entry_bytes, is_narrow};
use crate::job::{Monitor, identity};

pub struct SplitLayers {
    residue: LayeredResidue,
    blocks: f64,
    /// In the largest table.
    entries: f64,
}

impl SplitLayers {
    pub fn new(residue: LayeredResidue, size: BlockSize) -> Self {
        let entries = residue.table.passes.iter().map(|pass| pass.rows * pass.new as f64).fold(1.0, f64::max);
        let needed = (entries * entry_bytes(residue.modulus) as f64 / size.most_bytes).ceil();
        Self { residue, blocks: needed.max((size.least_blocks as f64).min(MAX_BLOCKS)).max(1.0), entries }
    }

    fn passes(&self) -> &[Pass] {
        &self.residue.table.passes
    }

    /// The blocks that have any work in a stage. Small tables are shared among few, and the result is one piece.
    fn busy_blocks(&self, stage: usize) -> usize {
        let Some(pass) = self.passes().get(stage) else { return 1 };
        let share = pass.rows * pass.old.max(pass.new) as f64 / self.entries;
        (share * self.blocks).ceil().min(pass.rows).clamp(1.0, self.blocks) as usize
    }

    fn all_rows(&self, stage: usize) -> usize {
        self.passes().get(stage).map_or(1, |pass| pass.rows as usize)
    }

    fn rows(&self, stage: usize, block: usize) -> Range<usize> {
        let each = self.all_rows(stage).div_ceil(self.busy_blocks(stage));
        let start = |block: usize| (block * each).min(self.all_rows(stage));
        start(block)..start(block + 1)
    }

    fn run_in<W: Word>(
        &self,
        modulus: W,
        stage: usize,
        block: usize,
        pieces: &[&[u8]],
        monitor: &Monitor,
    ) -> Result<Vec<Vec<u8>>> {
        let pass = &self.passes()[stage];
        let rows = self.rows(stage, block);
        let mut cut = vec![Vec::new(); self.pieces(stage)];
        if rows.is_empty() {
            return Ok(cut);
        }
        let entries: Vec<W> = match stage {
            0 => vec![W::one() % modulus],
            _ => pieces.iter().flat_map(|piece| decoded::<W>(piece)).collect(),
        };
        if entries.len() != rows.len() * pass.old {
            return Err(do_not_fit());
        }
        let mut output = vec![W::zero(); rows.len() * pass.new];
        let input = Input { entries: &entries, rows: rows.len(), first_row: rows.start };
        pass.run(&self.residue.table.layers[pass.layer], &input, &mut output, modulus, monitor)?;
        drop(entries);

        let next_rows = self.all_rows(stage + 1);
        let each = self.rows(stage + 1, 0).len();
        let mut row = rows.start * pass.new % next_rows;
        output.iter_mut().for_each(|entry| *entry = entry.to_le());
        let mut rest = &output[..];
        while !rest.is_empty() {
            let owner = row / each;
            let run;
            (run, rest) = rest.split_at(rest.len().min(self.rows(stage + 1, owner).end - row));
            cut[owner].extend_from_slice(bytemuck::cast_slice(run));
            row = (row + run.len()) % next_rows;
        }
        Ok(cut)
    }
}

impl Split for SplitLayers {
    fn blocks(&self) -> f64 {
        self.blocks
    }

    fn bytes(&self) -> f64 {
        self.entries * entry_bytes(self.residue.modulus) as f64
    }

    fn stages(&self) -> usize {
        self.passes().len()
    }

    fn regroupings(&self) -> (usize, f64) {
        let moved = (1..self.stages()).filter(|&stage| self.busy_blocks(stage - 1).max(self.busy_blocks(stage)) > 1);
        let bytes = |pass: &Pass| pass.rows * (pass.old * entry_bytes(self.residue.modulus)) as f64;
        moved.fold((0, 0.0), |(times, sum), stage| (times + 1, sum + bytes(&self.passes()[stage])))
    }

    fn identity(&self) -> String {
        identity(&("layers", self.blocks))
    }

    fn pieces(&self, stage: usize) -> usize {
        self.busy_blocks(stage + 1)
    }

    fn sources(&self, stage: usize, block: usize) -> Vec<(usize, usize)> {
        let senders = if block < self.busy_blocks(stage) { self.busy_blocks(stage - 1) } else { 0 };
        (0..senders).map(|sender| (sender, block)).collect()
    }

    fn run_block(&self, stage: usize, block: usize, pieces: &[&[u8]], monitor: &Monitor) -> Result<Vec<Vec<u8>>> {
        match is_narrow(self.residue.modulus) {
            true => self.run_in(self.residue.modulus as u32, stage, block, pieces, monitor),
            false => self.run_in(self.residue.modulus, stage, block, pieces, monitor),
        }
    }

    fn share(&self, _: usize, pieces: &[&[u8]]) -> Result<u64> {
        let bytes = pieces.concat();
        let entry = if is_narrow(self.residue.modulus) {
            decoded::<u32>(&bytes).next().map(Into::into)
        } else {
            decoded(&bytes).next()
        };
        Ok(entry.unwrap_or(0))
    }
}
