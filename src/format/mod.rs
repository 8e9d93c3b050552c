//! Text in, and JSON out.
//!
//! Boards, pieces, shapes, sizes and exact cover problems also parse with [`str::parse`].

mod board;
mod costs;
mod dlx;
mod edges;
mod expression;
mod fields;
mod json;
mod matrix_market;
mod npy;
mod piece;
mod rule;
mod shapes;
mod share;
mod solution;
mod spreadsheet;
mod words;

pub use board::{Symbols, read_board};
pub use costs::{CostFormat, read_costs};
pub use edges::{GraphFormat, read_graph};
pub use json::{read_answer, write_answer, write_explanation, write_solution};
pub use rule::{avoid_rule, block_rule, cell_rule, run_rule};
pub use shapes::read_shapes;
pub use share::{read_share, write_share};
pub use solution::read_solution;
pub use words::{board_size, sequence_size};

use std::borrow::Cow;

use crate::model::{Error, Result};

/// What was read, with anything about it that the user should hear.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Read<T> {
    /// The thing read.
    pub value: T,
    /// Choices that the reader made, and how to change them.
    pub warnings: Vec<String>,
}

/// A file's text: UTF-8, or UTF-16 with a byte-order mark.
///
/// # Errors
/// If it is neither.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) if !text.contains('\0') => Ok(text),
        _ => Err(Error::input("this is not UTF-8 text, nor UTF-16 with a byte-order mark; save it as UTF-8")),
    }
}

/// A line of the input, which can point at a fault in itself.
#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    /// An error at `part`, which is normally a slice of this line.
    pub fn error(self, part: &str, message: impl std::fmt::Display) -> Error {
        let offset = Some(part.as_ptr().addr().wrapping_sub(self.text.as_ptr().addr()))
            .filter(|&offset| offset <= self.text.len());
        let before = offset.or_else(|| self.text.find(part)).and_then(|offset| self.text.get(..offset)).unwrap_or("");
        Error::at(self.number, before.chars().count() + 1, self.text, message)
    }

    /// An error just past the end of the line.
    pub fn error_at_end(self, message: impl std::fmt::Display) -> Error {
        self.error(&self.text[self.text.trim_end().len()..], message)
    }
}

/// The lines of a text, whichever way they end.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let lines =
        text.trim_start_matches('\u{feff}').split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
    lines.zip(1..).map(|(text, number)| Line { number, text })
}
