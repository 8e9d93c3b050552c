//! The programs of a strip of any length: a head, a period over and over, and a tail.
//!
//! Invariant: the head and the tail are as short as they can be. Cutting takes time linear in the rows. Checked against
//! counting each length alone.

use super::graph::Part;
use super::program::Row;
use super::step::Step;
use super::{Program, Transfer};
use qipan_core::{Control, Result};

pub struct PeriodicProgram {
    head: Vec<Row>,
    period: Vec<Row>,
    tail: Vec<Row>,
    words: usize,
}

impl PeriodicProgram {
    /// From a program whose `period` rows after the first `margin` are far from both ends.
    pub fn new(sample: &Program, margin: usize, period: usize) -> Self {
        let (head, rest) = sample.rows.split_at(margin);
        let (period, tail) = rest.split_at(period);
        let mut strip = Self { head: head.to_vec(), period: period.to_vec(), tail: tail.to_vec(), words: sample.words };
        // Hx·(Px)ᵏ·T = H·(xP)ᵏ·xT, and a period at the tail's start is one more k. Shorter ends fit shorter boards.
        while strip.head.last() == strip.period.last() {
            strip.tail.splice(0..0, strip.head.pop());
            strip.period.rotate_right(1);
        }
        while strip.tail.starts_with(&strip.period) {
            strip.tail.drain(..strip.period.len());
        }
        strip
    }

    /// How many periods a program has, if it is one of this strip's.
    pub fn periods_in(&self, program: &Program) -> Option<usize> {
        let middle = program.rows.strip_prefix(&self.head[..])?.strip_suffix(&self.tail[..])?;
        middle.chunks(self.period.len()).all(|rows| rows == self.period).then(|| middle.len() / self.period.len())
    }

    pub fn transfer(&self, control: &Control) -> Result<Transfer> {
        let idle = Step::idle(self.words);
        let steps = [&self.head, &self.period, &self.tail].map(|rows| {
            let steps: Vec<&Step> = rows.iter().flatten().collect();
            if steps.is_empty() { vec![&idle] } else { steps }
        });
        let mut scratch = vec![0; 2 * self.words];
        let successors = |part: Part, layer: usize, state: &[u64], found: &mut dyn FnMut(&[u64], i64)| {
            steps[part as usize][layer].successors(state, &mut scratch, |_, next, size| found(next, size))
        };
        Transfer::explore(steps.each_ref().map(Vec::len), self.words, successors, control)
    }
}
