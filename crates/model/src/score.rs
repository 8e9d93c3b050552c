//! Numbers worked out at every cell, block or line of a colouring.

use std::sync::Arc;

use crate::view::{Formula, Growth, Repetition};
use crate::{Error, Grouping, Result, Step, View, phrase};

/// The most cells that a score reads at one place.
const MAX_SCOPE: usize = 64;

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
pub struct Score(#[doc(hidden)] pub Scoring);

#[derive(Clone, Debug)]
pub enum Scoring {
    Window(Window),
    Line(Line),
}

/// A formula on the cells at some steps from each cell. A step's place in the list is its slot.
#[derive(Clone, Debug)]
pub struct Window {
    /// The first is no step at all.
    pub steps: Arc<[Step]>,
    /// A block applies only where all its cells are open.
    pub is_block: bool,
    /// Whether it reads no position, and tells cells apart only by their slots in a block.
    pub is_plain: bool,
    pub whole: Factor,
    /// Conditions that all hold just when the whole does. Each may read fewer cells.
    pub conjuncts: Vec<Factor>,
    /// The same, with `same == 0` as a condition on each neighbour.
    pub pairwise: Vec<Factor>,
    pub named_colours: Vec<i64>,
}

#[derive(Clone, Debug)]
pub struct Factor {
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
pub struct Line {
    pub groupings: Vec<Grouping>,
    /// What `next` reads. The first is no step at all.
    pub steps: Arc<[Step]>,
    pub start: Arc<dyn Formula>,
    pub next: Arc<dyn Formula>,
    pub end: Arc<dyn Formula>,
    pub negatives: Negatives,
    pub named_colours: Vec<i64>,
}

/// What a line makes of a negative state that was worked out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Negatives {
    AreStates,
    RuleOut,
    /// The rule could mean either.
    AreRefused,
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
    /// each open cell, and sees these steps from it. `end` gives the number from the last state, and sees the last
    /// cell's position but no colours.
    ///
    /// A negative state from `next` ends the count in an error. For those, or to rule a colouring out, use
    /// [`Score::signed_line`].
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
        let never_negative = move |state: i64, view: &View| match next(state, view)? {
            value @ ..0 => Err(Error::input(phrase!(
                "a line's function gave the state {value}; use Score::signed_line, where None rules a colouring out",
                value
            ))),
            value => Ok(Some(value)),
        };
        Self::signed_line(lines, steps, start, never_negative, end)
    }

    /// As [`Score::line`], where a state is any number above `i64::MIN`, and `None` rules the colouring out.
    ///
    /// A walker takes four steps, each forwards or back, and ends at home without having gone two steps behind it:
    ///
    /// ```
    /// use qipan::{Colourings, Count, Grouping, Question, Score, Subject, View};
    ///
    /// let step = |place: i64, view: &View| Ok(Some(place + 2 * i64::from(view.colour()) - 1).filter(|&to| to > -2));
    /// let walk = Score::signed_line(&[Grouping::Row], &[], 0, step, |place, _| Ok((place == 0).into()))?;
    /// let walks = Subject::Colourings(Colourings::new(2, vec![walk.into()]));
    /// assert_eq!(qipan::solve(&Question::Count(Count::new(walks, "1x4".parse()?)))?.count, Some(5u8.into()));
    /// # Ok::<(), qipan::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there are more than 63 steps, or the lines are regions.
    pub fn signed_line(
        lines: &[Grouping],
        steps: &[Step],
        start: i64,
        next: impl Fn(i64, &View) -> Result<Option<i64>> + Send + Sync + 'static,
        end: impl Fn(i64, &View) -> Result<i64> + Send + Sync + 'static,
    ) -> Result<Self> {
        Line {
            groupings: lines.to_vec(),
            steps: with_origin(steps)?,
            start: Arc::new(move |_: &View| Ok(start)),
            next: Arc::new(move |view: &View| Ok(next(view.state, view)?.unwrap_or(Line::RULED_OUT))),
            end: Arc::new(move |view: &View| end(view.state, view)),
            negatives: Negatives::AreStates,
            named_colours: Vec::new(),
        }
        .into_score()
    }

    /// The most rows between two cells that one use of it reads.
    #[doc(hidden)]
    pub fn reach(&self) -> u64 {
        spread(self.steps().iter().map(|step| step.0))
    }

    /// Leaves what it reads of its position as it is.
    #[doc(hidden)]
    pub fn transpose_steps(&mut self) {
        let (Scoring::Window(Window { steps, .. }) | Scoring::Line(Line { steps, .. })) = &mut self.0;
        *steps = steps.iter().map(|step| step.transposed()).collect();
    }

    #[doc(hidden)]
    pub fn steps(&self) -> &[Step] {
        match &self.0 {
            Scoring::Window(window) => &window.steps,
            Scoring::Line(line) => &line.steps,
        }
    }

    /// The colours that its expressions write out.
    #[doc(hidden)]
    pub fn named_colours(&self) -> &[i64] {
        let (Scoring::Window(Window { named_colours, .. }) | Scoring::Line(Line { named_colours, .. })) = &self.0;
        named_colours
    }

    pub(crate) fn reads_clues(&self) -> bool {
        matches!(&self.0, Scoring::Window(window) if window.whole.formula.reads_clues())
    }

    #[doc(hidden)]
    pub fn as_line(&self) -> Option<&Line> {
        if let Scoring::Line(line) = &self.0 { Some(line) } else { None }
    }

    /// How each of its formulas repeats along a strip.
    #[doc(hidden)]
    pub fn repetitions(&self, growth: &Growth) -> Option<Vec<Repetition>> {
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
        Self {
            steps,
            is_block,
            is_plain: false,
            conjuncts: vec![whole.clone()],
            pairwise: vec![whole.clone()],
            whole,
            named_colours: Vec::new(),
        }
    }
}

impl From<Window> for Score {
    fn from(window: Window) -> Self {
        Self(Scoring::Window(window))
    }
}

impl Line {
    /// What `start` and `next` give to rule a colouring out. It is below every state, as the `max` of nothing is.
    pub const RULED_OUT: i64 = i64::MIN;

    /// The state that a value of `start` or `next` stands for, or `None` if the colouring is ruled out.
    pub fn state(&self, value: i64) -> Result<Option<i64>> {
        match (value, self.negatives) {
            (Self::RULED_OUT, _) | (..0, Negatives::RuleOut) => Ok(None),
            (..0, Negatives::AreRefused) => Err(Error::input(phrase!(
                "a line's state comes to {value}; to go on from it, add '; end true', and to rule the colouring out, write -1 as that result",
                value
            ))),
            _ => Ok(Some(value)),
        }
    }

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
pub fn with_origin(steps: &[Step]) -> Result<Arc<[Step]>> {
    check_scope(steps.len() as u64 + 1)?;
    Ok([&[Step(0, 0)], steps].concat().into())
}

/// In reading order.
pub fn block_steps(rows: u32, columns: u32) -> Result<Arc<[Step]>> {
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

/// The distance from the least row to the greatest.
pub(super) fn spread(rows: impl Iterator<Item = i32> + Clone) -> u64 {
    rows.clone().max().zip(rows.min()).map_or(0, |(high, low)| high.abs_diff(low).into())
}
