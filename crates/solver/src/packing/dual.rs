//! Prices on cliques that pay for every vertex. Their sum bounds any solution, in exact arithmetic.
//!
//! Invariant: no vertex outweighs its cliques' prices. A repair takes time near linear in the cliques' entries. Checked
//! by `verify`.

use super::Problem;
use crate::linear::SCALE;
use qipan_core::{Control, Groups, Result};

#[derive(Default)]
pub struct Dual {
    pub prices: Vec<i128>,
    total: i128,
}

impl Dual {
    /// Raises `prices` until every vertex is paid for, in the clique that `pick` chooses for it
    /// from its cliques and the amounts still owed.
    fn completed(
        problem: &Problem,
        cliques_of: &Groups<u32>,
        mut prices: Vec<i128>,
        pick: impl Fn(&[u32], &[i128]) -> u32,
    ) -> Self {
        let paid = |cliques: &[u32]| cliques.iter().map(|&clique| prices[clique as usize]).sum::<i128>();
        let mut owed: Vec<i128> = problem
            .weights
            .iter()
            .zip(cliques_of.iter())
            .map(|(weight, cliques)| weight * SCALE - paid(cliques))
            .collect();
        for vertex in 0..owed.len() {
            let debt = owed[vertex];
            if debt > 0 {
                let clique = pick(&cliques_of[vertex], &owed) as usize;
                prices[clique] += debt;
                for &member in &problem.cliques[clique] {
                    owed[member as usize] -= debt;
                }
            }
        }
        Self { total: prices.iter().sum(), prices }
    }

    /// The best of a few quick covers: by each vertex's first clique, its second and so on, which on
    /// a board are its lines in one direction, and by the clique that serves the most vertices.
    pub fn quick(problem: &Problem, cliques_of: &Groups<u32>, control: &Control) -> Result<Self> {
        let zeros = || vec![0; problem.cliques.len()];
        let served = |&clique: &u32, owed: &[i128]| {
            problem.cliques[clique as usize].iter().filter(|&&member| owed[member as usize] > 0).count()
        };
        let fullest = |cliques: &[u32], owed: &[i128]| {
            cliques.iter().copied().max_by_key(|clique| served(clique, owed)).unwrap_or_default()
        };
        let mut best = Self::completed(problem, cliques_of, zeros(), fullest);
        for rank in 0..4 {
            control.check_after(problem.weights.len())?;
            best = best.better(Self::completed(problem, cliques_of, zeros(), |cliques, _| {
                cliques[rank.min(cliques.len() - 1)]
            }));
        }
        Ok(best)
    }

    /// From prices that may fall a little short, as a floating-point solver's do.
    pub fn repaired(problem: &Problem, cliques_of: &Groups<u32>, prices: Vec<i128>) -> Self {
        Self::completed(problem, cliques_of, prices, |cliques, _| cliques[0])
    }

    pub fn better(self, other: Self) -> Self {
        if other.total < self.total { other } else { self }
    }

    pub fn bound(&self) -> i128 {
        self.total / SCALE
    }
}
