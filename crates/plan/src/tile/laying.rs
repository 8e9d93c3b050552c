//! A tiling question with every way to lay a tile listed: its optimiser, and its proof.

use qipan_model::{Answer, Control, Each, Groups, Number, Proof, Range, Result, phrase};
use qipan_solver::exact_cover::Problem;
use qipan_solver::linear::SCALE;
use qipan_solver::optimise::{self, Optimiser, Packing, Standing};
use qipan_solver::system::System;

use super::worth::Worth;
use crate::emit::{Layouts, packings};
use crate::optimum::{amounts, are_proof, claim};

pub struct Laying<'a> {
    pub worth: Worth<'a>,
    pub rules: &'a [Each],
    pub layouts: &'a Layouts,
    /// Whether any tiles that do not overlap, with no single shape twice, are a solution.
    pub is_packing: bool,
    /// Hears at once of a bound that falls, since a round may go on for long.
    pub report: &'a (dyn Fn(&Standing) + Sync),
}

impl Laying<'_> {
    pub fn open(&self) -> usize {
        self.layouts.cells.len()
    }

    pub fn problem(&self, cell: Range, lays_every_copy: bool) -> Problem {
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
        match self.worth.fewest {
            true => Some(-(self.worth.fewest_tiles(self.open()) as i128)),
            false => (!self.worth.weights.is_given()).then(|| self.worth.of_area(self.worth.most_cells(self.open()))),
        }
    }

    /// The cells of the largest packing that the standing has not ruled out, where there are no weights.
    pub fn most_cells(&self, standing: &Standing) -> usize {
        self.worth.most_cells(standing.bound as usize * self.worth.cells_per_unit())
    }

    /// A search's options, without those after the tiles, which leave a cell bare.
    pub fn tiles_of(&self, options: &[u32]) -> Vec<u32> {
        options.iter().copied().filter(|&option| (option as usize) < self.layouts.problem.options.len()).collect()
    }

    /// For a search that has shown that no further packing has so many cells.
    pub fn rule_out(&self, cells: usize, standing: &mut Standing) {
        let fewer = cells.checked_sub(self.worth.tile.tiles.unit());
        standing.lower_bound_to(standing.value.max(fewer.map_or(-1, |cells| self.worth.of_area(cells))));
        if !standing.is_closed() {
            (self.report)(standing);
        }
    }

    pub fn optimiser(&self, has_obstacle: bool, control: &Control) -> Result<Optimiser> {
        let (problem, start) = if self.is_packing { (self.packing().into(), None) } else { self.system(control)? };
        let tolerance = self.worth.weights.tolerance();
        let mut optimiser = Optimiser::new(optimise::Problem { tolerance, ..problem }, self.area_bound());
        if has_obstacle && !self.worth.weights.is_given() {
            optimiser.standing.lower_bound_to(self.worth.of_area(self.worth.most_cells(self.open().saturating_sub(1))));
        }
        if let Some(start) = start {
            optimiser.standing.offer_chosen(&start);
        }
        Ok(optimiser)
    }

    /// The vertices are the options, and the cliques the items.
    fn packing(&self) -> Packing {
        let Problem { options, items, .. } = &self.layouts.problem;
        let items_of: Groups<u32> = options.iter().map(|option| option.iter().map(|&(item, _)| item)).collect();
        let sites = items_of.iter().map(|items| self.layouts.site(items[0] as usize)).collect();
        Packing::new(self.worth.of_options(self.layouts), items_of.transposed(*items), sites, false)
    }

    /// With the greedy solution, if there is one.
    fn system(&self, control: &Control) -> Result<(optimise::Problem, Option<Vec<u32>>)> {
        let tile = self.worth.tile;
        let options = &self.layouts.problem.options;
        control.reserve(System::bytes(options.len(), options.items().len()), phrase!("the search"))?;
        let problem = self.problem(if self.worth.fewest { Range::EXACTLY_ONE } else { Range::AT_MOST_ONE }, false);
        let worth = |option: u32| if self.worth.fewest { -1 } else { self.worth.of_tile(&self.layouts.tile(option)) };
        let weights: Vec<i128> = (0..options.len() as u32).map(worth).collect();
        let mut order: Vec<u32> =
            (0..options.len() as u32).filter(|&option| self.worth.fewest || weights[option as usize] > 0).collect();
        order.sort_by_key(|&option| (options[option as usize][0], std::cmp::Reverse(options[option as usize].len())));
        let greedy = problem.greedy(order.into_iter());

        let mut system = problem.to_binary_system(|item| self.layouts.site(item));
        if !self.rules.is_empty() {
            packings::add_totals(&mut system, (&tile.board, self.layouts), self.rules, !self.worth.fewest, control)?;
        }
        let start = Some(greedy).filter(|greedy| self.rules.is_empty() && problem.is_solved_by(greedy));
        Ok((optimise::Problem::new(system, weights), start))
    }

    pub fn proof(
        &self,
        answer: &Answer,
        optimiser: &mut Optimiser,
        may_relax: bool,
        control: &Control,
    ) -> Option<Proof> {
        let Worth { tile, weights, .. } = self.worth;
        if claim(answer) == self.area_bound().map(|bound| Number::Integer(bound.abs())) {
            return Some(Proof::Area {});
        } else if self.worth.fewest || tile.tiles.use_all || !self.rules.is_empty() {
            return None;
        }
        let prices = optimiser.prices(may_relax, &control.impatient())?;
        let prices = self.repaired(&optimiser.program.as_ref()?.weights, prices);
        if !are_proof(&prices, optimiser) {
            return None;
        }
        let (amounts, scale) = amounts(&prices, weights);
        let priced = (0..self.open()).filter(|&item| prices[item] > 0);
        let mut cells: Vec<_> = priced.map(|item| (self.layouts.cells[item], amounts[item])).collect();
        cells.sort_unstable_by_key(|&(cell, _)| cell);
        let mut shapes = vec![Number::ZERO; if tile.tiles.is_limited() { tile.tiles.shapes.len() } else { 0 }];
        for (item, &amount) in amounts.iter().enumerate().skip(self.open()) {
            for &shape in self.layouts.shapes_of(item) {
                shapes[shape] = amount;
            }
        }
        Some(Proof::Prices { cells, shapes, scale })
    }

    /// Raises the price of a tile's first cell wherever rounding has left the tile unpaid.
    fn repaired(&self, weights: &[i128], mut prices: Vec<i128>) -> Vec<i128> {
        for (items, weight) in self.layouts.problem.options.iter().zip(weights) {
            let paid: i128 = items.iter().map(|&(item, _)| prices[item as usize]).sum();
            prices[items[0].0 as usize] += (weight * SCALE - paid).max(0);
        }
        prices
    }
}
