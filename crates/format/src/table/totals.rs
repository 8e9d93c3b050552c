//! Rows and columns that sum up the others. They are told by arithmetic and by where their labels stand.

use std::ops::Range;

use super::CostFormat;
use super::layout::Table;
use super::patterns::View;
use qipan_model::text::doubt::Doubt;
use qipan_model::text::headings::is_series;
use qipan_model::{Costs, Error, Hand, Result, phrase};

/// Smaller sums agree by chance too often.
const TELLING_SUM: f64 = 10.0;
/// A spreadsheet shows a fraction to about this share of its size.
const ROUNDING: f64 = 0.01;
/// Totals are among the last few lines. A mean or a rank may follow them.
const LAST_LINES: usize = 3;

/// Takes the totals out of the table, if it has any. `costs` is the table as it was.
pub fn remove(table: &mut Table, costs: &Costs, format: CostFormat) -> Result<bool> {
    if format.says_totals() == Some(false) || (format.totals.is_none() && table.sheet.is_literal()) {
        return Ok(false);
    }
    let shares_last_label = shares_last_label(costs);
    let by_arithmetic = Hand::BOTH.map(|side| {
        let evidence =
            if format.totals.is_some() || shares_last_label { Evidence::Expected } else { of_labels(costs, side) };
        find(View::new(costs, side), evidence)
    });
    let last = Hand::BOTH.map(|side| Some(costs.size(side) - 1..costs.size(side)));
    let is_certain = shares_last_label && by_arithmetic == last;
    let found = if shares_last_label { last } else { by_arithmetic };
    match (&found, format.totals) {
        ([None, None], None) => return Ok(false),
        ([None, None], Some(_)) => {
            return Err(Error::input(phrase!("--totals found no row or column that adds up the others")));
        }
        (_, None) if !is_certain => return Err(doubt(table, found)),
        _ => {}
    }
    let [rows, columns] = found.map(Option::unwrap_or_default);
    table.skipped.totals = [rows.len(), columns.len()];
    table.rows.drain(rows);
    table.cost_columns.drain(columns);
    Ok(true)
}

fn doubt(table: &Table, [rows, columns]: [Option<Range<usize>>; 2]) -> Error {
    let column = columns.map(|columns| table.cost_columns[columns.start] + 1);
    let question = match (&rows, column) {
        (Some(_), Some(column)) => phrase!("this row and column {column} could be totals of the others", column),
        (None, Some(column)) => phrase!("column {column} could be totals of the others", column),
        _ => phrase!("this row could be totals of the others"),
    };
    let doubt = match rows {
        Some(rows) => Doubt::about_rows(question, table.rows[rows].iter().copied()),
        None => Doubt::about_rows(question, table.lines()),
    };
    doubt
        .reading("--totals", phrase!("the totals, and any figures after them, are to be left out"))
        .reading("--no-totals", phrase!("they are costs"))
        .error()
}

/// Whether the last row and the last column share a label, and no others do.
fn shares_last_label(costs: &Costs) -> bool {
    let split = |side| costs.labels(side).split_last().filter(|(_, others)| !others.is_empty());
    let Some(((last_row, rows), (last_column, columns))) = split(Hand::Left).zip(split(Hand::Right)) else {
        return false;
    };
    let is_word = last_row.contains(char::is_alphabetic) && last_row.chars().nth(1).is_some();
    is_word && last_row.to_lowercase() == last_column.to_lowercase() && !rows.iter().any(|row| columns.contains(row))
}

/// What speaks for totals besides arithmetic. The less there is, the more the arithmetic must show.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Evidence {
    Expected,
    /// The labels are words, so one could say "Total" in some language.
    Worded,
    None,
}

fn of_labels(costs: &Costs, side: Hand) -> Evidence {
    let labels: Vec<&str> = costs.labels(side).iter().map(AsRef::as_ref).collect();
    let are_numbers = labels.iter().all(|label| label.parse::<u64>().is_ok());
    if are_numbers || is_series(&labels) { Evidence::None } else { Evidence::Worded }
}

/// The lines to leave out: the totals and all after them, or totals that come first.
fn find(view: View, evidence: Evidence) -> Option<Range<usize>> {
    let lines = view.lines();
    let least_summed = if evidence == Evidence::Expected { 1 } else { 2 };
    if lines <= least_summed || (evidence != Evidence::Expected && view.is_even()) {
        return None;
    }
    let reach = if evidence == Evidence::None { 1 } else { LAST_LINES };
    let starts = lines.saturating_sub(reach).max(2).min(lines - 1)..lines;
    let at_end = starts.map(|line| (Candidate { view, line, summed: 0..line }, line..lines));
    let at_start = (Candidate { view, line: 0, summed: 1..lines }, 0..1);
    at_end.chain([at_start]).find(|(candidate, _)| candidate.is_summary(evidence)).map(|(_, lines)| lines)
}

#[derive(Clone, Copy)]
enum Summary {
    Sum,
    Mean,
}

/// A line that may sum up some others.
struct Candidate<'a> {
    view: View<'a>,
    line: usize,
    summed: Range<usize>,
}

impl Candidate<'_> {
    fn is_summary(&self, evidence: Evidence) -> bool {
        let cells = || self.view.line(self.line).flatten();
        let width = self.view.width();
        let is_telling = width > 1 && cells().all(|total| total.abs() >= TELLING_SUM);
        // Where two totals cross, the cell may be empty. And one total may be stale.
        let may_slip = width > 2 && evidence != Evidence::None && (is_telling || evidence == Evidence::Expected);
        let is_sum = || self.misses(Summary::Sum) <= usize::from(may_slip) && cells().any(|total| total != 0.0);
        match evidence {
            Evidence::Expected => is_sum() || self.misses(Summary::Mean) <= usize::from(may_slip) || self.is_demand(),
            Evidence::Worded => {
                let has_fractions = cells().any(|mean| mean.fract() != 0.0);
                let repeats_a_line = self.view.line(self.line).eq(self.view.line(self.summed.start));
                let is_mean =
                    (width > 2 || has_fractions || is_telling) && !repeats_a_line && self.misses(Summary::Mean) == 0;
                is_sum() || is_mean || self.is_demand()
            }
            Evidence::None => is_telling && is_sum(),
        }
    }

    /// The places where the line is not this summary of the others.
    fn misses(&self, summary: Summary) -> usize {
        let is_miss = |&place: &usize| {
            let others = || self.summed.clone().filter_map(|other| self.view.at(other, place));
            let expected = match summary {
                Summary::Sum => others().sum(),
                Summary::Mean => others().sum::<f64>() / others().count() as f64,
            };
            let Some(total) = self.view.at(self.line, place) else { return true };
            let is_whole = total.fract() == 0.0 && expected.fract() == 0.0;
            let rounding = if is_whole { 0.0 } else { ROUNDING * expected.abs() };
            expected.is_nan() || (total - expected).abs() > rounding
        };
        (0..self.view.width()).filter(is_miss).take(2).count()
    }

    /// A textbook ends its table with the supply or the demand, which is 1 for each.
    fn is_demand(&self) -> bool {
        let own = || self.view.line(self.line).take(self.view.width() - 1);
        let has_larger_costs = || self.view.line(0).flatten().any(|cost| cost > 2.0);
        self.line + 1 == self.view.lines()
            && self.view.width() > 3
            && own().all(|cost| cost == Some(1.0))
            && has_larger_costs()
    }
}
