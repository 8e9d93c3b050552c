//! Answers and plans for people: sentences, terminal drawings and SVG.
//!
//! A [`Printer`] holds every choice of language and looks. The functions here are its methods with the usual choices.

mod board;
mod input;
mod lesson;
mod lesson_svg;
mod letters;
mod pen;
mod plan;
mod printer;
mod proof;
mod recurrence;
mod report;
mod scene;
mod sentences;
mod terminal;
mod vector;
mod voice;

pub use plan::dot;
pub use printer::{Layers, Printer, Shown, Style};
pub use recurrence::recurrence;
pub use voice::{Language, Medium, Voice};

use crate::model::{Answer, Event, Explanation, Phrase, Question, Result, Solution, ToPhrase, phrase};

/// The answer, the board drawn if it fits a screen, and the proof. Positions count from 1.
pub fn answer(question: &Question, answer: &Answer, style: Style) -> String {
    Printer { style, ..Printer::default() }.text(question, Shown::Answer(answer))
}

/// One solution on its own: the board drawn, whatever its size, or else its parts one to a line.
pub fn solution(question: &Question, solution: &Solution, style: Style) -> String {
    Printer { style, ..Printer::default() }.text(question, Shown::Solution(solution))
}

/// The answer in one line. Without its question, only a count can be described.
pub fn headline(question: Option<&Question>, answer: &Answer) -> String {
    Printer::default().headline(question, answer)
}

/// Why the answer cannot be beaten, or what that claim rests on. Empty for a count.
pub fn proof(question: &Question, answer: &Answer) -> String {
    proof::proof(question, answer).english()
}

/// A picture of a board answer.
///
/// # Errors
/// As [`Printer::svg`].
pub fn svg(question: &Question, answer: &Answer, layers: Layers) -> Result<String> {
    Printer { layers, ..Printer::default() }.svg(question, Shown::Answer(answer))
}

/// A picture of one solution, such as a sample.
///
/// # Errors
/// As [`Printer::svg`].
pub fn solution_svg(question: &Question, solution: &Solution, layers: Layers) -> Result<String> {
    Printer { layers, ..Printer::default() }.svg(question, Shown::Solution(solution))
}

/// The plan's facts and estimates and, for a small matching problem, its vertices and edges.
pub fn explanation(question: &Question, explanation: &Explanation, style: Style) -> String {
    Printer { style, ..Printer::default() }.explanation(question, explanation)
}

/// The algorithm's steps on a small matching or assignment, down to the question's answer.
///
/// # Errors
/// As [`Printer::steps`].
pub fn steps(explanation: &Explanation) -> Result<String> {
    Printer::default().steps(explanation, None)
}

/// Frame 0 is the bare graph, frame i shows the i-th augmenting path, and the one after the last path shows the end.
/// `None` draws every step, one under another.
///
/// # Errors
/// As [`Printer::steps`].
pub fn steps_svg(question: &Question, explanation: &Explanation, frame: Option<usize>) -> Result<String> {
    let frames = &lesson::walkable(explanation)?.frames;
    let numbered = || (0..frames.len()).filter(|&place| matches!(frames[place].event, Event::Start | Event::Path(_)));
    let place = frame.map(|frame| numbered().nth(frame).unwrap_or(frames.len()));
    Printer::default().steps_svg(question, explanation, place)
}

/// The most items that a sentence lists.
const LISTED: usize = 24;

/// "a, b, c", cut short if there are many.
fn listing<T: ToPhrase>(items: impl IntoIterator<Item = T>) -> Phrase {
    let mut items = items.into_iter();
    let shown: Vec<T> = items.by_ref().take(LISTED).collect();
    match items.count() {
        0 => whole_listing(shown),
        more => phrase!("{items} and {more} more", items = whole_listing(shown), more),
    }
}

fn whole_listing<T: ToPhrase>(items: impl IntoIterator<Item = T>) -> Phrase {
    let items: Vec<Phrase> = items.into_iter().map(|item| item.to_phrase()).collect();
    if items.is_empty() { phrase!("none") } else { Phrase::joined(items, &phrase!(", ")) }
}
