//! Reorders nearby variables so that each new one can take over a slot.
//!
//! In plain row order a row may open a slot at its start that it frees only at its end, which
//! doubles the table for the whole row.
//! Invariant: the first `stop` variables stay first. Takes time linear in the constraints times the window. Checked
//! through the dense sweep, against the sparse one.

use std::ops::Range;

use crate::system::System;

/// An order of all the variables that rearranges the first `stop`: the next is the earliest, within
/// `window` of the first one waiting, that is the last to need some other. Those in `kept` never free a slot.
pub fn thrifty(system: &System, stop: usize, kept: &Range<usize>, window: usize) -> Vec<u32> {
    let all = system.scopes();
    let scopes: qipan_core::Groups<u32> = all
        .iter()
        .filter(|scope| scope.iter().all(|&variable| (variable as usize) < stop))
        .map(|scope| scope.iter().copied())
        .collect();
    let constraints_of = scopes.transposed(stop);
    let near =
        |variable: u32| constraints_of[variable as usize].iter().flat_map(|&constraint| &scopes[constraint as usize]);
    let mut placed = vec![false; stop];
    let mut order = Vec::new();
    let mut first = 0;
    while first < stop {
        let frees_slot = |&next: &usize| {
            let is_done = |&other: &u32| placed[other as usize] || other as usize == next;
            let is_freed =
                |&old: &u32| placed[old as usize] && !kept.contains(&(old as usize)) && near(old).all(is_done);
            !placed[next] && near(next as u32).any(is_freed)
        };
        let next = (first..stop.min(first + window)).find(frees_slot).unwrap_or(first);
        placed[next] = true;
        order.push(next as u32);
        first += placed[first..].iter().take_while(|&&placed| placed).count();
    }
    order.extend(stop as u32..system.len() as u32);
    order
}
