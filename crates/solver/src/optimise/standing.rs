//! What is known so far: the best solution, and a bound on all the others.
//!
//! Invariant: the value never falls, and the bound never rises. An update copies one solution. Checked through the
//! optimiser.

use std::sync::Arc;

use super::Problem;
use super::problem::Form;

#[derive(Clone)]
pub struct Standing {
    problem: Arc<Problem>,
    /// Each variable's value.
    pub best: Option<Vec<u32>>,
    /// The best solution's, or else just below any that is of interest.
    pub value: i128,
    pub bound: i128,
    /// A solution that does not count, as it is known already.
    pub excluded: Option<Vec<u32>>,
    /// Another optimum, or that there is none, if a method has happened to show it.
    pub second: Option<Option<Vec<u32>>>,
}

/// The values of 0–1 variables, from those that are 1.
pub fn values_of(chosen: &[u32], len: usize) -> Vec<u32> {
    let mut values = vec![0; len];
    for &variable in chosen {
        values[variable as usize] = 1;
    }
    values
}

impl Standing {
    pub(super) fn new(problem: &Arc<Problem>, ceiling: Option<i128>) -> Self {
        let lowest: i128 = problem.weights.iter().map(|&weight| weight.min(0)).sum();
        let highest: i128 = problem.weights.iter().map(|&weight| weight.max(0)).sum();
        let is_void = matches!(&problem.form, Form::System(system) if system.is_void());
        let bound = if is_void { lowest - 1 } else { highest.min(ceiling.unwrap_or(highest)) };
        let mut standing =
            Self { problem: problem.clone(), best: None, value: lowest - 1, bound, excluded: None, second: None };
        if problem.packing().is_some() {
            standing.offer_chosen(&[]);
        }
        standing
    }

    pub(super) fn for_a_second(&self) -> Self {
        Self { best: None, value: self.value - 1, bound: self.value, excluded: self.best.clone(), ..self.clone() }
    }

    /// Only a solution worth more than this is of interest.
    pub fn to_beat(&self) -> i128 {
        let margin = if self.best.is_some() { self.problem.tolerance * self.value.abs() as f64 } else { 0.0 };
        self.value + margin as i128
    }

    /// Whether the best is optimal or, if there is none, whether there is no solution.
    pub fn is_closed(&self) -> bool {
        self.bound <= self.to_beat()
    }

    pub fn offer(&mut self, values: Vec<u32>) {
        let value = self.problem.weights.iter().zip(&values).map(|(weight, &value)| weight * i128::from(value)).sum();
        if value > self.value && self.excluded.as_ref() != Some(&values) {
            self.value = value;
            self.best = Some(values);
        }
    }

    pub fn offer_chosen(&mut self, chosen: &[u32]) {
        self.offer(self.values(chosen));
    }

    /// For a method that has found these optima, of which it would have shown two.
    pub fn settle(&mut self, optima: Vec<Vec<u32>>) {
        for optimum in &optima {
            self.offer(optimum.clone());
        }
        self.close();
        if self.excluded.is_none() {
            self.second = Some(optima.into_iter().find(|optimum| self.best.as_ref() != Some(optimum)));
        }
    }

    /// The values of the variables, if just these are 1.
    pub fn values(&self, chosen: &[u32]) -> Vec<u32> {
        values_of(chosen, self.problem.len())
    }

    pub fn lower_bound_to(&mut self, bound: i128) {
        self.bound = self.bound.min(bound);
    }

    /// For a method that has shown that nothing beats the best.
    pub fn close(&mut self) {
        self.lower_bound_to(self.to_beat());
    }

    pub(super) fn merge(&mut self, other: Self) {
        self.lower_bound_to(other.bound.max(other.value));
        if other.value > self.value || other.second.is_some() {
            *self = Self { bound: self.bound, ..other };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_merge_keeps_the_better_solution_and_the_lower_bound() {
        let problem = Arc::new(Problem::new(Default::default(), vec![1, 2, 4]));
        let standing = |values: [u32; 3], bound| {
            let mut standing = Standing::new(&problem, Some(bound));
            standing.offer(values.to_vec());
            standing
        };
        let worse = standing([1, 0, 0], 5);
        let better = standing([0, 0, 1], 6);
        for (mut own, other) in [(worse.clone(), better.clone()), (better, worse)] {
            own.merge(other);
            assert_eq!((own.best, own.value, own.bound), (Some(vec![0, 0, 1]), 4, 5));
        }
    }
}
