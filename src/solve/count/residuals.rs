//! Colourings with lines, tallies or very large rules, by a sweep that carries what each rule still needs.

use num_bigint::BigUint;

use super::counting::widened;
use super::renamings::{Renaming, renamings};
use crate::engine::frontier::Table;
use crate::engine::transfer::{Program, Totals};
use crate::model::{
    Algorithm, Answer, Colourings, Control, Count, Error, Explanation, Grouping, Number, Options, Phrase, Result, Rule,
    Scoring, Status, Total, counted, phrase,
};
use crate::solve::emit::{Form, LARGE_TABLE, Model, RuleTables, Sweep};

/// A count by size has a number for each total up to this.
const MAX_LISTED_TOTAL: i64 = 1 << 24;

fn colourings_of<'a>(count: &'a Count, options: &Options, control: &Control) -> Option<&'a Colourings> {
    let is_free = options.algorithm == Algorithm::Auto && !count.distinct && control.ledger().is_none();
    count.subject.colourings().filter(|_| is_free)
}

/// Whether this is the method, with no rival.
pub fn applies(count: &Count, options: &Options, control: &Control) -> bool {
    let Some(colourings) = colourings_of(count, options, control) else { return false };
    let is_puzzle = !count.each.is_empty() || !count.board.fixed().is_empty();
    let most = if is_puzzle { Table::MAX_LEN } else { LARGE_TABLE };
    let is_too_large = |rule: &Rule| match rule.score().map(|score| &score.0) {
        Some(Scoring::Window(window)) => {
            !Table::len(colourings.range().end as usize, window.whole.slots.len()).is_ok_and(|len| len <= most)
        }
        _ => false,
    };
    colourings.has_lines() || !colourings.tallies.is_empty() || colourings.rules.iter().any(is_too_large)
}

/// Whether it is worth a turn beside a sweep that holds the cells' colours.
pub fn is_rival(count: &Count, options: &Options, control: &Control) -> bool {
    colourings_of(count, options, control).is_some_and(|colourings| colourings.scores().next().is_some())
}

fn sweep(count: &Count) -> Sweep {
    let scores = count.subject.colourings().into_iter().flat_map(Colourings::scores);
    let mut lines = scores.filter_map(|score| score.as_line());
    let reads_in_order = lines.any(|line| line.groupings.contains(&Grouping::Board));
    Sweep { sideways: count.board.columns() > count.board.rows() && !reads_in_order, is_strip: false }
}

pub fn explain(count: &Count, rule_tables: &RuleTables, control: &Control) -> Result<Explanation> {
    let network = Model::network(count.into(), Form::default(), sweep(count), rule_tables, control)?;
    let state = counted(Program::new(&network, control)?.words, "word");
    let tested = if network.constraints.tests.is_empty() {
        Phrase::EMPTY
    } else {
        phrase!("; a rule too large for that is tested as it is met")
    };
    Ok(Explanation::default()
        .fact(
            phrase!("Model"),
            phrase!("a variable for each open cell, and a decision diagram for each use of a rule{tested}", tested),
        )
        .fact(
            phrase!("Method"),
            phrase!("a table of the reachable states, each of {state}, which hold what every rule still needs", state),
        )
        .fact(phrase!("Time"), phrase!("it depends on how many states are reachable, which only the run shows")))
}

pub fn count(count: &Count, rule_tables: &RuleTables, control: &Control) -> Result<Answer> {
    let total = count.subject.total();
    let palettes = renamings(&count.subject, 1)?;
    let divisor: BigUint = palettes.iter().map(|palette| &palette.times).sum();
    let mut totals = Totals::new();
    for Renaming { images, times } in palettes {
        let form = Form { colours: count.subject.is_up_to_renaming().then_some(images.len() as u8), ..Form::default() };
        let network = Model::network(count.into(), form, sweep(count), rule_tables, control)?;
        for (size, number) in network.count(total, widened(count.modulus, &divisor), control)? {
            *totals.entry(size).or_default() += number * &times;
        }
    }
    // Fewer colours can only do worse, so the best size has all its colourings counted.
    let best = match total {
        Total::Minimum => totals.keys().next().copied(),
        Total::Maximum => totals.keys().next_back().copied(),
        _ => None,
    };
    totals.retain(|&size, _| best.is_none_or(|best| best == size));
    let classes = |number: BigUint| count.modulus.into_iter().fold(number / &divisor, |own, modulus| own % modulus);
    let by_size = (total == Total::BySize).then(|| listed(&totals)).transpose()?;
    Ok(Answer {
        count: Some(classes(totals.values().sum())),
        value: best.map(|best| Number::Integer(best.into())),
        by_size: by_size.map(|numbers| numbers.into_iter().map(classes).collect()),
        modulus: count.modulus,
        ..Answer::new(Status::Counted)
    })
}

fn listed(totals: &Totals) -> Result<Vec<BigUint>> {
    let greatest = totals.keys().next_back().copied().unwrap_or(-1);
    match totals.keys().next() {
        Some(least @ ..0) => Err(Error::input(phrase!(
            "counts by size start at a total of 0, but here a total can be {least}; add to the tally, or use --total",
            least
        ))),
        _ if greatest > MAX_LISTED_TOTAL => Err(Error::limit(phrase!("counts by size go up to a total of 2^24"))),
        _ => Ok((0..=greatest).map(|size| totals.get(&size).cloned().unwrap_or_default()).collect()),
    }
}
