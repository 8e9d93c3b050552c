//! Assignment on lists of allowed pairs.
//!
//! Where vertices may stay free, the graph is joined to its mirror image, each such vertex to its
//! own twin at no cost. That has a perfect matching, and each half of a cheapest one is optimal.
//! Costs are scaled by one more than the number of rows, so the auction alone is exact at ε = 1.

use super::market::{Market, Offers};
use super::shortest_path::Finish;
use super::table::{Part, Table};
use super::{Effort, FREE, Optimum};
use crate::engine::lane::Lane;
use crate::model::{Error, Groups, Result, phrase};

impl<L: Lane> Offers<L> for Groups<(u32, L)> {
    #[inline]
    fn shortlist(&self, row: usize) -> (&[(u32, L)], L) {
        (&self[row], L::max_value())
    }
}

/// Shortest paths go first if the columns' cheapest pairs leave at most one row in so many without one.
const NEARLY_ALL: usize = 8;
/// They may scan this many columns for each row.
const SCANS_PER_ROW: usize = 4;

/// For a square table that is nearly solved by giving each column its cheapest row. That includes long
/// chains, along which an auction would pass each rise of a price one step at a time.
pub fn by_few_paths(table: &impl Table, effort: Effort) -> Result<Option<Optimum>> {
    let [rows, columns] = table.size();
    if rows != columns || rows == 0 {
        return Ok(None);
    }
    if let Some(market) = priced_by_cheapest::<i32>(table, effort)? {
        return finish_if_near(market, effort);
    } else if let Some(market) = priced_by_cheapest::<i64>(table, effort)? {
        return finish_if_near(market, effort);
    }
    priced_by_cheapest::<i128>(table, effort)?.map_or(Ok(None), |market| finish_if_near(market, effort))
}

type ListMarket<L> = Market<L, Groups<(u32, L)>>;

/// Each column's holder is its cheapest row, at a price that cancels that cost. `None` if the lane is too narrow.
fn priced_by_cheapest<L: Lane>(table: &impl Table, effort: Effort) -> Result<Option<ListMarket<L>>> {
    let size = table.size()[0];
    // No price passes the sum of a path.
    let largest = L::CEILING.into() / (2 * (size as i128 + 1));
    let mut market = Market::new(Groups::default(), size, size);
    market.prices.fill(-L::CEILING);
    let mut offers = Vec::with_capacity(2 * size);
    let mut bounds = vec![0; size + 1];
    for row in 0..size {
        let mut fits = true;
        table.for_each(row, |column, cost| {
            fits &= cost.abs() <= largest;
            let cost = L::narrow(cost.clamp(-largest, largest));
            offers.push((column, cost));
            if -cost > market.prices[column as usize] {
                market.prices[column as usize] = -cost;
                market.holder[column as usize] = row as u32;
            }
        });
        if !fits {
            return Ok(None);
        }
        bounds[row + 1] = offers.len() as u32;
        effort.control.check_at(row)?;
    }
    market.offers = Groups::from_parts(offers, bounds);
    Ok(Some(market))
}

fn finish_if_near<L: Lane>(mut market: ListMarket<L>, effort: Effort) -> Result<Option<Optimum>> {
    let size = market.held.len();
    let mut unmatched = 0;
    for (column, holder) in market.holder.iter_mut().enumerate() {
        match market.held.get_mut(*holder as usize) {
            None => return Ok(None),
            Some(held) if held.0 == FREE => *held = (column as u32, -market.prices[column]),
            Some(_) => (*holder, unmatched) = (FREE, unmatched + 1),
        }
    }
    if unmatched > size / NEARLY_ALL || market.offers.iter().any(<[_]>::is_empty) {
        return Ok(None);
    }
    Ok((market.finish(SCANS_PER_ROW * size, effort)? == Finish::Done).then(|| market.optimum(size, L::one())))
}

/// With `any_size`, rows may stay free too.
pub fn solve(part: &Part<impl Table>, any_size: bool, effort: Effort) -> Result<Optimum> {
    let [rows, columns] = part.size();
    let (mut largest, mut pairs) = (0, 0);
    for line in 0..part.lines() {
        part.for_each(line, |_, _, cost| (largest, pairs) = (cost.abs().max(largest), pairs + 1));
    }
    if pairs == 0 {
        return Ok(Optimum::empty(rows, columns));
    }
    effort.control.reserve(96.0 * pairs as f64 + 128.0 * (rows + columns) as f64, phrase!("the assignment"))?;
    let mut optimum = None;
    if largest * (rows + columns + 1) as i128 <= i128::from(i64::CEILING) / 16 {
        optimum = solve_in::<i64>(part, any_size, largest, effort)?;
    }
    if optimum.is_none() {
        optimum = solve_in::<i128>(part, any_size, largest, effort)?;
    }
    optimum.ok_or_else(|| Error::limit(phrase!("the potentials do not fit in 128 bits")))
}

fn solve_in<L: Lane>(
    part: &Part<impl Table>,
    any_size: bool,
    largest: i128,
    effort: Effort,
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
    if !market.auction(L::narrow(2 * largest) * scale, scale, effort)? {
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
