//! Matrices of costs or weights.

use std::sync::Arc;

use crate::graph::check_names;
use crate::{
    CostReading, Error, Graph, Groups, Hand, Incidental, Layout, Matrix, Name, Number, Numbers, Phrase, Result, phrase,
};

/// The numbers of a matrix, kept in the type that they came in.
#[derive(Clone, Debug, PartialEq)]
pub enum Values {
    Narrow(Vec<i32>),
    Wide(Vec<i64>),
    Float(Vec<f64>),
}

impl From<Vec<i32>> for Values {
    fn from(values: Vec<i32>) -> Self {
        Self::Narrow(values)
    }
}

impl From<Vec<i64>> for Values {
    fn from(values: Vec<i64>) -> Self {
        Self::Wide(values)
    }
}

impl From<Vec<f64>> for Values {
    fn from(values: Vec<f64>) -> Self {
        Self::Float(values)
    }
}

impl Values {
    pub fn len(&self) -> usize {
        match self {
            Self::Narrow(values) => values.len(),
            Self::Wide(values) => values.len(),
            Self::Float(values) => values.len(),
        }
    }

    #[inline]
    pub fn get(&self, index: usize) -> Number {
        match self {
            Self::Narrow(values) => Number::Integer(values[index].into()),
            Self::Wide(values) => Number::Integer(values[index].into()),
            Self::Float(values) => Number::Float(values[index]),
        }
    }
}

/// Which pairs the values belong to.
#[derive(Clone, Debug, PartialEq)]
enum Entries {
    /// Every pair in reading order. `forbidden` is empty, or has a flag for each.
    Dense { forbidden: Vec<bool> },
    /// The allowed columns of each row, ascending.
    Sparse(Groups<u32>),
}

/// A matrix of `i32`, `i64` or `f64`, in which some pairs may be forbidden.
#[derive(Clone, Debug, PartialEq)]
pub struct Costs {
    sizes: [usize; 2],
    entries: Entries,
    /// Finite, and zero where forbidden.
    values: Values,
    labels: [Vec<Arc<str>>; 2],
    reading: Incidental<CostReading>,
}

impl Costs {
    /// A matrix from a `Vec` of its values in reading order. Positive infinity is a forbidden pair.
    ///
    /// # Errors
    /// If the length is wrong, or a float is NaN or negative infinity.
    pub fn dense(rows: usize, columns: usize, values: impl Into<Values>) -> Result<Self> {
        let mut values = values.into();
        check_size(rows, columns, values.len())?;
        if rows.checked_mul(columns) != Some(values.len()) {
            return Err(Error::input(phrase!(
                "a {rows}x{columns} matrix cannot have {values} values",
                rows,
                columns,
                values = values.len()
            )));
        }
        let mut forbidden = Vec::new();
        if let Values::Float(floats) = &mut values
            && floats.iter().fold(false, |odd, value| odd | !value.is_finite())
        {
            forbidden = vec![false; floats.len()];
            for (index, value) in floats.iter_mut().enumerate() {
                if !is_allowed(*value, index / columns, index % columns)? {
                    *value = 0.0;
                    forbidden[index] = true;
                }
            }
        }
        Ok(Self {
            sizes: [rows, columns],
            entries: Entries::Dense { forbidden },
            values,
            labels: Default::default(),
            reading: Default::default(),
        })
    }

    /// A matrix in which only the listed pairs are allowed. A listed zero is a cost like any other.
    ///
    /// # Errors
    /// As [`Costs::dense`], or if a pair is out of range or listed twice.
    pub fn sparse(rows: usize, columns: usize, pairs: &[(u32, u32)], values: impl Into<Values>) -> Result<Self> {
        let values = values.into();
        check_size(rows, columns, values.len())?;
        if pairs.len() != values.len() {
            return Err(Error::input(phrase!(
                "there are {pairs} pairs but {values} values",
                pairs = pairs.len(),
                values = values.len()
            )));
        }
        let mut order = Vec::with_capacity(pairs.len());
        for (index, &(row, column)) in pairs.iter().enumerate() {
            if row as usize >= rows || column as usize >= columns {
                return Err(Error::input(phrase!(
                    "{place} is outside the matrix",
                    place = position(row as usize, column as usize)
                )));
            }
            if is_allowed(values.get(index).to_f64(), row as usize, column as usize)? {
                order.push(index);
            }
        }
        order.sort_unstable_by_key(|&index| pairs[index]);
        if let Some(twice) = order.windows(2).find(|two| pairs[two[0]] == pairs[two[1]]) {
            let (row, column) = pairs[twice[0]];
            return Err(Error::input(phrase!(
                "{place} is listed twice",
                place = position(row as usize, column as usize)
            )));
        }
        let values = match values {
            Values::Narrow(values) => Values::Narrow(order.iter().map(|&index| values[index]).collect()),
            Values::Wide(values) => Values::Wide(order.iter().map(|&index| values[index]).collect()),
            Values::Float(values) => Values::Float(order.iter().map(|&index| values[index]).collect()),
        };
        let entries = Entries::Sparse(Groups::gather(rows, order.iter().map(|&index| pairs[index])));
        Ok(Self { sizes: [rows, columns], entries, values, labels: Default::default(), reading: Default::default() })
    }

    /// Labels the rows ([`Hand::Left`]) or the columns.
    ///
    /// # Errors
    /// Unless there is one label for each, and no label repeats.
    pub fn labelled(mut self, side: Hand, labels: Vec<Arc<str>>) -> Result<Self> {
        check_names(&labels, self.size(side))?;
        self.labels[side as usize] = labels;
        Ok(self)
    }

    /// Forbids one pair of a dense matrix, and does nothing to a sparse one or off the matrix.
    pub fn forbid(&mut self, row: usize, column: usize) {
        if let Entries::Dense { forbidden } = &mut self.entries
            && row < self.sizes[0]
            && column < self.sizes[1]
        {
            forbidden.resize(self.values.len(), false);
            forbidden[row * self.sizes[1] + column] = true;
        }
    }

    #[doc(hidden)]
    pub fn read_as(self, reading: CostReading) -> Self {
        Self { reading: Incidental(reading), ..self }
    }

    #[doc(hidden)]
    pub fn reading(&self) -> CostReading {
        self.reading.0
    }

    /// The number of rows ([`Hand::Left`]) or of columns.
    pub fn size(&self, side: Hand) -> usize {
        self.sizes[side as usize]
    }

    #[doc(hidden)]
    pub fn borrowed(&self) -> Matrix<'_> {
        let numbers = match &self.values {
            Values::Narrow(values) => Numbers::Narrow(values),
            Values::Wide(values) => Numbers::Wide(values),
            Values::Float(values) => Numbers::Double(values),
        };
        let layout = match &self.entries {
            Entries::Dense { forbidden } => Layout::Dense { forbidden },
            Entries::Sparse(rows) => Layout::Sparse { starts: rows.bounds(), columns: rows.items() },
        };
        Matrix::of(self.sizes, numbers, layout)
    }

    #[doc(hidden)]
    pub fn values(&self) -> &Values {
        &self.values
    }

    /// Whether the values are floats, and not integers.
    pub fn is_float(&self) -> bool {
        matches!(self.values, Values::Float(_))
    }

    /// The labels of the rows or the columns, or none if they are only numbered.
    pub fn labels(&self, side: Hand) -> &[Arc<str>] {
        &self.labels[side as usize]
    }

    #[doc(hidden)]
    pub fn name(&self, side: Hand, index: u32) -> Name {
        Name::among(self.labels(side), index)
    }

    /// The allowed columns of `row`, each with the index of its value.
    #[inline]
    #[doc(hidden)]
    pub fn allowed(&self, row: usize) -> impl Iterator<Item = (u32, usize)> + Clone {
        let (span, columns, forbidden): (_, &[u32], &[bool]) = match &self.entries {
            Entries::Dense { forbidden } => (row * self.sizes[1]..(row + 1) * self.sizes[1], &[], forbidden),
            Entries::Sparse(rows) => (rows.span(row), rows.items(), &[]),
        };
        let start = span.start;
        span.filter(|&index| forbidden.get(index) != Some(&true))
            .map(move |index| (columns.get(index).copied().unwrap_or((index - start) as u32), index))
    }

    /// The value of a pair, unless it is forbidden or off the matrix.
    #[inline]
    pub fn at(&self, row: usize, column: usize) -> Option<Number> {
        (row < self.sizes[0] && column < self.sizes[1]).then(|| self.get(row as u32, column as u32)).flatten()
    }

    /// As `at`, for a pair that is on the matrix.
    #[doc(hidden)]
    #[inline]
    pub fn get(&self, row: u32, column: u32) -> Option<Number> {
        let row = row as usize;
        let index = match &self.entries {
            Entries::Dense { forbidden } => {
                Some(row * self.sizes[1] + column as usize).filter(|&index| forbidden.get(index) != Some(&true))
            }
            Entries::Sparse(rows) => rows[row].binary_search(&column).ok().map(|at| rows.span(row).start + at),
        };
        index.map(|index| self.values.get(index))
    }
}

fn position(row: usize, column: usize) -> Phrase {
    phrase!("row {row}, column {column}", row = row + 1, column = column + 1)
}

fn is_allowed(value: f64, row: usize, column: usize) -> Result<bool> {
    if value.is_finite() || value == f64::INFINITY {
        return Ok(value.is_finite());
    }
    let cell = position(row, column);
    let value = format!("{value:e}").to_lowercase();
    Err(Error::input(phrase!(
        "{cell} is {value}; a cost must be a finite number, or inf for a forbidden pair. --nan-forbids lets nan forbid one, and --maximize lets -inf",
        cell,
        value
    )))
}

fn check_size(rows: usize, columns: usize, values: usize) -> Result<()> {
    if rows.max(columns).max(values / 4) > Graph::MAX_SIZE {
        return Err(Error::limit(phrase!(
            "a matrix has at most {max_size} rows or columns, and 2e9 values",
            max_size = Graph::MAX_SIZE
        )));
    }
    Ok(())
}
