//! The lean paths under the two SciPy-style functions. Each fills arrays that Python has made.

use pyo3::buffer::PyBuffer;
use pyo3::prelude::*;
use qipan::{Answer, Assign, Graph, GraphGoal, Name, Question, Solution};

use crate::running::{Settings, raise};

/// A matrix with at most this many entries is solved in less time than it takes to wake a thread.
const TINY: usize = 48 * 48;

fn pairs(answer: &Answer) -> Option<impl Iterator<Item = (u32, u32)>> {
    let Some(Solution::Pairs(pairs)) = &answer.solution else { return None };
    Some(pairs.iter().filter_map(|pair| {
        if let (Name::Index(left), Name::Index(right)) = pair { Some((*left, *right)) } else { None }
    }))
}

/// `out` has two rows, for the rows and the columns chosen. Returns whether there is an assignment.
#[pyfunction]
pub fn assign_matrix(
    values: &Bound<'_, PyAny>,
    size: (usize, usize),
    maximize: bool,
    out: PyBuffer<i64>,
) -> PyResult<bool> {
    let mut assign = Assign::new(crate::inputs::dense(values, size)?);
    assign.maximize = maximize;
    let (question, py) = (Question::Assign(assign), values.py());
    let answer = match size.0 * size.1 <= TINY {
        true => qipan::solve(&question).map_err(raise)?,
        false => {
            Settings::default().run(py, move |control| qipan::solve_with(&question, &Default::default(), &control))?
        }
    };
    let Some(pairs) = pairs(&answer) else { return Ok(false) };
    let (rows, columns): (Vec<i64>, Vec<i64>) = pairs.map(|(row, column)| (i64::from(row), i64::from(column))).unzip();
    out.copy_from_slice(py, &[rows, columns].concat())?;
    Ok(true)
}

/// Writes each row's column into `out`, which holds -1, for a graph in compressed rows.
#[pyfunction]
pub fn match_rows(
    py: Python<'_>,
    starts: PyBuffer<i64>,
    indices: PyBuffer<i32>,
    columns: usize,
    out: PyBuffer<i32>,
) -> PyResult<()> {
    let (starts, indices, mut mates) = (starts.to_vec(py)?, indices.to_vec(py)?, out.to_vec(py)?);
    let mates = Settings::default().run(py, move |control| {
        let mut edges = Vec::with_capacity(indices.len());
        for (ends, row) in starts.windows(2).take(mates.len()).zip(0..) {
            edges.extend(
                indices
                    .get(ends[0] as usize..ends[1] as usize)
                    .unwrap_or_default()
                    .iter()
                    .map(|&column| (row, column as u32)),
            );
        }
        let question = Question::Graph(GraphGoal::Match, Graph::new(mates.len(), columns, edges)?);
        let answer = qipan::solve_with(&question, &Default::default(), &control)?;
        pairs(&answer).into_iter().flatten().for_each(|(row, column)| mates[row as usize] = column as i32);
        Ok(mates)
    })?;
    out.copy_from_slice(py, &mates)
}
