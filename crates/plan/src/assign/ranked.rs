//! `list assign`: the assignments from the best on, by their exact totals.

use super::binary::Binary;
use super::scaling::Scaling;
use super::{capacities, named};
use crate::Sink;
use qipan_graph::assignment::{self, Amount, Wide};
use qipan_model::{Assign, Control, Groups, Result, Scope, phrase};

pub fn list(assign: &Assign, control: &Control, found: Sink) -> Result<()> {
    let powers = Binary::powers(&assign.matrix());
    // Each width leaves 35 bits for sums, and the widest holds any float.
    match powers.len() {
        ..=92 => list_in::<i128>(assign, powers.start, control, found),
        93..=220 => list_in::<Wide<3>>(assign, powers.start, control, found),
        _ => list_in::<Wide<33>>(assign, powers.start, control, found),
    }
}

/// Every cost is a multiple of 2^`power`.
fn list_in<A: Amount>(assign: &Assign, power: i32, control: &Control, found: Sink) -> Result<()> {
    let matrix = &assign.matrix();
    let capacities = &capacities(assign);
    let scope = matrix.effective_scope(assign.scope);
    let scaling = Scaling { matrix, capacities, filled: assign.filled_side(), scope };
    let Some(best) = scaling.solve(|_, _| false, control)? else { return Ok(()) };

    // A growing list may take twice its length.
    control.reserve(2.0 * size_of::<(u32, A)>() as f64 * matrix.len() as f64, phrase!("the list"))?;
    let limit: A = Binary::limit(matrix).whole(power);
    let less_limit = |(column, cost): (u32, Binary)| (column, cost.whole::<A>(power) - limit);
    let offers: Groups<_> =
        (0..matrix.size[0]).map(|row| Binary::row(matrix, row).into_iter().map(less_limit)).collect();
    let is_any_size = scope == Scope::AnySize;
    assignment::in_order(&offers, capacities, is_any_size, &best.pairs, control, |pairs| found(named(assign, pairs)))
}
