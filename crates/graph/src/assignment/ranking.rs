//! Assignments in order of cost, by Hamacher and Queyranne's splitting.
//!
//! Invariant: the subsets in the queue hold every assignment not yet shown, and each one's best has been shown.
//! A subset's second best differs from its best by a cheapest cycle in the residual network. Showing that splits the
//! subset on one of the cycle's pairs. Each assignment takes two searches from each of its pairs at worst, cut short
//! by the cheapest cycle so far. Checked against exhaustive search.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::ops::ControlFlow;

use super::{Amount, FREE};
use qipan_core::{Control, Groups, Result, phrase};

/// The nodes are the rows, the columns, a source and a sink. Pairs are named by their places in `offers`.
struct Network<'a, A> {
    offers: &'a Groups<(u32, A)>,
    row_of: Vec<u32>,
    /// For each row and then each column.
    capacities: Vec<u32>,
    is_any_size: bool,
}

/// The assignments that agree with the best of them on some pairs.
#[derive(Clone)]
struct Subset<A> {
    best: Vec<u32>,
    cost: A,
    decided: Vec<u32>,
    /// No arc of the residual network costs less than its head's less its tail's.
    potentials: Vec<A>,
}

/// The cheapest cycle through a pair's arc.
#[derive(Clone, Copy)]
struct Cycle<A> {
    cost: A,
    pair: u32,
}

/// The residual network of a subset's best.
struct Residual<'a, A> {
    network: &'a Network<'a, A>,
    /// For each pair: whether it is chosen or decided, so that it cannot be added.
    is_blocked: Vec<bool>,
    /// For each node: its chosen pairs that are not decided, if it is a column.
    removable: Groups<u32>,
    loads: Vec<u32>,
}

impl<A: Amount> Network<'_, A> {
    fn nodes(&self) -> usize {
        self.capacities.len() + 2
    }

    /// The nodes of a pair's row and column.
    fn ends(&self, pair: u32) -> [usize; 2] {
        [self.row_of[pair as usize] as usize, self.offers.len() + self.offers.items()[pair as usize].0 as usize]
    }

    fn cost(&self, pair: u32) -> A {
        self.offers.items()[pair as usize].1
    }

    fn residual(&self, subset: &Subset<A>) -> Residual<'_, A> {
        let mut is_blocked = vec![false; self.row_of.len()];
        for &pair in &subset.decided {
            is_blocked[pair as usize] = true;
        }
        let undecided = subset.best.iter().filter(|&&pair| !is_blocked[pair as usize]);
        let removable = Groups::gather(self.nodes(), undecided.map(|&pair| (self.ends(pair)[1] as u32, pair)));
        let mut loads = vec![0; self.capacities.len()];
        for &pair in &subset.best {
            is_blocked[pair as usize] = true;
            for end in self.ends(pair) {
                loads[end] += 1;
            }
        }
        Residual { network: self, is_blocked, removable, loads }
    }
}

impl<A: Amount> Residual<'_, A> {
    /// Visits the head, cost and pair of each arc out of a node. An arc at the source or the sink has the pair `FREE`.
    #[inline]
    fn for_each_arc(&self, node: usize, mut visit: impl FnMut(usize, A, u32)) {
        let Network { offers, capacities, is_any_size, .. } = self.network;
        let rows = offers.len();
        let source = capacities.len();
        let sink = source + 1;
        let has_room = |node: usize| self.loads[node] < capacities[node];
        if node < rows {
            for pair in offers.span(node).filter(|&pair| !self.is_blocked[pair]) {
                let (column, cost) = offers.items()[pair];
                visit(rows + column as usize, cost, pair as u32);
            }
        }
        for &pair in &self.removable[node] {
            visit(self.network.ends(pair)[0], -self.network.cost(pair), pair);
        }
        let mut join = |head| visit(head, A::ZERO, FREE);
        match node {
            _ if node == source => {
                (0..rows).filter(|&row| has_room(row)).chain(is_any_size.then_some(sink)).for_each(join)
            }
            _ if node == sink => {
                (rows..source)
                    .filter(|&column| self.loads[column] > 0)
                    .chain(is_any_size.then_some(source))
                    .for_each(join);
            }
            _ if node < rows && self.loads[node] > 0 => join(source),
            _ if node >= rows && has_room(node) => join(sink),
            _ => {}
        }
    }

    /// By Bellman and Ford. There is no negative cycle, as the assignment is optimal.
    fn potentials(&self, control: &Control) -> Result<Vec<A>> {
        let nodes = self.network.nodes();
        let mut potentials = vec![A::ZERO; nodes];
        let mut queue: VecDeque<usize> = (0..nodes).collect();
        let mut is_queued = vec![true; nodes];
        while let Some(node) = queue.pop_front() {
            control.check()?;
            is_queued[node] = false;
            let own = potentials[node];
            self.for_each_arc(node, |head, cost, _| {
                if own + cost < potentials[head] {
                    potentials[head] = own + cost;
                    queue.extend((!std::mem::replace(&mut is_queued[head], true)).then_some(head));
                }
            });
        }
        Ok(potentials)
    }
}

/// Dijkstra's search on reduced costs.
struct CycleSearch<'a, A> {
    residual: Residual<'a, A>,
    potentials: &'a [A],
    distances: Vec<A>,
    /// Each node's predecessor, and the pair of that arc.
    via: Vec<(usize, u32)>,
    reached: Vec<usize>,
}

impl<'a, A: Amount> CycleSearch<'a, A> {
    fn new(network: &'a Network<A>, subset: &'a Subset<A>) -> Self {
        Self {
            residual: network.residual(subset),
            potentials: &subset.potentials,
            distances: vec![A::MAX; network.nodes()],
            via: vec![(0, FREE); network.nodes()],
            reached: Vec::new(),
        }
    }

    /// The tail and the head of an undecided pair's arc, and its reduced cost.
    fn arc(&self, pair: u32) -> (usize, usize, A) {
        let network = self.residual.network;
        let [row, column] = network.ends(pair);
        let reduced = network.cost(pair) + self.potentials[row] - self.potentials[column];
        if self.residual.is_blocked[pair as usize] { (column, row, -reduced) } else { (row, column, reduced) }
    }

    /// The cost of the cheapest cycle through a pair's arc, if it is below `limit`.
    fn cycle_through(&mut self, pair: u32, mut limit: A) -> Option<A> {
        let (goal, start, own) = self.arc(pair);
        for node in self.reached.drain(..) {
            self.distances[node] = A::MAX;
        }
        self.distances[start] = own;
        self.reached.push(start);
        let mut heap = BinaryHeap::from([Reverse((own, start))]);
        while let Some(Reverse((distance, node))) = heap.pop().filter(|top| top.0.0 < limit) {
            if distance > self.distances[node] {
                continue;
            }
            let base = distance + self.potentials[node];
            self.residual.for_each_arc(node, |head, cost, pair| {
                let distance = base + cost - self.potentials[head];
                if distance < limit.min(self.distances[head]) {
                    self.distances[head] = distance;
                    self.via[head] = (node, pair);
                    self.reached.push(head);
                    if head == goal { limit = distance } else { heap.push(Reverse((distance, head))) }
                }
            });
        }
        Some(self.distances[goal]).filter(|&cost| cost < A::MAX)
    }

    /// Every cycle removes a pair, unless it only adds one between a row and a column that both have room.
    fn cheapest_cycle(&mut self, control: &Control) -> Result<Option<Cycle<A>>> {
        let Residual { network, is_blocked, removable, loads } = &self.residual;
        let has_room = |node: usize| loads[node] < network.capacities[node];
        let may_be_added = |&pair: &u32| !is_blocked[pair as usize] && network.ends(pair).into_iter().all(has_room);
        let added = (0..is_blocked.len() as u32).filter(|_| network.is_any_size).filter(may_be_added);
        let added = added.min_by_key(|&pair| network.cost(pair));
        let mut best: Option<Cycle<A>> = None;
        for pair in added.into_iter().chain(removable.items().to_vec()) {
            control.check()?;
            if let Some(cost) = self.cycle_through(pair, best.map_or(A::MAX, |best| best.cost)) {
                best = Some(Cycle { cost, pair });
            }
        }
        Ok(best)
    }

    /// The assignments of a subset that differ from its best at the cycle's pair.
    fn other_half(mut self, subset: &Subset<A>, cycle: Cycle<A>) -> Subset<A> {
        self.cycle_through(cycle.pair, cycle.cost + A::shifted(1, 0));
        let (mut node, start, _) = self.arc(cycle.pair);
        let mut flipped = vec![cycle.pair];
        while node != start {
            let (previous, pair) = self.via[node];
            flipped.extend(Some(pair).filter(|&pair| pair != FREE));
            node = previous;
        }
        let mut best = subset.best.clone();
        for pair in flipped {
            match best.binary_search(&pair) {
                Ok(place) => drop(best.remove(place)),
                Err(place) => best.insert(place, pair),
            }
        }
        let raised =
            self.potentials.iter().zip(&self.distances).map(|(&own, &distance)| own + distance.min(cycle.cost));
        Subset {
            best,
            cost: subset.cost + cycle.cost,
            decided: [&subset.decided[..], &[cycle.pair]].concat(),
            potentials: raised.collect(),
        }
    }
}

/// Shows `optimum`, and then the other assignments of its size, or of any size, from the cheapest on.
pub fn in_order<A: Amount>(
    offers: &Groups<(u32, A)>,
    capacities: &[Vec<u32>; 2],
    is_any_size: bool,
    optimum: &[(u32, u32)],
    control: &Control,
    mut found: impl FnMut(&[(u32, u32)]) -> ControlFlow<()>,
) -> Result<()> {
    if found(optimum).is_break() {
        return Ok(());
    }
    let row_of = offers.iter().zip(0..).flat_map(|(own, row)| own.iter().map(move |_| row)).collect();
    let network = Network { offers, row_of, capacities: capacities.concat(), is_any_size };
    let named = |pair: u32| (network.row_of[pair as usize], offers.items()[pair as usize].0);
    let best = (0..offers.items().len() as u32).filter(|&pair| optimum.binary_search(&named(pair)).is_ok()).collect();
    let mut all = Subset { best, cost: A::ZERO, decided: Vec::new(), potentials: Vec::new() };
    all.potentials = network.residual(&all).potentials(control)?;

    let mut queue = std::collections::BTreeMap::new();
    let mut halves = vec![all];
    for round in 0u64.. {
        for (number, subset) in halves.drain(..).enumerate() {
            control.reserve((4 * size_of::<A>() * network.nodes()) as f64, phrase!("the list"))?;
            if let Some(cycle) = CycleSearch::new(&network, &subset).cheapest_cycle(control)? {
                queue.insert((subset.cost + cycle.cost, round, number), (subset, cycle));
            }
        }
        let Some((_, (mut subset, cycle))) = queue.pop_first() else { break };
        let other = CycleSearch::new(&network, &subset).other_half(&subset, cycle);
        if found(&other.best.iter().map(|&pair| named(pair)).collect::<Vec<_>>()).is_break() {
            break;
        }
        subset.decided.push(cycle.pair);
        halves.extend([subset, other]);
    }
    Ok(())
}
