//! The command's file readers. Each gives what it read, and its warnings.

use std::io::Cursor;

use pyo3::prelude::*;
use qipan::format::{self, CostFormat, GraphFormat};

use crate::inputs::{Costs, Graph};
use crate::running::raise;

#[derive(FromPyObject)]
pub struct TableLayout {
    row_labels: bool,
    column_labels: bool,
    matrix: bool,
    pairs: bool,
    nan_forbids: bool,
    maximize: bool,
    size: Option<(u64, u64)>,
}

#[derive(FromPyObject)]
pub struct EdgeLayout {
    directed: bool,
    undirected: bool,
    bipartite: bool,
    header: Option<bool>,
    sizes: bool,
}

#[pyfunction]
pub fn decode(bytes: &[u8]) -> PyResult<String> {
    format::decode(bytes).map(String::from).map_err(raise)
}

#[pyfunction]
pub fn read_costs(py: Python<'_>, bytes: &[u8], given: TableLayout) -> PyResult<(Costs, Vec<String>)> {
    let mut layout = CostFormat::default();
    layout.row_labels = given.row_labels;
    layout.column_labels = given.column_labels;
    layout.matrix = given.matrix;
    layout.pairs = given.pairs;
    layout.nan_forbids = given.nan_forbids;
    layout.maximize = given.maximize;
    layout.size = given.size;
    let read = py.detach(|| format::read_costs(Cursor::new(bytes), layout)).map_err(raise)?;
    Ok((Costs { costs: read.value, is_tiny: false }, read.warnings))
}

#[pyfunction]
pub fn read_graph(py: Python<'_>, bytes: &[u8], given: EdgeLayout) -> PyResult<(Graph, Vec<String>)> {
    let mut layout = GraphFormat::default();
    layout.directed = given.directed;
    layout.undirected = given.undirected;
    layout.bipartite = given.bipartite;
    layout.header = given.header == Some(true);
    layout.no_header = given.header == Some(false);
    layout.sizes = given.sizes;
    let read = py.detach(|| format::read_graph(&format::decode(bytes)?, layout)).map_err(raise)?;
    Ok((Graph(read.value), read.warnings))
}
