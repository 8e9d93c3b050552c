//! A kind of puzzle, and what the words of its files mean.

use std::ops::Range;
use std::sync::Arc;

use qipan_format::clues::BLANKS;
use qipan_model::{Clue, Error, ErrorKind, Phrase, Result, phrase};

use crate::catalogue::GENRES;
use crate::file::{Colouring, File, Ground, Part};
use crate::puzzle::{Puzzle, Square};

/// The layout, the rules and the looks of a kind of puzzle.
///
/// A setter adds one rule to Sudoku: no two equal numbers a knight's move apart.
///
/// ```
/// use qipan::Control;
/// use qipan::puzzle::Genre;
///
/// let text = Genre::find("sudoku")?.to_toml().replace("rules = [", "rules = [\n\"--cell 'knight: same == 0'\",");
/// let empty = Genre::from_toml("anti-knight", &text)?.read("....\n....\n....\n....")?;
/// assert_eq!(empty[0].count(&Control::default())?, 24u8.into());
/// # Ok::<(), qipan::Error>(())
/// ```
#[derive(Clone)]
pub struct Genre(Arc<Source>);

struct Source {
    name: String,
    text: String,
    file: File,
}

impl Genre {
    /// Every built-in genre.
    pub fn all() -> &'static [Self] {
        &GENRES
    }

    /// The built-in genre of this name, in which case, spaces and hyphens do not matter.
    ///
    /// # Errors
    /// If there is none.
    pub fn find(name: &str) -> Result<&'static Self> {
        let plain = name.to_lowercase().replace([' ', '-', '_'], "");
        GENRES.iter().find(|genre| genre.name() == plain || genre.file().aliases.contains(&plain)).ok_or_else(|| {
            let names = GENRES.iter().map(Self::name).collect::<Vec<_>>().join(", ");
            Error::input(phrase!("{name:?} is no genre; give a .toml file, or choose from: {names}", name, names))
        })
    }

    /// Reads a genre's file.
    ///
    /// # Errors
    /// With the line and column, if a key or a rule is misspelt.
    pub fn from_toml(name: &str, text: &str) -> Result<Self> {
        const TRIAL_SIDE: u32 = 36;
        let genre = Self::unchecked(name, text)?;
        if let Some(fault) = genre.fault() {
            return Err(genre.placed(Error::input(fault), genre.file().layout.span()));
        }
        let mut trial = Puzzle::blank(&genre, TRIAL_SIDE, TRIAL_SIDE)?;
        trial.numbers.fill(Some(1));
        trial.rules()?;
        Ok(genre)
    }

    pub(crate) fn unchecked(name: &str, text: &str) -> Result<Self> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let misspelt = |error: toml::de::Error| {
            Error::new(ErrorKind::Input, error.message()).at_byte(&text, error.span().unwrap_or_default().start)
        };
        let file = toml::from_str(&text).map_err(misspelt)?;
        Ok(Self(Arc::new(Source { name: name.into(), text, file })))
    }

    fn fault(&self) -> Option<Phrase> {
        let file = self.file();
        let has_clues = self.has(Part::Clues);
        let has_lines = self.parts().iter().any(|part| !part.is_grid());
        let has_areas = self.has(Part::Regions) || self.has(Part::Cages);
        let has_more = has_areas || has_lines || file.tiles.is_some() || self.has(Part::Givens);
        Some(match file.colouring {
            _ if self.parts().is_empty() => phrase!("the layout has no parts"),
            _ if file.one_line && (self.parts() != [Part::Givens] || !file.square) => {
                phrase!("only a square puzzle with nothing but givens can be on one line")
            }
            Colouring::Steps | Colouring::Sides if has_more => phrase!("a colouring of steps or sides has only clues"),
            Colouring::Cells | Colouring::Sides if file.paths => phrase!("paths need a colouring of steps"),
            _ if (file.generate.clues.is_some() && !has_clues) || (file.generate.regions.is_some() && !has_areas) => {
                phrase!("[generate] makes a part that the layout lacks")
            }
            _ => return None,
        })
    }

    /// What it is called.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Its rules, in words.
    pub fn about(&self) -> &str {
        &self.file().about
    }

    /// Its file, to copy and change.
    pub fn to_toml(&self) -> &str {
        &self.0.text
    }

    pub(crate) fn file(&self) -> &File {
        &self.0.file
    }

    pub(crate) fn parts(&self) -> &[Part] {
        self.file().layout.get_ref()
    }

    pub(crate) fn has(&self, part: Part) -> bool {
        self.parts().iter().any(|own| own.required() == part)
    }

    pub(crate) fn header_names(&self) -> impl Iterator<Item = &str> {
        self.file().header.iter().map(|name| name.trim_end_matches('?'))
    }

    /// An error at a place in its file.
    pub(crate) fn placed(&self, error: Error, span: Range<usize>) -> Error {
        error.at_byte(self.to_toml(), span.start)
    }

    pub(crate) fn is_blank(&self, word: &str) -> bool {
        BLANKS.contains(&word) || word.parse().is_ok_and(|symbol: char| self.file().blanks.contains(symbol))
    }

    /// What a word in a grid of clues stands for.
    pub(crate) fn square_of(&self, word: &str) -> Result<Square> {
        let keys = &self.file().clues;
        let known = keys.plain_symbols().find(|(symbol, _)| symbol.to_string().eq_ignore_ascii_case(word));
        // Where a dash is no blank, another blank could be meant either way.
        let is_blank = self.is_blank(word) && keys.plain_symbols().all(|(symbol, _)| symbol != '-');
        if let Some(ground) = known.map(|(_, ground)| ground).or(is_blank.then_some(Ground::Open)) {
            return Ok(Square { ground, ..Square::default() });
        }
        let mut clue: Clue = if self.is_blank(word) { Clue::of([]) } else { word.parse()? };
        clue.mark = clue.mark.map(|mark| if keys.marks.contains(mark) { mark } else { mark.to_ascii_lowercase() });
        let is_in_range = |&number: &i64| {
            keys.numbers.first().is_some_and(|&least| number >= least)
                && keys.numbers.get(1).is_none_or(|&most| number <= most)
        };
        let fits = match (clue.numbers.len(), clue.mark) {
            (0, Some(mark)) => keys.marks.contains(mark),
            (1, mark) => !keys.pairs && mark.is_none_or(|sign| keys.signs.contains(sign)),
            (2, None) => keys.pairs,
            _ => false,
        };
        if !fits || !clue.numbers.iter().flatten().all(is_in_range) {
            return Err(Error::input(phrase!(
                "{word:?} is no clue of {genre}, which has {clues}",
                word,
                genre = self.name(),
                clues = self.clues_in_words()
            )));
        }
        let has_content = clue.mark.is_some() || clue.numbers.iter().any(Option::is_some);
        Ok(Square { ground: keys.on, given: None, clue: has_content.then_some(clue) })
    }

    fn clues_in_words(&self) -> Phrase {
        let keys = &self.file().clues;
        let numbers = match keys.numbers[..] {
            [] => None,
            _ if keys.pairs => Some(phrase!("sums as down,across")),
            [least] => Some(phrase!("numbers from {least}", least)),
            [least, most, ..] => Some(phrase!("numbers from {least} to {most}", least, most)),
        };
        let signs = (!keys.signs.is_empty()).then(|| phrase!("a number and one of {signs}", signs = keys.signs));
        let words = keys.marks.chars().chain(keys.plain_symbols().map(|(symbol, _)| symbol)).map(Phrase::text);
        Phrase::joined(numbers.into_iter().chain(signs).chain(words), &phrase!(", "))
    }

    /// The word that [`Self::square_of`] reads as this square.
    pub(crate) fn word_of(&self, square: &Square) -> String {
        let plain = self.file().clues.plain_symbols().find(|&(_, ground)| ground == square.ground);
        square.clue.as_ref().map_or(plain.map_or('-', |(symbol, _)| symbol).into(), Clue::to_string)
    }
}

impl Part {
    /// The same part, where it may not be left out.
    pub fn required(self) -> Self {
        match self {
            Self::OptionalGivens => Self::Givens,
            Self::OptionalClues => Self::Clues,
            _ => self,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Givens | Self::OptionalGivens => "givens",
            Self::Clues | Self::OptionalClues => "clues",
            Self::Regions => "regions",
            Self::Cages => "cages",
            Self::ColumnTotals => "column-totals",
            Self::RowTotals => "row-totals",
            Self::ColumnRuns => "column-runs",
            Self::RowRuns => "row-runs",
        }
    }

    pub fn is_grid(self) -> bool {
        matches!(self.required(), Self::Givens | Self::Clues | Self::Regions | Self::Cages)
    }
}
