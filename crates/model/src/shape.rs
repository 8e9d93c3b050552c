//! Shapes to tile with.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::{Board, Cell, Error, Lattice, Likeness, Point, Result, ShapeFamily, Step, phrase};

/// A set of cells that moves as one tile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    name: Arc<str>,
    /// Sorted steps from the first cell in reading order, which is therefore `Step(0, 0)`.
    cells: Vec<Step>,
    copies: Option<u32>,
    lattice: Lattice,
}

impl Shape {
    /// The most cells of one shape.
    pub const MAX_CELLS: usize = 1024;

    /// A shape from its cells, wherever they lie. They need not touch.
    ///
    /// # Errors
    /// If there is no cell or more than [`Shape::MAX_CELLS`], or one lies past row or column 2^20.
    pub fn new(name: &str, cells: &[Cell]) -> Result<Self> {
        let points: Vec<Point> = cells.iter().map(|cell| [cell.row.into(), cell.column.into(), 0]).collect();
        Self::of_points(Lattice::Square, name, &points)
    }

    /// A shape from the open cells of a board, on that board's lattice.
    ///
    /// # Errors
    /// If there is no such cell or more than [`Shape::MAX_CELLS`], a solid has a side past 250, or cells other than squares fall apart.
    pub fn of_board(name: &str, board: &Board) -> Result<Self> {
        board.checked_len()?;
        let cells = board.open_cells().take(Self::MAX_CELLS + 1);
        Self::of_points(board.lattice(), name, &cells.map(|cell| board.point(cell)).collect::<Vec<_>>())
    }

    pub(crate) fn of_points(lattice: Lattice, name: &str, points: &[Point]) -> Result<Self> {
        let furthest = if lattice.geometry().is_solid { Step::MAX_LAYERS } else { 1 << 20 };
        if !(1..=Self::MAX_CELLS).contains(&points.len()) || points.as_flattened().iter().any(|&part| part > furthest) {
            return Err(Error::input(phrase!(
                "{name}: a shape must have from 1 to {max_cells} cells, near each other",
                name,
                max_cells = Self::MAX_CELLS
            )));
        }
        let shape = Self::of_steps(lattice, name, points.iter().copied().map(Step::of_parts).collect());
        // Off the squares, a gap is most often a drawing that leans or points the wrong way.
        if lattice != Lattice::Square && !shape.is_in_one_piece() {
            let grid = lattice.name();
            return Err(Error::input(phrase!("{name}: on the {grid} grid, this shape falls apart", name, grid)));
        }
        Ok(shape)
    }

    /// Its cells that share a side with one of them.
    pub(crate) fn beside(&self, from: Step) -> impl Iterator<Item = Step> {
        let near = self.lattice.sides().into_iter().map(move |side| Step(from.0 + side.0, from.1 + side.1));
        near.filter(|step| self.cells.binary_search(step).is_ok())
    }

    fn is_in_one_piece(&self) -> bool {
        let mut reached = BTreeSet::from([Step(0, 0)]);
        let mut pending = vec![Step(0, 0)];
        while let Some(from) = pending.pop() {
            pending.extend(self.beside(from).filter(|&next| reached.insert(next)));
        }
        reached.len() == self.len()
    }

    /// There must be a step.
    pub(crate) fn of_steps(lattice: Lattice, name: &str, steps: Vec<Step>) -> Self {
        Self { name: name.into(), cells: anchored(steps), copies: None, lattice }
    }

    /// The cells that it is made of.
    pub fn lattice(&self) -> Lattice {
        self.lattice
    }

    /// The same shape, of which at most this many may be laid.
    #[must_use]
    pub fn with_copies(self, copies: u32) -> Self {
        Self { copies: Some(copies), ..self }
    }

    /// How many may be laid, if that was given.
    pub fn copies(&self) -> Option<u32> {
        self.copies
    }

    /// What it is called.
    pub fn name(&self) -> &str {
        &self.name
    }

    #[doc(hidden)]
    pub fn label(&self) -> Arc<str> {
        self.name.clone()
    }

    #[doc(hidden)]
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    /// The steps from its first cell to each of its cells, in reading order.
    pub fn cells(&self) -> &[Step] {
        &self.cells
    }

    #[doc(hidden)]
    pub fn mapped(&self, map: impl Fn(Step) -> Step) -> Self {
        Self { name: self.name.clone(), cells: anchored(self.cells.iter().copied().map(map).collect()), ..*self }
    }

    /// The sorted cells covered with the first cell on `anchor`, if all are open and different.
    #[doc(hidden)]
    pub fn laid(&self, board: &Board, anchor: Cell) -> Option<Vec<Cell>> {
        let mut cells: Vec<Cell> =
            self.cells.iter().map(|&step| board.open_step(anchor, step)).collect::<Option<_>>()?;
        cells.sort_unstable();
        cells.is_sorted_by(|a, b| a < b).then_some(cells)
    }
}

fn anchored(mut steps: Vec<Step>) -> Vec<Step> {
    steps.sort_unstable();
    steps.dedup();
    let first = steps[0];
    steps.iter().map(|step| Step(step.0 - first.0, step.1 - first.1)).collect()
}

/// The shapes on offer, and how they may be laid.
///
/// Parse one from its usual spelling: `"L3,O4".parse::<TileSet>()`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TileSet {
    /// The shapes. With `once`, a shape listed twice may be used twice.
    pub shapes: Vec<Shape>,
    /// Whether each shape with no number of copies may be used at most once.
    pub once: bool,
    /// Whether shapes may be turned.
    pub turn: bool,
    /// Whether shapes may be mirrored; left to right, if they may not be turned.
    pub flip: bool,
    /// Whether every counted copy must be laid.
    pub use_all: bool,
    /// If the shapes are whichever of a family fit the board.
    #[doc(hidden)]
    pub family: Option<ShapeFamily>,
    /// False while one shape stands for the family.
    #[doc(hidden)]
    pub is_listed: bool,
}

impl TileSet {
    /// Any number of each shape, turned freely. Flat shapes are flipped too, and solid ones are not.
    pub fn new(shapes: Vec<Shape>) -> Self {
        let flip = !shapes.iter().any(|shape| shape.lattice.geometry().is_solid);
        Self { shapes, once: false, turn: true, flip, use_all: false, family: None, is_listed: true }
    }

    /// Refuses what tiles cannot do on this board.
    #[doc(hidden)]
    pub fn validate(&self, board: &Board) -> Result<()> {
        if !board.fixed().is_empty() {
            return Err(Error::input(phrase!(
                "fixed cells apply to pieces and colours; to keep tiles off a cell, use --hole"
            )));
        } else if self.use_all && !self.is_limited() {
            return Err(Error::input(phrase!("--use-all needs numbers of copies, as in I4:2,J4:5, or --once")));
        }
        Ok(())
    }

    /// The most copies of one of the shapes, if there is a limit.
    #[doc(hidden)]
    pub fn limit(&self, shape: &Shape) -> Option<u32> {
        shape.copies.or(self.once.then_some(1))
    }

    #[doc(hidden)]
    pub fn is_limited(&self) -> bool {
        self.once || self.shapes.iter().any(|shape| shape.copies.is_some())
    }

    /// Whether laying every copy is asked for, and must leave some of so many cells bare.
    #[doc(hidden)]
    pub fn leaves_bare(&self, open: usize) -> bool {
        self.use_all && self.supply() < open
    }

    #[doc(hidden)]
    pub fn dominoes() -> Self {
        Self::new(vec![Shape::of_steps(Lattice::Square, "domino", vec![Step(0, 0), Step::ROW])])
    }

    /// The different ways that `shape` may lie, sorted.
    #[doc(hidden)]
    pub fn orientations(&self, shape: &Shape) -> Vec<Shape> {
        let allowed = |own: &Likeness| (self.flip || !own.flips) && (self.turn || !own.turns);
        let likenesses = shape.lattice.likenesses().into_iter().filter(allowed);
        let mut ways: Vec<Shape> = likenesses.map(|likeness| shape.mapped(likeness.map)).collect();
        ways.sort_by(|a, b| a.cells.cmp(&b.cells));
        ways.dedup();
        ways
    }

    /// Whether this is an unlimited supply of dominoes that lie either way.
    #[doc(hidden)]
    pub fn is_dominoes(&self) -> bool {
        let is_domino = |shape: &Shape| matches!(&shape.cells[..], [_, step] if shape.lattice.sides().contains(step));
        self.turn && !self.is_limited() && !self.shapes.is_empty() && self.shapes.iter().all(is_domino)
    }

    /// Any packing covers a multiple of this many cells.
    #[doc(hidden)]
    pub fn unit(&self) -> usize {
        self.shapes.iter().map(Shape::len).fold(0, num_integer::gcd).max(1)
    }

    /// The cells of all the copies of a shape, if it has a limit.
    #[doc(hidden)]
    pub fn cells_of_copies(&self, shape: &Shape) -> Option<usize> {
        self.limit(shape).map(|copies| shape.len().saturating_mul(copies as usize))
    }

    /// The most cells that the shapes can cover.
    #[doc(hidden)]
    pub fn supply(&self) -> usize {
        self.shapes.iter().map(|shape| self.cells_of_copies(shape).unwrap_or(usize::MAX)).fold(0, usize::saturating_add)
    }

    /// The number of cells in each shape, if it is the same for all.
    #[doc(hidden)]
    pub fn common_size(&self) -> Option<usize> {
        self.shapes.first().map(Shape::len).filter(|&size| self.shapes.iter().all(|shape| shape.len() == size))
    }
}
