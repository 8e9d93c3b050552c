//! Matrices, graphs and rules, from the plain forms that the Python half makes.

use std::sync::{Arc, Mutex, PoisonError};

use numpy::PyArray2;
use numpy::ndarray::Dimension;
use numpy::prelude::*;
use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use qipan::{ErrorKind, Hand, Piece, Rule};

use crate::running::raise;

const TINY_SIDE: usize = 64;

type Labels = [Option<Vec<String>>; 2];

fn sides(labels: Labels) -> impl Iterator<Item = (Hand, Vec<Arc<str>>)> {
    [Hand::Left, Hand::Right]
        .into_iter()
        .zip(labels)
        .filter_map(|(side, labels)| Some((side, labels?.into_iter().map(Arc::from).collect())))
}

fn pairs(py: Python<'_>, [left, right]: [PyBuffer<u32>; 2]) -> PyResult<Vec<(u32, u32)>> {
    Ok(left.to_vec(py)?.into_iter().zip(right.to_vec(py)?).collect())
}

#[pyclass(frozen, module = "qipan._native")]
pub struct Costs {
    pub costs: qipan::Costs,
    /// Whether an assignment is solved in less time than it takes to wake a thread.
    pub is_tiny: bool,
}

/// Calls `$make` with a buffer's values in reading order, whichever type they have.
macro_rules! with_values {
    ($values:expr, $make:expr) => {
        if let Ok(buffer) = PyBuffer::<f64>::get($values) {
            $make(buffer.to_vec($values.py())?)
        } else if let Ok(buffer) = PyBuffer::<i32>::get($values) {
            $make(buffer.to_vec($values.py())?)
        } else {
            $make(PyBuffer::<i64>::get($values)?.to_vec($values.py())?)
        }
    };
}

fn dense(values: &Bound<'_, PyAny>, (rows, columns): (usize, usize)) -> PyResult<qipan::Costs> {
    with_values!(values, |values| qipan::Costs::dense(rows, columns, values)).map_err(raise)
}

fn with_labels(costs: qipan::Costs, labels: Labels) -> PyResult<qipan::Costs> {
    sides(labels).try_fold(costs, |costs, (side, labels)| costs.labelled(side, labels)).map_err(raise)
}

impl Costs {
    /// For an array of floats in C order.
    pub fn of_tiny_array(array: &Bound<'_, PyAny>) -> Option<qipan::Costs> {
        let array = array.cast_exact::<PyArray2<f64>>().ok()?.try_readonly().ok()?;
        let (rows, columns) = array.dims().into_pattern();
        let is_tiny = array.is_c_contiguous() && rows.max(columns) <= TINY_SIDE;
        qipan::Costs::dense(rows, columns, array.as_slice().ok().filter(|_| is_tiny)?.to_vec()).ok()
    }
}

#[pymethods]
impl Costs {
    /// With `positions`, the matrix is sparse.
    #[new]
    fn new(
        values: &Bound<'_, PyAny>,
        size: (usize, usize),
        positions: Option<[PyBuffer<u32>; 2]>,
        labels: Labels,
    ) -> PyResult<Self> {
        let costs = match positions.map(|positions| pairs(values.py(), positions)).transpose()? {
            Some(pairs) => {
                with_values!(values, |values| qipan::Costs::sparse(size.0, size.1, &pairs, values)).map_err(raise)?
            }
            None => dense(values, size)?,
        };
        Ok(Self { costs: with_labels(costs, labels)?, is_tiny: size.0.max(size.1) <= TINY_SIDE })
    }

    fn size(&self) -> (usize, usize) {
        (self.costs.size(Hand::Left), self.costs.size(Hand::Right))
    }

    fn labels(&self) -> [Vec<&str>; 2] {
        [Hand::Left, Hand::Right].map(|side| self.costs.labels(side).iter().map(AsRef::as_ref).collect())
    }

    fn labelled(&self, labels: Labels) -> PyResult<Self> {
        Ok(Self { costs: with_labels(self.costs.clone(), labels)?, is_tiny: self.is_tiny })
    }
}

#[pyclass(frozen, module = "qipan._native")]
pub struct Graph(pub qipan::Graph);

#[pymethods]
impl Graph {
    #[new]
    fn new(py: Python<'_>, size: (usize, usize), ends: [PyBuffer<u32>; 2], names: Labels) -> PyResult<Self> {
        let graph = qipan::Graph::new(size.0, size.1, pairs(py, ends)?);
        sides(names)
            .try_fold(graph.map_err(raise)?, |graph, (side, names)| graph.named(side, names))
            .map(Self)
            .map_err(raise)
    }

    #[staticmethod]
    fn undirected(
        py: Python<'_>,
        vertices: usize,
        ends: [PyBuffer<u32>; 2],
        names: Option<Vec<String>>,
    ) -> PyResult<Self> {
        let graph = qipan::Graph::undirected(vertices, pairs(py, ends)?).map_err(raise)?;
        sides([names, None]).try_fold(graph, |graph, (side, names)| graph.named(side, names)).map(Self).map_err(raise)
    }
}

/// The exception that a rule's function raised, kept to be raised again.
#[derive(Clone, Default)]
pub struct Raised(Arc<Mutex<Option<PyErr>>>);

impl Raised {
    pub fn call<T>(&self, test: impl FnOnce(Python<'_>) -> PyResult<T>) -> qipan::Result<T> {
        Python::attach(test).map_err(|error| {
            *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(error);
            qipan::Error::new(ErrorKind::Input, "a rule's function failed")
        })
    }

    /// The function gets the block's colours as `bytes`.
    pub fn block_rule(&self, rows: u32, columns: u32, test: Py<PyAny>) -> qipan::Result<Rule> {
        let raised = self.clone();
        Rule::try_block(rows, columns, move |block| raised.call(|py| test.call1(py, (block,))?.is_truthy(py)))
    }

    /// The function gets the cell's colour, and its neighbours' as `bytes`.
    pub fn cell_rule(&self, piece: &Piece, test: Py<PyAny>) -> qipan::Result<Rule> {
        let raised = self.clone();
        Rule::try_cell(piece, move |own, around| raised.call(|py| test.call1(py, (own, around))?.is_truthy(py)))
    }

    pub fn or(&self, other: PyErr) -> PyErr {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take().unwrap_or(other)
    }
}
