//! Whether a table's first row is a header.
//!
//! Words above numbers are one. Numbers are one only with a tool's mark: an empty corner, a row that is one field short,
//! quotes that the costs lack, or Markdown's rule. `numbering` raises a doubt about numbers that have no such mark.

use super::CostFormat;
use super::body::UsualRow;
use super::layout::Table;
use super::patterns::{Run, ids};
use qipan_model::text::doubt::Doubt;
use qipan_model::text::headings::{Header, is_series, is_unnamed};
use qipan_model::text::notation::Kind;
use qipan_model::text::sheet::Row;
use qipan_model::{Result, phrase};

pub enum FirstRow {
    Header,
    Title,
    Data,
}

/// `first` is not among the table's rows, and all its columns still count as costs.
pub fn classify<'s>(table: &Table<'s>, first: Header<'s>, usual: UsualRow, format: CostFormat) -> Result<FirstRow> {
    let has_words = usual.could_be_header(first.row);
    if has_words && table.rows.first().is_some_and(|&second| usual.could_be_header(second)) {
        return Err(Doubt::about_rows(phrase!("two lines could be the header"), table.lines())
            .advice(phrase!("Keep one header, and write x for a forbidden pair."))
            .error());
    }
    match format.says_header() {
        Some(true) => Ok(FirstRow::Header),
        Some(false) if first.shift == 1 && has_words => Ok(FirstRow::Title),
        Some(false) => Ok(FirstRow::Data),
        None if table.rows.is_empty() => Ok(FirstRow::Data),
        None if first.shift == 1 => one_field_short(table, first.row, usual, format),
        None if has_words || first.row.is_ruled() => Ok(FirstRow::Header),
        None => NumericRow::new(table, first.row).classify(format),
    }
}

/// R's `V1 V2` above `1 12 7` heads all the columns but the first. `Weekly costs` above the same row does not.
fn one_field_short(table: &Table, row: Row, usual: UsualRow, format: CostFormat) -> Result<FirstRow> {
    let indent = |row: Row| row.line().text.len() - row.line().text.trim_start().len();
    let is_marked = row.is_quoted(0) || indent(row) > indent(table.rows[0]);
    let has_labels = format.says_row_labels() || table.is_text(0);
    let first_column = ids(table.column(0)).map(|ids| Run::of(&ids));
    if !usual.could_be_header(row) {
        let heads_labelled_rows = has_labels || (is_marked && first_column.is_some());
        return Ok(if heads_labelled_rows && ids(row.cells()).is_some() { FirstRow::Header } else { FirstRow::Data });
    }

    let headings: Vec<&str> = row.cells().collect();
    let counts_up = first_column >= Some(Run::FromOne);
    let heads_ids = (first_column.is_some() && is_series(&headings)) || (counts_up && !table.sheet.is_spaced());
    let reads_as_title = usual.is_sentence(row) || (headings.len() == 1 && !counts_up);
    let has_no_labels = first_column.is_none() || format.pairs || format.size.is_some();
    if has_labels || is_marked || heads_ids {
        Ok(FirstRow::Header)
    } else if reads_as_title || has_no_labels {
        Ok(FirstRow::Title)
    } else {
        Err(Doubt::about_rows(phrase!("the first line could be a title, or a header with no corner"), table.lines())
            .reading("--row-labels", phrase!("it is a header, and the first column is labels"))
            .reading("--matrix", phrase!("it is a title, and every cell is a cost"))
            .error())
    }
}

/// A first row of full length with numbers in it.
struct NumericRow<'t, 's> {
    table: &'t Table<'s>,
    row: Row<'s>,
    /// The first column, and the others.
    corner: usize,
    others: &'t [usize],
    /// How the headings of the other columns run, if they are ids.
    headings: Option<Run>,
    /// The same for the first column below the corner.
    labels: Option<Run>,
}

impl<'t, 's> NumericRow<'t, 's> {
    fn new(table: &'t Table<'s>, row: Row<'s>) -> Self {
        let (&corner, others) = table.cost_columns.split_first().expect("a table has a column");
        let headings = ids(others.iter().map(|&column| row.cell(column))).map(|ids| Run::of(&ids));
        let labels = ids(table.column(corner)).map(|ids| Run::of(&ids));
        Self { table, row, corner, others, headings, labels }
    }

    fn classify(&self, format: CostFormat) -> Result<FirstRow> {
        if self.others.is_empty() || self.others.iter().any(|&column| self.row.cell(column).is_empty()) {
            Ok(FirstRow::Data)
        } else if self.has_quoted_headings() || self.counts_columns_of_text() || self.heads_pivot_table() {
            Ok(FirstRow::Header)
        } else if is_unnamed(self.row.cell(self.corner)) {
            self.with_empty_corner(format)
        } else {
            Ok(FirstRow::Data)
        }
    }

    /// `"0","1"` above `12,7`.
    fn has_quoted_headings(&self) -> bool {
        let is_quoted = |&column: &usize| self.row.is_quoted(column) && !self.table.rows[0].is_quoted(column);
        let has_fraction = self.row.cell(self.corner).contains([',', '.']);
        self.headings.is_some() && self.others.iter().all(is_quoted) && !has_fraction
    }

    /// `0,1,2` above `Ann,wash,12`.
    fn counts_columns_of_text(&self) -> bool {
        let columns = || self.table.cost_columns.iter().copied();
        let counts =
            ids(columns().map(|column| self.row.cell(column))).is_some_and(|ids| Run::of(&ids) == Run::FromZero);
        counts && columns().any(|column| self.table.is_text(column))
    }

    /// `worker,1,2` above `1,12,7` and `2,8,15`.
    fn heads_pivot_table(&self) -> bool {
        let has_two_numberings = self.headings.min(self.labels) >= Some(Run::Rising);
        has_two_numberings && Kind::of(self.row.cell(self.corner)) == Kind::Word && self.others.len() > 1
    }

    /// `,0,1` above `0,12,7` is a header. But in `,5,3` above `5,,2` the corner is a forbidden pair.
    fn with_empty_corner(&self, format: CostFormat) -> Result<FirstRow> {
        let rows = &self.table.rows;
        let is_word = |&column: &usize| Kind::of(self.row.cell(column)) == Kind::Word;
        let has_words = self.table.is_text(self.corner) || self.others.iter().any(is_word);
        let is_blank = |(row, &column): (&Row, &usize)| row.cell(column).is_empty();
        let has_blank_diagonal = rows.len() == self.others.len() && rows.iter().zip(self.others).all(is_blank);
        let weaker_run = self.headings.min(self.labels);

        let is_stated = !self.row.cell(self.corner).is_empty() || format.says_row_labels();
        let has_index = self.labels.is_some() || self.table.is_text(self.others[0]);
        let is_from_pandas = self.headings == Some(Run::FromZero) && has_index;
        let both_count_up = weaker_run >= Some(Run::Consecutive) && self.others.len() + rows.len() > 2;
        if has_words || is_stated || is_from_pandas || (both_count_up && !has_blank_diagonal) {
            return Ok(FirstRow::Header);
        }
        let telling_run = if has_blank_diagonal { Run::Rising } else { Run::Unordered };
        let could_be_labels = weaker_run >= Some(telling_run) || (self.labels == Some(Run::FromZero) && rows.len() > 1);
        if !could_be_labels || format.says_matrix() {
            return Ok(FirstRow::Data);
        }
        Err(Doubt::about_rows(
            phrase!("the empty corner could head labels, or be a forbidden pair"),
            self.table.lines(),
        )
        .reading("--labels", phrase!("the first row and column are labels"))
        .reading("--matrix", phrase!("every cell is a cost"))
        .error())
    }
}
