//! The spelling of rules and tallies on blocks, cells and lines.

use std::cmp::Ordering;
use std::sync::Arc;

use super::each::{groupings, split_head, split_mark};
use super::expression::{Expression, Program, Vocabulary, Wanted};
use super::words::board_size;
use crate::score::{block_steps, with_origin};
use crate::{Error, Grouping, Lattice, Line, Negatives, Result, Rule, Score, Step, View, choose, phrase};

const LINE_EXAMPLE: &str = "'row: start 0; next (2*s+x)%3; end s == 0'";
/// The place of `s` among a line's variables.
const STATE: usize = 0;

/// Reads `2x2: distinct > 1`: a condition on every whole block of that size.
///
/// # Errors
/// If the text is not of that form, or the block has more than 64 cells.
pub fn block_rule(text: &str) -> Result<Rule> {
    block(text, Wanted::Condition).map(Rule::from)
}

/// Reads `king: same == 2`: a condition on every cell and the neighbours that the piece attacks.
///
/// # Errors
/// If the text is not of that form.
pub fn cell_rule(text: &str) -> Result<Rule> {
    Lattice::Square.cell_rule(text)
}

/// Reads `row: start 0; next (2*s+x)%3; end s == 0`: a state that is carried along every such line.
///
/// # Errors
/// If the text is not of that form.
pub fn line_rule(text: &str) -> Result<Rule> {
    line(text, Wanted::Condition).map(Rule::from)
}

/// Reads a number for every block, cell or line, which is spelt as a rule on it is.
///
/// # Errors
/// If the text is of none of those forms.
pub fn tally(text: &str) -> Result<Score> {
    Lattice::Square.tally(text)
}

impl Lattice {
    /// Reads `wazir: same == 0`: a condition on every cell and the neighbours that a piece of this lattice attacks.
    ///
    /// # Errors
    /// If the text is not of that form.
    pub fn cell_rule(self, text: &str) -> Result<Rule> {
        cell(text, Wanted::Condition, self).map(Rule::from)
    }

    /// Reads a number for every block, cell or line, where a piece is one of this lattice.
    ///
    /// # Errors
    /// If the text is of none of those forms.
    pub fn tally(self, text: &str) -> Result<Score> {
        let Some((place, _)) = text.split_once(':') else {
            return Err(Error::input(phrase!(
                "{text:?} is not a tally; write a place and a number, as in '2x2: sum'",
                text
            )));
        };
        if board_size(split_mark(place)?.0)?.is_some() {
            block(text, Wanted::Number)
        } else if groupings(place, text).is_ok() {
            line(text, Wanted::Number)
        } else {
            cell(text, Wanted::Number, self)
        }
    }
}

fn block(text: &str, wanted: Wanted) -> Result<Score> {
    let misspelt = || {
        Error::input(phrase!(
            "{text:?} is not a block rule; write a size and a condition, as in '2x2: distinct > 1'",
            text
        ))
    };
    let (size, source) = text.split_once(':').ok_or_else(misspelt)?;
    let (size, mark) = split_mark(size)?;
    let (rows, columns) = board_size(size)?
        .and_then(|(rows, columns)| u32::try_from(rows).ok().zip(u32::try_from(columns).ok()))
        .ok_or_else(misspelt)?;
    let steps = block_steps(rows, columns)?;
    let expression = Expression::read(source, wanted, &mut Vocabulary::block(rows as usize, columns as usize))?;
    Ok(expression.where_clued(mark, wanted).into_window(steps, true).into())
}

fn cell(text: &str, wanted: Wanted, lattice: Lattice) -> Result<Score> {
    let misspelt = || {
        Error::input(phrase!(
            "{text:?} is not a cell rule; write a piece and a condition, as in 'king: same == 2'",
            text
        ))
    };
    let (head, source) = split_head(text).ok_or_else(misspelt)?;
    let (piece, mark) = split_mark(head)?;
    let mut vocabulary = Vocabulary::cell(&lattice.piece(piece)?.neighbours()?);
    let expression = Expression::read(source, wanted, &mut vocabulary)?.where_clued(mark, wanted);
    Ok(expression.into_window(with_origin(&vocabulary.steps[1..])?, false).into())
}

fn line(text: &str, wanted: Wanted) -> Result<Score> {
    let misspelt = || {
        Error::input(phrase!(
            "{text:?} is not a line rule; write one as in {line_example}",
            text,
            line_example = LINE_EXAMPLE
        ))
    };
    let (names, source) = text.split_once(':').ok_or_else(misspelt)?;
    let groupings = groupings(names, text)?;
    let program = Program::new(source)?;
    let [start, next, end] = parts(&program)?;
    let Some(next) = next else { return Err(misspelt()) };
    let usual_end = if let Wanted::Condition = wanted { "true" } else { "s" };
    let [mut at_start, mut on_the_way, mut at_end] = Vocabulary::line();
    let mut first_state = program.expression(start.unwrap_or("0"), Wanted::Number, &mut at_start)?;
    let mut next_state = program.expression(next, Wanted::Number, &mut on_the_way)?;
    let value = program.expression(end.unwrap_or(usual_end), wanted, &mut at_end)?;
    if !first_state.is_constant() {
        first_state.mark_rejections();
    }
    let negatives = match (next_state.mark_rejections(), end) {
        _ if value.reads(STATE) => Negatives::AreStates,
        // Nothing else would give the state any effect.
        (false, _) => Negatives::RuleOut,
        (true, Some(_)) => Negatives::AreStates,
        (true, None) => Negatives::AreRefused,
    };
    if negatives == Negatives::AreStates && next_state.negates_state() {
        let fault = phrase!(
            "-s could mean two things here; to rule the colouring out write (s > 0 ? -1 : s), and for a negative state -1*s"
        );
        return Err(program.error(next.trim_start(), fault));
    }
    Line {
        groupings,
        steps: with_origin(&on_the_way.steps[1..])?,
        negatives,
        named_colours: next_state.named_colours().to_vec(),
        start: Arc::new(first_state),
        next: Arc::new(next_state),
        end: Arc::new(value),
    }
    .into_score()
}

/// What follows `start`, `next` and `end`.
fn parts<'a>(program: &Program<'a>) -> Result<[Option<&'a str>; 3]> {
    let mut parts = [None; 3];
    for part in program.body.split(';').map(str::trim).filter(|part| !part.is_empty()) {
        let (word, rest) = part.split_at(part.find(|symbol: char| !symbol.is_alphabetic()).unwrap_or(part.len()));
        let place = ["start", "next", "end"].iter().position(|known| *known == word);
        let Some(place) = place.filter(|&place| parts[place].is_none()) else {
            return Err(program.error(
                part,
                phrase!("a line has one start, next and end, as in {line_example}", line_example = LINE_EXAMPLE),
            ));
        };
        parts[place] = Some(rest);
    }
    Ok(parts)
}

/// Reads `row,column: nondecreasing`: each line against the one before, in lexicographic order. With `backwards`
/// after the order, lines are read from their ends.
///
/// # Errors
/// If the text is not of that form.
pub fn order_rules(text: &str) -> Result<Vec<Rule>> {
    use Ordering::{Equal, Greater, Less};
    let misspelt =
        || Error::input(phrase!("{text:?} is not an order; write one as in 'row,column: nondecreasing'", text));
    let (names, words) = text.split_once(':').ok_or_else(misspelt)?;
    let backwards = words.trim().strip_suffix("backwards");
    let orders: [(&str, &'static [Ordering]); 4] = [
        ("increasing", &[Greater]),
        ("nondecreasing", &[Greater, Equal]),
        ("decreasing", &[Less]),
        ("nonincreasing", &[Less, Equal]),
    ];
    let allowed = choose(backwards.unwrap_or(words).trim(), phrase!("an order"), &orders)?;
    let rule = |grouping| match grouping {
        Grouping::Row => in_order(grouping, Step(-1, 0), allowed, backwards.is_some()),
        Grouping::Column => in_order(grouping, Step(0, -1), allowed, backwards.is_some()),
        _ => Err(Error::input(phrase!("only rows and columns can be put in order"))),
    };
    groupings(names, text)?.into_iter().map(rule).collect()
}

/// The state is how the line compares so far with the one a step `back`.
fn in_order(grouping: Grouping, back: Step, allowed: &'static [Ordering], backwards: bool) -> Result<Rule> {
    const NOT_COMPARED: i64 = 0;
    let state = |order: Ordering| order as i64 + 2;
    let next = move |so_far: i64, view: &View| {
        let Some(earlier) = view.at(back.0, back.1) else { return Ok(so_far) };
        let here = view.colour().cmp(&earlier);
        let is_open = so_far == NOT_COMPARED || so_far == state(Ordering::Equal);
        Ok(if is_open || (backwards && here.is_ne()) { state(here) } else { so_far })
    };
    let end = move |last: i64, _: &View| {
        Ok((last == NOT_COMPARED || allowed.iter().any(|&order| state(order) == last)).into())
    };
    Ok(Score::line(&[grouping], &[back], NOT_COMPARED, next, end)?.into())
}
