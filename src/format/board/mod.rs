//! Boards, however they are typed or saved.

mod spacing;
mod wide;

use std::str::FromStr;

use serde_json::Value;

use super::words::board_size;
use super::{Line, brackets, lines};
use crate::model::{Board, Cell, Error, Result, Terrain, phrase};
use wide::WideCells;

const SEPARATORS: [char; 3] = [',', ';', '"'];

/// Symbols that override the defaults, which are `.o` for open cells, `G*` for holes and `#X` for
/// walls, in either case. Where cells have several characters, commas or new lines come between the symbols.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Symbols {
    /// Open cells.
    pub open: String,
    /// Holes.
    pub hole: String,
    /// Walls.
    pub wall: String,
    /// Open cells that hold a piece or a colour. A digit is that colour; any other symbol is the
    /// colour of its place in this list.
    pub fixed: String,
    /// Whether a number that is not listed is an error, since it may be a given.
    pub(crate) names_every_number: bool,
}

/// A symbol's terrain, and its colour if it is fixed.
pub type Meaning = (Terrain, Option<u8>);

impl Symbols {
    /// Those that are named: for open cells, holes, walls and fixed cells, in that order.
    pub(crate) fn named(&self) -> String {
        let lists = [&self.open, &self.hole, &self.wall, &self.fixed];
        lists.into_iter().flat_map(|list| list.chars()).filter(|symbol| !symbol.is_control()).collect()
    }

    pub(crate) fn meaning(&self, symbol: char) -> Result<Option<Meaning>> {
        Ok(Alphabet::new(self)?.meaning(symbol))
    }
}

fn usual(symbol: char) -> Option<Terrain> {
    match symbol.to_ascii_lowercase() {
        '.' | 'o' => Some(Terrain::Open),
        'g' | '*' => Some(Terrain::Hole),
        '#' | 'x' => Some(Terrain::Wall),
        _ => None,
    }
}

/// The symbols of a list, each of one character.
fn each(list: &str) -> impl Iterator<Item = char> {
    list.chars().filter(|&symbol| symbol != '\n')
}

/// What each character of a row is.
struct Alphabet {
    given: Vec<(char, Meaning)>,
    /// The terrain of each byte that is a whole symbol and not fixed.
    plain: [Option<Terrain>; 256],
}

impl Alphabet {
    fn new(symbols: &Symbols) -> Result<Self> {
        let terrains = [(&symbols.open, Terrain::Open), (&symbols.hole, Terrain::Hole), (&symbols.wall, Terrain::Wall)];
        let mut given: Vec<_> = terrains
            .iter()
            .flat_map(|&(list, terrain)| each(list).map(move |symbol| (symbol, (terrain, None))))
            .collect();
        let colour = |symbol: char, place: u8| Some(symbol.to_digit(10).map_or(place, |digit| digit as u8));
        given.extend(
            each(&symbols.fixed)
                .zip(0..=u8::MAX)
                .map(|(symbol, place)| (symbol, (Terrain::Open, colour(symbol, place)))),
        );
        if let Some((symbol, _)) =
            given.iter().find(|(symbol, meaning)| given.iter().any(|other| other.0 == *symbol && other.1 != *meaning))
        {
            return Err(Error::input(phrase!(
                "the symbol {symbol} is given two meanings",
                symbol = format!("{symbol:?}")
            )));
        }
        let mut alphabet = Self { given, plain: [None; 256] };
        for byte in 0..128u8 {
            alphabet.plain[usize::from(byte)] =
                alphabet.meaning(byte.into()).filter(|meaning| meaning.1.is_none()).map(|meaning| meaning.0);
        }
        Ok(alphabet)
    }

    fn meaning(&self, symbol: char) -> Option<Meaning> {
        let given = self.given.iter().find(|given| given.0 == symbol).map(|given| given.1);
        given.or_else(|| Some((usual(symbol)?, None)))
    }

    fn separates(&self, symbol: char) -> bool {
        (symbol.is_whitespace() || SEPARATORS.contains(&symbol)) && self.meaning(symbol).is_none()
    }

    fn symbols<'a>(&'a self, line: Line<'a>) -> impl Iterator<Item = char> + 'a {
        line.text.chars().filter(|&symbol| !self.separates(symbol))
    }

    fn groups<'a>(&'a self, line: Line<'a>) -> impl Iterator<Item = &'a str> + 'a {
        line.text.split(|symbol| self.separates(symbol)).filter(|group| !group.is_empty())
    }

    fn is_row(&self, line: Line) -> bool {
        self.symbols(line).all(|symbol| self.meaning(symbol).is_some())
    }

    /// Whether a line is plainly words, and no slip of a row `width` cells wide.
    fn is_title(&self, line: Line, width: usize) -> bool {
        let len = self.symbols(line).count();
        let known = self.symbols(line).filter(|&symbol| self.meaning(symbol).is_some()).count();
        let is_phrase = self.groups(line).count() > 1
            && self.groups(line).any(|word| word.chars().filter(|c| c.is_alphabetic()).count() > 1);
        let has_marks = self.symbols(line).any(|symbol| !symbol.is_alphabetic() && self.meaning(symbol).is_some());
        let is_row_sized = len == width || (has_marks && len.abs_diff(width) == 1);
        self.symbols(line).any(char::is_alphabetic) && 2 * known < len && (is_phrase || !is_row_sized)
    }
}

/// The cells read so far.
struct Grid<'a> {
    alphabet: &'a Alphabet,
    terrain: Vec<Terrain>,
    fixed: Vec<(Cell, u8)>,
    rows: u64,
    width: Option<usize>,
}

impl Grid<'_> {
    fn push(&mut self, line: Line) -> Result<()> {
        let start = self.terrain.len();
        let plain = &self.alphabet.plain;
        let mut is_plain = true;
        self.terrain.extend(line.text.bytes().map(|byte| {
            is_plain &= plain[usize::from(byte)].is_some();
            plain[usize::from(byte)].unwrap_or(Terrain::Open)
        }));
        if !is_plain {
            self.terrain.truncate(start);
            self.push_slowly(line)?;
        }
        let len = self.terrain.len() - start;
        let width = *self.width.get_or_insert(self.terrain.len() - start);
        self.rows += 1;
        if len != width {
            return Err(line.error_at_end(phrase!("this row has {len} cells, but the first has {width}", len, width)));
        }
        Board::full(self.rows, width as u64).checked_len().map(drop)
    }

    fn push_slowly(&mut self, line: Line) -> Result<()> {
        let alphabet = self.alphabet;
        let mut column = 0;
        let is_split = alphabet.groups(line).nth(1).is_some();
        for group in alphabet.groups(line) {
            for (at, symbol) in group.char_indices() {
                let (terrain, fixed) = alphabet.meaning(symbol).ok_or_else(|| {
                    line.error(
                        &group[at..],
                        phrase!(
                            "the symbol {symbol} has no meaning; give it one with --open, --hole, --wall or --fixed",
                            symbol = format!("{symbol:?}")
                        ),
                    )
                })?;
                self.terrain.push(terrain);
                self.fixed.extend(fixed.map(|colour| (Cell { row: self.rows as u32, column }, colour)));
                column += 1;
            }
            if is_split && group.chars().nth(1).is_some() {
                return Err(line.error(group, phrase!("this row mixes packed cells with separated ones")));
            }
        }
        Ok(())
    }

    fn finish(self) -> Result<Board> {
        let width =
            self.width.filter(|&width| width > 0).ok_or_else(|| Error::input(phrase!("the board has no cells")))?;
        let mut board = Board::new(self.rows, width as u64, self.terrain)?;
        self.fixed.into_iter().try_for_each(|(cell, colour)| board.fix(cell, colour))?;
        Ok(board)
    }
}

/// The rows, and the columns if given, of a line such as `8 12`, `8x12` or `8`.
fn size_line(line: Line) -> Option<(u64, Option<u64>)> {
    let mut numbers = line
        .text
        .split(|c: char| c.is_whitespace() || SEPARATORS.contains(&c) || "xX×".contains(c))
        .filter(|part| !part.is_empty());
    let size = (numbers.next()?.parse().ok()?, numbers.next().map(str::parse).transpose().ok()?);
    numbers.next().is_none().then_some(size)
}

/// Reads rows of symbols, packed or separated, or a JSON array of them. A title and a size may come first.
///
/// # Errors
/// With the line and column, if anything is unknown, uneven or ambiguous.
pub fn read_board(text: &str, symbols: &Symbols) -> Result<Board> {
    read_narrow(text, symbols).or_else(|error| {
        let has_names =
            [&symbols.open, &symbols.hole, &symbols.wall, &symbols.fixed].iter().any(|list| !list.is_empty());
        let text = brackets::unnested(text);
        match has_names.then(|| WideCells::new(lines(&text).map(|line| line.text))).flatten() {
            Some(cells) => cells.read(symbols),
            None => Err(error),
        }
    })
}

/// A board with one character for each cell.
fn read_narrow(text: &str, symbols: &Symbols) -> Result<Board> {
    let alphabet = Alphabet::new(symbols)?;
    let mut grid =
        Grid { alphabet: &alphabet, terrain: Vec::with_capacity(text.len()), fixed: Vec::new(), rows: 0, width: None };
    let json = text.trim_start_matches('\u{feff}');
    if json.trim_start().starts_with('[') && alphabet.meaning('[').is_none() {
        json_rows(json)?.iter().zip(1..).try_for_each(|(text, number)| grid.push(Line { number, text }))?;
        return grid.finish();
    }
    let all: Vec<Line> = lines(text).filter(|&line| alphabet.symbols(line).next().is_some()).collect();
    let width = all.last().map_or(0, |&last| alphabet.symbols(last).count());
    let mut rows = &all[..];
    let mut stated = None;
    // If no line is a row, the fault is in the symbols, and a true size above them must not hide that.
    let is_true_size = |&first: &Line| size_line(first) == Some((all.len() as u64 - 1, Some(width as u64)));
    let below_size = all.last().filter(|_| all.first().is_some_and(is_true_size));
    let last_row = all.iter().rfind(|&&line| alphabet.is_row(line)).or(below_size).map_or(0, |line| line.number);
    while let [first, rest @ ..] = rows
        && first.number < last_row
    {
        let could_be_row = alphabet.is_row(*first) && alphabet.symbols(*first).count() == width;
        match size_line(*first).filter(|_| stated.is_none()) {
            Some(size) if could_be_row && size == (rest.len() as u64, Some(width as u64)) => {
                return Err(first
                    .error(first.text, phrase!("this line could be the size or a row; remove it if it is the size")));
            }
            Some(size) if !could_be_row => stated = Some((*first, size)),
            _ if alphabet.is_title(*first, width) => {}
            _ => break,
        }
        rows = rest;
    }
    if let (Some((count, (_, None))), Some(&next)) = (stated, rows.first())
        && matches!(size_line(next), Some((_, Some(_))))
        && !alphabet.is_row(next)
    {
        return Err(count.error(
            count.text,
            phrase!("this reads as a count of cases above a size; a file holds one board, so remove the count, or let the judge read the cases"),
        ));
    }
    spacing::check(rows, |symbol| alphabet.separates(symbol))?;
    rows.iter().try_for_each(|&line| grid.push(line))?;
    let board = grid.finish()?;
    match stated {
        Some((line, (rows, columns)))
            if rows != board.rows() || columns.is_some_and(|columns| columns != board.columns()) =>
        {
            Err(line.error(
                line.text,
                phrase!(
                    "this reads as a size, but {rows} rows of {columns} cells follow",
                    rows = board.rows(),
                    columns = board.columns()
                ),
            ))
        }
        _ => Ok(board),
    }
}

fn json_rows(text: &str) -> Result<Vec<String>> {
    let rows: Vec<Value> = serde_json::from_str(text).map_err(|error| super::json::syntax_error(text, &error))?;
    let cell = |value: &Value| {
        Some(value.as_str().map_or_else(|| value.to_string(), String::from)).filter(|cell| cell.chars().count() == 1)
    };
    let row = |(row, number): (&Value, usize)| {
        let text = row.as_str().map(String::from).or_else(|| row.as_array()?.iter().map(cell).collect());
        text.ok_or_else(|| {
            Error::input(phrase!("row {number} of the JSON is neither a string nor a list of single symbols", number))
        })
    };
    rows.iter().zip(1..).map(row).collect()
}

impl FromStr for Board {
    type Err = Error;

    /// Reads a size such as `8x12`, or rows in the default symbols.
    fn from_str(text: &str) -> Result<Self> {
        board_size(text)?
            .map_or_else(|| read_board(text, &Symbols::default()), |(rows, columns)| Ok(Self::full(rows, columns)))
    }
}
