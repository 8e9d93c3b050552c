//! Running a job without the interpreter lock, so that Ctrl-C and other threads still work.

use std::panic::AssertUnwindSafe;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyRuntimeError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use qipan::{Control, ErrorKind, Options};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::cli::machine::default_memory;
use crate::cli::session::DEFAULT_TIME_LIMIT;
use crate::cli::watchdog::GRACE;
use crate::meter::Meter;

pyo3::create_exception!(qipan, LimitError, PyRuntimeError, "The job is past a size limit or the memory budget.");

const SIGNAL_POLL: Duration = Duration::from_millis(20);

pub fn raise(error: qipan::Error) -> PyErr {
    match error.kind() {
        ErrorKind::Limit => LimitError::new_err(error.to_string()),
        ErrorKind::Stopped => PyTimeoutError::new_err(error.to_string()),
        _ => PyValueError::new_err(error.to_string()),
    }
}

#[pyclass(frozen, module = "qipan._native")]
#[derive(Default)]
pub struct Settings {
    pub options: Options,
    threads: Option<usize>,
    memory: Option<u64>,
    time_limit: Option<f64>,
    /// Called now and then while a job runs. What it raises ends the job.
    poll: Option<Py<PyAny>>,
}

#[pymethods]
impl Settings {
    #[new]
    #[pyo3(signature = (*, algorithm = "auto", forced = false, symmetry = true, threads = None, memory = None, time_limit = None))]
    fn new(
        algorithm: &str,
        forced: bool,
        symmetry: bool,
        threads: Option<usize>,
        memory: Option<u64>,
        time_limit: Option<f64>,
    ) -> PyResult<Self> {
        let mut options = Options::default();
        (options.algorithm, options.forced, options.symmetry) = (algorithm.parse().map_err(raise)?, forced, symmetry);
        Ok(Self { options, threads, memory, time_limit, poll: None })
    }

    fn polling(&self, poll: Py<PyAny>) -> Self {
        Self { options: self.options.clone(), poll: Some(poll), ..*self }
    }
}

/// The pool is made afresh after a fork, which leaves its threads behind.
fn pool(threads: usize) -> PyResult<Arc<ThreadPool>> {
    static POOLS: Mutex<Vec<(u32, usize, Arc<ThreadPool>)>> = Mutex::new(Vec::new());
    let mut pools = POOLS.lock().unwrap_or_else(PoisonError::into_inner);
    // One that is in use is passed over, so that a short job never waits behind a long one.
    if let Some((.., idle)) =
        pools.iter().find(|pool| (pool.0, pool.1) == (std::process::id(), threads) && Arc::strong_count(&pool.2) == 1)
    {
        return Ok(idle.clone());
    }
    let pool = Arc::new(
        ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .map_err(|error| PyRuntimeError::new_err(error.to_string()))?,
    );
    pools.push((std::process::id(), threads, pool.clone()));
    Ok(pool)
}

/// What a job and the thread that waits for it tell each other.
struct Watch {
    started: Instant,
    time_limit: Option<f64>,
    is_interrupted: AtomicBool,
}

impl Watch {
    fn is_late_by(&self, grace: Duration) -> bool {
        self.time_limit.is_some_and(|limit| self.started.elapsed().as_secs_f64() >= limit + grace.as_secs_f64())
    }

    fn control(self: &Arc<Self>) -> Control {
        let stop = self.clone();
        let settle = self.clone();
        Control::default()
            .stop_when(move || stop.is_interrupted.load(Ordering::Relaxed) || stop.is_late_by(Duration::ZERO))
            .settle_when(move || settle.time_limit.is_none() && settle.started.elapsed() >= DEFAULT_TIME_LIMIT)
    }
}

impl Settings {
    /// A job that is slow to stop is left behind, and ends at its next look at the control handle.
    pub fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        job: impl FnOnce(Control) -> qipan::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let watch =
            Arc::new(Watch { started: Instant::now(), time_limit: self.time_limit, is_interrupted: false.into() });
        let meter = Meter::start();
        let control =
            watch.control().with_memory(self.memory.unwrap_or_else(default_memory)).with_meter(move || meter.read());
        let (sender, receiver) = mpsc::channel();
        let pool = pool(self.threads.unwrap_or(0))?;
        let in_use = pool.clone();
        pool.spawn(move || {
            // A panic closes the channel, which is reported below.
            let outcome = std::panic::catch_unwind(AssertUnwindSafe(|| job(control)));
            drop(in_use);
            drop(outcome.map(|outcome| sender.send(outcome)));
        });
        py.detach(move || {
            loop {
                match receiver.recv_timeout(SIGNAL_POLL) {
                    Ok(outcome) => return outcome.map_err(raise),
                    Err(RecvTimeoutError::Disconnected) => return Err(PyRuntimeError::new_err("the solver failed")),
                    Err(RecvTimeoutError::Timeout) => {
                        self.keep_waiting(&watch)
                            .inspect_err(|_| watch.is_interrupted.store(true, Ordering::Relaxed))?;
                    }
                }
            }
        })
    }

    fn keep_waiting(&self, watch: &Watch) -> PyResult<()> {
        if watch.is_late_by(GRACE) {
            return Err(PyTimeoutError::new_err("stopped before the answer was ready"));
        }
        Python::attach(|py| {
            py.check_signals()?;
            self.poll.as_ref().map_or(Ok(()), |poll| poll.call0(py).map(drop))
        })
    }
}
