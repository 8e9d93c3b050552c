//! Local rules for colourings.

use std::fmt;
use std::sync::Arc;

use super::{Error, Piece, Result, Step};

/// Says whether some colours are allowed together, or why it cannot tell.
#[derive(Clone)]
pub(crate) struct Test(pub Arc<TestFn>);

type TestFn = dyn Fn(&[u8]) -> Result<bool> + Send + Sync;

impl fmt::Debug for Test {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("Test")
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Condition {
    /// No `length` equal cells along any of the steps.
    Run { length: u64, steps: Vec<Step> },
    /// None of these patterns appears. A cell with no colour matches any, but must still be open.
    Avoid(Vec<Vec<(Step, Option<u8>)>>),
    /// The test holds wherever all these cells are open.
    Block { cells: Vec<Step>, test: Test },
    /// The test holds for each cell's colour followed by those of its open neighbours.
    Cell { neighbours: Vec<Step>, test: Test },
}

/// A condition that must hold all over a colouring. A closure runs once for each combination of
/// colours, into a table, however large the board.
#[derive(Clone, Debug)]
pub struct Rule(pub(crate) Condition);

/// The most cells in a block or a neighbourhood: two colours on these fill the largest table.
const MAX_SCOPE: usize = 25;

impl Rule {
    /// No `length` equal cells in a line along any of `steps`.
    ///
    /// # Errors
    /// If `length` is 0 or a step is zero.
    pub fn run(length: u64, steps: &[Step]) -> Result<Self> {
        if length == 0 {
            return Err(Error::input("a run has at least 1 cell"));
        }
        Ok(Self(Condition::Run { length, steps: Piece::new("", steps, &[])?.leaps().to_vec() }))
    }

    /// `allows` holds for every whole block, whose colours it gets in reading order.
    ///
    /// # Errors
    /// Unless the block has 1 to 25 cells.
    pub fn block(rows: u32, columns: u32, allows: impl Fn(&[u8]) -> bool + Send + Sync + 'static) -> Result<Self> {
        Self::try_block(rows, columns, move |colours| Ok(allows(colours)))
    }

    /// As [`Rule::block`], for a test that can fail. Its error ends the count.
    ///
    /// # Errors
    /// Unless the block has 1 to 25 cells.
    pub fn try_block(
        rows: u32,
        columns: u32,
        allows: impl Fn(&[u8]) -> Result<bool> + Send + Sync + 'static,
    ) -> Result<Self> {
        check_scope(u64::from(rows) * u64::from(columns))?;
        let cells = (0..rows as i32).flat_map(|row| (0..columns as i32).map(move |column| Step(row, column)));
        Ok(Self(Condition::Block { cells: cells.collect(), test: Test(Arc::new(allows)) }))
    }

    /// `allows` holds for every cell's colour and the colours of the open cells that a leaper
    /// there attacks. It gets those in ascending order, so it cannot tell one neighbour from another.
    ///
    /// # Errors
    /// If the piece rides, or attacks more than 24 cells.
    pub fn cell(neighbours: &Piece, allows: impl Fn(u8, &[u8]) -> bool + Send + Sync + 'static) -> Result<Self> {
        Self::try_cell(neighbours, move |colour, around| Ok(allows(colour, around)))
    }

    /// As [`Rule::cell`], for a test that can fail. Its error ends the count.
    ///
    /// # Errors
    /// If the piece rides, or attacks more than 24 cells.
    pub fn try_cell(
        neighbours: &Piece,
        allows: impl Fn(u8, &[u8]) -> Result<bool> + Send + Sync + 'static,
    ) -> Result<Self> {
        if !neighbours.rides().is_empty() {
            return Err(Error::input("a cell's neighbours are those of a leaper, such as king, wazir or knight"));
        }
        let neighbours: Vec<Step> = neighbours.all_leaps().collect();
        check_scope(neighbours.len() as u64 + 1)?;
        let test = Test(Arc::new(move |colours: &[u8]| allows(colours[0], &colours[1..])));
        Ok(Self(Condition::Cell { neighbours, test }))
    }

    /// The colours that its patterns name.
    pub(crate) fn named_colours(&self) -> impl Iterator<Item = u8> {
        let patterns = if let Condition::Avoid(patterns) = &self.0 { &patterns[..] } else { &[] };
        patterns.iter().flatten().filter_map(|&(_, colour)| colour)
    }

    /// The same rule on a transposed board.
    pub(crate) fn transposed(&self) -> Self {
        let mut condition = self.0.clone();
        let transpose = |step: &mut Step| *step = step.transposed();
        match &mut condition {
            Condition::Run { steps, .. }
            | Condition::Block { cells: steps, .. }
            | Condition::Cell { neighbours: steps, .. } => steps.iter_mut().for_each(transpose),
            Condition::Avoid(patterns) => patterns.iter_mut().flatten().for_each(|cell| transpose(&mut cell.0)),
        }
        Self(condition)
    }

    /// The most rows between two cells that one use of the rule reads.
    pub(crate) fn reach(&self) -> u64 {
        fn spread(rows: impl Iterator<Item = i32> + Clone) -> u64 {
            rows.clone().max().zip(rows.min()).map_or(0, |(low, high)| low.abs_diff(high).into())
        }
        match &self.0 {
            Condition::Run { length, steps } => spread(steps.iter().map(|s| s.0).chain([0])).saturating_mul(length - 1),
            Condition::Block { cells: steps, .. } | Condition::Cell { neighbours: steps, .. } => {
                spread(steps.iter().map(|step| step.0))
            }
            Condition::Avoid(patterns) => patterns.iter().map(|p| spread(p.iter().map(|c| c.0.0))).max().unwrap_or(0),
        }
    }
}

fn check_scope(cells: u64) -> Result<()> {
    match cells {
        0 => Err(Error::input("a block has at least one cell")),
        _ if cells > MAX_SCOPE as u64 => {
            Err(Error::limit(format!("a rule reads at most {MAX_SCOPE} cells, not {cells}")))
        }
        _ => Ok(()),
    }
}
