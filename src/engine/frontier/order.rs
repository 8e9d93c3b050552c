//! Choosing the order of a sweep, and measuring its frontier.

use super::System;
use super::estimate::Frontier;
use crate::engine::digraph::Partition;
use crate::model::{Control, Groups, Result};

/// Past this many bits no table fits, so it is not worth telling mirror images apart.
const HOPELESS_BITS: f64 = 256.0;
/// Past this many variables, only the two plainest orders are tried.
const MANY_VARIABLES: usize = 100_000;

/// The size of the frontier along one order.
#[derive(Clone, Debug)]
pub struct Profile {
    /// The bits of state at the widest point, which comes after the variable `widest`.
    pub bits: f64,
    pub widest: usize,
    /// The number of states over all steps, as a multiple of those at the widest.
    pub steps: f64,
    /// Its base-2 logarithm in full.
    pub work: f64,
}

/// For each variable of a system in sweep order, the last step that reads it.
pub fn last_uses(len: usize, scopes: &Groups<u32>, rank: impl Fn(u32) -> u32 + Copy) -> Vec<u32> {
    let mut last: Vec<u32> = (0..len as u32).collect();
    for scope in scopes.iter() {
        let end = scope.iter().map(|&variable| rank(variable)).max().unwrap_or(0);
        scope.iter().for_each(|&variable| last[rank(variable) as usize] = last[rank(variable) as usize].max(end));
    }
    last
}

impl Profile {
    /// Along the order of the system's own variables.
    pub fn as_ordered(system: &System) -> Self {
        let order: Vec<u32> = (0..system.len() as u32).collect();
        Self::new(system, &system.scopes(), &system.claimants(), &order)
    }

    fn new(system: &System, scopes: &Groups<u32>, claimants: &Groups<u32>, order: &[u32]) -> Self {
        // Widths are added in fixed point, so that mirrored orders tie exactly on every platform.
        const ONE: f64 = 1024.0;
        let mut rank = vec![0; order.len()];
        order.iter().zip(0..).for_each(|(&variable, place)| rank[variable as usize] = place);
        let mut change = vec![0i64; order.len() + 1];
        for (place, last) in last_uses(order.len(), scopes, |variable| rank[variable as usize]).into_iter().enumerate()
        {
            let bits = (f64::from(system.variables[order[place] as usize].values.max(1)).log2() * ONE).round() as i64;
            change[place] += bits;
            change[last as usize] -= bits;
        }
        let items = claimants.iter().zip(system.items.iter().map(|range| range.bits()));
        let automata = system.automata.iter().map(|(scope, automaton)| (&scope[..], automaton.bits()));
        for (variables, bits) in items.chain(automata) {
            let ranks = variables.iter().map(|&variable| rank[variable as usize] as usize);
            change[ranks.clone().min().unwrap_or(0)] += i64::from(bits) * ONE as i64;
            change[ranks.max().unwrap_or(0)] -= i64::from(bits) * ONE as i64;
        }
        let widths: Vec<i64> =
            change.iter().scan(0, |width, change| Some(*width + change).inspect(|now| *width = *now)).collect();
        let most = widths.iter().copied().max().unwrap_or(0);
        let at_most: Vec<usize> = (0..widths.len()).filter(|&place| widths[place] == most).collect();
        let steps = widths.iter().map(|width| (1u64 << 32) >> ((most - width) / ONE as i64).min(40)).sum::<u64>()
            as f64
            / (1u64 << 32) as f64;
        let bits = most as f64 / ONE;
        Self { bits, widest: at_most[at_most.len() / 2], steps, work: bits + steps.log2() }
    }
}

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
    let (scopes, claimants) = (system.scopes(), system.claimants());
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
    let mut partition = Partition::new(system.len());
    system.for_each_tie(|scope| partition.join(scope.iter().copied()));
    let (part_of, parts) = partition.numbered();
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

/// The variables sorted by two linear forms of their sites.
pub fn sorted(system: &System, [a, b, c, d]: [i32; 4]) -> Vec<u32> {
    let mut order: Vec<u32> = (0..system.len() as u32).collect();
    order.sort_by_key(|&variable| {
        let site = system.variables[variable as usize].site.0;
        (a * site.0 + b * site.1, c * site.0 + d * site.1)
    });
    order
}
