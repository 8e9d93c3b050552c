//! A legal answer that is known before a search, and stands if the search ends early with nothing better.

use std::sync::Arc;

use qipan_model::{Answer, Basis, Control, ErrorKind, Number, Result, Solution, Status, phrase};

pub struct Fallback {
    pub answer: Answer,
    seeks_fewest: bool,
}

/// An answer with no proof, before it is known whether it meets its bound.
pub fn bounded(solution: Solution, value: Number, bound: Number) -> Answer {
    Answer {
        value: Some(value),
        bound: Some(bound),
        solution: Some(solution),
        basis: Some(Basis::ExactSearch),
        ..Answer::new(Status::Bounded)
    }
}

fn optimal_if_met(answer: Answer) -> Answer {
    if answer.value == answer.bound { Answer { status: Status::Optimal, bound: None, ..answer } } else { answer }
}

impl Fallback {
    pub fn for_most(answer: Answer) -> Self {
        Self { answer: optimal_if_met(answer), seeks_fewest: false }
    }

    pub fn for_fewest(answer: Answer) -> Self {
        Self { answer: optimal_if_met(answer), seeks_fewest: true }
    }

    /// Reports the fallback, and then runs a search whose reports and outcome are never worse.
    pub fn behind(
        fallback: Option<Self>,
        control: &Control,
        search: impl FnOnce(&Control) -> Result<Answer>,
    ) -> Result<Answer> {
        let Some(fallback) = fallback.map(Arc::new) else { return search(control) };
        control.report_best(&fallback.answer);
        let shared = fallback.clone();
        fallback.or(search(&control.completing_best(move |found| shared.joined_with(found))))
    }

    /// A search's outcome, with what this knows better. Past a limit, an empty solution says less than the refusal.
    fn or(&self, outcome: Result<Answer>) -> Result<Answer> {
        let is_empty = self.answer.solution.as_ref().is_none_or(|solution| solution.len() == 0);
        match outcome {
            Ok(found) => Ok(self.joined_with(found)),
            Err(error) if error.kind() == ErrorKind::Stopped => Ok(self.answer.clone()),
            Err(error) if error.kind() == ErrorKind::Limit && !is_empty => {
                let warning = phrase!("the search ended early: {error}", error = error.phrase());
                Ok(self.answer.clone().with_warnings([warning]))
            }
            Err(error) => Err(error),
        }
    }

    /// The better solution of the two, under the tighter bound unless the other has a proof.
    fn joined_with(&self, mut found: Answer) -> Answer {
        let own = &self.answer;
        if found.status != Status::Bounded {
            return found;
        } else if own.status == Status::Optimal {
            return own.clone();
        }
        if self.is_beyond(own.value, found.value) {
            found = Answer { value: own.value, solution: own.solution.clone(), complete: own.complete, ..found };
        }
        if found.proof.is_none() && self.is_beyond(found.bound, own.bound) {
            found = Answer { bound: own.bound, proof: own.proof.clone(), basis: own.basis, ..found };
        }
        optimal_if_met(found)
    }

    /// Whether one amount lies further in the direction that is sought.
    fn is_beyond(&self, one: Option<Number>, other: Option<Number>) -> bool {
        if self.seeks_fewest { one < other } else { one > other }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use qipan_model::{Error, Phrase};

    fn known(value: usize, bound: usize) -> Answer {
        bounded(Solution::Cells(Vec::new()), value.into(), bound.into())
    }

    fn after(fallback: Answer, outcome: Result<Answer>) -> Result<(Status, Option<Number>, Option<Number>)> {
        Fallback::for_most(fallback).or(outcome).map(|answer| (answer.status, answer.value, answer.bound))
    }

    fn number(value: usize) -> Option<Number> {
        Some(value.into())
    }

    #[test]
    fn a_stopped_search_leaves_what_was_known() {
        let stopped = || Err(Error::stopped(Phrase::EMPTY));
        assert_eq!(after(known(3, 6), stopped()).unwrap(), (Status::Bounded, number(3), number(6)));
        assert_eq!(after(known(3, 3), stopped()).unwrap(), (Status::Optimal, number(3), None));
        assert!(after(known(3, 3), Err(Error::input(Phrase::EMPTY))).is_err());
    }

    #[test]
    fn an_unfinished_search_counts_only_if_it_has_as_much() {
        assert_eq!(after(known(3, 8), Ok(known(2, 9))).unwrap(), (Status::Bounded, number(3), number(8)));
        assert_eq!(after(known(3, 8), Ok(known(4, 9))).unwrap(), (Status::Bounded, number(4), number(8)));
        assert_eq!(after(known(3, 3), Ok(known(3, 9))).unwrap(), (Status::Optimal, number(3), None));
    }
}
