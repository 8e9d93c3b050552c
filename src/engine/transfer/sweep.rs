//! One count, by a sweep that keeps two layers of states.
//!
//! Where sizes are told apart, the size so far is a state's last word. Takes time linear in the states times their
//! values. Checked against backtracking.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::counts::{Counts, add};
use super::states::States;
use super::step::Step;
use super::{Network, Program};
use crate::model::{Control, Error, Result, Total, phrase};

const STATES_PER_CHECK: usize = 1 << 14;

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
    control: &'a Control,
}

impl Network {
    pub fn count(&self, total: Total, modulus: Option<u64>, control: &Control) -> Result<Totals> {
        let (part_of, parts) = self.parts(self.variables.len(), |variable| variable);
        let apart =
            (total == Total::Any && parts > 1).then(|| self.split(parts, |variable| part_of[variable] as usize));
        let Some(components) = apart.flatten() else {
            return Program::new(self, control)?.count(total, modulus, control);
        };
        let mut product = BigUint::from(1u8);
        for mut component in components {
            component.rows = 1;
            for variable in &mut component.variables {
                variable.row = 0;
            }
            product *=
                Program::new(&component, control)?.count(total, modulus, control)?.into_values().sum::<BigUint>();
            product = modulus.into_iter().fold(product, |product, modulus| product % modulus);
        }
        Ok(Totals::from([(0, product)]))
    }
}

impl Program {
    fn count(&self, total: Total, modulus: Option<u64>, control: &Control) -> Result<Totals> {
        let steps: Vec<&Step> = self.rows.iter().flatten().collect();
        let ranges = || steps.iter().map(|step| step.size_range());
        let to_come = (ranges().map(|range| range.0).sum(), ranges().map(|range| range.1).sum());
        let mut sweep = Sweep { total, to_come, outside: control.in_use() as f64, control };
        let words = self.words + usize::from(sweep.tells_sizes_apart());
        let mut layer = Frontier { states: States::start(words), counts: Counts::one(modulus), best: vec![0] };
        for (done, step) in steps.iter().enumerate() {
            control.report(done as f64 / steps.len() as f64);
            let (least, most) = step.size_range();
            sweep.to_come = (sweep.to_come.0 - least, sweep.to_come.1 - most);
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
            if number % STATES_PER_CHECK == 0 {
                self.check(layer, &next)?;
            }
            let state = layer.states.get(number);
            step.successors(state, &mut scratch, |successor, added| {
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
        self.control.check()?;
        if next.states.len() > States::MAX {
            return Err(Error::limit(phrase!("the sweep has more than 2^29 states")));
        }
        // The next layer's arrays may all be about to double.
        let bytes = self.outside + layer.bytes() + 2.0 * next.bytes();
        self.control.reserve_in_all(bytes, phrase!("the table of states, still growing,"))
    }
}
