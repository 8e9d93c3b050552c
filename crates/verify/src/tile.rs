//! Packings of tiles and their upper bounds.

use std::collections::BTreeSet;

use num_integer::Integer;

use crate::copies::{self, Fitting};
use crate::geometry;
use crate::lattices::sides;
use crate::{
    Arithmetic, Check, Rules, THE_PROOF, THE_SOLUTION, mark, odd_sets, parts, require, totals, wrong_proof,
    wrong_solution,
};
use qipan_model::{Answer, Cell, Groups, Number, Proof, Shape, Solution, Step, Tile, phrase};

pub struct Tiling<'a> {
    tile: &'a Tile,
    /// Each shape's orientations.
    ways: Vec<BTreeSet<Vec<Step>>>,
    sides: Vec<Step>,
    /// Whether a tile is worth 1, and not the cells that it covers.
    counts_tiles: bool,
}

impl<'a> Tiling<'a> {
    pub fn new(tile: &'a Tile) -> Self {
        let shapes = &tile.tiles.shapes;
        Self {
            tile,
            ways: shapes.iter().map(|shape| geometry::orientations(&tile.tiles, shape)).collect(),
            sides: sides(tile.board.lattice()),
            counts_tiles: tile.fewest
                || (tile.weights.is_none() && shapes.iter().all(|shape| shape.len() == shapes[0].len())),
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
        self.over_with(cell, |_| true)
    }

    fn over_with(&self, cell: Cell, is_wanted: impl Fn(&[Step]) -> bool) -> impl Iterator<Item = (usize, Vec<Cell>)> {
        let board = &self.tile.board;
        let ways = self.ways.iter().enumerate().flat_map(|(number, ways)| ways.iter().map(move |way| (number, way)));
        ways.filter(move |(_, way)| is_wanted(way)).flat_map(move |(number, way)| {
            let anchors = way.iter().filter_map(move |&by| geometry::step(board, cell, geometry::back(by)));
            anchors.filter_map(move |anchor| Some((number, geometry::lay(board, way, anchor)?)))
        })
    }

    /// The shapes that one of the tiles can be: those of its name, if it has one, that lie on its cells.
    fn shapes_of(&self, tiles: &Groups<Cell>, tile: usize) -> Check<Vec<usize>> {
        let mut cells = tiles[tile].to_vec();
        cells.sort_unstable();
        let first = *cells.first().ok_or(phrase!("a tile has no cells"))?;
        let over = self.over_with(first, |way| way.len() == cells.len());
        let mut shapes: Vec<usize> = over.filter(|(_, laid)| *laid == cells).map(|way| way.0).collect();
        require!(!shapes.is_empty(), phrase!("the tile at {first} is not one of the shapes, as they may lie", first));
        if let Some(name) = tiles.label(tile) {
            shapes.retain(|&shape| self.tile.tiles.shapes[shape].name() == name);
            require!(
                !shapes.is_empty(),
                phrase!("the tile at {first} is called {name:?}, but is not that shape", first, name)
            );
        }
        Ok(shapes)
    }

    /// Round a narrow cylinder, unlike shapes can lie on the same cells. If they are limited, it matters which does.
    fn are_interchangeable(&self, shape: usize, other: usize) -> bool {
        !self.tile.tiles.is_limited() || self.ways[shape] == self.ways[other]
    }

    /// The most that can be laid on so many cells.
    fn copies(&self, shape: &Shape, open: usize) -> usize {
        self.tile.tiles.limit(shape).map_or(open, |copies| open.min(copies as usize))
    }

    /// How many of the largest tiles it takes to make up the board's area.
    fn fewest_by_area(&self) -> Number {
        let mut shapes: Vec<&Shape> = self.tile.tiles.shapes.iter().collect();
        shapes.sort_by_key(|shape| shape.len());
        let open = self.tile.board.open_cells().count();
        let largest_first =
            shapes.iter().rev().flat_map(|shape| std::iter::repeat_n(shape.len(), self.copies(shape, open)));
        let mut area = 0;
        let is_needed = |size: &usize| {
            area += size;
            area - size < open
        };
        largest_first.take_while(is_needed).count().into()
    }

    fn fewest_by_bends(&self, bends: &[[Cell; 3]]) -> Check<Number> {
        let board = &self.tile.board;
        let is_along =
            |way: &[Step], by: Step| way.iter().zip(0..).all(|(&step, nth)| step == Step(nth * by.0, nth * by.1));
        let is_bar = |way: &&Vec<Step>| is_along(way, Step::ROW) || is_along(way, Step::COLUMN);
        let fits = |way: &&Vec<Step>| board.open_cells().any(|anchor| geometry::lay(board, way, anchor).is_some());
        let has_other = self.ways.iter().flatten().any(|way| !is_bar(&way) && fits(&way));
        require!(board.is_flat_square() && !has_other, phrase!("this proof is for bars on a flat board of squares"));
        let joints_along = |by: Step| -> BTreeSet<(Cell, Cell)> {
            board.open_cells().filter_map(|cell| Some((cell, geometry::open_step(board, cell, by)?))).collect()
        };
        let [mut across, mut down] = [Step::ROW, Step::COLUMN].map(joints_along);
        for &[beside, corner, other] in bends {
            let joint = |end: Cell| (end.min(corner), end.max(corner));
            let is_new = across.remove(&joint(beside)) && down.remove(&joint(other));
            require!(is_new, phrase!("the proof's bend at {corner} is none, or shares two cells with another", corner));
        }
        Ok(board.open_cells().count().saturating_sub(across.len() + down.len() + bends.len()).into())
    }

    fn area(&self) -> Check<Number> {
        require!(self.tile.weights.is_none(), phrase!("an argument from area says nothing about weights"));
        let sizes = self.tile.tiles.shapes.iter().map(Shape::len);
        let open = self.tile.board.open_cells().count();
        let supply: usize = self.tile.tiles.shapes.iter().map(|shape| shape.len() * self.copies(shape, open)).sum();
        let unit = sizes.fold(0, |unit, size| size.gcd(&unit)).max(1);
        let units = open.min(supply) / unit;
        Ok(if self.counts_tiles { units } else { units * unit }.into())
    }

    fn require_dominoes(&self) -> Check {
        let is_domino = |way: &Vec<Step>| matches!(&way[..], [_, step] if self.sides.contains(step));
        require!(
            self.counts_tiles && self.ways.iter().flatten().all(is_domino),
            phrase!("this proof is for plain dominoes")
        );
        Ok(())
    }

    fn barrier(&self, cells: &[Cell]) -> Check<Number> {
        self.require_dominoes()?;
        Ok(odd_sets::most_dominoes(&self.tile.board, cells)?.into())
    }

    fn crowded(&self, cells: &[Cell], neighbours: &[Cell]) -> Check<Number> {
        self.require_dominoes()?;
        let board = &self.tile.board;
        mark(board, cells.iter().chain(neighbours).copied(), THE_PROOF)?;
        let listed = mark(board, neighbours.iter().copied(), THE_PROOF)?;
        for &cell in cells {
            for next in self.sides.iter().copied().filter_map(|side| geometry::open_step(board, cell, side)) {
                require!(
                    next == cell || listed[board.index(next)],
                    phrase!("the proof misses {next}, a neighbour of {cell}", next, cell)
                );
            }
        }
        Ok(((board.open_cells().count() + neighbours.len() - cells.len()) / 2).into())
    }

    fn prices(&self, cells: &[(Cell, Number)], shapes: &[Number], scale: u64, arithmetic: Arithmetic) -> Check<Number> {
        let board = &self.tile.board;
        let arithmetic = arithmetic.shared_by(board.len());
        require!(
            shapes.is_empty() || (self.tile.tiles.is_limited() && shapes.len() == self.ways.len()),
            phrase!("only limited shapes have prices, one each")
        );
        mark(board, cells.iter().map(|priced| priced.0), THE_PROOF)?;
        let mut total = cells.iter().map(|priced| arithmetic.price(priced.1)).sum::<Check<Number>>()?;
        for (shape, &price) in self.tile.tiles.shapes.iter().zip(shapes) {
            total = total + arithmetic.price(price)? * Number::from(self.copies(shape, board.len()));
            require!(
                !arithmetic.is_exact() || total < Number::Integer(1 << 125),
                phrase!("the proof's prices are too large")
            );
        }
        let mut prices = vec![Number::ZERO; board.len()];
        for &(cell, price) in cells {
            prices[board.index(cell)] = price;
        }
        let factor = Arithmetic::scale(scale)?;
        let scaled = arithmetic.scaled(scale);
        for (number, ways) in self.ways.iter().enumerate() {
            for laid in board
                .open_cells()
                .flat_map(|anchor| ways.iter().filter_map(move |way| geometry::lay(board, way, anchor)))
            {
                let paid = laid.iter().map(|&cell| prices[board.index(cell)]).chain(shapes.get(number).copied()).sum();
                require!(
                    scaled.at_most(self.worth_of(&laid) * factor, paid),
                    phrase!("the proof's prices do not pay for a tile at {cell}", cell = laid[0])
                );
            }
        }
        Ok(arithmetic.unscaled(total, scale))
    }
}

impl Rules for Tiling<'_> {
    fn worth(&self, solution: &Solution) -> Check<Number> {
        let Solution::Tiles(tiles) = solution else { return wrong_solution() };
        let is_covered = mark(&self.tile.board, tiles.items().iter().copied(), THE_SOLUTION)?;
        let mut fitting = Vec::new();
        for tile in 0..tiles.len() {
            let shapes = self.shapes_of(tiles, tile)?;
            if self.tile.tiles.is_limited() {
                fitting.push(Fitting { first: tiles[tile][0], shapes });
            }
        }
        copies::check(&self.tile.tiles, &fitting)?;
        for cell in self.tile.board.open_cells().filter(|_| self.tile.fewest) {
            require!(is_covered[self.tile.board.index(cell)], phrase!("no tile covers {cell}", cell));
        }
        let board = &self.tile.board;
        totals::check(&self.tile.each, board, 2, |cell| is_covered[board.index(cell)].into())?;
        Ok(tiles.iter().map(|tile| self.worth_of(tile)).sum())
    }

    /// Tilings with the same cells differ only if some tile must be another shape in each.
    fn are_same(&self, solution: &Solution, other: &Solution) -> Check<bool> {
        let (Solution::Tiles(tiles), Solution::Tiles(others)) = (solution, other) else { return wrong_solution() };
        if parts(solution) != parts(other) {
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
        Some(!self.tile.fewest)
    }

    fn limit(&self, answer: &Answer, arithmetic: Arithmetic) -> Check<Number> {
        match &answer.proof {
            Some(Proof::Area {}) if self.tile.fewest => Ok(self.fewest_by_area()),
            Some(Proof::Bends { bends }) if self.tile.fewest => self.fewest_by_bends(bends),
            _ if self.tile.fewest => wrong_proof(),
            Some(Proof::Area {}) => self.area(),
            Some(Proof::Barrier { cells }) => self.barrier(cells),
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
            for &at in &only {
                covered[board.index(at)] = true;
            }
            left -= only.len();
            pending.extend(
                only.iter().flat_map(|&at| self.over(at)).flat_map(|way| way.1).filter(|&at| !covered[board.index(at)]),
            );
        }
        left == 0
    }
}
