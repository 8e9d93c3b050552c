//! A minimum cut in an undirected graph, by FIFO push-relabel with global relabelling.
//!
//! The source and the sink are implicit: each node has a supply or a demand. Excess that can reach no demand stays where
//! it is, since a cut and its proof need no more than that *preflow*.
//! Invariant: a label never exceeds the residual distance to an unmet demand. The balances and twice the capacities must
//! add up within 63 bits. Takes O(V³) time at worst. Checked against exhaustive search through best colourings.

use qipan_core::{Control, Result};

use super::UNREACHABLE;

/// Nodes reached by a search, for each relabelling until the next one.
const REACHED_PER_RELABEL: usize = 4;

pub struct Edge {
    pub ends: [u32; 2],
    pub capacity: i64,
}

pub struct Cut {
    /// For each edge, what it carries from its first end to its second.
    pub amounts: Vec<i64>,
    /// The demand that no flow can meet.
    pub unmet: i64,
    /// The nodes on the source's side of every minimum cut, and those on the sink's.
    pub near_source: Vec<bool>,
    pub near_sink: Vec<bool>,
}

/// One direction of an edge.
#[derive(Clone, Copy, Default)]
struct Arc {
    head: u32,
    /// The other direction.
    twin: u32,
    room: i64,
}

struct Network {
    /// Where each node's arcs start, and the last one's end.
    starts: Vec<u32>,
    arcs: Vec<Arc>,
    /// Negative for an unmet demand.
    excess: Vec<i64>,
    labels: Vec<u32>,
    queue: Vec<u32>,
}

/// `balance` is positive for a supply and negative for a demand. There must be fewer than 2^31 edges, and no loop.
pub fn minimum_cut(balance: Vec<i64>, edges: &[Edge], control: &Control) -> Result<Cut> {
    let (mut network, forward_arcs) = Network::new(balance, edges);
    network.serve_neighbours();
    network.push_all(control)?;
    let reached = |labels: &[u32]| labels.iter().map(|&label| label < UNREACHABLE).collect();
    let near_sink = reached(&network.labels);
    network.search::<false>();
    let carried = |(edge, &arc): (&Edge, &u32)| edge.capacity - network.arcs[arc as usize].room;
    Ok(Cut {
        amounts: edges.iter().zip(&forward_arcs).map(carried).collect(),
        unmet: network.excess.iter().map(|&excess| -excess.min(0)).sum(),
        near_source: reached(&network.labels),
        near_sink,
    })
}

impl Network {
    /// With each edge's arc from its first end.
    fn new(excess: Vec<i64>, edges: &[Edge]) -> (Self, Vec<u32>) {
        // Each node's end at first, which counts down to its start.
        let mut starts = vec![0u32; excess.len() + 1];
        for end in edges.iter().flat_map(|edge| edge.ends) {
            starts[end as usize] += 1;
        }
        for node in 1..starts.len() {
            starts[node] += starts[node - 1];
        }
        let mut arcs = vec![Arc::default(); 2 * edges.len()];
        let add = |&Edge { ends: [from, to], capacity }: &Edge| {
            let [forward, backward] = [from, to].map(|end| {
                starts[end as usize] -= 1;
                starts[end as usize]
            });
            arcs[forward as usize] = Arc { head: to, twin: backward, room: capacity };
            arcs[backward as usize] = Arc { head: from, twin: forward, room: capacity };
            forward
        };
        let forward_arcs = edges.iter().map(add).collect();
        (Self { starts, arcs, labels: vec![UNREACHABLE; excess.len()], excess, queue: Vec::new() }, forward_arcs)
    }

    #[inline]
    fn span(&self, node: usize) -> std::ops::Range<usize> {
        self.starts[node] as usize..self.starts[node + 1] as usize
    }

    #[inline]
    fn push(&mut self, node: usize, arc: usize, amount: i64) {
        let Arc { head, twin, .. } = self.arcs[arc];
        self.arcs[arc].room -= amount;
        self.arcs[twin as usize].room += amount;
        self.excess[node] -= amount;
        self.excess[head as usize] += amount;
    }

    /// Meets the demands that lie next to a supply.
    fn serve_neighbours(&mut self) {
        for node in 0..self.excess.len() {
            if self.excess[node] > 0 {
                for arc in self.span(node) {
                    let Arc { head, room, .. } = self.arcs[arc];
                    self.push(node, arc, self.excess[node].min(room).min(-self.excess[head as usize]).max(0));
                }
            }
        }
    }

    /// Moves excess to the demands that it can reach, and leaves exact labels.
    fn push_all(&mut self, control: &Control) -> Result<()> {
        let mut woken = Vec::new();
        loop {
            control.check()?;
            let mut relabels = 1 + self.search::<true>() / REACHED_PER_RELABEL;
            // The farthest first, so that excess gathers on its way.
            let mut active: Vec<u32> =
                self.queue.iter().rev().copied().filter(|&node| self.excess[node as usize] > 0).collect();
            if active.is_empty() {
                return Ok(());
            }
            while !active.is_empty() && relabels > 0 {
                for node in active.drain(..) {
                    relabels = relabels.saturating_sub(usize::from(self.discharge(node as usize, &mut woken)));
                }
                std::mem::swap(&mut active, &mut woken);
            }
        }
    }

    /// Pushes downhill, and says whether it had to relabel the node. Adds to `woken` the nodes that now have excess.
    #[inline]
    fn discharge(&mut self, node: usize, woken: &mut Vec<u32>) -> bool {
        let label = self.labels[node];
        let mut lowest = UNREACHABLE;
        for arc in self.span(node) {
            let Arc { head, room, .. } = self.arcs[arc];
            let other = self.labels[head as usize];
            if room == 0 {
                continue;
            } else if other >= label {
                lowest = lowest.min(other);
                continue;
            }
            let was_idle = self.excess[head as usize] <= 0;
            self.push(node, arc, self.excess[node].min(room));
            if was_idle && self.excess[head as usize] > 0 {
                woken.push(head);
            }
            if self.excess[node] == 0 {
                return false;
            }
        }
        self.labels[node] = (lowest + 1).min(UNREACHABLE);
        if lowest < UNREACHABLE {
            woken.push(node as u32);
        }
        true
    }

    /// Labels each node with its residual distance to an unmet demand, or else from an excess. Leaves those that have
    /// one in the queue, the nearest first, and returns their number.
    fn search<const TO_DEMAND: bool>(&mut self) -> usize {
        self.queue.clear();
        for ((label, &excess), node) in self.labels.iter_mut().zip(&self.excess).zip(0..) {
            let is_root = if TO_DEMAND { excess < 0 } else { excess > 0 };
            *label = if is_root { 0 } else { UNREACHABLE };
            self.queue.extend(is_root.then_some(node));
        }
        let mut done = 0;
        while let Some(&node) = self.queue.get(done) {
            done += 1;
            let label = self.labels[node as usize] + 1;
            for arc in &self.arcs[self.span(node as usize)] {
                if self.labels[arc.head as usize] == UNREACHABLE
                    && (if TO_DEMAND { self.arcs[arc.twin as usize].room } else { arc.room }) > 0
                {
                    self.labels[arc.head as usize] = label;
                    self.queue.push(arc.head);
                }
            }
        }
        done
    }
}
