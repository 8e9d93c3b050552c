//! The exact methods for tiles, in turn: a quick search by exact cover, a sweep where narrow, and a long search.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::MAX_GAPS;
use super::worth::Worth;
use crate::emit::Layouts;
use qipan_model::{Algorithm, Control, Options, Range};
use qipan_solver::exact_cover::{DancingCells, End, Problem};
use qipan_solver::frontier::{self, Reach};
use qipan_solver::job::Monitor;

/// Steps for the quick search, and more for each entry of an option.
const QUICK_WORK: u64 = 1 << 23;
const QUICK_WORK_PER_ENTRY: u64 = 64;
const LONG_WORK: u64 = 1 << 29;
/// What a sweep may try before it gives way: its memory, its frontier and its options.
const SWEEP_BYTES: u64 = 192 << 20;
const SWEEP_BITS: f64 = 48.0;
const SWEEP_OPTIONS: usize = 1 << 20;

pub struct ExactMethods<'a> {
    pub worth: Worth<'a>,
    pub layouts: &'a Layouts,
    pub options: &'a Options,
}

/// What they have settled.
pub struct Findings {
    /// Up to two optimal solutions.
    pub optima: Vec<Vec<u32>>,
    /// Whether there is no further optimum.
    pub are_all: bool,
    /// No packing covers more cells.
    pub most_cells: usize,
}

impl ExactMethods<'_> {
    /// No packing covers more than `most_cells`.
    pub fn run(&self, most_cells: usize, control: &Control) -> Findings {
        let mut findings = Findings { optima: Vec::new(), are_all: false, most_cells };
        let entries = self.layouts.problem.options.items().len() as u64;
        self.search(&mut findings, QUICK_WORK + QUICK_WORK_PER_ENTRY * entries, control);
        if !self.is_settled(&findings) && self.options.algorithm == Algorithm::Auto {
            self.sweep(&mut findings, control);
        }
        if !self.is_settled(&findings) {
            let suits_search =
                self.worth.tile.tiles.once || !findings.optima.is_empty() || self.options.algorithm == Algorithm::Dlx;
            let work = if self.gaps(&findings) == 0 && suits_search { u64::MAX } else { LONG_WORK };
            self.search(&mut findings, work, control);
        }
        findings
    }

    /// The cells that must stay bare.
    fn gaps(&self, findings: &Findings) -> usize {
        self.layouts.cells.len() - findings.most_cells
    }

    /// A full tiling needs a second solution, to tell whether it is unique.
    fn wanted(&self, findings: &Findings) -> usize {
        if self.gaps(findings) == 0 && !self.options.value_only { 2 } else { 1 }
    }

    fn is_settled(&self, findings: &Findings) -> bool {
        findings.are_all || findings.optima.len() >= self.wanted(findings)
    }

    /// Looks for packings of `most_cells`, lowering that for as long as it proves there is none.
    fn search(&self, findings: &mut Findings, work: u64, control: &Control) {
        let tile_options = self.layouts.problem.options.len() as u32;
        while !self.worth.weights.is_given() && self.gaps(findings) <= MAX_GAPS {
            if control.check_after(tile_options as usize).is_err() {
                return;
            }
            let wanted = self.wanted(findings);
            let mut found = Vec::new();
            let keep = |solution: &[u32]| {
                found.push(solution.iter().copied().filter(|&option| option < tile_options).collect());
                if found.len() < wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            };
            let problem = Arc::new(self.problem_with_gaps(findings));
            let end = DancingCells::new(problem).with_gaps(tile_options, self.gaps(findings)).run(
                work,
                &Monitor::alone(control),
                keep,
            );
            let is_exhausted = matches!(end, Ok(End::Exhausted));
            if !found.is_empty() {
                findings.optima = found;
                findings.are_all = is_exhausted;
            }
            if !findings.optima.is_empty() || !is_exhausted {
                return;
            }
            findings.most_cells -= self.worth.tile.tiles.unit();
        }
    }

    /// If cells must stay bare, each gets one more option, which leaves it so.
    fn problem_with_gaps(&self, findings: &Findings) -> Problem {
        let open = self.layouts.cells.len();
        let mut problem = self.layouts.problem.clone();
        if self.gaps(findings) > 0 {
            let uses_every_copy = self.worth.tile.tiles.supply() == findings.most_cells;
            problem.primary = if uses_every_copy { problem.items } else { open };
            for cell in 0..open as u32 {
                problem.options.push([(cell, 0)]);
            }
        }
        problem
    }

    /// Finds the optimum by the frontier engine, if the board is narrow enough.
    fn sweep(&self, findings: &mut Findings, control: &Control) {
        if control.should_stop() {
            return;
        }
        let worths = self.worth.of_options(self.layouts);
        let fits = worths.iter().map(|worth| worth.abs()).sum::<i128>() <= i64::MAX.into();
        if !fits || worths.len() > SWEEP_OPTIONS {
            return;
        }
        let (mut system, starting) = self.layouts.system(|option| worths[option as usize] as i64);
        system.items.fill(Range::AT_MOST_ONE);
        let reach = Reach { bits: SWEEP_BITS, ..Reach::within(SWEEP_BYTES) };
        if let Some(optima) = frontier::optima(&system, reach, control) {
            findings.optima = optima.solutions.iter().map(|values| Layouts::options(&starting, values)).collect();
            findings.are_all = optima.are_all;
            findings.most_cells = findings.optima[0].iter().map(|&option| self.layouts.tile(option).len()).sum();
        }
    }
}
