//! A run of a graph's nodes with their arcs, which one thread can work on alone.

use std::ops::Range;

use super::forests::Node;
use crate::lane::Lane;

/// One direction of an edge.
#[derive(Clone, Copy)]
pub struct Arc<L> {
    pub head: u32,
    /// The other direction.
    pub twin: u32,
    /// Its own room, and its twin's.
    pub room: [L; 2],
}

/// Some neighbouring nodes with their arcs. Arcs to other nodes are passed over.
pub struct Region<'a, L> {
    /// The whole graph's number of its first node.
    pub first_node: u32,
    /// Where each node's arcs start in the whole graph, and the last one's end.
    pub starts: &'a [u32],
    pub nodes: &'a mut [Node<L>],
    pub arcs: &'a mut [Arc<L>],
}

impl<L: Lane> Region<'_, L> {
    #[inline]
    pub fn span(&self, node: usize) -> Range<usize> {
        (self.starts[node] - self.starts[0]) as usize..(self.starts[node + 1] - self.starts[0]) as usize
    }

    /// It is past the last node if the arc leaves the region.
    #[inline]
    pub fn head(&self, arc: Arc<L>) -> usize {
        arc.head.wrapping_sub(self.first_node) as usize
    }

    #[inline]
    pub fn twin(&self, arc: Arc<L>) -> usize {
        (arc.twin - self.starts[0]) as usize
    }

    /// A negative amount goes against the arc.
    #[inline]
    pub fn send(&mut self, place: usize, amount: L) {
        let twin = self.twin(self.arcs[place]);
        let [along, against] = self.arcs[place].room;
        self.arcs[place].room = [along - amount, against + amount];
        self.arcs[twin].room = [against + amount, along - amount];
    }
}
