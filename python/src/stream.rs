//! Solutions, found a little ahead of the loop that takes them.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;
use qipan::{Question, format};

use crate::inputs::Raised;
use crate::running::{Settings, Watch};

/// The solutions that may wait to be taken.
const AHEAD: usize = 64;

/// A solution's JSON, or `None` at the end.
type Message = qipan::Result<Option<Vec<u8>>>;

#[pyclass(frozen, module = "qipan._native")]
pub struct Stream {
    watch: Arc<Watch>,
    receiver: Mutex<Receiver<Message>>,
    raised: Raised,
}

impl Stream {
    /// Samples if there is a seed, and otherwise all in order.
    pub fn start(question: Arc<Question>, raised: Raised, settings: &Settings, seed: Option<u64>) -> PyResult<Self> {
        let watch = Watch::start(settings);
        let options = settings.options.clone();
        let (sender, receiver) = mpsc::sync_channel(AHEAD);
        let job = move |control| {
            let send = |solution| {
                let mut json = Vec::new();
                let is_taken =
                    format::write_solution(&mut json, &solution).is_ok() && sender.send(Ok(Some(json))).is_ok();
                if is_taken { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            };
            let outcome = match seed {
                Some(seed) => qipan::sample_with(&question, seed, &options, &control, send),
                None => qipan::list_with(&question, &options, &control, send),
            };
            // This too may wait, so the pool must still count as in use.
            drop(sender.send(outcome.map(|()| None)));
        };
        watch.spawn(job, drop)?;
        Ok(Self { watch, receiver: Mutex::new(receiver), raised })
    }
}

#[pymethods]
impl Stream {
    fn next(&self, py: Python<'_>) -> PyResult<Option<Vec<u8>>> {
        let next = py.detach(|| self.watch.receive(&self.receiver.lock().unwrap_or_else(PoisonError::into_inner)));
        next.map_err(|error| self.raised.or(error))
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.watch.interrupt();
    }
}
