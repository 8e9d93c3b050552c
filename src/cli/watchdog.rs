//! Ends a run that is slow to stop, at its time limit or after a signal, and watches a count's pace.
//!
//! Jobs stop themselves at their next look at the control handle. But one long step, such as reading
//! a file or multiplying huge numbers, has no place to look.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, Once, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use qipan_model::Activity;
use signal_hook::consts::{SIGINT, SIGTERM};

use super::outlook::Outlook;
use super::{LIMIT, announce};

const POLL: Duration = Duration::from_millis(20);
/// How long a job has to stop by itself.
pub const GRACE: Duration = Duration::from_millis(200);
/// A second signal ends the process only after this long: `timeout` sends two at once.
const REPEAT_DELAY: Duration = Duration::from_secs(1);

pub struct Watchdog {
    deadline: Option<Instant>,
    pub interrupted: Arc<AtomicBool>,
    /// Whether another signal ends the process at once.
    is_impatient: Arc<AtomicBool>,
    /// Whether it may end the process. Whoever holds the lock is safe from that meanwhile.
    is_on_duty: Mutex<bool>,
    started: Once,
    /// Of the job, once there is one.
    pub activity: OnceLock<Arc<Activity>>,
    /// A count has no best so far, so its user is told if it will be long.
    pub is_count: AtomicBool,
}

impl Watchdog {
    pub fn new(deadline: Option<Instant>) -> Arc<Self> {
        let watchdog = Arc::new(Self {
            deadline,
            interrupted: Arc::default(),
            is_impatient: Arc::default(),
            is_on_duty: Mutex::new(true),
            started: Once::new(),
            activity: OnceLock::new(),
            is_count: AtomicBool::new(false),
        });
        if deadline.is_some() {
            watchdog.start();
        }
        watchdog
    }

    /// From now on Ctrl-C and SIGTERM ask the job to stop.
    pub fn catch_signals(self: &Arc<Self>) -> io::Result<()> {
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register_conditional_shutdown(signal, 128 + signal, self.is_impatient.clone())?;
            signal_hook::flag::register(signal, self.interrupted.clone())?;
        }
        self.start();
        Ok(())
    }

    pub fn is_time_to_stop(&self) -> bool {
        self.interrupted.load(Relaxed) || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Waits for a job to drop its end of the channel. True if it has overrun its grace instead.
    pub fn sees_overrun(&self, job: &Receiver<()>) -> bool {
        let lasts = |time| job.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
        while !self.is_time_to_stop() && lasts(POLL) {}
        lasts(GRACE)
    }

    /// For a run that has something to lose: an answer, a best solution so far, or a checkpoint.
    pub fn stand_down(&self) {
        *self.hold() = false;
    }

    /// Keeps the process alive for as long as the guard is.
    pub fn hold(&self) -> MutexGuard<'_, bool> {
        self.is_on_duty.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn start(self: &Arc<Self>) {
        let watchdog = self.clone();
        // Without the thread, jobs still stop by themselves.
        self.started
            .call_once(|| drop(std::thread::Builder::new().stack_size(1 << 17).spawn(move || watchdog.watch())));
    }

    fn watch(&self) {
        let mut outlook = Outlook::new();
        while !self.is_time_to_stop() {
            std::thread::sleep(POLL);
            if let Some(activity) = self.activity.get().filter(|_| self.is_count.load(Relaxed)) {
                outlook.watch(activity);
            }
        }
        std::thread::sleep(GRACE);
        if let is_on_duty = self.hold()
            && *is_on_duty
        {
            let activity = self.activity.get().cloned().unwrap_or_default();
            announce(&activity.stopped());
            std::process::exit(LIMIT.into());
        }
        while !self.interrupted.load(Relaxed) {
            std::thread::sleep(POLL);
        }
        std::thread::sleep(REPEAT_DELAY);
        self.is_impatient.store(true, Relaxed);
    }
}
