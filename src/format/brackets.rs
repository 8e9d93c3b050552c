//! Lists as programs print them: `[[1, 2], [3, 4]]`, a line `(a, b)`, or a cell `{'weight': 3}`.

use std::borrow::Cow;

pub const OPENING: [char; 3] = ['(', '[', '{'];
const CLOSING: [char; 3] = [')', ']', '}'];

/// The bracketed group that `text` starts with, and what follows it.
fn group(text: &str) -> Option<(&str, &str)> {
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
            rows += &inside(row).trim().trim_end_matches(',').replace(['\n', '\r'], " ").replace('\'', "\"");
            rows.push('\n');
            rest = after.trim_start_matches(|symbol: char| symbol == ',' || symbol.is_whitespace());
        }
        Some(rows)
    };
    rows().map_or(text.into(), Cow::Owned)
}

/// A line without brackets around the whole of it, and with quotes around each cell that is a bracketed group.
pub fn quoted(line: &str, is_separator: impl Fn(char) -> bool) -> String {
    let mut rest = match group(line.trim()) {
        Some((all, "" | ",")) if inside(all).contains(',') => inside(all),
        _ => line,
    };
    let mut text = String::new();
    loop {
        let cell = rest.trim_start_matches(' ');
        let ends_cell = |after: &str| after.trim_end().chars().next().is_none_or(&is_separator);
        if let Some((cell, after)) = group(cell).filter(|(_, after)| ends_cell(after)) {
            text += &format!("\"{cell}\"");
            rest = after;
        }
        // Once a bracket is left open, looking for the end of each later one would take quadratic time.
        let is_left_open = rest.len() >= cell.len() && cell.starts_with(OPENING) && group(cell).is_none();
        let Some(end) = rest.find(&is_separator).filter(|_| !is_left_open) else { return text + rest };
        let (done, after) = rest.split_at(rest.ceil_char_boundary(end + 1));
        text += done;
        rest = after;
    }
}
