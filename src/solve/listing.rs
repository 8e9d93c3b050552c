//! `list` and `sample`: the solutions that a count would count.

use std::ops::ControlFlow;
use std::sync::Arc;

use num_bigint::BigUint;

use super::count::{self, Painter};
use super::models::{Layouts, Stands};
use super::place::free_cells;
use super::{exact_cover, refuse_forced};
use crate::engine::exact_cover::{Filter, Problem, Search};
use crate::engine::frontier::sparse::Ranking;
use crate::engine::frontier::{self, Measure, System};
use crate::engine::job::Pace;
use crate::engine::random::Random;
use crate::model::{
    Algorithm, Board, Cell, Control, Count, Error, ErrorKind, Groups, Options, Question, Result, Sizes, Solution, Step,
    Subject, Symmetry,
};

/// The memory that `list` spends on ranking before it turns to a search, which starts at once.
const LISTING_BYTES: u64 = 128 << 20;

/// Shows each solution of a [`Count`] or an exact cover problem to `found`, until that says to stop.
///
/// # Errors
/// If the question is of another kind, makes no sense, is past a limit, or is stopped.
pub fn list(question: &Question, control: &Control, found: impl FnMut(Solution) -> ControlFlow<()>) -> Result<()> {
    list_with(question, &Options::default(), control, found)
}

/// As [`list`], by the method that `options` names.
///
/// # Errors
/// As [`list`], or if the method cannot list this question's solutions.
pub fn list_with(
    question: &Question,
    options: &Options,
    control: &Control,
    mut found: impl FnMut(Solution) -> ControlFlow<()>,
) -> Result<()> {
    // Showing a solution can take far longer than finding it.
    let mut go_on = Ok(());
    list_all(question, options, control, |solution| {
        go_on = control.check();
        if go_on.is_ok() { found(solution) } else { ControlFlow::Break(()) }
    })?;
    go_on
}

fn list_all(
    question: &Question,
    options: &Options,
    control: &Control,
    mut found: impl FnMut(Solution) -> ControlFlow<()>,
) -> Result<()> {
    refuse_forced(options, "a list")?;
    if let Question::ExactCover(problem) = question {
        options.algorithm.require(&[Algorithm::Dlx])?;
        return search(exact_cover::problem(problem, control)?, control, |options| {
            found(exact_cover::solution(options))
        });
    }
    let model = Model::new(question, control)?;
    let mut show = |solution: Option<Solution>| solution.map_or(ControlFlow::Continue(()), &mut found);
    let algorithm = options.algorithm;
    let cover = model.exact_cover(algorithm);
    let mut methods = vec![Algorithm::Sparse];
    methods.extend((model.measure != Measure::Largest).then_some(Algorithm::Backtrack));
    methods.extend(model.has_exact_cover().then_some(Algorithm::Dlx));
    algorithm.require(&methods)?;
    if let Some(problem) = cover {
        let mut any = false;
        search(problem, control, |options| {
            any = true;
            show(model.solution(options))
        })?;
        // The largest placements fill every row if any does.
        if any || model.measure != Measure::Largest {
            return Ok(());
        }
    }
    let must_rank = model.measure == Measure::Largest || algorithm == Algorithm::Sparse;
    if algorithm != Algorithm::Backtrack {
        let allowed = if must_rank { control.clone() } else { control.allowance(LISTING_BYTES) };
        match model.ranking(&allowed) {
            Ok((ranking, order)) => {
                let mut rank = BigUint::ZERO;
                while rank < ranking.total && show(model.ranked(&ranking, &order, &rank)).is_continue() {
                    control.check()?;
                    rank += 1u8;
                }
                return Ok(());
            }
            Err(error) if error.kind() != ErrorKind::Limit || must_rank => return Err(error),
            Err(_) => {}
        }
    }
    match &model.source {
        Source::Tiles(layouts, ..) if algorithm == Algorithm::Auto => {
            search(layouts.problem.clone(), control, |options| show(model.solution(options)))
        }
        _ => frontier::backtrack(&model.system, &Pace::alone(control), |values, size| {
            let is_wanted = model.measure == Measure::Total || model.measure == Measure::BySize(size as usize);
            show(model.assigned(values).filter(|_| is_wanted))
        }),
    }
}

/// Shows independent, exactly uniform solutions of a [`Count`] to `found`, until that says to stop,
/// or none if there are none. A seed gives the same ones on every platform.
///
/// # Errors
/// If the question is of another kind, makes no sense, is past a limit, or is stopped.
pub fn sample(
    question: &Question,
    seed: u64,
    control: &Control,
    found: impl FnMut(Solution) -> ControlFlow<()>,
) -> Result<()> {
    sample_with(question, seed, &Options::default(), control, found)
}

/// As [`sample`], by the method that `options` names.
///
/// # Errors
/// As [`sample`], or if the method cannot draw samples.
pub fn sample_with(
    question: &Question,
    seed: u64,
    options: &Options,
    control: &Control,
    mut found: impl FnMut(Solution) -> ControlFlow<()>,
) -> Result<()> {
    refuse_forced(options, "a sample")?;
    options.algorithm.require(&[Algorithm::Sparse])?;
    let model = Model::new(question, control)?;
    let ((ranking, order), mut random) = (model.ranking(control)?, Random::new(seed));
    // Drawing again until a class's representative comes up is uniform over the classes.
    while ranking.total > BigUint::ZERO
        && model
            .ranked(&ranking, &order, &random.below(&ranking.total))
            .is_none_or(|solution| found(solution).is_continue())
    {
        control.check()?;
    }
    Ok(())
}

fn search(problem: Problem, control: &Control, found: impl FnMut(&[u32]) -> ControlFlow<()>) -> Result<()> {
    Search::new(Arc::new(problem)).run(u64::MAX, &Pace::alone(control), found).map(drop)
}

enum Source {
    Colours {
        up_to_renaming: bool,
    },
    Pieces(Stands),
    /// With each variable's options, and the filter for identical shapes.
    Tiles(Layouts, Groups<u32>, Option<Filter>),
}

struct Model<'a> {
    count: &'a Count,
    system: System,
    source: Source,
    measure: Measure,
    /// Only the least of a solution's images under these is shown.
    group: Vec<Symmetry>,
}

impl<'a> Model<'a> {
    fn new(question: &'a Question, control: &Control) -> Result<Self> {
        let Question::Count(count) = question else {
            return Err(Error::input("only colourings, placements and tilings can be drawn like this"));
        };
        question.validate()?;
        let (board, mut measure, mut group) = (&count.board, Measure::Total, Vec::new());
        board.checked_len()?;
        let (mut system, source) = match &count.subject {
            Subject::Colourings(colourings) => {
                count::validate(count, colourings)?;
                (
                    Painter::default().system(board, colourings, colourings.colours, control)?,
                    Source::Colours { up_to_renaming: colourings.up_to_renaming },
                )
            }
            Subject::Placements(piece, sizes) => {
                let stands = Stands::new(&*free_cells(board, piece)?, piece, None, control)?;
                let mut system = stands.system(control)?;
                if matches!(sizes, Sizes::Exactly(pieces) if *pieces < board.fixed().len() as u64) {
                    system.nogoods.push([]);
                }
                measure =
                    if *sizes == Sizes::BySize { Measure::Total } else { count::measure(*sizes, board.fixed().len()) };
                group = count::symmetries(count, piece);
                (system, Source::Pieces(stands))
            }
            Subject::Tilings(tiles) => {
                let layouts = Layouts::narrow(board, tiles, control)?;
                group
                    .extend(count.distinct.then(|| layouts.symmetries(board)).into_iter().flatten().map(|kept| kept.0));
                let ((system, starting), twins) = (layouts.system(None), layouts.twin_filter());
                (system, Source::Tiles(layouts, starting, twins))
            }
        };
        if measure == Measure::Total {
            system.drop_sizes();
        }
        Ok(Self { count, system, source, measure, group })
    }

    fn has_exact_cover(&self) -> bool {
        match (&self.source, &self.count.subject) {
            (Source::Pieces(stands), Subject::Placements(piece, _)) => {
                let may_fill =
                    self.measure == Measure::Largest && stands.row_lines as u64 <= self.count.board.columns();
                let fills_rows = may_fill || self.measure == Measure::BySize(stands.row_lines);
                piece.rides().contains(&Step::ROW) && stands.row_lines > 0 && fills_rows
            }
            (source, _) => matches!(source, Source::Tiles(..)),
        }
    }

    /// The problem to search, where that is asked for or beats a sweep.
    fn exact_cover(&self, algorithm: Algorithm) -> Option<Problem> {
        let is_quicker = !matches!(&self.count.subject, Subject::Tilings(tiles) if !tiles.once);
        let is_wanted = algorithm == Algorithm::Dlx || (algorithm == Algorithm::Auto && is_quicker);
        match &self.source {
            _ if !(is_wanted && self.has_exact_cover()) => None,
            Source::Tiles(layouts, ..) => Some(layouts.problem.clone()),
            Source::Pieces(stands) => Some(stands.exact_cover()),
            Source::Colours { .. } => None,
        }
    }

    fn ranking(&self, control: &Control) -> Result<(Ranking, Vec<u32>)> {
        control.reserve(
            System::bytes(self.system.len(), self.system.nogoods.items().len()),
            "numbering all the solutions",
        )?;
        if self.system.is_void() {
            return Ok((Ranking::new(&self.system, self.measure, control)?, Vec::new()));
        }
        let (order, states) = frontier::by_components(&self.system, control)?;
        control.reserve(states, "numbering all the solutions")?;
        Ok((Ranking::new(&self.system.reordered(&order), self.measure, control)?, order))
    }

    fn ranked(&self, ranking: &Ranking, order: &[u32], rank: &BigUint) -> Option<Solution> {
        let mut values = vec![0; order.len()];
        order.iter().zip(ranking.solution(rank)).for_each(|(&variable, value)| values[variable as usize] = value);
        self.assigned(&values)
    }

    /// The solution with these values, if it represents its class.
    fn assigned(&self, values: &[u32]) -> Option<Solution> {
        let used = values.iter().zip(0u32..).filter(|(value, _)| **value > 0);
        match &self.source {
            Source::Colours { up_to_renaming } => {
                let in_order =
                    values.iter().try_fold(0, |next, &colour| (colour <= next).then(|| next.max(colour + 1))).is_some();
                (in_order || !up_to_renaming).then(|| coloured(&self.count.board, values))
            }
            Source::Pieces(_) => self.solution(&used.map(|(_, stand)| stand).collect::<Vec<_>>()),
            Source::Tiles(_, starting, _) => self
                .solution(&used.map(|(&value, item)| starting[item as usize][value as usize - 1]).collect::<Vec<_>>()),
        }
    }

    /// The solution with these stands or tiles, if it represents its class.
    fn solution(&self, options: &[u32]) -> Option<Solution> {
        let board = &self.count.board;
        let groups: Vec<Vec<Cell>> = match &self.source {
            Source::Pieces(stands) => vec![
                stands.placement(options.iter().copied()).into_iter().chain(board.fixed().keys().copied()).collect(),
            ],
            Source::Tiles(layouts, _, twins) if twins.as_ref().is_none_or(|filter| filter(options)) => {
                options.iter().map(|&option| layouts.tile(option)).collect()
            }
            _ => return None,
        };
        let image = |symmetry: Option<Symmetry>| {
            let moved = |&cell: &Cell| symmetry.map_or(cell, |symmetry| board.image(cell, symmetry));
            let mut image: Vec<Vec<Cell>> = groups.iter().map(|group| group.iter().map(moved).collect()).collect();
            image.iter_mut().for_each(|group| group.sort_unstable());
            image.sort_unstable();
            image
        };
        let own =
            Some(image(None)).filter(|own| self.group.iter().skip(1).all(|&symmetry| *own <= image(Some(symmetry))))?;
        Some(match &self.source {
            Source::Tiles(layouts, ..) => layouts.solution(options.iter().copied()),
            _ => Solution::Cells(own.concat()),
        })
    }
}

fn coloured(board: &Board, values: &[u32]) -> Solution {
    let mut values = values.iter();
    let colours: Vec<Option<u8>> =
        board.cells().map(|cell| board.is_open(cell).then(|| values.next().map_or(0, |&value| value as u8))).collect();
    Solution::Colours(colours.chunks(board.columns().max(1) as usize).map(|row| row.iter().copied()).collect())
}
