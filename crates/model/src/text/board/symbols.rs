//! What the symbols of a board mean. A symbol is what a reader sees as one character, so an emoji is one.

use std::borrow::Cow;

use crate::text::{graphemes, unstyled};
use crate::{Error, Result, Terrain, phrase};

pub const SEPARATORS: [char; 3] = [',', ';', '"'];

/// Symbols that override the defaults, which are `.o` for open cells, `G*` for holes and `#X` for
/// walls, in either case. Where cells have several characters, commas or new lines come between the symbols.
#[derive(Clone, Debug, Default)]
pub struct Symbols {
    /// Open cells.
    pub open: String,
    /// Holes.
    pub hole: String,
    /// Walls.
    pub wall: String,
    /// Open cells that hold a piece or a colour. A digit is that colour; any other symbol is the
    /// colour of its place in this list.
    pub fixed: String,
    /// Whether a number that is not listed is an error, since it may be a given.
    #[doc(hidden)]
    pub names_every_number: bool,
}

/// A symbol's terrain, and its colour if it is fixed.
pub type Meaning = (Terrain, Option<u8>);

impl Symbols {
    /// Those that are named: for open cells, holes, walls and fixed cells, in that order.
    #[doc(hidden)]
    pub fn named(&self) -> String {
        let lists = [&self.open, &self.hole, &self.wall, &self.fixed];
        lists.into_iter().flat_map(|list| list.chars()).filter(|symbol| !symbol.is_control()).collect()
    }

    #[doc(hidden)]
    pub fn meaning(&self, symbol: char) -> Result<Option<Meaning>> {
        Ok(Alphabet::new(self)?.meaning(&symbol.to_string()))
    }

    fn terrains(&self) -> [(&str, Terrain); 3] {
        [(&self.open, Terrain::Open), (&self.hole, Terrain::Hole), (&self.wall, Terrain::Wall)]
    }

    /// In a table a cell is named whole. Once the open numbers are named, any other number is a hole, or a wall if
    /// all the digits 1 to 9 are.
    pub(super) fn meaning_in_table(&self, cell: &str) -> Option<Meaning> {
        let number = cell.parse::<f64>().ok().filter(|number| number.is_finite());
        let names = |word: &str| unstyled(word) == unstyled(cell) || (number.is_some() && word.parse().ok() == number);
        if let Some((word, place)) = words(&self.fixed).zip(0..=u8::MAX).find(|(word, _)| names(word)) {
            return Some((Terrain::Open, Some(word.parse().unwrap_or(place))));
        }
        let with =
            |has: &dyn Fn(&str) -> bool| self.terrains().into_iter().find(|(list, _)| has(list)).map(|(_, own)| own);
        let named = with(&|list| words(list).any(names))
            .or_else(|| with(&|list| each(list).any(|symbol| number.is_none() && names(symbol))));
        let has_open_numbers = !self.names_every_number && words(&self.open).any(|word| word.parse::<f64>().is_ok());
        let walls_are_digits = || ('1'..='9').all(|digit| self.wall.contains(digit));
        let by_default = || match number {
            Some(_) => has_open_numbers.then(|| if walls_are_digits() { Terrain::Wall } else { Terrain::Hole }),
            None => usual(cell),
        };
        Some((named.or_else(by_default)?, None))
    }
}

fn usual(symbol: &str) -> Option<Terrain> {
    match symbol {
        "." | "o" | "O" => Some(Terrain::Open),
        "g" | "G" | "*" => Some(Terrain::Hole),
        "#" | "x" | "X" => Some(Terrain::Wall),
        _ => None,
    }
}

/// The symbols of a list, each of one character.
fn each(list: &str) -> impl Iterator<Item = &str> {
    list.split('\n').flat_map(graphemes)
}

/// The symbols of a list, each of any length.
fn words(list: &str) -> impl Iterator<Item = &str> {
    list.split(|symbol: char| symbol.is_whitespace() || symbol == ',').filter(|word| !word.is_empty())
}

/// What each symbol of a drawn row is.
pub struct Alphabet<'a> {
    given: Vec<(Cow<'a, str>, Meaning)>,
    /// The terrain of each byte that is a whole symbol and not fixed.
    pub plain: [Option<Terrain>; 256],
}

impl<'a> Alphabet<'a> {
    pub fn new(symbols: &'a Symbols) -> Result<Self> {
        let mut given = Vec::new();
        for (list, terrain) in symbols.terrains() {
            given.extend(each(list).map(|symbol| (unstyled(symbol), (terrain, None))));
        }
        for (symbol, place) in each(&symbols.fixed).zip(0..=u8::MAX) {
            given.push((unstyled(symbol), (Terrain::Open, Some(symbol.parse().unwrap_or(place)))));
        }
        let mut alphabet = Self { given, plain: [None; 256] };
        if let Some((symbol, _)) = alphabet.given.iter().find(|(symbol, own)| alphabet.meaning(symbol) != Some(*own)) {
            return Err(Error::input(phrase!("the symbol '{symbol}' is given two meanings", symbol)));
        }
        for byte in 0..128u8 {
            let meaning = alphabet.meaning(char::from(byte).encode_utf8(&mut [0]));
            alphabet.plain[usize::from(byte)] = meaning.filter(|meaning| meaning.1.is_none()).map(|meaning| meaning.0);
        }
        Ok(alphabet)
    }

    pub fn meaning(&self, symbol: &str) -> Option<Meaning> {
        let symbol = unstyled(symbol);
        let given = self.given.iter().find(|given| given.0 == symbol).map(|given| given.1);
        given.or_else(|| Some((usual(&symbol)?, None)))
    }

    pub fn separates(&self, symbol: char) -> bool {
        let is_usual = symbol.is_whitespace() || SEPARATORS.contains(&symbol);
        is_usual && self.meaning(symbol.encode_utf8(&mut [0; 4])).is_none()
    }

    /// The runs of symbols between separators.
    pub fn groups<'t>(&self, row: &'t str) -> impl Iterator<Item = &'t str> {
        row.split(|symbol| self.separates(symbol)).filter(|group| !group.is_empty())
    }

    pub fn symbols<'t>(&self, row: &'t str) -> impl Iterator<Item = &'t str> {
        self.groups(row).flat_map(graphemes)
    }
}
