//! The spelling of runs and patterns to avoid.

use std::collections::BTreeSet;

use crate::{Condition, Error, Result, Rule, Step, choose, phrase};

const ALL: [Step; 4] = [Step::ROW, Step::COLUMN, Step::DIAGONAL, Step::ANTIDIAGONAL];

fn directions(list: &str) -> Result<Vec<Step>> {
    let names = [
        ("row", &ALL[..1]),
        ("column", &ALL[1..2]),
        ("diagonal", &ALL[2..3]),
        ("antidiagonal", &ALL[3..]),
        ("all", &ALL[..]),
    ];
    let steps = list
        .split(',')
        .map(|name| choose(name.trim().trim_end_matches('s'), phrase!("a direction"), &names))
        .collect::<Result<Vec<_>>>()?;
    Ok(steps.concat().into_iter().collect::<BTreeSet<_>>().into_iter().collect())
}

/// Reads `K` or `K@DIRS`: no K equal cells in a line, by default along either diagonal.
///
/// # Errors
/// If the text is not of that form.
pub fn run_rule(text: &str) -> Result<Rule> {
    let (length, steps) = text.split_once('@').unwrap_or((text, "diagonal,antidiagonal"));
    let length = length
        .trim()
        .parse()
        .map_err(|_| Error::input(phrase!("{text:?} is not a run; write a length, as in 3 or 3@row,column", text)))?;
    Rule::run(length, &directions(steps)?)
}

/// Reads `101@row,column`, a word that never appears, or `1?/01`, a block that never does.
///
/// # Errors
/// If the text is of neither form.
pub fn avoid_rule(text: &str) -> Result<Rule> {
    let (picture, steps) = text.split_once('@').unwrap_or((text, "row"));
    let colour = |symbol: char| match symbol.to_digit(36) {
        None if symbol != '?' => Err(Error::input(phrase!(
            "{symbol} in {text:?} is neither a colour nor ?",
            symbol = format!("{symbol:?}"),
            text
        ))),
        colour => Ok(colour.map(|colour| colour as u8)),
    };
    let rows =
        picture.trim().split('/').map(|row| row.chars().map(colour).collect()).collect::<Result<Vec<Vec<_>>>>()?;
    if rows.iter().any(|row| row.is_empty() || row.len() != rows[0].len())
        || (rows.len() > 1 && text.contains('@'))
        || text.len() > Rule::MAX_PATTERN
    {
        return Err(Error::input(phrase!(
            "{text:?} is neither a word such as 101@row,column nor a block of equal rows such as 1?/01",
            text
        )));
    }
    let along = |Step(down, right): Step| {
        let cells = rows.iter().zip(0..).flat_map(|(row, number)| {
            row.iter().zip(0..).map(move |(&colour, at)| (Step(number + at * down, at * right), colour))
        });
        cells.collect()
    };
    Ok(Rule(Condition::Avoid(directions(steps)?.into_iter().map(along).collect())))
}
