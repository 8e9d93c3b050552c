//! The command's file readers. Their warnings come later, with the question.

use std::io::Cursor;

use pyo3::prelude::*;
use qipan::format::{self, CostFormat, Decoding, GraphFormat};

use crate::inputs::{Costs, Graph};
use crate::running::raise;

#[derive(FromPyObject)]
pub struct FileOptions {
    encoding: Option<String>,
    sheet: Option<String>,
}

impl FileOptions {
    fn decoding(self) -> Decoding {
        Decoding { encoding: self.encoding, sheet: self.sheet }
    }
}

#[derive(FromPyObject)]
pub struct TableLayout {
    row_labels: bool,
    column_labels: bool,
    matrix: bool,
    pairs: bool,
    header: Option<bool>,
    sizes: bool,
    bipartite: bool,
    totals: Option<bool>,
    comments: Option<bool>,
    keep_empty: Option<bool>,
    skip_column: Option<usize>,
    ignore_case: Option<bool>,
    decimal: Option<String>,
    nan_forbids: bool,
    maximize: bool,
    size: Option<(u64, u64)>,
    file: FileOptions,
}

#[derive(FromPyObject)]
pub struct EdgeLayout {
    directed: bool,
    undirected: bool,
    bipartite: bool,
    header: Option<bool>,
    sizes: bool,
    columns: Option<[usize; 2]>,
    adjacency: bool,
    comments: Option<bool>,
    ignore_case: Option<bool>,
    file: FileOptions,
}

#[pyfunction]
pub fn decode(bytes: &[u8], file: FileOptions) -> PyResult<String> {
    file.decoding().decode(bytes).map(String::from).map_err(raise)
}

#[pyfunction]
pub fn read_costs(py: Python<'_>, bytes: &[u8], given: TableLayout) -> PyResult<Costs> {
    let layout = CostFormat {
        row_labels: given.row_labels,
        labels: false,
        column_labels: given.column_labels,
        matrix: given.matrix,
        pairs: given.pairs,
        header: given.header,
        sizes: given.sizes,
        bipartite: given.bipartite,
        totals: given.totals,
        comments: given.comments,
        skip_column: given.skip_column,
        keep_empty: given.keep_empty,
        ignore_case: given.ignore_case,
        decimal: given.decimal.as_deref().map(str::parse).transpose().map_err(raise)?,
        nan_forbids: given.nan_forbids,
        maximize: given.maximize,
        size: given.size,
    };
    let decoding = given.file.decoding();
    let read = py.detach(|| decoding.read_costs(Cursor::new(bytes), layout)).map_err(raise)?;
    Ok(Costs { costs: read.value, is_tiny: false })
}

#[pyfunction]
pub fn read_graph(py: Python<'_>, bytes: &[u8], given: EdgeLayout) -> PyResult<Graph> {
    let layout = GraphFormat {
        directed: given.directed,
        undirected: given.undirected,
        bipartite: given.bipartite,
        header: given.header == Some(true),
        no_header: given.header == Some(false),
        sizes: given.sizes,
        columns: given.columns,
        adjacency: given.adjacency,
        comments: given.comments,
        ignore_case: given.ignore_case,
        memory: None,
    };
    let decoding = given.file.decoding();
    let read = py.detach(|| format::read_graph(&decoding.decode(bytes)?, layout)).map_err(raise)?;
    Ok(Graph(read.value))
}
