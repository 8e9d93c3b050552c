//! Meeting in the middle: where a system reads the same backwards, the second half of its sweep mirrors the first.
//!
//! Invariant: the middle state holds exactly the variables that both halves share. So the count is the sum, over those
//! states, of a state's count times its mirror image's. Takes a binary search for each state. Checked against backtracking.

use num_bigint::BigUint;
use rayon::prelude::*;

use super::counts::number;
use super::layer::TASK;
use super::stage::Field;
use super::walk::Position;
use crate::frontier::Profile;
use crate::system::System;

/// The shared variables may make the middle state this many bits wider than the widest frontier.
const SPARE_BITS: f64 = 2.0;
/// Narrower sweeps are too quick to gain from it.
const LEAST_BITS: f64 = 10.0;

/// The number of variables to sweep, if the rest can be left to the mirror image.
pub fn middle(system: &System, profile: &Profile) -> Option<usize> {
    if !system.is_local() || system.is_void() || !(LEAST_BITS..=f64::from(u64::BITS)).contains(&profile.bits) {
        return None;
    }
    let stop = system.halfway();
    let shared = &system.variables[system.len() - stop..stop];
    let bits: f64 = shared.iter().map(|variable| f64::from(variable.values).log2()).sum();
    (stop < system.len() && bits <= profile.bits + SPARE_BITS && system.is_palindrome()).then_some(stop)
}

pub fn join(Position { layer, counts }: &Position, mirror: &[(Field, Field)]) -> BigUint {
    let image_of = |key: u128| {
        let moved = |(own, image): &(Field, Field)| image.placed(own.get(&[key]));
        mirror.iter().map(moved).sum::<u128>()
    };
    let sum_from = |start: usize| {
        // A pair of different states is met once, and counts twice.
        let mut of_pairs = Vec::new();
        let mut of_symmetric = Vec::new();
        for state in start..layer.len().min(start + TASK) {
            let key = layer.key(state);
            let image = image_of(key);
            if image >= key
                && let Some(other) = layer.find(image)
                && let (Some(own), Some(other)) = (counts.get(state, 0), counts.get(other, 0))
            {
                add_product(if image == key { &mut of_symmetric } else { &mut of_pairs }, own, other);
            }
        }
        number(&of_pairs) * 2u8 + number(&of_symmetric)
    };
    (0..layer.len()).into_par_iter().step_by(TASK).map(sum_from).sum()
}

/// One spare limb holds the carries of any number of products below 2^64.
fn add_product(sum: &mut Vec<u64>, a: &[u64], b: &[u64]) {
    sum.resize(a.len() + b.len() + 1, 0);
    for (shift, &factor) in a.iter().enumerate() {
        let mut carry = 0;
        let padded = b.iter().copied().chain(std::iter::repeat(0));
        for (limb, other) in sum[shift..].iter_mut().zip(padded) {
            (*limb, carry) = factor.carrying_mul_add(other, carry, *limb);
        }
    }
}
