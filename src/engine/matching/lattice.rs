//! A grid whose neighbours lie at fixed offsets, and push-relabel on it.
//!
//! Push-relabel waits on memory, so its state is packed: each side is numbered apart, by halving the
//! vertex numbers, and a partner is a direction. That takes 3 bytes a cell.

use std::hint::select_unpredictable;

use super::push_relabel::{Bidding, Pushable, lowest_two};
use super::{Bigraph, FREE, Role};

/// A word has a direction in its low bits, under a label or a target's number.
const STEP: u32 = 8;
/// Above every label, and every target's number.
const FAR: u32 = 1 << 28;
/// The top bit of a word.
const UNREACHABLE: u32 = FAR * STEP;
const ABSENT: u32 = u32::MAX;
/// In place of a holder's direction: it holds nothing, or the search has passed it.
const SEEN: u8 = u8::MAX;

/// Left vertices have even numbers and right ones odd, and padding keeps every neighbour inside.
/// There are 4 or 8 offsets, and an even number of vertices below 2^28.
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
    fn neighbours(&self, vertex: u32) -> impl ExactSizeIterator<Item = u32> {
        self.offsets.iter().map(move |&offset| vertex.wrapping_add(offset))
    }
}

impl<const DEGREE: usize> Pushable for Lattice<DEGREE> {
    fn bidding<'a>(&'a self, side: Role, mate: &'a mut [u32]) -> impl Bidding {
        let parity = u32::from(side == Role::Left);
        let free = |side| self.free(side, mate).map(|vertex| vertex / 2);
        let to_holder = self.offsets.map(|offset| ((offset as i32 + parity as i32) >> 1) as u32);
        let (mut words, mut directions) = (vec![ABSENT; mate.len() / 2], vec![SEEN; mate.len() / 2]);
        let pairs = mate.as_chunks::<2>().0.iter().zip(self.roles.as_chunks::<2>().0).zip((0u32..).step_by(2));
        let direction = |step: u32| (0..DEGREE).map(|at| at as u32 * u32::from(self.offsets[at] == step)).sum::<u32>();
        for ((word, of_holder), ((mates, roles), even)) in words.iter_mut().zip(&mut directions).zip(pairs) {
            let (holder, target) = (mates[parity as usize], mates[1 - parity as usize]);
            let held = select_unpredictable(holder == FREE, 0, STEP + direction(holder.wrapping_sub(even + parity)));
            *word = select_unpredictable(roles[parity as usize] == Role::Absent, ABSENT, held);
            *of_holder =
                select_unpredictable(target == FREE, SEEN, direction((even + 1 - parity).wrapping_sub(target)) as u8);
        }
        Packed {
            words,
            directions,
            unseen: Vec::new(),
            bidders: free(side).collect(),
            free: free(side.other()).collect(),
            to_holder,
            parity,
            mate,
        }
    }
}

struct Packed<'a, const DEGREE: usize> {
    /// Each target's label, and the direction of its holder. A free target's word is 0.
    words: Vec<u32>,
    /// The direction in which each holder lies from its target. A waiting bidder's is stale.
    directions: Vec<u8>,
    /// A copy, which a search uses up.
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
    /// Makes every target unreachable, and every holder unseen.
    fn forget_labels(&mut self) {
        self.free.retain(|&target| self.words[target as usize] == 0);
        self.bidders.iter().for_each(|&bidder| self.directions[bidder as usize] = SEEN);
        self.unseen.clone_from(&self.directions);
        self.words.iter_mut().for_each(|word| *word |= UNREACHABLE);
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
            self.directions[bidder as usize] = if best < UNREACHABLE { (best % STEP) as u8 } else { SEEN };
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
