//! The permanent of a 0–1 matrix by Ryser's formula: Σ over column sets S of ±Π over rows of |row ∩ S|.
//!
//! The sum wraps modulo 2^128, which is exact because 34! is below that. Takes O(n·2^n) time and next to
//! no memory. Checked against the sweep.

use std::sync::atomic::{AtomicUsize, Ordering};

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::Matrix;
use crate::job::{Cost, Monitor};
use qipan_core::Result;

const MAX_ORDER: usize = 34;
/// The subsets of this many columns are taken side by side, in SIMD lanes.
const LANE_COLUMNS: usize = 8;
const LANES: usize = 1 << LANE_COLUMNS;
/// The subsets of this many further columns make one thread's task.
const TASK_COLUMNS: usize = 10;
/// The product of this many row sums fits 32 bits: 34^6 < 2^31.
const ROWS_IN_GROUP: usize = 6;
const GROUPS: usize = MAX_ORDER.div_ceil(ROWS_IN_GROUP);
const SECONDS_PER_SUBSET: f64 = 1.2e-8;

pub fn cost(matrix: &Matrix) -> Option<Cost> {
    let order = matrix.columns;
    let applies = order == matrix.rows.len() && (LANE_COLUMNS..=MAX_ORDER).contains(&order);
    applies.then(|| Cost::new(SECONDS_PER_SUBSET * (order as f64).exp2(), size_of::<Row>() as f64 * order as f64))
}

struct Row {
    /// Its ones in each subset of the first columns.
    in_lanes: [u32; LANES],
    /// Its other columns, as bits.
    rest: u64,
}

pub fn permanent(matrix: &Matrix, monitor: &Monitor) -> Result<u128> {
    let row = |columns: &[u32]| {
        let bits: u64 = columns.iter().map(|column| 1 << column).sum();
        Row { in_lanes: std::array::from_fn(|lane| (bits & lane as u64).count_ones()), rest: bits >> LANE_COLUMNS }
    };
    let rows: Vec<Row> = matrix.rows.iter().map(row).collect();
    let in_task = TASK_COLUMNS.min(matrix.columns - LANE_COLUMNS);
    let tasks = 1u64 << (matrix.columns - LANE_COLUMNS - in_task);
    let done = AtomicUsize::new(0);
    let task = |task: u64| {
        monitor.report(done.fetch_add(1, Ordering::Relaxed) as f64 / tasks as f64)?;
        let mut sum = 0u128;
        dispatch!(Level::new(), _ => for subset in task << in_task..(task + 1) << in_task {
            sum = sum.wrapping_add(signed(terms(&rows, subset), subset.count_ones()));
        });
        Ok(sum)
    };
    let sum = (0..tasks).into_par_iter().map(task).try_reduce(|| 0, |a, b| Ok(a.wrapping_add(b)))?;
    Ok(signed(sum, matrix.columns as u32))
}

#[inline(always)]
fn signed(term: u128, minuses: u32) -> u128 {
    if minuses % 2 == 1 { term.wrapping_neg() } else { term }
}

/// The signed sum over all subsets of the first columns, each joined to this subset of the rest.
#[inline(always)]
fn terms(rows: &[Row], subset: u64) -> u128 {
    let mut products = [[1u32; LANES]; GROUPS];
    for (group, products) in rows.chunks(ROWS_IN_GROUP).zip(&mut products) {
        for row in group {
            let in_rest = (row.rest & subset).count_ones();
            for (product, in_lane) in products.iter_mut().zip(&row.in_lanes) {
                *product *= in_lane + in_rest;
            }
        }
    }
    let mut sum = 0u128;
    let pair =
        |first: usize, lane: usize| u128::from(u64::from(products[first][lane]) * u64::from(products[first + 1][lane]));
    for lane in 0..LANES {
        sum = sum.wrapping_add(signed((pair(0, lane) * pair(2, lane)).wrapping_mul(pair(4, lane)), lane.count_ones()));
    }
    sum
}
