//! Rows and columns of numbers that could be labels, and labels that could hold a cost.

use super::CostFormat;
use super::layout::Table;
use super::patterns::{Run, View, ids};
use qipan_model::text::doubt::Doubt;
use qipan_model::text::headings::{is_heading, is_id_heading, is_series, is_unnamed, stands_apart};
use qipan_model::text::names::count_distinct;
use qipan_model::text::notation::Kind;
use qipan_model::text::sheet::Row;
use qipan_model::{Costs, Hand, Phrase, Result, phrase};

/// So many costs in a random order rise once in 120 times.
const RISING_BY_CHANCE: usize = 5;
/// Costs this large seldom follow one another by chance.
const LARGE_ID: u64 = 100;
/// Ids are far from the costs if they are this many times above them all, or below them all.
const FAR_ABOVE: f64 = 1.5;
const FAR_BELOW: f64 = 3.0;

pub fn refuse_doubt(table: &Table, costs: &Costs, format: CostFormat) -> Result<()> {
    refuse_further_ids(table, costs)?;
    refuse_costs_in_labels(table)?;
    let first_row = table.cost_columns.iter().map(|&column| table.rows[0].cell(column));
    let first_column = table.column(table.cost_columns[0]);
    let has_header = table.header.is_some();
    let has_labels = !table.name_columns.is_empty();
    let in_first_row = !has_header && format.header.is_none() && could_be_labels(ids(first_row), costs, Hand::Left);
    let in_first_column = !has_labels && could_be_labels(ids(first_column), costs, Hand::Right);
    let question = match (in_first_row, in_first_column) {
        (false, false) => return Ok(()),
        (true, false) => phrase!("the first row could be labels or costs"),
        (false, true) => phrase!("the first column could be labels or costs"),
        (true, true) => phrase!("the first row and column could be labels or costs"),
    };
    let is_bare = !has_header && !has_labels;
    let could_be_pairs = in_first_column && table.cost_columns.len() == 3;
    let readings = [
        (has_header, "--row-labels", phrase!("the first column is labels")),
        (has_labels, "--column-labels", phrase!("the first row is labels")),
        (has_header || (is_bare && in_first_row), "--column-labels", phrase!("only the first row is labels")),
        (has_labels || (is_bare && in_first_column), "--row-labels", phrase!("only the first column is labels")),
        (is_bare, "--labels", phrase!("the first row and column are labels")),
        (is_bare, "--matrix", phrase!("every cell is a cost")),
        (could_be_pairs, "--pairs", phrase!("each line is a row, a column and a cost")),
    ];
    let mut doubt = Doubt::about_rows(question, table.lines());
    for (_, flag, reading) in readings.into_iter().filter(|(applies, ..)| *applies) {
        doubt = doubt.reading(flag, reading);
    }
    Err(doubt.error())
}

/// A labelled table may have a column of ids too: after the index of pandas or R, or beside the names.
fn refuse_further_ids(table: &Table, costs: &Costs) -> Result<()> {
    let (Some(header), &[labels]) = (table.header, &table.name_columns[..]) else { return Ok(()) };
    let first = table.cost_columns[0];
    let rises = ids(table.column(labels)).is_some_and(|ids| Run::of(&ids) >= Run::Rising);
    let follows_index = is_unnamed(header.above(labels)) && rises && header.above(first).parse::<u64>().is_err();
    let could_be_ids = |&column: &usize| match column == first && follows_index {
        true => could_be_labels(ids(table.column(column)), costs, Hand::Right),
        false => is_id_heading(header.above(column)) && ids(table.column(column)).is_some(),
    };
    let Some(column) = table.cost_columns.iter().copied().find(could_be_ids) else { return Ok(()) };
    let flag = Phrase::flag("--skip-column") + Phrase::text(format!(" {}", column + 1));
    Err(Doubt::about_rows(phrase!("column {column} could be labels or costs", column = column + 1), table.lines())
        .advice(phrase!("Use {flag} if {reading}.", flag, reading = phrase!("it is no part of the table")))
        .reading("--row-labels", phrase!("they are costs"))
        .error())
}

/// In `Ann 9, 2, 7` the first cell holds a label and a cost. In `Worker 1, 9, 2` and `Worker 2, 6, 4` it does not.
fn refuse_costs_in_labels(table: &Table) -> Result<()> {
    let &[labels] = &table.name_columns[..] else { return Ok(()) };
    let before_number = |label: &str| {
        let (name, number) = label.rsplit_once([' ', ':', '：'])?;
        (Kind::of(number) == Kind::Number).then_some(name.len())
    };
    let name = |row: &Row| before_number(row.cell(labels)).filter(|_| !row.is_quoted(labels));
    let Some(lengths) = table.rows.iter().map(name).collect::<Option<Vec<usize>>>() else { return Ok(()) };
    let names = table.column(labels).zip(lengths).map(|(label, len)| &label[..len]);
    if count_distinct(names) < table.rows.len() {
        return Ok(());
    }
    Err(Doubt::about_rows(phrase!("each label ends in a number, which could be its first cost"), table.lines())
        .reading("--row-labels", phrase!("the numbers belong to the labels"))
        .advice(phrase!("Otherwise, part each label from its costs as the costs are parted."))
        .error())
}

/// Whether the first line of `side`, whose costs are these `ids`, could be the labels of the other side.
fn could_be_labels(ids: Option<Vec<u64>>, costs: &Costs, side: Hand) -> bool {
    let view = View::new(costs, side);
    let Some(ids) = ids.filter(|_| view.lines() > 1) else { return false };
    let names: Vec<&str> = costs.labels(side).iter().map(AsRef::as_ref).collect();
    if let Some((corner, others)) = names.split_first() {
        let is_suspect = would_be_square(view) || (ids.len() > 1 && ids.is_sorted());
        if is_series(&names) {
            return false;
        } else if is_heading(corner) || (is_suspect && stands_apart(corner, others)) {
            return true;
        }
    }
    let is_numbering = if ids.len() == 1 { ids == [0] && names.is_empty() } else { is_unlikely_as_costs(&ids, view) };
    let is_ranking = || (view.lines() == view.width() || !names.is_empty()) && view.is_ranking();
    is_numbering && !(view.is_even() || view.is_square_pattern() || is_ranking())
}

/// Without its first line.
fn would_be_square(view: View) -> bool {
    view.lines() == view.width() + 1 && view.width() > 1
}

/// The more that ids look like a numbering, the fewer of them it takes.
fn is_unlikely_as_costs(ids: &[u64], view: View) -> bool {
    match (Run::of(ids), ids.len()) {
        (Run::FromZero, _) | (Run::FromOne, 3..) | (Run::Consecutive, 4..) | (Run::Rising, RISING_BY_CHANCE..) => true,
        (Run::FromOne, _) if view.lines() > 2 => true,
        (Run::Consecutive, 3..) if would_be_square(view) => true,
        (Run::Consecutive, _) if ids[0] >= LARGE_ID => true,
        (run, len) => {
            let has_enough_cells = would_be_square(view) || len > 2 || (run > Run::Rising && view.lines() > 2);
            has_enough_cells && lies_apart(ids, view)
        }
    }
}

/// Whether the first line's numbers are far above or below all the others, or are the only whole ones.
fn lies_apart(ids: &[u64], view: View) -> bool {
    let others = || (1..view.lines()).flat_map(|line| view.line(line)).flatten();
    let least = ids.iter().min().map_or(0.0, |&id| id as f64);
    let most = ids.iter().max().map_or(0.0, |&id| id as f64);
    let are_far_above = least >= LARGE_ID as f64 && others().all(|cost| FAR_ABOVE * cost.abs() < least);
    let are_far_below = ids.is_sorted() && others().all(|cost| cost > FAR_BELOW * most);
    let are_mostly_fractions = || 4 * others().filter(|cost| cost.fract() != 0.0).count() > 3 * others().count();
    are_far_above || are_far_below || (ids.len() > 2 && are_mostly_fractions())
}
