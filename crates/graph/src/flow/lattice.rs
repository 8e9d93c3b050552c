//! Maximum flow from the left vertices of a lattice to the right ones, by FIFO push-relabel with no lists of arcs.
//!
//! Each vertex has a bit for each direction in which it has an arc, and one for each arc that carries flow.
//! Invariant: a label never exceeds the residual distance to an unmet demand, and between discharges only left
//! vertices have excess. No amount passes the total supply, which
//! must fit 63 bits. Takes O(V³) time at worst. Checked against exhaustive search, and against `flow::maximum`.

use super::{Carried, Flow, UNREACHABLE};
use crate::matching::{Lattice, Role};
use qipan_core::{Control, Result};

/// Nodes reached by a search, for each discharge until the next one.
const REACHED_PER_DISCHARGE: usize = 6;

/// `weights` has each vertex's supply or demand. One that is negative has no arcs.
pub fn on_lattice<const DEGREE: usize>(
    lattice: &Lattice<DEGREE>,
    weights: &[i64],
    control: &Control,
) -> Result<Flow<Carried>> {
    let mut network = Network::new(lattice, weights);
    network.fill_greedily();
    network.push_all(control)?;
    let reached = |labels: &[u32]| labels.iter().map(|&label| label < UNREACHABLE).collect();
    network.search(Toward::Demand);
    let near_sink = reached(&network.labels);
    network.search(Toward::Excess);
    let near_source = reached(&network.labels);
    let mut carried = Vec::new();
    for (amounts, left) in network.amounts.iter().zip((0u32..).step_by(2)) {
        for direction in directions(network.used[left as usize]) {
            let to = left.wrapping_add(lattice.offsets[direction]);
            carried.push(Carried { from: left, to, amount: amounts[direction].into() });
        }
    }
    Ok(Flow { amounts: carried, near_source, near_sink })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Toward {
    Demand,
    Excess,
}

struct Network<const DEGREE: usize> {
    /// Ascending, so opposite directions lie at opposite ends.
    offsets: [u32; DEGREE],
    arcs: Vec<u8>,
    used: Vec<u8>,
    /// On the arcs of each left vertex, by half its number.
    amounts: Vec<[i64; DEGREE]>,
    /// Negative for an unmet demand.
    excess: Vec<i64>,
    labels: Vec<u32>,
    /// For a search: 1 until a node is met, and room for all of them.
    unseen: Vec<u8>,
    queue: Vec<u32>,
}

fn is_left(vertex: usize) -> bool {
    vertex.is_multiple_of(2)
}

/// The positions of the set bits.
#[inline]
fn directions(mut bits: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let direction = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        direction
    })
}

impl<const DEGREE: usize> Network<DEGREE> {
    fn new(lattice: &Lattice<DEGREE>, weights: &[i64]) -> Self {
        let len = weights.len();
        let has_arcs = |vertex: usize| (lattice.roles[vertex] != Role::Absent) & (weights[vertex] >= 0);
        let mut network = Self {
            offsets: lattice.offsets,
            arcs: vec![0; len],
            used: vec![0; len],
            amounts: vec![[0; DEGREE]; len / 2],
            excess: vec![0; len],
            labels: vec![UNREACHABLE; len],
            unseen: vec![0; len],
            queue: vec![0; len + DEGREE],
        };
        for vertex in (0..len).filter(|&vertex| has_arcs(vertex)) {
            let bit = |direction: usize| u8::from(has_arcs(network.next(vertex, direction))) << direction;
            network.arcs[vertex] = (0..DEGREE).map(bit).sum();
            network.excess[vertex] = if is_left(vertex) { weights[vertex] } else { -weights[vertex] };
        }
        network
    }

    #[inline]
    fn next(&self, vertex: usize, direction: usize) -> usize {
        (vertex as u32).wrapping_add(self.offsets[direction % DEGREE]) as usize
    }

    /// Moves excess to the demands that it can reach.
    fn push_all(&mut self, control: &Control) -> Result<()> {
        let mut active: Vec<u32> =
            (0..self.excess.len() as u32).filter(|&node| self.excess[node as usize] > 0).collect();
        let mut woken = Vec::new();
        while !active.is_empty() {
            control.check()?;
            let mut discharges = 1 + self.search(Toward::Demand) / REACHED_PER_DISCHARGE;
            while !active.is_empty() && discharges > 0 {
                discharges = discharges.saturating_sub(active.len());
                for node in active.drain(..) {
                    self.discharge(node as usize, &mut woken);
                }
                std::mem::swap(&mut active, &mut woken);
            }
        }
        Ok(())
    }

    /// Goes in order, and lets each left vertex meet the demands whose other chances run out first.
    fn fill_greedily(&mut self) {
        for left in (0..self.excess.len()).step_by(2) {
            for direction in directions(self.arcs[left]) {
                let amount = self.excess[left].min(-self.excess[self.next(left, direction)]);
                if amount > 0 {
                    self.send(left, direction, amount);
                }
            }
        }
    }

    /// Sends a left vertex's excess to its lowest neighbour, which returns what it cannot take to its own lowest.
    /// Adds to `woken` those that had none.
    #[inline]
    fn discharge(&mut self, left: usize, woken: &mut Vec<u32>) {
        let Some(direction) = self.lowest(left, self.arcs[left]) else { return };
        let right = self.next(left, direction);
        self.send(left, direction, self.excess[left]);
        while self.excess[right] > 0 {
            // The left vertex itself can always take it back.
            let direction = self.lowest(right, self.used[right]).unwrap_or(DEGREE - 1 - direction);
            let holder = self.next(right, direction);
            let was_idle = self.excess[holder] == 0;
            self.send_back(right, direction);
            if was_idle {
                woken.push(holder as u32);
            }
        }
    }

    /// The direction of the lowest neighbour among `exits`. The node's label becomes one more than that one's.
    #[inline(always)]
    fn lowest(&mut self, node: usize, exits: u8) -> Option<usize> {
        let mut lowest = u64::MAX;
        for direction in 0..DEGREE {
            let label = self.labels[self.next(node, direction)];
            let label = std::hint::select_unpredictable(exits >> direction & 1 == 1, label, UNREACHABLE);
            // A label above its direction, so that the least needs no branch.
            lowest = lowest.min(u64::from(label) << 8 | direction as u64);
        }
        self.labels[node] = ((lowest >> 8) as u32 + 1).min(UNREACHABLE);
        (self.labels[node] < UNREACHABLE).then_some(lowest as usize % DEGREE)
    }

    #[inline(always)]
    fn send(&mut self, left: usize, direction: usize, amount: i64) {
        let right = self.next(left, direction);
        self.amounts[left / 2][direction % DEGREE] += amount;
        self.used[left] |= 1 << direction;
        self.used[right] |= 1 << (DEGREE - 1 - direction);
        self.excess[left] -= amount;
        self.excess[right] += amount;
    }

    /// Returns as much of a right vertex's excess as came from this direction.
    #[inline(always)]
    fn send_back(&mut self, right: usize, direction: usize) {
        let left = self.next(right, direction);
        let forward = DEGREE - 1 - direction % DEGREE;
        let carried = &mut self.amounts[left / 2][forward];
        let amount = self.excess[right].min(*carried);
        *carried -= amount;
        let is_emptied = u8::from(*carried == 0);
        self.used[right] ^= is_emptied << direction;
        self.used[left] ^= is_emptied << forward;
        self.excess[right] -= amount;
        self.excess[left] += amount;
    }

    /// Labels each node with its residual distance to an unmet demand, or from an excess, which must all be on the left.
    /// Returns how many have one.
    fn search(&mut self, toward: Toward) -> usize {
        let is_root = |excess: i64| if toward == Toward::Demand { excess < 0 } else { excess > 0 };
        let mut queue = std::mem::take(&mut self.queue);
        let mut len = 0;
        for (((label, unseen), &excess), node) in
            self.labels.iter_mut().zip(&mut self.unseen).zip(&self.excess).zip(0u32..)
        {
            *label = UNREACHABLE;
            *unseen = u8::from(!is_root(excess));
            queue[len] = node;
            len += usize::from(is_root(excess));
        }
        let mut level = 0..len;
        let mut label = 0;
        let offsets = self.offsets;
        let unseen = &mut self.unseen[..];
        // Either way, any arc can be taken from the roots' side, and only a used one from the other.
        let mut ways = [&self.arcs, &self.used];
        while !level.is_empty() {
            for turn in level.clone() {
                let node = queue[turn];
                self.labels[node as usize] = label;
                let exits = ways[0][node as usize];
                // A node that turns out not to be new is overwritten, which saves a branch.
                let room = &mut queue[len..len + DEGREE];
                let mut new = 0;
                for (direction, offset) in offsets.into_iter().enumerate() {
                    let next = node.wrapping_add(offset);
                    let is_new = unseen[next as usize] & (exits >> direction) & 1;
                    unseen[next as usize] ^= is_new;
                    room[new % DEGREE] = next;
                    new += usize::from(is_new);
                }
                len += new;
            }
            level = level.end..len;
            label += 1;
            ways.reverse();
        }
        self.queue = queue;
        len
    }
}
