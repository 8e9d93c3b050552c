//! Covers by pieces: a variable for each cell without a fixed piece, and an item for each cell still to be covered.

use crate::engine::frontier::{Choice, System};
use crate::model::{Board, Cell, Control, Error, Groups, Piece, Range, Result, phrase};
use crate::solve::models::Segments;

pub struct Covers {
    /// Each variable's cell.
    pub candidates: Vec<Cell>,
    /// Each item's cell.
    pub targets: Vec<Cell>,
    pub system: System,
}

/// What a piece stands on or attacks.
struct Coverage<'a> {
    board: &'a Board,
    piece: &'a Piece,
    /// For each step ridden: the segments, and the indices of their open cells.
    lines: Vec<(Segments, Groups<u32>)>,
}

impl<'a> Coverage<'a> {
    fn new(board: &'a Board, piece: &'a Piece) -> Self {
        let along = |&step| {
            let segments = Segments::new(board, step);
            let indices: Vec<usize> = board.open_cells().map(|cell| board.index(cell)).collect();
            let members = Groups::gather(segments.len(), indices.iter().map(|&at| (segments.of_cell[at], at as u32)));
            (segments, members)
        };
        Self { board, piece, lines: piece.rides().iter().map(along).collect() }
    }

    /// The sum of the lengths of `cells_reached` over all cells, at most.
    fn entries(&self) -> f64 {
        let lines = self.lines.iter().flat_map(|(_, members)| members.iter());
        let leaps = self.board.len() as f64 * (2 * self.piece.leaps().len() + 1) as f64;
        leaps + lines.map(|line| (line.len() as f64).powi(2)).sum::<f64>()
    }

    /// The indices of the open cells, ascending.
    fn cells_reached(&self, cell: Cell) -> Vec<u32> {
        let leapt = self.piece.all_leaps().filter_map(|leap| self.board.open_step(cell, leap));
        let mut reached: Vec<u32> = leapt.chain([cell]).map(|cell| self.board.index(cell) as u32).collect();
        for (segments, members) in &self.lines {
            reached.extend(&members[segments.of_cell[self.board.index(cell)] as usize]);
        }
        reached.sort_unstable();
        reached.dedup();
        reached
    }
}

impl Covers {
    pub fn new(board: &Board, piece: &Piece, control: &Control) -> Result<Self> {
        control.reserve(
            System::bytes(board.checked_len()?, board.len() * piece.rides().len()),
            phrase!("the constraints"),
        )?;
        let reach = Coverage::new(board, piece);
        if reach.entries() > f64::from(u32::MAX / 4) {
            return Err(Error::limit(phrase!("the board has more than 2^30 attacks")));
        }
        control.reserve(System::bytes(board.len(), reach.entries() as usize), phrase!("the constraints"))?;
        let mut is_covered = vec![false; board.len()];
        for index in board.fixed().keys().flat_map(|&cell| reach.cells_reached(cell)) {
            is_covered[index as usize] = true;
        }
        let targets: Vec<Cell> = board.open_cells().filter(|&cell| !is_covered[board.index(cell)]).collect();
        let mut item_of = vec![None; board.len()];
        for (&cell, item) in targets.iter().zip(0..) {
            item_of[board.index(cell)] = Some(item);
        }
        let candidates: Vec<Cell> = board.open_cells().filter(|&cell| board.fixed_at(cell).is_none()).collect();
        let mut system = System { items: vec![Range::AT_LEAST_ONE; targets.len()], ..System::default() };
        for (number, &cell) in candidates.iter().enumerate() {
            control.check_at(number)?;
            let claims = reach.cells_reached(cell).into_iter().filter_map(|index| item_of[index as usize]).collect();
            system.add_choices(cell.into(), vec![Choice::default(), Choice { size: 1, claims }]);
        }
        Ok(Self { candidates, targets, system })
    }
}
