//! What a dense table of any kind offers to a caller that moves its blocks between machines.

use qipan_core::{Error, Phrase, Result, bytes_in_words, phrase};

use crate::job::Monitor;

/// A regrouping has up to the square of this many pieces, and a scheduler must track each.
pub const MAX_BLOCKS: f64 = 1024.0;

/// A part that sweeps a dense table modulo one number.
pub trait DenseTable {
    fn modulus(&self) -> u64;

    /// In one memory.
    fn bytes(&self) -> f64;

    fn split(&self, size: BlockSize) -> Box<dyn Split>;
}

/// A sweep in *stages*. Each *block* goes through a stage by itself, and is then cut into *pieces*, which make up the
/// blocks of the next stage. Numbers out of range panic.
pub trait Split: Send + Sync {
    /// A float, as a plan may be far too large to run.
    fn blocks(&self) -> f64;

    /// Of all the blocks.
    fn bytes(&self) -> f64;

    fn stages(&self) -> usize;

    /// How often entries move between blocks, and the bytes that move in all.
    fn regroupings(&self) -> (usize, f64);

    /// Names the layout of every stage's pieces.
    fn identity(&self) -> String;

    /// How many pieces each block of a stage ends in.
    fn pieces(&self, stage: usize) -> usize;

    /// The block and the number of each piece that a block needs, after the first stage. The stage after the last is
    /// that of `share`.
    fn sources(&self, stage: usize, block: usize) -> Vec<(usize, usize)>;

    /// From a block's sources, or none in the first stage, to its own pieces.
    fn run_block(&self, stage: usize, block: usize, pieces: &[&[u8]], monitor: &Monitor) -> Result<Vec<Vec<u8>>>;

    /// The count is the sum of all the blocks' shares.
    fn share(&self, block: usize, pieces: &[&[u8]]) -> Result<u64>;

    fn describe(&self) -> Phrase {
        let (times, moved) = self.regroupings();
        phrase!(
            "{blocks} blocks of {size}, regrouped {times} times, which moves {moved}",
            blocks = self.blocks(),
            size = bytes_in_words(self.bytes() / self.blocks()),
            times,
            moved = bytes_in_words(moved)
        )
    }
}

pub fn do_not_fit() -> Error {
    Error::input(phrase!("these pieces do not fit this block of the table"))
}

/// How finely to split.
#[derive(Clone, Copy)]
pub struct BlockSize {
    pub least_blocks: usize,
    pub most_bytes: f64,
}

impl BlockSize {
    /// A task holds four copies of its block at its peak, and its worker also stores a share of the table.
    const BLOCKS_IN_BUDGET: f64 = 16.0;

    pub fn within(budget: u64, least_blocks: usize) -> Self {
        Self { least_blocks, most_bytes: budget as f64 / Self::BLOCKS_IN_BUDGET }
    }
}
