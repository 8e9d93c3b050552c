//! The kinds of constraint. An engine matches on them, so that it takes each kind or refuses it.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use qipan_core::{Error, Range, Result, phrase};
use serde::Serialize;

use super::{Automaton, Connection, Diagram, System, Table};

/// One constraint of a [`System`], which stores each kind packed with its like.
#[derive(Clone, Copy)]
pub enum Constraint<'a> {
    /// Assignments that may not all hold.
    Nogood(&'a [(u32, u32)]),
    /// The item of this number, and how often it may be claimed.
    Item(usize, Range),
    Table(&'a [u32], &'a Arc<Table>),
    /// It takes its variables' values in any order, unless a sweep has made it.
    Automaton(&'a [u32], &'a Arc<Automaton>),
    /// It reads its variables in the order given, and adds to a solution's size.
    Diagram(&'a [u32], &'a Arc<Diagram>),
    Test(&'a [u32], &'a Test),
    Connection(&'a Connection),
}

/// A condition with too many cases to tabulate, which is asked about each one that a sweep reaches.
#[derive(Clone, Serialize)]
pub struct Test {
    /// Tests with the same identity give the same verdicts.
    pub identity: Arc<str>,
    #[serde(skip)]
    pub holds: Arc<Verdict>,
}

type Verdict = dyn Fn(&[u8]) -> Result<bool> + Send + Sync;

impl System {
    pub fn constraints(&self) -> impl Iterator<Item = Constraint<'_>> {
        // Every field is named, so that a new one cannot be left out.
        let Self { variables: _, nogoods, items, tables, automata, diagrams, tests, connections } = self;
        (nogoods.iter().map(Constraint::Nogood))
            .chain(items.iter().enumerate().map(|(number, &range)| Constraint::Item(number, range)))
            .chain(tables.iter().map(|(scope, table)| Constraint::Table(scope, table)))
            .chain(automata.iter().map(|(scope, automaton)| Constraint::Automaton(scope, automaton)))
            .chain(diagrams.iter().map(|(scope, diagram)| Constraint::Diagram(scope, diagram)))
            .chain(tests.iter().map(|(scope, test)| Constraint::Test(scope, test)))
            .chain(connections.iter().map(Constraint::Connection))
    }

    /// Whether a sweep can test every constraint on the values themselves, with no state of its own.
    pub fn is_local(&self) -> bool {
        self.constraints().all(|constraint| match constraint {
            Constraint::Nogood(_) | Constraint::Table(..) => true,
            Constraint::Item(..)
            | Constraint::Automaton(..)
            | Constraint::Diagram(..)
            | Constraint::Test(..)
            | Constraint::Connection(_) => false,
        })
    }

    /// For the engines that need [`System::tabulate`] to have been called.
    pub fn require_tabulated(&self) -> Result<()> {
        self.constraints().try_for_each(|constraint| match constraint {
            Constraint::Nogood(_)
            | Constraint::Item(..)
            | Constraint::Table(..)
            | Constraint::Automaton(..)
            | Constraint::Connection(_) => Ok(()),
            Constraint::Diagram(..) | Constraint::Test(..) => Err(not_tabulated()),
        })
    }
}

/// Why a test on these variables cannot be a table.
pub(super) fn too_many_cases(radix: usize, scope: &[u32]) -> Error {
    Table::len(radix, scope.len()).err().unwrap_or_else(not_tabulated)
}

pub fn not_tabulated() -> Error {
    Error::limit(phrase!("a rule has too many states for anything but a plain count"))
}

impl PartialEq for Test {
    fn eq(&self, other: &Self) -> bool {
        self.identity == other.identity
    }
}

impl Eq for Test {}

impl PartialOrd for Test {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Test {
    fn cmp(&self, other: &Self) -> Ordering {
        self.identity.cmp(&other.identity)
    }
}

impl Hash for Test {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.identity.hash(hasher);
    }
}

impl fmt::Debug for Test {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Test({})", self.identity)
    }
}
