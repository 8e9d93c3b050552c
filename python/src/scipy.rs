//! The lean paths under the functions in the style of SciPy and lap.

use numpy::prelude::*;
use numpy::{Ix1, Ix2, PyArray, PyArray1, PyReadonlyArray1};
use pyo3::buffer::PyBuffer;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use qipan::{Control, Error, ErrorKind, Graph, GraphGoal, Matrix, Number, Question, Solution};

use crate::running::{Settings, raise};

/// With fewer entries, a matrix is solved in about the time that it takes to hand over the interpreter lock.
const LOCKED: usize = 1 << 10;
/// With fewer, it needs no other thread.
const INLINE: usize = 1 << 16;

type Pairs = Vec<(u32, u32)>;
type Indices<'py, T> = Bound<'py, PyArray1<T>>;
/// The rows, and their columns.
type Chosen<'py> = (Indices<'py, i64>, Indices<'py, i64>);
/// The total, each row's column and each column's row.
type BothWays<'py> = (f64, Indices<'py, i32>, Indices<'py, i32>);

/// Calls `$solve` with the shape and the values of an array in C order. Gives `None` for anything else.
macro_rules! with_slice {
    ($array:expr, $dimension:ty, [$($number:ty),*], $solve:expr) => {'found: {
        $(if let Ok(array) = $array.cast::<PyArray<$number, $dimension>>() {
            let array = array.try_readonly()?;
            let values = array.as_slice().ok().filter(|_| array.is_c_contiguous());
            break 'found values.map(|values| $solve(array.shape(), values)).transpose()?;
        })*
        None
    }};
}

/// The only bad input that is left is a cost.
fn solve(py: Python<'_>, matrix: &Matrix, entries: usize) -> PyResult<Option<Pairs>> {
    let job = |control: Control| match qipan::assign_matrix(matrix, &control) {
        Err(error) if error.kind() == ErrorKind::Input => {
            Err(Error::new(ErrorKind::Input, "matrix contains invalid numeric entries"))
        }
        outcome => outcome,
    };
    match entries {
        0..LOCKED => job(Control::default()).map_err(raise),
        LOCKED..INLINE => py.detach(|| job(Control::default())).map_err(raise),
        _ => Settings::default().run_to_the_end(py, job),
    }
}

fn infeasible() -> PyErr {
    PyValueError::new_err("cost matrix is infeasible")
}

fn unzipped<'py>(py: Python<'py>, pairs: &Pairs) -> Chosen<'py> {
    const SHORT: usize = 16;
    let side = |of: fn(&(u32, u32)) -> u32| match pairs.len() {
        // An allocation is a tenth of so small a call.
        len @ ..=SHORT => PyArray1::from_slice(
            py,
            &std::array::from_fn::<_, SHORT, _>(|at| pairs.get(at).map_or(0, of).into())[..len],
        ),
        _ => PyArray1::from_slice(py, &pairs.iter().map(of).map(i64::from).collect::<Vec<_>>()),
    };
    (side(|pair| pair.0), side(|pair| pair.1))
}

/// As `scipy.optimize.linear_sum_assignment`: the rows in order, and the column of each.
///
/// Integer costs stay exact. Where optima tie, the one chosen may differ from SciPy's.
#[pyfunction]
#[pyo3(signature = (cost_matrix, maximize = None), text_signature = "(cost_matrix, maximize=False)")]
pub fn linear_sum_assignment<'py>(
    cost_matrix: &Bound<'py, PyAny>,
    maximize: Option<&Bound<'py, PyAny>>,
) -> PyResult<Chosen<'py>> {
    let maximize = maximize.map_or(Ok(false), PyAnyMethods::is_truthy)?;
    if let Some(chosen) = assign_dense(cost_matrix, maximize)? {
        return Ok(chosen);
    }
    let converted = cost_matrix.py().import("qipan._scipy")?.call_method1("converted", (cost_matrix,))?;
    assign_dense(&converted, maximize)?.ok_or_else(|| PyValueError::new_err("expected a matrix of numbers"))
}

/// `None` if the array must first be converted.
fn assign_dense<'py>(costs: &Bound<'py, PyAny>, maximize: bool) -> PyResult<Option<Chosen<'py>>> {
    let py = costs.py();
    Ok(with_slice!(costs, Ix2, [f64, f32, i64, i32], |shape: &[usize], values: &[_]| {
        let mut matrix = Matrix::dense(shape[0], shape[1], values).map_err(raise)?;
        matrix.maximize = maximize;
        PyResult::Ok(unzipped(py, &solve(py, &matrix, values.len())?.ok_or_else(infeasible)?))
    }))
}

/// `None` if the array must first be converted.
#[pyfunction]
pub fn assign_both_ways<'py>(costs: &Bound<'py, PyAny>, limit: f64) -> PyResult<Option<BothWays<'py>>> {
    let py = costs.py();
    Ok(with_slice!(costs, Ix2, [f64, f32], |shape: &[usize], values: &[_]| {
        let mut matrix = Matrix::dense(shape[0], shape[1], values).map_err(raise)?;
        matrix.cost_limit = (limit != f64::INFINITY).then_some(Number::Float(limit));
        let mut total = 0.0;
        let mut mates = [vec![-1; shape[0]], vec![-1; shape[1]]];
        for (row, column) in solve(py, &matrix, values.len())?.ok_or_else(infeasible)? {
            total += Into::<f64>::into(values[row as usize * shape[1] + column as usize]);
            mates[0][row as usize] = column as i32;
            mates[1][column as usize] = row as i32;
        }
        PyResult::Ok((total, PyArray1::from_slice(py, &mates[0]), PyArray1::from_slice(py, &mates[1])))
    }))
}

/// The rows and the columns chosen from compressed rows, or `None` if there is no full matching.
#[pyfunction]
pub fn assign_sparse<'py>(
    starts: PyReadonlyArray1<'py, u32>,
    indices: PyReadonlyArray1<'py, u32>,
    costs: &Bound<'py, PyAny>,
    columns: usize,
    maximize: bool,
) -> PyResult<Option<Chosen<'py>>> {
    let py = costs.py();
    let found = with_slice!(costs, Ix1, [f64, i64], |_, values: &[_]| {
        let mut matrix = Matrix::sparse(columns, starts.as_slice()?, indices.as_slice()?, values).map_err(raise)?;
        matrix.maximize = maximize;
        // A sparse pair takes far longer than a dense one.
        solve(py, &matrix, 64 * (values.len() + columns + starts.len()))
    });
    Ok(found.flatten().map(|pairs| unzipped(py, &pairs)))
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
    let starts = starts.to_vec(py)?;
    let indices = indices.to_vec(py)?;
    let mut mates = out.to_vec(py)?;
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
        if let Some(Solution::Pairs(pairs)) = &answer.solution {
            for (row, column) in pairs.iter().filter_map(|(row, column)| row.index().zip(column.index())) {
                mates[row as usize] = column as i32;
            }
        }
        Ok(mates)
    })?;
    out.copy_from_slice(py, &mates)
}
