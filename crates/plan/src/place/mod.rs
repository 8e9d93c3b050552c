//! `place`: set the fixed pieces aside, then pick the model that the piece allows.

mod hard;
mod leapers;
mod riders;
mod totals;
mod unique;

use std::borrow::Cow;

use super::emit::free_cells;
use super::models::{Conflicts, Crossings, Weights};
use super::{Plan, Planned};
use qipan_model::{
    Algorithm, Answer, Cell, Control, Error, Explanation, Number, Options, Place, Result, Solution, phrase,
};

pub(super) fn plan<'a>(place: &'a Place, options: &'a Options, control: &Control) -> Planned<'a> {
    if place.unique && place.weights.as_ref().is_some_and(|weights| weights.is_float()) {
        return Err(Error::input(phrase!("--unique needs integer weights, since floats may tie only by rounding")));
    }
    match (totals::are_idle(place), place.unique) {
        (false, _) => totals::plan(place, options),
        (true, true) => unique::plan(place, options, control),
        (true, false) => plan_plain(place, options, control),
    }
}

/// For a placement with no totals, and no question of a second.
fn plan_plain<'a>(place: &'a Place, options: &'a Options, control: &Control) -> Planned<'a> {
    let Place { piece, board, .. } = place;
    let free = free_cells(board, piece)?;
    let weights = Weights::new(place.weights.as_ref(), &free, options)?;
    let lost = match &free {
        Cow::Owned(free) if options.forced => {
            board.open_cells().filter(|cell| !free.is_open(*cell) && !board.fixed().contains_key(cell)).collect()
        }
        _ => Vec::new(),
    };
    let rest: Box<dyn Plan> = if let (&[first, second], []) = (piece.rides(), piece.leaps()) {
        weights.require_matching(options, &[Algorithm::KuhnMunkres])?;
        Box::new(riders::Riders { crossings: Crossings::new(free, [first, second], control)?, weights, options })
    } else if piece.rides().is_empty()
        && let Some(conflicts) = Conflicts::new(&free, piece, control)?
    {
        weights.require_matching(options, &[])?;
        Box::new(leapers::Leapers { conflicts, weights, options })
    } else {
        hard::plan(free.into_owned(), piece, weights, options)?
    };
    Ok(Box::new(WithFixed { place, lost, rest }))
}

/// A plan for the free cells, with the fixed pieces put back and the weights added up.
struct WithFixed<'a> {
    place: &'a Place,
    /// The open cells that are neither fixed nor free.
    lost: Vec<Cell>,
    rest: Box<dyn Plan + 'a>,
}

impl Plan for WithFixed<'_> {
    fn explain(&self, control: &Control) -> Result<Explanation> {
        let explanation = self.rest.explain(control)?;
        Ok(match self.place.board.fixed().len() {
            0 => explanation,
            fixed => explanation
                .fact(phrase!("Fixed"), phrase!("{fixed}; they and the cells that they attack are left out", fixed)),
        })
    }

    fn run(&self, control: &Control) -> Result<Answer> {
        let weigh = |cells: &[Cell]| cells.iter().map(|&cell| self.place.weight(cell)).sum::<Number>();
        let fixed: Vec<Cell> = self.place.board.fixed().keys().copied().collect();
        let weight = weigh(&fixed);
        let complete = move |answer| with_fixed(answer, &fixed, weight);
        let mut answer = complete(self.rest.run(&control.completing_best(complete.clone()))?);
        if let Some(structure) = &mut answer.structure {
            add_cells(&mut structure.never, &self.lost);
        }
        // Float weights were rounded for the search.
        if let Some(Solution::Cells(cells)) = &answer.solution {
            answer.value = Some(weigh(cells));
        }
        Ok(answer)
    }
}

fn with_fixed(mut answer: Answer, fixed: &[Cell], weight: Number) -> Answer {
    let forced = answer.structure.as_mut().map(|structure| &mut structure.forced);
    for solution in answer.solution.iter_mut().chain(forced) {
        add_cells(solution, fixed);
    }
    answer.value = answer.value.map(|value| value + weight);
    answer.bound = answer.bound.map(|bound| bound + weight);
    answer
}

fn add_cells(solution: &mut Solution, more: &[Cell]) {
    if let Solution::Cells(cells) = solution {
        cells.extend(more);
        cells.sort();
    }
}
