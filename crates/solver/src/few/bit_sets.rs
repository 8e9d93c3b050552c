//! Independent sets by a search on bit sets, whose last vertex is counted and never visited.
//!
//! Vertices come orbit by orbit. A set whose first orbit holds j of its vertices is found from that orbit's first
//! vertex alone, and counts for |orbit| / j. Takes O(n^k / (64·k!)) time and n²/8 bytes. Checked against the sweep.

use std::sync::atomic::{AtomicUsize, Ordering};

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use crate::job::{Cost, Monitor};
use crate::random::Random;
use qipan_core::{Control, Groups, Result};

pub const MAX_VERTICES: usize = 50_000;
pub const MAX_SIZE: usize = 64;
const PROBES: usize = 8;
const SECONDS_PER_SET: f64 = 1e-8;
const SECONDS_PER_WORD: f64 = 6e-10;
/// Past this many vertices their bit sets leave the cache, and a word takes twice as long.
const CACHED_VERTICES: usize = 8_000;

#[derive(serde::Serialize)]
pub struct BitSets {
    /// Sets of vertices that hold at most one each.
    pub cliques: Groups<u32>,
    /// Each vertex's positive weight.
    pub weights: Vec<u8>,
    /// The orbits of a group of symmetries, which keep the weights too.
    pub orbits: Groups<u32>,
    /// The total weight of a set, from 1 to `MAX_SIZE`.
    pub size: usize,
}

impl BitSets {
    /// By Knuth's estimate: along a random path, multiply the choices.
    pub fn cost(&self) -> Cost {
        let len = self.weights.len();
        let memberships = self.cliques.transposed(len);
        let mut random = Random::new(0);
        let mut visited = 0.0;
        for _ in 0..PROBES {
            let mut is_free = vec![true; len];
            let mut sets = self.orbits.len() as f64 / len.max(1) as f64;
            let mut left = self.size;
            for depth in 1.. {
                let is_candidate = |&vertex: &usize| is_free[vertex] && usize::from(self.weights[vertex]) < left;
                let candidates: Vec<usize> = (0..len).filter(is_candidate).collect();
                let Some(&vertex) = candidates.get(random.index(candidates.len().max(1))) else { break };
                sets *= candidates.len() as f64 / f64::from(depth);
                visited += sets / PROBES as f64;
                left -= usize::from(self.weights[vertex]);
                is_free[vertex] = false;
                for &other in memberships[vertex].iter().flat_map(|&clique| &self.cliques[clique as usize]) {
                    is_free[other as usize] = false;
                }
            }
        }
        let words = len.div_ceil(64) as f64;
        let marks: f64 = self.cliques.iter().map(|clique| (clique.len() as f64).powi(2)).sum();
        let per_word = if len > CACHED_VERTICES { 2.0 * SECONDS_PER_WORD } else { SECONDS_PER_WORD };
        let seconds = visited * (SECONDS_PER_SET + per_word * words / self.size as f64)
            + per_word * (4.0 * marks + 8.0 * len as f64 * words);
        Cost::new(seconds, size_of::<u64>() as f64 * len as f64 * words)
    }

    /// It cannot reach 2^128, as each step of the search adds under 2^16.
    pub fn count(&self, monitor: &Monitor) -> Result<u128> {
        let search = SetCounter::new(self, monitor.control)?;
        let done = AtomicUsize::new(0);
        let from_orbit = |orbit: usize| {
            // An orbit's work falls with the number of later ones, to the power of the size.
            let later = 1.0 - done.fetch_add(1, Ordering::Relaxed) as f64 / self.orbits.len() as f64;
            monitor.report(1.0 - later.powi(self.size as i32))?;
            let span = self.orbits.span(orbit);
            let all = vec![u64::MAX; search.words];
            let mut counts = vec![0u128; self.size];
            search.in_orbit(span.start, span.end, &all, self.size, &mut counts)?;
            Ok(counts.into_iter().zip(1u128..).map(|(count, j)| span.len() as u128 * count / j).sum::<u128>())
        };
        let shares: Vec<u128> = (0..self.orbits.len()).par_bridge().map(from_orbit).collect::<Result<_>>()?;
        Ok(shares.into_iter().sum())
    }
}

/// Vertices are renumbered in the order of their orbits.
struct SetCounter<'a> {
    words: usize,
    /// For each vertex, the later ones that are not its neighbours.
    compatible: Vec<u64>,
    weights: Vec<usize>,
    /// For each weight up to the size: the vertices that have it, and those that have less.
    of_weight: Vec<Vec<u64>>,
    lighter: Vec<Vec<u64>>,
    level: Level,
    control: &'a Control,
}

impl<'a> SetCounter<'a> {
    fn new(sets: &BitSets, control: &'a Control) -> Result<Self> {
        let order = sets.orbits.items();
        let words = order.len().div_ceil(64).max(1);
        let mut place = vec![0; order.len()];
        for (number, &vertex) in order.iter().enumerate() {
            place[vertex as usize] = number;
        }
        let weights: Vec<usize> = order.iter().map(|&vertex| sets.weights[vertex as usize].into()).collect();
        let having = |is_wanted: &dyn Fn(usize) -> bool| {
            let mut set = vec![0; words];
            for vertex in (0..order.len()).filter(|&vertex| is_wanted(weights[vertex])) {
                set[vertex / 64] |= 1 << (vertex % 64);
            }
            set
        };
        let memberships = sets.cliques.transposed(order.len());
        let mut compatible = Vec::with_capacity(order.len() * words);
        let mut later = having(&|_| true);
        for (number, &vertex) in order.iter().enumerate() {
            control.check_at(number)?;
            later[number / 64] &= !(1 << (number % 64));
            compatible.extend(&later);
            for &other in memberships[vertex as usize].iter().flat_map(|&clique| &sets.cliques[clique as usize]) {
                let other = place[other as usize];
                compatible[number * words + other / 64] &= !(1 << (other % 64));
            }
        }
        let of_weight = (0..=sets.size).map(|limit| having(&|weight| weight == limit)).collect();
        let lighter = (0..=sets.size).map(|limit| having(&|weight| weight < limit)).collect();
        Ok(Self { words, compatible, weights, of_weight, lighter, level: Level::new(), control })
    }

    /// The last words of what is compatible with a vertex, from its own word on.
    #[inline(always)]
    fn after(&self, vertex: usize) -> &[u64] {
        &self.compatible[vertex * self.words + vertex / 64..(vertex + 1) * self.words]
    }

    /// Adds the sets that take `vertex` next to `counts`, by how many later vertices of its orbit they have.
    fn in_orbit(&self, vertex: usize, orbit_end: usize, free: &[u64], left: usize, counts: &mut [u128]) -> Result<()> {
        let Some(left) = left.checked_sub(self.weights[vertex]) else { return Ok(()) };
        if left == 0 {
            counts[0] += 1;
            return Ok(());
        }
        let own = &self.compatible[vertex * self.words..][..self.words];
        let free: Vec<u64> = free.iter().zip(own).map(|(a, b)| a & b).collect();
        let mut beyond = free.clone();
        for next in (vertex + 1..orbit_end).filter(|next| free[next / 64] >> (next % 64) & 1 == 1) {
            beyond[next / 64] &= !(1 << (next % 64));
            self.in_orbit(next, orbit_end, &free, left, &mut counts[1..])?;
        }
        counts[0] += self.sets(&beyond, left, &mut vec![0; left * self.words])?;
        Ok(())
    }

    /// The sets of weight `left` within `free`, which is the last words of a bit set.
    fn sets(&self, free: &[u64], left: usize, scratch: &mut [u64]) -> Result<u128> {
        const WEIGHT_PER_CHECK: usize = 4;
        if left <= 2 {
            return Ok(dispatch!(self.level, _ => self.small_sets(free, left, scratch)).into());
        } else if left >= WEIGHT_PER_CHECK {
            self.control.check()?;
        }
        let first = self.words - free.len();
        let mut sum = common(free, &self.of_weight[left][first..]).into();
        for vertex in members(free, &self.lighter[left][first..], first) {
            let own = self.after(vertex);
            let (next, scratch) = scratch.split_at_mut(own.len());
            for ((next, own), free) in next.iter_mut().zip(own).zip(&free[vertex / 64 - first..]) {
                *next = own & free;
            }
            sum += self.sets(next, left - self.weights[vertex], scratch)?;
        }
        Ok(sum)
    }

    /// As `sets`, for a weight of 1 or 2. Nearly all the time goes here.
    #[inline(always)]
    fn small_sets(&self, free: &[u64], left: usize, scratch: &mut [u64]) -> u64 {
        let first = self.words - free.len();
        let mut sum = common(free, &self.of_weight[left][first..]);
        let light = &mut scratch[..free.len()];
        for ((light, free), lighter) in light.iter_mut().zip(free).zip(&self.lighter[left][first..]) {
            *light = free & lighter;
        }
        for (word, &bits) in light.iter().enumerate() {
            let mut bits = bits;
            while bits != 0 {
                sum += common(&light[word..], self.after(64 * (first + word) + bits.trailing_zeros() as usize));
                bits &= bits - 1;
            }
        }
        sum
    }
}

#[inline(always)]
fn common(a: &[u64], b: &[u64]) -> u64 {
    let mut sum = 0;
    for (a, b) in a.iter().zip(b) {
        sum += u64::from((a & b).count_ones());
    }
    sum
}

/// The vertices in both sets, which start at word `first`.
fn members<'a>(a: &'a [u64], b: &'a [u64], first: usize) -> impl Iterator<Item = usize> + 'a {
    a.iter().zip(b).zip(first..).flat_map(|((a, b), word)| {
        let rests = std::iter::successors(Some(a & b), |&bits| Some(bits & bits.wrapping_sub(1)));
        rests.take_while(|&bits| bits != 0).map(move |bits| 64 * word + bits.trailing_zeros() as usize)
    })
}
