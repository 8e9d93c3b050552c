//! The groups of cells that a rule can be about, each with its clue.

use std::iter::successors;

use crate::{Board, Cell, Clue, Error, Grouping, Groups, Piece, Result, Step, Terrain, numbered_in_order, phrase};

/// A kind of group.
#[derive(Clone, PartialEq, Eq)]
pub enum Family {
    /// A row's or a column's clue stands beside it. A region's, or the board's, is on one of its cells.
    Whole(Grouping),
    Cage,
    /// The boxes of a Sudoku: as near square as they can be, and otherwise wide.
    Box,
    /// Open cells in a line, up to a wall or a hole. The clue is on the cell before them.
    Across,
    Down,
    /// The shortest stretches of a row or a column that cross two borders between regions.
    Span,
    Block(u32, u32),
    /// A cell, and those that the piece would attack from it.
    Sight(Piece),
}

pub struct Group {
    /// Its open cells.
    pub cells: Vec<Cell>,
    pub clue: Option<Clue>,
}

impl Family {
    pub const NAMES: [(&str, Self); 5] = [
        ("cage", Self::Cage),
        ("box", Self::Box),
        ("across", Self::Across),
        ("down", Self::Down),
        ("span", Self::Span),
    ];

    /// With `clued`, those that have a clue, and otherwise those that have an open cell.
    pub fn groups(&self, board: &Board, clued: bool) -> Result<Vec<Group>> {
        let with_clue_inside = |cells: Vec<Cell>| {
            let mut clues = cells.iter().filter(|_| clued).filter_map(|&cell| Some((cell, board.clue(cell)?)));
            match (clues.next(), clues.next()) {
                (Some((one, _)), Some((other, _))) => Err(Error::input(phrase!(
                    "the clues at {one} and {other} are in one group, which can have only one",
                    one,
                    other
                ))),
                (first, _) => Ok(Group { clue: first.map(|(_, clue)| clue.clone()), cells }),
            }
        };
        let with_clues_inside = |all: Vec<Vec<Cell>>| all.into_iter().map(with_clue_inside).collect::<Result<Vec<_>>>();
        let mut groups = match self {
            Self::Whole(line @ (Grouping::Row | Grouping::Column)) => board.clued_lines(*line),
            Self::Whole(grouping) => with_clues_inside(board.partition(*grouping))?,
            Self::Cage => with_clues_inside(board.gathered(|cell| board.clues()?.cages.get(&cell).copied()))?,
            Self::Box => with_clues_inside(board.gathered(|cell| Some(board.box_of(cell))))?,
            Self::Across => board.stretches(Step::ROW),
            Self::Down => board.stretches(Step::COLUMN),
            Self::Span => with_clues_inside([Step::ROW, Step::COLUMN].map(|step| board.spans(step)).concat())?,
            Self::Block(rows, columns) => with_clues_inside(board.blocks(*rows, *columns))?,
            Self::Sight(piece) => {
                let is_viewpoint = |&cell: &Cell| if clued { board.clue(cell).is_some() } else { board.is_open(cell) };
                let group = |cell| Group { cells: board.sight(cell, piece), clue: board.clue(cell).cloned() };
                board.cells().filter(is_viewpoint).map(group).collect()
            }
        };
        for group in &mut groups {
            group.cells.retain(|&cell| board.is_open(cell));
        }
        groups.retain(|group| if clued { group.clue.is_some() } else { !group.cells.is_empty() });
        Ok(groups)
    }
}

impl Board {
    /// The open cells of each group that has any, in reading order.
    #[doc(hidden)]
    pub fn groups(&self, grouping: Grouping) -> Groups<Cell> {
        let open = |cells: Vec<Cell>| cells.into_iter().filter(|&cell| self.is_open(cell)).collect::<Vec<_>>();
        self.partition(grouping).into_iter().map(open).filter(|cells| !cells.is_empty()).collect()
    }

    /// The number of a cell's box in reading order, on a board whose side is the number of columns.
    #[doc(hidden)]
    pub fn box_of(&self, cell: Cell) -> u32 {
        let side = self.columns().max(1) as u32;
        let rows = (1..=side.isqrt()).rfind(|&rows| side.is_multiple_of(rows)).unwrap_or(1);
        cell.row / rows * rows + cell.column / (side / rows)
    }

    /// All the cells with each key, in the order of their first ones.
    fn gathered(&self, key: impl Fn(Cell) -> Option<u32>) -> Vec<Vec<Cell>> {
        let (cells, keys): (Vec<Cell>, Vec<u32>) = self.cells().filter_map(|cell| Some((cell, key(cell)?))).unzip();
        let mut groups: Vec<Vec<Cell>> = Vec::new();
        for (cell, number) in cells.into_iter().zip(numbered_in_order(keys)) {
            groups.resize(groups.len().max(number as usize + 1), Vec::new());
            groups[number as usize].push(cell);
        }
        groups
    }

    fn partition(&self, grouping: Grouping) -> Vec<Vec<Cell>> {
        let Some(step) = Self::line_step(grouping) else {
            return self
                .gathered(|cell| Some(self.region(cell).filter(|_| grouping == Grouping::Region).unwrap_or(u32::MAX)));
        };
        // No step goes upwards or leftwards along a row, so a line is met at its first cell, unless it is a ring.
        let mut is_met = vec![false; self.len()];
        let mut lines = Vec::new();
        for first in self.cells() {
            let is_new = |&cell: &Cell| !std::mem::replace(&mut is_met[self.index(cell)], true);
            let mut line: Vec<Cell> =
                successors(Some(first), |&cell| self.step(cell, step)).take_while(is_new).collect();
            line.sort_unstable();
            lines.extend((!line.is_empty()).then_some(line));
        }
        lines
    }

    fn clued_lines(&self, line: Grouping) -> Vec<Group> {
        let clue = |first: Cell| match line {
            Grouping::Row => self.clues()?.rows.get(&first.row).cloned(),
            _ => self.clues()?.columns.get(&first.column).cloned(),
        };
        self.partition(line).into_iter().map(|cells| Group { clue: clue(cells[0]), cells }).collect()
    }

    /// One after each closed cell, even if it is empty, and one from the edge.
    fn stretches(&self, step: Step) -> Vec<Group> {
        let from = |first: Option<Cell>| successors(first, |&cell| self.open_step(cell, step)).collect();
        let clue = |cell: Cell| {
            let numbers = &self.clue(cell)?.numbers;
            let number = if step == Step::COLUMN { numbers.first() } else { numbers.last() };
            Some(Clue::of([(*number?)?]))
        };
        let stretch = |cell: Cell| match self.is_open(cell) {
            false => Some(Group { cells: from(self.open_step(cell, step)), clue: clue(cell) }),
            true if self.step(cell, step.reversed()).is_none() => Some(Group { cells: from(Some(cell)), clue: None }),
            true => None,
        };
        self.cells().filter_map(stretch).collect()
    }

    fn spans(&self, step: Step) -> Vec<Vec<Cell>> {
        let span = |first: Cell| {
            let mut cells = vec![first];
            let second = self.open_step(first, step).filter(|&second| self.region(second) != self.region(first))?;
            for cell in successors(Some(second), |&cell| self.open_step(cell, step)) {
                cells.push(cell);
                if self.region(cell) != self.region(second) {
                    return Some(cells);
                }
            }
            None
        };
        self.open_cells().filter_map(span).collect()
    }

    fn blocks(&self, rows: u32, columns: u32) -> Vec<Vec<Cell>> {
        let steps = || (0..rows as i32).flat_map(|row| (0..columns as i32).map(move |column| Step(row, column)));
        self.open_cells().filter_map(|corner| steps().map(|step| self.open_step(corner, step)).collect()).collect()
    }

    fn sight(&self, from: Cell, piece: &Piece) -> Vec<Cell> {
        let mut cells: Vec<Cell> = piece.all_leaps().filter_map(|leap| self.step(from, leap)).chain([from]).collect();
        for step in piece.rides().iter().flat_map(|&ride| [ride, ride.reversed()]) {
            let ray = successors(self.step(from, step), |&cell| self.step(cell, step));
            cells.extend(ray.take_while(|&cell| cell != from && self.terrain(cell) != Some(Terrain::Wall)));
        }
        cells.sort_unstable();
        cells.dedup();
        cells
    }
}
