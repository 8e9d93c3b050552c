//! Lines that are written for people: comments, and the prose of titles and notes.

use super::Row;
use crate::text::doubt::Doubt;
use crate::text::entry::is_spreadsheet_error;
use crate::{Result, Skipped, phrase};

/// Few labels have this many words.
const SENTENCE_WORDS: usize = 4;

pub(super) fn starts_as_comment(line: &str) -> bool {
    let line = line.trim_start();
    let first_word = || line.split([',', ';', '\t', ' ', '|']).next().unwrap_or_default();
    line.starts_with('%') || line.starts_with("//") || (line.starts_with('#') && !is_spreadsheet_error(first_word()))
}

impl Row<'_> {
    pub fn is_comment(self) -> bool {
        starts_as_comment(self.line().text)
    }
}

/// Whether it has the colon or the full stop of a caption.
pub fn is_punctuated(text: &str) -> bool {
    text.contains(": ") || text.contains('：') || text.trim_end().ends_with([':', '.', '。', '!'])
}

/// Whether it reads as a sentence or a caption, rather than a name.
pub fn is_prose(text: &str) -> bool {
    is_punctuated(text) || text.starts_with(['*', '(']) || text.split_whitespace().count() >= SENTENCE_WORDS
}

/// The rows that are neither blank nor comments. Unless `comments` says what they are, a line that starts as a comment
/// is one only if it cannot be data.
pub fn data_rows<'s>(
    all: impl Iterator<Item = Row<'s>>,
    comments: Option<bool>,
    could_be_data: impl Fn(Row<'s>) -> bool,
    skipped: &mut Skipped,
) -> Result<Vec<Row<'s>>> {
    let mut rows = Vec::new();
    for row in all.filter(|row| !row.is_blank()) {
        if comments == Some(false) || !row.is_comment() {
            rows.push(row);
        } else if comments.is_none() && could_be_data(row) {
            return Err(Doubt::about_rows(phrase!("this could be a comment or data"), [row])
                .reading("--comments", phrase!("lines that start with #, % or // are comments"))
                .reading("--no-comments", phrase!("they are data"))
                .error());
        } else {
            skipped.add_line(row.line().number);
        }
    }
    Ok(rows)
}
