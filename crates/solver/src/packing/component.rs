//! The work on one connected component, a round at a time.
//!
//! Round 0 anneals, and sweeps if that is cheap. Round 1 solves the linear relaxation. Each later round branches and
//! anneals side by side, twice as long as the last.
//!
//! Invariant: `best` is a solution and `dual` bounds every solution. Exponential at worst. Checked against exhaustive search.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::anneal::anneal;
use super::dual::Dual;
use super::{PricedClique, Problem, Request};
use crate::frontier::{self, Reach};
use crate::linear::{Background, MAX_ENTRIES as MAX_LP_ENTRIES, Program, Relaxation, Tree, chosen};
use crate::system::{Choice, System};
use qipan_core::{Control, Groups, Range, Result};

/// A sweep is tried before anything else if it has at most 2^this states in all, reachable or not.
const QUICK_SWEEP_WORK: f64 = 22.0;
/// After the relaxation has left a gap, a sweep is tried up to this much.
const LAST_SWEEP_WORK: f64 = 40.0;
/// The round of branching after which that last sweep is tried.
const LAST_SWEEP_ROUND: u32 = 6;
/// The memory that a sweep or a tree may take. It is fixed so that results do not depend on the machine.
pub const WORKING_BYTES: u64 = 96 << 20;
/// The first annealing run's moves for each vertex. Each round doubles it.
const FIRST_MOVES: u64 = 128;
/// The first round's branchings. Each round doubles it.
const FIRST_NODES: u64 = 4;
/// These keep the doubled amounts within 64 bits.
const MOST_DOUBLINGS_OF_MOVES: u32 = 20;
const MOST_DOUBLINGS_OF_NODES: u32 = 40;
/// With more vertices than this, a proof is not sought for an optimum already known.
const MAX_PROOF_VERTICES: usize = 2_000;

/// What a round does.
enum Phase {
    /// A short annealing run, and a sweep if that is cheap.
    FirstLook,
    Relaxation,
    /// Branch and bound beside a longer annealing run.
    Branching,
}

impl Phase {
    fn of(round: u32) -> Self {
        match round {
            0 => Self::FirstLook,
            1 => Self::Relaxation,
            _ => Self::Branching,
        }
    }
}

struct BranchAndBound {
    program: Arc<Program>,
    tree: Tree,
}

impl BranchAndBound {
    /// `None` if the solver fails, or it is time to settle first.
    fn grow(self, nodes: u64, to_beat: i128, control: &Control) -> Option<Self> {
        let Self { program, tree } = self;
        let inner = control.inner();
        let growing = Background::start(&program, move || tree.grow(nodes, to_beat, &inner));
        Some(Self { tree: growing.wait(control)??, program })
    }
}

pub struct Component {
    problem: Problem,
    cliques_of: Groups<u32>,
    /// The whole problem's numbers for the vertices and the cliques.
    vertices: Vec<u32>,
    cliques: Vec<u32>,
    best: Vec<u32>,
    value: i128,
    dual: Dual,
    is_relaxed: bool,
    /// From the relaxation until the search ends or the solver fails.
    search: Option<BranchAndBound>,
    has_swept_last: bool,
    /// Whether the budget has kept the relaxation or its tree out.
    pub lacks_memory: bool,
    /// A bound that a complete search has shown.
    searched_bound: Option<i128>,
    pub branchings: u64,
}

impl Component {
    pub fn new(
        problem: Problem,
        vertices: Vec<u32>,
        cliques: Vec<u32>,
        start: Vec<u32>,
        control: &Control,
    ) -> Result<Self> {
        control.check_after(vertices.len())?;
        let cliques_of = problem.cliques.transposed(vertices.len());
        let mut component = Self {
            dual: Dual::quick(&problem, &cliques_of, control)?,
            problem,
            cliques_of,
            vertices,
            cliques,
            best: Vec::new(),
            value: 0,
            is_relaxed: false,
            search: None,
            has_swept_last: false,
            lacks_memory: false,
            searched_bound: None,
            branchings: 0,
        };
        component.consider(start);
        Ok(component)
    }

    pub fn value(&self) -> i128 {
        self.value
    }

    pub fn bound(&self) -> i128 {
        self.dual.bound().min(self.searched_bound.unwrap_or(i128::MAX))
    }

    pub fn is_closed(&self, request: Request) -> bool {
        request.reaches(self.value, self.bound())
    }

    pub fn chosen(&self) -> impl Iterator<Item = u32> {
        self.best.iter().map(|&vertex| self.vertices[vertex as usize])
    }

    pub fn prices(&self) -> impl Iterator<Item = PricedClique> {
        let priced = self.dual.prices.iter().enumerate().filter(|(_, price)| **price > 0);
        priced.map(|(clique, &price)| PricedClique {
            number: self.cliques[clique],
            members: self.problem.cliques[clique].iter().map(|&vertex| self.vertices[vertex as usize]).collect(),
            price,
        })
    }

    fn worth(&self, solution: &[u32]) -> i128 {
        solution.iter().map(|&vertex| self.problem.weights[vertex as usize]).sum()
    }

    fn consider(&mut self, solution: Vec<u32>) {
        let value = self.worth(&solution);
        if value > self.value {
            self.value = value;
            self.best = solution;
        }
    }

    fn anneal(&self, round: u32, target: i128, control: &Control) -> Vec<u32> {
        let moves = (FIRST_MOVES * self.vertices.len() as u64) << round.min(MOST_DOUBLINGS_OF_MOVES);
        let (_, solution) =
            anneal(&self.problem, &self.cliques_of, &self.dual.prices, moves, target, round.into(), control);
        solution
    }

    /// One round. Gaining `slack` would reach a bound known from outside.
    pub fn work(&mut self, round: u32, slack: i128, request: Request, control: &Control) {
        if self.is_closed(request) {
            return;
        }
        let target = self.dual.bound().min(self.value + slack);
        match Phase::of(round) {
            Phase::FirstLook => {
                self.consider(self.anneal(round, target, control));
                if self.value < target {
                    self.sweep(QUICK_SWEEP_WORK, control);
                }
            }
            Phase::Relaxation => self.relax(Some(target), control),
            Phase::Branching => {
                self.branch_beside_annealing(round, target, request, control);
                let is_due = round >= LAST_SWEEP_ROUND || self.search.is_none();
                if is_due && !self.has_swept_last && self.value < target && !self.is_closed(request) {
                    self.has_swept_last = true;
                    self.sweep(LAST_SWEEP_WORK, control);
                }
            }
        }
        if self.is_closed(request) {
            self.search = None;
        }
    }

    /// Solves the relaxation of a component closed without it, in case its prices prove the optimum.
    pub fn seek_proof(&mut self, control: &Control) {
        if !self.is_relaxed && self.dual.bound() > self.value && self.vertices.len() <= MAX_PROOF_VERTICES {
            self.relax(None, control);
            self.search = None;
        }
    }

    /// The relaxation may outlast the time limit, so a spare thread anneals towards `target` meanwhile.
    /// What that finds depends on timing, and is used only if the time limit has indeed ended the run.
    fn relax(&mut self, target: Option<i128>, control: &Control) {
        if self.problem.cliques.items().len() > MAX_LP_ENTRIES {
            return;
        }
        let program = Arc::new(self.program());
        let memory = control.room() as f64;
        self.lacks_memory = !Tree::fits(&program, memory);
        if program.relaxation_bytes() > memory {
            return;
        }
        let is_done = Arc::new(AtomicBool::new(false));
        let solving = start_relaxation(program.clone(), is_done.clone(), control.inner());
        let has_spare_thread = rayon::current_num_threads() > 1;
        let found_meanwhile =
            target.filter(|_| has_spare_thread).and_then(|target| self.anneal_until(is_done, target, control));

        if let Some(relaxation) = solving.wait(control).flatten() {
            let dual = Dual::repaired(&self.problem, &self.cliques_of, relaxation.prices(&program));
            self.dual = std::mem::take(&mut self.dual).better(dual);
            self.is_relaxed = true;
            self.consider(relaxation.rounded(&program).unwrap_or_default());
            let tree = Tree::new(program.clone(), relaxation, memory, WORKING_BYTES as f64);
            self.search = tree.map(|tree| BranchAndBound { program, tree });
        }
        if let Some(found) = found_meanwhile.filter(|_| control.should_settle()) {
            self.consider(found);
        }
    }

    fn program(&self) -> Program {
        Program {
            weights: self.problem.weights.clone(),
            rows: self.problem.cliques.clone(),
            ranges: vec![Range::AT_MOST_ONE; self.cliques.len()],
            accepts: None,
        }
    }

    /// The best of ever longer runs. They aim past the target, so that none ends early and leaves the thread spinning.
    fn anneal_until(&self, is_done: Arc<AtomicBool>, target: i128, control: &Control) -> Option<Vec<u32>> {
        let meanwhile = control.impatient().settle_when(move || is_done.load(Ordering::Relaxed));
        let rounds = (2..).take_while(|_| !meanwhile.should_settle());
        rounds.map(|round| self.anneal(round, target + 1, &meanwhile)).max_by_key(|found| self.worth(found))
    }

    fn branch_beside_annealing(&mut self, round: u32, target: i128, request: Request, control: &Control) {
        let search = self.search.take();
        let to_beat = request.as_good_as(self.value);
        let nodes = FIRST_NODES << round.min(MOST_DOUBLINGS_OF_NODES);
        let (search, found) =
            rayon::join(|| search?.grow(nodes, to_beat, control), || self.anneal(round, target, control));
        self.consider(found);
        if let Some(BranchAndBound { tree, .. }) = &search {
            self.branchings = tree.branchings;
            self.consider(tree.best.clone().unwrap_or_default());
            self.searched_bound = tree.is_complete().then_some(to_beat.max(self.value));
        }
        self.search = search;
    }

    /// Closes the component by the frontier engine, if it is narrow enough.
    fn sweep(&mut self, most_work: f64, control: &Control) {
        let fits = self.problem.weights.iter().sum::<i128>() <= i64::MAX.into();
        let bytes = System::bytes(self.vertices.len(), self.cliques_of.items().len());
        if !fits || self.vertices.len() > MAX_LP_ENTRIES || bytes > control.room() as f64 || control.should_settle() {
            return;
        }
        let mut system = System { items: vec![Range::AT_MOST_ONE; self.cliques.len()], ..System::default() };
        for (vertex, claims) in self.cliques_of.iter().enumerate() {
            let taken = Choice { size: self.problem.weights[vertex] as i64, claims: claims.to_vec() };
            system.add_choices(self.problem.sites[vertex], vec![Choice::default(), taken]);
        }
        let reach = Reach { work: most_work, ..Reach::within(WORKING_BYTES) };
        if let Some(optima) = frontier::optima(&system, reach, &control.impatient()) {
            self.consider(optima.solutions.first().map(|values| chosen(values)).unwrap_or_default());
            self.searched_bound = Some(self.value);
        }
    }
}

fn start_relaxation(
    program: Arc<Program>,
    is_done: Arc<AtomicBool>,
    control: Control,
) -> Background<Option<Relaxation>> {
    Background::start(&program.clone(), move || {
        let relaxation = Relaxation::solve(&program, &control);
        is_done.store(true, Ordering::Relaxed);
        relaxation
    })
}
