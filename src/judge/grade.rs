//! Compares a person's own solution with the optimum, and finds a small change that improves it.

use std::collections::{BTreeMap, BTreeSet};

use crate::engine::digraph::Partition;
use crate::model::{
    Answer, Cell, Control, Error, GraphGoal, Name, Number, Options, Question, Result, Solution, phrase,
};
use crate::solve::solve_with;
use crate::verify::{self, Attacks};

/// The most small changes that are tried before the whole difference is offered.
const MAX_TRIES: usize = 16;

/// The result of [`grade`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Grade {
    /// The solution breaks a rule, for this reason.
    Illegal(String),
    /// It is legal and optimal, with this value.
    Optimal(Number),
    /// It is legal, and the search stopped before it found a better one or ruled one out.
    #[non_exhaustive]
    Undecided {
        /// Its value.
        value: Number,
        /// No solution is better than this.
        bound: Number,
    },
    /// It is legal, but can be improved.
    #[non_exhaustive]
    Improvable {
        /// Its value.
        value: Number,
        /// The best value found.
        best: Number,
        /// The solution after the change.
        improved: Solution,
        /// What the change takes away, in words.
        remove: Vec<String>,
        /// What it adds.
        add: Vec<String>,
    },
}

/// Solves the question, and compares `solution` with the result.
///
/// # Errors
/// As [`solve_with`], or if the question is a count.
pub fn grade(question: &Question, solution: &Solution, options: &Options, control: &Control) -> Result<Grade> {
    question.validate()?;
    let value = match verify::worth(question, solution) {
        Ok(value) => value,
        Err(fault) => return Ok(Grade::Illegal(fault)),
    };
    if question.takes_any_solution() {
        return Ok(Grade::Optimal(value));
    }
    let answer = solve_with(question, &Options { value_only: false, ..options.clone() }, control)?;
    let Answer { value: Some(best), solution: Some(optimum), bound, .. } = answer else {
        return Err(Error::input(phrase!("this question has no optimum")));
    };
    let assign = if let Question::Assign(assign) = question { Some(assign) } else { None };
    let is_close = verify::ties_with(question, solution, &optimum).unwrap_or(false);
    let is_short = assign.is_some_and(|assign| assign.pair_threshold().is_none()) && solution.len() < optimum.len();
    let beats = |one: Number, other: Number| if question.seeks_fewest() { one < other } else { one > other };
    if !is_short && (is_close || (bound.is_some() && beats(value, best))) {
        return Ok(bound
            .filter(|&bound| beats(bound, value))
            .map_or(Grade::Optimal(value), |bound| Grade::Undecided { value, bound }));
    }
    let gains = |candidate: &Solution| {
        verify::worth(question, candidate).is_ok_and(|worth| worth != value && (worth > value) == (best > value))
    };
    let improved =
        changes(question, solution, &optimum).into_iter().find(|change| !is_short && gains(change)).unwrap_or(optimum);
    let (before, after) = (verify::choices(solution), verify::choices(&improved));
    let (remove, add) = (before.difference(&after).cloned().collect(), after.difference(&before).cloned().collect());
    Ok(Grade::Improvable { value, best, improved, remove, add })
}

/// Solutions that differ from `own` in one connected part of its difference from `optimum`.
fn changes(question: &Question, own: &Solution, optimum: &Solution) -> Vec<Solution> {
    match (question, own, optimum) {
        (Question::Place(place), Solution::Cells(own), Solution::Cells(optimum)) => {
            let attacks = Attacks::new(&place.board, &place.piece);
            swaps(own, optimum, |&cell| attacks.resources(cell), |&cell| place.weight(cell))
                .into_iter()
                .map(Solution::Cells)
                .collect()
        }
        (Question::Tile(tile), Solution::Tiles(own), Solution::Tiles(optimum)) if !tile.fewest => {
            let [own, optimum] = [own, optimum]
                .map(|tiles| tiles.iter().map(|tile| tile.iter().copied().collect()).collect::<Vec<BTreeSet<Cell>>>());
            let cells = |tile: &BTreeSet<Cell>| tile.iter().copied().collect::<Vec<_>>();
            swaps(&own, &optimum, cells, |cells| tile.worth(&Vec::from_iter(cells.clone())))
                .into_iter()
                .map(|tiles| Solution::Tiles(tiles.into_iter().collect()))
                .collect()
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
    let (own, optimum): (BTreeSet<&T>, BTreeSet<&T>) = (own.iter().collect(), optimum.iter().collect());
    let differing: Vec<&T> = own.symmetric_difference(&optimum).copied().collect();
    let (mut partition, mut users) = (Partition::new(differing.len()), BTreeMap::new());
    for (part, number) in differing.iter().zip(0..) {
        resources(part)
            .into_iter()
            .for_each(|resource| partition.join([number, *users.entry(resource).or_insert(number)]));
    }
    let (group_of, len) = partition.numbered();
    let mut groups = vec![BTreeSet::new(); len];
    differing.into_iter().zip(group_of).for_each(|(part, group)| groups[group as usize].extend([part]));
    groups.retain(|group| {
        group.iter().map(|&part| if own.contains(part) { -worth(part) } else { worth(part) }).sum::<Number>()
            > Number::ZERO
    });
    groups.sort_by_key(BTreeSet::len);
    groups
        .iter()
        .take(MAX_TRIES)
        .map(|group| own.symmetric_difference(group).map(|&part| part.clone()).collect())
        .collect()
}
