//! The user's costs as integers to minimise, less any cost limit. Floats go onto a grid.

use super::survey::Survey;
use qipan_graph::assignment::{Outcome, Pairing, Table};
use qipan_model::{Cost, Hand, Layout, Matrix, Number, Numbers, Result, with_numbers};

/// The grid is refined until its error is this small a part of the tolerance.
const GRID_SHARE: f64 = 0.01;

pub struct Grid<'a> {
    matrix: &'a Matrix<'a>,
    is_float: bool,
    has_infinity: bool,
    /// For floats: the grid's step, the least of the costs and 0, and the level above which all are alike.
    unit: f64,
    low: f64,
    cap: f64,
}

impl<'a> Grid<'a> {
    /// Floats come with their survey.
    pub fn new(matrix: &'a Matrix<'a>, survey: Option<Survey>) -> Self {
        let Some(Survey { low, high }) = survey.filter(|_| matrix.is_float()) else {
            return Self { matrix, is_float: false, has_infinity: false, unit: 1.0, low: 0.0, cap: f64::INFINITY };
        };
        let cap = match matrix.cost_limit {
            // A cost above the limit is never taken, and must only stay above it.
            Some(limit) => (2.0 * matrix.sign() * limit.to_f64()).max(-low).min(f64::MAX),
            None if high.is_finite() => high,
            None => with_numbers!(matrix.numbers, values => {
                let signed = values.iter().map(|value| matrix.sign() * value.float());
                signed.filter(|value| value.is_finite()).fold(0.0, f64::max)
            }),
        };
        Self { matrix, is_float: true, has_infinity: high.is_infinite(), unit: 1.0, low, cap }
    }

    /// From a float cost as the user gave it to steps of the grid.
    fn rounding(&self) -> impl Fn(f64) -> i128 + Copy + use<> {
        let sign = self.matrix.sign();
        let cap = self.cap;
        // The steps in a unit, as two factors: for the finest grids their number is past the range of floats.
        let first = if self.unit < f64::MIN_POSITIVE { 1.0 / f64::EPSILON } else { 1.0 };
        let second = (self.unit * first).recip();
        move |value| (((sign * value).min(cap) * first * second) as i64).into()
    }

    fn signed(&self, value: i128) -> i128 {
        if self.matrix.maximize { -value } else { value }
    }

    fn limit(&self) -> i128 {
        match self.matrix.cost_limit {
            Some(limit) if self.is_float => self.rounding()(limit.to_f64()),
            limit => self.signed(limit.and_then(Number::as_integer).unwrap_or(0)),
        }
    }

    /// Solves on ever finer grids. A cost that alone exceeds a known solution is in no optimum, so
    /// it can be capped, and then no longer swamps the small ones. A full assignment has `places` pairs.
    pub fn refine(&mut self, places: u64, solve: impl Fn(&Self) -> Result<Outcome>) -> Result<Outcome> {
        if !self.is_float {
            return solve(self);
        }
        loop {
            self.unit = Number::grid_step(self.cap.max(-self.low));
            let outcome = solve(self)?;
            let Outcome::Solved(Pairing { pairs, .. }, _) = &outcome else { return Ok(outcome) };
            let unmatched = (places - pairs.len() as u64) as f64;
            let penalty = self.matrix.cost_limit.map_or(0.0, |limit| unmatched * limit.to_f64().abs());
            let size = penalty
                + pairs.iter().map(|&(row, column)| self.matrix.signed(row, column).abs() - self.low).sum::<f64>();
            let cap = (2.0 * size).max(4.0 * Number::LEAST_FLOAT).max(-self.low);
            let terms = if penalty > 0.0 { places } else { pairs.len() as u64 };
            if terms as f64 * self.unit <= GRID_SHARE * Number::TOLERANCE * size || 2.0 * cap > self.cap {
                return Ok(outcome);
            }
            self.cap = cap;
        }
    }

    /// The step that floats were rounded to, or `None` for integers.
    pub fn step(&self) -> Option<f64> {
        self.is_float.then_some(self.unit)
    }

    /// In the user's own terms. The side to be filled takes the limit back.
    pub fn potentials(&self, pairing: &Pairing, filled: Hand) -> [Vec<Number>; 2] {
        Hand::BOTH.map(|side| {
            let limit = if side == filled { self.limit() } else { 0 };
            let number = |&potential: &i128| {
                let steps = Number::Integer(self.signed(potential + limit));
                if self.is_float { Number::Float(steps.to_f64() * self.unit) } else { steps }
            };
            pairing.potentials[side as usize].iter().map(number).collect()
        })
    }
}

impl Table for Grid<'_> {
    fn size(&self) -> [usize; 2] {
        self.matrix.size
    }

    #[inline]
    fn for_each(&self, row: usize, mut visit: impl FnMut(u32, i128)) {
        let matrix = self.matrix;
        let limit = if matrix.cost_limit.is_some() { self.limit() } else { 0 };
        match matrix.numbers {
            Numbers::Narrow(values) if !self.is_float => {
                matrix.for_each(row, values, |column, value| visit(column, self.signed(value.exact()) - limit));
            }
            Numbers::Wide(values) if !self.is_float => {
                matrix.for_each(row, values, |column, value| visit(column, self.signed(value.exact()) - limit));
            }
            numbers => {
                let round = self.rounding();
                with_numbers!(numbers, values => matrix.for_each(row, values, |column, value| {
                    if !self.has_infinity || value.float().is_finite() {
                        visit(column, round(value.float()) - limit);
                    }
                }));
            }
        }
    }

    fn is_dense(&self) -> bool {
        self.matrix.is_dense()
    }

    fn is_complete(&self) -> bool {
        matches!(self.matrix.layout, Layout::Dense { forbidden: [] }) && !self.has_infinity
    }

    fn as_narrow(&self) -> Option<&[i32]> {
        let is_as_given = !self.matrix.maximize && self.matrix.cost_limit.is_none() && self.is_complete();
        if let (Numbers::Narrow(values), true) = (self.matrix.numbers, is_as_given) { Some(values) } else { None }
    }

    fn range(&self) -> Option<(i128, i128)> {
        let on_grid = |value: f64| i128::from((value / self.unit) as i64);
        (self.is_float && self.matrix.cost_limit.is_none()).then(|| (on_grid(self.low), on_grid(self.cap)))
    }
}
