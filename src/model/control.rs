//! The caller's handle on a running job. The library reads no clock and prints nothing.

use std::sync::Arc;

use super::{Error, ErrorKind, Ledger, Result};

type Signal = Arc<dyn Fn() -> bool + Send + Sync>;

/// A memory budget, a way to stop, and a place to report progress.
///
/// Callbacks run often and on any thread, so they should be cheap.
#[derive(Clone)]
pub struct Control {
    memory: u64,
    stop: Option<Signal>,
    settle: Option<Signal>,
    progress: Option<Arc<dyn Fn(f64) + Send + Sync>>,
    ledger: Option<Arc<Ledger>>,
}

impl Default for Control {
    /// A budget of 4 GiB, and no limit on time.
    fn default() -> Self {
        Self { memory: 4 << 30, stop: None, settle: None, progress: None, ledger: None }
    }
}

impl Control {
    /// Sets the memory budget in bytes.
    #[must_use]
    pub fn with_memory(self, memory: u64) -> Self {
        Self { memory, ..self }
    }

    /// Stops any job once `signal`, or one given earlier, is true. A hard optimisation then gives its best so far, and
    /// any other job an error of kind [`ErrorKind::Stopped`].
    #[must_use]
    pub fn stop_when(self, signal: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        let earlier = self.clone();
        Self { stop: Some(Arc::new(move || earlier.should_stop() || signal())), ..self }
    }

    /// Makes a hard optimisation settle for its best so far once `signal` is true. Other jobs go on.
    #[must_use]
    pub fn settle_when(self, signal: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { settle: Some(Arc::new(signal)), ..self }
    }

    /// Reports the share of a long job that is done, from 0 to 1.
    #[must_use]
    pub fn on_progress(self, report: impl Fn(f64) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(report)), ..self }
    }

    /// Records the parts of a count in `ledger`, and skips those that it already holds.
    #[must_use]
    pub fn with_ledger(self, ledger: Arc<Ledger>) -> Self {
        Self { ledger: Some(ledger), ..self }
    }

    pub(crate) fn ledger(&self) -> Option<&Ledger> {
        self.ledger.as_deref()
    }

    /// The handle for a step inside a larger job, which owns the progress and the ledger.
    pub(crate) fn inner(&self) -> Self {
        Self { progress: None, ledger: None, ..self.clone() }
    }

    /// An inner handle that also stops when a hard optimisation should settle.
    pub(crate) fn impatient(&self) -> Self {
        let outer = self.clone();
        self.inner().stop_when(move || outer.should_settle())
    }

    pub(crate) fn memory(&self) -> u64 {
        self.memory
    }

    pub(crate) fn should_stop(&self) -> bool {
        self.stop.as_ref().is_some_and(|signal| signal())
    }

    pub(crate) fn should_settle(&self) -> bool {
        self.should_stop() || self.settle.as_ref().is_some_and(|signal| signal())
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.should_stop() {
            return Err(Error::new(ErrorKind::Stopped, "stopped before the answer was ready"));
        }
        Ok(())
    }

    pub(crate) fn report(&self, done: f64) {
        if let Some(report) = &self.progress {
            report(done.clamp(0.0, 1.0));
        }
    }

    /// Refuses if `what` needs more than the budget. A float, as estimates can pass 2^64.
    pub(crate) fn reserve(&self, bytes: f64, what: &str) -> Result<()> {
        if bytes > self.memory as f64 {
            let (need, budget) = (bytes_in_words(bytes), bytes_in_words(self.memory as f64));
            return Err(Error::limit(format!("{what} would need {need} of memory; the budget is {budget} (--memory)")));
        }
        Ok(())
    }
}

pub(crate) fn bytes_in_words(bytes: f64) -> String {
    let units = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB"];
    let power = (bytes.max(1.0).log2() / 10.0) as usize;
    match units.get(power) {
        Some(unit) => format!("{:.*} {unit}", usize::from(power > 0), bytes / 1024f64.powi(power as i32)),
        None if bytes.is_finite() => format!("{bytes:.1e} bytes"),
        None => "over 1e308 bytes".into(),
    }
}

/// "1 cell", "2 cells".
pub(crate) fn counted(amount: impl std::fmt::Display, noun: &str) -> String {
    let amount = amount.to_string();
    match noun {
        _ if amount == "1" => format!("1 {noun}"),
        "vertex" => format!("{amount} vertices"),
        _ if noun.ends_with(['o', 'z']) => format!("{amount} {noun}es"),
        _ => format!("{amount} {noun}s"),
    }
}
