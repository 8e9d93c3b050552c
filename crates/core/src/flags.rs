//! Patterns name options as the command's flags. A program that uses the library reads their names in its own terms.

use std::borrow::Cow;

/// Those that are not simply a field with the flag's name.
const NAMES: [(&str, &str); 6] = [
    ("mod", "modulus"),
    ("memory", "Control::with_memory"),
    ("no-symmetry", "symmetry = false"),
    ("json", "format::write_answer"),
    ("svg", "Printer::svg"),
    ("steps", "Printer::steps_svg"),
];

/// `--cost-limit` becomes `` `cost_limit` ``. A flag that is filled in later stays, as it is what a user wrote.
pub fn as_names(pattern: &str) -> Cow<'_, str> {
    let mut pieces = pattern.split("--");
    let first = pieces.next().unwrap_or_default();
    if first.len() == pattern.len() {
        return pattern.into();
    }
    let mut words = first.to_owned();
    for piece in pieces {
        let rest = piece.trim_start_matches(|letter: char| letter.is_ascii_lowercase() || letter == '-');
        let flag = &piece[..piece.len() - rest.len()];
        words += &match NAMES.iter().find(|(known, _)| *known == flag) {
            Some((_, name)) => format!("`{name}`"),
            None if flag.is_empty() => "--".into(),
            None => format!("`{}`", flag.replace('-', "_")),
        };
        words += rest;
    }
    words.into()
}
