//! Lines of fields, as edge lists and spreadsheets have them.

use std::borrow::Cow;
use std::cell::RefCell;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::{Line, lines};
use crate::model::Result;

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

fn data_from_the_end(text: &str) -> impl Iterator<Item = &str> {
    text.rsplit(['\n', '\r']).filter(|&text| is_data(&Line { number: 0, text }))
}

impl<'a> Fields<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut sample: Vec<&str> = data_from_the_end(text).take(SAMPLE_LINES + 1).collect();
        let first = sample.pop();
        let outside_quotes =
            |line: &str, delimiter| line.trim().split('"').step_by(2).any(|part| part.contains(delimiter));
        let most_used = |lines: &[&str]| {
            let uses = [',', '\t', ';']
                .map(|delimiter| (lines.iter().filter(|line| outside_quotes(line, delimiter)).count(), delimiter));
            uses.into_iter().max_by_key(|uses| uses.0).filter(|uses| uses.0 > 0).map(|uses| uses.1)
        };
        let is_spaced = sample.iter().any(|line| outside_quotes(line, ' '));
        let delimiter = most_used(&sample).or_else(|| most_used(first.as_slice()).filter(|_| !is_spaced));
        Self { text, delimiter, quoted: ReaderBuilder::new().delimiter(delimiter.unwrap_or(' ') as u8).build().into() }
    }

    /// The lines that are neither blank nor comments.
    pub fn lines(&self) -> impl Iterator<Item = Line<'a>> + Clone + use<'a> {
        lines(self.text).filter(is_data)
    }

    /// A warning about the first comment that could be a row of data, such as `#1,4,2`.
    pub fn doubtful_comment(&self) -> Option<String> {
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
        Some(format!("line {} was skipped as a comment; if it is data, put its first cell in quotes", line.number))
    }

    /// Puts a line's trimmed fields in `fields`.
    pub fn split(&self, line: Line<'a>, fields: &mut Vec<Cow<'a, str>>) -> Result<()> {
        fields.clear();
        if !line.text.contains('"') {
            // In "Room # 1,4,2" the mark is part of a label, so a comment starts only in the last cell.
            let last = self.delimiter.and_then(|delimiter| line.text.rfind(delimiter)).unwrap_or(0);
            let text = line.text[last..].find(" # ").map_or(line.text, |mark| &line.text[..last + mark]);
            match self.delimiter {
                Some(delimiter) => fields.extend(text.split(delimiter).map(|field| field.trim().into())),
                None => fields.extend(text.split_whitespace().map(Cow::from)),
            }
            return Ok(());
        } else if line.text.matches('"').count() % 2 == 1 {
            return Err(line.error("\"", "this quote is not closed on its line"));
        }
        let delimiter = self.delimiter.unwrap_or(' ');
        // The reader honours a quote only straight after a delimiter.
        let text = line.text.replace(&format!("{delimiter} \""), &format!("{delimiter}\"")) + "\n";
        let (mut reader, mut rest, mut field) =
            (self.quoted.borrow_mut(), text.trim_start_matches(' ').as_bytes(), vec![0; text.len()]);
        reader.reset();
        loop {
            let (outcome, read, len) = reader.read_field(rest, &mut field);
            let cell = String::from_utf8_lossy(&field[..len]);
            if self.delimiter.is_some() || len > 0 {
                fields.push(cell.trim().to_owned().into());
            }
            if outcome != (ReadFieldResult::Field { record_end: false }) {
                return Ok(());
            }
            rest = &rest[read..];
        }
    }
}
