//! Rows and columns with no cost in them. Each could be spacing, or have all its pairs forbidden.

use super::CostFormat;
use super::body::Body;
use super::layout::Table;
use qipan_model::text::doubt::Doubt;
use qipan_model::text::notation::Kind;
use qipan_model::text::sheet::Row;
use qipan_model::{Error, Phrase, Result, phrase};

fn doubt<'s>(question: Phrase, rows: impl IntoIterator<Item = Row<'s>>) -> Error {
    Doubt::about_rows(question, rows)
        .reading("--skip-empty", phrase!("it is no part of the table"))
        .reading("--keep-empty", phrase!("all its pairs are forbidden"))
        .error()
}

/// Keeps or skips blank rows, and those with only a label.
pub fn settle_rows(body: &mut Body, format: CostFormat) -> Result<()> {
    let usual = body.usual;
    let has_only_label = |row: &Row| {
        let is_lone = usual.is_labelled() && row.extent().len() == 1 && !usual.could_be_header(*row);
        is_lone && row.filled().all(|cell| Kind::of(cell) == Kind::Word)
    };
    match format.says_keep_empty() {
        Some(true) if !usual.is_labelled() => {
            let is_below_titles = |row: &Row| body.skipped.is_empty() || row.line().number > body.rows[0].line().number;
            let blanks: Vec<Row> = body.sheet.rows().filter(|row| row.is_blank() && is_below_titles(row)).collect();
            body.rows.extend(blanks);
            body.rows.sort_by_key(|row| row.line().number);
        }
        Some(true) => {}
        Some(false) => {
            let lone = body.rows.extract_if(.., |row| has_only_label(row));
            lone.for_each(|row| body.skipped.add_line(row.line().number));
        }
        None => {
            if let Some(&row) = body.rows.iter().find(|row| has_only_label(row)) {
                return Err(doubt(phrase!("this row has a label and no costs"), [row]));
            }
        }
    }
    Ok(())
}

/// A label tells a row or a column from spacing. Without labels, a blank one at the edge is spacing unless the table
/// forbids pairs by leaving them empty.
pub fn refuse_doubt(table: &Table, format: CostFormat) -> Result<()> {
    if format.says_keep_empty().is_some() {
        return Ok(());
    }
    let rows = &table.rows;
    let has_empty_costs =
        || rows.iter().any(|row| table.cost_columns.iter().any(|&column| row.cell(column).is_empty()));
    let [first, last] = [rows[0], rows[rows.len() - 1]].map(|row| row.line().number);
    let blanks = table.sheet.rows().filter(|row| table.name_columns.is_empty() && row.is_blank());
    let inner_blank = blanks.clone().find(|row| (first..last).contains(&row.line().number));
    if let Some(blank) = inner_blank.or_else(|| blanks.clone().next().filter(|_| has_empty_costs())) {
        return Err(doubt(phrase!("this row is empty"), [blank]));
    }

    let span = table.cost_columns[0]..table.cost_columns[table.cost_columns.len() - 1] + 1;
    let is_blank = |&column: &usize| table.header.is_none() && rows.iter().all(|row| row.cell(column).is_empty());
    let outer_blank = || (0..rows[0].len()).find(is_blank).filter(|_| has_empty_costs());
    if let Some(column) = span.into_iter().find(is_blank).or_else(outer_blank) {
        return Err(doubt(phrase!("column {column} is empty", column = column + 1), rows.iter().copied()));
    }
    refuse_stacked(table)
}

/// Blocks of rows with blank lines between them could be several tables.
fn refuse_stacked(table: &Table) -> Result<()> {
    let blocks: Vec<&[Row]> = table.rows.chunk_by(|_, below| !below.follows_gap()).collect();
    match blocks[..] {
        [first, second, ..] if table.name_columns.is_empty() && blocks.iter().all(|block| block.len() > 1) => {
            let around = [first[first.len() - 1], second[0]];
            Err(Doubt::about_rows(phrase!("a blank line could part two tables here"), around)
                .reading("--skip-empty", phrase!("they are one table"))
                .advice(phrase!("Otherwise, give each table its own file."))
                .error())
        }
        _ => Ok(()),
    }
}
