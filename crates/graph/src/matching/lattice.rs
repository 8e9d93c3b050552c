//! A grid whose neighbours lie at fixed offsets, and push-relabel on it.
//!
//! Push-relabel waits on memory, so its state is packed: each side is numbered apart, by halving the
//! vertex numbers, and a partner is a direction. That takes 3 bytes a cell. Searches and bids run in bands.
//!
//! Invariant: a target is labelled unreachable only if no alternating path leads from it to a free one. A search
//! that waits at a cut can make other labels too high, which costs only pushes. If a whole phase then matches nobody,
//! the bands are joined, so the bound of O(V·E) stands. Checked against exhaustive search and Hopcroft–Karp.

use std::hint::select_unpredictable;

use rayon::prelude::*;

use super::bands::{Band, Bands};
use super::push_relabel::{Bidding, Pushable, lowest_two};
use super::{Bigraph, FREE, Role};

/// A word has a direction in its low bits, under a label or a target's number.
const STEP: u32 = 8;
/// Above every label, and every target's number.
const FAR: u32 = 1 << 28;
/// The top bit of a word.
const UNREACHABLE: u32 = FAR * STEP;
const ABSENT: u32 = u32::MAX;
/// In place of the direction of a holder that holds nothing.
const NO_TARGET: u8 = u8::MAX;
/// A search treats a holder that it has passed likewise.
const SEEN: u8 = NO_TARGET;
/// Levels of a search, or rounds of bids, in one turn of the bands. More means fewer turns, and longer waits at a cut.
const STEPS_PER_TURN: u32 = 64;
/// Rounds of bids in a turn with no cuts. Fewer keep closer to the time for the next search.
const ROUNDS_WHEN_WHOLE: u32 = 16;
/// Pushes until the next search, for each target that the last one reached.
const PUSHES_PER_REACHED: f64 = 0.7;
/// Places in one thread's task, in a plain pass over the lattice.
const TASK: usize = 1 << 15;

/// Left vertices have even numbers and right ones odd, and padding keeps every neighbour inside.
/// There are 4 or 8 offsets, and an even number of vertices below 2^28.
pub struct Lattice<const DEGREE: usize> {
    pub roles: Vec<Role>,
    /// Ascending, and added with wrapping, so a step back is a large number.
    pub offsets: [u32; DEGREE],
}

impl<const DEGREE: usize> Lattice<DEGREE> {
    /// The number of the offset that is `step`, or 0 if none is.
    #[inline]
    fn direction(&self, step: u32) -> u32 {
        (0..DEGREE).map(|at| at as u32 * u32::from(self.offsets[at] == step)).sum()
    }
}

impl<const DEGREE: usize> Bigraph for Lattice<DEGREE> {
    fn roles(&self) -> &[Role] {
        &self.roles
    }

    #[inline]
    fn neighbours(&self, vertex: u32) -> impl ExactSizeIterator<Item = u32> {
        self.offsets.iter().map(move |&offset| vertex.wrapping_add(offset))
    }

    fn reach(&self) -> usize {
        self.offsets.iter().map(|&offset| (offset as i32).unsigned_abs() as usize).max().unwrap_or(0)
    }
}

impl<const DEGREE: usize> Pushable for Lattice<DEGREE> {
    fn bidding<'a>(&'a self, side: Role, mate: &'a mut [u32]) -> impl Bidding {
        let parity = u32::from(side == Role::Left);
        let mut words = vec![0; mate.len() / 2];
        let mut directions = vec![0; mate.len() / 2];
        let tasks = words.par_chunks_mut(TASK).zip(directions.par_chunks_mut(TASK)).enumerate();
        let pack = |(task, (words, directions))| self.pack(mate, parity, task * TASK, words, directions);
        let (bidders, free): (Vec<_>, Vec<_>) = tasks.map(pack).unzip();
        Packed {
            words,
            directions,
            unseen: Vec::new(),
            bidders: bidders.concat(),
            earlier_bidders: usize::MAX,
            free: free.concat(),
            to_holder: self.offsets.map(|offset| ((offset as i32 + parity as i32) >> 1) as u32),
            parity,
            // A step goes from a target to a holder and on to a target, in halved numbers.
            bands: Bands::new(self.reach() + 2),
            mate,
        }
    }
}

impl<const DEGREE: usize> Lattice<DEGREE> {
    /// Fills the packed arrays from the place `first` on. Returns the bidders and the free targets there.
    fn pack(
        &self,
        mate: &[u32],
        parity: u32,
        first: usize,
        words: &mut [u32],
        directions: &mut [u8],
    ) -> (Vec<u32>, Vec<u32>) {
        let mates = &mate.as_chunks::<2>().0[first..];
        let roles = &self.roles.as_chunks::<2>().0[first..];
        let of_target = parity as usize % 2;
        let of_holder = 1 - parity as usize % 2;
        let mut bidders = Vec::new();
        let mut free = Vec::new();
        for (((word, direction), (mates, roles)), place) in
            words.iter_mut().zip(directions).zip(mates.iter().zip(roles)).zip(first as u32..)
        {
            let to_holder = self.direction(mates[of_target].wrapping_sub(2 * place + parity));
            let held = select_unpredictable(mates[of_target] == FREE, 0, STEP + to_holder);
            *word = select_unpredictable(roles[of_target] == Role::Absent, ABSENT, held);
            let from_target = self.direction((2 * place + 1 - parity).wrapping_sub(mates[of_holder]));
            *direction = select_unpredictable(mates[of_holder] == FREE, NO_TARGET, from_target as u8);
            if *word == 0 {
                free.push(place);
            }
            // One test, seldom true, in place of two that the holes make unpredictable.
            let is_present_and_free = (u8::from(roles[of_holder] == Role::Absent) | (*direction ^ NO_TARGET)) == 0;
            if is_present_and_free {
                bidders.push(place);
            }
        }
        (bidders, free)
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
    /// How many there were at the last search.
    earlier_bidders: usize,
    /// The targets that were free at the last search.
    free: Vec<u32>,
    to_holder: [u32; DEGREE],
    /// Of the targets' vertex numbers.
    parity: u32,
    bands: Bands,
    mate: &'a mut [u32],
}

impl<const DEGREE: usize> Packed<'_, DEGREE> {
    /// Makes every held target unreachable, and every holder unseen.
    fn forget_labels(&mut self) {
        self.free.retain(|&target| self.words[target as usize] == 0);
        for &bidder in &self.bidders {
            self.directions[bidder as usize] = NO_TARGET;
        }
        self.unseen.resize(self.directions.len(), SEEN);
        let holders = self.unseen.par_chunks_mut(TASK).zip(self.directions.par_chunks(TASK));
        self.words.par_chunks_mut(TASK).zip(holders).for_each(|(words, (unseen, directions))| {
            unseen.copy_from_slice(directions);
            for word in words {
                *word = if *word == 0 { 0 } else { *word | UNREACHABLE };
            }
        });
    }
}

impl<const DEGREE: usize> Bidding for Packed<'_, DEGREE> {
    fn relabel(&mut self) -> usize {
        let is_stalled = self.bidders.len() == self.earlier_bidders;
        self.earlier_bidders = self.bidders.len();
        if is_stalled {
            self.bands.join();
        }
        self.forget_labels();
        let mut frontier = self.free.clone();
        let mut reached = frontier.len();
        let mut label = 1;
        while !frontier.is_empty() {
            let search = |band: &mut Band| search(band, self.to_holder, label);
            reached += self.bands.turn(&mut self.words, &mut self.unseen, &mut frontier, search);
            label += STEPS_PER_TURN;
        }
        (reached as f64 * PUSHES_PER_REACHED) as usize
    }

    fn bid(&mut self) -> usize {
        self.bands.turn(&mut self.words, &mut self.directions, &mut self.bidders, |band| bid(band, self.to_holder))
    }

    fn is_over(&self) -> bool {
        self.bidders.is_empty()
    }

    fn close(self) {
        let Self { words, directions, to_holder, parity, mate, .. } = self;
        let packed = words.par_chunks(TASK).zip(directions.par_chunks(TASK));
        mate.par_chunks_mut(2 * TASK).zip(packed).enumerate().for_each(|(task, (mate, (words, directions)))| {
            let places = words.iter().zip(directions).zip((task * TASK) as u32..);
            for (mates, ((&word, &direction), place)) in mate.as_chunks_mut::<2>().0.iter_mut().zip(places) {
                let holder = place.wrapping_add(to_holder[word as usize % DEGREE]).wrapping_mul(2) | (1 - parity);
                let target = place.wrapping_sub(to_holder[direction as usize % DEGREE]).wrapping_mul(2) | parity;
                mates[parity as usize % 2] = select_unpredictable(word == 0 || word == ABSENT, FREE, holder);
                mates[1 - parity as usize % 2] = select_unpredictable(direction == NO_TARGET, FREE, target);
            }
        });
    }
}

/// Takes the search on by some levels, the first with `first_label`. Returns how many targets it reached.
fn search<const DEGREE: usize>(band: &mut Band, to_holder: [u32; DEGREE], first_label: u32) -> usize {
    let mut level = std::mem::take(&mut band.queue);
    let mut len = level.len();
    let mut next = Vec::new();
    let mut reached = 0;
    for label in first_label..first_label + STEPS_PER_TURN {
        len = band.set_aside_outer(&mut level[..len]);
        next.resize(next.len().max(len * DEGREE), 0);
        len = take_holders(&level[..len], to_holder, band.bytes, &mut next);
        for entry in &mut next[..len] {
            let direction = *entry % STEP;
            *entry = (*entry / STEP).wrapping_sub(to_holder[direction as usize % DEGREE]);
            band.words[*entry as usize] = label * STEP + direction;
        }
        std::mem::swap(&mut level, &mut next);
        reached += len;
    }
    band.queue.extend(&level[..len]);
    reached
}

/// Puts the unseen holders next to these targets in `found`, each above its direction. Returns how many there are.
#[inline]
fn take_holders<const DEGREE: usize>(
    targets: &[u32],
    to_holder: [u32; DEGREE],
    unseen: &mut [u8],
    found: &mut [u32],
) -> usize {
    let mut len = 0;
    for &target in targets {
        let mut directions = [SEEN; DEGREE];
        for (direction, offset) in directions.iter_mut().zip(to_holder) {
            *direction = std::mem::replace(&mut unseen[target.wrapping_add(offset) as usize], SEEN);
        }
        // A holder that turns out to be seen is overwritten, which saves a branch.
        let room = &mut found[len..len + DEGREE];
        let mut new = 0;
        for (direction, offset) in directions.into_iter().zip(to_holder) {
            room[new % DEGREE] = target.wrapping_add(offset) * STEP + u32::from(direction) % STEP;
            new += usize::from(direction != SEEN);
        }
        len += new;
    }
    len
}

/// Runs some rounds of bids. Returns how many there were.
fn bid<const DEGREE: usize>(band: &mut Band, to_holder: [u32; DEGREE]) -> usize {
    let mut bidders = std::mem::take(&mut band.queue);
    let mut pushes = 0;
    let rounds = if band.is_whole() { ROUNDS_WHEN_WHOLE } else { STEPS_PER_TURN };
    for _ in 0..rounds {
        let len = band.set_aside_outer(&mut bidders);
        let kept = round(&mut bidders[..len], to_holder, band.words, band.bytes);
        bidders.truncate(kept);
        pushes += len;
    }
    band.queue.extend(bidders);
    pushes
}

/// Lets each bidder bid once. The holders that they evict take the first places, and their number is returned.
#[inline]
fn round<const DEGREE: usize>(
    bidders: &mut [u32],
    to_holder: [u32; DEGREE],
    words: &mut [u32],
    directions: &mut [u8],
) -> usize {
    let mut kept = 0;
    for turn in 0..bidders.len() {
        let bidder = bidders[turn];
        let offer = |direction: usize| {
            words[bidder.wrapping_sub(to_holder[direction]) as usize] / STEP * STEP + direction as u32
        };
        let (best, second) = lowest_two(UNREACHABLE, (0..DEGREE).map(offer));
        if best >= UNREACHABLE {
            directions[bidder as usize] = NO_TARGET;
            continue;
        }
        directions[bidder as usize] = (best % STEP) as u8;
        let target = bidder.wrapping_sub(to_holder[best as usize % DEGREE]);
        let raised = (second / STEP + 1).min(FAR) * STEP + best % STEP;
        let old = std::mem::replace(&mut words[target as usize], raised);
        if best >= STEP {
            bidders[kept] = target.wrapping_add(to_holder[old as usize % DEGREE]);
            kept += 1;
        }
    }
    kept
}
