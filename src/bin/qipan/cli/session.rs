//! What one run may use: threads, memory, time, and the terminal.

use std::io::{self, IsTerminal};
use std::num::NonZero;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use qipan::draw::Style;
use qipan::{Control, Options};
use signal_hook::consts::{SIGINT, SIGTERM};

use super::arguments::Common;
use super::{Failure, Result};

/// Hard optimisation settles for its best after this long, unless told otherwise.
pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(30);
/// Quicker jobs show no progress bar.
const BAR_DELAY: Duration = Duration::from_secs(1);
const BAR_STEPS: f64 = 1e6;
const MAX_THREADS: usize = 1024;
/// The address space that a thread's stack and heap take, however little it uses.
const THREAD_BYTES: u64 = 66 << 20;

pub struct Session {
    pub common: Common,
    pub memory: u64,
    pub started: Instant,
    interrupted: Arc<AtomicBool>,
    bar: Arc<OnceLock<ProgressBar>>,
}

impl Session {
    pub fn new(common: Common) -> Result<Self> {
        if let Some(threads) = common.threads.map(NonZero::get).or_else(threads_that_fit) {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.min(MAX_THREADS));
            pool.build_global().map_err(|error| Failure::input(format!("cannot start {threads} threads: {error}")))?;
        }
        // A write past the file size limit should fail like any other, not end the process.
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
        let memory = common.memory.unwrap_or_else(default_memory);
        Ok(Self { common, memory, started: Instant::now(), interrupted: Arc::default(), bar: Arc::default() })
    }

    /// Refuses each common option that was given but is not among those that this command takes.
    pub fn allow(&self, allowed: &[&str], command: &str) -> Result<()> {
        let Common { value, json, svg, forced, shard, checkpoint, .. } = &self.common;
        let given = [
            ("value", *value),
            ("json", *json),
            ("svg", svg.is_some()),
            ("forced", *forced),
            ("shard", shard.is_some()),
            ("checkpoint", checkpoint.is_some()),
        ];
        match given.into_iter().find(|(name, given)| *given && !allowed.contains(name)) {
            Some((name, _)) => Err(Failure::input(format!("--{name} does not apply to {command}"))),
            None => Ok(()),
        }
    }

    pub fn options(&self) -> Options {
        let mut options = Options::default();
        (options.algorithm, options.forced, options.symmetry) =
            (self.common.algorithm, self.common.forced, !self.common.no_symmetry);
        options.value_only = self.common.value && self.common.svg.is_none();
        options
    }

    pub fn style(&self) -> Style {
        let is_plain = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
            || std::env::var_os("TERM").is_some_and(|term| term == "dumb");
        if io::stdout().is_terminal() && !is_plain { Style::Colour } else { Style::Plain }
    }

    /// From now on Ctrl-C and SIGTERM set the flag, and a second one ends the process.
    pub fn catch_signals(&self) -> Result<Arc<AtomicBool>> {
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register_conditional_shutdown(signal, 128 + signal, self.interrupted.clone())?;
            signal_hook::flag::register(signal, self.interrupted.clone())?;
        }
        Ok(self.interrupted.clone())
    }

    /// A small budget is for the solving; it should not stop a small file from being read.
    pub fn reading_memory(&self) -> u64 {
        self.memory.max(64 << 20)
    }

    /// The memory budget alone.
    pub fn budget(&self) -> Control {
        Control::default().with_memory(self.memory)
    }

    /// The budget, signals, the time limit and the progress bar.
    pub fn control(&self) -> Result<Control> {
        let (interrupted, started, limit, bar) =
            (self.catch_signals()?, self.started, self.common.time_limit, self.bar.clone());
        let mut control = self.budget().stop_when(move || {
            interrupted.load(Ordering::Relaxed) || limit.is_some_and(|limit| started.elapsed() >= limit)
        });
        if limit.is_none() {
            control = control.settle_when(move || started.elapsed() >= DEFAULT_TIME_LIMIT);
        }
        if io::stderr().is_terminal() {
            control = control.on_progress(move |done| {
                if started.elapsed() > BAR_DELAY {
                    bar.get_or_init(|| new_bar(done)).set_position((done * BAR_STEPS) as u64);
                }
            });
        }
        Ok(control)
    }

    pub fn clear_progress(&self) {
        self.bar.get().inspect(|bar| bar.finish_and_clear());
    }
}

fn new_bar(done: f64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(BAR_STEPS as u64).with_style(style).with_position((done * BAR_STEPS) as u64);
    bar.reset_eta();
    bar
}

/// Half the least of the machine's memory, the container's limit, and what threads leave of the process's own.
pub fn default_memory() -> u64 {
    let wanted = sysinfo::RefreshKind::nothing().with_memory(sysinfo::MemoryRefreshKind::nothing().with_ram());
    let system = sysinfo::System::new_with_specifics(wanted).ok();
    let container = system.as_ref().and_then(|system| system.cgroup_limits()).map(|limits| limits.total_memory);
    let own = process_limit().map(|bytes| bytes - (bytes / 4).max(THREAD_BYTES).min(bytes / 2));
    let limits = [system.map(|system| system.total_memory()), container, own];
    limits.into_iter().flatten().filter(|&bytes| bytes > 0).min().unwrap_or(8 << 30) / 2
}

/// Under a limit on the process's memory, threads may take a quarter of it.
fn threads_that_fit() -> Option<usize> {
    let most = usize::try_from(process_limit()? / 4 / THREAD_BYTES).ok()?.max(1);
    (most < std::thread::available_parallelism().ok()?.get()).then_some(most)
}

#[cfg(unix)]
fn process_limit() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    [Resource::As, Resource::Data].into_iter().filter_map(|resource| getrlimit(resource).current).min()
}

#[cfg(not(unix))]
fn process_limit() -> Option<u64> {
    None
}
