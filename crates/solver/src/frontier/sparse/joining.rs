//! A connection's labels as fields of a state.
//!
//! Each vertex on the frontier has a field, and so has the flag that the connection is finished. A step that concerns
//! the connection rewrites them all, in time linear in their number. Checked against backtracking.

use qipan_core::Result;

use super::layout::{Layout, Owner};
use super::stage::{Field, Word};
use crate::frontier::labels::{Advance, Labels, Schedule};
use crate::system::Connection;

/// What one stage does to one connection.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Joining {
    advance: Advance,
    from: Fields,
    to: Fields,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Fields {
    slots: Vec<Field>,
    is_finished: Field,
}

impl Joining {
    /// Writes the new labels, unless the value is ruled out.
    #[inline]
    pub fn apply<W: Word>(&self, value: u32, old: &[W], new: &mut [W]) -> bool {
        let is_finished = self.from.is_finished.get(old) == 1;
        let mut labels = Labels { len: self.from.slots.len(), is_finished, ..Labels::EMPTY };
        for (label, field) in labels.slots.iter_mut().zip(&self.from.slots) {
            *label = field.get(old) as u8;
        }
        if !self.advance.apply(value, &mut labels) {
            return false;
        }
        for (&label, field) in labels.slots.iter().zip(&self.to.slots) {
            field.put(new, label.into());
        }
        self.to.is_finished.put(new, labels.is_finished.into());
        true
    }
}

/// Follows one connection as a sweep is compiled.
pub struct Follower<'a> {
    number: u32,
    schedule: Schedule<'a>,
    /// For the current step, if that concerns it: the vertices on the frontier before, and what happens.
    current: Option<(Vec<u32>, Advance)>,
}

impl<'a> Follower<'a> {
    pub fn new(connection: &'a Connection, number: u32, steps: usize) -> Result<Self> {
        Ok(Self { number, schedule: Schedule::new(connection, steps)?, current: None })
    }

    pub fn move_to(&mut self, step: u32) {
        let before = self.schedule.frontier.clone();
        self.current = self.schedule.advance(step).map(|advance| (before, advance));
    }

    pub fn is_concerned(&self) -> bool {
        self.current.is_some()
    }

    /// Each field that the current step writes, with its bits and the last step that reads it.
    pub fn written(&self) -> impl Iterator<Item = (Owner, u32, u32)> {
        let Self { number, schedule, .. } = self;
        let label = |&vertex: &u32| (Owner::Label(*number, vertex), schedule.label_bits, schedule.expiry(vertex));
        let flag = (Owner::Finished(*number), 1, schedule.last_step);
        [flag].into_iter().chain(schedule.frontier.iter().map(label)).filter(|_| self.is_concerned())
    }

    /// Once the current step has been laid out.
    pub fn joining(&mut self, layout: &Layout) -> Option<Joining> {
        let (before, advance) = self.current.take()?;
        let fields = |vertices: &[u32], field: &dyn Fn(Owner) -> Option<Field>| Fields {
            slots: vertices.iter().filter_map(|&vertex| field(Owner::Label(self.number, vertex))).collect(),
            is_finished: field(Owner::Finished(self.number)).unwrap_or_default(),
        };
        Some(Joining {
            advance,
            from: fields(&before, &|owner| layout.before(owner)),
            to: fields(&self.schedule.frontier, &|owner| layout.after(owner)),
        })
    }
}
