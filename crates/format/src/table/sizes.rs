//! A line of sizes above the costs, as contests and OR-Library write it.

use super::CostFormat;
use super::body::Body;
use qipan_model::text::Line;
use qipan_model::text::doubt::Doubt;
use qipan_model::text::notation::Kind;
use qipan_model::text::sheet::Row;
use qipan_model::{Result, phrase};

/// What a line of sizes heads.
#[derive(Clone, Copy)]
pub enum Sizes<'s> {
    /// So many rows, with a line for each.
    Lines,
    /// So many rows and columns of costs, with line breaks anywhere.
    Stream([usize; 2]),
    Pairs(PairCounts<'s>),
}

/// The numbers of rows and columns that a list of pairs has, with those that it does not mention.
#[derive(Clone, Copy)]
pub struct PairCounts<'s> {
    pub line: Line<'s>,
    pub sides: [usize; 2],
}

/// Removes the first row if it is the sizes of the rest.
pub fn take<'s>(body: &mut Body<'s>, format: CostFormat) -> Result<Option<Sizes<'s>>> {
    let first = body.rows[0];
    let sizes = first.sizes().and_then(|numbers| matching(&numbers, body, format));
    let is_like_a_row = body.rows.iter().all(|row| row.len() == first.len());
    match sizes {
        None if format.sizes => {
            Err(first.error(0, phrase!("--sizes needs the numbers of rows and columns that follow this line")))
        }
        None => Ok(None),
        Some(_) if format.sizes || !is_like_a_row => {
            body.rows.remove(0);
            Ok(sizes)
        }
        Some(_) if format.says_matrix() || format.header.is_some() || body.sheet.is_literal() => Ok(None),
        Some(sizes) => {
            let as_data = if matches!(sizes, Sizes::Pairs(_)) && format.pairs { "--no-header" } else { "--matrix" };
            Err(Doubt::about_rows(phrase!("the first line could be the sizes or data"), body.rows.iter().copied())
                .reading("--sizes", phrase!("it is the sizes"))
                .reading(as_data, phrase!("it is data like the other lines"))
                .error())
        }
    }
}

/// What these numbers are the sizes of, if the rest of the body agrees with them.
fn matching<'s>(numbers: &[usize], body: &Body<'s>, format: CostFormat) -> Option<Sizes<'s>> {
    let (first, rest) = body.rows.split_first().filter(|(_, rest)| !rest.is_empty())?;
    let headers = usize::from(body.usual.could_be_header(rest[0]));
    let lines = rest.len() - headers;
    let width = rest[rest.len() - 1].extent().end;
    let costs_across = width - usize::from(body.usual.is_labelled()).min(width);
    let is_table = rest[headers..].iter().all(|row| row.len() == rest[rest.len() - 1].len());
    let is_stream = |rows: usize, columns: usize| {
        let cells: usize = rest.iter().map(|row| row.filled().count()).sum();
        !format.pairs && !body.usual.is_labelled() && rows.checked_mul(columns) == Some(cells)
    };
    let pairs = |sides: [usize; 2]| {
        let is_within = |row: &Row| (0..2).all(|end| row.cell(end).parse().is_ok_and(|at: usize| at <= sides[end]));
        let has_costs = |row: &Row| row.len() == 3 && Kind::of(row.cell(2)).is_value();
        let are_pairs = !format.says_matrix() && rest.iter().all(|row| is_within(row) && has_costs(row));
        are_pairs.then_some(Sizes::Pairs(PairCounts { line: first.line(), sides }))
    };
    match *numbers {
        [rows, columns] if is_table && !format.pairs && [rows, columns] == [lines, costs_across] => Some(Sizes::Lines),
        [both] if is_table && both == lines && (both == costs_across || format.pairs) => Some(Sizes::Lines),
        [both] if is_stream(both, both) => Some(Sizes::Stream([both; 2])),
        [both, count] if count == lines && pairs([both; 2]).is_some() => pairs([both; 2]),
        [rows, columns] if is_stream(rows, columns) && (!is_table || width == 1) => {
            Some(Sizes::Stream([rows, columns]))
        }
        [rows, columns, count] if count == lines => pairs([rows, columns]),
        _ => None,
    }
}
