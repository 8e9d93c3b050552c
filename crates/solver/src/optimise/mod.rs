//! The best solution of any system, and a second as good, by methods that take turns.
//!
//! No estimate tells which method will do. So each round gives them all twice the work of the last, and
//! a bad guess costs a constant factor. Work is counted in steps, so the result is the same on any machine.
//!
//! Invariant: `best` is a solution, and none but the excluded one is worth more than `bound`, which rests on
//! integers alone. Checked against exhaustive search.

mod finder;
mod program;
mod prover;
mod standing;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub use program::of_system as program_of;
pub use standing::Standing;

use super::linear::{Background, MAX_ENTRIES, Program, Relaxation};
use crate::system::System;
use finder::Finder;
use prover::Prover;
use qipan_core::{Control, Error, ErrorKind, Result, phrase};

/// The relaxation waits for a solution to compare with, but only until this round.
const LAST_ROUND_TO_RELAX: u32 = 4;
/// Past this round, work no longer doubles.
const MAX_DOUBLINGS: u32 = 32;

pub struct Problem {
    pub system: System,
    /// What each of the first variables adds if it is 1. Only the others may have more than two values.
    pub weights: Vec<i128>,
    /// A value is taken to reach a bound that is within this share of it.
    pub tolerance: f64,
    /// How many of the first variables have values whose names do not matter.
    pub renamed_variables: usize,
}

impl Problem {
    pub fn new(system: System, weights: Vec<i128>) -> Self {
        Self { system, weights, tolerance: 0.0, renamed_variables: 0 }
    }
}

/// A method of the caller's own, which goes first in each round, and takes the place of clause learning at first.
pub type OwnMethod<'a> = &'a mut (dyn FnMut(u32, &mut Standing, &Control) -> Result<()> + Send);

pub struct Optimiser {
    problem: Arc<Problem>,
    pub standing: Standing,
    /// The same problem in 0–1 variables, if it can be put so.
    program: Option<Arc<Program>>,
    /// The relaxation's, for each item of the system and then each nogood.
    prices: Option<Vec<i128>>,
    finder: Finder,
    prover: Prover,
}

impl Optimiser {
    /// Nothing is worth more than `ceiling`.
    pub fn new(problem: Problem, ceiling: Option<i128>) -> Self {
        let problem = Arc::new(problem);
        let standing = Standing::new(&problem, ceiling);
        let program = program::of(&problem, None);
        Self { problem, standing, program, prices: None, finder: Finder::default(), prover: Prover::default() }
    }

    /// Works until the standing is closed, or it is time to settle. `report` hears of each round.
    ///
    /// It fails only if it must end with no solution and no proof that there is none.
    pub fn run(
        &mut self,
        mut own_method: Option<OwnMethod>,
        control: &Control,
        report: impl Fn(&Standing),
    ) -> Result<()> {
        let control = &control.impatient();
        let mut round = 0;
        while !self.standing.is_closed() {
            report(&self.standing);
            match control.check().and_then(|()| self.round(round, own_method.as_mut(), control)) {
                Err(_) if self.standing.best.is_some() || self.standing.is_closed() => break,
                outcome => outcome?,
            }
            round = MAX_DOUBLINGS.min(round + 1);
        }
        Ok(())
    }

    /// As `run`, but it fails unless the standing is closed.
    pub fn prove(&mut self, control: &Control) -> Result<()> {
        self.run(None, control, |_| ())?;
        if !self.standing.is_closed() {
            control.impatient().check()?;
            return Err(Error::limit(phrase!("the search would need more memory than the budget (--memory)")));
        }
        Ok(())
    }

    /// After `run` has proved an optimum: another as good, if there is one.
    pub fn second(&mut self, own_method: Option<OwnMethod>, control: &Control) -> Result<Option<Vec<u32>>> {
        if let Some(known) = self.standing.second.clone() {
            return Ok(known);
        }
        let rival = self.standing.for_a_second();
        let first = std::mem::replace(&mut self.standing, rival);
        self.program = program::of(&self.problem, first.best.as_deref());
        self.finder.exclude(first.best.as_deref().unwrap_or_default());
        self.prover = Prover::default();
        let outcome = self.run(own_method, control, |_| ());
        let second = std::mem::replace(&mut self.standing, first).best;
        outcome.map(|()| second)
    }

    /// The relaxation's prices, which are worked out now if the search did without.
    pub fn prices(&mut self, control: &Control) -> Option<(&Program, &[i128])> {
        if self.prices.is_none() {
            self.relax(control);
        }
        self.program.as_deref().zip(self.prices.as_deref())
    }

    fn relax(&mut self, control: &Control) {
        let fits = |program: &Arc<Program>| {
            program.rows.items().len() <= MAX_ENTRIES && program.relaxation_bytes() <= control.room() as f64
        };
        self.prover.is_relaxed = true;
        let Some(program) = self.program.clone().filter(fits) else { return };
        let solving = Background::start(&program, {
            let program = program.clone();
            let control = control.inner();
            move || Relaxation::solve(&program, &control)
        });
        if let Some(relaxation) = solving.wait(control).flatten() {
            let prices = relaxation.prices(&program);
            self.standing.lower_bound_to(program.bound(&prices));
            self.prices = Some(prices);
            self.prover.plant(program, relaxation, control);
        }
    }

    /// The finder has the last word: once it closes the standing, the prover is stopped and its work ignored.
    fn round(&mut self, round: u32, own_method: Option<&mut OwnMethod>, control: &Control) -> Result<()> {
        let is_due = round >= LAST_ROUND_TO_RELAX || (round > 0 && self.standing.best.is_some());
        if is_due && !self.prover.is_relaxed {
            self.relax(control);
        }
        let Self { problem, standing, program, prices, finder, prover } = self;
        let is_closed = Arc::new(AtomicBool::new(false));
        let proving = control.clone().stop_when({
            let is_closed = is_closed.clone();
            move || is_closed.load(Relaxed)
        });
        let mut rival = standing.clone();
        let find = || {
            let mut own_round = Some(round);
            if let Some(own_method) = own_method {
                own_method(round, standing, control)?;
                own_round = round.checked_sub(finder::ROUNDS_BEHIND_OWN_METHOD);
            }
            if let Some(round) = own_round.filter(|_| !standing.is_closed()) {
                finder.turn(problem, program.as_deref(), prices.as_deref(), round, standing, control)?;
            }
            is_closed.store(standing.is_closed(), Relaxed);
            Ok::<(), Error>(())
        };
        let (found, ()) = rayon::join(find, || prover.turn(problem, program.as_deref(), round, &mut rival, &proving));
        if !standing.is_closed() {
            standing.merge(rival);
        }
        match found {
            // With no room for clauses, the other methods may still do.
            Err(error) if error.kind() == ErrorKind::Limit && prover.may_close(round) => Ok(()),
            outcome => outcome,
        }
    }
}
