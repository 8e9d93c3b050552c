//! The inputs one step smaller than a given one.

use rustc_hash::FxHashSet;

use crate::Judge;
use crate::case::{Body, Case, Layout, Size};
use qipan_model::Result;

impl Judge {
    /// Valid inputs that are each a little smaller than `input`, the boldest cuts first.
    ///
    /// # Errors
    /// If the input is malformed.
    pub fn smaller(&self, input: &str) -> Result<impl Iterator<Item = String> + use<'_>> {
        let problem = &self.0;
        let cases = problem.read_input(input)?;
        let removable = if cases.len() > 1 { cases.len() } else { 0 };
        let fewer = (0..removable).map(|at| (at, None));
        let simpler = cases.clone().into_iter().enumerate().flat_map(move |(at, case)| {
            let all = problem.layout.cuts(&case).into_iter().map(move |cut| apply(&case, cut));
            all.filter(|case| problem.is_valid(case)).map(move |case| (at, Some(case)))
        });
        Ok(fewer.chain(simpler).map(move |(at, replacement)| {
            problem.write_input(&[&cases[..at], replacement.as_slice(), &cases[at + 1..]].concat())
        }))
    }
}

/// A change to a case.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Cut {
    /// Drops a row, a column or both.
    Lines(Option<usize>, Option<usize>),
    Edge(usize),
    Value(usize, i64),
    Parameter(usize),
}

impl Layout {
    fn cuts(&self, case: &Case) -> Vec<Cut> {
        let rows = (0..case.rows).rev();
        let both = |row, column| Cut::Lines(Some(row), Some(column));
        let mut cuts: Vec<Cut> = match self.size() {
            Size::Fixed => Vec::new(),
            Size::Square if self.has_cells() => {
                rows.flat_map(|row| [row, 0, case.columns - 1].map(|column| both(row, column))).collect()
            }
            Size::Square => rows.map(|vertex| both(vertex, vertex)).collect(),
            Size::RowsAndColumns => {
                let [rows_vary, columns_vary] = self.varying_sides();
                let rows = rows.filter(|_| rows_vary).map(|row| Cut::Lines(Some(row), None));
                let columns = (0..case.columns).rev().filter(|_| columns_vary);
                rows.chain(columns.map(|column| Cut::Lines(None, Some(column)))).collect()
            }
        };
        cuts.extend((0..case.edges.len()).map(Cut::Edge));
        let (least, most) = if let Body::Matrix { least, most } = self.body { (least, most) } else { (0, i64::MAX) };
        let plainest = 0.clamp(least, most);
        for (at, &value) in case.values.iter().enumerate().filter(|(_, value)| **value != plainest) {
            let between = plainest.min(value)..=plainest.max(value);
            let simpler = [plainest, value / 2].into_iter().filter(|simpler| between.contains(simpler));
            cuts.extend(simpler.map(|simpler| Cut::Value(at, simpler)));
        }
        let can_fall = |&at: &usize| case.parameters[at] > *self.parameters[at].range.start();
        cuts.extend((0..case.parameters.len()).filter(can_fall).map(Cut::Parameter));
        let mut seen = FxHashSet::default();
        cuts.retain(|&cut| seen.insert(cut));
        cuts
    }
}

fn apply(case: &Case, cut: Cut) -> Case {
    let mut new = case.clone();
    match cut {
        Cut::Edge(at) => drop(new.edges.remove(at)),
        Cut::Value(at, value) => new.values[at] = value,
        Cut::Parameter(at) => new.parameters[at] -= 1,
        Cut::Lines(row, column) => {
            new.rows = case.rows - usize::from(row.is_some());
            new.columns = case.columns - usize::from(column.is_some());
            let stays = |&index: &usize| Some(index / case.columns) != row && Some(index % case.columns) != column;
            new.values = (0..case.values.len()).filter(stays).map(|index| case.values[index]).collect();
            let renumber = |vertex: u32, gone: Option<usize>| match gone.map(|gone| gone as u32) {
                Some(gone) if vertex >= gone => (vertex > gone).then(|| vertex - 1),
                _ => Some(vertex),
            };
            new.edges =
                case.edges.iter().filter_map(|&(from, to)| renumber(from, row).zip(renumber(to, column))).collect();
        }
    }
    new
}
