//! Colourings up to renaming in so many colours that hardly any draw has them in order.
//!
//! Burnside's lemma run backwards (Dixon and Wilf): among the pairs of a renaming and a colouring that it keeps,
//! every class is as common. A renaming keeps the colourings that use only the colours that it fixes.

use num_bigint::BigUint;
use num_traits::Zero;

use super::Offer;
use crate::engine::random::Random;
use crate::model::{Control, Result, Solution};
use crate::solve::count::ranked::Ranked;
use crate::solve::count::renamings::{Renaming, renamings};
use crate::solve::count::searches::{Solutions, in_order};
use crate::solve::emit::{Form, Model, RuleTables};

/// Up to this many colourings for a class, they are drawn until one is in order, as seeds always have been.
const MOST_FOR_A_CLASS: u32 = 100_000_000;

pub fn sampler<'a>(solutions: &'a Solutions, control: &'a Control) -> Result<Offer<'a>> {
    let source = solutions.model.source;
    if !source.subject.is_up_to_renaming() {
        return Ok(Offer::DoesNotApply);
    }
    let renamings = renamings(source.subject, 1)?;
    let order: BigUint = renamings.iter().map(|renaming| &renaming.times).sum();
    if order <= MOST_FOR_A_CLASS.into() {
        return Ok(Offer::DoesNotApply);
    }
    let rule_tables = RuleTables::default();
    // For each kind of renaming, from the identity: the colourings that one keeps, and the pairs up to its last.
    let mut kinds: Vec<(Ranked, BigUint)> = Vec::new();
    let mut pairs = BigUint::ZERO;
    for Renaming { images, times } in renamings {
        let form = Form { colours: Some(images.len() as u8), ..Form::default() };
        let ranked =
            Ranked::new(&Model::emit(source, form, &rule_tables, control)?.system, solutions.measure, control)?;
        pairs += times * ranked.total();
        kinds.push((ranked, pairs.clone()));
    }
    if pairs.is_zero() || *kinds[0].0.total() <= &pairs / order * MOST_FOR_A_CLASS {
        return Ok(Offer::DoesNotApply);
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
