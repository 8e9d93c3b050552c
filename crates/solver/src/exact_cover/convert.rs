//! Exact cover problems as systems, and systems as exact cover problems. Solutions agree one for one.
//!
//! Takes time linear in the result. Checked by counting each problem both ways.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Problem;
use crate::system::{Choice, Constraint, Diagram, Inputs, System};
use qipan_core::{Control, Groups, Range, Result};

impl Problem {
    /// Whether the system has only nogoods and items, and no value that claims an item twice.
    pub fn can_state(system: &System) -> bool {
        let claiming = system.claiming();
        system.constraints().all(|constraint| match constraint {
            Constraint::Nogood(_) => true,
            Constraint::Item(item, _) => claiming[item].windows(2).all(|two| two[0] != two[1]),
            Constraint::Table(..)
            | Constraint::Automaton(..)
            | Constraint::Diagram(..)
            | Constraint::Test(..)
            | Constraint::Connection(_) => false,
        })
    }

    /// Such a system, if it has no empty nogood, with an option for each value. Also each option's variable and value.
    pub fn of_system(system: &System) -> (Self, Vec<(u32, u32)>) {
        let claiming = system.claiming();
        let mut assignments = Vec::new();
        let mut items = Groups::default();
        for (variable, number) in system.variables.iter().zip(0..) {
            let first = assignments.len() as u32;
            assignments.extend((0..variable.values).map(|value| (number, value)));
            items.push(first..assignments.len() as u32);
        }
        for members in claiming.iter().chain(system.nogoods.iter()) {
            items.push(members.iter().map(|member| assignments.partition_point(|other| other < member) as u32));
        }
        let mut ranges = vec![Range::EXACTLY_ONE; system.len()];
        ranges.extend(&system.items);
        ranges.extend(system.nogoods.iter().map(|nogood| Range::at_most(nogood.len() as u32 - 1)));
        let options = items.transposed(assignments.len());
        let options = options.iter().map(|items| items.iter().map(|&item| (item, 0))).collect();
        (Self { primary: items.len(), items: items.len(), options, ranges }, assignments)
    }

    /// The same problem as a system: each primary item chooses nothing, or one of the options that
    /// start with it. Also each item's options. No option may start with an item that can be used twice.
    /// Colours are left to `colour_rules`.
    pub fn to_system(&self, site: impl Fn(usize) -> (u32, u32), size: impl Fn(u32) -> i64) -> (System, Groups<u32>) {
        // An option with no primary item is never chosen.
        let first = self.options.iter().zip(0..).filter_map(|(option, number)| Some((option.first()?.0, number)));
        let starting = Groups::gather(self.primary, first.filter(|&(item, _)| (item as usize) < self.primary));
        let mut system = self.bare_system();
        for (item, options) in starting.iter().enumerate() {
            let choices = options.iter().map(|&option| self.choice(option, size(option)));
            system.add_choices(site(item), [Choice::default()].into_iter().chain(choices).collect());
        }
        (system, starting)
    }

    /// For each item that has a colour in some option, a diagram on the variables of `to_system`.
    pub fn colour_rules(&self, starting: &Groups<u32>, control: &Control) -> Result<Vec<(Vec<u32>, Arc<Diagram>)>> {
        // For each such item and variable, the colour that each value gives it. No colour is colour 0.
        let mut colours: BTreeMap<u32, BTreeMap<u32, Vec<Option<u32>>>> =
            self.options.items().iter().filter(|entry| entry.1 != 0).map(|entry| (entry.0, BTreeMap::new())).collect();
        for (options, variable) in starting.iter().zip(0..) {
            for (&option, value) in options.iter().zip(1..) {
                for &(item, colour) in &self.options[option as usize] {
                    let Some(own) = colours.get_mut(&item) else { continue };
                    own.entry(variable).or_insert_with(|| vec![None; options.len() + 1])[value] = Some(colour);
                }
            }
        }
        let rule = |of_variable: BTreeMap<u32, Vec<Option<u32>>>| {
            let (scope, levels): (Vec<u32>, Vec<_>) = of_variable.into_iter().unzip();
            let inputs: Vec<Inputs> = levels.iter().map(|values| Inputs::one(values.len())).collect();
            let next = |level: usize, &so_far: &Option<u32>| {
                let after = |&given: &Option<u32>| match (so_far, given) {
                    (Some(old), Some(new)) => (old == new && new != 0).then_some(so_far),
                    _ => Some(so_far.or(given)),
                };
                Ok(levels[level].iter().map(after).collect())
            };
            Ok((scope, Arc::new(Diagram::new(&inputs, None, next, |_| Ok(Some(0)), control)?)))
        };
        colours.into_values().filter(|of_variable| !of_variable.is_empty()).map(rule).collect()
    }

    /// The same problem, which must have no colours, with a 0–1 variable for each option.
    pub fn to_binary_system(&self, site: impl Fn(usize) -> (u32, u32)) -> System {
        let mut system = self.bare_system();
        for (items, option) in self.options.iter().zip(0..) {
            system.add_choices(site(items[0].0 as usize), vec![Choice::default(), self.choice(option, 1)]);
        }
        system
    }

    fn bare_system(&self) -> System {
        System { items: (0..self.items).map(|item| self.range(item)).collect(), ..System::default() }
    }

    fn choice(&self, option: u32, size: i64) -> Choice {
        Choice {
            size,
            claims: self.options[option as usize].iter().filter(|entry| entry.1 == 0).map(|entry| entry.0).collect(),
        }
    }
}
