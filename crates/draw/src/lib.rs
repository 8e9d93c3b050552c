//! Answers and plans for people: sentences, terminal drawings and SVG.
//!
//! A [`Printer`] holds every choice of language and looks.

mod board;
mod input;
mod lesson;
mod lesson_svg;
mod letters;
mod pen;
mod plan;
mod plane;
mod polygons;
mod printer;
mod proof;
mod recurrence;
mod report;
mod route;
mod scene;
mod sentences;
mod terminal;
mod vector;
mod voice;

pub use plan::dot;
pub use printer::{Layers, Printer, Shown, Style};
pub use recurrence::recurrence;
pub use voice::{Language, Medium, Voice};

use qipan_model::{Phrase, ToPhrase, phrase};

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
