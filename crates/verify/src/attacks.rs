//! Who attacks whom, worked out by walking the board.

use crate::geometry::{back, step};
use crate::{Check, require};
use qipan_model::{Board, Cell, Phrase, Piece, Segment, Step, Terrain, phrase};

pub struct Attacks<'a> {
    board: &'a Board,
    piece: &'a Piece,
    /// For each step ridden: the index of one cell that stands for each cell's line.
    lines: Vec<Vec<u32>>,
}

impl<'a> Attacks<'a> {
    pub fn new(board: &'a Board, piece: &'a Piece) -> Self {
        let lines_along = |&ride: &Step| {
            let mut line = vec![u32::MAX; board.len()];
            for first in board.open_cells() {
                if line[board.index(first)] != u32::MAX {
                    continue;
                }
                line[board.index(first)] = board.index(first) as u32;
                for direction in [ride, back(ride)] {
                    let mut at = first;
                    while let Some(next) = step(board, at, direction)
                        && board.terrain(next) != Some(Terrain::Wall)
                        && line[board.index(next)] == u32::MAX
                    {
                        line[board.index(next)] = board.index(first) as u32;
                        at = next;
                    }
                }
            }
            line
        };
        Self { board, piece, lines: piece.rides().iter().map(lines_along).collect() }
    }

    fn leapt_to(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let leaps = self.piece.given_leaps().flat_map(|leap| [leap, back(leap)]);
        leaps.filter_map(move |leap| step(self.board, cell, leap))
    }

    /// The cells of a segment; fewer than its length if it runs off the board.
    fn walk(&self, segment: Segment) -> impl Iterator<Item = Cell> {
        let start = self.board.terrain(segment.start).map(|_| segment.start);
        std::iter::successors(start, move |&cell| step(self.board, cell, segment.step)).take(segment.length as usize)
    }

    /// The whole line, from wall to wall, that a segment lies on: its step, and its first open cell.
    pub fn whole_line(&self, segment: Segment) -> Option<(Step, Cell)> {
        let ride = self.piece.rides().iter().position(|&ride| ride == segment.step || back(ride) == segment.step)?;
        let open = self.walk(segment).take(self.board.len()).find(|&cell| self.board.is_open(cell))?;
        Some((self.piece.rides()[ride], self.board.cell(self.lines[ride][self.board.index(open)] as usize)))
    }

    /// The lines and leaps that a piece here takes up. Two pieces clash if they share one.
    pub fn resources(&self, cell: Cell) -> Vec<(usize, usize, usize)> {
        let own = self.board.index(cell);
        let leaps = self.leapt_to(cell).map(|to| self.board.index(to)).map(|to| (0, own.min(to), own.max(to)));
        leaps.chain(self.lines.iter().enumerate().map(|(step, line)| (1, step, line[own] as usize))).collect()
    }

    /// Two of these different open cells that attack each other, or one twice if it attacks itself.
    pub fn clash(&self, cells: &[Cell], marks: &[bool]) -> Option<(Cell, Cell)> {
        let leap =
            |&cell: &Cell| self.leapt_to(cell).find(|&other| marks[self.board.index(other)]).map(|other| (cell, other));
        cells.iter().find_map(leap).or_else(|| {
            self.lines.iter().find_map(|line| {
                let mut holder = rustc_hash::FxHashMap::default();
                cells
                    .iter()
                    .find_map(|&cell| holder.insert(line[self.board.index(cell)], cell).map(|other| (other, cell)))
            })
        })
    }

    /// Marks the open cells that pieces on these open cells stand on or attack.
    pub fn reached(&self, cells: &[Cell]) -> Vec<bool> {
        let board = self.board;
        let mut is_reached = vec![false; board.len()];
        for target in cells.iter().flat_map(|&cell| self.leapt_to(cell).chain([cell])) {
            is_reached[board.index(target)] = true;
        }
        for line in self.lines.iter().filter(|_| !cells.is_empty()) {
            let held: rustc_hash::FxHashSet<u32> = cells.iter().map(|&cell| line[board.index(cell)]).collect();
            for (is_reached, line) in is_reached.iter_mut().zip(line) {
                *is_reached |= held.contains(line);
            }
        }
        is_reached
    }

    /// Shows each of these open cells with the index of each cell that a piece there stands on or attacks, once.
    pub fn for_each_reach(&self, cells: &[Cell], mut show: impl FnMut(Cell, usize)) {
        let board = self.board;
        let mut members: rustc_hash::FxHashMap<(usize, u32), Vec<usize>> = Default::default();
        for (ride, line) in self.lines.iter().enumerate() {
            for index in board.open_cells().map(|cell| board.index(cell)) {
                members.entry((ride, line[index])).or_default().push(index);
            }
        }
        let mut last_shown_with = vec![None; board.len()];
        for &cell in cells {
            let leapt = self.leapt_to(cell).chain([cell]).map(|target| board.index(target));
            let lines = self.lines.iter().enumerate().map(|(ride, line)| &members[&(ride, line[board.index(cell)])]);
            for target in leapt.chain(lines.flatten().copied()) {
                if last_shown_with[target].replace(cell) != Some(cell) {
                    show(cell, target);
                }
            }
        }
    }

    /// Marks the open cells on which one more piece could join the fixed ones.
    pub fn free(&self) -> Vec<bool> {
        let board = self.board;
        let is_taken = self.reached(&board.fixed().keys().copied().collect::<Vec<_>>());
        let is_free =
            |cell| board.is_open(cell) && !is_taken[board.index(cell)] && self.leapt_to(cell).all(|to| to != cell);
        board.cells().map(is_free).collect()
    }

    /// Checks that these are open cells of which at most one can hold a piece.
    pub fn clique(&self, cells: &[Cell]) -> Check {
        for &cell in cells {
            require!(self.board.is_open(cell), phrase!("the proof uses {cell}, which is not an open cell", cell));
        }
        let on_line = |line: &Vec<u32>, a: Cell, b: Cell| line[self.board.index(a)] == line[self.board.index(b)];
        // Most of a large clique lies on one line, so only the cells off the best line need pairing.
        let middle = cells.get(cells.len() / 2).copied();
        let off = |line| {
            cells
                .iter()
                .copied()
                .filter(|&cell| middle.is_some_and(|middle| !on_line(line, cell, middle)))
                .collect::<Vec<_>>()
        };
        let off_line = self.lines.iter().map(off).min_by_key(Vec::len);
        for &a in off_line.as_deref().unwrap_or(cells) {
            for &b in cells.iter().filter(|&&b| b != a) {
                let attack = self.leapt_to(a).any(|to| to == b) || self.lines.iter().any(|line| on_line(line, a, b));
                require!(attack, phrase!("the proof groups {a} with {b}, but they do not attack each other", a, b));
            }
        }
        Ok(())
    }

    /// Checks that the segments are lines of attack, and that they cover each cell marked in `needed`.
    pub fn cover(&self, segments: &[Segment], needed: &[bool], what: Phrase) -> Check {
        let mut covered = vec![false; needed.len()];
        let mut budget = 4 * self.lines.len() * needed.len();
        for &segment in segments {
            let start = segment.start;
            let step = segment.step;
            let is_ridden = self.piece.rides().iter().any(|&ride| ride == step || back(ride) == step);
            require!(
                is_ridden,
                phrase!(
                    "the line from {start} goes by {down},{right}, which is not allowed",
                    start,
                    down = step.0,
                    right = step.1
                )
            );
            budget = budget
                .checked_sub(segment.length as usize)
                .ok_or(phrase!("the lines are far longer than the board"))?;
            let mut length = 0;
            for cell in self.walk(segment) {
                require!(
                    self.board.terrain(cell) != Some(Terrain::Wall),
                    phrase!("the line from {start} crosses the wall at {cell}", start, cell)
                );
                covered[self.board.index(cell)] = true;
                length += 1;
            }
            require!(length == segment.length, phrase!("the line from {start} runs off the board", start));
        }
        let missed = (0..needed.len()).find(|&index| needed[index] && !covered[index]);
        missed.map_or(Ok(()), |index| {
            Err(phrase!("{what} misses the open cell {cell}", what, cell = self.board.cell(index)))
        })
    }
}
