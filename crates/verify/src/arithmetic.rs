//! The comparisons of a proof: exact for integers, and within a tolerance for floats.

use num_bigint::BigInt;
use num_traits::{Float, ToPrimitive};

use super::{Check, require};
use qipan_model::{Board, Costs, Number, phrase};

/// Integer amounts are below this, so that sums of 2^32 of them stay far inside `i128`.
const MAX_AMOUNT: u128 = 1 << 94;

#[derive(Clone, Copy)]
pub struct Arithmetic {
    /// How far floats may stray, or `None` if the input is exact. It never depends on a number that
    /// the answer merely states.
    tolerance: Option<f64>,
}

impl Arithmetic {
    pub const EXACT: Self = Self { tolerance: None };

    /// Floats, held to half the stated tolerance of the sum of `sizes`. The value and the proof may each use it up.
    pub fn relative_to(sizes: impl IntoIterator<Item = f64>) -> Self {
        Self { tolerance: Some(sizes.into_iter().map(|size| Number::TOLERANCE / 2.0 * size.abs()).sum()) }
    }

    /// For a board's weights, where a solution is worth `worth`.
    pub fn of_board(board: &Board, weights: Option<&Costs>, worth: Number) -> Self {
        let Some(weights) = weights.filter(|weights| weights.is_float()) else { return Self::EXACT };
        let all = board.open_cells().filter_map(|cell| weights.get(cell.row, cell.column));
        Self::relative_to([all.map(Number::to_f64).fold(0.0, f64::max), worth.to_f64()])
    }

    pub fn is_exact(self) -> bool {
        self.tolerance.is_none()
    }

    /// For each of `terms` comparisons whose errors add up.
    pub fn shared_by(self, terms: usize) -> Self {
        Self { tolerance: self.tolerance.map(|tolerance| tolerance / terms.max(1) as f64) }
    }

    /// For amounts that are multiplied by `scale`.
    pub fn scaled(self, scale: u64) -> Self {
        Self { tolerance: self.tolerance.map(|tolerance| tolerance * scale as f64) }
    }

    /// False if either side has overflowed.
    pub fn at_most(self, a: Number, b: Number) -> bool {
        let is_near = |tolerance: f64| tolerance.is_finite() && a.to_f64() - b.to_f64() <= tolerance;
        a.is_finite() && b.is_finite() && self.tolerance.map_or(a <= b, is_near)
    }

    pub fn equal(self, a: Number, b: Number) -> bool {
        self.at_most(a, b) && self.at_most(b, a)
    }

    /// A number from the answer, in this arithmetic.
    pub fn amount(self, amount: Number) -> Check<Number> {
        match (amount, self.tolerance) {
            (Number::Integer(exact), None) if exact.unsigned_abs() <= MAX_AMOUNT => Ok(amount),
            (Number::Integer(exact), None) => Err(phrase!("the amount {exact} is past 2^94", exact)),
            (Number::Float(_), None) => Err(phrase!("{amount} is written as a float, but the input is exact", amount)),
            (_, Some(_)) if amount.is_finite() => Ok(Number::Float(amount.to_f64())),
            (_, Some(_)) => Err(phrase!("the amount {amount} is not a finite number", amount)),
        }
    }

    /// A product as two amounts that add up to it exactly.
    pub fn product(self, amount: Number, times: u32) -> Check<[Number; 2]> {
        let rounded = self.amount(amount * Number::Integer(times.into()))?;
        let rest = || Number::Float(amount.to_f64().mul_add(times.into(), -rounded.to_f64()));
        Ok([rounded, if self.is_exact() { Number::ZERO } else { rest() }])
    }

    pub fn price(self, price: Number) -> Check<Number> {
        require!(price >= Number::ZERO, phrase!("the proof has the negative amount {price}", price));
        self.amount(price)
    }

    pub fn scale(scale: u64) -> Check<Number> {
        require!((1..=1 << 32).contains(&scale), phrase!("the proof's scale must be from 1 to 2^32"));
        Ok(Number::Integer(scale.into()))
    }

    /// The bound from a total of scaled prices. Integer values allow rounding down.
    pub fn unscaled(self, total: Number, scale: u64) -> Number {
        match total {
            Number::Integer(total) if self.is_exact() => Number::Integer(total / i128::from(scale)),
            _ => Number::Float(total.to_f64() / scale as f64),
        }
    }

    /// A sum of finite amounts that is rounded only once, so that huge ones cannot hide the rest.
    pub fn sum(self, amounts: impl Iterator<Item = Number>) -> Number {
        /// Every float is a multiple of 2 to this power, as `integer_decode` splits it.
        const LEAST_POWER: i32 = -1075;
        if self.is_exact() {
            return amounts.sum();
        }
        let mut total = BigInt::ZERO;
        for amount in amounts {
            let (digits, power, sign) = amount.to_f64().integer_decode();
            total += BigInt::from(i64::from(sign) * digits as i64) << (i32::from(power) - LEAST_POWER);
        }
        let dropped = total.bits().saturating_sub(100) as i32;
        let power = dropped + LEAST_POWER;
        // In two factors, since 2^power alone may be out of range.
        let leading = (total >> dropped).to_f64().unwrap_or(f64::NAN);
        Number::Float(leading * 2f64.powi(power / 2) * 2f64.powi(power - power / 2))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sum_that_overflowed_proves_nothing() {
        let floats = Arithmetic::relative_to([1.0]);
        assert!(floats.at_most(Number::Float(0.0), Number::Float(1.0)));
        assert!(!floats.at_most(Number::Float(f64::NEG_INFINITY), Number::Float(1.0)));
        assert!(!floats.at_most(Number::Float(0.0), Number::Float(f64::INFINITY)));
    }
}
