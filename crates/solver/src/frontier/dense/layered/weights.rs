//! A layer's weights: for each *pattern* of the values that its digits hold, the ways to fill its other variables.
//!
//! Invariant: the layer's first held value is a pattern's most significant digit. Takes time linear in the patterns times
//! the automaton's states. Checked against backtracking.

use super::LayerGates;
use crate::frontier::dense::word::{Factor, Word};
use crate::system::REJECT;

impl LayerGates {
    /// A float, as a plan may be far too large to run.
    pub(super) fn patterns(&self) -> f64 {
        (self.automaton.radix as f64).powi(self.holders.iter().flatten().count() as i32)
    }

    /// For each gate, and each state of its digit afterwards, what that adds to the pattern.
    pub(super) fn pattern_terms(&self) -> Vec<Vec<usize>> {
        let mut terms: Vec<Vec<usize>> = self.gates.iter().map(|gate| vec![0; gate.new_states()]).collect();
        for (&gate, place) in self.holders.iter().rev().flatten().zip(0..) {
            let stride = self.automaton.radix.pow(place);
            terms[gate] = self.gates[gate].values.iter().map(|&value| usize::from(value) * stride).collect();
        }
        terms
    }

    pub(super) fn weights<W: Word>(&self, modulus: W) -> Vec<Factor<W>> {
        let radix = self.automaton.radix;
        // From the last held variable on, the ways to finish depend on the automaton's state alone.
        let held_end = self.holders.iter().rposition(Option::is_some).map_or(0, |last| last + 1);
        let mut endings = vec![W::one() % modulus];
        for targets in self.automaton.layers[held_end..].iter().rev() {
            let ways =
                |next: &[u32]| sum(next.iter().filter_map(|&state| endings.get(state as usize).copied()), modulus);
            endings = targets.chunks(radix).map(ways).collect();
        }
        let mut weights = Vec::with_capacity(self.patterns() as usize);
        let mut pending = vec![(0, vec![(0, W::one() % modulus)])];
        while let Some((place, reached)) = pending.pop() {
            if place == held_end {
                let products =
                    reached.iter().map(|&(state, ways)| ways.times(Factor::new(endings[state], modulus), modulus));
                weights.push(Factor::new(sum(products, modulus), modulus));
            } else if self.holders[place].is_some() {
                let each = (0..radix)
                    .rev()
                    .map(|value| (place + 1, self.advanced(place, &reached, value..value + 1, modulus)));
                pending.extend(each);
            } else {
                pending.push((place + 1, self.advanced(place, &reached, 0..radix, modulus)));
            }
        }
        weights
    }

    /// The automaton's states, each with the ways to reach it, once the variable at `place` has one of these values.
    fn advanced<W: Word>(
        &self,
        place: usize,
        reached: &[(usize, W)],
        values: std::ops::Range<usize>,
        modulus: W,
    ) -> Vec<(usize, W)> {
        let mut later = Vec::new();
        for &(state, ways) in reached {
            let targets = &self.automaton.layers[place][state * self.automaton.radix..][values.clone()];
            later.extend(targets.iter().filter(|&&target| target != REJECT).map(|&target| (target as usize, ways)));
        }
        later.sort_unstable_by_key(|&(state, _)| state);
        let merged = |same: &[(usize, W)]| (same[0].0, sum(same.iter().map(|&(_, ways)| ways), modulus));
        later.chunk_by(|a, b| a.0 == b.0).map(merged).collect()
    }
}

fn sum<W: Word>(terms: impl Iterator<Item = W>, modulus: W) -> W {
    terms.fold(W::zero(), |sum, term| sum.add_modulo(term, modulus))
}
