//! Lists as programs print them: `[[1, 2], [3, 4]]`, a line `(a, b)`, or a cell `{'weight': 3}`.

use std::borrow::Cow;

pub const OPENING: [char; 3] = ['(', '[', '{'];
const CLOSING: [char; 3] = [')', ']', '}'];

/// The bracketed group that `text` starts with, and what follows it.
pub fn group(text: &str) -> Option<(&str, &str)> {
    let mut depth = 0usize;
    for (at, symbol) in text.char_indices() {
        depth = (depth + usize::from(OPENING.contains(&symbol))).checked_sub(CLOSING.contains(&symbol).into())?;
        if depth == 0 {
            return (at > 0).then(|| text.split_at(at + 1));
        }
    }
    None
}

fn inside(group: &str) -> &str {
    &group[1..group.len() - 1]
}

/// Python's `'Ann'` as `"Ann"`. The apostrophe of `"O'Neil"` stays.
fn double_quoted(row: &str) -> String {
    let parts = row.split('"').enumerate();
    let parts = parts.map(|(at, part)| if at % 2 == 0 { part.replace('\'', "\"") } else { part.into() });
    parts.collect::<Vec<String>>().join("\"")
}

/// A pasted list of lists with one of them on each line. Any other text is returned as it is.
pub fn unnested(text: &str) -> Cow<'_, str> {
    let rows = || {
        let trimmed = text.trim_start_matches('\u{feff}').trim();
        let call = ["array(", "np.array(", "tensor("].iter().find_map(|call| trimmed.strip_prefix(call));
        let (all, after) = group(call.unwrap_or(trimmed))?;
        let mut rest = Some(inside(all).trim()).filter(|_| call.is_some() || matches!(after, "" | ";"))?;
        let mut rows = String::new();
        while !rest.is_empty() {
            let (row, after) = group(rest)?;
            rows += &double_quoted(&inside(row).trim().trim_end_matches(',').replace(['\n', '\r'], " "));
            rows.push('\n');
            rest = after.trim_start_matches(|symbol: char| symbol == ',' || symbol.is_whitespace());
        }
        Some(rows).filter(|rows| !rows.is_empty())
    };
    rows().map_or(text.into(), Cow::Owned)
}

/// What is inside the brackets of a line such as `(a, b),`.
pub fn unwrapped(line: &str) -> Option<&str> {
    let (all, after) = group(line.trim())?;
    matches!(after, "" | ",").then(|| inside(all))
}
