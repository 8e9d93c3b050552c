//! The cells that hold costs. All those of a table have one notation, and no two units.

use super::CostFormat;
use crate::Decimal;
use qipan_model::text::entry::{Entry, Forbidding};
use qipan_model::text::sheet::{Delimiter, Row};
use qipan_model::{Phrase, Result, phrase};

/// What the numbers so far have carried.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Unit {
    Unseen,
    Bare,
    Marked(char),
}

pub struct CostCells {
    decimal: Decimal,
    forbidding: Forbidding,
    unit: Unit,
}

impl CostCells {
    pub fn new<'s>(
        cells: impl Iterator<Item = (Row<'s>, &'s str)>,
        delimiter: Delimiter,
        format: CostFormat,
    ) -> Result<Self> {
        let decimal = Decimal::of(format.decimal, delimiter, cells)?;
        Ok(Self { decimal, forbidding: format.forbidding(), unit: Unit::Unseen })
    }

    /// A number or `Forbidden`; or else what is wrong with the cell.
    pub fn read(&mut self, cell: &str) -> std::result::Result<Entry, Phrase> {
        let (entry, mark) = self.decimal.read(cell);
        let unit = mark.map_or(Unit::Bare, Unit::Marked);
        if entry.is_number() && self.unit != unit {
            // A spreadsheet often shows the currency on a first row alone, but 5% is not 5.
            self.unit = match (self.unit, unit) {
                (Unit::Unseen, unit) => unit,
                (Unit::Bare, Unit::Marked(sign)) | (Unit::Marked(sign), Unit::Bare) if sign != '%' => {
                    Unit::Marked(sign)
                }
                _ => return Err(phrase!("has another unit than the costs before it")),
            };
        }
        entry.as_cost(self.forbidding)
    }
}

/// Whether a row could have numbers such as `1,200` or `9 000` that its delimiter has cut in two.
pub fn has_split_thousands(row: Row, delimiter: Delimiter) -> bool {
    let is_digits = |cell: &str| !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit());
    let has_spaced_commas = delimiter == Delimiter::Comma && row.line().text.contains(", ");
    let is_split = |(before, after): (&str, &str)| {
        let are_groups = after.len() == 3 && before.len() <= 3 && is_digits(after) && is_digits(before);
        let is_unspaced = before.as_ptr().addr() + before.len() + 1 == after.as_ptr().addr();
        are_groups && ((has_spaced_commas && is_unspaced) || (after.starts_with('0') && before.len() < 3))
    };
    matches!(delimiter, Delimiter::Comma | Delimiter::Spaces) && row.cells().zip(row.cells().skip(1)).any(is_split)
}
