//! Maximum flow and minimum cut by FIFO push-relabel with global relabelling (Goldberg and Tarjan).
//!
//! The source and the sink are implicit: nodes have a supply or a demand, and every arc between
//! nodes is unbounded. Takes O(V³) time at worst. No amount passes the total supply, which must fit
//! the lane. Checked against exhaustive search through weighted placements and antichains.

mod cut;
mod forests;
mod lattice;
mod preflow;
mod region;

use std::collections::VecDeque;

pub use cut::{Cut, Edge, minimum_cut};
pub use lattice::on_lattice;

use super::lane::Lane;
use qipan_core::{Control, Groups, Result};

const UNREACHABLE: u32 = u32::MAX >> 1;

/// Relabels between exact labellings, for each node. Fewer wastes time on searches; more lets
/// excess wander.
const RELABELS_PER_NODE: f64 = 0.3;

/// A maximum flow.
pub struct Flow<A = i128> {
    /// The amount on each arc or, where arcs have no numbers, what each that is used has [`Carried`].
    pub amounts: Vec<A>,
    /// The nodes on the source's side of every minimum cut.
    pub near_source: Vec<bool>,
    /// The nodes on the sink's side of every minimum cut.
    pub near_sink: Vec<bool>,
}

pub struct Carried {
    pub from: u32,
    pub to: u32,
    pub amount: i128,
}

impl Flow {
    /// The same flow, by the ends of these arcs.
    pub fn along(self, arcs: &[(u32, u32)]) -> Flow<Carried> {
        let used = arcs.iter().zip(self.amounts).filter(|&(_, amount)| amount > 0);
        let amounts = used.map(|(&(from, to), amount)| Carried { from, to, amount }).collect();
        Flow { amounts, near_source: self.near_source, near_sink: self.near_sink }
    }
}

/// `balance` is positive for a supply and negative for a demand.
pub fn maximum(balance: &[i128], arcs: &[(u32, u32)], control: &Control) -> Result<Flow> {
    if balance.iter().map(|amount| amount.abs()).sum::<i128>() < i64::CEILING.into() {
        Network::<i64>::new(balance.len(), arcs).solve(balance, control)
    } else {
        Network::<i128>::new(balance.len(), arcs).solve(balance, control)
    }
}

struct Network<L> {
    /// For each node: the other end of each arc, and twice the arc's number, plus 1 if it comes in.
    ends: Groups<(u32, u32)>,
    amounts: Vec<L>,
}

impl<L: Lane> Network<L> {
    fn new(nodes: usize, arcs: &[(u32, u32)]) -> Self {
        let ends =
            arcs.iter().zip(0..).flat_map(|(&(from, to), arc)| [(from, (to, 2 * arc)), (to, (from, 2 * arc + 1))]);
        Self { ends: Groups::gather(nodes, ends), amounts: vec![L::zero(); arcs.len()] }
    }

    fn solve(mut self, balance: &[i128], control: &Control) -> Result<Flow> {
        let mut excess: Vec<L> = balance.iter().map(|&amount| L::narrow(amount)).collect();
        self.push_all::<true>(&mut excess, control)?;
        let near_sink = self.reached(&excess, true);
        // What is stuck goes back, as excess against a demand of each node's own supply.
        let supply = |node: usize| L::narrow(balance[node].max(0));
        let mut stuck: Vec<L> = (0..balance.len()).map(|node| excess[node].max(L::zero()) - supply(node)).collect();
        let near_source = self.reached(&excess, false);
        // Only cancelling is allowed, so the flow into the demands stays as it is.
        self.push_all::<false>(&mut stuck, control)?;
        Ok(Flow { amounts: self.amounts.into_iter().map(Into::into).collect(), near_source, near_sink })
    }

    /// Whether more can leave a node by this end.
    #[inline]
    fn is_open<const FORWARD: bool>(&self, end: u32) -> bool {
        if end & 1 == 0 { FORWARD } else { self.amounts[end as usize / 2] > L::zero() }
    }

    /// Moves excess to the demands that it can reach. Without `FORWARD`, it may only undo flow.
    fn push_all<const FORWARD: bool>(&mut self, excess: &mut [L], control: &Control) -> Result<()> {
        // Each node's scan goes on where its last one stopped, so that a hub's arcs are not read again for each push.
        let mut resume = vec![0u32; excess.len()];
        loop {
            control.check()?;
            let mut label = self.distances::<FORWARD>(excess, true);
            let is_active = |&node: &usize| excess[node] > L::zero() && label[node] < UNREACHABLE;
            let mut active: VecDeque<usize> = (0..excess.len()).filter(is_active).collect();
            if active.is_empty() {
                return Ok(());
            }
            let mut relabels = 1 + (excess.len() as f64 * RELABELS_PER_NODE) as usize;
            while relabels > 0
                && let Some(node) = active.pop_front()
            {
                let mut lowest = UNREACHABLE;
                let ends = &self.ends[node];
                let first = resume[node] as usize;
                for place in (first..ends.len()).chain(0..first) {
                    let (next, end) = ends[place];
                    let next = next as usize;
                    if !self.is_open::<FORWARD>(end) {
                        continue;
                    }
                    if label[next] >= label[node] {
                        lowest = lowest.min(label[next]);
                        continue;
                    }
                    let amount = &mut self.amounts[end as usize / 2];
                    let moved = if end & 1 == 0 { excess[node] } else { excess[node].min(*amount) };
                    *amount += if end & 1 == 0 { moved } else { -moved };
                    if excess[next] <= L::zero() && excess[next] + moved > L::zero() {
                        active.push_back(next);
                    }
                    excess[next] += moved;
                    excess[node] -= moved;
                    if excess[node].is_zero() {
                        resume[node] = place as u32;
                        break;
                    }
                }
                if excess[node] > L::zero() {
                    relabels -= 1;
                    label[node] = (lowest + 1).min(UNREACHABLE);
                    if label[node] < UNREACHABLE {
                        active.push_back(node);
                    }
                }
            }
        }
    }

    fn reached(&self, excess: &[L], to_demand: bool) -> Vec<bool> {
        self.distances::<true>(excess, to_demand).into_iter().map(|distance| distance < UNREACHABLE).collect()
    }

    /// Residual distances to an unmet demand, or else from an excess.
    fn distances<const FORWARD: bool>(&self, excess: &[L], to_demand: bool) -> Vec<u32> {
        let is_root = |&node: &usize| if to_demand { excess[node] < L::zero() } else { excess[node] > L::zero() };
        let mut queue: VecDeque<usize> = (0..excess.len()).filter(is_root).collect();
        let mut distance = vec![UNREACHABLE; excess.len()];
        for &node in &queue {
            distance[node] = 0;
        }
        while let Some(node) = queue.pop_front() {
            for &(next, end) in &self.ends[node] {
                if distance[next as usize] == UNREACHABLE && self.is_open::<FORWARD>(end ^ u32::from(to_demand)) {
                    distance[next as usize] = distance[node] + 1;
                    queue.push_back(next as usize);
                }
            }
        }
        distance
    }
}
