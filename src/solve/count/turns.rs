//! The choice between a count's job and counting its solutions one at a time.
//!
//! A sweep's cost follows its states, and a search's the solutions. For a puzzle no estimate tells which is
//! less, so the two take turns, each with four times its last allowance.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::counting::Counting;
use super::searches::{SearchMethod, Solutions};
use super::sizes::{at_best_total, at_optimum, needs_optimum, resolved};
use super::{methods, residuals};
use crate::engine::exact_cover::End;
use crate::model::{
    Algorithm, Answer, Control, Count, Error, ErrorKind, Explanation, Options, Phrase, Result, Sizes, Status, Subject,
    Total, phrase,
};
use crate::solve::Plan;
use crate::solve::emit::RuleTables;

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
            subject if subject.tiles().is_some_and(|tiles| tiles.is_limited()) => Self::Equal,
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
        Subject::Tilings(tiles) => !(count.distinct && tiles.is_limited()),
        _ => false,
    };
    algorithm == Algorithm::Sat || (algorithm == Algorithm::Dlx && !has_own_dlx)
}

/// Plans the count, which finds any fault in the question itself.
pub fn validate(count: &Count, rule_tables: &RuleTables, options: &Options, control: &Control) -> Result<()> {
    match residuals::applies(count, options, control) {
        true => residuals::explain(count, rule_tables, control).map(drop),
        false => methods::plan(count, rule_tables, options, control).map(drop),
    }
}

pub fn explain(count: &Count, rule_tables: &RuleTables, options: &Options, control: &Control) -> Result<Explanation> {
    if residuals::applies(count, options, control) {
        return residuals::explain(count, rule_tables, control);
    }
    let mut explanation = if is_listed(count, options.algorithm) {
        if !matches!(count.subject.sizes(), Sizes::Minimum | Sizes::Maximum) {
            Solutions::new(count, rule_tables, control)?.search_for(options.algorithm)?;
        }
        Explanation::default()
            .fact(phrase!("Method"), phrase!("a search finds the solutions one at a time"))
            .fact(phrase!("Time"), phrase!("at least their number"))
    } else {
        let counting = methods::plan_as_asked(count, rule_tables, options, control)?;
        let explanation = counting.explain(control)?;
        match options.algorithm == Algorithm::Auto && takes_turns(count, &counting, control) {
            true => explanation.fact(
                phrase!("Rival"),
                phrase!("a search for the solutions one at a time takes turns with it, and wins if they are few"),
            ),
            false if has_residual_rival(count, &counting, options, control) => explanation.fact(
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

pub fn count(count: &Count, rule_tables: &RuleTables, options: &Options, control: &Control) -> Result<Answer> {
    if residuals::applies(count, options, control) {
        return residuals::count(count, rule_tables, control);
    }
    if let Some((at_total, value)) = at_best_total(count, control)? {
        return Ok(Answer { value, ..self::count(&at_total, rule_tables, options, control)? });
    } else if count.subject.colourings().is_some_and(|colourings| colourings.total == Total::BySize) {
        return Err(Error::input(phrase!(
            "with --algorithm, shards or a checkpoint, a tally is counted one --total at a time"
        )));
    }
    let is_listed = is_listed(count, options.algorithm);
    let (count, optimum) = if is_listed { at_optimum(count, control)? } else { resolved(count, control)? };
    let mut answer = match is_listed {
        true => by_listing(&count, rule_tables, options.algorithm, control)?,
        false => by_job(&count, rule_tables, options, control)?,
    };
    answer.value = answer.value.or(optimum.map(|size| (size as usize).into()));
    Ok(answer)
}

fn by_listing(count: &Count, rule_tables: &RuleTables, algorithm: Algorithm, control: &Control) -> Result<Answer> {
    if control.ledger().is_some() {
        return Err(Error::input(phrase!("this search is one piece of work, so shards and checkpoints do not apply")));
    }
    let solutions = Solutions::new(count, rule_tables, control)?;
    let tally = FoundSolutions::of(&solutions, solutions.search_for(algorithm)?, None, control)?;
    Ok(tally.answer(count, Vec::new()))
}

/// Whether the job has a table, and is not known to be quick.
fn may_be_beaten(count: &Count, counting: &Counting, control: &Control) -> bool {
    let fits = || counting.job.memory().is_some_and(|bytes| bytes <= control.memory() as f64);
    let is_quick = || counting.is_foreseen() && counting.job.seconds() <= QUICK_SECONDS && fits();
    count.board.area() <= MAX_SEARCHED_CELLS && counting.job.has_table() && !is_quick()
}

fn takes_turns(count: &Count, counting: &Counting, control: &Control) -> bool {
    Rivalry::of(count) != Rivalry::Fallback && may_be_beaten(count, counting, control)
}

fn has_residual_rival(count: &Count, counting: &Counting, options: &Options, control: &Control) -> bool {
    Rivalry::of(count) == Rivalry::Fallback
        && options.symmetry
        && residuals::is_rival(count, options, control)
        && may_be_beaten(count, counting, control)
}

/// A table reaches its full size within a few rows, so a turn that runs out of memory costs little.
fn by_smaller_table(count: &Count, counting: &Counting, rule_tables: &RuleTables, control: &Control) -> Result<Answer> {
    let is_refused = |outcome: &Result<Answer>| outcome.as_ref().is_err_and(|error| error.kind() == ErrorKind::Limit);
    let by_residuals = |bytes: u64| residuals::count(count, rule_tables, &control.allowance(bytes));
    let known_bytes = counting.job.memory().filter(|_| counting.is_foreseen());
    if let Some(bytes) = known_bytes {
        let outcome = by_residuals((bytes as u64 / RESIDUALS_PER_DENSE).min(MAX_RIVAL_OF_DENSE));
        if !is_refused(&outcome) {
            return outcome;
        }
    }
    let mut bytes = SWEEP_BYTES;
    while known_bytes.is_none() && bytes < control.room() / 2 {
        let mut outcome = counting.run(&control.allowance(bytes));
        if is_refused(&outcome) {
            outcome = by_residuals(bytes / RESIDUALS_PER_SPARSE);
        }
        if !is_refused(&outcome) {
            return outcome;
        }
        bytes *= 4;
    }
    let outcome = counting.run(control);
    if is_refused(&outcome) && known_bytes.is_none() { residuals::count(count, rule_tables, control) } else { outcome }
}

fn by_job(count: &Count, rule_tables: &RuleTables, options: &Options, control: &Control) -> Result<Answer> {
    let counting = methods::plan_as_asked(count, rule_tables, options, control);
    let may_search = options.algorithm == Algorithm::Auto && control.ledger().is_none();
    if !may_search || count.board.area() > MAX_SEARCHED_CELLS {
        return counting?.run(control);
    }
    let warnings = counting.as_ref().map(|counting| counting.warnings.clone()).unwrap_or_default();
    let mut rivals = Rivals { count, rule_tables, control, solutions: None, round: 0, warnings };
    let outcome = counting.and_then(|counting| {
        if has_residual_rival(count, &counting, options, control) {
            return by_smaller_table(count, &counting, rule_tables, control);
        }
        let mut bytes = SWEEP_BYTES;
        while takes_turns(count, &counting, control) && bytes < control.room() / 2 {
            match counting.run(&control.allowance(bytes)) {
                Err(error) if error.kind() == ErrorKind::Limit => bytes *= 4,
                outcome => return outcome,
            }
            if let Some(answer) = rivals.turn()? {
                return Ok(answer);
            }
        }
        counting.run(control)
    });
    let Some(refusal) = outcome.as_ref().err().filter(|error| error.kind() == ErrorKind::Limit) else { return outcome };
    while rivals.round < Rivalry::of(count).rounds() && rivals.has_any() {
        if let Some(answer) = rivals.turn()? {
            return Ok(answer);
        }
    }
    Err(match Rivalry::of(count) {
        Rivalry::Puzzle => refusal
            .clone()
            .reworded(|refusal| phrase!("{refusal}; to search for longer, use --algorithm dlx or sat", refusal)),
        _ => refusal.clone(),
    })
}

struct Rivals<'a> {
    count: &'a Count,
    rule_tables: &'a RuleTables,
    control: &'a Control,
    /// Once they have been emitted: the solutions, and the searches still worth a turn.
    solutions: Option<(Solutions<'a>, Vec<SearchMethod>)>,
    round: u32,
    warnings: Vec<Phrase>,
}

impl Rivals<'_> {
    /// Clause learning slows with each solution, so it drops out once any search has found this many.
    const MAX_SOLUTIONS_FOR_CLAUSES: u64 = 3_000;

    fn has_any(&self) -> bool {
        self.round == 0 || self.solutions.as_ref().is_some_and(|(_, searches)| !searches.is_empty())
    }

    /// A limit ends all the searches, but not the count.
    fn turn(&mut self) -> Result<Option<Answer>> {
        self.round += 1;
        match self.search(self.round - 1) {
            Err(error) if error.kind() == ErrorKind::Limit => {
                self.solutions = None;
                Ok(None)
            }
            outcome => outcome,
        }
    }

    fn search(&mut self, round: u32) -> Result<Option<Answer>> {
        if round == 0 {
            let solutions = Solutions::new(self.count, self.rule_tables, self.control)?;
            let searches = solutions.searches();
            self.solutions = Some((solutions, searches));
        }
        let Some((solutions, searches)) = &mut self.solutions else { return Ok(None) };
        for search in searches.clone() {
            let tally = FoundSolutions::of(solutions, search, Some(round), self.control)?;
            if tally.is_complete {
                return Ok(Some(tally.answer(self.count, self.warnings.clone())));
            } else if tally.by_size.iter().sum::<u64>() > Self::MAX_SOLUTIONS_FOR_CLAUSES {
                searches.retain(|&search| search != SearchMethod::Clauses);
            }
        }
        Ok(None)
    }
}

/// The solutions that a search has found. There cannot be 2^64, as they come one at a time.
struct FoundSolutions {
    by_size: Vec<u64>,
    is_complete: bool,
}

impl FoundSolutions {
    fn of(solutions: &Solutions, search: SearchMethod, round: Option<u32>, control: &Control) -> Result<Self> {
        let mut by_size = Vec::new();
        let end = solutions.search(search, round, control, &mut |solution| {
            let size = solution.len();
            by_size.resize(by_size.len().max(size + 1), 0);
            by_size[size] += 1;
            ControlFlow::Continue(())
        })?;
        Ok(Self { by_size, is_complete: end == End::Exhausted })
    }

    fn answer(&self, count: &Count, warnings: Vec<Phrase>) -> Answer {
        let reduced = |number: u64| BigUint::from(count.modulus.map_or(number, |modulus| number % modulus));
        Answer {
            count: Some(reduced(self.by_size.iter().sum())),
            by_size: (count.subject.sizes() == Sizes::BySize)
                .then(|| self.by_size.iter().copied().map(reduced).collect()),
            modulus: count.modulus,
            ..Answer::new(Status::Counted)
        }
        .with_warnings(warnings)
    }
}
