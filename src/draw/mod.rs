//! Answers and plans for people: sentences, terminal drawings and SVG.

mod input;
mod letters;
mod plan;
mod recurrence;
mod report;
mod scene;
mod sentences;
mod sketch;
mod terminal;
mod vector;

pub use plan::{dot, explanation, steps};
pub use recurrence::recurrence;
pub use report::{answer, solution};
pub use sentences::{headline, proof};
pub use sketch::steps_svg;
pub use vector::{Layers, solution_svg, svg};

/// How text is drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// ASCII alone, for pipes and files.
    #[default]
    Plain,
    /// Colour and box lines, for a terminal.
    Colour,
}

/// The most items that a sentence lists.
const LISTED: usize = 24;

/// "a, b, c", cut short if there are many.
fn listing<T: std::fmt::Display>(items: impl IntoIterator<Item = T>) -> String {
    let mut items = items.into_iter();
    let shown: Vec<String> = items.by_ref().take(LISTED).map(|item| item.to_string()).collect();
    match items.count() {
        _ if shown.is_empty() => "none".into(),
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}
