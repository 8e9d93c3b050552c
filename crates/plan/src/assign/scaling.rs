//! Costs too far apart for one grid, solved from their highest bits down, by Gabow's scaling.
//!
//! Two assignments differ by cycles. Once the higher bits are solved, a cycle through a pair or a free place whose
//! reduced cost is more than all the lower bits along it can add up to is in no optimum. So reduced costs can be
//! capped, which makes room for the next bits. Takes one run of the engine for each `ROUND_BITS` bits.
//! Checked against exhaustive search in long integers.

use num_bigint::BigInt;

use super::binary::{Binary, to_float};
use qipan_graph::assignment::{self, HallMarks, Listed, Outcome};
use qipan_model::{Control, Groups, Hand, Matrix, Number, Result, Scope, phrase};

/// Three caps of up to 2^31, moved up by this, stay within the engine's 2^92.
const ROUND_BITS: usize = 56;
/// The costs in 128 bits: this round's, and the last round's or the engine's copy.
const BYTES_PER_PAIR: f64 = 72.0;

pub struct Scaling<'a> {
    pub matrix: &'a Matrix<'a>,
    pub capacities: &'a [Vec<u32>; 2],
    pub filled: Hand,
    pub scope: Scope,
}

pub struct Scaled {
    pub pairs: Vec<(u32, u32)>,
    /// As floats, in the user's own terms.
    pub potentials: [Vec<Number>; 2],
    pub hall: Option<HallMarks>,
}

impl Scaling<'_> {
    /// `None` if there is no full assignment. The lower bits are left out once `is_enough` accepts the pairs, and
    /// the step that the costs were rounded to.
    pub fn solve(&self, is_enough: impl Fn(&[(u32, u32)], f64) -> bool, control: &Control) -> Result<Option<Scaled>> {
        let Self { matrix, capacities, filled, scope } = *self;
        control.reserve(BYTES_PER_PAIR * matrix.len() as f64, phrase!("the assignment"))?;
        let powers = Binary::powers(matrix);
        let mut power = powers.start + ((powers.len() - 1) / ROUND_BITS * ROUND_BITS) as i32;
        let mut table = self.table(power, |_, _, _| 0);
        let mut sums = matrix.size.map(|len| vec![BigInt::ZERO; len]);
        loop {
            let outcome = assignment::with_capacities(&table, capacities, filled, scope, control)?;
            let Outcome::Solved(pairing, hall) = outcome else { return Ok(None) };
            let is_last = power == powers.start || is_enough(&pairing.pairs, to_float(&1.into(), power));
            for side in Hand::BOTH {
                let limit = if side == filled { round_bits(Binary::limit(matrix), power) } else { 0 };
                for (sum, &potential) in sums[side as usize].iter_mut().zip(&pairing.potentials[side as usize]) {
                    let carried = if is_last { 0 } else { self.carried(potential) };
                    *sum = (&*sum << ROUND_BITS) + (potential - carried + limit);
                }
            }
            if is_last {
                let number = |sum: &BigInt| Number::Float(matrix.sign() * to_float(sum, power) + 0.0);
                let potentials = sums.map(|sums| sums.iter().map(number).collect());
                return Ok(Some(Scaled { pairs: pairing.pairs, potentials, hall }));
            }
            power -= ROUND_BITS as i32;
            table = self.table(power, |row, column, pair| {
                let [of_row, of_column] = [pairing.potentials[0][row], pairing.potentials[1][column]];
                let reduced = table.pairs.items()[pair].1 - of_row - of_column;
                reduced.clamp(-self.cap(), self.cap()) + self.carried(of_row) + self.carried(of_column)
            });
        }
    }

    /// A cycle has two pairs for each row and column at most, and a pair's lower bits and the limit's add less than 2.
    fn cap(&self) -> i128 {
        4 * self.matrix.size[0].min(self.matrix.size[1]) as i128 + 1
    }

    /// The part of a potential that stays in the costs: what it costs to leave a place at its vertex free.
    fn carried(&self, potential: i128) -> i128 {
        potential.clamp(-self.cap(), 0)
    }

    /// The bits from `power` up, under what `higher` gives for a pair's row, column and number.
    fn table(&self, power: i32, higher: impl Fn(usize, usize, usize) -> i128) -> Listed {
        let limit = round_bits(Binary::limit(self.matrix), power);
        let mut pairs = Groups::default();
        for row in 0..self.matrix.size[0] {
            let numbered = Binary::row(self.matrix, row).into_iter().zip(pairs.items().len()..);
            pairs.push(numbered.map(|((column, cost), pair)| {
                (column, (higher(row, column as usize, pair) << ROUND_BITS) + round_bits(cost, power) - limit)
            }));
        }
        Listed { columns: self.matrix.size[1], pairs }
    }
}

fn round_bits(cost: Binary, power: i32) -> i128 {
    cost.bits(power..power + ROUND_BITS as i32)
}
