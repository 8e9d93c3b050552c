//! A table with a line for each allowed pair: its row, its column and its cost.

use rustc_hash::FxHashSet;

use super::CostFormat;
use super::cells::CostCells;
use super::layout::Table;
use super::sizes::PairCounts;
use qipan_model::text::doubt::Doubt;
use qipan_model::text::entry::allowed_pairs;
use qipan_model::text::names::{self, Names};
use qipan_model::{CostLayout, CostReading, Costs, Hand, Phrase, Result, phrase};

pub fn read(table: &Table, numbered: Option<PairCounts>, format: CostFormat) -> Result<Costs> {
    let cost_column = table.cost_columns[0];
    let fields = table.rows.iter().map(|&row| (row, row.cell(cost_column)));
    let mut reader = CostCells::new(fields.clone(), table.sheet.delimiter, format)?;
    let mut sides = Hand::BOTH.map(|_| Names::new(format.ignore_case));
    let mut seen = FxHashSet::default();
    let mut listed = Vec::new();
    for (row, field) in fields {
        let [left, right] = [names::end(row, table.name_columns[0])?, names::end(row, table.name_columns[1])?];
        if left.is_empty() || right.is_empty() {
            return Err(row.error(0, phrase!("a list of pairs has a row, a column and a cost on each line")));
        }
        let fault = |reason: Phrase| row.error(cost_column, phrase!("the cost {field:?} {reason}", field, reason));
        let cost = reader.read(field).map_err(fault)?;
        let pair = (sides[0].number(left), sides[1].number(right));
        if !seen.insert(pair) {
            return Err(row.error(0, phrase!("this pair is listed twice; give it one cost")));
        }
        listed.push((pair, cost));
    }
    sides.iter().try_for_each(|side| side.refuse_lookalikes(&table.rows))?;
    match numbered {
        Some(numbered) => names::complete(&mut sides, numbered.sides, numbered.line)?,
        None if format.bipartite => {}
        None => refuse_one_side(table, &sides, &seen)?,
    }

    let [rows, columns] = sides.map(|side| side.list);
    let (pairs, values) = allowed_pairs(listed.into_iter());
    let costs = Costs::sparse(rows.len(), columns.len(), &pairs, values)?;
    let layout = CostLayout::Pairs { header: table.header.is_some() };
    let reading = CostReading { layout, skipped: table.skipped, summed: None };
    Ok(costs.labelled(Hand::Left, rows)?.labelled(Hand::Right, columns)?.read_as(reading))
}

/// A name at both ends could be one vertex of a weighted graph. It is not if a pair joins it to itself, or if a pair
/// is also listed backwards, since an edge is listed once.
fn refuse_one_side(table: &Table, [left, right]: &[Names; 2], pairs: &FxHashSet<(u32, u32)>) -> Result<()> {
    let Some(name) = left.shared_with(right) else { return Ok(()) };
    let is_reversed = |&(row, column): &(u32, u32)| {
        let reversed = left.find(&right.list[column as usize]).zip(right.find(&left.list[row as usize]));
        reversed.is_some_and(|reversed| pairs.contains(&reversed))
    };
    if pairs.iter().any(is_reversed) {
        return Ok(());
    }
    let uses = names::first_uses(&table.rows, [(table.name_columns[0], name), (table.name_columns[1], name)]);
    Err(Doubt::about_rows(phrase!("{name:?} is at both ends of pairs: is there one side or two?", name), uses)
        .reading("--bipartite", phrase!("it names a row and also a column"))
        .advice(phrase!("If it is one vertex, this is not an assignment: a row is always paired with a column."))
        .error())
}
