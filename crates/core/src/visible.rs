//! Users' text, made fit to show. Labels, file names and programs' output can hold anything.
//!
//! Each medium has one way in, which calls this: the wording of a [`Phrase`](super::Phrase) for text, `draw::pen` for
//! SVG, and `draw::dot` for Graphviz. So no other code needs to escape what it puts in a phrase or a picture.

use std::borrow::Cow;

/// Whether a character would act instead of showing: on a terminal, on the order of a line, or on an XML parser.
pub fn is_hidden(symbol: char) -> bool {
    let is_bidi =
        matches!(symbol, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let ends_line = matches!(symbol, '\u{2028}' | '\u{2029}');
    let breaks_xml = matches!(symbol, '\u{fffe}' | '\u{ffff}');
    symbol.is_control() || is_bidi || ends_line || breaks_xml
}

/// The text on one line, with each hidden character spelt out, as in `\n` or `\u{1b}`. Doing it twice changes nothing.
pub fn visible(text: &str) -> Cow<'_, str> {
    if !text.contains(is_hidden) {
        return text.into();
    }
    let mut shown = String::new();
    for symbol in text.chars() {
        if is_hidden(symbol) { shown.extend(symbol.escape_default()) } else { shown.push(symbol) }
    }
    shown.into()
}

/// The same for text whose line breaks are meant.
pub fn visible_lines(text: &str) -> String {
    text.split('\n').map(visible).collect::<Vec<_>>().join("\n")
}
