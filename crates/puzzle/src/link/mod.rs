//! puzz.link addresses, read and written offline. The encodings are those of pzprjs.

mod digits;
mod read;
mod write;

use std::num::NonZeroU32;

use qipan_model::text::{Line, lines};
use qipan_model::{Error, Result, phrase};

use crate::file::{Code, LinkKeys};
use crate::{Genre, Puzzle};
use digits::Digits;

impl Puzzle {
    /// Whether the text starts as an address does, and not as a genre's name or a file's.
    pub fn is_link(text: &str) -> bool {
        let text = text.trim_start();
        ["http://", "https://", "puzz.link/", "pzv.jp/"].iter().any(|start| text.starts_with(start))
    }

    /// The puzzle of an address such as `https://puzz.link/p?slither/4/4/dgdh2c71`.
    ///
    /// # Errors
    /// If it is malformed, or of no built-in genre.
    pub fn from_link(address: &str) -> Result<Self> {
        Self::of_address(Line { number: 1, text: address.trim() }, None)
    }

    /// `None` unless the text starts with an address. The genre must be that of each.
    pub(crate) fn from_links(text: &str, genre: &Genre) -> Option<Result<Vec<Self>>> {
        let mut addresses = lines(text).filter(|line| !line.is_void() && !line.text.starts_with('#')).peekable();
        Self::is_link(addresses.peek()?.text)
            .then(|| addresses.map(|line| Self::of_address(line, Some(genre))).collect())
    }

    fn of_address(line: Line, wanted: Option<&Genre>) -> Result<Self> {
        let misspelt =
            |part: &str| line.error(part, phrase!("an address goes on as in https://puzz.link/p?slither/4/4/dgdh2c71"));
        let (_, query) = line.text.trim().split_once('?').ok_or_else(|| misspelt(line.text))?;
        let mut parts = query.splitn(4, '/');
        let name = parts.next().unwrap_or_default();
        let plain = name.trim_end_matches("_edit").trim_end_matches("_play");
        let is_named = |genre: &&Genre| genre.has_address_name(plain);
        let Some(genre) =
            wanted.map_or_else(|| Genre::all().iter().find(is_named), |genre| Some(genre).filter(is_named))
        else {
            return Err(line.error(
                name,
                match wanted {
                    Some(genre) => phrase!("this is no address of {genre}", genre = genre.name()),
                    None => phrase!("no built-in genre has addresses named {name:?}", name),
                },
            ));
        };
        let mut side = || {
            let word = parts.next().ok_or_else(|| misspelt(query))?;
            let flagged = || {
                line.error(
                    word,
                    phrase!("expected the puzzle's size; an address with options, or of a variant, is not read"),
                )
            };
            word.parse::<NonZeroU32>().map(u32::from).map_err(|_| flagged())
        };
        let (columns, rows) = (side()?, side()?);
        let margin = genre.address_margin();
        let mut puzzle =
            Self::blank(genre, u64::from(rows) + u64::from(margin), u64::from(columns) + u64::from(margin))?;
        let mut digits = Digits { line, rest: parts.next().unwrap_or(&query[query.len()..]).trim_end_matches('/') };
        for &code in &puzzle.link_keys()?.parts.clone() {
            puzzle.decode(code, &mut digits)?;
        }
        match digits.rest {
            "" => Ok(puzzle),
            rest => Err(line.error(rest, phrase!("a puzzle of {rows}x{columns} ends before this", rows, columns))),
        }
    }

    fn link_keys(&self) -> Result<&LinkKeys> {
        let keys = self.genre.file().link.as_ref().filter(|keys| !keys.names.is_empty());
        keys.ok_or_else(|| Error::input(phrase!("puzz.link has no addresses for {genre}", genre = self.genre.name())))
    }

    /// Its puzz.link address.
    ///
    /// # Errors
    /// If its genre has none, or an address cannot hold all of it.
    pub fn to_link(&self) -> Result<String> {
        let keys = self.link_keys()?;
        let rules = |genre: &Genre| genre.file().rules.iter().map(|rule| rule.get_ref().clone()).collect::<Vec<_>>();
        let built_in = Genre::all().iter().find(|genre| genre.has_address_name(&keys.names[0]));
        if built_in.is_some_and(|built_in| rules(built_in) != rules(&self.genre)) {
            return Err(Error::input(phrase!("an address cannot hold the rules of a variant")));
        }
        let [rows, columns] = self.size().map(|side| side - self.genre.address_margin());
        let body: String = keys.parts.iter().map(|&code| self.encode(code)).collect();
        let address = format!("https://puzz.link/p?{}/{columns}/{rows}/{body}", keys.names[0]);
        let is_whole = Self::of_address(Line { number: 1, text: &address }, Some(&self.genre))
            .is_ok_and(|read| self.is_same(&read));
        match is_whole {
            true => Ok(address),
            false => Err(Error::input(phrase!("an address cannot hold all of this puzzle"))),
        }
    }

    /// A region's clue is the same in any of its cells.
    fn is_same(&self, other: &Self) -> bool {
        let [own, its] = [self, other].map(|puzzle| {
            let mut plain = puzzle.clone();
            plain.regions = crate::regions::in_order(&puzzle.regions);
            if puzzle.link_keys().is_ok_and(|keys| keys.parts.contains(&Code::RegionNumbers)) {
                plain.squares.fill(Default::default());
                let firsts = crate::regions::first_cells(&plain.regions);
                for (square, &region) in
                    puzzle.squares.iter().zip(&plain.regions).filter(|(square, _)| square.clue.is_some())
                {
                    plain.squares[firsts[region as usize]] = square.clone();
                }
            }
            plain.to_string()
        });
        own == its
    }
}

impl Genre {
    fn has_address_name(&self, name: &str) -> bool {
        self.file().link.as_ref().is_some_and(|link| link.names.iter().any(|own| own == name))
    }

    /// Pairs of sums have a row and a column that an address does not count.
    fn address_margin(&self) -> u32 {
        self.file().link.as_ref().is_some_and(|keys| keys.parts.contains(&Code::Pairs)).into()
    }
}
