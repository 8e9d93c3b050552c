//! Takes the table of plugs over some columns of one row, in one trip through memory.
//!
//! Those columns change no plug outside them. So the blocks that agree there form a *group*, which fits the cache, and
//! which one thread takes through all the trip's steps.

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::super::word::Word;
use super::brackets::{self, Moves};
use super::{Ends, Grid, Vertex};

/// More columns make fewer trips, but larger groups.
pub const COLUMNS_PER_TRIP: usize = 9;

pub struct Sweep<'a, W> {
    grid: &'a Grid,
    modulus: W,
    /// By the number of plugs.
    block_lens: Vec<usize>,
    moves: Vec<Vec<Moves>>,
    /// A loop may close no earlier than at this vertex.
    last_required: usize,
}

pub struct Trip {
    row: usize,
    /// The columns whose vertices it steps from.
    steps: Range<usize>,
    /// Those, and the next if there is one.
    columns: Range<usize>,
}

/// The blocks of a group, by their plugs in the trip's columns. In the full part, the current column is left out.
struct Group<'t, 'b, W> {
    main: &'b mut [&'t mut [W]],
    full: &'b mut [&'t mut [W]],
    /// The plugs to the left of the trip's columns, and to the right.
    plugs_before: usize,
    plugs_after: usize,
}

/// A set of plugs, with so many empty columns put in at a place.
fn spread(set: usize, place: usize, columns: usize) -> usize {
    set & ((1 << place) - 1) | set >> place << (place + columns)
}

impl<'a, W: Word> Sweep<'a, W> {
    pub fn new(grid: &'a Grid, modulus: W) -> Self {
        Self {
            grid,
            modulus,
            block_lens: (0..=grid.width).map(|plugs| grid.block_len(plugs) as usize).collect(),
            moves: brackets::moves((grid.width + grid.hidden_brackets()) / 2),
            last_required: grid.vertices.iter().rposition(|&vertex| vertex == Vertex::Required).unwrap_or(0),
        }
    }

    pub fn trips(&self) -> Vec<Trip> {
        let width = self.grid.width;
        let in_a_row = (width - 1).div_ceil(COLUMNS_PER_TRIP - 1).max(1);
        let trip = |row: usize, number: usize| {
            let [first, last] = [number, number + 1].map(|number| number * (width - 1) / in_a_row);
            Trip { row, steps: first..if last == width - 1 { width } else { last }, columns: first..last + 1 }
        };
        let rows = 0..self.grid.vertices.len() / width;
        rows.flat_map(|row| (0..in_a_row).map(move |number| trip(row, number))).collect()
    }

    /// Where the block of a set of plugs starts in the main part.
    fn offset(&self, set: usize) -> usize {
        (0..set).map(|earlier| self.block_lens[earlier.count_ones() as usize]).sum()
    }

    /// An end in the first row is a plug from above. The table must have only its first entry set, to 1.
    pub fn start(&self, table: &mut [W]) {
        let plugs = match self.grid.ends {
            Ends::None => 0,
            Ends::AtTop([one, other]) => 1 << one | 1 << other,
            Ends::Across([top, _]) => 1 << top,
        };
        table.swap(0, self.offset(plugs));
    }

    pub fn result(&self, table: &[W]) -> W {
        match self.grid.ends {
            Ends::Across([_, bottom]) => table[self.offset(1 << bottom)],
            Ends::None | Ends::AtTop(_) => table[table.len() - 1],
        }
    }

    pub fn run(&self, trip: &Trip, mut table: &mut [W]) {
        let inside = trip.columns.len();
        let mut main = self.blocks_by_group(&mut table, self.grid.width, trip.columns.start, inside);
        let mut full = self.blocks_by_group(&mut table, self.grid.width - 1, trip.columns.start, inside - 1);
        let groups = main.par_chunks_mut(1 << inside).zip(full.par_chunks_mut(1 << (inside - 1)));
        let level = Level::new();
        let run = |(outside, (main, full))| {
            let plugs_after = usize::count_ones(outside >> trip.columns.start) as usize;
            let plugs_before = usize::count_ones(outside) as usize - plugs_after;
            dispatch!(level, _ => self.run_group(trip, Group { main, full, plugs_before, plugs_after }))
        };
        let finished =
            groups.enumerate().with_max_len(4).map(run).reduce(W::zero, |a, b| a.add_modulo(b, self.modulus));
        table[0] = table[0].add_modulo(finished, self.modulus);
    }

    /// Takes a part of so many columns off the front of the table. Its blocks go by their plugs outside the `inside`
    /// columns from `first` on, and then by those inside.
    fn blocks_by_group<'t>(
        &self,
        table: &mut &'t mut [W],
        columns: usize,
        first: usize,
        inside: usize,
    ) -> Vec<&'t mut [W]> {
        let mut blocks: Vec<&mut [W]> = (0..1 << columns).map(|_| Default::default()).collect();
        for set in 0..1usize << columns {
            let outer = set & ((1 << first) - 1) | set >> (first + inside) << first;
            let inner = set >> first & ((1 << inside) - 1);
            let len = self.block_lens[set.count_ones() as usize];
            blocks[outer << inside | inner] = table.split_off_mut(..len).unwrap_or_default();
        }
        blocks
    }

    /// Gives the number of solutions that are finished on the way.
    #[inline(always)]
    fn run_group(&self, trip: &Trip, mut group: Group<W>) -> W {
        let mut finished = W::zero();
        for column in trip.steps.clone() {
            let at = trip.row * self.grid.width + column;
            let own = self.grid.vertices[at];
            let place = column - trip.columns.start;
            let has_edge = column + 1 < self.grid.width && !self.grid.vertices[at..=at + 1].contains(&Vertex::Absent);
            if !has_edge {
                self.step_with_no_edge(&mut group, place, own);
                continue;
            }
            let is_alone = group.plugs_before + group.plugs_after + self.grid.hidden_brackets() == 0;
            if is_alone && at + 1 >= self.last_required {
                finished = finished.add_modulo(group.main[0b11 << place][0], self.modulus);
            }
            self.step_with_edge(&mut group, place, own);
        }
        finished
    }

    #[inline(always)]
    fn step_with_no_edge(&self, group: &mut Group<W>, place: usize, vertex: Vertex) {
        let may_be_bare = W::mask(vertex != Vertex::Required);
        for (others, full) in group.full.iter_mut().enumerate() {
            let without_plug = spread(others, place, 1);
            for (bare, full) in group.main[without_plug].iter_mut().zip(full.iter_mut()) {
                *bare = (*bare & may_be_bare).add_modulo(*full, self.modulus);
                *full = W::zero();
            }
            if vertex == Vertex::Absent {
                group.main[without_plug | 1 << place].fill(W::zero());
            }
        }
    }

    #[inline(always)]
    fn step_with_edge(&self, group: &mut Group<W>, place: usize, vertex: Vertex) {
        let modulus = self.modulus;
        let may_be_bare = W::mask(vertex != Vertex::Required);
        let brackets_before = group.plugs_before + self.grid.hidden_brackets();
        for others in 0..group.main.len() / 4 {
            let brackets = brackets_before + others.count_ones() as usize + group.plugs_after;
            let [neither, own, next, both] =
                [0b00, 0b01, 0b10, 0b11].map(|two| spread(others, place, 2) | two << place);
            // The other plugs decide whether these two columns have one plug between them, or none or two.
            if brackets % 2 == 1 {
                let full = &mut *group.full[spread(others, place, 1) | 1 << place];
                let Ok([own, next]) = group.main.get_disjoint_mut([own, next]) else { continue };
                for ((own, next), full) in own.iter().zip(next.iter_mut()).zip(full) {
                    let arriving = own.add_modulo(*full, modulus);
                    *full = *next;
                    *next = (*next & may_be_bare).add_modulo(arriving, modulus);
                }
                continue;
            }
            let full = &mut *group.full[spread(others, place, 1)];
            let Ok([neither, both]) = group.main.get_disjoint_mut([neither, both]) else { continue };
            let moves =
                &self.moves[brackets / 2][brackets_before + (others & ((1 << place) - 1)).count_ones() as usize];
            for ((bare, full), &opened) in neither.iter_mut().zip(full.iter_mut()).zip(&moves.opened) {
                both[opened as usize] = both[opened as usize].add_modulo(*bare, modulus);
                *bare = (*bare & may_be_bare).add_modulo(*full, modulus);
                *full = W::zero();
            }
            for &[from, to] in &moves.joined {
                full[to as usize] = full[to as usize].add_modulo(both[from as usize], modulus);
            }
        }
    }
}
