//! Assignment on lists of allowed pairs.
//!
//! Where vertices may stay free, the graph is joined to its mirror image, each such vertex to its
//! own twin at no cost. That has a perfect matching, and each half of a cheapest one is optimal.
//! Costs are scaled by one more than the number of rows, so the auction alone is exact at ε = 1.

use super::market::{Market, Offers};
use super::table::{Part, Table};
use super::{FREE, Optimum};
use crate::engine::lane::Lane;
use crate::model::{Control, Error, Groups, Result};

impl<L: Lane> Offers<L> for Groups<(u32, L)> {
    #[inline]
    fn shortlist(&self, row: usize) -> (&[(u32, L)], L) {
        (&self[row], L::max_value())
    }
}

/// With `any_size`, rows may stay free too.
pub fn solve(part: &Part<impl Table>, any_size: bool, control: &Control) -> Result<Optimum> {
    let [rows, columns] = part.size();
    let (mut largest, mut pairs) = (0, 0);
    for line in 0..part.lines() {
        part.for_each(line, |_, _, cost| (largest, pairs) = (cost.abs().max(largest), pairs + 1));
    }
    if pairs == 0 {
        return Ok(Optimum::empty(rows, columns));
    }
    control.reserve(96.0 * pairs as f64 + 128.0 * (rows + columns) as f64, "the assignment")?;
    let mut optimum = None;
    if largest * (rows + columns + 1) as i128 <= i128::from(i64::CEILING) / 16 {
        optimum = solve_in::<i64>(part, any_size, largest, control)?;
    }
    if optimum.is_none() {
        optimum = solve_in::<i128>(part, any_size, largest, control)?;
    }
    optimum.ok_or_else(|| Error::limit("the potentials do not fit in 128 bits"))
}

fn solve_in<L: Lane>(
    part: &Part<impl Table>,
    any_size: bool,
    largest: i128,
    control: &Control,
) -> Result<Option<Optimum>> {
    let [rows, columns] = part.size();
    let mirrored = any_size || rows < columns;
    let size = if mirrored { rows + columns } else { rows };
    let scale = L::narrow(size as i128 + 1);
    let mut pairs = Vec::new();
    let mut add =
        |row: usize, column: usize, cost: i128| pairs.push((row as u32, (column as u32, L::narrow(cost) * scale)));
    for line in 0..part.lines() {
        part.for_each(line, |row, column, cost| {
            if cost < 0 || !any_size {
                add(row, column, cost);
                if mirrored {
                    add(rows + column, columns + row, cost);
                }
            }
        });
    }
    (0..size - rows).for_each(|column| add(rows + column, column, 0));
    (0..rows).filter(|_| any_size).for_each(|row| add(row, columns + row, 0));
    let mut market = Market::new(Groups::gather(size, pairs.iter().copied()), size, size);
    drop(pairs);
    if !market.auction(L::narrow(2 * largest) * scale, scale, control)? {
        return Ok(None);
    }
    let both = market.optimum(size, scale);
    if !mirrored {
        return Ok(Some(both));
    }
    // The twins' potentials add to a dual of twice the costs. Halving rounds rows down and columns
    // up, which keeps every pair feasible, and every tight pair tight.
    Ok(Some(Optimum {
        column_of: both.column_of[..rows]
            .iter()
            .map(|&column| if (column as usize) < columns { column } else { FREE })
            .collect(),
        rows: (0..rows).map(|row| (both.rows[row] + both.columns[columns + row]) >> 1).collect(),
        columns: (0..columns).map(|column| (both.columns[column] + both.rows[rows + column] + 1) >> 1).collect(),
    }))
}
