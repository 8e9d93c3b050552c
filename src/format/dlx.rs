//! Exact cover problems: Knuth's text format, or a matrix of 0s and 1s.

use std::str::FromStr;

use rustc_hash::FxHashMap;

use super::{Line, Read, brackets, lines};
use crate::model::{Error, ExactCover, Groups, Range, Result, counted, phrase};

impl FromStr for ExactCover {
    type Err = Error;

    /// As [`read_exact_cover`], without its warnings.
    fn from_str(text: &str) -> Result<Self> {
        read_exact_cover(text, false).map(|read| read.value)
    }
}

/// Reads a line of items and then one option a line. Secondary items follow a `|`, and an option
/// colours one as `item:colour`. A line that starts with `|` or `//` is a comment. A primary item
/// written `2|A` is covered twice, and `1:3|A` from one to three times.
///
/// With `as_matrix`, or if the text can be nothing else, each line is an option with a 1 for each of its items.
///
/// # Errors
/// With the line and column of the first fault.
pub fn read_exact_cover(text: &str, as_matrix: bool) -> Result<Read<ExactCover>> {
    let mut read = match (named(text), matrix(&brackets::unnested(text))) {
        (_, matrix) if as_matrix => Read::plain(matrix?),
        (Ok(value), Ok(_)) => Read::new(
            value,
            [phrase!("the first line was read as the items' names; if this is a matrix, use --matrix")],
        ),
        (Err(_), Ok(matrix)) => Read::plain(matrix),
        (named, Err(_)) => Read::plain(named?),
    };
    let problem = &read.value;
    let has_primary = |option: &[(u32, u32)]| option.iter().any(|&(item, _)| (item as usize) < problem.primary);
    let numbered = problem.options.iter().zip(1..);
    let unusable: Vec<usize> = numbered.filter(|(option, _)| !has_primary(option)).map(|(_, number)| number).collect();
    if let Some(first) = unusable.first() {
        let options = counted(unusable.len(), "option");
        read.warn(phrase!(
            "{options} with no primary item cannot be chosen, the first being option {first}",
            options,
            first
        ));
    }
    Ok(read)
}

fn data(text: &str) -> impl Iterator<Item = Line<'_>> {
    lines(text).filter(|line| {
        let text = line.text.trim_start();
        !(text.is_empty() || text.starts_with('|') || text.starts_with("//"))
    })
}

/// The first line.
#[derive(Default)]
struct Items<'a> {
    names: Vec<&'a str>,
    /// One for each primary item. Those come first.
    ranges: Vec<Range>,
}

impl<'a> Items<'a> {
    fn read(head: Line<'a>) -> Result<Self> {
        let mut items = Self::default();
        let mut are_primary = true;
        for word in head.text.split_whitespace() {
            let (before, after) = word.split_once('|').map_or((word, None), |(before, after)| (before, Some(after)));
            let is_multiplicity = before.starts_with(|first: char| first.is_ascii_digit())
                && before.chars().all(|symbol| symbol.is_ascii_digit() || symbol == ':');
            match after {
                None => items.push(word, are_primary.then_some(Range::EXACTLY_ONE)),
                Some(_) if !are_primary => {
                    return Err(
                        head.error(word, phrase!("a secondary item can have neither a multiplicity nor | in its name"))
                    );
                }
                Some(name) if is_multiplicity && !name.is_empty() => {
                    items.push(name, Some(multiplicity(head, before)?))
                }
                Some(first_secondary) => {
                    items.push(before, Some(Range::EXACTLY_ONE));
                    items.push(first_secondary, None);
                    are_primary = false;
                }
            }
        }
        match items.names.iter().find(|name| name.contains([':', '|'])) {
            Some(name) => {
                Err(head
                    .error(name, phrase!("an item's name cannot have : or |; write a multiplicity as 2|A or 1:3|A")))
            }
            None => Ok(items),
        }
    }

    fn push(&mut self, name: &'a str, range: Option<Range>) {
        if !name.is_empty() {
            self.names.push(name);
            self.ranges.extend(range);
        }
    }
}

/// `2` or `1:3`.
fn multiplicity(head: Line, text: &str) -> Result<Range> {
    let (least, most) = text.split_once(':').unwrap_or((text, text));
    match (least.parse(), most.parse()) {
        (Ok(least), Ok(most)) if least <= most && most < u32::MAX => Ok(Range { least, most }),
        _ => {
            Err(head.error(text, phrase!("a multiplicity is a number, or the least and the most, as in 2|A or 1:3|A")))
        }
    }
}

fn named(text: &str) -> Result<ExactCover> {
    let mut data = data(text);
    let head = data.next().ok_or_else(|| Error::input(phrase!("the line of items is missing")))?;
    let Items { names, mut ranges } = Items::read(head)?;
    let primary = ranges.len();
    if ranges.iter().all(|&range| range == Range::EXACTLY_ONE) {
        ranges.clear();
    }
    let mut numbers = FxHashMap::default();
    for (&name, number) in names.iter().zip(0u32..) {
        if numbers.insert(name, number).is_some() {
            return Err(head.error(name, phrase!("this item is listed twice")));
        }
    }
    let mut colours = vec![String::new()];
    let mut colour_numbers = FxHashMap::default();
    let mut options = Groups::default();
    let mut option = Vec::new();
    let mut last_line = vec![0; names.len()];
    for line in data {
        for field in line.text.split_whitespace() {
            let (name, colour) = field.split_once(':').map_or((field, None), |(name, colour)| (name, Some(colour)));
            let item = *numbers.get(name).ok_or_else(|| {
                line.error(
                    field,
                    phrase!(
                        "this item is not on the first line; if this is a matrix of 0s and 1s, leave out its header"
                    ),
                )
            })?;
            if std::mem::replace(&mut last_line[item as usize], line.number) == line.number {
                return Err(line.error(field, phrase!("this option has the item twice")));
            } else if colour.is_some_and(|colour| colour.is_empty() || (item as usize) < primary) {
                return Err(line.error(field, phrase!("only a secondary item takes a colour, which follows the colon")));
            }
            let number = |colour| {
                *colour_numbers.entry(colour).or_insert_with(|| {
                    colours.push(String::from(colour));
                    colours.len() as u32 - 1
                })
            };
            option.push((item, colour.map_or(0, number)));
        }
        options.push(option.drain(..));
    }
    let items = names.into_iter().map(String::from).collect();
    Ok(ExactCover { count: false, modulus: None, items, primary, ranges, colours, options })
}

/// Every column is a primary item, named by its number from 1.
fn matrix(text: &str) -> Result<ExactCover> {
    let mut options = Groups::default();
    let mut width = None;
    for line in data(text) {
        let cells = || line.text.chars().filter(|&symbol| !symbol.is_whitespace() && !",;\"".contains(symbol));
        let len = cells().count();
        if cells().any(|symbol| !matches!(symbol, '0' | '1')) || len != *width.get_or_insert(len) {
            return Err(line.error(line.text, phrase!("a matrix has only 0s and 1s, and as many in each row")));
        }
        options.push(cells().zip(0..).filter(|&(symbol, _)| symbol == '1').map(|(_, item)| (item, 0)));
    }
    let primary = width.ok_or_else(|| Error::input(phrase!("the matrix has no rows")))?;
    let items = (1..=primary).map(|number| number.to_string()).collect();
    Ok(ExactCover {
        count: false,
        modulus: None,
        items,
        primary,
        ranges: Vec::new(),
        colours: vec![String::new()],
        options,
    })
}
