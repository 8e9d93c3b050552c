//! Splits one row into cells. Quotes are as in CSV, or as R writes them.

use std::ops::Range;

use super::{Delimiter, brackets, remarks};
use crate::text::entry::Entry;

/// Where each cell's text lies: in the sheet's text or, at addresses past its end, in `unescaped`.
#[derive(Default)]
pub struct CellSpans {
    spans: Vec<Range<u32>>,
    unescaped: String,
}

impl CellSpans {
    pub fn len(&self) -> usize {
        self.spans.len()
    }

    pub fn bytes(&self) -> usize {
        size_of::<Range<u32>>() * self.spans.capacity() + self.unescaped.len()
    }

    #[inline]
    pub fn get<'a>(&'a self, text: &'a str, cell: usize) -> &'a str {
        let span = self.spans[cell].start as usize..self.spans[cell].end as usize;
        match span.end > text.len() {
            true => &self.unescaped[span.start - text.len()..span.end - text.len()],
            false => &text[span],
        }
    }

    pub fn is_quoted(&self, text: &str, cell: usize) -> bool {
        let span = &self.spans[cell];
        span.end as usize > text.len() || text[..span.start as usize].ends_with('"')
    }

    /// `cell` is a slice of `text`.
    fn push(&mut self, text: &str, cell: &str) {
        let cell = cell.trim();
        let start = cell.as_ptr().addr() - text.as_ptr().addr();
        self.spans.push(start as u32..(start + cell.len()) as u32);
    }

    fn push_unescaped(&mut self, text: &str, cell: &str) {
        let start = text.len() + self.unescaped.len();
        self.unescaped += cell.trim();
        self.spans.push(start as u32..(text.len() + self.unescaped.len()) as u32);
    }
}

/// What a `#` is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum HashSign {
    StartsComment,
    IsSymbol,
}

impl HashSign {
    /// Whether the line starts as a comment.
    pub fn starts_comment(self, line: &str) -> bool {
        self == Self::StartsComment && remarks::starts_as_comment(line)
    }
}

pub struct Scanner<'a> {
    text: &'a str,
    /// What is left of the current line.
    rest: &'a str,
    delimiter: Delimiter,
    hash: HashSign,
    /// A comment is prose, so a quote in it need not close.
    is_comment: bool,
    /// Once a bracket is left open, looking for the end of each later one would take quadratic time.
    heeds_brackets: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, line: Range<usize>, delimiter: Delimiter, hash: HashSign) -> Self {
        let rest = &text[line];
        Self { text, rest, delimiter, hash, is_comment: hash.starts_comment(rest), heeds_brackets: true }
    }

    fn offset(&self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    /// Adds the row's cells, and returns where it ends. The error is the place of a quote that is not closed.
    pub fn scan(mut self, cells: &mut CellSpans) -> Result<usize, usize> {
        let mut end = self.offset(self.rest) + self.rest.len();
        self.rest = self.delimiter.unframed(self.rest);
        let first_cell = cells.len();
        loop {
            self.rest = self.delimiter.unpadded(self.rest);
            let starts_comment =
                cells.len() > first_cell && self.rest.starts_with("# ") && self.hash == HashSign::StartsComment;
            if self.delimiter == Delimiter::Spaces && (self.rest.is_empty() || starts_comment) {
                return Ok(end);
            }
            if !self.take_quoted(cells)? {
                let cell = self.take_group().unwrap_or_else(|| self.take_plain());
                cells.push(self.text, cell);
            }
            end = end.max(self.offset(self.rest) + self.rest.len());
            let mut rest = self.rest.chars();
            if rest.next().is_none() {
                return Ok(end);
            }
            self.rest = rest.as_str();
        }
    }

    fn take_plain(&mut self) -> &'a str {
        let (cell, rest) = self.rest.split_at(self.delimiter.find(self.rest));
        self.rest = rest;
        // After a number, ` # ` can only start a comment. After a word it may be part of a label.
        let commented = if rest.is_empty() && self.hash == HashSign::StartsComment && cell.contains('#') {
            cell.split_once(" # ")
        } else {
            None
        };
        commented.map(|parts| parts.0).filter(|number| Entry::parse(number.trim()).is_number()).unwrap_or(cell)
    }

    /// A cell that starts with a group such as `(0, 1)` or `{'weight': 3}`. No delimiter counts inside that.
    fn take_group(&mut self) -> Option<&'a str> {
        if !self.rest.starts_with(brackets::OPENING) || !self.heeds_brackets {
            return None;
        }
        let group = brackets::group(self.rest);
        self.heeds_brackets = group.is_some();
        let (group, after) = group?;
        let (cell, rest) = self.rest.split_at(group.len() + self.delimiter.find(after));
        self.rest = rest;
        Some(cell)
    }

    /// The line from the next delimiter on, if only padding comes before that.
    fn boundary(&self, after: &'a str) -> Option<&'a str> {
        let (padding, rest) = after.split_at(self.delimiter.find(after));
        padding.trim().is_empty().then_some(rest)
    }

    /// Takes a quoted cell, and says whether there was one. The error is as for `scan`.
    ///
    /// A quote that closes in the middle of a cell, as in `"Best" costs`, is part of its text.
    fn take_quoted(&mut self, cells: &mut CellSpans) -> Result<bool, usize> {
        let Some(rest_of_line) = self.rest.strip_prefix('"') else { return Ok(false) };
        let may_span_lines = !self.is_comment && self.delimiter != Delimiter::Spaces;
        let rest_of_text = if may_span_lines { &self.text[self.offset(rest_of_line)..] } else { rest_of_line };
        let closed = |inside: &'a str, escape: &'static str| {
            let len = closing_quote(inside, escape)?;
            let after = &inside[len + 1..];
            let after_quote = match rest_of_line.get(len + 1..) {
                Some(after) => after,
                None => after.split(['\n', '\r']).next().unwrap_or(after),
            };
            Some((&inside[..len], escape, self.boundary(after_quote)?))
        };
        let is_escaped = rest_of_line.find('"').is_some_and(|quote| rest_of_line[..quote].ends_with('\\'));
        let as_r = is_escaped.then(|| closed(rest_of_line, "\\\"")).flatten();
        let Some((cell, escape, rest)) = as_r.or_else(|| closed(rest_of_text, "\"\"")) else {
            return if self.is_comment || rest_of_line.contains('"') { Ok(false) } else { Err(self.offset(self.rest)) };
        };
        match cell.contains(escape) {
            true => cells.push_unescaped(self.text, &cell.replace(escape, "\"")),
            false => cells.push(self.text, cell),
        }
        self.rest = rest;
        Ok(true)
    }
}

/// The first quote that is no part of an `escape`, which has two bytes.
fn closing_quote(inside: &str, escape: &str) -> Option<usize> {
    let bytes = inside.as_bytes();
    let mut at = 0;
    loop {
        if bytes[at..].starts_with(escape.as_bytes()) {
            at += escape.len();
        } else if *bytes.get(at)? == b'"' {
            return Some(at);
        } else {
            at += 1;
        }
    }
}
