//! Where cells lie for a sweep, which orders its variables by their sites.

use qipan_graph::order::narrow_order;
use qipan_model::{Board, Cell};

/// A cell's site is its row and column, unless the board has an order of its own that keeps a frontier small.
pub struct Sites {
    /// By the cell's row, or empty.
    places: Vec<u32>,
}

impl Sites {
    pub fn new(board: &Board) -> Self {
        let order = board.network().map(|network| narrow_order(network.neighbours())).unwrap_or_default();
        let mut places = vec![0; order.len()];
        for (vertex, place) in order.into_iter().zip(0..) {
            places[vertex as usize] = place;
        }
        Self { places }
    }

    pub fn of(&self, cell: Cell) -> (u32, u32) {
        self.places.get(cell.row as usize).map_or(cell.into(), |&place| (place, 0))
    }
}
