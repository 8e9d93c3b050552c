//! The capacities of a matrix's rows or columns.
//!
//! The costs say how many there are and what they are called. So every layout is tried, and those that fit must agree.

use rustc_hash::FxHashMap;

use qipan_model::text::Line;
use qipan_model::text::doubt::Doubt;
use qipan_model::text::names::canonical;
use qipan_model::text::sheet::{Row, Sheet};
use qipan_model::{Costs, Error, Hand, Phrase, Result, counted, phrase};

const NOT_A_CAPACITY: Phrase = phrase!("a capacity is a whole number from 0 to 4294967295");

/// A spreadsheet may write 3 as 3.0 or 3E+00.
fn number(text: &str) -> Option<u32> {
    let number: f64 = text.parse().ok()?;
    Some(number as u32).filter(|&whole| f64::from(whole) == number)
}

/// One capacity for all.
pub fn same_for_all(text: &str, costs: &Costs, side: Hand) -> Result<Vec<u32>> {
    let capacity = number(text.trim())
        .ok_or_else(|| Error::input(phrase!("{not_a_capacity}, not {text}", not_a_capacity = NOT_A_CAPACITY, text)))?;
    Ok(vec![capacity; costs.size(side)])
}

/// A capacity as it was written, and the label before or above it.
struct Entry<'s> {
    line: Line<'s>,
    label: Option<&'s str>,
    capacity: &'s str,
}

impl<'s> Entry<'s> {
    /// The last cell of a row, after its label and perhaps an index. The label may have spaces or delimiters.
    fn of_row(row: Row<'s>, has_index: bool) -> Self {
        let cells: Vec<&str> = row.filled().skip(has_index.into()).collect();
        let line = row.line();
        let label = match cells[..] {
            [] | [_] => None,
            [label, _] => Some(label),
            [first, .., last, _] => Some(line.spanning(first, last).unwrap_or(first)),
        };
        Self { line, label, capacity: cells.last().unwrap_or(&"") }
    }
}

/// Each layout that the rows could have, the likeliest first.
fn layouts<'s>(all: &[Row<'s>], len: usize) -> Vec<Vec<Entry<'s>>> {
    let ends_in_word = |row: &&Row| row.filled().next_back().is_some_and(|cell| cell.parse::<f64>().is_err());
    let titles = all.iter().take_while(ends_in_word).count().min(all.len().saturating_sub(1));
    let down = |rows: &[Row<'s>], has_index| rows.iter().map(|&row| Entry::of_row(row, has_index)).collect();
    let across = |labels: Option<Row<'s>>, row: Row<'s>| {
        let has_index = labels.is_some() && row.filled().count() == len + 1;
        let mut labels = labels.into_iter().flat_map(Row::filled).rev();
        let cells = row.filled().skip(has_index.into()).collect::<Vec<_>>().into_iter().rev();
        let mut entries: Vec<Entry> =
            cells.map(|capacity| Entry { line: row.line(), label: labels.next(), capacity }).collect();
        entries.reverse();
        entries
    };

    let rows = &all[titles..];
    let mut layouts = Vec::new();
    match (&all[..titles], rows) {
        ([.., labels], &[row]) if labels.filled().count() >= len.max(2) => layouts.push(across(Some(*labels), row)),
        (_, &[row]) if len > 1 => layouts.push(across(None, row)),
        (_, &[labels, row]) if len > 1 && labels.filled().count() == len => layouts.push(across(Some(labels), row)),
        _ => {}
    }
    layouts.push(down(rows, false));
    // pandas heads a column that has no name with 0.
    let below_header = if rows.first().is_some_and(|row| row.filled().eq(["0"])) { &rows[1..] } else { rows };
    layouts.push(down(below_header, false));
    let is_indexed = |row: &Row| row.filled().count() > 2 && row.cell(0).parse::<u64>().is_ok();
    if titles > 0 && rows.iter().all(is_indexed) {
        layouts.push(down(rows, true));
    }
    layouts
}

/// Reads one capacity for each, in a line or a column. They are in order, or each has its label.
pub fn read(text: &str, costs: &Costs, side: Hand) -> Result<Vec<u32>> {
    let sheet = Sheet::new(text)?;
    let is_remark = |row: &Row| row.is_comment() && row.filled().next_back().and_then(number).is_none();
    let rows: Vec<Row> = sheet.rows().filter(|row| !row.is_blank() && !is_remark(row)).collect();
    let layouts = layouts(&rows, costs.size(side));
    let readings: Vec<Result<Vec<u32>>> = layouts.iter().map(|entries| capacities(entries, costs, side)).collect();
    let mut fitting = readings.iter().flatten();
    match fitting.next() {
        Some(first) if fitting.all(|other| other == first) => Ok(first.clone()),
        Some(_) => Err(Doubt::about_rows(phrase!("the labels could be above the capacities or before them"), rows)
            .advice(phrase!("Leave the labels out, and give the capacities in order."))
            .error()),
        None => readings.into_iter().next().expect("there is always a layout"),
    }
}

fn capacities(entries: &[Entry], costs: &Costs, side: Hand) -> Result<Vec<u32>> {
    let noun = ["row", "column"][side as usize];
    let kind = Phrase::noun(noun);
    let len = costs.size(side);
    let capacity =
        |entry: &Entry| number(entry.capacity).ok_or_else(|| entry.line.error(entry.capacity, NOT_A_CAPACITY));
    let in_order = entries.iter().map(capacity).collect::<Result<Vec<u32>>>()?;
    let name = |index: usize| canonical(&costs.name(side, index as u32).to_string()).into_owned();
    let mut unseen: FxHashMap<String, usize> = (0..len).map(|index| (name(index), index)).collect();

    let counts_from =
        |first: usize| entries.iter().zip(first..).all(|(entry, index)| entry.label == Some(&index.to_string()));
    let are_names_numbers = !costs.labels(side).is_empty() && unseen.keys().any(|name| name.parse::<u64>().is_ok());
    let is_only_indexed = !are_names_numbers && (counts_from(0) || counts_from(1));
    if is_only_indexed || entries.iter().all(|entry| entry.label.is_none()) {
        let fault = phrase!(
            "the costs have {lines}, but the capacities {given}",
            lines = counted(len, noun),
            given = entries.len()
        );
        return if entries.len() == len { Ok(in_order) } else { Err(Error::input(fault)) };
    }
    let mut capacities = vec![0; len];
    for (entry, capacity) in entries.iter().zip(in_order) {
        let label = entry.label.unwrap_or_default();
        let Some(index) = unseen.remove(&*canonical(label)) else {
            let fault = phrase!("{label:?} is not a {noun} of the costs, or is listed twice", label, noun = kind);
            return Err(entry.line.error(label, fault));
        };
        capacities[index] = capacity;
    }
    match unseen.into_keys().min() {
        Some(label) => Err(Error::input(phrase!("the {noun} {label:?} has no capacity", noun = kind, label))),
        None => Ok(capacities),
    }
}
