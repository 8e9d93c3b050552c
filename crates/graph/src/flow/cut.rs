//! A minimum cut in an undirected graph whose nodes have a supply or a demand.
//!
//! Most flow goes a short way. So runs of nodes that fit the cache are saturated first, on all cores, then the two
//! halves, and last the whole graph. That pays if nodes with near numbers lie near each other.
//! Invariant: the runs depend on the graph alone, so threads never change the flow. No excess passes the sum of the
//! balances' sizes, and no room passes twice its capacity.
//! Takes O(V³) time at worst. Checked against exhaustive search through best colourings.

use qipan_core::{Control, Result};
use rayon::prelude::*;

use super::forests::{Forest, Node};
use super::region::{Arc, Region};
use crate::lane::Lane;

/// The nodes of a run that stays in the cache.
const CACHED_NODES: usize = 1 << 15;
/// The forests are quicker on short paths. Past this, push-relabel takes over.
const FOREST_WORK_PER_NODE: u32 = 2;

pub struct Edge {
    pub ends: [u32; 2],
    pub capacity: i64,
}

pub struct Cut {
    /// For each edge, what it carries from its first end to its second.
    pub amounts: Vec<i64>,
    /// The demand that no flow can meet.
    pub unmet: i64,
    /// The nodes on the supplies' side of every minimum cut, and those on the demands'.
    pub near_source: Vec<bool>,
    pub near_sink: Vec<bool>,
}

struct Network<L> {
    /// Where each node's arcs start, and the last one's end.
    starts: Vec<u32>,
    arcs: Vec<Arc<L>>,
    nodes: Vec<Node<L>>,
    /// Each edge's arc from its first end.
    forward_arcs: Vec<u32>,
}

/// `balance` is positive for a supply and negative for a demand. Their sizes in all, and each capacity, must be below 2^62.
/// There must be fewer than 2^31 edges, and no loop.
pub fn minimum_cut(balance: &[i64], edges: &[Edge], control: &Control) -> Result<Cut> {
    let widest = edges.iter().map(|edge| 2 * edge.capacity).max().unwrap_or(0);
    match widest.max(balance.iter().map(|amount| amount.abs()).sum()) <= i32::MAX.into() {
        true => Network::<i32>::new(balance, edges).cut(control),
        false => Network::<i64>::new(balance, edges).cut(control),
    }
}

impl<L: Lane> Network<L> {
    fn new(balance: &[i64], edges: &[Edge]) -> Self {
        // Each node's end at first, which counts down to its start.
        let mut starts = vec![0u32; balance.len() + 1];
        for end in edges.iter().flat_map(|edge| edge.ends) {
            starts[end as usize] += 1;
        }
        for node in 1..starts.len() {
            starts[node] += starts[node - 1];
        }
        let mut arcs = vec![Arc { head: 0, twin: 0, room: [L::zero(); 2] }; 2 * edges.len()];
        let add = |&Edge { ends: [from, to], capacity }: &Edge| {
            let [forward, backward] = [from, to].map(|end| {
                starts[end as usize] -= 1;
                starts[end as usize]
            });
            let room = [L::narrow(capacity.into()); 2];
            arcs[forward as usize] = Arc { head: to, twin: backward, room };
            arcs[backward as usize] = Arc { head: from, twin: forward, room };
            forward
        };
        let forward_arcs = edges.iter().map(add).collect();
        let nodes = balance.iter().map(|&excess| Node::new(L::narrow(excess.into()))).collect();
        Self { starts, arcs, nodes, forward_arcs }
    }

    fn cut(mut self, control: &Control) -> Result<Cut> {
        let region_count = self.nodes.len().div_ceil(CACHED_NODES).next_power_of_two();
        let mut levels = vec![region_count, region_count.min(2), 1];
        levels.dedup();
        for region_count in levels {
            let saturate = |mut region: Region<L>| {
                let most_work = (region.nodes.len() as u32).saturating_mul(FOREST_WORK_PER_NODE);
                if !region.grow_forests(most_work, control)? {
                    region.push_relabel(control)?;
                    if region_count == 1 {
                        // No path is left, so the forests now just mark the two sides.
                        region.grow_forests(0, control)?;
                    }
                }
                Ok(())
            };
            self.regions(region_count).into_par_iter().with_max_len(1).try_for_each(saturate)?;
        }
        let wide = |amount: L| Into::<i128>::into(amount) as i64;
        let carried = |&arc: &u32| {
            let [along, against] = self.arcs[arc as usize].room.map(wide);
            (against - along) / 2
        };
        let members = |forest: Forest| self.nodes.iter().map(|node| node.forest == forest).collect();
        Ok(Cut {
            amounts: self.forward_arcs.iter().map(carried).collect(),
            unmet: self.nodes.iter().map(|node| -wide(node.excess).min(0)).sum(),
            near_source: members(Forest::Supply),
            near_sink: members(Forest::Demand),
        })
    }

    /// So many, of about equal size.
    fn regions(&mut self, region_count: usize) -> Vec<Region<'_, L>> {
        let len = self.nodes.len().div_ceil(region_count).max(1);
        let mut rest = &mut self.arcs[..];
        let mut regions = Vec::new();
        for (nodes, first) in self.nodes.chunks_mut(len).zip((0..).step_by(len)) {
            let starts = &self.starts[first..=first + nodes.len()];
            let arcs;
            (arcs, rest) = rest.split_at_mut((starts[nodes.len()] - starts[0]) as usize);
            regions.push(Region { first_node: first as u32, starts, nodes, arcs });
        }
        regions
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A flow that leaves as little demand unmet as a cut must is maximal, and that cut is minimal.
    #[test]
    fn a_graph_of_several_runs_gets_a_flow_and_a_cut_of_one_value() {
        let side = 300;
        let noise = |place: usize, range: u64| ((place as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) % range;
        // Where supplies and demands are few, paths are long, and push-relabel takes over.
        for (scale, rarity) in [(1, 30), (1 << 33, 30), (1, 200)] {
            let sign = |node: usize| [-9, 9].get(noise(node * node, rarity) as usize).copied().unwrap_or(0);
            let balance: Vec<i64> = (0..side * side).map(|node| scale * sign(node)).collect();
            let ends = (side..side * side).flat_map(|node| [[node - 1, node], [node, node - side]]);
            let edge = |(ends, place): ([usize; 2], usize)| Edge {
                ends: ends.map(|end| end as u32),
                capacity: scale * (1 + noise(place, 3) as i64),
            };
            let edges: Vec<Edge> = ends.zip(0..).map(edge).collect();
            let cut = minimum_cut(&balance, &edges, &Control::default()).unwrap();
            let mut left = balance.clone();
            for (edge, &amount) in edges.iter().zip(&cut.amounts) {
                assert!(amount.abs() <= edge.capacity);
                left[edge.ends[0] as usize] -= amount;
                left[edge.ends[1] as usize] += amount;
            }
            let is_inside = |node: u32| cut.near_sink[node as usize];
            let crossing = edges.iter().filter(|edge| is_inside(edge.ends[0]) != is_inside(edge.ends[1]));
            let demand: i64 = (0..).zip(&balance).filter(|&(node, _)| is_inside(node)).map(|(_, own)| -own).sum();
            assert!(cut.unmet > 0);
            assert_eq!(left.iter().map(|&own| -own.min(0)).sum::<i64>(), cut.unmet);
            assert_eq!(demand - crossing.map(|edge| edge.capacity).sum::<i64>(), cut.unmet);
        }
    }
}
