//! The state that the auction and the shortest paths share: rows hold columns, at prices.
//!
//! A row values a column at its cost plus its price, and wants the lowest. Costs and prices stay
//! within `Lane::CEILING`; a step that would pass it gives up, and the caller takes a wider lane.
//! Invariant: prices only rise within a phase. A bid takes time linear in a shortlist. Checked through the auction.

use super::{FREE, Optimum};
use crate::lane::Lane;

/// The work of reading a shortlist.
pub const LIST_WORK: u64 = 30;

/// What each row can choose from.
pub trait Offers<L: Lane> {
    /// The ratio between one ε and the next. Larger means fewer phases, each with longer price wars.
    const SHRINK: i128 = 6;

    /// Some of a row's columns with their costs, and a floor under the values of all its others.
    /// Prices only rise, so a floor stays true.
    fn shortlist(&self, row: usize) -> (&[(u32, L)], L);

    /// Makes the shortlist the row's best columns at today's prices.
    fn refresh(&mut self, _row: usize, _prices: &[L]) {}

    /// Visits every column that the row values below `limit`, with its cost.
    fn below(&self, _row: usize, _prices: &[L], _limit: L, _visit: impl FnMut(u32, L)) {}

    /// The work of `refresh` or `below`.
    fn row_work(&self) -> u64 {
        0
    }

    /// Notes that all prices have fallen by `amount`.
    fn lower_floors(&mut self, _amount: L) {}
}

pub struct Market<L, O> {
    pub offers: O,
    pub prices: Vec<L>,
    /// Each column's row, or `FREE`.
    pub holder: Vec<u32>,
    /// Each row's column, or `FREE`, and its cost.
    pub held: Vec<(u32, L)>,
    /// Since it was last reported.
    pub work: u64,
}

impl<L: Lane, O: Offers<L>> Market<L, O> {
    pub fn new(offers: O, rows: usize, columns: usize) -> Self {
        Self {
            offers,
            prices: vec![L::zero(); columns],
            holder: vec![FREE; columns],
            held: vec![(FREE, L::zero()); rows],
            work: 0,
        }
    }

    /// Brings these rows' shortlists, and then their columns' prices, into the cache.
    /// With no write between them, the loads can all wait for memory at once.
    #[inline]
    pub fn warm(&self, rows: &[u32]) {
        let lists = || rows.iter().map(|&row| self.offers.shortlist(row as usize).0);
        std::hint::black_box(lists().flat_map(|list| list.iter().step_by(4)).fold(0, |all, entry| all ^ entry.0));
        std::hint::black_box(lists().flatten().fold(L::zero(), |all, entry| all ^ self.prices[entry.0 as usize]));
    }

    /// A row's best column, its cost, its value, and a floor under the value of the next best.
    #[inline]
    pub fn best(&mut self, row: usize) -> (u32, L, L, L) {
        loop {
            let (shortlist, floor) = self.offers.shortlist(row);
            let mut choice = 0;
            let mut best = L::max_value();
            let mut second = floor;
            for (index, &(column, cost)) in shortlist.iter().enumerate() {
                let value = cost + self.prices[column as usize];
                second = second.min(best.max(value));
                choice = std::hint::select_unpredictable(value < best, index, choice);
                best = best.min(value);
            }
            if best <= floor {
                return (shortlist[choice].0, shortlist[choice].1, best, second);
            }
            self.offers.refresh(row, &self.prices);
            self.work += self.offers.row_work();
        }
    }

    /// The first `rows` rows' result, where costs and prices are multiples of `scale`.
    pub fn optimum(&self, rows: usize, scale: L) -> Optimum {
        let held = &self.held[..rows];
        Optimum {
            column_of: held.iter().map(|&(column, _)| column).collect(),
            rows: held.iter().map(|&(column, cost)| ((cost + self.prices[column as usize]) / scale).into()).collect(),
            columns: self.prices.iter().map(|&price| (-price / scale).into()).collect(),
        }
        .normalised()
    }
}
