//! Maximum bipartite matching by FIFO push-relabel, for the graphs on which path search stalls.
//!
//! Free vertices of the smaller side bid for the other side's. Invariant: a target's label never
//! exceeds its alternating distance to a free target. Takes O(V·E) time at worst and 12 bytes a
//! vertex. Checked against exhaustive search.

use super::{Bigraph, FREE, Role};
use crate::model::{Control, Result};

const UNREACHABLE: u32 = u32::MAX >> 1;

/// Pushes between exact relabellings, for each vertex that the last one reached. Fewer wastes
/// time on searches; more lets bidders wander on stale labels.
const PUSHES_PER_RELABEL: f64 = 1.0;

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
fn push_round(graph: &impl Bigraph, mate: &mut [u32], label: &mut [u32], bidders: &mut Vec<u32>) {
    let mut kept = 0;
    for turn in 0..bidders.len() {
        let bidder = bidders[turn];
        // The label and the vertex share a word, so that two minima need no branch.
        let (mut best, mut second) = (u64::MAX, u64::MAX);
        for target in graph.neighbours(bidder) {
            let offer = u64::from(label[target as usize]) << 32 | u64::from(target);
            second = second.min(best.max(offer));
            best = best.min(offer);
        }
        if best >> 32 >= u64::from(UNREACHABLE) {
            mate[bidder as usize] = FREE;
            continue;
        }
        let target = best as u32;
        label[target as usize] = ((second >> 32) as u32).min(UNREACHABLE - 1) + 1;
        mate[bidder as usize] = target;
        let evicted = std::mem::replace(&mut mate[target as usize], bidder);
        bidders[kept] = evicted;
        kept += usize::from(evicted != FREE);
    }
    bidders.truncate(kept);
    bidders.iter().for_each(|&bidder| mate[bidder as usize] = FREE);
}

/// Sets exact labels by a search back from the free targets, and returns how many it queued.
fn relabel(graph: &impl Bigraph, mate: &[u32], free: &[u32], label: &mut [u32], queue: &mut [u32]) -> usize {
    queue[..free.len()].copy_from_slice(free);
    free.iter().for_each(|&target| label[target as usize] = 0);
    let (mut head, mut tail) = (0, free.len());
    while head < tail {
        let target = queue[head];
        let distance = label[target as usize] + 1;
        for holder in graph.neighbours(target) {
            // A free or absent holder leads back to `target`, which is labelled: no branch is needed.
            let held = mate[holder as usize];
            let next = std::hint::select_unpredictable(held == FREE, target, held);
            let old = label[next as usize];
            label[next as usize] = old.min(distance);
            queue[tail] = next;
            tail += usize::from(old == UNREACHABLE);
        }
        head += 1;
    }
    tail
}
