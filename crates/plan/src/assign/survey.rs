//! One pass over the costs: their range, and whether any is infinite or no number.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16, f64x8};

use qipan_model::{Cost, Error, Matrix, Numbers, Result, phrase};

/// Of the costs to minimise.
#[derive(Clone, Copy)]
pub struct Survey {
    /// The least and the greatest of 0, the cost limit and the costs.
    pub low: f64,
    pub high: f64,
}

/// Of the values as they are.
struct Extremes {
    low: f64,
    high: f64,
    has_nan: bool,
}

macro_rules! float_extremes {
    ($values:expr, $vector:ident, $len:literal) => {
        dispatch!(Level::new(), simd => {
            let (chunks, rest) = $values.as_chunks::<$len>();
            let mut last = [0.0; $len];
            last[..rest.len()].copy_from_slice(rest);
            let mut low = $vector::splat(simd, 0.0);
            let mut high = low;
            let mut is_nan = low.is_nan();
            for chunk in chunks.iter().chain([&last]) {
                let values = $vector::load_array_ref(simd, chunk);
                low = low.min(values);
                high = high.max(values);
                is_nan |= values.is_nan();
            }
            Extremes { low: low.reduce_min().into(), high: high.reduce_max().into(), has_nan: is_nan.any_true() }
        })
    };
}

fn integer_extremes<T: Cost + Ord + Default>(values: &[T]) -> Extremes {
    let widen = |(low, high): (T, T), &value: &T| (low.min(value), high.max(value));
    let (low, high) = dispatch!(Level::new(), _ => values.iter().fold(Default::default(), widen));
    Extremes { low: low.float(), high: high.float(), has_nan: false }
}

pub fn of(matrix: &Matrix) -> Result<Survey> {
    let extremes = match matrix.numbers {
        Numbers::Narrow(values) => integer_extremes(values),
        Numbers::Wide(values) => integer_extremes(values),
        Numbers::Single(values) => float_extremes!(values, f32x16, 16),
        Numbers::Double(values) => float_extremes!(values, f64x8, 8),
    };
    let (low, high) = if matrix.maximize { (-extremes.high, -extremes.low) } else { (extremes.low, extremes.high) };
    if extremes.has_nan || low.is_infinite() {
        return Err(Error::input(phrase!(
            "a cost must be a finite number, or the worst infinity for a forbidden pair"
        )));
    }
    let limit = matrix.cost_limit.map_or(0.0, |limit| matrix.sign() * limit.to_f64());
    Ok(Survey { low: low.min(limit), high: high.max(limit) })
}

/// Integers need none.
pub fn of_floats(matrix: &Matrix) -> Result<Option<Survey>> {
    matrix.is_float().then(|| of(matrix)).transpose()
}
