//! Independent sets of a sparse graph, by inclusion and exclusion over clusters.
//!
//! A *pyramid* is a sequence of independent sets, its layers: first one vertex, then each within the closed
//! neighbourhood of the last. If p(j) counts the pyramids with j vertices in all, then the numbers of independent
//! sets obey k·i(k) = Σ (-1)^(j-1)·p(j)·i(k-j) (Cartier and Foata; Viennot's heaps of pieces). A pyramid stays near
//! its root, so the time is linear in the roots and exponential only in k. Checked against the sweep.

use std::sync::atomic::{AtomicUsize, Ordering};

use num_bigint::{BigInt, BigUint};
use rayon::prelude::*;

use crate::job::{Cost, Monitor};
use crate::random::Random;
use qipan_core::{Control, Groups, Result};

/// Past this size there are too many pyramids, unless the graph has next to no edges.
pub const MAX_SIZE: usize = 16;
const PROBES: usize = 64;
/// For each vertex in the lists of a pyramid that is visited.
const SECONDS_PER_ENTRY: f64 = 1.2e-8;
const ROOTS_IN_TASK: usize = 64;

#[derive(serde::Serialize)]
pub struct Clusters {
    /// Each vertex with its neighbours, once each.
    pub near: Groups<u32>,
    /// Vertices, each with the number that have a neighbourhood like its own. Those add up to under 2^128.
    pub roots: Vec<(u32, u128)>,
    /// From 1 to `MAX_SIZE`.
    pub size: usize,
}

/// The vertices that can be added to a pyramid.
#[derive(Clone, Default)]
struct Additions {
    /// Those that may join its last layer, and come later in the list that the layer is drawn from.
    beside: Vec<u32>,
    /// Those that may start the next layer.
    above: Vec<u32>,
}

impl Additions {
    fn len(&self) -> usize {
        self.beside.len() + self.above.len()
    }

    /// Becomes what is left to add after the addition of this number to `before`.
    fn follow(&mut self, before: &Self, number: usize, near: &Groups<u32>) {
        let (layer, covered) = match number.checked_sub(before.beside.len()) {
            None => (&before.beside[number..], &before.above[..]),
            Some(number) => (&before.above[number..], &[][..]),
        };
        let own = &near[layer[0] as usize];
        self.beside.clear();
        self.beside.extend(layer.iter().filter(|vertex| !own.contains(vertex)));
        self.above.clear();
        self.above.extend(covered);
        self.above.extend(own.iter().filter(|vertex| !covered.contains(vertex)));
    }
}

impl Clusters {
    fn of_root(&self, root: u32) -> Additions {
        Additions { beside: Vec::new(), above: self.near[root as usize].to_vec() }
    }

    /// By Knuth's estimate: along a random path, multiply the choices.
    pub fn cost(&self) -> Cost {
        let mut random = Random::new(0);
        let mut entries = 0.0;
        for _ in (0..PROBES).filter(|_| !self.roots.is_empty()) {
            let mut additions = self.of_root(self.roots[random.index(self.roots.len())].0);
            let mut pyramids = self.roots.len() as f64;
            entries += pyramids * additions.len() as f64;
            for _ in 2..self.size {
                let before = additions.clone();
                additions.follow(&before, random.index(before.len()), &self.near);
                pyramids *= before.len() as f64;
                entries += pyramids * additions.len() as f64;
            }
        }
        // The peak is while the lists are gathered from pairs, which are twice their size.
        let bytes = 3 * size_of_val(self.near.items()) + size_of_val(&self.roots[..]);
        Cost::new(SECONDS_PER_ENTRY * entries / PROBES as f64, bytes as f64)
    }

    pub fn count(&self, monitor: &Monitor) -> Result<BigUint> {
        let pyramids = self.pyramids(monitor)?;
        let mut sets = vec![BigInt::from(1)];
        for size in 1..=self.size {
            let term = |j: usize| &pyramids[j - 1] * &sets[size - j] * if j % 2 == 1 { 1 } else { -1 };
            sets.push((1..=size).map(term).sum::<BigInt>() / size);
        }
        Ok(sets.swap_remove(self.size).into_parts().1)
    }

    /// By their number of vertices, from 1.
    fn pyramids(&self, monitor: &Monitor) -> Result<Vec<BigInt>> {
        let done = AtomicUsize::new(0);
        let none = || vec![BigInt::ZERO; self.size];
        let sum = |a: Vec<BigInt>, b: Vec<BigInt>| Ok(a.into_iter().zip(b).map(|(a, b)| a + b).collect());
        let in_task = (self.roots.len() / ROOTS_IN_TASK).clamp(1, ROOTS_IN_TASK);
        let task = |roots: &[(u32, u128)]| {
            monitor.report(done.fetch_add(roots.len(), Ordering::Relaxed) as f64 / self.roots.len() as f64)?;
            let mut totals = none();
            let mut stack = vec![Additions::default(); self.size];
            for alike in roots.chunk_by(|a, b| a.1 == b.1) {
                // They cannot reach 2^64, as each is an entry in a list that is written.
                let mut counts = vec![0; self.size];
                for &(root, _) in alike {
                    counts[0] += 1;
                    self.grow(&self.of_root(root), &mut stack, &mut counts[1..], monitor.control)?;
                }
                for (total, count) in totals.iter_mut().zip(counts) {
                    *total += BigInt::from(count) * alike[0].1;
                }
            }
            Ok(totals)
        };
        self.roots.par_chunks(in_task).map(task).try_reduce(none, sum)
    }

    /// Adds to `counts` the pyramids with one more vertex, two more, and so on.
    fn grow(
        &self,
        additions: &Additions,
        stack: &mut [Additions],
        counts: &mut [u64],
        control: &Control,
    ) -> Result<()> {
        const DEPTH_PER_CHECK: usize = 5;
        let ([count, larger @ ..], [next, stack @ ..]) = (counts, stack) else { return Ok(()) };
        *count += additions.len() as u64;
        if larger.len() >= DEPTH_PER_CHECK {
            control.check()?;
        }
        if !larger.is_empty() {
            for number in 0..additions.len() {
                next.follow(additions, number, &self.near);
                self.grow(next, stack, larger, control)?;
            }
        }
        Ok(())
    }
}
