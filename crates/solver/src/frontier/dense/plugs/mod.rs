//! Counts paths or loops on a flat grid with a dense table, in place, modulo one number.
//!
//! A column has a *plug* if its vertex on the frontier is the open end of a strand. Strands cannot cross, so they pair
//! the plugs as brackets do, and a state is a Motzkin word (Iwashita, Kawahara and Minato, TCS-TR-A-13-64). Unlike that
//! paper, this numbers a word by its set of plugs and then by its brackets alone. So each set has one *block* of entries,
//! and moving a plug adds one whole block to another.
//!
//! A vertex with one edge in its row goes on downwards, so a step decides only the edge to the right. A second, *full*
//! part of the table has the states in which the current vertex has both its edges already.
//!
//! Invariant: an entry counts the ways to lay the edges so far that lead to its state. A vertex takes time linear in the
//! entries, of which there are about 3^width / width^1.5. Checked against the sweep of reachable states.

mod brackets;
mod trip;

use std::sync::Arc;

use qipan_core::{Phrase, Result, Tally, phrase};
use serde::Serialize;

use super::word::{Entries, Word, entry_bytes, is_narrow};
use crate::job::{Monitor, Part, damaged_table, identity};
use brackets::catalan;
use trip::Sweep;

/// Measured time for one vertex on one entry.
const SECONDS_PER_ENTRY: f64 = 7e-10;
/// Each set of plugs has a block in each part, and a trip holds a slice for each block.
const BYTES_PER_SET: f64 = 1.5 * size_of::<&[u8]>() as f64;

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub enum Vertex {
    Absent,
    Optional,
    Required,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
pub enum Ends {
    /// It is a loop.
    None,
    /// Two columns of the first row.
    AtTop([usize; 2]),
    /// A column of the first row, and one of the last.
    Across([usize; 2]),
}

#[derive(Serialize)]
pub struct Grid {
    pub width: usize,
    /// Row by row. The ends are required.
    pub vertices: Vec<Vertex>,
    pub ends: Ends,
}

impl Grid {
    /// A path across has one more bracket than it has plugs: its start, which stands before them all.
    fn hidden_brackets(&self) -> usize {
        usize::from(matches!(self.ends, Ends::Across(_)))
    }

    /// The entries of a block with so many plugs.
    fn block_len(&self, plugs: usize) -> f64 {
        let brackets = plugs + self.hidden_brackets();
        if brackets.is_multiple_of(2) { catalan(brackets / 2) } else { 0.0 }
    }

    /// The entries for all sets of plugs among so many columns.
    fn part_len(&self, columns: usize) -> f64 {
        let sets = |plugs: usize| (0..plugs).fold(1.0, |sets, less| sets * (columns - less) as f64 / (less + 1) as f64);
        (0..=columns).map(|plugs| sets(plugs).round() * self.block_len(plugs)).sum()
    }

    /// Those of both parts, and one for the finished solutions.
    fn entries(&self) -> f64 {
        self.part_len(self.width) + self.part_len(self.width - 1) + 1.0
    }

    /// The count is below 2 to this power.
    ///
    /// Closed round the outside, a solution is the border of a set of the grid's squares. Cut the squares into disjoint
    /// 2x2 blocks. A chequered block would give its centre four edges, so only 14 of each block's 16 patterns occur.
    pub fn bound_bits(&self) -> f64 {
        let [down, across] = [self.vertices.len() / self.width - 1, self.width - 1];
        let blocks = (down / 2 * (across / 2)) as f64;
        ((down * across) as f64 - blocks * (16.0f64 / 14.0).log2()).ceil() + 1.0
    }

    pub fn describe(&self) -> Phrase {
        phrase!("a dense table with a state for each way to pair the plugs of {width} columns", width = self.width)
    }
}

/// A grid's count modulo one number.
pub struct PlugResidue {
    pub grid: Arc<Grid>,
    pub modulus: u64,
}

impl PlugResidue {
    fn count<W: Word>(&self, monitor: &Monitor) -> Result<u64> {
        let modulus = W::narrow(self.modulus.into());
        let len = self.grid.entries() as usize;
        let (mut entries, trips_done) = Entries::open(len, modulus, monitor)?;
        let sweep = Sweep::new(&self.grid, modulus);
        let trips = sweep.trips();
        if trips_done > trips.len() {
            return Err(damaged_table());
        } else if trips_done == 0 {
            sweep.start(entries.use_first(len));
        }
        for (number, trip) in trips.iter().enumerate().skip(trips_done) {
            sweep.run(trip, entries.use_first(len));
            monitor.tick(number + 1, (number + 1) as f64 / trips.len() as f64, |save| entries.save(save))?;
        }
        Ok(sweep.result(entries.use_first(len)).into())
    }
}

impl Part for PlugResidue {
    fn identity(&self) -> String {
        identity(&("plugs", &*self.grid, self.modulus, trip::COLUMNS_PER_TRIP))
    }

    fn seconds(&self) -> f64 {
        SECONDS_PER_ENTRY * self.grid.entries() * self.grid.vertices.len() as f64
    }

    fn memory(&self) -> Option<f64> {
        Some(self.grid.entries() * entry_bytes(self.modulus) as f64 + BYTES_PER_SET * (self.grid.width as f64).exp2())
    }

    fn is_table(&self) -> bool {
        true
    }

    fn has_rivals(&self) -> bool {
        false
    }

    fn run(&self, monitor: &Monitor) -> Result<Tally> {
        let count = if is_narrow(self.modulus) { self.count::<u32>(monitor) } else { self.count::<u64>(monitor) };
        Ok(vec![count?.into()])
    }
}
