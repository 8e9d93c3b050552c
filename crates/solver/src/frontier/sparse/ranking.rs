//! Numbers the solutions from 0, and finds the one with any number.
//!
//! All layers are kept. Walking back from the end, the arcs into a state split its count into ranges,
//! and the number picks one. So a uniform number gives an exactly uniform solution.
//! Finding one takes time linear in the stages and their arcs into one state. Checked against the list of all
//! solutions.

use std::sync::Arc;

use num_bigint::BigUint;

use super::Sweep;
use super::counts::{Arithmetic, Counts, number};
use super::layer::Arcs;
use super::stage::Stage;
use super::walk::{Crossing, Position};
use super::walker::Walker;
use crate::frontier::Measure;
use qipan_core::{Control, Result};

pub struct Ranking {
    /// Each stage with its arcs and the counts before it.
    steps: Vec<(Arc<Stage>, Arc<Arcs>, Counts)>,
    /// The size of the solutions ranked; unused for the plain total.
    size: i64,
    pub total: BigUint,
}

impl Ranking {
    /// `Measure::BySize` ranks the solutions of exactly that size.
    pub fn new(sweep: &Sweep, measure: Measure, control: &Control) -> Result<Self> {
        Self::counted(sweep, measure, Arithmetic::Exact, control)
    }

    /// Ranks only two of the largest solutions, in less memory.
    pub fn of_two_largest(sweep: &Sweep, control: &Control) -> Result<Self> {
        Self::counted(sweep, Measure::Largest, Arithmetic::UpToTwo, control)
    }

    fn counted(sweep: &Sweep, measure: Measure, arithmetic: Arithmetic, control: &Control) -> Result<Self> {
        let mut steps = Vec::new();
        let start = Position::start(sweep.bits, measure, arithmetic);
        let keep = |walker: &mut Walker, Crossing { stage, arcs, before, .. }: Crossing| {
            if let Some(counts) = before.take() {
                // Arcs that an earlier step holds too are already paid for.
                walker.held += counts.bytes() + if Arc::strong_count(&arcs) > 2 { 0 } else { arcs.bytes() };
                steps.push((stage.clone(), arcs, counts));
            }
            control.check()
        };
        let Position { layer, counts } = start.walk(&mut Walker::new(sweep.bits, control), sweep.steps(), keep)?;
        let size = if let Measure::BySize(size) = measure { size as i64 } else { counts.largest().unwrap_or(0) };
        let total = if layer.len() == 0 { BigUint::ZERO } else { counts.get(0, size).map(number).unwrap_or_default() };
        Ok(Self { steps, size, total })
    }

    /// As `solution`, with the variables as they were before they were put in `order`.
    pub fn solution_in(&self, order: &[u32], rank: &BigUint) -> Vec<u32> {
        let mut values = vec![0; order.len()];
        for (&variable, value) in order.iter().zip(self.solution(rank)) {
            values[variable as usize] = value;
        }
        values
    }

    /// Each variable's value in the solution numbered `rank`, which is below the total.
    fn solution(&self, rank: &BigUint) -> Vec<u32> {
        let mut rank = rank.to_u64_digits();
        let mut state = 0;
        let mut size = self.size;
        let mut values = vec![0; self.steps.len()];
        for (value, (stage, arcs, counts)) in values.iter_mut().zip(&self.steps).rev() {
            for source in arcs.all_into(state) {
                let earlier = size - stage.size(source.label);
                if counts.get(source.state as usize, earlier).is_some_and(|count| !subtract(&mut rank, count)) {
                    *value = stage.branch(source.label).value;
                    state = source.state as usize;
                    size = earlier;
                    break;
                }
            }
        }
        values
    }
}

/// Takes `count` from `rank` if it is not the larger, and says whether it did.
fn subtract(rank: &mut Vec<u64>, count: &[u64]) -> bool {
    rank.resize(rank.len().max(count.len()), 0);
    let limb = |place: usize| count.get(place).copied().unwrap_or(0);
    if rank.iter().copied().rev().lt((0..rank.len()).rev().map(limb)) {
        return false;
    }
    let mut borrow = false;
    for (place, own) in rank.iter_mut().enumerate() {
        (*own, borrow) = own.borrowing_sub(limb(place), borrow);
    }
    true
}
