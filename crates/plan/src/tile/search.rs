//! Any shapes, by the optimiser. Simple obstacles and an exact cover search go first, since they often settle it.

use qipan_model::{Algorithm, Answer, Control, Each, Explanation, Options, Result, Solution, Terrain, Tile, phrase};
use qipan_solver::optimise::Standing;

use super::laying::Laying;
use super::worth::Worth;
use super::{large, obstacle};
use crate::emit::Layouts;
use crate::models::{Fallback, Weights, bounded};
use crate::optimum::{METHOD, PACKING_METHOD, TIME, Wording};
use crate::{Plan, Planned, greedy, refuse_forced};

/// `rules` are the question's rules on totals, or none if those allow everything.
pub fn plan<'a>(tile: &'a Tile, rules: &'a [Each], is_packing: bool, options: &'a Options) -> Planned<'a> {
    refuse_forced(options, if rules.is_empty() { phrase!("these tiles") } else { phrase!("rules on totals") })?;
    options.algorithm.require(if rules.is_empty() { &[Algorithm::Dlx] } else { &[] })?;
    let weights = match tile.tiles.use_all || !rules.is_empty() {
        true => Weights::signed(tile.weights.as_ref(), &tile.board)?,
        false => Weights::new(tile.weights.as_ref(), &tile.board, options)?,
    };
    Ok(Box::new(Search {
        worth: Worth { tile, weights, fewest: tile.fewest && !is_packing },
        rules,
        is_packing,
        options,
    }))
}

struct Search<'a> {
    worth: Worth<'a>,
    rules: &'a [Each],
    is_packing: bool,
    options: &'a Options,
}

impl Plan for Search<'_> {
    fn explain(&self, control: &Control) -> Result<Explanation> {
        let model = phrase!("exact cover: cells are items, and each way to lay a tile is an option");
        let explanation = Explanation::default().fact(phrase!("Model"), model);
        let explanation = if self.is_large() {
            explanation.fact(phrase!("First"), large::METHOD)
        } else {
            let problem = Layouts::narrow(&self.worth.tile.board, &self.worth.tile.tiles, control)?.problem;
            let size =
                phrase!("{items} items, {options} options", items = problem.items, options = problem.options.len());
            explanation.fact(phrase!("Size"), size)
        };
        let method = match self.rules {
            [] if self.is_packing => {
                phrase!("simple obstacles, then dancing cells, then {method}", method = PACKING_METHOD)
            }
            [] => phrase!("simple obstacles, then a search with restarts, and {method}", method = METHOD),
            _ => METHOD + phrase!("; each group carries its totals"),
        };
        Ok(explanation.fact(phrase!("Method"), method).fact(phrase!("Time"), TIME))
    }

    fn run(&self, control: &Control) -> Result<Answer> {
        let open = self.worth.tile.board.tally(Terrain::Open) as usize;
        let greedy = self.greedy(control)?.map(|answer| Fallback::for_most(with_completeness(answer, open)));
        Fallback::behind(greedy, control, |control| {
            let known = self.is_large().then(|| large::solve(self.worth, self.options, control)).transpose()?;
            match known {
                Some(large::Outcome::Whole(answer)) => Ok(answer),
                Some(large::Outcome::SoFar(answer)) => {
                    Fallback::behind(Some(Fallback::for_most(answer)), control, |control| self.search(control))
                }
                None => self.search(control),
            }
        })
    }
}

impl Search<'_> {
    fn is_large(&self) -> bool {
        self.is_packing && large::applies(self.worth.tile, self.options)
    }

    /// Only where any packing is a solution.
    fn greedy(&self, control: &Control) -> Result<Option<Answer>> {
        let tile = self.worth.tile;
        if self.worth.fewest || tile.tiles.use_all || !self.rules.is_empty() {
            return Ok(None);
        }
        let (value, packing) = greedy::packing(tile, control)?;
        Ok(Some(bounded(packing, value, self.worth.most())))
    }

    fn search(&self, control: &Control) -> Result<Answer> {
        let Worth { tile, weights, .. } = self.worth;
        let layouts = Layouts::narrow(&tile.board, &tile.tiles, &control.impatient())?;
        let obstacle = obstacle::find(tile, &layouts, &control.impatient())?;
        let must_be_full = self.worth.fewest || self.worth.least_cells() >= layouts.cells.len();
        let fatal = if must_be_full { obstacle.clone() } else { obstacle::to_laying_all(&tile.tiles, &layouts) };
        if fatal.is_some() {
            return Ok(obstacle::explained(Answer::exhausted(), fatal));
        }
        let wording = Wording {
            solution: &|values| layouts.chosen(values),
            number: &|value| weights.number(if self.worth.fewest { -value } else { value }),
        };
        let open = layouts.cells.len();
        let known = obstacle.clone();
        let reporting =
            control.completing_best(move |answer| obstacle::explained(with_completeness(answer, open), known.clone()));
        let report = &|standing: &Standing| wording.report(standing, &reporting);
        let Self { worth, rules, is_packing, .. } = *self;
        let laying = Laying { worth, rules, layouts: &layouts, is_packing, report };
        let mut optimiser = laying.optimiser(obstacle.is_some(), control)?;
        let mut search = |round, standing: &mut Standing, control: &Control| match is_packing {
            true => laying.search_in_turn(round, standing, self.options, control),
            false => laying.search_with_restarts(round, standing, control),
        };
        // Those searches know no rule on totals.
        let is_plain = rules.is_empty();
        let mut answer =
            with_completeness(wording.solve(&mut optimiser, is_plain.then_some(&mut search), &reporting)?, open);
        let Some(Solution::Tiles(tiles)) = &answer.solution else { return Ok(answer) };
        if weights.is_float() {
            answer.value = Some(tiles.iter().map(|cells| tile.worth(cells)).sum());
        }
        answer = obstacle::explained(answer, obstacle);
        let wants_more = !self.options.value_only;
        answer.proof = laying.proof(&answer, &mut optimiser, wants_more, control);
        answer = wording.with_bound(answer, &optimiser.standing);
        answer.basis = answer.basis.filter(|_| answer.proof.is_none());
        let is_puzzle = answer.complete == Some(true) || tile.tiles.leaves_bare(open) || !is_plain;
        if wants_more && !weights.is_given() && is_puzzle {
            wording.add_second(&mut answer, &mut optimiser, is_plain.then_some(&mut search), control)?;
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
