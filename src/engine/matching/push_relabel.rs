//! Maximum bipartite matching by FIFO push-relabel, for the graphs on which path search stalls.
//!
//! Free vertices of the smaller side bid for the other side's. Invariant: a target's label never
//! exceeds its alternating distance to a free target. Takes O(V·E) time at worst and 12 bytes a
//! vertex. Checked against exhaustive search.

use std::hint::{black_box, select_unpredictable};

use super::bigraph::BATCH;
use super::{Bigraph, FREE, Role};
use crate::model::{Control, Result};

const UNREACHABLE: u32 = u32::MAX >> 1;

/// Pushes between exact relabellings, for each vertex that the last one reached. Fewer wastes
/// time on searches; more lets bidders wander on stale labels.
const PUSHES_PER_RELABEL: f64 = 0.5;

/// Completes `mate` to a maximum matching, and returns the number of pushes.
pub fn run(graph: &impl Bigraph, mate: &mut [u32], control: &Control) -> Result<u64> {
    let free = |side| graph.side(side).filter(|&vertex| mate[vertex as usize] == FREE).collect::<Vec<u32>>();
    let (mut bidders, mut targets) = (free(Role::Left), free(Role::Right));
    if bidders.len() > targets.len() {
        std::mem::swap(&mut bidders, &mut targets);
    }
    let mut label = vec![UNREACHABLE; mate.len()];
    let mut queue = vec![0; mate.len() + 1];
    let (mut pushes, mut reached) = (0, 0);
    while !bidders.is_empty() {
        control.check()?;
        queue[..reached].iter().for_each(|&target| label[target as usize] = UNREACHABLE);
        targets.retain(|&target| mate[target as usize] == FREE);
        reached = relabel(graph, mate, &targets, &mut label, &mut queue);
        let next_relabel = pushes + 1 + (reached as f64 * PUSHES_PER_RELABEL) as u64;
        while !bidders.is_empty() && pushes < next_relabel {
            pushes += bidders.len() as u64;
            push_round(graph, mate, &mut label, &mut bidders);
        }
    }
    Ok(pushes)
}

/// Each bidder takes its lowest neighbour, and gives its place in the queue to the one it evicts.
///
/// Here and in `relabel`, a batch first only reads and then writes. Reads that no write stands
/// between can all wait for memory at once.
fn push_round(graph: &impl Bigraph, mate: &mut [u32], label: &mut [u32], bidders: &mut Vec<u32>) {
    let mut kept = 0;
    for start in (0..bidders.len()).step_by(BATCH) {
        let batch = start..bidders.len().min(start + BATCH);
        graph.warm(bidders[batch.clone()].iter().copied());
        let mut bids = [(0, 0, 0); BATCH];
        for (bid, &bidder) in bids.iter_mut().zip(&bidders[batch.clone()]) {
            *bid = lowest_two(graph, label, bidder);
        }
        black_box(bids[..batch.len()].iter().fold(0, |all, bid| all ^ mate.get(bid.0 as usize).copied().unwrap_or(0)));
        for (turn, mut bid) in batch.zip(bids) {
            let bidder = bidders[turn];
            // Labels only rise, so a bid stands unless its own target's has changed.
            if bid.1 < UNREACHABLE && label[bid.0 as usize] != bid.1 {
                bid = lowest_two(graph, label, bidder);
            }
            let (target, lowest, second) = bid;
            if lowest < UNREACHABLE {
                label[target as usize] = second.min(UNREACHABLE - 1) + 1;
                mate[bidder as usize] = target;
                bidders[kept] = std::mem::replace(&mut mate[target as usize], bidder);
                kept += usize::from(bidders[kept] != FREE);
            }
        }
    }
    bidders.truncate(kept);
    bidders.iter().for_each(|&bidder| mate[bidder as usize] = FREE);
}

/// A bidder's lowest neighbour, its label, and the next lowest label.
#[inline]
fn lowest_two(graph: &impl Bigraph, label: &[u32], bidder: u32) -> (u32, u32, u32) {
    // The label and the vertex share a word, so that two minima need no branch.
    let (mut best, mut second) = (u64::MAX, u64::MAX);
    for target in graph.neighbours(bidder) {
        let offer = u64::from(label[target as usize]) << 32 | u64::from(target);
        second = second.min(best.max(offer));
        best = best.min(offer);
    }
    (best as u32, (best >> 32) as u32, (second >> 32) as u32)
}

/// Sets exact labels by a search back from the free targets, and returns how many it queued.
fn relabel(graph: &impl Bigraph, mate: &[u32], free: &[u32], label: &mut [u32], queue: &mut [u32]) -> usize {
    queue[..free.len()].copy_from_slice(free);
    free.iter().for_each(|&target| label[target as usize] = 0);
    let (mut head, mut tail, mut found) = (0, free.len(), Vec::new());
    let (mut distance, mut level_end) = (0, 0);
    while head < tail {
        if head == level_end {
            (distance, level_end) = (distance + 1, tail);
        }
        let batch = &queue[head..level_end.min(head + BATCH)];
        head += batch.len();
        graph.warm(batch.iter().copied());
        found.clear();
        for &target in batch {
            // A free or absent holder leads back to `target`, which is labelled: no branch is needed.
            let held = graph.neighbours(target).map(|holder| mate[holder as usize]);
            found.extend(held.map(|held| (select_unpredictable(held == FREE, target, held), 0)));
        }
        for (next, old) in &mut found {
            *old = label[*next as usize];
            label[*next as usize] = distance.min(*old);
        }
        for &(next, old) in &found {
            queue[tail] = next;
            tail += usize::from(old == UNREACHABLE);
        }
    }
    tail
}
