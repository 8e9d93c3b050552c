//! Push-relabel on segments: rows bid for columns.
//!
//! On a grid too large for the cache, each band of rows takes several steps before the next band has its turn.
//! Invariant: a column segment is labelled unreachable only if no alternating path leads from it to a free one. Turns
//! can make other labels too high, which costs only pushes. If a whole phase then matches nobody, turns become single
//! steps, so the bound of O(V·E) stands. Checked against Hopcroft–Karp on lists.

use fearless_simd::{Level, dispatch};

use super::lines::Window;
use super::{Grid, NONE, free_rows};
use crate::matching::push_relabel::Bidding;

const UNREACHABLE: u32 = u32::MAX >> 1;
/// Targets reached by a search, for each push until the next one.
const REACHED_PER_PUSH: usize = 3;
/// Segments whose cells are fetched together, so that their cache misses overlap.
const BATCH: usize = 32;
/// A band has 2^this cells.
const BAND_BITS: u32 = 20;
/// Levels of a search, or rounds of bids, in one turn. More suits the cache, and makes the labels less exact.
const STEPS_PER_TURN: u32 = 16;

struct Labelled<'a> {
    grid: &'a Grid,
    /// For each column segment: the cell where it crosses its holder, and its label.
    cells: &'a mut [u32],
    labels: Vec<u32>,
    /// For each row segment that the search has not met, the cell where it crosses its partner.
    unseen: Vec<u32>,
    /// A cell of each.
    bidders: Vec<u32>,
    /// How many there were at the last search.
    earlier_bidders: usize,
    /// A cell of each column segment that was free at the last search.
    free: Vec<u32>,
    /// Room for a cell of every column segment.
    queue: Vec<u32>,
    steps_per_turn: u32,
    level: Level,
}

pub fn start<'a>(grid: &'a Grid, cells: &'a mut [u32]) -> impl Bidding {
    let level = Level::new();
    let mut free = Vec::new();
    let bidders = dispatch!(level, _ => {
        grid.columns.for_each_start(|column, row| {
            if cells[grid.columns.number(column, row)] == NONE {
                free.push(grid.cell(row, column));
            }
        });
        free_rows(grid, cells)
    });
    Labelled {
        grid,
        labels: vec![UNREACHABLE; cells.len()],
        unseen: vec![NONE; grid.rows.len],
        queue: vec![0; cells.len() + 1],
        cells,
        bidders,
        earlier_bidders: usize::MAX,
        free,
        steps_per_turn: STEPS_PER_TURN,
        level,
    }
}

/// Sorts the cells, and gives those of each band.
fn by_band(cells: &mut [u32]) -> impl Iterator<Item = &mut [u32]> {
    cells.sort_unstable();
    cells.chunk_by_mut(|a, b| a >> BAND_BITS == b >> BAND_BITS)
}

impl Labelled<'_> {
    #[inline(always)]
    fn forget_labels(&mut self) {
        self.free.retain(|&cell| self.cells[self.grid.column_segment(cell)] == NONE);
        self.labels.fill(UNREACHABLE);
        self.unseen.fill(NONE);
        for &cell in self.cells.iter().filter(|&&cell| cell != NONE) {
            self.unseen[self.grid.row_segment(cell)] = cell;
        }
    }

    /// Labels some levels, from `first` with `first_label`, and adds the next level to `frontier`. Returns how many it labelled.
    #[inline(always)]
    fn search(&mut self, first: &[u32], first_label: u32, frontier: &mut Vec<u32>) -> usize {
        let grid = self.grid;
        let labels = &mut self.labels[..];
        let unseen = &mut self.unseen[..];
        let queue = &mut self.queue[..];
        queue[..first.len()].copy_from_slice(first);
        let mut len = first.len();
        let mut level = 0..len;
        let mut windows = [Window::default(); BATCH];
        for label in first_label..first_label + self.steps_per_turn {
            for start in level.clone().step_by(BATCH) {
                let size = BATCH.min(level.end - start);
                for (window, &cell) in windows.iter_mut().zip(&queue[start..start + size]) {
                    let (row, column) = grid.row_and_column(cell);
                    labels[grid.columns.number(column, row)] = label;
                    *window = grid.columns.window(column, row);
                }
                for &window in &windows[..size] {
                    grid.columns.for_each_cell(window, |row| {
                        // An entry that turns out not to be new is overwritten, which saves a branch.
                        let cell = std::mem::replace(&mut unseen[grid.rows.number(row, window.line)], NONE);
                        queue[len] = cell;
                        len += usize::from(cell != NONE);
                    });
                }
            }
            level = level.end..len;
        }
        frontier.extend(&queue[level.clone()]);
        level.start
    }

    /// Lets each bidder bid once. The holders that they evict take the first places, and their number is returned.
    #[inline(always)]
    fn round(&mut self, bidders: &mut [u32]) -> usize {
        let grid = self.grid;
        let labels = &mut self.labels[..];
        let mut kept = 0;
        let mut windows = [Window::default(); BATCH];
        for start in (0..bidders.len()).step_by(BATCH) {
            let size = BATCH.min(bidders.len() - start);
            for (window, &cell) in windows.iter_mut().zip(&bidders[start..]) {
                let (row, column) = grid.row_and_column(cell);
                *window = grid.rows.window(row, column);
            }
            for &window in &windows[..size] {
                // An offer is a label above its column, so that the least needs no branch.
                let mut best = u64::MAX;
                let mut second = u64::MAX;
                grid.rows.for_each_cell(window, |column| {
                    let offer = u64::from(labels[grid.columns.number(column, window.line)]) << 32 | column as u64;
                    second = second.min(best.max(offer));
                    best = best.min(offer);
                });
                if (best >> 32) as u32 == UNREACHABLE {
                    continue;
                }
                let cell = grid.cell(window.line, best as u32 as usize);
                let target = grid.column_segment(cell);
                labels[target] = ((second >> 32) as u32).min(UNREACHABLE - 1) + 1;
                bidders[kept] = std::mem::replace(&mut self.cells[target], cell);
                kept += usize::from(bidders[kept] != NONE);
            }
        }
        kept
    }
}

impl Bidding for Labelled<'_> {
    fn relabel(&mut self) -> usize {
        let is_stalled = self.bidders.len() == self.earlier_bidders;
        self.earlier_bidders = self.bidders.len();
        if is_stalled {
            self.steps_per_turn = 1;
        }
        dispatch!(self.level, _ => self.forget_labels());
        let mut frontier = self.free.clone();
        let mut label = 0;
        let mut reached = 0;
        while !frontier.is_empty() {
            for band in by_band(&mut std::mem::take(&mut frontier)) {
                reached += dispatch!(self.level, _ => self.search(band, label, &mut frontier));
            }
            label += self.steps_per_turn;
        }
        reached / REACHED_PER_PUSH
    }

    fn bid(&mut self) -> usize {
        let mut pushes = 0;
        for band in by_band(&mut std::mem::take(&mut self.bidders)) {
            let mut len = band.len();
            for _ in 0..self.steps_per_turn {
                pushes += len;
                len = dispatch!(self.level, _ => self.round(&mut band[..len]));
            }
            self.bidders.extend(&band[..len]);
        }
        pushes
    }

    fn is_over(&self) -> bool {
        self.bidders.is_empty()
    }

    fn close(self) {}
}
