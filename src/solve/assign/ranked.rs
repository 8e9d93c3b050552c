//! `list assign`: the assignments from the best on.

use super::{capacities, named, survey};
use crate::engine::assignment::{self, Listed, Outcome};
use crate::model::{Assign, Control, Groups, Hand, Number, Result, Scope, phrase};
use crate::solve::Sink;

/// Floats are ranked on a grid with this many more bits than the largest has.
const EXTRA_BITS: i32 = 37;
/// The costs in 128 bits, once for the ranking and once for the first optimum.
const BYTES_PER_PAIR: f64 = 72.0;

pub fn list(assign: &Assign, control: &Control, found: Sink) -> Result<()> {
    let matrix = assign.matrix();
    let costs = &assign.costs;
    control.reserve(BYTES_PER_PAIR * matrix.len() as f64, phrase!("the list"))?;
    let largest = survey::of_floats(&matrix)?.map(|survey| survey.high.max(-survey.low));
    let unit = largest.map(|largest| Number::grid_step(largest * 0.5f64.powi(EXTRA_BITS)));
    let exact = |cost: Number| {
        let cost = if assign.maximize { -cost } else { cost };
        unit.map_or(cost.as_integer().unwrap_or(0), |unit| (cost.to_f64() / unit) as i128)
    };
    let limit = assign.pair_threshold().map_or(0, exact);
    let mut pairs = Groups::default();
    for row in 0..costs.size(Hand::Left) {
        pairs.push(costs.allowed(row).map(|(column, index)| (column, exact(costs.values().get(index)) - limit)));
    }
    let table = Listed { columns: costs.size(Hand::Right), pairs };
    let capacities = capacities(assign);
    let scope = matrix.effective_scope(assign.scope);
    let is_any_size = scope == Scope::AnySize;
    let Outcome::Solved(best, _) =
        assignment::with_capacities(&table, &capacities, assign.filled_side(), scope, control)?
    else {
        return Ok(());
    };
    assignment::in_order(&table.pairs, &capacities, is_any_size, &best.pairs, control, |pairs| {
        found(named(assign, pairs))
    })
}
