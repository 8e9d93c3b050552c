//! The spellings of a path's ends, and of connected colours.

use super::Line;
use crate::{Each, End, Error, Graph, Hand, Lattice, Piece, Result, phrase};

/// Reads `1,1:-1,-1`.
///
/// # Errors
/// Unless it is two cells, each as a row and a column other than 0.
pub fn ends(text: &str) -> Result<[End; 2]> {
    let end = |cell: &str| {
        let (row, column) = cell.trim().trim_start_matches('(').trim_end_matches(')').split_once(',')?;
        Some(End { row: row.trim().parse().ok()?, column: column.trim().parse().ok()? })
    };
    match text.split_once(':').and_then(|(from, to)| end(from).zip(end(to))) {
        None => Err(Error::input(phrase!("{text:?} is not a pair of ends; write row,column:row,column", text))),
        Some((from, to)) if [from.row, from.column, to.row, to.column].contains(&0) => {
            Err(Error::input(phrase!("ends count from 1, or from -1 at the far side, so {text:?} has no cell", text)))
        }
        Some(pair) => Ok(pair.into()),
    }
}

/// Reads `a:b`, which name two vertices of a graph's board.
///
/// # Errors
/// Unless the text is two of its names in just one way.
pub fn named_ends(text: &str, graph: &Graph) -> Result<[End; 2]> {
    let end = |name: &str| {
        let row = match graph.names(Hand::Left) {
            [] => name.trim().parse().ok().filter(|row| (1..=graph.size(Hand::Left)).contains(row)),
            names => names.iter().position(|own| **own == *name.trim()).map(|place| place + 1),
        };
        row.map(|row| End { row: row as i64, column: 1 })
    };
    // A name may have a colon in it.
    let mut readings = text.match_indices(':').filter_map(|(at, _)| Some([end(&text[..at])?, end(&text[at + 1..])?]));
    match (readings.next(), readings.next()) {
        (Some(pair), None) => Ok(pair),
        _ => Err(Error::input(phrase!("{text:?} is not a pair of the graph's vertices; write name:name", text))),
    }
}

/// Reads `1`, or `king: 0,1`.
///
/// # Errors
/// Unless it is a list of colours, perhaps after a leaper and a colon.
pub fn connected_rule(text: &str, lattice: Lattice) -> Result<Each> {
    let (piece, colours) = match text.rsplit_once(':') {
        Some((piece, colours)) => (lattice.piece(piece)?, colours),
        None => (Piece::wazir(lattice), text),
    };
    let line = Line { number: 1, text };
    let misspelt = |word| line.error(word, phrase!("expected a colour's number, as in '1' or 'king: 0,1'"));
    let colours = colours.split(',').map(str::trim).map(|word| word.parse().map_err(|_| misspelt(word)));
    Each::connected(&piece, &colours.collect::<Result<Vec<u8>>>()?)
}
