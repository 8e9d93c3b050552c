//! Colourings, covers and placements under totals, by sweeps, and up to symmetry by Burnside's lemma.
//!
//! The number of classes is the average, over each symmetry of the board with each renaming of the colours,
//! of the solutions that the pair keeps. Those are the solutions of the system with each cell tied to its image.

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::counting::{Counting, average, widened};
use super::sizes::{measure, select};
use crate::model::{Control, Count, Error, Options, Phrase, Recipe, Result, Sizes, Subject, phrase};
use crate::solve::emit::{Form, Model, RuleTables};

/// With more colours, too many kinds of renaming go with a quarter turn.
const MAX_RENAMED_AND_TURNED: u8 = 16;

/// Renamings that move the first colours in the same cycles. Their other colours cannot be used.
pub struct Renaming {
    pub images: Vec<u8>,
    /// How many renamings are of this kind.
    pub times: BigUint,
}

pub fn plan(count: &Count, rule_tables: &RuleTables, options: &Options, control: &Control) -> Result<Counting> {
    let emit =
        |colours: Option<u8>| Model::emit(count.into(), Form { colours, ..Form::default() }, rule_tables, control);
    let mut counting = Counting::new(describe(count));
    let mut group = vec![Vec::new()];
    if count.distinct {
        group = emit(None)?.symmetries()?.into_iter().map(|(_, images)| images).collect();
        let all = count.board.symmetries().count();
        if group.len() < all {
            let kept = group.len();
            counting.warnings.push(phrase!(
                "only {kept} of the board's {all} symmetries keep the rules, so --distinct uses those",
                kept,
                all
            ));
        }
    }
    let order = renamings(&count.subject, 1)?.iter().map(|renaming| &renaming.times).sum::<BigUint>() * group.len();
    let sizes = count.subject.sizes();
    let mut terms = Vec::new();
    for (number, images) in group.iter().enumerate() {
        for Renaming { images: renamed, times } in renamings(&count.subject, period(images))? {
            let model = emit(count.subject.is_up_to_renaming().then_some(renamed.len() as u8))?;
            let fixed = model.fixed_pieces();
            let mut system = model.system;
            if number > 0 {
                system.tie(images, &renamed);
            }
            let recipe =
                counting.sweep(system, measure(sizes, fixed), widened(count.modulus, &order), options, control)?;
            terms.push(match sizes {
                Sizes::Any if times.is_one() => recipe,
                Sizes::Any => Recipe::Product(vec![Recipe::Constant(times.to_string()), recipe]),
                _ => Recipe::Product(vec![Recipe::Sized(fixed), recipe]),
            });
        }
    }
    Ok(counting.with_recipe(select(average(terms, &order), sizes), count.modulus))
}

fn describe(count: &Count) -> Phrase {
    let model = match &count.subject {
        Subject::Colourings(colourings) => {
            phrase!(
                "a variable with {colours} values for each open cell, under local constraints",
                colours = colourings.colours
            )
        }
        Subject::Covers(..) => phrase!("a variable for each cell; each cell needs a piece within reach"),
        _ => phrase!("a variable for each free cell; a line holds one piece, and a leap forbids a pair"),
    };
    model + if count.each.is_empty() { Phrase::EMPTY } else { phrase!("; each group carries its totals") }
}

/// How often a turn or mirroring must be repeated to bring every variable home.
fn period(images: &[u32]) -> usize {
    let image = |variable: usize| images[variable] as usize;
    match 0..images.len() {
        all if all.clone().all(|variable| image(variable) == variable) => 1,
        all if all.clone().all(|variable| image(image(variable)) == variable) => 2,
        _ => 4,
    }
}

/// The kinds of renaming to pair with a symmetry of period 1, 2 or 4. A colour can be used only if its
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
    let most_cycles = |length: usize, colours: usize| if length <= period { colours / length } else { 0 };
    let mut found = Vec::new();
    for fixed in (0..=all).rev() {
        for pairs in 0..=most_cycles(2, all - fixed) {
            for fours in 0..=most_cycles(4, all - fixed - 2 * pairs) {
                let rest = all - fixed - 2 * pairs - 4 * fours;
                let alike =
                    [fixed, pairs, fours, rest].map(|number| &factorials[number]).into_iter().product::<BigUint>();
                let times = &factorials[all] / (alike << (pairs + 2 * fours)) * &unusable[rest];
                if !times.is_zero() {
                    found.push(Renaming { images: cycles([(1, fixed), (2, pairs), (4, fours)]), times });
                }
            }
        }
    }
    Ok(found)
}

fn unchanged(colours: u8) -> Renaming {
    Renaming { images: (0..colours).collect(), times: BigUint::one() }
}

/// A permutation with so many cycles of each length.
fn cycles(numbers: [(u8, usize); 3]) -> Vec<u8> {
    let mut images = Vec::new();
    for length in numbers.into_iter().flat_map(|(length, number)| std::iter::repeat_n(length, number)) {
        let first = images.len() as u8;
        images.extend((1..=length).map(|next| first + next % length));
    }
    images
}
