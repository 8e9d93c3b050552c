//! Which of a table's columns are names. From the left a table has indices, then names, then costs, then remarks.

use super::CostFormat;
use super::layout::{Table, no_numbers};
use super::patterns::ids;
use qipan_model::text::doubt::Doubt;
use qipan_model::text::headings::is_unnamed;
use qipan_model::text::names::count_distinct;
use qipan_model::text::notation::{is_attributes, is_word};
use qipan_model::text::sheet::Row;
use qipan_model::{Result, phrase};

/// After any indices: a name, and two more columns such as a number and a team.
const MAX_LEADING_COLUMNS: usize = 3;

/// Moves the columns of names out of the costs, and drops indices and further text.
pub fn find_names(table: &mut Table, format: CostFormat) -> Result<()> {
    let width = table.cost_columns.len();
    let is_index = |&&column: &&usize| table.heading(column).is_some_and(is_unnamed);
    let index_count = table.cost_columns[..width - 1].iter().take_while(is_index).count();
    let remark_count = table.cost_columns[1..].iter().rev().take_while(|&&column| is_remark(table, column)).count();
    let remarks = table.cost_columns.split_off(width - remark_count);

    let before_pairs = if table.cost_columns.len() == 3 && format.pairs { 0 } else { index_count };
    match table.cost_columns.get(before_pairs..) {
        Some(&[left, right, cost]) if format.pairs || (!format.says_matrix() && are_pairs(table, right, cost)) => {
            table.name_columns = vec![left, right];
            table.cost_columns = vec![cost];
        }
        _ if format.pairs => {
            return Err(table.rows[0].error(0, phrase!("a list of pairs has a row, a column and a cost on each line")));
        }
        _ => find_labels(table, index_count, &remarks, format)?,
    }
    table.skipped.columns += width - table.cost_columns.len() - table.name_columns.len();
    Ok(())
}

/// Whether a column is words, and not costs that are mistyped.
fn is_remark(table: &Table, column: usize) -> bool {
    let has_digits = table.column(column).any(|cell| cell.starts_with(|first: char| first.is_ascii_digit()));
    let has_letters = || table.column(column).any(|cell| cell.starts_with(char::is_alphabetic));
    table.rows.len() > 1 && !has_digits && table.is_text(column) && has_letters()
}

fn are_pairs(table: &Table, right: usize, cost: usize) -> bool {
    table.is_text(right) || table.column(cost).all(is_attributes)
}

fn has_no_repeats(table: &Table, column: usize) -> bool {
    count_distinct(table.column(column).filter(|cell| !cell.is_empty())) == table.rows.len()
}

/// For a matrix. Everything up to its last leading column of text is no cost.
fn find_labels(table: &mut Table, index_count: usize, remarks: &[usize], format: CostFormat) -> Result<()> {
    let columns = table.cost_columns.clone();
    let candidates = &columns[..(columns.len() - 1).min(index_count + MAX_LEADING_COLUMNS)];
    let texts: Vec<usize> = candidates.iter().copied().filter(|&column| table.is_text(column)).collect();
    let is_first_labels = format.says_row_labels() || candidates.first().is_some_and(|&first| is_marked(table, first));
    let up_to_last_text = candidates.iter().rposition(|column| texts.contains(column)).map_or(0, |last| last + 1);
    let leading_count = up_to_last_text.max(index_count).max(is_first_labels.into());
    let (leading, costs) = columns.split_at_checked(leading_count).ok_or_else(no_numbers)?;
    if costs.is_empty() {
        return Err(no_numbers());
    }

    let is_text_or_id = |column: &usize| texts.contains(column) || has_no_repeats(table, *column);
    let has_one_name = texts.len() <= 1 && leading[index_count..].iter().all(is_text_or_id);
    let could_be_pairs = costs.len() == 1 && texts.len() + remarks.len() > 1;
    if (could_be_pairs || !has_one_name) && !format.says_row_labels() {
        return Err(Doubt::about_rows(phrase!("several columns could be names"), table.lines())
            .reading("--row-labels", phrase!("each line is a row of a matrix, which its first column labels"))
            .advice(phrase!("For a list of pairs, keep three columns: the row, the column and the cost."))
            .error());
    }
    let label = if format.says_row_labels() && index_count == 0 { leading.first() } else { texts.first() };
    let label = label.or(leading.last()).or(remarks.iter().find(|&&column| has_no_repeats(table, column)));
    table.name_columns.extend(label);
    table.cost_columns = costs.to_vec();
    Ok(())
}

/// Whether a first column of numbers has a mark that only labels have.
fn is_marked(table: &Table, first: usize) -> bool {
    let last = table.cost_columns[table.cost_columns.len() - 1];
    let numbered_headings = || ids(table.cost_columns[1..].iter().filter_map(|&column| table.heading(column)));
    let is_pivot_index = table.heading(first).is_some_and(is_word) && numbered_headings().is_some();
    let last_label = table.rows[table.rows.len() - 1].cell(first);
    let ends_in_totals = is_word(last_label) && table.heading(last) == Some(last_label);

    let is_quoted = |row: &Row| row.is_quoted(first) && !row.is_quoted(last);
    let is_from_r = table.rows.iter().all(is_quoted) && ids(table.column(first)).is_some();
    let is_bullet = |row: &Row| row.cell(first).ends_with('.') && !row.cell(last).contains('.');
    is_pivot_index || ends_in_totals || is_from_r || table.rows.iter().all(is_bullet)
}
