//! What one run may use: threads, memory, time, and the terminal.

use std::io::{self, IsTerminal};
use std::num::NonZero;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::draw::{Layers, Printer, Style, Voice};
use crate::format::{Decimal, Decoding};
use crate::{Algorithm, Control, Options};
use qipan_model::{Phrase, phrase};

use super::arguments::{Common, Looks};
use super::layouts::FileArgs;
use super::progress::Progress;
use super::watchdog::Watchdog;
use super::{ENGLISH, Failure, Result, allocator, machine};

/// Hard optimisation settles for its best after this long, unless told otherwise.
pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(30);

const MAX_THREADS: usize = 1024;
/// A job may pass its budget by a twentieth and this much, so that it can stop with a message of its own.
const OVERDRAFT: u64 = 256 << 10;
/// Under a smaller budget, what the system allocator keeps for reuse could be more than a twentieth of it.
const TIGHT_BUDGET: u64 = 2 << 30;

/// The options that change a drawing or a picture.
pub const DRAWING: [&str; 4] = ["coordinates", "no-title", "no-legend", "no-proof"];

pub struct Session {
    pub common: Common,
    pub looks: Looks,
    pub decoding: Decoding,
    pub decimal: Option<Decimal>,
    pub memory: u64,
    pub started: Instant,
    pub watchdog: Arc<Watchdog>,
    /// The bytes in use before any input was read.
    idle_bytes: u64,
    /// Only on a terminal.
    pub progress: Option<Arc<Progress>>,
}

impl Session {
    pub fn new(common: Common, looks: Looks, files: FileArgs) -> Result<Self> {
        let started = Instant::now();
        if let Some(threads) = common.threads.map(NonZero::get).or_else(machine::threads_that_fit) {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.min(MAX_THREADS));
            pool.build_global()
                .map_err(|error| Failure::input(phrase!("cannot start {threads} threads: {error}", threads, error)))?;
        }
        // A write past the file size limit should fail like any other, not end the process.
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
        let memory = common.memory.unwrap_or_else(machine::default_memory);
        let idle_bytes = allocator::in_use();
        allocator::set_cap(memory.saturating_add(memory / 20 + OVERDRAFT + idle_bytes));
        if memory < TIGHT_BUDGET {
            allocator::keep_nothing_freed();
        }
        let watchdog = Watchdog::new(common.time_limit.and_then(|limit| started.checked_add(limit)));
        let progress = io::stderr().is_terminal().then(|| Arc::new(Progress::new(started)));
        let FileArgs { encoding, sheet, decimal } = files;
        Ok(Self {
            common,
            looks,
            decoding: Decoding { encoding, sheet },
            decimal,
            memory,
            started,
            watchdog,
            idle_bytes,
            progress,
        })
    }

    /// Refuses each common option that was given but is not among those that this command takes.
    /// The language, the width, and the limits on threads, memory and time apply to all.
    pub fn allow(&self, allowed: &[&str], command: Phrase) -> Result<()> {
        let common = &self.common;
        let given = [
            ("value", common.value),
            ("json", common.json),
            ("svg", common.svg.is_some()),
            ("forced", common.forced),
            ("algorithm", common.algorithm != Algorithm::Auto),
            ("no-symmetry", common.no_symmetry),
            ("stats", common.stats),
            ("shard", common.shard.is_some()),
            ("checkpoint", common.checkpoint.is_some()),
            ("unsolved", self.looks.unsolved),
            ("coordinates", self.looks.coordinates),
            ("no-title", self.looks.no_title),
            ("no-legend", self.looks.no_legend),
            ("no-proof", self.looks.no_proof),
        ];
        match given.into_iter().find(|(name, given)| *given && !allowed.contains(name)) {
            Some((name, _)) => Err(Failure::input(phrase!("--{name} does not apply to {command}", name, command))),
            None if common.checkpoint_every.is_some() && common.checkpoint.is_none() => {
                Err(Failure::input(phrase!("--checkpoint-every does not apply without --checkpoint")))
            }
            None => Ok(()),
        }
    }

    pub fn options(&self) -> Options {
        Options::default()
            .with_algorithm(self.common.algorithm)
            .with_forced(self.common.forced)
            .with_symmetry(!self.common.no_symmetry)
            .with_value_only(self.common.value && self.common.svg.is_none())
    }

    pub fn printer(&self) -> Printer {
        let looks = &self.looks;
        let terminal_width = || terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into());
        Printer {
            style: self.style(),
            width: looks.width.map(NonZero::get).or_else(terminal_width),
            voice: Voice { language: looks.language, ..ENGLISH },
            layers: Layers {
                coordinates: looks.coordinates,
                title: !looks.no_title,
                key: !looks.no_legend,
                proof: !looks.no_proof,
                ..Layers::default()
            },
        }
    }

    fn style(&self) -> Style {
        let is_plain = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
            || std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        if io::stdout().is_terminal() && !is_plain { Style::Colour } else { Style::Plain }
    }

    /// The memory budget alone.
    pub fn budget(&self) -> Control {
        let idle_bytes = self.idle_bytes;
        Control::default().with_memory(self.memory).with_meter(move || allocator::in_use().saturating_sub(idle_bytes))
    }

    /// The budget, signals, the time limit and the progress bar.
    pub fn control(&self) -> Result<Control> {
        self.watchdog.catch_signals()?;
        let started = self.started;
        let watchdog = self.watchdog.clone();
        let mut control = self.budget().stop_when(move || watchdog.is_time_to_stop());
        self.watchdog.activity.get_or_init(|| control.activity().clone());
        if self.common.time_limit.is_none() {
            control = control.settle_when(move || started.elapsed() >= DEFAULT_TIME_LIMIT);
        }
        if let Some(progress) = self.progress.clone() {
            control = control.on_progress(move |done| progress.show_share(done));
        }
        Ok(control)
    }

    pub fn clear_progress(&self) {
        self.progress.as_ref().inspect(|progress| progress.clear());
    }
}
