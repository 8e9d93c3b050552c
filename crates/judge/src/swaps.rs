//! Small changes that take a solution towards an optimum.

use std::collections::{BTreeMap, BTreeSet};

use qipan_graph::digraph::Partition;
use qipan_model::{Cell, GraphGoal, Name, Number, Question, Solution};
use qipan_verify::Attacks;

/// The most small changes that are tried before the whole difference is offered.
const MAX_TRIES: usize = 16;

/// Solutions that differ from `own` in one connected part of its difference from `optimum`.
pub fn changes(question: &Question, own: &Solution, optimum: &Solution) -> Vec<Solution> {
    match (question, own, optimum) {
        (Question::Place(place), Solution::Cells(own), Solution::Cells(optimum)) => {
            let attacks = Attacks::new(&place.board, &place.piece);
            swaps(own, optimum, |&cell| attacks.resources(cell), |&cell| place.weight(cell))
                .into_iter()
                .map(Solution::Cells)
                .collect()
        }
        (Question::Tile(tile), Solution::Tiles(own), Solution::Tiles(optimum)) if !tile.fewest => {
            let sorted = |cells: &[Cell]| Vec::from_iter(BTreeSet::from_iter(cells.iter().copied()));
            let own: Vec<Vec<Cell>> = own.iter().map(sorted).collect();
            let optimum: Vec<Vec<Cell>> = optimum.iter().map(sorted).collect();
            let changed = swaps(&own, &optimum, Vec::clone, |cells| tile.worth(cells));
            changed.into_iter().map(|tiles| Solution::Tiles(tiles.into_iter().collect())).collect()
        }
        (Question::Graph(GraphGoal::Match, _), Solution::Pairs(own), Solution::Pairs(optimum)) => {
            let ends = |pair: &(Name, Name)| vec![(0, pair.0.clone()), (1, pair.1.clone())];
            swaps(own, optimum, ends, |_| 1.into()).into_iter().map(Solution::Pairs).collect()
        }
        _ => Vec::new(),
    }
}

/// The smallest gainful swaps. Parts that need one of the same resources are swapped together.
fn swaps<T: Ord + Clone, R: Ord>(
    own: &[T],
    optimum: &[T],
    resources: impl Fn(&T) -> Vec<R>,
    worth: impl Fn(&T) -> Number,
) -> Vec<Vec<T>> {
    let own: BTreeSet<&T> = own.iter().collect();
    let optimum: BTreeSet<&T> = optimum.iter().collect();
    let differing: Vec<&T> = own.symmetric_difference(&optimum).copied().collect();

    let mut partition = Partition::new(differing.len());
    let mut first_user = BTreeMap::new();
    for (part, number) in differing.iter().zip(0..) {
        for resource in resources(part) {
            partition.join([number, *first_user.entry(resource).or_insert(number)]);
        }
    }
    let (group_of, len) = partition.numbered();
    let mut groups = vec![BTreeSet::new(); len];
    for (part, group) in differing.into_iter().zip(group_of) {
        groups[group as usize].insert(part);
    }

    let gain = |&part: &&T| if own.contains(part) { -worth(part) } else { worth(part) };
    groups.retain(|group| group.iter().map(gain).sum::<Number>() > Number::ZERO);
    groups.sort_by_key(BTreeSet::len);
    let swapped = |group| own.symmetric_difference(group).map(|&part| part.clone()).collect();
    groups.iter().take(MAX_TRIES).map(swapped).collect()
}
