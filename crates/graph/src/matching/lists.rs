//! Adjacency lists, and push-relabel on them.
//!
//! A loop over one short list mispredicts its end, and the loads after it wait. So a batch of lists
//! is first copied into one, and the scattered loads are made in a single long loop.
//! Invariant and cost are those of `push_relabel`. Checked against exhaustive search and Hopcroft–Karp.

use std::sync::OnceLock;

use super::push_relabel::{Bidding, Pushable, lowest_two};
use super::{Bigraph, FREE, Role};
use qipan_core::Groups;

const UNREACHABLE: u32 = u32::MAX >> 1;
/// Lists gathered at once: enough to keep memory busy, few enough to stay in the first-level cache.
const BATCH: usize = 64;
/// A short list is copied as a block of this length.
const BLOCK: usize = 16;
/// Targets reached by a search, for each push until the next one.
const REACHED_PER_PUSH: usize = 3;
/// With more edges than this, building the right side's lists is worth a second thread.
const PREPARE_EDGES: usize = 1 << 17;

/// The right side's lists are built when first needed; easy graphs never need them.
pub struct Lists {
    roles: Vec<Role>,
    /// The lists of left vertices. It may end after the last of them.
    forward: Groups<u32>,
    backward: OnceLock<Groups<u32>>,
}

impl Lists {
    pub fn new(roles: Vec<Role>, forward: Groups<u32>) -> Self {
        Self { roles, forward, backward: OnceLock::new() }
    }

    /// Numbers the left side first. The edges count each side from 0.
    pub fn from_edges(left: usize, right: usize, edges: impl Iterator<Item = (u32, u32)> + Clone) -> Self {
        let roles = Role::in_order(left, right);
        Self::new(roles, Groups::gather_scattered(left, edges.map(|(from, to)| (from, to + left as u32))))
    }

    #[inline]
    fn of_side(&self, side: Role) -> &Groups<u32> {
        match side {
            Role::Left => &self.forward,
            _ => self.backward.get_or_init(|| self.forward.transposed(self.roles.len())),
        }
    }

    #[inline]
    pub fn list(&self, vertex: u32) -> &[u32] {
        &self.of_side(self.roles[vertex as usize])[vertex as usize]
    }
}

impl Bigraph for Lists {
    fn roles(&self) -> &[Role] {
        &self.roles
    }

    #[inline]
    fn neighbours(&self, vertex: u32) -> impl ExactSizeIterator<Item = u32> {
        self.list(vertex).iter().copied()
    }
}

impl Pushable for Lists {
    fn prepare_beside<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        let is_worthwhile = self.forward.items().len() > PREPARE_EDGES && rayon::current_num_threads() > 1;
        if is_worthwhile { rayon::join(work, || self.of_side(Role::Right)).0 } else { work() }
    }

    fn bidding<'a>(&'a self, side: Role, mate: &'a mut [u32]) -> impl Bidding {
        let free = |side| self.free(side, mate).collect();
        Labelled {
            of_bidder: self.of_side(side),
            of_target: self.of_side(side.other()),
            label: vec![UNREACHABLE; mate.len()],
            unseen: vec![false; mate.len()],
            bidders: free(side),
            free: free(side.other()),
            queue: Vec::new(),
            batch: Batch { spans: [(0, 0); BATCH], neighbours: Vec::new() },
            labels: Vec::new(),
            mate,
        }
    }
}

/// The lists of a few vertices, end to end.
struct Batch {
    /// Where each lies in the graph, and its length.
    spans: [(usize, usize); BATCH],
    neighbours: Vec<u32>,
}

impl Batch {
    /// Returns how many neighbours there are. A block of leftovers follows them.
    #[inline]
    fn gather(&mut self, lists: &Groups<u32>, vertices: &[u32]) -> usize {
        let mut total = 0;
        for (span, &vertex) in self.spans.iter_mut().zip(vertices) {
            let range = lists.span(vertex as usize);
            *span = (range.start, range.len());
            total += range.len();
        }
        self.neighbours.resize(self.neighbours.len().max(total + BLOCK), 0);
        let items = lists.items();
        let mut rest = &mut self.neighbours[..];
        // Both ends of every list start on their way to the cache before any copy branches.
        std::hint::black_box(
            self.spans[..vertices.len()].iter().fold(0, |all, &(start, len)| {
                all ^ items.get(start).unwrap_or(&0) ^ items.get(start + len).unwrap_or(&0)
            }),
        );
        for &(start, len) in &self.spans[..vertices.len()] {
            match items[start..].first_chunk::<BLOCK>() {
                Some(block) if len <= BLOCK => rest[..BLOCK].copy_from_slice(block),
                _ => rest[..len].copy_from_slice(&items[start..start + len]),
            }
            rest = &mut rest[len..];
        }
        total
    }
}

struct Labelled<'a> {
    of_bidder: &'a Groups<u32>,
    of_target: &'a Groups<u32>,
    mate: &'a mut [u32],
    label: Vec<u32>,
    unseen: Vec<bool>,
    bidders: Vec<u32>,
    /// The targets that were free at the last search.
    free: Vec<u32>,
    queue: Vec<u32>,
    batch: Batch,
    labels: Vec<u32>,
}

impl Bidding for Labelled<'_> {
    fn relabel(&mut self) -> usize {
        let mate = &*self.mate;
        let label = &mut self.label[..];
        let unseen = &mut self.unseen[..];
        let queue = &mut self.queue;
        self.free.retain(|&target| mate[target as usize] == FREE);
        for (unseen, &held) in unseen.iter_mut().zip(mate) {
            *unseen = held != FREE;
        }
        label.fill(UNREACHABLE);
        queue.clone_from(&self.free);
        let mut level = 0..queue.len();
        let mut distance = 0;
        while !level.is_empty() {
            for &target in &queue[level.clone()] {
                label[target as usize] = distance;
            }
            for start in level.clone().step_by(BATCH) {
                let total = self.batch.gather(self.of_target, &queue[start..level.end.min(start + BATCH)]);
                for holders in self.batch.neighbours[..total].chunks(64) {
                    let take = |new, &holder: &u32| 2 * new + u64::from(std::mem::take(&mut unseen[holder as usize]));
                    let mut new: u64 = holders.iter().rev().fold(0, take);
                    while new != 0 {
                        queue.push(holders[new.trailing_zeros() as usize]);
                        new &= new - 1;
                    }
                }
            }
            level = level.end..queue.len();
            distance += 1;
            for holder in &mut queue[level.clone()] {
                *holder = mate[*holder as usize];
            }
        }
        queue.len() / REACHED_PER_PUSH
    }

    fn bid(&mut self) -> usize {
        let mate = &mut *self.mate;
        let label = &mut self.label[..];
        let bidders = &mut self.bidders;
        let mut kept = 0;
        for start in (0..bidders.len()).step_by(BATCH) {
            let turns = start..bidders.len().min(start + BATCH);
            let total = self.batch.gather(self.of_bidder, &bidders[turns.clone()]);
            let targets = &self.batch.neighbours[..total];
            self.labels.clear();
            self.labels.extend(targets.iter().map(|&target| label[target as usize]));
            let mut bids = [(0, 0); BATCH];
            let mut at = 0;
            for (bid, &(_, len)) in bids.iter_mut().zip(&self.batch.spans[..turns.len()]) {
                let offers = self.labels[at..at + len].iter().zip(&targets[at..at + len]);
                *bid = lowest_two(u64::MAX, offers.map(|(&label, &target)| offer(label, target)));
                at += len;
            }
            // Likewise the holders.
            std::hint::black_box(
                bids[..turns.len()].iter().fold(0, |all, bid| all ^ mate.get(bid.0 as u32 as usize).unwrap_or(&0)),
            );
            for (turn, (mut best, mut second)) in turns.zip(bids) {
                let bidder = bidders[turn];
                // Labels only rise, so a bid stands unless its own target's has changed.
                if best < offer(UNREACHABLE, 0) && best != offer(label[best as u32 as usize], best as u32) {
                    let offers = self.of_bidder[bidder as usize].iter().map(|&at| offer(label[at as usize], at));
                    (best, second) = lowest_two(u64::MAX, offers);
                }
                if best < offer(UNREACHABLE, 0) {
                    let target = best as u32;
                    label[target as usize] = ((second >> 32) as u32).min(UNREACHABLE - 1) + 1;
                    mate[bidder as usize] = target;
                    let evicted = std::mem::replace(&mut mate[target as usize], bidder);
                    if evicted != FREE {
                        bidders[kept] = evicted;
                        mate[evicted as usize] = FREE;
                        kept += 1;
                    }
                }
            }
        }
        bidders.truncate(kept);
        kept
    }

    fn is_over(&self) -> bool {
        self.bidders.is_empty()
    }

    fn close(self) {}
}

/// A label and its target in one word, so that the least needs no branch.
fn offer(label: u32, target: u32) -> u64 {
    u64::from(label) << 32 | u64::from(target)
}
