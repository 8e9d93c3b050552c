//! Boards whose cells have several characters, such as a table of numbers in which the zeros are open.

use super::{Meaning, Symbols};
use crate::model::{Board, Cell, Error, Result, Terrain, phrase};

pub struct WideCells<'a> {
    rows: Vec<Vec<&'a str>>,
}

fn words(list: &str) -> impl Iterator<Item = &str> {
    list.split(|symbol: char| symbol.is_whitespace() || symbol == ',').filter(|word| !word.is_empty())
}

impl<'a> WideCells<'a> {
    /// `None` unless the lines are a full table in which some cell has several characters. A size line may come first.
    pub fn new(lines: impl Iterator<Item = &'a str>) -> Option<Self> {
        let cells = |line: &'a str| -> Vec<&str> {
            match [',', ';', '\t'].into_iter().find(|&delimiter| line.contains(delimiter)) {
                Some(delimiter) => line.split(delimiter).map(|cell| cell.trim().trim_matches('"')).collect(),
                None => line.split_whitespace().collect(),
            }
        };
        let mut rows: Vec<Vec<&str>> = lines.map(cells).filter(|row| row.iter().any(|cell| !cell.is_empty())).collect();
        let width = rows.last()?.len();
        let size = [rows.len() - 1, width].map(|side| side.to_string());
        if rows[0].len() != width && (rows[0] == size || (rows[0] == size[..1] && size[0] == size[1])) {
            rows.remove(0);
        }
        let is_table = width > 1 && rows.iter().all(|row| row.len() == width);
        (is_table && rows.iter().flatten().any(|cell| cell.chars().nth(1).is_some())).then_some(Self { rows })
    }

    pub fn read(&self, symbols: &Symbols) -> Result<Board> {
        let mut terrain = Vec::new();
        let mut fixed = Vec::new();
        for (cells, row) in self.rows.iter().zip(0..) {
            for (&text, column) in cells.iter().zip(0..) {
                let cell = Cell { row, column };
                let (own, colour) = meaning(text, symbols).ok_or_else(|| {
                    Error::input(phrase!(
                        "the cell {cell}, {text:?}, has no meaning; give it one with --open, --hole, --wall or --fixed",
                        cell,
                        text
                    ))
                })?;
                terrain.push(own);
                fixed.extend(colour.map(|colour| (cell, colour)));
            }
        }
        let mut board = Board::new(self.rows.len() as u64, self.rows[0].len() as u64, terrain)?;
        fixed.into_iter().try_for_each(|(cell, colour)| board.fix(cell, colour))?;
        Ok(board)
    }
}

/// A cell is named whole. Once the open numbers are named, any other number is a hole, or a wall if
/// all the digits 1 to 9 are.
fn meaning(cell: &str, symbols: &Symbols) -> Option<Meaning> {
    if let Some(place) = words(&symbols.fixed).position(|word| word == cell) {
        return Some((Terrain::Open, Some(cell.parse().ok().or(place.try_into().ok())?)));
    }
    let lists = [(&symbols.open, Terrain::Open), (&symbols.hole, Terrain::Hole), (&symbols.wall, Terrain::Wall)];
    let number = cell.parse::<f64>().ok().filter(|number| number.is_finite());
    let names = |word: &str| word == cell || (number.is_some() && word.parse().ok() == number);
    let named = lists.into_iter().find(|(list, _)| words(list).any(names)).map(|(_, terrain)| terrain);
    let has_open_numbers = !symbols.names_every_number && words(&symbols.open).any(|word| word.parse::<f64>().is_ok());
    let walls_are_digits = ('1'..='9').all(|digit| words(&symbols.wall).any(|word| word.contains(digit)));
    let by_default = || match cell.chars().collect::<Vec<char>>()[..] {
        _ if number.is_some() => {
            has_open_numbers.then_some(if walls_are_digits { Terrain::Wall } else { Terrain::Hole })
        }
        [symbol] => lists.into_iter().find(|list| list.0.contains(symbol)).map(|list| list.1).or(super::usual(symbol)),
        _ => None,
    };
    Some((named.or_else(by_default)?, None))
}
