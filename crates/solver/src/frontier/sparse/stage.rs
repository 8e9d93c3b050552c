//! A stage: what one variable asks of a state, and how it makes the next.
//!
//! A state is one word of 64 bits, or some words of 128, and is made of bit fields.
//! Invariant: a field that nothing needs is 0, and stages that are equal treat every state alike, so they can share
//! their arcs. A step takes time linear in the constraints that read the variable. Checked against backtracking.

use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;
use std::sync::Arc;

use num_traits::{AsPrimitive, PrimInt};
use qipan_core::Result;

use super::joining::Joining;
use crate::system::{REJECT, Table, Test};

pub trait Word: PrimInt + Hash + AsPrimitive<u64> + bytemuck::Pod + Send + Sync {
    /// Keeps the low bits.
    fn narrow(bits: u128) -> Self;
}

impl Word for u64 {
    fn narrow(bits: u128) -> Self {
        bits as Self
    }
}

impl Word for u128 {
    fn narrow(bits: u128) -> Self {
        bits
    }
}

/// Some bits of one word. A field with no bits holds 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Field {
    pub word: usize,
    pub shift: u32,
    /// Before the shift.
    pub mask: u64,
}

impl Field {
    #[inline]
    pub fn get<W: Word>(self, state: &[W]) -> u64 {
        state[self.word].unsigned_shr(self.shift).as_() & self.mask
    }

    /// The field must be clear.
    #[inline]
    pub(super) fn put<W: Word>(self, state: &mut [W], value: u64) {
        state[self.word] = state[self.word] | W::narrow((value & self.mask).into()).unsigned_shl(self.shift);
    }

    /// A word with `value` here, and 0 elsewhere.
    pub fn placed(self, value: u64) -> u128 {
        u128::from(value) << self.shift
    }

    /// The test that it holds `value`.
    pub fn holding(self, value: u32) -> BitTest {
        BitTest { mask: self.placed(self.mask), pattern: self.placed(value.into()) }
    }
}

/// A word passes if its bits under the mask are the pattern.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BitTest {
    pub mask: u128,
    pub pattern: u128,
}

impl BitTest {
    pub fn and(self, other: Self) -> Self {
        Self { mask: self.mask | other.mask, pattern: self.pattern | other.pattern }
    }

    #[inline]
    pub fn passes<W: Word>(self, word: W) -> bool {
        word & W::narrow(self.mask) == W::narrow(self.pattern)
    }
}

/// Fields that stay in the state, and go from one word to another.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub from: usize,
    pub to: usize,
    pub mask: u128,
    /// To the left, modulo the width of a word.
    pub rotation: u32,
}

/// A tuple's number: `base`, plus each field times its stride.
#[derive(Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Index {
    pub base: usize,
    pub digits: Vec<(Field, usize)>,
}

impl Index {
    #[inline]
    fn of<W: Word>(&self, state: &[W]) -> usize {
        self.base + self.digits.iter().map(|&(field, stride)| field.get(state) as usize * stride).sum::<usize>()
    }
}

/// One level of an automaton or a diagram.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Hop {
    /// The next state, at `state * tuples + tuple`.
    pub next: Targets,
    pub tuples: usize,
    pub tuple: Index,
}

/// Many stages share these, and they may be many, so they are compared and hashed lightly.
#[derive(Debug, Eq)]
pub struct Targets(pub Arc<[u32]>);

impl PartialEq for Targets {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }
}

impl Hash for Targets {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0[..self.0.len().min(16)].hash(hasher);
    }
}

/// Takes an automaton or a diagram through the levels that can now be read.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Transition {
    pub from: Field,
    pub hops: Vec<Hop>,
    pub to: Field,
    /// If it ends here with several sizes: how far each last state's is above the least.
    pub excess: Option<Arc<[u32]>>,
}

/// What one value asks of one word, and does to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct WordRule {
    pub required: BitTest,
    /// Bits to set in the new state.
    pub set: u128,
    /// What is then added to its counters. The tests rule out a carry from one field to the next.
    pub add: u128,
}

/// What one value of the variable asks of a state, and does to it.
#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct Branch {
    pub value: u32,
    /// The least that it adds to a solution's size.
    pub size: i64,
    /// For the first words. There is one at least.
    pub words: Vec<WordRule>,
    /// Each with the word that must fail it.
    pub forbidden: Vec<(usize, BitTest)>,
    pub lookups: Vec<(Arc<Table>, Index)>,
    pub transitions: Vec<Transition>,
    /// With the fields that each reads. `None` is this variable.
    pub tests: Vec<(Vec<Option<Field>>, Test)>,
}

/// The size so far, less the least that it could be, in a sweep whose states tell sizes apart.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct RunningTotal {
    pub field: Field,
    /// The least that the stage adds.
    pub least: i64,
    /// The totals after the stage that can still end well.
    pub allowed: RangeInclusive<u64>,
}

#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct Stage {
    pub moves: Vec<Move>,
    pub branches: Vec<Branch>,
    pub total: Option<RunningTotal>,
    pub(super) joinings: Vec<Joining>,
    /// An arc's *label* has its branch in so many low bits, and the transitions' excess above them.
    pub branch_bits: u32,
}

impl Stage {
    /// Leaves a state of this many words as it is.
    pub fn idle(words: usize) -> Self {
        let moves = (0..words).map(|word| Move { from: word, to: word, mask: u128::MAX, rotation: 0 }).collect();
        Self {
            moves,
            branches: vec![Branch { words: vec![WordRule::default()], ..Branch::default() }],
            ..Self::default()
        }
    }

    #[inline]
    pub fn branch(&self, label: u32) -> &Branch {
        &self.branches[(label & ((1 << self.branch_bits) - 1)) as usize]
    }

    /// What an arc adds to a solution's size.
    #[inline]
    pub fn size(&self, label: u32) -> i64 {
        self.branch(label).size + i64::from(label >> self.branch_bits)
    }

    /// Whether `Branch::passes` decides every arc.
    pub fn has_only_bit_tests(&self) -> bool {
        let is_plain = |branch: &Branch| branch.transitions.is_empty() && branch.tests.is_empty();
        self.total.is_none() && self.joinings.is_empty() && self.branches.iter().all(is_plain)
    }

    /// Writes the state that follows by the branch of this number, and gives the arc's label, if there is such an arc.
    #[inline(always)]
    pub fn successor<W: Word>(&self, number: usize, old: &[W], new: &mut [W]) -> Result<Option<u32>> {
        let branch = &self.branches[number];
        if !branch.passes(old) {
            return Ok(None);
        }
        new.fill(W::zero());
        let Some(excess) = branch.transit(old, new) else { return Ok(None) };
        if !self.joinings.iter().all(|joining| joining.apply(branch.value, old, new)) {
            return Ok(None);
        }
        if let Some(RunningTotal { field, least, allowed }) = &self.total {
            let total = field.get(old) + (branch.size - least) as u64 + u64::from(excess);
            if !allowed.contains(&total) {
                return Ok(None);
            }
            field.put(new, total);
        }
        for own in &self.moves {
            new[own.to] = new[own.to] | (old[own.from] & W::narrow(own.mask)).rotate_left(own.rotation);
        }
        for (word, rule) in new.iter_mut().zip(&branch.words) {
            *word = (*word | W::narrow(rule.set)) + W::narrow(rule.add);
        }
        Ok(branch.passes_tests(old)?.then_some(number as u32 | excess << self.branch_bits))
    }
}

impl Branch {
    /// Whether the first word's `required` is its only test, as it is for tiles and most pieces.
    pub fn has_one_test(&self) -> bool {
        self.words.len() == 1 && self.forbidden.is_empty() && self.lookups.is_empty()
    }

    /// Whether the state passes the bit tests and the tables.
    #[inline(always)]
    pub fn passes<W: Word>(&self, state: &[W]) -> bool {
        self.words.iter().zip(state).all(|(rule, &word)| rule.required.passes(word))
            & self.forbidden.iter().fold(true, |clear, &(word, test)| clear & !test.passes(state[word]))
            && self.lookups.iter().all(|(table, index)| table.allowed[index.of(state)])
    }

    /// Gives the transitions' excess, unless one rejects.
    #[inline]
    fn transit<W: Word>(&self, old: &[W], new: &mut [W]) -> Option<u32> {
        let mut excess = 0;
        for transition in &self.transitions {
            let mut state = transition.from.get(old) as u32;
            for hop in &transition.hops {
                state = hop.next.0[state as usize * hop.tuples + hop.tuple.of(old)];
                if state == REJECT {
                    return None;
                }
            }
            transition.to.put(new, state.into());
            excess += transition.excess.as_ref().map_or(0, |excess| excess[state as usize]);
        }
        Some(excess)
    }

    #[inline]
    fn passes_tests<W: Word>(&self, state: &[W]) -> Result<bool> {
        for (fields, test) in &self.tests {
            let value = |field: &Option<Field>| field.map_or(self.value as u8, |field| field.get(state) as u8);
            if !(test.holds)(&fields.iter().map(value).collect::<Vec<u8>>())? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub fn word(&mut self, word: usize) -> &mut WordRule {
        self.words.resize(self.words.len().max(word + 1), WordRule::default());
        &mut self.words[word]
    }

    pub fn require(&mut self, word: usize, test: BitTest) {
        let rule = self.word(word);
        rule.required = rule.required.and(test);
    }
}
