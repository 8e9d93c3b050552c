//! Labels for connected sets, trees and forests: a vertex that is on has the label of its piece.

use super::{Advance, BLANK, Entry, Labels};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Goal {
    /// Whether all that is on must end up in one piece.
    pub is_single: bool,
    pub may_close_loops: bool,
}

impl Goal {
    /// `None` if the value is ruled out.
    #[inline]
    pub(super) fn advance(self, step: &Advance, value: u32, labels: &mut Labels) -> Option<()> {
        for &entry in &step.entering {
            labels.slots[labels.len] = BLANK;
            labels.len += 1;
            if entry == Entry::On {
                switch_on(labels, labels.len - 1)?;
            }
        }
        if let Some((slot, _)) = step.vertex.filter(|&(_, on)| on == value) {
            switch_on(labels, slot)?;
        }
        for &(slots, is_switched) in &step.edges {
            let [one, other] = slots.map(|slot| labels.slots[slot]);
            let is_used = if is_switched { value == 1 } else { one != BLANK && other != BLANK };
            match is_used {
                true if one != other => labels.rename(one, other),
                true if !self.may_close_loops => return None,
                _ => {}
            }
        }
        for &slot in &step.leaving {
            let label = labels.remove(slot);
            let is_sealed_off = label != BLANK && !labels.in_use().contains(&label);
            if self.is_single && is_sealed_off {
                labels.is_finished = true;
                labels.in_use().iter().all(|&other| other == BLANK).then_some(())?;
            }
        }
        labels.renumber(BLANK + 1);
        Some(())
    }
}

fn switch_on(labels: &mut Labels, slot: usize) -> Option<()> {
    labels.slots[slot] = Labels::spare(slot);
    (!labels.is_finished).then_some(())
}
