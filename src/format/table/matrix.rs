//! A table with a cell for each pair.

use std::sync::Arc;

use super::CostFormat;
use super::labels::{Doubt, Labels, Margins};
use super::marks::Marks;
use super::sheet::Sheet;
use crate::format::Read;
use crate::format::entry::{Entry, Numbers};
use crate::model::{CostReading, Costs, Error, Hand, Phrase, Result, phrase};

/// Labels of a last row or column that probably adds up the others.
const TOTALS: [&str; 6] = ["total", "totals", "grand total", "sum", "合计", "总计"];

pub fn read(sheet: &Sheet, format: CostFormat) -> Result<Read<Costs>> {
    let margins = Margins::new(sheet)?;
    let mut labels = margins.labels(format);
    let mut warnings = Vec::new();
    if let Some(Doubt { labels: further, warning }) = margins.doubt(labels).filter(|_| !format.has_layout()) {
        let rows = sheet.lines.len() - usize::from(further.in_first_row);
        let columns = sheet.last_row()?.len() - usize::from(further.in_first_column);
        // An expected size leaves no doubt.
        match format.size {
            None => warnings.push(warning),
            Some(size) if size == (rows as u64, columns as u64) => labels = further,
            Some(_) => {}
        }
    }
    let costs = cells(sheet, labels, format)?;
    for label in Hand::BOTH.iter().filter_map(|&side| costs.labels(side).last()) {
        if TOTALS.contains(&label.to_lowercase().as_str()) {
            warnings
                .push(phrase!("{label:?} was read like any other row or column; if it holds totals, remove it", label));
        }
    }
    Ok(Read::new(costs.read_as(CostReading::Table { titles: sheet.titles.len() }), warnings))
}

/// The option that asks for the reading which `costs` had.
pub fn flag_for(costs: &Costs) -> &'static str {
    match Hand::BOTH.map(|side| costs.labels(side).is_empty()) {
        [true, true] => "--matrix",
        [true, false] => "--column-labels",
        [false, true] => "--row-labels",
        [false, false] => "--labels",
    }
}

fn cells(sheet: &Sheet, labels: Labels, format: CostFormat) -> Result<Costs> {
    let skipped = usize::from(labels.in_first_column);
    let headings = if labels.in_first_row { Some(headings(sheet, skipped, format)?) } else { None };
    let width = headings.as_ref().map_or(sheet.row(0)?.len().saturating_sub(skipped), Vec::len);
    let rows = usize::from(labels.in_first_row)..sheet.lines.len();
    let mut values = Numbers::default();
    let mut is_forbidden = Vec::new();
    let mut names = Vec::new();
    let mut marks = Marks::default();
    for (row, number) in rows.clone().zip(1..) {
        let line = sheet.lines[row];
        let cells = sheet.row(row)?;
        if cells.len() != width + skipped {
            return Err(line.error_at_end(phrase!(
                "this row has {cells} cells where {expected} are expected",
                cells = cells.len(),
                expected = width + skipped
            )));
        }
        if labels.in_first_column {
            let must_be_word = !(format.labels || format.row_labels || labels.in_first_row);
            if cells[0].is_empty() && !format.labels {
                return Err(line.error(
                    &cells[0],
                    phrase!("other rows start with a label, but this one has none; if it is a header, use --labels"),
                ));
            } else if must_be_word && !sheet.may_be_word(&cells[0]) {
                return Err(stray_word(sheet)?);
            }
            names.push(Arc::from(cells[0].as_ref()));
        }
        for (field, column) in cells[skipped..].iter().zip(1..) {
            let fault = |reason: Phrase| {
                line.error(
                    field,
                    phrase!("in row {number}, column {column}, {field:?} {reason}", number, column, field, reason),
                )
            };
            let cost = sheet.entry(field).as_cost(format.forbidding()).map_err(fault)?;
            if let Entry::Float(_) = cost {
                marks.note(field, fault);
            }
            is_forbidden.push(cost == Entry::Forbidden);
            values.push(cost);
        }
    }
    marks.check(sheet.has_semicolons())?;
    let mut costs = Costs::dense(rows.len(), width, values.finish())?;
    for index in (0..is_forbidden.len()).filter(|&index| is_forbidden[index]) {
        costs.forbid(index / width, index % width);
    }
    if labels.in_first_column {
        costs = costs.labelled(Hand::Left, names)?;
    }
    match headings {
        Some(headings) => costs.labelled(Hand::Right, headings),
        None => Ok(costs),
    }
}

/// The error for a first column that has both words and numbers. It points at the first word.
fn stray_word(sheet: &Sheet) -> Result<Error> {
    let mut row = 0;
    while !sheet.is_word(&sheet.first_cell(row)?) {
        row += 1;
    }
    let word = sheet.first_cell(row)?;
    let advice = phrase!(
        "Write x for a forbidden pair. If each row starts with a label, use --row-labels, or --labels if the \
        first row has labels too"
    );
    Ok(sheet.lines[row]
        .error(&word, phrase!("{word:?} is not a number, though its column has numbers. {advice}", word, advice)))
}

/// The first row without its corner.
fn headings(sheet: &Sheet, skipped: usize, format: CostFormat) -> Result<Vec<Arc<str>>> {
    let mut cells = sheet.row(0)?;
    if cells.len() >= sheet.last_row()?.len() {
        cells.drain(..skipped.min(cells.len()));
    }
    let has_word = cells.iter().find(|cell| sheet.is_word(cell));
    let is_declared = format.labels || format.column_labels;
    let is_mixed = !is_declared && !cells.iter().all(|cell| sheet.may_be_word(cell));
    if let Some(word) = has_word.filter(|_| is_mixed) {
        let advice = phrase!("If the first row is labels, give each column one and use --column-labels");
        return Err(sheet.lines[0].error(
            word,
            phrase!("{word:?} is not a number, though its row has numbers or gaps. {advice}", word, advice),
        ));
    }
    Ok(cells.iter().map(|label| label.as_ref().into()).collect())
}
