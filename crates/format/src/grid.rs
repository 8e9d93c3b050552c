//! Grids of a known size with a word in each cell: regions, and a person's own colouring.

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use qipan_model::text::Line;
use qipan_model::text::frame::Frame;
use qipan_model::text::sheet::{Row, Sheet};
use qipan_model::text::{graphemes, unstyled};
use qipan_model::{Board, Error, Result, counted, phrase};

/// Whether a line above the rows is the board's size, or words.
fn is_title_or_size(row: Row, board: &Board) -> bool {
    let text = row.line().text;
    let numbers = text.split(|symbol: char| symbol.is_whitespace() || ",;\"xX×".contains(symbol));
    let numbers: Option<Vec<u64>> = numbers.filter(|part| !part.is_empty()).map(|part| part.parse().ok()).collect();
    let is_size =
        numbers.is_some_and(|numbers| numbers == [board.rows(), board.columns()] || numbers == [board.rows()]);
    let is_words = text.chars().any(char::is_lowercase) && text.trim().contains([' ', ':', '#']);
    (is_size || is_words) && row.extent().end as u64 != board.columns()
}

/// What `read` makes of each cell of the board, in reading order. A title, a size and a header may come first.
pub(super) fn words<T>(text: &str, board: &Board, mut read: impl FnMut(Line, &str) -> Result<T>) -> Result<Vec<T>> {
    let sheet = Sheet::of_symbols(text)?;
    let all: Vec<Row> = sheet.rows().filter(|row| !row.is_blank()).collect();
    let last = *all.last().ok_or_else(|| Error::input(phrase!("the grid has no cells")))?;
    let spare = all.len().saturating_sub(board.rows() as usize);
    let headed = spare.checked_sub(1).map(|above| Frame::of(&all[above..], |_| false));
    let is_packed = last.extent().end == 1 && board.columns() > 1;
    let headed = headed.filter(|frame| frame.header.is_some() && !is_packed);
    let above = spare - usize::from(headed.is_some());
    let headings = all[..above].iter().take_while(|&&row| is_title_or_size(row, board)).count();
    let mut frame = headed.filter(|_| headings == above).unwrap_or(Frame::none(&all[headings..]));
    frame.first_column = usize::from(frame.header.is_some() && last.extent().end as u64 > board.columns());

    let size = phrase!("the board is {rows}x{columns}", rows = board.rows(), columns = board.columns());
    let mut words = Vec::new();
    for &row in frame.rows {
        let cells: Vec<&str> = match is_packed && row.extent().end == 1 {
            true => graphemes(row.cell(0)).collect(),
            false => frame.cells(row).collect(),
        };
        if let Some(empty) = cells.iter().find(|cell| cell.trim().is_empty()) {
            return Err(row.line().error(empty, phrase!("a cell is empty; give every cell a symbol")));
        } else if cells.len() as u64 != board.columns() {
            let fault = phrase!("this row has {cells}, but {size}", cells = counted(cells.len(), "cell"), size);
            return Err(row.line().error_at_end(fault));
        }
        for cell in cells {
            words.push(read(row.line(), cell)?);
        }
    }
    if frame.rows.len() as u64 != board.rows() {
        let row = frame.rows.get(board.rows() as usize).copied().unwrap_or(last);
        let rows = counted(frame.rows.len(), "row");
        return Err(row.error(0, phrase!("the grid has {rows}, but {size}", rows, size)));
    }
    Ok(words)
}

/// One spelling for a name whatever its width, and for a number that a spreadsheet has written with a point or an exponent.
fn plain(name: &str) -> String {
    let name: String = unstyled(name).nfkc().collect();
    let is_formatted = name.contains(['+', '-']) || name.ends_with(".0");
    name.parse::<f64>().ok().filter(|_| is_formatted).map_or(name, |number| number.to_string())
}

/// Divides `board` into regions by a grid of its size, in which equal symbols or words form a region.
///
/// # Errors
/// With the line and column, if the grid has another size or an empty cell.
pub fn read_regions(text: &str, board: Board) -> Result<Board> {
    let listed_rows = serde_json::from_str::<Vec<String>>(text.trim_start_matches('\u{feff}'));
    let listed_rows = listed_rows.ok().map(|rows| rows.join("\n"));
    let mut numbers = FxHashMap::default();
    let regions = words(listed_rows.as_deref().unwrap_or(text), &board, |_, word| {
        let next = numbers.len() as u32;
        Ok(*numbers.entry(plain(word)).or_insert(next))
    })?;
    board.with_regions(regions)
}
