//! Questions, and what can be done with one.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::exceptions::PyTimeoutError;
use pyo3::prelude::*;
use qipan::{Assign, BigInt, Control, Count, Ledger, Options, Place, Scope, Sequence, Tile, draw, format};

use crate::answer::Answer;
use crate::inputs::{Board, Costs, Graph, Raised, Subject, Tiles};
use crate::running::{Settings, raise};

#[pyclass(frozen, module = "qipan._native")]
pub struct Question(Arc<qipan::Question>, Raised);

impl From<qipan::Question> for Question {
    fn from(question: qipan::Question) -> Self {
        Self(Arc::new(question), Raised::default())
    }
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
    #[staticmethod]
    fn place(piece: &str, board: &Board, weights: Option<&Costs>) -> PyResult<Self> {
        let mut place = Place::new(piece.parse().map_err(raise)?, board.0.clone());
        place.weights = weights.map(|weights| weights.0.clone());
        Ok(qipan::Question::Place(place).into())
    }

    #[staticmethod]
    fn tile(tiles: &Tiles, board: &Board, weights: Option<&Costs>) -> Self {
        let mut tile = Tile::new(tiles.0.clone(), board.0.clone());
        tile.weights = weights.map(|weights| weights.0.clone());
        qipan::Question::Tile(tile).into()
    }

    #[staticmethod]
    fn cover(board: &Board, by_lines: bool) -> Self {
        if by_lines {
            qipan::Question::CoverLines(board.0.clone())
        } else {
            qipan::Question::CoverDominoes(board.0.clone())
        }
        .into()
    }

    #[staticmethod]
    fn count(subject: &Subject, board: &Board, modulus: Option<u64>, distinct: bool) -> Self {
        let mut count = Count::new(subject.0.clone(), board.0.clone());
        (count.modulus, count.distinct) = (modulus, distinct);
        Self(Arc::new(qipan::Question::Count(count)), subject.1.clone())
    }

    /// `boards` is the size, the wrap and any number of pieces, and `range` the first n and the number of terms.
    #[staticmethod]
    fn sequence(
        subject: &Subject,
        boards: (String, String, Option<String>),
        range: (u64, u64),
        modulus: Option<u64>,
        distinct: bool,
        recurrence: bool,
        check: Option<Vec<BigInt>>,
    ) -> PyResult<Self> {
        let (rows, columns) = format::sequence_size(&boards.0).map_err(raise)?;
        let mut sequence = Sequence::new(subject.0.clone(), rows, columns, range.1);
        (sequence.wrap, sequence.pieces) =
            (boards.1.parse().map_err(raise)?, boards.2.map(|pieces| pieces.parse()).transpose().map_err(raise)?);
        (sequence.from, sequence.modulus, sequence.distinct, sequence.recurrence, sequence.check) =
            (range.0, modulus, distinct, recurrence, check);
        Ok(Self(Arc::new(qipan::Question::Sequence(sequence)), subject.1.clone()))
    }

    #[staticmethod]
    fn graph(goal: &str, graph: &Graph) -> PyResult<Self> {
        Ok(qipan::Question::Graph(goal.parse().map_err(raise)?, graph.0.clone()).into())
    }

    #[staticmethod]
    fn assign(costs: &Costs, maximize: bool, partial: bool, any_size: bool) -> Self {
        let mut assign = Assign::new(costs.0.clone());
        (assign.maximize, assign.scope) = (
            maximize,
            if any_size {
                Scope::AnySize
            } else if partial {
                Scope::Partial
            } else {
                Scope::Full
            },
        );
        qipan::Question::Assign(assign).into()
    }

    /// With the reader's warnings.
    #[staticmethod]
    fn exact_cover(text: &str, matrix: bool, count: bool) -> PyResult<(Self, Vec<String>)> {
        let mut read = format::read_exact_cover(text, matrix).map_err(raise)?;
        read.value.count = count;
        Ok((qipan::Question::ExactCover(read.value).into(), read.warnings))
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
