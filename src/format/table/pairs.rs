//! A table with a line for each allowed pair: its row, its column and its cost.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use super::CostFormat;
use super::marks::Marks;
use super::sheet::{Row, Sheet, has_attributes};
use crate::format::Read;
use crate::format::entry::{Entry, allowed_pairs};
use crate::format::names::Names;
use crate::model::{CostReading, Costs, Error, Hand, Phrase, Result, phrase};

/// Where the pairs lie.
pub struct Layout {
    pub has_header: bool,
    /// Columns before the pair: 1 for the index that pandas and R add.
    skipped: usize,
}

impl Layout {
    pub fn of(sheet: &Sheet) -> Result<Self> {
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

    pub fn triple<'a>(&self, sheet: &Sheet<'a>, row: usize) -> Result<Option<[Cow<'a, str>; 3]>> {
        let mut cells: Row = sheet.row(row)?;
        cells.drain(..self.skipped.min(cells.len()));
        Ok(<[_; 3]>::try_from(cells).ok().filter(|[row, column, _]| !row.is_empty() && !column.is_empty()))
    }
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
        let [row, column, field] = triple.ok_or_else(|| {
            line.error(line.text, phrase!("a list of pairs has a row, a column and a cost on each line"))
        })?;
        let field = weight_in(&field).unwrap_or(&field);
        let fault = |reason: Phrase| line.error(field, phrase!("the cost {field:?} {reason}", field, reason));
        let cost = sheet.entry(field).as_cost(format.forbidding()).map_err(fault)?;
        if let Entry::Float(_) = cost {
            marks.note(field, fault);
        }
        let pair = (names[0].number(row), names[1].number(column));
        if !seen.insert(pair) {
            return Err(line.error(line.text, phrase!("this pair is listed twice; give it one cost")));
        }
        listed.push((pair, cost));
    }
    marks.check(sheet.has_semicolons())?;
    if listed.is_empty() {
        return Err(Error::input(phrase!("there are no pairs")));
    }
    let warnings: Vec<Phrase> = names.iter().filter_map(Names::lookalikes).collect();
    let [rows, columns] = names.map(|names| names.list);
    let (pairs, values) = allowed_pairs(listed.into_iter());
    let costs = Costs::sparse(rows.len(), columns.len(), &pairs, values)?;
    let costs = costs.labelled(Hand::Left, rows)?.labelled(Hand::Right, columns)?;
    Ok(Read::new(costs.read_as(CostReading::Pairs { header: layout.has_header }), warnings))
}

/// The weight among an edge's attributes, as NetworkX writes them: `{'weight': 3}` or `{'weight': np.int64(3)}`.
fn weight_in(attributes: &str) -> Option<&str> {
    let value = attributes.strip_prefix('{')?.split_once("'weight':")?.1.split([',', '}']).next()?.trim();
    Some(value.split_once('(').and_then(|(_, wrapped)| wrapped.strip_suffix(')')).unwrap_or(value))
}
