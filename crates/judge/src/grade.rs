//! Compares a person's own solution with the optimum, and finds a small change that improves it.

use crate::swaps::changes;
use qipan_model::{Answer, Control, Error, Message, Number, Options, Question, Result, Solution, ToPhrase, phrase};
use qipan_plan::solve_with;
use qipan_verify as verify;

/// The result of [`grade`].
#[derive(Clone, Debug, PartialEq)]
pub enum Grade {
    /// The solution breaks a rule, for this reason.
    Illegal(Message),
    /// It is legal and optimal, with this value.
    Optimal(Number),
    /// It is legal, and the search stopped before it found a better one or ruled one out.
    Undecided {
        /// Its value.
        value: Number,
        /// No solution is better than this.
        bound: Number,
    },
    /// It is legal, but can be improved.
    Improvable {
        /// Its value.
        value: Number,
        /// The best value found.
        best: Number,
        /// The solution after the change.
        improved: Solution,
        /// What the change takes away, in words.
        remove: Vec<Message>,
        /// What it adds.
        add: Vec<Message>,
    },
}

/// Solves the question, and compares `solution` with the result.
///
/// # Errors
/// As [`solve_with`], or if the question is a count.
pub fn grade(question: &Question, solution: &Solution, options: &Options, control: &Control) -> Result<Grade> {
    question.validate()?;
    let value = match verify::worth(question, solution) {
        Ok(value) => value,
        Err(fault) => return Ok(Grade::Illegal(fault.into())),
    };
    if question.takes_any_solution() {
        return Ok(Grade::Optimal(value));
    }
    let answer = solve_with(question, &Options { value_only: false, ..options.clone() }, control)?;
    let Answer { value: Some(best), solution: Some(optimum), bound, .. } = answer else {
        return Err(Error::input(phrase!("this question has no optimum")));
    };
    // A cheaper assignment with too few pairs is no better, and no small change is offered for it.
    let must_be_full = matches!(question, Question::Assign(assign) if assign.pair_threshold().is_none());
    let is_short = must_be_full && solution.len() < optimum.len();
    let beats = |one: Number, other: Number| if question.seeks_fewest() { one < other } else { one > other };
    let ties = verify::ties_with(question, solution, &optimum).unwrap_or(false);
    let beats_unfinished_search = bound.is_some() && beats(value, best);
    if !is_short && (ties || beats_unfinished_search) {
        return Ok(match bound {
            Some(bound) if beats(bound, value) => Grade::Undecided { value, bound },
            _ => Grade::Optimal(value),
        });
    }

    let gains = |candidate: &Solution| {
        verify::worth(question, candidate).is_ok_and(|worth| worth != value && (worth > value) == (best > value))
    };
    let small_change = if is_short { None } else { changes(question, solution, &optimum).into_iter().find(gains) };
    let improved = small_change.unwrap_or(optimum);
    let before = verify::parts(solution);
    let after = verify::parts(&improved);
    let remove = before.difference(&after).map(|part| part.to_phrase().into()).collect();
    let add = after.difference(&before).map(|part| part.to_phrase().into()).collect();
    Ok(Grade::Improvable { value, best, improved, remove, add })
}
