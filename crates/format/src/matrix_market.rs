//! The Matrix Market exchange format, coordinate and array.

use rustc_hash::FxHashSet;

use qipan_model::text::entry::{Entry, Forbidding, allowed_pairs};
use qipan_model::text::{Line, lines};

use qipan_model::{CostReading, Costs, Error, Graph, Phrase, Result, counted, phrase};

const MARK: &[u8] = b"%matrixmarket";
/// How many bytes into a file the banner is looked for.
const MARK_REACH: usize = 512;
const MAX_UNLISTED: usize = 1 << 22;

pub struct Matrix {
    size: [usize; 2],
    is_array: bool,
    pairs: Vec<(u32, u32)>,
    /// Empty for a pattern. For a complex number, either part that is not 0.
    values: Vec<Entry>,
    /// Why the values are not costs, if they are not.
    not_costs: Option<Phrase>,
}

/// A misplaced or mistyped banner counts too. The entries below it would pass for a plain table.
pub fn has_banner(text: &str) -> bool {
    text.as_bytes().windows(MARK.len()).take(MARK_REACH).any(|window| window.eq_ignore_ascii_case(MARK))
}

/// Reads a position counted from 1.
pub fn position(line: Line, field: Option<&str>, size: usize) -> Result<u32> {
    let field = field.ok_or_else(|| line.error_at_end(phrase!("a number is missing")))?;
    let index = field.parse::<u32>().ok().filter(|&index| (1..=size).contains(&(index as usize)));
    index.map(|index| index - 1).ok_or_else(|| line.error(field, phrase!("expected a position from 1 to {size}", size)))
}

pub fn read(text: &str, forbidding: Forbidding) -> Result<Matrix> {
    let mut all = lines(text).filter(|line| !line.text.trim().is_empty());
    let banner = all.next().ok_or_else(|| Error::input(phrase!("the file is empty")))?;
    let lower = banner.text.to_lowercase();
    let words: Vec<&str> = lower.split_whitespace().collect();
    let [
        "%%matrixmarket" | "%matrixmarket",
        "matrix",
        layout @ ("coordinate" | "array"),
        field @ ("real" | "double" | "integer" | "unsigned-integer" | "complex" | "pattern"),
        symmetry @ ("general" | "symmetric" | "skew-symmetric" | "hermitian"),
    ] = words[..]
    else {
        return Err(banner.error(
            banner.text,
            phrase!("a Matrix Market file starts with: %%MatrixMarket matrix, then coordinate or array, then real, integer, complex or pattern, then general, symmetric, skew-symmetric or hermitian"),
        ));
    };
    let mut data = all.filter(|line| !line.text.trim_start().starts_with('%'));
    let head = data.next().ok_or_else(|| Error::input(phrase!("the line with the matrix's size is missing")))?;
    let is_array = layout == "array";
    let is_skew = symmetry == "skew-symmetric";
    let is_mirrored = symmetry != "general";
    let numbers: Option<Vec<usize>> = head.text.split_whitespace().map(|number| number.parse().ok()).collect();
    let (rows, columns, promised) = match numbers.as_deref() {
        Some(&[rows, columns]) if is_array && field != "pattern" => (rows, columns, None),
        Some(&[rows, columns, entries]) if !is_array => (rows, columns, Some(entries)),
        _ => {
            return Err(head.error(
                head.text,
                phrase!("expected the numbers of rows and columns and, for coordinates, of entries"),
            ));
        }
    };
    if is_mirrored && rows != columns {
        return Err(head.error(head.text, phrase!("a symmetric matrix must be square")));
    }
    Graph::new(rows, columns, Vec::new())?;

    let first_row = move |column: u32| if is_mirrored { column + u32::from(is_skew) } else { 0 };
    let mut places = (0..if rows == 0 { 0 } else { columns as u32 })
        .flat_map(|column| (first_row(column)..rows as u32).map(move |row| (row, column)));
    let mut matrix = Matrix {
        size: [rows, columns],
        is_array,
        pairs: Vec::new(),
        values: Vec::new(),
        not_costs: match field {
            "pattern" => Some(phrase!("a pattern matrix has no costs; for a matching, use graph match")),
            "complex" => Some(phrase!("complex numbers cannot be costs")),
            _ => None,
        },
    };
    let mut entries = 0;
    for line in data {
        let mut fields = line.text.split_whitespace();
        let (row, column) = match is_array {
            true => places
                .next()
                .ok_or_else(|| line.error(line.text, phrase!("there are more entries than the size allows")))?,
            false => (position(line, fields.next(), rows)?, position(line, fields.next(), columns)?),
        };
        let has_mirror = is_mirrored && row != column;
        matrix.pairs.extend([(row, column)].into_iter().chain(has_mirror.then_some((column, row))));
        if field != "pattern" {
            let mut entry = Entry::listed(line, fields.next(), forbidding)?;
            if field == "complex" {
                let imaginary = Entry::listed(line, fields.next(), forbidding)?;
                entry = if entry.whole() == Some(0) { imaginary } else { entry };
            }
            matrix.values.push(entry);
            matrix.values.extend(has_mirror.then(|| if is_skew { entry.negated() } else { entry }));
        }
        // Published patterns often keep their weights. The banner says that those mean nothing.
        let is_weight = |extra: &&str| field == "pattern" && Entry::parse(extra).is_number();
        if let Some(extra) = fields.find(|extra| !is_weight(extra)) {
            return Err(line.error(extra, phrase!("this entry has a field too many")));
        }
        entries += 1;
    }
    if promised.map_or_else(|| places.next().is_some(), |promised| promised != entries) {
        return Err(head.error(head.text, phrase!("this size does not fit the {entries} entries that follow", entries)));
    }
    if is_mirrored && lists_both_ways(&matrix.pairs) {
        let fault = phrase!("this symmetric matrix lists a pair in both triangles; keep one, or call it general");
        matrix.not_costs.get_or_insert(fault);
    }
    if is_array && is_skew {
        matrix.pairs.extend((0..rows as u32).map(|at| (at, at)));
        matrix.values.resize(matrix.pairs.len(), Entry::Integer(0));
    }
    Ok(matrix)
}

/// Whether a pair and its mirror image are both listed. In `pairs`, each listed one is followed by its image.
fn lists_both_ways(pairs: &[(u32, u32)]) -> bool {
    let listed = || pairs.iter().filter(|(row, column)| row != column).step_by(2);
    let upper: FxHashSet<(u32, u32)> = listed().copied().filter(|(row, column)| row < column).collect();
    listed().any(|&(row, column)| upper.contains(&(column, row)))
}

impl Matrix {
    /// Every listed coordinate is an edge, even one whose value is 0. An array lists all pairs, so there 0 means none.
    pub fn into_graph(mut self, is_undirected: bool) -> Result<Graph> {
        if self.is_array {
            let mut values = self.values.iter();
            self.pairs.retain(|_| values.next().is_some_and(|value| value.whole() != Some(0)));
        }
        match self.size {
            [rows, columns] if !is_undirected => Graph::new(rows, columns, self.pairs),
            [rows, columns] if rows == columns => Graph::undirected(rows, self.pairs),
            _ => Err(Error::input(phrase!("an undirected graph needs a square matrix"))),
        }
    }

    /// Entries for one pair are added up, as SciPy adds them.
    pub fn into_costs(self) -> Result<Costs> {
        // Each row takes memory, so the header alone must not decide how many there are.
        if self.size[0] > self.pairs.len() + MAX_UNLISTED {
            return Err(Error::limit(phrase!(
                "the matrix has {rows} rows but {pairs}; at most {max_unlisted} rows may be empty",
                rows = self.size[0],
                pairs = counted(self.pairs.len(), "pair"),
                max_unlisted = MAX_UNLISTED
            )));
        }
        if let Some(reason) = self.not_costs {
            return Err(Error::input(reason));
        }
        let mut order: Vec<usize> = (0..self.pairs.len()).collect();
        order.sort_by_key(|&entry| self.pairs[entry]);
        let mut summed = None;
        let mut sums = Vec::new();
        for entries in order.chunk_by(|&a, &b| self.pairs[a] == self.pairs[b]) {
            let pair = self.pairs[entries[0]];
            let place = || phrase!("row {row}, column {column}", row = pair.0 + 1, column = pair.1 + 1);
            summed = summed.or((entries.len() > 1).then_some(pair));
            let sum = entries[1..].iter().try_fold(self.values[entries[0]], |sum, &entry| sum.plus(self.values[entry]));
            sums.push(sum.ok_or_else(|| {
                Error::input(phrase!("the entries for {place} add up to more than 64 bits hold", place = place()))
            })?);
        }
        order.dedup_by_key(|entry| self.pairs[*entry]);
        let (pairs, values) = allowed_pairs(order.into_iter().map(|entry| self.pairs[entry]).zip(sums));
        let costs = Costs::sparse(self.size[0], self.size[1], &pairs, values)?;
        Ok(costs.read_as(CostReading { summed, ..CostReading::default() }))
    }
}
