//! The choice of method for a count.

use super::counting::{Counting, NO_SYMMETRY, PROBE_SIDE};
use super::general::cell_by_cell;
use super::{ALGORITHMS, few, long, rooks, shortcuts};
use crate::model::{Algorithm, Board, Control, Count, ErrorKind, Options, Result};
use crate::solve::emit::RuleTables;

/// Gives `None` where it does not apply.
type Method = fn(&Count, &Options, &Control) -> Result<Option<Counting>>;

/// Methods for one kind of question. The quickest of these and the general plan is taken.
const SPECIAL: [Method; 2] = [rooks::plan, few::plan];

/// A special method needs no rival if it takes no longer than making the general plan might.
const PLANNING_SECONDS: f64 = 0.02;
const PLANNING_SECONDS_PER_CELL: f64 = 1e-5;

/// `rule_tables` keeps the tables of a colouring's rules from one board to the next.
///
/// A checkpoint resumes with the plan that wrote it. A shard has format 1's plan, as its fellows may.
pub fn plan(count: &Count, rule_tables: &RuleTables, options: &Options, control: &Control) -> Result<Counting> {
    options.algorithm.require(&ALGORITHMS)?;
    let as_format_one = || choose(count, rule_tables, &Options { format_one: true, ..options.clone() }, control);
    let (shards, stored) = control.ledger().map_or((1, String::new()), |ledger| {
        let share = ledger.lock();
        (share.shard.1, share.question.clone())
    });
    if shards > 1 {
        return as_format_one();
    }
    let newest = choose(count, rule_tables, options, control)?;
    if stored.is_empty() || stored == newest.digest() { Ok(newest) } else { Ok(as_format_one().unwrap_or(newest)) }
}

/// As `plan`, with a warning if turning symmetry off has changed nothing.
pub fn plan_as_asked(
    count: &Count,
    rule_tables: &RuleTables,
    options: &Options,
    control: &Control,
) -> Result<Counting> {
    let with_symmetry = || plan(count, rule_tables, &options.clone().with_symmetry(true), control).ok();
    let usual_digest = if options.symmetry { None } else { with_symmetry().as_ref().map(Counting::digest) };
    let mut counting = plan(count, rule_tables, options, control)?;
    if usual_digest.is_some_and(|digest| digest == counting.digest()) {
        counting.warnings.push(NO_SYMMETRY);
    }
    Ok(counting)
}

fn choose(count: &Count, rule_tables: &RuleTables, options: &Options, control: &Control) -> Result<Counting> {
    if options.algorithm != Algorithm::Auto {
        return cell_by_cell(count, rule_tables, options, control);
    }
    if count.board.is_full()
        && let Some(counting) = shortcuts::plan(count, rule_tables, options, control)?
    {
        return Ok(counting);
    }
    let quick = PLANNING_SECONDS + PLANNING_SECONDS_PER_CELL * count.board.area() as f64;
    let mut best: Option<Counting> = None;
    for method in SPECIAL.into_iter().filter(|_| !options.format_one) {
        match method(count, options, control) {
            Ok(Some(counting)) if counting.job.seconds() <= quick => return Ok(counting),
            Ok(Some(counting)) => best = Some(quicker(best, counting)),
            Err(error) if error.kind() != ErrorKind::Limit => return Err(error),
            _ => {}
        }
    }
    match (general(count, rule_tables, options, control), best) {
        (Ok(general), Some(best)) if general.is_probe => Ok(best),
        (Ok(general), best) => Ok(quicker(best, general)),
        (Err(error), Some(best)) if error.kind() == ErrorKind::Limit => Ok(best),
        (Err(error), _) => Err(error),
    }
}

/// By time alone: the choice names a checkpoint, which must resume under any memory budget.
fn quicker(best: Option<Counting>, other: Counting) -> Counting {
    best.filter(|best| best.job.seconds() <= other.job.seconds()).unwrap_or(other)
}

fn general(count: &Count, rule_tables: &RuleTables, options: &Options, control: &Control) -> Result<Counting> {
    let board = &count.board;
    if board.is_full() {
        if board.area() > (PROBE_SIDE * PROBE_SIDE).into() && count.subject.tiles().is_none() && count.each.is_empty() {
            let small = Board::full(board.rows().min(PROBE_SIDE), board.columns().min(PROBE_SIDE));
            let small = Count { board: small.wrapped(board.wrap()), ..count.clone() };
            let mut probe = cell_by_cell(&small, rule_tables, options, control)?;
            probe.is_probe = probe.job.least_memory() > control.memory() as f64;
            if probe.is_probe {
                return Ok(probe);
            }
        }
        match long::plan(count, rule_tables, control) {
            Ok(Some(counting)) => return Ok(counting),
            // A strip's frontier holds whole cells, so automata may yet make it narrow.
            Err(error) if error.kind() != ErrorKind::Limit || board.area() > long::MAX_BUILT_CELLS => {
                return Err(error);
            }
            _ => {}
        }
    }
    cell_by_cell(count, rule_tables, options, control)
}
