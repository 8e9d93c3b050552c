//! A system's solutions, numbered by a sweep.

use num_bigint::BigUint;

use crate::engine::frontier::sparse::Ranking;
use crate::engine::frontier::{self, ByComponents, Measure, System};
use crate::model::{Control, Phrase, Result, phrase};

pub struct Ranked {
    ranking: Ranking,
    order: Vec<u32>,
}

impl Ranked {
    pub fn new(system: &System, measure: Measure, control: &Control) -> Result<Self> {
        const WHAT: Phrase = phrase!("numbering all the solutions");
        control.reserve(System::bytes(system.len(), system.nogoods.items().len()), WHAT)?;
        if system.is_void() {
            return Ok(Self { ranking: Ranking::new(system, measure, control)?, order: Vec::new() });
        }
        let ByComponents { order, states, .. } = frontier::by_components(system, control)?;
        control.reserve(states, WHAT)?;
        Ok(Self { ranking: Ranking::new(&system.reordered(&order), measure, control)?, order })
    }

    pub fn total(&self) -> &BigUint {
        &self.ranking.total
    }

    /// Each variable's value in the solution of this number.
    pub fn values(&self, rank: &BigUint) -> Vec<u32> {
        self.ranking.solution_in(&self.order, rank)
    }
}
