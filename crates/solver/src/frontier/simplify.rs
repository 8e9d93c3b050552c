//! What can be settled before any sweep: forced values, forced pairs, and independent components.
//!
//! Invariant: the count is unchanged. Each pass is near linear in the constraints. Checked against backtracking, which
//! does without it.

use std::collections::BTreeMap;

use crate::system::{Connection, System};
use qipan_core::{Control, Result};
use qipan_graph::digraph::Partition;

pub struct Simplified {
    /// How many variables were merged into others, or had only one value.
    pub merged: usize,
    /// For each number of values: how many variables with that many are in no constraint.
    pub loose: BTreeMap<u32, usize>,
    pub components: Vec<System>,
}

/// `None` if there is no solution.
pub fn simplify(mut system: System, drop_sizes: bool, control: &Control) -> Result<Option<Simplified>> {
    if drop_sizes {
        system.drop_sizes();
    }
    // Only a variable that nothing but nogoods reads can be replaced.
    let mut plain: Vec<bool> = system.variables.iter().map(|variable| variable.choices.is_empty()).collect();
    let tabled = system.tables.iter().flat_map(|(scope, _)| scope);
    for &variable in tabled.chain(system.automata.iter().flat_map(|(scope, _)| scope)) {
        plain[variable as usize] = false;
    }
    for variable in system.connections.iter().flat_map(Connection::variables) {
        plain[variable as usize] = false;
    }
    let mut gone = vec![false; system.len()];
    if merge_pairs(&mut system, &plain, &mut gone).is_none() {
        return Ok(None);
    }
    control.check_after(system.len())?;
    settle_values(&mut system, &plain, &mut gone);
    if system.is_void() {
        return Ok(None);
    }
    control.check_after(system.len())?;

    let mut partition = Partition::new(system.len());
    let mut busy: Vec<bool> = plain.iter().map(|plain| !plain).collect();
    system.for_each_tie(|scope| {
        partition.join(scope.iter().copied());
        for &variable in scope {
            busy[variable as usize] = true;
        }
    });
    let mut loose = BTreeMap::new();
    let mut part_of = vec![u32::MAX; system.len()];
    let mut parts = 0;
    for variable in (0..system.len()).filter(|&variable| !gone[variable]) {
        match partition.find(variable as u32) as usize {
            _ if !busy[variable] => *loose.entry(system.variables[variable].values).or_default() += 1,
            first if first == variable => {
                part_of[variable] = parts;
                parts += 1;
            }
            first => part_of[variable] = part_of[first],
        }
    }
    let merged = gone.iter().filter(|&&gone| gone).count();
    control.check_after(system.len())?;
    Ok(Some(Simplified { merged, loose, components: system.partitioned(parts as usize, &part_of) }))
}

/// Replaces each two-valued variable that must equal, or oppose, an earlier one.
fn merge_pairs(system: &mut System, plain: &[bool], gone: &mut [bool]) -> Option<()> {
    let is_bit = |variable: u32| plain[variable as usize] && system.variables[variable as usize].values == 2;
    let literal = |&(variable, value): &(u32, u32)| 2 * variable + value;
    let pairs = system.nogoods.iter().filter(|nogood| nogood.len() == 2 && is_bit(nogood[0].0) && is_bit(nogood[1].0));
    let pairs: Vec<(u32, u32)> = pairs.map(|nogood| (literal(&nogood[0]), literal(&nogood[1]))).collect();
    let excluded = qipan_core::Groups::gather(2 * system.len(), pairs.iter().copied());
    // If a and b exclude each other, and so do their opposites, then a holds exactly when b does not.
    let mut same = Partition::new(2 * system.len());
    let mut any = false;
    for &(a, b) in pairs.iter().filter(|&&(a, b)| excluded[a as usize ^ 1].contains(&(b ^ 1))) {
        same.join([a, b ^ 1]);
        any = true;
    }
    if !any {
        return Some(());
    }
    for variable in 0..system.len() as u32 {
        let first = same.find(2 * variable);
        if first == same.find(2 * variable + 1) {
            return None;
        }
        gone[variable as usize] = first / 2 != variable;
    }
    let mut rewritten = Vec::new();
    for nogood in std::mem::take(&mut system.nogoods).iter() {
        rewritten.clear();
        rewritten.extend(nogood.iter().map(|old| match gone[old.0 as usize] {
            true => (same.find(literal(old)) / 2, same.find(literal(old)) % 2),
            false => *old,
        }));
        system.forbid(&mut rewritten);
    }
    Some(())
}

/// Removes each variable that has one value left.
fn settle_values(system: &mut System, plain: &[bool], gone: &mut [bool]) {
    let mut banned: Vec<(u32, u32)> =
        system.nogoods.iter().filter(|nogood| nogood.len() == 1).map(|nogood| nogood[0]).collect();
    banned.sort_unstable();
    banned.dedup();
    let mut settled = BTreeMap::new();
    for bans in banned.chunk_by(|a, b| a.0 == b.0) {
        let variable = bans[0].0 as usize;
        if plain[variable] && bans.len() as u32 + 1 == system.variables[variable].values {
            settled.insert(
                variable as u32,
                bans.iter().zip(0..).take_while(|(ban, value)| ban.1 == *value).count() as u32,
            );
            gone[variable] = true;
        }
    }
    if settled.is_empty() {
        return;
    }
    for nogood in std::mem::take(&mut system.nogoods).iter() {
        if nogood.iter().all(|(variable, value)| settled.get(variable).is_none_or(|only| only == value)) {
            system.nogoods.push(nogood.iter().copied().filter(|(variable, _)| !settled.contains_key(variable)));
        }
    }
}
