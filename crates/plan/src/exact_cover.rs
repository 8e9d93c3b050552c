//! `exact-cover`: one solution of a user's problem, or their number.

use std::ops::ControlFlow;
use std::sync::Arc;

use num_bigint::BigUint;

use crate::count::{Counting, NO_SYMMETRY};
use crate::{Plan, Planned, Sink, refuse_forced};
use qipan_model::{
    Algorithm, Answer, Control, Count, ExactCover, Explanation, Options, Phrase, Result, Solution, Status, phrase,
    unless_refused,
};
use qipan_solver::exact_cover::{DancingCells, Problem, Remembered};
use qipan_solver::job::Monitor;
use qipan_solver::recipe;

const METHOD: Phrase = phrase!("dancing cells, branching on the item with the fewest options");
const REMEMBERING: Phrase =
    phrase!("a table of subproblems is tried, which wins if many partial covers leave the same one");
/// The table may try one option for this many likely steps of the search. Fewer wastes more time where it loses.
const SEARCH_STEPS_PER_TRY: f64 = 400.0;
/// So many take under a millisecond.
const LEAST_TRIES: u64 = 1 << 15;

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

    /// Shards and checkpoints need the search's parts.
    fn remembered(&self, control: &Control) -> Option<Remembered> {
        let is_allowed =
            self.options.algorithm == Algorithm::Auto && self.options.symmetry && control.ledger().is_none();
        is_allowed.then(|| Remembered::new(&self.problem, |_| 0)).flatten()
    }

    /// `None` if that has taken a fair share of what the search is likely to.
    fn count_by_remembering(&self, control: &Control) -> Result<Option<Answer>> {
        let Some(remembered) = self.remembered(control) else { return Ok(None) };
        let steps_per_try = if remembered.is_small() { 1.0 } else { SEARCH_STEPS_PER_TRY };
        let budget = DancingCells::new(self.problem.clone()).likely_work() / steps_per_try;
        let tally = unless_refused(remembered.count(LEAST_TRIES.max(budget as u64), &Monitor::alone(control)))?;
        let modulus = self.question.modulus;
        let count = tally.map(|tally| recipe::unsigned(tally.into_iter().sum::<BigUint>().into(), modulus));
        Ok(count.map(|count| Answer { count: Some(count), modulus, ..Answer::new(Status::Counted) }))
    }

    fn counting(&self) -> Counting {
        let mut counting = Counting::new(self.size());
        counting.notes.push(METHOD);
        counting.is_search = true;
        counting.warnings.extend((!self.options.symmetry).then_some(NO_SYMMETRY));
        let recipe = Problem::clone(&self.problem).plan_count(None, &mut counting.job);
        counting.with_recipe(recipe, self.question.modulus)
    }
}

impl Plan for Covering<'_> {
    fn explain(&self, control: &Control) -> Result<Explanation> {
        if self.question.count {
            let explanation = self.counting().explain(control)?;
            return Ok(if self.remembered(control).is_some() {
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
            return match self.count_by_remembering(control)? {
                Some(answer) => Ok(answer),
                None => self.counting().run(control),
            };
        }
        let mut answer = Answer::exhausted();
        self.list(control, &mut |solution| {
            let size = solution.len();
            answer = Answer { solution: Some(solution), ..Answer::valued(size) };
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
