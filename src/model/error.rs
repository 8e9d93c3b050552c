//! The one error type.

use std::fmt;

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
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// Characters quoted on each side of a fault: enough to find it, little enough for one line.
const EXCERPT_RADIUS: usize = 36;

impl Error {
    /// An error of the given kind, for callbacks that must report one.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }

    /// What sort of error this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Input, message)
    }

    pub(crate) fn limit(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    /// Bad input at a line and column counted from 1, quoting `text`, which is that line.
    pub(crate) fn at(line: usize, column: usize, text: &str, message: impl fmt::Display) -> Self {
        let skipped = column.saturating_sub(EXCERPT_RADIUS);
        let visible = |c: char| if c.is_control() { ' ' } else { c };
        let excerpt: String = text.chars().skip(skipped).take(2 * EXCERPT_RADIUS).map(visible).collect();
        let caret = column - skipped;
        Self::input(format!("line {line}, column {column}: {message}\n  | {excerpt}\n  | {:>caret$}", '^'))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
