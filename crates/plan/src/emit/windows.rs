//! Scores on blocks and cells: a table where that is small enough, else a diagram, else a test.

use std::hash::{Hash, Hasher};
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::colourings::{Role, SystemBuilder};
use super::memo::tabulate_factor;
use qipan_model::{Cell, Control, Coordinate, Error, ErrorKind, Factor, Result, View, Window, phrase};
use qipan_solver::system::{Diagram, Inputs, System, Table, Test};

/// Past this many cases, a sweep by diagrams takes a rule's conjuncts apart, and tries to do without a table.
pub const LARGE_TABLE: usize = 1 << 18;
/// The most signatures that are worked out for one diagram. Each costs as much as hundreds of a table's cases.
const MAX_SIGNATURES: usize = 1 << 19;
const CASES_PER_SIGNATURE: usize = 256;

type WindowEmitter = Rc<dyn Fn(&mut System, Vec<u32>)>;

/// A factor for one pattern of open cells.
#[derive(Clone)]
pub enum FactorRule {
    Table(WindowEmitter),
    /// It reads the variables in sweep order.
    Diagram(Arc<Diagram>),
    Test(Test),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Key {
    role: Role,
    /// Its place among the conjuncts and then the pairwise ones, or `None` for the whole.
    conjunct: Option<usize>,
    colours: u8,
    /// A bit for each slot that has an open cell.
    open: u64,
    /// The places in the scope in sweep order, unless the result is a table.
    order: Vec<usize>,
}

/// A factor's open slots, and what it sees before they are coloured.
struct Case<'a> {
    window: &'a Window,
    factor: &'a Factor,
    view: View,
    slots: Vec<usize>,
    key: &'a Key,
    control: &'a Control,
}

/// A view with only some of its cells coloured, which is told from others by its signature alone.
#[derive(Clone)]
struct Partial {
    signature: Vec<i64>,
    view: View,
}

impl PartialEq for Partial {
    fn eq(&self, other: &Self) -> bool {
        self.signature == other.signature
    }
}

impl Eq for Partial {}

impl Hash for Partial {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.signature.hash(hasher);
    }
}

impl SystemBuilder<'_> {
    fn is_small(&self, cells: usize) -> bool {
        let most = if self.form.sweep.is_some() { LARGE_TABLE } else { Table::MAX_LEN };
        Table::len(self.colours.into(), cells).is_ok_and(|len| len <= most)
    }

    pub(super) fn add_window(&mut self, window: &Window, role: Role, cell: Cell) -> Result<()> {
        let variables: Vec<Option<u32>> = window.steps.iter().map(|&step| self.variable_at(cell, step)).collect();
        let open = variables.iter().flatten().count();
        if window.is_block && open < variables.len() {
            return Ok(());
        } else if role.is_tally() || (window.is_plain && self.is_small(open) && !self.form.by_pairs) {
            return self.add_factor(window, (role, None), variables, cell);
        }
        let is_whole = |factor: &Factor| self.is_small(factor.slots.iter().filter_map(|&slot| variables[slot]).count());
        let parts = match self.form.whole_rules || (window.conjuncts.iter().all(is_whole) && !self.form.by_pairs) {
            true => 0..window.conjuncts.len(),
            false => window.conjuncts.len()..window.conjuncts.len() + window.pairwise.len(),
        };
        parts.into_iter().try_for_each(|part| self.add_factor(window, (role, Some(part)), variables.clone(), cell))
    }

    fn add_factor(
        &mut self,
        window: &Window,
        (role, conjunct): (Role, Option<usize>),
        mut variables: Vec<Option<u32>>,
        cell: Cell,
    ) -> Result<()> {
        let factor = conjunct
            .and_then(|part| window.conjuncts.iter().chain(&window.pairwise).nth(part))
            .unwrap_or(&window.whole);
        if factor.is_symmetric && !window.is_block {
            // With its open neighbours first, every cell that has as many shares a table.
            let mut neighbours: Vec<u32> = factor.slots[1..].iter().filter_map(|&slot| variables[slot]).collect();
            neighbours.sort_unstable();
            for (place, &slot) in factor.slots[1..].iter().enumerate() {
                variables[slot] = neighbours.get(place).copied();
            }
        }
        let scope: Vec<u32> = factor.slots.iter().filter_map(|&slot| variables[slot]).collect();
        let mut order = Vec::new();
        if role.is_tally() || !self.is_small(scope.len()) {
            order.extend(0..scope.len());
            order.sort_by_key(|&place| self.place_in_sweep(scope[place]));
        }
        let key = Key { role, conjunct, colours: self.colours, open: Self::open_slots(&variables), order };
        let (constraint, read) = self.tables.windows.get(key.clone(), self.coordinates(cell, 0), |position| {
            let view = Self::blank_view(&window.steps, &variables, position);
            let slots = factor.slots.iter().copied().filter(|&slot| variables[slot].is_some()).collect();
            let case = Case { window, factor, view, slots, key: &key, control: self.control };
            if self.form.as_tests { Ok(case.test()) } else { case.constraint() }
        })?;
        self.tables.note_read(role, read);
        match constraint {
            FactorRule::Table(impose) => impose(&mut self.system, scope),
            FactorRule::Diagram(diagram) => {
                self.system.diagrams.push((key.order.iter().map(|&place| scope[place]).collect(), diagram));
            }
            FactorRule::Test(test) => self.system.tests.push((scope, test)),
        }
        Ok(())
    }
}

impl Case<'_> {
    fn constraint(&self) -> Result<FactorRule> {
        let len = Table::len(self.key.colours.into(), self.slots.len());
        if self.key.order.is_empty() {
            return self.table(len?);
        }
        if self.factor.is_symmetric {
            match self.by_multisets() {
                Err(error) if error.kind() == ErrorKind::Limit => {}
                outcome => return outcome,
            }
        }
        let budget = len.as_ref().map_or(MAX_SIGNATURES, |len| len / CASES_PER_SIGNATURE);
        match self.by_signatures(budget) {
            Err(error) if error.kind() == ErrorKind::Limit => {}
            outcome => return outcome,
        }
        match (self.key.role.is_tally(), len) {
            (true, len) => self.by_values(len?),
            (false, Ok(len)) => self.table(len),
            (false, Err(_)) => Ok(self.test()),
        }
    }

    fn tabulate(&self, found: impl FnMut(&[i64])) -> Result<()> {
        tabulate_factor(self.factor, self.view.clone(), (&self.slots, self.key.colours), self.control, found)
    }

    fn table(&self, len: usize) -> Result<FactorRule> {
        self.control.reserve(2.0 * len as f64, phrase!("the rule's table"))?;
        let mut allowed = Vec::with_capacity(len);
        self.tabulate(|values| allowed.extend(values.iter().map(|&value| value != 0)))?;
        let table = Table::from_entries(self.key.colours.into(), self.slots.len(), allowed);
        Ok(FactorRule::Table(Rc::new(System::imposer(table))))
    }

    fn by_values(&self, len: usize) -> Result<FactorRule> {
        self.control.reserve((4 * size_of::<u32>() * len) as f64, phrase!("the tally's table"))?;
        let mut sizes = Vec::new();
        let mut places = FxHashMap::default();
        let mut entries = Vec::with_capacity(len);
        self.tabulate(|values| {
            for &value in values {
                entries.push(*places.entry(value).or_insert_with(|| {
                    sizes.push(value);
                    sizes.len() as u32 - 1
                }));
            }
        })?;
        let diagram = Diagram::of_table(|index| entries[index], sizes, self.key.colours.into(), &self.key.order);
        Ok(FactorRule::Diagram(Arc::new(diagram)))
    }

    /// A state is the colour of a cell that stands apart from its neighbours, and the other colours in order.
    fn by_multisets(&self) -> Result<FactorRule> {
        let Key { colours, order, role, .. } = self.key;
        let apart = usize::from(!self.window.is_block);
        let next = |level: usize, (own, others): &(u8, Vec<u8>)| {
            let with = |colour: u8| match order[level] < apart {
                true => Some((colour, others.clone())),
                false => Some((*own, self.canonical([others, &[colour][..]].concat()))),
            };
            Ok((0..*colours).map(with).collect())
        };
        let mut view = self.view.clone();
        let end = |(own, others): &(u8, Vec<u8>)| {
            for (&slot, &colour) in self.slots.iter().zip([*own][..apart].iter().chain(others)) {
                view.colours[slot] = colour.into();
            }
            Ok(role.outcome(self.factor.formula.value(&view)?))
        };
        let inputs = vec![Inputs::one((*colours).into()); order.len()];
        Ok(FactorRule::Diagram(Arc::new(Diagram::new(&inputs, (0, Vec::new()), next, end, self.control)?)))
    }

    /// A state is a signature, and the first colouring that had it stands for all.
    fn by_signatures(&self, mut budget: usize) -> Result<FactorRule> {
        let Key { colours, order, role, .. } = self.key;
        let slots: Vec<usize> = order.iter().map(|&place| self.slots[place]).collect();
        let too_many = || Error::limit(phrase!("the rule has too many signatures"));
        let next = |level: usize, before: &Partial| {
            budget = budget.checked_sub((*colours).into()).ok_or_else(too_many)?;
            let unknown = slots[level + 1..].iter().map(|slot| 1 << slot).sum();
            let with = |colour: u8| {
                let mut view = before.view.clone();
                view.colours[slots[level]] = colour.into();
                let signature = self.factor.formula.signature(&view, unknown).ok_or_else(too_many)?;
                Ok(Some(Partial { signature, view }))
            };
            (0..*colours).map(with).collect()
        };
        let end = |whole: &Partial| Ok(role.outcome(self.factor.formula.value(&whole.view)?));
        let start = Partial { signature: Vec::new(), view: self.view.clone() };
        let inputs = vec![Inputs::one((*colours).into()); order.len()];
        Ok(FactorRule::Diagram(Arc::new(Diagram::new(&inputs, start, next, end, self.control)?)))
    }

    /// One list for all that the factor cannot tell apart.
    fn canonical(&self, mut colours: Vec<u8>) -> Vec<u8> {
        if self.factor.reads_only_sum {
            let mut sum: usize = colours.iter().map(|&colour| usize::from(colour)).sum();
            for colour in &mut colours {
                *colour = sum.min(usize::from(self.key.colours) - 1) as u8;
                sum -= usize::from(*colour);
            }
        }
        colours.sort_unstable();
        colours
    }

    fn test(&self) -> FactorRule {
        // What it will read is not known yet, so if that could be its position it serves only this place.
        let is_local = !self.window.is_plain && self.factor.formula.may_read_position();
        let place = is_local.then(|| self.view.position.read_all());
        // Stored work names a place that has no clue by the coordinates before those of one.
        let named = if self.factor.formula.reads_clues() { Coordinate::Mark } else { Coordinate::Length };
        let place = place.as_ref().map(|place| &place[..=named as usize]);
        let identity = format!("{:?} {place:?}", self.key).into();
        let formula = self.factor.formula.clone();
        let blank = self.view.clone();
        let slots = self.slots.clone();
        let holds = move |colours: &[u8]| {
            let mut view = blank.clone();
            for (&slot, &colour) in slots.iter().zip(colours) {
                view.colours[slot] = colour.into();
            }
            Ok(formula.value(&view)? != 0)
        };
        FactorRule::Test(Test { identity, holds: Arc::new(holds) })
    }
}
