//! Rules on the totals of lines and regions, and on connected colours.

use std::collections::BTreeMap;

use crate::geometry::{back, components, step};
use crate::{Check, require};
use qipan_model::{Board, Cell, Each, Extent, Grouping, Number, Step, Totals};

/// The open cells of each group that has any.
pub fn groups(board: &Board, grouping: Grouping) -> Vec<Vec<Cell>> {
    let mut members: BTreeMap<Option<u32>, Vec<Cell>> = BTreeMap::new();
    let along = |by| lines(board, by).into_iter().map(Some).collect();
    let keys: Vec<Option<u32>> = match grouping {
        Grouping::Row => along(Step(0, 1)),
        Grouping::Column => along(Step(1, 0)),
        Grouping::Diagonal => along(Step(1, 1)),
        Grouping::Antidiagonal => along(Step(1, -1)),
        Grouping::Region => board.cells().map(|cell| board.region(cell)).collect(),
        Grouping::Board => vec![None; board.len()],
    };
    for cell in board.open_cells() {
        members.entry(keys[board.index(cell)]).or_default().push(cell);
    }
    members.into_values().collect()
}

/// For each cell, the index of the first cell of its line.
fn lines(board: &Board, by: Step) -> Vec<u32> {
    const UNSEEN: u32 = u32::MAX;
    let mut line = vec![UNSEEN; board.len()];
    for (first, number) in board.cells().zip(0..) {
        if line[board.index(first)] != UNSEEN {
            continue;
        }
        line[board.index(first)] = number;
        for direction in [by, back(by)] {
            let mut at = first;
            while let Some(next) = step(board, at, direction).filter(|&next| line[board.index(next)] == UNSEEN) {
                line[board.index(next)] = number;
                at = next;
            }
        }
    }
    line
}

fn totals_of(counts: Vec<i64>) -> Totals {
    let sum = counts.iter().zip(0..).map(|(count, colour)| count * colour).sum();
    Totals { size: counts.iter().sum(), sum, counts }
}

/// Checks every rule on every group.
pub fn check(rules: &[Each], board: &Board, colours: u8, colour_at: impl Fn(Cell) -> u8) -> Check {
    for (leaper, colour) in Each::connected_colours(rules) {
        if let [one, other, ..] = &components(board, leaper, |cell| colour_at(cell) == colour)[..] {
            return Err(format!("{} and {} are both {colour}, but are not connected", one[0], other[0]));
        }
    }
    for rule in rules {
        for &grouping in &rule.groupings {
            for cells in groups(board, grouping) {
                let mut counts = vec![0; 256];
                for &cell in &cells {
                    counts[usize::from(colour_at(cell))] += 1;
                }
                let holds =
                    rule.holds(&totals_of(counts), Extent::new(board, colours)).map_err(|error| error.to_string())?;
                require!(holds, "the {} of {} breaks the rule {:?}", grouping.name(), cells[0], rule.source);
            }
        }
    }
    Ok(())
}

/// The sum, over the groups of one kind, of the most pieces that the rules allow in each.
pub fn most_pieces(rules: &[Each], board: &Board, grouping: Grouping) -> Number {
    let own: Vec<&Each> = rules.iter().filter(|rule| rule.groupings.contains(&grouping)).collect();
    let allows = |size: usize, pieces: usize| {
        let totals = totals_of(vec![(size - pieces) as i64, pieces as i64]);
        own.iter().all(|rule| rule.holds(&totals, Extent::of_pieces(board)).unwrap_or(true))
    };
    let most = |cells: Vec<Cell>| (0..=cells.len()).rfind(|&pieces| allows(cells.len(), pieces)).unwrap_or(0);
    groups(board, grouping).into_iter().map(most).sum::<usize>().into()
}
