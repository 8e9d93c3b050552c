//! `assign --forced`: the optima are the matchings of tight pairs that leave only vertices with no potential free.

use crate::add_structure;
use qipan_graph::assignment::HallMarks;
use qipan_graph::matching::{FREE, Role};
use qipan_graph::structure::{Exchanges, Usage};
use qipan_model::{Answer, Assign, Hand, Number, Solution};

/// For integer costs with no capacities.
pub fn add(
    answer: &mut Answer,
    assign: &Assign,
    chosen: &[(u32, u32)],
    potentials: &[Vec<Number>; 2],
    hall: Option<&HallMarks>,
) {
    let costs = &assign.costs;
    let [rows, columns] = Hand::BOTH.map(|side| costs.size(side));
    let filled = assign.filled_side();
    let in_hall_set = |side: Hand, index: usize| {
        hall.is_some_and(|hall| if side == hall.side { hall.vertices[index] } else { hall.neighbours[index] })
    };
    let optional = |vertex: u32| {
        let (side, index) =
            (vertex as usize).checked_sub(rows).map_or((Hand::Left, vertex as usize), |at| (Hand::Right, at));
        let may_be_free = assign.pair_threshold().is_some() || (side == filled) == in_hall_set(side, index);
        let if_free = assign.pair_threshold().filter(|_| side == filled).unwrap_or(Number::ZERO);
        may_be_free && potentials[side as usize][index] == if_free
    };
    let mut mate = vec![FREE; rows + columns];
    for &(row, column) in chosen {
        (mate[row as usize], mate[rows + column as usize]) = (rows as u32 + column, row);
    }
    let mut pairs = Vec::new();
    let mut others = Vec::new();
    for row in 0..rows {
        for (column, index) in costs.allowed(row) {
            let is_tight = in_hall_set(Hand::Left, row) == in_hall_set(Hand::Right, column as usize)
                && costs.values().get(index) == potentials[0][row] + potentials[1][column as usize];
            pairs.push((row as u32, column, is_tight));
            if is_tight && mate[row] != rows as u32 + column {
                others.push((row as u32, rows as u32 + column));
            }
        }
    }
    let roles = Role::in_order(rows, columns);
    let exchanges = Exchanges::new(&roles, &mate, &others, optional);
    let usage = pairs.into_iter().map(|(row, column, is_tight)| {
        let usage = if is_tight { exchanges.usage(row, rows as u32 + column) } else { Usage::Never };
        ((costs.name(Hand::Left, row), costs.name(Hand::Right, column)), usage)
    });
    add_structure(answer, usage, Solution::Pairs);
}
