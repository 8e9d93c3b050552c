//! What a piece stands on or attacks.

use super::Segments;
use qipan_model::{Board, Cell, Groups, Piece};

pub struct Coverage<'a> {
    board: &'a Board,
    piece: &'a Piece,
    /// For each step ridden: the segments, and the indices of their open cells.
    pub lines: Vec<(Segments, Groups<u32>)>,
}

impl<'a> Coverage<'a> {
    pub fn new(board: &'a Board, piece: &'a Piece) -> Self {
        let along = |&step| {
            let segments = Segments::new(board, step);
            let indices: Vec<usize> = board.open_cells().map(|cell| board.index(cell)).collect();
            let members = Groups::gather(segments.len(), indices.iter().map(|&at| (segments.of_cell[at], at as u32)));
            (segments, members)
        };
        Self { board, piece, lines: piece.rides().iter().map(along).collect() }
    }

    /// The sum of the lengths of `cells_reached` over all cells, at most.
    pub fn entries(&self) -> f64 {
        let lines = self.lines.iter().flat_map(|(_, members)| members.iter());
        let leaps = self.board.len() as f64 * (2 * self.piece.leaps().len() + 1) as f64;
        leaps + lines.map(|line| (line.len() as f64).powi(2)).sum::<f64>()
    }

    /// The indices of the cell itself, and of the open cells a leap away.
    pub fn cells_leapt_to(&self, cell: Cell) -> impl Iterator<Item = u32> {
        let leapt = self.piece.all_leaps().filter_map(move |leap| self.board.open_step(cell, leap));
        leapt.chain([cell]).map(|cell| self.board.index(cell) as u32)
    }

    /// The indices of the open cells, ascending.
    pub fn cells_reached(&self, cell: Cell) -> Vec<u32> {
        let mut reached: Vec<u32> = self.cells_leapt_to(cell).collect();
        for (segments, members) in &self.lines {
            reached.extend(&members[segments.of_cell[self.board.index(cell)] as usize]);
        }
        reached.sort_unstable();
        reached.dedup();
        reached
    }
}
