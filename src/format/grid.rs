//! Grids of a known size with a word in each cell: regions, and a person's own colouring.

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use super::{Line, brackets, lines};
use crate::model::{Board, Error, Result, counted, phrase};

const DELIMITERS: [char; 3] = [',', ';', '\t'];
/// Follows some emoji, and is no cell of its own.
const EMOJI_STYLE: char = '\u{fe0f}';

/// A cell's text, and where it stands.
pub(super) struct Word<'a> {
    pub line: Line<'a>,
    pub text: &'a str,
}

/// How all the rows of a grid are written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Layout {
    Packed,
    Spaced,
    Delimited,
}

impl Layout {
    fn of(row: &str, columns: u64) -> Self {
        match row.trim() {
            row if row.contains(DELIMITERS) => Self::Delimited,
            row if row.contains(char::is_whitespace) || columns == 1 => Self::Spaced,
            _ => Self::Packed,
        }
    }

    fn cells(self, row: &str) -> Vec<&str> {
        let row = row.trim_end().trim_end_matches(DELIMITERS);
        let cells: Vec<&str> = match self {
            Self::Packed => return unquoted(row).matches(|symbol| symbol != EMOJI_STYLE).collect(),
            Self::Spaced => row.split_whitespace().collect(),
            Self::Delimited => row.split(DELIMITERS).collect(),
        };
        cells.into_iter().map(unquoted).collect()
    }
}

fn unquoted(cell: &str) -> &str {
    let cell = cell.trim();
    cell.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(cell)
}

/// Whether a line above the rows is the board's size, or words.
fn is_heading(line: Line, board: &Board, layout: Layout) -> bool {
    let numbers = line.text.split(|symbol: char| symbol.is_whitespace() || ",;\"xX×".contains(symbol));
    let numbers: Option<Vec<u64>> = numbers.filter(|part| !part.is_empty()).map(|part| part.parse().ok()).collect();
    let is_size =
        numbers.is_some_and(|numbers| numbers == [board.rows(), board.columns()] || numbers == [board.rows()]);
    let is_words = line.text.chars().any(char::is_lowercase) && line.text.trim().contains([' ', ':', '#']);
    (is_size || is_words) && layout.cells(line.text).len() as u64 != board.columns()
}

/// A word for each cell of the board, in reading order. A title and a size may come first.
pub(super) fn words<'a>(text: &'a str, board: &Board) -> Result<Vec<Word<'a>>> {
    let is_blank = |line: &Line| line.text.chars().all(|symbol| symbol.is_whitespace() || DELIMITERS.contains(&symbol));
    let all: Vec<Line> = lines(text).filter(|line| !is_blank(line)).collect();
    let last = *all.last().ok_or_else(|| Error::input(phrase!("the grid has no cells")))?;
    let layout = Layout::of(last.text, board.columns());
    let spare = all.len().saturating_sub(board.rows() as usize);
    let headings = all[..spare].iter().take_while(|&&line| is_heading(line, board, layout)).count();
    let rows = &all[headings..];

    let size = phrase!("the board is {rows}x{columns}", rows = board.rows(), columns = board.columns());
    let mut words = Vec::new();
    for &line in rows {
        let cells = layout.cells(line.text);
        if let Some(empty) = cells.iter().find(|cell| cell.trim().is_empty()) {
            return Err(line.error(empty, phrase!("a cell is empty; give every cell a symbol")));
        } else if cells.len() as u64 != board.columns() {
            return Err(line.error_at_end(phrase!(
                "this row has {cells}, but {size}",
                cells = counted(cells.len(), "cell"),
                size
            )));
        }
        words.extend(cells.into_iter().map(|text| Word { line, text }));
    }
    if rows.len() as u64 != board.rows() {
        let line = rows.get(board.rows() as usize).copied().unwrap_or(last);
        return Err(
            line.error(line.text, phrase!("the grid has {rows}, but {size}", rows = counted(rows.len(), "row"), size))
        );
    }
    Ok(words)
}

/// One spelling for a name whatever its width, and for a number that a spreadsheet has written with a point or an exponent.
fn plain(name: &str) -> String {
    let name: String = name.nfkc().collect();
    let is_formatted = name.contains(['+', '-']) || name.ends_with(".0");
    name.parse::<f64>().ok().filter(|_| is_formatted).map_or(name, |number| number.to_string())
}

/// Divides `board` into regions by a grid of its size, in which equal symbols or words form a region.
///
/// # Errors
/// With the line and column, if the grid has another size or an empty cell.
pub fn read_regions(text: &str, board: Board) -> Result<Board> {
    let listed_rows = serde_json::from_str::<Vec<String>>(text.trim_start_matches('\u{feff}'));
    let text = listed_rows.map_or_else(|_| brackets::unnested(text), |rows| rows.join("\n").into());
    let mut numbers = FxHashMap::default();
    let mut regions = Vec::new();
    for word in words(&text, &board)? {
        let next = numbers.len() as u32;
        regions.push(*numbers.entry(plain(word.text)).or_insert(next));
    }
    board.with_regions(regions)
}
