//! Questions, and what can be done with one.

use std::sync::{Arc, Mutex, PoisonError};

use pyo3::exceptions::{PyTimeoutError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use qipan::cli::checkpoint;
use qipan::draw::Printer;
use qipan::format::{Request, Task};
use qipan::judge::{self, Grade};
use qipan::{Board, Control, Ledger, Options, SplitCount, SplitSizes, format};

use crate::answer::Answer;
use crate::inputs::{Costs, Graph, Raised};
use crate::running::{Settings, raise};
use crate::scores::Function;
use crate::split::Split;
use crate::stream::Stream;

#[pyclass(frozen, module = "qipan._native")]
pub struct Question {
    question: Arc<qipan::Question>,
    raised: Raised,
    is_tiny: bool,
}

/// Unless the task is about a graph itself, a graph is its board.
fn request(json: &str, graph: Option<&Graph>) -> PyResult<Request> {
    let request: Request = serde_json::from_str(json).map_err(|error| {
        let text = error.to_string();
        let fault = text.split(" at line ").next().unwrap_or_default().to_owned();
        if fault.starts_with("invalid type") { PyTypeError::new_err(fault) } else { PyValueError::new_err(fault) }
    })?;
    let graph = graph.map(|graph| graph.0.clone());
    Ok(match request.task {
        Task::Graph => Request { graph, ..request },
        _ => Request { built_board: graph.map(Board::of_graph).transpose().map_err(raise)?, ..request },
    })
}

/// The rows and columns of a request's board.
#[pyfunction]
pub fn board_size(json: &str, graph: Option<&Graph>) -> PyResult<(u64, u64)> {
    let board = request(json, graph)?.read_board().map_err(raise)?;
    Ok((board.rows(), board.columns()))
}

/// The least assignment of a tiny array, with no request to fill and read. `None` if it needs more care than that.
#[pyfunction]
pub fn assign_tiny(array: &Bound<'_, PyAny>) -> Option<Answer> {
    let question = qipan::Question::Assign(qipan::Assign::new(Costs::of_tiny_array(array)?));
    let answer = qipan::solve(&question).ok()?;
    Some(Answer { question: Some(Arc::new(question)), answer })
}

impl Question {
    fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        settings: &Settings,
        job: impl FnOnce(&qipan::Question, &Options, Control) -> qipan::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        if self.is_tiny && settings.has_no_limits() {
            return job(&self.question, &settings.options, Control::default()).map_err(raise);
        }
        let question = self.question.clone();
        let options = settings.options.clone();
        let job = move |control| job(&question, &options, control);
        let outcome =
            if settings.checkpoint.is_some() { settings.run_to_the_end(py, job) } else { settings.run(py, job) };
        outcome.map_err(|error| self.raised.or(error))
    }

    /// For one share of a count, kept in the checkpoint if there is one.
    fn ledger(&self, settings: &Settings, index: u32, shards: u32) -> PyResult<Arc<Ledger>> {
        let ledger = Ledger::new(index, shards).map_err(raise)?;
        let Some(path) = &settings.checkpoint else { return Ok(Arc::new(ledger)) };
        if !self.question.is_count() {
            return Err(PyValueError::new_err("checkpoint= applies only to a count"));
        }
        let attached = checkpoint::attach(ledger, path, checkpoint::DEFAULT_INTERVAL);
        attached.map(Arc::new).map_err(|failure| PyValueError::new_err(failure.1.english()))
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
        rules: Vec<Function>,
        tallies: Vec<Function>,
    ) -> PyResult<(Self, Vec<String>)> {
        let raised = Raised::default();
        let blocks = blocks.into_iter().map(|(rows, columns, test)| raised.block_rule(rows, columns, test));
        let mut request = request(json, graph)?;
        let lattice = request.lattice().map_err(raise)?;
        let cells = cells.into_iter().map(|(piece, test)| raised.cell_rule(&lattice.piece(&piece)?, test));
        request.rules = blocks.chain(cells).collect::<qipan::Result<_>>().map_err(raise)?;
        for function in rules {
            request.rules.push(function.score(&raised)?.into());
        }
        request.tallies = tallies.into_iter().map(|function| function.score(&raised)).collect::<PyResult<_>>()?;
        let is_tiny = request.task == Task::Assign && costs.is_some_and(|costs| costs.is_tiny);
        request.costs = costs.map(|costs| costs.costs.clone());
        let read = request.into_question().map_err(raise)?;
        Ok((
            Self { question: Arc::new(read.value), raised, is_tiny },
            read.warnings.iter().map(ToString::to_string).collect(),
        ))
    }

    fn solve(&self, py: Python<'_>, settings: &Settings) -> PyResult<Answer> {
        let best = Arc::new(Mutex::new(None));
        let kept = best.clone();
        let report = move |answer| *kept.lock().unwrap_or_else(PoisonError::into_inner) = Some(answer);
        let ledger = settings.checkpoint.as_ref().map(|_| self.ledger(settings, 1, 1)).transpose()?;
        let outcome = self.run(py, settings, |question, options, control| {
            qipan::solve_with(
                question,
                options,
                &ledger.into_iter().fold(control, Control::with_ledger).on_best(report),
            )
        });
        let answer = match outcome {
            Err(error) if error.is_instance_of::<PyTimeoutError>(py) => {
                best.lock().unwrap_or_else(PoisonError::into_inner).take().ok_or(error)?
            }
            outcome => outcome?,
        };
        Ok(Answer { question: Some(self.question.clone()), answer })
    }

    /// The text, the number of parts, and the bytes that the largest needs.
    fn explain(&self, py: Python<'_>, settings: &Settings) -> PyResult<(String, Option<usize>, Option<f64>)> {
        let plan = self.run(py, settings, |question, options, control| qipan::explain(question, options, &control))?;
        Ok((Printer::default().explanation(&self.question, &plan), plan.parts, plan.memory))
    }

    fn shard(&self, py: Python<'_>, settings: &Settings, index: u32, shards: u32) -> PyResult<Vec<u8>> {
        let ledger = self.ledger(settings, index, shards)?;
        let recording = ledger.clone();
        self.run(py, settings, |question, options, control| {
            qipan::solve_with(question, options, &control.with_ledger(recording))
        })?;
        let mut bytes = Vec::new();
        format::write_share(&mut bytes, &ledger.share())?;
        Ok(bytes)
    }

    /// Its plan with every dense table of more than `whole_bytes` split, or `None` if it has no dense table.
    fn split(
        &self,
        py: Python<'_>,
        settings: &Settings,
        whole_bytes: u64,
        task_bytes: u64,
        least_blocks: usize,
        stored: Option<String>,
    ) -> PyResult<Option<Split>> {
        let count = self.run(py, settings, move |question, options, control| {
            SplitCount::new(
                question,
                options,
                SplitSizes { whole_bytes, task_bytes, least_blocks },
                stored.as_deref(),
                &control,
            )
        })?;
        Ok(count.map(|count| Split { question: self.question.clone(), count }))
    }

    /// Samples if there is a seed, and otherwise all in order.
    fn solutions(&self, settings: &Settings, seed: Option<u64>) -> PyResult<Stream> {
        Stream::start(self.question.clone(), self.raised.clone(), settings, seed)
    }

    /// An answer to it, from that answer's JSON.
    fn restore(&self, json: &str) -> PyResult<Answer> {
        let answer = format::read_answer(json, &self.question).map_err(raise)?;
        Ok(Answer { question: Some(self.question.clone()), answer })
    }

    /// The fields of `qipan.Grade` as JSON, for a solution in any form that the command reads.
    fn grade(&self, py: Python<'_>, settings: &Settings, solution: &str) -> PyResult<String> {
        let solution = format::read_solution(solution, &self.question).map_err(raise)?;
        let grade = self.run(py, settings, move |question, options, control| {
            judge::grade(question, &solution, options, &control)
        })?;
        Ok(match grade {
            Grade::Illegal(fault) => {
                format!(r#"{{"verdict":"illegal","fault":{}}}"#, serde_json::Value::from(fault.as_str()))
            }
            Grade::Optimal(value) => format!(r#"{{"verdict":"optimal","value":{value},"best":{value}}}"#),
            Grade::Undecided { value, bound, .. } => {
                format!(r#"{{"verdict":"undecided","value":{value},"bound":{bound}}}"#)
            }
            Grade::Improvable { value, best, improved, .. } => {
                let mut json = Vec::new();
                format::write_solution(&mut json, &improved)?;
                let improved = String::from_utf8_lossy(&json);
                format!(r#"{{"verdict":"improvable","value":{value},"best":{best},"improved":{improved}}}"#)
            }
        })
    }
}
