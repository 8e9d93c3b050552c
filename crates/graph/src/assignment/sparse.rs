//! Assignment on lists of allowed pairs.
//!
//! Where vertices may stay free, the graph is joined to its mirror image, each such vertex to its
//! own twin at no cost. That has a perfect matching, and each half of a cheapest one is optimal.
//! Costs are scaled by one more than the number of rows, so the auction alone is exact at ε = 1. A smaller scale
//! is tried first if it halves the lists to 32 bits, and leaves a little to shortest paths.
//! Takes near linear time in practice. Checked against exhaustive search and Kuhn–Munkres.

use super::market::{Market, Offers};
use super::shortest_path::Finish;
use super::table::{Subtable, Table};
use super::{Effort, FREE, Optimum};
use crate::lane::Lane;
use qipan_core::{Error, Groups, Result, phrase};

impl<L: Lane> Offers<L> for Groups<(u32, L)> {
    /// With few choices a row, the last bids of a phase cost more than its price wars.
    const SHRINK: i128 = 14;

    #[inline]
    fn shortlist(&self, row: usize) -> (&[(u32, L)], L) {
        (&self[row], L::max_value())
    }
}

/// Shortest paths go first if the columns' cheapest pairs leave at most one row in so many without one.
const NEARLY_ALL: usize = 8;
/// They may scan this many columns for each row.
const SCANS_PER_ROW: usize = 4;

/// Prices are expected to stay within this many times the largest scaled cost.
const PRICE_ROOM: i128 = 16;
/// Under a smaller scale, too many rows would be left to the shortest paths.
const LEAST_SCALE: i128 = 8;

/// For a square table that is nearly solved by giving each column its cheapest row. That includes long
/// chains, along which an auction would pass each rise of a price one step at a time.
pub fn by_few_paths(table: &impl Table, effort: Effort) -> Result<Option<Optimum>> {
    let [rows, columns] = table.size();
    if rows != columns || rows == 0 {
        return Ok(None);
    }
    let Some(cheapest) = Cheapest::if_near(table, effort)? else { return Ok(None) };
    // No price passes the sum of a path.
    let fits = |ceiling: i128| cheapest.largest <= ceiling / (2 * (rows as i128 + 1));
    if fits(i32::CEILING.into()) {
        cheapest.finish::<i32>(table, effort)
    } else if fits(i64::CEILING.into()) {
        cheapest.finish::<i64>(table, effort)
    } else if fits(i128::CEILING) {
        cheapest.finish::<i128>(table, effort)
    } else {
        Ok(None)
    }
}

/// Each column's cheapest row, and that cost.
struct Cheapest {
    rows: Vec<u32>,
    costs: Vec<i128>,
    /// The largest size of any cost.
    largest: i128,
}

impl Cheapest {
    /// `None` unless every row and column has a pair, and nearly all rows are some column's cheapest.
    fn if_near(table: &impl Table, effort: Effort) -> Result<Option<Self>> {
        let size = table.size()[0];
        let mut cheapest = Self { rows: vec![FREE; size], costs: vec![i128::MAX; size], largest: 0 };
        for row in 0..size {
            let mut has_pair = false;
            table.for_each(row, |column, cost| {
                has_pair = true;
                cheapest.largest = cheapest.largest.max(cost.abs());
                if cost < cheapest.costs[column as usize] {
                    cheapest.costs[column as usize] = cost;
                    cheapest.rows[column as usize] = row as u32;
                }
            });
            if !has_pair {
                return Ok(None);
            }
            effort.control.check_at(row)?;
        }
        let mut is_chosen = vec![false; size];
        for &row in &cheapest.rows {
            let Some(is_chosen) = is_chosen.get_mut(row as usize) else { return Ok(None) };
            *is_chosen = true;
        }
        let unmatched = is_chosen.iter().filter(|&&is_chosen| !is_chosen).count();
        Ok((unmatched <= size / NEARLY_ALL).then_some(cheapest))
    }

    /// Starts from prices that cancel these costs.
    fn finish<L: Lane>(&self, table: &impl Table, effort: Effort) -> Result<Option<Optimum>> {
        let size = self.rows.len();
        let mut offers = Vec::with_capacity(2 * size);
        let mut bounds = vec![0; size + 1];
        for row in 0..size {
            table.for_each(row, |column, cost| offers.push((column, L::narrow(cost))));
            bounds[row + 1] = offers.len() as u32;
        }
        let mut market = Market::new(Groups::from_parts(offers, bounds), size, size);
        for (column, (&row, &cost)) in self.rows.iter().zip(&self.costs).enumerate() {
            market.prices[column] = L::narrow(-cost);
            if market.held[row as usize].0 == FREE {
                market.held[row as usize] = (column as u32, L::narrow(cost));
                market.holder[column] = row;
            }
        }
        Ok((market.finish(SCANS_PER_ROW * size, effort)? == Finish::Done).then(|| market.optimum(size, L::one())))
    }
}

/// With `any_size`, rows may stay free too.
pub fn solve(part: &Subtable<impl Table>, any_size: bool, effort: Effort) -> Result<Optimum> {
    let [rows, columns] = part.size();
    let mut largest = 0;
    let mut pairs = 0;
    for line in 0..part.lines() {
        part.for_each(line, |_, _, cost| {
            largest = cost.abs().max(largest);
            pairs += 1;
        });
    }
    if pairs == 0 {
        return Ok(Optimum::empty(rows, columns));
    }
    effort.control.reserve(96.0 * pairs as f64 + 128.0 * (rows + columns) as f64, phrase!("the assignment"))?;
    let size = if any_size || rows < columns { rows + columns } else { rows };
    let exact_scale = size as i128 + 1;
    let room = |ceiling: i128| ceiling / PRICE_ROOM / largest.max(1);
    let problem = Problem { part, any_size, size, largest };
    let mut optimum = None;
    if room(i32::CEILING.into()) >= LEAST_SCALE {
        optimum = problem.solve::<i32>(exact_scale.min(room(i32::CEILING.into())), effort)?;
    }
    if optimum.is_none() && room(i64::CEILING.into()) >= exact_scale {
        optimum = problem.solve::<i64>(exact_scale, effort)?;
    }
    if optimum.is_none() {
        optimum = problem.solve::<i128>(exact_scale, effort)?;
    }
    optimum.ok_or_else(|| Error::limit(phrase!("the potentials do not fit in 128 bits")))
}

struct Problem<'a, T> {
    part: &'a Subtable<'a, T>,
    any_size: bool,
    /// The market's rows: the part's own and, if it is joined to its mirror image, one for each column.
    size: usize,
    largest: i128,
}

impl<T: Table> Problem<'_, T> {
    fn offers<L: Lane>(&self, scale: L) -> Groups<(u32, L)> {
        let [rows, columns] = self.part.size();
        let mut pairs = Vec::new();
        let mut add =
            |row: usize, column: usize, cost: i128| pairs.push((row as u32, (column as u32, L::narrow(cost) * scale)));
        for line in 0..self.part.lines() {
            self.part.for_each(line, |row, column, cost| {
                if cost < 0 || !self.any_size {
                    add(row, column, cost);
                    if self.size > rows {
                        add(rows + column, columns + row, cost);
                    }
                }
            });
        }
        for column in 0..self.size - rows {
            add(rows + column, column, 0);
        }
        for row in (0..rows).filter(|_| self.any_size) {
            add(row, columns + row, 0);
        }
        Groups::gather(self.size, pairs.iter().copied())
    }

    /// `None` if the lane is too narrow.
    fn solve<L: Lane>(&self, scale: i128, effort: Effort) -> Result<Option<Optimum>> {
        let Self { size, largest, .. } = *self;
        let [rows, columns] = self.part.size();
        let scale = L::narrow(scale);
        let mut market = Market::new(self.offers(scale), size, size);
        if !market.auction(L::narrow(2 * largest) * scale, scale, effort)? {
            return Ok(None);
        }
        let both = market.optimum(size, scale);
        if size == rows {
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
}
