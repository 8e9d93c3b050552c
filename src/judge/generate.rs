//! Random inputs, with the shapes that break naive solutions mixed in.

use super::Judge;
use super::case::{Case, Framing, Layout, Size};
use crate::engine::random::Random;

/// The most cases in one input. Several catch a program that keeps state between them.
const MAX_CASES: usize = 4;

impl Judge {
    /// A valid input with sides up to `size`, as far as the problem's limits allow. A seed gives
    /// the same input on every platform.
    pub fn generate(&self, seed: u64, size: usize) -> String {
        let mut random = Random::new(seed);
        let cases = if self.framing == Framing::Single { 1 } else { 1 + random.index(MAX_CASES) };
        self.with_cases(cases, size, random)
    }

    /// As [`Judge::generate`], with exactly one case.
    pub fn generate_one(&self, seed: u64, size: usize) -> String {
        self.with_cases(1, size, Random::new(seed))
    }

    fn with_cases(&self, cases: usize, size: usize, mut random: Random) -> String {
        // A problem's smallest case can be larger than the size asked for.
        let mut case = |_| {
            (0..)
                .map(|tries| self.random_case(size.max(1).saturating_add(tries / 64), &mut random))
                .find(|case| self.is_valid(case))
        };
        self.write(&(0..cases).filter_map(&mut case).collect::<Vec<_>>())
    }

    fn random_case(&self, size: usize, random: &mut Random) -> Case {
        let mut side =
            |most: usize| if random.index(3) == 0 { 1 + random.index(size.min(most)) } else { size.min(most) };
        let (rows, columns) = match (self.layout.size(), side(self.most.0), side(self.most.1)) {
            (Size::Fixed(side), ..) | (Size::Square, side, _) => (side, side),
            (_, rows, columns) => (rows, columns),
        };
        let mut case = self.layout.blank(rows, columns);
        match self.layout {
            Layout::Grid(..) | Layout::Cells { .. } => case.values = cells(rows, columns, case.terrains.len(), random),
            Layout::Matrix(_, least, most) => case.values = costs(rows, columns, (least, most), random),
            Layout::Dag { .. } => case.edges = edges(rows, rows, true, random),
            Layout::Bipartite => case.edges = edges(rows, columns, false, random),
            Layout::Numbers(_, Some((least, most))) => {
                let most = if random.index(4) == 0 { most } else { most.min(least + 2 * rows) };
                case.parameter = least + random.index(most - least + 1);
            }
            Layout::Numbers(_, None) => {}
        }
        case
    }
}

/// Noise of any density, or a chessboard, a staircase or stripes with a little noise.
fn cells(rows: usize, columns: usize, kinds: usize, random: &mut Random) -> Vec<i64> {
    let (pattern, percent) = (random.index(8), [0, 3, 10, 20, 30, 50, 70, 100][random.index(8)]);
    let cell = |index: usize| {
        let (row, column) = (index / columns, index % columns);
        let noise = random.index(100) < if pattern < 3 { percent / 10 } else { percent };
        let shaped = [(row + column) % 2 == 1, row + column >= rows.max(columns), row % 2 == 1 && column > 0]
            .get(pattern)
            == Some(&true);
        if noise != shaped { 1 + random.index(kinds - 1) as i64 } else { 0 }
    };
    (0..rows * columns).map(cell).collect()
}

/// Ties, extremes, a multiplication table, or anything in the range.
fn costs(rows: usize, columns: usize, (least, most): (i64, i64), random: &mut Random) -> Vec<i64> {
    let pattern = random.index(6);
    let cost = |index: usize| match pattern {
        0 => least.max(0) + random.index(3) as i64,
        1 => [least, most, most - 1][random.index(3)],
        2 => (((index / columns + 1) * (index % columns + 1)) as i64).min(most),
        3 => least.max(-9) + random.index(19) as i64,
        _ => least + random.index((most - least + 1) as usize) as i64,
    };
    (0..rows * columns).map(cost).collect()
}

/// Random edges, a path that greedy choices get wrong, or a hub that all paths must share.
fn edges(left: usize, right: usize, acyclic: bool, random: &mut Random) -> Vec<(u32, u32)> {
    let mut edges: Vec<(usize, usize)> = match random.index(5) {
        0 => (0..left).flat_map(|from| [(from, (from + 1) % right), (from, from % right)]).take(2 * left - 1).collect(),
        1 => (0..left).map(|from| if from < left / 2 { (from, right / 2) } else { (left / 2, from % right) }).collect(),
        density => (0..random.index(density * left.max(right) + 1))
            .map(|_| (random.index(left), random.index(right)))
            .collect(),
    };
    // Arcs point up a hidden order, so that the numbering is not a topological one.
    let mut names: Vec<usize> = (0..left).collect();
    (1..left).for_each(|last| names.swap(last, random.index(last + 1)));
    if acyclic {
        edges = edges
            .into_iter()
            .filter(|(from, to)| from != to)
            .map(|(a, b)| (names[a.min(b)], names[a.max(b)]))
            .collect();
    }
    let mut seen = std::collections::BTreeSet::new();
    edges.into_iter().filter(|&edge| seen.insert(edge)).map(|(from, to)| (from as u32, to as u32)).collect()
}
