//! Improves paths or a loop by simulated annealing, where vertices have gains.
//!
//! A move cuts out a short stretch, and walks at random from one side of the gap to the other. Invariant: each route
//! keeps its ends, unless they are free, and no required vertex is lost. A move takes constant time on a graph of bounded
//! degree. Checked by `verify`.

use qipan_core::{Control, Groups, Result};

use super::factor::Factor;
use crate::random::Random;

/// The most vertices that a move takes out, and puts in.
const LONGEST_STRETCH: usize = 4;
/// The first and the last temperature, as shares of a vertex's mean gain or loss.
const HOT: f64 = 0.9;
const COLD: f64 = 0.05;

pub struct Annealing<'a> {
    pub neighbours: &'a Groups<u32>,
    pub gains: &'a [i128],
    pub is_required: &'a [bool],
    /// Whether it is one path that may end anywhere.
    pub has_free_ends: bool,
}

struct Walker<'a> {
    task: &'a Annealing<'a>,
    factor: Factor<'a>,
    random: Random,
    /// Of the current move: the stretch as it is, and as it would be. They start at the same vertex.
    old: Vec<u32>,
    new: Vec<u32>,
}

impl Annealing<'_> {
    /// The edges after so many moves from these. They may gain less.
    pub fn run(&self, edges: &[[u32; 2]], moves: u64, control: &Control) -> Result<Vec<[u32; 2]>> {
        let mut factor = Factor::new(self.neighbours, vec![2; self.gains.len()]);
        for &[one, other] in edges {
            factor.link(one, other);
        }
        let mut walker = Walker { task: self, factor, random: Random::new(moves), old: Vec::new(), new: Vec::new() };
        let mean = self.gains.iter().map(|gain| gain.abs() as f64).sum::<f64>() / self.gains.len() as f64;
        for done in 0..moves {
            control.check_at(done as usize)?;
            walker.try_move(mean * (HOT + (COLD - HOT) * done as f64 / moves as f64));
        }
        Ok(walker.factor.edges().collect())
    }
}

impl Walker<'_> {
    fn try_move(&mut self, temperature: f64) -> Option<()> {
        let start = self.random.index(self.task.gains.len()) as u32;
        let is_at_free_end = self.choose_stretch(start)?;
        self.choose_way(is_at_free_end)?;
        let Annealing { gains, is_required, .. } = self.task;
        let gain = |way: &[u32]| way.iter().map(|&vertex| gains[vertex as usize]).sum::<i128>();
        let loses_required = self.old.iter().any(|vertex| is_required[*vertex as usize] && !self.new.contains(vertex));
        // The number of leading zeros has an exponential tail, and is the same on every platform, as `exp` is not.
        let tolerated = temperature * (f64::from(self.random.word().leading_zeros()) + 0.5) * std::f64::consts::LN_2;
        if loses_required || (gain(&self.old) - gain(&self.new)) as f64 > tolerated {
            return None;
        }
        self.old.windows(2).for_each(|two| self.factor.unlink(two[0], two[1]));
        self.new.windows(2).for_each(|two| self.factor.link(two[0], two[1]));
        Some(())
    }

    /// Follows the route from `start` for a few edges. Says whether that has reached an end which may move.
    fn choose_stretch(&mut self, start: u32) -> Option<bool> {
        let Self { factor, random, old, .. } = self;
        let mut next = factor.mates_of(start).nth(random.index(2));
        old.clear();
        old.push(start);
        for _ in 0..=random.index(LONGEST_STRETCH + 1) {
            let Some(vertex) = next else {
                // Something of the path must be left behind the start.
                let is_left = factor.degree(start) > u8::from(old.len() > 1);
                return (self.task.has_free_ends && is_left).then_some(true);
            };
            next = factor.mates_of(vertex).find(|mate| Some(mate) != old.last());
            old.push(vertex);
            // What is left of a loop must be more than one edge, or the new way could double it.
            if next == Some(start) {
                return None;
            }
        }
        Some(false)
    }

    /// Walks from the stretch's start over its inside and unused vertices, to its far side or, at a free end, anywhere.
    fn choose_way(&mut self, is_at_free_end: bool) -> Option<()> {
        let Self { factor, random, old, new, .. } = self;
        let goal = old.last().copied().filter(|_| !is_at_free_end);
        new.clear();
        new.push(old[0]);
        for _ in 0..random.index(LONGEST_STRETCH + 1) {
            let is_free = |vertex: &&u32| {
                (factor.degree(**vertex) == 0 || old.contains(vertex))
                    && Some(**vertex) != goal
                    && !new.contains(vertex)
            };
            let free = || factor.neighbours[new[new.len() - 1] as usize].iter().filter(is_free);
            let &next = free().nth(random.index(free().count().max(1)))?;
            new.push(next);
        }
        let Some(goal) = goal else { return Some(()) };
        factor.neighbours[new[new.len() - 1] as usize].contains(&goal).then(|| new.push(goal))
    }
}
