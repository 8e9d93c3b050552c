//! The header and the index that a program puts round a grid, such as a board or a matrix of 0s and 1s.

use super::headings::{Header, is_series, is_unnamed};
use super::names::count_distinct;
use super::notation::is_number;
use super::sheet::Row;

pub struct Frame<'r, 's> {
    pub header: Option<Header<'s>>,
    /// The rows below it.
    pub rows: &'r [Row<'s>],
    /// 1 if there is an index.
    pub first_column: usize,
}

impl<'r, 's> Frame<'r, 's> {
    pub fn none(rows: &'r [Row<'s>]) -> Self {
        Self { header: None, rows, first_column: 0 }
    }

    /// `is_cell` says whether a word could be one of the grid's own.
    pub fn of(all: &'r [Row<'s>], is_cell: impl Fn(&str) -> bool) -> Self {
        let [row, rows @ ..] = all else { return Self::none(all) };
        let Some(shift @ (0 | 1)) = rows.last().and_then(|last| last.extent().end.checked_sub(row.extent().end)) else {
            return Self::none(all);
        };
        let header = Header { row: *row, shift };
        let headings: Vec<&str> = row.filled().collect();
        let labels = || rows.iter().map(|row| row.cell(0));
        let has_corner = is_unnamed(header.above(0));
        let is_words = headings.len() > 1 && !headings.iter().any(|heading| is_cell(heading) || is_number(heading));
        let counts_from = |first: usize| headings.iter().zip(first..).all(|(heading, at)| heading.parse() == Ok(at));
        let is_series =
            is_series(&headings) && (has_corner || !is_number(headings[0]) || counts_from(0) || counts_from(1));
        let is_marked = row.is_ruled() || is_series || is_words;
        let could_be_index = count_distinct(labels()) == rows.len() && !labels().any(str::is_empty);

        let is_header = match has_corner {
            true => could_be_index && is_marked,
            false => is_marked && !headings.iter().all(|heading| is_cell(heading)),
        };
        if !is_header || count_distinct(headings.iter()) < headings.len() {
            return Self::none(all);
        }
        let has_index = has_corner || (could_be_index && !labels().all(is_cell));
        Self { header: Some(header), rows, first_column: has_index.into() }
    }

    /// A row's own cells, without the empty ones at its end.
    pub fn cells(&self, row: Row<'s>) -> impl Iterator<Item = &'s str> + Clone + use<'s> {
        row.cells().take(row.extent().end).skip(self.first_column)
    }
}
