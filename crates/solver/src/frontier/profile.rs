//! How wide the frontier is along one order of the variables.
//!
//! Invariant: widths are in fixed point, so mirrored orders tie exactly on every platform. Takes time linear in the
//! constraints. It chooses the order of a sweep, on which seeded samples and stored work depend.
//! Checked through the sweeps.

use crate::system::System;
use qipan_core::Groups;

/// One bit, in fixed point.
const BIT: i64 = 1024;

/// The size of the frontier along one order.
#[derive(Clone, Debug)]
pub struct Profile {
    /// The bits of state at the widest point, which comes after the variable `widest`.
    pub bits: f64,
    pub widest: usize,
    /// The number of states over all steps, as a multiple of those at the widest.
    pub steps: f64,
    /// log₂ of the states over all steps.
    pub work: f64,
}

/// For each variable of a system in sweep order, the last step that reads it.
pub fn last_uses(len: usize, scopes: &Groups<u32>, rank: impl Fn(u32) -> u32 + Copy) -> Vec<u32> {
    let mut last: Vec<u32> = (0..len as u32).collect();
    for scope in scopes.iter() {
        let end = scope.iter().map(|&variable| rank(variable)).max().unwrap_or(0);
        for &variable in scope {
            let last = &mut last[rank(variable) as usize];
            *last = end.max(*last);
        }
    }
    last
}

impl Profile {
    /// Along the order of the system's own variables.
    pub fn as_ordered(system: &System) -> Self {
        let order: Vec<u32> = (0..system.len() as u32).collect();
        Self::new(system, &system.scopes(), &system.claimants(), &order)
    }

    pub fn new(system: &System, scopes: &Groups<u32>, claimants: &Groups<u32>, order: &[u32]) -> Self {
        /// The states at the widest step, in fixed point.
        const WHOLE: u64 = 1 << 32;
        let widths = widths(system, scopes, claimants, order);
        let most = widths.iter().copied().max().unwrap_or(0);
        let widest: Vec<usize> = (0..widths.len()).filter(|&place| widths[place] == most).collect();
        let share_of_widest = |width: &i64| WHOLE >> ((most - width) / BIT).min(40);
        let steps = widths.iter().map(share_of_widest).sum::<u64>() as f64 / WHOLE as f64;
        let bits = most as f64 / BIT as f64;
        Self { bits, widest: widest[widest.len() / 2], steps, work: bits + steps.log2() }
    }
}

/// The width after each step: every variable, item, automaton and vertex adds its bits from its first use to its last.
fn widths(system: &System, scopes: &Groups<u32>, claimants: &Groups<u32>, order: &[u32]) -> Vec<i64> {
    let mut rank = vec![0; order.len()];
    for (&variable, place) in order.iter().zip(0..) {
        rank[variable as usize] = place;
    }
    let mut widths = vec![0; order.len() + 1];
    let mut hold = |first: usize, last: usize, bits: i64| {
        widths[first] += bits;
        widths[last] -= bits;
    };
    for (place, last) in last_uses(order.len(), scopes, |variable| rank[variable as usize]).into_iter().enumerate() {
        let values = system.variables[order[place] as usize].values.max(1);
        hold(place, last as usize, (f64::from(values).log2() * BIT as f64).round() as i64);
    }
    let items = claimants.iter().zip(system.items.iter().map(|range| range.bits()));
    let automata = system.automata.iter().map(|(scope, automaton)| (&scope[..], automaton.bits()));
    for (variables, bits) in items.chain(automata) {
        let ranks = variables.iter().map(|&variable| rank[variable as usize] as usize);
        hold(ranks.clone().min().unwrap_or(0), ranks.max().unwrap_or(0), i64::from(bits) * BIT);
    }
    for connection in &system.connections {
        let bits = (connection.bits_of_vertex() * BIT as f64) as i64;
        for [first, last] in connection.spans(|variable| rank[variable as usize]) {
            hold(first as usize, last as usize, bits);
        }
    }
    for place in 1..widths.len() {
        widths[place] += widths[place - 1];
    }
    widths
}
