//! The largest solutions of a system, by a sweep that gives way if the frontier is too wide.
//!
//! Exact, in time and memory linear in the states of all layers. Checked against exhaustive search.

use super::order::best_order;
use super::sparse::{Ranking, Sweep};
use crate::system::System;
use qipan_core::Control;

/// A frontier up to this wide takes time linear in the length, so it is always within reach, in up to so much memory.
const NARROW_BITS: f64 = 14.0;
const NARROW_BYTES: u64 = 768 << 20;

/// How far a sweep may go before it gives way to other methods.
#[derive(Clone, Copy)]
pub struct Reach {
    /// The widest frontier.
    pub bits: f64,
    /// The base-2 logarithm of the states in all layers, reachable or not.
    pub work: f64,
    pub bytes: u64,
}

impl Reach {
    pub fn within(bytes: u64) -> Self {
        Self { bits: 128.0, work: f64::INFINITY, bytes }
    }
}

/// Up to two optima, as each variable's value. There are none if the system has no solution.
/// `None` if it is out of reach, or stopped. The sizes must add up within 64 bits.
pub fn optima(system: &System, reach: Reach, control: &Control) -> Option<Vec<Vec<u32>>> {
    if system.is_void() {
        return Some(Vec::new());
    }
    let (order, profile) = best_order(system, control).ok()?;
    let is_narrow = profile.bits <= NARROW_BITS;
    if !is_narrow && (profile.bits > reach.bits || profile.work > reach.work) {
        return None;
    }
    let bytes = if is_narrow { reach.bytes.max(NARROW_BYTES) } else { reach.bytes };
    let sweep = Sweep::new(&system.reordered(&order), control).ok()?;
    let ranking = Ranking::of_two_largest(&sweep, &control.allowance(bytes)).ok()?;
    let ranks = (0..2u8).filter(|&rank| ranking.total > rank.into());
    Some(ranks.map(|rank| ranking.solution_in(&order, &rank.into())).collect())
}
