//! The error for a file that has several readings in common use. It shows the lines, and the flag for each reading.

use super::Line;
use super::sheet::Row;
use crate::{Error, Phrase, phrase};

/// Enough lines to recognise the place by.
const SHOWN_LINES: usize = 3;

pub struct Doubt(Error);

impl Doubt {
    pub fn about_rows<'s>(question: Phrase, rows: impl IntoIterator<Item = Row<'s>>) -> Self {
        Self::about_lines(question, rows.into_iter().map(Row::line))
    }

    pub fn about_lines<'s>(question: Phrase, lines: impl IntoIterator<Item = Line<'s>>) -> Self {
        let shown = lines.into_iter().take(SHOWN_LINES).map(|line| (line.number, line.text));
        Self(Error::input(question).showing(shown))
    }

    /// Adds a reading, and the flag that asks for it.
    pub fn reading(self, flag: &'static str, reading: Phrase) -> Self {
        self.advice(phrase!("Use {flag} if {reading}.", flag = Phrase::flag(flag), reading))
    }

    /// Adds the readings of a graph whose vertices have one set of names.
    pub fn one_side_or_two(self) -> Self {
        self.reading("--undirected", phrase!("a name is one vertex, wherever it stands"))
            .reading("--bipartite", phrase!("the left and the right each have their own vertices"))
    }

    /// Adds a sentence of its own.
    pub fn advice(self, advice: Phrase) -> Self {
        Self(self.0.advising(advice))
    }

    pub fn error(self) -> Error {
        self.0
    }
}
