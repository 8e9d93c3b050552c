//! `sample`: solutions drawn exactly uniformly.
//!
//! The method depends on the question alone, so that a seed gives the same on every machine.

mod dominoes;
mod pieces;
mod renamed;
mod trees;

use num_bigint::BigUint;
use num_traits::Zero;

use super::listing::{FIRST_ROUNDS, few};
use super::planner::Planner;
use super::ranked::Ranked;
use super::searches::Solutions;
use super::sizes::resolved;
use super::turns::Rivalry;
use crate::Sink;
use crate::emit::Meaning;
use qipan_model::{Algorithm, Control, Count, Result, Solution, phrase, unless_refused};
use qipan_solver::frontier;
use qipan_solver::random::Random;

/// Draws a solution. Each class's representative is as likely as any other.
type Sampler<'a> = Box<dyn FnMut(&mut Random) -> Result<Solution> + 'a>;

/// What a method makes of a question.
enum Offer<'a> {
    DoesNotApply,
    NoSolution,
    Draws(Sampler<'a>),
}

type Method = for<'a> fn(&'a Solutions, &'a Control) -> Result<Offer<'a>>;

/// What a sweep of residuals may take before a puzzle is searched instead.
const FIRST_SWEEP_BYTES: u64 = 32 << 20;

/// The first that applies is taken, and else the sweep.
const SPECIAL: [Method; 4] = [dominoes::sampler, pieces::sampler, renamed::sampler, trees::sampler];

pub fn sample(planner: Planner, seed: u64, found: Sink) -> Result<()> {
    let Planner { rule_tables, options, control, .. } = planner;
    let (count, _) = resolved(planner.count, control)?;
    control.begin(phrase!("drawing samples"));
    // A puzzle's few solutions are found sooner by a search.
    let is_puzzle = Rivalry::of(&count) == Rivalry::Puzzle;
    let searchable = if is_puzzle { Solutions::new(&count, rule_tables, control).ok() } else { None };
    let by_residuals = Solutions::for_residuals(Planner { count: &count, ..planner });
    let by_residuals = if searchable.is_some() { by_residuals.unwrap_or_default() } else { by_residuals? };
    let plain;
    let briefly = control.allowance(FIRST_SWEEP_BYTES);
    let by_choice = |solutions| choose(&count, solutions, options.algorithm, control);
    let (solutions, sampler) = match (&by_residuals, &searchable) {
        (Some(swept_for), Some(searched)) => match unless_refused(swept(swept_for, &briefly))? {
            Some(sampler) => (swept_for, sampler),
            None => (searched, by_choice(searched)?),
        },
        (Some(solutions), None) => (solutions, swept(solutions, control)?),
        (None, Some(solutions)) => (solutions, by_choice(solutions)?),
        (None, None) => {
            plain = Solutions::new(&count, rule_tables, control)?;
            (&plain, by_choice(&plain)?)
        }
    };
    let Some(mut sampler) = sampler else { return Ok(()) };
    let mut random = Random::new(seed);
    // Drawing again until a class's representative comes up is uniform over the classes.
    while solutions.show(sampler(&mut random)?, found).is_continue() {
        control.check()?;
    }
    Ok(())
}

/// `None` if there is no solution.
fn choose<'a>(
    count: &Count,
    solutions: &'a Solutions,
    algorithm: Algorithm,
    control: &'a Control,
) -> Result<Option<Sampler<'a>>> {
    if let Some(few) = few(solutions, rounds_of_search(count, solutions, control)?, control)? {
        let len = BigUint::from(few.len());
        let has_any = !few.is_empty();
        let draw = move |random: &mut Random| {
            let rank = random.below(&len).iter_u32_digits().next().unwrap_or(0);
            Ok(few[rank as usize].clone())
        };
        return Ok(has_any.then(|| Box::new(draw) as Sampler));
    }
    let may_choose = algorithm == Algorithm::Auto && !solutions.model.system.is_void();
    for method in SPECIAL.into_iter().filter(|_| may_choose) {
        match method(solutions, control)? {
            Offer::DoesNotApply => {}
            Offer::NoSolution => return Ok(None),
            Offer::Draws(sampler) => return Ok(Some(sampler)),
        }
    }
    by_rank(solutions, control)
}

/// For solutions that only a sweep by residuals can number.
fn swept<'a>(solutions: &'a Solutions, control: &'a Control) -> Result<Option<Sampler<'a>>> {
    match renamed::sampler(solutions, control)? {
        Offer::DoesNotApply => by_rank(solutions, control),
        Offer::NoSolution => Ok(None),
        Offer::Draws(sampler) => Ok(Some(sampler)),
    }
}

fn by_rank<'a>(solutions: &'a Solutions, control: &Control) -> Result<Option<Sampler<'a>>> {
    let ranked = Ranked::new(&solutions.model, solutions.measure, control)?;
    let has_any = !ranked.total().is_zero();
    let draw = move |random: &mut Random| Ok(solutions.model.solution(&ranked.values(&random.below(ranked.total()))));
    Ok(has_any.then(|| Box::new(draw) as Sampler))
}

/// How long to look for all the solutions, in case they are few.
fn rounds_of_search(count: &Count, solutions: &Solutions, control: &Control) -> Result<u32> {
    let may_be_few = !count.each.is_empty() || matches!(solutions.model.meaning, Meaning::Covering(_));
    if Rivalry::of(count) != Rivalry::Fallback && frontier::is_too_wide(&solutions.model.system, control)? {
        Ok(Rivalry::Puzzle.rounds())
    } else {
        Ok(if may_be_few { FIRST_ROUNDS } else { 0 })
    }
}
