//! Counts by the number of pieces or tiles.

use std::borrow::Cow;

use super::residuals;
use crate::engine::frontier::Measure;
use crate::engine::optimise::{Optimiser, Problem};
use crate::model::{Colourings, Control, Count, Number, Recipe, Result, Sizes, Subject, Total};
use crate::solve::emit::{Form, Model, RuleTables};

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

/// Whether the size to count is found by a search beforehand. Only the largest plain placements need none.
pub fn needs_optimum(count: &Count) -> bool {
    let is_plain = matches!(count.subject, Subject::Placements(..)) && count.each.is_empty();
    count.subject.sizes() == Sizes::Minimum || (count.subject.sizes() == Sizes::Maximum && !is_plain)
}

/// The same count with a number in place of the minimum or maximum, and that number if there is any solution.
pub fn resolved<'a>(count: &'a Count, control: &Control) -> Result<(Cow<'a, Count>, Option<u64>)> {
    if let Some((count, _)) = at_best_total(count, control)? {
        return Ok((Cow::Owned(count), None));
    }
    if needs_optimum(count) { at_optimum(count, control) } else { Ok((Cow::Borrowed(count), None)) }
}

/// For colourings with the least or greatest total: the count with that total, and its value if there is one.
pub fn at_best_total(count: &Count, control: &Control) -> Result<Option<(Count, Option<Number>)>> {
    let is_best = |colourings: &&Colourings| matches!(colourings.total, Total::Minimum | Total::Maximum);
    let Some(colourings) = count.subject.colourings().filter(is_best) else { return Ok(None) };
    let value = residuals::count(count, &RuleTables::default(), &control.inner())?.value;
    let total = Total::Exactly(if let Some(Number::Integer(best)) = value { best as i64 } else { 0 });
    let subject = Subject::Colourings(Colourings { total, ..colourings.clone() });
    Ok(Some((Count { subject, ..count.clone() }, value)))
}

/// As `resolved`, for a method that cannot find the largest placements by itself.
pub fn at_optimum<'a>(count: &'a Count, control: &Control) -> Result<(Cow<'a, Count>, Option<u64>)> {
    if !matches!(count.subject.sizes(), Sizes::Minimum | Sizes::Maximum) {
        return Ok((Cow::Borrowed(count), None));
    }
    let control = &control.inner().patient();
    let model = Model::emit(count.into(), Form { cliques: true, ..Form::default() }, &RuleTables::default(), control)?;
    let fixed = model.fixed_pieces() as u64;
    let weights = vec![if count.subject.sizes() == Sizes::Minimum { -1 } else { 1 }; model.system.len()];
    let mut optimiser = Optimiser::new(Problem::new(model.system, weights), None);
    optimiser.prove(control)?;
    let standing = optimiser.standing;
    let size = standing.best.map(|_| fixed + standing.value.unsigned_abs() as u64);
    let subject = count.subject.with_sizes(Sizes::Exactly(size.unwrap_or(0)));
    Ok((Cow::Owned(Count { subject, ..count.clone() }), size))
}
