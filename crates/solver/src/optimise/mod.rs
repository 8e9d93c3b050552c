//! The best solution of any system, and a second as good, by methods that take turns.
//!
//! No estimate tells which method will do. So each round gives them all twice the work of the last, and
//! a bad guess costs a constant factor. Work is counted in steps, so the result is the same on any machine.
//! A packing is first presolved into components, each of which has its own rounds.
//!
//! Invariant: `best` is a solution, and none but the excluded one is worth more than `bound`, which rests on
//! integers alone. Exponential at worst. Checked against exhaustive search.

mod finder;
mod packing;
mod problem;
mod program;
mod prover;
mod relax;
mod standing;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub use packing::Packing;
pub use problem::Problem;
pub use program::of_system as program_of;
pub use standing::Standing;

use super::linear::{Program, SCALE};
use finder::Finder;
use packing::Presolved;
use prover::Prover;
use qipan_core::{Control, Error, ErrorKind, Phrase, Result, phrase};

pub const LACKS_MEMORY: Phrase = phrase!("branch and bound needs more memory than the budget (--memory)");

/// The relaxation waits for a solution to compare with, but only until this round.
const LAST_ROUND_TO_RELAX: u32 = 4;
/// Past this round, work no longer doubles.
const MAX_DOUBLINGS: u32 = 32;

/// A method of the caller's own, which goes first in each round. On a system it also takes the place of clause
/// learning at first. On a packing it runs alone, before any presolve.
pub type OwnMethod<'a> = &'a mut (dyn FnMut(u32, &mut Standing, &Control) -> Result<()> + Send);

pub struct Optimiser {
    problem: Arc<Problem>,
    pub standing: Standing,
    /// The limit that ended the last run with its standing open, if one did.
    pub refusal: Option<Error>,
    /// The same problem in 0–1 variables, if it can be put so.
    pub program: Option<Arc<Program>>,
    /// The best known, for each of the program's rows.
    prices: Option<Vec<i128>>,
    finder: Finder,
    prover: Prover,
    presolve: Presolve,
}

/// Once it is done, the optimiser's rounds are those of the components.
enum Presolve {
    Off,
    /// Until the components are first needed.
    Pending,
    Done(Box<Presolved>),
}

impl Presolve {
    fn done(&self) -> Option<&Presolved> {
        if let Self::Done(presolved) = self { Some(presolved) } else { None }
    }
}

impl Optimiser {
    /// Nothing is worth more than `ceiling`.
    pub fn new(problem: Problem, ceiling: Option<i128>) -> Self {
        let problem = Arc::new(problem);
        Self {
            standing: Standing::new(&problem, ceiling),
            refusal: None,
            program: problem.program(None),
            prices: None,
            finder: Finder::default(),
            prover: Prover::default(),
            presolve: if problem.packing().is_some() { Presolve::Pending } else { Presolve::Off },
            problem,
        }
    }

    fn of_component(problem: Problem, prices: Vec<i128>) -> Self {
        let ceiling = prices.iter().sum::<i128>() / SCALE;
        Self { prices: Some(prices), presolve: Presolve::Off, ..Self::new(problem, Some(ceiling)) }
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
                Err(_) if self.standing.is_closed() => break,
                Err(error) if self.standing.best.is_some() => {
                    self.refusal = Some(error).filter(|error| error.kind() == ErrorKind::Limit);
                    break;
                }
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
            let lacks_memory = || Error::limit(phrase!("the search would need more memory than the budget (--memory)"));
            return Err(self.refusal.take().unwrap_or_else(lacks_memory));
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
        self.program = self.problem.program(first.best.as_deref());
        self.finder.exclude(first.best.as_deref().unwrap_or_default());
        self.prover = Prover::default();
        // The presolve keeps one optimum, and not every one.
        self.presolve = Presolve::Off;
        let outcome = self.run(own_method, control, |_| ());
        let second = std::mem::replace(&mut self.standing, first).best;
        outcome.map(|()| second)
    }

    /// Whether the budget has kept branch and bound from something that is still open.
    pub fn lacks_memory(&self) -> bool {
        let mut components = self.presolve.done().into_iter().flat_map(Presolved::components);
        !self.standing.is_closed() && (self.prover.lacks_memory || components.any(Self::lacks_memory))
    }

    /// How many nodes branch and bound has split.
    pub fn branchings(&self) -> u64 {
        let components = self.presolve.done().into_iter().flat_map(Presolved::components);
        self.prover.branchings + components.map(Self::branchings).sum::<u64>()
    }

    fn presolved(&mut self, control: &Control) -> Result<Option<(&mut Presolved, &mut Standing)>> {
        if let (Presolve::Pending, Some(packing)) = (&self.presolve, self.problem.packing()) {
            let presolved = Presolved::new(packing, self.problem.tolerance, &self.standing, control)?;
            self.presolve = Presolve::Done(Box::new(presolved));
        }
        let Presolve::Done(presolved) = &mut self.presolve else { return Ok(None) };
        Ok(Some((presolved, &mut self.standing)))
    }

    fn round(&mut self, round: u32, mut own_method: Option<&mut OwnMethod>, control: &Control) -> Result<()> {
        if let Some(own_method) = own_method.take_if(|_| self.problem.packing().is_some()) {
            own_method(round, &mut self.standing, control)?;
        }
        if self.standing.is_closed() {
            return Ok(());
        } else if let Some((presolved, standing)) = self.presolved(control)? {
            return presolved.round(round, standing, control);
        }
        let is_due = round >= LAST_ROUND_TO_RELAX || (round > 0 && self.standing.best.is_some());
        if is_due && !self.prover.is_relaxed {
            self.relax(control);
        }
        match self.find_and_prove(round, own_method, control) {
            // With no room for clauses, the other methods may still do.
            Err(error) if error.kind() == ErrorKind::Limit && self.prover.may_close(round) => Ok(()),
            // Annealing alone could never close the gap.
            Ok(()) if self.problem.packing().is_some() && self.prover.lacks_memory && !self.prover.may_close(round) => {
                Err(Error::limit(LACKS_MEMORY))
            }
            outcome => outcome,
        }
    }

    /// The finder has the last word: once it closes the standing, the prover is stopped and its work ignored.
    fn find_and_prove(&mut self, round: u32, own_method: Option<&mut OwnMethod>, control: &Control) -> Result<()> {
        let Self { problem, standing, program, prices, finder, prover, .. } = self;
        let is_closed = Arc::new(AtomicBool::new(standing.is_closed()));
        let proving = control.clone().stop_when({
            let is_closed = is_closed.clone();
            move || is_closed.load(Relaxed)
        });
        let mut rival = standing.clone();
        let branchings = prover.branchings;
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
            Ok(())
        };
        let (found, ()) = rayon::join(find, || prover.turn(problem, program.as_deref(), round, &mut rival, &proving));
        if standing.is_closed() {
            prover.branchings = branchings;
        } else {
            standing.merge(rival);
        }
        if standing.is_closed() {
            prover.drop_tree();
        }
        found
    }
}
