//! Proofs by a *barrier*: some cells without which the board falls into parts. A route enters a part only from the barrier,
//! so it cannot visit many more parts than the barrier has cells. That is behind parity, cut cells and dead ends alike.

use std::collections::BTreeSet;

use qipan_graph::digraph::Partition;
use qipan_model::{Figure, Proof};

use super::Routing;

impl Routing<'_> {
    /// The first barrier whose bound `suffices`: none at all, the `gates`, or the cells of one shade.
    /// The bound is the most cells on a route, or `None` if there is no route.
    pub(super) fn barrier(&self, gates: &[u32], suffices: impl Fn(Option<usize>) -> bool) -> Option<Proof> {
        // The graph lacks the steps of a cell that is paired with itself, and a checker would see them.
        if self.graph.pairs_to_join().count() < self.graph.pairs.len() {
            return None;
        }
        let of_shade = |shade: bool| {
            let shades = self.shades.as_ref()?;
            Some(self.vertices().filter(|&vertex| shades[vertex as usize] == shade).collect::<Vec<u32>>())
        };
        let mut barriers =
            [Vec::new(), gates.to_vec()].into_iter().chain([false, true].into_iter().filter_map(of_shade));
        let barrier = barriers.find(|barrier| suffices(self.most_cells(barrier)))?;
        Some(Proof::Barrier { cells: barrier.into_iter().map(|vertex| self.cell(vertex)).collect() })
    }

    fn most_cells(&self, barrier: &[u32]) -> Option<usize> {
        let mut is_outside = vec![true; self.gains.len()];
        for &vertex in barrier {
            is_outside[vertex as usize] = false;
        }
        let mut parts = Partition::new(is_outside.len());
        for &edge in self.graph.steps.edges.iter().filter(|edge| edge.iter().all(|&end| is_outside[end as usize])) {
            parts.join(edge);
        }
        let (numbers, parts) = parts.numbered();
        let part_of = |vertex: u32| is_outside[vertex as usize].then(|| numbers[vertex as usize] as usize);
        let mut sizes = vec![0; parts];
        for part in self.vertices().filter_map(part_of) {
            sizes[part] += 1;
        }
        let pairs = &self.graph.pairs;
        // A path through b barrier cells visits b - 1 parts at most that hold neither of its ends.
        // A pair whose ends are not in one part must cross the barrier.
        let crossing = pairs.iter().filter(|pair| part_of(pair[0]).is_none() || part_of(pair[0]) != part_of(pair[1]));
        let other_parts = match (self.graph.figure, crossing.count()) {
            (Figure::Loop, _) => barrier.len().max(1),
            _ if pairs.is_empty() => barrier.len() + 1,
            (_, 0) => barrier.len().saturating_sub(1),
            (_, crossing) => barrier.len().checked_sub(crossing)?,
        };
        let with_ends: BTreeSet<usize> = pairs.as_flattened().iter().copied().filter_map(part_of).collect();
        let in_those: usize = with_ends.into_iter().map(|part| std::mem::take(&mut sizes[part])).sum();
        sizes.sort_unstable();
        Some(barrier.len() + in_those + sizes.into_iter().rev().take(other_parts).sum::<usize>())
    }
}
