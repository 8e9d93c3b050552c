//! `exact-cover`: one solution of a user's problem, or their number.

use std::ops::ControlFlow;
use std::sync::Arc;

use crate::count::{Counting, NO_SYMMETRY};
use crate::{Plan, Planned, Sink, refuse_forced};
use qipan_model::{
    Algorithm, Answer, Control, Count, ExactCover, Explanation, Groups, Options, Phrase, Result, Solution, Status,
    Total, phrase, unless_refused,
};
use qipan_solver::exact_cover::{DancingCells, Problem};
use qipan_solver::frontier::sparse::Sweep;
use qipan_solver::frontier::{Measure, Profile};
use qipan_solver::job::Monitor;
use qipan_solver::system::System;

const METHOD: Phrase = phrase!("dancing cells, branching on the item with the fewest options");
const REMEMBERING: Phrase =
    phrase!("a table of subproblems is tried, which wins if many partial covers leave the same one");
/// The table may draw one arc for this many likely steps of the search. Fewer wastes more time where it loses.
const SEARCH_STEPS_PER_ARC: f64 = 2_500.0;
/// So many take under a millisecond.
const LEAST_ARCS: u64 = 1 << 14;
/// With a frontier up to this wide, the table is small whatever the options are.
const SMALL_BITS: f64 = 20.0;
const MAX_BITS: f64 = 512.0;

pub(super) fn plan<'a>(question: &'a ExactCover, options: &'a Options, control: &Control) -> Planned<'a> {
    refuse_forced(options, phrase!("exact cover"))?;
    options.algorithm.require(&[Algorithm::Dlx])?;
    Count::check_modulus(question.modulus)?;
    control.reserve(64.0 * question.options.items().len() as f64, phrase!("the options"))?;
    let sorted = |option: &[(u32, u32)]| {
        let mut option = option.to_vec();
        option.sort_unstable();
        option
    };
    let problem = Problem {
        primary: question.primary,
        items: question.items.len(),
        options: question.options.iter().map(sorted).collect(),
        ranges: question.ranges.clone(),
    };
    Ok(Box::new(Covering { question, options, problem: Arc::new(problem) }))
}

struct Covering<'a> {
    question: &'a ExactCover,
    options: &'a Options,
    problem: Arc<Problem>,
}

impl Covering<'_> {
    fn size(&self) -> Phrase {
        let Problem { primary, items, options, .. } = &*self.problem;
        phrase!(
            "exact cover of {primary} primary and {secondary} secondary items by {options} options",
            primary,
            secondary = items - primary,
            options = options.len()
        )
    }

    /// The problem as a system, with its options by variable and its frontier, if a sweep is worth a try.
    fn to_sweep(&self, control: &Control) -> Option<(System, Groups<u32>, f64)> {
        // Shards and checkpoints need the search's parts.
        let is_allowed =
            self.options.algorithm == Algorithm::Auto && self.options.symmetry && control.ledger().is_none();
        if !is_allowed || !self.problem.ranges.is_empty() {
            return None;
        }
        let (system, starting) = self.problem.to_system(|_| (0, 0), |_| 0);
        let bits = Profile::as_ordered(&system).bits;
        (bits <= MAX_BITS).then_some((system, starting, bits))
    }

    /// A limit error once that has taken a fair share of what the search is likely to.
    fn count_by_sweep(&self, control: &Control) -> Result<Option<Answer>> {
        let Some((mut system, starting, bits)) = self.to_sweep(control) else { return Ok(None) };
        system.diagrams = self.problem.colour_rules(&starting, control)?;
        let is_small = bits <= SMALL_BITS && system.diagrams.is_empty();
        let steps_per_arc = if is_small { 1.0 } else { SEARCH_STEPS_PER_ARC };
        let arcs = DancingCells::new(self.problem.clone()).likely_work() / steps_per_arc;
        let modulus = self.question.modulus;
        let sweep = Sweep::of_residuals(&system, Total::Any, &mut Default::default(), control)?;
        let tally = sweep.count(Measure::Total, modulus, LEAST_ARCS.max(arcs as u64), &Monitor::alone(control))?;
        Ok(Some(Answer { count: Some(tally.into_iter().sum()), modulus, ..Answer::new(Status::Counted) }))
    }

    fn counting(&self) -> Counting {
        let mut counting = Counting::new(self.size());
        counting.note_search(METHOD);
        counting.warnings.extend((!self.options.symmetry).then_some(NO_SYMMETRY));
        let recipe = Problem::clone(&self.problem).plan_count(None, &mut counting.job);
        counting.with_recipe(recipe, self.question.modulus)
    }
}

impl Plan for Covering<'_> {
    fn explain(&self, control: &Control) -> Result<Explanation> {
        if self.question.count {
            let explanation = self.counting().explain(control)?;
            return Ok(if self.to_sweep(control).is_some() {
                explanation.fact(phrase!("Rival"), REMEMBERING)
            } else {
                explanation
            });
        }
        let memory = Some(64.0 * self.problem.options.items().len() as f64);
        let explanation = Explanation { memory, ..Explanation::default() };
        Ok(explanation
            .fact(phrase!("Model"), self.size())
            .fact(phrase!("Method"), METHOD)
            .fact(phrase!("Time"), phrase!("exponential at worst")))
    }

    fn run(&self, control: &Control) -> Result<Answer> {
        if self.question.count {
            return match unless_refused(self.count_by_sweep(control))?.flatten() {
                Some(answer) => Ok(answer),
                None => self.counting().run(control),
            };
        }
        let mut answer = Answer::exhausted();
        self.list(control, &mut |solution| {
            answer = Answer::optimal(solution.len(), solution);
            ControlFlow::Break(())
        })?;
        Ok(answer)
    }

    fn list(&self, control: &Control, found: Sink) -> Result<()> {
        let show = |options: &[u32]| {
            let mut options = options.to_vec();
            options.sort_unstable();
            found(Solution::Options(options))
        };
        self.problem.search(u64::MAX, control, show).map(drop)
    }
}
