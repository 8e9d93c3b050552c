//! Work on a thread of its own, which a time limit can leave behind.
//!
//! The linear solver can be stopped only every thousand pivots, and on a large program those take
//! seconds. A job that is left behind ends at its next look at the control handle.
//! Invariant: a result is taken whole or not at all. Costs one thread. Checked against the assignment engine, on a
//! program large enough to need it.

use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use super::Program;
use qipan_core::Control;

/// A thousand pivots on a program with fewer entries take some milliseconds, so it needs no thread.
const SMALL_ENTRIES: usize = 3_000;
const POLL: Duration = Duration::from_millis(5);

pub struct Background<T> {
    receiver: Receiver<T>,
    result: Option<T>,
}

impl<T: Send + 'static> Background<T> {
    /// Starts a job on `program`. If that is small, or there are no threads, the job is done on return.
    pub fn start(program: &Program, job: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, receiver) = channel();
        if program.rows.items().len() < SMALL_ENTRIES || cfg!(target_family = "wasm") {
            return Self { receiver, result: Some(job()) };
        }
        // If the thread cannot start, the sender is dropped and there is no result.
        let _ = std::thread::Builder::new().spawn(move || drop(sender.send(job())));
        Self { receiver, result: None }
    }

    /// `None` if it is time to settle first.
    pub fn wait(self, control: &Control) -> Option<T> {
        let mut result = self.result;
        while result.is_none() {
            match self.receiver.recv_timeout(POLL) {
                Err(RecvTimeoutError::Timeout) if !control.should_settle() => {}
                outcome => result = Some(outcome.ok()?),
            }
        }
        result
    }
}
