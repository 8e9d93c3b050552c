//! The caller's handle on a running job. The library reads no clock and prints nothing.

use std::sync::Arc;

use crate::{Activity, Answer, Error, Ledger, Phrase, Resource, Result, phrase};

type Signal = Arc<dyn Fn() -> bool + Send + Sync>;

/// Steps of a loop between looks at the handle, where a step takes up to some microseconds.
const STEPS_PER_CHECK: usize = 1 << 14;

/// A memory budget, a way to stop, and a place to report progress.
///
/// Callbacks run often and on any thread, so they should be cheap.
#[derive(Clone)]
pub struct Control {
    memory: u64,
    meter: Option<Arc<dyn Fn() -> u64 + Send + Sync>>,
    stop: Option<Signal>,
    settle: Option<Signal>,
    progress: Option<Arc<dyn Fn(f64) + Send + Sync>>,
    best: Option<Arc<dyn Fn(Answer) + Send + Sync>>,
    ledger: Option<Arc<Ledger>>,
    activity: Arc<Activity>,
    /// A step inside a larger job does not say what it is doing.
    hides_activity: bool,
}

impl Default for Control {
    /// A budget of 4 GiB, and no limit on time.
    fn default() -> Self {
        Self {
            memory: 4 << 30,
            meter: None,
            stop: None,
            settle: None,
            progress: None,
            best: None,
            ledger: None,
            activity: Arc::default(),
            hides_activity: false,
        }
    }
}

impl Control {
    /// Sets the memory budget in bytes.
    #[must_use]
    pub fn with_memory(self, memory: u64) -> Self {
        Self { memory, ..self }
    }

    /// Lets the job see how many bytes are in use, as an allocator can count them. The budget then
    /// covers all that is held at once. Without a meter, each step is held to it by its own estimate.
    #[must_use]
    pub fn with_meter(self, in_use: impl Fn() -> u64 + Send + Sync + 'static) -> Self {
        Self { meter: Some(Arc::new(in_use)), ..self }
    }

    /// Stops any job once `signal`, or one given earlier, is true. A hard optimisation then gives its best so far, and
    /// any other job an error of kind [`Stopped`](super::ErrorKind::Stopped).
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

    /// Reports the best answer so far, with no proof, whenever a hard optimisation improves it. A caller
    /// that cannot wait for the job to stop can use the last one.
    #[must_use]
    pub fn on_best(self, report: impl Fn(Answer) + Send + Sync + 'static) -> Self {
        Self { best: Some(Arc::new(report)), ..self }
    }

    /// The handle for a part of the question, whose answers `complete` makes whole.
    #[doc(hidden)]
    pub fn completing_best(&self, complete: impl Fn(Answer) -> Answer + Send + Sync + 'static) -> Self {
        match self.best.clone() {
            Some(report) => self.clone().on_best(move |answer| report(complete(answer))),
            None => self.clone(),
        }
    }

    /// Records the parts of a count in `ledger`, and skips those that it already holds.
    #[must_use]
    pub fn with_ledger(self, ledger: Arc<Ledger>) -> Self {
        Self { ledger: Some(ledger), ..self }
    }

    #[doc(hidden)]
    pub fn ledger(&self) -> Option<&Ledger> {
        self.ledger.as_deref()
    }

    /// The handle for a step inside a larger job, which owns the progress and the ledger.
    #[doc(hidden)]
    pub fn inner(&self) -> Self {
        Self { progress: None, best: None, ledger: None, hides_activity: true, ..self.clone() }
    }

    /// An inner handle that also stops when a hard optimisation should settle.
    #[doc(hidden)]
    pub fn impatient(&self) -> Self {
        let outer = self.clone();
        self.inner().stop_when(move || outer.should_settle())
    }

    /// The handle for a search that has no best so far to settle for.
    #[doc(hidden)]
    pub fn patient(&self) -> Self {
        Self { settle: None, ..self.clone() }
    }

    #[doc(hidden)]
    pub fn memory(&self) -> u64 {
        self.memory
    }

    /// What the meter reads, or 0 without one.
    #[doc(hidden)]
    pub fn in_use(&self) -> u64 {
        self.meter.as_ref().map_or(0, |in_use| in_use())
    }

    /// What is left of the budget.
    #[doc(hidden)]
    pub fn room(&self) -> u64 {
        self.memory.saturating_sub(self.in_use())
    }

    /// The handle for an attempt that gives way to another method once it has taken `bytes`.
    #[doc(hidden)]
    pub fn allowance(&self, bytes: u64) -> Self {
        // An attempt within an allowance still says what the job is doing.
        Self { memory: bytes.min(self.room()), meter: None, hides_activity: self.hides_activity, ..self.inner() }
    }

    #[doc(hidden)]
    pub fn should_stop(&self) -> bool {
        self.stop.as_ref().is_some_and(|signal| signal())
    }

    #[doc(hidden)]
    pub fn should_settle(&self) -> bool {
        self.should_stop() || self.settle.as_ref().is_some_and(|signal| signal())
    }

    #[doc(hidden)]
    pub fn check(&self) -> Result<()> {
        if self.should_stop() {
            return Err(Error::stopped(self.activity.stopped()));
        }
        self.reserve(0.0, phrase!("the job, still growing,"))
    }

    /// Checks now and then in a loop, whose steps count from 0. A short loop is never stopped.
    #[inline]
    #[doc(hidden)]
    pub fn check_at(&self, step: usize) -> Result<()> {
        if (step + 1).is_multiple_of(STEPS_PER_CHECK) { self.check() } else { Ok(()) }
    }

    /// Checks after a pass over `len` things, unless that was quick.
    #[doc(hidden)]
    pub fn check_after(&self, len: usize) -> Result<()> {
        if len >= STEPS_PER_CHECK { self.check() } else { Ok(()) }
    }

    #[doc(hidden)]
    pub fn report_best(&self, answer: &Answer) {
        if let Some(report) = &self.best {
            report(answer.clone());
        }
    }

    #[doc(hidden)]
    pub fn activity(&self) -> &Arc<Activity> {
        &self.activity
    }

    /// Says what is now under way, in words that follow "while".
    #[doc(hidden)]
    pub fn begin(&self, doing: Phrase) {
        if !self.hides_activity {
            self.activity.begin(doing);
        }
    }

    #[doc(hidden)]
    pub fn report(&self, done: f64) {
        if !self.hides_activity {
            self.activity.advance(done.clamp(0.0, 1.0));
        }
        if let Some(report) = &self.progress {
            report(done.clamp(0.0, 1.0));
        }
    }

    /// Refuses if there is no room for `what` to take so many more bytes. A float, as estimates can pass 2^64.
    #[doc(hidden)]
    pub fn reserve(&self, bytes: f64, what: Phrase) -> Result<()> {
        self.reserve_in_all(bytes + self.in_use() as f64, what)
    }

    /// As `reserve`, for an estimate that includes what is held already.
    #[doc(hidden)]
    pub fn reserve_in_all(&self, bytes: f64, what: Phrase) -> Result<()> {
        if bytes > self.memory as f64 {
            let need = bytes_in_words(bytes);
            let budget = bytes_in_words(self.memory as f64);
            return Err(Error::limit(phrase!(
                "{what} would need {need} of memory; the budget is {budget} (--memory)",
                what,
                need,
                budget
            ))
            .past(Resource::Memory, bytes, self.memory as f64));
        }
        Ok(())
    }
}

pub fn bytes_in_words(bytes: f64) -> Phrase {
    let units = ["KiB", "MiB", "GiB", "TiB", "PiB"];
    let power = (bytes.max(1.0).log2() / 10.0) as usize;
    match power.checked_sub(1).map(|place| units.get(place)) {
        None => phrase!("{bytes} bytes", bytes = format!("{bytes:.0}")),
        Some(Some(unit)) => Phrase::text(format!("{:.1} {unit}", bytes / 1024f64.powi(power as i32))),
        Some(None) => phrase!("over 1,000 PiB"),
    }
}
