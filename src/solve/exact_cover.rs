//! `exact-cover`: one solution of a user's problem, or their number.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::count::{Counting, NO_SYMMETRY};
use super::{Plan, Planned, refuse_forced};
use crate::engine::exact_cover::{Problem, Search};
use crate::engine::job::Pace;
use crate::model::{
    Algorithm, Answer, Basis, Control, Count, ExactCover, Explanation, Options, Result, Solution, Status,
};

const METHOD: &str = "dancing cells, branching on the item with the fewest options";

pub(super) fn plan<'a>(question: &ExactCover, options: &Options, control: &Control) -> Planned<'a> {
    refuse_forced(options, "exact cover")?;
    options.algorithm.require(&[Algorithm::Dlx])?;
    Count::check_modulus(question.modulus)?;
    let problem = problem(question, control)?;
    if !question.count {
        return Ok(Box::new(Arc::new(problem)));
    }
    let mut counting = Counting::new(size(&problem));
    counting.notes.push(METHOD.into());
    counting.is_search = true;
    counting.warnings.extend((!options.symmetry).then(|| NO_SYMMETRY.into()));
    let recipe = problem.plan_count(None, &mut counting.job);
    Ok(Box::new(counting.with_recipe(recipe, question.modulus)))
}

pub(super) fn problem(question: &ExactCover, control: &Control) -> Result<Problem> {
    control.reserve(64.0 * question.options.items().len() as f64, "the options")?;
    let sorted = |option: &[(u32, u32)]| {
        let mut option = option.to_vec();
        option.sort_unstable();
        option
    };
    Ok(Problem {
        primary: question.primary,
        items: question.items.len(),
        options: question.options.iter().map(sorted).collect(),
    })
}

pub(super) fn solution(options: &[u32]) -> Solution {
    let mut options = options.to_vec();
    options.sort_unstable();
    Solution::Options(options)
}

fn size(problem: &Problem) -> String {
    format!(
        "exact cover of {} primary and {} secondary items by {} options",
        problem.primary,
        problem.items - problem.primary,
        problem.options.len()
    )
}

impl Plan for Arc<Problem> {
    fn explain(&self, _: &Control) -> Result<Explanation> {
        let explanation =
            Explanation { memory: Some(64.0 * self.options.items().len() as f64), ..Explanation::default() };
        Ok(explanation.fact("Model", size(self)).fact("Method", METHOD).fact("Time", "exponential at worst"))
    }

    fn run(&self, control: &Control) -> Result<Answer> {
        let mut answer = Answer { basis: Some(Basis::ExactSearch), ..Answer::new(Status::Infeasible) };
        Search::new(self.clone()).run(u64::MAX, &Pace::alone(control), |options| {
            answer = Answer { solution: Some(solution(options)), ..Answer::valued(options.len()) };
            ControlFlow::Break(())
        })?;
        Ok(answer)
    }
}
