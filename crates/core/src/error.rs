//! The one error type.

use std::{fmt, iter};

use crate::{Phrase, phrase, visible};

/// A result whose error is qipan's [`Error`].
pub type Result<T> = std::result::Result<T, Error>;

/// `None` if a limit has refused it, for a caller that has another way.
#[doc(hidden)]
pub fn unless_refused<T>(outcome: Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::Limit => Ok(None),
        outcome => outcome.map(Some),
    }
}

/// Why there is no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The input is malformed, or the options do not apply to the question.
    Input,
    /// The job is past a size limit or the memory budget.
    Limit,
    /// The caller asked to stop.
    Stopped,
}

/// What a limit is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Resource {
    /// Bytes of memory, against the budget of a [`Control`](super::Control).
    Memory,
    /// A board's cells.
    Cells,
    /// A graph's edges, or its vertices on one side.
    GraphSize,
    /// The bits in one state of a sweep.
    FrontierBits,
    /// The bits of an exact count.
    CountBits,
}

/// By how much a job is past a limit. The amounts are floats, as an estimate can pass 2^64.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Excess {
    /// What is counted.
    pub resource: Resource,
    /// At least what the job was found to need. For memory it is an estimate, and later steps may need more.
    pub needed: f64,
    /// The limit.
    pub allowed: f64,
}

/// A refusal, with a message that a person can act on.
///
/// An editor marks a slip in a board, and a server learns how much memory a count would take:
///
/// ```
/// use qipan::{Board, Colourings, Control, Count, Options, Question, Resource, Subject};
///
/// let slip = "...\n.?.".parse::<Board>().unwrap_err();
/// assert_eq!((slip.line(), slip.column()), (Some(2), Some(2)));
///
/// let runs = Subject::Colourings(Colourings::new(2, vec![qipan::format::run_rule("3")?]));
/// let count = Question::Count(Count::new(runs, "30x30".parse()?).with_modulus(1_000_000_007));
/// let refusal = qipan::solve_with(&count, &Options::default(), &Control::default().with_memory(1 << 20)).unwrap_err();
/// let excess = refusal.excess().expect("it is past a limit");
/// assert_eq!((excess.resource, excess.needed), (Resource::Memory, 2f64.powi(31)));
/// # Ok::<(), qipan::Error>(())
/// ```
#[derive(Clone)]
pub struct Error(Box<Refusal>);

#[derive(Clone)]
struct Refusal {
    kind: ErrorKind,
    fault: Phrase,
    place: Option<Place>,
    excess: Option<Excess>,
    /// What comes before the place, and after its excerpt.
    prefix: Phrase,
    suffix: Phrase,
}

/// Counted from 1.
#[derive(Clone)]
struct Place {
    line: usize,
    column: Option<usize>,
    /// Some of the line, with a caret under the column; or some lines, with their numbers.
    excerpt: String,
}

/// Characters quoted on each side of a fault: enough to find it, little enough for one line.
const EXCERPT_RADIUS: usize = 36;

impl Error {
    /// An error of the given kind, for callbacks that must report one.
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self::of(kind, Phrase::lines(&message.into()))
    }

    /// What sort of error this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The line of the input that is at fault, counted from 1, where one is.
    pub fn line(&self) -> Option<usize> {
        self.0.place.as_ref().map(|place| place.line)
    }

    /// The character of that line, counted from 1.
    pub fn column(&self) -> Option<usize> {
        self.0.place.as_ref()?.column
    }

    /// For an error of kind [`ErrorKind::Limit`] about one of the [`Resource`]s: the need and the limit.
    pub fn excess(&self) -> Option<Excess> {
        self.0.excess
    }

    /// Its message, to be put in any language.
    pub fn phrase(&self) -> Phrase {
        let Refusal { fault, place, prefix, suffix, .. } = &*self.0;
        let placed = match place {
            Some(Place { column: None, excerpt, .. }) => fault.clone() + Phrase::lines(excerpt),
            Some(Place { line, column: Some(column), excerpt }) => {
                phrase!("line {line}, column {column}: {fault}", line, column, fault) + Phrase::lines(excerpt)
            }
            None => fault.clone(),
        };
        prefix.clone() + placed + suffix.clone()
    }

    /// Its message without its place.
    #[doc(hidden)]
    pub fn fault(&self) -> &Phrase {
        &self.0.fault
    }

    #[doc(hidden)]
    pub fn of(kind: ErrorKind, fault: Phrase) -> Self {
        Self(Box::new(Refusal { kind, fault, place: None, excess: None, prefix: Phrase::EMPTY, suffix: Phrase::EMPTY }))
    }

    #[doc(hidden)]
    pub fn input(fault: Phrase) -> Self {
        Self::of(ErrorKind::Input, fault)
    }

    #[doc(hidden)]
    pub fn limit(fault: Phrase) -> Self {
        Self::of(ErrorKind::Limit, fault)
    }

    #[doc(hidden)]
    pub fn stopped(fault: Phrase) -> Self {
        Self::of(ErrorKind::Stopped, fault)
    }

    #[doc(hidden)]
    pub fn past(mut self, resource: Resource, needed: f64, allowed: f64) -> Self {
        self.0.excess = Some(Excess { resource, needed, allowed });
        self
    }

    /// The same error in words that are built on its own. They come after any line and column.
    #[doc(hidden)]
    pub fn reworded(mut self, reword: impl FnOnce(Phrase) -> Phrase) -> Self {
        self.0.fault = reword(std::mem::take(&mut self.0.fault));
        self
    }

    /// The same error with words before all of its own, such as its file's name.
    #[doc(hidden)]
    pub fn after(mut self, prefix: Phrase) -> Self {
        self.0.prefix = prefix + std::mem::take(&mut self.0.prefix);
        self
    }

    /// The same error with a further line of advice.
    #[doc(hidden)]
    pub fn advising(mut self, advice: Phrase) -> Self {
        self.0.suffix += Phrase::LINE_BREAK + advice;
        self
    }

    /// The same fault at a line and column counted from 1, quoting `text`, which is that line.
    #[doc(hidden)]
    pub fn at(mut self, line: usize, column: usize, text: &str) -> Self {
        let skipped = column.saturating_sub(EXCERPT_RADIUS);
        // A tab only parts fields, and a space does that as well.
        let excerpt = |len: usize| {
            let symbols = text.chars().chain(iter::repeat(' ')).skip(skipped).take(len);
            visible(&symbols.collect::<String>().replace('\t', " ")).into_owned()
        };
        let shown = excerpt(text.chars().skip(skipped).take(2 * EXCERPT_RADIUS).count());
        let caret = excerpt((column - skipped).saturating_sub(1)).chars().count() + 1;
        let excerpt = format!("\n  | {shown}\n  | {:>caret$}", '^');
        self.0.place = Some(Place { line, column: Some(column), excerpt });
        self
    }

    /// The same error, where some lines of a text were read without the rest.
    #[doc(hidden)]
    pub fn renumbered(mut self, number_in_text: impl FnOnce(usize) -> usize) -> Self {
        if let Some(place) = &mut self.0.place {
            place.line = number_in_text(place.line);
        }
        self
    }

    /// At a byte of a whole text.
    #[doc(hidden)]
    pub fn at_byte(self, text: &str, byte: usize) -> Self {
        let before = &text[..byte];
        let line_start = before.rfind('\n').map_or(0, |end| end + 1);
        let line = text[line_start..].lines().next().unwrap_or_default();
        self.at(before.matches('\n').count() + 1, before[line_start..].chars().count() + 1, line)
    }

    /// The same fault in whole lines, each with its number.
    #[doc(hidden)]
    pub fn showing<'a>(mut self, lines: impl Iterator<Item = (usize, &'a str)>) -> Self {
        for (line, text) in lines {
            let mut symbols = text.chars();
            let start: String = symbols.by_ref().take(2 * EXCERPT_RADIUS).collect();
            let more = if symbols.next().is_some() { "…" } else { "" };
            let place = self.0.place.get_or_insert(Place { line, column: None, excerpt: String::new() });
            place.excerpt += &format!("\n{line:>4} | {}{more}", visible(&start.replace('\t', " ")));
        }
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

impl From<Error> for Phrase {
    fn from(error: Error) -> Self {
        error.phrase()
    }
}
