//! A system's solutions, numbered by a sweep.

use num_bigint::BigUint;
use qipan_model::{Control, Phrase, Result, Total, phrase};
use qipan_solver::frontier::sparse::{Ranking, Sweep};
use qipan_solver::frontier::{self, ByComponents, Measure};
use qipan_solver::system::System;

use crate::emit::Model;

pub struct Ranked {
    ranking: Ranking,
    /// Of the variables in the sweep.
    order: Vec<u32>,
}

impl Ranked {
    pub fn new(model: &Model, measure: Measure, control: &Control) -> Result<Self> {
        const WHAT: Phrase = phrase!("numbering all the solutions");
        let system = &model.system;
        control.reserve(System::bytes(system.len(), system.nogoods.items().len()), WHAT)?;
        let (sweep, order) = match model.sweep {
            _ if system.is_void() => (Sweep::new(system, control)?, Vec::new()),
            Some(direction) => {
                let order = frontier::by_lines_in_components(system, direction.sideways).items().to_vec();
                let total = Some(model.source.subject.total()).filter(|total| matches!(total, Total::Exactly(_)));
                let total = total.unwrap_or(Total::Any);
                (Sweep::of_residuals(&system.reordered(&order), total, &mut Default::default(), control)?, order)
            }
            None => {
                let ByComponents { order, states, .. } = frontier::by_components(system, control)?;
                control.reserve(states, WHAT)?;
                (Sweep::new(&system.reordered(&order), control)?, order)
            }
        };
        Ok(Self { ranking: Ranking::new(&sweep, measure, control)?, order })
    }

    pub fn total(&self) -> &BigUint {
        &self.ranking.total
    }

    /// Each variable's value in the solution of this number.
    pub fn values(&self, rank: &BigUint) -> Vec<u32> {
        self.ranking.solution_in(&self.order, rank)
    }
}
