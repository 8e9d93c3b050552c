//! The search for shapes with numbers of copies: exact cover with ranges, restarted often.
//!
//! A puzzle has many solutions, but a search that starts badly can be lost for long.

use std::ops::ControlFlow;

use qipan_model::{Control, Range, Result};
use qipan_solver::exact_cover::{End, Problem, RangeSearch};
use qipan_solver::optimise::Standing;
use qipan_solver::random::Random;

use super::MAX_GAPS;
use super::laying::Laying;

/// The steps of a short run, for each entry of the options.
const STEPS_PER_ENTRY: u64 = 32;
/// The first round's short runs. One long run then gets as many steps as they had.
const RESTARTS: u64 = 4;

impl Laying<'_> {
    /// The packings of just so many cells, if exact cover suits them. Each bare cell is an option after the tiles.
    fn covering(&self, cells: usize) -> Option<Problem> {
        let gaps = self.open() - cells;
        let lays_every_copy = self.worth.tile.tiles.supply() == cells;
        if gaps > MAX_GAPS {
            return lays_every_copy.then(|| self.problem(Range::AT_MOST_ONE, true));
        }
        let mut problem = self.problem(Range::EXACTLY_ONE, lays_every_copy);
        for cell in (0..self.open() as u32).filter(|_| gaps > 0) {
            problem.options.push([(cell, 0), (problem.items as u32, 0)]);
        }
        problem.ranges.push(Range::at_most(gaps as u32));
        problem.items += 1;
        problem.primary += 1;
        Some(problem)
    }

    /// Looks for a packing that reaches the bound, and lowers that for as long as it shows that there is none.
    /// For the fewest tiles it looks for any tiling, until one is known.
    pub fn search_with_restarts(&self, round: u32, standing: &mut Standing, control: &Control) -> Result<()> {
        let fewest = self.worth.fewest;
        let is_idle = |standing: &Standing| standing.is_closed() || (fewest && standing.best.is_some());
        while !is_idle(standing) && !self.worth.weights.is_given() {
            let cells = if fewest { self.open() } else { self.most_cells(standing) };
            if cells < self.worth.least_cells() {
                standing.close();
                break;
            }
            let Some(problem) = self.covering(cells) else { break };
            let end = restarting(&problem, round, control, |options| {
                standing.offer_chosen(&self.tiles_of(options));
                if is_idle(standing) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })?;
            match end {
                End::Exhausted if fewest => standing.close(),
                End::Exhausted => self.rule_out(cells, standing),
                End::Stopped | End::OverBudget => break,
            }
        }
        Ok(())
    }
}

/// One round of short runs, and then a long one.
fn restarting(
    problem: &Problem,
    round: u32,
    control: &Control,
    mut found: impl FnMut(&[u32]) -> ControlFlow<()>,
) -> Result<End> {
    let mut search = RangeSearch::new(problem);
    let mut random = Random::new(round.into());
    let short = STEPS_PER_ENTRY * (problem.options.items().len() as u64 + 1);
    let restarts = RESTARTS << round;
    for budget in (0..restarts).map(|_| short).chain([short.saturating_mul(restarts)]) {
        control.check()?;
        match search.run(budget, Some(&mut random), control, &mut found)? {
            End::OverBudget => {}
            end => return Ok(end),
        }
    }
    Ok(End::OverBudget)
}
