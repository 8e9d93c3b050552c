//! Bertsekas's auction with ε-scaling, on a square market that has a perfect matching.
//!
//! After a phase every row holds a column within ε of its best. Departures: the first ε is found by
//! growing it until the bidding settles, and the last phases are replaced by exact shortest paths.
//! Checked against exhaustive search and Kuhn–Munkres.

use super::market::{LIST_WORK, Market, Offers};
use super::shortest_path::Finish;
use super::{Effort, FREE};
use crate::lane::Lane;
use qipan_core::Result;

/// The ratio by which the first phase raises an ε that is too small.
const GROWTH: i128 = 6;
/// Bids for each row before the first phase gives up on its ε and takes a larger one.
const PATIENCE: usize = 8;
/// It gives up at once after a round in which over 1/`WAR_SHARE` of the rows bid, and `WAR_ODDS`
/// times too few of them found a free column.
const WAR_SHARE: usize = 8;
const WAR_ODDS: u64 = 3;
/// Columns scanned for each row by a try at finishing early. More saves phases on easy inputs,
/// and wastes time on those with many ties.
const EARLY_FINISH_WORK: usize = 8;
/// Bidders whose shortlists are fetched together, so that their cache misses overlap.
const BATCH: usize = 16;
/// A market with at most this many rows stays in the cache by itself.
const CACHED_ROWS: usize = 20_000;
/// The work between reports.
const WORK_PER_REPORT: u64 = 1 << 18;

impl<L: Lane, O: Offers<L>> Market<L, O> {
    /// Solves a market whose costs are multiples of `scale` and differ by at most `range`. Returns
    /// false if the lane is too narrow for the prices, or for a scale that settles the ties. If `scale` is not 1, there must be no floors.
    pub fn auction(&mut self, range: L, scale: L, effort: Effort) -> Result<bool> {
        let rows = self.held.len();
        let range = range.max(scale);
        let gaps: i128 =
            (0..rows).map(|row| self.best(row)).map(|(.., best, next)| gap(best, next, range).into()).sum();
        let mut epsilon = L::narrow(gaps / rows as i128).max(scale);
        let mut ceiling = range;
        loop {
            let Some(used) = self.phase(epsilon, ceiling, range, effort)? else { return Ok(false) };
            if used <= scale {
                let fine_prices = self.prices.clone();
                self.round_prices(scale);
                // With too small a scale, ties may leave the paths much to do. A wider lane is then quicker.
                let is_scale_final = scale.is_one() || scale.into() > rows as i128;
                let budget = if used.is_one() && is_scale_final { usize::MAX } else { EARLY_FINISH_WORK * rows };
                match self.finish(budget, effort)? {
                    Finish::OverBudget if used.is_one() => return Ok(false),
                    Finish::OverBudget => self.prices = fine_prices,
                    finish => return Ok(finish == Finish::Done),
                }
            }
            epsilon = (used / L::narrow(O::SHRINK)).max(L::one());
            ceiling = epsilon;
        }
    }

    /// Assigns every row afresh, letting ε grow up to `ceiling`, and returns the ε reached.
    fn phase(&mut self, mut epsilon: L, ceiling: L, range: L, effort: Effort) -> Result<Option<L>> {
        let lowest = self.prices.iter().copied().min().unwrap_or_default();
        for price in &mut self.prices {
            *price -= lowest;
        }
        self.offers.lower_floors(lowest);
        self.holder.fill(FREE);
        let mut bidders: Vec<u32> = (0..self.held.len() as u32).collect();
        let mut bids = 0;
        while !bidders.is_empty() {
            bids += bidders.len();
            self.work += LIST_WORK * bidders.len() as u64;
            let mut kept = 0;
            for turn in 0..bidders.len() {
                if turn % BATCH == 0 && self.held.len() > CACHED_ROWS {
                    self.warm(&bidders[turn..bidders.len().min(turn + BATCH)]);
                }
                let row = bidders[turn];
                let (column, cost, best, next) = self.best(row as usize);
                let price = &mut self.prices[column as usize];
                // At ε = 1 the smallest raise leaves most rows exactly tight, ready for the finish.
                let margin = gap(best, next, range);
                *price += if epsilon.is_one() { margin.max(epsilon) } else { margin + epsilon };
                if *price > L::CEILING {
                    return Ok(None);
                }
                self.held[row as usize] = (column, cost);
                bidders[kept] = std::mem::replace(&mut self.holder[column as usize], row);
                kept += usize::from(bidders[kept] != FREE);
            }
            let tried = bidders.len();
            let rows = self.held.len();
            bidders.truncate(kept);
            // Without a price war, a bid finds a free column about as often as a random pick would.
            let is_war =
                tried > rows / WAR_SHARE && WAR_ODDS * (tried - kept) as u64 * (rows as u64) < (tried as u64).pow(2);
            if is_war || bids > PATIENCE * rows {
                bids = 0;
                epsilon = (epsilon * L::narrow(GROWTH)).min(ceiling);
            }
            if self.work > WORK_PER_REPORT {
                effort.report(std::mem::take(&mut self.work))?;
            }
        }
        Ok(Some(epsilon))
    }

    /// Rounds prices down to multiples of `scale`, after a shift that puts the boundary in the widest
    /// gap between their remainders. At ε = 1 a row stops being optimal only if its price is just
    /// above the boundary, and with `scale` above the number of columns none is.
    fn round_prices(&mut self, scale: L) {
        let mut remainders: Vec<L> = self.prices.iter().map(|&price| price % scale).collect();
        remainders.sort_unstable();
        remainders.push(remainders[0] + scale);
        let boundary =
            remainders.windows(2).max_by_key(|two| two[1] - two[0]).map_or(L::zero(), |two| two[0] + L::one());
        for price in &mut self.prices {
            *price = (*price + scale - boundary) / scale * scale;
        }
    }
}

/// How far a row can raise its best column's price, capped for a row with no real second choice.
#[inline]
fn gap<L: Lane>(best: L, next: L, range: L) -> L {
    next.min(best + range) - best
}
