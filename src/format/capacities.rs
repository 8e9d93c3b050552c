//! The capacities of a matrix's rows or columns.

use rustc_hash::FxHashMap;

use super::{Line, lines};
use crate::model::{Costs, Error, Hand, Phrase, Result, counted, phrase};

const DELIMITERS: [char; 3] = [',', ';', '\t'];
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

fn unquoted(field: &str) -> &str {
    field.trim().trim_matches('"')
}

fn fields<'a>(line: Line<'a>) -> Vec<&'a str> {
    let text = line.text.trim().trim_end_matches(DELIMITERS);
    if text.contains(DELIMITERS) {
        text.split(DELIMITERS).map(unquoted).collect()
    } else {
        text.split_whitespace().map(unquoted).collect()
    }
}

/// A capacity as it was written, and the label before or above it.
struct Entry<'a> {
    line: Line<'a>,
    label: Option<&'a str>,
    capacity: &'a str,
}

impl<'a> Entry<'a> {
    /// The label may have spaces or delimiters of its own.
    fn of_line(line: Line<'a>) -> Self {
        let text = line.text.trim().trim_end_matches(DELIMITERS);
        match text.rsplit_once(DELIMITERS).or_else(|| text.rsplit_once(' ')) {
            Some((label, capacity)) => Self { line, label: Some(unquoted(label)), capacity: unquoted(capacity) },
            None => Self { line, label: None, capacity: unquoted(text) },
        }
    }

    fn capacity(&self) -> Result<u32> {
        number(self.capacity).ok_or_else(|| self.line.error(self.capacity, NOT_A_CAPACITY))
    }
}

fn entries<'a>(all: &[Line<'a>], len: usize) -> Vec<Entry<'a>> {
    let is_row = |line: Line| {
        len > 1 && fields(line).len() == len && fields(line).iter().all(|field| field.parse::<f64>().is_ok())
    };
    let has_words = |line: Line<'a>| Entry::of_line(line).capacity.parse::<f64>().is_err();
    match *all {
        [line] if is_row(line) => {
            fields(line).into_iter().map(|capacity| Entry { line, label: None, capacity }).collect()
        }
        [labels, line] if is_row(line) && fields(labels).len() == len && (len > 2 || has_words(labels)) => {
            let columns = fields(labels).into_iter().zip(fields(line));
            columns.map(|(label, capacity)| Entry { line, label: Some(label), capacity }).collect()
        }
        // As pandas writes a table with its index, or a series.
        [header, ref rest @ ..] if header.text.starts_with(DELIMITERS) && fields(header).len() == 3 => {
            let without_index =
                |line: &Line<'a>| Line { text: line.text.split_once(DELIMITERS).map_or("", |parts| parts.1), ..*line };
            rest.iter().map(without_index).map(Entry::of_line).collect()
        }
        [header, ref rest @ ..] if header.text.starts_with(DELIMITERS) => {
            rest.iter().copied().map(Entry::of_line).collect()
        }
        [header, ref rest @ ..] if has_words(header) => rest.iter().copied().map(Entry::of_line).collect(),
        _ => all.iter().copied().map(Entry::of_line).collect(),
    }
}

/// Reads one capacity for each, in a line or a column. They are in order, or each has its label.
pub fn read(text: &str, costs: &Costs, side: Hand) -> Result<Vec<u32>> {
    let noun = ["row", "column"][side as usize];
    let kind = Phrase::noun(noun);
    let len = costs.size(side);
    let all: Vec<Line> = lines(text).filter(|&line| !fields(line).is_empty()).collect();
    let entries = entries(&all, len);
    let in_order = entries.iter().map(Entry::capacity).collect::<Result<Vec<u32>>>()?;
    if entries.iter().all(|entry| entry.label.is_none()) {
        let fault = || {
            Error::input(phrase!(
                "the costs have {lines}, but the capacities {given}",
                lines = counted(len, noun),
                given = entries.len()
            ))
        };
        return if entries.len() == len { Ok(in_order) } else { Err(fault()) };
    }
    let mut capacities = vec![0; len];
    let mut unseen: FxHashMap<String, usize> =
        (0..len).map(|index| (costs.name(side, index as u32).to_string(), index)).collect();
    for (entry, capacity) in entries.iter().zip(in_order) {
        let label = entry.label.unwrap_or_default();
        let unknown = || {
            entry
                .line
                .error(label, phrase!("{label:?} is not a {noun} of the costs, or is listed twice", label, noun = kind))
        };
        capacities[unseen.remove(label).ok_or_else(unknown)?] = capacity;
    }
    match unseen.into_keys().min() {
        Some(label) => Err(Error::input(phrase!("the {noun} {label:?} has no capacity", noun = kind, label))),
        None => Ok(capacities),
    }
}
