//! A table with a line for each allowed pair: its row, its column and its cost.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::CostFormat;
use super::marks::Marks;
use super::sheet::{Row, Sheet, has_attributes};
use crate::format::Read;
use crate::format::entry::{Entry, allowed_pairs};
use crate::format::names::{Names, is_heading};
use crate::model::{CostReading, Costs, Error, Hand, Result};

/// With fewer lines, a matrix of small numbers may well look like pairs by chance.
const MANY_LINES: usize = 12;

/// How far a table looks like a list of pairs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Likeness {
    Impossible,
    Possible,
    /// The first two columns behave as the numbers of rows and columns do.
    Likely,
    /// Its columns have names, or its header says so.
    Named,
}

/// Where the pairs lie.
struct Layout {
    has_header: bool,
    /// Columns before the pair: 1 for the index that pandas and R add.
    skipped: usize,
}

impl Layout {
    fn of(sheet: &Sheet) -> Result<Self> {
        let first = sheet.row(0)?;
        let width = sheet.last_row()?.len();
        let is_indexed = width == 4 && (first.len() == 3 || first.first().is_some_and(|corner| corner.is_empty()));
        let names_the_cost = first.last().is_some_and(|cell| sheet.is_word(cell)) && !has_attributes(&first);
        // A frame that was given no column names has 0, 1 and 2.
        let is_numbered = first == ["0", "1", "2"] && sheet.last_row()?.first().is_some_and(|cell| sheet.is_word(cell));
        Ok(Self {
            has_header: sheet.lines.len() > 1 && (is_indexed || names_the_cost || is_numbered),
            skipped: is_indexed.into(),
        })
    }

    fn triple<'a>(&self, sheet: &Sheet<'a>, row: usize) -> Result<Option<[Cow<'a, str>; 3]>> {
        let mut cells: Row = sheet.row(row)?;
        cells.drain(..self.skipped.min(cells.len()));
        Ok(<[_; 3]>::try_from(cells).ok().filter(|[row, column, _]| !row.is_empty() && !column.is_empty()))
    }
}

pub fn likeness(sheet: &Sheet) -> Result<Likeness> {
    let layout = Layout::of(sheet)?;
    let mut names = [Names::default(), Names::default()];
    let mut pairs = FxHashSet::default();
    let mut is_repeated = false;
    let mut is_grouped = true;
    let mut numbers = Vec::new();
    for row in usize::from(layout.has_header)..sheet.lines.len() {
        let Some(triple) = layout.triple(sheet, row)? else { return Ok(Likeness::Impossible) };
        numbers.push(triple.each_ref().map(|cell| sheet.entry(cell).whole()));
        let [row, column, _] = triple;
        if [&row, &column].iter().any(|name| !sheet.may_be_word(name) && sheet.entry(name).whole().is_none()) {
            return Ok(Likeness::Impossible);
        }
        let pair = (names[0].number(row), names[1].number(column));
        is_repeated |= !pairs.insert(pair);
        is_grouped &= pair.0 as usize + 1 == names[0].list.len();
    }
    let header = sheet.row(0)?;
    let headings = header.iter().rev().skip(1).take(2).filter(|cell| is_heading(cell, false)).count();
    let columns = &names[1].list;
    if columns.iter().all(|name| sheet.may_be_word(name)) && columns.iter().any(|name| sheet.is_word(name))
        || (layout.has_header && headings == 2)
    {
        return Ok(Likeness::Named);
    }
    // Numbers that fill a range from 0 or 1 are hardly costs.
    let is_range = |names: &Names| {
        let numbers: Option<Vec<i64>> = names.list.iter().map(|name| sheet.entry(name).whole()).collect();
        numbers.is_some_and(|numbers| {
            (0..2).any(|first| numbers.iter().all(|number| (first..first + numbers.len() as i64).contains(number)))
        })
    };
    let repeats = names.each_ref().map(|names| names.list.len() < pairs.len());
    let has_worded_rows = names[0].list.iter().any(|name| sheet.is_word(name));
    let is_full = pairs.len() == names[0].list.len() * columns.len();
    let is_sorted = numbers.is_sorted();
    let is_long = pairs.len() >= MANY_LINES;
    let has_numbering = repeats.contains(&true) && names.iter().all(is_range);
    let has_order = repeats == [true; 2] && (is_full || is_sorted || (is_grouped && is_long));
    let has_pattern = (has_numbering || has_order) && (is_long || has_distinct_costs(&numbers));
    let is_likely = has_pattern || (repeats[0] && has_worded_rows);
    Ok(if is_likely && !is_repeated { Likeness::Likely } else { Likeness::Possible })
}

/// Whether the third column is unlike the first two: it has a fraction, or lies well outside their range.
fn has_distinct_costs(lines: &[[Option<i64>; 3]]) -> bool {
    let ends = lines.iter().flat_map(|line| &line[..2]).flatten();
    let (Some(&least), Some(&most)) = (ends.clone().min(), ends.max()) else { return true };
    let is_alike = |cost: i64| cost >= least / 2 && cost <= most.saturating_add(most / 2).saturating_add(1);
    !lines.iter().all(|line| line[2].is_some_and(is_alike))
}

pub fn read(sheet: &Sheet, format: CostFormat) -> Result<Read<Costs>> {
    let layout = Layout::of(sheet)?;
    let mut names = [Names::default(), Names::default()];
    let mut seen = FxHashSet::default();
    let mut listed = Vec::new();
    let mut marks = Marks::default();
    for row in usize::from(layout.has_header)..sheet.lines.len() {
        let line = sheet.lines[row];
        let triple = layout.triple(sheet, row)?;
        let [row, column, field] = triple
            .ok_or_else(|| line.error(line.text, "a list of pairs has a row, a column and a cost on each line"))?;
        let field = weight_in(&field).unwrap_or(&field);
        let fault = |reason: &str| line.error(field, format!("the cost {field:?} {reason}"));
        let cost = sheet.entry(field).as_cost(format.forbidding()).map_err(fault)?;
        if let Entry::Float(_) = cost {
            marks.note(field, fault);
        }
        let pair = (names[0].number(row), names[1].number(column));
        if !seen.insert(pair) {
            return Err(line.error(line.text, "this pair is listed twice; give it one cost"));
        }
        listed.push((pair, cost));
    }
    marks.check(sheet.has_semicolons())?;
    if listed.is_empty() {
        return Err(Error::input("there are no pairs"));
    }
    let warnings = names.iter().filter_map(Names::lookalikes).collect();
    let [rows, columns] = names.map(|names| names.list);
    let (pairs, values) = allowed_pairs(listed.into_iter());
    let costs = Costs::sparse(rows.len(), columns.len(), &pairs, values)?;
    let costs = costs.labelled(Hand::Left, rows)?.labelled(Hand::Right, columns)?;
    Ok(Read { value: costs.read_as(CostReading::Pairs { header: layout.has_header }), warnings })
}

/// The weight among an edge's attributes, as NetworkX writes them: `{'weight': 3}` or `{'weight': np.int64(3)}`.
fn weight_in(attributes: &str) -> Option<&str> {
    let value = attributes.strip_prefix('{')?.split_once("'weight':")?.1.split([',', '}']).next()?.trim();
    Some(value.split_once('(').and_then(|(_, wrapped)| wrapped.strip_suffix(')')).unwrap_or(value))
}
