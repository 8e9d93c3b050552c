//! Boards, however they are typed or saved.

mod cells;
mod drawing;
mod spacing;
mod symbols;
mod table;

use std::str::FromStr;

pub use symbols::{Meaning, Symbols};

use super::doubt::Doubt;
use super::words::{board_size, box_size};
use super::{Line, lines};
use crate::{Board, Error, Result, phrase};
use symbols::Alphabet;

/// Reads rows of symbols, packed or separated, or a JSON array of them. A title and a size may come first.
///
/// # Errors
/// With the line and column, if anything is unknown, uneven or ambiguous.
pub fn read_board(text: &str, symbols: &Symbols) -> Result<Board> {
    match Alphabet::new(symbols).and_then(|alphabet| drawing::read(text, &alphabet)) {
        Ok(board) if board.skipped().is_empty() => Ok(board),
        // What a drawing skips as a title could head a table's index.
        drawn => table::read(text, symbols).unwrap_or(drawn),
    }
    .and_then(|board| refuse_numbered_columns(text, board))
}

/// Reads layers of cubes, with blank lines between them.
///
/// # Errors
/// As [`read_board`], or if the layers differ in height.
pub fn read_layers(text: &str, symbols: &Symbols) -> Result<Board> {
    let all: Vec<Line> = lines(text).collect();
    let layers: Vec<&[Line]> = all.split(|line| line.text.trim().is_empty()).filter(|rows| !rows.is_empty()).collect();
    let rows: Vec<Line> = layers.concat();
    let stacked = rows.iter().map(|row| row.text).collect::<Vec<_>>().join("\n");
    let in_text = |line: usize| rows.get(line - 1).map_or(line, |row| row.number);
    let board = read_board(&stacked, symbols).map_err(|error| error.renumbered(in_text))?;
    let height = layers.first().map_or(0, |first| first.len());
    if let Some(odd) = layers.iter().find(|layer| layer.len() != height) {
        return Err(
            odd[0].error(odd[0].text, phrase!("this layer does not have the {height} rows of the first", height))
        );
    } else if board.rows() != rows.len() as u64 {
        return Err(Error::input(phrase!("a file of layers has only their rows, and a blank line after each layer")));
    }
    Ok(board.in_layers_of(height as u64))
}

/// pandas writes `0,1,2` above columns that have no names, and those could be a board's own symbols.
fn refuse_numbered_columns(text: &str, board: Board) -> Result<Board> {
    let Some(first) = lines(text).next().filter(|_| board.skipped().is_empty()) else { return Ok(board) };
    let counts_columns = first.text.split([',', ';', '\t']).map(str::parse).eq((0..board.columns()).map(Ok));
    if !counts_columns || board.columns() < 3 || board.rows() < 2 {
        return Ok(board);
    }
    Err(Doubt::about_lines(phrase!("the first line could number the columns, or be a row"), [first])
        .advice(phrase!("Delete it if it is no row. Otherwise, put the board's size on a line above it."))
        .error())
}

impl FromStr for Board {
    type Err = Error;

    /// Reads a size such as `8x12` or `3x4x5`, or rows in the default symbols.
    fn from_str(text: &str) -> Result<Self> {
        if let Some([rows, columns, layers]) = box_size(text) {
            return Self::cuboid(rows, columns, layers);
        }
        board_size(text)?
            .map_or_else(|| read_board(text, &Symbols::default()), |(rows, columns)| Ok(Self::full(rows, columns)))
    }
}
