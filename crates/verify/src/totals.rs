//! Rules on the totals of groups, and on the pieces of a colour.

use std::collections::BTreeMap;

use crate::geometry::{back, components, step};
use crate::{Check, require, words};
use qipan_model::{Board, Cell, Clue, Demand, Each, Extent, Grouping, Number, Phrase, Piece, Step, Totals, phrase};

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
            return Err(phrase!(
                "{one} and {other} are both {colour}, but are not connected",
                one = one[0],
                other = other[0],
                colour
            ));
        }
    }
    let extent = Extent::new(board, colours);
    for rule in rules {
        let check_totals = |kind: &Phrase, cells: &[Cell], clue: Option<&Clue>| {
            let mut counts = vec![0; 256];
            for &cell in cells {
                counts[usize::from(colour_at(cell))] += 1;
            }
            let holds = rule.holds(&totals_of(counts), extent.with_clue(clue))?;
            require!(
                holds,
                phrase!(
                    "the {kind} of {place} breaks the rule {rule:?}",
                    kind,
                    place = words::place(cells),
                    rule = rule.source
                )
            );
            Ok(())
        };
        for &grouping in &rule.groupings {
            let kind = Phrase::noun(grouping.name());
            groups(board, grouping).iter().try_for_each(|cells| check_totals(&kind, cells, None))?;
        }
        for family in rule.families.iter().filter(|_| !rule.is_plain()) {
            let groups = rule.groups(family, board)?;
            for group in &groups {
                check_totals(&Phrase::noun("group"), &group.cells, group.clue.as_ref())?;
            }
            words::check(rule, &groups, &colour_at)?;
        }
        if let Demand::Pieces(colour) = rule.demand {
            let pieces = components(board, &Piece::wazir(board.lattice()), |cell| colour_at(cell) == colour);
            for (cells, clue) in pieces.iter().zip(clues_of_pieces(rule, board, &pieces)?) {
                if clue.is_none_or(|clue| clue.number().is_some()) {
                    check_totals(&phrase!("piece"), cells, clue)?;
                }
            }
        }
    }
    Ok(())
}

/// Checks that the clues lie among the pieces as they should, and gives each piece's.
fn clues_of_pieces<'a>(rule: &Each, board: &'a Board, pieces: &[Vec<Cell>]) -> Check<Vec<Option<&'a Clue>>> {
    let Some(all) = board.clues().filter(|_| rule.reads_clues()) else { return Ok(vec![None; pieces.len()]) };
    let mut clues = Vec::new();
    for piece in pieces {
        let own: Vec<&Clue> = piece.iter().filter_map(|cell| all.cells.get(cell)).collect();
        require!(own.len() == 1, phrase!("the piece of {cell} has {clues} clues", cell = piece[0], clues = own.len()));
        clues.push(Some(own[0]));
    }
    require!(clues.len() == all.cells.len(), phrase!("a clue is in no piece"));
    Ok(clues)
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
