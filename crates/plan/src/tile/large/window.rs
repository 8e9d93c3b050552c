//! Rectangles of the board, and exact cover of a few cells.

use std::ops::{ControlFlow, Range};
use std::sync::Arc;

use crate::emit::Layouts;
use qipan_model::{Board, Cell, Control, Result, Terrain, TileSet};
use qipan_solver::exact_cover::DancingCells;
use qipan_solver::job::Monitor;

/// The steps that one search may take, unless it is given more.
pub const WORK: u64 = 1 << 21;

#[derive(Clone)]
pub struct Window {
    pub rows: Range<u32>,
    pub columns: Range<u32>,
}

impl Window {
    pub fn whole(board: &Board) -> Self {
        Self { rows: 0..board.rows() as u32, columns: 0..board.columns() as u32 }
    }

    /// The least that holds these cells.
    pub fn round(cells: impl Iterator<Item = Cell>) -> Option<Self> {
        let join = |a: Range<u32>, b: Range<u32>| a.start.min(b.start)..a.end.max(b.end);
        let windows = cells.map(|cell| Self { rows: cell.row..cell.row + 1, columns: cell.column..cell.column + 1 });
        windows.reduce(|a, b| Self { rows: join(a.rows, b.rows), columns: join(a.columns, b.columns) })
    }

    /// Up to `reach` lines from a cell, within the board.
    pub fn about(cell: Cell, reach: u32, board: &Board) -> Self {
        let lines = |middle: u32, len: u64| middle.saturating_sub(reach)..(middle + reach + 1).min(len as u32);
        Self { rows: lines(cell.row, board.rows()), columns: lines(cell.column, board.columns()) }
    }

    pub fn area(&self) -> usize {
        self.rows.len() * self.columns.len()
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.rows.clone().flat_map(|row| self.columns.clone().map(move |column| (row, column).into()))
    }

    /// Its rows, or its columns.
    pub fn lines(&self, by_rows: bool) -> Range<u32> {
        if by_rows { self.rows.clone() } else { self.columns.clone() }
    }

    /// The part before a row or a column, and the rest.
    pub fn cut(&self, by_rows: bool, at: u32) -> [Self; 2] {
        let lines = self.lines(by_rows);
        [lines.start..at, at..lines.end].map(|part| match by_rows {
            true => Self { rows: part, ..self.clone() },
            false => Self { columns: part, ..self.clone() },
        })
    }
}

/// A tile's sorted cells, and its shape's name.
pub struct Laid {
    pub cells: Vec<Cell>,
    pub name: Arc<str>,
}

impl Laid {
    /// With its cells counted from a window's corner, as they lie on the board.
    pub fn moved_into(&self, window: &Window) -> Self {
        let moved = |cell: &Cell| Cell::from((cell.row + window.rows.start, cell.column + window.columns.start));
        Self { cells: self.cells.iter().map(moved).collect(), name: self.name.clone() }
    }
}

/// The ways to lay a tile on some cells.
pub struct Patch {
    window: Window,
    layouts: Layouts,
}

impl Patch {
    pub fn new(cells: &[Cell], tiles: &TileSet, control: &Control) -> Result<Self> {
        let window = Window::round(cells.iter().copied()).unwrap_or(Window { rows: 0..0, columns: 0..0 });
        let mut terrain = vec![Terrain::Hole; window.area()];
        for cell in cells {
            let row = cell.row - window.rows.start;
            let column = cell.column - window.columns.start;
            terrain[row as usize * window.columns.len() + column as usize] = Terrain::Open;
        }
        let board = Board::new(window.rows.len() as u64, window.columns.len() as u64, terrain)?;
        Ok(Self { layouts: Layouts::narrow(&board, tiles, control)?, window })
    }

    /// The first packing that leaves at most `gaps` cells bare and is wanted, if `work` steps find one.
    pub fn pack(
        &self,
        gaps: usize,
        work: u64,
        control: &Control,
        is_wanted: impl Fn(&[Laid]) -> bool,
    ) -> Result<Option<Vec<Laid>>> {
        let mut problem = self.layouts.problem.clone();
        let tiles = problem.options.len() as u32;
        for cell in (0..problem.primary as u32).filter(|_| gaps > 0) {
            problem.options.push([(cell, 0)]);
        }
        let mut found = None;
        DancingCells::new(Arc::new(problem)).with_gaps(tiles, gaps).run(work, &Monitor::alone(control), |options| {
            let laid = |&option: &u32| {
                Laid { cells: self.layouts.tile(option), name: self.layouts.name(option) }.moved_into(&self.window)
            };
            let packing: Vec<Laid> = options.iter().filter(|&&option| option < tiles).map(laid).collect();
            found = is_wanted(&packing).then_some(packing);
            if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        Ok(found)
    }
}
