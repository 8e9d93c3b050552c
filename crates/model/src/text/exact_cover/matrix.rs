//! An exact cover problem as a matrix of 0s and 1s, with an option in each row. Every column is a primary item.

use crate::text::frame::Frame;
use crate::text::notation::bit;
use crate::text::sheet::{Delimiter, Row, Sheet};
use crate::{Error, ExactCover, Groups, Result, phrase};

pub fn read(sheet: &Sheet) -> Result<ExactCover> {
    let is_comment =
        |row: &Row| row.is_comment() || (sheet.delimiter != Delimiter::Bar && row.cell(0).starts_with('|'));
    let all: Vec<Row> = sheet.rows().filter(|row| !row.is_blank() && !is_comment(row)).collect();
    let (first, below) = all.split_first().ok_or_else(|| Error::input(phrase!("the matrix has no rows")))?;
    let width = below.last().and_then(|&last| bits(last.filled().collect())).map(|bits| bits.len());
    let has_sizes = width.is_some_and(|width| first.sizes() == Some(vec![below.len(), width]));
    let frame = if has_sizes { Frame::none(below) } else { Frame::of(&all, |cell| bit(cell).is_some()) };

    let mut options = Groups::default();
    let mut width = frame.header.map(|header| header.row.extent().end + header.shift - frame.first_column);
    for &row in frame.rows {
        let bits = bits(frame.cells(row).collect()).filter(|bits| bits.len() == *width.get_or_insert(bits.len()));
        let bits = bits.ok_or_else(|| row.error(0, phrase!("a matrix has only 0s and 1s, and as many in each row")))?;
        options.push(bits.into_iter().zip(0..).filter(|&(is_set, _)| is_set).map(|(_, item)| (item, 0)));
    }
    let name = |item: usize| match frame.header {
        Some(header) => header.above(frame.first_column + item).into(),
        None => (item + 1).to_string(),
    };
    let items: Vec<String> = (0..width.unwrap_or(0)).map(name).collect();
    let items: Vec<&str> = items.iter().map(String::as_str).collect();
    Ok(ExactCover { options, ..ExactCover::new(&items, &[])? })
}

/// A row's bits, packed or each in its own cell.
fn bits(cells: Vec<&str>) -> Option<Vec<bool>> {
    match cells[..] {
        [packed] if packed.bytes().all(|byte| byte.is_ascii_digit()) => packed.matches(|_| true).map(bit).collect(),
        _ => cells.into_iter().map(bit).collect(),
    }
}
