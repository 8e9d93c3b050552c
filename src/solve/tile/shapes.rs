//! Any shapes: exact cover for a tiling or a near one, a sweep where narrow, and else the packing engine.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::worth::Worth;
use super::{large, obstacle};
use crate::engine::exact_cover::{End, Problem, Search};
use crate::engine::frontier::{self, Reach};
use crate::engine::job::Pace;
use crate::engine::packing;
use crate::model::{
    Algorithm, Answer, Basis, Control, Explanation, Groups, Number, Options, Phrase, Proof, Range, Result, Solution,
    Status, Terrain, Tile, phrase,
};
use crate::solve::emit::Layouts;
use crate::solve::models::{Incumbent, Weights, priced};
use crate::solve::{Plan, Planned, refuse_forced};

const MODEL: Phrase = phrase!("exact cover: cells are items, and each way to lay a tile is an option");
const METHOD: Phrase =
    phrase!("simple obstacles, then dancing cells, a frontier sweep where narrow, and annealing with branch and bound");
const TIME: Phrase = phrase!("exponential at worst; the time limit gives the best so far, with a bound");

/// Steps for a first look by exact cover, beyond a few for each option, and for a long one.
const QUICK_WORK: u64 = 1 << 23;
const LONG_WORK: u64 = 1 << 29;
/// Exact cover may leave at most this many cells bare; with more, it wanders.
pub const MAX_GAPS: usize = 24;
/// The memory that a sweep may try before it gives way, and the widest frontier worth trying.
const SWEEP_BYTES: u64 = 192 << 20;
const SWEEP_BITS: f64 = 48.0;
/// With more options than this, no linear program is tried for a proof of an optimum already known.
pub const MAX_PROOF_OPTIONS: usize = 2_000;

pub fn plan<'a>(tile: &'a Tile, weights: Weights<'a>, options: &'a Options) -> Planned<'a> {
    refuse_forced(options, phrase!("these tiles"))?;
    options.algorithm.require(&[Algorithm::Dlx])?;
    Ok(Box::new(Tiles { tile, weights, options }))
}

struct Tiles<'a> {
    tile: &'a Tile,
    weights: Weights<'a>,
    options: &'a Options,
}

impl Tiles<'_> {
    fn solve(&self, incumbent: &Incumbent, control: &Control) -> Result<Answer> {
        let Self { tile, weights, options } = *self;
        if large::applies(tile, options)
            && let Some(answer) = large::solve(Worth { tile, weights }, options, incumbent, &control.impatient())?
        {
            return Ok(answer);
        }
        self.laid_out(&control.impatient())?.run(incumbent, control)
    }

    fn laid_out(&self, control: &Control) -> Result<Shapes<'_>> {
        let Self { tile, weights, options } = *self;
        Ok(Shapes { tile, layouts: Layouts::narrow(&tile.board, &tile.tiles, control)?, weights, options })
    }
}

impl Plan for Tiles<'_> {
    fn explain(&self, control: &Control) -> Result<Explanation> {
        if !large::applies(self.tile, self.options) {
            return self.laid_out(control)?.explain();
        }
        Ok(Explanation::default()
            .fact(phrase!("Model"), MODEL)
            .fact(phrase!("First"), large::METHOD)
            .fact(phrase!("Method"), METHOD)
            .fact(phrase!("Time"), TIME))
    }

    fn run(&self, control: &Control) -> Result<Answer> {
        let bound = match (self.weights.most(&self.tile.board), self.tile.tiles.common_size()) {
            (Number::Integer(cells), Some(size)) if !self.weights.is_given() => Number::Integer(cells / size as i128),
            (most, _) => most,
        };
        let open = self.tile.board.tally(Terrain::Open) as usize;
        let incumbent = Incumbent::new(Solution::Tiles(Groups::default()), bound, Some(open), control);
        let outcome = self.solve(&incumbent, control);
        incumbent.or(outcome)
    }
}

struct Shapes<'a> {
    tile: &'a Tile,
    layouts: Layouts,
    weights: Weights<'a>,
    options: &'a Options,
}

/// What the exact methods have settled so far.
struct Findings {
    /// Up to two optimal solutions.
    optima: Vec<Vec<u32>>,
    /// Whether there is no further optimum.
    are_all: bool,
    /// No packing covers more cells.
    most_cells: usize,
}

impl Shapes<'_> {
    fn explain(&self) -> Result<Explanation> {
        let options = &self.layouts.problem.options;
        Ok(Explanation::default()
            .fact(phrase!("Model"), MODEL)
            .fact(
                phrase!("Size"),
                phrase!(
                    "{items} items, {options} options",
                    items = self.layouts.problem.items,
                    options = options.len()
                ),
            )
            .fact(phrase!("Method"), METHOD)
            .fact(phrase!("Time"), TIME))
    }

    fn run(&self, incumbent: &Incumbent, control: &Control) -> Result<Answer> {
        self.offer_greedy(incumbent);
        let (open, patient) = (self.layouts.cells.len(), control.impatient());
        let reason = obstacle::find(&self.layouts, &self.tile.tiles, &patient)?;
        let mut findings = Findings { optima: Vec::new(), are_all: false, most_cells: self.area_bound() };
        if reason.is_some() && findings.most_cells == open {
            findings.most_cells = open.saturating_sub(self.tile.tiles.unit());
        }
        let is_settled = |findings: &Findings| {
            findings.are_all
                || findings.optima.len() > usize::from(findings.most_cells == open && !self.options.value_only)
        };
        self.search(&mut findings, QUICK_WORK + 64 * self.layouts.problem.options.items().len() as u64, &patient);
        if !is_settled(&findings) && self.options.algorithm == Algorithm::Auto {
            self.sweep(&mut findings, &patient);
        }
        if !is_settled(&findings) {
            let is_tiling = findings.most_cells == open
                && (self.tile.tiles.once || !findings.optima.is_empty() || self.options.algorithm == Algorithm::Dlx);
            self.search(&mut findings, if is_tiling { u64::MAX } else { LONG_WORK }, &patient);
        }
        let mut answer = self.conclude(&findings, incumbent, control)?;
        let Some(Solution::Tiles(tiles)) = &answer.solution else { return Ok(answer) };
        answer.complete = Some(tiles.items().len() == open);
        if self.weights.is_float() {
            answer.value = Some(tiles.iter().map(|tile| self.tile.worth(tile)).sum());
        }
        if answer.complete == Some(true) && !self.weights.is_given() {
            answer.second = findings.optima.get(1).map(|second| self.layouts.solution(second.iter().copied()));
            answer.unique = (answer.second.is_some() || findings.are_all).then_some(answer.second.is_none());
        }
        Ok(answer.with_reason(reason))
    }

    /// Lays each tile in turn that fits and is worth something.
    fn offer_greedy(&self, incumbent: &Incumbent) {
        let options = 0..self.layouts.problem.options.len() as u32;
        let chosen =
            self.layouts.problem.greedy(options.filter(|&option| !self.weights.is_given() || self.worth(option) > 0));
        let worth = chosen.iter().map(|&option| self.worth(option)).sum();
        incumbent.offer(self.weights.number(worth), None, || self.layouts.solution(chosen));
    }

    fn values(&self) -> Worth<'_> {
        Worth { tile: self.tile, weights: self.weights }
    }

    fn area_bound(&self) -> usize {
        self.values().most_cells(self.layouts.cells.len())
    }

    fn worth(&self, option: u32) -> i128 {
        self.values().of_tile(&self.layouts.tile(option))
    }

    fn worths(&self) -> Vec<i128> {
        (0..self.layouts.problem.options.len() as u32).map(|option| self.worth(option)).collect()
    }

    /// Looks for packings of `most_cells`, lowering that for as long as it proves there is none.
    fn search(&self, findings: &mut Findings, work: u64, control: &Control) {
        let (open, tiles) = (self.layouts.cells.len(), self.layouts.problem.options.len() as u32);
        while !self.weights.is_given() && open - findings.most_cells <= MAX_GAPS {
            if control.check_after(self.layouts.problem.options.len()).is_err() {
                return;
            }
            let (gaps, mut problem): (_, Problem) = (open - findings.most_cells, self.layouts.problem.clone());
            if gaps > 0 {
                problem.primary = if self.tile.tiles.supply() == findings.most_cells { problem.items } else { open };
                (0..open as u32).for_each(|cell| problem.options.push([(cell, 0)]));
            }
            let (mut found, wanted) = (Vec::new(), if gaps == 0 && !self.options.value_only { 2 } else { 1 });
            let end =
                Search::new(Arc::new(problem)).with_gaps(tiles, gaps).run(work, &Pace::alone(control), |solution| {
                    found.push(solution.iter().copied().filter(|&option| option < tiles).collect());
                    if found.len() < wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                });
            let is_exhausted = matches!(end, Ok(End::Exhausted));
            if !found.is_empty() {
                (findings.optima, findings.are_all) = (found, is_exhausted);
            }
            if !findings.optima.is_empty() || !is_exhausted {
                return;
            }
            findings.most_cells -= self.tile.tiles.unit();
        }
    }

    /// Finds the optimum by the frontier engine, if the board is narrow enough.
    fn sweep(&self, findings: &mut Findings, control: &Control) {
        if control.should_stop() {
            return;
        }
        let worths = self.worths();
        let fits = worths.iter().map(|worth| worth.abs()).sum::<i128>() <= i64::MAX.into();
        if !fits || worths.len() > 1 << 20 {
            return;
        }
        let (mut system, starting) = self.layouts.system(|option| worths[option as usize] as i64);
        system.items.fill(Range::AT_MOST_ONE);
        if let Some(optima) =
            frontier::optima(&system, Reach { bits: SWEEP_BITS, ..Reach::within(SWEEP_BYTES) }, control)
        {
            findings.optima = optima.solutions.iter().map(|values| Layouts::options(&starting, values)).collect();
            findings.are_all = optima.are_all;
            findings.most_cells = findings.optima[0].iter().map(|&option| self.layouts.tile(option).len()).sum();
        }
    }

    /// Proves a known optimum, or searches for an unknown one.
    fn conclude(&self, findings: &Findings, incumbent: &Incumbent, control: &Control) -> Result<Answer> {
        if findings.optima.is_empty() {
            control.impatient().check_after(self.layouts.problem.options.len())?;
        }
        let worths = self.worths();
        let known = findings
            .optima
            .first()
            .map(|best| (best, best.iter().map(|&option| worths[option as usize]).sum::<i128>()));
        let by_area = (!self.weights.is_given()).then(|| self.values().of_area(self.area_bound()));
        let mut answer = match known {
            Some((best, value))
                if Some(value) == by_area || worths.len() > MAX_PROOF_OPTIONS || self.options.value_only =>
            {
                let solution = Some(self.layouts.solution(best.iter().copied()));
                Answer { solution, basis: Some(Basis::ExactSearch), ..Answer::valued(self.weights.number(value)) }
            }
            Some((best, value)) => self.pack(&worths, best, Some(value), incumbent, control)?,
            None => self.pack(
                &worths,
                &[],
                by_area.map(|_| self.values().of_area(findings.most_cells)),
                incumbent,
                control,
            )?,
        };
        let claim = if answer.status == Status::Optimal { answer.value } else { answer.bound };
        if claim == by_area.map(Number::Integer) {
            (answer.proof, answer.basis) = (Some(Proof::Area {}), None);
        }
        Ok(answer)
    }

    fn pack(
        &self,
        worths: &[i128],
        start: &[u32],
        ceiling: Option<i128>,
        incumbent: &Incumbent,
        control: &Control,
    ) -> Result<Answer> {
        let (layouts, open) = (&self.layouts, self.layouts.cells.len());
        let useful: Vec<u32> = (0..worths.len() as u32).filter(|&option| worths[option as usize] > 0).collect();
        let items: Groups<u32> =
            useful.iter().map(|&option| layouts.problem.options[option as usize].iter().map(|entry| entry.0)).collect();
        let problem = packing::Problem {
            weights: useful.iter().map(|&option| worths[option as usize]).collect(),
            sites: items.iter().map(|items| layouts.site(items[0] as usize)).collect(),
            cliques: items.transposed(layouts.problem.items),
        };
        let start: Vec<u32> =
            start.iter().filter_map(|option| useful.binary_search(option).ok()).map(|vertex| vertex as u32).collect();
        let request = priced::request(self.weights, self.options, false, ceiling);
        let solution = |chosen: &[u32]| layouts.solution(chosen.iter().map(|&vertex| useful[vertex as usize]));
        let outcome =
            packing::solve(&problem, &start, request, control, priced::reporter(incumbent, self.weights, &solution))?;
        Ok(priced::answer(&outcome, request, self.weights, solution(&outcome.chosen), |prices, scale| {
            let (mut cells, mut shapes) = (Vec::new(), vec![Number::ZERO; layouts.problem.items - open]);
            for (priced, price) in outcome.prices.iter().zip(prices) {
                match layouts.cells.get(priced.number as usize) {
                    Some(&cell) => cells.push((cell, price)),
                    None => shapes[priced.number as usize - open] = price,
                }
            }
            cells.sort_by_key(|priced| priced.0);
            Proof::Prices { cells, shapes, scale }
        }))
    }
}
