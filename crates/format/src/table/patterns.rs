//! What numbers look like when they are labels, and when they are costs that only seem so.

use qipan_model::text::names::count_distinct;
use qipan_model::{Costs, Hand};

/// The cells as numbers that could be labels: whole, written plainly, and all different.
pub fn ids<'a>(cells: impl Iterator<Item = &'a str>) -> Option<Vec<u64>> {
    let ids: Vec<u64> = cells.map(|cell| cell.parse().ok()).collect::<Option<_>>()?;
    (!ids.is_empty() && count_distinct(ids.iter()) == ids.len()).then_some(ids)
}

/// How much some ids look like a numbering, from least to most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Run {
    Unordered,
    Rising,
    Consecutive,
    FromOne,
    FromZero,
}

impl Run {
    pub fn of(ids: &[u64]) -> Self {
        if !ids.is_sorted() {
            return Self::Unordered;
        }
        match (ids[0], ids[ids.len() - 1] - ids[0] == ids.len() as u64 - 1) {
            (_, false) => Self::Rising,
            (0, true) => Self::FromZero,
            (1, true) => Self::FromOne,
            _ => Self::Consecutive,
        }
    }
}

/// A matrix as floats, for telling what it looks like and never for solving it.
#[derive(Clone, Copy)]
pub struct View<'a> {
    costs: &'a Costs,
    /// The side whose members are the view's lines.
    side: Hand,
}

impl<'a> View<'a> {
    pub fn new(costs: &'a Costs, side: Hand) -> Self {
        Self { costs, side }
    }

    pub fn lines(self) -> usize {
        self.costs.size(self.side)
    }

    /// The cells in each line.
    pub fn width(self) -> usize {
        self.costs.size(self.side.other())
    }

    pub fn at(self, line: usize, place: usize) -> Option<f64> {
        let (row, column) = if self.side == Hand::Left { (line, place) } else { (place, line) };
        self.costs.at(row, column).map(|cost| cost.to_f64())
    }

    pub fn line(self, line: usize) -> impl Iterator<Item = Option<f64>> + Clone {
        (0..self.width()).map(move |place| self.at(line, place))
    }

    fn places(self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.lines()).flat_map(move |line| (0..self.width()).map(move |place| (line, place)))
    }

    /// Whether every row and column goes in even steps, as in a times table or `1 2 / 3 4`.
    pub fn is_even(self) -> bool {
        let corners = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(line, place)| self.at(line, place));
        let [Some(origin), Some(below), Some(beside), Some(diagonal)] = corners else { return false };
        let twist = diagonal - below - beside + origin;
        let expected = |i: f64, j: f64| origin + (below - origin) * i + (beside - origin) * j + twist * i * j;
        let is_evidence = twist == 0.0 || self.lines() + self.width() > 4;
        is_evidence
            && self.places().all(|(line, place)| self.at(line, place) == Some(expected(line as f64, place as f64)))
    }

    /// Whether it is square, and symmetric or all 0s and 1s.
    pub fn is_square_pattern(self) -> bool {
        let is_symmetric = || self.places().all(|(line, place)| self.at(line, place) == self.at(place, line));
        let is_bits = || self.places().all(|(line, place)| matches!(self.at(line, place), Some(0.0 | 1.0)));
        self.lines() == self.width() && (is_symmetric() || is_bits())
    }

    /// Whether every line has the same numbers in some order, as ranks do.
    pub fn is_ranking(self) -> bool {
        let sorted = |line: usize| {
            let mut bits: Vec<Option<u64>> = self.line(line).map(|cost| cost.map(f64::to_bits)).collect();
            bits.sort_unstable();
            bits
        };
        let first = sorted(0);
        (1..self.lines()).all(|line| sorted(line) == first)
    }
}
