//! Shortest augmenting paths on a dense matrix of floats as they are, with no grid and no threads.
//!
//! Invariant: up to rounding, each matched row holds the column of its least cost plus price, and a free column's
//! price is 0. `worst_excess` measures the rounding. Takes O(rows² · columns) time at worst, eight columns at a
//! step. Checked against the exact engines and exhaustive search.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x8};

use super::FREE;

/// The columns in a vector. Rows are padded to a multiple of it with forbidden pairs.
pub const VECTOR: usize = 8;
/// Below this, no sum of a cost, a price and a distance overflows downwards or loses its meaning.
const MAX_DISTANCE: f64 = 1e290;
const INFINITY: f64 = f64::INFINITY;
/// The work of a scan: this much, and one more for so many columns.
const SCAN_OVERHEAD: usize = 25;
const COLUMNS_PER_WORK: usize = 3;

/// A matrix to minimise, with no more rows than columns. Infinity forbids a pair.
pub trait FloatRows {
    fn size(&self) -> [usize; 2];

    /// A padded row, which may be written into `buffer`. That is padded already.
    fn row<'a>(&'a self, row: usize, buffer: &'a mut [f64]) -> &'a [f64];
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    Done,
    Paused,
    /// There is no full assignment, or its costs are too large for floats.
    Stuck,
}

pub struct FloatPaths {
    /// The arrays of `Columns`, one after another, so that a small problem allocates little.
    floats: Vec<f64>,
    /// Each row's column, and then each column's row.
    mates: Vec<u32>,
    rows: usize,
    width: usize,
    matched: usize,
    settled: Vec<Settled>,
    has_prices: bool,
    /// All so far, in the units of `Effort`.
    pub work: u64,
    /// A running mean of the latest rows' work.
    work_per_row: u64,
}

/// A column whose distance is final. Until the search ends its price is infinite, so that scans pass over it.
struct Settled {
    column: usize,
    distance: f64,
    price: f64,
}

/// A value for each column.
struct Columns<'a> {
    prices: &'a mut [f64],
    /// 0 for a free column, and otherwise infinite.
    taken: &'a mut [f64],
    distances: &'a mut [f64],
    /// The row from which each was reached. It is a float so that it can be chosen with the distance.
    via: &'a mut [f64],
    buffer: &'a mut [f64],
}

impl<'a> Columns<'a> {
    const ARRAYS: usize = 5;

    #[inline(always)]
    fn of(floats: &'a mut [f64], width: usize) -> Self {
        let (prices, rest) = floats.split_at_mut(width);
        let (taken, rest) = rest.split_at_mut(width);
        let (distances, rest) = rest.split_at_mut(width);
        let (via, buffer) = rest.split_at_mut(width);
        Self { prices, taken, distances, via, buffer }
    }
}

/// The least of some values, and the least of those in free columns.
#[derive(Clone, Copy)]
struct Least {
    any: f64,
    free: f64,
}

#[inline(always)]
fn vectors(values: &[f64]) -> &[[f64; VECTOR]] {
    values.as_chunks().0
}

/// Of a row's costs plus prices.
#[inline(always)]
fn least_values<S: Simd>(simd: S, costs: &[f64], prices: &[f64], taken: &[f64]) -> Least {
    let load = |values| f64x8::load_array_ref(simd, values);
    let mut any = f64x8::splat(simd, INFINITY);
    let mut free = any;
    for ((costs, prices), taken) in vectors(costs).iter().zip(vectors(prices)).zip(vectors(taken)) {
        let values = load(costs) + load(prices);
        any = any.min(values);
        free = free.min(values + load(taken));
    }
    Least { any: any.reduce_min(), free: free.reduce_min() }
}

/// The first column where `values`, plus `added` if given, equals `wanted`.
#[inline(always)]
fn position<S: Simd>(simd: S, values: &[f64], added: Option<&[f64]>, wanted: f64) -> usize {
    for (number, own) in vectors(values).iter().enumerate() {
        let mut sum = f64x8::load_array_ref(simd, own);
        if let Some(added) = added {
            sum += f64x8::load_array_ref(simd, &vectors(added)[number]);
        }
        let hits = sum.simd_eq(wanted).to_bitmask();
        if hits != 0 {
            return VECTOR * number + hits.trailing_zeros() as usize;
        }
    }
    // Only if another thread changes the costs meanwhile.
    0
}

impl FloatPaths {
    pub fn new([rows, columns]: [usize; 2]) -> Self {
        let width = columns.next_multiple_of(VECTOR);
        let mut floats = vec![INFINITY; Columns::ARRAYS * width];
        floats[..2 * width].fill(0.0);
        let mates = vec![FREE; rows + width];
        Self {
            floats,
            mates,
            rows,
            width,
            matched: 0,
            settled: Vec::new(),
            has_prices: false,
            work: 0,
            work_per_row: 0,
        }
    }

    pub fn column_of(&self, row: usize) -> u32 {
        self.mates[row]
    }

    pub fn price(&self, column: u32) -> f64 {
        self.floats[column as usize]
    }

    /// An estimate from the latest rows; later rows are usually harder.
    fn work_left(&self) -> u64 {
        self.work_per_row * (self.rows - self.matched) as u64
    }

    /// Matches more rows, until the work in all reaches `budget` or the work left looks more than `outlook`.
    pub fn advance(&mut self, matrix: &impl FloatRows, budget: u64, outlook: u64) -> Progress {
        let scan_work = (SCAN_OVERHEAD + self.width / COLUMNS_PER_WORK) as u64;
        dispatch!(Level::new(), simd => {
            while self.matched < self.rows {
                if self.work >= budget || self.work_left() > outlook {
                    return Progress::Paused;
                }
                let Some(scans) = self.add_row(simd, matrix) else { return Progress::Stuck };
                self.matched += 1;
                self.work += scans * scan_work;
                self.work_per_row = (7 * self.work_per_row + scans * scan_work) / 8;
            }
            Progress::Done
        })
    }

    /// Returns the number of rows scanned.
    #[inline(always)]
    fn add_row<S: Simd>(&mut self, simd: S, matrix: &impl FloatRows) -> Option<u64> {
        let root = self.matched;
        let (column_of, row_of) = self.mates.split_at_mut(self.rows);
        let Columns { prices, taken, distances, via, buffer } = Columns::of(&mut self.floats, self.width);
        let mut costs = matrix.row(root, buffer);
        let least = least_values(simd, costs, prices, taken);
        if least.any.abs() > MAX_DISTANCE {
            return None;
        } else if least.free == least.any {
            let column = position(simd, costs, Some(taken), least.free);
            column_of[root] = column as u32;
            row_of[column] = root as u32;
            taken[column] = INFINITY;
            return Some(1);
        }

        distances.fill(INFINITY);
        self.settled.clear();
        self.settled.reserve(self.rows);
        let mut row = root;
        let mut base = 0.0;
        let length = loop {
            let least = relax(simd, Scan { costs, base, row, prices, taken }, distances, via);
            if least.any > MAX_DISTANCE {
                return None;
            } else if least.free == least.any {
                break least.free;
            }
            let column = position(simd, distances, None, least.any);
            let price = std::mem::replace(&mut prices[column], INFINITY);
            distances[column] = INFINITY;
            self.settled.push(Settled { column, distance: least.any, price });
            row = row_of[column] as usize;
            costs = matrix.row(row, buffer);
            base = least.any - (costs[column] + price);
        };

        for settled in &self.settled {
            prices[settled.column] = settled.price + (length - settled.distance).max(0.0);
        }
        self.has_prices = true;
        let mut column = position(simd, distances, Some(taken), length) as u32;
        taken[column as usize] = INFINITY;
        while column != FREE {
            let row = via[column as usize] as u32;
            row_of[column as usize] = row;
            column = std::mem::replace(&mut column_of[row as usize], column);
        }
        Some(self.settled.len() as u64 + 2)
    }

    /// The most by which a row's own cost plus price is above its least.
    pub fn worst_excess(&mut self, matrix: &impl FloatRows) -> f64 {
        if !self.has_prices {
            return 0.0;
        }
        let Columns { prices, taken, buffer, .. } = Columns::of(&mut self.floats, self.width);
        let column_of = &self.mates[..self.rows];
        dispatch!(Level::new(), simd => {
            let mut worst = 0f64;
            for (row, &column) in column_of.iter().enumerate() {
                let costs = matrix.row(row, buffer);
                let own = costs[column as usize] + prices[column as usize];
                worst = worst.max(own - least_values(simd, costs, prices, taken).any);
            }
            worst
        })
    }
}

/// A row that a search has reached.
struct Scan<'a> {
    costs: &'a [f64],
    /// What to add to a cost plus a price to get a distance.
    base: f64,
    row: usize,
    prices: &'a [f64],
    taken: &'a [f64],
}

/// Lowers the distances through one row, and returns the least of them all.
#[inline(always)]
fn relax<S: Simd>(simd: S, scan: Scan, distances: &mut [f64], via: &mut [f64]) -> Least {
    let row = f64x8::splat(simd, scan.row as f64);
    let mut any = f64x8::splat(simd, INFINITY);
    let mut free = any;
    let read = vectors(scan.costs).iter().zip(vectors(scan.prices)).zip(vectors(scan.taken));
    let written = distances.as_chunks_mut::<VECTOR>().0.iter_mut().zip(via.as_chunks_mut::<VECTOR>().0);
    for (((costs, prices), taken), (distances, via)) in read.zip(written) {
        let offered = f64x8::load_array_ref(simd, costs) + f64x8::load_array_ref(simd, prices) + scan.base;
        let known = f64x8::load_array_ref(simd, distances);
        offered.simd_lt(known).select(row, f64x8::load_array_ref(simd, via)).store_array(via);
        let nearest = offered.min(known);
        nearest.store_array(distances);
        any = any.min(nearest);
        free = free.min(nearest + f64x8::load_array_ref(simd, taken));
    }
    Least { any: any.reduce_min(), free: free.reduce_min() }
}
