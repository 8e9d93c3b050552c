//! Running a job without the interpreter lock, so that Ctrl-C and other threads still work.

use std::panic::AssertUnwindSafe;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use pyo3::exceptions::{PyRuntimeError, PyTimeoutError, PyValueError};
use pyo3::prelude::*;
use qipan::cli::machine::default_memory;
use qipan::cli::session::DEFAULT_TIME_LIMIT;
use qipan::cli::watchdog::GRACE;
use qipan::{Control, ErrorKind, Options};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::keywords::respelt;
use crate::meter::Meter;

pyo3::create_exception!(qipan, LimitError, PyRuntimeError, "The job is past a size limit or the memory budget.");

const SIGNAL_POLL: Duration = Duration::from_millis(20);

pub fn raise(error: qipan::Error) -> PyErr {
    let message = respelt(&error.to_string());
    match error.kind() {
        ErrorKind::Limit => LimitError::new_err(message),
        ErrorKind::Stopped => PyTimeoutError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

#[pyclass(frozen, module = "qipan._native")]
#[derive(Clone, Default)]
pub struct Settings {
    pub options: Options,
    threads: Option<usize>,
    memory: Option<u64>,
    time_limit: Option<f64>,
    /// Called now and then while a job runs. What it raises ends the job.
    poll: Option<Arc<Py<PyAny>>>,
    /// Called as often, with the share of the job that is done.
    progress: Option<Arc<Py<PyAny>>>,
    pub checkpoint: Option<PathBuf>,
}

#[pymethods]
impl Settings {
    #[new]
    #[pyo3(signature = (*, algorithm = "auto", forced = false, symmetry = true, threads = None, memory = None, time_limit = None, progress = None, checkpoint = None))]
    #[allow(clippy::too_many_arguments)]
    fn new(
        algorithm: &str,
        forced: bool,
        symmetry: bool,
        threads: Option<usize>,
        memory: Option<u64>,
        time_limit: Option<f64>,
        progress: Option<Py<PyAny>>,
        checkpoint: Option<PathBuf>,
    ) -> PyResult<Self> {
        let options = Options { algorithm: algorithm.parse().map_err(raise)?, forced, symmetry, ..Options::default() };
        Ok(Self { options, threads, memory, time_limit, poll: None, progress: progress.map(Arc::new), checkpoint })
    }

    fn polling(&self, poll: Py<PyAny>) -> Self {
        Self { poll: Some(Arc::new(poll)), ..self.clone() }
    }
}

/// The pool is made afresh after a fork, which leaves its threads behind.
fn pool(threads: usize) -> PyResult<Arc<ThreadPool>> {
    static POOLS: Mutex<Vec<(u32, usize, Arc<ThreadPool>)>> = Mutex::new(Vec::new());
    let mut pools = POOLS.lock().unwrap_or_else(PoisonError::into_inner);
    // One that is in use is passed over, so that a short job never waits behind a long one.
    let is_idle = |pool: &mut (u32, usize, Arc<ThreadPool>)| {
        (pool.0, pool.1) == (std::process::id(), threads) && Arc::strong_count(&pool.2) == 1
    };
    // All but one of the idle ones end.
    if let Some(idle) = pools.extract_if(.., is_idle).last() {
        pools.push(idle.clone());
        return Ok(idle.2);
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

/// Asking the system takes longer than a small job, so its answer is kept for a second.
fn recent_default_memory() -> u64 {
    static LAST: Mutex<Option<(Instant, u64)>> = Mutex::new(None);
    let mut last = LAST.lock().unwrap_or_else(PoisonError::into_inner);
    last.take_if(|(asked, _)| asked.elapsed() > Duration::from_secs(1));
    last.get_or_insert_with(|| (Instant::now(), default_memory())).1
}

/// What a job and the thread that waits for it tell each other.
pub struct Watch {
    settings: Settings,
    started: Instant,
    is_interrupted: AtomicBool,
    /// The bits of the share that is done.
    done: AtomicU64,
    /// The job's handle is made from this one, which so knows what is under way.
    plain_control: Control,
}

impl Watch {
    pub fn start(settings: &Settings) -> Arc<Self> {
        Arc::new(Self {
            settings: settings.clone(),
            started: Instant::now(),
            is_interrupted: false.into(),
            done: 0.into(),
            plain_control: Control::default(),
        })
    }

    pub fn interrupt(&self) {
        self.is_interrupted.store(true, Ordering::Relaxed);
    }

    fn is_late_by(&self, grace: Duration) -> bool {
        self.settings
            .time_limit
            .is_some_and(|limit| self.started.elapsed().as_secs_f64() >= limit + grace.as_secs_f64())
    }

    fn control(self: &Arc<Self>) -> Control {
        let [stop, settle, report] = [(); 3].map(|()| self.clone());
        let meter = Meter::start();
        self.plain_control
            .clone()
            .stop_when(move || stop.is_interrupted.load(Ordering::Relaxed) || stop.is_late_by(Duration::ZERO))
            .settle_when(move || settle.settings.time_limit.is_none() && settle.started.elapsed() >= DEFAULT_TIME_LIMIT)
            .on_progress(move |done| report.done.store(done.to_bits(), Ordering::Relaxed))
            .with_memory(self.settings.memory.unwrap_or_else(recent_default_memory))
            .with_meter(move || meter.read())
    }

    /// Starts a job on a pool. The pool is free again before `finish` gets the outcome, which it does not after a panic.
    pub fn spawn<T>(
        self: &Arc<Self>,
        job: impl FnOnce(Control) -> T + Send + 'static,
        finish: impl FnOnce(T) + Send + 'static,
    ) -> PyResult<()> {
        let control = self.control();
        let pool = pool(self.settings.threads.unwrap_or(0))?;
        let in_use = pool.clone();
        pool.spawn(move || {
            let outcome = std::panic::catch_unwind(AssertUnwindSafe(|| job(control)));
            drop(in_use);
            drop(outcome.map(finish));
        });
        Ok(())
    }

    /// Waits for the job's next message, without the interpreter lock.
    pub fn receive<T>(&self, receiver: &Receiver<qipan::Result<T>>) -> PyResult<T> {
        loop {
            match receiver.recv_timeout(SIGNAL_POLL) {
                Ok(outcome) => return outcome.map_err(raise),
                Err(RecvTimeoutError::Disconnected) => return Err(PyRuntimeError::new_err("the solver failed")),
                Err(RecvTimeoutError::Timeout) => self.keep_waiting().inspect_err(|_| self.interrupt())?,
            }
        }
    }

    fn keep_waiting(&self) -> PyResult<()> {
        if self.is_late_by(GRACE) {
            return Err(PyTimeoutError::new_err(self.plain_control.activity().stopped().english()));
        }
        Python::attach(|py| {
            py.check_signals()?;
            if let Some(progress) = &self.settings.progress {
                progress.call1(py, (f64::from_bits(self.done.load(Ordering::Relaxed)),))?;
            }
            self.settings.poll.as_ref().map_or(Ok(()), |poll| poll.call0(py).map(drop))
        })
    }
}

impl Settings {
    /// Whether a small job can do without a watch.
    pub fn has_no_limits(&self) -> bool {
        self.memory.is_none() && self.time_limit.is_none()
    }

    /// A job that is slow to stop is left behind, and ends at its next look at the control handle.
    pub fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        job: impl FnOnce(Control) -> qipan::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let watch = Watch::start(self);
        let (sender, receiver) = mpsc::channel();
        watch.spawn(job, move |outcome| drop(sender.send(outcome)))?;
        py.detach(move || watch.receive(&receiver))
    }

    /// As `run`, for a job that is always waited for: it borrows, or it must save its work.
    pub fn run_to_the_end<T: Send>(
        &self,
        py: Python<'_>,
        job: impl FnOnce(Control) -> qipan::Result<T> + Send,
    ) -> PyResult<T> {
        let watch = Watch::start(self);
        let control = watch.control();
        let pool = pool(self.threads.unwrap_or(0))?;
        py.detach(|| {
            let (sender, receiver) = mpsc::channel();
            pool.in_place_scope(|scope| {
                scope.spawn(move |_| drop(sender.send(job(control))));
                watch.receive(&receiver)
            })
        })
    }
}
