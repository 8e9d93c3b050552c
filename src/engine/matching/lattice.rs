//! A grid whose neighbours lie at fixed offsets, and push-relabel on it.
//!
//! Push-relabel waits on memory, so its state is packed: each side is numbered apart, by halving the
//! vertex numbers, and a partner is a direction. That takes 2.5 bytes a cell.

use std::hint::select_unpredictable;

use super::push_relabel::{Bidding, Pushable, lowest_two};
use super::{Bigraph, FREE, Role};

/// A word has a direction in its low bits, under a label or a target's number.
const STEP: u32 = 8;
/// Above every label, and every target's number.
const FAR: u32 = 1 << 28;
const UNREACHABLE: u32 = FAR * STEP;
const ABSENT: u32 = u32::MAX;
/// In place of a holder's direction: the search has no more use for it.
const SEEN: u8 = u8::MAX;

/// Left vertices have even numbers and right ones odd, and padding keeps every neighbour inside.
/// The first two are padding, and their number is even. There are 4 or 8 offsets, and at most 2^28 vertices.
pub struct Lattice<const DEGREE: usize> {
    pub roles: Vec<Role>,
    /// Added with wrapping, so a step back is a large number.
    pub offsets: [u32; DEGREE],
}

impl<const DEGREE: usize> Bigraph for Lattice<DEGREE> {
    fn roles(&self) -> &[Role] {
        &self.roles
    }

    #[inline]
    fn neighbours(&self, vertex: u32) -> impl Iterator<Item = u32> {
        self.offsets.iter().map(move |&offset| vertex.wrapping_add(offset))
    }
}

impl<const DEGREE: usize> Pushable for Lattice<DEGREE> {
    fn bidding<'a>(&'a self, side: Role, mate: &'a mut [u32]) -> impl Bidding {
        let parity = u32::from(side == Role::Left);
        let free = |side| self.free(side, mate).map(|vertex| vertex / 2);
        let word = |target: u32| {
            let vertex = 2 * target + parity;
            let step = mate[vertex as usize].wrapping_sub(vertex);
            let direction: u32 = self.offsets.iter().zip(0..).map(|(&offset, at)| at * u32::from(offset == step)).sum();
            let word = if mate[vertex as usize] == FREE { 0 } else { STEP + direction };
            if self.roles[vertex as usize] == Role::Absent { ABSENT } else { word }
        };
        Packed {
            words: (0..mate.len() as u32 / 2).map(word).collect(),
            unseen: vec![SEEN; mate.len() / 2],
            bidders: free(side).collect(),
            free: free(side.other()).collect(),
            to_holder: self.offsets.map(|offset| ((offset as i32 + parity as i32) >> 1) as u32),
            parity,
            mate,
        }
    }
}

struct Packed<'a, const DEGREE: usize> {
    /// Each target's label, and the direction of its holder. A free target's word is 0.
    words: Vec<u32>,
    /// During a search, the direction in which each holder lies from its target.
    unseen: Vec<u8>,
    bidders: Vec<u32>,
    /// The targets that were free at the last search.
    free: Vec<u32>,
    to_holder: [u32; DEGREE],
    /// Of the targets' vertex numbers.
    parity: u32,
    mate: &'a mut [u32],
}

impl<const DEGREE: usize> Packed<'_, DEGREE> {
    /// Makes every held target unreachable, and its holder unseen.
    fn forget_labels(&mut self) {
        self.free.retain(|&target| self.words[target as usize] == 0);
        self.unseen.fill(SEEN);
        let (unseen, to_holder) = (&mut self.unseen[..], self.to_holder);
        for (word, target) in self.words.iter_mut().zip(0u32..) {
            // A target with no holder writes to the padding at the start, which saves a branch.
            let is_held = (*word != 0) & (*word != ABSENT);
            let holder = target.wrapping_add(to_holder[*word as usize % DEGREE]);
            unseen[select_unpredictable(is_held, holder, 0) as usize] = (*word % STEP) as u8;
            *word = (*word).max(UNREACHABLE + *word % STEP);
        }
        unseen[0] = SEEN;
    }

    /// Puts in `next` the targets whose holders are next to those of `level`, and returns how many.
    #[inline]
    fn expand(&mut self, level: &[u32], next: &mut [u32]) -> usize {
        let (unseen, to_holder, mut found) = (&mut self.unseen[..], self.to_holder, 0);
        for &entry in level {
            let holders = to_holder.map(|offset| (entry / STEP).wrapping_add(offset));
            let directions = holders.map(|holder| std::mem::replace(&mut unseen[holder as usize], SEEN));
            for (holder, direction) in holders.into_iter().zip(directions) {
                next[found] = holder * STEP + u32::from(direction) % STEP;
                found += usize::from(direction != SEEN);
            }
        }
        for entry in &mut next[..found] {
            *entry = entry.wrapping_sub(to_holder[*entry as usize % DEGREE].wrapping_mul(STEP));
        }
        found
    }
}

impl<const DEGREE: usize> Bidding for Packed<'_, DEGREE> {
    fn relabel(&mut self) -> usize {
        self.forget_labels();
        let mut level: Vec<u32> = self.free.iter().map(|&target| target * STEP).collect();
        let (mut next, mut len, mut reached, mut label) = (Vec::new(), level.len(), 0, 0);
        while len > 0 {
            level[..len].iter().for_each(|&entry| self.words[(entry / STEP) as usize] = label * STEP + entry % STEP);
            next.resize(next.len().max(len * DEGREE), 0);
            (reached, len, label) = (reached + len, self.expand(&level[..len], &mut next), label + 1);
            std::mem::swap(&mut level, &mut next);
        }
        reached
    }

    fn round(&mut self) -> usize {
        let (words, to_holder) = (&mut self.words[..], self.to_holder);
        let mut kept = 0;
        for turn in 0..self.bidders.len() {
            let bidder = self.bidders[turn];
            let offer = |direction: usize| {
                words[bidder.wrapping_sub(to_holder[direction]) as usize] / STEP * STEP + direction as u32
            };
            let (best, second) = lowest_two(UNREACHABLE, (0..DEGREE).map(offer));
            if best < UNREACHABLE {
                let target = bidder.wrapping_sub(to_holder[best as usize % DEGREE]);
                let raised = (second / STEP + 1).min(FAR) * STEP + best % STEP;
                let old = std::mem::replace(&mut words[target as usize], raised);
                if best >= STEP {
                    self.bidders[kept] = target.wrapping_add(to_holder[old as usize % DEGREE]);
                    kept += 1;
                }
            }
        }
        self.bidders.truncate(kept);
        kept
    }

    fn close(self) {
        self.mate.fill(FREE);
        for (&word, target) in self.words.iter().zip(0u32..).filter(|&(&word, _)| word != 0 && word != ABSENT) {
            let holder = 2 * target.wrapping_add(self.to_holder[word as usize % DEGREE]) + 1 - self.parity;
            let target = 2 * target + self.parity;
            (self.mate[target as usize], self.mate[holder as usize]) = (holder, target);
        }
    }
}
