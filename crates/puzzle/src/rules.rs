//! A genre's rules, read for one size of puzzle.

use qipan_format::{Request, Source, Task};
use qipan_model::{Colour, Colourings, Each, Error, ErrorKind, Family, Grouping, Question, Result, Total, phrase};
use toml::Spanned;

use crate::Puzzle;
use crate::tiles::TileRule;

#[derive(Clone)]
pub struct Rules {
    pub colourings: Colourings,
    pub each: Vec<Each>,
    pub tiles: Option<TileRule>,
    pub has_paths: bool,
}

impl Puzzle {
    pub(crate) fn rules(&self) -> Result<Rules> {
        self.rules_with(&[])
    }

    pub(crate) fn rules_with(&self, more: &[Spanned<String>]) -> Result<Rules> {
        let genre = &self.genre;
        let lines = || genre.file().rules.iter().chain(more);
        let (colourings, each) = self.read_rules(lines()).map_err(|error| {
            // The first line that fails, with those before it, is at fault.
            let faulty = (1..).zip(lines()).find(|&(len, _)| self.read_rules(lines().take(len)).is_err());
            let error = Error::of(error.kind(), error.phrase());
            faulty.into_iter().fold(error, |error, (_, line)| genre.placed(error, line.span()))
        })?;
        let tiles = genre.file().tiles.as_ref().map(|keys| {
            TileRule::new(keys.get_ref())
                .map_err(|error| genre.placed(Error::new(ErrorKind::Input, error.to_string()), keys.span()))
        });
        Ok(Rules { colourings, each, tiles: tiles.transpose()?, has_paths: genre.file().paths })
    }

    /// The names that a genre's file can read, each with its number if this puzzle has one.
    pub(crate) fn named_numbers(&self) -> impl Iterator<Item = (&str, Option<i64>)> {
        let sides = ["rows", "columns"].into_iter().zip(self.size().map(|side| Some(side.into())));
        sides.chain(self.genre.header_names().zip(self.numbers.iter().copied()))
    }

    /// The text with a number for each `{name}`, or `None` if the puzzle leaves one of those out.
    pub(crate) fn filled(&self, text: &str) -> Option<String> {
        let mut named = self.named_numbers().map(|(name, number)| (format!("{{{name}}}"), number));
        named.try_fold(text.to_owned(), |text, (name, number)| match text.contains(&name) {
            true => Some(text.replace(&name, &number?.to_string())),
            false => Some(text),
        })
    }

    fn read_rules<'a>(&self, lines: impl Iterator<Item = &'a Spanned<String>>) -> Result<(Colourings, Vec<Each>)> {
        let mut words = vec!["colour".to_owned()];
        for line in lines.filter_map(|line| self.filled(line.get_ref())) {
            words.extend(shlex::split(&line).ok_or_else(|| Error::input(phrase!("a quotation mark is not closed")))?);
        }
        let request = Request::from_words(&words)?;
        let is_on_other_board = request.wrap.is_some() || request.grid.is_some() || !request.fixed.is_empty();
        let request = Request { task: Task::Colour, board: Some(Source::Spelt("1x1".into())), ..request };
        match request.into_question()?.value {
            Question::Colour(Colour { colourings, each, seed: None, .. })
                if !is_on_other_board
                    && !colourings.up_to_renaming
                    && matches!(colourings.total, Total::Any | Total::Exactly(_)) =>
            {
                Ok((colourings, each))
            }
            _ => Err(Error::input(phrase!("a genre has only rules and colours, so this option does not apply"))),
        }
    }
}

impl Rules {
    pub fn first_colour(&self) -> u8 {
        self.colourings.from_one.into()
    }

    /// Whether its solutions are just those of a colouring.
    pub fn is_colouring(&self) -> bool {
        self.tiles.is_none() && !self.has_paths
    }

    pub fn leave_out_regions(&mut self) {
        for rule in &mut self.each {
            rule.families.retain(|family| !matches!(family, Family::Whole(Grouping::Region) | Family::Span));
            rule.groupings.retain(|&grouping| grouping != Grouping::Region);
        }
    }

    pub fn has_boxes(&self) -> bool {
        self.each.iter().any(|rule| rule.families.contains(&Family::Box))
    }

    pub fn colour(&self, puzzle: &Puzzle) -> Result<Colour> {
        let board = puzzle.board(self.first_colour())?;
        Ok(Colour { colourings: self.colourings.clone(), board, each: self.each.clone(), seed: None })
    }
}
