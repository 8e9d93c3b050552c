//! Boards, matrices, graphs, shapes and rules, from the plain forms that the Python half makes.

use std::sync::{Arc, Mutex, PoisonError};

use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use qipan::format::{self, Symbols};
use qipan::{Colourings, ErrorKind, Hand, Rule, Sizes};

use crate::running::raise;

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
pub struct Board(pub qipan::Board);

#[pymethods]
impl Board {
    /// `symbols` are those for open cells, holes, walls and fixed cells.
    #[new]
    fn new(text: &str, symbols: [String; 4], wrap: &str) -> PyResult<Self> {
        let mut given = Symbols::default();
        [given.open, given.hole, given.wall, given.fixed] = symbols;
        let size = format::board_size(text).map_err(raise)?;
        let board = size
            .map_or_else(|| format::read_board(text, &given), |(rows, columns)| Ok(qipan::Board::full(rows, columns)));
        Ok(Self(board.map_err(raise)?.wrapped(wrap.parse().map_err(raise)?)))
    }

    fn size(&self) -> (u64, u64) {
        (self.0.rows(), self.0.columns())
    }
}

#[pyclass(frozen, module = "qipan._native")]
pub struct Costs(pub qipan::Costs);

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

pub fn dense(values: &Bound<'_, PyAny>, (rows, columns): (usize, usize)) -> PyResult<qipan::Costs> {
    with_values!(values, |values| qipan::Costs::dense(rows, columns, values)).map_err(raise)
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
        sides(labels).try_fold(costs, |costs, (side, labels)| costs.labelled(side, labels)).map(Self).map_err(raise)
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

#[pyclass(frozen, module = "qipan._native")]
pub struct Tiles(pub qipan::TileSet);

#[pymethods]
impl Tiles {
    #[new]
    fn new(text: &str, drawn: bool, once: bool, turn: bool, flip: bool) -> PyResult<Self> {
        let mut tiles = if drawn { format::read_shapes(text) } else { text.parse() }.map_err(raise)?;
        (tiles.once, tiles.turn, tiles.flip) = (once, turn, flip);
        Ok(Self(tiles))
    }
}

/// The exception that a rule's function raised, kept to be raised again.
#[derive(Clone, Default)]
pub struct Raised(Arc<Mutex<Option<PyErr>>>);

impl Raised {
    fn call(&self, test: impl FnOnce(Python<'_>) -> PyResult<bool>) -> qipan::Result<bool> {
        Python::attach(test).map_err(|error| {
            *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(error);
            qipan::Error::new(ErrorKind::Input, "a rule's function failed")
        })
    }

    pub fn or(&self, other: PyErr) -> PyErr {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take().unwrap_or(other)
    }
}

#[pyclass(frozen, module = "qipan._native")]
pub struct Subject(pub qipan::Subject, pub Raised);

#[pymethods]
impl Subject {
    /// `spelt` has the run, avoid, block and cell rules. The functions get colours as `bytes`.
    #[staticmethod]
    fn colourings(
        colours: u8,
        spelt: [Vec<String>; 4],
        blocks: Vec<(u32, u32, Py<PyAny>)>,
        cells: Vec<(String, Py<PyAny>)>,
        up_to_renaming: bool,
    ) -> PyResult<Self> {
        let (readers, raised) =
            ([format::run_rule, format::avoid_rule, format::block_rule, format::cell_rule], Raised::default());
        let spelt = spelt.iter().zip(readers).flat_map(|(texts, read)| texts.iter().map(move |text| read(text)));
        let blocks = blocks.into_iter().map(|(rows, columns, test)| {
            let raised = raised.clone();
            Rule::try_block(rows, columns, move |block| raised.call(|py| test.call1(py, (block,))?.is_truthy(py)))
        });
        let cells = cells.into_iter().map(|(piece, test)| {
            let raised = raised.clone();
            Rule::try_cell(&piece.parse()?, move |own, around| {
                raised.call(|py| test.call1(py, (own, around))?.is_truthy(py))
            })
        });
        let mut colourings =
            Colourings::new(colours, spelt.chain(blocks).chain(cells).collect::<qipan::Result<_>>().map_err(raise)?);
        colourings.up_to_renaming = up_to_renaming;
        Ok(Self(qipan::Subject::Colourings(colourings), raised))
    }

    #[staticmethod]
    fn placements(piece: &str, pieces: Option<u64>, maximum: bool, by_size: bool) -> PyResult<Self> {
        let sizes = match (pieces, maximum, by_size) {
            (None, false, false) => Sizes::Any,
            (Some(pieces), false, false) => Sizes::Exactly(pieces),
            (None, true, false) => Sizes::Maximum,
            (None, false, true) => Sizes::BySize,
            _ => return Err(pyo3::exceptions::PyValueError::new_err("give only one of pieces, maximum and by_size")),
        };
        Ok(Self(qipan::Subject::Placements(piece.parse().map_err(raise)?, sizes), Raised::default()))
    }

    #[staticmethod]
    fn tilings(tiles: &Tiles) -> Self {
        Self(qipan::Subject::Tilings(tiles.0.clone()), Raised::default())
    }
}
