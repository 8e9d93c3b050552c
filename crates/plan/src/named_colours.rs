//! Refuses a rule that names a colour which no cell can have. It would hold or fail everywhere, in silence.

use qipan_model::{Colourings, Each, Error, Question, Result, Score, Sequence, phrase};

pub fn check(question: &Question) -> Result<()> {
    let colourings = match question {
        Question::Colour(colour) => Some(&colour.colourings),
        Question::Count(count) => count.subject.colourings(),
        // Its first term must be made first.
        Question::Sequence(_) => return Ok(()),
        _ => None,
    };
    check_rules(colourings, question.each())
}

/// `first` is of the sequence's first term. Where the colours grow, a later term may have the one that is named.
pub fn check_sequence(sequence: &Sequence, first: Option<&Colourings>) -> Result<()> {
    match first.filter(|_| sequence.colours.is_some_and(|colours| colours.times > 0)) {
        Some(first) => {
            let widest = Colourings { colours: u8::MAX - u8::from(first.from_one), ..first.clone() };
            check_rules(Some(&widest), &sequence.each)
        }
        None => check_rules(first, &sequence.each),
    }
}

/// With no colourings, the rules are about pieces.
fn check_rules(colourings: Option<&Colourings>, each: &[Each]) -> Result<()> {
    let in_totals = each.iter().flat_map(|rule| &rule.named_colours);
    let in_scores = colourings.into_iter().flat_map(Colourings::scores).flat_map(Score::named_colours);
    let colours = colourings.map_or(0..2, Colourings::range);
    let exists = |colour: i64| u32::try_from(colour).is_ok_and(|colour| colours.contains(&colour));
    let Some(colour) = in_totals.chain(in_scores).copied().filter(|&colour| !exists(colour)).max() else {
        return Ok(());
    };
    Err(Error::input(match colourings {
        Some(colourings) => colourings.lacks(colour),
        None => {
            phrase!("a rule counts the cells that are {colour}, but a cell is 1 with a piece and 0 without", colour)
        }
    }))
}
