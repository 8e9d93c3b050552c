//! A packing of the whole board, which is changed one window at a time.

use std::collections::BTreeSet;

use super::window::{Laid, Patch, WORK, Window};
use crate::greedy;
use crate::tile::MAX_GAPS;
use qipan_model::{Board, Cell, Control, Groups, Result, Solution, Tile, TileSet};

const BARE: u32 = u32::MAX;
/// How far a window reaches from a bare cell, in each round of repairs.
const REACHES: [u32; 3] = [3, 5, 8];
/// Repairs end once this many searches in a row have gained nothing.
const MAX_FAILURES: usize = 48;
/// The numbers of gaps that are tried in one window, from the fewest.
const TRIES: usize = 3;

pub struct Canvas<'a> {
    pub board: &'a Board,
    pub tiles: &'a TileSet,
    pub control: &'a Control,
    pub covered: usize,
    /// Each cell's place in `laid`, which also keeps the tiles that were lifted.
    owner: Vec<u32>,
    laid: Vec<Laid>,
    /// Where the largest block lies.
    block: Option<Window>,
    failures: usize,
}

impl<'a> Canvas<'a> {
    /// With the catalogue, and the solutions made from it.
    pub const BYTES_PER_CELL: f64 = 128.0;

    pub fn new(board: &'a Board, tiles: &'a TileSet, control: &'a Control) -> Self {
        Self {
            board,
            tiles,
            control,
            covered: 0,
            owner: vec![BARE; board.len()],
            laid: Vec::new(),
            block: None,
            failures: 0,
        }
    }

    fn lay(&mut self, tile: Laid) {
        for &cell in &tile.cells {
            self.owner[self.board.index(cell)] = self.laid.len() as u32;
        }
        self.covered += tile.cells.len();
        self.laid.push(tile);
    }

    pub fn lay_block(&mut self, place: Window, tiles: &[Laid]) {
        for tile in tiles {
            self.lay(tile.moved_into(&place));
        }
        self.block = self.block.take().into_iter().chain([place]).max_by_key(Window::area);
    }

    fn is_bare(&self, cell: Cell) -> bool {
        self.board.is_open(cell) && self.owner[self.board.index(cell)] == BARE
    }

    fn tiles_in(&self, window: &Window) -> Vec<&Laid> {
        let owners: BTreeSet<u32> = window.cells().map(|cell| self.owner[self.board.index(cell)]).collect();
        owners.into_iter().filter_map(|owner| self.laid.get(owner as usize)).collect()
    }

    /// A window's bare cells, and those of the tiles that touch it.
    fn freed(&self, window: &Window) -> Vec<Cell> {
        let lifted = self.tiles_in(window).into_iter().flat_map(|tile| &tile.cells).copied();
        window.cells().filter(|&cell| self.is_bare(cell)).chain(lifted).collect()
    }

    fn replace(&mut self, cells: &[Cell], tiles: Vec<Laid>) {
        for &cell in cells {
            self.covered -= usize::from(!self.is_bare(cell));
            self.owner[self.board.index(cell)] = BARE;
        }
        for tile in tiles {
            self.lay(tile);
        }
    }

    /// Lays a window's tiles again, if a short search leaves fewer cells bare.
    pub fn improve(&mut self, window: &Window) -> Result<()> {
        let unit = self.tiles.unit();
        let bare = window.cells().filter(|&cell| self.is_bare(cell)).count();
        if bare < unit || self.failures > MAX_FAILURES {
            return Ok(());
        }
        let cells = self.freed(window);
        let patch = Patch::new(&cells, self.tiles, self.control)?;
        for gaps in (bare % unit..bare.min(MAX_GAPS)).step_by(unit).take(TRIES) {
            if let Some(tiles) = patch.pack(gaps, WORK, self.control, |_| true)? {
                self.replace(&cells, tiles);
                self.failures = 0;
                return Ok(());
            }
            self.failures += 1;
        }
        Ok(())
    }

    /// Searches round the bare cells, until so many cells are covered.
    pub fn repair(&mut self, most_cells: usize) -> Result<()> {
        for reach in REACHES {
            self.failures = 0;
            for cell in self.board.cells() {
                if self.covered < most_cells && self.is_bare(cell) {
                    self.control.check()?;
                    self.improve(&Window::about(cell, reach, self.board))?;
                }
            }
        }
        Ok(())
    }

    /// Lays whatever fits on the cells that the searches gave up on or never reached. It runs even after a stop.
    pub fn top_up(&mut self, tile: &Tile) {
        let is_bare = self.board.cells().map(|cell| self.is_bare(cell)).collect();
        greedy::lay_tiles(tile, is_bare, &Control::default(), |cells, name| self.lay(Laid { cells, name }));
    }

    /// Turns a full tiling into another, if a short search finds one.
    pub fn vary(&mut self) -> Result<bool> {
        let first = self.board.open_cells().next();
        let corners = first.into_iter().flat_map(|cell| REACHES.map(|reach| Window::about(cell, reach, self.board)));
        for window in corners.chain(self.block.clone()) {
            let cells = self.freed(&window);
            let old: BTreeSet<&[Cell]> = self.tiles_in(&window).into_iter().map(|tile| &tile.cells[..]).collect();
            let is_new = |tiles: &[Laid]| tiles.iter().any(|tile| !old.contains(&tile.cells[..]));
            if let Some(tiles) =
                Patch::new(&cells, self.tiles, self.control)?.pack(0, 8 * WORK, self.control, is_new)?
            {
                self.replace(&cells, tiles);
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub fn solution(&self) -> Solution {
        let starting = |cell: Cell| {
            self.laid.get(self.owner[self.board.index(cell)] as usize).filter(|tile| tile.cells[0] == cell)
        };
        let tiles: Vec<&Laid> = self.board.cells().filter_map(starting).collect();
        let cells: Groups<Cell> = tiles.iter().map(|tile| tile.cells.iter().copied()).collect();
        Solution::Tiles(cells.labelled(tiles.iter().map(|tile| tile.name.clone())))
    }
}
