//! The Hungarian method of Kuhn and Munkres, one row at a time, with a slack for each column.
//!
//! Takes O(rows²·columns) time. Checked against exhaustive search.

use super::{FREE, Optimum};
use crate::lane::Lane;
use qipan_core::{Control, Result};

/// Matches every row of a matrix with no fewer columns. `None` if a potential would pass the lane's ceiling.
pub fn kuhn_munkres<L: Lane>(costs: &[L], [rows, columns]: [usize; 2], control: &Control) -> Result<Option<Optimum>> {
    let mut holder = vec![FREE; columns];
    let mut column_of = vec![FREE; rows];
    let mut prices = vec![L::zero(); columns];
    let mut slack = vec![L::zero(); columns];
    let mut via = vec![0; columns];
    // The columns outside the tree come first.
    let mut order: Vec<usize> = (0..columns).collect();
    for root in 0..rows {
        control.check()?;
        slack.fill(L::max_value());
        let mut row = root;
        let mut base = L::zero();
        let mut outside = columns;
        let (mut column, length) = loop {
            let line = &costs[row * columns..][..columns];
            let mut least = L::max_value();
            let mut nearest = 0;
            for (place, &column) in order[..outside].iter().enumerate() {
                let through = base + line[column] + prices[column];
                via[column] = std::hint::select_unpredictable(through < slack[column], row, via[column]);
                slack[column] = slack[column].min(through);
                // Of equal columns a free one wins, which ends the search early when costs tie.
                let better = (slack[column] < least) | ((slack[column] == least) & (holder[column] == FREE));
                nearest = std::hint::select_unpredictable(better, place, nearest);
                least = least.min(slack[column]);
            }
            let column = order[nearest];
            if least >= L::CEILING / L::narrow(2) {
                return Ok(None);
            } else if holder[column] == FREE {
                break (column, least);
            }
            outside -= 1;
            order.swap(nearest, outside);
            row = holder[column] as usize;
            base = least - costs[row * columns + column] - prices[column];
        };
        for &inside in &order[outside..] {
            prices[inside] += length - slack[inside];
            if prices[inside] > L::CEILING {
                return Ok(None);
            }
        }
        while column != FREE as usize {
            holder[column] = via[column] as u32;
            column = std::mem::replace(&mut column_of[via[column]], column as u32) as usize;
        }
    }
    let value =
        |(row, &column): (usize, &u32)| (costs[row * columns + column as usize] + prices[column as usize]).into();
    let rows = column_of.iter().enumerate().map(value).collect();
    Ok(Some(
        Optimum { column_of, rows, columns: prices.into_iter().map(|price| (-price).into()).collect() }.normalised(),
    ))
}
