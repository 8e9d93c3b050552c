//! The choice between shortest paths in floats and the auction on integers.
//!
//! The paths are quickest on small, tied and ill-scaled matrices, and the auction on large, hard ones, where it wins by
//! far. Nothing cheap tells which a matrix is, so they take turns. Turns are counted in work, so the answer is the
//! same on every run.

use std::cell::RefCell;

use super::direct::Direct;
use super::found::Found;
use super::grid::Grid;
use super::scaling::Scaling;
use super::survey::{self, Survey};
use qipan_graph::assignment::{self, Effort, Progress};
use qipan_model::{Algorithm, Control, Error, ErrorKind, Hand, Matrix, Numbers, Phrase, Result, Scope, phrase};

/// With at most this many on the smaller side, the paths run alone.
const SMALL: usize = 256;
/// With at most this many entries, or a wider range than this, 64-bit integers take their turns as floats do.
const MEDIUM: u64 = 1 << 20;
const NARROW_RANGE: f64 = (1u64 << 32) as f64;
/// The work between looks at the control handle.
const SLICE: u64 = 1 << 22;
// The rest are amounts of work for each entry of the matrix.
/// What the paths get before floats are put onto a grid, which takes about as long.
const FIRST_TRY: u64 = 2;
/// What they get for a tall matrix. Each method needs a copy of that, so they cannot run side by side.
const ONLY_TRY: u64 = 40;
/// The auction's start on integers, which it needs no grid for.
const HEAD_START: u64 = 16;

fn may_go_direct(matrix: &Matrix, algorithm: Algorithm) -> bool {
    matrix.is_dense() && algorithm == Algorithm::Auto
}

fn is_small(matrix: &Matrix) -> bool {
    matrix.size[0].min(matrix.size[1]) <= SMALL
}

pub fn method(matrix: &Matrix, algorithm: Algorithm) -> Phrase {
    const PATHS: Phrase = phrase!("shortest augmenting paths, eight columns at a step");
    match may_go_direct(matrix, algorithm) {
        true if is_small(matrix) => phrase!("{paths}; O(n³) at worst", paths = PATHS),
        true => {
            phrase!("{paths}, in turns with an {auction}", paths = PATHS, auction = assignment::method(algorithm))
        }
        false => assignment::method(algorithm),
    }
}

/// The paths, as they wait for their turns.
enum Rival<'a> {
    NotStarted,
    Running(Direct<'a>),
    Won(Direct<'a>),
    Out,
}

impl<'a> Rival<'a> {
    /// Lets it work on, up to `budget` in all, while the work left looks no more than `outlook`.
    fn turn(
        &mut self,
        matrix: &'a Matrix<'a>,
        survey: Option<Survey>,
        budget: u64,
        outlook: u64,
        control: &Control,
    ) -> Result<()> {
        if matches!(self, Self::Won(_)) {
            return Ok(());
        }
        let started = match std::mem::replace(self, Self::Out) {
            Self::NotStarted => Direct::new(matrix, survey.map_or_else(|| survey::of(matrix), Ok)?, control)?,
            Self::Running(direct) => Some(direct),
            Self::Won(_) | Self::Out => None,
        };
        let Some(mut direct) = started else { return Ok(()) };
        *self = loop {
            let pause = budget.min(direct.work() + SLICE);
            match direct.advance(pause, outlook) {
                Progress::Done => break Self::Won(direct),
                Progress::Stuck => break Self::Out,
                Progress::Paused if direct.work() < pause || direct.work() >= budget => break Self::Running(direct),
                Progress::Paused => control.check()?,
            }
        };
        Ok(())
    }
}

pub fn solve<'a>(matrix: &'a Matrix<'a>, scope: Scope, algorithm: Algorithm, control: &Control) -> Result<Found<'a>> {
    let survey = match matrix.numbers {
        Numbers::Wide(_) => Some(survey::of(matrix)?),
        _ => survey::of_floats(matrix)?,
    };
    let entries = matrix.len() as u64;
    let suits_auction =
        |survey: Survey| !matrix.is_float() && entries > MEDIUM && survey.high - survey.low < NARROW_RANGE;
    let is_tall = matrix.smaller_side() == Hand::Right;
    let mut rival = if may_go_direct(matrix, algorithm) { Rival::NotStarted } else { Rival::Out };
    let first_try = match survey {
        _ if is_small(matrix) => u64::MAX,
        _ if is_tall => ONLY_TRY * entries,
        Some(survey) if !suits_auction(survey) => FIRST_TRY * entries,
        _ => 0,
    };
    if first_try > 0 {
        rival.turn(matrix, survey, first_try, first_try, control)?;
    }
    let rival = match rival {
        Rival::Won(direct) => return Ok(Found::Direct(direct)),
        _ if is_tall => {
            drop(rival);
            RefCell::new(Rival::Out)
        }
        rival => RefCell::new(rival),
    };

    let head_start = if first_try > 0 { 0 } else { HEAD_START * entries };
    let auction_work = std::cell::Cell::new(0);
    let on_work = |work: u64| {
        let done = auction_work.get() + work;
        auction_work.set(done);
        let mut rival = rival.borrow_mut();
        if done > head_start {
            rival.turn(
                matrix,
                survey,
                first_try.saturating_add(done - head_start),
                first_try.saturating_add(done),
                control,
            )?;
        }
        // The error only unwinds the auction, and is dropped below.
        if matches!(*rival, Rival::Won(_)) { Err(Error::new(ErrorKind::Stopped, "overtaken")) } else { Ok(()) }
    };
    let effort = Effort { on_work: &on_work, ..Effort::new(algorithm, control) };
    let scope = matrix.effective_scope(scope);
    let mut grid = Grid::new(matrix, survey);
    let outcome = grid.refine(matrix.size[0].min(matrix.size[1]) as u64, |grid| assignment::solve(grid, scope, effort));
    match rival.into_inner() {
        Rival::Won(direct) => Ok(Found::Direct(direct)),
        _ => {
            let capacities = &matrix.size.map(|len| vec![1; len]);
            let scaling = Scaling { matrix, capacities, filled: matrix.smaller_side(), scope };
            Found::within_tolerance(grid, outcome?, &scaling, control)
        }
    }
}
