//! Any shapes: exact cover for a tiling or a near one, a sweep where narrow, and else the packing engine.

use super::exact::{ExactMethods, Findings};
use super::worth::Worth;
use super::{MAX_PROOF_OPTIONS, large, obstacle};
use crate::emit::Layouts;
use crate::models::{Incumbent, Weights, priced};
use crate::{Plan, Planned, greedy, refuse_forced};
use qipan_model::{
    Algorithm, Answer, Basis, Control, Explanation, Groups, Number, Options, Phrase, Proof, Result, Solution, Status,
    Terrain, Tile, phrase,
};
use qipan_solver::packing;

const MODEL: Phrase = phrase!("exact cover: cells are items, and each way to lay a tile is an option");
const METHOD: Phrase =
    phrase!("simple obstacles, then dancing cells, a frontier sweep where narrow, and annealing with branch and bound");
const TIME: Phrase = phrase!("exponential at worst; the time limit gives the best so far, with a bound");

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
        let (value, packing) = greedy::packing(tile, control)?;
        incumbent.offer(value, None, || packing);
        if large::applies(tile, options)
            && let Some(answer) = large::solve(Worth { tile, weights }, options, incumbent, &control.impatient())?
        {
            return Ok(answer);
        }
        self.laid_out(&control.impatient())?.run(incumbent, control)
    }

    fn laid_out(&self, control: &Control) -> Result<LaidOut<'_>> {
        let Self { tile, weights, options } = *self;
        Ok(LaidOut { tile, layouts: Layouts::narrow(&tile.board, &tile.tiles, control)?, weights, options })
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
        let bound = Worth { tile: self.tile, weights: self.weights }.most();
        let open = self.tile.board.tally(Terrain::Open) as usize;
        let incumbent = Incumbent::new(Solution::Tiles(Groups::default()), bound, Some(open), control);
        let outcome = self.solve(&incumbent, control);
        incumbent.or(outcome)
    }
}

/// The question with every way to lay a tile listed.
struct LaidOut<'a> {
    tile: &'a Tile,
    layouts: Layouts,
    weights: Weights<'a>,
    options: &'a Options,
}

impl LaidOut<'_> {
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
        let open = self.layouts.cells.len();
        let until_time_limit = control.impatient();
        let reason = obstacle::find(&self.layouts, &self.tile.tiles, &until_time_limit)?;
        let mut most_cells = self.area_bound();
        if reason.is_some() && most_cells == open {
            most_cells = open.saturating_sub(self.tile.tiles.unit());
        }
        let methods = ExactMethods { worth: self.valuation(), layouts: &self.layouts, options: self.options };
        let findings = methods.run(most_cells, &until_time_limit);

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

    fn valuation(&self) -> Worth<'_> {
        Worth { tile: self.tile, weights: self.weights }
    }

    fn area_bound(&self) -> usize {
        self.valuation().most_cells(self.layouts.cells.len())
    }

    /// Proves a known optimum, or searches for an unknown one.
    fn conclude(&self, findings: &Findings, incumbent: &Incumbent, control: &Control) -> Result<Answer> {
        if findings.optima.is_empty() {
            control.impatient().check_after(self.layouts.problem.options.len())?;
        }
        let worths = self.valuation().of_options(&self.layouts);
        let has_area_bound = !self.weights.is_given();
        let by_area = has_area_bound.then(|| self.valuation().of_area(self.area_bound()));
        let mut answer = if let Some(best) = findings.optima.first() {
            let value = best.iter().map(|&option| worths[option as usize]).sum();
            let needs_prices = Some(value) != by_area && !self.options.value_only;
            if needs_prices && worths.len() <= MAX_PROOF_OPTIONS {
                self.pack(&worths, best, Some(value), incumbent, control)?
            } else {
                let solution = Some(self.layouts.solution(best.iter().copied()));
                Answer { solution, basis: Some(Basis::ExactSearch), ..Answer::valued(self.weights.number(value)) }
            }
        } else {
            let ceiling = has_area_bound.then(|| self.valuation().of_area(findings.most_cells));
            self.pack(&worths, &[], ceiling, incumbent, control)?
        };
        let claim = if answer.status == Status::Optimal { answer.value } else { answer.bound };
        if claim == by_area.map(Number::Integer) {
            answer.proof = Some(Proof::Area {});
            answer.basis = None;
        }
        Ok(answer)
    }

    /// By the packing engine, whose vertices are the options that are worth something, and whose cliques are the items.
    fn pack(
        &self,
        worths: &[i128],
        start: &[u32],
        ceiling: Option<i128>,
        incumbent: &Incumbent,
        control: &Control,
    ) -> Result<Answer> {
        let layouts = &self.layouts;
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
        let proof = |prices, scale| self.prices_proof(&outcome.prices, prices, scale);
        Ok(priced::answer(&outcome, request, self.weights, solution(&outcome.chosen), proof))
    }

    /// The first items are the cells, and the rest the limited shapes.
    fn prices_proof(&self, items: &[packing::PricedClique], prices: Vec<Number>, scale: u64) -> Proof {
        let open = self.layouts.cells.len();
        let mut cells = Vec::new();
        let mut shapes = vec![Number::ZERO; self.layouts.problem.items - open];
        for (item, price) in items.iter().zip(prices) {
            match self.layouts.cells.get(item.number as usize) {
                Some(&cell) => cells.push((cell, price)),
                None => shapes[item.number as usize - open] = price,
            }
        }
        cells.sort_by_key(|&(cell, _)| cell);
        Proof::Prices { cells, shapes, scale }
    }
}
