//! A request from the words of a command that names no board and no file.
//!
//! A request's fields have the options' names, so each option is set through the request's own JSON form.

use serde_json::{Map, Value};

use super::{Request, Source, Task};
use crate::format::words::modulus;
use crate::model::{Error, Phrase, Result, phrase};

/// Fields that are no option here: they are words of their own, need a file, or give more than one number.
const NOT_OPTIONS: [&str; 16] = [
    "task",
    "board",
    "piece",
    "shapes",
    "goal",
    "problem",
    "matrix",
    "count",
    "regions",
    "by_size",
    "growing_colours",
    "terms",
    "from",
    "divide",
    "recurrence",
    "check_recurrence",
];

fn field_of(option: &str) -> String {
    match option {
        "colors" => "colours".into(),
        "maximise" => "maximize".into(),
        _ => option.replace('-', "_"),
    }
}

impl Request {
    pub(crate) fn from_words(words: &[String]) -> Result<Self> {
        let blank = serde_json::to_value(Self::default());
        let Ok(Value::Object(mut fields)) = blank else { unreachable!("a request is a plain struct") };
        let mut verbs = Vec::new();
        let mut words = words.iter().map(String::as_str);
        while let Some(word) = words.next() {
            match word.strip_prefix("--") {
                Some(option) => set(&mut fields, option, &mut words)?,
                None => verbs.push(word),
            }
        }
        let request = serde_json::from_value::<Self>(fields.into());
        request.map_err(|error| Error::input(Phrase::text(error)))?.with_verbs(&verbs)
    }

    fn with_verbs(mut self, verbs: &[&str]) -> Result<Self> {
        let verbs = verbs.strip_prefix(&["qipan"]).unwrap_or(verbs);
        let (task, rest) = match *verbs {
            ["place", _, ..] => (Task::Place, &verbs[1..]),
            ["tile", _, ..] => (Task::Tile, &verbs[1..]),
            ["colour" | "color", ..] => (Task::Colour, &verbs[1..]),
            ["cover", "lines", ..] => (Task::CoverLines, &verbs[2..]),
            ["cover", "dominoes" | "dominos" | "domino", ..] => (Task::CoverDominoes, &verbs[2..]),
            ["cover", _, ..] => (Task::Cover, &verbs[1..]),
            ["count", "colourings" | "colorings", ..] => (Task::Colourings, &verbs[2..]),
            ["count", "placements", _, ..] => (Task::Placements, &verbs[2..]),
            ["count", "tilings", _, ..] => (Task::Tilings, &verbs[2..]),
            ["count", "covers", _, ..] => (Task::Covers, &verbs[2..]),
            ["graph", _, ..] => (Task::Graph, &verbs[1..]),
            ["assign", ..] => (Task::Assign, &verbs[1..]),
            _ => {
                return Err(Error::input(phrase!(
                    "expected place PIECE, tile SHAPES, cover WITH, colour, count colourings, count placements PIECE, \
                     count tilings SHAPES, count covers PIECE, graph GOAL or assign"
                )));
            }
        };
        self.task = task;
        let mut rest = rest.iter().map(|&word| word.to_owned());
        match task {
            Task::Place | Task::Cover | Task::Placements | Task::Covers => self.piece = rest.next(),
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

/// Takes the option's value from after `=`, or from the next word.
fn set<'a>(fields: &mut Map<String, Value>, option: &'a str, words: &mut impl Iterator<Item = &'a str>) -> Result<()> {
    let (option, attached) = option.split_once('=').map_or((option, None), |(option, value)| (option, Some(value)));
    let name = field_of(option);
    let field = fields.get_mut(&name).filter(|_| !NOT_OPTIONS.contains(&name.as_str()));
    let field = field.ok_or_else(|| Error::input(phrase!("a problem cannot use --{option}", option)))?;
    if field.is_boolean() && attached.is_none() {
        *field = true.into();
        return Ok(());
    }
    let text = attached.or_else(|| words.next());
    let text =
        text.ok_or_else(|| Error::input(phrase!("--{option} needs a value; as in a shell, # needs quotes", option)))?;
    let misspelt = || Error::input(phrase!("--{option} cannot be {text}", option, text));
    match (name.as_str(), &mut *field) {
        ("mod", _) => *field = modulus(text)?.into(),
        ("colours", _) => *field = text.parse::<u8>().map_err(|_| misspelt())?.into(),
        ("open" | "hole" | "wall" | "fixed", Value::String(symbols)) if !symbols.is_empty() => {
            symbols.extend(["\n", text]);
        }
        (_, Value::Array(texts)) => texts.push(text.into()),
        (_, Value::Bool(_)) => return Err(misspelt()),
        _ => *field = text.into(),
    }
    Ok(())
}
