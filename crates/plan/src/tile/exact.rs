//! The exact methods for a packing of tiles, in turn: a quick search by exact cover, a sweep where narrow, and a long search.

use std::ops::ControlFlow;
use std::sync::Arc;

use qipan_model::{Algorithm, Control, Options, Range, Result};
use qipan_solver::exact_cover::{DancingCells, End, Problem};
use qipan_solver::frontier::{self, Reach};
use qipan_solver::job::Monitor;
use qipan_solver::optimise::Standing;

use super::MAX_GAPS;
use super::laying::Laying;
use crate::emit::Layouts;

/// Steps for the quick search, and more for each entry of an option.
const QUICK_WORK: u64 = 1 << 23;
const QUICK_WORK_PER_ENTRY: u64 = 64;
const LONG_WORK: u64 = 1 << 29;
/// What a sweep may try before it gives way: its memory, its frontier and its options.
const SWEEP_BYTES: u64 = 192 << 20;
const SWEEP_BITS: f64 = 48.0;
const SWEEP_OPTIONS: usize = 1 << 20;

impl Laying<'_> {
    /// They all have their turn in the first round.
    pub fn search_in_turn(
        &self,
        round: u32,
        standing: &mut Standing,
        options: &Options,
        control: &Control,
    ) -> Result<()> {
        if round > 0 {
            return Ok(());
        }
        let entries = self.layouts.problem.options.items().len() as u64;
        self.dance(standing, QUICK_WORK + QUICK_WORK_PER_ENTRY * entries, !options.value_only, control)?;
        if !standing.is_closed() && options.algorithm == Algorithm::Auto {
            self.sweep(standing, control);
        }
        let suits_search =
            self.worth.tile.tiles.once || standing.excluded.is_some() || options.algorithm == Algorithm::Dlx;
        let is_unlimited = suits_search && self.has_few_gaps(standing) && self.most_cells(standing) == self.open();
        self.dance(standing, if is_unlimited { u64::MAX } else { LONG_WORK }, false, control)
    }

    fn has_few_gaps(&self, standing: &Standing) -> bool {
        !standing.is_closed() && !self.worth.weights.is_given() && self.open() - self.most_cells(standing) <= MAX_GAPS
    }

    /// Looks for a packing that reaches the bound, and lowers that for as long as it shows that there is none.
    /// With `wants_second`, it goes on after a full tiling.
    fn dance(&self, standing: &mut Standing, work: u64, wants_second: bool, control: &Control) -> Result<()> {
        let tiles = self.layouts.problem.options.len() as u32;
        while self.has_few_gaps(standing) {
            control.check_after(tiles as usize)?;
            let cells = self.most_cells(standing);
            let gaps = self.open() - cells;
            let wanted = if (gaps == 0 && wants_second) || standing.excluded.is_some() { 2 } else { 1 };
            let mut found: Vec<Vec<u32>> = Vec::new();
            let keep = |solution: &[u32]| {
                found.push(standing.values(&self.tiles_of(solution)));
                if found.len() < wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            };
            let mut search = DancingCells::new(Arc::new(self.with_gaps(cells))).with_gaps(tiles, gaps);
            match search.run(work, &Monitor::alone(control), keep) {
                Ok(End::Exhausted) if found.is_empty() => self.rule_out(cells, standing),
                Ok(end) if end == End::Exhausted || found.len() == 2 => standing.settle(found),
                outcome => {
                    found.into_iter().for_each(|values| standing.offer(values));
                    return outcome.map(drop);
                }
            }
        }
        Ok(())
    }

    /// If only so many cells are covered, each gets one more option, which leaves it bare.
    fn with_gaps(&self, cells: usize) -> Problem {
        let mut problem = self.layouts.problem.clone();
        if cells < self.open() {
            let uses_every_copy = self.worth.tile.tiles.supply() == cells;
            problem.primary = if uses_every_copy { problem.items } else { self.open() };
            for cell in 0..self.open() as u32 {
                problem.options.push([(cell, 0)]);
            }
        }
        problem
    }

    /// With a variable for each cell, which needs far fewer stages than the optimiser's one for each option.
    fn sweep(&self, standing: &mut Standing, control: &Control) {
        if control.should_stop() || self.layouts.problem.options.len() > SWEEP_OPTIONS {
            return;
        }
        let worths = self.worth.of_options(self.layouts);
        if worths.iter().map(|worth| worth.abs()).sum::<i128>() > i64::MAX.into() {
            return;
        }
        let (mut system, starting) = self.layouts.system(|option| worths[option as usize] as i64);
        system.items.fill(Range::AT_MOST_ONE);
        if let Some(optima) =
            frontier::optima(&system, Reach { bits: SWEEP_BITS, ..Reach::within(SWEEP_BYTES) }, control)
        {
            standing
                .settle(optima.iter().map(|values| standing.values(&Layouts::options(&starting, values))).collect());
        }
    }
}
