//! The outputs that show a solution, written and read back.

use super::case::Case;
use super::catalogue::number;
use super::tokens::Tokens;
use crate::model::{Answer, Cell, Groups, Name, Result, Segment, Solution, Step};

/// Empty, wall, the left and right halves of a domino, and the upper and lower halves.
const DOMINO_SYMBOLS: &str = ".#><v^";

fn pairs(answer: &Answer) -> impl Iterator<Item = (u32, u32)> {
    let pairs = if let Some(Solution::Pairs(pairs)) = &answer.solution { &pairs[..] } else { &[] };
    pairs.iter().filter_map(|pair| {
        if let (Name::Index(left), Name::Index(right)) = pair { Some((*left, *right)) } else { None }
    })
}

/// The number, then `1 row` or `2 column` for each line.
pub fn write_lines(_: &Case, _: usize, answer: &Answer) -> String {
    let lines = if let Some(Solution::Lines(lines)) = &answer.solution { &lines[..] } else { &[] };
    let line = |line: &Segment| {
        if line.step == Step::ROW {
            format!("\n1 {}", line.start.row + 1)
        } else {
            format!("\n2 {}", line.start.column + 1)
        }
    };
    number(answer) + &lines.iter().map(line).collect::<String>()
}

pub fn read_lines(case: &Case, tokens: &mut Tokens) -> Result<(i64, Solution)> {
    let count = tokens.number(0..=i64::MAX)?;
    let line = |_| {
        let (is_row, at) = (tokens.number(1..=2)? == 1, tokens.index(1, case.rows)?);
        let (start, step) = if is_row { ((at, 0), Step::ROW) } else { ((0, at), Step::COLUMN) };
        Ok(Segment { start: start.into(), step, length: case.rows as u32 })
    };
    Ok((count, Solution::Lines((0..count).map(line).collect::<Result<_>>()?)))
}

/// The number, then the grid with each domino drawn.
pub fn write_dominoes(case: &Case, _: usize, answer: &Answer) -> String {
    let mut grid = case.values.clone();
    if let Some(Solution::Tiles(tiles)) = &answer.solution {
        for tile in tiles.iter() {
            let symbols = if tile[0].row == tile[1].row { 2.. } else { 4.. };
            tile.iter()
                .zip(symbols)
                .for_each(|(cell, symbol)| grid[cell.row as usize * case.columns + cell.column as usize] = symbol);
        }
    }
    let row = |row: &[i64]| {
        ['\n']
            .into_iter()
            .chain(row.iter().map(|&symbol| DOMINO_SYMBOLS.as_bytes()[symbol as usize].into()))
            .collect::<String>()
    };
    number(answer) + &grid.chunks(case.columns).map(row).collect::<String>()
}

pub fn read_dominoes(case: &Case, tokens: &mut Tokens) -> Result<(i64, Solution)> {
    let (count, board) = (tokens.number(0..=i64::MAX)?, case.board()?);
    let grid = (0..case.rows).map(|_| tokens.row(case.columns, DOMINO_SYMBOLS)).collect::<Result<Vec<_>>>()?.concat();
    // A half without its partner, or a wall out of place, becomes a one-cell tile, which the checker rejects.
    let mut tiles = Groups::<Cell>::default();
    for (cell, (&symbol, &given)) in board.cells().zip(grid.iter().zip(&case.values)) {
        let step = if symbol < 4 { Step::ROW } else { Step::COLUMN };
        let partner = board
            .step(cell, if symbol % 2 == 0 { step } else { step.reversed() })
            .filter(|&other| grid[board.index(other)] == symbol ^ 1);
        match partner.filter(|_| symbol >= 2) {
            Some(other) if other > cell => tiles.push([cell, other]),
            None if symbol != given => tiles.push([cell]),
            _ => {}
        }
    }
    Ok((count, Solution::Tiles(tiles)))
}

/// The number, then each pair from 0.
pub fn write_pairs(_: &Case, _: usize, answer: &Answer) -> String {
    number(answer) + &pairs(answer).map(|(left, right)| format!("\n{left} {right}")).collect::<String>()
}

pub fn read_pairs(case: &Case, tokens: &mut Tokens) -> Result<(i64, Solution)> {
    let count = tokens.number(0..=i64::MAX)?;
    let pair = |_| Ok((Name::Index(tokens.index(0, case.rows)?), Name::Index(tokens.index(0, case.columns)?)));
    Ok((count, Solution::Pairs((0..count).map(pair).collect::<Result<_>>()?)))
}

/// The total, then each row's column from 0.
pub fn write_permutation(_: &Case, _: usize, answer: &Answer) -> String {
    format!("{}\n{}", number(answer), pairs(answer).map(|pair| pair.1.to_string()).collect::<Vec<_>>().join(" "))
}

pub fn read_permutation(case: &Case, tokens: &mut Tokens) -> Result<(i64, Solution)> {
    let total = tokens.number(i64::MIN..=i64::MAX)?;
    let pair = |row| Ok((Name::Index(row), Name::Index(tokens.index(0, case.columns)?)));
    Ok((total, Solution::Pairs((0..case.rows as u32).map(pair).collect::<Result<_>>()?)))
}
