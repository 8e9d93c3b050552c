//! The best answer so far of a hard optimisation, for when it is stopped.

use std::cell::RefCell;

use crate::model::{Answer, Basis, Control, ErrorKind, Number, Result, Solution, Status};

pub struct Incumbent<'a> {
    answer: RefCell<Answer>,
    /// For tiles: the cells of a full tiling.
    open_cells: Option<usize>,
    control: &'a Control,
}

impl<'a> Incumbent<'a> {
    /// Starts from the empty solution, under a plain bound.
    pub fn new(nothing: Solution, bound: Number, open_cells: Option<usize>, control: &'a Control) -> Self {
        let answer = Answer {
            value: Some(Number::ZERO),
            bound: Some(bound),
            solution: Some(nothing),
            complete: open_cells.map(|open| open == 0),
            basis: Some(Basis::ExactSearch),
            ..Answer::new(Status::Bounded)
        };
        control.report_best(&answer);
        Self { answer: answer.into(), open_cells, control }
    }

    /// Keeps whichever of the value and the bound is an improvement.
    pub fn offer(&self, value: Number, bound: Option<Number>, solution: impl FnOnce() -> Solution) {
        let mut answer = self.answer.borrow_mut();
        if bound.is_some() && bound < answer.bound {
            answer.bound = bound;
        }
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
        let mut own = self.answer.into_inner();
        if own.value == own.bound {
            own = Answer { status: Status::Optimal, bound: None, ..own };
        }
        match outcome {
            Err(error) if error.kind() == ErrorKind::Stopped => Ok(own),
            Ok(found)
                if found.status == Status::Bounded && (found.value < own.value || own.status == Status::Optimal) =>
            {
                Ok(own)
            }
            outcome => outcome,
        }
    }
}
