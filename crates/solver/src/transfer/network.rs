//! A system with its variables in sweep order, and all its constraints as diagrams.
//!
//! Invariant: a diagram's levels read its variables in sweep order. Equal tables share one diagram, so building takes
//! time linear in the constraints plus the distinct tables. Checked against backtracking.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::system::{Constraint, Diagram, Inputs, REJECT, System, Table, Test};
use qipan_core::{Control, Range, Result, Total};
use qipan_graph::digraph::Partition;

/// Kept from one network to the next, by the order in which a table's positions are read.
pub type TableDiagrams = BTreeMap<(Arc<Table>, Vec<usize>), Arc<Diagram>>;

#[derive(Clone)]
pub struct Variable {
    /// One for each value.
    pub sizes: Vec<i64>,
    /// Along the sweep, and across it.
    pub row: usize,
    pub lane: usize,
    /// Its number in the system.
    pub origin: u32,
}

#[derive(Clone, Default)]
pub struct Network {
    pub variables: Vec<Variable>,
    /// Each with its variables, in the order that it reads them.
    pub diagrams: Vec<(Vec<u32>, Arc<Diagram>)>,
    pub tests: Vec<(Vec<u32>, Test)>,
    pub rows: usize,
    /// Whether some constraint fails with no variable at all.
    pub is_void: bool,
}

/// A nogood's or an item's diagram is fixed by its variables' numbers of values, and by this.
#[derive(PartialEq, Eq, Hash)]
enum Pattern {
    /// For each nogood, the value that it names at each level, if any.
    Nogoods(Vec<Vec<Option<u32>>>),
    /// For each level, how often each value claims the item.
    Item(Vec<Vec<u32>>, (u32, u32)),
}

struct Builder<'a> {
    network: Network,
    /// Each of the system's variables' place in the network.
    places: Vec<u32>,
    patterns: FxHashMap<(Vec<Inputs>, Pattern), Arc<Diagram>>,
    control: &'a Control,
}

impl Network {
    /// The sweep has `rows` rows, which are the sites' columns if it is `sideways`.
    pub fn new(
        system: &System,
        (rows, sideways): (usize, bool),
        tables: &mut TableDiagrams,
        control: &Control,
    ) -> Result<Self> {
        let site = |variable: usize| {
            let site = system.variables[variable].site.0;
            if sideways { (site.1 as usize, site.0 as usize) } else { (site.0 as usize, site.1 as usize) }
        };
        let mut order: Vec<usize> = (0..system.len()).collect();
        order.sort_by_key(|&variable| site(variable));
        let network = Self { rows, is_void: system.is_void(), ..Self::default() };
        let mut builder = Builder { network, places: vec![0; order.len()], patterns: FxHashMap::default(), control };
        for (old, place) in order.into_iter().zip(0..) {
            let variable = &system.variables[old];
            let size = |value: usize| variable.choices.get(value).map_or(0, |choice| choice.size);
            let sizes = (0..variable.values as usize).map(size).collect();
            let (row, lane) = site(old);
            builder.network.is_void |= variable.values == 0;
            builder.network.variables.push(Variable { sizes, row, lane, origin: old as u32 });
            builder.places[old] = place;
        }
        if !builder.network.is_void {
            builder.add_constraints(system, tables)?;
        }
        Ok(builder.network)
    }

    fn scopes(&self) -> impl Iterator<Item = &[u32]> {
        let Self { diagrams, tests, .. } = self;
        diagrams.iter().map(|diagram| &diagram.0[..]).chain(tests.iter().map(|test| &test.0[..]))
    }

    /// Joins those of some classes of variables that a constraint ties. Gives each class's part, and their number.
    pub fn parts(&self, classes: usize, class: impl Fn(usize) -> usize) -> (Vec<u32>, usize) {
        let mut partition = Partition::new(classes);
        for scope in self.scopes() {
            partition.join(scope.iter().map(|&variable| class(variable as usize) as u32));
        }
        partition.numbered()
    }

    /// Networks whose solutions combine freely. A total over all the variables ties them together.
    pub fn components(self, total: Total) -> Vec<Self> {
        let (part_of, parts) = self.parts(self.variables.len(), |variable| variable);
        let apart =
            (total == Total::Any && parts > 1).then(|| self.split(parts, |variable| part_of[variable] as usize));
        let Some(mut components) = apart.flatten() else { return vec![self] };
        for component in &mut components {
            component.rows = 1;
            for variable in &mut component.variables {
                variable.row = 0;
            }
        }
        components
    }

    /// `None` if a constraint ties two parts.
    pub fn split(&self, parts: usize, part_of: impl Fn(usize) -> usize) -> Option<Vec<Self>> {
        let mut networks = vec![Self { rows: self.rows, is_void: self.is_void, ..Self::default() }; parts];
        let mut places = Vec::new();
        for (number, variable) in self.variables.iter().enumerate() {
            let variables = &mut networks[part_of(number)].variables;
            places.push(variables.len() as u32);
            variables.push(variable.clone());
        }
        let moved = |scope: &[u32]| {
            let part = part_of(scope[0] as usize);
            let place = |&variable: &u32| (part_of(variable as usize) == part).then(|| places[variable as usize]);
            Some((part, scope.iter().map(place).collect::<Option<Vec<u32>>>()?))
        };
        for (scope, diagram) in &self.diagrams {
            let (part, scope) = moved(scope)?;
            networks[part].diagrams.push((scope, diagram.clone()));
        }
        for (scope, test) in &self.tests {
            let (part, scope) = moved(scope)?;
            networks[part].tests.push((scope, test.clone()));
        }
        Some(networks)
    }
}

impl Builder<'_> {
    fn placed(&self, scope: &[u32]) -> Vec<u32> {
        scope.iter().map(|&variable| self.places[variable as usize]).collect()
    }

    fn values(&self, place: u32) -> usize {
        self.network.variables[place as usize].sizes.len()
    }

    /// One diagram for all those that end at a variable, so that states differ only in what they forbid there.
    fn add_nogoods(&mut self, system: &System) -> Result<()> {
        let mut by_last: BTreeMap<u32, Vec<BTreeMap<u32, u32>>> = BTreeMap::new();
        for nogood in system.nogoods.iter() {
            let placed = |&(variable, value): &(u32, u32)| (self.places[variable as usize], value);
            let nogood: BTreeMap<u32, u32> = nogood.iter().map(placed).collect();
            by_last.entry(nogood.keys().last().copied().unwrap_or(0)).or_default().push(nogood);
        }
        for nogoods in by_last.into_values() {
            let mut scope: Vec<u32> = nogoods.iter().flat_map(BTreeMap::keys).copied().collect();
            scope.sort_unstable();
            scope.dedup();
            let named = |nogood: &BTreeMap<u32, u32>| scope.iter().map(|place| nogood.get(place).copied()).collect();
            let pattern = Pattern::Nogoods(nogoods.iter().map(named).collect());
            self.add_pattern(scope, pattern)?;
        }
        Ok(())
    }

    fn add_constraints(&mut self, system: &System, tables: &mut TableDiagrams) -> Result<()> {
        self.add_nogoods(system)?;
        let claiming = system.claiming();
        for (number, constraint) in system.constraints().enumerate() {
            self.control.check_at(number)?;
            match constraint {
                Constraint::Nogood(_) => {}
                Constraint::Item(item, range) => self.add_item(&claiming[item], range)?,
                Constraint::Table(scope, table) => self.add_table(scope, table, tables),
                Constraint::Automaton(scope, automaton) => {
                    let mut scope = self.placed(scope);
                    scope.sort_unstable();
                    self.network.diagrams.push((scope, Arc::new(Diagram::of_automaton(automaton))));
                }
                Constraint::Diagram(scope, diagram) => {
                    self.network.diagrams.push((self.placed(scope), diagram.clone()))
                }
                Constraint::Test(scope, test) => self.network.tests.push((self.placed(scope), test.clone())),
            }
        }
        Ok(())
    }

    fn add_item(&mut self, claiming: &[(u32, u32)], Range { least, most }: Range) -> Result<()> {
        let mut claims: BTreeMap<u32, Vec<u32>> = BTreeMap::new();
        for &(variable, value) in claiming {
            let place = self.places[variable as usize];
            claims.entry(place).or_insert_with(|| vec![0; self.values(place)])[value as usize] += 1;
        }
        if claims.is_empty() {
            return Ok(());
        }
        let (scope, claims) = claims.into_iter().unzip();
        self.add_pattern(scope, Pattern::Item(claims, (least, most)))
    }

    fn add_pattern(&mut self, scope: Vec<u32>, pattern: Pattern) -> Result<()> {
        self.control.check_at(self.network.diagrams.len())?;
        let key = (scope.iter().map(|&place| Inputs::one(self.values(place))).collect::<Vec<_>>(), pattern);
        let diagram = match self.patterns.get(&key) {
            Some(known) => known.clone(),
            None => Arc::new(key.1.diagram(&key.0, self.control)?),
        };
        self.patterns.insert(key, diagram.clone());
        self.network.diagrams.push((scope, diagram));
        Ok(())
    }

    fn add_table(&mut self, scope: &[u32], table: &Arc<Table>, known: &mut TableDiagrams) {
        let mut scope = self.placed(scope);
        let mut order: Vec<usize> = (0..scope.len()).collect();
        order.sort_by_key(|&position| scope[position]);
        scope.sort_unstable();
        let entry = |index: usize| if table.allowed[index] { 0 } else { REJECT };
        let build = |(_, order): &(_, Vec<usize>)| Arc::new(Diagram::of_table(entry, vec![0], table.radix, order));
        let diagram = known.entry((table.clone(), order)).or_insert_with_key(build);
        self.network.diagrams.push((scope, diagram.clone()));
    }
}

impl Pattern {
    fn diagram(&self, inputs: &[Inputs], control: &Control) -> Result<Diagram> {
        match self {
            // A state is the nogoods that match so far.
            Self::Nogoods(nogoods) => {
                let next = |level: usize, matching: &Vec<usize>| {
                    let still = |value: u32| {
                        let matches = |&nogood: &usize| nogoods[nogood][level].is_none_or(|named| named == value);
                        Some(matching.iter().copied().filter(matches).collect())
                    };
                    Ok((0..inputs[level].tuples as u32).map(still).collect())
                };
                let end = |matching: &Vec<usize>| Ok(matching.is_empty().then_some(0));
                Diagram::new(inputs, (0..nogoods.len()).collect(), next, end, control)
            }
            Self::Item(claims, (least, most)) => {
                let enough = if *most == u32::MAX { *least } else { u32::MAX };
                let next = |level: usize, &used: &u32| {
                    let after = |&more: &u32| Some((used + more).min(enough)).filter(|used| used <= most);
                    Ok(claims[level].iter().map(after).collect())
                };
                Diagram::new(inputs, 0, next, |used| Ok((used >= least).then_some(0)), control)
            }
        }
    }
}
