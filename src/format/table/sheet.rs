//! The table within a file: what is left without titles, a size line, and empty rows and margins.

use std::borrow::Cow;
use std::ops::Range;

use super::CostFormat;
use crate::format::Line;
use crate::format::entry::Entry;
use crate::format::fields::Fields;
use crate::model::{Error, Phrase, Result, phrase};

pub type Row<'a> = Vec<Cow<'a, str>>;

pub struct Sheet<'a> {
    fields: Fields<'a>,
    /// There is at least one.
    pub lines: Vec<Line<'a>>,
    /// The fields of each line that belong to the table.
    columns: Range<usize>,
    /// The lines skipped above the table, each with its cells.
    pub titles: Vec<(Line<'a>, Row<'a>)>,
    pub warnings: Vec<Phrase>,
}

impl<'a> Sheet<'a> {
    pub fn new(text: &'a str, format: CostFormat) -> Result<Self> {
        let fields = Fields::new(text);
        let warnings = fields.doubtful_comment().into_iter().collect();
        let mut sheet =
            Self { lines: fields.lines().collect(), fields, columns: 0..usize::MAX, titles: Vec::new(), warnings };
        sheet.trim(format)?;
        sheet.skip_titles(format)?;
        Ok(sheet)
    }

    pub fn row(&self, row: usize) -> Result<Row<'a>> {
        let mut cells = Vec::new();
        self.fields.split(self.lines[row], &mut cells)?;
        cells.truncate(self.columns.end);
        cells.drain(..self.columns.start.min(cells.len()));
        Ok(cells)
    }

    pub fn last_row(&self) -> Result<Row<'a>> {
        self.row(self.lines.len() - 1)
    }

    pub fn first_cell(&self, row: usize) -> Result<Cow<'a, str>> {
        self.fields.nth(self.lines[row], self.columns.start)
    }

    pub fn has_semicolons(&self) -> bool {
        self.fields.delimiter == Some(';')
    }

    /// Where commas do not split cells, one in a number is a decimal comma.
    pub fn entry(&self, field: &str) -> Entry {
        match Entry::parse(field) {
            Entry::Word if self.fields.delimiter.is_some() && field.matches(',').count() == 1 => {
                Entry::parse(&field.replace(',', "."))
            }
            entry => entry,
        }
    }

    pub fn is_word(&self, field: &str) -> bool {
        self.entry(field) == Entry::Word
    }

    /// Among words, `x` and `Nan` are words too.
    pub fn may_be_word(&self, field: &str) -> bool {
        !field.is_empty() && !self.entry(field).is_number()
    }

    pub fn are_words(&self, cells: &[Cow<str>]) -> bool {
        cells.iter().any(|cell| self.is_word(cell)) && cells.iter().all(|cell| self.may_be_word(cell))
    }

    /// Drops empty rows, and empty columns at either side, unless the expected size needs them.
    fn trim(&mut self, format: CostFormat) -> Result<()> {
        let mut kept = Vec::new();
        let mut used = Range { start: usize::MAX, end: 0 };
        let mut widest = 0;
        for (row, &line) in self.lines.iter().enumerate() {
            let cells = self.row(row)?;
            widest = widest.max(cells.len());
            if let Some(first) = cells.iter().position(|cell| !cell.is_empty()) {
                let last = cells.iter().rposition(|cell| !cell.is_empty()).unwrap_or(first);
                used = used.start.min(first)..used.end.max(last + 1);
                kept.push(line);
            }
        }
        if kept.is_empty() {
            return Err(Error::input(phrase!("the matrix has no numbers")));
        } else if format.matrix || format.size == Some((self.lines.len() as u64, widest as u64)) {
            return Ok(());
        } else if format.size.is_none() && !format.pairs && (kept.len() < self.lines.len() || used.len() < widest) {
            self.warnings
                .push(phrase!("wholly empty rows or columns were skipped; to forbid all of one, fill it with x"));
        }
        self.lines = kept;
        self.columns = used;
        Ok(())
    }

    /// Drops the lines above the table: words that do not fit it, and a line that states its size.
    fn skip_titles(&mut self, format: CostFormat) -> Result<()> {
        let last = self.last_row()?;
        let width = last.len();
        let is_labelled = format.has_labels() || format.pairs || last.first().is_some_and(|cell| self.is_word(cell));
        while self.titles.len() + 1 < self.lines.len() {
            let row = self.titles.len();
            let below = self.lines.len() - row - 1;
            let cells = self.row(row)?;
            let filled: Vec<&str> = cells.iter().map(AsRef::as_ref).filter(|cell: &&str| !cell.is_empty()).collect();
            // R leaves the corner out of a header.
            let fits = cells.len() == width || (is_labelled && cells.len() + 1 == width);

            let next = self.row(row + 1)?;
            let is_above_header = width > 1 && below > 1 && (next.len() < 2 || self.are_words(&next[1..]));
            let is_lone = filled.len() == 1 && !cells[0].is_empty() && width > 1 && !(is_labelled && fits);
            let words = filled.iter().filter(|cell| self.is_word(cell)).count();
            let is_phrase = !fits && words > usize::from(is_labelled);
            let starts_with_word = filled.first().is_some_and(|cell| self.is_word(cell));
            let is_title = starts_with_word && ((is_above_header && !has_attributes(&next)) || is_lone || is_phrase);
            let is_size = states_size(&filled, below, width);

            let line = self.lines[row].number;
            if is_size && fits && below > 1 && format.size.is_none() && !format.has_layout() {
                self.warnings.push(phrase!(
                    "line {line} was read as costs; if it is the size, remove it, and otherwise use --matrix",
                    line
                ));
            } else if is_title && fits && words > 1 {
                self.warnings
                    .push(phrase!("line {line} was skipped as a title, since the next line has no costs", line));
            }
            let is_size_line = is_size && !fits;
            if !is_title && !is_size_line {
                break;
            }
            self.titles.push((self.lines[row], cells));
        }
        self.lines.drain(..self.titles.len());
        Ok(())
    }
}

/// Whether a line ends as NetworkX ends an edge, with `{'weight': 3}`.
pub fn has_attributes(cells: &[Cow<str>]) -> bool {
    cells.last().is_some_and(|cell| cell.starts_with('{') && cell.ends_with('}'))
}

/// Whether the cells say that this many rows and columns follow.
fn states_size(cells: &[&str], rows: usize, columns: usize) -> bool {
    let numbers: Option<Vec<usize>> =
        cells.iter().flat_map(|cell| cell.split_whitespace()).map(|size| size.parse().ok()).collect();
    numbers.is_some_and(|sizes| sizes == [rows, columns] || (sizes == [rows] && rows == columns))
}
