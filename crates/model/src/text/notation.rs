//! Numbers as spreadsheets show them: with a decimal point or comma, groups of thousands, and a currency or `%`.
//!
//! A table has one notation. A number such as `1,234` that reads in both is a doubt until another settles it.

use std::str::FromStr;

use super::doubt::Doubt;
use super::entry::Entry;
use super::sheet::{Delimiter, Row};
use crate::{Error, Result, choose, phrase};

const UNITS: [char; 10] = ['$', '£', '¥', '￥', '€', '₹', '₩', '₽', '元', '%'];
/// Where these are used, a comma groups thousands.
const POINTED_UNITS: [char; 5] = ['$', '£', '¥', '￥', '元'];
/// These group thousands in either notation.
const GROUPING: [char; 4] = ['\u{a0}', '\u{202f}', '\'', '’'];

/// The mark before a number's fraction. The other one groups thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decimal {
    /// As in `1,234.5`.
    Point,
    /// As in `1.234,5`.
    Comma,
}

impl FromStr for Decimal {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        let marks = [("point", Self::Point), ("comma", Self::Comma), (".", Self::Point), (",", Self::Comma)];
        choose(word, phrase!("a decimal mark"), &marks)
    }
}

/// What a cell is, in any notation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Empty,
    Number,
    /// `x`, `inf` or `NA`: a cost among costs, and a name among names.
    Mark,
    Word,
}

pub fn is_number(cell: &str) -> bool {
    Kind::of(cell) == Kind::Number
}

pub fn is_word(cell: &str) -> bool {
    Kind::of(cell) == Kind::Word
}

impl Kind {
    pub fn of(cell: &str) -> Self {
        let is_number = |decimal: Decimal| decimal.read(cell).0.is_number();
        match Entry::parse(cell) {
            _ if cell.is_empty() => Self::Empty,
            entry if entry.is_number() => Self::Number,
            Entry::Word if is_number(Decimal::Point) || is_number(Decimal::Comma) => Self::Number,
            Entry::Word => Self::Word,
            _ => Self::Mark,
        }
    }

    pub fn is_value(self) -> bool {
        matches!(self, Self::Number | Self::Mark)
    }
}

impl Decimal {
    /// The notation of these cells, unless it is `given`.
    pub fn of<'s>(
        given: Option<Self>,
        delimiter: Delimiter,
        cells: impl Iterator<Item = (Row<'s>, &'s str)>,
    ) -> Result<Self> {
        if let Some(given) = given {
            return Ok(given);
        }
        let mut doubtful = None;
        let mut has_bare_numbers = false;
        for (row, cell) in cells {
            if is_attributes(cell) {
                return Ok(Self::Point);
            } else if !cell.bytes().any(|byte| byte == b'.' || byte == b',') {
                has_bare_numbers = has_bare_numbers || Kind::of(cell) == Kind::Number;
                continue;
            }
            match [Self::Point, Self::Comma].map(|decimal| decimal.read(cell).0.is_number()) {
                [true, false] => return Ok(Self::Point),
                [false, true] => return Ok(Self::Comma),
                [true, true] if doubtful.is_none() || cell.contains(',') => doubtful = Some((row, cell)),
                _ => {}
            }
        }
        // `1.200` means 1200 only in a spreadsheet's export, which then splits cells at semicolons or tabs. Between
        // spaces it is suspect beside a bare `900`, since a program would have written `900.000`.
        let may_group_with_points = match delimiter {
            Delimiter::Comma => false,
            Delimiter::Semicolon | Delimiter::Tab => true,
            Delimiter::Spaces | Delimiter::Bar => has_bare_numbers,
        };
        match doubtful {
            Some((row, cell)) if cell.contains(',') || may_group_with_points => Err(Doubt::about_rows(
                phrase!("{cell} could have a decimal mark or a thousands separator", cell),
                [row],
            )
            .reading("--decimal point", phrase!("a point comes before a fraction, as in 1,234.5"))
            .reading("--decimal comma", phrase!("a comma does, as in 1.234,5"))
            .error()),
            _ => Ok(Self::Point),
        }
    }

    /// A cell's entry, and its currency or `%` if it has one.
    pub fn read(self, cell: &str) -> (Entry, Option<char>) {
        let plain = Entry::parse(cell);
        if plain != Entry::Word && (self == Self::Point || !cell.contains('.')) {
            return (plain, None);
        }
        let cell = weight_in(cell).unwrap_or(cell);
        let (sign, size) = cell.strip_prefix(['-', '−']).map_or(("", cell), |size| ("-", size));
        let unit = [size.chars().next(), size.chars().next_back()].into_iter().flatten().find(|at| UNITS.contains(at));
        let size = unit.and_then(|unit| size.strip_prefix(unit).or(size.strip_suffix(unit))).unwrap_or(size);
        let is_foreign = self == Self::Comma && unit.is_some_and(|unit| POINTED_UNITS.contains(&unit));
        let digits = self.ungrouped(size.trim()).filter(|_| !is_foreign);
        let entry = digits.map(|digits| Entry::parse(&format!("{sign}{digits}")));
        (entry.filter(|entry| entry.is_number()).unwrap_or(Entry::Word), unit)
    }

    /// With a decimal point, and no groups.
    fn ungrouped(self, number: &str) -> Option<String> {
        let (decimal, other) = if self == Self::Point { ('.', ',') } else { (',', '.') };
        let (whole, fraction) = number.split_once(decimal).map_or((number, None), |parts| (parts.0, Some(parts.1)));
        let groups: Vec<&str> = whole.split(|symbol| symbol == other || GROUPING.contains(&symbol)).collect();
        let has_digits = |group: &str| group.bytes().all(|byte| byte.is_ascii_digit());
        let is_grouped = match groups[..] {
            [first, ref others @ ..] if !others.is_empty() => {
                let leads = (1..=3).contains(&first.len()) && !first.starts_with('0');
                leads && others.iter().all(|group| group.len() == 3 && has_digits(group))
            }
            _ => true,
        };
        is_grouped.then(|| groups.concat() + &fraction.map(|fraction| format!(".{fraction}")).unwrap_or_default())
    }
}

/// Whether a cell is an edge's attributes, as NetworkX writes them.
pub fn is_attributes(cell: &str) -> bool {
    cell == "{}" || (cell.starts_with("{'") && cell.ends_with('}'))
}

/// The weight in `{'weight': 3}` or `{'weight': np.int64(3)}`.
fn weight_in(attributes: &str) -> Option<&str> {
    let value = attributes.strip_prefix('{')?.split_once("'weight':")?.1.split([',', '}']).next()?.trim();
    Some(value.split_once('(').and_then(|(_, wrapped)| wrapped.strip_suffix(')')).unwrap_or(value))
}

/// A 0 or a 1, however a program writes it: `1.0`, `1e+00`, `TRUE`.
pub fn bit(cell: &str) -> Option<bool> {
    match Entry::parse(cell).whole() {
        Some(number @ (0 | 1)) => Some(number == 1),
        _ => cell.to_ascii_lowercase().parse().ok(),
    }
}
