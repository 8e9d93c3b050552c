//! The work on one connected component, a round at a time.

use std::sync::{Arc, OnceLock};

use super::anneal::anneal;
use super::dual::Dual;
use super::linear::{self, Tree};
use super::{Problem, Request};
use crate::engine::frontier::sparse::Ranking;
use crate::engine::frontier::{self, Choice, Measure, System};
use crate::model::{Basis, Control, Groups};

/// A sweep is tried before anything else if it has at most 2^this states in all, reachable or not.
const QUICK_SWEEP_WORK: f64 = 22.0;
/// After the relaxation has left a gap, a sweep is tried up to this much.
const LAST_SWEEP_WORK: f64 = 40.0;
/// The memory that a sweep may try before it gives way. It is fixed so that results do not depend on the machine.
const SWEEP_BYTES: u64 = 96 << 20;
/// The first annealing run's moves for each vertex. Each round doubles it.
const FIRST_MOVES: u64 = 128;
/// The first round's branch-and-bound nodes. Each round doubles it.
const FIRST_NODES: u64 = 8;
/// Linear programs with more entries than this would outlast any time limit.
const MAX_LP_ENTRIES: usize = 200_000;
/// With more vertices than this, a proof is not sought for an optimum already known.
const MAX_PROOF_VERTICES: usize = 2_000;

pub struct Component {
    problem: Problem,
    cliques_of: Groups<u32>,
    /// The whole problem's numbers for the vertices and the cliques.
    vertices: Vec<u32>,
    cliques: Vec<u32>,
    best: (i128, Vec<u32>),
    dual: Dual,
    is_relaxed: bool,
    tree: Option<Tree>,
    pub closed: Option<Basis>,
}

impl Component {
    pub fn new(problem: Problem, vertices: Vec<u32>, cliques: Vec<u32>, start: Vec<u32>) -> Self {
        let cliques_of = problem.cliques.transposed(vertices.len());
        let dual = Dual::quick(&problem, &cliques_of);
        let mut component = Self {
            problem,
            cliques_of,
            vertices,
            cliques,
            best: (0, Vec::new()),
            dual,
            is_relaxed: false,
            tree: None,
            closed: None,
        };
        component.consider(start);
        component
    }

    pub fn value(&self) -> i128 {
        self.best.0
    }

    pub fn bound(&self) -> i128 {
        if self.closed == Some(Basis::ExactSearch) { self.value() } else { self.dual.bound() }
    }

    pub fn chosen(&self) -> impl Iterator<Item = u32> {
        self.best.1.iter().map(|&vertex| self.vertices[vertex as usize])
    }

    pub fn prices(&self) -> impl Iterator<Item = (u32, Vec<u32>, i128)> {
        let members =
            |clique: usize| self.problem.cliques[clique].iter().map(|&vertex| self.vertices[vertex as usize]).collect();
        let priced = self.dual.prices.iter().enumerate().filter(|(_, price)| **price > 0);
        priced.map(move |(clique, &price)| (self.cliques[clique], members(clique), price))
    }

    fn consider(&mut self, solution: Vec<u32>) {
        let value = solution.iter().map(|&vertex| self.problem.weights[vertex as usize]).sum();
        if value > self.best.0 {
            self.best = (value, solution);
        }
    }

    fn anneal(&self, round: u32, target: i128, control: &Control) -> (i128, Vec<u32>) {
        let moves = (FIRST_MOVES * self.vertices.len() as u64) << round.min(20);
        anneal(&self.problem, &self.cliques_of, &self.dual.prices, moves, target, round.into(), control)
    }

    /// One round. Gaining `slack` would reach a bound known from outside.
    pub fn work(&mut self, round: u32, slack: i128, request: Request, control: &Control) {
        let target = self.dual.bound().min(self.value() + slack);
        match round {
            _ if self.closed.is_some() => return,
            0 => {
                self.consider(self.anneal(round, target, control).1);
                if self.value() < target {
                    self.sweep(QUICK_SWEEP_WORK, control);
                }
            }
            1 => self.relax_beside_annealing(target, control),
            _ => {
                if round == 2 && self.is_relaxed {
                    self.tree = Tree::new(&self.problem, &self.best.1);
                }
                let tree = self.tree.take();
                let nodes = FIRST_NODES << round.min(40);
                let (tree, found) = rayon::join(|| tree?.grow(nodes, control), || self.anneal(round, target, control));
                self.consider(found.1);
                self.consider(tree.as_ref().and_then(|tree| tree.best(&self.problem)).unwrap_or_default());
                self.closed = tree
                    .as_ref()
                    .filter(|tree| tree.rules_out_better(&self.problem, self.value()))
                    .map(|_| Basis::FloatingPointSearch);
                self.tree = tree.filter(|_| self.closed.is_none());
                if self.closed.is_none() && self.value() < target && (round == 6 || (round == 2 && !self.is_relaxed)) {
                    self.sweep(LAST_SWEEP_WORK, control);
                }
            }
        }
        if self.value() == self.dual.bound() {
            self.closed = Some(Basis::ExactSearch);
        } else if request.reaches(self.value(), self.dual.bound()) {
            self.closed = self.closed.or(Some(Basis::FloatingPointSearch));
        }
    }

    /// The relaxation may outlast the time limit, and is slow to stop. So it runs on a spare thread,
    /// where it can be left behind, while this one anneals. What that finds depends on timing, and is
    /// used only if the time limit has indeed ended the run.
    fn relax_beside_annealing(&mut self, target: i128, control: &Control) {
        if self.problem.cliques.items().len() > MAX_LP_ENTRIES {
            return;
        } else if self.vertices.len() <= MAX_PROOF_VERTICES / 4 || rayon::current_num_threads() == 1 {
            return self.adopt(linear::relax(&self.problem, control));
        }
        let relaxation = Arc::new(OnceLock::new());
        let (problem, own, result) = (self.problem.clone(), control.inner(), relaxation.clone());
        rayon::spawn(move || _ = result.set(linear::relax(&problem, &own)));
        let (outer, result) = (control.clone(), relaxation.clone());
        let meanwhile = control.inner().settle_when(move || result.get().is_some() || outer.should_settle());
        let anneal = |round| {
            let found = self.anneal(round, target + 1, &meanwhile);
            // If no thread was spare, the relaxation is still in this one's queue.
            rayon::yield_local();
            found
        };
        let spare = (2..).take_while(|_| !meanwhile.should_settle()).map(anneal).max_by_key(|found| found.0);
        self.adopt(relaxation.get().cloned().flatten());
        self.consider(spare.filter(|_| control.should_settle()).unwrap_or_default().1);
    }

    fn adopt(&mut self, relaxation: Option<(Vec<f64>, Vec<u32>)>) {
        if let Some((prices, solution)) = relaxation {
            let dual = Dual::rounded(&self.problem, &self.cliques_of, &prices);
            self.dual = std::mem::take(&mut self.dual).better(dual);
            self.is_relaxed = true;
            self.consider(solution);
        }
    }

    /// Solves the relaxation of a component closed without it, in case its prices prove the optimum.
    pub fn seek_proof(&mut self, control: &Control) {
        if !self.is_relaxed && self.dual.bound() > self.value() && self.vertices.len() <= MAX_PROOF_VERTICES {
            self.adopt(linear::relax(&self.problem, control));
        }
    }

    /// Closes the component by the frontier engine, if it is narrow enough.
    fn sweep(&mut self, most_work: f64, control: &Control) {
        if self.problem.weights.iter().sum::<i128>() > i64::MAX.into()
            || self.cliques_of.items().len() > 8 * MAX_LP_ENTRIES
        {
            return;
        }
        let mut system = System { items: vec![false; self.cliques.len()], ..System::default() };
        for (vertex, claims) in self.cliques_of.iter().enumerate() {
            let taken = Choice { size: self.problem.weights[vertex] as i64, claims: claims.to_vec() };
            system.add_choices(self.problem.sites[vertex], vec![Choice::default(), taken]);
        }
        let (ordered, order, profile) = frontier::narrowest(&system, false);
        let budget = control.impatient().with_memory(SWEEP_BYTES.min(control.memory()));
        if profile.work <= most_work
            && let Ok(ranking) = Ranking::new(&ordered, Measure::Largest, &budget)
        {
            let values = ranking.solution(&0u8.into());
            self.consider(
                order.into_iter().zip(values).filter(|&(_, value)| value == 1).map(|(vertex, _)| vertex).collect(),
            );
            self.closed = Some(Basis::ExactSearch);
        }
    }
}
