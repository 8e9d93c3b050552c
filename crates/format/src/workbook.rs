//! One sheet of an Excel `.xlsx` workbook as CSV, so that every reader takes it. Each row keeps its number.

use std::collections::BTreeSet;
use std::io::Cursor;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx, XlsxError};

use qipan_model::{Error, Phrase, Result, phrase};

/// A stray cell far from the rest must not fill the memory with commas.
const MAX_CELLS: u64 = 1 << 28;

type Book<'a> = Xlsx<Cursor<&'a [u8]>>;

/// A filled cell's row, column, and text as CSV has it.
type Cell = (u32, u32, String);

fn unreadable(error: XlsxError) -> Error {
    Error::input(phrase!("the workbook cannot be read: {error}", error))
}

pub fn as_csv(bytes: &[u8], wanted: Option<&str>) -> Result<String> {
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let name = match wanted {
        Some(name) if book.sheet_names().iter().any(|own| own == name) => name.into(),
        Some(name) => {
            let names = listed(&book.sheet_names());
            return Err(Error::input(phrase!("there is no sheet {name:?}; choose from: {names}", name, names)));
        }
        None => only_sheet(&mut book)?,
    };
    let cells = filled_cells(&mut book, &name)?;
    refuse_merged_numbers(&mut book, &name, &cells)?;
    laid_out(&cells)
}

fn listed(names: &[String]) -> Phrase {
    Phrase::text(names.join(", "))
}

/// The one visible sheet that has cells.
fn only_sheet(book: &mut Book) -> Result<String> {
    let sheets = book.sheets_metadata().to_vec();
    let mut used = Vec::new();
    for sheet in sheets {
        let is_shown = sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible;
        if is_shown && has_cells(book, &sheet.name).map_err(unreadable)? {
            used.push(sheet.name);
        }
    }
    match used.len() {
        0 => Err(Error::input(phrase!("the workbook has no cells"))),
        1 => Ok(used.remove(0)),
        _ => Err(Error::input(phrase!(
            "the workbook has several sheets; choose one with --sheet: {names}",
            names = listed(&used)
        ))),
    }
}

fn has_cells(book: &mut Book, name: &str) -> std::result::Result<bool, XlsxError> {
    let mut reader = book.worksheet_cells_reader(name)?;
    while let Some(cell) = reader.next_cell()? {
        if *cell.get_value() != DataRef::Empty {
            return Ok(true);
        }
    }
    Ok(false)
}

/// In reading order.
fn filled_cells(book: &mut Book, name: &str) -> Result<Vec<Cell>> {
    let mut reader = book.worksheet_cells_reader(name).map_err(unreadable)?;
    let mut cells = Vec::new();
    while let Some(cell) = reader.next_cell_with_formula().map_err(unreadable)? {
        let (row, column) = cell.pos;
        match text_of(&cell.value) {
            Some(text) => cells.push((row, column, text)),
            // As an empty cell it would forbid its pair.
            None if cell.formula.is_some() => {
                return Err(at(
                    row,
                    column,
                    phrase!("this formula has no saved value; open the workbook in a spreadsheet and save it"),
                ));
            }
            None => {}
        }
    }
    cells.sort_unstable();
    Ok(cells)
}

fn at(row: u32, column: u32, fault: Phrase) -> Error {
    let [row, column] = [row, column].map(|position| u64::from(position) + 1);
    Error::input(phrase!("row {row}, column {column}: {fault}", row, column, fault))
}

fn text_of(value: &DataRef) -> Option<String> {
    let quoted = |text: &str| format!("\"{}\"", text.replace('"', "\"\"").replace(['\n', '\r'], " "));
    Some(match value {
        DataRef::Empty => return None,
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) if number.abs() < 1e18 => number.to_string(),
        DataRef::Float(number) => format!("{number:e}"),
        DataRef::Bool(is_true) => is_true.to_string().to_uppercase(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => quoted(text),
        DataRef::SharedString(text) => quoted(text),
        DataRef::Error(error) => error.to_string(),
        DataRef::DateTime(time) => match time.to_ymd_hms_milli() {
            (.., hour, minute, second, _) if time.as_f64() < 1.0 => format!("{hour:02}:{minute:02}:{second:02}"),
            (year, month, day, 0, 0, 0, _) => format!("{year}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, second, _) => {
                format!("{year}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}")
            }
        },
    })
}

/// A number that is merged over several cells is stored in the first alone, and the others would read as empty.
fn refuse_merged_numbers(book: &mut Book, name: &str, cells: &[Cell]) -> Result<()> {
    let merged = book.merge_cells_by_sheet_name(name).map_err(unreadable)?;
    let starts: BTreeSet<(u32, u32)> = merged.iter().map(|range| range.start).collect();
    let is_merged_number = |(row, column, text): &&Cell| starts.contains(&(*row, *column)) && !text.starts_with('"');
    match cells.iter().find(is_merged_number) {
        Some(&(row, column, _)) => {
            Err(at(row, column, phrase!("this number is merged over several cells; give each cell its own")))
        }
        None => Ok(()),
    }
}

fn laid_out(cells: &[Cell]) -> Result<String> {
    let rows = cells.last().map_or(0, |cell| u64::from(cell.0) + 1);
    let columns = cells.iter().map(|cell| u64::from(cell.1) + 1).max().unwrap_or(0);
    if rows.saturating_mul(columns) > MAX_CELLS {
        return Err(Error::limit(phrase!(
            "the sheet reaches row {rows} and column {columns}; delete any stray cell far from the table",
            rows,
            columns
        )));
    }
    let mut text = String::new();
    let mut cells = cells.iter().peekable();
    for row in 0..rows as u32 {
        for column in 0..columns as u32 {
            while let Some(cell) = cells.next_if(|cell| (cell.0, cell.1) == (row, column)) {
                text += &cell.2;
            }
            text.push(if u64::from(column) + 1 < columns { ',' } else { '\n' });
        }
    }
    Ok(text)
}
