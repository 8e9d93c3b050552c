//! Blank cells. Every cell needs a symbol, so one that is left out must not shift the rest of its row.

use crate::text::Line;
use crate::{Result, phrase};

const DELIMITERS: [char; 3] = [',', ';', '\t'];
/// A string in a program has its first row straight after the quotes, and the others indented at least this far.
const CODE_INDENT: usize = 4;

/// How a row is laid out.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Spacing {
    /// The delimiters before the first cell or, in a row with none, the spaces.
    lead: usize,
    has_spaces_between: bool,
}

fn spacing(line: Line, separates: &impl Fn(char) -> bool) -> Result<Spacing> {
    let cells = line.text.trim_matches(separates);
    let lead = &line.text[..line.text.len() - line.text.trim_start_matches(separates).len()];
    let delimiters = |gap: &str| gap.matches(DELIMITERS).count();
    let is_delimited = delimiters(cells) + delimiters(lead) > 0;
    let gaps = || cells.split(|symbol| !separates(symbol)).filter(|gap| !gap.is_empty());
    // Between spaced cells, a blank one adds itself and one more space.
    let narrowest = gaps().map(str::len).min();
    let has_blank = |gap: &&str| match is_delimited {
        true => gap.matches([',', ';']).count() > 1 || gap.matches('\t').count() > 1,
        false => narrowest.is_some_and(|narrowest| gap.len() >= narrowest + 2),
    };
    if let Some(gap) = gaps().find(has_blank) {
        return Err(line.error(gap, phrase!("a cell is empty; give every cell a symbol")));
    }
    let lead =
        if is_delimited { delimiters(lead) } else { lead.chars().filter(|symbol| symbol.is_whitespace()).count() };
    Ok(Spacing { lead, has_spaces_between: !is_delimited && narrowest.is_some() })
}

/// Refuses rows that start at different places, or have gaps where others have cells.
pub fn check(rows: &[Line], separates: impl Fn(char) -> bool) -> Result<()> {
    // Most large boards are packed, and that is quick to see.
    let is_packed = |line: &Line| {
        line.text
            .bytes()
            .fold(true, |packed, byte| packed & (byte > b' ' && byte < 127 && byte != b',' && byte != b';'))
    };
    if rows.iter().all(is_packed) {
        return Ok(());
    }
    let spacings = rows.iter().map(|&line| spacing(line, &separates)).collect::<Result<Vec<Spacing>>>()?;
    let mut usual = spacings[0];
    if let Some(second) = spacings.get(1).filter(|second| usual.lead == 0 && second.lead >= CODE_INDENT) {
        usual.lead = if rows[0].text.ends_with(' ') || rows[1].text.contains(DELIMITERS) { 0 } else { second.lead };
    }
    match rows.iter().zip(spacings).skip(1).find(|(_, own)| *own != usual) {
        Some((line, _)) => Err(line.error(
            line.text,
            phrase!("this row's cells are not under those above; if a cell is empty, give it a symbol, and otherwise line the rows up"),
        )),
        None => Ok(()),
    }
}
