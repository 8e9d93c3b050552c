//! Maximum bipartite matching by FIFO push-relabel, for the graphs on which path search stalls.
//!
//! The free vertices of one side bid for the other side's, the targets. A bidder takes its lowest
//! neighbour, raises it to one above the next lowest, and gives its place in the queue to the holder
//! that it evicts. Invariant: a target's label never exceeds its alternating distance to a free
//! target. Takes O(V·E) time at worst. Checked against exhaustive search.

use super::{Bigraph, Role};
use qipan_core::{Control, Result};

/// The labels and the matching, in whatever form suits the graph.
pub trait Bidding {
    /// Renews every label, by a search back from the free targets. Returns how many
    /// pushes should pass before the next: fewer wastes time on searches, and more lets bidders wander.
    fn relabel(&mut self) -> usize;

    /// Lets the bidders bid for a round or a few, and drops those that can reach no free target. Returns the pushes.
    fn bid(&mut self) -> usize;

    /// Whether no bidder is left.
    fn is_over(&self) -> bool;

    /// Leaves the matching in the `mate` that the bidding began with.
    fn close(self);
}

/// A graph that push-relabel can run on.
pub trait Pushable: Bigraph {
    /// Runs `work`, which reads only left vertices' neighbours, while a spare thread readies the rest.
    fn prepare_beside<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        work()
    }

    /// Starts from `mate`, with the free vertices of `side` as the bidders.
    fn bidding<'a>(&'a self, side: Role, mate: &'a mut [u32]) -> impl Bidding;
}

/// Completes `mate` to a maximum matching, and returns the number of pushes.
pub fn run(graph: &impl Pushable, mate: &mut [u32], control: &Control) -> Result<u64> {
    let size = |side| graph.roles().iter().filter(|&&role| role == side).count();
    let side = if size(Role::Left) <= size(Role::Right) { Role::Left } else { Role::Right };
    finish(graph.bidding(side, mate), control)
}

/// Runs the bidding to its end, and returns the number of pushes.
pub fn finish(mut bidding: impl Bidding, control: &Control) -> Result<u64> {
    let mut pushes = 0;
    while !bidding.is_over() {
        control.check()?;
        let next_relabel = pushes + 1 + bidding.relabel();
        while !bidding.is_over() && pushes < next_relabel {
            pushes += bidding.bid();
        }
    }
    bidding.close();
    Ok(pushes as u64)
}

/// The two least of some offers.
#[inline(always)]
pub fn lowest_two<T: Ord + Copy>(none: T, offers: impl Iterator<Item = T>) -> (T, T) {
    offers.fold((none, none), |(best, second), offer| (best.min(offer), second.min(best.max(offer))))
}
