//! A stage: what one variable asks of a state, as bit tests, and how it makes the next.
//!
//! Invariant: stages that are equal treat every state alike, so they can share their arcs. A test takes constant time.
//! Checked against backtracking.

use std::sync::Arc;

use crate::system::Table;

/// A state passes if its bits under the mask are the pattern.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BitTest {
    pub mask: u128,
    pub pattern: u128,
}

impl BitTest {
    pub fn and(self, other: Self) -> Self {
        Self { mask: self.mask | other.mask, pattern: self.pattern | other.pattern }
    }
}

/// A field, taken by shift and mask, that adds `stride` times its value to a table's index.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct IndexTerm {
    pub shift: u32,
    pub mask: u32,
    pub stride: usize,
}

/// Fields that stay in the state, and how far left they go. Fields never move right.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Shift {
    pub mask: u128,
    pub distance: u32,
}

/// A table to consult: the index is `base` plus what each digit adds.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lookup {
    pub table: Arc<Table>,
    pub base: usize,
    pub digits: Vec<IndexTerm>,
}

/// An automaton's step: the field taken by `shift` and `mask` picks its next state, which goes to `to`.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Transition {
    pub shift: u32,
    pub mask: u32,
    pub next: Vec<u32>,
    pub to: u32,
}

/// What one value of the variable asks of a state, and does to it.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct Branch {
    pub value: u32,
    pub size: i64,
    pub required: BitTest,
    pub forbidden: Vec<BitTest>,
    pub lookups: Vec<Lookup>,
    pub transitions: Vec<Transition>,
    /// Bits to set in the new state.
    pub set: u128,
    /// What is then added to its counters. The tests rule out a carry from one field to the next.
    pub add: u128,
}

#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct Stage {
    pub moves: Vec<Shift>,
    pub branches: Vec<Branch>,
}

impl Branch {
    /// Whether `required` is its only test, as it is for tiles and most pieces.
    pub fn has_one_test(&self) -> bool {
        self.forbidden.is_empty() && self.lookups.is_empty() && self.transitions.is_empty()
    }

    pub fn require(&mut self, test: BitTest) {
        self.required = self.required.and(test);
    }
}
