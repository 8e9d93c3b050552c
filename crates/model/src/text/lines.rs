//! Lines of text that can point at a fault, and the symbols in them.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use crate::{Error, Phrase, phrase};

/// A line of the input, which can point at a fault in itself.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl<'a> Line<'a> {
    /// Whether it is empty, or is the fence round code that was copied from Markdown.
    pub fn is_void(self) -> bool {
        let text = self.text.trim_start_matches(|symbol: char| symbol.is_whitespace() && symbol != '\t');
        text.is_empty() || text.starts_with("```")
    }

    /// An error at `part`, which is normally a slice of this line.
    pub fn error(self, part: &str, message: Phrase) -> Error {
        let offset = Some(part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr()))
            .filter(|&offset| offset <= self.text.len());
        let before = offset.or_else(|| self.text.find(part)).and_then(|offset| self.text.get(..offset)).unwrap_or("");
        Error::input(message).at(self.number, before.chars().count() + 1, self.text)
    }

    /// The text from one slice of this line to another.
    pub fn spanning(self, first: &str, last: &str) -> Option<&'a str> {
        let offset = |part: &str| part.as_ptr().addr().checked_sub(self.text.as_ptr().addr());
        self.text.get(offset(first)?..offset(last)? + last.len())
    }

    /// An error just past the end of the line.
    pub fn error_at_end(self, message: Phrase) -> Error {
        self.error(&self.text[self.text.trim_end().len()..], message)
    }
}

/// The lines of a text, whichever way they end.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let lines =
        text.trim_start_matches('\u{feff}').split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
    lines.zip(1..).map(|(text, number)| Line { number, text })
}

/// What a reader sees as single characters. An emoji is one, however many code points it has.
pub fn graphemes(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let is_plain = text.bytes().take(2).all(|byte| byte.is_ascii());
        let (symbol, rest) = text.split_at_checked(if is_plain { 1 } else { text.graphemes(true).next()?.len() })?;
        text = rest;
        Some(symbol)
    })
}

/// One spelling for a symbol, with or without the unseen mark that draws it as an emoji or as text.
pub fn unstyled(symbol: &str) -> Cow<'_, str> {
    match symbol.is_ascii() {
        true => symbol.into(),
        false => symbol.nfc().filter(|mark| !matches!(mark, '\u{fe0e}' | '\u{fe0f}')).collect(),
    }
}

pub fn syntax_error(text: &str, error: &serde_json::Error) -> Error {
    let line = lines(text).nth(error.line().saturating_sub(1)).map_or("", |line| line.text);
    let fault = phrase!("this is not the JSON expected: {fault}", fault = without_place(error));
    let column = line.char_indices().take_while(|&(byte, _)| byte < error.column()).count().max(1);
    Error::input(fault).at(error.line(), column, line)
}

pub fn without_place(error: &serde_json::Error) -> String {
    error.to_string().split(" at line ").next().unwrap_or_default().into()
}
