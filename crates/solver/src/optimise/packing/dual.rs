//! Prices on cliques that pay for every vertex. Their sum bounds any solution, in exact arithmetic.
//!
//! Invariant: no vertex outweighs its cliques' prices. A repair takes time near linear in the cliques' entries. Checked
//! by `verify`.

use qipan_core::{Control, Result};

use super::Packing;

fn cheaper(prices: Vec<i128>, others: Vec<i128>) -> Vec<i128> {
    std::cmp::min_by_key(prices, others, |prices| prices.iter().sum::<i128>())
}

impl Packing {
    /// Raises `prices` until every vertex is paid for, in the clique that `pick` chooses for it
    /// from its cliques and the amounts still owed.
    fn completed(&self, mut prices: Vec<i128>, pick: impl Fn(&[u32], &[i128]) -> u32) -> Vec<i128> {
        let mut owed = self.program.profits(&prices);
        for (vertex, cliques) in self.cliques_of().iter().enumerate() {
            let debt = owed[vertex];
            if debt > 0 {
                let clique = pick(cliques, &owed) as usize;
                prices[clique] += debt;
                for &member in &self.program.rows[clique] {
                    owed[member as usize] -= debt;
                }
            }
        }
        prices
    }

    /// The best of a few quick covers: by each vertex's first clique, its second and so on, which on
    /// a board are its lines in one direction, and by the clique that serves the most vertices.
    pub(super) fn quick_prices(&self, control: &Control) -> Result<Vec<i128>> {
        let zeros = || vec![0; self.program.rows.len()];
        let served = |&clique: &u32, owed: &[i128]| {
            self.program.rows[clique as usize].iter().filter(|&&member| owed[member as usize] > 0).count()
        };
        let fullest = |cliques: &[u32], owed: &[i128]| {
            cliques.iter().copied().max_by_key(|clique| served(clique, owed)).unwrap_or_default()
        };
        let mut best = self.completed(zeros(), fullest);
        for rank in 0..4 {
            control.check_after(self.sites.len())?;
            best = cheaper(best, self.completed(zeros(), |cliques, _| cliques[rank.min(cliques.len() - 1)]));
        }
        Ok(best)
    }

    /// The better of some known prices and a relaxation's, which may fall a little short.
    pub(in crate::optimise) fn better_prices(&self, known: Option<Vec<i128>>, relaxed: Vec<i128>) -> Vec<i128> {
        let repaired = self.completed(relaxed, |cliques, _| cliques[0]);
        if let Some(known) = known { cheaper(known, repaired) } else { repaired }
    }
}
