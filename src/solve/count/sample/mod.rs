//! `sample`: solutions drawn exactly uniformly.
//!
//! The method depends on the question alone, so that a seed gives the same on every machine. A method either
//! numbers the solutions as the sweep does, or serves only questions that no sweep could, so seeds keep their samples.

mod dominoes;
mod pieces;
mod renamed;

use num_bigint::BigUint;
use num_traits::Zero;

use super::listing::{FIRST_ROUNDS, few};
use super::ranked::Ranked;
use super::searches::Solutions;
use super::sizes::resolved;
use super::turns::Rivalry;
use crate::engine::exact_cover::Filter;
use crate::engine::frontier::{self, Measure};
use crate::engine::random::Random;
use crate::model::{Algorithm, Control, Count, Result, Sizes, Solution};
use crate::solve::Sink;
use crate::solve::emit::{Layouts, Meaning, RuleTables};

/// Format 1 draws congruent single-use shapes in any order until they come in their own. It serves
/// seeds up to this many orders, beyond which it never finished.
const MAX_ORDERS: f64 = 4e5;

/// Draws a solution. Each class's representative is as likely as any other.
type Sampler<'a> = Box<dyn FnMut(&mut Random) -> Result<Solution> + 'a>;

/// What a method makes of a question.
enum Offer<'a> {
    DoesNotApply,
    NoSolution,
    Draws(Sampler<'a>),
}

type Method = for<'a> fn(&'a Solutions, &'a Control) -> Result<Offer<'a>>;

/// The first that applies is taken, and else the sweep.
const SPECIAL: [Method; 3] = [dominoes::sampler, pieces::sampler, renamed::sampler];

pub fn sample(count: &Count, algorithm: Algorithm, seed: u64, control: &Control, found: Sink) -> Result<()> {
    let (count, _) = resolved(count, control)?;
    let solutions = Solutions::new(&count, &RuleTables::default(), control)?;
    let Some(mut sampler) = choose(&count, &solutions, algorithm, control)? else { return Ok(()) };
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
    if let Some((layouts, filter)) = twins_apart(count, control)? {
        return in_order(layouts, filter, control);
    }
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
    let ranked = Ranked::new(&solutions.model.system, solutions.measure, control)?;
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

/// Tilings whose congruent shapes come in their own order.
fn in_order(layouts: Layouts, filter: Filter, control: &Control) -> Result<Option<Sampler<'_>>> {
    let (system, starting) = layouts.system(|_| 0);
    let ranked = Ranked::new(&system, Measure::Total, control)?;
    let has_any = !ranked.total().is_zero();
    let draw = move |random: &mut Random| loop {
        let options = Layouts::options(&starting, &ranked.values(&random.below(ranked.total())));
        if filter(&options) {
            return Ok(layouts.solution(options));
        }
        control.check()?;
    };
    Ok(has_any.then(|| Box::new(draw) as Sampler))
}

fn twins_apart(count: &Count, control: &Control) -> Result<Option<(Layouts, Filter)>> {
    let Some(tiles) = count.subject.tiles().filter(|_| count.subject.sizes() == Sizes::Any && !count.distinct) else {
        return Ok(None);
    };
    let mut forms: Vec<_> = tiles.shapes.iter().map(|shape| tiles.orientations(shape)[0].cells().to_vec()).collect();
    forms.sort_unstable();
    let orders: f64 =
        forms.chunk_by(|a, b| a == b).flat_map(|twins| 1..=twins.len()).map(|factor| factor as f64).product();
    if orders > MAX_ORDERS { Ok(None) } else { Layouts::with_twins_apart(&count.board, tiles, control) }
}
