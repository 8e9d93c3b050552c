//! Counts by the number of pieces or tiles.

use std::borrow::Cow;

use super::planner::Planner;
use super::residuals;
use crate::emit::{Form, Model, RuleTables};
use crate::route;
use qipan_model::{
    Answer, Colourings, Control, Count, Figure, Number, Options, Recipe, Result, Route, Routes, Sizes, Subject, Total,
    phrase,
};
use qipan_solver::frontier::Measure;
use qipan_solver::optimise::{Optimiser, Problem};

/// What a sweep must add up, beside `fixed` pieces.
pub fn measure(sizes: Sizes, fixed: usize) -> Measure {
    match sizes {
        Sizes::Any => Measure::Total,
        Sizes::Exactly(pieces) => Measure::BySize((pieces.min(u32::MAX.into()) as usize).saturating_sub(fixed)),
        Sizes::BySize | Sizes::Minimum => Measure::ALL_SIZES,
        Sizes::Maximum => Measure::Largest,
    }
}

/// The minimum is never swept for: `resolved` has found it.
pub fn select(recipe: Recipe, sizes: Sizes) -> Recipe {
    match sizes {
        Sizes::Any => recipe,
        Sizes::Exactly(pieces) => Recipe::OfSize(Box::new(recipe), pieces),
        Sizes::BySize | Sizes::Minimum => Recipe::BySize(Box::new(recipe)),
        Sizes::Maximum => Recipe::Largest(Box::new(recipe)),
    }
}

/// Whether the size to count is found by a search beforehand. The largest plain placements and routes need none.
pub fn needs_optimum(count: &Count) -> bool {
    let is_plain = matches!(count.subject, Subject::Placements(..) | Subject::Routes(..)) && count.each.is_empty();
    count.subject.sizes() == Sizes::Minimum || (count.subject.sizes() == Sizes::Maximum && !is_plain)
}

/// The same count with a number in place of the minimum or maximum, and that number if there is any solution.
pub fn resolved<'a>(count: &'a Count, control: &Control) -> Result<(Cow<'a, Count>, Option<i64>)> {
    let is_swept_for = count.subject.sizes() == Sizes::Maximum && !needs_optimum(count);
    if is_swept_for { Ok((Cow::Borrowed(count), None)) } else { at_optimum(count, control) }
}

/// The answer to a count, from that to the one that it was resolved into.
pub fn with_optimum(answer: Answer, optimum: Option<i64>) -> Answer {
    Answer { value: answer.value.or(optimum.map(|optimum| Number::Integer(optimum.into()))), ..answer }
}

/// As `resolved`, for a method that cannot find the largest placements by itself.
pub fn at_optimum<'a>(count: &'a Count, control: &Control) -> Result<(Cow<'a, Count>, Option<i64>)> {
    if !matches!(count.subject.total(), Total::Minimum | Total::Maximum) {
        return Ok((Cow::Borrowed(count), None));
    }
    let (subject, optimum) = match count.subject.colourings() {
        Some(colourings) => {
            let best =
                residuals::extreme(Planner::new(count, &RuleTables::default(), &Options::default(), &control.inner()))?
                    .integer();
            let best = best.map(|best| best as i64);
            (Subject::Colourings(Colourings { total: Total::Exactly(best.unwrap_or(0)), ..colourings.clone() }), best)
        }
        None => {
            let size = best_size(count, control)?;
            (count.subject.with_sizes(Sizes::Exactly(size.unwrap_or(0))), size.map(|size| size as i64))
        }
    };
    Ok((Cow::Owned(Count { subject, ..count.clone() }), optimum))
}

/// The fewest or the most pieces.
fn best_size(count: &Count, control: &Control) -> Result<Option<u64>> {
    control.begin(phrase!("searching for the best number of pieces"));
    let control = &control.inner().patient();
    if let Subject::Routes(routes @ Routes { figure: Figure::Path | Figure::Loop, many: false, .. }, sizes) =
        &count.subject
    {
        let longest = Route::new(routes.clone(), count.board.clone());
        return route::best_size(
            &Route { minimum: *sizes == Sizes::Minimum, each: count.each.clone(), ..longest },
            control,
        );
    }
    let model = Model::emit(count.into(), Form { cliques: true, ..Form::default() }, &RuleTables::default(), control)?;
    let fixed = model.fixed_pieces() as u64;
    let weights = vec![if count.subject.sizes() == Sizes::Minimum { -1 } else { 1 }; model.cells.len()];
    let mut optimiser = Optimiser::new(Problem::new(model.system, weights), None);
    optimiser.prove(control)?;
    let standing = optimiser.standing;
    Ok(standing.best.map(|_| fixed + standing.value.unsigned_abs() as u64))
}
