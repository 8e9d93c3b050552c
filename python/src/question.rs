//! Questions, and what can be done with one.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::exceptions::{PyTimeoutError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use qipan::format::Request;
use qipan::{Control, Ledger, Options, draw, format};

use crate::answer::Answer;
use crate::inputs::{Costs, Graph, Raised};
use crate::running::{Settings, raise};

#[pyclass(frozen, module = "qipan._native")]
pub struct Question(Arc<qipan::Question>, Raised);

fn request(json: &str) -> PyResult<Request> {
    serde_json::from_str(json).map_err(|error| {
        let text = error.to_string();
        let fault = text.split(" at line ").next().unwrap_or_default().to_owned();
        if fault.starts_with("invalid type") { PyTypeError::new_err(fault) } else { PyValueError::new_err(fault) }
    })
}

/// The rows and columns of a request's board.
#[pyfunction]
pub fn board_size(json: &str) -> PyResult<(u64, u64)> {
    let board = request(json)?.read_board().map_err(raise)?;
    Ok((board.rows(), board.columns()))
}

impl Question {
    fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        settings: &Settings,
        job: impl FnOnce(&qipan::Question, &Options, Control) -> qipan::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let question = self.0.clone();
        let options = settings.options.clone();
        settings.run(py, move |control| job(&question, &options, control)).map_err(|error| self.1.or(error))
    }
}

#[pymethods]
impl Question {
    /// The question of a request in JSON and the parts that JSON cannot hold, with the readers' warnings.
    #[staticmethod]
    fn of(
        json: &str,
        costs: Option<&Costs>,
        graph: Option<&Graph>,
        blocks: Vec<(u32, u32, Py<PyAny>)>,
        cells: Vec<(String, Py<PyAny>)>,
    ) -> PyResult<(Self, Vec<String>)> {
        let raised = Raised::default();
        let blocks = blocks.into_iter().map(|(rows, columns, test)| raised.block_rule(rows, columns, test));
        let cells = cells.into_iter().map(|(piece, test)| raised.cell_rule(&piece, test));
        let mut request = request(json)?;
        request.rules = blocks.chain(cells).collect::<qipan::Result<_>>().map_err(raise)?;
        request.costs = costs.map(|costs| costs.0.clone());
        request.graph = graph.map(|graph| graph.0.clone());
        let read = request.into_question().map_err(raise)?;
        Ok((Self(Arc::new(read.value), raised), read.warnings))
    }

    fn solve(&self, py: Python<'_>, settings: &Settings) -> PyResult<Answer> {
        let best = Arc::new(Mutex::new(None));
        let kept = best.clone();
        let report = move |answer| *kept.lock().unwrap_or_else(PoisonError::into_inner) = Some(answer);
        let outcome = self.run(py, settings, |question, options, control| {
            qipan::solve_with(question, options, &control.on_best(report))
        });
        let answer = match outcome {
            Err(error) if error.is_instance_of::<PyTimeoutError>(py) => {
                best.lock().unwrap_or_else(PoisonError::into_inner).take().ok_or(error)?
            }
            outcome => outcome?,
        };
        Ok(Answer { question: Some(self.0.clone()), answer })
    }

    /// The text, the number of parts, and the bytes that the largest needs.
    fn explain(&self, py: Python<'_>, settings: &Settings) -> PyResult<(String, Option<usize>, Option<f64>)> {
        let plan = self.run(py, settings, |question, options, control| qipan::explain(question, options, &control))?;
        Ok((draw::explanation(&self.0, &plan, draw::Style::Plain), plan.parts, plan.memory))
    }

    fn shard(&self, py: Python<'_>, settings: &Settings, index: u32, shards: u32) -> PyResult<Vec<u8>> {
        let ledger = Arc::new(Ledger::new(index, shards).map_err(raise)?);
        let recording = ledger.clone();
        self.run(py, settings, |question, options, control| {
            qipan::solve_with(question, options, &control.with_ledger(recording))
        })?;
        let mut bytes = Vec::new();
        format::write_share(&mut bytes, &ledger.share())?;
        Ok(bytes)
    }

    /// Solutions as JSON objects: samples if there is a seed, and otherwise all in order.
    fn solutions(
        &self,
        py: Python<'_>,
        settings: &Settings,
        limit: Option<usize>,
        seed: Option<u64>,
    ) -> PyResult<Vec<Vec<u8>>> {
        let limit = limit.unwrap_or(usize::MAX);
        self.run(py, settings, move |question, options, control| {
            let mut found = Vec::new();
            let keep = |solution| {
                let mut json = Vec::new();
                found.extend(format::write_solution(&mut json, &solution).is_ok().then_some(json));
                if found.len() < limit { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            };
            match seed {
                Some(seed) => qipan::sample_with(question, seed, options, &control, keep)?,
                None => qipan::list_with(question, options, &control, keep)?,
            }
            found.truncate(limit);
            Ok(found)
        })
    }
}
