//! Costs as spreadsheets and programs save them: a matrix with optional labels, or a list of pairs.
//!
//! Each step takes what the file or an option makes certain, and raises a doubt if two readings remain. `body` drops
//! titles and notes, `sizes` reads a line of sizes, and `header` and `columns` find the labels. Then `matrix`
//! or `pairs` reads every cell that is left. Last, `numbering`, `totals` and `gaps` look for a second reading.

mod body;
mod cells;
mod columns;
mod format;
mod gaps;
mod header;
mod layout;
mod matrix;
mod numbering;
mod pairs;
mod patterns;
mod sizes;
mod totals;
mod triples;

pub use format::CostFormat;

use body::Body;
use layout::Table;
use qipan_model::text::sheet::{Row, Sheet};
use qipan_model::{Costs, Hand, Result, phrase};
use sizes::Sizes;

pub fn read(text: &str, format: CostFormat) -> Result<Costs> {
    let sheet = Sheet::with_comments(text, format.comments)?;
    match format.size {
        Some(size) => read_to_fit(&sheet, format, size),
        None => read_sheet(&sheet, format),
    }
}

/// A board's size chooses the reading of its weights. If none fits, the plain one shows what is wrong.
fn read_to_fit(sheet: &Sheet, format: CostFormat, size: (u64, u64)) -> Result<Costs> {
    let fits = |costs: &Costs| (costs.size(Hand::Left) as u64, costs.size(Hand::Right) as u64) == size;
    let formats = [
        format,
        CostFormat { matrix: true, ..format },
        CostFormat { sizes: true, ..format },
        CostFormat { row_labels: true, ..format },
        CostFormat { column_labels: true, ..format },
        CostFormat { labels: true, ..format },
    ];
    let fitting = formats.into_iter().filter_map(|format| read_sheet(sheet, format).ok()).find(fits);
    fitting.map_or_else(|| read_sheet(sheet, format), Ok)
}

fn read_sheet(sheet: &Sheet, format: CostFormat) -> Result<Costs> {
    let mut body = Body::of(sheet, format)?;
    let is_split =
        |row: &&Row| !format.says_matrix() && !format.pairs && cells::has_split_thousands(**row, sheet.delimiter);
    if let Some(row) = body.rows.iter().find(is_split) {
        return Err(row.error(0, phrase!("a separator of thousands could split a cost here; leave those out, or, if none does, give a flag such as --matrix or --row-labels")));
    }
    let sizes = sizes::take(&mut body, format)?;
    let numbered = match sizes {
        Some(Sizes::Stream(size)) => return matrix::read_stream(&body, size, format),
        Some(Sizes::Pairs(numbered)) => Some(numbered),
        Some(Sizes::Lines) | None => None,
    };
    let format = CostFormat { pairs: format.pairs || numbered.is_some(), ..format };
    gaps::settle_rows(&mut body, format)?;
    let mut table = Table::of(body, format)?;
    if table.is_pairs() {
        return pairs::read(&table, numbered, format);
    }
    let could_have_other_layout = !format.says_matrix() && sizes.is_none() && !sheet.is_literal();
    if could_have_other_layout {
        triples::refuse_doubt(&table)?;
    }
    let mut costs = matrix::read(&table, format)?;
    if could_have_other_layout {
        numbering::refuse_doubt(&table, &costs, format)?;
    }
    if totals::remove(&mut table, &costs, format)? {
        costs = matrix::read(&table, format)?;
    }
    gaps::refuse_doubt(&table, format)?;
    Ok(costs)
}
