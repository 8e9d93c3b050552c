//! The optimiser's linear relaxation, and the prices that prove its bound.
//!
//! Invariant: a bound is worked out from the prices in integers. Takes the time of the simplex method, once. Checked by
//! `verify`.

use std::sync::{Arc, Weak};

use qipan_core::Control;

use super::{Optimiser, Presolve, Standing};
use crate::linear::{Background, MAX_ENTRIES, Relaxation, Tree};

/// With more variables than this, no relaxation is solved just for a proof.
const MAX_PROOF_VARIABLES: usize = 2_000;

impl Optimiser {
    /// The best known for each of the program's rows. With `may_relax`, they are worked out now if the search did without.
    /// After a stop, they may lower the bound.
    pub fn prices(&mut self, may_relax: bool, control: &Control) -> Option<Vec<i128>> {
        let prices = self.best_prices(may_relax, control)?;
        self.standing.lower_bound_to(self.bound_by(&prices)?);
        Some(prices)
    }

    /// What prices on the program's rows prove.
    pub fn bound_by(&self, prices: &[i128]) -> Option<i128> {
        let program = self.program.as_ref()?;
        Some(self.presolve.done().map_or_else(|| program.bound(prices), |presolved| presolved.bound(program, prices)))
    }

    fn best_prices(&mut self, may_relax: bool, control: &Control) -> Option<Vec<i128>> {
        let program = self.program.clone()?;
        let is_small = program.weights.len() <= MAX_PROOF_VARIABLES;
        if !matches!(self.presolve, Presolve::Off) {
            let is_worthwhile = self.presolve.done().is_some() || (may_relax && is_small);
            let (presolved, _) = is_worthwhile.then(|| self.presolved(control).ok()?)??;
            return Some(presolved.prices(&program, may_relax, control));
        }
        let is_proved = self.prices.as_ref().is_some_and(|prices| program.bound(prices) <= self.standing.to_beat());
        if may_relax && is_small && !is_proved && !self.prover.is_relaxed {
            // The answer has been given, so only the prices are of interest.
            let standing = self.standing.clone();
            self.relax(control);
            self.standing = standing;
            self.prover.drop_tree();
        }
        self.prices.clone()
    }

    /// A packing's cliques of these numbers, as its prices mean them.
    pub fn cliques(&self, numbers: impl Iterator<Item = usize>) -> Vec<Vec<u32>> {
        let Some((program, presolved)) = self.program.as_ref().zip(self.presolve.done()) else { return Vec::new() };
        presolved.restored(numbers.map(|number| &program.rows[number]))
    }

    pub(super) fn relax(&mut self, control: &Control) {
        self.prover.is_relaxed = true;
        let Some(program) = self.program.clone().filter(|own| own.rows.items().len() <= MAX_ENTRIES) else { return };
        let room = control.room() as f64;
        self.prover.lacks_memory = !Tree::fits(&program, room);
        if program.relaxation_bytes() > room {
            return;
        }
        // The job holds this until it ends, however it ends.
        let is_running = Arc::new(());
        let watched = Arc::downgrade(&is_running);
        let solving = Background::start(&program, {
            let (program, control) = (program.clone(), control.inner());
            move || {
                let _held = is_running;
                Relaxation::solve(&program, &control)
            }
        });
        let meanwhile = self.anneal_while(watched, control);
        if let Some(relaxation) = solving.wait(control).flatten() {
            let mut prices = relaxation.prices(&program);
            if let Some(packing) = self.problem.packing() {
                prices = packing.better_prices(self.prices.take(), prices);
            }
            self.standing.lower_bound_to(program.bound(&prices));
            self.prices = Some(prices);
            if let Some(rounded) = relaxation.rounded(&program) {
                self.standing.offer_chosen(&rounded);
            }
            self.prover.start_tree(program, relaxation, room);
        }
        if control.should_settle() {
            self.standing.merge(meanwhile);
        }
    }

    /// The relaxation may outlast the time limit, so a spare thread anneals a packing meanwhile.
    /// What that finds depends on timing, and may be used only if the time limit has indeed ended the run.
    fn anneal_while(&self, job: Weak<()>, control: &Control) -> Standing {
        let mut standing = self.standing.clone();
        let Some(packing) = self.problem.packing().filter(|_| rayon::current_num_threads() > 1) else {
            return standing;
        };
        let meanwhile = control.impatient().settle_when(move || job.strong_count() == 0);
        for round in 2.. {
            if meanwhile.should_settle() || standing.is_closed() {
                break;
            }
            let prices = self.prices.as_deref().unwrap_or_default();
            standing.offer_chosen(&packing.anneal(prices, round, standing.bound, &meanwhile));
        }
        standing
    }
}
