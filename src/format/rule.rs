//! The spelling of colouring rules.

use std::collections::BTreeSet;

use super::expression::{Cells, Expression, Vocabulary};
use super::words::{board_size, choose};
use crate::model::{Condition, Error, Result, Rule, Step};

const ALL: [Step; 4] = [Step::ROW, Step::COLUMN, Step::DIAGONAL, Step::ANTIDIAGONAL];
/// The most cells in a word or block to avoid.
const MAX_PATTERN: usize = 4096;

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
        .map(|name| choose(name.trim().trim_end_matches('s'), "a direction", &names))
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
        .map_err(|_| Error::input(format!("{text:?} is not a run; write a length, as in 3 or 3@row,column")))?;
    Rule::run(length, &directions(steps)?)
}

/// Reads `101@row,column`, a word that never appears, or `1?/01`, a block that never does.
///
/// # Errors
/// If the text is of neither form.
pub fn avoid_rule(text: &str) -> Result<Rule> {
    let (picture, steps) = text.split_once('@').unwrap_or((text, "row"));
    let colour = |symbol: char| match symbol.to_digit(36) {
        None if symbol != '?' => Err(Error::input(format!("{symbol:?} in {text:?} is neither a colour nor ?"))),
        colour => Ok(colour.map(|colour| colour as u8)),
    };
    let rows =
        picture.trim().split('/').map(|row| row.chars().map(colour).collect()).collect::<Result<Vec<Vec<_>>>>()?;
    if rows.iter().any(|row| row.is_empty() || row.len() != rows[0].len())
        || (rows.len() > 1 && text.contains('@'))
        || text.len() > MAX_PATTERN
    {
        return Err(Error::input(format!(
            "{text:?} is neither a word such as 101@row,column nor a block of equal rows such as 1?/01"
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

fn sum(colours: &[u8]) -> i64 {
    colours.iter().map(|&colour| i64::from(colour)).sum()
}

fn distinct(colours: &[u8]) -> i64 {
    (0..colours.len()).filter(|&at| !colours[..at].contains(&colours[at])).count() as i64
}

/// Reads `2x2: distinct > 1`: a condition on every whole block of that size.
///
/// # Errors
/// If the text is not of that form, or the block has more than 25 cells.
pub fn block_rule(text: &str) -> Result<Rule> {
    let misspelt = || {
        Error::input(format!("{text:?} is not a block rule; write a size and a condition, as in '2x2: distinct > 1'"))
    };
    let (size, source) = text.split_once(':').ok_or_else(misspelt)?;
    let (rows, columns) = board_size(size)?
        .and_then(|(rows, columns)| u32::try_from(rows).ok().zip(u32::try_from(columns).ok()))
        .ok_or_else(misspelt)?;
    let vocabulary = Vocabulary { variables: &["sum", "distinct"], block_columns: Some(columns as usize) };
    let expression = Expression::condition(source, &vocabulary)?;
    Rule::try_block(rows, columns, move |colours| {
        expression.holds(&Cells::new(colours, &[sum(colours), distinct(colours)]))
    })
}

/// Reads `king: same == 2`: a condition on every cell and the neighbours that the piece attacks.
///
/// # Errors
/// If the text is not of that form.
pub fn cell_rule(text: &str) -> Result<Rule> {
    // The piece may have colons of its own, as in leaper:1,3.
    let is_end =
        |&(at, _): &(usize, &str)| !["leaper", "rider", "offsets"].iter().any(|word| text[..at].ends_with(word));
    let misspelt =
        || Error::input(format!("{text:?} is not a cell rule; write a piece and a condition, as in 'king: same == 2'"));
    let (at, _) = text.match_indices(':').find(is_end).ok_or_else(misspelt)?;
    let vocabulary = Vocabulary { variables: &["x", "same", "sum", "distinct"], block_columns: None };
    let expression = Expression::condition(&text[at + 1..], &vocabulary)?;
    Rule::try_cell(&text[..at].parse()?, move |own, around| {
        let same = around.iter().filter(|&&colour| colour == own).count() as i64;
        expression.holds(&Cells::new(around, &[own.into(), same, sum(around), distinct(around)]))
    })
}
