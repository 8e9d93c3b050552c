//! The one error type.

use std::fmt;

use super::{Phrase, phrase};

/// A result whose error is qipan's [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// Why there is no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is malformed, or the options do not apply to the question.
    Input,
    /// The job is past a size limit or the memory budget.
    Limit,
    /// The caller asked to stop.
    Stopped,
}

/// A refusal, with a message that a person can act on.
#[derive(Clone)]
pub struct Error(Box<Refusal>);

#[derive(Clone)]
struct Refusal {
    kind: ErrorKind,
    fault: Phrase,
    place: Option<Place>,
}

/// Counted from 1.
#[derive(Clone)]
struct Place {
    line: usize,
    column: usize,
    /// Some of the line, with a caret under the column.
    excerpt: String,
}

/// Characters quoted on each side of a fault: enough to find it, little enough for one line.
const EXCERPT_RADIUS: usize = 36;

impl Error {
    /// An error of the given kind, for callbacks that must report one.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self::of(kind, Phrase::text(message.into()))
    }

    /// What sort of error this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// Its message, to be put in any language.
    pub fn phrase(&self) -> Phrase {
        let Refusal { fault, place, .. } = &*self.0;
        let Some(Place { line, column, excerpt }) = place else { return fault.clone() };
        phrase!("line {line}, column {column}: {fault}", line, column, fault) + Phrase::text(excerpt)
    }

    pub(crate) fn of(kind: ErrorKind, fault: Phrase) -> Self {
        Self(Box::new(Refusal { kind, fault, place: None }))
    }

    pub(crate) fn input(fault: Phrase) -> Self {
        Self::of(ErrorKind::Input, fault)
    }

    pub(crate) fn limit(fault: Phrase) -> Self {
        Self::of(ErrorKind::Limit, fault)
    }

    pub(crate) fn stopped(fault: Phrase) -> Self {
        Self::of(ErrorKind::Stopped, fault)
    }

    /// The same fault at a line and column counted from 1, quoting `text`, which is that line.
    pub(crate) fn at(mut self, line: usize, column: usize, text: &str) -> Self {
        let skipped = column.saturating_sub(EXCERPT_RADIUS);
        let visible = |c: char| if c.is_control() { ' ' } else { c };
        let shown: String = text.chars().skip(skipped).take(2 * EXCERPT_RADIUS).map(visible).collect();
        let caret = column - skipped;
        self.0.place = Some(Place { line, column, excerpt: format!("\n  | {shown}\n  | {:>caret$}", '^') });
        self
    }
}

impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        self.kind() == other.kind() && self.to_string() == other.to_string()
    }
}

impl Eq for Error {}

impl fmt::Debug for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Error").field("kind", &self.kind()).field("message", &self.to_string()).finish()
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.phrase().english())
    }
}

impl std::error::Error for Error {}
