//! Colourings, covers and placements under totals, by sweeps, and up to symmetry by Burnside's lemma.
//!
//! The number of classes is the average, over each symmetry of the board with each renaming of the colours,
//! of the solutions that the pair keeps. Those are the solutions of the system with each cell tied to its image.

use num_bigint::BigUint;
use num_traits::One;

use super::counting::{Counting, average, widened};
use super::renamings::{Renaming, renamings};
use super::sizes::{measure, select};
use crate::model::{Control, Count, Options, Phrase, Recipe, Result, Sizes, Subject, phrase};
use crate::solve::emit::{Form, Model, RuleTables};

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
