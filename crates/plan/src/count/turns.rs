//! The choice between a count's job and counting its solutions one at a time.
//!
//! A sweep's cost follows its states, and a search's the solutions. For a puzzle no estimate tells which is
//! less, so the two take turns, each with four times its last allowance.

use super::counting::Counting;
use super::planner::Planner;
use super::rivals::{Searches, by_listing};
use super::searches::Solutions;
use super::sizes::{at_optimum, needs_optimum, resolved, with_optimum};
use super::{methods, residuals};
use crate::Plan;
use qipan_model::{
    Algorithm, Answer, Control, Count, Error, ErrorKind, Explanation, Result, Sizes, Subject, Total, phrase,
    unless_refused,
};

/// The first round's memory for a sweep.
const SWEEP_BYTES: u64 = 4 << 20;
/// A job that is known to take no longer than this needs no rival.
const QUICK_SECONDS: f64 = 1.0;
/// The sweep by residuals takes about this many times longer for each byte than a sparse table, and a dense one.
const RESIDUALS_PER_SPARSE: u64 = 2;
const RESIDUALS_PER_DENSE: u64 = 16;
/// In bytes, so that a dense table that does not fit is still refused within seconds.
const MAX_RIVAL_OF_DENSE: u64 = 128 << 20;
/// No search is tried on a larger board.
const MAX_SEARCHED_CELLS: u128 = 10_000;

/// How far searches are tried for a count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rivalry {
    /// Briefly, if the job is refused.
    Fallback,
    /// In turns with the job, and for some rounds after it is refused.
    Puzzle,
    /// In turns with the job, and to the end after it is refused.
    Equal,
}

impl Rivalry {
    pub fn of(count: &Count) -> Self {
        match &count.subject {
            Subject::Covers(_, Sizes::Exactly(_)) if count.each.is_empty() => Self::Equal,
            subject if subject.tiles().is_some_and(|tiles| tiles.is_limited()) && count.each.is_empty() => Self::Equal,
            Subject::Colourings(_) if !count.board.fixed().is_empty() => Self::Puzzle,
            _ if !count.each.is_empty() => Self::Puzzle,
            _ => Self::Fallback,
        }
    }

    /// The rounds of search after which a refusal stands.
    pub fn rounds(self) -> u32 {
        match self {
            Self::Fallback => 1,
            Self::Puzzle => 5,
            Self::Equal => u32::MAX,
        }
    }
}

/// Whether the algorithm asked for finds the solutions one at a time, outside any job.
fn is_listed(count: &Count, algorithm: Algorithm) -> bool {
    let has_own_dlx = match &count.subject {
        Subject::Placements(..) => count.each.is_empty(),
        Subject::Tilings(tiles) => count.each.is_empty() && !(count.distinct && tiles.is_limited()),
        _ => false,
    };
    algorithm == Algorithm::Sat || (algorithm == Algorithm::Dlx && !has_own_dlx)
}

pub fn explain(planner: Planner) -> Result<Explanation> {
    let Planner { count, rule_tables, options, control, .. } = planner;
    let mut explanation = if is_listed(count, options.algorithm) {
        if !matches!(count.subject.sizes(), Sizes::Minimum | Sizes::Maximum) {
            Solutions::new(count, rule_tables, control)?.search_for(options.algorithm)?;
        }
        Explanation::default()
            .fact(phrase!("Method"), phrase!("a search finds the solutions one at a time"))
            .fact(phrase!("Time"), phrase!("at least their number"))
    } else {
        let counting = methods::plan_as_asked(planner)?;
        let explanation = counting.explain(control)?;
        match options.algorithm == Algorithm::Auto && takes_turns(count, &counting, control) {
            true => explanation.fact(
                phrase!("Rival"),
                phrase!("a search for the solutions one at a time takes turns with it, and wins if they are few"),
            ),
            false if has_residual_rival(planner, &counting) => explanation.fact(
                phrase!("Rival"),
                phrase!("a sweep that holds only what each rule still needs takes turns with it, and wins if its table is smaller"),
            ),
            false => explanation,
        }
    };
    if needs_optimum(count) {
        explanation = explanation
            .fact(phrase!("First"), phrase!("a search finds the number of pieces, and only that size is counted"));
    }
    Ok(explanation)
}

pub fn count(planner: Planner) -> Result<Answer> {
    let Planner { count, options, control, .. } = planner;
    control.begin(phrase!("planning the count"));
    match (count.subject.colourings().map(|colourings| colourings.total), residuals::is_needed(planner)) {
        (Some(Total::Minimum | Total::Maximum), true) if control.ledger().is_none() => {
            return residuals::extreme(planner);
        }
        (Some(Total::BySize), false) => {
            return Err(Error::input(phrase!(
                "with --algorithm or --distinct, a tally is counted one --total at a time"
            )));
        }
        _ => {}
    }
    let is_listed = is_listed(count, options.algorithm);
    let (count, optimum) = if is_listed { at_optimum(count, control)? } else { resolved(count, control)? };
    if let Some(ledger) = control.ledger() {
        ledger.lock().optimum = optimum;
    }
    let planner = Planner { count: &count, ..planner };
    let answer = if is_listed { by_listing(planner)? } else { by_job(planner)? };
    Ok(with_optimum(answer, optimum))
}

/// Whether the job has a table, and is not known to be quick.
fn may_be_beaten(count: &Count, counting: &Counting, control: &Control) -> bool {
    let fits = || counting.job.memory().is_some_and(|bytes| bytes <= control.memory() as f64);
    let is_quick = || counting.is_foreseen() && counting.job.seconds() <= QUICK_SECONDS && fits();
    counting.has_rivals
        && counting.job.has_rivals()
        && count.board.area() <= MAX_SEARCHED_CELLS
        && counting.job.has_table()
        && !is_quick()
}

fn takes_turns(count: &Count, counting: &Counting, control: &Control) -> bool {
    Rivalry::of(count) != Rivalry::Fallback && may_be_beaten(count, counting, control)
}

fn has_residual_rival(planner: Planner, counting: &Counting) -> bool {
    let Planner { count, options, control, .. } = planner;
    Rivalry::of(count) == Rivalry::Fallback
        && options.symmetry
        && residuals::is_rival(planner)
        && control.ledger().is_none()
        && may_be_beaten(count, counting, control)
}

/// Runs the job and its rival with ever more bytes, and at last the job with all there are.
/// A table reaches its full size within a few rows, so a turn that runs out of memory costs little.
fn in_turns(
    counting: &Counting,
    control: &Control,
    mut rival: impl FnMut(u64) -> Result<Option<Answer>>,
) -> Result<Answer> {
    let mut bytes = SWEEP_BYTES;
    while bytes < control.room() / 2 {
        if let Some(answer) = unless_refused(counting.run(&control.allowance(bytes)))? {
            return Ok(answer);
        } else if let Some(answer) = rival(bytes)? {
            return Ok(answer);
        }
        bytes *= 4;
    }
    counting.run(control)
}

fn by_smaller_table(planner: Planner, counting: &Counting) -> Result<Answer> {
    let control = planner.control;
    let by_residuals = |control: &Control| residuals::plan(Planner { control, ..planner })?.run(control);
    let within = |bytes: u64| unless_refused(by_residuals(&control.allowance(bytes)));
    match counting.job.memory().filter(|_| counting.is_foreseen()) {
        Some(bytes) => {
            let answer = within((bytes as u64 / RESIDUALS_PER_DENSE).min(MAX_RIVAL_OF_DENSE))?;
            answer.map_or_else(|| counting.run(control), Ok)
        }
        None => {
            let answer = unless_refused(in_turns(counting, control, |bytes| within(bytes / RESIDUALS_PER_SPARSE)))?;
            answer.map_or_else(|| by_residuals(control), Ok)
        }
    }
}

fn by_job(planner: Planner) -> Result<Answer> {
    let Planner { count, options, control, .. } = planner;
    let counting = methods::plan_as_asked(planner);
    let may_search = options.algorithm == Algorithm::Auto && control.ledger().is_none();
    if !may_search || residuals::is_needed(planner) || count.board.area() > MAX_SEARCHED_CELLS {
        return counting?.run(control);
    }
    let warnings = counting.as_ref().map(|counting| counting.warnings.clone()).unwrap_or_default();
    let mut searches = Searches::new(planner, warnings);
    let outcome = counting.and_then(|counting| match &counting {
        counting if has_residual_rival(planner, counting) => by_smaller_table(planner, counting),
        counting if takes_turns(count, counting, control) => in_turns(counting, control, |_| searches.turn()),
        counting => counting.run(control),
    });
    let refusal = match outcome {
        Err(error) if error.kind() == ErrorKind::Limit => error,
        outcome => return outcome,
    };
    let rivalry = Rivalry::of(count);
    searches.until_round(rivalry.rounds())?.ok_or_else(|| match rivalry {
        Rivalry::Puzzle => {
            refusal.reworded(|refusal| phrase!("{refusal}; to search for longer, use --algorithm dlx or sat", refusal))
        }
        _ => refusal,
    })
}
