//! How many of a frontier's states are likely to be reachable. Only the constraints inside it are known.
//!
//! No count depends on it. The choice of sampler does, so a change here changes seeded samples.
//! Takes a fixed number of random draws. Checked against real runs by `bench/run estimates`.

use super::Profile;
use super::profile::last_uses;
use crate::random::Random;
use crate::system::{System, Table};
use qipan_core::Groups;

/// Random states drawn for an estimate.
const DRAWS: usize = 256;
/// Outside this range of bits a table is trivial or hopeless, and not worth the draws.
const SAMPLED_BITS: std::ops::RangeInclusive<f64> = 16.0..=128.0;

/// The widest frontier of a system in sweep order.
pub struct Frontier<'a> {
    system: &'a System,
    bits: f64,
    is_held: Vec<bool>,
    /// The share of states that the tables allow.
    table_share: f64,
    /// The share of live states if the constraints were independent. It is quick, and errs low.
    pub rough_share: f64,
}

/// Estimates of the number of live states.
pub struct States {
    pub rough: f64,
    /// `None` where items tie states together in ways that no estimate sees.
    pub likely: Option<f64>,
}

impl<'a> Frontier<'a> {
    pub fn widest(system: &'a System, profile: &Profile) -> Self {
        let last = last_uses(system.len(), &system.scopes(), |variable| variable).into_iter().enumerate();
        let is_held: Vec<bool> =
            last.map(|(variable, last)| (variable..last as usize).contains(&profile.widest)).collect();
        let tuples = |nogood: &[(u32, u32)]| {
            nogood.iter().map(|l| f64::from(system.variables[l.0 as usize].values)).product::<f64>()
        };
        let nogood_share: f64 = nogoods_inside(system, &is_held).map(|nogood| 1.0 - tuples(nogood).recip()).product();
        let table_share = table_share(system, &is_held);
        Self { system, bits: profile.bits, is_held, table_share, rough_share: nogood_share * table_share }
    }

    pub fn states(&self) -> States {
        let rough = (self.bits + self.rough_share.max(1e-300).log2()).exp2();
        let likely = || if SAMPLED_BITS.contains(&self.bits) { self.sampled_states() } else { rough };
        States { rough, likely: self.system.is_local().then(|| likely().max(1.0)) }
    }

    /// Knuth's estimate: along a random path, multiply the choices.
    fn sampled_states(&self) -> f64 {
        let held: Vec<usize> = (0..self.system.len()).filter(|&variable| self.is_held[variable]).collect();
        let ends =
            nogoods_inside(self.system, &self.is_held).filter_map(|nogood| Some((nogood.iter().max()?.0, nogood)));
        let completed = Groups::gather(self.system.len(), ends);
        let mut random = Random::new(0);
        let mut values = vec![0; self.system.len()];
        let mut choices = Vec::new();
        let mut draw = |_| {
            let mut step = |&variable: &usize| {
                choices.clear();
                for value in 0..self.system.variables[variable].values {
                    values[variable] = value;
                    let is_met = |nogood: &&[(u32, u32)]| nogood.iter().all(|l| values[l.0 as usize] == l.1);
                    choices.extend((!completed[variable].iter().any(is_met)).then_some(value));
                }
                values[variable] = choices.get(random.index(choices.len().max(1))).copied().unwrap_or(0);
                choices.len() as f64
            };
            held.iter().map(&mut step).product::<f64>()
        };
        (0..DRAWS).map(&mut draw).sum::<f64>() / DRAWS as f64 * self.table_share
    }
}

fn nogoods_inside<'a>(system: &'a System, is_held: &[bool]) -> impl Iterator<Item = &'a [(u32, u32)]> + Clone {
    system.nogoods.iter().filter(|nogood| nogood.iter().all(|literal| is_held[literal.0 as usize]))
}

fn table_share(system: &System, is_held: &[bool]) -> f64 {
    let mut share = 1.0;
    let mut shares = rustc_hash::FxHashMap::default();
    for (scope, table) in system.tables.iter().filter(|(_, table)| table.allowed.len() <= Table::MAX_PROJECTED) {
        let known: u32 = scope.iter().zip(0..).map(|(&at, position)| u32::from(is_held[at as usize]) << position).sum();
        if known != 0 {
            share *= *shares.entry((table, known)).or_insert_with(|| table.projected(known).allowed_share());
        }
    }
    share
}
