//! The renamings of the colours, by their cycles, as Burnside's lemma needs them.

use std::borrow::Cow;

use num_bigint::BigUint;
use num_traits::{One, Zero};

use qipan_model::{Colourings, Error, Result, Subject, Terrain, phrase};

use super::planner::{Planner, Shrinking};
use crate::emit::{Form, Model};

/// With more colours, too many kinds of renaming go with a turn.
const MAX_RENAMED_AND_TURNED: u8 = 16;

/// Renamings that move the first colours in the same cycles. Their other colours cannot be used.
pub struct Renaming {
    pub images: Vec<u8>,
    /// How many renamings are of this kind.
    pub times: BigUint,
}

/// The subject with no more colours than cells, where their names do not matter. Further ones make no new class.
pub fn needed_colours<'a>(planner: Planner<'a>) -> Result<Cow<'a, Subject>> {
    let Planner { count, rule_tables, control, .. } = planner;
    let cells = count.board.tally(Terrain::Open).max(2);
    match count.subject.colourings() {
        Some(own) if own.up_to_renaming && cells < own.colours.into() && planner.shrinking >= Shrinking::Colours => {
            // This checks that the rules treat all the colours alike.
            let form = Form { sweep: Some(super::residuals::direction(count)), ..Form::default() };
            Model::emit(count.into(), form, rule_tables, control)?;
            Ok(Cow::Owned(Subject::Colourings(Colourings { colours: cells as u8, ..own.clone() })))
        }
        _ => Ok(Cow::Borrowed(&count.subject)),
    }
}

/// The kinds of renaming to pair with a symmetry of this period. A colour can be used only if its
/// cycle's length divides the period.
pub fn renamings(subject: &Subject, period: usize) -> Result<Vec<Renaming>> {
    let all = match subject {
        Subject::Colourings(colourings) if colourings.up_to_renaming => usize::from(colourings.colours),
        Subject::Colourings(colourings) => return Ok(vec![unchanged(colourings.range().end as u8)]),
        _ => return Ok(vec![unchanged(2)]),
    };
    if period > 1 && all > MAX_RENAMED_AND_TURNED.into() {
        return Err(Error::limit(phrase!(
            "--distinct with --up-to-renaming takes at most {most} colours",
            most = MAX_RENAMED_AND_TURNED
        )));
    }
    let mut factorials = vec![BigUint::one()];
    // The permutations of so many colours in which no colour can be used.
    let mut unusable = vec![BigUint::one()];
    for colours in 1..=all {
        factorials.push(&factorials[colours - 1] * colours);
        let lengths = (1..=colours).filter(|&length| !period.is_multiple_of(length));
        let with_last_cycle =
            |length| &factorials[colours - 1] / &factorials[colours - length] * &unusable[colours - length];
        unusable.push(lengths.map(with_last_cycle).sum());
    }
    let mut found = Vec::new();
    for numbers in cycle_numbers(all, period) {
        let rest = all - numbers.iter().map(|(length, number)| length * number).sum::<usize>();
        let orders =
            |&(length, number): &(usize, usize)| &factorials[number] * BigUint::from(length).pow(number as u32);
        let alike = numbers.iter().map(orders).product::<BigUint>() * &factorials[rest];
        let times = &factorials[all] / alike * &unusable[rest];
        if !times.is_zero() {
            found.push(Renaming { images: cycles(&numbers), times });
        }
    }
    Ok(found)
}

/// Every choice of a number of cycles for each length that divides the period, with the most fixed colours first.
fn cycle_numbers(colours: usize, period: usize) -> Vec<Vec<(usize, usize)>> {
    let mut choices: Vec<_> = (0..=colours).rev().map(|fixed| vec![(1, fixed)]).collect();
    for length in (2..=period).filter(|&length| period.is_multiple_of(length)) {
        let longer = |shorter: Vec<(usize, usize)>| {
            let used: usize = shorter.iter().map(|(length, number)| length * number).sum();
            (0..=(colours - used) / length).map(move |number| [&shorter[..], &[(length, number)]].concat())
        };
        choices = choices.into_iter().flat_map(longer).collect();
    }
    choices
}

fn unchanged(colours: u8) -> Renaming {
    Renaming { images: (0..colours).collect(), times: BigUint::one() }
}

/// A permutation with so many cycles of each length.
fn cycles(numbers: &[(usize, usize)]) -> Vec<u8> {
    let mut images = Vec::new();
    for length in numbers.iter().flat_map(|&(length, number)| std::iter::repeat_n(length as u8, number)) {
        let first = images.len() as u8;
        images.extend((1..=length).map(|next| first + next % length));
    }
    images
}

#[cfg(test)]
mod tests {
    use super::*;

    /// On a ring of `period` cells, a renaming keeps one colouring for each colour that it can use.
    #[test]
    fn the_kinds_add_up_for_any_period() {
        let subject = Subject::Colourings(Colourings { up_to_renaming: true, ..Colourings::new(6, Vec::new()) });
        for (period, divisors) in [(1, 1), (2, 2), (3, 2), (4, 3), (6, 4)] {
            let kinds = renamings(&subject, period).unwrap();
            assert_eq!(kinds.iter().map(|kind| &kind.times).sum::<BigUint>(), 720u32.into());
            let kept: BigUint = kinds.iter().map(|kind| &kind.times * kind.images.len()).sum();
            assert_eq!(kept, BigUint::from(720u32 * divisors));
        }
    }
}
