//! The inputs one step smaller than a given one.

use super::Judge;
use super::case::{Case, Layout, Size};
use crate::model::Result;

impl Judge {
    /// Valid inputs that are each a little smaller than `input`, the boldest cuts first.
    ///
    /// # Errors
    /// If the input is malformed.
    pub fn smaller(&self, input: &str) -> Result<impl Iterator<Item = String> + use<>> {
        let (judge, cases) = (*self, self.read(input)?);
        let all = cases.clone();
        let fewer = (0..cases.len()).filter(move |_| all.len() > 1).map(|at| (at, None));
        let simpler = cases.clone().into_iter().enumerate().flat_map(move |(at, case)| {
            simpler_cases(judge.layout, case).filter(move |case| judge.is_valid(case)).map(move |case| (at, Some(case)))
        });
        Ok(fewer.chain(simpler).map(move |(at, replacement)| {
            judge.write(&[&cases[..at], replacement.as_slice(), &cases[at + 1..]].concat())
        }))
    }
}

/// A change to a case.
#[derive(Clone, Copy)]
enum Cut {
    Lines(Option<usize>, Option<usize>),
    Edge(usize),
    Value(usize, i64),
    Parameter,
}

fn simpler_cases(layout: Layout, case: Case) -> impl Iterator<Item = Case> {
    let (rows, columns) = ((0..case.rows).rev(), (0..case.columns).rev());
    let mut cuts: Vec<Cut> = match (layout, layout.size()) {
        (_, Size::Fixed(_)) => Vec::new(),
        (Layout::Grid(..) | Layout::Cells { .. } | Layout::Matrix(..), Size::Square) => {
            rows.flat_map(|row| [row, 0, case.columns - 1].map(|column| Cut::Lines(Some(row), Some(column)))).collect()
        }
        (_, Size::Square) => rows.map(|vertex| Cut::Lines(Some(vertex), Some(vertex))).collect(),
        _ => rows
            .map(|row| Cut::Lines(Some(row), None))
            .chain(columns.map(|column| Cut::Lines(None, Some(column))))
            .collect(),
    };
    cuts.extend((0..case.edges.len()).map(Cut::Edge));
    let plainest = if let Layout::Matrix(_, least, _) = layout { least.max(0) } else { 0 };
    for (at, &value) in case.values.iter().enumerate().filter(|(_, value)| **value != plainest) {
        cuts.extend(
            [plainest, value / 2]
                .into_iter()
                .filter(|&simpler| simpler >= plainest.min(value))
                .map(|simpler| Cut::Value(at, simpler)),
        );
    }
    cuts.extend((case.parameter > 0).then_some(Cut::Parameter));
    cuts.into_iter().map(move |cut| apply(&case, cut))
}

fn apply(case: &Case, cut: Cut) -> Case {
    let mut new = case.clone();
    match cut {
        Cut::Edge(at) => drop(new.edges.remove(at)),
        Cut::Value(at, value) => new.values[at] = value,
        Cut::Parameter => new.parameter -= 1,
        Cut::Lines(row, column) => {
            (new.rows, new.columns) =
                (case.rows - usize::from(row.is_some()), case.columns - usize::from(column.is_some()));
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
