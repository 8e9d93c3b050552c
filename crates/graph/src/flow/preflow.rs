//! FIFO push-relabel within a run of nodes, for where the forests stall on long paths.
//!
//! Excess that can reach no demand stays where it is, since a cut and its proof need no more than that *preflow*.
//! Invariant: a label never exceeds the residual distance to an unmet demand. No excess passes the total supply.
//! Takes O(V³) time at worst. Checked against the cut that it leaves.

use qipan_core::{Control, Result};

use super::UNREACHABLE;
use super::region::Region;
use crate::lane::Lane;

/// Nodes reached by a search, for each relabelling until the next one.
const REACHED_PER_RELABEL: usize = 4;

impl<L: Lane> Region<'_, L> {
    pub fn push_relabel(&mut self, control: &Control) -> Result<()> {
        let mut labels = vec![UNREACHABLE; self.nodes.len()];
        let mut reached = Vec::new();
        let mut woken = Vec::new();
        loop {
            control.check()?;
            self.relabel_all(&mut labels, &mut reached);
            // The farthest first, so that excess gathers on its way.
            let has_excess = |node: &u32| self.nodes[*node as usize].excess.is_positive();
            let mut active: Vec<u32> = reached.iter().rev().copied().filter(has_excess).collect();
            if active.is_empty() {
                return Ok(());
            }
            let mut relabels_left = 1 + reached.len() / REACHED_PER_RELABEL;
            while !active.is_empty() && relabels_left > 0 {
                for node in active.drain(..) {
                    let label = labels[node as usize];
                    self.relabel_and_push(node as usize, &mut labels, &mut woken);
                    relabels_left = relabels_left.saturating_sub(usize::from(labels[node as usize] != label));
                }
                std::mem::swap(&mut active, &mut woken);
            }
        }
    }

    /// Labels the node just above its lowest neighbour, and pushes to that.
    /// Adds to `woken` those that now have excess.
    #[inline]
    fn relabel_and_push(&mut self, node: usize, labels: &mut [u32], woken: &mut Vec<u32>) {
        let offer = |place: usize| {
            let arc = self.arcs[place];
            let label = labels.get(self.head(arc)).copied().unwrap_or(UNREACHABLE);
            // A label above its arc, so that the least needs no branch.
            u64::from(if arc.room[0].is_zero() { UNREACHABLE } else { label }) << u32::BITS | place as u64
        };
        let lowest = self.span(node).map(offer).min().unwrap_or(u64::MAX);
        labels[node] = ((lowest >> u32::BITS) as u32).saturating_add(1).min(UNREACHABLE);
        if labels[node] == UNREACHABLE {
            return;
        }
        let place = lowest as u32 as usize;
        let head = self.head(self.arcs[place]);
        let amount = self.nodes[node].excess.min(self.arcs[place].room[0]);
        let was_idle = !self.nodes[head].excess.is_positive();
        self.send(place, amount);
        self.nodes[node].excess -= amount;
        self.nodes[head].excess += amount;
        if was_idle && self.nodes[head].excess.is_positive() {
            woken.push(head as u32);
        }
        if self.nodes[node].excess.is_positive() {
            woken.push(node as u32);
        }
    }

    /// Labels each node with its residual distance to an unmet demand. Those that have one are `reached`, the nearest first.
    fn relabel_all(&self, labels: &mut [u32], reached: &mut Vec<u32>) {
        reached.clear();
        for ((label, own), node) in labels.iter_mut().zip(&*self.nodes).zip(0..) {
            *label = if own.excess.is_negative() { 0 } else { UNREACHABLE };
            reached.extend(own.excess.is_negative().then_some(node));
        }
        let mut done = 0;
        while let Some(&node) = reached.get(done) {
            done += 1;
            let next = labels[node as usize] + 1;
            for &arc in &self.arcs[self.span(node as usize)] {
                let head = self.head(arc);
                if labels.get(head) == Some(&UNREACHABLE) && !arc.room[1].is_zero() {
                    labels[head] = next;
                    reached.push(head as u32);
                }
            }
        }
    }
}
