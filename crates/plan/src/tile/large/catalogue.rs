//! The rectangles that are known to tile: small ones by search, and any that a straight cut splits into such.

use super::window::{Laid, Patch, WORK, Window};
use qipan_model::{Board, Cell, Control, Result, TileSet};

/// The largest rectangle that is searched.
const MAX_BLOCK: usize = 150;
/// A block that the board repeats is searched this many times as long, if no other has tiled the board.
const PATIENCE: [u64; 2] = [8, 64];

#[derive(Clone, Copy)]
enum Way {
    Unknown,
    /// By its number.
    Block(u32),
    /// After so many rows, or columns.
    Cut {
        by_rows: bool,
        lines: u32,
    },
}

pub struct Catalogue {
    rows: usize,
    columns: usize,
    /// For each size, from 0 by 0.
    ways: Vec<Way>,
    blocks: Vec<Vec<Laid>>,
}

impl Catalogue {
    pub fn new(board: &Board, tiles: &TileSet, control: &Control) -> Result<Self> {
        let rows = board.rows() as usize;
        let columns = board.columns() as usize;
        let mut catalogue =
            Self { rows, columns, ways: vec![Way::Unknown; (rows + 1) * (columns + 1)], blocks: Vec::new() };
        let is_repeated = |height: usize, width: usize| rows.is_multiple_of(height) && columns.is_multiple_of(width);
        let repeated_blocks = |work: u64| move |height, width| is_repeated(height, width).then_some(work);
        let other_blocks = |height, width| (!is_repeated(height, width)).then_some(WORK);
        catalogue.extend(tiles, control, repeated_blocks(WORK))?;
        if !(board.is_full() && catalogue.has(rows, columns)) {
            catalogue.extend(tiles, control, other_blocks)?;
        }
        for patience in PATIENCE {
            if board.is_full() && !catalogue.has(rows, columns) {
                catalogue.extend(tiles, control, repeated_blocks(patience * WORK))?;
            }
        }
        Ok(catalogue)
    }

    fn way(&self, height: usize, width: usize) -> Way {
        self.ways[height * (self.columns + 1) + width]
    }

    pub fn has(&self, height: usize, width: usize) -> bool {
        !matches!(self.way(height, width), Way::Unknown)
    }

    /// Goes through the sizes that are not yet known, and searches the small ones that `work` gives steps to.
    fn extend(&mut self, tiles: &TileSet, control: &Control, work: impl Fn(usize, usize) -> Option<u64>) -> Result<()> {
        // For each width, the heights that tile but not as two stacked. Any stack starts with one of them.
        let mut least_heights: Vec<Vec<usize>> = vec![Vec::new(); self.columns + 1];
        let unit = tiles.unit();
        for height in 1..=self.rows {
            control.check()?;
            let mut least_widths: Vec<usize> = Vec::new();
            for width in (1..=self.columns).filter(|width| (height * width).is_multiple_of(unit)) {
                let above = least_heights[width].iter().copied().find(|&part| self.has(height - part, width));
                let beside = least_widths.iter().copied().find(|&part| self.has(height, width - part));
                let way = match (self.way(height, width), above, beside, work(height, width)) {
                    (Way::Unknown, Some(lines), ..) => Way::Cut { by_rows: true, lines: lines as u32 },
                    (Way::Unknown, _, Some(lines), _) => Way::Cut { by_rows: false, lines: lines as u32 },
                    (Way::Unknown, .., Some(work)) if height * width <= MAX_BLOCK => {
                        self.search(height, width, tiles, work, control)?
                    }
                    (way, ..) => way,
                };
                self.ways[height * (self.columns + 1) + width] = way;
                if self.has(height, width) {
                    least_heights[width].extend(above.is_none().then_some(height));
                    least_widths.extend(beside.is_none().then_some(width));
                }
            }
        }
        Ok(())
    }

    fn search(&mut self, height: usize, width: usize, tiles: &TileSet, work: u64, control: &Control) -> Result<Way> {
        let cells: Vec<Cell> = Window { rows: 0..height as u32, columns: 0..width as u32 }.cells().collect();
        let Some(block) = Patch::new(&cells, tiles, control)?.pack(0, work, control, |_| true)? else {
            return Ok(Way::Unknown);
        };
        self.blocks.push(block);
        Ok(Way::Block(self.blocks.len() as u32 - 1))
    }

    /// The blocks that tile a window of a known size, each with its place.
    pub fn blocks(&self, window: Window) -> Vec<(Window, &[Laid])> {
        let mut blocks = Vec::new();
        let mut pending = vec![window];
        while let Some(window) = pending.pop() {
            match self.way(window.rows.len(), window.columns.len()) {
                Way::Unknown => {}
                Way::Block(number) => blocks.push((window, &self.blocks[number as usize][..])),
                Way::Cut { by_rows, lines } => pending.extend(window.cut(by_rows, window.lines(by_rows).start + lines)),
            }
        }
        blocks
    }
}
