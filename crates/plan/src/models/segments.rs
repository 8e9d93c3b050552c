//! The lines along one step, between walls. A hole does not end one.

use qipan_model::{Board, Cell, Segment, Step, Terrain};

const NONE: u32 = u32::MAX;

/// The segments that hold an open cell.
pub struct Segments {
    step: Step,
    /// Each cell's segment, in reading order. Only an open cell's is meaningful.
    pub of_cell: Vec<u32>,
    /// Each segment's first open cell.
    starts: Vec<Cell>,
}

impl Segments {
    /// `step` must go forward.
    pub fn new(board: &Board, step: Step) -> Self {
        let mut segments = Self { step, of_cell: vec![NONE; board.len()], starts: Vec::new() };
        if board.is_flat_square() {
            segments.scan(board)
        } else {
            segments.follow(board)
        }
        segments
    }

    /// On a flat board a cell continues the segment of the one behind it, which came earlier.
    fn scan(&mut self, board: &Board) {
        let (columns, Step(down, right)) = (board.columns() as usize, self.step);
        let back = (down as usize * columns).wrapping_add_signed(right as isize);
        // One spare place takes the writes that turn out not to start a segment, which saves a branch.
        let mut starts = vec![0; columns + 1];
        for (row, terrain) in board.grid().chunks(columns.max(1)).enumerate() {
            let first = self.starts.len();
            let mut new = 0;
            for (column, &terrain) in terrain.iter().enumerate() {
                let index = row * columns + column;
                let inside = row >= down as usize && column.wrapping_add_signed(-right as isize) < columns;
                let behind = if inside { self.of_cell[index - back] } else { NONE };
                let begins = (behind == NONE) & (terrain == Terrain::Open);
                let segment = std::hint::select_unpredictable(begins, (first + new) as u32, behind);
                self.of_cell[index] = std::hint::select_unpredictable(terrain == Terrain::Wall, NONE, segment);
                starts[new] = column as u32;
                new += usize::from(begins);
            }
            self.starts.extend(starts[..new].iter().map(|&column| Cell { row: row as u32, column }));
        }
    }

    fn follow(&mut self, board: &Board) {
        for cell in board.open_cells() {
            if self.of_cell[board.index(cell)] == NONE {
                let start =
                    line(board, cell, self.step.reversed()).filter(|&at| board.is_open(at)).last().unwrap_or(cell);
                line(board, start, self.step).for_each(|at| self.of_cell[board.index(at)] = self.starts.len() as u32);
                self.starts.push(start);
            }
        }
    }

    pub fn len(&self) -> usize {
        self.starts.len()
    }

    /// One segment, from its first open cell to its last.
    pub fn get(&self, board: &Board, number: usize) -> Segment {
        let start = self.starts[number];
        let open = line(board, start, self.step).zip(1..).filter(|&(cell, _)| board.is_open(cell));
        Segment { start, step: self.step, length: open.last().map_or(1, |(_, length)| length) }
    }
}

/// The cells from `start` up to a wall, the edge, or `start` again.
fn line(board: &Board, start: Cell, step: Step) -> impl Iterator<Item = Cell> {
    let passes = move |&next: &Cell| next != start && board.terrain(next) != Some(Terrain::Wall);
    std::iter::successors(Some(start), move |&cell| board.step(cell, step).filter(passes))
}
