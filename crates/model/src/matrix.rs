//! Costs where they lie in the caller's memory.

use crate::{Error, Graph, Hand, Number, Result, Scope, phrase};

/// Borrowed values in the type that they came in.
#[derive(Clone, Copy, Debug)]
pub enum Numbers<'a> {
    Narrow(&'a [i32]),
    Wide(&'a [i64]),
    Single(&'a [f32]),
    Double(&'a [f64]),
}

macro_rules! from_slices {
    ($($variant:ident: $number:ty),*) => {$(
        impl<'a> From<&'a [$number]> for Numbers<'a> {
            fn from(values: &'a [$number]) -> Self {
                Self::$variant(values)
            }
        }
    )*};
}
from_slices!(Narrow: i32, Wide: i64, Single: f32, Double: f64);

/// Runs the same code on the slice, whichever type it has.
#[macro_export]
macro_rules! with_numbers {
    ($numbers:expr, $values:ident => $body:expr) => {
        match $numbers {
            $crate::Numbers::Narrow($values) => $body,
            $crate::Numbers::Wide($values) => $body,
            $crate::Numbers::Single($values) => $body,
            $crate::Numbers::Double($values) => $body,
        }
    };
}

/// One of the four types of cost.
pub trait Cost: Copy {
    fn float(self) -> f64;
    /// For integers.
    fn exact(self) -> i128;
}

macro_rules! costs {
    ($($number:ty),*) => {$(
        impl Cost for $number {
            #[inline(always)]
            fn float(self) -> f64 {
                self as f64
            }

            #[inline(always)]
            fn exact(self) -> i128 {
                self as i128
            }
        }
    )*};
}
costs!(i32, i64, f32, f64);

/// Which pairs the values belong to.
#[derive(Clone, Copy, Debug)]
pub enum Layout<'a> {
    /// Every pair in reading order. `forbidden` is empty, or has a flag for each.
    Dense { forbidden: &'a [bool] },
    /// Where each row starts and the last ends, and each value's column.
    Sparse { starts: &'a [u32], columns: &'a [u32] },
}

/// An assignment problem on a borrowed slice of `i32`, `i64`, `f32` or `f64`, for `assign_matrix`.
///
/// The worst infinity is a forbidden pair: the positive one, or when maximising the negative one.
#[derive(Clone, Copy, Debug)]
pub struct Matrix<'a> {
    /// Whether the largest total is wanted.
    pub maximize: bool,
    /// As [`Assign::cost_limit`](super::Assign::cost_limit).
    pub cost_limit: Option<Number>,
    #[doc(hidden)]
    pub size: [usize; 2],
    #[doc(hidden)]
    pub numbers: Numbers<'a>,
    #[doc(hidden)]
    pub layout: Layout<'a>,
}

impl<'a> Matrix<'a> {
    /// From its values in reading order.
    ///
    /// # Errors
    /// If their number is wrong.
    pub fn dense(rows: usize, columns: usize, values: impl Into<Numbers<'a>>) -> Result<Self> {
        let matrix = Self::of([rows, columns], values.into(), Layout::Dense { forbidden: &[] });
        if rows.checked_mul(columns) != Some(matrix.len()) || rows.max(columns) > Graph::MAX_SIZE {
            return Err(Error::input(phrase!(
                "a {rows}x{columns} matrix cannot have {values} values",
                rows,
                columns,
                values = matrix.len()
            )));
        }
        Ok(matrix)
    }

    /// From compressed rows: row `i` has the values from `starts[i]` up to `starts[i + 1]`, in those of `indices`.
    ///
    /// # Errors
    /// If the parts do not fit together, or a row's columns do not ascend.
    pub fn sparse(
        columns: usize,
        starts: &'a [u32],
        indices: &'a [u32],
        values: impl Into<Numbers<'a>>,
    ) -> Result<Self> {
        let size = [starts.len().saturating_sub(1), columns];
        let matrix = Self::of(size, values.into(), Layout::Sparse { starts, columns: indices });
        let is_sound = |ends: &[u32]| {
            let row = indices.get(ends[0] as usize..ends[1] as usize);
            row.is_some_and(|row| {
                row.is_sorted_by(|a, b| a < b) && row.last().is_none_or(|&last| (last as usize) < columns)
            })
        };
        if indices.len() != matrix.len() || !starts.windows(2).all(is_sound) || size[0].max(columns) > Graph::MAX_SIZE {
            return Err(Error::input(phrase!("these are not compressed rows with ascending columns")));
        }
        Ok(matrix)
    }

    #[doc(hidden)]
    pub fn of(size: [usize; 2], numbers: Numbers<'a>, layout: Layout<'a>) -> Self {
        Self { maximize: false, cost_limit: None, size, numbers, layout }
    }

    #[doc(hidden)]
    pub fn len(&self) -> usize {
        with_numbers!(self.numbers, values => values.len())
    }

    #[doc(hidden)]
    pub fn is_dense(&self) -> bool {
        matches!(self.layout, Layout::Dense { .. })
    }

    #[doc(hidden)]
    pub fn is_float(&self) -> bool {
        matches!(self.numbers, Numbers::Single(_) | Numbers::Double(_))
            || matches!(self.cost_limit, Some(Number::Float(_)))
    }

    /// What turns a cost into one to minimise.
    #[doc(hidden)]
    pub fn sign(&self) -> f64 {
        if self.maximize { -1.0 } else { 1.0 }
    }

    /// A cost limit lets matchings of any size compete.
    #[doc(hidden)]
    pub fn effective_scope(&self, scope: Scope) -> Scope {
        if self.cost_limit.is_some() { Scope::AnySize } else { scope }
    }

    /// The side with fewer vertices, or else the rows.
    #[doc(hidden)]
    pub fn smaller_side(&self) -> Hand {
        if self.size[0] <= self.size[1] { Hand::Left } else { Hand::Right }
    }

    /// Visits each column of a row that is listed and not flagged, with its value from `values`.
    #[inline(always)]
    #[doc(hidden)]
    pub fn for_each<T: Copy>(&self, row: usize, values: &[T], mut visit: impl FnMut(u32, T)) {
        match self.layout {
            Layout::Dense { forbidden } => {
                let span = row * self.size[1]..(row + 1) * self.size[1];
                let entries = (0..).zip(&values[span.clone()]);
                match forbidden.get(span) {
                    None => entries.for_each(|(column, &value)| visit(column, value)),
                    Some(flags) => {
                        let allowed = entries.zip(flags).filter(|(_, is_forbidden)| !**is_forbidden);
                        allowed.for_each(|((column, &value), _)| visit(column, value));
                    }
                }
            }
            Layout::Sparse { starts, columns } => {
                for index in starts[row] as usize..starts[row + 1] as usize {
                    visit(columns[index], values[index]);
                }
            }
        }
    }

    /// A pair's cost to minimise, which is infinite if it is forbidden.
    #[doc(hidden)]
    pub fn signed(&self, row: u32, column: u32) -> f64 {
        let row = row as usize;
        let index = match self.layout {
            Layout::Dense { forbidden } => {
                Some(row * self.size[1] + column as usize).filter(|&index| forbidden.get(index) != Some(&true))
            }
            Layout::Sparse { starts, columns } => {
                let start = starts[row] as usize;
                columns[start..starts[row + 1] as usize].binary_search(&column).ok().map(|place| start + place)
            }
        };
        index.map_or(f64::INFINITY, |index| self.sign() * with_numbers!(self.numbers, values => values[index].float()))
    }
}
