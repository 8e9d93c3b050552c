//! What a solver writes on a puzzle.

use std::sync::Arc;

use qipan_model::{Board, Cell, Step};

use crate::Puzzle;
use crate::file::{Colouring, Ground, Labels};

/// Stands for a cell on which the solutions differ.
pub const UNKNOWN: &str = "?";
pub const SIDES: [(char, Step); 4] = [('n', Step(-1, 0)), ('s', Step(1, 0)), ('e', Step(0, 1)), ('w', Step(0, -1))];

/// Every cell with each of its four sides.
pub fn sides(frame: &Board) -> impl Iterator<Item = (Cell, Step)> {
    frame.cells().flat_map(|cell| SIDES.map(|(_, side)| (cell, side)))
}

/// A puzzle with a solution, or with what all its solutions share.
#[derive(Clone, Debug)]
pub struct Solved {
    pub(crate) puzzle: Puzzle,
    /// For each cell of the rules' board, the place of its colour from 0, unless it is closed or unknown.
    pub(crate) places: Vec<Option<u8>>,
    /// Each with its shape's name.
    pub(crate) tiles: Vec<(Arc<str>, Vec<Cell>)>,
}

impl Solved {
    /// The puzzle with only its givens.
    pub(crate) fn unsolved(puzzle: &Puzzle) -> Self {
        let fine = puzzle.fine_frame();
        let mut places = vec![None; fine.len()];
        for cell in puzzle.frame.cells() {
            places[fine.index(puzzle.site(cell))] = puzzle.square(cell).given;
        }
        Self { puzzle: puzzle.clone(), places, tiles: Vec::new() }
    }

    /// A word for each cell, row by row. It is `?` where the solutions differ.
    pub fn grid(&self) -> Vec<Vec<String>> {
        let row =
            |words: &[Option<String>]| words.iter().map(|word| word.as_deref().unwrap_or(UNKNOWN).into()).collect();
        self.words().chunks(self.puzzle.frame.columns() as usize).map(row).collect()
    }

    fn words(&self) -> Vec<Option<String>> {
        let frame = &self.puzzle.frame;
        match self.puzzle.genre.file().colouring {
            Colouring::Cells => frame.cells().zip(self.tile_of()).map(|(cell, tile)| self.word(cell, tile)).collect(),
            Colouring::Steps => frame.cells().map(|cell| self.exits(cell)).collect(),
            Colouring::Sides => self.inside(),
        }
    }

    /// Those on which the solutions differ.
    pub(crate) fn unknown_cells(&self) -> Vec<Cell> {
        let is_unknown = |cell: Cell| match self.puzzle.genre.file().colouring {
            Colouring::Sides => SIDES.iter().any(|&(_, side)| self.has_line(cell, side).is_none()),
            _ => false,
        };
        let words = self.puzzle.frame.cells().zip(self.words());
        words.filter(|(cell, word)| word.is_none() || is_unknown(*cell)).map(|(cell, _)| cell).collect()
    }

    pub(crate) fn labels(&self) -> Option<Labels> {
        self.puzzle.genre.file().tiles.as_ref()?.get_ref().shown
    }

    /// The place of a cell's own colour.
    pub(crate) fn place(&self, cell: Cell) -> Option<u8> {
        self.places[self.puzzle.fine_frame().index(self.puzzle.site(cell))]
    }

    /// Whether the step or the side next to a cell has a line on it, if that is known.
    pub(crate) fn has_line(&self, cell: Cell, side: Step) -> Option<bool> {
        let fine = self.puzzle.fine_frame();
        let between = fine.step(self.puzzle.site(cell), side);
        between.map_or(Some(false), |between| self.places[fine.index(between)].map(|place| place > 0))
    }

    /// For each cell, the number of the tile that is shown on it.
    pub(crate) fn tile_of(&self) -> Vec<Option<usize>> {
        let mut tile_of = vec![None; self.puzzle.frame.len()];
        for (number, (_, cells)) in self.tiles.iter().enumerate().filter(|_| self.labels().is_some()) {
            cells.iter().for_each(|&cell| tile_of[self.puzzle.frame.index(cell)] = Some(number));
        }
        tile_of
    }

    fn word(&self, cell: Cell, tile: Option<usize>) -> Option<String> {
        let genre = &self.puzzle.genre;
        let square = self.puzzle.square(cell);
        match (tile, self.labels()) {
            (Some(tile), Some(Labels::Numbers)) => Some((tile + 1).to_string()),
            (Some(tile), _) => Some(self.tiles[tile].0.chars().take(1).collect()),
            _ if square.ground != Ground::Open && genre.file().clues.in_solution => Some(genre.word_of(square)),
            _ if square.ground != Ground::Open => Some("-".into()),
            (None, Some(_)) => self.place(cell).filter(|&place| place == 0).map(|_| "-".into()),
            (None, None) => self.place(cell).map(|place| self.puzzle.symbol(place)),
        }
    }

    fn exits(&self, cell: Cell) -> Option<String> {
        let mut exits = String::new();
        for (letter, side) in SIDES {
            exits.extend(self.has_line(cell, side)?.then_some(letter));
        }
        Some(if exits.is_empty() { "-".into() } else { exits })
    }

    /// To cross a line is to go in or out.
    fn inside(&self) -> Vec<Option<String>> {
        let frame = &self.puzzle.frame;
        let mut is_inside: Vec<Option<bool>> = vec![None; frame.len()];
        let at_edge = sides(frame).filter(|&(cell, side)| frame.step(cell, side).is_none());
        let mut pending: Vec<(Cell, bool)> =
            at_edge.filter_map(|(cell, side)| Some((cell, self.has_line(cell, side)?))).collect();
        while let Some((cell, is_in)) = pending.pop() {
            if is_inside[frame.index(cell)].is_none() {
                is_inside[frame.index(cell)] = Some(is_in);
                let beyond =
                    |&(_, side): &(char, Step)| Some((frame.step(cell, side)?, is_in ^ self.has_line(cell, side)?));
                pending.extend(SIDES.iter().filter_map(beyond));
            }
        }
        is_inside.into_iter().map(|is_in| Some(if is_in? { "x" } else { "-" }.into())).collect()
    }

    /// What a heavy border parts: regions, cages, boxes or tiles. It has a number for each cell.
    pub(crate) fn areas(&self, with_cages: bool) -> Vec<u32> {
        let puzzle = &self.puzzle;
        let frame = &puzzle.frame;
        match self.labels() {
            _ if !puzzle.regions.is_empty() => puzzle.regions.clone(),
            _ if with_cages && !puzzle.cages.is_empty() => {
                frame.cells().map(|cell| puzzle.cages.get(&cell).map_or(0, |cage| cage + 1)).collect()
            }
            Some(Labels::Numbers) => {
                self.tile_of().into_iter().map(|tile| tile.map_or(0, |tile| tile as u32 + 1)).collect()
            }
            _ if puzzle.rules().is_ok_and(|rules| rules.has_boxes()) => {
                frame.cells().map(|cell| frame.box_of(cell)).collect()
            }
            _ => vec![0; frame.len()],
        }
    }
}
