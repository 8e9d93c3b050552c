//! Finds the plan that wrote a stored part or checkpoint, where today's choice is another.
//!
//! Format 1 names a count only by a digest of its plan. So each plan is made in turn, until one has that digest.

use qipan_model::{Algorithm, Result, Sizes};

use super::counting::Counting;
use super::methods::METHODS;
use super::planner::{Planner, Shrinking};
use super::tilings;
use crate::emit::Layouts;

pub fn plan_with_digest(planner: Planner, digest: &str) -> Option<Counting> {
    let planners =
        [Shrinking::Colours, Shrinking::Frontier, Shrinking::Nothing].map(|shrinking| Planner { shrinking, ..planner });
    let from_table = planners.into_iter().flat_map(|planner| METHODS.iter().map(move |method| (method.plan)(planner)));
    let plans = from_table.chain(std::iter::once_with(|| with_twins_apart(planner)));
    plans.filter_map(|plan| plan.ok()?).find(|counting| counting.digest() == digest)
}

/// Format 1 searches congruent single-use shapes in every order, and keeps the tilings that have them in their own.
fn with_twins_apart(Planner { count, options, control, .. }: Planner) -> Result<Option<Counting>> {
    let is_searched = matches!(options.algorithm, Algorithm::Auto | Algorithm::Dlx);
    let is_plain = !count.distinct && count.subject.sizes() == Sizes::Any && count.each.is_empty();
    let Some(tiles) = count.subject.tiles().filter(|_| is_searched && is_plain) else { return Ok(None) };
    let Some((layouts, filter)) = Layouts::with_twins_apart(&count.board, tiles, control)? else { return Ok(None) };
    let mut counting = Counting::new(tilings::MODEL);
    let recipe = tilings::search(layouts.problem, Some(filter), &mut counting);
    Ok(Some(counting.with_recipe(recipe, count.modulus)))
}
