//! A dense matrix solved in floats, and the check that their rounding is within the tolerance.

use super::sentinel::Sentinel;
use super::survey::Survey;
use qipan_graph::assignment::{FloatPaths, FloatRows, Progress, VECTOR};
use qipan_model::{Control, Cost, Hand, Layout, Matrix, Number, Result, phrase, with_numbers};

/// Integers below this are exact as floats.
pub const EXACT: f64 = (1u64 << 53) as f64;
/// The share of the tolerance that rounding may take.
const ROUNDING_SHARE: f64 = 0.1;
/// The rows that are turned into columns together, so that both stay in the cache.
const TURNED_TOGETHER: usize = 32;

/// The costs to minimise, with the smaller side as the rows. A cost limit stands in for anything worse.
struct Rows<'a> {
    matrix: &'a Matrix<'a>,
    limit: f64,
    /// No allowed pair costs more: the limit, or what stands in for a sentinel.
    cap: f64,
    /// The padded working copy of a matrix with more rows than columns.
    turned: Vec<f64>,
}

impl<'a> Rows<'a> {
    fn new(matrix: &'a Matrix<'a>, sentinel: Option<Sentinel>, control: &Control) -> Result<Self> {
        let limit = matrix.cost_limit.map_or(f64::INFINITY, |limit| matrix.sign() * limit.to_f64());
        let cap = sentinel.map_or(limit, |sentinel| sentinel.stand_in as f64);
        let mut own = Self { matrix, limit, cap, turned: Vec::new() };
        let [rows, columns] = matrix.size;
        if rows > columns {
            let width = rows.next_multiple_of(VECTOR);
            control.reserve(8.0 * width as f64 * columns as f64, phrase!("the matrix's working copy"))?;
            own.turned = vec![f64::INFINITY; width * columns];
            with_numbers!(matrix.numbers, values => own.turn(values, width));
        }
        Ok(own)
    }

    fn forbidden(&self) -> &'a [bool] {
        if let Layout::Dense { forbidden } = self.matrix.layout { forbidden } else { &[] }
    }

    /// From a value as given to a cost.
    #[inline(always)]
    fn conversion<T: Cost>(&self) -> impl Fn(T) -> f64 + use<T> {
        let sign = self.matrix.sign();
        let cap = self.cap;
        move |value| if sign * value.float() < cap { sign * value.float() } else { cap }
    }

    fn turn<T: Cost>(&mut self, values: &[T], width: usize) {
        let columns = self.matrix.size[1];
        let convert = self.conversion();
        for (number, block) in values.chunks((TURNED_TOGETHER * columns).max(1)).enumerate() {
            for (column, turned) in self.turned.chunks_exact_mut(width).enumerate() {
                for (cost, row) in turned[number * TURNED_TOGETHER..].iter_mut().zip(block.chunks_exact(columns)) {
                    *cost = convert(row[column]);
                }
            }
        }
        for (index, _) in self.forbidden().iter().enumerate().filter(|(_, is_forbidden)| **is_forbidden) {
            self.turned[index % columns * width + index / columns] = self.limit;
        }
    }
}

impl FloatRows for Rows<'_> {
    fn size(&self) -> [usize; 2] {
        let [rows, columns] = self.matrix.size;
        [rows.min(columns), rows.max(columns)]
    }

    #[inline(always)]
    fn row<'b>(&'b self, row: usize, buffer: &'b mut [f64]) -> &'b [f64] {
        if !self.turned.is_empty() {
            return &self.turned[row * buffer.len()..][..buffer.len()];
        }
        let span = row * self.matrix.size[1]..(row + 1) * self.matrix.size[1];
        with_numbers!(self.matrix.numbers, values => {
            let convert = self.conversion();
            for (cost, &value) in buffer.iter_mut().zip(&values[span.clone()]) {
                *cost = convert(value);
            }
        });
        for (cost, &is_forbidden) in buffer.iter_mut().zip(self.forbidden().get(span).unwrap_or_default()) {
            *cost = if is_forbidden { self.limit } else { *cost };
        }
        buffer
    }
}

pub struct Direct<'a> {
    rows: Rows<'a>,
    paths: FloatPaths,
    sentinel: Option<Sentinel>,
}

impl<'a> Direct<'a> {
    /// `None` if an integer price could be rounded. No price exceeds twice the range times the rows.
    pub fn new(matrix: &'a Matrix<'a>, survey: Survey, control: &Control) -> Result<Option<Self>> {
        let pairs = matrix.size[0].min(matrix.size[1]);
        let is_exact = |high: f64| 4.0 * (high - survey.low) * ((pairs + 1) as f64) < EXACT;
        let mut sentinel = None;
        if !matrix.is_float() && !is_exact(survey.high) {
            sentinel = Sentinel::of(matrix).filter(|sentinel| is_exact(sentinel.stand_in as f64));
            if sentinel.is_none() {
                return Ok(None);
            }
        }
        let rows = Rows::new(matrix, sentinel, control)?;
        Ok(Some(Self { paths: FloatPaths::new(rows.size()), rows, sentinel }))
    }

    pub fn work(&self) -> u64 {
        self.paths.work
    }

    /// As [`FloatPaths::advance`]. It is stuck, too, if it ends outside the tolerance.
    pub fn advance(&mut self, budget: u64, outlook: u64) -> Progress {
        match self.paths.advance(&self.rows, budget, outlook) {
            Progress::Done if self.rows.matrix.is_float() && !self.is_within_tolerance() => Progress::Stuck,
            progress => progress,
        }
    }

    /// No assignment beats this one by more than the rows' excesses added up. A huge price hides some of those.
    fn is_within_tolerance(&mut self) -> bool {
        let [rows, columns] = self.rows.size();
        let highest_price = (0..columns as u32).map(|column| self.paths.price(column).abs()).fold(0.0, f64::max);
        let excess = self.paths.worst_excess(&self.rows) + f64::EPSILON * highest_price;
        let chosen = (0..rows).map(|row| self.cost(row)).filter(|&cost| cost < self.rows.limit);
        let size = || chosen.map(f64::abs).sum::<f64>();
        excess == 0.0 || excess * (2 * rows + columns) as f64 <= ROUNDING_SHARE * Number::TOLERANCE * size()
    }

    /// The pair of one of the smaller side, as the user's row and column.
    fn pair(&self, own: usize) -> (u32, u32) {
        let other = self.paths.column_of(own);
        if self.rows.matrix.smaller_side() == Hand::Left { (own as u32, other) } else { (other, own as u32) }
    }

    fn cost(&self, own: usize) -> f64 {
        let (row, column) = self.pair(own);
        self.rows.matrix.signed(row, column).min(self.rows.cap)
    }

    /// In ascending order.
    pub fn pairs(&self) -> Vec<(u32, u32)> {
        let len = self.rows.size()[0];
        let Rows { matrix, limit, .. } = self.rows;
        // A pair at the limit may stay, as in lap. With no limit but 0, it adds nothing and goes.
        let is_worth_it = |cost: f64| cost < limit || (cost == limit && limit != 0.0);
        let is_taken = |&own: &usize| {
            let (row, column) = self.pair(own);
            matrix.cost_limit.is_none() || is_worth_it(matrix.signed(row, column))
        };
        let mut pairs = Vec::with_capacity(len);
        pairs.extend((0..len).filter(is_taken).map(|own| self.pair(own)));
        pairs.sort_unstable();
        pairs
    }

    /// Of the user's rows and columns.
    pub fn potentials(&self) -> [Vec<Number>; 2] {
        let matrix = self.rows.matrix;
        let [smaller, larger] = self.rows.size();
        let number = |potential: f64| {
            if matrix.is_float() {
                // Adding 0 turns a negative zero into a plain one.
                return Number::Float(matrix.sign() * potential + 0.0);
            }
            let whole = i128::from(potential as i64);
            Number::Integer(matrix.sign() as i128 * self.sentinel.map_or(whole, |sentinel| sentinel.restored(whole)))
        };
        let own =
            (0..smaller).map(|own| number(self.cost(own) + self.paths.price(self.paths.column_of(own)))).collect();
        let others = (0..larger as u32).map(|other| number(-self.paths.price(other))).collect();
        if matrix.smaller_side() == Hand::Left { [own, others] } else { [others, own] }
    }
}
