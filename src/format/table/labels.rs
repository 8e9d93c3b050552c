//! Which cells of a table are labels.
//!
//! The first row, or the first column, is labels if it has words or an option says so. A header with
//! an empty or missing corner has labels below that corner. Numbers are otherwise costs, with a
//! doubt if they look like labels.

use std::borrow::Cow;
use std::collections::BTreeSet;

use super::CostFormat;
use super::sheet::Sheet;
use crate::format::names::is_heading;
use crate::model::{Phrase, Result, phrase};

/// Labels that rise in uneven steps are told from chance only if there are this many.
const RISING_LABELS: usize = 4;

const NUMBERED_ROWS: Phrase = phrase!(
    "the first column was read as costs; if it is labels too, use --row-labels, and if only \
    the first row is, --column-labels"
);
const NUMBERED_COLUMNS: Phrase = phrase!(
    "the first row was read as costs; if it is labels too, use --column-labels, and if only \
    the first column is, --row-labels"
);
const NUMBERED_BOTH: Phrase = phrase!(
    "the first row and column were read as costs; if they are labels, use --labels (or \
    --row-labels --column-labels), and otherwise --matrix"
);
const COUNTED_COLUMNS: Phrase =
    phrase!("the first row was read as costs; if it numbers the columns, use --column-labels, and otherwise --matrix");
const SHORT_HEADER: Phrase = phrase!(
    "was skipped as a title; if it heads the columns and each row starts with a label, use \
    --row-labels, and otherwise --matrix"
);

/// The labels that a table could well have, and a warning that says so.
pub struct Doubt {
    pub labels: Labels,
    pub warning: Phrase,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Labels {
    pub in_first_row: bool,
    pub in_first_column: bool,
}

/// The first row and the first column of a table, each from the corner.
pub struct Margins<'a> {
    sheet: &'a Sheet<'a>,
    top: Vec<Cow<'a, str>>,
    side: Vec<Cow<'a, str>>,
    /// The cells in a row below the first.
    width: usize,
}

impl<'a> Margins<'a> {
    pub fn new(sheet: &'a Sheet<'a>) -> Result<Self> {
        let side = (0..sheet.lines.len()).map(|row| sheet.first_cell(row)).collect::<Result<_>>()?;
        Ok(Self { sheet, top: sheet.row(0)?, side, width: sheet.last_row()?.len() })
    }

    fn has_corner(&self) -> bool {
        self.top.len() + 1 != self.width
    }

    fn headings(&self) -> &[Cow<'a, str>] {
        self.top.get(usize::from(self.has_corner())..).unwrap_or_default()
    }

    /// The labels that the words and the options make certain.
    pub fn labels(&self, format: CostFormat) -> Labels {
        if format.matrix {
            return Labels::default();
        }
        let sheet = self.sheet;
        let has_word = |cells: &[Cow<str>]| cells.iter().any(|cell| sheet.is_word(cell));
        let is_corner_blank = self.side[0].is_empty() || !self.has_corner();
        let may_be_labelled = self.side[1..].iter().any(|cell| sheet.may_be_word(cell));
        let has_header = has_word(self.headings()) || (sheet.are_words(&self.top) && !may_be_labelled);
        let is_numbered_header = self.side[0].is_empty()
            && self.side[1..].iter().all(|cell| sheet.is_word(cell))
            && self.numbering(self.headings()).is_some_and(|numbers| rises(&numbers));
        let has_header = has_header || is_numbered_header;
        let in_first_row = format.labels
            || format.column_labels
            || (self.side.len() > 1 && (has_header || (format.row_labels && is_corner_blank)));
        let in_first_column = format.labels
            || format.row_labels
            || (self.width > 1
                && (has_word(&self.side[usize::from(in_first_row)..]) || (in_first_row && is_corner_blank)));
        Labels { in_first_row, in_first_column }
    }

    /// What else the table could well mean.
    pub fn doubt(&self, certain: Labels) -> Option<Doubt> {
        const BOTH: Labels = Labels { in_first_row: true, in_first_column: true };
        let doubt = |labels: Labels, warning: Phrase| Some(Doubt { labels, warning });
        let top = self.numbering(self.headings());
        let side = self.numbering(&self.side[1..]);
        let has_two_numberings = self.side[0].is_empty() && top.is_some() && side.is_some();
        match (certain.in_first_row, certain.in_first_column) {
            (true, false) if self.width > 1 && self.is_suspect(side) => doubt(BOTH, NUMBERED_ROWS),
            (false, true) if self.side.len() > 1 && self.is_suspect(top) => doubt(BOTH, NUMBERED_COLUMNS),
            (false, false) if has_two_numberings && !self.has_blank_diagonal() => doubt(BOTH, NUMBERED_BOTH),
            (false, false) if self.counts_its_columns() => {
                doubt(Labels { in_first_row: true, in_first_column: false }, COUNTED_COLUMNS)
            }
            (false, false) if self.numbering(&self.side).is_some() => self.short_title().and_then(|line| {
                doubt(certain, phrase!("line {line} {short_header}", line, short_header = SHORT_HEADER))
            }),
            _ => None,
        }
    }

    /// Beside labels on the other side, a numbering is suspect if anything else points that way.
    fn is_suspect(&self, numbering: Option<Vec<i64>>) -> bool {
        let would_be_square = self.side.len() == self.width && self.width > 2;
        numbering.is_some_and(|numbers| rises(&numbers) || is_heading(&self.side[0]) || would_be_square)
    }

    /// The cells as numbers, if they are whole, not negative, and all different.
    fn numbering(&self, cells: &[Cow<str>]) -> Option<Vec<i64>> {
        let number = |cell: &Cow<str>| self.sheet.entry(cell).whole().filter(|&number| number >= 0);
        let numbers: Vec<i64> = cells.iter().map(number).collect::<Option<_>>()?;
        (!numbers.is_empty() && BTreeSet::from_iter(&numbers).len() == numbers.len()).then_some(numbers)
    }

    /// Whether the first row is 0, 1, 2, … as pandas writes it, other than as part of a pattern.
    fn counts_its_columns(&self) -> bool {
        let counts = self.top.iter().zip(0..).all(|(cell, number)| *cell == format!("{number}"));
        let side: Option<Vec<i64>> = self.side.iter().map(|cell| self.sheet.entry(cell).whole()).collect();
        let is_pattern = side.is_some_and(|side| {
            let has_even_steps = side
                .iter()
                .zip(0..)
                .all(|(&cost, row)| side.get(1).and_then(|step| step.checked_mul(row)) == Some(cost));
            let is_bits = self.width == 2 && side.iter().all(|cost| (0..2).contains(cost));
            is_bits || (has_even_steps && side.len() == self.width)
        });
        self.width > 1 && self.side.len() > 1 && counts && !is_pattern
    }

    /// As where nothing may be paired with itself.
    fn has_blank_diagonal(&self) -> bool {
        let is_blank = |at: usize| self.sheet.row(at).is_ok_and(|row| row.get(at).is_some_and(|cell| cell.is_empty()));
        self.side.len() == self.width && (0..self.width).all(is_blank)
    }

    /// The line of a title that has a word for each column but the first, as R writes a header.
    fn short_title(&self) -> Option<usize> {
        let (line, cells) = self.sheet.titles.last()?;
        (cells.len() + 1 == self.width && self.sheet.are_words(cells)).then_some(line.number)
    }
}

fn rises(numbers: &[i64]) -> bool {
    let is_step = |two: &[i64]| two[0] < two[1] && (two[0] + 1 == two[1] || numbers.len() >= RISING_LABELS);
    numbers.len() > 1 && numbers.windows(2).all(is_step)
}
