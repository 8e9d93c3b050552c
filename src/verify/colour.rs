//! Colourings, against each of their rules in turn.

use std::collections::{BTreeMap, BTreeSet};

use super::geometry::open_step;
use super::{Arithmetic, Check, Rules, require, totals, wrong_proof, wrong_solution};
use crate::model::{Answer, Board, Cell, Colour, Condition, Number, Solution, Step, Test};

/// A colour for each open cell.
struct Painting<'a> {
    board: &'a Board,
    colours: &'a [Option<u8>],
}

impl Painting<'_> {
    fn colour(&self, cell: Cell) -> u8 {
        self.colours[self.board.index(cell)].unwrap_or(0)
    }

    fn beside(&self, cell: Cell, by: Step) -> Option<u8> {
        open_step(self.board, cell, by).map(|other| self.colour(other))
    }

    /// A run that comes round to its start goes on for ever.
    fn starts_run(&self, start: Cell, by: Step, length: u64) -> bool {
        let mut at = start;
        for _ in 1..length {
            match open_step(self.board, at, by) {
                Some(next) if next == start => break,
                Some(next) if self.colour(next) == self.colour(start) => at = next,
                _ => return false,
            }
        }
        true
    }

    fn check(&self, condition: &Condition, cell: Cell) -> Check {
        let passes = |test: &Test, colours: &[u8]| test.0(colours).map_err(|error| error.to_string());
        match condition {
            Condition::Run { length, steps } => {
                let has_run = steps.iter().any(|&by| self.starts_run(cell, by, *length));
                require!(!has_run, "a run of {length} starts at {cell}");
            }
            Condition::Avoid(patterns) => {
                let matches = |&(by, wanted): &(Step, Option<u8>)| {
                    self.beside(cell, by).is_some_and(|colour| wanted.is_none_or(|wanted| wanted == colour))
                };
                let appears = patterns.iter().any(|pattern| pattern.iter().all(matches));
                require!(!appears, "a pattern to avoid appears at {cell}");
            }
            Condition::Block { cells, test } => {
                if let Some(block) = cells.iter().map(|&by| self.beside(cell, by)).collect::<Option<Vec<u8>>>() {
                    require!(passes(test, &block)?, "the block at {cell} breaks a rule");
                }
            }
            Condition::Cell { neighbours, test } => {
                let mut colours: Vec<u8> = neighbours.iter().filter_map(|&by| self.beside(cell, by)).collect();
                colours.sort_unstable();
                colours.insert(0, self.colour(cell));
                require!(passes(test, &colours)?, "the cell {cell} breaks a rule");
            }
        }
        Ok(())
    }
}

impl Rules for &Colour {
    fn worth(&self, solution: &Solution) -> Check<Number> {
        let Solution::Colours(rows) = solution else { return wrong_solution() };
        let board = &self.board;
        let is_board_sized =
            rows.len() as u64 == board.rows() && rows.iter().all(|row| row.len() as u64 == board.columns());
        require!(is_board_sized, "the colouring is not {}x{}, as the board is", board.rows(), board.columns());
        for (cell, &colour) in board.cells().zip(rows.items()) {
            let Some(colour) = colour else {
                require!(!board.is_open(cell), "the open cell {cell} has no colour");
                continue;
            };
            require!(board.is_open(cell), "{cell} has a colour, but is not an open cell");
            require!(self.colourings.range().contains(&colour.into()), "{cell} has {colour}, which is not a colour");
            require!(board.fixed_at(cell).is_none_or(|given| given == colour), "{cell} does not have its given colour");
        }
        let painting = Painting { board, colours: rows.items() };
        for rule in &self.colourings.rules {
            for cell in board.open_cells() {
                painting.check(&rule.0, cell)?;
            }
        }
        totals::check(&self.each, board, |cell| painting.colour(cell))?;
        Ok(solution.len().into())
    }

    fn limit(&self, _: &Answer, _: Arithmetic) -> Check<Number> {
        wrong_proof()
    }

    /// Colours that may be renamed are numbered as they first appear.
    fn identity(&self, solution: &Solution) -> Check<BTreeSet<String>> {
        let Solution::Colours(rows) = solution else { return wrong_solution() };
        let mut names = BTreeMap::new();
        let mut parts = BTreeSet::new();
        for (cell, colour) in self.board.cells().zip(rows.items()) {
            let Some(colour) = *colour else { continue };
            let name = if self.colourings.up_to_renaming { names.len() } else { colour.into() };
            parts.insert(format!("{} at {cell}", names.entry(colour).or_insert(name)));
        }
        Ok(parts)
    }
}
