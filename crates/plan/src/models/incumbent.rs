//! The best answer so far of a hard optimisation, for when it is stopped.

use std::cell::RefCell;

use super::{Fallback, bounded};
use qipan_model::{Answer, Control, Number, Result, Solution};

pub struct Incumbent<'a> {
    answer: RefCell<Answer>,
    /// For tiles: the cells of a full tiling.
    open_cells: Option<usize>,
    control: &'a Control,
}

impl<'a> Incumbent<'a> {
    /// Starts from the empty solution, under a plain bound.
    pub fn new(nothing: Solution, bound: Number, open_cells: Option<usize>, control: &'a Control) -> Self {
        let answer = Answer { complete: open_cells.map(|open| open == 0), ..bounded(nothing, Number::ZERO, bound) };
        control.report_best(&answer);
        Self { answer: answer.into(), open_cells, control }
    }

    pub fn lower_bound_to(&self, bound: Number) {
        let mut answer = self.answer.borrow_mut();
        if Some(bound) < answer.bound {
            answer.bound = Some(bound);
        }
    }

    /// Keeps whichever of the value and the bound is an improvement.
    pub fn offer(&self, value: Number, bound: Option<Number>, solution: impl FnOnce() -> Solution) {
        if let Some(bound) = bound {
            self.lower_bound_to(bound);
        }
        let mut answer = self.answer.borrow_mut();
        if Some(value) > answer.value {
            let solution = solution();
            if let Solution::Tiles(tiles) = &solution {
                answer.complete = self.open_cells.map(|open| open == tiles.items().len());
            }
            answer.value = Some(value);
            answer.solution = Some(solution);
        }
        self.control.report_best(&answer);
    }

    /// The search's outcome, or this if the search was stopped before it had as much.
    pub fn or(self, outcome: Result<Answer>) -> Result<Answer> {
        Fallback::for_most(self.answer.into_inner()).or(outcome)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use qipan_model::{Error, Phrase, Status};

    fn number(value: usize) -> Option<Number> {
        Some(value.into())
    }

    fn bounded(value: usize) -> Result<Answer> {
        Ok(Answer { value: number(value), bound: number(9), ..Answer::new(Status::Bounded) })
    }

    /// The status, value and bound after some offers of a value and a bound.
    fn after(offers: &[(usize, usize)], outcome: Result<Answer>) -> Result<(Status, Option<Number>, Option<Number>)> {
        let control = Control::default();
        let nothing = || Solution::Cells(Vec::new());
        let incumbent = Incumbent::new(nothing(), 9.into(), None, &control);
        for &(value, bound) in offers {
            incumbent.offer(value.into(), number(bound), nothing);
        }
        incumbent.or(outcome).map(|answer| (answer.status, answer.value, answer.bound))
    }

    #[test]
    fn a_stopped_search_leaves_the_best_value_and_the_best_bound() {
        let stopped = || Err(Error::stopped(Phrase::EMPTY));
        assert_eq!(after(&[(3, 8), (2, 6), (1, 7)], stopped()).unwrap(), (Status::Bounded, number(3), number(6)));
        assert_eq!(after(&[(3, 8), (2, 3)], stopped()).unwrap(), (Status::Optimal, number(3), None));
        assert!(after(&[(3, 3)], Err(Error::input(Phrase::EMPTY))).is_err());
    }

    #[test]
    fn an_unfinished_search_counts_only_if_it_has_as_much() {
        assert_eq!(after(&[(3, 8)], bounded(2)).unwrap(), (Status::Bounded, number(3), number(8)));
        assert_eq!(after(&[(3, 8)], bounded(4)).unwrap(), (Status::Bounded, number(4), number(8)));
        assert_eq!(after(&[(3, 3)], bounded(3)).unwrap(), (Status::Optimal, number(3), None));
    }
}
