//! Packings of tiles and their upper bounds.

use num_integer::Integer;

use super::{Arithmetic, Check, Rules, board_tolerance, mark, require, wrong_proof, wrong_solution};
use crate::model::{Answer, Cell, Number, Piece, Proof, Shape, Solution, Tile};

pub struct Tiling<'a> {
    tile: &'a Tile,
    /// Each shape's orientations.
    ways: Vec<Vec<Shape>>,
}

impl<'a> Tiling<'a> {
    pub fn new(tile: &'a Tile) -> Self {
        Self { tile, ways: tile.tiles.shapes.iter().map(|shape| tile.tiles.orientations(shape)).collect() }
    }

    /// Every way to lay a tile over `cell`, with its shape's number.
    fn over(&self, cell: Cell) -> impl Iterator<Item = (usize, Vec<Cell>)> {
        let board = &self.tile.board;
        let ways = self.ways.iter().enumerate().flat_map(|(number, ways)| ways.iter().map(move |way| (number, way)));
        ways.flat_map(move |(number, way)| {
            let anchors = way.cells().iter().filter_map(move |step| board.step(cell, step.reversed()));
            anchors.filter_map(move |anchor| Some((number, way.laid(board, anchor)?)))
        })
    }

    fn area(&self) -> Check<Number> {
        require!(self.tile.weights.is_none(), "an argument from area says nothing about weights");
        let sizes = self.tile.tiles.shapes.iter().map(Shape::len);
        let open = self.tile.board.open_cells().count();
        let supply = if self.tile.tiles.once { sizes.clone().sum() } else { open };
        let unit = sizes.fold(0, |unit, size| size.gcd(&unit)).max(1);
        let units = open.min(supply) / unit;
        Ok(if self.tile.tiles.common_size().is_some() { units } else { units * unit }.into())
    }

    fn crowded(&self, cells: &[Cell], neighbours: &[Cell]) -> Check<Number> {
        require!(self.tile.weights.is_none() && self.tile.tiles.is_dominoes(), "this proof is for plain dominoes");
        let (board, wazir) = (&self.tile.board, Piece::wazir());
        mark(board, cells.iter().chain(neighbours).copied(), "the proof")?;
        let listed = mark(board, neighbours.iter().copied(), "the proof")?;
        for &cell in cells {
            for next in wazir.all_leaps().filter_map(|step| board.open_step(cell, step)) {
                require!(next == cell || listed[board.index(next)], "the proof misses {next}, a neighbour of {cell}");
            }
        }
        Ok(((board.open_cells().count() + neighbours.len() - cells.len()) / 2).into())
    }

    fn prices(&self, cells: &[(Cell, Number)], shapes: &[Number], scale: u64, tolerance: f64) -> Check<Number> {
        let board = &self.tile.board;
        let arithmetic = Arithmetic::new(tolerance, board.len());
        require!(
            shapes.is_empty() || (self.tile.tiles.once && shapes.len() == self.ways.len()),
            "only single-use shapes have prices, one each"
        );
        mark(board, cells.iter().map(|priced| priced.0), "the proof")?;
        let all = cells.iter().map(|priced| priced.1).chain(shapes.iter().copied());
        let total = all.map(|price| arithmetic.price(price)).sum::<Check<Number>>()?;
        let mut prices = vec![Number::ZERO; board.len()];
        cells.iter().for_each(|&(cell, price)| prices[board.index(cell)] = price);
        let (factor, scaled) = (Arithmetic::scale(scale)?, Arithmetic { slack: arithmetic.slack * scale as f64 });
        for (number, ways) in self.ways.iter().enumerate() {
            for laid in board.open_cells().flat_map(|anchor| ways.iter().filter_map(move |way| way.laid(board, anchor)))
            {
                let paid = laid.iter().map(|&cell| prices[board.index(cell)]).chain(shapes.get(number).copied()).sum();
                require!(
                    scaled.at_most(self.tile.worth(&laid) * factor, paid),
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
        for tile in tiles.iter() {
            let mut cells = tile.to_vec();
            cells.sort_unstable();
            let first = *cells.first().ok_or("a tile has no cells")?;
            let mut shapes = self.over(first).filter(|(_, laid)| *laid == cells).map(|(number, _)| number).peekable();
            require!(shapes.peek().is_some(), "the tile at {first} is not one of the shapes, as they may lie");
            if self.tile.tiles.once {
                fitting.push((first, shapes.collect()));
            }
        }
        self.single_use(&fitting)?;
        Ok(tiles.iter().map(|tile| self.tile.worth(tile)).sum())
    }

    fn limit(&self, answer: &Answer) -> Check<Number> {
        match &answer.proof {
            Some(Proof::Area {}) => self.area(),
            Some(Proof::Crowded { cells, neighbours }) => self.crowded(cells, neighbours),
            Some(Proof::Prices { cells, shapes, scale }) => self.prices(cells, shapes, *scale, self.tolerance(answer)),
            _ => wrong_proof(),
        }
    }

    fn tolerance(&self, answer: &Answer) -> f64 {
        board_tolerance(&self.tile.board, self.tile.weights.as_ref(), answer)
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
            let mut fits =
                self.over(cell).map(|way| way.1).filter(|laid| laid.iter().all(|&at| !covered[board.index(at)]));
            let Some(only) = fits.next().filter(|first| fits.all(|other| other == *first)) else { continue };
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
