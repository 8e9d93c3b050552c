//! One count, by a sweep that keeps two layers of states.
//!
//! Where sizes are told apart, the size so far is a state's last word. Takes time linear in the states times their
//! values. Checked against backtracking.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::Program;
use super::counts::{Counts, add};
use super::states::States;
use super::step::Step;
use crate::job::{Monitor, damaged_table};
use qipan_core::{Error, Result, SavedTable, Total, phrase};

/// The number of solutions of each size that has any. Where sizes are of no interest, all are 0.
pub type Totals = BTreeMap<i64, BigUint>;

struct Frontier {
    states: States,
    counts: Counts,
    /// For a minimum or a maximum: each state's best size.
    best: Vec<i64>,
}

struct Sweep<'a> {
    total: Total,
    /// The least and the most that the steps still to come can add.
    to_come: (i128, i128),
    /// The memory held by all else.
    outside: f64,
    monitor: &'a Monitor<'a>,
}

impl Program {
    pub(super) fn count(&self, total: Total, modulus: Option<u64>, monitor: &Monitor) -> Result<Totals> {
        let control = monitor.control;
        let steps: Vec<&Step> = self.rows.iter().flatten().collect();
        let ranges = || steps.iter().map(|step| step.size_range());
        let to_come = (ranges().map(|range| range.0).sum(), ranges().map(|range| range.1).sum());
        let mut sweep = Sweep { total, to_come, outside: control.in_use() as f64, monitor };
        let words = self.words + usize::from(sweep.tells_sizes_apart());
        let (first, mut layer) = match monitor.resume() {
            Some(saved) => (saved.steps_done as usize, Frontier::restored(saved.table, words, modulus)?),
            None => (0, Frontier { states: States::start(words), counts: Counts::one(modulus), best: vec![0] }),
        };
        for (done, step) in steps.iter().enumerate() {
            let (least, most) = step.size_range();
            sweep.to_come = (sweep.to_come.0 - least, sweep.to_come.1 - most);
            if done < first {
                continue;
            } else if done > first {
                monitor.tick(done, done as f64 / steps.len() as f64, |save| save(&mut layer.saved()))?;
            }
            layer.states.close();
            layer = sweep.advance(&layer, step, words)?;
        }
        let size = |state: usize| match total {
            Total::Any => 0,
            Total::Minimum | Total::Maximum => layer.best[state],
            _ => layer.states.get(state)[words - 1] as i64,
        };
        let totals = (0..layer.states.len()).map(|state| (size(state), layer.counts.number(state)));
        Ok(totals.filter(|&(size, _)| sweep.can_end_well(size)).collect())
    }
}

impl Frontier {
    /// Little-endian words: the length of a count, the states, and their counts. No best sizes are saved, since a
    /// stored count has had its total fixed.
    fn saved(&self) -> SavedTable {
        let limbs = [self.counts.limbs as u64];
        let words: Vec<u64> =
            limbs.iter().chain(self.states.keys()).chain(&self.counts.words).map(|word| word.to_le()).collect();
        SavedTable { len: size_of_val(&words[..]), words }
    }

    fn restored(saved: SavedTable, words: usize, modulus: Option<u64>) -> Result<Self> {
        let all: Vec<u64> = saved.words.into_iter().map(u64::from_le).collect();
        let (&limbs, rest) = all.split_first().ok_or_else(damaged_table)?;
        let each = words.saturating_add(limbs as usize);
        if limbs == 0 || !rest.len().is_multiple_of(each) {
            return Err(damaged_table());
        }
        let (keys, counts) = rest.split_at(rest.len() / each * words);
        let counts = Counts { limbs: limbs as usize, words: counts.to_vec(), modulus };
        Ok(Self { states: States::closed(words, keys.to_vec()), counts, best: Vec::new() })
    }

    fn bytes(&self) -> f64 {
        (self.states.bytes() + self.counts.bytes() + size_of_val(&self.best[..])) as f64
    }
}

impl Sweep<'_> {
    fn tells_sizes_apart(&self) -> bool {
        matches!(self.total, Total::Exactly(_) | Total::BySize)
    }

    fn can_end_well(&self, size: i64) -> bool {
        let Total::Exactly(wanted) = self.total else { return true };
        (self.to_come.0..=self.to_come.1).contains(&(i128::from(wanted) - i128::from(size)))
    }

    fn advance(&self, layer: &Frontier, step: &Step, words: usize) -> Result<Frontier> {
        let len = layer.states.len();
        let counts = layer.counts.for_sums(len * step.sizes.len());
        let modulus = counts.modulus;
        let mut next = Frontier { states: States::new(words, len), counts, best: Vec::new() };
        let mut scratch = vec![0; 2 * words];
        for number in 0..len {
            if number % States::PER_CHECK == 0 {
                self.check(layer, &next)?;
            }
            let state = layer.states.get(number);
            step.successors(state, &mut scratch, |_, successor, added| {
                if self.tells_sizes_apart() {
                    let size = state[words - 1] as i64 + added;
                    if !self.can_end_well(size) {
                        return;
                    }
                    successor[words - 1] = size as u64;
                }
                let target = next.states.number(successor) as usize;
                let sum = next.counts.get_mut(target);
                if let Total::Minimum | Total::Maximum = self.total {
                    let size = layer.best[number] + added;
                    next.best.resize(next.best.len().max(target + 1), size);
                    if size != next.best[target] {
                        if (size > next.best[target]) != (self.total == Total::Maximum) {
                            return;
                        }
                        next.best[target] = size;
                        sum.fill(0);
                    }
                }
                add(sum, layer.counts.get(number), modulus);
            })?;
        }
        Ok(next)
    }

    fn check(&self, layer: &Frontier, next: &Frontier) -> Result<()> {
        self.monitor.check_within_pass()?;
        if next.states.len() > States::MAX {
            return Err(Error::limit(phrase!("the sweep has more than 2^29 states")));
        }
        // The next layer's arrays may all be about to double.
        let bytes = self.outside + layer.bytes() + 2.0 * next.bytes();
        self.monitor.control.reserve_in_all(bytes, phrase!("the table of states, still growing,"))
    }
}
