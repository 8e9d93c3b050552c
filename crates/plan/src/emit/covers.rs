//! Covers by pieces: a variable for each cell without a fixed piece, and an item for each cell still to be covered.

use super::sites::Sites;
use crate::models::Coverage;
use qipan_model::{Board, Cell, Control, Error, Piece, Range, Result, phrase};
use qipan_solver::system::{Choice, System};

pub struct Covers {
    /// Each variable's cell.
    pub candidates: Vec<Cell>,
    /// Each item's cell.
    pub targets: Vec<Cell>,
    pub system: System,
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
        let sites = Sites::new(board);
        for (number, &cell) in candidates.iter().enumerate() {
            control.check_at(number)?;
            let claims = reach.cells_reached(cell).into_iter().filter_map(|index| item_of[index as usize]).collect();
            system.add_choices(sites.of(cell), vec![Choice::default(), Choice { size: 1, claims }]);
        }
        Ok(Self { candidates, targets, system })
    }
}
