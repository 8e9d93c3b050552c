//! The Matrix Market exchange format, coordinate and array.

use super::costs::{Entry, Numbers};
use super::{Line, lines};
use crate::model::{Costs, Error, Graph, Result, counted};

const MARK: &[u8] = b"%matrixmarket";
/// How many bytes into a file the banner is looked for.
const MARK_REACH: usize = 512;
const MAX_UNLISTED: usize = 1 << 22;

pub struct Matrix {
    size: [usize; 2],
    is_array: bool,
    pairs: Vec<(u32, u32)>,
    /// `None` for a pattern.
    values: Option<Numbers>,
}

/// A misplaced or mistyped banner counts too. The entries below it would pass for a plain table.
pub fn has_banner(text: &str) -> bool {
    text.as_bytes().windows(MARK.len()).take(MARK_REACH).any(|window| window.eq_ignore_ascii_case(MARK))
}

/// Reads a position counted from 1.
pub fn position(line: Line, field: Option<&str>, size: usize) -> Result<u32> {
    let field = field.ok_or_else(|| line.error_at_end("a number is missing"))?;
    let index = field.parse::<u32>().ok().filter(|&index| (1..=size).contains(&(index as usize)));
    index.map(|index| index - 1).ok_or_else(|| line.error(field, format!("expected a position from 1 to {size}")))
}

pub fn read(text: &str) -> Result<Matrix> {
    let mut all = lines(text).filter(|line| !line.text.trim().is_empty());
    let banner = all.next().ok_or_else(|| Error::input("the file is empty"))?;
    let lower = banner.text.to_lowercase();
    let words: Vec<&str> = lower.split_whitespace().collect();
    let [
        "%%matrixmarket" | "%matrixmarket",
        "matrix",
        layout @ ("coordinate" | "array"),
        field @ ("real" | "double" | "integer" | "pattern"),
        symmetry @ ("general" | "symmetric" | "skew-symmetric"),
    ] = words[..]
    else {
        return Err(banner.error(
            banner.text,
            "a Matrix Market file starts with: %%MatrixMarket matrix, then coordinate or array, then real, integer or pattern, then general, symmetric or skew-symmetric",
        ));
    };
    let mut data = all.filter(|line| !line.text.trim_start().starts_with('%'));
    let head = data.next().ok_or_else(|| Error::input("the line with the matrix's size is missing"))?;
    let (is_array, is_skew, is_mirrored) = (layout == "array", symmetry == "skew-symmetric", symmetry != "general");
    let numbers: Option<Vec<usize>> = head.text.split_whitespace().map(|number| number.parse().ok()).collect();
    let (rows, columns, promised) = match numbers.as_deref() {
        Some(&[rows, columns]) if is_array && field != "pattern" => (rows, columns, None),
        Some(&[rows, columns, entries]) if !is_array => (rows, columns, Some(entries)),
        _ => {
            return Err(
                head.error(head.text, "expected the numbers of rows and columns and, for coordinates, of entries")
            );
        }
    };
    if is_mirrored && rows != columns {
        return Err(head.error(head.text, "a symmetric matrix must be square"));
    }
    Graph::new(rows, columns, Vec::new())?;

    let first_row = move |column: u32| if is_mirrored { column + u32::from(is_skew) } else { 0 };
    let mut places = (0..if rows == 0 { 0 } else { columns as u32 })
        .flat_map(|column| (first_row(column)..rows as u32).map(move |row| (row, column)));
    let mut matrix = Matrix {
        size: [rows, columns],
        is_array,
        pairs: Vec::new(),
        values: (field != "pattern").then(Numbers::default),
    };
    let mut entries = 0;
    for line in data {
        let mut fields = line.text.split_whitespace();
        let (row, column) = match is_array {
            true => {
                places.next().ok_or_else(|| line.error(line.text, "there are more entries than the size allows"))?
            }
            false => (position(line, fields.next(), rows)?, position(line, fields.next(), columns)?),
        };
        let has_mirror = is_mirrored && row != column;
        matrix.pairs.extend([(row, column)].into_iter().chain(has_mirror.then_some((column, row))));
        if let Some(values) = &mut matrix.values {
            let entry = Entry::number(line, fields.next())?;
            values.push(entry);
            has_mirror.then(|| values.push(if is_skew { entry.negated() } else { entry }));
        }
        if let Some(extra) = fields.next() {
            return Err(line.error(extra, "this entry has a field too many"));
        }
        entries += 1;
    }
    if promised.map_or_else(|| places.next().is_some(), |promised| promised != entries) {
        return Err(head.error(head.text, format!("this size does not fit the {entries} entries that follow")));
    }
    if is_array && is_skew {
        matrix.pairs.extend((0..rows as u32).map(|at| (at, at)));
        matrix.values.iter_mut().for_each(|values| (0..rows).for_each(|_| values.push(Entry::Integer(0))));
    }
    Ok(matrix)
}

impl Matrix {
    /// Every listed coordinate is an edge, even one whose value is 0. An array lists all pairs, so there 0 means none.
    pub fn into_graph(mut self) -> Result<Graph> {
        if let Some(values) = self.values.filter(|_| self.is_array) {
            let (values, mut index) = (values.finish(), 0..);
            self.pairs.retain(|_| index.next().is_some_and(|index| values.get(index).to_f64() != 0.0));
        }
        Graph::new(self.size[0], self.size[1], self.pairs)
    }

    pub fn into_costs(self) -> Result<Costs> {
        // Each row takes memory, so the header alone must not decide how many there are.
        if self.size[0] > self.pairs.len() + MAX_UNLISTED {
            return Err(Error::limit(format!(
                "the matrix has {} rows but {}; at most {MAX_UNLISTED} rows may be empty",
                self.size[0],
                counted(self.pairs.len(), "pair")
            )));
        }
        let values = self
            .values
            .ok_or_else(|| Error::input("a pattern matrix has no costs; for a matching, use graph match"))?;
        Costs::sparse(self.size[0], self.size[1], &self.pairs, values.finish())
    }
}
