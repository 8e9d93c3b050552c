//! How far a table looks like a list of pairs.

use rustc_hash::FxHashSet;

use super::pairs::Layout;
use super::sheet::Sheet;
use crate::format::names::{Names, is_heading};
use crate::model::Result;

/// With fewer lines, a matrix of small numbers may well look like pairs by chance.
const MANY_LINES: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Likeness {
    Impossible,
    Possible,
    Likely,
}

impl Likeness {
    pub fn of(sheet: &Sheet) -> Result<Self> {
        let layout = Layout::of(sheet)?;
        let Some(survey) = Survey::of(sheet, &layout)? else { return Ok(Self::Impossible) };
        let header = sheet.row(0)?;
        let before_the_cost = header.iter().rev().skip(1).take(2);
        let is_headed = layout.has_header && before_the_cost.filter(|cell| is_heading(cell)).count() == 2;
        Ok(if is_headed || survey.has_named_columns() || survey.has_pattern() { Self::Likely } else { Self::Possible })
    }
}

/// The table, taken for pairs.
struct Survey<'a> {
    sheet: &'a Sheet<'a>,
    rows: Names<'a>,
    columns: Names<'a>,
    /// Each line's row and column, numbered as they first appear.
    pairs: Vec<(u32, u32)>,
    /// Each line's cells, where they are whole numbers.
    numbers: Vec<[Option<i64>; 3]>,
}

impl<'a> Survey<'a> {
    /// `None` unless each line has two names or whole numbers, and one more cell.
    fn of(sheet: &'a Sheet<'a>, layout: &Layout) -> Result<Option<Self>> {
        let mut survey =
            Self { sheet, rows: Names::default(), columns: Names::default(), pairs: Vec::new(), numbers: Vec::new() };
        let is_name = |cell: &str| sheet.may_be_word(cell) || sheet.entry(cell).whole().is_some();
        for line in usize::from(layout.has_header)..sheet.lines.len() {
            let triple = layout.triple(sheet, line)?.filter(|[row, column, _]| is_name(row) && is_name(column));
            let Some(triple) = triple else { return Ok(None) };
            survey.numbers.push(triple.each_ref().map(|cell| sheet.entry(cell).whole()));
            let [row, column, _] = triple;
            survey.pairs.push((survey.rows.number(row), survey.columns.number(column)));
        }
        Ok(Some(survey))
    }

    /// As in `Ann wash 40`.
    fn has_named_columns(&self) -> bool {
        let names = &self.columns.list;
        names.iter().all(|name| self.sheet.may_be_word(name))
            && names.iter().any(|name| self.sheet.is_word(name) && name.contains(char::is_alphabetic))
    }

    /// Whether the first two columns behave as the numbers of rows and columns do.
    fn has_pattern(&self) -> bool {
        let lines = self.pairs.len();
        let is_long = lines >= MANY_LINES;
        let rows_repeat = self.rows.list.len() < lines;
        let columns_repeat = self.columns.list.len() < lines;
        let is_numbered = (rows_repeat || columns_repeat) && self.is_range(&self.rows) && self.is_range(&self.columns);
        let is_full = lines == self.rows.list.len() * self.columns.list.len();
        let is_grouped = is_long && self.pairs.is_sorted_by_key(|&(row, _)| row);
        let is_ordered = rows_repeat && columns_repeat && (is_full || is_grouped || self.numbers.is_sorted());
        let has_each_once = FxHashSet::from_iter(&self.pairs).len() == lines;
        has_each_once && (is_numbered || is_ordered) && (is_long || self.has_unlike_costs())
    }

    /// Whether the names are numbers that fill a range from 0 or 1.
    fn is_range(&self, names: &Names) -> bool {
        let len = names.list.len() as i64;
        let lies_in = |first: i64, name: &str| {
            self.sheet.entry(name).whole().is_some_and(|number| (first..first + len).contains(&number))
        };
        [0, 1].into_iter().any(|first| names.list.iter().all(|name| lies_in(first, name)))
    }

    /// Whether the third column has a fraction, or lies well outside the range of the first two.
    fn has_unlike_costs(&self) -> bool {
        let ends = self.numbers.iter().flat_map(|line| &line[..2]).flatten();
        let (Some(&least), Some(&most)) = (ends.clone().min(), ends.max()) else { return true };
        let is_alike = |cost: i64| cost >= least / 2 && cost <= most.saturating_add(most / 2).saturating_add(1);
        !self.numbers.iter().all(|line| line[2].is_some_and(is_alike))
    }
}
