//! `list`: the solutions that a count would count.

use std::ops::ControlFlow;
use std::sync::Arc;

use num_bigint::BigUint;

use super::planner::Planner;
use super::ranked::Ranked;
use super::searches::{SearchMethod, Solutions};
use super::sizes::resolved;
use super::turns::Rivalry;
use crate::Sink;
use crate::emit::{Meaning, RuleTables};
use qipan_model::{Algorithm, Control, ErrorKind, Result, Solution, Step, phrase, unless_refused};
use qipan_solver::exact_cover::End;
use qipan_solver::frontier::{self, Measure};
use qipan_solver::job::Monitor;

/// The memory that `list` spends on ranking before it turns to a search, which starts at once.
const LISTING_BYTES: u64 = 128 << 20;
/// A puzzle with at most this many solutions is listed or sampled from a search's results.
const FEW: usize = 1_000;
/// The rounds of search for so few, where a ranking may do instead.
pub const FIRST_ROUNDS: u32 = 3;

pub fn list(planner: Planner, found: Sink) -> Result<()> {
    let Planner { control, options, .. } = planner;
    let algorithm = options.algorithm;
    control.begin(phrase!("listing the solutions"));
    let (count, _) = resolved(planner.count, control)?;
    if let Some(solutions) = Solutions::for_residuals(Planner { count: &count, ..planner })? {
        let ranked = Ranked::new(&solutions.model, solutions.measure, &control.allowance(LISTING_BYTES));
        if let Some(ranked) = unless_refused(ranked)? {
            return in_order(&solutions, &ranked, control, found);
        }
    }
    let solutions = Solutions::new(&count, &RuleTables::default(), control)?;
    let by_search = |search: SearchMethod, found: Sink| solutions.search(search, None, control, found).map(drop);
    let is_largest = solutions.measure == Measure::Largest;
    let is_automatic = algorithm == Algorithm::Auto;
    let mut methods = vec![Algorithm::Dlx, Algorithm::Sparse];
    methods.extend([Algorithm::Backtrack, Algorithm::Sat].into_iter().filter(|_| !is_largest));
    algorithm.require(&methods)?;
    if (is_automatic || algorithm == Algorithm::Dlx) && by_filling_rows(&solutions, control, found)? {
        return Ok(());
    }
    match algorithm {
        Algorithm::Dlx | Algorithm::Sat if !is_largest => return by_search(solutions.search_for(algorithm)?, found),
        Algorithm::Backtrack => return by_backtracking(&solutions, control, found),
        _ => {}
    }
    let rivalry = Rivalry::of(&count);
    let searches = solutions.searches();
    if is_automatic && rivalry == Rivalry::Equal {
        return by_search(searches[0], found);
    } else if is_automatic
        && !count.each.is_empty()
        && let Some(few) = few(&solutions, FIRST_ROUNDS, control)?
    {
        let _ = few.into_iter().try_for_each(found);
        return Ok(());
    }
    let must_rank = is_largest || algorithm == Algorithm::Sparse;
    let allowed = if must_rank { control.clone() } else { control.allowance(LISTING_BYTES) };
    match Ranked::new(&solutions.model, solutions.measure, &allowed) {
        Ok(ranked) => in_order(&solutions, &ranked, control, found),
        Err(error) if error.kind() != ErrorKind::Limit || must_rank => Err(error),
        Err(_) if rivalry == Rivalry::Puzzle || count.subject.routes().is_some() => {
            by_search(SearchMethod::Clauses, found)
        }
        Err(_) if count.subject.tiles().is_some() => by_search(SearchMethod::ExactCover, found),
        Err(_) => by_backtracking(&solutions, control, found),
    }
}

fn in_order(solutions: &Solutions, ranked: &Ranked, control: &Control, found: Sink) -> Result<()> {
    let mut rank = BigUint::ZERO;
    while rank < *ranked.total() && solutions.show(solutions.model.solution(&ranked.values(&rank)), found).is_continue()
    {
        control.check()?;
        rank += 1u8;
    }
    Ok(())
}

/// For riders with a piece on every row, by exact cover. False if that does not give them all.
fn by_filling_rows(solutions: &Solutions, control: &Control, found: Sink) -> Result<bool> {
    let source = solutions.model.source;
    let (Meaning::Placed(stands), Some(piece)) = (&solutions.model.meaning, source.subject.piece()) else {
        return Ok(false);
    };
    let is_largest = solutions.measure == Measure::Largest;
    let may_fill = is_largest && stands.row_lines as u64 <= source.board.columns();
    let fills_rows = may_fill || solutions.measure == Measure::BySize(stands.row_lines);
    if !(fills_rows && piece.rides().contains(&Step::ROW) && stands.row_lines > 0 && source.each.is_empty()) {
        return Ok(false);
    }
    let mut any = false;
    Arc::new(stands.exact_cover()).search(u64::MAX, control, |chosen| {
        any = true;
        solutions.show(solutions.model.pieces(chosen), found)
    })?;
    // The largest placements fill every row if any does.
    Ok(any || !is_largest)
}

fn by_backtracking(solutions: &Solutions, control: &Control, found: Sink) -> Result<()> {
    frontier::backtrack(&solutions.model.system, &Monitor::alone(control), |values, size| match solutions.measure {
        Measure::BySize(wanted) if wanted != size as usize => ControlFlow::Continue(()),
        _ => solutions.show(solutions.model.solution(values), found),
    })
}

/// All the solutions, if some search soon shows that they are few.
pub fn few(solutions: &Solutions, rounds: u32, control: &Control) -> Result<Option<Vec<Solution>>> {
    for round in 0..rounds {
        for search in solutions.searches() {
            let mut all = Vec::new();
            let end = solutions.search(search, Some(round), control, &mut |solution| {
                all.push(solution);
                if all.len() > FEW { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })?;
            match end {
                End::Exhausted => return Ok(Some(all)),
                End::Stopped => return Ok(None),
                End::OverBudget => {}
            }
        }
    }
    Ok(None)
}
