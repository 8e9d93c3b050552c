//! Labels for paths and loops. What has been swept is a set of *strands*, and only their open ends need labels.
//!
//! A strand with two open ends has a label of its own on both. One that starts at a path's end is *anchored*. Its one
//! open end has a fixed label, which names the pair that it belongs to.

use super::{Advance, BLANK, Entry, Labels};

/// The vertex is on, but has no edge yet.
const WANTED: u8 = 1;
/// It may get no more edges.
const FULL: u8 = 2;
/// This label and all higher ones are open ends. The anchored ones come first.
const OPEN: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Goal {
    /// Any ends may join, so all have the label `OPEN`.
    Loops,
    Loop,
    /// Both of the path's ends anchor with the label `OPEN`.
    Path,
    Pairs(u8),
}

impl Goal {
    /// The first label of a strand that is not anchored.
    fn first_loose(self) -> u8 {
        match self {
            Self::Loop => OPEN,
            Self::Loops | Self::Path => OPEN + 1,
            Self::Pairs(pairs) => OPEN + pairs,
        }
    }

    /// On a frontier of so many vertices.
    pub(super) fn last_label(self, slots: usize) -> usize {
        let loose_strands = if self == Self::Loops { 0 } else { slots / 2 };
        usize::from(self.first_loose()) - 1 + loose_strands
    }

    /// `None` if the value is ruled out.
    #[inline]
    pub(super) fn advance(self, step: &Advance, value: u32, labels: &mut Labels) -> Option<()> {
        for &entry in &step.entering {
            labels.slots[labels.len] = match entry {
                Entry::Switched => BLANK,
                Entry::On => WANTED,
                Entry::End(pair) => OPEN + pair,
            };
            labels.len += 1;
        }
        if let Some((slot, on)) = step.vertex {
            labels.slots[slot] = match (labels.slots[slot], value == on) {
                (BLANK, true) => WANTED,
                (BLANK, false) => FULL,
                (touched, true) => touched,
                (_, false) => return None,
            };
        }
        for &(slots, _) in step.edges.iter().filter(|_| value == 1) {
            self.join(slots, labels)?;
        }
        for &slot in &step.leaving {
            match labels.remove(slot) {
                BLANK | FULL => {}
                WANTED => return None,
                open => self.end_path(open, labels)?,
            }
        }
        labels.renumber(self.first_loose());
        let must_be_finished = step.is_last && matches!(self, Self::Loop | Self::Path);
        (labels.is_finished || !must_be_finished).then_some(())
    }

    fn join(self, [one, other]: [usize; 2], labels: &mut Labels) -> Option<()> {
        let [own, theirs] = [labels.slots[one], labels.slots[other]];
        if labels.is_finished || own == FULL || theirs == FULL {
            return None;
        }
        let new_strand = if self == Self::Loops { OPEN } else { Labels::spare(one) };
        [labels.slots[one], labels.slots[other]] = match (own >= OPEN, theirs >= OPEN) {
            (false, false) => [new_strand, new_strand],
            (true, false) => [FULL, own],
            (false, true) => [theirs, FULL],
            (true, true) => [FULL, FULL],
        };
        let [lower, higher] = [own.min(theirs), own.max(theirs)];
        let are_anchored = higher < self.first_loose();
        match self {
            _ if lower < OPEN => Some(()),
            _ if lower != higher => (!are_anchored).then(|| labels.rename(higher, lower)),
            Self::Loop => finish(labels),
            Self::Path if are_anchored => finish(labels),
            Self::Loops | Self::Path | Self::Pairs(_) => are_anchored.then_some(()),
        }
    }

    /// An open end has left the frontier, and so must be an end of the path.
    fn end_path(self, label: u8, labels: &mut Labels) -> Option<()> {
        if self != Self::Path {
            return None;
        } else if label == OPEN {
            return finish(labels);
        }
        let ends_so_far = labels.in_use().iter().filter(|&&other| other == OPEN).count();
        (ends_so_far < 2).then(|| labels.rename(label, OPEN))
    }
}

fn finish(labels: &mut Labels) -> Option<()> {
    labels.is_finished = true;
    labels.in_use().iter().all(|&label| label == BLANK || label == FULL).then_some(())
}
