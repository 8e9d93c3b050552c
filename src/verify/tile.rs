//! Packings of tiles and their upper bounds.

use std::collections::BTreeSet;

use num_integer::Integer;

use super::geometry::{self, SIDES};
use super::{Arithmetic, Check, Rules, choices, mark, require, wrong_proof, wrong_solution};
use crate::model::{Answer, Cell, Groups, Number, Proof, Shape, Solution, Step, Tile};

pub struct Tiling<'a> {
    tile: &'a Tile,
    /// Each shape's orientations.
    ways: Vec<BTreeSet<Vec<Step>>>,
    /// Whether a tile is worth 1, and not the cells that it covers.
    counts_tiles: bool,
}

impl<'a> Tiling<'a> {
    pub fn new(tile: &'a Tile) -> Self {
        let shapes = &tile.tiles.shapes;
        Self {
            tile,
            ways: shapes.iter().map(|shape| geometry::orientations(&tile.tiles, shape.cells())).collect(),
            counts_tiles: tile.weights.is_none() && shapes.iter().all(|shape| shape.len() == shapes[0].len()),
        }
    }

    fn worth_of(&self, cells: &[Cell]) -> Number {
        match &self.tile.weights {
            Some(weights) => cells.iter().filter_map(|cell| weights.get(cell.row, cell.column)).sum(),
            None if self.counts_tiles => Number::Integer(1),
            None => cells.len().into(),
        }
    }

    /// Every way to lay a tile over `cell`, with its shape's number.
    fn over(&self, cell: Cell) -> impl Iterator<Item = (usize, Vec<Cell>)> {
        let board = &self.tile.board;
        let ways = self.ways.iter().enumerate().flat_map(|(number, ways)| ways.iter().map(move |way| (number, way)));
        ways.flat_map(move |(number, way)| {
            let anchors = way.iter().filter_map(move |&by| geometry::step(board, cell, geometry::back(by)));
            anchors.filter_map(move |anchor| Some((number, geometry::lay(board, way, anchor)?)))
        })
    }

    /// The shapes that one of the tiles can be: those of its name, if it has one, that lie on its cells.
    fn shapes_of(&self, tiles: &Groups<Cell>, tile: usize) -> Check<Vec<usize>> {
        let mut cells = tiles[tile].to_vec();
        cells.sort_unstable();
        let first = *cells.first().ok_or("a tile has no cells")?;
        let mut shapes: Vec<usize> = self.over(first).filter(|(_, laid)| *laid == cells).map(|way| way.0).collect();
        require!(!shapes.is_empty(), "the tile at {first} is not one of the shapes, as they may lie");
        if let Some(name) = tiles.label(tile) {
            shapes.retain(|&shape| self.tile.tiles.shapes[shape].name() == name);
            require!(!shapes.is_empty(), "the tile at {first} is called {name:?}, but is not that shape");
        }
        Ok(shapes)
    }

    /// Round a narrow cylinder, unlike shapes can lie on the same cells. If they are limited, it matters which does.
    fn are_interchangeable(&self, shape: usize, other: usize) -> bool {
        !self.tile.tiles.once || self.ways[shape] == self.ways[other]
    }

    fn area(&self) -> Check<Number> {
        require!(self.tile.weights.is_none(), "an argument from area says nothing about weights");
        let sizes = self.tile.tiles.shapes.iter().map(Shape::len);
        let open = self.tile.board.open_cells().count();
        let supply = if self.tile.tiles.once { sizes.clone().sum() } else { open };
        let unit = sizes.fold(0, |unit, size| size.gcd(&unit)).max(1);
        let units = open.min(supply) / unit;
        Ok(if self.counts_tiles { units } else { units * unit }.into())
    }

    fn crowded(&self, cells: &[Cell], neighbours: &[Cell]) -> Check<Number> {
        let is_domino = |way: &Vec<Step>| matches!(way[..], [_, Step::ROW | Step::COLUMN]);
        require!(self.counts_tiles && self.ways.iter().flatten().all(is_domino), "this proof is for plain dominoes");
        let board = &self.tile.board;
        mark(board, cells.iter().chain(neighbours).copied(), "the proof")?;
        let listed = mark(board, neighbours.iter().copied(), "the proof")?;
        for &cell in cells {
            for next in SIDES.into_iter().filter_map(|side| geometry::open_step(board, cell, side)) {
                require!(next == cell || listed[board.index(next)], "the proof misses {next}, a neighbour of {cell}");
            }
        }
        Ok(((board.open_cells().count() + neighbours.len() - cells.len()) / 2).into())
    }

    fn prices(&self, cells: &[(Cell, Number)], shapes: &[Number], scale: u64, arithmetic: Arithmetic) -> Check<Number> {
        let board = &self.tile.board;
        let arithmetic = arithmetic.shared_by(board.len());
        require!(
            shapes.is_empty() || (self.tile.tiles.once && shapes.len() == self.ways.len()),
            "only single-use shapes have prices, one each"
        );
        mark(board, cells.iter().map(|priced| priced.0), "the proof")?;
        let all = cells.iter().map(|priced| priced.1).chain(shapes.iter().copied());
        let total = all.map(|price| arithmetic.price(price)).sum::<Check<Number>>()?;
        let mut prices = vec![Number::ZERO; board.len()];
        cells.iter().for_each(|&(cell, price)| prices[board.index(cell)] = price);
        let (factor, scaled) = (Arithmetic::scale(scale)?, arithmetic.scaled(scale));
        for (number, ways) in self.ways.iter().enumerate() {
            for laid in board
                .open_cells()
                .flat_map(|anchor| ways.iter().filter_map(move |way| geometry::lay(board, way, anchor)))
            {
                let paid = laid.iter().map(|&cell| prices[board.index(cell)]).chain(shapes.get(number).copied()).sum();
                require!(
                    scaled.at_most(self.worth_of(&laid) * factor, paid),
                    "the proof's prices do not pay for a tile at {}",
                    laid[0]
                );
            }
        }
        Ok(arithmetic.unscaled(total, scale))
    }

    /// Gives each tile a shape of its own. Shapes can coincide, so this is a small matching.
    fn single_use(&self, fitting: &[(Cell, Vec<usize>)]) -> Check {
        let mut user = vec![None; self.ways.len()];
        for (tile, (first, _)) in fitting.iter().enumerate() {
            // Each entry is a tile, the shape that it would give up, and the entry that wants that shape.
            let (mut wanted, mut seen, mut at) = (vec![(tile, 0, 0)], vec![false; user.len()], 0);
            let mut shape = loop {
                require!(at < wanted.len(), "the tile at {first} uses a shape that is already used");
                let shapes = &fitting[wanted[at].0].1;
                if let Some(&unused) = shapes.iter().find(|&&shape| user[shape].is_none()) {
                    break unused;
                }
                let new = shapes.iter().filter(|&&shape| !std::mem::replace(&mut seen[shape], true));
                wanted.extend(new.filter_map(|&shape| Some((user[shape]?, shape, at))));
                at += 1;
            };
            while user[shape].replace(wanted[at].0) != Some(tile) && at > 0 {
                (_, shape, at) = wanted[at];
            }
        }
        Ok(())
    }
}

impl Rules for Tiling<'_> {
    fn worth(&self, solution: &Solution) -> Check<Number> {
        let Solution::Tiles(tiles) = solution else { return wrong_solution() };
        mark(&self.tile.board, tiles.items().iter().copied(), "the solution")?;
        let mut fitting = Vec::new();
        for tile in 0..tiles.len() {
            let shapes = self.shapes_of(tiles, tile)?;
            if self.tile.tiles.once {
                fitting.push((tiles[tile][0], shapes));
            }
        }
        self.single_use(&fitting)?;
        Ok(tiles.iter().map(|tile| self.worth_of(tile)).sum())
    }

    /// Tilings with the same cells differ only if some tile must be another shape in each.
    fn are_same(&self, solution: &Solution, other: &Solution) -> Check<bool> {
        let (Solution::Tiles(tiles), Solution::Tiles(others)) = (solution, other) else { return wrong_solution() };
        if choices(solution) != choices(other) {
            return Ok(false);
        }
        let in_order = |tiles: &Groups<Cell>| {
            let mut order: Vec<usize> = (0..tiles.len()).collect();
            order.sort_by_key(|&tile| tiles[tile].iter().min());
            order
        };
        for (tile, twin) in in_order(tiles).into_iter().zip(in_order(others)) {
            let shapes = self.shapes_of(others, twin)?;
            let may_agree = |&own: &usize| shapes.iter().any(|&shape| self.are_interchangeable(own, shape));
            if !self.shapes_of(tiles, tile)?.iter().any(may_agree) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn is_maximum(&self) -> Option<bool> {
        Some(true)
    }

    fn limit(&self, answer: &Answer, arithmetic: Arithmetic) -> Check<Number> {
        match &answer.proof {
            Some(Proof::Area {}) => self.area(),
            Some(Proof::Crowded { cells, neighbours }) => self.crowded(cells, neighbours),
            Some(Proof::Prices { cells, shapes, scale }) => self.prices(cells, shapes, *scale, arithmetic),
            _ => wrong_proof(),
        }
    }

    fn arithmetic(&self, _: &Solution, worth: Number) -> Arithmetic {
        Arithmetic::of_board(&self.tile.board, self.tile.weights.as_ref(), worth)
    }

    /// A tiling is the only one if it can be rebuilt by always covering a cell that has one choice left.
    fn is_only(&self, solution: &Solution) -> bool {
        let board = &self.tile.board;
        let mut pending: Vec<Cell> = board.open_cells().collect();
        let mut left = pending.len();
        if !matches!(solution, Solution::Tiles(tiles) if tiles.items().len() == left) || self.tile.weights.is_some() {
            return false;
        }
        let mut covered = vec![false; board.len()];
        while let Some(cell) = pending.pop() {
            let mut fits = self.over(cell).filter(|(_, laid)| laid.iter().all(|&at| !covered[board.index(at)]));
            let Some((shape, only)) = fits.next() else { continue };
            if !fits.all(|(other, laid)| laid == only && self.are_interchangeable(shape, other)) {
                continue;
            }
            drop(fits);
            only.iter().for_each(|&at| covered[board.index(at)] = true);
            left -= only.len();
            pending.extend(
                only.iter().flat_map(|&at| self.over(at)).flat_map(|way| way.1).filter(|&at| !covered[board.index(at)]),
            );
        }
        left == 0
    }
}
