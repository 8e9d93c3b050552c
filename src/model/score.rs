//! Numbers worked out at every cell, block or line of a colouring.

use std::sync::Arc;

use super::view::{Formula, Growth, Repetition};
use super::{Error, Grouping, Result, Step, View, phrase};

/// The most cells that a score reads at one place.
pub(crate) const MAX_SCOPE: usize = 64;

/// A number at every cell, block or line. As a [`Rule`](super::Rule) it must be nonzero everywhere, and as one of
/// a colouring's [`tallies`](super::Colourings::tallies) it is added up.
///
/// A tiler has three colours, and no tile may be darker than the one above. The top left one is already laid:
///
/// ```
/// use qipan::{Colourings, Count, Question, Score, Step, Subject};
///
/// let fades = Score::around(&[Step(-1, 0)], |view| {
///     let is_laid = view.row() == 0 && view.column() == 0;
///     let fits = view.at(-1, 0).is_none_or(|above| view.colour() <= above);
///     Ok((fits && (!is_laid || view.colour() == 1)).into())
/// })?;
/// let floors = Subject::Colourings(Colourings::new(3, vec![fades.into()]));
/// let answer = qipan::solve(&Question::Count(Count::new(floors, "2x2".parse()?)))?;
/// assert_eq!(answer.count, Some(12u8.into()));
/// # Ok::<(), qipan::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Score(pub(crate) Scoring);

#[derive(Clone, Debug)]
pub(crate) enum Scoring {
    Window(Window),
    Line(Line),
}

/// A formula on the cells at some steps from each cell. A step's place in the list is its slot.
#[derive(Clone, Debug)]
pub(crate) struct Window {
    /// The first is no step at all.
    pub steps: Arc<[Step]>,
    /// A block applies only where all its cells are open.
    pub is_block: bool,
    /// Whether it reads no position, and tells cells apart only by their slots in a block.
    pub is_plain: bool,
    pub whole: Factor,
    /// Conditions that all hold just when the whole does. Each may read fewer cells.
    pub conjuncts: Vec<Factor>,
}

#[derive(Clone, Debug)]
pub(crate) struct Factor {
    /// Those whose colours it reads, ascending from 0.
    pub slots: Vec<usize>,
    /// Whether it treats a block's cells, or a cell's neighbours, all alike.
    pub is_symmetric: bool,
    /// Whether it also reads nothing of them but their sum.
    pub reads_only_sum: bool,
    pub formula: Arc<dyn Formula>,
}

/// A state that is carried along lines.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub groupings: Vec<Grouping>,
    /// What `next` reads. The first is no step at all.
    pub steps: Arc<[Step]>,
    pub start: Arc<dyn Formula>,
    pub next: Arc<dyn Formula>,
    pub end: Arc<dyn Formula>,
}

impl Score {
    /// A number at every open cell, from the colours there and at these steps, and from its position.
    ///
    /// # Errors
    /// If there are more than 63 steps.
    pub fn around(steps: &[Step], value: impl Fn(&View) -> Result<i64> + Send + Sync + 'static) -> Result<Self> {
        Ok(Window::opaque(with_origin(steps)?, false, Arc::new(value)).into())
    }

    /// A number at every whole block. Steps and position are from its top left cell.
    ///
    /// # Errors
    /// Unless the block has 1 to 64 cells.
    pub fn block(
        rows: u32,
        columns: u32,
        value: impl Fn(&View) -> Result<i64> + Send + Sync + 'static,
    ) -> Result<Self> {
        Ok(Window::opaque(block_steps(rows, columns)?, true, Arc::new(value)).into())
    }

    /// A number for every line, which is read rightwards or downwards, across holes. `next` takes the state over
    /// each open cell, and sees these steps from it. A negative state rules the colouring out. `end` gives the
    /// number from the last state, and sees the last cell's position but no colours.
    ///
    /// # Errors
    /// If there are more than 63 steps, or the lines are regions.
    pub fn line(
        lines: &[Grouping],
        steps: &[Step],
        start: i64,
        next: impl Fn(i64, &View) -> Result<i64> + Send + Sync + 'static,
        end: impl Fn(i64, &View) -> Result<i64> + Send + Sync + 'static,
    ) -> Result<Self> {
        Line {
            groupings: lines.to_vec(),
            steps: with_origin(steps)?,
            start: Arc::new(move |_: &View| Ok(start)),
            next: Arc::new(move |view: &View| next(view.state, view)),
            end: Arc::new(move |view: &View| end(view.state, view)),
        }
        .into_score()
    }

    /// The most rows between two cells that one use of it reads.
    pub(crate) fn reach(&self) -> u64 {
        spread(self.steps().iter().map(|step| step.0))
    }

    /// Leaves what it reads of its position as it is.
    pub(crate) fn transpose_steps(&mut self) {
        let (Scoring::Window(Window { steps, .. }) | Scoring::Line(Line { steps, .. })) = &mut self.0;
        *steps = steps.iter().map(|step| step.transposed()).collect();
    }

    pub(crate) fn steps(&self) -> &[Step] {
        match &self.0 {
            Scoring::Window(window) => &window.steps,
            Scoring::Line(line) => &line.steps,
        }
    }

    pub(crate) fn as_line(&self) -> Option<&Line> {
        if let Scoring::Line(line) = &self.0 { Some(line) } else { None }
    }

    /// How each of its formulas repeats along a strip.
    pub(crate) fn repetitions(&self, growth: &Growth) -> Option<Vec<Repetition>> {
        match &self.0 {
            Scoring::Window(window) => Some(vec![window.whole.formula.repetition(growth)?]),
            Scoring::Line(Line { start, next, end, .. }) => {
                [start, next, end].iter().map(|formula| formula.repetition(growth)).collect()
            }
        }
    }
}

impl Window {
    /// For a function, which may read anything.
    pub fn opaque(steps: Arc<[Step]>, is_block: bool, formula: Arc<dyn Formula>) -> Self {
        let whole = Factor { slots: (0..steps.len()).collect(), is_symmetric: false, reads_only_sum: false, formula };
        Self { steps, is_block, is_plain: false, conjuncts: vec![whole.clone()], whole }
    }
}

impl From<Window> for Score {
    fn from(window: Window) -> Self {
        Self(Scoring::Window(window))
    }
}

impl Line {
    pub fn into_score(mut self) -> Result<Score> {
        if self.groupings.contains(&Grouping::Region) {
            return Err(Error::input(phrase!(
                "a state is carried along rows, columns, diagonals or the board, not regions"
            )));
        }
        self.groupings.sort_unstable();
        self.groupings.dedup();
        Ok(Score(Scoring::Line(self)))
    }
}

/// The steps after a first one that goes nowhere.
pub(crate) fn with_origin(steps: &[Step]) -> Result<Arc<[Step]>> {
    check_scope(steps.len() as u64 + 1)?;
    Ok([&[Step(0, 0)], steps].concat().into())
}

/// In reading order.
pub(crate) fn block_steps(rows: u32, columns: u32) -> Result<Arc<[Step]>> {
    check_scope(u64::from(rows) * u64::from(columns))?;
    Ok((0..rows as i32).flat_map(|row| (0..columns as i32).map(move |column| Step(row, column))).collect())
}

fn check_scope(cells: u64) -> Result<()> {
    match cells {
        0 => Err(Error::input(phrase!("a block has at least one cell"))),
        _ if cells > MAX_SCOPE as u64 => Err(Error::limit(phrase!(
            "a rule reads at most {max_scope} cells, not {cells}",
            max_scope = MAX_SCOPE,
            cells
        ))),
        _ => Ok(()),
    }
}

/// Which colourings count, by the sum of their tallies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Total {
    /// All.
    #[default]
    Any,
    /// Those with this total.
    Exactly(i64),
    /// Those with the least.
    Minimum,
    /// Those with the greatest.
    Maximum,
    /// All, with a separate count for each total from 0.
    BySize,
}

/// The distance from the least row to the greatest.
pub(super) fn spread(rows: impl Iterator<Item = i32> + Clone) -> u64 {
    rows.clone().max().zip(rows.min()).map_or(0, |(high, low)| high.abs_diff(low).into())
}
