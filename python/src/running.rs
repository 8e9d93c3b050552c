//! Running a job without the interpreter lock, so that Ctrl-C and other threads still work.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyRuntimeError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use qipan::{Control, ErrorKind, Options};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::cli::session::{DEFAULT_TIME_LIMIT, default_memory};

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
        Ok(Self { options, threads, memory, time_limit })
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

impl Settings {
    pub fn run<T: Send>(&self, py: Python<'_>, job: impl FnOnce(Control) -> qipan::Result<T> + Send) -> PyResult<T> {
        let (interrupted, started, limit) = (Arc::new(AtomicBool::new(false)), Instant::now(), self.time_limit);
        let flag = interrupted.clone();
        let control = Control::default()
            .with_memory(self.memory.unwrap_or_else(default_memory))
            .stop_when(move || {
                flag.load(Ordering::Relaxed) || limit.is_some_and(|limit| started.elapsed().as_secs_f64() >= limit)
            })
            .settle_when(move || limit.is_none() && started.elapsed() >= DEFAULT_TIME_LIMIT);
        let pool = pool(self.threads.unwrap_or(0))?;
        py.detach(|| {
            pool.in_place_scope(|scope| {
                let (sender, receiver) = mpsc::channel();
                scope.spawn(move |_| drop(sender.send(job(control))));
                loop {
                    match receiver.recv_timeout(SIGNAL_POLL) {
                        Ok(outcome) => return outcome.map_err(raise),
                        Err(mpsc::RecvTimeoutError::Disconnected) => {
                            return Err(PyRuntimeError::new_err("the solver failed"));
                        }
                        Err(_) => Python::attach(|py| py.check_signals())
                            .inspect_err(|_| interrupted.store(true, Ordering::Relaxed))?,
                    }
                }
            })
        })
    }
}
