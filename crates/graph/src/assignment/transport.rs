//! Shortest augmenting paths where rows and columns take several partners, each pair once.
//!
//! Invariant: each row holds its best columns by cost plus price, and only a full column has a price. A search
//! opens a row only when it reaches the floor under that row's other columns. Takes O(pairs chosen · entries · log)
//! time at worst. Checked against exhaustive search.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::FREE;
use super::exits::{Exits, Swap};
use crate::lane::Lane;
use qipan_core::{Control, Groups, Result, phrase};

/// `Exits` serve where there are this many rows for each column, and each row takes one.
const ROWS_PER_COLUMN_FOR_EXITS: usize = 8;

const NO_SWAP: Swap = Swap { row: FREE, takes: FREE, gives_up: FREE };

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Event<L> {
    Column(u32),
    /// `base` is what to add to the row's costs plus prices to get distances.
    Row {
        row: u32,
        gives_up: u32,
        base: L,
    },
}

#[derive(Clone, Copy)]
struct Holder<L> {
    row: u32,
    pair: u32,
    cost: L,
}

struct PathSearch<L> {
    distances: Vec<L>,
    via: Vec<Swap>,
    reached_columns: Vec<u32>,
    /// The least base with which each row was scanned.
    bases: Vec<L>,
    scanned_rows: Vec<u32>,
    /// Ties leave in the order they came.
    heap: BinaryHeap<Reverse<(L, u32, Event<L>)>>,
    events: u32,
    /// The shortest path so far, and its last swap.
    length: L,
    last: Swap,
}

impl<L: Lane> PathSearch<L> {
    fn schedule(&mut self, distance: L, event: Event<L>) {
        self.events = self.events.wrapping_add(1);
        self.heap.push(Reverse((distance, self.events, event)));
    }

    fn clear(&mut self) {
        for column in self.reached_columns.drain(..) {
            self.distances[column as usize] = L::CEILING;
        }
        for row in self.scanned_rows.drain(..) {
            self.bases[row as usize] = L::CEILING;
        }
        self.heap.clear();
        self.length = L::CEILING;
    }
}

pub struct Transport<L> {
    /// Each row's columns with their costs.
    offers: Groups<(u32, L)>,
    is_held: Vec<bool>,
    /// Whether a row may leave a place empty, at no cost.
    may_stay_free: bool,
    /// For each row: no pair that it lacks has a lower cost plus price.
    floors: Vec<L>,
    has_empty_place: Vec<bool>,
    holders: Vec<Vec<Holder<L>>>,
    room: Vec<u32>,
    pub prices: Vec<L>,
    /// The rows and columns that a failed search has reached. No later path can use them.
    pub in_hall_set: [Vec<bool>; 2],
    search: PathSearch<L>,
    exits: Option<Exits<L>>,
}

impl<L: Lane> Transport<L> {
    /// Sixteen times the largest cost times the number of rows and columns must be within the lane's ceiling.
    pub fn new(offers: Groups<(u32, L)>, room: Vec<u32>, may_stay_free: bool) -> Self {
        let rows = offers.len();
        let columns = room.len();
        Self {
            is_held: vec![false; offers.items().len()],
            offers,
            may_stay_free,
            floors: vec![L::CEILING; rows],
            has_empty_place: vec![false; rows],
            holders: vec![Vec::new(); columns],
            room,
            prices: vec![L::zero(); columns],
            in_hall_set: [vec![false; rows], vec![false; columns]],
            exits: None,
            search: PathSearch {
                distances: vec![L::CEILING; columns],
                via: vec![NO_SWAP; columns],
                reached_columns: Vec::new(),
                bases: vec![L::CEILING; rows],
                scanned_rows: Vec::new(),
                heap: BinaryHeap::new(),
                events: 0,
                length: L::CEILING,
                last: NO_SWAP,
            },
        }
    }

    /// Fills each row's places as far as can be. The result is cheapest only if that is all of them.
    pub fn fill(&mut self, places: &[u32], control: &Control) -> Result<()> {
        let columns = self.room.len();
        let has_few_columns = self.offers.items().len() >= ROWS_PER_COLUMN_FOR_EXITS * columns * columns
            && places.iter().all(|&places| places <= 1);
        let exits_bytes = 4.0 * size_of::<(L, Swap)>() as f64 * self.offers.items().len() as f64;
        if has_few_columns {
            control.reserve(exits_bytes, phrase!("the assignment"))?;
            self.exits = Some(Exits::new(columns));
        }
        for (&places, row) in places.iter().zip(0..) {
            for _ in 0..places {
                control.check()?;
                self.find_path(row);
                if self.search.length == L::CEILING {
                    self.mark_hall_set(row);
                    break;
                }
                self.augment();
                if self.has_empty_place[row as usize] {
                    break;
                }
            }
        }
        Ok(())
    }

    fn find_path(&mut self, root: u32) {
        self.search.clear();
        self.scan(root, FREE, L::zero());
        while let Some(Reverse((distance, _, event))) =
            self.search.heap.pop().filter(|top| top.0.0 < self.search.length)
        {
            match event {
                Event::Column(column) if distance == self.search.distances[column as usize] => {
                    self.reach_holders(column)
                }
                Event::Row { row, gives_up, base } if base < self.search.bases[row as usize] => {
                    self.scan(row, gives_up, base)
                }
                _ => {}
            }
        }
    }

    fn reach_holders(&mut self, column: u32) {
        let distance = self.search.distances[column as usize];
        let unpriced = distance - self.prices[column as usize];
        if let Some(mut exits) = self.exits.take() {
            let all = || self.holders[column as usize].iter().flat_map(|&holder| self.moves(holder));
            let cheapest: Vec<_> =
                exits.cheapest(column as usize, all, |swap| self.is_held[swap.gives_up as usize]).collect();
            for (cost, swap) in cheapest {
                self.relax(swap, unpriced + cost);
            }
            self.exits = Some(exits);
            return;
        }
        for &Holder { row, pair, cost } in &self.holders[column as usize] {
            let base = unpriced - cost;
            let floor = self.floors[row as usize];
            if floor < L::CEILING && base + floor < self.search.length {
                self.search.schedule(distance.max(base + floor), Event::Row { row, gives_up: pair, base });
            }
        }
    }

    /// Where a row with one place can go instead, and at what extra cost.
    fn moves(&self, Holder { row, pair: gives_up, cost: own }: Holder<L>) -> impl Iterator<Item = (usize, L, Swap)> {
        let others = self.offers.span(row as usize).filter(move |&pair| pair != gives_up as usize);
        let to_others = others.map(move |pair| {
            let (column, cost) = self.offers.items()[pair];
            (column as usize, cost - own, Swap { row, takes: pair as u32, gives_up })
        });
        to_others.chain(self.may_stay_free.then_some((self.room.len(), -own, Swap { row, takes: FREE, gives_up })))
    }

    fn scan(&mut self, row: u32, gives_up: u32, base: L) {
        self.search.bases[row as usize] = base;
        self.search.scanned_rows.push(row);
        let mut floor = L::CEILING;
        if self.may_stay_free {
            floor = L::zero();
            self.relax(Swap { row, takes: FREE, gives_up }, base);
        }
        for pair in self.offers.span(row as usize) {
            if !self.is_held[pair] {
                let (column, cost) = self.offers.items()[pair];
                floor = floor.min(cost + self.prices[column as usize]);
                self.relax(Swap { row, takes: pair as u32, gives_up }, base + cost);
            }
        }
        self.floors[row as usize] = floor;
    }

    /// Offers a path that ends in a swap. Its length lacks the price of the column taken.
    #[inline]
    fn relax(&mut self, swap: Swap, unpriced: L) {
        let search = &mut self.search;
        let column = self.offers.items().get(swap.takes as usize).map(|offer| offer.0 as usize);
        let distance = unpriced + column.map_or(L::zero(), |column| self.prices[column]);
        match column {
            _ if distance >= search.length => {}
            Some(column) if self.room[column] == 0 => {
                if distance >= search.distances[column] || self.in_hall_set[1][column] {
                    return;
                } else if std::mem::replace(&mut search.distances[column], distance) == L::CEILING {
                    search.reached_columns.push(column as u32);
                }
                search.via[column] = swap;
                search.schedule(distance, Event::Column(column as u32));
            }
            _ => (search.length, search.last) = (distance, swap),
        }
    }

    fn augment(&mut self) {
        let search = &self.search;
        for &column in &search.reached_columns {
            self.prices[column as usize] += (search.length - search.distances[column as usize]).max(L::zero());
        }
        let mut swap = search.last;
        loop {
            let Swap { row, takes, gives_up } = swap;
            match self.offers.items().get(takes as usize) {
                Some(&(column, cost)) => {
                    self.is_held[takes as usize] = true;
                    let holder = Holder { row, pair: takes, cost };
                    self.holders[column as usize].push(holder);
                    if let Some(mut exits) = self.exits.take() {
                        exits.arrive(column as usize, self.moves(holder));
                        self.exits = Some(exits);
                    }
                    self.room[column as usize] -= u32::from(swap == search.last);
                }
                None => self.has_empty_place[row as usize] = true,
            }
            let Some(&(column, cost)) = self.offers.items().get(gives_up as usize) else { return };
            self.is_held[gives_up as usize] = false;
            self.holders[column as usize].retain(|holder| holder.pair != gives_up);
            self.floors[row as usize] = self.floors[row as usize].min(cost + self.prices[column as usize]);
            swap = search.via[column as usize];
        }
    }

    fn mark_hall_set(&mut self, root: u32) {
        self.in_hall_set[0][root as usize] = true;
        for &column in &self.search.reached_columns {
            self.in_hall_set[1][column as usize] = true;
            for holder in &self.holders[column as usize] {
                self.in_hall_set[0][holder.row as usize] = true;
            }
        }
    }

    pub fn columns_of(&self, row: usize) -> impl Iterator<Item = u32> {
        self.offers.span(row).filter(|&pair| self.is_held[pair]).map(|pair| self.offers.items()[pair].0)
    }

    /// No pair that the row holds has a higher cost plus price, and no other a lower.
    pub fn potential(&self, row: usize) -> L {
        let values = |is_held: bool| {
            let pairs = self.offers.span(row).filter(move |&pair| self.is_held[pair] == is_held);
            pairs.map(|pair| self.offers.items()[pair]).map(|(column, cost)| cost + self.prices[column as usize])
        };
        match values(true).max() {
            _ if self.has_empty_place[row] => L::zero(),
            Some(worst_held) => worst_held,
            None => values(false).fold(L::zero(), L::min),
        }
    }
}
