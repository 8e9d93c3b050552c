//! Scores on lines: a diagram with a level for each cell.

use std::rc::Rc;
use std::sync::Arc;

use super::colourings::{Role, SystemBuilder};
use super::memo::tabulate;
use qipan_model::{Cell, Error, ErrorKind, Formula, Grouping, Line, Phrase, Position, Result, View, phrase};
use qipan_solver::system::{Diagram, Inputs, Table};

/// What the next states depend on, beside the position.
#[derive(PartialEq, Eq, Hash)]
pub struct Key {
    role: Role,
    colours: u8,
    /// A bit for each slot that has an open cell.
    open: u64,
    state: i64,
}

impl SystemBuilder<'_> {
    pub(super) fn add_lines(&mut self, line: &Line, role: Role) -> Result<()> {
        for &grouping in &line.groupings {
            for cells in self.board.groups(grouping).iter() {
                self.control.check()?;
                let added = self.add_line(line, role, grouping, cells);
                added.map_err(|error| match error.kind() {
                    ErrorKind::Limit => Error::limit(phrase!(
                        "the state along a {grouping} is too large: {error}; bound it, as with % or min",
                        grouping = Phrase::noun(grouping.name()),
                        error = error.phrase()
                    )),
                    _ => error,
                })?;
            }
        }
        Ok(())
    }

    fn add_line(&mut self, line: &Line, role: Role, grouping: Grouping, cells: &[Cell]) -> Result<()> {
        let variables_at = |&cell: &Cell| line.steps.iter().map(|&step| self.variable_at(cell, step)).collect();
        let mut levels: Vec<Vec<Option<u32>>> = cells.iter().map(variables_at).collect();
        let inputs = |variables: &Vec<Option<u32>>| {
            let variables = variables.iter().flatten().count();
            Ok(Inputs { variables, tuples: Table::len(self.colours.into(), variables)? })
        };
        let inputs = levels.iter().map(inputs).collect::<Result<Vec<Inputs>>>()?;
        let start = self.at_end_of_line(&*line.start, role, 0, (cells[0], cells.len()))?;
        let start = line.state(start)?.unwrap_or(Line::RULED_OUT);
        let next = |level: usize, &state: &i64| {
            if state == Line::RULED_OUT {
                return Ok(vec![None; inputs[level].tuples]);
            }
            let values = self.next_states(line, role, state, &levels[level], (cells[level], cells.len()))?;
            values.iter().map(|&value| line.state(value)).collect()
        };
        let last = (cells[cells.len() - 1], cells.len());
        let end = |&state: &i64| match state {
            Line::RULED_OUT => Ok(None),
            _ => Ok(role.outcome(self.at_end_of_line(&*line.end, role, state, last)?)),
        };
        let mut diagram = if self.form.sweep.is_some_and(|sweep| sweep.is_strip && sweep.is_along(grouping)) {
            // It tries states at cells that they may never get to, where a fault is not the rule's.
            Diagram::steady(&inputs, start, next, end, self.control).map_err(|error| match error.kind() {
                ErrorKind::Input => Error::limit(error.phrase()),
                _ => error,
            })?
        } else {
            Diagram::new(&inputs, start, next, end, self.control)?
        };
        let is_against_sweep =
            grouping == Grouping::Antidiagonal && self.form.sweep.is_some_and(|sweep| sweep.sideways);
        // Unless it can be reversed, the sweep holds the line's cells until it has them all.
        if is_against_sweep && let Ok(reversed) = diagram.reversed(self.control) {
            diagram = reversed;
            levels.reverse();
        }
        self.system.diagrams.push((levels.into_iter().flatten().flatten().collect(), Arc::new(diagram)));
        Ok(())
    }

    fn at_end_of_line(&self, formula: &dyn Formula, role: Role, state: i64, (cell, len): (Cell, usize)) -> Result<i64> {
        let position = Position::new(self.coordinates(cell, len));
        let view = View { steps: Arc::new([]), colours: Vec::new(), state, position };
        let value = formula.value(&view)?;
        self.tables.note_read(role, view.position.read());
        Ok(value)
    }

    /// One for each colouring of the variables.
    fn next_states(
        &self,
        line: &Line,
        role: Role,
        state: i64,
        variables: &[Option<u32>],
        (cell, len): (Cell, usize),
    ) -> Result<Rc<[i64]>> {
        let key = Key { role, colours: self.colours, open: Self::open_slots(variables), state };
        let (states, read) = self.tables.lines.get(key, self.coordinates(cell, len), |position| {
            let view = View { state, ..Self::blank_view(&line.steps, variables, position) };
            let slots: Vec<usize> = (0..variables.len()).filter(|&slot| variables[slot].is_some()).collect();
            let mut states = Vec::new();
            tabulate(&*line.next, view, &slots, self.colours, &mut |values| {
                states.extend(values);
                Ok(())
            })?;
            Ok(states.into())
        })?;
        self.tables.note_read(role, read);
        Ok(states)
    }
}
