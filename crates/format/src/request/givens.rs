//! The colours that the symbols of `--fixed` stand for.

use std::collections::BTreeSet;

use super::{Request, Task};
use qipan_model::{Board, Error, Result, Terrain, phrase};

/// Takes the place of colour 0 in a list of symbols. No text has it.
const NO_SYMBOL: &str = "\0";

impl Request {
    pub(super) fn has_colours(&self) -> bool {
        matches!(self.task, Task::Colour | Task::Colourings)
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
        self.from_one || self.lists_colours_from_one()
    }

    /// A puzzle's blanks are often written `x` or `*`, which by default are not open.
    pub(super) fn refuse_closed_blanks(&self, board: &Board) -> Result<()> {
        let givens = board.fixed().len() as u128;
        let is_all_given = givens > 0 && givens == board.tally(Terrain::Open) && givens < board.len() as u128;
        if self.has_colours() && is_all_given && self.hole.is_empty() && self.wall.is_empty() {
            return Err(Error::input(phrase!(
                "every cell is a given, a wall or a hole, so none is blank; name the symbol of blanks with --open, or that of walls with --wall"
            )));
        }
        Ok(())
    }

    /// As the board reader takes them: a number is that colour, and any other symbol the colour of its place.
    pub(super) fn fixed_symbols(&self) -> Result<String> {
        if !self.has_colours() || self.fixed.is_empty() {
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
