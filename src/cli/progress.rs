//! What the terminal shows while a long job runs: a bar, or an optimisation's best and bound.

use std::fmt::Write;
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use super::say;
use crate::Answer;
use indicatif::{HumanDuration, ProgressBar, ProgressState, ProgressStyle};
use qipan_model::phrase;

/// Quicker jobs show nothing.
const DELAY: Duration = Duration::from_secs(1);
const TICK: Duration = Duration::from_millis(250);
const STEPS: f64 = 1e6;

pub struct Progress {
    started: Instant,
    line: OnceLock<ProgressBar>,
    /// The share that was done when this run first reported, as after a checkpoint, and when that was.
    first: Mutex<Option<(f64, Instant)>>,
}

impl Progress {
    pub fn new(started: Instant) -> Self {
        Self { started, line: OnceLock::new(), first: Mutex::new(None) }
    }

    pub fn show_share(&self, done: f64) {
        let first = *self.first.lock().unwrap_or_else(PoisonError::into_inner).get_or_insert((done, Instant::now()));
        if self.started.elapsed() < DELAY {
            return;
        }
        let time = move |state: &ProgressState, out: &mut dyn Write| {
            let _ = out.write_str(&time_in_words(first.0, state.fraction().into(), first.1.elapsed()));
        };
        let bar = self.line.get_or_init(|| ticking(style("{wide_bar} {percent}%, {time}").with_key("time", time)));
        bar.set_position((done * STEPS) as u64);
    }

    pub fn show_best(&self, answer: &Answer, has_no_tiling: bool) {
        let (Some(value), Some(bound)) = (answer.value, answer.bound) else { return };
        let started = self.started;
        let standing = move |_: &ProgressState, out: &mut dyn Write| {
            if started.elapsed() >= DELAY {
                let time = briefly(started.elapsed());
                let standing = phrase!("best so far {value}, bound {bound}, after {time}", value, bound, time);
                let _ = out.write_str(&say(&(phrase!("no full tiling; ").when(has_no_tiling) + standing)));
            }
        };
        let style = style("{standing}").with_key("standing", standing);
        self.line.get_or_init(|| ticking(style.clone())).set_style(style);
    }

    pub fn clear(&self) {
        self.line.get().inspect(|line| line.finish_and_clear());
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar())
}

fn ticking(style: ProgressStyle) -> ProgressBar {
    let line = ProgressBar::new(STEPS as u64).with_style(style);
    line.enable_steady_tick(TICK);
    line
}

fn briefly(time: Duration) -> String {
    format!("{:#}", HumanDuration(time))
}

/// The time left at the pace so far. Where that is unknown or next to nothing, the time taken says more.
fn time_in_words(first: f64, done: f64, taken: Duration) -> String {
    match Duration::try_from_secs_f64(taken.as_secs_f64() * (1.0 - done) / (done - first)) {
        Ok(left) if left >= Duration::from_secs(2) => say(&phrase!("{time} left", time = briefly(left))),
        _ => say(&phrase!("{time} so far", time = briefly(taken))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bar_never_says_that_no_time_is_left() {
        let after_a_minute = |first, done| time_in_words(first, done, Duration::from_secs(60));
        assert_eq!(after_a_minute(0.0, 0.75), "20s left");
        assert_eq!(after_a_minute(0.5, 0.75), "60s left");
        for (first, done) in [(0.0, 0.0), (0.5, 0.5), (0.0, 0.999), (0.0, 1.0)] {
            assert_eq!(after_a_minute(first, done), "60s so far");
        }
    }
}
