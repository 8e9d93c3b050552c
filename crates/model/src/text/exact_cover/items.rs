//! Knuth's format for exact cover: a line of items, and then an option on each line.

use rustc_hash::FxHashMap;

use crate::text::{Line, lines};
use crate::{Error, ExactCover, Groups, Range, Result, phrase};

pub fn read(text: &str) -> Result<ExactCover> {
    named(data(text))
}

/// The problem under a first line that counts its items and options, or its primary and secondary items.
pub fn read_below_sizes(text: &str) -> Option<ExactCover> {
    let mut data = data(text);
    let sizes: Vec<usize> =
        data.next()?.text.split_whitespace().map(|size| size.parse().ok()).collect::<Option<_>>()?;
    let problem = named(data).ok()?;
    let [items, primary, options] = [problem.items.len(), problem.primary, problem.options.len()];
    // Where items are numbers, the line that seems to name them all could be an option.
    let has_words = problem.items.iter().any(|item| item.parse::<u64>().is_err());
    let is_true = sizes == [items, options] || sizes == [primary, items - primary, options];
    let is_likely = sizes == [items] || sizes == [primary, items - primary] || sizes == [options, items];
    (is_true || (is_likely && has_words)).then_some(problem)
}

fn data(text: &str) -> impl Iterator<Item = Line<'_>> {
    lines(text).filter(|line| {
        let text = line.text.trim_start();
        !(text.is_empty() || line.is_void() || text.starts_with('|') || text.starts_with("//"))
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

fn named<'a>(mut data: impl Iterator<Item = Line<'a>>) -> Result<ExactCover> {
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
            let unknown =
                || line.error(field, phrase!("this item is not on the first line, where spaces part the items"));
            let item = *numbers.get(name).ok_or_else(unknown)?;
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
