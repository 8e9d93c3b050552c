//! A rook polynomial by the frontier sweep, for a matrix in which few columns are under way at once.
//!
//! Rows are taken as they come or breadth first, whichever is narrower. Takes time exponential in that
//! width. Checked against the sweep over cells.

use super::Matrix;
use crate::frontier::{Measure, sparse};
use crate::job::{Cost, Monitor};
use crate::system::{Choice, System};
use qipan_core::{Range, Result, Tally};

const MAX_WIDTH: i32 = 128;
/// Up to this width, most states are reached, so that the time can be foreseen.
const FORESEEN_WIDTH: i32 = 8;
const SECONDS_PER_ARC: f64 = 1e-8;
const SECONDS_PER_ONE: f64 = 1e-6;

/// The matrix or its transpose, with the rows in the best order, and the cost of sweeping that.
pub fn arranged(matrix: &Matrix, most: usize, words: f64) -> Option<(Matrix, Cost)> {
    let transposed = matrix.transposed();
    let candidates =
        [breadth_first(matrix, &transposed), breadth_first(&transposed, matrix), matrix.clone(), transposed];
    let priced = candidates.into_iter().filter_map(|matrix| cost(&matrix, most, words).map(|cost| (matrix, cost)));
    priced.min_by(|a, b| a.1.seconds.total_cmp(&b.1.seconds))
}

/// The rows of a connected matrix, from one that is far from the first.
fn breadth_first(matrix: &Matrix, transposed: &Matrix) -> Matrix {
    let from = |start: u32| {
        let mut is_row_seen = vec![false; matrix.rows.len()];
        let mut is_column_seen = vec![false; matrix.columns];
        let mut order = vec![start];
        is_row_seen[start as usize] = true;
        for place in 0..matrix.rows.len() {
            for &column in &matrix.rows[order[place] as usize] {
                if !std::mem::replace(&mut is_column_seen[column as usize], true) {
                    let rows = transposed.rows[column as usize].iter();
                    order.extend(rows.filter(|&&row| !std::mem::replace(&mut is_row_seen[row as usize], true)));
                }
            }
        }
        order
    };
    let order = from(from(0)[matrix.rows.len() - 1]);
    let rows = order.into_iter().map(|row| matrix.rows[row as usize].iter().copied()).collect();
    Matrix { rows, columns: matrix.columns }
}

fn cost(matrix: &Matrix, most: usize, words: f64) -> Option<Cost> {
    let mut change = vec![0; matrix.rows.len()];
    for rows in matrix.transposed().rows.iter() {
        change[rows[0] as usize] += 1;
        change[rows[rows.len() - 1] as usize] -= 1;
    }
    let mut width = 0;
    let mut widest = 0;
    let mut arcs = 0.0;
    for (row, change) in matrix.rows.iter().zip(change) {
        arcs += f64::from(width).exp2() * (row.len() + 1) as f64 / 2.0;
        width += change;
        widest = widest.max(width);
    }
    let per_state = (most + 1) as f64 * words;
    let seconds = SECONDS_PER_ARC * arcs * (1.0 + per_state / 10.0) + SECONDS_PER_ONE * matrix.ones() as f64;
    let bytes = 2.0 * size_of::<u64>() as f64 * f64::from(widest).exp2() * per_state;
    (widest <= MAX_WIDTH).then_some(Cost { seconds, bytes, is_guess: widest > FORESEEN_WIDTH })
}

/// The placements of 0 to `most` rooks. Counts of 0 at the end may be left out.
pub fn polynomial(matrix: &Matrix, most: usize, modulus: Option<u64>, monitor: &Monitor) -> Result<Tally> {
    let mut system = System { items: vec![Range::AT_MOST_ONE; matrix.columns], ..System::default() };
    for (row, number) in matrix.rows.iter().zip(0..) {
        let rooks = row.iter().map(|&column| Choice { size: 1, claims: vec![column] });
        system.add_choices((number, 0), [Choice::default()].into_iter().chain(rooks).collect());
    }
    sparse::count(&system, Measure::BySize(most), modulus, &monitor.unsaved())
}
