//! A system's solutions, numbered by a sweep.

use num_bigint::BigUint;
use qipan_model::{Control, Phrase, Result, Total, phrase};
use qipan_solver::frontier::{self, ByComponents, Measure, sparse};
use qipan_solver::system::System;
use qipan_solver::transfer;

use crate::emit::Model;

pub enum Ranked {
    /// The sweep holds the cells' values, in this order.
    ByCells(sparse::Ranking, Vec<u32>),
    /// It holds what each rule still needs.
    ByResiduals(transfer::Ranking),
}

impl Ranked {
    pub fn of(model: &Model, measure: Measure, control: &Control) -> Result<Self> {
        let Some(sweep) = model.sweep else { return Self::new(&model.system, measure, control) };
        let network = model.to_network(sweep, &Default::default(), control)?;
        let size = if let Total::Exactly(total) = model.source.subject.total() { Some(total) } else { None };
        transfer::Ranking::new(network, size, control).map(Self::ByResiduals)
    }

    pub fn new(system: &System, measure: Measure, control: &Control) -> Result<Self> {
        const WHAT: Phrase = phrase!("numbering all the solutions");
        control.reserve(System::bytes(system.len(), system.nogoods.items().len()), WHAT)?;
        if system.is_void() {
            return Ok(Self::ByCells(sparse::Ranking::new(system, measure, control)?, Vec::new()));
        }
        let ByComponents { order, states, .. } = frontier::by_components(system, control)?;
        control.reserve(states, WHAT)?;
        Ok(Self::ByCells(sparse::Ranking::new(&system.reordered(&order), measure, control)?, order))
    }

    pub fn total(&self) -> &BigUint {
        match self {
            Self::ByCells(ranking, _) => &ranking.total,
            Self::ByResiduals(ranking) => &ranking.total,
        }
    }

    /// Each variable's value in the solution of this number.
    pub fn values(&self, rank: &BigUint) -> Vec<u32> {
        match self {
            Self::ByCells(ranking, order) => ranking.solution_in(order, rank),
            Self::ByResiduals(ranking) => ranking.solution(rank),
        }
    }
}
