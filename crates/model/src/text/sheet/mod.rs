//! The one tokenizer: text as rows of cells, however a spreadsheet, a program or a person wrote it.
//!
//! It decides only where cells start and end, and drops a comment after the last one. What a row means is for the readers to say.

pub mod brackets;
mod delimiter;
mod remarks;
mod scan;

use std::borrow::Cow;
use std::ops::Range;

pub use delimiter::Delimiter;
pub use remarks::{data_rows, is_prose, is_punctuated};

use super::{Line, lines};
use crate::{Error, Phrase, Result, phrase};
use scan::{CellSpans, HashSign, Scanner};

/// The longest text. It and its unescaped cells then have 32-bit addresses.
const MAX_TEXT: usize = 1 << 30;

pub struct Sheet<'a> {
    text: Cow<'a, str>,
    cells: CellSpans,
    records: Vec<Record>,
    pub delimiter: Delimiter,
    /// The line above the first rule of dashes, as Markdown marks a header.
    ruled_line: Option<usize>,
}

/// A row's place. It goes on over several lines for as long as a quoted cell does.
struct Record {
    bytes: Range<u32>,
    line: u32,
    first_cell: u32,
    /// Whether an empty line lies just above it.
    follows_gap: bool,
}

impl<'a> Sheet<'a> {
    pub fn new(text: &'a str) -> Result<Self> {
        Self::scan(text, HashSign::StartsComment)
    }

    /// For a list or a table, in which `comments` may say that there are none.
    pub fn with_comments(text: &'a str, comments: Option<bool>) -> Result<Self> {
        if comments == Some(false) { Self::of_symbols(text) } else { Self::new(text) }
    }

    /// For a grid, in which `#` is a cell like any other.
    pub fn of_symbols(text: &'a str) -> Result<Self> {
        Self::scan(text, HashSign::IsSymbol)
    }

    fn scan(text: &'a str, hash: HashSign) -> Result<Self> {
        if text.len() > MAX_TEXT {
            return Err(Error::limit(phrase!("a text has at most {most} bytes", most = MAX_TEXT)));
        }
        let text = brackets::unnested(text);
        let delimiter = Delimiter::of(&text, hash);
        let mut cells = CellSpans::default();
        let mut records: Vec<Record> = Vec::new();
        let mut ruled_line = None;
        let mut scanned = 0;
        let mut follows_gap = false;
        for line in lines(&text) {
            let start = line.text.as_ptr().addr() - text.as_ptr().addr();
            if start < scanned || Delimiter::named_by(line).is_some() {
                continue;
            } else if line.is_void() {
                follows_gap = true;
                continue;
            } else if delimiter.is_rule(line.text) && (hash == HashSign::StartsComment || delimiter == Delimiter::Bar) {
                ruled_line = ruled_line.or(records.last().map(|record| record.line as usize));
                continue;
            }
            let first_cell = cells.len() as u32;
            scanned = Scanner::new(&text, start..start + line.text.len(), delimiter, hash)
                .scan(&mut cells)
                .map_err(|quote| line.error(&text[quote..], phrase!("this quote is not closed")))?;
            records.push(Record {
                bytes: start as u32..scanned as u32,
                line: line.number as u32,
                first_cell,
                follows_gap: std::mem::take(&mut follows_gap),
            });
        }
        Ok(Self { text, cells, records, delimiter, ruled_line })
    }

    /// All but the empty lines.
    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> + Clone {
        (0..self.records.len()).map(|index| Row { sheet: self, index })
    }

    /// Whether the text was a program's list of lists, which has no header and no index.
    pub fn is_literal(&self) -> bool {
        matches!(self.text, Cow::Owned(_))
    }

    pub fn is_spaced(&self) -> bool {
        self.delimiter == Delimiter::Spaces
    }

    /// The bytes that it takes, with its text.
    pub fn bytes(&self) -> usize {
        self.text.len() + self.cells.bytes() + size_of::<Record>() * self.records.capacity()
    }
}

#[derive(Clone, Copy)]
pub struct Row<'s> {
    sheet: &'s Sheet<'s>,
    index: usize,
}

impl<'s> Row<'s> {
    #[inline]
    fn record(self) -> &'s Record {
        &self.sheet.records[self.index]
    }

    #[inline]
    fn span(self) -> Range<usize> {
        let next = self.sheet.records.get(self.index + 1);
        self.record().first_cell as usize..next.map_or(self.sheet.cells.len(), |next| next.first_cell as usize)
    }

    #[inline]
    pub fn line(self) -> Line<'s> {
        let Record { bytes, line, .. } = self.record();
        Line { number: *line as usize, text: &self.sheet.text[bytes.start as usize..bytes.end as usize] }
    }

    /// Its cells, with the empty ones.
    #[inline]
    pub fn len(self) -> usize {
        self.span().len()
    }

    /// A cell without its quotes and the spaces round it. Past the row's end, cells are empty.
    #[inline]
    pub fn cell(self, column: usize) -> &'s str {
        self.span().nth(column).map_or("", |cell| self.sheet.cells.get(&self.sheet.text, cell))
    }

    pub fn cells(self) -> impl DoubleEndedIterator<Item = &'s str> + ExactSizeIterator + Clone {
        self.span().map(move |cell| self.sheet.cells.get(&self.sheet.text, cell))
    }

    /// The cells that are not empty.
    pub fn filled(self) -> impl DoubleEndedIterator<Item = &'s str> + Clone {
        self.cells().filter(|cell| !cell.is_empty())
    }

    /// From its first filled cell to its last.
    pub fn extent(self) -> Range<usize> {
        let is_filled = |cell: &str| !cell.is_empty();
        self.cells().position(is_filled).unwrap_or(0)..self.cells().rposition(is_filled).map_or(0, |last| last + 1)
    }

    pub fn is_blank(self) -> bool {
        self.filled().next().is_none()
    }

    pub fn is_quoted(self, column: usize) -> bool {
        self.span().nth(column).is_some_and(|cell| self.sheet.cells.is_quoted(&self.sheet.text, cell))
    }

    /// Whether a rule of dashes under it marks it as a header.
    pub fn is_ruled(self) -> bool {
        self.sheet.ruled_line == Some(self.line().number)
    }

    /// Whether an empty line, or a row of empty cells, lies just above it.
    pub fn follows_gap(self) -> bool {
        let Some(index) = self.index.checked_sub(1) else { return false };
        self.record().follows_gap || Row { index, ..self }.is_blank()
    }

    /// Its filled cells as whole numbers, if that is all that it has. A line of sizes may be spaced in any file.
    pub fn sizes(self) -> Option<Vec<usize>> {
        const MOST: usize = 3;
        let words = self.filled().flat_map(str::split_whitespace).take(MOST + 1);
        words.map(|word| word.parse().ok()).collect::<Option<Vec<usize>>>().filter(|sizes| sizes.len() <= MOST)
    }

    /// An error at one of its cells, or past its end.
    pub fn error(self, column: usize, fault: Phrase) -> Error {
        if column < self.len() { self.line().error(self.cell(column), fault) } else { self.line().error_at_end(fault) }
    }
}
