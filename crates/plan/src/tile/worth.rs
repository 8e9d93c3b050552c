//! What tiles are worth, and the bounds that area alone gives.

use crate::emit::Layouts;
use crate::models::Weights;
use qipan_model::{Cell, Number, Shape, Terrain, Tile};

#[derive(Clone, Copy)]
pub struct Worth<'a> {
    pub tile: &'a Tile,
    pub weights: Weights<'a>,
    /// Whether each tile costs 1. Where all have one size, the most cells are sought even for the fewest tiles.
    pub fewest: bool,
}

impl Worth<'_> {
    /// The cells that one unit of value stands for, where there are no weights.
    pub fn cells_per_unit(self) -> usize {
        self.tile.tiles.common_size().unwrap_or(1)
    }

    /// The value of a packing of so many cells, where there are no weights.
    pub fn of_area(self, cells: usize) -> i128 {
        (cells / self.cells_per_unit()) as i128
    }

    pub fn of_tile(self, cells: &[Cell]) -> i128 {
        if self.weights.is_given() {
            cells.iter().map(|&cell| self.weights.at(cell)).sum()
        } else {
            self.of_area(cells.len())
        }
    }

    /// Of each way to lay a tile.
    pub fn of_options(self, layouts: &Layouts) -> Vec<i128> {
        (0..layouts.problem.options.len() as u32).map(|option| self.of_tile(&layouts.tile(option))).collect()
    }

    /// No packing of the board is worth more.
    pub fn most(self) -> Number {
        let board = &self.tile.board;
        match self.weights.is_given() {
            true => self.weights.most(board),
            false => Number::Integer(self.of_area(self.most_cells(board.tally(Terrain::Open) as usize))),
        }
    }

    /// No packing of so many open cells covers more.
    pub fn most_cells(self, open: usize) -> usize {
        let tiles = &self.tile.tiles;
        open.min(tiles.supply()) / tiles.unit() * tiles.unit()
    }

    /// The cells of the copies that must be laid.
    pub fn least_cells(self) -> usize {
        let tiles = &self.tile.tiles;
        let laid = tiles.shapes.iter().filter(|_| tiles.use_all);
        laid.filter_map(|shape| tiles.cells_of_copies(shape)).fold(0, usize::saturating_add)
    }

    /// No fewer tiles cover so many cells: not even the largest.
    pub fn fewest_tiles(self, mut open: usize) -> usize {
        let tiles = &self.tile.tiles;
        let mut shapes: Vec<&Shape> = tiles.shapes.iter().collect();
        shapes.sort_by_key(|shape| std::cmp::Reverse(shape.len()));
        let mut needed = 0;
        for shape in shapes {
            let laid = open.div_ceil(shape.len()).min(tiles.limit(shape).map_or(usize::MAX, |copies| copies as usize));
            needed += laid;
            open = open.saturating_sub(laid * shape.len());
        }
        needed
    }
}
