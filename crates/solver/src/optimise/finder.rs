//! The searches that are quickest to a solution: annealing for a packing, a set cover's own search, or else clause
//! learning.
//!
//! Invariant: what they find is a solution. Each gets the steps of its round. Checked against exhaustive search.

use std::ops::ControlFlow;

use super::problem::Form;
use super::{Problem, Standing};
use crate::clauses::{Clauses, Counter};
use crate::exact_cover::End;
use crate::linear::{CoverSearch, Program};
use crate::system::System;
use qipan_core::{Control, Result};

/// The caller's own method is seldom beaten, so clause learning starts this much later.
pub const ROUNDS_BEHIND_OWN_METHOD: u32 = 3;
/// The first round's work.
const CONFLICTS: u64 = 1_000;
const COVER_WORK: u64 = 1 << 19;
/// The most variables times counts in a counter of the value.
const MAX_COUNTER: usize = 1 << 20;

#[derive(Default)]
pub struct Finder {
    clauses: Option<Clauses>,
    /// Of the chosen variables, where they all weigh the same.
    counter: Option<Counter>,
    /// Whether the clauses rule out solutions for their value.
    is_tightened: bool,
}

impl Finder {
    /// Starts the search for a second solution, with what was learnt if that still holds.
    pub fn exclude(&mut self, first: &[u32]) {
        match &mut self.clauses {
            Some(clauses) if !self.is_tightened => clauses.forbid_solution(first),
            _ => *self = Self::default(),
        }
    }

    pub fn turn(
        &mut self,
        problem: &Problem,
        program: Option<&Program>,
        prices: Option<&[i128]>,
        round: u32,
        standing: &mut Standing,
        control: &Control,
    ) -> Result<()> {
        let system = match &problem.form {
            Form::System(system) => system,
            Form::Packing(packing) => {
                standing.offer_chosen(&packing.anneal(prices.unwrap_or_default(), round, standing.bound, control));
                return Ok(());
            }
        };
        match program.filter(|program| program.is_cover() && program.accepts.is_none()) {
            Some(program) if program.weights.len() > CoverSearch::MAX_VARIABLES => Ok(()),
            Some(program) => cover(program, prices.unwrap_or_default(), COVER_WORK << round, standing, control),
            None => self.learn(problem, system, CONFLICTS << round, standing, control),
        }
    }

    fn learn(
        &mut self,
        problem: &Problem,
        system: &System,
        conflicts: u64,
        standing: &mut Standing,
        control: &Control,
    ) -> Result<()> {
        let mut clauses = match self.clauses.take() {
            Some(clauses) => clauses,
            None => {
                let mut clauses = Clauses::new(system, control)?;
                clauses.keep_values_in_order(problem.renamed_variables);
                if let Some(excluded) = &standing.excluded {
                    clauses.forbid_solution(excluded);
                }
                clauses
            }
        };
        let end = clauses.search(conflicts, control, |clauses, values| {
            standing.offer(values.clone());
            if standing.is_closed() {
                return ControlFlow::Break(());
            }
            self.tighten(clauses, problem, &values, standing);
            ControlFlow::Continue(())
        })?;
        if end == End::Exhausted {
            standing.close();
        }
        self.clauses = Some(clauses);
        Ok(())
    }

    /// Rules out a solution that is not good enough, and as many others as can be said briefly.
    fn tighten(&mut self, clauses: &mut Clauses, problem: &Problem, values: &[u32], standing: &Standing) {
        self.is_tightened = true;
        let weights = &problem.weights;
        // A better solution must gain somewhere.
        let is_at_its_worst = |&(variable, value): &(u32, u32)| match weights
            .get(variable as usize)
            .map_or(0, |weight| weight.signum())
        {
            0 => false,
            sign => (sign > 0) == (value == 0),
        };
        clauses.forbid((0..).zip(values.iter().copied()).filter(is_at_its_worst));

        let Some(&weight) = weights.first().filter(|&&first| first != 0 && weights.iter().all(|&own| own == first))
        else {
            return;
        };
        let wanted = standing.to_beat() + 1;
        let farthest = if weight > 0 { standing.bound } else { wanted };
        let cap = (farthest / weight + 1) as usize;
        if self.counter.is_none() && weights.len().saturating_mul(cap) <= MAX_COUNTER {
            self.counter = clauses.counter(0..weights.len() as u32, cap);
        }
        match &self.counter {
            Some(counter) if weight > 0 => clauses.require_at_least(counter, ((wanted + weight - 1) / weight) as usize),
            Some(counter) => clauses.require_at_most(counter, (wanted / weight) as usize),
            None => {}
        }
    }
}

/// Looks for ever smaller covers.
fn cover(program: &Program, prices: &[i128], work: u64, standing: &mut Standing, control: &Control) -> Result<()> {
    let search = CoverSearch::new(program, prices);
    while !standing.is_closed() {
        let size = (-standing.to_beat() - 1) as usize;
        let end = search.run(size, false, work, control, |chosen| {
            standing.offer_chosen(chosen);
            ControlFlow::Break(())
        })?;
        match end {
            End::Exhausted => standing.close(),
            End::Stopped => {}
            End::OverBudget => break,
        }
    }
    Ok(())
}
