//! Costs as spreadsheets and programs save them: a matrix with optional labels, or a list of pairs.

mod format;
mod labels;
mod likeness;
mod marks;
mod matrix;
mod pairs;
mod sheet;

pub use format::CostFormat;

use super::{Read, brackets};
use crate::model::{Costs, ErrorKind, Phrase, Result, phrase};
use likeness::Likeness;
use sheet::Sheet;

pub fn read(text: &str, format: CostFormat) -> Result<Read<Costs>> {
    let text = brackets::unnested(text);
    let sheet = Sheet::new(&text, format)?;
    let read = match format.pairs {
        true => pairs::read(&sheet, format)?,
        false if format.has_layout() || format.size.is_some() => matrix::read(&sheet, format)?,
        false => matrix_or_pairs(&sheet, format)?,
    };
    let warnings: Vec<Phrase> = sheet.warnings.into_iter().chain(read.warning_phrases()).collect();
    Ok(Read::new(read.value, warnings))
}

/// A table is a matrix if it can be one.
fn matrix_or_pairs(sheet: &Sheet, format: CostFormat) -> Result<Read<Costs>> {
    let likeness = Likeness::of(sheet)?;
    match (matrix::read(sheet, format), likeness) {
        (Ok(mut read), Likeness::Likely) => {
            let other = Phrase::flag(matrix::flag_for(&read.value));
            read.warn(phrase!("this was read as a matrix; if each line is a row, a column and a cost, use --pairs, and otherwise {other}", other));
            Ok(read)
        }
        (Err(_), Likeness::Likely) => pairs::read(sheet, format),
        (Err(error), Likeness::Possible) if error.kind() == ErrorKind::Input => {
            Err(error.advising(phrase!("If each line is a row, a column and a cost, use --pairs.")))
        }
        (outcome, _) => outcome,
    }
}
