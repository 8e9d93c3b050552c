//! Exact cover problems: Knuth's text format, or a matrix of 0s and 1s.

mod items;
mod matrix;

use std::str::FromStr;

use super::doubt::Doubt;
use super::sheet::Sheet;
use super::{Read, foreign, lines};
use crate::{Error, ExactCover, Result, phrase};

#[derive(Clone, Copy)]
pub enum Layout {
    /// The first line names the items.
    Items,
    Matrix,
}

impl FromStr for ExactCover {
    type Err = Error;

    /// As [`read_exact_cover`], without its warnings.
    fn from_str(text: &str) -> Result<Self> {
        read(text, None)
    }
}

/// Reads a line of items and then one option a line. Secondary items follow a `|`, and an option
/// colours one as `item:colour`. A line that starts with `|` or `//` is a comment. A primary item
/// written `2|A` is covered twice, and `1:3|A` from one to three times.
///
/// With `as_matrix`, or if the text can be nothing else, each line is an option with a 1 for each of its items.
///
/// # Errors
/// With the line and column of the first fault, or if the text could be either.
pub fn read_exact_cover(text: &str, as_matrix: bool) -> Result<Read<ExactCover>> {
    let problem = read(text, as_matrix.then_some(Layout::Matrix))?;
    let warning = problem.warning();
    Ok(Read::new(problem, warning))
}

pub fn read(text: &str, layout: Option<Layout>) -> Result<ExactCover> {
    match layout {
        Some(Layout::Items) => items::read(text),
        Some(Layout::Matrix) => matrix::read(&Sheet::new(text)?),
        None => read_any(text),
    }
}

fn read_any(text: &str) -> Result<ExactCover> {
    foreign::refuse(text)?;
    let sheet = Sheet::new(text);
    let is_table = sheet.as_ref().is_ok_and(|sheet| sheet.is_literal() || sheet.rows().any(|row| row.is_ruled()));
    let is_delimited = sheet.as_ref().is_ok_and(|sheet| !sheet.is_spaced());
    let as_matrix = sheet.and_then(|sheet| matrix::read(&sheet));
    if is_table {
        return as_matrix;
    }
    let as_items = items::read(text);
    let below_sizes = items::read_below_sizes(text);
    let doubt = |question| {
        let opening = lines(text).filter(|line| !line.is_void());
        Doubt::about_lines(question, opening).reading("--items", phrase!("it names the items"))
    };
    // Knuth's format has only spaces between its words, so it takes `1,0,1` for one item.
    let is_no_problem = |named: &ExactCover| named.options.is_empty() || (is_delimited && named.items.len() == 1);
    match (as_items, below_sizes, as_matrix) {
        (Ok(named), _, Ok(matrix)) if is_no_problem(&named) => Ok(matrix),
        (Ok(_), _, Ok(_)) => Err(doubt(phrase!("the first line could name the items, or be a row of a matrix"))
            .reading("--matrix", phrase!("each line is a row of a matrix"))
            .error()),
        (Ok(_), Some(_), _) => Err(doubt(phrase!("the first line could be the sizes or data"))
            .advice(phrase!("Otherwise, delete it."))
            .error()),
        (Ok(problem), ..) | (_, Some(problem), _) | (_, _, Ok(problem)) => Ok(problem),
        // The reader that got further has the likelier cause.
        (Err(named), _, Err(matrix)) => Err(if matrix.line() > named.line() { matrix } else { named }),
    }
}
