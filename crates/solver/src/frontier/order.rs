//! Choosing the order of a sweep.
//!
//! Invariant: the order depends on the system alone. Up to 100,000 variables, ten orders are tried, and with `canonical`
//! and under 256 bits of state, mirror images get equal systems. Past that, two are tried. Each costs one sort.
//! Checked through the sweeps, against backtracking.

use super::Profile;
use super::estimate::Frontier;
use crate::system::System;
use qipan_core::{Control, Groups, Result};

/// Past this many bits no table fits, so it is not worth telling mirror images apart.
const HOPELESS_BITS: f64 = 256.0;
/// Past this many variables, only the two plainest orders are tried.
const MANY_VARIABLES: usize = 100_000;

/// The orders that tie for the least work, each with its profile. There is at least one.
fn best_orders(system: &System, control: &Control) -> Result<Vec<(Vec<u32>, Profile)>> {
    // Each key is two linear forms of a site: by rows, by columns, their mirror images, then by diagonals.
    const KEYS: [[i32; 4]; 10] = [
        [1, 0, 0, 1],
        [0, 1, 1, 0],
        [1, 0, 0, -1],
        [-1, 0, 0, 1],
        [-1, 0, 0, -1],
        [0, 1, -1, 0],
        [0, -1, 1, 0],
        [0, -1, -1, 0],
        [1, 1, 1, 0],
        [1, -1, 1, 0],
    ];
    let scopes = system.scopes();
    let claimants = system.claimants();
    let keys = if system.len() > MANY_VARIABLES { &KEYS[..2] } else { &KEYS[..] };
    let mut best: Vec<(Vec<u32>, Profile)> = Vec::new();
    for key in keys {
        control.check_after(system.len() + scopes.items().len() + claimants.items().len())?;
        let order = sorted(system, *key);
        let profile = Profile::new(system, &scopes, &claimants, &order);
        match best.first() {
            Some((_, least)) if (profile.bits, profile.steps) == (least.bits, least.steps) => {
                best.push((order, profile))
            }
            Some((_, least)) if profile.work >= least.work => {}
            _ => best = vec![(order, profile)],
        }
    }
    Ok(best)
}

/// The order with the least work, and its profile.
pub fn best_order(system: &System, control: &Control) -> Result<(Vec<u32>, Profile)> {
    Ok(best_orders(system, control)?.swap_remove(0))
}

/// Whether no order lets a sweep of reachable states take the system whole.
pub fn is_too_wide(system: &System, control: &Control) -> Result<bool> {
    Ok(!system.is_void() && best_order(system, control)?.1.bits > u128::BITS.into())
}

/// The system in the order with the least work, that order, and its profile. With `canonical`,
/// systems that are turns or mirror images of each other come out equal.
pub fn narrowest(system: &System, canonical: bool, control: &Control) -> Result<(System, Vec<u32>, Profile)> {
    let mut ties = best_orders(system, control)?;
    let (order, profile) = ties.remove(0);
    if !canonical || profile.bits >= HOPELESS_BITS || system.len() > MANY_VARIABLES {
        ties.clear();
    }
    let mut least = (system.reordered(&order), order, profile);
    for (order, profile) in ties {
        control.check_after(system.len() + system.nogoods.items().len())?;
        let form = system.reordered(&order);
        if form < least.0 {
            least = (form, order, profile);
        }
    }
    Ok(least)
}

/// For a system whose values lay tiles from their first cells. In its own order the cells that are covered
/// form a skyline, so that far fewer states are reached than the profile says.
pub fn as_skyline(system: &System, control: &Control) -> Result<(System, Profile)> {
    /// Another order is taken only if its work has under this share of the bits.
    const SHARE_OF_BITS: f64 = 0.75;
    let own = Profile::as_ordered(system);
    let (best, _, profile) = narrowest(system, false, control)?;
    let order: Vec<u32> = (0..system.len() as u32).collect();
    Ok(if profile.work < SHARE_OF_BITS * own.work { (best, profile) } else { (system.reordered(&order), own) })
}

/// An order that takes the components one after another, each at its narrowest.
pub struct ByComponents {
    pub order: Vec<u32>,
    /// The likely number of states in all its layers, as far as nogoods tell.
    pub states: f64,
    /// The widest frontier.
    pub bits: f64,
}

/// The system must not be void.
pub fn by_components(system: &System, control: &Control) -> Result<ByComponents> {
    let (part_of, parts) = system.components(system.len(), |variable| variable);
    let members = Groups::gather(parts, part_of.iter().copied().zip(0u32..));
    let mut all = ByComponents { order: Vec::new(), states: 0.0, bits: 0.0 };
    for (component, members) in system.partitioned(parts, &part_of).iter().zip(members.iter()) {
        let (ordered, own, profile) = narrowest(component, false, control)?;
        control.check()?;
        all.order.extend(own.into_iter().map(|variable| members[variable as usize]));
        all.bits = all.bits.max(profile.bits);
        if ordered.is_local() && ordered.tables.is_empty() {
            all.states += profile.bits.exp2() * Frontier::widest(&ordered, &profile).rough_share * profile.steps;
        }
    }
    Ok(all)
}

/// Row by row, or else column by column.
pub fn by_lines(system: &System, sideways: bool) -> Vec<u32> {
    sorted(system, if sideways { [0, 1, 1, 0] } else { [1, 0, 0, 1] })
}

/// The variables of each component, by lines.
pub fn by_lines_in_components(system: &System, sideways: bool) -> Groups<u32> {
    let (component_of, components) = system.components(system.len(), |variable| variable);
    let order = by_lines(system, sideways);
    Groups::gather(components, order.iter().map(|&variable| (component_of[variable as usize], variable)))
}

/// The components, each by lines: as systems of their own, or else one after another. The system must not be void.
pub fn in_components(system: &System, sideways: bool, are_apart: bool) -> Vec<System> {
    let members = by_lines_in_components(system, sideways);
    let whole = system.reordered(members.items());
    if !are_apart {
        return vec![whole];
    }
    let component_of = members.iter().zip(0..).flat_map(|(own, component)| own.iter().map(move |_| component));
    whole.partitioned(members.len(), &component_of.collect::<Vec<u32>>())
}

/// The variables sorted by two linear forms of their sites.
pub fn sorted(system: &System, [a, b, c, d]: [i32; 4]) -> Vec<u32> {
    let mut order: Vec<u32> = (0..system.len() as u32).collect();
    order.sort_by_key(|&variable| {
        let site = system.variables[variable as usize].site.0;
        (a * site.0 + b * site.1, c * site.0 + d * site.1)
    });
    order
}
