//! Solutions one at a time, by searches that give up when their work runs out.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::planner::Planner;
use super::residuals;
use super::sizes::measure;
use crate::Sink;
use crate::emit::{Form, Meaning, Model, RuleTables};
use qipan_model::{Algorithm, Cell, Control, Count, Error, Result, Sizes, Solution, Subject, Symmetry, phrase};
use qipan_solver::clauses::Clauses;
use qipan_solver::exact_cover::{End, Problem};
use qipan_solver::frontier::Measure;
use qipan_solver::linear::{CoverSearch, Program, Relaxation};
use qipan_solver::optimise::program_of;
use qipan_solver::system::System;

/// The first round's work. Each round has four times the last one's.
const STEPS: u64 = 1 << 20;
const CONFLICTS: u64 = 2_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SearchMethod {
    /// For covers of one size, with no other rule.
    SetCover,
    ExactCover,
    Clauses,
}

/// A count's solutions, with one for each class.
pub struct Solutions<'a> {
    pub model: Model<'a>,
    pub measure: Measure,
    /// Only the least of a solution's images under these stands for its class.
    group: Vec<Symmetry>,
}

impl<'a> Solutions<'a> {
    /// The count must not be of the fewest pieces.
    pub fn new(count: &'a Count, rule_tables: &RuleTables, control: &Control) -> Result<Self> {
        Self::in_form(count, Form::default(), rule_tables, control)
    }

    /// For a sweep by residuals to number, where that is how they would be counted. No search applies to these.
    pub fn for_residuals(planner: Planner<'a>) -> Result<Option<Self>> {
        let Planner { count, rule_tables, control, .. } = planner;
        let form = Form { sweep: Some(residuals::direction(count)), ..Form::default() };
        let one_of_each_class = Count { distinct: false, ..count.clone() };
        let is_needed = residuals::is_needed(Planner { count: &one_of_each_class, ..planner });
        is_needed.then(|| Self::in_form(count, form, rule_tables, control)).transpose()
    }

    fn in_form(count: &'a Count, form: Form, rule_tables: &RuleTables, control: &Control) -> Result<Self> {
        let mut model = Model::emit(count.into(), form, rule_tables, control)?;
        let symmetries = match &model.meaning {
            _ if !count.distinct => Vec::new(),
            Meaning::Tiles(layouts, _) => layouts.symmetries(&count.board),
            _ => model.symmetries(control)?,
        };
        let sizes = count.subject.sizes();
        if matches!(sizes, Sizes::Exactly(pieces) if pieces < model.fixed_pieces() as u64) {
            model.system.nogoods.push([]);
        }
        let measure = if sizes == Sizes::BySize { Measure::Total } else { measure(sizes, model.fixed_pieces()) };
        if measure == Measure::Total && form.sweep.is_none() {
            model.system.drop_sizes();
        }
        Ok(Self { model, measure, group: symmetries.into_iter().skip(1).map(|(symmetry, _)| symmetry).collect() })
    }

    /// The searches that apply, the likeliest first.
    pub fn searches(&self) -> Vec<SearchMethod> {
        let system = &self.model.system;
        match self.measure {
            Measure::Largest => Vec::new(),
            _ if self.set_cover().is_some() => vec![SearchMethod::SetCover],
            _ if matches!(self.model.meaning, Meaning::Tiles(..)) => vec![SearchMethod::ExactCover],
            _ if Problem::can_state(system) => vec![SearchMethod::ExactCover, SearchMethod::Clauses],
            _ => vec![SearchMethod::Clauses],
        }
    }

    /// The search that `--algorithm dlx` or `sat` asks for.
    pub fn search_for(&self, algorithm: Algorithm) -> Result<SearchMethod> {
        match algorithm {
            _ if self.measure == Measure::Largest => {
                Err(Error::input(phrase!("this search needs the number of pieces; give it with --pieces")))
            }
            Algorithm::Sat => Ok(SearchMethod::Clauses),
            _ if Problem::can_state(&self.model.system) => Ok(SearchMethod::ExactCover),
            _ => Err(Error::input(phrase!("dlx cannot state these rules; try --algorithm sat"))),
        }
    }

    /// Shows each solution to `found`, within a round's work if there is a round.
    pub fn search(&self, search: SearchMethod, round: Option<u32>, control: &Control, found: Sink) -> Result<End> {
        let budget = |first: u64| round.map_or(u64::MAX, |round| first.saturating_mul(4u64.saturating_pow(round)));
        let mut show = |solution: Solution| self.show(solution, found);
        match (search, &self.model.meaning, self.set_cover()) {
            _ if self.model.system.is_void() => Ok(End::Exhausted),
            (SearchMethod::SetCover, _, Some((program, size))) => {
                let prices = Relaxation::solve(&program, control).map(|relaxation| relaxation.prices(&program));
                let search = CoverSearch::new(&program, &prices.unwrap_or_default());
                search.run(size, true, budget(STEPS), control, |chosen| show(self.model.pieces(chosen)))
            }
            (SearchMethod::ExactCover, Meaning::Tiles(layouts, _), _) => {
                Arc::new(layouts.problem.clone()).search(budget(STEPS), control, |options| match self.measure {
                    Measure::BySize(size) if size != options.len() => ControlFlow::Continue(()),
                    _ => show(layouts.solution(options.iter().copied())),
                })
            }
            (SearchMethod::ExactCover, ..) => {
                let (problem, assignments) = Problem::of_system(&self.sized_system(control)?);
                let mut values = vec![0; self.model.system.len()];
                Arc::new(problem).search(budget(STEPS), control, |options| {
                    for (variable, value) in options.iter().map(|&option| assignments[option as usize]) {
                        values[variable as usize] = value;
                    }
                    show(self.model.solution(&values))
                })
            }
            _ => {
                let mut clauses = Clauses::new(&self.sized_system(control)?, control)?;
                if self.model.source.subject.is_up_to_renaming() {
                    clauses.keep_values_in_order(self.model.cells.len());
                }
                clauses.search(budget(CONFLICTS), control, |clauses, values| {
                    clauses.forbid_solution(&values);
                    show(self.model.solution(&values))
                })
            }
        }
    }

    fn set_cover(&self) -> Option<(Program, usize)> {
        let Measure::BySize(size) = self.measure else { return None };
        let is_plain = matches!(self.model.source.subject, Subject::Covers(..)) && self.model.source.each.is_empty();
        if !is_plain || self.model.system.len() > CoverSearch::MAX_VARIABLES {
            return None;
        }
        let (mut program, _) = program_of(&self.model.system)?;
        program.weights.fill(-1);
        Some((program, size))
    }

    /// The system whose solutions all have the size that is asked for.
    fn sized_system(&self, control: &Control) -> Result<System> {
        control.reserve(System::bytes(self.model.system.len(), self.model.system.entries()), phrase!("the search"))?;
        let mut system = self.model.system.clone();
        if let Measure::BySize(size) = self.measure {
            system.require_size(size.min(system.len() + 1) as u32);
        }
        Ok(system)
    }

    /// Shows a solution to `found` if it stands for its class.
    pub fn show(&self, solution: Solution, found: Sink) -> ControlFlow<()> {
        let is_least = match &solution {
            Solution::Colours(rows) => self.is_least_colouring(rows.items()),
            _ if self.group.is_empty() => true,
            Solution::Cells(cells) => self.is_least([&cells[..]].into_iter()),
            Solution::Tiles(tiles) => self.is_least(tiles.iter()),
            Solution::Routes(_) | Solution::Loops(_) => {
                self.is_least(solution.steps().collect::<Vec<_>>().iter().map(|step| &step[..]))
            }
            _ => true,
        };
        if is_least { found(solution) } else { ControlFlow::Continue(()) }
    }

    fn is_least<'c>(&self, parts: impl Iterator<Item = &'c [Cell]> + Clone) -> bool {
        let image = |moved: &dyn Fn(Cell) -> Cell| {
            let mut image: Vec<Vec<Cell>> =
                parts.clone().map(|part| part.iter().copied().map(moved).collect()).collect();
            for part in &mut image {
                part.sort_unstable();
            }
            image.sort_unstable();
            image
        };
        let own = image(&|cell| cell);
        self.group.iter().all(|&symmetry| own <= image(&|cell| self.model.source.board.image(cell, symmetry)))
    }

    fn is_least_colouring(&self, colours: &[Option<u8>]) -> bool {
        let board = self.model.source.board;
        let is_renamed = self.model.source.subject.is_up_to_renaming();
        let is_no_less = |image: Vec<Option<u8>>| *colours <= *if is_renamed { in_order(image) } else { image };
        let image = |symmetry| board.cells().map(|cell| colours[board.index(board.image(cell, symmetry))]).collect();
        (!is_renamed || is_no_less(colours.to_vec())) && self.group.iter().all(|&symmetry| is_no_less(image(symmetry)))
    }
}

/// The colouring renamed so that its colours first appear in the order 0, 1, 2, ….
pub fn in_order(mut colours: Vec<Option<u8>>) -> Vec<Option<u8>> {
    let mut seen = Vec::new();
    for colour in colours.iter_mut().flatten() {
        let place = seen.iter().position(|other| other == colour).unwrap_or_else(|| {
            seen.push(*colour);
            seen.len() - 1
        });
        *colour = place as u8;
    }
    colours
}
