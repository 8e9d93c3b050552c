//! The methods that run beside the finder: a sweep, local search, and branch and bound.
//!
//! Invariant: a bound comes only from integers. Each gets the steps of its round. Checked against exhaustive search.

use std::sync::Arc;

use super::{Problem, Standing};
use crate::frontier::{self, Optima, Reach};
use crate::linear::{Background, MAX_ENTRIES, Program, Relaxation, Tree, chosen, local_search};
use crate::system::{Choice, System};
use qipan_core::{Control, Groups};

/// The first round's work.
const SWEEP_BYTES: u64 = 1 << 19;
const LOCAL_WORK: u64 = 1 << 17;
const LOCAL_WORK_PER_ENTRY: u64 = 4;
const NODES: u64 = 1;
/// A sweep cannot go on from where it gave way, so it is tried only in every second round, up to this one.
const LAST_SWEEP_ROUND: u32 = 10;
/// The share of the free memory that its copies of the system may take. The finder allocates at the same time.
const SWEEP_SHARE: f64 = 0.25;
/// The memory for the relaxations of nodes that wait.
const STORED_BYTES: f64 = (48 << 20) as f64;

#[derive(Default)]
pub struct Prover {
    pub is_relaxed: bool,
    tree: Option<(Arc<Program>, Tree)>,
    rows_of: Option<Groups<u32>>,
}

impl Prover {
    pub fn plant(&mut self, program: Arc<Program>, root: Relaxation, control: &Control) {
        self.tree = Tree::new(program.clone(), root, control.room() as f64, STORED_BYTES).map(|tree| (program, tree));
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
        if round.is_multiple_of(2) && round <= LAST_SWEEP_ROUND && !is_done(standing) {
            sweep(problem, SWEEP_BYTES << round, standing, control);
        }
        if let Some(program) = program.filter(|_| !is_done(standing)) {
            self.search_locally(program, round, standing, control);
        }
        if !is_done(standing) {
            self.branch(NODES << round, standing, control);
        }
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
        let Some((program, tree)) = self.tree.take() else { return };
        let to_beat = standing.to_beat();
        let inner = control.inner();
        let growing = Background::start(&program, move || tree.grow(nodes, to_beat, &inner));
        let Some(tree) = growing.wait(control).flatten() else { return };
        if let Some(found) = &tree.best {
            standing.offer_chosen(found);
        }
        if tree.is_complete() {
            standing.close();
        }
        self.tree = Some((program, tree));
    }
}

fn sweep(problem: &Problem, bytes: u64, standing: &mut Standing, control: &Control) {
    let fits = problem.weights.iter().map(|weight| weight.abs()).sum::<i128>() <= i64::MAX.into();
    let copies = System::bytes(problem.system.len(), problem.system.entries());
    if !fits
        || problem.renamed_variables > 0
        || problem.system.len() > MAX_ENTRIES
        || copies > SWEEP_SHARE * control.room() as f64
    {
        return;
    }
    let mut system = problem.system.clone();
    system.drop_sizes();
    for (variable, &weight) in system.variables.iter_mut().zip(&problem.weights) {
        variable.choices.resize(2, Choice::default());
        variable.choices[1].size = weight as i64;
    }
    let Some(Optima { solutions, .. }) = frontier::optima(&system, Reach::within(bytes), control) else { return };
    for solution in &solutions {
        standing.offer(solution.clone());
    }
    standing.close();
    if standing.excluded.is_none() {
        standing.second = Some(solutions.into_iter().find(|solution| standing.best.as_ref() != Some(solution)));
    }
}
