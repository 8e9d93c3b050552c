//! Compiles a system into stages: for each variable, bit tests on a state and how to make the next.
//!
//! A state has a field for each variable that a constraint still needs, and a bit for each item that
//! is still open. Fields lie in the order in which they expire, the soonest highest. So a stage
//! drops top bits, keeps sorted states in a few sorted runs, and looks the same in every middle row.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::engine::frontier::order::last_uses;
use crate::engine::frontier::{System, Table};
use crate::model::{Control, Error, Groups, Result};

/// The widest state.
const MAX_BITS: u32 = 128;
const STAGES_PER_CHECK: u32 = 64;

/// A table to consult: the index is `base` plus each field, taken by shift and mask, times its stride.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lookup {
    pub table: Arc<Table>,
    pub base: usize,
    pub fields: Vec<(u32, u32, usize)>,
}

/// What one value of the variable asks of a state, and does to it. Tests are masks with patterns.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct Branch {
    pub value: u32,
    pub size: i64,
    pub required: (u128, u128),
    pub forbidden: Vec<(u128, u128)>,
    pub lookups: Vec<Lookup>,
    /// Bits to set in the new state.
    pub set: u128,
}

#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct Stage {
    /// The fields that stay: a mask, and how far left it moves. Fields never move right.
    pub moves: Vec<(u128, u32)>,
    pub branches: Vec<Branch>,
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
}

fn find(fields: &[Field], owner: Owner) -> Option<Field> {
    fields.iter().copied().find(|field| field.owner == owner)
}

struct Compiler<'a> {
    system: &'a System,
    completed: Groups<u32>,
    /// The tables that each variable is in.
    tables_of: Groups<u32>,
    projections: FxHashMap<(&'a Table, u32), Option<Arc<Table>>>,
}

impl Sweep {
    pub fn new(system: &System, control: &Control) -> Result<Self> {
        if system.is_void() {
            return Ok(Self { stages: vec![Arc::default()], recurs: vec![false], bits: 0 });
        }
        let (last, claimants) = (last_uses(system.len(), &system.scopes(), |variable| variable), system.claimants());
        let table_scopes: Groups<u32> = system.tables.iter().map(|(scope, _)| scope.iter().copied()).collect();
        let tables_of = table_scopes.transposed(system.len());
        let mut compiler =
            Compiler { system, completed: system.completed_by(), tables_of, projections: FxHashMap::default() };
        let mut sweep = Self { stages: Vec::new(), recurs: vec![false; system.len()], bits: 0 };
        let mut seen: FxHashMap<Arc<Stage>, usize> = FxHashMap::default();
        let mut before: Vec<Field> = Vec::new();
        for (variable, step) in system.variables.iter().zip(0..) {
            if step % STAGES_PER_CHECK == STAGES_PER_CHECK - 1 {
                control.check()?;
            }
            let mut after = before.clone();
            let bits = variable.values.next_power_of_two().ilog2().max(1);
            after.push(Field { owner: Owner::Variable(step), expires: last[step as usize], bits, shift: 0 });
            for &item in variable.choices.iter().flat_map(|choice| &choice.claims) {
                if find(&after, Owner::Item(item)).is_none() {
                    let expires = claimants[item as usize].last().copied().unwrap_or(step);
                    after.push(Field { owner: Owner::Item(item), expires, bits: 1, shift: 0 });
                }
            }
            let is_due = |field: &&Field| {
                field.expires == step && matches!(field.owner, Owner::Item(item) if system.items[item as usize])
            };
            let due: Vec<Owner> = after.iter().filter(is_due).map(|field| field.owner).collect();
            after.retain(|field| field.expires > step);
            after.sort_by_key(|field| std::cmp::Reverse(field.expires));
            let mut width = 0;
            for field in &mut after {
                (field.shift, width) = (width, width + field.bits);
            }
            if width > MAX_BITS {
                return Err(Error::limit(format!(
                    "the frontier is wider than the limit of {MAX_BITS} bits; if solutions are few, try --algorithm dlx or backtrack"
                )));
            }
            sweep.bits = sweep.bits.max(width);

            let branches =
                (0..variable.values).filter_map(|value| compiler.branch(step, value, &before, &after, &due)).collect();
            let stage = Arc::new(Stage { moves: moves(&before, &after), branches });
            let stage = seen.get_key_value(&stage).map_or(stage.clone(), |(known, _)| known.clone());
            if let Some(earlier) = seen.insert(stage.clone(), step as usize) {
                sweep.recurs[earlier] = true;
            }
            sweep.stages.push(stage);
            before = after;
        }
        Ok(sweep)
    }
}

fn moves(before: &[Field], after: &[Field]) -> Vec<(u128, u32)> {
    let mut moves: Vec<(u128, u32)> = Vec::new();
    for (old, new) in before.iter().filter_map(|&old| Some((old, find(after, old.owner)?))) {
        match moves.last_mut() {
            Some((mask, distance)) if *distance == new.shift - old.shift => *mask |= old.mask(),
            _ => moves.push((old.mask(), new.shift - old.shift)),
        }
    }
    moves
}

impl<'a> Compiler<'a> {
    /// `None` if the value is never allowed. `due` has the items that must be claimed by now.
    fn branch(&mut self, step: u32, value: u32, before: &[Field], after: &[Field], due: &[Owner]) -> Option<Branch> {
        let system = self.system;
        let choice = system.variables[step as usize].choices.get(value as usize);
        let mut branch = Branch { value, size: choice.map_or(0, |choice| choice.size), ..Branch::default() };
        branch.set = find(after, Owner::Variable(step)).map_or(0, |field| u128::from(value) << field.shift);
        let claims: Vec<Owner> =
            choice.iter().flat_map(|choice| &choice.claims).map(|&item| Owner::Item(item)).collect();
        for &item in &claims {
            branch.required.0 |= find(before, item).map_or(0, Field::mask);
            branch.set |= find(after, item).map_or(0, Field::mask);
        }
        for &item in due.iter().filter(|item| !claims.contains(item)) {
            let mask = find(before, item)?.mask();
            branch.required = (branch.required.0 | mask, branch.required.1 | mask);
        }
        for &constraint in
            self.completed[step as usize].iter().filter(|&&number| (number as usize) < system.nogoods.len())
        {
            let (&(_, own), earlier) = system.nogoods[constraint as usize].split_last()?;
            if own != value {
                continue;
            }
            let fields =
                earlier.iter().filter_map(|&(variable, value)| Some((find(before, Owner::Variable(variable))?, value)));
            match fields.fold((0u128, 0), |test, (field, value)| {
                (test.0 | field.mask(), test.1 | u128::from(value) << field.shift)
            }) {
                (0, _) => return None,
                // One bit that may not have one value must have the other.
                (mask, pattern) if mask.is_power_of_two() && branch.required.0 & mask == 0 => {
                    branch.required = (branch.required.0 | mask, branch.required.1 | (mask ^ pattern));
                }
                test => branch.forbidden.push(test),
            }
        }
        let mut tables = self.tables_of[step as usize].to_vec();
        tables.dedup();
        branch.lookups = tables
            .into_iter()
            .filter_map(|table| self.lookup(&system.tables[table as usize], step, value, before))
            .collect();
        branch.forbidden.sort_unstable();
        branch.lookups.sort_unstable();
        Some(branch)
    }

    /// Tests a table on the variables known so far, unless that rules nothing out.
    fn lookup(
        &mut self,
        (scope, table): &'a (Vec<u32>, Arc<Table>),
        step: u32,
        value: u32,
        before: &[Field],
    ) -> Option<Lookup> {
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
        let mut lookup = Lookup { table, base: 0, fields: Vec::new() };
        for (&variable, position) in scope.iter().zip(0..).filter(|(variable, _)| **variable <= step) {
            let stride = lookup.table.radix.pow(position);
            match find(before, Owner::Variable(variable)) {
                Some(field) => lookup.fields.push((field.shift, (1 << field.bits) - 1, stride)),
                None => lookup.base += value as usize * stride,
            }
        }
        Some(lookup)
    }
}
