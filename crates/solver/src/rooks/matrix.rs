//! The pairs of a row and a column that may be chosen.
//!
//! Invariant: components share no row or column. Each operation is near linear in the ones. Checked through the rook
//! polynomials, against the sweep.

use qipan_core::{Algorithm, Control, Groups, Result};
use qipan_graph::digraph::Partition;
use qipan_graph::matching::{self, Lists};

/// A 0–1 matrix.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub struct Matrix {
    /// Each row's columns, ascending.
    pub rows: Groups<u32>,
    pub columns: usize,
}

impl Matrix {
    pub fn ones(&self) -> usize {
        self.rows.items().len()
    }

    pub fn transposed(&self) -> Self {
        Self { rows: self.rows.transposed(self.columns), columns: self.rows.len() }
    }

    pub fn complement(&self) -> Self {
        let zeros = |row: &[u32]| -> Vec<u32> {
            (0..self.columns as u32).filter(|column| row.binary_search(column).is_err()).collect()
        };
        Self { rows: self.rows.iter().map(zeros).collect(), columns: self.columns }
    }

    /// The blocks that share no row or column. None has an empty line, or more columns than rows.
    pub fn components(&self) -> Vec<Self> {
        let mut partition = Partition::new(self.columns);
        for row in self.rows.iter() {
            partition.join(row.iter().copied());
        }
        let (block_of, blocks) = partition.numbered();
        let mut blocks = vec![Self { rows: Groups::default(), columns: 0 }; blocks];
        let mut renumbered = Vec::with_capacity(self.columns);
        for &block in &block_of {
            renumbered.push(blocks[block as usize].columns as u32);
            blocks[block as usize].columns += 1;
        }
        for row in self.rows.iter().filter(|row| !row.is_empty()) {
            let block = &mut blocks[block_of[row[0] as usize] as usize];
            block.rows.push(row.iter().map(|&column| renumbered[column as usize]));
        }
        blocks.retain(|block| block.ones() > 0);
        let upright = |block: Self| if block.columns > block.rows.len() { block.transposed() } else { block };
        blocks.into_iter().map(upright).collect()
    }

    /// The size of a largest matching.
    pub fn most_rooks(&self, control: &Control) -> Result<usize> {
        let edges = self.rows.iter().zip(0..).flat_map(|(row, number)| row.iter().map(move |&column| (number, column)));
        let graph = Lists::from_edges(self.rows.len(), self.columns, edges);
        Ok(matching::maximum(&graph, Algorithm::Auto, control)?.size)
    }

    /// The rows' lengths, ascending, if each row lies within the next longer one: a Ferrers board.
    pub fn nested_lengths(&self) -> Option<Vec<u64>> {
        let mut rows: Vec<&[u32]> = self.rows.iter().collect();
        rows.sort_by_key(|row| row.len());
        let is_within = |two: &[&[u32]]| two[0].iter().all(|column| two[1].binary_search(column).is_ok());
        rows.windows(2).all(is_within).then(|| rows.iter().map(|row| row.len() as u64).collect())
    }

    /// No count of up to `most` rooks has more bits. Each row holds none or one of its own.
    pub fn bound_bits(&self, most: usize) -> f64 {
        let by_rows: f64 = self.rows.iter().map(|row| (row.len() as f64 + 1.0).log2()).sum();
        let mut on_full = 0.0;
        let mut most_on_full: f64 = 0.0;
        for rooks in 0..most.min(self.columns).min(self.rows.len()) {
            on_full += ((self.rows.len() - rooks) as f64 * (self.columns - rooks) as f64 / (rooks + 1) as f64).log2();
            most_on_full = most_on_full.max(on_full);
        }
        by_rows.min(most_on_full) + 1.0
    }
}
