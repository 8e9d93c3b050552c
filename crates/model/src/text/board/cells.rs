//! A board's cells, gathered row by row.

use super::Meaning;
use crate::text::Line;
use crate::{Board, Cell, Error, Result, Terrain, phrase};

#[derive(Default)]
pub struct BoardBuilder {
    terrain: Vec<Terrain>,
    fixed: Vec<(Cell, u8)>,
    rows: usize,
    /// The first row's, once it has ended.
    width: usize,
}

impl BoardBuilder {
    fn row_start(&self) -> usize {
        self.rows * self.width
    }

    /// Adds a cell, if its `symbol` on this line has a meaning.
    pub fn push(&mut self, line: Line, symbol: &str, meaning: Option<Meaning>) -> Result<()> {
        let Some((terrain, colour)) = meaning else {
            let fault = phrase!(
                "the symbol '{symbol}' has no meaning; give it one with --open, --hole, --wall or --fixed",
                symbol
            );
            return Err(line.error(symbol, fault));
        };
        let cell = Cell { row: self.rows as u32, column: (self.terrain.len() - self.row_start()) as u32 };
        self.fixed.extend(colour.map(|colour| (cell, colour)));
        self.terrain.push(terrain);
        Ok(())
    }

    /// Adds a whole row at once, if each of its bytes is `plain`.
    pub fn push_bytes(&mut self, row: impl Iterator<Item = u8>, plain: &[Option<Terrain>; 256]) -> bool {
        let mut is_plain = true;
        self.terrain.extend(row.map(|byte| {
            is_plain &= plain[usize::from(byte)].is_some();
            plain[usize::from(byte)].unwrap_or(Terrain::Open)
        }));
        if !is_plain {
            self.terrain.truncate(self.row_start());
        }
        is_plain
    }

    pub fn end_row(&mut self, line: Line) -> Result<()> {
        let len = self.terrain.len() - self.row_start();
        let width = if self.rows == 0 { len } else { self.width };
        if len != width {
            return Err(line.error_at_end(phrase!("this row has {len} cells, but the first has {width}", len, width)));
        }
        self.width = width;
        self.rows += 1;
        Board::full(self.rows as u64, width as u64).checked_len().map(drop)
    }

    pub fn finish(self) -> Result<Board> {
        if self.width == 0 {
            return Err(Error::input(phrase!("the board has no cells")));
        }
        let mut board = Board::new(self.rows as u64, self.width as u64, self.terrain)?;
        board.fix_open_cells(self.fixed);
        Ok(board)
    }
}
