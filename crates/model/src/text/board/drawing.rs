//! Boards with one symbol for each cell, packed or separated, or as JSON.

use serde_json::Value;

use super::cells::BoardBuilder;
use super::spacing;
use super::symbols::{Alphabet, SEPARATORS};
use crate::text::{Line, graphemes, lines, syntax_error};
use crate::{Board, Error, Result, Skipped, phrase};

/// The rows, and the columns if given.
type Size = (u64, Option<u64>);

pub fn read(text: &str, alphabet: &Alphabet) -> Result<Board> {
    let json = text.trim_start_matches('\u{feff}');
    if json.trim_start().starts_with('[') && alphabet.meaning("[").is_none() {
        return read_rows(json_rows(json)?.iter().zip(1..).map(|(text, number)| Line { number, text }), alphabet);
    }
    let is_filled = |line: &Line| !line.text.starts_with("```") && alphabet.symbols(line.text).next().is_some();
    let all: Vec<Line> = lines(text).filter(is_filled).collect();
    refuse_contest_lines(&all, alphabet)?;
    let Opening { rows, size, skipped } = Opening::of(&all, alphabet)?;
    spacing::check(rows, |symbol| alphabet.separates(symbol))?;
    let board = read_rows(rows.iter().copied(), alphabet)?;
    match size {
        Some((line, size)) => refuse_other_size(line, size, &board)?,
        None => refuse_stacked(rows, &board)?,
    }
    Ok(board.skipping(skipped))
}

fn read_rows<'t>(rows: impl Iterator<Item = Line<'t>>, alphabet: &Alphabet) -> Result<Board> {
    let mut cells = BoardBuilder::default();
    for line in rows {
        if !push_plain(&mut cells, line.text, alphabet) {
            let is_split = alphabet.groups(line.text).nth(1).is_some();
            for group in alphabet.groups(line.text) {
                graphemes(group).try_for_each(|symbol| cells.push(line, symbol, alphabet.meaning(symbol)))?;
                if is_split && graphemes(group).nth(1).is_some() {
                    return Err(line.error(group, phrase!("this row mixes packed cells with separated ones")));
                }
            }
        }
        cells.end_row(line)?;
    }
    cells.finish()
}

/// Most rows are bytes that are all symbols, or that take turns with one separator.
fn push_plain(cells: &mut BoardBuilder, row: &str, alphabet: &Alphabet) -> bool {
    match row.as_bytes().get(1) {
        Some(&gap) if gap.is_ascii() && alphabet.separates(gap.into()) => {
            let is_regular = row.bytes().skip(1).step_by(2).all(|byte| byte == gap);
            is_regular && cells.push_bytes(row.bytes().step_by(2), &alphabet.plain)
        }
        _ => cells.push_bytes(row.bytes(), &alphabet.plain),
    }
}

/// The lines above a board, and the rows that are left.
struct Opening<'r, 't> {
    rows: &'r [Line<'t>],
    size: Option<(Line<'t>, Size)>,
    skipped: Skipped,
}

impl<'r, 't> Opening<'r, 't> {
    fn of(all: &'r [Line<'t>], alphabet: &Alphabet) -> Result<Self> {
        let len = |line: &Line| alphabet.symbols(line.text).count();
        let width = all.last().map_or(0, len);
        // If no line is a row, the fault is in the symbols, and a true size above them must not hide that.
        let is_true_size = |&first: &Line| size_line(first) == Some((all.len() as u64 - 1, Some(width as u64)));
        let below_size = all.last().filter(|_| all.first().is_some_and(is_true_size));
        let last_row = all.iter().rfind(|line| is_row(line, alphabet)).or(below_size).map_or(0, |line| line.number);

        let mut opening = Self { rows: all, size: None, skipped: Skipped::default() };
        while let [first, rest @ ..] = opening.rows
            && first.number < last_row
        {
            let could_be_row = is_row(first, alphabet) && len(first) == width;
            match size_line(*first).filter(|_| opening.size.is_none()) {
                Some(size) if could_be_row && size == (rest.len() as u64, Some(width as u64)) => {
                    let fault = phrase!("this line could be the size or a row; remove it if it is the size");
                    return Err(first.error(first.text, fault));
                }
                Some(size) if !could_be_row => opening.size = Some((*first, size)),
                _ if is_title(first.text, width, alphabet) => opening.skipped.add_line(first.number),
                _ => break,
            }
            opening.rows = rest;
        }
        let is_second_size = |next: &Line| matches!(size_line(*next), Some((_, Some(_)))) && !is_row(next, alphabet);
        match opening.size {
            Some((count, (_, None))) if opening.rows.first().is_some_and(is_second_size) => Err(count.error(
                count.text,
                phrase!("this reads as a count of cases above a size; a file holds one board, so remove the count, or let the judge read the cases"),
            )),
            _ => Ok(opening),
        }
    }
}

fn is_row(line: &Line, alphabet: &Alphabet) -> bool {
    alphabet.symbols(line.text).all(|symbol| alphabet.meaning(symbol).is_some())
}

/// Whether a line is plainly words, and no slip of a row `width` cells wide.
fn is_title(line: &str, width: usize, alphabet: &Alphabet) -> bool {
    let is_letter = |symbol: &str| symbol.starts_with(char::is_alphabetic);
    let known = || alphabet.symbols(line).filter(|symbol| alphabet.meaning(symbol).is_some());
    let len = alphabet.symbols(line).count();
    let has_word = alphabet.groups(line).any(|word| word.matches(char::is_alphabetic).count() > 1);
    let is_phrase = alphabet.groups(line).count() > 1 && has_word;
    let has_marks = !known().all(is_letter);
    let is_row_sized = len == width || (has_marks && len.abs_diff(width) == 1);
    let is_mostly_unknown = alphabet.symbols(line).any(is_letter) && 2 * known().count() < len;
    // `Grid 01` is a title even where G and the digits are symbols.
    let is_unknown_letter = |symbol: &&str| is_letter(symbol) && alphabet.meaning(symbol).is_none();
    let has_long_word = alphabet.groups(line).any(|word| graphemes(word).filter(is_unknown_letter).count() > 2);
    (is_mostly_unknown && (is_phrase || !is_row_sized)) || (is_phrase && has_long_word)
}

fn numbers(line: Line) -> Option<Vec<u64>> {
    let separates = |symbol: char| symbol.is_whitespace() || SEPARATORS.contains(&symbol) || "xX×".contains(symbol);
    line.text.split(separates).filter(|part| !part.is_empty()).map(|part| part.parse().ok()).collect()
}

/// A line such as `8 12`, `8x12` or `8`.
fn size_line(line: Line) -> Option<Size> {
    match numbers(line)?[..] {
        [rows] => Some((rows, None)),
        [rows, columns] => Some((rows, Some(columns))),
        _ => None,
    }
}

/// A contest's input may have further numbers after its size, and a line of zeros at its end.
fn refuse_contest_lines(all: &[Line], alphabet: &Alphabet) -> Result<()> {
    let width = |line: Line| alphabet.symbols(line.text).count();
    let beside_a_row =
        |line: Line, row: Line| numbers(line).filter(|_| !is_row(&line, alphabet) && is_row(&row, alphabet));
    if let [.., row, last] = *all
        && let Some([0] | [0, 0]) = beside_a_row(last, row).as_deref()
        && (width(last) != width(row) || last.text.contains(' ') != row.text.contains(' '))
    {
        return Err(last.error(last.text, phrase!("this reads as the line that ends a contest's input; delete it")));
    }
    if let [first, row, ..] = *all
        && let Some([rows, columns, _, ..]) = beside_a_row(first, row).as_deref()
        && (*rows, *columns) == (all.len() as u64 - 1, width(row) as u64)
    {
        let fault = phrase!("this reads as a size and further numbers, which a board cannot use; keep only the size");
        return Err(first.error(first.text, fault));
    }
    Ok(())
}

fn refuse_other_size(line: Line, (rows, columns): Size, board: &Board) -> Result<()> {
    if rows == board.rows() && columns.is_none_or(|columns| columns == board.columns()) {
        return Ok(());
    }
    let fault = phrase!(
        "this reads as a size, but {rows} rows of {columns} cells follow",
        rows = board.rows(),
        columns = board.columns()
    );
    Err(line.error(line.text, fault))
}

/// Squares with blank lines between them are likely to be several boards.
fn refuse_stacked(rows: &[Line], board: &Board) -> Result<()> {
    let mut blocks = rows.chunk_by(|above, below| above.number + 1 == below.number);
    let are_squares = board.columns() > 1 && blocks.clone().all(|block| block.len() as u64 == board.columns());
    match blocks.nth(1) {
        Some([first, ..]) if are_squares => Err(first.error(
            first.text,
            phrase!("a second board could start here; give each board its own file, or delete the blank line"),
        )),
        _ => Ok(()),
    }
}

fn json_rows(text: &str) -> Result<Vec<String>> {
    let rows: Vec<Value> = serde_json::from_str(text).map_err(|error| syntax_error(text, &error))?;
    let cell = |value: &Value| {
        let cell = value.as_str().map_or_else(|| value.to_string(), String::from);
        (graphemes(&cell).count() == 1).then_some(cell)
    };
    let row = |(row, number): (&Value, usize)| {
        let text = row.as_str().map(String::from).or_else(|| row.as_array()?.iter().map(cell).collect());
        text.ok_or_else(|| {
            Error::input(phrase!("row {number} of the JSON is neither a string nor a list of single symbols", number))
        })
    };
    rows.iter().zip(1..).map(row).collect()
}
