//! For a few columns that each hold many rows: the cheapest way to move one of a column's rows to each other column.
//!
//! A move's cost, less the two prices, never changes. So a heap for each two columns keeps the moves in order, and a
//! search reads only the tops. Moves that are no longer possible are dropped as they come up.
//! Invariant: every possible move is in its heap. Each takes logarithmic time. Checked through `transport`.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::lane::Lane;

/// A row that takes one pair in place of another. Each is a place among the offers, or `FREE` for none.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Swap {
    pub row: u32,
    pub takes: u32,
    pub gives_up: u32,
}

type Heap<L> = BinaryHeap<Reverse<(L, Swap)>>;

pub struct Exits<L> {
    /// For each column, none until a search needs them. The last heap is for leaving a row free.
    heaps: Vec<Vec<Heap<L>>>,
    /// For each column, the rows that may still come before its heaps hold too many old moves.
    arrivals_left: Vec<usize>,
}

impl<L: Lane> Exits<L> {
    pub fn new(columns: usize) -> Self {
        Self { heaps: vec![Vec::new(); columns], arrivals_left: vec![0; columns] }
    }

    /// The cheapest possible move to each place. `all` gives every move of the column's rows, after its place.
    pub fn cheapest<Moves: Iterator<Item = (usize, L, Swap)>>(
        &mut self,
        column: usize,
        all: impl FnOnce() -> Moves,
        is_possible: impl Fn(Swap) -> bool,
    ) -> impl Iterator<Item = (L, Swap)> {
        if self.heaps[column].is_empty() {
            let mut lists = vec![Vec::new(); self.heaps.len() + 1];
            for (place, cost, swap) in all() {
                lists[place].push(Reverse((cost, swap)));
            }
            self.arrivals_left[column] = lists.iter().map(Vec::len).max().unwrap_or(0);
            self.heaps[column] = lists.into_iter().map(Heap::from).collect();
        }
        self.heaps[column].iter_mut().filter_map(move |heap| {
            while !is_possible(heap.peek()?.0.1) {
                heap.pop();
            }
            heap.peek().map(|top| top.0)
        })
    }

    /// Adds the moves of a row that has come to the column.
    pub fn arrive(&mut self, column: usize, moves: impl Iterator<Item = (usize, L, Swap)>) {
        let Some(left) = self.arrivals_left[column].checked_sub(1) else { return self.heaps[column].clear() };
        self.arrivals_left[column] = left;
        for (place, cost, swap) in moves {
            self.heaps[column][place].push(Reverse((cost, swap)));
        }
    }
}
