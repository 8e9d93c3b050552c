//! Colourings: a variable for each open cell, and constraints from each rule.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::memo::Memo;
use super::sites::Sites;
use super::{Form, lines, windows};
use qipan_model::{
    Board, Cell, Colourings, Condition, Control, Coordinates, Error, Position, Result, Score, Scoring, Step, View,
    phrase,
};
use qipan_solver::system::{System, TableDiagrams};

/// A score's number among the rules, or among the tallies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Rule(usize),
    Tally(usize),
}

impl Role {
    pub fn all(colourings: &Colourings) -> impl Iterator<Item = (Self, &Score)> {
        let rules = colourings.rules.iter().enumerate();
        let tallies = colourings.tallies.iter().enumerate().map(|(number, tally)| (Self::Tally(number), tally));
        rules.filter_map(|(number, rule)| Some((Self::Rule(number), rule.score()?))).chain(tallies)
    }

    pub fn is_tally(self) -> bool {
        matches!(self, Self::Tally(_))
    }

    /// What a value adds to the total, unless it rules the colouring out.
    pub fn outcome(self, value: i64) -> Option<i64> {
        if self.is_tally() { Some(value) } else { (value != 0).then_some(0) }
    }
}

/// What has been worked out for one list of rules and tallies, kept from one board to the next.
#[derive(Default)]
pub struct RuleTables {
    pub(super) windows: Memo<windows::Key, windows::FactorRule>,
    pub(super) lines: Memo<lines::Key, Rc<[i64]>>,
    pub diagrams: RefCell<TableDiagrams>,
    read: RefCell<FxHashMap<Role, u16>>,
}

impl RuleTables {
    pub(super) fn note_read(&self, role: Role, flags: u16) {
        if flags != 0 {
            *self.read.borrow_mut().entry(role).or_default() |= flags;
        }
    }

    /// The flags of the coordinates that a score has read so far.
    pub fn read_by(&self, role: Role) -> u16 {
        self.read.borrow().get(&role).copied().unwrap_or(0)
    }
}

/// A colouring's constraints as they are added. The variables are the open cells in reading order.
pub struct SystemBuilder<'a> {
    pub board: &'a Board,
    pub colourings: &'a Colourings,
    /// The variables' values are the colours below this.
    pub colours: u8,
    pub form: Form,
    pub tables: &'a RuleTables,
    pub control: &'a Control,
    pub system: System,
    pub variable_of: Vec<u32>,
}

impl SystemBuilder<'_> {
    pub fn fill(&mut self) -> Result<()> {
        let Self { board, colourings, colours, .. } = *self;
        self.reserve()?;
        self.variable_of = vec![0; board.len()];
        let sites = Sites::new(board);
        for cell in board.open_cells() {
            self.variable_of[board.index(cell)] = self.system.add_variable(sites.of(cell), colours.into());
        }
        for (&cell, &fixed) in board.fixed() {
            for colour in (0..colours).filter(|&colour| colour != fixed) {
                self.system.nogoods.push([(self.variable_of[board.index(cell)], colour.into())]);
            }
        }
        if colourings.from_one {
            for variable in 0..self.system.len() as u32 {
                self.system.nogoods.push([(variable, 0)]);
            }
        }
        if colours == 0 {
            return Ok(());
        }
        for (number, rule) in colourings.rules.iter().enumerate() {
            match &rule.0 {
                Condition::Run { length, steps } => self.at_each_cell(|builder, cell| {
                    builder.add_runs(cell, *length, steps);
                    Ok(())
                }),
                Condition::Avoid(patterns) => self.at_each_cell(|builder, cell| {
                    builder.add_patterns(cell, patterns);
                    Ok(())
                }),
                Condition::Score(score) => self.add_score(score, Role::Rule(number)),
            }?;
        }
        let mut tallies = colourings.tallies.iter().enumerate();
        tallies.try_for_each(|(number, tally)| self.add_score(tally, Role::Tally(number)))
    }

    fn reserve(&self) -> Result<()> {
        let board = self.board;
        let of_score = |score: &Score| 4 * score.steps().len() + 4;
        let of_rule = |condition: &Condition| match condition {
            Condition::Run { length, steps } => {
                (*length).min(board.rows().max(board.columns())) as usize * steps.len() * usize::from(self.colours)
            }
            Condition::Avoid(patterns) => patterns.iter().map(Vec::len).sum(),
            Condition::Score(score) => of_score(score),
        };
        let rules = self.colourings.rules.iter().map(|rule| of_rule(&rule.0));
        let for_each_cell: f64 = rules.chain(self.colourings.tallies.iter().map(of_score)).map(|own| own as f64).sum();
        let literals = board.checked_len()? as f64 * for_each_cell;
        self.control.reserve(System::bytes(board.len(), literals as usize), phrase!("the constraints"))?;
        if literals > f64::from(u32::MAX / 2) {
            return Err(Error::limit(phrase!("the constraints read more than 2^31 cells in all")));
        }
        Ok(())
    }

    fn at_each_cell(&mut self, mut add: impl FnMut(&mut Self, Cell) -> Result<()>) -> Result<()> {
        self.control.check()?;
        for (number, cell) in self.board.open_cells().enumerate() {
            self.control.check_at(number)?;
            add(self, cell)?;
        }
        Ok(())
    }

    fn add_runs(&mut self, start: Cell, length: u64, steps: &[Step]) {
        let mut nogood = Vec::new();
        for cells in steps.iter().filter_map(|&step| run(self.board, start, step, length)) {
            for colour in 0..self.colours.into() {
                nogood.clear();
                nogood.extend(cells.iter().map(|&cell| (self.variable_of[self.board.index(cell)], colour)));
                self.system.forbid(&mut nogood);
            }
        }
    }

    fn add_patterns(&mut self, cell: Cell, patterns: &[Vec<(Step, Option<u8>)>]) {
        for pattern in patterns {
            let at = |step: Step| self.variable_at(cell, step);
            if pattern.iter().all(|&(step, _)| at(step).is_some()) {
                let named = pattern.iter().filter_map(|&(step, colour)| Some((at(step)?, colour?.into())));
                let mut nogood = named.collect();
                self.system.forbid(&mut nogood);
            }
        }
    }

    fn add_score(&mut self, score: &Score, role: Role) -> Result<()> {
        match &score.0 {
            Scoring::Window(window) => self.at_each_cell(|builder, cell| builder.add_window(window, role, cell)),
            Scoring::Line(line) => self.add_lines(line, role),
        }
    }

    pub(super) fn variable_at(&self, cell: Cell, step: Step) -> Option<u32> {
        self.board.open_step(cell, step).map(|cell| self.variable_of[self.board.index(cell)])
    }

    pub(super) fn place_in_sweep(&self, variable: u32) -> (i32, i32) {
        let site = self.system.variables[variable as usize].site.0;
        if self.form.sweep.is_some_and(|sweep| sweep.sideways) { (site.1, site.0) } else { (site.0, site.1) }
    }

    pub(super) fn coordinates(&self, cell: Cell, line_length: usize) -> Coordinates {
        Position::coordinates(self.board, cell, self.colourings.colours, line_length)
    }

    /// A bit for each slot that has a variable.
    pub(super) fn open_slots(variables: &[Option<u32>]) -> u64 {
        variables.iter().zip(0..).map(|(variable, slot)| u64::from(variable.is_some()) << slot).sum()
    }

    /// With colour 0 in each slot that has a variable.
    pub(super) fn blank_view(steps: &Arc<[Step]>, variables: &[Option<u32>], position: Arc<Position>) -> View {
        let colours = variables.iter().map(|variable| variable.map_or(View::NO_CELL, |_| 0)).collect();
        View { steps: steps.clone(), colours, state: 0, position }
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
