//! The methods that run beside the finder: a sweep, local search, and branch and bound.
//!
//! Invariant: a bound comes only from integers. Each gets the steps of its round. Checked against exhaustive search.

use std::sync::Arc;

use super::problem::Form;
use super::{Problem, Standing};
use crate::frontier::{self, Reach};
use crate::linear::{Background, MAX_ENTRIES, Program, Relaxation, Tree, chosen, local_search};
use crate::system::{Choice, System};
use qipan_core::{Control, Groups};

/// The first round's work.
const SWEEP_BYTES: u64 = 1 << 19;
const LOCAL_WORK: u64 = 1 << 17;
const LOCAL_WORK_PER_ENTRY: u64 = 4;
const NODES: u64 = 1;
/// A packing's nodes are cheaper, and its annealing dearer.
const PACKING_NODES: u64 = 4;
/// A sweep cannot go on from where it gave way, so it is tried only in every second round, up to this one.
const LAST_SWEEP_ROUND: u32 = 10;
/// The share of the free memory that its copies of the system may take. The finder allocates at the same time.
const SWEEP_SHARE: f64 = 0.25;
/// The memory for a packing's sweep, or for the relaxations of nodes that wait. It is fixed so that results do not
/// depend on the machine.
pub const WORKING_BYTES: u64 = 96 << 20;
/// A packing's states in all, reachable or not, foretell its sweep. It is swept at once up to 2^this many.
const QUICK_SWEEP_WORK: f64 = 22.0;
/// It is swept up to 2^this many if there is no tree, or if that has not closed the gap by this round.
const LONG_SWEEP_WORK: f64 = 40.0;
const LONG_SWEEP_ROUND: u32 = 6;

#[derive(Default)]
pub struct Prover {
    pub is_relaxed: bool,
    /// Whether the budget has kept the relaxation or its tree out.
    pub lacks_memory: bool,
    pub branchings: u64,
    has_swept_long: bool,
    tree: Option<Tree>,
    rows_of: Option<Groups<u32>>,
}

impl Prover {
    pub fn start_tree(&mut self, program: Arc<Program>, root: Relaxation, room: f64) {
        self.tree = Tree::new(program, root, room, WORKING_BYTES as f64);
    }

    pub fn drop_tree(&mut self) {
        self.tree = None;
    }

    /// Whether a later turn could still prove anything.
    pub fn may_close(&self, round: u32) -> bool {
        self.tree.is_some() || round < LAST_SWEEP_ROUND
    }

    pub fn turn(
        &mut self,
        problem: &Problem,
        program: Option<&Program>,
        round: u32,
        standing: &mut Standing,
        control: &Control,
    ) {
        let is_done = |standing: &Standing| standing.is_closed() || control.should_settle();
        let is_packing = problem.packing().is_some();
        if let Some(reach) = self.reach(is_packing, round).filter(|_| !is_done(standing)) {
            sweep(problem, reach, standing, control);
        }
        if let Some(program) = program.filter(|_| !is_packing && !is_done(standing)) {
            self.search_locally(program, round, standing, control);
        }
        if !is_done(standing) {
            self.branch(if is_packing { PACKING_NODES } else { NODES } << round, standing, control);
        }
    }

    /// How far this round's sweep may go, if it has one.
    fn reach(&mut self, is_packing: bool, round: u32) -> Option<Reach> {
        let up_to = |work: f64| Reach { work, ..Reach::within(WORKING_BYTES) };
        if !is_packing {
            return (round.is_multiple_of(2) && round <= LAST_SWEEP_ROUND).then(|| Reach::within(SWEEP_BYTES << round));
        } else if round == 0 {
            return Some(up_to(QUICK_SWEEP_WORK));
        }
        let is_due = round > LONG_SWEEP_ROUND || (self.is_relaxed && self.tree.is_none());
        (is_due && !std::mem::replace(&mut self.has_swept_long, true)).then(|| up_to(LONG_SWEEP_WORK))
    }

    fn search_locally(&mut self, program: &Program, round: u32, standing: &mut Standing, control: &Control) {
        let rows_of = self.rows_of.get_or_insert_with(|| program.rows.transposed(program.weights.len()));
        let start = standing.best.as_ref().or(standing.excluded.as_ref()).map(|values| chosen(values));
        let work = (LOCAL_WORK + LOCAL_WORK_PER_ENTRY * program.rows.items().len() as u64).saturating_mul(1 << round);
        let wanted = standing.to_beat() + 1..=standing.bound;
        if let Some(found) = local_search(program, rows_of, &start.unwrap_or_default(), wanted, work, control) {
            standing.offer_chosen(&found);
        }
    }

    fn branch(&mut self, nodes: u64, standing: &mut Standing, control: &Control) {
        let Some(tree) = self.tree.take() else { return };
        let program = tree.program.clone();
        let to_beat = standing.to_beat();
        let inner = control.inner();
        let growing = Background::start(&program, move || tree.grow(nodes, to_beat, &inner));
        let Some(tree) = growing.wait(control).flatten() else { return };
        self.branchings = tree.branchings;
        if let Some(found) = &tree.best {
            standing.offer_chosen(found);
        }
        if tree.is_complete() {
            standing.close();
        }
        self.tree = Some(tree);
    }
}

fn sweep(problem: &Problem, reach: Reach, standing: &mut Standing, control: &Control) {
    let fits = problem.weights.iter().map(|weight| weight.abs()).sum::<i128>() <= i64::MAX.into();
    let (variables, entries) = problem.size();
    let has_room = System::bytes(variables, entries) <= SWEEP_SHARE * control.room() as f64;
    if !fits || !has_room || problem.renamed_variables > 0 || variables > MAX_ENTRIES {
        return;
    }
    let mut system = match &problem.form {
        Form::System(system) => system.clone(),
        Form::Packing(packing) => packing.system(),
    };
    system.drop_sizes();
    for (variable, &weight) in system.variables.iter_mut().zip(&problem.weights) {
        variable.choices.resize(2, Choice::default());
        variable.choices[1].size = weight as i64;
    }
    if let Some(optima) = frontier::optima(&system, reach, control) {
        standing.settle(optima);
    }
}
