//! Rules that read a group as a word.

use std::collections::BTreeMap;

use crate::{Check, require};
use qipan_model::{Cell, Demand, Each, Group, Phrase, phrase};

/// A group is named by its first cell.
pub fn place(cells: &[Cell]) -> Phrase {
    cells.first().map_or(phrase!("no cells"), Phrase::text)
}

pub fn check(rule: &Each, groups: &[Group], colour_at: impl Fn(Cell) -> u8) -> Check {
    let mut seen = BTreeMap::new();
    for Group { cells, clue } in groups {
        let word: Vec<u8> = cells.iter().map(|&cell| colour_at(cell)).collect();
        let place = place(cells);
        if let Demand::Runs(given) = &rule.demand {
            let of_clue = || clue.iter().flat_map(|clue| clue.numbers.iter().flatten().copied()).collect();
            let wanted: Vec<i64> = given.clone().unwrap_or_else(of_clue);
            let runs = word.split(|&colour| colour == 0).map(|run| run.len() as i64).filter(|&length| length > 0);
            require!(
                runs.eq(wanted.into_iter().filter(|&length| length != 0)),
                phrase!("the line from {place} has the wrong runs", place)
            );
        } else if let (Demand::Different, Some(other)) = (&rule.demand, seen.insert(word, place.clone())) {
            return Err(phrase!("the groups of {other} and {place} are the same", other, place));
        }
    }
    Ok(())
}
