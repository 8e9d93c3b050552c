//! A count as independent parts and a recipe, run whole, as a shard, or from a checkpoint.
//!
//! The parts depend on the question alone, never on the machine, so any machine can do any of them.
//! Invariant: a part is recorded only once it is finished. The bookkeeping is linear in the parts. Checked against the
//! same counts run whole.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;
use sha2::{Digest, Sha256};

use crate::frontier::DenseTable;
use qipan_core::{Control, Error, Ledger, Progress, Recipe, Result, SavedTable, Tally, phrase};

/// A table that takes longer than this runs alone on all threads. Quicker ones run side by side.
const ALONE_SECONDS: f64 = 0.02;
/// Progress is added up in whole steps of this fraction of the job.
const PROGRESS_STEPS: u32 = 1 << 30;

pub trait Part: Send + Sync {
    /// Whatever decides the result and the layout of a saved table.
    fn identity(&self) -> String;

    /// A rough time on one core.
    fn seconds(&self) -> f64;

    /// The bytes needed, where they can be estimated.
    fn memory(&self) -> Option<f64>;

    /// The bytes that it cannot do without. A budget below this is refused before starting.
    fn least_memory(&self) -> f64 {
        self.memory().unwrap_or(0.0)
    }

    /// Whether `seconds` is an estimate, and not just a weight beside the other parts.
    fn is_foreseen(&self) -> bool {
        true
    }

    /// Whether it uses all threads itself. Only such a part can be saved part way.
    fn is_table(&self) -> bool;

    /// Whether a search for the solutions one at a time could be quicker.
    fn has_rivals(&self) -> bool {
        true
    }

    fn as_dense(&self) -> Option<&dyn DenseTable> {
        None
    }

    fn run(&self, monitor: &Monitor) -> Result<Tally>;
}

/// A part that runs on one thread, from start to end.
pub struct Task<F> {
    pub identity: String,
    pub seconds: f64,
    pub run: F,
}

impl<F: Fn(&Monitor) -> Result<Tally> + Send + Sync + 'static> Part for Task<F> {
    fn identity(&self) -> String {
        self.identity.clone()
    }

    fn seconds(&self) -> f64 {
        self.seconds
    }

    fn memory(&self) -> Option<f64> {
        None
    }

    fn is_table(&self) -> bool {
        false
    }

    fn run(&self, monitor: &Monitor) -> Result<Tally> {
        (self.run)(monitor)
    }
}

/// The estimated time on one core, and the memory.
#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub seconds: f64,
    pub bytes: f64,
    /// Whether these are only a guess, good for choosing a method but not for telling the user.
    pub is_guess: bool,
}

impl Cost {
    pub fn new(seconds: f64, bytes: f64) -> Self {
        Self { seconds, bytes, is_guess: false }
    }

    /// Of this work and then the other.
    pub fn then(self, other: Self) -> Self {
        let is_guess = self.is_guess || other.is_guess;
        Self { seconds: self.seconds + other.seconds, bytes: self.bytes.max(other.bytes), is_guess }
    }
}

/// A part that uses all threads, and starts again if it is stopped.
pub struct Whole<F> {
    pub identity: String,
    pub cost: Cost,
    pub run: F,
}

impl<F: Fn(&Monitor) -> Result<Tally> + Send + Sync + 'static> Part for Whole<F> {
    fn identity(&self) -> String {
        self.identity.clone()
    }

    fn seconds(&self) -> f64 {
        self.cost.seconds
    }

    fn memory(&self) -> Option<f64> {
        (!self.cost.is_guess).then_some(self.cost.bytes)
    }

    fn is_foreseen(&self) -> bool {
        !self.cost.is_guess
    }

    fn is_table(&self) -> bool {
        true
    }

    fn run(&self, monitor: &Monitor) -> Result<Tally> {
        (self.run)(monitor)
    }
}

pub type Saver<'a> = &'a dyn Fn(&mut SavedTable) -> Result<()>;

/// A part's link to the job around it.
pub struct Monitor<'a> {
    pub control: &'a Control,
    /// The part's number, if it may save its table.
    saved_as: Option<(&'a Ledger, usize)>,
    /// The shares of the job done before this part, and by it.
    span: Option<(f64, f64)>,
    counters: Option<&'a Counters>,
}

/// Nodes visited, branches pruned, and the most states held at once.
#[derive(Default)]
struct Counters([AtomicU64; 3]);

impl<'a> Monitor<'a> {
    /// For work outside any job.
    pub fn alone(control: &'a Control) -> Self {
        Self { control, saved_as: None, span: None, counters: None }
    }

    /// The same, where that work is all there is, and so reports the progress.
    pub fn whole(control: &'a Control) -> Self {
        Self { span: Some((0.0, 1.0)), ..Self::alone(control) }
    }

    /// For a table that is only one step of its part, and so cannot be saved.
    pub fn unsaved(&self) -> Self {
        Self { saved_as: None, ..*self }
    }

    /// For a stage that takes the share `own` of this work, after the share `before`.
    pub fn within(&self, before: f64, own: f64) -> Self {
        Self { span: self.span.map(|(start, whole)| (start + whole * before, whole * own)), ..self.unsaved() }
    }

    /// The table that an earlier run saved.
    pub fn resume(&self) -> Option<Progress> {
        let (ledger, part) = self.saved_as?;
        ledger.lock().under_way.take_if(|saved| saved.0 == part).map(|saved| saved.1)
    }

    /// Called between passes: reports progress, and stops if asked. If a save is due, `lend` is given
    /// a function that saves the table.
    pub fn tick(&self, steps_done: usize, share: f64, lend: impl FnOnce(Saver) -> Result<()>) -> Result<()> {
        if let Some((before, own)) = self.span {
            self.control.report(before + own * share);
        }
        let go_on = self.control.check();
        if let Some((ledger, part)) = self.saved_as.filter(|(ledger, _)| go_on.is_err() || ledger.is_due()) {
            lend(&|table| ledger.save_with(part, steps_done as u64, table))?;
        }
        go_on
    }

    /// Reports the share of the part that is done, and stops if asked.
    pub fn report(&self, share: f64) -> Result<()> {
        self.tick(0, share, |_| Ok(()))
    }

    /// Stops in the middle of a pass, unless the table is to be saved, which needs a whole one.
    pub fn check_within_pass(&self) -> Result<()> {
        if self.saved_as.is_none() { self.control.check() } else { Ok(()) }
    }

    pub fn count_search(&self, visited: u64, pruned: u64) {
        if let Some(Counters([all_visited, all_pruned, _])) = self.counters {
            all_visited.fetch_add(visited, Ordering::Relaxed);
            all_pruned.fetch_add(pruned, Ordering::Relaxed);
        }
    }

    pub fn count_states(&self, states: usize) {
        if let Some(Counters([.., most])) = self.counters {
            most.fetch_max(states as u64, Ordering::Relaxed);
        }
    }
}

pub fn damaged_table() -> Error {
    Error::input(phrase!("the table in the checkpoint does not fit this count"))
}

#[derive(Default)]
pub struct Job {
    parts: Vec<Box<dyn Part>>,
    /// The parts' identities in stored work, where those are not their own.
    stored_names: Option<Vec<String>>,
    counters: Counters,
}

impl Job {
    /// Adds a part, and returns its number.
    pub fn add(&mut self, part: impl Part + 'static) -> usize {
        self.parts.push(Box::new(part));
        self.parts.len() - 1
    }

    pub fn len(&self) -> usize {
        self.parts.len()
    }

    pub fn part(&self, number: usize) -> &dyn Part {
        &*self.parts[number]
    }

    /// Each part in turn, if it is a dense table.
    pub fn dense_tables(&self) -> impl Iterator<Item = Option<&dyn DenseTable>> {
        self.parts.iter().map(|part| part.as_dense())
    }

    pub fn seconds(&self) -> f64 {
        self.parts.iter().map(|part| part.seconds()).sum()
    }

    /// The largest part's memory, where any is known.
    pub fn memory(&self) -> Option<f64> {
        if self.parts.iter().any(|part| part.is_table() && part.memory().is_none()) {
            return None;
        }
        self.parts.iter().filter_map(|part| part.memory()).reduce(f64::max)
    }

    pub fn is_foreseen(&self) -> bool {
        self.parts.iter().all(|part| part.is_foreseen())
    }

    pub fn has_rivals(&self) -> bool {
        self.parts.iter().any(|part| part.has_rivals())
    }

    pub fn has_table(&self) -> bool {
        self.parts.iter().any(|part| part.is_table())
    }

    pub fn least_memory(&self) -> f64 {
        self.parts.iter().map(|part| part.least_memory()).fold(0.0, f64::max)
    }

    pub fn stats(&self) -> Vec<(&'static str, u64)> {
        let [visited, pruned, states] = self.counters.0.each_ref().map(|counter| counter.load(Ordering::Relaxed));
        let mut stats = vec![("parts", self.len() as u64)];
        stats.extend([("nodes visited", visited), ("nodes pruned", pruned)].into_iter().filter(|_| visited > 0));
        stats.extend((states > 0).then_some(("largest table", states)));
        stats
    }

    /// Every part's result, or `None` if this run is one shard of several.
    pub fn run(&self, recipe: &Recipe, control: &Control) -> Result<Option<BTreeMap<usize, Tally>>> {
        let own = Ledger::new(1, 1)?;
        let ledger = match control.ledger() {
            Some(ledger) => self.open(ledger, recipe).map(|()| ledger)?,
            None => &own,
        };
        let todo: Vec<usize> = {
            let share = ledger.lock();
            (0..self.len()).filter(|part| share.owns(*part) && !share.done.contains_key(part)).collect()
        };
        let is_alone = |&part: &usize| self.parts[part].is_table() && self.parts[part].seconds() > ALONE_SECONDS;
        let (alone, together): (Vec<usize>, Vec<usize>) = todo.iter().copied().partition(is_alone);
        let total: f64 = todo.iter().map(|&part| self.parts[part].seconds()).sum();
        let done = AtomicU64::new(0);
        let run = |part: usize, alone: bool| {
            control.check().or_else(|stopped| if alone { ledger.save().and(Err(stopped)) } else { Err(stopped) })?;
            let before = done.load(Ordering::Relaxed) as f64 / f64::from(PROGRESS_STEPS);
            let own = self.parts[part].seconds() / total;
            let saved_as = (alone && ledger.saves()).then_some((ledger, part));
            let monitor =
                Monitor { control, saved_as, span: alone.then_some((before, own)), counters: Some(&self.counters) };
            let tally = self.parts[part].run(&monitor)?;
            ledger.lock().done.insert(part, tally);
            done.fetch_add((own * f64::from(PROGRESS_STEPS)) as u64, Ordering::Relaxed);
            control.report(before + own);
            if ledger.is_due() { ledger.save() } else { Ok(()) }
        };
        match together[..] {
            [] => Ok(()),
            [only] => run(only, false),
            _ => together.par_iter().with_max_len(1).try_for_each(|&part| run(part, false)),
        }
        .or_else(|error| ledger.save().and(Err(error)))?;
        // A table saves itself when it is stopped; saving again here would drop it from the file.
        alone.iter().try_for_each(|&part| run(part, true))?;
        ledger.save()?;
        let share = ledger.lock();
        Ok((share.shard.1 == 1).then(|| share.done.clone()))
    }

    /// Gives the parts the names that stored work has for them.
    pub fn rename(&mut self, names: Vec<String>) {
        self.stored_names = Some(names).filter(|names| names.len() == self.parts.len());
    }

    /// Names the count and the way that it is done.
    pub fn digest(&self, recipe: &Recipe) -> String {
        let mut digest = Sha256::new_with_prefix(identity(recipe));
        for name in self.stored_names.clone().unwrap_or_else(|| self.parts.iter().map(|part| part.identity()).collect())
        {
            digest.update(name);
        }
        format!("{:x}", digest.finalize())
    }

    /// Starts the ledger, or checks that it was started by this very count.
    fn open(&self, ledger: &Ledger, recipe: &Recipe) -> Result<()> {
        let question = self.digest(recipe);
        let mut share = ledger.lock();
        if !share.question.is_empty() && share.question != question {
            return Err(Error::input(phrase!("the checkpoint is from another question; it was left as it is")));
        }
        share.question = question;
        share.recipe = Some(recipe.clone());
        share.parts = self.len();
        Ok(())
    }
}

/// A digest of a value that is the same on every platform.
pub fn identity(value: &impl serde::Serialize) -> String {
    let mut digest = Sha256::new();
    // Neither a hasher nor these plain types can fail to be written.
    let _ = serde_json::to_writer(&mut digest, value);
    format!("{:x}", digest.finalize())
}
