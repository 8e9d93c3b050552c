//! Compiles a system into stages: for each variable, bit tests on a state and how to make the next.
//!
//! A state has a field for each variable that a constraint still needs, each item that is still open,
//! and each automaton under way. Fields lie in the order in which they expire, the soonest highest. So a stage
//! drops top bits, keeps sorted states in a few sorted runs, and looks the same in every middle row.
//! Takes time linear in the constraints times the fields. Checked against backtracking.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::stage::{BitTest, Branch, IndexTerm, Lookup, Shift, Stage, Transition};
use crate::frontier::profile::last_uses;
use crate::system::Variable;
use crate::system::{Automaton, System, Table};
use qipan_core::{Control, Error, Groups, Range, Resource, Result, phrase};

/// The widest state.
const MAX_BITS: u32 = 128;
const STAGES_PER_CHECK: u32 = 64;

/// Takes the field under `mask` from one shift to another.
pub struct FieldMove {
    pub from: u32,
    pub to: u32,
    pub mask: u64,
}

pub struct Sweep {
    /// Equal stages are one allocation.
    pub stages: Vec<Arc<Stage>>,
    /// Whether each stage comes again later.
    pub recurs: Vec<bool>,
    pub bits: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Owner {
    Variable(u32),
    Item(u32),
    Automaton(u32),
}

#[derive(Clone, Copy)]
struct Field {
    owner: Owner,
    expires: u32,
    bits: u32,
    shift: u32,
}

impl Field {
    fn mask(self) -> u128 {
        ((1 << self.bits) - 1) << self.shift
    }

    /// A state with `value` here, and 0 elsewhere.
    fn placed(self, value: u32) -> u128 {
        u128::from(value) << self.shift
    }

    /// The test that it holds `value`.
    fn holding(self, value: u32) -> BitTest {
        BitTest { mask: self.mask(), pattern: self.placed(value) }
    }
}

fn find(fields: &[Field], owner: Owner) -> Option<Field> {
    fields.iter().copied().find(|field| field.owner == owner)
}

/// An item that the current variable can claim.
struct Claimable {
    item: u32,
    /// The most claims that it, and that all later variables, can make.
    own: u32,
    later: u32,
}

struct Compiler<'a> {
    system: &'a System,
    last_uses: Vec<u32>,
    claimants: Groups<u32>,
    /// The most claims that the variables still to come can make on each item.
    claims_left: Vec<u32>,
    completed: Groups<u32>,
    /// The tables, and the automata, that each variable is in.
    tables_of: Groups<u32>,
    automata_of: Groups<u32>,
    projections: FxHashMap<(&'a Table, u32), Option<Arc<Table>>>,
    /// The fields on either side of the current variable.
    before: Vec<Field>,
    after: Vec<Field>,
}

impl Sweep {
    pub fn new(system: &System, control: &Control) -> Result<Self> {
        system.require_tabulated()?;
        if system.is_void() {
            return Ok(Self { stages: vec![Arc::default()], recurs: vec![false], bits: 0 });
        }
        Self::compile(&mut Compiler::new(system), system.len(), control)
    }

    /// The stages of the first `stop` variables. Those among the last `stop` stay in the state, and the second result
    /// moves each one's field to that of its mirror image.
    pub fn to_middle(system: &System, stop: usize, control: &Control) -> Result<(Self, Vec<FieldMove>)> {
        let mut compiler = Compiler::new(system);
        let shared = system.len() - stop..stop;
        for last_use in &mut compiler.last_uses[shared.clone()] {
            *last_use = (*last_use).max(stop as u32);
        }
        let sweep = Self::compile(&mut compiler, stop, control)?;
        let field = |variable: usize| find(&compiler.after, Owner::Variable(variable as u32));
        let to_image = |variable: usize| {
            let own = field(variable)?;
            Some(FieldMove {
                from: own.shift,
                to: field(system.len() - 1 - variable)?.shift,
                mask: (1 << own.bits) - 1,
            })
        };
        Ok((sweep, shared.filter_map(to_image).collect()))
    }

    fn compile(compiler: &mut Compiler, stop: usize, control: &Control) -> Result<Self> {
        let mut sweep = Self { stages: Vec::new(), recurs: vec![false; stop], bits: 0 };
        let mut seen: FxHashMap<Arc<Stage>, usize> = FxHashMap::default();
        for step in 0..stop as u32 {
            if step % STAGES_PER_CHECK == STAGES_PER_CHECK - 1 {
                control.check()?;
            }
            sweep.bits = sweep.bits.max(compiler.lay_out(step)?);
            let stage = Arc::new(compiler.stage(step));
            let stage = seen.get_key_value(&stage).map_or(stage.clone(), |(known, _)| known.clone());
            if let Some(earlier) = seen.insert(stage.clone(), step as usize) {
                sweep.recurs[earlier] = true;
            }
            sweep.stages.push(stage);
        }
        Ok(sweep)
    }

    pub fn steps(&self) -> impl Iterator<Item = (&Arc<Stage>, bool)> {
        self.stages.iter().zip(self.recurs.iter().copied())
    }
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
    fn new(system: &'a System) -> Self {
        let tables: Groups<u32> = system.tables.iter().map(|(scope, _)| scope.iter().copied()).collect();
        let automata: Groups<u32> = system.automata.iter().map(|(scope, _)| scope.iter().copied()).collect();
        let mut claims_left = vec![0; system.items.len()];
        for (item, claims) in system.variables.iter().flat_map(most_claims) {
            claims_left[item as usize] += claims;
        }
        Self {
            system,
            last_uses: last_uses(system.len(), &system.scopes(), |variable| variable),
            claimants: system.claimants(),
            claims_left,
            completed: system.completed_by(),
            tables_of: tables.transposed(system.len()),
            automata_of: automata.transposed(system.len()),
            projections: FxHashMap::default(),
            before: Vec::new(),
            after: Vec::new(),
        }
    }

    /// Moves on to a variable, and returns the bits of the states after it.
    fn lay_out(&mut self, step: u32) -> Result<u32> {
        let system = self.system;
        let variable = &system.variables[step as usize];
        self.before.clone_from(&self.after);
        let mut open = |owner: Owner, last: Option<&u32>, bits: u32| {
            if find(&self.after, owner).is_none() {
                self.after.push(Field { owner, expires: last.copied().unwrap_or(step), bits, shift: 0 });
            }
        };
        let bits = variable.values.next_power_of_two().ilog2().max(1);
        open(Owner::Variable(step), self.last_uses.get(step as usize), bits);
        for &item in variable.choices.iter().flat_map(|choice| &choice.claims) {
            open(Owner::Item(item), self.claimants[item as usize].last(), system.items[item as usize].bits());
        }
        for &number in &self.automata_of[step as usize] {
            let (scope, automaton) = &system.automata[number as usize];
            open(Owner::Automaton(number), scope.last(), automaton.bits());
        }
        self.after.retain(|field| field.expires > step);
        self.after.sort_by_key(|field| std::cmp::Reverse(field.expires));
        let mut width = 0;
        for field in &mut self.after {
            field.shift = width;
            width += field.bits;
        }
        if width > MAX_BITS {
            return Err(Error::limit(phrase!(
                "the frontier is wider than the limit of {max_bits} bits",
                max_bits = MAX_BITS
            ))
            .past(Resource::FrontierBits, width.into(), MAX_BITS.into()));
        }
        Ok(width)
    }

    fn stage(&mut self, step: u32) -> Stage {
        let variable = &self.system.variables[step as usize];
        let mut claimable = Vec::new();
        for (item, own) in most_claims(variable) {
            self.claims_left[item as usize] -= own;
            claimable.push(Claimable { item, own, later: self.claims_left[item as usize] });
        }
        let branches = (0..variable.values).filter_map(|value| self.branch(step, value, &claimable)).collect();
        Stage { moves: self.moves(step), branches }
    }

    /// Neighbouring fields that go equally far go together. An automaton that reads this variable writes its own field.
    fn moves(&self, step: u32) -> Vec<Shift> {
        let mut moves: Vec<Shift> = Vec::new();
        for old in &self.before {
            let is_rewritten =
                matches!(old.owner, Owner::Automaton(number) if self.automata_of[step as usize].contains(&number));
            let Some(new) = find(&self.after, old.owner).filter(|_| !is_rewritten) else { continue };
            let distance = new.shift - old.shift;
            match moves.last_mut() {
                Some(last) if last.distance == distance => last.mask |= old.mask(),
                _ => moves.push(Shift { mask: old.mask(), distance }),
            }
        }
        moves
    }

    /// `None` if the value is never allowed.
    fn branch(&mut self, step: u32, value: u32, claimable: &[Claimable]) -> Option<Branch> {
        let system = self.system;
        let choice = system.variables[step as usize].choices.get(value as usize);
        let mut branch = Branch { value, size: choice.map_or(0, |choice| choice.size), ..Branch::default() };
        branch.set = find(&self.after, Owner::Variable(step)).map_or(0, |field| field.placed(value));
        for claimable in claimable {
            let claims = system.claims(step as usize, value).iter().filter(|&&item| item == claimable.item).count();
            self.add_claims(&mut branch, claimable, claims as u32)?;
        }
        let is_nogood = |number: &&u32| (**number as usize) < system.nogoods.len();
        for &number in self.completed[step as usize].iter().filter(is_nogood) {
            self.add_nogood(&mut branch, &system.nogoods[number as usize])?;
        }
        for &number in &self.automata_of[step as usize] {
            branch.transitions.push(self.transition(number, step, value)?);
        }
        let mut tables = self.tables_of[step as usize].to_vec();
        tables.dedup();
        branch.lookups =
            tables.into_iter().filter_map(|table| self.lookup(&system.tables[table as usize], step, value)).collect();
        branch.forbidden.sort_unstable();
        branch.lookups.sort_unstable();
        Some(branch)
    }

    /// Keeps an item's count within its range, and high enough for later variables to reach it.
    fn add_claims(&self, branch: &mut Branch, claimable: &Claimable, claims: u32) -> Option<()> {
        let Claimable { item, own, later } = *claimable;
        let range = self.system.items[item as usize];
        let is_flag = range.bits() == 1;
        // The counts so far that this value allows. A count with no upper limit stops at 1.
        let top = if range == Range::AT_LEAST_ONE { 1 } else { range.most };
        let allowed = range.least.saturating_sub(claims + later)..=top.min(range.most.checked_sub(claims)?);
        match find(&self.before, Owner::Item(item)) {
            _ if allowed.is_empty() => return None,
            None if !allowed.contains(&0) => return None,
            None => {}
            Some(field) if allowed.start() == allowed.end() => branch.require(field.holding(*allowed.start())),
            Some(field) => {
                // Earlier stages have already dropped any lower count.
                let too_low = range.least.saturating_sub(own + later)..*allowed.start();
                let too_high = allowed.end() + 1..=top;
                branch.forbidden.extend(too_low.chain(too_high).map(|count| field.holding(count)));
            }
        }
        match find(&self.after, Owner::Item(item)) {
            Some(field) if is_flag => branch.set |= field.placed(claims.min(1)),
            Some(field) => branch.add += field.placed(claims),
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
            met = met.and(find(&self.before, Owner::Variable(variable))?.holding(value));
        }
        if met.mask == 0 {
            return None;
        }
        // One bit that may not have one value must have the other.
        if met.mask.is_power_of_two() && branch.required.mask & met.mask == 0 {
            branch.require(BitTest { pattern: met.mask ^ met.pattern, ..met });
        } else {
            branch.forbidden.push(met);
        }
        Some(())
    }

    fn transition(&self, number: u32, step: u32, value: u32) -> Option<Transition> {
        let (scope, automaton) = &self.system.automata[number as usize];
        let layer = &automaton.layers[scope.binary_search(&step).ok()?];
        let next: Vec<u32> = layer.iter().copied().skip(value as usize).step_by(automaton.radix).collect();
        let from = find(&self.before, Owner::Automaton(number));
        next.iter().any(|&state| state != Automaton::REJECT).then(|| Transition {
            shift: from.map_or(0, |field| field.shift),
            mask: from.map_or(0, |field| (1 << field.bits) - 1),
            next,
            // The last state is 0, so it needs no field.
            to: find(&self.after, Owner::Automaton(number)).map_or(0, |field| field.shift),
        })
    }

    /// Tests a table on the variables known so far, unless that rules nothing out.
    fn lookup(&mut self, (scope, table): &'a (Vec<u32>, Arc<Table>), step: u32, value: u32) -> Option<Lookup> {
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
        let mut lookup = Lookup { table, base: 0, digits: Vec::new() };
        for (&variable, position) in scope.iter().zip(0..).filter(|(variable, _)| **variable <= step) {
            let stride = lookup.table.radix.pow(position);
            match find(&self.before, Owner::Variable(variable)) {
                Some(field) => {
                    lookup.digits.push(IndexTerm { shift: field.shift, mask: (1 << field.bits) - 1, stride })
                }
                None => lookup.base += value as usize * stride,
            }
        }
        Some(lookup)
    }
}
