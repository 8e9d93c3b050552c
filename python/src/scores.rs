//! Rules and tallies that are Python functions of a view.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use qipan::{Grouping, Score, Step};

use crate::inputs::Raised;
use crate::running::raise;

/// What a rule's function sees at one place. It is valid only during the call.
#[pyclass(frozen, module = "qipan")]
pub struct View(qipan::View);

#[pymethods]
impl View {
    /// The colour of the cell, or of a block's top left cell.
    #[getter]
    fn x(&self) -> u8 {
        self.0.colour()
    }

    /// The colour so many rows down and columns right, or -1 where there is no open cell.
    fn at(&self, down: i32, right: i32) -> i16 {
        self.0.at(down, right).map_or(-1, i16::from)
    }

    #[getter]
    fn row(&self) -> u64 {
        self.0.row()
    }

    #[getter]
    fn column(&self) -> u64 {
        self.0.column()
    }

    #[getter]
    fn rows(&self) -> u64 {
        self.0.rows()
    }

    #[getter]
    fn columns(&self) -> u64 {
        self.0.columns()
    }

    #[getter]
    fn colours(&self) -> u8 {
        self.0.colour_count()
    }
}

type Steps = Vec<(i32, i32)>;

/// One of the dataclasses in `_scores.py`, told apart by its fields.
#[derive(FromPyObject)]
pub enum Function {
    Line { names: Vec<String>, steps: Steps, start: i64, next_state: Py<PyAny>, end_value: Py<PyAny> },
    Around { steps: Steps, number: Py<PyAny> },
    Block { rows: u32, columns: u32, number: Py<PyAny> },
}

fn as_steps(steps: Steps) -> Vec<Step> {
    steps.into_iter().map(|(down, right)| Step(down, right)).collect()
}

fn grouping(name: String) -> PyResult<Grouping> {
    serde_json::from_value(name.into()).map_err(|error| PyValueError::new_err(error.to_string()))
}

/// A function of a line's state and a view.
fn of_state<T>(function: Py<PyAny>, raised: &Raised) -> impl Fn(i64, &qipan::View) -> qipan::Result<T> + use<T>
where
    T: for<'py> FromPyObjectOwned<'py>,
{
    let raised = raised.clone();
    move |state, view| {
        raised.call(|py| function.call1(py, (state, View(view.clone())))?.extract(py).map_err(Into::into))
    }
}

impl Function {
    pub fn score(self, raised: &Raised) -> PyResult<Score> {
        let of_view = |function: Py<PyAny>| {
            let raised = raised.clone();
            move |view: &qipan::View| raised.call(|py| function.call1(py, (View(view.clone()),))?.extract(py))
        };
        match self {
            Self::Line { names, steps, start, next_state, end_value } => {
                let lines = names.into_iter().map(grouping).collect::<PyResult<Vec<Grouping>>>()?;
                Score::signed_line(
                    &lines,
                    &as_steps(steps),
                    start,
                    of_state(next_state, raised),
                    of_state(end_value, raised),
                )
            }
            Self::Around { steps, number } => Score::around(&as_steps(steps), of_view(number)),
            Self::Block { rows, columns, number } => Score::block(rows, columns, of_view(number)),
        }
        .map_err(raise)
    }
}
