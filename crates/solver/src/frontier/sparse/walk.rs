//! The one loop that takes states and their counts through stages. Counts, rankings and strips all use it.
//!
//! Invariant: a state's count is the number of ways to reach it. Takes time linear in the arcs. Checked against
//! backtracking.

use std::sync::Arc;

use super::counts::{Arithmetic, Counts};
use super::layer::{Arcs, Layer};
use super::stage::Stage;
use super::walker::Walker;
use crate::frontier::Measure;
use qipan_core::Result;

/// The states between two stages, with their counts.
#[derive(Clone)]
pub struct Position {
    pub layer: Layer,
    pub counts: Counts,
}

/// A stage that has just been crossed.
pub struct Crossing<'a> {
    /// Counted from the start of this walk.
    pub number: usize,
    pub stage: &'a Arc<Stage>,
    pub arcs: Arc<Arcs>,
    /// The counts before it. Unless they are taken, the next stage reuses their memory.
    pub before: &'a mut Option<Counts>,
    pub after: &'a mut Position,
}

impl Position {
    pub fn start(bits: u32, measure: Measure, arithmetic: Arithmetic) -> Self {
        Self { layer: Layer::start(bits), counts: Counts::start(measure, arithmetic) }
    }

    /// Crosses each stage, which comes with whether it will come again, and shows it to `crossed`.
    pub fn walk<'s>(
        mut self,
        walker: &mut Walker,
        stages: impl IntoIterator<Item = (&'s Arc<Stage>, bool)>,
        mut crossed: impl FnMut(&mut Walker, Crossing) -> Result<()>,
    ) -> Result<Self> {
        let mut before: Option<Counts> = None;
        for (number, (stage, recurs)) in stages.into_iter().enumerate() {
            let spare = before.take().map(Counts::into_buffer).unwrap_or_default();
            let busy = self.counts.bytes() + size_of::<u64>() * spare.capacity();
            let arcs;
            (arcs, self.layer) = walker.advance(&self.layer, stage, recurs, busy)?;
            let counts = self.counts.advanced(&arcs, stage, spare, walker)?;
            before = Some(std::mem::replace(&mut self.counts, counts));
            crossed(walker, Crossing { number, stage, arcs, before: &mut before, after: &mut self })?;
        }
        Ok(self)
    }
}
