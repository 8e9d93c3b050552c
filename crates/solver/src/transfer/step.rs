//! What one variable does to a state of the sweep, which is some words of bit fields.
//!
//! Invariant: a field that nothing needs any more is 0, so equal states have equal words. A step takes time linear in
//! the variable's values times the constraints that read it. Checked against backtracking.

use std::sync::Arc;

use crate::system::{REJECT, Test};
use qipan_core::Result;

/// A field with no bits holds 0.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Field {
    pub word: usize,
    pub shift: u32,
    pub mask: u64,
}

impl Field {
    #[inline]
    fn get(self, state: &[u64]) -> usize {
        (state[self.word] >> self.shift & self.mask) as usize
    }

    /// The field must be clear.
    #[inline]
    fn set(self, state: &mut [u64], value: usize) {
        state[self.word] |= (value as u64 & self.mask) << self.shift;
    }
}

/// One level of a diagram. Its tuple is the sum of each value times its stride.
#[derive(Clone, PartialEq)]
pub struct Lookup {
    pub next: Arc<[u32]>,
    pub tuples: usize,
    pub own_stride: usize,
    pub held: Vec<(Field, usize)>,
}

/// Takes a diagram through the levels that can now be read.
#[derive(Clone, PartialEq)]
pub struct Advance {
    pub from: Field,
    pub lookups: Vec<Lookup>,
    pub to: Field,
    /// If it ends here, and some size is not 0.
    pub sizes: Option<Arc<[i64]>>,
}

#[derive(Clone, Default, PartialEq)]
pub struct Step {
    /// One for each value.
    pub sizes: Vec<i64>,
    /// For each of the first words, the bits that stay where they are.
    pub kept: Vec<u64>,
    pub moves: Vec<(Field, Field)>,
    /// Where the value is held for later.
    pub hold: Field,
    pub advances: Vec<Advance>,
    /// With the fields that each reads. `None` is this variable.
    pub tests: Vec<(Vec<Option<Field>>, Test)>,
}

impl Step {
    /// Leaves a state of this many words as it is.
    pub fn idle(words: usize) -> Self {
        Self { sizes: vec![0], kept: vec![u64::MAX; words], ..Self::default() }
    }

    /// The least and the most that it adds to a size.
    pub fn size_range(&self) -> (i128, i128) {
        let all = || self.advances.iter().filter_map(|advance| advance.sizes.as_deref()).chain([&self.sizes[..]]);
        let least = all().map(|sizes| i128::from(sizes.iter().copied().min().unwrap_or(0))).sum();
        (least, all().map(|sizes| i128::from(sizes.iter().copied().max().unwrap_or(0))).sum())
    }

    /// Shows each value that may follow, its successor, and what it adds to the size, which must fit. `scratch` is twice as long as a state.
    #[inline]
    pub fn successors(
        &self,
        state: &[u64],
        scratch: &mut [u64],
        mut found: impl FnMut(usize, &mut [u64], i64),
    ) -> Result<()> {
        let (common, next) = scratch.split_at_mut(state.len());
        for (word, own) in common.iter_mut().enumerate() {
            *own = self.kept.get(word).map_or(0, |kept| state[word] & kept);
        }
        for &(from, to) in &self.moves {
            to.set(common, from.get(state));
        }
        for value in 0..self.sizes.len() {
            next.copy_from_slice(common);
            if let Some(size) = self.take(value, state, next)
                && self.passes_tests(value, state)?
            {
                found(value, next, size);
            }
        }
        Ok(())
    }

    #[inline]
    fn take(&self, value: usize, state: &[u64], next: &mut [u64]) -> Option<i64> {
        let mut size = self.sizes[value];
        for advance in &self.advances {
            let mut residual = advance.from.get(state);
            for lookup in &advance.lookups {
                let held: usize = lookup.held.iter().map(|&(field, stride)| field.get(state) * stride).sum();
                residual = match lookup.next[residual * lookup.tuples + value * lookup.own_stride + held] {
                    REJECT => return None,
                    target => target as usize,
                };
            }
            advance.to.set(next, residual);
            size += advance.sizes.as_ref().map_or(0, |sizes| sizes[residual]);
        }
        self.hold.set(next, value);
        Some(size)
    }

    #[inline]
    fn passes_tests(&self, value: usize, state: &[u64]) -> Result<bool> {
        for (fields, test) in &self.tests {
            let values: Vec<u8> = fields.iter().map(|field| field.map_or(value, |own| own.get(state)) as u8).collect();
            if !(test.holds)(&values)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
