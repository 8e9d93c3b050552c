//! Answers, in the forms that the Python half shows.

use std::sync::Arc;

use pyo3::prelude::*;
use qipan::draw::{Printer, Shown};
use qipan::{BigInt, BigUint, Name, Question, Solution, Verdict, format};

use crate::keywords::respelt;
use crate::running::raise;

#[pyclass(frozen, module = "qipan._native")]
pub struct Answer {
    /// A merged answer has none.
    pub question: Option<Arc<Question>>,
    pub answer: qipan::Answer,
}

#[derive(IntoPyObject)]
enum Label<'a> {
    Index(u32),
    Text(&'a str),
}

impl<'a> Label<'a> {
    fn of(name: &'a Name) -> Self {
        match name {
            Name::Index(index) => Self::Index(*index),
            Name::Text(text) => Self::Text(text),
        }
    }
}

#[pyfunction]
pub fn merge(parts: Vec<Vec<u8>>) -> PyResult<Answer> {
    let read = |(bytes, number): (&Vec<u8>, u32)| {
        let named = |error: qipan::Error| qipan::Error::new(error.kind(), format!("part {number}: {error}"));
        Ok((format!("part {number}"), format::read_share(bytes).map_err(named)?))
    };
    let shares = parts.iter().zip(1..).map(read).collect::<qipan::Result<Vec<_>>>();
    Ok(Answer { question: None, answer: shares.and_then(|shares| qipan::merge(&shares)).map_err(raise)? })
}

#[pymethods]
impl Answer {
    fn json(&self) -> PyResult<Vec<u8>> {
        let mut json = Vec::new();
        format::write_answer(&mut json, self.question.as_deref(), &self.answer)?;
        Ok(json)
    }

    fn text(&self) -> String {
        self.question.as_ref().map_or_else(
            || Printer::default().headline(None, &self.answer),
            |question| respelt(&Printer::default().text(question, Shown::Answer(&self.answer))),
        )
    }

    fn svg(&self) -> Option<String> {
        Printer::default().svg(self.question.as_ref()?, Shown::Answer(&self.answer)).ok()
    }

    fn warnings(&self) -> Vec<String> {
        self.answer.warnings.iter().map(|warning| respelt(warning)).collect()
    }

    /// Without the detour through JSON.
    fn pairs(&self) -> Option<Vec<(Label<'_>, Label<'_>)>> {
        let Some(Solution::Pairs(pairs)) = &self.answer.solution else { return None };
        Some(pairs.iter().map(|(left, right)| (Label::of(left), Label::of(right))).collect())
    }

    fn headline(&self) -> String {
        Printer::default().headline(self.question.as_deref(), &self.answer)
    }

    fn count(&self) -> Option<BigUint> {
        self.answer.count.clone()
    }

    fn by_size(&self) -> Option<Vec<BigUint>> {
        self.answer.by_size.clone()
    }

    fn terms(&self) -> Option<Vec<(u64, BigUint)>> {
        self.answer.terms.clone()
    }

    fn coefficients(&self) -> Option<Vec<BigInt>> {
        self.answer.recurrence.as_ref().map(|recurrence| recurrence.coefficients.clone())
    }

    /// Whether everything was checked. A fault raises.
    fn verify(&self, py: Python<'_>) -> PyResult<bool> {
        let Some(question) = &self.question else { return Ok(false) };
        match py.detach(|| qipan::verify(question, &self.answer)).map_err(raise)? {
            Verdict::Fault(fault) => Err(pyo3::exceptions::PyValueError::new_err(fault.to_string())),
            verdict => Ok(verdict == Verdict::Valid),
        }
    }
}
