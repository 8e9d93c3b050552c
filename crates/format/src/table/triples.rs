//! A matrix of three columns that could be a list of numbered pairs.

use rustc_hash::FxHashSet;

use super::layout::Table;
use qipan_model::text::doubt::Doubt;
use qipan_model::text::entry::Entry;
use qipan_model::text::headings::{is_amount, is_heading};
use qipan_model::text::names::count_distinct;
use qipan_model::text::notation::Kind;
use qipan_model::{Result, phrase};

/// Up to so many lines fit almost any pattern by chance.
const SHORT_TABLE: usize = 3;
/// Random costs repeat a pair, 98 times in 100, once the lines squared pass the possible pairs this many times.
const CROWDED: usize = 8;

pub fn refuse_doubt(table: &Table) -> Result<()> {
    // A column of labels could be the rows of pairs, unless there are three columns beside it.
    let is_first_of_three = |&&labels: &&usize| table.cost_columns.len() != 3 && labels < table.cost_columns[0];
    let columns: Vec<usize> =
        table.name_columns.iter().filter(is_first_of_three).chain(&table.cost_columns).copied().collect();
    let Ok(columns) = <[usize; 3]>::try_from(columns) else { return Ok(()) };
    if !could_be_pairs(table, columns) {
        return Ok(());
    }
    let as_matrix = match (table.header.is_some(), !table.name_columns.is_empty()) {
        (_, true) => "--row-labels",
        (true, false) => "--column-labels",
        (false, false) => "--matrix",
    };
    Err(Doubt::about_rows(phrase!("this could be a list of pairs or a matrix"), table.lines())
        .reading("--pairs", phrase!("each line is a row, a column and a cost"))
        .reading(as_matrix, phrase!("each line is a row of a matrix"))
        .error())
}

fn could_be_pairs(table: &Table, [first, second, third]: [usize; 3]) -> bool {
    let is_name = |cell: &str| Kind::of(cell) == Kind::Word || Kind::of(cell) == Kind::Mark || id(cell).is_some();
    if !table.column(first).chain(table.column(second)).all(is_name) {
        return false;
    }
    let is_headed =
        table.header.is_some_and(|header| is_heading(header.above(second)) || is_amount(header.above(third)));
    let is_all_marks = table.column(second).all(|cell| Kind::of(cell) == Kind::Mark);
    if is_headed || (is_all_marks && table.name_columns.contains(&first)) {
        return true;
    }
    let lines = table.rows.len();
    let [rows, columns] = [first, second].map(|column| count_distinct(table.column(column)));
    if count_distinct(table.column(first).zip(table.column(second))) < lines {
        return false;
    } else if table.name_columns.contains(&first) && rows < lines {
        return true;
    }
    let numbered = |column| table.column(column).map(id).collect::<Option<Vec<u64>>>();
    let Some(rights) = numbered(second).filter(|_| lines > 2) else { return false };
    let Some(lefts) = numbered(first) else { return is_numbering(&rights) && has_unlike_costs(table, third, &rights) };

    let ends = [&lefts[..], &rights[..]].concat();
    let has_repeats = rows < lines && columns < lines;
    let are_numberings = is_numbering(&lefts) && is_numbering(&rights);
    let is_long = lines > SHORT_TABLE;
    let is_whole_grid = rows * columns == lines && has_repeats;
    let would_have_repeated_a_pair = lines * lines > CROWDED * rows * columns;
    let is_sorted = lefts.iter().zip(&rights).is_sorted() && rows < lines;
    is_whole_grid
        || would_have_repeated_a_pair
        || (is_sorted && (are_numberings || lines > SHORT_TABLE + 1))
        || (are_numberings && is_long && has_repeats)
        || ((is_long || are_numberings) && has_unlike_costs(table, third, &ends))
}

fn id(cell: &str) -> Option<u64> {
    Entry::parse(cell).whole()?.try_into().ok()
}

/// Whether the numbers are all those from 0 or 1 to their largest.
fn is_numbering(ids: &[u64]) -> bool {
    let different = FxHashSet::from_iter(ids);
    ids.iter().max().is_some_and(|&most| different.len() as u64 == most + u64::from(different.contains(&0)))
}

/// Whether most of the last column has fractions or signs, or lies well outside the range of the `ids`.
fn has_unlike_costs(table: &Table, column: usize, ids: &[u64]) -> bool {
    let least = ids.iter().min().copied().unwrap_or(0);
    let most = ids.iter().max().copied().unwrap_or(0);
    let is_unlike = |cell: &&str| match id(cell) {
        Some(cost) => cost / 2 > most || cost < least / 4,
        None => Kind::of(cell) == Kind::Number,
    };
    2 * table.column(column).filter(is_unlike).count() > table.rows.len()
}
