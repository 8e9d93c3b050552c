//! One huge integer that stands for "avoid this pair", among small ones.
//!
//! Every total and potential is some multiple of it, plus a sum of at most two small costs for each pair. A smaller
//! number that still outweighs all such sums gives the same comparisons, and so the same optimum.

use qipan_model::{Cost, Matrix, with_numbers};

/// In costs to minimise.
#[derive(Clone, Copy)]
pub struct Sentinel {
    cost: i128,
    pub stand_in: i128,
}

impl Sentinel {
    /// For integers.
    pub fn of(matrix: &Matrix) -> Option<Self> {
        let sign = matrix.sign() as i128;
        let mut cost = 0;
        // The largest size of any other cost.
        let mut largest = 0;
        with_numbers!(matrix.numbers, values => for own in values.iter().map(|value| sign * value.exact()) {
            let other = if own == cost { 0 } else { own.min(cost) };
            largest = other.abs().max(largest);
            cost = own.max(cost);
        });
        // A reduced cost has two potentials and a cost.
        let stand_in = (4 * matrix.size[0].min(matrix.size[1]) as i128 + 2) * largest + 1;
        (cost >= stand_in && matrix.cost_limit.is_none()).then_some(Self { cost, stand_in })
    }

    /// An amount with the real cost in place of each stand-in.
    pub fn restored(self, amount: i128) -> i128 {
        let times = (amount + self.stand_in / 2).div_euclid(self.stand_in);
        amount + times * (self.cost - self.stand_in)
    }
}
