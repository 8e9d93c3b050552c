//! A proven bound on a count, which says how many primes recover it.
//!
//! Dropping constraints only adds solutions. So cut the system into small patches, drop the
//! constraints between patches, count each patch exactly, and multiply.
//! Invariant: the result is never below the true logarithm. Takes a sweep for each kind of patch. Checked through exact
//! dense counts, against the sparse sweep.

use std::collections::{BTreeMap, VecDeque};

use num_traits::ToPrimitive;

use super::order::narrowest;
use super::{Measure, Profile, sparse};
use crate::job::Monitor;
use crate::system::System;
use qipan_core::{Control, Result};

/// Patches hold this many bits for each bit of the frontier. Larger ones save primes, and take
/// longer to count.
const PATCH_PER_FRONTIER: f64 = 1.5;
/// Outside this range of frontier bits the plain bound serves: the sweep is trivial, or impossible.
const WORTHWHILE: std::ops::Range<f64> = 14.0..40.0;

/// The count is below 2 to this power, by the number of assignments. One bit more covers the
/// rounding of the logarithms.
pub fn plain_bits(system: &System) -> f64 {
    system.space_bits().ceil() + 1.0
}

/// The count is below 2 to this power. The system must have no items.
pub fn bits(system: &System, profile: &Profile, control: &Control) -> Result<f64> {
    if !WORTHWHILE.contains(&profile.bits) {
        return Ok(plain_bits(system));
    }
    let patch_len = (PATCH_PER_FRONTIER * profile.bits * system.len() as f64 / system.space_bits()) as usize;
    let scopes = system.scopes();
    let constraints_of = scopes.transposed(system.len());
    let mut patch_of = vec![u32::MAX; system.len()];
    let mut patches = 0;
    for seed in 0..system.len() {
        let mut queue = VecDeque::from([seed as u32]);
        let mut len = 0;
        while let Some(variable) = queue.pop_front().filter(|_| len < patch_len) {
            if patch_of[variable as usize] == u32::MAX {
                patch_of[variable as usize] = patches;
                len += 1;
                queue.extend(
                    constraints_of[variable as usize].iter().flat_map(|&constraint| &scopes[constraint as usize]),
                );
            }
        }
        patches += u32::from(len > 0);
    }
    let mut copies: BTreeMap<System, f64> = BTreeMap::new();
    for patch in system.partitioned(patches as usize, &patch_of) {
        control.check()?;
        *copies.entry(narrowest(&patch, false, control)?.0).or_default() += 1.0;
    }
    let mut bits = 0.0;
    for (patch, copies) in copies {
        let tally = sparse::count(&patch, Measure::Total, None, &Monitor::alone(control))?;
        bits += copies * tally.first().and_then(ToPrimitive::to_f64).unwrap_or(1.0).max(1.0).log2();
    }
    Ok(bits.ceil() + 1.0)
}
