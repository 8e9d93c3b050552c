//! A count whose tables are split into blocks. `qipan/_split_run.py` moves the blocks.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use qipan::draw::Printer;
use qipan::{BigUint, SplitCount};

use crate::answer::Answer;
use crate::running::{Settings, raise};

#[pyclass(frozen, module = "qipan._native")]
pub struct Split {
    pub question: Arc<qipan::Question>,
    pub count: SplitCount,
}

#[pyclass(frozen, get_all, module = "qipan._native")]
pub struct Shape {
    bytes: f64,
    blocks: usize,
    pieces: Vec<usize>,
}

fn slices(pieces: &[PyBackedBytes]) -> Vec<&[u8]> {
    pieces.iter().map(AsRef::as_ref).collect()
}

#[pymethods]
impl Split {
    fn digest(&self) -> String {
        self.count.digest()
    }

    /// For each part, its shape if it is split.
    fn shapes(&self) -> Vec<Option<Shape>> {
        let shapes = self.count.shapes().into_iter();
        shapes
            .map(|shape| shape.map(|shape| Shape { bytes: shape.bytes, blocks: shape.blocks, pieces: shape.pieces }))
            .collect()
    }

    fn explain(&self) -> String {
        Printer::default().explanation(&self.question, &self.count.explain())
    }

    fn run_part(&self, py: Python<'_>, settings: &Settings, part: usize) -> PyResult<Vec<BigUint>> {
        settings.run_to_the_end(py, |control| self.count.run_part(part, &control))
    }

    fn sources(&self, part: usize, stage: usize, block: usize) -> Vec<(usize, usize)> {
        self.count.sources(part, stage, block)
    }

    fn run_block(
        &self,
        py: Python<'_>,
        settings: &Settings,
        part: usize,
        stage: usize,
        block: usize,
        pieces: Vec<PyBackedBytes>,
    ) -> PyResult<Vec<Vec<u8>>> {
        settings.run_to_the_end(py, |control| self.count.run_block(part, stage, block, &slices(&pieces), &control))
    }

    fn share(
        &self,
        py: Python<'_>,
        settings: &Settings,
        part: usize,
        block: usize,
        pieces: Vec<PyBackedBytes>,
    ) -> PyResult<u64> {
        settings.run_to_the_end(py, |_| self.count.share(part, block, &slices(&pieces)))
    }

    fn answer(&self, results: Vec<Vec<BigUint>>) -> PyResult<Answer> {
        Ok(Answer { question: Some(self.question.clone()), answer: self.count.answer(results).map_err(raise)? })
    }
}
