//! A maximum matching of row segments with column segments, on bit sets and with no adjacency lists.
//!
//! The steps are those for any graph: a greedy pass, searches under a budget, and push-relabel. Everything fits the
//! cache for a million cells. Invariant: "rows" run whichever way has fewer segments, and only a column segment
//! knows its partner, by the cell where they cross. Takes O(V·E) time at worst. Checked against Hopcroft–Karp on lists.

mod bidding;
mod bits;
mod greedy;
mod lines;
mod search;

use fearless_simd::{Level, dispatch};

use super::push_relabel;
use super::search::Budget;
use bits::{Bits, WORD, for_each_one};
use lines::Lines;
use qipan_core::{Control, Result, Terrain};

/// The cell of a column segment that is free. A cell's number is below 2^28.
const NONE: u32 = u32::MAX >> 1;
/// The top bit of a column segment's cell, while a search holds it and after one has found it dead.
const VISITED: u32 = !NONE;

/// Some open cells of a row or a column, with the holes between them.
pub struct Run {
    pub line: u32,
    pub start: u32,
    pub len: u32,
}

/// The segments of both directions. A cell's number is its row, and under that its column.
struct Grid {
    rows: Lines,
    columns: Lines,
    column_bits: u32,
}

impl Grid {
    #[inline(always)]
    fn cell(&self, row: usize, column: usize) -> u32 {
        (row << self.column_bits | column) as u32
    }

    #[inline(always)]
    fn row_and_column(&self, cell: u32) -> (usize, usize) {
        ((cell >> self.column_bits) as usize, (cell & ((1 << self.column_bits) - 1)) as usize)
    }

    #[inline(always)]
    fn row_segment(&self, cell: u32) -> usize {
        let (row, column) = self.row_and_column(cell);
        self.rows.number(row, column)
    }

    #[inline(always)]
    fn column_segment(&self, cell: u32) -> usize {
        let (row, column) = self.row_and_column(cell);
        self.columns.number(column, row)
    }
}

pub struct SegmentMatching {
    grid: Grid,
    is_transposed: bool,
    /// For each column segment, the cell where it crosses its partner.
    cells: Vec<u32>,
    pub pushes: u64,
}

impl SegmentMatching {
    /// On a narrower grid, most of each word would be padding.
    pub const LEAST_SIDE: u64 = WORD as u64;

    pub fn new(terrain: &[Terrain], columns: usize, control: &Control) -> Result<Self> {
        let [open, mut clear] = Bits::of_terrain(terrain, columns);
        let clear_across = clear.transposed();
        let mut columns = Lines::new(open.transposed(), &clear_across);
        let mut rows = Lines::new(open, &clear);
        let is_transposed = columns.len < rows.len;
        if is_transposed {
            std::mem::swap(&mut rows, &mut columns);
            clear = clear_across;
        }
        let column_bits = rows.open.columns.next_power_of_two().ilog2();
        let grid = Grid { rows, columns, column_bits };

        let mut cells = vec![NONE; grid.columns.len];
        let is_maximum = dispatch!(Level::new(), _ => {
            let [chosen, unserved] = greedy::greedy(&grid.rows.open, &clear);
            let mut roots = Vec::new();
            for row in 0..chosen.rows {
                for_each_one(chosen.row(row), |column| cells[grid.columns.number(column, row)] = grid.cell(row, column));
                for_each_one(unserved.row(row), |column| roots.push(grid.cell(row, column)));
            }
            search::run(&grid, &mut cells, &roots, Budget::new(grid.rows.len + grid.columns.len))
        });
        unmark(&mut cells);
        let pushes = if is_maximum { 0 } else { push_relabel::finish(bidding::start(&grid, &mut cells), control)? };
        Ok(Self { grid, is_transposed, cells, pushes })
    }

    pub fn size(&self) -> usize {
        self.cells.iter().filter(|&&cell| cell != NONE).count()
    }

    /// The row and the column of each cell where partners cross, in reading order.
    pub fn crossings(&self) -> Vec<(u32, u32)> {
        let along = if self.is_transposed { &self.grid.columns } else { &self.grid.rows };
        let mut marks = Bits::zeros(along.open.rows, along.open.columns);
        for &cell in self.cells.iter().filter(|&&cell| cell != NONE) {
            let (row, column) = self.grid.row_and_column(cell);
            if self.is_transposed { marks.set(column, row) } else { marks.set(row, column) }
        }
        let mut crossings = Vec::with_capacity(self.size());
        for row in 0..marks.rows {
            for_each_one(marks.row(row), |column| crossings.push((row as u32, column as u32)));
        }
        crossings
    }

    /// A smallest set of segments over all open cells, by König's construction: those in rows, and those in columns.
    pub fn cover(&mut self) -> [Vec<Run>; 2] {
        let grid = &self.grid;
        // Every search runs dry, and so marks what it reaches.
        let roots = free_rows(grid, &self.cells);
        dispatch!(Level::new(), _ => search::run(grid, &mut self.cells, &roots, Budget::new(0)));
        let mut is_row_needed = vec![false; grid.rows.len];
        for &cell in self.cells.iter().filter(|&&cell| cell < NONE) {
            is_row_needed[grid.row_segment(cell)] = true;
        }
        let mut cover = [
            runs(&grid.rows, |number| is_row_needed[number]),
            runs(&grid.columns, |number| self.cells[number] & VISITED != 0),
        ];
        if self.is_transposed {
            cover.reverse();
        }
        unmark(&mut self.cells);
        cover
    }
}

fn unmark(cells: &mut [u32]) {
    for cell in cells {
        *cell &= !VISITED;
    }
}

/// A cell of each row segment that has no partner.
#[inline(always)]
fn free_rows(grid: &Grid, cells: &[u32]) -> Vec<u32> {
    let mut is_matched = vec![false; grid.rows.len];
    for &cell in cells.iter().filter(|&&cell| cell != NONE) {
        is_matched[grid.row_segment(cell)] = true;
    }
    let mut free = Vec::new();
    grid.rows.for_each_start(|row, column| {
        if !is_matched[grid.rows.number(row, column)] {
            free.push(grid.cell(row, column));
        }
    });
    free
}

/// The segments whose numbers pass the test.
fn runs(lines: &Lines, keep: impl Fn(usize) -> bool) -> Vec<Run> {
    let mut runs = Vec::new();
    lines.for_each_start(|line, start| {
        if keep(lines.number(line, start)) {
            let mut last = start;
            lines.for_each_cell(lines.window(line, start), |place| last = place);
            runs.push(Run { line: line as u32, start: start as u32, len: (last + 1 - start) as u32 });
        }
    });
    runs
}
