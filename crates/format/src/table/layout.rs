//! A table: its header, its rows, and which of its columns are names and which costs.

use super::CostFormat;
use super::body::{Body, UsualRow};
use super::columns;
use super::header::{self, FirstRow};
use qipan_model::text::headings::Header;
use qipan_model::text::notation::Kind;
use qipan_model::text::sheet::{Row, Sheet};
use qipan_model::{Error, Result, Skipped, counted, phrase};

pub struct Table<'s> {
    pub sheet: &'s Sheet<'s>,
    pub header: Option<Header<'s>>,
    /// There is at least one, and none lacks a column.
    pub rows: Vec<Row<'s>>,
    /// A matrix has one at most, and a list of pairs has two.
    pub name_columns: Vec<usize>,
    /// There is at least one.
    pub cost_columns: Vec<usize>,
    pub skipped: Skipped,
}

pub fn no_numbers() -> Error {
    Error::input(phrase!("the matrix has no numbers"))
}

impl<'s> Table<'s> {
    pub fn of(body: Body<'s>, format: CostFormat) -> Result<Self> {
        let Body { sheet, mut rows, usual, mut skipped } = body;
        if rows.is_empty() {
            return Err(no_numbers());
        }
        let shift = usize::from(lacks_corner(&rows, usual));
        refuse_ragged(&rows[shift..], usual)?;
        let keeps_empty = format.says_keep_empty() == Some(true);
        let is_used = |column: usize| rows[shift..].iter().any(|row| !row.cell(column).is_empty());
        let is_headed = |column: usize| shift == 1 && column > 0 && !rows[0].cell(column - 1).is_empty();
        let mut cost_columns: Vec<usize> =
            (0..usual.len()).filter(|&column| keeps_empty || is_used(column) || is_headed(column)).collect();
        skipped.columns = cost_columns.extract_if(.., |column| Some(*column) == format.skip_column).count();
        if cost_columns.is_empty() {
            return Err(no_numbers());
        }

        let first = Header { row: rows.remove(0), shift };
        let mut table = Self { sheet, header: Some(first), rows, name_columns: Vec::new(), cost_columns, skipped };
        match header::classify(&table, first, usual, format)? {
            FirstRow::Header if table.rows.is_empty() => return Err(no_numbers()),
            FirstRow::Header => {}
            FirstRow::Title => {
                table.header = None;
                table.skipped.add_line(first.row.line().number);
            }
            FirstRow::Data if shift == 1 => return Err(ragged(first.row, usual)),
            FirstRow::Data => {
                table.header = None;
                table.rows.insert(0, first.row);
            }
        }
        if !format.matrix {
            columns::find_names(&mut table, format)?;
        }
        Ok(table)
    }

    pub fn is_pairs(&self) -> bool {
        self.name_columns.len() == 2
    }

    /// The header and the rows.
    pub fn lines(&self) -> impl Iterator<Item = Row<'s>> {
        self.header.map(|header| header.row).into_iter().chain(self.rows.iter().copied())
    }

    pub fn heading(&self, column: usize) -> Option<&'s str> {
        self.header.map(|header| header.above(column))
    }

    pub fn column(&self, column: usize) -> impl Iterator<Item = &'s str> + Clone {
        self.rows.iter().map(move |row| row.cell(column))
    }

    /// Whether a column has words and no numbers.
    pub fn is_text(&self, column: usize) -> bool {
        let has = |kind: Kind| self.column(column).any(|cell| Kind::of(cell) == kind);
        !has(Kind::Number) && has(Kind::Word)
    }
}

fn ragged(row: Row, usual: UsualRow) -> Error {
    let cells = counted(row.len(), "cell");
    row.line().error_at_end(phrase!(
        "this row has {cells}, and the others have {expected}",
        cells,
        expected = usual.len()
    ))
}

/// Rows may differ only in the empty cells that trail the whole table.
fn refuse_ragged(rows: &[Row], usual: UsualRow) -> Result<()> {
    let fitting = rows.iter().filter(|row| row.len() == usual.len());
    let needed = fitting.map(|row| row.extent().end).max().unwrap_or(0);
    match rows.iter().find(|row| (row.len() < needed && !row.is_blank()) || row.extent().end > usual.len()) {
        Some(&row) => Err(ragged(row, usual)),
        None => Ok(()),
    }
}

fn lacks_corner(rows: &[Row], usual: UsualRow) -> bool {
    rows[0].len() + 1 == usual.len() && rows[1..].iter().any(|row| row.extent().end == usual.len())
}
