//! Colourings: a variable for each open cell, and constraints from each rule.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::engine::frontier::{System, Table};
use crate::model::{Board, Cell, Colourings, Condition, Control, Error, Result, Step, Test};

type Imposer = Rc<dyn Fn(&mut System, Vec<u32>)>;

/// Emits the constraints of one list of rules, tabulating each test once.
#[derive(Default)]
pub struct RuleTables {
    /// By rule, number of colours and number of cells.
    tables: RefCell<FxHashMap<(usize, u8, usize), Imposer>>,
}

impl RuleTables {
    /// The variables are the open cells in reading order, and their values the colours below `colours`.
    pub fn system(&self, board: &Board, colourings: &Colourings, colours: u8, control: &Control) -> Result<System> {
        let literals = |condition: &Condition| match condition {
            Condition::Run { length, steps } => {
                (*length).min(board.rows().max(board.columns())) as usize * steps.len() * usize::from(colours)
            }
            Condition::Avoid(patterns) => patterns.iter().map(Vec::len).sum(),
            Condition::Block { cells, .. } | Condition::Cell { neighbours: cells, .. } => 4 * cells.len() + 4,
        };
        let literals =
            board.checked_len()? as f64 * colourings.rules.iter().map(|rule| literals(&rule.0) as f64).sum::<f64>();
        control.reserve(System::bytes(board.len(), literals as usize), "the constraints")?;
        if literals > f64::from(u32::MAX / 2) {
            return Err(Error::limit("the constraints read more than 2^31 cells in all"));
        }
        let (mut system, mut variable_of) = (System::default(), vec![0; board.len()]);
        board
            .open_cells()
            .for_each(|cell| variable_of[board.index(cell)] = system.add_variable(cell.into(), colours.into()));
        let variable = |cell: Cell| variable_of[board.index(cell)];
        for (&cell, &fixed) in board.fixed() {
            (0..colours)
                .filter(|&colour| colour != fixed)
                .for_each(|colour| system.nogoods.push([(variable(cell), colour.into())]));
        }
        if colourings.from_one {
            for variable in 0..system.len() as u32 {
                system.nogoods.push([(variable, 0)]);
            }
        }
        let mut nogood = Vec::new();
        for (number, rule) in colourings.rules.iter().enumerate().filter(|_| colours > 0) {
            control.check()?;
            for (number_of_cell, cell) in board.open_cells().enumerate() {
                control.check_at(number_of_cell)?;
                let at = |step: Step| board.open_step(cell, step).map(variable);
                match &rule.0 {
                    Condition::Run { length, steps } => {
                        for line in steps.iter().filter_map(|&step| run(board, cell, step, *length)) {
                            for colour in 0..colours.into() {
                                nogood.clear();
                                nogood.extend(line.iter().map(|&cell| (variable(cell), colour)));
                                system.forbid(&mut nogood);
                            }
                        }
                    }
                    Condition::Avoid(patterns) => {
                        for pattern in patterns.iter().filter(|pattern| pattern.iter().all(|cell| at(cell.0).is_some()))
                        {
                            system.forbid(
                                &mut pattern
                                    .iter()
                                    .filter_map(|&(step, colour)| Some((at(step)?, colour?.into())))
                                    .collect(),
                            );
                        }
                    }
                    Condition::Block { cells, test } => {
                        if let Some(scope) = cells.iter().map(|&step| at(step)).collect::<Option<Vec<u32>>>() {
                            self.imposer((number, colours, scope.len()), test, false, control)?(&mut system, scope);
                        }
                    }
                    Condition::Cell { neighbours, test } => {
                        let mut scope: Vec<u32> = [variable(cell)]
                            .into_iter()
                            .chain(neighbours.iter().filter_map(|&step| at(step)))
                            .collect();
                        scope[1..].sort_unstable();
                        self.imposer((number, colours, scope.len()), test, true, control)?(&mut system, scope);
                    }
                }
            }
        }
        Ok(system)
    }

    /// With `unordered`, the test sees all colours but the first in ascending order, so it runs
    /// once for each multiset.
    fn imposer(&self, key: (usize, u8, usize), test: &Test, unordered: bool, control: &Control) -> Result<Imposer> {
        if let Some(known) = self.tables.borrow().get(&key) {
            return Ok(known.clone());
        }
        let (mut verdicts, mut sorted) = (FxHashMap::<Vec<u8>, bool>::default(), Vec::new());
        let table = Table::new(key.1.into(), key.2, control, |colours| {
            if !unordered {
                return test.0(colours);
            }
            colours.clone_into(&mut sorted);
            sorted[1..].sort_unstable();
            if !verdicts.contains_key(&sorted) {
                verdicts.insert(sorted.clone(), test.0(&sorted)?);
            }
            Ok(verdicts[&sorted])
        })?;
        Ok(self.tables.borrow_mut().entry(key).or_insert(Rc::new(System::imposer(table))).clone())
    }
}

/// The cells of a run from `start`, if they are all open. One that comes round to its start just repeats.
fn run(board: &Board, start: Cell, step: Step, length: u64) -> Option<Vec<Cell>> {
    let mut cells = vec![start];
    while (cells.len() as u64) < length {
        match board.open_step(cells[cells.len() - 1], step)? {
            next if next == start => break,
            next => cells.push(next),
        }
    }
    Some(cells)
}
