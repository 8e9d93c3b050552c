//! Shapes with numbers of copies, rules on totals, and the fewest tiles of mixed sizes.
//!
//! Exact cover with ranges goes first, and restarts often: a puzzle has many solutions, but a search that
//! starts badly can be lost for long. The optimiser's other methods run beside it.

use std::ops::ControlFlow;

use num_integer::Integer;

use super::obstacle;
use super::worth::Worth;
use super::{MAX_GAPS, MAX_PROOF_OPTIONS};
use crate::emit::{Layouts, packings};
use crate::models::{Fallback, Weights, bounded};
use crate::optimum::{METHOD, TIME, Terms, claim};
use crate::{Plan, Planned, greedy, refuse_forced};
use qipan_model::{
    Algorithm, Answer, Control, Each, Explanation, Number, Options, Proof, Range, Result, Solution, Terrain, Tile,
    phrase,
};
use qipan_solver::exact_cover::{End, Problem, RangeSearch};
use qipan_solver::linear::{Program, SCALE};
use qipan_solver::optimise::{self, Optimiser, Standing};
use qipan_solver::random::Random;
use qipan_solver::system::System;

/// The steps of a short run, for each entry of the options.
const STEPS_PER_ENTRY: u64 = 32;
/// The first round's short runs. One long run then gets as many steps as they had.
const RESTARTS: u64 = 4;

/// `rules` are the question's rules on totals, or none if those allow everything.
pub fn plan<'a>(tile: &'a Tile, rules: &'a [Each], options: &'a Options) -> Planned<'a> {
    refuse_forced(options, if rules.is_empty() { phrase!("these tiles") } else { phrase!("rules on totals") })?;
    options.algorithm.require(if rules.is_empty() { &[Algorithm::Dlx] } else { &[] })?;
    let weights = match tile.tiles.use_all || !rules.is_empty() {
        true => Weights::signed(tile.weights.as_ref(), &tile.board)?,
        false => Weights::new(tile.weights.as_ref(), &tile.board, options)?,
    };
    Ok(Box::new(Copies { worth: Worth { tile, weights }, rules, options }))
}

struct Copies<'a> {
    worth: Worth<'a>,
    rules: &'a [Each],
    options: &'a Options,
}

impl Plan for Copies<'_> {
    fn explain(&self, control: &Control) -> Result<Explanation> {
        let problem = Layouts::narrow(&self.worth.tile.board, &self.worth.tile.tiles, control)?.problem;
        let method = match self.rules {
            [] => phrase!("simple obstacles, then a search with restarts, and {method}", method = METHOD),
            _ => METHOD + phrase!("; each group carries its totals"),
        };
        Ok(Explanation::default()
            .fact(
                phrase!("Model"),
                phrase!("exact cover: cells are items, and so is each kind of shape, with its number of copies"),
            )
            .fact(
                phrase!("Size"),
                phrase!("{items} items, {options} options", items = problem.items, options = problem.options.len()),
            )
            .fact(phrase!("Method"), method)
            .fact(phrase!("Time"), TIME))
    }

    fn run(&self, control: &Control) -> Result<Answer> {
        Fallback::behind(self.fallback(control)?, control, |control| self.search(control))
    }
}

impl Copies<'_> {
    /// Only where any packing is a solution.
    fn fallback(&self, control: &Control) -> Result<Option<Fallback>> {
        let tile = self.worth.tile;
        if tile.fewest || tile.tiles.use_all || !self.rules.is_empty() {
            return Ok(None);
        }
        let (value, packing) = greedy::packing(tile, control)?;
        let open = tile.board.tally(Terrain::Open) as usize;
        Ok(Some(Fallback::for_most(with_completeness(bounded(packing, value, self.worth.most()), open))))
    }

    fn search(&self, control: &Control) -> Result<Answer> {
        let Worth { tile, weights } = self.worth;
        let layouts = Layouts::narrow(&tile.board, &tile.tiles, &control.impatient())?;
        let reason = obstacle::find(&layouts, &tile.tiles, control)?;
        let must_be_full = tile.fewest || self.worth.least_cells() >= layouts.cells.len();
        if must_be_full && reason.is_some() {
            return Ok(Answer::exhausted().with_reason(reason));
        }
        let laying = Laying { worth: self.worth, rules: self.rules, layouts: &layouts };
        let mut optimiser = laying.optimiser(reason.is_some(), control)?;
        let terms = Terms {
            solution: &|values| layouts.chosen(values),
            number: &|value| weights.number(if tile.fewest { -value } else { value }),
        };
        let mut search = |round, standing: &mut Standing, control: &Control| laying.search(round, standing, control);
        // That search knows no rule on totals.
        let is_plain = self.rules.is_empty();
        let open = layouts.cells.len();
        let reporting = control.completing_best(move |answer| with_completeness(answer, open));
        let mut answer =
            with_completeness(terms.solve(&mut optimiser, is_plain.then_some(&mut search), &reporting)?, open);
        let Some(Solution::Tiles(tiles)) = &answer.solution else { return Ok(answer) };
        if weights.is_float() {
            answer.value = Some(tiles.iter().map(|cells| tile.worth(cells)).sum());
        }
        answer = answer.with_reason(reason);
        let wants_more = !self.options.value_only;
        answer.proof = laying.proof(&answer, &mut optimiser, wants_more, control);
        answer.basis = answer.basis.filter(|_| answer.proof.is_none());
        let is_puzzle = answer.complete == Some(true) || tile.tiles.leaves_bare(open) || !is_plain;
        if wants_more && !weights.is_given() && is_puzzle {
            terms.add_second(&mut answer, &mut optimiser, is_plain.then_some(&mut search), control)?;
        }
        Ok(answer)
    }
}

fn with_completeness(answer: Answer, open: usize) -> Answer {
    match &answer.solution {
        Some(Solution::Tiles(tiles)) => Answer { complete: Some(tiles.items().len() == open), ..answer },
        _ => answer,
    }
}

struct Laying<'a> {
    worth: Worth<'a>,
    rules: &'a [Each],
    layouts: &'a Layouts,
}

impl Laying<'_> {
    fn open(&self) -> usize {
        self.layouts.cells.len()
    }

    fn problem(&self, cell: Range, lays_every_copy: bool) -> Problem {
        let all = &self.layouts.problem;
        Problem {
            primary: all.items,
            items: all.items,
            options: all.options.clone(),
            ranges: self.layouts.ranges(cell, lays_every_copy),
        }
    }

    /// The optimiser's value that area alone cannot rule out.
    fn area_bound(&self) -> Option<i128> {
        match self.worth.tile.fewest {
            true => Some(-(self.worth.fewest_tiles(self.open()) as i128)),
            false => (!self.worth.weights.is_given()).then(|| self.worth.of_area(self.worth.most_cells(self.open()))),
        }
    }

    fn optimiser(&self, has_obstacle: bool, control: &Control) -> Result<Optimiser> {
        let tile = self.worth.tile;
        let options = &self.layouts.problem.options;
        control.reserve(System::bytes(options.len(), options.items().len()), phrase!("the search"))?;
        let problem = self.problem(if tile.fewest { Range::EXACTLY_ONE } else { Range::AT_MOST_ONE }, false);
        let worth = |option: u32| if tile.fewest { -1 } else { self.worth.of_tile(&self.layouts.tile(option)) };
        let weights: Vec<i128> = (0..options.len() as u32).map(worth).collect();
        let mut order: Vec<u32> =
            (0..options.len() as u32).filter(|&option| tile.fewest || weights[option as usize] > 0).collect();
        order.sort_by_key(|&option| (options[option as usize][0], std::cmp::Reverse(options[option as usize].len())));
        let greedy = problem.greedy(order.into_iter());

        let mut system = problem.to_binary_system(|item| self.layouts.site(item));
        if !self.rules.is_empty() {
            packings::add_totals(&mut system, (&tile.board, self.layouts), self.rules, !tile.fewest, control)?;
        }
        let tolerance = self.worth.weights.tolerance();
        let mut optimiser = Optimiser::new(
            optimise::Problem { tolerance, ..optimise::Problem::new(system, weights) },
            self.area_bound(),
        );
        if has_obstacle && !self.worth.weights.is_given() {
            optimiser.standing.lower_bound_to(self.worth.of_area(self.worth.most_cells(self.open().saturating_sub(1))));
        }
        if self.rules.is_empty() && problem.is_solved_by(&greedy) {
            optimiser.standing.offer_chosen(&greedy);
        }
        Ok(optimiser)
    }

    /// The packings of just so many cells, if exact cover suits them. Each bare cell is an option after the tiles.
    fn covering(&self, cells: usize) -> Option<Problem> {
        let gaps = self.open() - cells;
        let lays_every_copy = self.worth.tile.tiles.supply() == cells;
        if gaps > MAX_GAPS {
            return lays_every_copy.then(|| self.problem(Range::AT_MOST_ONE, true));
        }
        let mut problem = self.problem(Range::EXACTLY_ONE, lays_every_copy);
        for cell in (0..self.open() as u32).filter(|_| gaps > 0) {
            problem.options.push([(cell, 0), (problem.items as u32, 0)]);
        }
        problem.ranges.push(Range::at_most(gaps as u32));
        problem.items += 1;
        problem.primary += 1;
        Some(problem)
    }

    /// Looks for a packing that reaches the bound, and lowers that for as long as it shows that there is none.
    /// For the fewest tiles it only finds a first tiling.
    fn search(&self, round: u32, standing: &mut Standing, control: &Control) -> Result<()> {
        let fewest = self.worth.tile.fewest;
        let is_idle = |standing: &Standing| standing.is_closed() || (fewest && standing.best.is_some());
        while !is_idle(standing) && !self.worth.weights.is_given() {
            let most = |bound: i128| self.worth.most_cells(bound as usize * self.worth.cells_per_unit());
            let cells = if fewest { self.open() } else { most(standing.bound) };
            if cells < self.worth.least_cells() {
                standing.close();
                break;
            }
            let Some(problem) = self.covering(cells) else { break };
            let tiles = self.layouts.problem.options.len() as u32;
            let end = restarting(&problem, round, control, |options| {
                standing.offer_chosen(&options.iter().copied().filter(|&option| option < tiles).collect::<Vec<_>>());
                if is_idle(standing) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })?;
            match end {
                End::Exhausted if fewest => standing.close(),
                End::Exhausted => standing.lower_bound_to(standing.value.max(self.worth.of_area(cells) - 1)),
                End::Stopped | End::OverBudget => break,
            }
        }
        Ok(())
    }

    fn proof(&self, answer: &Answer, optimiser: &mut Optimiser, may_relax: bool, control: &Control) -> Option<Proof> {
        let Worth { tile, weights } = self.worth;
        if claim(answer) == self.area_bound().map(|bound| Number::Integer(bound.abs())) {
            return Some(Proof::Area {});
        } else if !may_relax
            || tile.fewest
            || tile.tiles.use_all
            || !self.rules.is_empty()
            || self.layouts.problem.options.len() > MAX_PROOF_OPTIONS
        {
            return None;
        }
        let claimed = optimiser.standing.to_beat().max(optimiser.standing.bound);
        let (program, prices) = optimiser.prices(&control.impatient())?;
        let prices = self.repaired(program, prices);
        if program.bound(&prices) > claimed {
            return None;
        }
        let common = prices.iter().fold(SCALE, |common, price| common.gcd(price));
        let amount = |price: i128| {
            if weights.is_float() { weights.fraction(price, SCALE) } else { Number::Integer(price / common) }
        };
        let priced = self.layouts.cells.iter().zip(&prices).filter(|(_, price)| **price > 0);
        let mut cells: Vec<_> = priced.map(|(&cell, &price)| (cell, amount(price))).collect();
        cells.sort_by_key(|&(cell, _)| cell);
        let mut shapes = vec![Number::ZERO; tile.tiles.shapes.len()];
        for (item, &price) in prices.iter().enumerate().skip(self.open()) {
            for &shape in self.layouts.shapes_of(item) {
                shapes[shape] = amount(price);
            }
        }
        Some(Proof::Prices { cells, shapes, scale: if weights.is_float() { 1 } else { (SCALE / common) as u64 } })
    }

    /// Raises the price of a tile's first cell wherever rounding has left the tile unpaid.
    fn repaired(&self, program: &Program, prices: &[i128]) -> Vec<i128> {
        let mut prices = prices.to_vec();
        for (items, weight) in self.layouts.problem.options.iter().zip(&program.weights) {
            let paid: i128 = items.iter().map(|&(item, _)| prices[item as usize]).sum();
            prices[items[0].0 as usize] += (weight * SCALE - paid).max(0);
        }
        prices
    }
}

/// One round of short runs, and then a long one.
fn restarting(
    problem: &Problem,
    round: u32,
    control: &Control,
    mut found: impl FnMut(&[u32]) -> ControlFlow<()>,
) -> Result<End> {
    let mut search = RangeSearch::new(problem);
    let mut random = Random::new(round.into());
    let short = STEPS_PER_ENTRY * (problem.options.items().len() as u64 + 1);
    let restarts = RESTARTS << round;
    for budget in (0..restarts).map(|_| short).chain([short.saturating_mul(restarts)]) {
        control.check()?;
        match search.run(budget, Some(&mut random), control, &mut found)? {
            End::OverBudget => {}
            end => return Ok(end),
        }
    }
    Ok(End::OverBudget)
}
