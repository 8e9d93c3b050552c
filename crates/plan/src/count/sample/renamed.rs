//! Colourings up to renaming in so many colours that few draws have them in order.
//!
//! Burnside's lemma run backwards (Dixon and Wilf): among the pairs of a renaming and a colouring that it keeps,
//! every class is as common. A renaming keeps the colourings that use only the colours that it fixes.

use num_bigint::BigUint;
use num_traits::Zero;

use super::Offer;
use crate::count::ranked::Ranked;
use crate::count::renamings::{Renaming, renamings};
use crate::count::searches::{Solutions, in_order};
use crate::emit::{Form, Model, RuleTables};
use qipan_model::{Control, Result, Solution};
use qipan_solver::random::Random;

/// Up to this many renamings, colourings are drawn until one is in order.
const FEW_RENAMINGS: u32 = 24;

pub fn sampler<'a>(solutions: &'a Solutions, control: &'a Control) -> Result<Offer<'a>> {
    let source = solutions.model.source;
    if !source.subject.is_up_to_renaming() {
        return Ok(Offer::DoesNotApply);
    }
    let renamings = renamings(source.subject, 1)?;
    let order: BigUint = renamings.iter().map(|renaming| &renaming.times).sum();
    if order <= FEW_RENAMINGS.into() {
        return Ok(Offer::DoesNotApply);
    }
    let rule_tables = RuleTables::default();
    // For each kind of renaming, from the identity: the colourings that one keeps, and the pairs up to its last.
    let mut kinds: Vec<(Ranked, BigUint)> = Vec::new();
    let mut pairs = BigUint::ZERO;
    for Renaming { images, times } in renamings {
        let form = Form { colours: Some(images.len() as u8), sweep: solutions.model.sweep, ..Form::default() };
        let ranked = Ranked::new(&Model::emit(source, form, &rule_tables, control)?, solutions.measure, control)?;
        pairs += times * ranked.total();
        kinds.push((ranked, pairs.clone()));
    }
    if pairs.is_zero() {
        return Ok(Offer::NoSolution);
    }
    Ok(Offer::Draws(Box::new(move |random: &mut Random| {
        let pair = random.below(&pairs);
        let (ranked, _) = &kinds[kinds.partition_point(|(_, end)| *end <= pair)];
        Ok(match solutions.model.solution(&ranked.values(&random.below(ranked.total()))) {
            Solution::Colours(rows) => {
                let colours = in_order(rows.items().to_vec());
                Solution::Colours((0..rows.len()).map(|row| colours[rows.span(row)].to_vec()).collect())
            }
            other => other,
        })
    })))
}
