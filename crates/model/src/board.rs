//! Boards, their cells, and steps between cells.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::{
    Cell, Clue, Clues, Error, Graph, Grouping, Hand, Incidental, Lattice, Moves, Network, Outline, Point, Resource,
    Result, Segment, Skipped, Solution, Step, Terrain, phrase,
};

/// Which edges of the board are joined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Wrap {
    /// None.
    #[default]
    Flat,
    /// Left joins right.
    Cylinder,
    /// Left joins right, and top joins bottom.
    Torus,
}

/// Rows and columns of open cells, holes and walls.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    rows: u64,
    columns: u64,
    /// In reading order. Empty when every cell is open, so a long strip costs nothing.
    terrain: Vec<Terrain>,
    /// Open cells whose content is given: a colour, or any value for a piece.
    fixed: BTreeMap<Cell, u8>,
    wrap: Wrap,
    lattice: Lattice,
    /// The rows of one layer, for a solid.
    layer_rows: Option<u64>,
    network: Option<Arc<Network>>,
    moves: Moves,
    /// Each cell's region in reading order, or none.
    regions: Vec<u32>,
    clues: Option<Arc<Clues>>,
    skipped: Incidental<Skipped>,
}

impl Board {
    /// The most cells of a board that is drawn or solved cell by cell. It keeps every index, padding
    /// included, below 2^31.
    pub const MAX_CELLS: u64 = 100_000_000;

    /// A board of open cells. It is stored as its size, so it may be of any length.
    pub fn full(rows: u64, columns: u64) -> Self {
        Self {
            rows,
            columns,
            terrain: Vec::new(),
            fixed: BTreeMap::new(),
            wrap: Wrap::Flat,
            lattice: Lattice::Square,
            layer_rows: None,
            network: None,
            moves: Moves::default(),
            regions: Vec::new(),
            clues: None,
            skipped: Incidental::default(),
        }
    }

    /// A board from its terrain in reading order.
    ///
    /// # Errors
    /// If there are not `rows * columns` cells, or more than [`Board::MAX_CELLS`].
    pub fn new(rows: u64, columns: u64, mut terrain: Vec<Terrain>) -> Result<Self> {
        let board = Self::full(rows, columns);
        if board.checked_len()? != terrain.len() {
            return Err(Error::input(phrase!(
                "a {rows}x{columns} board cannot have {cells} cells",
                rows,
                columns,
                cells = terrain.len()
            )));
        }
        if terrain.iter().all(|&cell| cell == Terrain::Open) {
            terrain = Vec::new();
        }
        Ok(Self { terrain, ..board })
    }

    /// The same board with its edges joined.
    #[must_use]
    pub fn wrapped(self, wrap: Wrap) -> Self {
        Self { wrap, ..self }
    }

    /// The same rows and columns, as cells of another kind. As cubes, they are one layer.
    #[must_use]
    pub fn on(self, lattice: Lattice) -> Self {
        let layer_rows = lattice.geometry().is_solid.then_some(self.rows.max(1));
        Self { lattice, layer_rows, ..self }
    }

    /// The same cells as cubes, in layers of so many rows each.
    #[must_use]
    pub fn in_layers_of(self, rows: u64) -> Self {
        Self { lattice: Lattice::Cube, layer_rows: Some(rows.max(1)), ..self }
    }

    /// A box of open cubes.
    ///
    /// # Errors
    /// If its layers have more than 2^64 rows in all.
    pub fn cuboid(rows: u64, columns: u64, layers: u64) -> Result<Self> {
        let too_long = || Error::limit(phrase!("the layers of a box have at most 2^64 rows in all"));
        Ok(Self::full(rows.checked_mul(layers).ok_or_else(too_long)?, columns).in_layers_of(rows))
    }

    /// A board with a row for each vertex of an undirected graph. The wazir of its [`Board::lattice`] steps along the edges.
    ///
    /// # Errors
    /// If the graph is not undirected, or a vertex has an edge to itself or some hundreds of neighbours.
    pub fn of_graph(graph: Graph) -> Result<Self> {
        let column = Self::full(graph.size(Hand::Left) as u64, 1);
        column.checked_len()?;
        let network = Network::new(graph)?;
        Ok(Self { lattice: Lattice::Graph { steps: network.steps() }, network: Some(Arc::new(network)), ..column })
    }

    /// The same board, on which a distinct count goes by these moves.
    #[must_use]
    pub fn with_moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    /// The same board divided into regions, by a number for each cell in reading order.
    ///
    /// # Errors
    /// If there is not one number for each cell.
    pub fn with_regions(self, regions: Vec<u32>) -> Result<Self> {
        if regions.len() != self.checked_len()? {
            return Err(Error::input(phrase!(
                "the board has {cells} cells, but the regions {regions}",
                cells = self.len(),
                regions = regions.len()
            )));
        }
        Ok(Self { regions, ..self })
    }

    /// The same board with clues, for rules to read.
    #[must_use]
    pub fn with_clues(self, clues: Clues) -> Self {
        Self { clues: Some(Arc::new(clues)), ..self }
    }

    /// What [`Board::with_clues`] gave it.
    pub fn clues(&self) -> Option<&Clues> {
        self.clues.as_deref()
    }

    #[doc(hidden)]
    pub fn clue(&self, cell: Cell) -> Option<&Clue> {
        self.clues()?.cells.get(&cell)
    }

    /// The same board, read from a file of which these parts were left out.
    pub(crate) fn skipping(self, skipped: Skipped) -> Self {
        Self { skipped: Incidental(skipped), ..self }
    }

    #[doc(hidden)]
    pub fn skipped(&self) -> Skipped {
        self.skipped.0
    }

    /// A triangle or a hexagon has its side twice.
    #[doc(hidden)]
    pub fn outlined(lattice: Lattice, outline: Outline, [rows, columns]: [u64; 2]) -> Result<Self> {
        const MAX_SIDE: u64 = 10_000;
        if outline == Outline::Parallelogram && lattice.geometry().kinds == 1 {
            return Ok(Self::full(rows, columns).on(lattice));
        } else if rows.max(columns) > MAX_SIDE {
            return Err(Error::limit(phrase!("such a board's side is at most {max_side}", max_side = MAX_SIDE)));
        }
        let Some(spans) = (lattice.geometry().spans)(outline, [rows, columns]) else {
            return Err(Error::input(phrase!("a board of that outline needs --grid hex or --grid triangle")));
        };
        let frame = Self::full(spans.len() as u64, spans.iter().map(|span| span.end).max().unwrap_or(0));
        frame.checked_len()?;
        let terrain = |cell: Cell| match spans[cell.row as usize].contains(&cell.column.into()) {
            true => Terrain::Open,
            false => Terrain::Hole,
        };
        Ok(Self::new(frame.rows, frame.columns, frame.cells().map(terrain).collect())?.on(lattice))
    }

    #[doc(hidden)]
    pub fn has_regions(&self) -> bool {
        !self.regions.is_empty()
    }

    /// What [`Board::with_regions`] gave this cell.
    #[inline]
    pub fn region(&self, cell: Cell) -> Option<u32> {
        self.terrain(cell).filter(|_| self.has_regions()).map(|_| self.regions[self.index(cell)])
    }

    /// Gives a cell a piece that must stay or, in a colouring, the colour `colour`.
    ///
    /// # Errors
    /// If the cell is not open.
    pub fn fix(&mut self, cell: Cell, colour: u8) -> Result<()> {
        if !self.is_open(cell) {
            return Err(Error::input(phrase!("{cell} is not an open cell, so it cannot be fixed", cell)));
        }
        self.fixed.insert(cell, colour);
        Ok(())
    }

    /// As `fix` for many cells, which must be open, in less time.
    pub(crate) fn fix_open_cells(&mut self, fixed: Vec<(Cell, u8)>) {
        self.fixed.append(&mut fixed.into_iter().collect());
    }

    /// The number of rows.
    pub fn rows(&self) -> u64 {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> u64 {
        self.columns
    }

    /// What is at `cell`, or `None` off the board.
    #[inline]
    pub fn terrain(&self, cell: Cell) -> Option<Terrain> {
        let inside = u64::from(cell.row) < self.rows && u64::from(cell.column) < self.columns;
        inside.then(|| if self.terrain.is_empty() { Terrain::Open } else { self.terrain[self.index(cell)] })
    }

    /// What [`Board::fix`] gave this cell.
    #[inline]
    pub fn fixed_at(&self, cell: Cell) -> Option<u8> {
        self.fixed.get(&cell).copied()
    }

    /// Which edges are joined.
    pub fn wrap(&self) -> Wrap {
        self.wrap
    }

    /// What its cells are.
    pub fn lattice(&self) -> Lattice {
        self.lattice
    }

    /// The rows of one layer, if it is of cubes.
    pub fn layer_rows(&self) -> Option<u64> {
        self.layer_rows
    }

    /// What [`Board::with_moves`] gave it; by default turns and mirrors.
    pub fn moves(&self) -> Moves {
        self.moves
    }

    #[doc(hidden)]
    pub fn network(&self) -> Option<&Network> {
        self.network.as_deref()
    }

    /// The gate to whatever is tuned for squares.
    #[doc(hidden)]
    pub fn is_square(&self) -> bool {
        self.lattice == Lattice::Square
    }

    #[doc(hidden)]
    pub fn is_flat_square(&self) -> bool {
        self.is_square() && self.wrap == Wrap::Flat
    }

    /// Each fixed cell with what [`Board::fix`] gave it, in reading order.
    pub fn fixed_cells(&self) -> impl Iterator<Item = (Cell, u8)> {
        self.fixed.iter().map(|(&cell, &colour)| (cell, colour))
    }

    #[doc(hidden)]
    pub fn fixed(&self) -> &BTreeMap<Cell, u8> {
        &self.fixed
    }

    /// Whether it is a blank board of squares.
    #[doc(hidden)]
    pub fn is_full(&self) -> bool {
        self.is_square() && self.is_blank()
    }

    /// Whether every cell is open, and none is fixed or has a clue.
    #[doc(hidden)]
    pub fn is_blank(&self) -> bool {
        self.terrain.is_empty() && self.fixed.is_empty() && self.clues.is_none()
    }

    #[doc(hidden)]
    pub fn area(&self) -> u128 {
        u128::from(self.rows) * u128::from(self.columns)
    }

    #[doc(hidden)]
    pub fn tally(&self, terrain: Terrain) -> u128 {
        match (self.terrain.is_empty(), terrain) {
            (true, Terrain::Open) => self.area(),
            _ => self.terrain.iter().filter(|&&cell| cell == terrain).count() as u128,
        }
    }

    /// The number of cells, which must pass before any method that goes cell by cell.
    #[doc(hidden)]
    pub fn checked_len(&self) -> Result<usize> {
        if self.area().max(self.rows.max(self.columns).into()) > Self::MAX_CELLS.into() {
            let rows = self.rows;
            let columns = self.columns;
            let limit = Self::MAX_CELLS;
            return Err(Error::limit(phrase!(
                "the board is {rows}x{columns}; the limit here is {limit} cells",
                rows,
                columns,
                limit
            ))
            .past(Resource::Cells, self.area() as f64, limit as f64));
        }
        Ok(self.len())
    }

    #[doc(hidden)]
    pub fn len(&self) -> usize {
        self.area() as usize
    }

    #[inline]
    #[doc(hidden)]
    pub fn index(&self, cell: Cell) -> usize {
        cell.row as usize * self.columns as usize + cell.column as usize
    }

    #[inline]
    #[doc(hidden)]
    pub fn cell(&self, index: usize) -> Cell {
        Cell { row: index as u32 / self.columns as u32, column: index as u32 % self.columns as u32 }
    }

    /// Whether `cell` is on the board, and open.
    #[inline]
    pub fn is_open(&self, cell: Cell) -> bool {
        self.terrain(cell) == Some(Terrain::Open)
    }

    /// Every cell's terrain, in reading order.
    #[doc(hidden)]
    pub fn grid(&self) -> std::borrow::Cow<'_, [Terrain]> {
        if self.terrain.is_empty() { vec![Terrain::Open; self.len()].into() } else { self.terrain.as_slice().into() }
    }

    #[doc(hidden)]
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let columns = self.columns as u32;
        (0..self.rows as u32).flat_map(move |row| (0..columns).map(move |column| Cell { row, column }))
    }

    #[doc(hidden)]
    pub fn open_cells(&self) -> impl Iterator<Item = Cell> {
        self.cells().filter(|&cell| self.is_open(cell))
    }

    /// The open cells in an order in which every run of them is a compact patch.
    #[doc(hidden)]
    pub fn open_cells_in_patches(&self) -> Vec<Cell> {
        /// A patch with no longer side than this is read row by row.
        const SMALL_SIDE: usize = 16;
        let mut cells = Vec::with_capacity(self.len());
        let mut patches = vec![[0..self.rows as u32, 0..self.columns as u32]];
        while let Some(patch) = patches.pop() {
            let longer = usize::from(patch[1].len() > patch[0].len());
            let std::ops::Range { start, end } = patch[longer];
            if patch[longer].len() <= SMALL_SIDE {
                let [rows, columns] = patch;
                let all = rows.flat_map(|row| columns.clone().map(move |column| Cell { row, column }));
                cells.extend(all.filter(|&cell| self.is_open(cell)));
                continue;
            }
            for half in [start.midpoint(end)..end, start..start.midpoint(end)] {
                let mut own = patch.clone();
                own[longer] = half;
                patches.push(own);
            }
        }
        cells
    }

    #[doc(hidden)]
    pub fn point(&self, cell: Cell) -> Point {
        let (row, column) = (i64::from(cell.row), i64::from(cell.column));
        match self.layer_rows {
            Some(rows) => [row % rows as i64, column, row / rows as i64],
            None => [row, column, (row + column) % self.lattice.geometry().kinds],
        }
    }

    #[doc(hidden)]
    pub fn cell_at(&self, point: Point) -> Option<Cell> {
        let [row, column, layer] = point;
        let row = row + self.layer_rows.map_or(0, |rows| layer * rows as i64);
        let cell = Cell { row: row.try_into().ok()?, column: column.try_into().ok()? };
        (self.terrain(cell).is_some() && self.point(cell) == point).then_some(cell)
    }

    /// The cell one `step` away, across a joined edge if need be.
    #[inline]
    #[doc(hidden)]
    pub fn step(&self, from: Cell, step: Step) -> Option<Cell> {
        if !self.lattice.can_wrap() {
            return self.step_by_points(from, step);
        }
        let along = |start: u32, by: i32, size: u64, joined: bool| {
            let end = i64::from(start) + i64::from(by);
            if (end as u64) < size { Some(end as u32) } else { joined.then(|| end.rem_euclid(size as i64) as u32) }
        };
        Some(Cell {
            row: along(from.row, step.0, self.rows, self.wrap == Wrap::Torus)?,
            column: along(from.column, step.1, self.columns, self.wrap != Wrap::Flat)?,
        })
    }

    fn step_by_points(&self, from: Cell, step: Step) -> Option<Cell> {
        if let Some(network) = &self.network {
            return network.follow(from.row, step).map(|row| Cell { row, column: 0 });
        }
        let (start, by) = (self.point(from), step.parts());
        let [row, column, layer] = std::array::from_fn(|axis| start[axis] + by[axis]);
        // On a plane, a step that names no layer leads to a cell of either kind.
        let is_any_kind = self.layer_rows.is_none() && by[2] == 0;
        self.cell_at([row, column, if is_any_kind { (row + column) % self.lattice.geometry().kinds } else { layer }])
    }

    #[inline]
    #[doc(hidden)]
    pub fn open_step(&self, from: Cell, step: Step) -> Option<Cell> {
        self.step(from, step).filter(|&cell| self.is_open(cell))
    }

    /// The step along a line of this kind, if the groups are lines.
    #[doc(hidden)]
    pub fn line_step(grouping: Grouping) -> Option<Step> {
        match grouping {
            Grouping::Row => Some(Step::ROW),
            Grouping::Column => Some(Step::COLUMN),
            Grouping::Diagonal => Some(Step::DIAGONAL),
            Grouping::Antidiagonal => Some(Step::ANTIDIAGONAL),
            Grouping::Region | Grouping::Board => None,
        }
    }

    /// Whether a sweep by columns has a shorter frontier than one by rows.
    #[doc(hidden)]
    pub fn is_wide(&self) -> bool {
        let cells_per_row = if self.wrap == Wrap::Cylinder { 2 } else { self.lattice.geometry().kinds as u64 };
        self.columns > self.rows.saturating_mul(cells_per_row)
    }

    /// Sorts cells along the board's longest side first, which keeps a sweep's frontier short.
    #[doc(hidden)]
    pub fn sort_narrowly(&self, cells: &mut [Cell]) {
        if let Some(rows) = self.layer_rows {
            let mut axes = [(2, self.rows / rows), (0, rows), (1, self.columns)];
            axes.sort_by_key(|&(_, length)| std::cmp::Reverse(length));
            cells.sort_by_key(|&cell| axes.map(|(axis, _)| self.point(cell)[axis]));
        } else if self.is_wide() {
            cells.sort_by_key(|cell| cell.column);
        }
    }

    /// The colouring in which just these cells have colours.
    #[doc(hidden)]
    pub fn painted(&self, painted: impl IntoIterator<Item = (Cell, u8)>) -> Solution {
        let mut colours = vec![None; self.len()];
        for (cell, colour) in painted {
            colours[self.index(cell)] = Some(colour);
        }
        Solution::Colours(colours.chunks(self.columns.max(1) as usize).map(<[_]>::to_vec).collect())
    }

    /// The cells of a segment; fewer than its length if it runs off the board.
    #[doc(hidden)]
    pub fn walk(&self, segment: Segment) -> impl Iterator<Item = Cell> {
        let start = self.terrain(segment.start).map(|_| segment.start);
        std::iter::successors(start, move |&cell| self.step(cell, segment.step)).take(segment.length as usize)
    }

    /// This board with no fixed cells, regions or clues, and with holes for the open cells that fail `keep`.
    #[doc(hidden)]
    pub fn restricted(&self, keep: impl Fn(Cell) -> bool) -> Self {
        let mut terrain = self.grid().into_owned();
        for cell in self.open_cells().filter(|&cell| !keep(cell)) {
            terrain[self.index(cell)] = Terrain::Hole;
        }
        let Self { wrap, lattice, layer_rows, moves, .. } = *self;
        Self {
            terrain,
            wrap,
            lattice,
            layer_rows,
            moves,
            network: self.network.clone(),
            ..Self::full(self.rows, self.columns)
        }
    }
}
