//! A full matrix as the auction reads it: a short list for each row, and bounds on the rest.
//!
//! Most bids need only a row's few best columns. The row is scanned again, with SIMD, only when prices
//! have pushed all of those above its floor. Prices only rise, so the least value that a scan saw in a
//! block of columns stays a bound, and later scans skip the blocks that cannot matter. That pays most when a
//! row's good columns lie together.
//! Invariant: no column off the list is valued below the floor. A scan is linear in the row. Checked against
//! Kuhn–Munkres.

use fearless_simd::{Level, Simd, dispatch};
use rayon::prelude::*;

use super::market::Offers;
use crate::lane::Lane;

/// Matrices with fewer entries than this are not worth waking other threads for.
pub const PARALLEL: usize = 1 << 16;
/// The longest shortlist.
const LONGEST: usize = 32;
/// A row is scanned as this many interleaved strands, whose minima give the floor.
const STRANDS: usize = 32;
/// The floor is the minimum of this rank among the strands', which lists a few more columns than that.
/// Longer lists last longer, and make each bid slower.
const RANK: usize = 11;
/// Columns under one bound.
const BLOCK: usize = 4 * STRANDS;

/// The work of scanning a row: this much, and one more for so many bytes.
const ROW_OVERHEAD: usize = 150;
const BYTES_PER_WORK: usize = 16;

struct Shortlist<L> {
    columns: Vec<(u32, L)>,
    floor: L,
}

pub struct Shortlists<'a, L> {
    costs: &'a [L],
    /// Stands for every row past the matrix's last.
    zeros: Vec<L>,
    lists: Vec<Shortlist<L>>,
    /// For each row and block, a bound under its values.
    bounds: Vec<L>,
    level: Level,
    hits: Hits,
}

/// One row at today's prices.
#[derive(Clone, Copy)]
struct Row<'a, L> {
    number: usize,
    costs: &'a [L],
    prices: &'a [L],
}

impl<'a, L: Lane> Row<'a, L> {
    fn new(costs: &'a [L], zeros: &'a [L], number: usize, prices: &'a [L]) -> Self {
        Self { number, costs: costs.chunks_exact(zeros.len()).nth(number).unwrap_or(zeros), prices }
    }
}

impl<'a, L: Lane> Shortlists<'a, L> {
    pub fn new(costs: &'a [L], rows: usize, columns: usize) -> Self {
        let zeros = vec![L::zero(); columns];
        let level = Level::new();
        let blocks = columns.div_ceil(BLOCK);
        let mut bounds = vec![-L::CEILING; rows * blocks];
        let first = |hits: &mut Hits, (row, bounds)| {
            let mut list = Shortlist { columns: Vec::with_capacity(2 * RANK), floor: L::CEILING };
            list.choose(level, Row::new(costs, &zeros, row, &zeros), bounds, hits);
            list
        };
        let lists = bounds
            .par_chunks_mut(blocks)
            .enumerate()
            .with_min_len(PARALLEL / columns)
            .map_init(Hits::default, first)
            .collect();
        Self { costs, zeros, lists, bounds, level, hits: Hits::default() }
    }

    fn blocks_of(&self, row: usize) -> std::ops::Range<usize> {
        let blocks = self.zeros.len().div_ceil(BLOCK);
        row * blocks..(row + 1) * blocks
    }
}

impl<L: Lane> Offers<L> for Shortlists<'_, L> {
    #[inline]
    fn shortlist(&self, row: usize) -> (&[(u32, L)], L) {
        (&self.lists[row].columns, self.lists[row].floor)
    }

    fn refresh(&mut self, row: usize, prices: &[L]) {
        let blocks = self.blocks_of(row);
        let list = &mut self.lists[row];
        // The old list shows that enough columns are no worse than its worst.
        let worst = list.columns.iter().map(|&(column, cost)| cost + prices[column as usize]).max();
        list.floor = worst.filter(|_| list.columns.len() >= RANK).unwrap_or(L::CEILING + L::CEILING);
        list.choose(
            self.level,
            Row::new(self.costs, &self.zeros, row, prices),
            &mut self.bounds[blocks],
            &mut self.hits,
        );
    }

    fn below(&self, row: usize, prices: &[L], limit: L, mut visit: impl FnMut(u32, L)) {
        let bounds = &self.bounds[self.blocks_of(row)];
        let row = Row::new(self.costs, &self.zeros, row, prices);
        let mut hits = Hits::default();
        dispatch!(self.level, simd => hits.find(simd, row, bounds, limit));
        hits.columns().for_each(|column| visit(column as u32, row.costs[column]));
    }

    fn row_work(&self) -> u64 {
        (ROW_OVERHEAD + size_of_val(&self.zeros[..]) / BYTES_PER_WORK) as u64
    }

    fn lower_floors(&mut self, amount: L) {
        let floors = self.lists.iter_mut().map(|list| &mut list.floor);
        floors.chain(&mut self.bounds).for_each(|floor| *floor = (*floor - amount).max(-L::CEILING));
    }
}

impl<L: Lane> Shortlist<L> {
    /// Lists the row's best columns. The floor must be at or above the best value, and can only fall.
    fn choose(&mut self, level: Level, row: Row<L>, bounds: &mut [L], hits: &mut Hits) {
        let Self { columns, floor } = self;
        let listed = |column: usize| (column as u32, row.costs[column]);
        columns.clear();
        dispatch!(level, simd => {
            *floor = L::ranked(simd, &row.strand_minima(simd, bounds, *floor), RANK).min(*floor);
            hits.find(simd, row, bounds, *floor + L::one());
            if hits.len > LONGEST {
                // Perhaps many columns tie with the floor, and a few of those are enough. Each row
                // starts at its own column, so that rows which tie everywhere want different ones.
                let start = hits.chunks.partition_point(|chunk| (chunk.0 as usize) + STRANDS <= row.number);
                hits.chunks.rotate_left(start);
                columns.extend(hits.columns().filter(|&column| row.value(column) == *floor).take(RANK).map(listed));
                hits.find(simd, row, bounds, *floor);
            }
            columns.extend(hits.columns().map(listed));
        });
        if columns.len() > LONGEST {
            let value = |&(column, cost): &(u32, L)| cost + row.prices[column as usize];
            columns.select_nth_unstable_by_key(LONGEST, value);
            *floor = row.value(columns[LONGEST].0 as usize);
            columns.truncate(LONGEST);
            columns.shrink_to_fit();
        }
    }
}

/// Some columns of a row, found and listed with no branch that depends on a value.
#[derive(Default)]
struct Hits {
    /// The first column of each chunk that has any, and a bit for each.
    chunks: Vec<(u32, u32)>,
    len: usize,
}

impl Hits {
    /// Finds the columns valued below `limit`.
    #[inline(always)]
    fn find<L: Lane>(&mut self, simd: impl Simd, row: Row<L>, bounds: &[L], limit: L) {
        self.chunks.resize(row.costs.len() / STRANDS + 1, (0, 0));
        let chunks = &mut self.chunks[..];
        let mut kept = 0;
        let mut len = 0;
        let mut add = |first: usize, bits: u32| {
            chunks[kept] = (first as u32, bits);
            kept += usize::from(bits != 0);
            len += bits.count_ones() as usize;
        };
        let costs = row.costs.as_chunks::<STRANDS>().0;
        let prices = row.prices.as_chunks::<STRANDS>().0;
        let blocks = costs.chunks(BLOCK / STRANDS).zip(prices.chunks(BLOCK / STRANDS));
        for (block, ((costs, prices), _)) in blocks.zip(bounds).enumerate().filter(|(_, (_, bound))| **bound < limit) {
            for (chunk, (costs, prices)) in costs.iter().zip(prices).enumerate() {
                add(block * BLOCK + chunk * STRANDS, L::below(simd, costs, prices, limit));
            }
        }
        let rest = costs.len() * STRANDS..row.costs.len();
        if bounds.last().is_some_and(|&bound| bound < limit) {
            add(rest.start, rest.rev().fold(0, |bits, column| 2 * bits + u32::from(row.value(column) < limit)));
        }
        self.chunks.truncate(kept);
        self.len = len;
    }

    /// Uses the hits up.
    #[inline(always)]
    fn columns(&mut self) -> impl Iterator<Item = usize> {
        let chunks = &mut self.chunks[..];
        let mut at = 0;
        (0..self.len).map(move |_| {
            let (first, bits) = chunks[at];
            chunks[at].1 = bits & (bits - 1);
            at += usize::from(chunks[at].1 == 0);
            (first + bits.trailing_zeros()) as usize
        })
    }
}

impl<L: Lane> Row<'_, L> {
    /// Each strand's least value in the blocks that might hold one within `limit`. Their bounds become exact.
    #[inline(always)]
    fn strand_minima(self, simd: impl Simd, bounds: &mut [L], limit: L) -> [L; STRANDS] {
        let mut minima = [L::max_value(); STRANDS];
        let ((costs, last_costs), (prices, last_prices)) =
            (self.costs.as_chunks::<BLOCK>(), self.prices.as_chunks::<BLOCK>());
        for ((costs, prices), bound) in costs.iter().zip(prices).zip(&mut *bounds) {
            if *bound <= limit {
                *bound = lower(simd, &mut minima, costs, prices);
            }
        }
        if let Some(bound) = bounds.get_mut(costs.len()).filter(|bound| **bound <= limit) {
            *bound = lower(simd, &mut minima, last_costs, last_prices);
        }
        minima
    }

    #[inline(always)]
    fn value(self, column: usize) -> L {
        self.costs[column] + self.prices[column]
    }
}

/// Lowers the strands' minima by one block, and returns the block's own.
#[inline(always)]
fn lower<L: Lane>(simd: impl Simd, minima: &mut [L; STRANDS], costs: &[L], prices: &[L]) -> L {
    let ((costs, last_costs), (prices, last_prices)) = (costs.as_chunks::<STRANDS>(), prices.as_chunks::<STRANDS>());
    let rest = last_costs.iter().zip(last_prices).map(|(&cost, &price)| cost + price);
    rest.fold(L::lower(simd, minima, costs, prices), L::min)
}
