//! Lines of fields, as edge lists and spreadsheets have them.

use std::borrow::Cow;
use std::cell::RefCell;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::{Line, brackets, lines};
use crate::model::{Phrase, Result, phrase};

/// Lines read from the end to choose the delimiter. Titles come first, so they get no say.
const SAMPLE_LINES: usize = 50;

pub struct Fields<'a> {
    text: &'a str,
    /// `None` for runs of spaces.
    pub delimiter: Option<char>,
    /// Building a reader takes far longer than reading a line, so all lines share this one.
    quoted: RefCell<Reader>,
}

fn is_data(line: &Line) -> bool {
    let text = line.text.trim_start();
    !(text.is_empty()
        || text.starts_with('%')
        || text.starts_with("//")
        || text.starts_with("sep=")
        || (text.starts_with('#') && !text.starts_with("#N/A")))
}

fn has_brackets(text: &str) -> bool {
    text.contains(brackets::OPENING) && !text.contains('"')
}

/// Whether the text ends inside a quoted cell. A quote in the middle of a cell, as in `5" pipe`, opens none.
fn ends_in_quotes(text: &str) -> bool {
    let before = text.find('"').map(|at| &text[..at]);
    let opens_a_cell = before.is_some_and(|before| before.is_empty() || before.ends_with([',', ';', '\t', ' ']));
    opens_a_cell && text.matches('"').count() % 2 == 1
}

fn data_from_the_end(text: &str) -> impl Iterator<Item = &str> {
    text.rsplit(['\n', '\r']).filter(|&text| is_data(&Line { number: 0, text }))
}

impl<'a> Fields<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut sample: Vec<&str> = data_from_the_end(text).take(SAMPLE_LINES + 1).collect();
        let first = sample.pop();
        let outside_quotes = |line: &str, delimiter| {
            let line = if has_brackets(line) {
                brackets::quoted(line, |symbol| " ,;\t".contains(symbol))
            } else {
                line.into()
            };
            // A piece of a cell that spans lines says nothing.
            line.matches('"').count() % 2 == 0 && line.trim().split('"').step_by(2).any(|part| part.contains(delimiter))
        };
        let most_used = |lines: &[&str]| {
            let uses = [',', '\t', ';']
                .map(|delimiter| (lines.iter().filter(|line| outside_quotes(line, delimiter)).count(), delimiter));
            uses.into_iter().max_by_key(|uses| uses.0).filter(|uses| uses.0 > 0).map(|uses| uses.1)
        };
        let is_spaced = sample.iter().any(|line| outside_quotes(line, ' '));
        let delimiter = most_used(&sample).or_else(|| most_used(first.as_slice()).filter(|_| !is_spaced));
        Self { text, delimiter, quoted: ReaderBuilder::new().delimiter(delimiter.unwrap_or(' ') as u8).build().into() }
    }

    /// The lines that are neither blank nor comments. One goes on for as long as a quoted cell does.
    pub fn lines(&self) -> impl Iterator<Item = Line<'a>> + Clone + use<'a> {
        let text = self.text;
        let offset = move |line: Line| line.text.as_ptr().addr() - text.as_ptr().addr();
        let mut rest = lines(text);
        std::iter::from_fn(move || {
            let first = rest.find(is_data)?;
            if !ends_in_quotes(first.text) {
                return Some(first);
            }
            let last = rest.find(|line| line.text.matches('"').count() % 2 == 1).unwrap_or(first);
            Some(Line { text: &text[offset(first)..offset(last) + last.text.len()], ..first })
        })
    }

    /// One of a line's fields, or an empty one if there are too few.
    pub fn nth(&self, line: Line<'a>, field: usize) -> Result<Cow<'a, str>> {
        let is_plain = |field: &&str| !line.text.contains(['"', '#']) && !has_brackets(line.text) && !field.is_empty();
        let quick = match self.delimiter {
            Some(delimiter) => line.text.split(delimiter).nth(field),
            None => line.text.split_whitespace().nth(field),
        };
        match quick.filter(is_plain) {
            Some(field) => Ok(field.trim().into()),
            None => Ok(self.filled(line)?.into_iter().nth(field).unwrap_or_default()),
        }
    }

    /// A line's fields, up to the last that is not empty.
    pub fn filled(&self, line: Line<'a>) -> Result<Vec<Cow<'a, str>>> {
        let mut fields = Vec::new();
        self.split_filled(line, &mut fields).map(|()| fields)
    }

    pub fn split_filled(&self, line: Line<'a>, fields: &mut Vec<Cow<'a, str>>) -> Result<()> {
        self.split(line, fields)?;
        while fields.last().is_some_and(|field| field.is_empty()) {
            fields.pop();
        }
        Ok(())
    }

    /// A warning about the first comment that could be a row of data, such as `#1,4,2`.
    pub fn doubtful_comment(&self) -> Option<Phrase> {
        let width = |text: &str| match self.delimiter {
            Some(delimiter) => text.split(delimiter).count(),
            None => text.split_whitespace().count(),
        };
        let usual = data_from_the_end(self.text).next().map(width)?;
        let is_doubtful = |line: &Line| {
            let rest = line.text.trim_start().strip_prefix(['#', '%']);
            usual > 1 && rest.is_some_and(|rest| !rest.starts_with([' ', '#', '%']) && width(line.text) == usual)
        };
        let line = lines(self.text).filter(|line| !is_data(line)).find(is_doubtful)?;
        Some(phrase!(
            "line {number} was skipped as a comment; if it is data, put its first cell in quotes",
            number = line.number
        ))
    }

    /// Puts a line's trimmed fields in `fields`.
    pub fn split(&self, line: Line<'a>, fields: &mut Vec<Cow<'a, str>>) -> Result<()> {
        fields.clear();
        let delimiter = self.delimiter.unwrap_or(' ');
        let mut text = Cow::from(line.text);
        if !line.text.contains('"') {
            // In "Room # 1,4,2" the mark is part of a label, so a comment starts only in the last cell.
            let last = self.delimiter.and_then(|delimiter| line.text.rfind(delimiter)).unwrap_or(0);
            let plain = line.text[last..].find(" # ").map_or(line.text, |mark| &line.text[..last + mark]);
            if has_brackets(plain) {
                text = brackets::quoted(plain, |symbol| symbol == delimiter).into();
            } else {
                match self.delimiter {
                    Some(delimiter) => fields.extend(plain.split(delimiter).map(|field| field.trim().into())),
                    None => fields.extend(plain.split_whitespace().map(Cow::from)),
                }
                return Ok(());
            }
        } else if line.text.matches('"').count() % 2 == 1 {
            return Err(line.error("\"", phrase!("this quote is not closed")));
        }
        // The reader honours a quote only straight after a delimiter.
        let text = text.replace(&format!("{delimiter} \""), &format!("{delimiter}\"")) + "\n";
        let mut reader = self.quoted.borrow_mut();
        let mut rest = text.trim_start_matches(' ').as_bytes();
        let mut field = vec![0; text.len()];
        reader.reset();
        loop {
            let (outcome, read, len) = reader.read_field(rest, &mut field);
            let cell = String::from_utf8_lossy(&field[..len]);
            if self.delimiter.is_some() || len > 0 {
                fields.push(cell.trim().to_owned().into());
            }
            if outcome != (ReadFieldResult::Field { record_end: false }) {
                // A stray quote can close one from an earlier line, and leave a line's end outside both.
                let is_whole = rest[read..].trim_ascii().is_empty();
                return if is_whole {
                    Ok(())
                } else {
                    Err(line.error("\"", phrase!("this quote is not closed on its line")))
                };
            }
            rest = &rest[read..];
        }
    }
}
