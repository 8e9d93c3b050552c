//! A request from the words of a command that names no board and no file.

use qipan_model::{Error, Result, phrase};

use super::{Given, Request, Source, Takes, Task};

impl Request {
    #[doc(hidden)]
    pub fn from_words(words: &[String]) -> Result<Self> {
        let mut request = Self::default();
        let mut verbs = Vec::new();
        let mut words = words.iter().map(String::as_str);
        while let Some(word) = words.next() {
            if word.starts_with("--") { request.take_option(word, &mut words)? } else { verbs.push(word) }
        }
        request.with_verbs(&verbs)
    }

    /// Its value comes after `=`, or is the next word.
    fn take_option<'a>(&mut self, word: &'a str, words: &mut impl Iterator<Item = &'a str>) -> Result<()> {
        let (flag, attached) = word.split_once('=').map_or((word, None), |(flag, value)| (flag, Some(value)));
        let declared = Self::OPTIONS.iter().find(|own| own.flag == flag || own.alias() == Some(flag));
        // A problem has no files, and its answer is one number.
        let declared = declared.filter(|own| own.takes != Takes::File && own.flag != "--by-size");
        let declared = declared.filter(|own| own.tasks.iter().any(|&task| task != Task::ExactCover));
        let option = &flag[2..];
        let declared = declared.ok_or_else(|| Error::input(phrase!("a problem cannot use --{option}", option)))?;
        let value = if declared.takes == Takes::Nothing { attached } else { attached.or_else(|| words.next()) };
        match value {
            None if declared.takes != Takes::Nothing => {
                Err(Error::input(phrase!("--{option} needs a value; as in a shell, # needs quotes", option)))
            }
            value => declared.set(self, value.map_or(Given::Flag, Given::Word)),
        }
    }

    fn with_verbs(mut self, verbs: &[&str]) -> Result<Self> {
        let verbs = verbs.strip_prefix(&["qipan"]).unwrap_or(verbs);
        let (task, rest) = match *verbs {
            ["place", _, ..] => (Task::Place, &verbs[1..]),
            ["tile", _, ..] => (Task::Tile, &verbs[1..]),
            ["colour" | "color", ..] => (Task::Colour, &verbs[1..]),
            ["cover", with, ..] if Task::of_cover(with) != Task::Cover => (Task::of_cover(with), &verbs[2..]),
            ["cover", _, ..] => (Task::Cover, &verbs[1..]),
            ["count", "colourings" | "colorings", ..] => (Task::Colourings, &verbs[2..]),
            ["count", "placements", _, ..] => (Task::Placements, &verbs[2..]),
            ["count", "tilings", _, ..] => (Task::Tilings, &verbs[2..]),
            ["count", "covers", _, ..] => (Task::Covers, &verbs[2..]),
            ["count", "paths", ..] => (Task::Paths, &verbs[2..]),
            ["count", "loops", ..] => (Task::Loops, &verbs[2..]),
            ["count", "trees", ..] => (Task::Trees, &verbs[2..]),
            ["path", ..] => (Task::Path, &verbs[1..]),
            ["loop", ..] => (Task::Loop, &verbs[1..]),
            ["graph", _, ..] => (Task::Graph, &verbs[1..]),
            ["assign", ..] => (Task::Assign, &verbs[1..]),
            _ => {
                return Err(Error::input(phrase!(
                    "expected place PIECE, tile SHAPES, cover WITH, colour, path, loop, count colourings, count placements PIECE, \
                     count tilings SHAPES, count covers PIECE, count paths, count loops, count trees, graph GOAL or assign"
                )));
            }
        };
        self.task = task;
        let mut rest = rest.iter().map(|&word| word.to_owned());
        match task {
            Task::Place | Task::Cover | Task::Placements | Task::Covers if self.piece.is_none() => {
                self.piece = rest.next()
            }
            Task::Tile | Task::Tilings => self.shapes = rest.next().map(Source::Spelt),
            Task::Graph => self.goal = rest.next(),
            _ => {}
        }
        match rest.next() {
            Some(word) => {
                Err(Error::input(phrase!("leave out {word}: the input gives the board, graph or matrix", word)))
            }
            None => Ok(self),
        }
    }
}
