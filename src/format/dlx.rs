//! Knuth's text format for exact cover: a line of items, then one option a line.

use std::str::FromStr;

use rustc_hash::FxHashMap;

use super::lines;
use crate::model::{Error, ExactCover, Groups, Result};

impl FromStr for ExactCover {
    type Err = Error;

    /// Secondary items follow a `|`, and an option colours one as `item:colour`. A line that starts
    /// with `|` is a comment.
    fn from_str(text: &str) -> Result<Self> {
        let mut data =
            lines(text).filter(|line| !line.text.trim().is_empty() && !line.text.trim_start().starts_with('|'));
        let head = data.next().ok_or_else(|| Error::input("the line of items is missing"))?;
        let (mut items, mut primary, mut numbers) = (Vec::new(), None, FxHashMap::default());
        for name in head.text.split_whitespace() {
            if name == "|" && primary.is_none() {
                primary = Some(items.len());
            } else if name.contains([':', '|']) {
                return Err(head.error(name, "an item's name cannot have : or |, and multiplicities are not supported"));
            } else if numbers.insert(name, items.len() as u32).is_some() {
                return Err(head.error(name, "this item is listed twice"));
            } else {
                items.push(name.to_owned());
            }
        }
        let primary = primary.unwrap_or(items.len());
        let (mut colours, mut colour_numbers) = (vec![String::new()], FxHashMap::default());
        let (mut options, mut option, mut last_line) = (Groups::default(), Vec::new(), vec![0; items.len()]);
        for line in data {
            for field in line.text.split_whitespace() {
                let (name, colour) = field.split_once(':').map_or((field, None), |(name, colour)| (name, Some(colour)));
                let item = *numbers.get(name).ok_or_else(|| line.error(field, "this item is not on the first line"))?;
                if std::mem::replace(&mut last_line[item as usize], line.number) == line.number {
                    return Err(line.error(field, "this option has the item twice"));
                } else if colour.is_some_and(|colour| colour.is_empty() || (item as usize) < primary) {
                    return Err(line.error(field, "only a secondary item takes a colour, which follows the colon"));
                }
                let number = |colour| {
                    *colour_numbers
                        .entry(colour)
                        .or_insert_with(|| (colours.len() as u32, colours.push(String::from(colour))).0)
                };
                option.push((item, colour.map_or(0, number)));
            }
            if option.iter().all(|&(item, _)| item as usize >= primary) {
                return Err(line.error(line.text.trim_start(), "an option needs a primary item"));
            }
            options.push(option.drain(..));
        }
        Ok(Self { count: false, modulus: None, items, primary, colours, options })
    }
}
