//! Costs as they are stored: an integer times a power of two, with no rounding.

use std::ops::Range;

use num_bigint::BigInt;
use num_traits::{Float, ToPrimitive};

use qipan_graph::assignment::Amount;
use qipan_model::{Cost, Matrix, Number, with_numbers};

/// A cost to minimise.
#[derive(Clone, Copy)]
pub struct Binary {
    is_negative: bool,
    digits: u64,
    power: i32,
}

impl Binary {
    fn new(number: Number, maximize: bool) -> Self {
        let (digits, power) = match number {
            Number::Integer(whole) => (whole.unsigned_abs() as u64, 0),
            Number::Float(float) => {
                let (digits, power, _) = float.integer_decode();
                (digits, power.into())
            }
        };
        Self { is_negative: (number < Number::ZERO) != maximize, digits, power }
    }

    /// The cost limit, or 0.
    pub fn limit(matrix: &Matrix) -> Self {
        Self::new(matrix.cost_limit.unwrap_or(Number::ZERO), matrix.maximize)
    }

    /// The allowed pairs of a row.
    pub fn row(matrix: &Matrix, row: usize) -> Vec<(u32, Self)> {
        let mut pairs = Vec::new();
        with_numbers!(matrix.numbers, values => matrix.for_each(row, values, |column, value| {
            let cost = if matrix.is_float() { Number::Float(value.float()) } else { Number::Integer(value.exact()) };
            pairs.extend(cost.is_finite().then(|| (column, Self::new(cost, matrix.maximize))));
        }));
        pairs
    }

    /// The powers of two that the costs and the limit are made of.
    pub fn powers(matrix: &Matrix) -> Range<i32> {
        let costs = (0..matrix.size[0]).flat_map(|row| Self::row(matrix, row)).map(|(_, cost)| cost);
        let nonzero = costs.chain([Self::limit(matrix)]).filter(|cost| cost.digits > 0);
        let own = nonzero.map(|Self { digits, power, .. }| {
            power + digits.trailing_zeros() as i32..power + digits.ilog2() as i32 + 1
        });
        own.reduce(|all, own| all.start.min(own.start)..all.end.max(own.end)).unwrap_or(0..1)
    }

    /// Its bits of these powers, at most 64, as a number with its sign.
    pub fn bits(self, powers: Range<i32>) -> i128 {
        let digits = u128::from(self.digits);
        let moved = match self.power - powers.start {
            up @ 0.. => digits.unbounded_shl(up.unsigned_abs()),
            down => digits.unbounded_shr(down.unsigned_abs()),
        };
        self.signed((moved % (1 << powers.len())) as i128)
    }

    /// In units of 2^`power`, which must divide it.
    pub fn whole<A: Amount>(self, power: i32) -> A {
        self.signed(match self.power - power {
            _ if self.digits == 0 => A::ZERO,
            up @ 0.. => A::shifted(self.digits, up.unsigned_abs()),
            down => A::shifted(self.digits >> down.unsigned_abs(), 0),
        })
    }

    fn signed<A: Amount>(self, size: A) -> A {
        if self.is_negative { -size } else { size }
    }
}

/// About `whole` × 2^`power`, where either factor alone may be past the range of floats.
pub fn to_float(whole: &BigInt, power: i32) -> f64 {
    let dropped = whole.bits().saturating_sub(100);
    let power = power + dropped as i32;
    (whole >> dropped).to_f64().unwrap_or(f64::NAN) * 2f64.powi(power / 2) * 2f64.powi(power - power / 2)
}
