//! `list` and `sample`: the solutions that a count would count.

use std::ops::ControlFlow;
use std::sync::Arc;

use num_bigint::BigUint;

use super::count::{self, Painter};
use super::exact_cover;
use super::models::{Layouts, Stands};
use super::place::free_cells;
use crate::engine::exact_cover::{Filter, Problem, Search};
use crate::engine::frontier::sparse::Ranking;
use crate::engine::frontier::{self, Measure, System};
use crate::engine::job::Pace;
use crate::engine::random::Random;
use crate::model::{
    Board, Cell, Control, Count, Error, ErrorKind, Groups, Question, Result, Sizes, Solution, Step, Subject, Symmetry,
};

/// The memory that `list` spends on ranking before it turns to a search, which starts at once.
const LISTING_BYTES: u64 = 128 << 20;

/// Shows each solution of a [`Count`] or an exact cover problem to `found`, until that says to stop.
///
/// # Errors
/// If the question is of another kind, makes no sense, is past a limit, or is stopped.
pub fn list(question: &Question, control: &Control, mut found: impl FnMut(Solution) -> ControlFlow<()>) -> Result<()> {
    if let Question::ExactCover(problem) = question {
        return search(exact_cover::problem(problem, control)?, control, |options| {
            found(exact_cover::solution(options))
        });
    }
    let model = Model::new(question, control)?;
    let mut show = |solution: Option<Solution>| solution.map_or(ControlFlow::Continue(()), &mut found);
    if let Some(problem) = model.exact_cover() {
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
    let budget = if model.measure == Measure::Largest { control.memory() } else { LISTING_BYTES.min(control.memory()) };
    match model.ranking(&control.inner().with_memory(budget)) {
        Ok((ranking, order)) => {
            let mut rank = BigUint::ZERO;
            while rank < ranking.total && show(model.ranked(&ranking, &order, &rank)).is_continue() {
                control.check()?;
                rank += 1u8;
            }
            Ok(())
        }
        Err(error) if error.kind() != ErrorKind::Limit || model.measure == Measure::Largest => Err(error),
        Err(_) => match &model.source {
            Source::Tiles(layouts, ..) => {
                search(layouts.problem.clone(), control, |options| show(model.solution(options)))
            }
            _ => frontier::backtrack(&model.system, &Pace::alone(control), |values, size| {
                show(
                    model
                        .assigned(values)
                        .filter(|_| model.measure == Measure::Total || model.measure == Measure::BySize(size as usize)),
                )
            }),
        },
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
    mut found: impl FnMut(Solution) -> ControlFlow<()>,
) -> Result<()> {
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
                let mut system = stands.system();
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

    /// The problem to search, where a search beats a sweep.
    fn exact_cover(&self) -> Option<Problem> {
        match (&self.source, &self.count.subject) {
            (Source::Tiles(layouts, ..), Subject::Tilings(tiles)) if tiles.once => Some(layouts.problem.clone()),
            (Source::Pieces(stands), Subject::Placements(piece, _))
                if piece.rides().contains(&Step::ROW) && stands.row_lines > 0 =>
            {
                let may_fill =
                    self.measure == Measure::Largest && stands.row_lines as u64 <= self.count.board.columns();
                (may_fill || self.measure == Measure::BySize(stands.row_lines)).then(|| stands.exact_cover())
            }
            _ => None,
        }
    }

    fn ranking(&self, control: &Control) -> Result<(Ranking, Vec<u32>)> {
        if self.system.is_void() {
            return Ok((Ranking::new(&self.system, self.measure, control)?, Vec::new()));
        }
        let (order, states) = frontier::by_components(&self.system);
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
        Some(if matches!(self.source, Source::Pieces(_)) {
            Solution::Cells(own.concat())
        } else {
            Solution::Tiles(own.into_iter().collect())
        })
    }
}

fn coloured(board: &Board, values: &[u32]) -> Solution {
    let mut values = values.iter();
    let colours: Vec<Option<u8>> =
        board.cells().map(|cell| board.is_open(cell).then(|| values.next().map_or(0, |&value| value as u8))).collect();
    Solution::Colours(colours.chunks(board.columns().max(1) as usize).map(|row| row.iter().copied()).collect())
}
