//! A given number of pieces on a board that is dear to sweep: draw them blindly, until no two attack.
//!
//! Draws take cells and crossings of lines in turn. Either kind gives every placement equally often.

use std::collections::BTreeSet;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Offer;
use crate::count::searches::Solutions;
use crate::emit::{Candidates, Meaning};
use qipan_model::{Control, Groups, Result};
use qipan_solver::frontier::{self, Measure};
use qipan_solver::random::Random;

/// The method is taken if a trial soon succeeds. It gets one draw for so many of the sweep's states, up to a limit.
const STATES_PER_DRAW: f64 = 2048.0;
const MAX_TRIAL_DRAWS: usize = 1 << 21;

pub fn sampler<'a>(solutions: &'a Solutions, control: &'a Control) -> Result<Offer<'a>> {
    let model = &solutions.model;
    let (Meaning::Placed(candidates), Measure::BySize(pieces), []) =
        (&model.meaning, solutions.measure, model.source.each)
    else {
        return Ok(Offer::DoesNotApply);
    };
    let sweep = frontier::by_components(&model.system, control)?;
    let states = sweep.states.max(2f64.powi(sweep.bits as i32));
    let trial_draws = MAX_TRIAL_DRAWS.min((states / STATES_PER_DRAW) as usize);
    if trial_draws == 0 || pieces > candidates.cells.len() {
        return Ok(Offer::DoesNotApply);
    }
    let mut draws = Draws::new(candidates, pieces);
    if draws.until_peaceful(trial_draws, &mut Random::new(0), control)?.is_none() {
        return Ok(Offer::DoesNotApply);
    }
    Ok(Offer::Draws(Box::new(move |random: &mut Random| {
        Ok(model.pieces(&draws.until_peaceful(usize::MAX, random, control)?.unwrap_or_default()))
    })))
}

struct Draws<'a> {
    candidates: &'a Candidates,
    pieces: usize,
    crossings: Option<Crossings>,
    /// Each candidate's neighbours by a leap.
    leaps: Groups<u32>,
    /// Of the draw under way.
    chosen: FxHashSet<u32>,
    lines_held: FxHashSet<u32>,
}

/// Two kinds of line that cross once at most.
struct Crossings {
    lines: [Vec<u32>; 2],
    candidate_at: FxHashMap<[u32; 2], u32>,
}

impl Crossings {
    fn new(candidates: &Candidates, pieces: usize) -> Option<Self> {
        let crossing = |(lines, candidate): (&[u32], u32)| Some((*lines.first_chunk()?, candidate));
        let candidate_at: FxHashMap<[u32; 2], u32> =
            candidates.lines.iter().zip(0..).map(crossing).collect::<Option<_>>()?;
        let lines =
            [0, 1].map(|kind| Vec::from_iter(candidate_at.keys().map(|lines| lines[kind]).collect::<BTreeSet<_>>()));
        let applies = candidate_at.len() == candidates.lines.len() && lines.iter().all(|lines| lines.len() >= pieces);
        applies.then_some(Self { lines, candidate_at })
    }

    /// The crossing of two lines that the earlier pieces have not drawn, by a step of Fisher and Yates's shuffle.
    fn draw(&mut self, earlier: usize, random: &mut Random) -> Option<u32> {
        let lines = self.lines.each_mut().map(|lines| {
            let other = earlier + random.exact_index(lines.len() - earlier);
            lines.swap(earlier, other);
            lines[earlier]
        });
        self.candidate_at.get(&lines).copied()
    }
}

impl<'a> Draws<'a> {
    fn new(candidates: &'a Candidates, pieces: usize) -> Self {
        let leaps = candidates.leaps.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
        Self {
            candidates,
            pieces,
            crossings: Crossings::new(candidates, pieces),
            leaps: Groups::gather(candidates.cells.len(), leaps),
            chosen: FxHashSet::default(),
            lines_held: FxHashSet::default(),
        }
    }

    fn until_peaceful(&mut self, most: usize, random: &mut Random, control: &Control) -> Result<Option<Vec<u32>>> {
        for draw in 0..most {
            control.check_at(draw)?;
            if self.draw(draw % 2 == 1, random).is_some() {
                return Ok(Some(self.chosen.iter().copied().collect()));
            }
        }
        Ok(None)
    }

    /// `None` at the first attack.
    fn draw(&mut self, by_lines: bool, random: &mut Random) -> Option<()> {
        self.chosen.clear();
        self.lines_held.clear();
        for earlier in 0..self.pieces {
            let candidate = match &mut self.crossings {
                Some(crossings) if by_lines => crossings.draw(earlier, random)?,
                _ => random.exact_index(self.candidates.cells.len()) as u32,
            };
            let is_peaceful = self.chosen.insert(candidate)
                && self.candidates.lines[candidate as usize].iter().all(|&line| self.lines_held.insert(line))
                && self.leaps[candidate as usize].iter().all(|other| !self.chosen.contains(other));
            if !is_peaceful {
                return None;
            }
        }
        Some(())
    }
}
