//! A table with a cell for each pair.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::CostFormat;
use super::body::Body;
use super::cells::CostCells;
use super::layout::Table;
use qipan_model::text::entry::{Entry, Numbers};
use qipan_model::text::names::label;
use qipan_model::text::notation::is_word;
use qipan_model::text::sheet::{Delimiter, Row};
use qipan_model::{CostLayout, CostReading, Costs, Error, Hand, Result, Skipped, phrase};

pub fn read(table: &Table, format: CostFormat) -> Result<Costs> {
    let row_labels =
        table.name_columns.first().map(|&column| labels(table.rows.iter().map(|&row| (row, column)))).transpose()?;
    let headings = table.header.map(|header| {
        labels(table.cost_columns.iter().map(|column| (header.row, column.saturating_sub(header.shift))))
    });
    let cells =
        table.rows.iter().flat_map(|&row| table.cost_columns.iter().map(move |&column| (row, row.cell(column))));
    let size = [table.rows.len(), table.cost_columns.len()];
    let mut costs = dense(cells, size, table.sheet.delimiter, format).map_err(|error| advised(error, table))?;
    for (side, labels) in Hand::BOTH.into_iter().zip([row_labels, headings.transpose()?]) {
        if let Some(labels) = labels {
            costs = costs.labelled(side, labels)?;
        }
    }
    Ok(costs.read_as(reading(table.name_columns.first().copied(), table.skipped)))
}

/// Costs in reading order, with line breaks anywhere.
pub fn read_stream(body: &Body, size: [usize; 2], format: CostFormat) -> Result<Costs> {
    let cells = body.rows.iter().flat_map(|&row| row.filled().map(move |cell| (row, cell)));
    Ok(dense(cells, size, body.sheet.delimiter, format)?.read_as(reading(None, body.skipped)))
}

fn reading(label_column: Option<usize>, skipped: Skipped) -> CostReading {
    CostReading { layout: CostLayout::Matrix { label_column }, skipped, summed: None }
}

fn dense<'s>(
    cells: impl Iterator<Item = (Row<'s>, &'s str)> + Clone,
    [rows, columns]: [usize; 2],
    delimiter: Delimiter,
    format: CostFormat,
) -> Result<Costs> {
    let mut reader = CostCells::new(cells.clone(), delimiter, format)?;
    let mut values = Numbers::default();
    let mut forbidden = Vec::new();
    for (index, (row, field)) in cells.enumerate() {
        let cost = reader.read(field).map_err(|reason| {
            let [number, column] = [index / columns + 1, index % columns + 1];
            let fault = phrase!("in row {number}, column {column}, {field:?} {reason}", number, column, field, reason);
            row.line().error(field, fault)
        })?;
        forbidden.push(cost == Entry::Forbidden);
        values.push(cost);
    }
    let mut costs = Costs::dense(rows, columns, values.finish())?;
    for index in (0..forbidden.len()).filter(|&index| forbidden[index]) {
        costs.forbid(index / columns, index % columns);
    }
    Ok(costs)
}

/// A word in the first row or column may be a label among labels that are numbers.
fn advised(error: Error, table: &Table) -> Error {
    let in_first_row =
        table.header.is_none() && table.cost_columns.iter().any(|&column| is_word(table.rows[0].cell(column)));
    let in_first_column = table.name_columns.is_empty() && table.column(table.cost_columns[0]).any(is_word);
    if in_first_row || in_first_column {
        error.advising(phrase!("If it is a label, use --row-labels, --column-labels or --labels."))
    } else {
        error
    }
}

/// Each is a cell of a row.
fn labels<'s>(cells: impl Iterator<Item = (Row<'s>, usize)>) -> Result<Vec<Arc<str>>> {
    let mut seen = FxHashSet::default();
    let checked = |(row, column): (Row<'s>, usize)| match label(row, column)? {
        "" => Err(row.error(column, phrase!("this label is missing; give each row and column one, or none"))),
        label if !seen.insert(label) => Err(row.error(column, phrase!("the label {label:?} appears twice", label))),
        label => Ok(label.into()),
    };
    cells.map(checked).collect()
}
