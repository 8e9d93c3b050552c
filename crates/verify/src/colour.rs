//! Colourings, against each of their rules in turn.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::geometry::open_step;
use crate::{Arithmetic, Check, Part, Rules, cut, require, totals, wrong_proof, wrong_solution};
use qipan_model::{
    Answer, Board, Cell, Colour, Colourings, Condition, Number, Phrase, Position, Proof, Rule, Score, Scoring,
    Solution, Step, Total, View, phrase,
};

/// A colour for each open cell.
struct Painting<'a> {
    board: &'a Board,
    colours: &'a [Option<u8>],
    /// The number of colours.
    palette: u8,
}

/// Where a score applies, by its first cell.
enum Place {
    Cell(Cell),
    Block(Cell),
    Line(Cell),
}

impl Place {
    fn breach(&self) -> Phrase {
        match self {
            Self::Cell(cell) => phrase!("the cell {cell} breaks a rule", cell),
            Self::Block(cell) => phrase!("the block at {cell} breaks a rule", cell),
            Self::Line(cell) => phrase!("the line from {cell} breaks a rule", cell),
        }
    }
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
        match condition {
            Condition::Run { length, steps } => {
                let has_run = steps.iter().any(|&by| self.starts_run(cell, by, *length));
                require!(!has_run, phrase!("a run of {length} starts at {cell}", length, cell));
            }
            Condition::Avoid(patterns) => {
                let matches = |&(by, wanted): &(Step, Option<u8>)| {
                    self.beside(cell, by).is_some_and(|colour| wanted.is_none_or(|wanted| wanted == colour))
                };
                let appears = patterns.iter().any(|pattern| pattern.iter().all(matches));
                require!(!appears, phrase!("a pattern to avoid appears at {cell}", cell));
            }
            Condition::Score(_) => {}
        }
        Ok(())
    }

    fn view(&self, steps: &Arc<[Step]>, cell: Cell, line_length: usize) -> View {
        let colours = steps.iter().map(|&by| self.beside(cell, by).map_or(View::NO_CELL, i16::from)).collect();
        let position = Position::new(Position::coordinates(self.board, cell, self.palette, line_length));
        View { steps: steps.clone(), colours, state: 0, position }
    }

    /// Each place where the score applies, with its value there.
    fn values(&self, score: &Score) -> Check<Vec<(Place, i64)>> {
        let mut values = Vec::new();
        match &score.0 {
            Scoring::Window(window) => {
                for cell in self.board.open_cells() {
                    let view = self.view(&window.steps, cell, 0);
                    if !window.is_block {
                        values.push((Place::Cell(cell), window.whole.formula.value(&view)?));
                    } else if !view.colours.contains(&View::NO_CELL) {
                        values.push((Place::Block(cell), window.whole.formula.value(&view)?));
                    }
                }
            }
            Scoring::Line(line) => {
                for cells in line.groupings.iter().flat_map(|&grouping| totals::groups(self.board, grouping)) {
                    let blind = |cell: Cell| self.view(&Arc::from([]), cell, cells.len());
                    let state_at = |cell: Cell, value: i64| {
                        let state = line.state(value)?;
                        state.ok_or_else(|| {
                            phrase!("the line from {start} is ruled out at {cell}", start = cells[0], cell)
                        })
                    };
                    let mut state = state_at(cells[0], line.start.value(&blind(cells[0]))?)?;
                    for &cell in &cells {
                        let view = View { state, ..self.view(&line.steps, cell, cells.len()) };
                        state = state_at(cell, line.next.value(&view)?)?;
                    }
                    let end = line.end.value(&View { state, ..blind(cells[cells.len() - 1]) })?;
                    values.push((Place::Line(cells[0]), end));
                }
            }
        }
        Ok(values)
    }

    /// Gives the total of the tallies.
    fn check_scores(&self, colourings: &Colourings) -> Check<i128> {
        for score in colourings.rules.iter().filter_map(Rule::score) {
            for (place, value) in self.values(score)? {
                require!(value != 0, place.breach());
            }
        }
        let mut total = 0;
        for tally in &colourings.tallies {
            total += self.values(tally)?.into_iter().map(|(_, value)| i128::from(value)).sum::<i128>();
        }
        if let Total::Exactly(wanted) = colourings.total {
            require!(total == wanted.into(), phrase!("the tallies add up to {total}, not {wanted}", total, wanted));
        }
        Ok(total)
    }
}

impl Rules for &Colour {
    fn worth(&self, solution: &Solution) -> Check<Number> {
        let Solution::Colours(rows) = solution else { return wrong_solution() };
        let board = &self.board;
        let is_board_sized =
            rows.len() as u64 == board.rows() && rows.iter().all(|row| row.len() as u64 == board.columns());
        require!(
            is_board_sized,
            phrase!(
                "the colouring is not {rows}x{columns}, as the board is",
                rows = board.rows(),
                columns = board.columns()
            )
        );
        for (cell, &colour) in board.cells().zip(rows.items()) {
            let Some(colour) = colour else {
                require!(!board.is_open(cell), phrase!("the open cell {cell} has no colour", cell));
                continue;
            };
            require!(board.is_open(cell), phrase!("{cell} has a colour, but is not an open cell", cell));
            require!(
                self.colourings.range().contains(&colour.into()),
                phrase!("{cell} has {colour}, which is not a colour", cell, colour)
            );
            require!(
                board.fixed_at(cell).is_none_or(|given| given == colour),
                phrase!("{cell} does not have its given colour", cell)
            );
        }
        let painting = Painting { board, colours: rows.items(), palette: self.colourings.colours };
        for rule in &self.colourings.rules {
            for cell in board.open_cells() {
                painting.check(&rule.0, cell)?;
            }
        }
        let total = painting.check_scores(&self.colourings)?;
        totals::check(&self.each, board, self.colourings.colours, |cell| painting.colour(cell))?;
        Ok(if self.seeks_best() { Number::Integer(total) } else { solution.len().into() })
    }

    fn limit(&self, answer: &Answer, _: Arithmetic) -> Check<Number> {
        let Some(Proof::Cut { flow }) = &answer.proof else { return wrong_proof() };
        cut::limit(self, flow)
    }

    /// Colours that may be renamed are numbered as they first appear.
    fn identity(&self, solution: &Solution) -> Check<BTreeSet<Part>> {
        let Solution::Colours(rows) = solution else { return wrong_solution() };
        let mut names = BTreeMap::new();
        let mut parts = BTreeSet::new();
        for (cell, colour) in self.board.cells().zip(rows.items()) {
            let Some(colour) = *colour else { continue };
            let name = if self.colourings.up_to_renaming { names.len() as u8 } else { colour };
            parts.insert(Part::Colour(cell, *names.entry(colour).or_insert(name)));
        }
        Ok(parts)
    }
}
