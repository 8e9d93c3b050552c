//! Counts on strips too long to build: each component jumps ahead by its linear recurrence.

use std::sync::Arc;

use num_bigint::BigInt;

use super::counting::{Counting, average, widened};
use super::planner::Planner;
use super::strips::Strips;
use qipan_model::{Control, Error, ErrorKind, Recipe, Result, phrase};
use qipan_solver::frontier::Measure;
use qipan_solver::frontier::sparse::Strip;
use qipan_solver::job::{Monitor, Task};
use qipan_solver::recipe;
use qipan_solver::recurrence;

/// Boards with both sides up to this are built cell by cell.
const MIN_LENGTH: u64 = 2_000;
/// Up to this area, so are those whose frontier is wider than `MAX_STRIP_BITS`: a dense table suits them.
const MAX_BUILT_CELLS: u128 = 2_000_000;
const MAX_STRIP_BITS: u32 = 13;
/// The most states for which a recurrence is sought, over the integers and modulo a prime.
const MAX_DIMENSION: usize = 4_096;
const MAX_PRIME_DIMENSION: usize = 20_000;
/// Without a recurrence, the most rows that are swept one by one.
const MAX_SWEPT: u64 = 100_000_000;

pub fn plan(planner: Planner) -> Result<Option<Counting>> {
    match by_recurrence(planner) {
        // A strip's frontier holds whole cells, so the general plan's automata may yet make it narrow.
        Err(error) if error.kind() == ErrorKind::Limit && planner.count.board.area() <= MAX_BUILT_CELLS => Ok(None),
        outcome => outcome,
    }
}

fn by_recurrence(Planner { count, rule_tables, control, .. }: Planner) -> Result<Option<Counting>> {
    let board = &count.board;
    let length = board.rows().max(board.columns());
    let width = board.rows().min(board.columns());
    if !board.is_full() || length <= MIN_LENGTH || count.distinct {
        return Ok(None);
    }
    let strips = Strips::new(count, width, board.rows() < board.columns(), rule_tables, control)?;
    let is_better = |strips: &Strips| board.area() > MAX_BUILT_CELLS || strips.bits() <= MAX_STRIP_BITS;
    let Some(strips) =
        strips.filter(|strips| strips.measure == Measure::Total && length >= strips.shortest && is_better(strips))
    else {
        return Ok(None);
    };
    let mut counting = Counting::new(phrase!("a strip {width} wide: a start, a repeated period and an end", width));
    let modulus = widened(count.modulus, &strips.divisor);
    let index = length - strips.shortest;
    let mut terms = Vec::new();
    for (times, components) in strips.terms {
        let mut factors = vec![Recipe::Constant(times.to_string())];
        for strip in components.into_iter().map(Arc::new) {
            let dimension = strip.dimension(control)?;
            counting.notes.push(phrase!(
                "a transfer matrix on {dimension} states, whose recurrence jumps to the last row",
                dimension
            ));
            let identity = format!("strip {} {index} {modulus:?}", strip.identity());
            let seconds = 1e-8 * (dimension as f64) * width as f64 * (index as f64).min(16.0 * dimension as f64);
            let run = move |monitor: &Monitor| Ok(vec![far_term(&strip, dimension, index, modulus, monitor.control)?]);
            factors.push(Recipe::Part(counting.job.add(Task { identity, seconds, run })));
        }
        terms.push(Recipe::Product(factors));
    }
    Ok(Some(counting.with_recipe(average(terms, &strips.divisor), count.modulus)))
}

fn far_term(
    strip: &Strip,
    dimension: usize,
    index: u64,
    modulus: Option<u64>,
    control: &Control,
) -> Result<num_bigint::BigUint> {
    let prime = modulus.filter(|&modulus| primal_check::miller_rabin(modulus));
    let found = match prime {
        _ if index <= 4 * dimension as u64 => None,
        // The order is at most twice the dimension, so twice that many terms decide the recurrence.
        Some(prime) if dimension <= MAX_PRIME_DIMENSION => {
            let mut run = strip.run(Measure::Total, modulus, control)?;
            let terms = (0..4 * dimension)
                .map(|length| Ok(recurrence::residue(&run.total(length)?.into(), prime)))
                .collect::<Result<Vec<u64>>>()?;
            let coefficients = recurrence::shortest_modulo(&terms, prime).into_iter().map(Into::into).collect();
            Some((coefficients, terms.into_iter().map(Into::into).collect()))
        }
        _ => strip_recurrence(strip, dimension, control)?,
    };
    if modulus.is_none() {
        // Counts along a strip grow at a steady rate, so an early stretch foretells the length.
        let mut run = strip.run(Measure::Total, None, control)?;
        let mut bits = |lengths: std::ops::Range<usize>| {
            lengths
                .map(|length| Ok(run.total(length)?.bits()))
                .try_fold(0, |most, bits: Result<u64>| Ok::<_, Error>(bits?.max(most)))
        };
        let early = bits(100..112)?;
        let late = bits(200..212)?;
        if late > early + 16 {
            recipe::check_bits((late - early) as f64 / 100.0 * index as f64)?;
        }
    }
    match found {
        Some((coefficients, terms)) => {
            Ok(recipe::unsigned(recurrence::jump(&coefficients, &terms, index, modulus, control)?, modulus))
        }
        None if index <= MAX_SWEPT => strip.run(Measure::Total, modulus, control)?.total(index as usize),
        None => Err(Error::limit(phrase!(
            "the strip has {dimension} states, too many for a recurrence, and is too long to sweep",
            dimension
        ))),
    }
}

/// A component's proved recurrence and its first terms, unless it has too many states.
///
/// The terms obey the transfer matrix's characteristic polynomial in x², of degree twice the
/// dimension. So does their difference from any other recurrence, which is therefore zero for good
/// once it is zero that many times in a row.
fn strip_recurrence(strip: &Strip, dimension: usize, control: &Control) -> Result<Option<(Vec<BigInt>, Vec<BigInt>)>> {
    if dimension > MAX_DIMENSION {
        return Ok(None);
    }
    let mut run = strip.run(Measure::Total, None, control)?;
    let mut terms = Vec::new();
    for extra in [dimension / 4, dimension, 2 * dimension] {
        while terms.len() < 2 * dimension + extra + 8 {
            terms.push(run.total(terms.len())?.into());
        }
        let found = recurrence::shortest(&terms, 2 * dimension, control)?;
        if let Some(coefficients) = found.filter(|found| found.len() + 2 * dimension <= terms.len()) {
            return Ok(Some((coefficients, terms)));
        }
    }
    Ok(None)
}
