//! Boards that are tables: with a header and an index, in Markdown, or with cells of several characters.

use rustc_hash::FxHashMap;

use super::cells::BoardBuilder;
use super::symbols::Alphabet;
use super::{Meaning, Symbols};
use crate::text::frame::Frame;
use crate::text::graphemes;
use crate::text::sheet::{Delimiter, Row, Sheet};
use crate::{Board, Result, Skipped, phrase};

/// `None` if the text should be read as a drawing.
pub fn read(text: &str, symbols: &Symbols) -> Option<Result<Board>> {
    let sheet = Sheet::of_symbols(text).ok()?;
    let all: Vec<Row> = sheet.rows().filter(|row| !row.is_blank()).collect();
    let last = *all.last()?;
    let width = last.extent().end;
    let alphabet = Alphabet::new(symbols).ok();
    let as_symbol = |cell: &str| alphabet.as_ref()?.meaning(cell);
    let as_word = |cell: &str| symbols.meaning_in_table(cell);

    let is_title = |row: &&Row| {
        let is_words =
            row.line().text.contains(char::is_alphabetic) && row.filled().all(|cell| as_word(cell).is_none());
        is_words && row.extent().end + 1 < width
    };
    let (titles, rows) = all.split_at(all.iter().take_while(is_title).count());
    let size = [rows.len() - 1, width];
    let is_size = |sizes: Vec<usize>| sizes == size || (sizes == size[..1] && size[0] == size[1]);
    let has_size = rows[0].extent().end != width && rows[0].sizes().is_some_and(is_size);
    let rows = if has_size { &rows[1..] } else { rows };
    // The first row and column may be a header and an index, so the others show what a cell is like.
    let are_symbols = rows[1..].iter().flat_map(|row| row.filled().skip(1)).all(|cell| as_symbol(cell).is_some());
    let frame = Frame::of(rows, |cell| if are_symbols { as_symbol(cell) } else { as_word(cell) }.is_some());

    let is_wide = |cell: &str| graphemes(cell).nth(1).is_some();
    let has_words = !symbols.named().is_empty() && frame.rows.iter().any(|&row| frame.cells(row).any(is_wide));
    let is_full = width > 1 && frame.rows.iter().all(|row| row.extent().end == width);
    let is_no_drawing = has_words || sheet.delimiter == Delimiter::Bar || sheet.is_literal();
    if frame.header.is_none() && !(is_full && is_no_drawing) {
        return None;
    }
    let mut skipped = Skipped::default();
    skipped.columns = frame.first_column;
    for row in titles.iter().copied().chain(frame.header.map(|header| header.row)) {
        skipped.add_line(row.line().number);
    }
    let board = read_cells(&frame, |cell| if has_words { as_word(cell) } else { as_symbol(cell) });
    Some(board.map(|board| board.skipping(skipped)))
}

fn read_cells(frame: &Frame, meaning: impl Fn(&str) -> Option<Meaning>) -> Result<Board> {
    let mut known = FxHashMap::default();
    let mut cells = BoardBuilder::default();
    for &row in frame.rows {
        for cell in frame.cells(row) {
            if cell.is_empty() {
                return Err(row.line().error(cell, phrase!("a cell is empty; give every cell a symbol")));
            }
            cells.push(row.line(), cell, *known.entry(cell).or_insert_with(|| meaning(cell)))?;
        }
        cells.end_row(row.line())?;
    }
    cells.finish()
}
