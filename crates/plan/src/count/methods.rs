//! The table of methods for a count, and the choice among them. The run and `explain` both take the plan that this gives.
//!
//! The choice depends on the question alone, so that every shard of a count has the same parts.

use qipan_model::{Board, Count, ErrorKind, Result, unless_refused};

use super::counting::{Counting, NO_SYMMETRY, PROBE_SIDE};
use super::general::cell_by_cell;
use super::planner::Planner;
use super::{
    ALGORITHMS, few, images, long, migration, partitions, plugs, residuals, rooks, shortcuts, shortest, tilings, trees,
};

pub struct Method {
    /// Gives `None` where the method does not apply.
    pub plan: fn(Planner) -> Result<Option<Counting>>,
    kind: Kind,
}

enum Kind {
    /// It is the best wherever it applies.
    Decisive,
    /// It serves one kind of question, and is taken if it is quicker than the general plan.
    Special,
    /// The first of these that applies is the general plan.
    General,
}

/// In the order in which they are tried.
pub const METHODS: [Method; 14] = [
    Method { plan: images::plan, kind: Kind::Decisive },
    Method { plan: partitions::plan, kind: Kind::Decisive },
    Method { plan: long_residuals, kind: Kind::Decisive },
    Method { plan: residuals::plan_if_needed, kind: Kind::Decisive },
    Method { plan: shortcuts::plan, kind: Kind::Decisive },
    Method { plan: plugs::plan, kind: Kind::Decisive },
    Method { plan: shortest::plan, kind: Kind::Decisive },
    Method { plan: trees::plan, kind: Kind::Decisive },
    Method { plan: rooks::plan, kind: Kind::Special },
    Method { plan: few::plan, kind: Kind::Special },
    Method { plan: probe, kind: Kind::General },
    Method { plan: long::plan, kind: Kind::General },
    Method { plan: tilings::by_joints, kind: Kind::General },
    Method { plan: |planner| cell_by_cell(planner).map(Some), kind: Kind::General },
];

/// A special method needs no rival if it takes no longer than making the general plan might.
const PLANNING_SECONDS: f64 = 0.02;
const PLANNING_SECONDS_PER_CELL: f64 = 1e-5;

/// Stored work goes on with the plan that wrote it.
pub fn plan(planner: Planner) -> Result<Counting> {
    planner.options.algorithm.require(&ALGORITHMS)?;
    let chosen = choose(planner);
    let stored = planner.control.ledger().map(|ledger| ledger.lock().question.clone()).unwrap_or_default();
    if stored.is_empty() || chosen.as_ref().is_ok_and(|chosen| chosen.digest() == stored) {
        return chosen;
    }
    migration::find_plan(planner, |counting| counting.digest() == stored).map_or(chosen, Ok)
}

/// As `plan`, with a warning if turning symmetry off has changed nothing.
pub fn plan_as_asked(planner: Planner) -> Result<Counting> {
    let with_symmetry = || plan(Planner { options: &planner.options.clone().with_symmetry(true), ..planner }).ok();
    let usual_digest = if planner.options.symmetry { None } else { with_symmetry().as_ref().map(Counting::digest) };
    let mut counting = plan(planner)?;
    if usual_digest.is_some_and(|digest| digest == counting.digest()) {
        counting.warnings.push(NO_SYMMETRY);
    }
    Ok(counting)
}

fn choose(planner: Planner) -> Result<Counting> {
    if !planner.is_automatic() {
        return cell_by_cell(planner);
    }
    let quick = PLANNING_SECONDS + PLANNING_SECONDS_PER_CELL * planner.count.board.area() as f64;
    let mut special: Option<Counting> = None;
    for method in &METHODS {
        match (&method.kind, (method.plan)(planner)) {
            (_, Ok(None)) => {}
            (Kind::Decisive, Ok(Some(counting))) => return Ok(counting),
            (Kind::Special, Ok(Some(counting))) if counting.job.seconds() <= quick => return Ok(counting),
            (Kind::Special, Ok(Some(counting))) => special = Some(quicker(special, counting)),
            (Kind::General, Ok(Some(probe))) if probe.is_probe => return Ok(special.unwrap_or(probe)),
            (Kind::General, Ok(Some(counting))) => return Ok(quicker(special, counting)),
            (Kind::Special, Err(error)) if error.kind() == ErrorKind::Limit => {}
            (Kind::General, Err(error)) if error.kind() == ErrorKind::Limit => return special.ok_or(error),
            (_, Err(error)) => return Err(error),
        }
    }
    unreachable!("the last method takes any count")
}

/// By time alone: the choice names a checkpoint, which must resume under any memory budget.
fn quicker(best: Option<Counting>, other: Counting) -> Counting {
    best.filter(|best| best.job.seconds() <= other.job.seconds()).unwrap_or(other)
}

/// A long strip under rules that no special method takes.
fn long_residuals(planner: Planner) -> Result<Option<Counting>> {
    if residuals::is_needed(planner) { Ok(unless_refused(long::plan(planner))?.flatten()) } else { Ok(None) }
}

/// The plan of a corner of a large board, if even that is past the memory budget. It refuses the count quickly.
fn probe(planner: Planner) -> Result<Option<Counting>> {
    let count = planner.count;
    let board = &count.board;
    let is_large = board.is_full() && board.area() > (PROBE_SIDE * PROBE_SIDE).into();
    if !is_large || count.subject.tiles().is_some() || count.subject.routes().is_some() || !count.each.is_empty() {
        return Ok(None);
    }
    let corner = Board::full(board.rows().min(PROBE_SIDE), board.columns().min(PROBE_SIDE));
    let corner = Count { board: corner.wrapped(board.wrap()), ..count.clone() };
    let mut probe = cell_by_cell(Planner { count: &corner, ..planner })?;
    probe.is_probe = probe.job.least_memory() > planner.control.memory() as f64;
    Ok(probe.is_probe.then_some(probe))
}
