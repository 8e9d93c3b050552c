//! Compiles one variable after another into stages.
//!
//! A state has a field for each value that a constraint still needs, each item that is still open, each automaton
//! or diagram under way, and each vertex on a connection's frontier.
//! Invariant: a system with nogoods has states of one word.
//! A stage takes time linear in the constraints that read its variable, times its values. Checked against backtracking.

use std::collections::BTreeMap;
use std::sync::Arc;

use qipan_core::{Control, Groups, Range, Result, Total, phrase};
use rustc_hash::FxHashMap;

use super::joining::Follower;
use super::layout::{Layout, Owner};
use super::readings::{Reading, Readings, hold_until_all_are_known};
use super::sizes::StepSizes;
use super::stage::{BitTest, Branch, Field, Hop, Index, Stage, Targets, Transition, WordRule};
use crate::frontier::profile::last_uses;
use crate::system::{System, Table, Variable};

/// For each level that is read, and each value.
const BYTES_PER_HOP: usize = size_of::<Hop>() + size_of::<Transition>();

/// An item that the current variable can claim.
struct Claimable {
    item: u32,
    /// The most claims that it, and that all later variables, can make.
    own: u32,
    later: u32,
}

pub struct Compiler<'a> {
    system: &'a System,
    pub last_uses: Vec<u32>,
    pub layout: Layout,
    pub sizes: StepSizes,
    readings: Readings<'a>,
    followers: Vec<Follower<'a>>,
    claimants: Groups<u32>,
    /// The most claims that the variables still to come can make on each item.
    claims_left: Vec<u32>,
    /// For each variable: the constraints and the tests that it completes, and the tables that it is in.
    completed: Groups<u32>,
    tests_at: Groups<u32>,
    tables_of: Groups<u32>,
    projections: FxHashMap<(&'a Table, u32), Option<Arc<Table>>>,
    /// By the current variable, ascending.
    claimable: Vec<Claimable>,
}

/// Each item that a variable can claim, with the most claims that one of its values makes.
fn most_claims(variable: &Variable) -> BTreeMap<u32, u32> {
    let mut most = BTreeMap::new();
    for choice in &variable.choices {
        for same in choice.claims.chunk_by(|a, b| a == b) {
            let known = most.entry(same[0]).or_insert(0);
            *known = (same.len() as u32).max(*known);
        }
    }
    most
}

impl<'a> Compiler<'a> {
    pub fn new(system: &'a System, total: Total, control: &Control) -> Result<Self> {
        let levels: usize = system.diagrams.iter().map(|(_, diagram)| diagram.levels.len()).sum();
        control.reserve((BYTES_PER_HOP * levels) as f64, phrase!("the sweep's steps"))?;
        let mut last_uses = last_uses(system.len(), &system.scopes(), |variable| variable);
        let readings = Readings::new(system, &mut last_uses);
        let tested = system.tests.iter().map(|(scope, _)| hold_until_all_are_known(scope, 0, &mut last_uses));
        let tests_at = Groups::gather(system.len(), tested.zip(0..).collect::<Vec<_>>().into_iter());
        let tables: Groups<u32> = system.tables.iter().map(|(scope, _)| scope.iter().copied()).collect();
        let mut claims_left = vec![0; system.items.len()];
        for (item, claims) in system.variables.iter().flat_map(most_claims) {
            claims_left[item as usize] += claims;
        }
        let follower = |(connection, number)| Follower::new(connection, number, system.len());
        Ok(Self {
            system,
            followers: system.connections.iter().zip(0..).map(follower).collect::<Result<_>>()?,
            last_uses,
            layout: Layout::default(),
            sizes: StepSizes::new(system, &readings, total)?,
            readings,
            claimants: system.claimants(),
            claims_left,
            completed: system.completed_by(),
            tests_at,
            tables_of: tables.transposed(system.len()),
            projections: FxHashMap::default(),
            claimable: Vec::new(),
        })
    }

    /// Moves on to a variable, and returns the bits of the states after it.
    pub fn lay_out(&mut self, step: u32) -> u32 {
        let Self { system, readings, claimants, claims_left, claimable, followers, .. } = self;
        let variable = &system.variables[step as usize];
        claimable.clear();
        for (item, own) in most_claims(variable) {
            claims_left[item as usize] -= own;
            claimable.push(Claimable { item, own, later: claims_left[item as usize] });
        }
        let bits = variable.values.next_power_of_two().ilog2().max(1);
        let value = (Owner::Variable(step), bits, self.last_uses[step as usize]);
        let mut seen = rustc_hash::FxHashSet::default();
        let items = variable.choices.iter().flat_map(|choice| &choice.claims).filter(|&&item| seen.insert(item));
        let items = items.map(|&item| {
            let last = claimants[item as usize].last().copied().unwrap_or(step);
            (Owner::Item(item), system.items[item as usize].bits(), last)
        });
        let machines = readings.at[step as usize].iter().map(|reading| {
            (Owner::Machine(reading.machine), readings.bits(reading), readings.machine(reading).expires)
        });
        let total = (Owner::Total, self.sizes.bits(), u32::MAX);
        for follower in followers.iter_mut() {
            follower.move_to(step);
        }
        let labels = followers.iter().flat_map(Follower::written);
        self.layout.advance(step, [total, value].into_iter().chain(items).chain(machines).chain(labels))
    }

    pub fn stage(&mut self, step: u32) -> Stage {
        let values = self.system.variables[step as usize].values;
        let is_pressing = |own: &&Claimable| self.system.items[own.item as usize].least > own.later;
        let pressing: Vec<u32> = self.claimable.iter().filter(is_pressing).map(|own| own.item).collect();
        let branches = (0..values).filter_map(|value| self.branch(step, value, &pressing)).collect();
        let is_rewritten = |owner: Owner| match owner {
            Owner::Machine(machine) => self.readings.at[step as usize].iter().any(|own| own.machine == machine),
            Owner::Label(connection, _) | Owner::Finished(connection) => {
                self.followers[connection as usize].is_concerned()
            }
            Owner::Total => true,
            Owner::Variable(_) | Owner::Item(_) => false,
        };
        let moves = self.layout.moves(is_rewritten);
        Stage {
            moves,
            joinings: self.followers.iter_mut().filter_map(|follower| follower.joining(&self.layout)).collect(),
            branches,
            total: self.sizes.running_total(step, self.layout.after(Owner::Total).unwrap_or_default()),
            branch_bits: values.next_power_of_two().ilog2(),
        }
    }

    /// `None` if the value is never allowed. Later variables alone cannot satisfy the `pressing` items.
    fn branch(&mut self, step: u32, value: u32, pressing: &[u32]) -> Option<Branch> {
        let system = self.system;
        let choice = system.variables[step as usize].choices.get(value as usize);
        let size = self.sizes.signed(choice.map_or(0, |choice| choice.size));
        let mut branch = Branch { value, size, words: vec![WordRule::default()], ..Branch::default() };
        if let Some(field) = self.layout.after(Owner::Variable(step)) {
            branch.word(field.word).set = field.placed(value.into());
        }
        let claims = system.claims(step as usize, value);
        for same in claims.chunk_by(|a, b| a == b) {
            self.add_claims(&mut branch, same[0], same.len() as u32)?;
        }
        for &item in pressing.iter().filter(|item| !claims.contains(item)) {
            self.add_claims(&mut branch, item, 0)?;
        }
        let is_nogood = |number: &&u32| (**number as usize) < system.nogoods.len();
        for &number in self.completed[step as usize].iter().filter(is_nogood) {
            self.add_nogood(&mut branch, &system.nogoods[number as usize])?;
        }
        // Those that end here go first, as they are the likeliest to reject.
        let mut readings: Vec<&Reading> = self.readings.at[step as usize].iter().collect();
        readings.sort_by_key(|reading| self.readings.machine(reading).expires);
        for reading in readings {
            self.add_transition(&mut branch, reading, step);
        }
        for (scope, test) in self.tests_at[step as usize].iter().map(|&number| &system.tests[number as usize]) {
            branch.tests.push((scope.iter().map(|&variable| self.held(variable, step)).collect(), test.clone()));
        }
        let mut tables = self.tables_of[step as usize].to_vec();
        tables.dedup();
        branch.lookups =
            tables.into_iter().filter_map(|table| self.lookup(&system.tables[table as usize], step, value)).collect();
        branch.forbidden.sort_unstable();
        branch.lookups.sort_unstable();
        Some(branch)
    }

    /// The field that holds a variable, or `None` for the current one.
    fn held(&self, variable: u32, step: u32) -> Option<Field> {
        self.layout.before(Owner::Variable(variable)).filter(|_| variable != step)
    }

    /// The number of a tuple, from its variables that have values, each with its stride.
    fn index(&self, digits: impl Iterator<Item = (u32, usize)>, step: u32, value: u32) -> Index {
        let mut index = Index::default();
        for (variable, stride) in digits {
            match self.held(variable, step) {
                Some(field) => index.digits.push((field, stride)),
                None => index.base += value as usize * stride,
            }
        }
        index
    }

    /// Keeps an item's count within its range, and high enough for later variables to reach it.
    fn add_claims(&self, branch: &mut Branch, item: u32, claims: u32) -> Option<()> {
        let Claimable { own, later, .. } = self.claimable[self.claimable.partition_point(|other| other.item < item)];
        let range = self.system.items[item as usize];
        let is_flag = range.bits() == 1;
        // The counts so far that this value allows. A count with no upper limit stops at 1.
        let top = if range == Range::AT_LEAST_ONE { 1 } else { range.most };
        let allowed = range.least.saturating_sub(claims + later)..=top.min(range.most.checked_sub(claims)?);
        match self.layout.before(Owner::Item(item)) {
            _ if allowed.is_empty() => return None,
            None if !allowed.contains(&0) => return None,
            None => {}
            Some(field) if allowed.start() == allowed.end() => {
                branch.require(field.word, field.holding(*allowed.start()));
            }
            Some(field) => {
                // Earlier stages have already dropped any lower count.
                let too_low = range.least.saturating_sub(own + later)..*allowed.start();
                let too_high = allowed.end() + 1..=top;
                branch.forbidden.extend(too_low.chain(too_high).map(|count| (field.word, field.holding(count))));
            }
        }
        match self.layout.after(Owner::Item(item)) {
            Some(field) if is_flag => branch.word(field.word).set |= field.placed(claims.min(1).into()),
            Some(field) => branch.word(field.word).add += field.placed(claims.into()),
            None => {}
        }
        Some(())
    }

    /// The current variable is the nogood's last.
    fn add_nogood(&self, branch: &mut Branch, nogood: &[(u32, u32)]) -> Option<()> {
        let (&(_, own), earlier) = nogood.split_last()?;
        if own != branch.value {
            return Some(());
        }
        let mut met = BitTest::default();
        for &(variable, value) in earlier {
            met = met.and(self.layout.before(Owner::Variable(variable))?.holding(value));
        }
        if met.mask == 0 {
            return None;
        }
        // One bit that may not have one value must have the other.
        if met.mask.is_power_of_two() && branch.words[0].required.mask & met.mask == 0 {
            branch.require(0, BitTest { pattern: met.mask ^ met.pattern, ..met });
        } else {
            branch.forbidden.push((0, met));
        }
        Some(())
    }

    fn add_transition(&self, branch: &mut Branch, reading: &Reading, step: u32) {
        let machine = self.readings.machine(reading);
        let mut scope = machine.scope[reading.offset..].iter();
        let mut hops = Vec::new();
        for level in &machine.diagram.levels[reading.levels.clone()] {
            let digits = scope.by_ref().take(level.inputs.variables).scan(1, |stride, &variable| {
                let next = *stride * self.system.variables[variable as usize].values as usize;
                Some((variable, std::mem::replace(stride, next)))
            });
            let tuple = self.index(digits, step, branch.value);
            hops.push(Hop { next: Targets(level.next.clone()), tuples: level.inputs.tuples, tuple });
        }
        let (least, excess) = self.sizes.split(self.readings.sizes(reading).unwrap_or_default());
        let owner = Owner::Machine(reading.machine);
        let [from, to] = [self.layout.before(owner), self.layout.after(owner)].map(Option::unwrap_or_default);
        branch.size += least;
        branch.transitions.push(Transition { from, hops, to, excess });
    }

    /// Tests a table on the variables known so far, unless that rules nothing out.
    fn lookup(
        &mut self,
        (scope, table): &'a (Vec<u32>, Arc<Table>),
        step: u32,
        value: u32,
    ) -> Option<(Arc<Table>, Index)> {
        // A bit for each of the table's positions whose variable has a value by now.
        let known: u32 =
            scope.iter().zip(0..).map(|(&variable, position)| u32::from(variable <= step) << position).sum();
        let project = || {
            let projection = (table.allowed.len() <= Table::MAX_PROJECTED).then(|| table.projected(known));
            projection.filter(|projection| projection.allowed_share() < 1.0).map(Arc::new)
        };
        let table = match known.count_ones() as usize == scope.len() {
            true => table.clone(),
            false => self.projections.entry((table, known)).or_insert_with(project).clone()?,
        };
        let digits = scope.iter().zip(0..).map(|(&variable, position)| (variable, table.radix.pow(position)));
        let index = self.index(digits.filter(|&(variable, _)| variable <= step), step, value);
        Some((table, index))
    }
}
