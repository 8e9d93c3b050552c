//! The cheapest path or loop of an undirected graph whose vertices have costs, none of them negative.
//!
//! Dijkstra's search takes O(E log V) time. A loop takes one for each edge, each cut off at the best so far.
//! Checked against exhaustive search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use qipan_core::{Control, Groups, Result};

use crate::blocks::Core;

pub struct Search<'a> {
    neighbours: &'a Groups<u32>,
    /// Their sum must fit.
    costs: &'a [i128],
    /// For each vertex that the latest search has reached, the one before it.
    before: Vec<Option<u32>>,
    reached: Vec<u32>,
}

impl<'a> Search<'a> {
    pub fn new(neighbours: &'a Groups<u32>, costs: &'a [i128]) -> Self {
        Self { neighbours, costs, before: vec![None; costs.len()], reached: Vec::new() }
    }

    /// The cheapest path that costs less than `limit` and takes only the steps that `allows`, with its cost.
    /// Its vertices run from `to` back to `from`.
    pub fn path(
        &mut self,
        [from, to]: [u32; 2],
        limit: i128,
        allows: impl Fn(u32, u32) -> bool,
        control: &Control,
    ) -> Result<Option<(i128, Vec<u32>)>> {
        for vertex in self.reached.drain(..) {
            self.before[vertex as usize] = None;
        }
        self.before[from as usize] = Some(from);
        self.reached.push(from);
        // All steps to a vertex cost the same, so the first to reach it is the best.
        let mut heap = BinaryHeap::from([Reverse((self.costs[from as usize], from))]);
        while let Some(Reverse((cost, vertex))) = heap.pop().filter(|Reverse((cost, _))| *cost < limit) {
            if vertex == to {
                let back = |&vertex: &u32| self.before[vertex as usize].filter(|_| vertex != from);
                return Ok(Some((cost, std::iter::successors(Some(to), back).collect())));
            }
            for &next in &self.neighbours[vertex as usize] {
                if self.before[next as usize].is_none() && allows(vertex, next) {
                    self.before[next as usize] = Some(vertex);
                    self.reached.push(next);
                    control.check_at(self.reached.len())?;
                    heap.push(Reverse((cost + self.costs[next as usize], next)));
                }
            }
        }
        Ok(None)
    }

    /// Each vertex that the latest search has reached, with the cost of the cheapest path to it.
    pub fn distances(&self) -> Vec<(u32, i128)> {
        let mut costs = vec![0; self.costs.len()];
        let with_cost = |&vertex: &u32| {
            let before = self.before[vertex as usize].unwrap_or(vertex);
            costs[vertex as usize] = costs[before as usize] + self.costs[vertex as usize];
            (vertex, costs[vertex as usize])
        };
        self.reached.iter().map(with_cost).collect()
    }

    /// The vertices of the cheapest loop, in order.
    pub fn cheapest_loop(&mut self, control: &Control) -> Result<Option<Vec<u32>>> {
        let neighbours = self.neighbours;
        let mut best: Option<(i128, Vec<u32>)> = None;
        let mut core = Core::new(neighbours, &[]);
        for first in 0..neighbours.len() as u32 {
            control.check_at(first as usize)?;
            for &next in neighbours[first as usize].iter().filter(|&&next| core.has(first) && core.has(next)) {
                let limit = best.as_ref().map_or(i128::MAX, |(cost, _)| *cost);
                let allows = |from: u32, to: u32| core.has(to) && (from, to) != (first, next);
                best = self.path([first, next], limit, allows, control)?.or(best);
            }
            // Every loop through it has been tried.
            core.remove(vec![first]);
        }
        Ok(best.map(|(_, vertices)| vertices))
    }
}
