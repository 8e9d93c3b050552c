//! The clique formulation in `microlp`: the relaxation for its prices, and branch and bound.
//!
//! The solver works in floating point, so its solutions are checked here and its prices made exact
//! elsewhere. It runs in slices, between which the control handle is asked.

use std::time::Duration;

use microlp::{
    ComparisonOp, OptimizationDirection, ResumeOptions, SolveOptions, SolveOutcome, TerminationReason, Variable,
};

use super::Problem;
use crate::model::Control;

/// The longest that the solver runs without a look at the control handle.
const SLICE: Duration = Duration::from_millis(100);

/// Weights are divided by this, to keep the solver's numbers near its tolerances.
fn unit(problem: &Problem) -> f64 {
    (problem.weights.iter().copied().max().unwrap_or(1) as f64 / 1e6).max(1.0)
}

/// The model, its variables, and the clique of each row.
fn formulate(problem: &Problem, integral: bool) -> (microlp::Problem, Vec<Variable>, Vec<usize>) {
    let (mut model, unit) = (microlp::Problem::new(OptimizationDirection::Maximize), unit(problem));
    let mut add =
        |weight: f64| if integral { model.add_binary_var(weight) } else { model.add_var(weight, (0.0, f64::INFINITY)) };
    let variables: Vec<Variable> = problem.weights.iter().map(|&weight| add(weight as f64 / unit)).collect();
    let rows: Vec<usize> = (0..problem.cliques.len()).filter(|&clique| problem.cliques[clique].len() > 1).collect();
    for &clique in &rows {
        model.add_constraint(
            problem.cliques[clique].iter().map(|&vertex| (variables[vertex as usize], 1.0)),
            ComparisonOp::Le,
            1.0,
        );
    }
    (model, variables, rows)
}

fn resume(outcome: SolveOutcome, nodes: Option<u64>) -> Option<SolveOutcome> {
    let mut options = ResumeOptions::default();
    (options.time_limit, options.node_limit) = (Some(SLICE), nodes);
    outcome.resume_with(options).ok()
}

/// The solver's vertices, if they are a solution.
fn rounded(problem: &Problem, solution: &microlp::Solution, variables: &[Variable]) -> Option<Vec<u32>> {
    let taken: Vec<bool> = variables.iter().map(|&variable| solution.var_value(variable) > 0.51).collect();
    let is_legal =
        problem.cliques.iter().all(|clique| clique.iter().filter(|&&vertex| taken[vertex as usize]).count() <= 1);
    is_legal.then(|| (0..taken.len() as u32).filter(|&vertex| taken[vertex as usize]).collect())
}

/// The relaxation's price for each clique, and the solution that rounding it gives.
pub fn relax(problem: &Problem, control: &Control) -> Option<(Vec<f64>, Vec<u32>)> {
    let (mut model, variables, rows) = formulate(problem, false);
    model.set_time_limit(SLICE);
    let mut outcome = model.solve().ok()?;
    while !outcome.is_optimal() {
        outcome = resume(Some(outcome).filter(|_| !control.should_settle())?, None)?;
    }
    let (solution, unit) = (outcome.solution()?, unit(problem));
    let mut prices = vec![0.0; problem.cliques.len()];
    rows.into_iter().zip(solution.duals()?).for_each(|(clique, price)| prices[clique] = price.abs() * unit);
    Some((prices, rounded(problem, solution, &variables).unwrap_or_default()))
}

/// A branch and bound under way.
pub struct Tree {
    outcome: SolveOutcome,
    variables: Vec<Variable>,
}

impl Tree {
    /// `None` here or in `grow` means that the solver has failed, and only local search is left.
    pub fn new(problem: &Problem, best: &[u32]) -> Option<Self> {
        let (model, variables, _) = formulate(problem, true);
        let mut start: Vec<(Variable, f64)> = variables.iter().map(|&variable| (variable, 0.0)).collect();
        best.iter().for_each(|&vertex| start[vertex as usize].1 = 1.0);
        let mut options = SolveOptions::default();
        (options.time_limit, options.node_limit, options.warm_start) = (Some(SLICE), Some(1), Some(start));
        Some(Self { outcome: model.solve_with(options).ok()?, variables })
    }

    /// Goes on until `nodes` nodes are solved in all.
    pub fn grow(mut self, nodes: u64, control: &Control) -> Option<Self> {
        while self.outcome.termination_reason() != TerminationReason::ProvenOptimal && !control.should_settle() {
            let Some(more) = nodes.checked_sub(self.outcome.stats().nodes_solved).filter(|&more| more > 0) else {
                break;
            };
            self.outcome = resume(self.outcome, Some(more))?;
        }
        Some(self)
    }

    pub fn best(&self, problem: &Problem) -> Option<Vec<u32>> {
        rounded(problem, self.outcome.solution()?, &self.variables)
    }

    /// Whether, as far as floating point can tell, nothing beats `value`.
    pub fn rules_out_better(&self, problem: &Problem, value: i128) -> bool {
        let bound = self.outcome.stats().best_bound.map(|bound| bound * unit(problem));
        bound.is_some_and(|bound| {
            bound < value as f64 + 0.999 || (self.outcome.is_optimal() && bound <= value as f64 * (1.0 + 1e-9))
        })
    }
}
