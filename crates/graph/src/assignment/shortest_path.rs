//! Successive shortest augmenting paths, from whatever prices the market has.
//!
//! Dijkstra's search reads only shortlists, and opens a whole row when it reaches that row's floor.
//! Takes O(n·m·log n) time at worst. Checked against exhaustive search and Kuhn–Munkres.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::market::{LIST_WORK, Market, Offers};
use super::{Effort, FREE};
use crate::lane::Lane;
use qipan_core::Result;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Finish {
    Done,
    OverBudget,
    TooNarrow,
}

/// How many scanned columns the opening of a whole row counts for in a budget.
pub const ROW_WORK: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Event<L> {
    Column(u32),
    /// A row, and what to add to its values to get distances.
    Floor(u32, L),
}

struct Dijkstra<L> {
    distance: Vec<L>,
    /// The row from which each column was reached, and the cost of that pair.
    via: Vec<(u32, L)>,
    touched: Vec<u32>,
    /// Ties leave in the order they came, which keeps paths across a plateau short.
    heap: BinaryHeap<Reverse<(L, u32, Event<L>)>>,
    events: u32,
    /// The distance to the nearest free column so far, and that column.
    nearest: (L, u32),
}

impl<L: Lane> Dijkstra<L> {
    fn schedule(&mut self, distance: L, event: Event<L>) {
        self.events = self.events.wrapping_add(1);
        self.heap.push(Reverse((distance, self.events, event)));
    }

    #[inline]
    fn relax(&mut self, column: u32, distance: L, via: (u32, L), holder: &[u32]) {
        let known = &mut self.distance[column as usize];
        if distance >= self.nearest.0.min(*known) {
            return;
        }
        if std::mem::replace(known, distance) == L::max_value() {
            self.touched.push(column);
        }
        self.via[column as usize] = via;
        if holder[column as usize] == FREE {
            self.nearest = (distance, column);
        } else {
            self.schedule(distance, Event::Column(column));
        }
    }
}

impl<L: Lane, O: Offers<L>> Market<L, O> {
    /// Frees each row that does not hold its best column, then matches every free row.
    pub fn finish(&mut self, mut budget: usize, effort: Effort) -> Result<Finish> {
        let mut free = Vec::new();
        for row in 0..self.held.len() {
            let (column, cost) = self.held[row];
            if column == FREE || cost + self.prices[column as usize] > self.best(row).2 {
                free.push(row as u32);
                if column != FREE {
                    self.holder[column as usize] = FREE;
                    self.held[row].0 = FREE;
                }
            }
        }
        let mut search = Dijkstra {
            distance: vec![L::max_value(); self.prices.len()],
            via: vec![(FREE, L::zero()); self.prices.len()],
            touched: Vec::new(),
            heap: BinaryHeap::new(),
            events: 0,
            nearest: (L::CEILING, FREE),
        };
        for row in free {
            effort.report(std::mem::take(&mut self.work))?;
            let Some(left) = budget.checked_sub(self.search(row, &mut search)) else { return Ok(Finish::OverBudget) };
            budget = left;
            if !self.augment(&mut search) {
                return Ok(Finish::TooNarrow);
            }
        }
        Ok(Finish::Done)
    }

    /// Finds the nearest free column, and returns the work done.
    fn search(&mut self, root: u32, search: &mut Dijkstra<L>) -> usize {
        search.heap.clear();
        search.nearest = (L::CEILING, FREE);
        let base = -self.best(root as usize).2;
        self.scan(root, base, search);
        let mut work = 0;
        while let Some(Reverse((distance, _, event))) = search.heap.pop().filter(|top| top.0.0 < search.nearest.0) {
            match event {
                Event::Column(column) if distance == search.distance[column as usize] => {
                    let row = self.holder[column as usize];
                    self.scan(row, distance - self.held[row as usize].1 - self.prices[column as usize], search);
                    work += 1;
                    self.work += 3 * LIST_WORK;
                }
                Event::Column(_) => {}
                Event::Floor(row, base) => {
                    self.offers.below(row as usize, &self.prices, search.nearest.0 - base, |column, cost| {
                        search.relax(column, base + cost + self.prices[column as usize], (row, cost), &self.holder);
                    });
                    work += ROW_WORK;
                    self.work += 2 * self.offers.row_work();
                }
            }
        }
        work
    }

    fn scan(&self, row: u32, base: L, search: &mut Dijkstra<L>) {
        let (shortlist, floor) = self.offers.shortlist(row as usize);
        for &(column, cost) in shortlist {
            search.relax(column, base + cost + self.prices[column as usize], (row, cost), &self.holder);
        }
        if floor < search.nearest.0 - base {
            search.schedule(base + floor, Event::Floor(row, base));
        }
    }

    /// Raises prices to make the path tight, and flips it. Returns whether the lane sufficed.
    fn augment(&mut self, search: &mut Dijkstra<L>) -> bool {
        let (length, mut column) = search.nearest;
        let mut fits = column != FREE;
        for reached in search.touched.drain(..) {
            let distance = std::mem::replace(&mut search.distance[reached as usize], L::max_value());
            self.prices[reached as usize] += (length - distance).max(L::zero());
            fits &= self.prices[reached as usize] <= L::CEILING;
        }
        while column != FREE {
            let (row, cost) = search.via[column as usize];
            self.holder[column as usize] = row;
            column = std::mem::replace(&mut self.held[row as usize], (column, cost)).0;
        }
        fits
    }
}
