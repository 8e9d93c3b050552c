//! A person's own solution: a drawn board, a list of cells, or JSON.

use std::collections::BTreeMap;

use crate::grid;
use crate::json::{Object, solution_key};
use qipan_model::text::{Line, lines};
use qipan_model::{Board, Cell, Error, Figure, Groups, Question, Result, Route, Solution, Step, phrase};

/// In a drawing, these symbols mean that nothing is there.
const BARE: &str = ".oOgG*#xX";
const ARROWS: [(char, Step, char); 4] =
    [('<', Step(0, 1), '>'), ('>', Step(0, 1), '<'), ('^', Step(1, 0), 'v'), ('v', Step(1, 0), '^')];

/// Reads a solution to `question`. JSON counts from 0, as answers do. A list has `row column` for
/// each piece or a tile's cells on each line, counted from 1. A drawing marks pieces with any other
/// symbol than the terrain's, and each tile with a letter of its own or with `<>` and `^v`. A
/// colouring is a grid of numbers. A path or a loop is a list of its cells in order, or a grid that numbers them.
///
/// # Errors
/// If the text is none of these.
pub fn read_solution(text: &str, question: &Question) -> Result<Solution> {
    let text = text.trim_start_matches('\u{feff}');
    let kind = solution_key(question);
    // Givens are drawn in brackets.
    let has_givens = question.is_puzzle() && text.contains('[') && !text.contains(['{', ',']);
    let unmarked = has_givens.then(|| text.replace(['[', ']'], " "));
    let text = unmarked.as_deref().unwrap_or(text);
    if text.trim_start().starts_with(['{', '[']) {
        let object = if text.trim_start().starts_with('[') { format!("{{\"{kind}\":{text}}}") } else { text.into() };
        return Object::parse(&object)?
            .solution(kind, question)?
            .ok_or_else(|| Error::input(phrase!("the JSON has no \"{kind}\"", kind)));
    }
    if let Question::Colour(colour) = question {
        return coloured(text, &colour.board);
    }
    let rows: Vec<Line> = lines(text).filter(|line| !line.text.trim().is_empty()).collect();
    if let Question::Route(route) = question {
        return routes(&rows, route);
    }
    let board = question.board().filter(|_| matches!(kind, "cells" | "tiles"));
    let board = board
        .ok_or_else(|| Error::input(phrase!("give this solution as JSON, with \"{kind}\" as in an answer", kind)))?;
    let is_list = rows
        .iter()
        .all(|line| line.text.chars().all(|c| c.is_ascii_digit() || c.is_whitespace() || "(),;".contains(c)));
    let groups = if is_list { listed(&rows)? } else { drawn(&rows, board, kind == "tiles")? };
    Ok(if kind == "cells" { Solution::Cells(groups.items().to_vec()) } else { Solution::Tiles(groups) })
}

/// A grid of the cells' numbers, or a list of the cells in order. Several paths have a line of that list each.
fn routes(rows: &[Line], route: &Route) -> Result<Solution> {
    let mut cells = match numbered(rows, &route.board) {
        Some(cells) => cells,
        None if route.routes.ends.len() > 1 => return listed(rows).map(Solution::Routes),
        None => listed(rows)?.items().to_vec(),
    };
    if route.routes.figure != Figure::Loop {
        return Ok(Solution::Routes([cells].into_iter().collect()));
    } else if cells.len() > 1 && cells.first() == cells.last() {
        cells.pop();
    }
    Ok(Solution::Loops([cells].into_iter().collect()))
}

/// The cells in the order of their numbers, if the rows are the board's, and have each number from 1 up once.
fn numbered(rows: &[Line], board: &Board) -> Option<Vec<Cell>> {
    let words: Vec<Vec<&str>> = rows.iter().map(|line| line.text.split_whitespace().collect()).collect();
    let is_grid = words.len() as u64 == board.rows() && words.iter().all(|row| row.len() as u64 == board.columns());
    let numbers = words.iter().flatten().map(|word| word.parse::<usize>().ok());
    let mut cells: Vec<(usize, Cell)> =
        numbers.zip(board.cells()).filter_map(|(number, cell)| Some((number?, cell))).collect();
    cells.sort_unstable();
    let is_counted = !cells.is_empty() && cells.iter().map(|&(number, _)| number).eq(1..=cells.len());
    (is_grid && is_counted).then(|| cells.into_iter().map(|(_, cell)| cell).collect())
}

fn coloured(text: &str, board: &Board) -> Result<Solution> {
    let mut cells = board.cells();
    let colours = grid::words(text, board, |line, word| {
        let colour = word.parse().map_err(|_| line.error(word, phrase!("an open cell needs its colour's number")));
        cells.next().filter(|&cell| board.is_open(cell)).map(|_| colour).transpose()
    })?;
    Ok(Solution::Colours(colours.chunks(board.columns() as usize).map(<[_]>::to_vec).collect()))
}

fn listed(rows: &[Line]) -> Result<Groups<Cell>> {
    // A contest's output starts with the number of lines that follow.
    let rows = match rows {
        [count, rest @ ..] if count.text.trim().parse() == Ok(rest.len()) => rest,
        _ => rows,
    };
    let group = |&line: &Line| {
        let position = |field: &str| {
            field
                .parse::<u32>()
                .ok()
                .and_then(|at| at.checked_sub(1))
                .ok_or_else(|| line.error(field, phrase!("positions in a list count from 1")))
        };
        let numbers = line
            .text
            .split(|c: char| !c.is_ascii_digit())
            .filter(|field| !field.is_empty())
            .map(position)
            .collect::<Result<Vec<u32>>>()?;
        match numbers.as_chunks() {
            (pairs, []) => Ok(pairs.iter().map(|&[row, column]| Cell { row, column }).collect::<Vec<_>>()),
            _ => Err(line.error_at_end(phrase!("each cell needs a row and a column"))),
        }
    };
    rows.iter().map(group).collect()
}

fn drawn(rows: &[Line], board: &Board, as_tiles: bool) -> Result<Groups<Cell>> {
    let mut marks = BTreeMap::new();
    for (line, row) in rows.iter().zip(0..) {
        let symbols: Vec<char> = line.text.chars().filter(|&c| !c.is_whitespace() && !",;\"".contains(c)).collect();
        if (rows.len() as u64, symbols.len() as u64) != (board.rows(), board.columns()) {
            return Err(line.error_at_end(phrase!(
                "the drawing must have {rows} rows of {columns} cells, like the board",
                rows = board.rows(),
                columns = board.columns()
            )));
        }
        // On an open cell, the letters of holes and walls are free to name a tile or a piece.
        let is_mark =
            |cell: Cell, symbol: char| !BARE.contains(symbol) || (board.is_open(cell) && !".o".contains(symbol));
        marks.extend(
            symbols
                .into_iter()
                .zip(0..)
                .map(|(symbol, column)| (Cell { row, column }, symbol))
                .filter(|&(cell, symbol)| is_mark(cell, symbol)),
        );
    }
    let has_arrows = marks.values().all(|symbol| ARROWS.iter().any(|arrow| arrow.0 == *symbol));
    let sides = board.lattice().sides();
    let mut groups = Groups::default();
    while let Some((first, symbol)) = marks.pop_first() {
        let mut cells = vec![first];
        let mut take = |cell: Cell, step: Step, wanted: char| {
            board.step(cell, step).filter(|next| marks.get(next) == Some(&wanted) && marks.remove(next).is_some())
        };
        if let Some(&(_, step, partner)) = ARROWS.iter().find(|arrow| has_arrows && arrow.0 == symbol) {
            cells.extend(take(first, step, partner).or_else(|| take(first, step.reversed(), partner)));
        }
        let mut done = 0;
        while let Some(&cell) = cells.get(done).filter(|_| as_tiles && !has_arrows) {
            cells.extend(sides.iter().filter_map(|&side| take(cell, side, symbol)));
            done += 1;
        }
        groups.push(cells);
    }
    Ok(groups)
}
