//! The colours that the symbols of `--fixed` stand for.

use std::collections::BTreeSet;

use super::{Request, Task};
use crate::model::{Error, Phrase, Result, phrase};

/// Takes the place of colour 0 in a list of symbols. No text has it.
const NO_SYMBOL: &str = "\0";

impl Request {
    /// Only these read `1,2,3` as three symbols, and may number their colours from 1 unasked.
    pub(super) fn is_puzzle(&self) -> bool {
        self.task == Task::Colour || (self.task == Task::Colourings && (self.from_one || !self.each.is_empty()))
    }

    fn given_symbols(&self) -> Vec<&str> {
        match self.fixed.contains([',', '\n']) {
            true => self.fixed.split([',', '\n']).map(str::trim).filter(|word| !word.is_empty()).collect(),
            false => self.fixed.matches(|_| true).collect(),
        }
    }

    /// Whether `--fixed` has a symbol for each colour, with the digits from 1 and no 0.
    fn lists_colours_from_one(&self) -> bool {
        let colours = self.colour_count();
        let symbols = self.given_symbols();
        let is_listed = |digit: u8| symbols.contains(&digit.to_string().as_str());
        symbols.len() == usize::from(colours) && !is_listed(0) && (1..=colours.min(9)).all(is_listed)
    }

    pub(super) fn counts_from_one(&self) -> bool {
        self.from_one || (self.is_puzzle() && self.lists_colours_from_one())
    }

    /// For a plain count, whose colours stay numbered from 0.
    pub(super) fn doubt_about_colours(&self) -> Option<Phrase> {
        let last = self.colour_count();
        (self.task == Task::Colourings && self.lists_colours_from_one() && !self.counts_from_one()).then(|| {
            phrase!("--fixed lists {last}, but the colours are counted from 0; for 1 to {last}, use --from-one", last)
        })
    }

    /// As the board reader takes them: a number is that colour, and any other symbol the colour of its place.
    pub(super) fn fixed_symbols(&self) -> Result<String> {
        if !self.is_puzzle() || self.fixed.is_empty() {
            return Ok(self.fixed.clone());
        }
        let mut symbols = self.given_symbols();
        let from_one = self.counts_from_one();
        let mut colours = BTreeSet::new();
        for (symbol, place) in symbols.iter().zip(usize::from(from_one)..) {
            let colour = symbol.parse().unwrap_or(place);
            if !colours.insert(colour) {
                return Err(Error::input(phrase!(
                    "two symbols of --fixed would be colour {colour}; list one for each colour, in order and with no ranges",
                    colour
                )));
            }
        }
        if from_one {
            symbols.insert(0, NO_SYMBOL);
        }
        Ok(symbols.join("\n"))
    }
}
