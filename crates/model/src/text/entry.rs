//! The cells of a matrix, and the numbers that they make up.

use super::Line;
use crate::{Phrase, Result, Values, phrase};

/// One cell of a matrix.
#[derive(Clone, Copy, PartialEq)]
pub enum Entry {
    Integer(i64),
    Float(f64),
    Forbidden,
    /// `nan`, or another mark for a value that is not known.
    Missing,
    MinusInfinity,
    OutOfRange,
    Word,
}

/// Which cells forbid a pair, besides those that always do.
#[derive(Clone, Copy, Default)]
pub struct Forbidding {
    pub missing: bool,
    pub minus_infinity: bool,
}

impl Entry {
    pub fn parse(field: &str) -> Self {
        if let Ok(integer) = field.parse() {
            return Self::Integer(integer);
        } else if let Some(size) = field.strip_prefix('−') {
            return Self::parse(&format!("-{size}"));
        }
        let is_integer = || field.trim_start_matches(['-', '+']).bytes().all(|byte| byte.is_ascii_digit());
        match field.parse::<f64>() {
            Ok(_) if is_integer() => Self::OutOfRange,
            Ok(value) if value.is_finite() => Self::Float(value),
            Ok(value) if value.is_nan() => Self::Missing,
            Ok(_) if field.bytes().any(|byte| byte.is_ascii_digit()) => Self::OutOfRange,
            Ok(value) if value > 0.0 => Self::Forbidden,
            Ok(_) => Self::MinusInfinity,
            Err(_) => match field {
                "" | "x" | "X" | "∞" => Self::Forbidden,
                "-∞" => Self::MinusInfinity,
                "NA" | "N/A" | "#N/A" | "<NA>" | "null" | "NULL" | "None" => Self::Missing,
                _ => Self::Word,
            },
        }
    }

    /// A number or `Forbidden`; or else what is wrong with the cell.
    pub fn as_cost(self, forbidding: Forbidding) -> std::result::Result<Self, Phrase> {
        match self {
            Self::Integer(_) | Self::Float(_) | Self::Forbidden => Ok(self),
            Self::Missing if forbidding.missing => Ok(Self::Forbidden),
            Self::MinusInfinity if forbidding.minus_infinity => Ok(Self::Forbidden),
            Self::Missing => Err(phrase!("is not a number; if it marks a forbidden pair, use --nan-forbids")),
            Self::MinusInfinity => {
                Err(phrase!("forbids a pair only with --maximize; otherwise write x, inf or an empty cell"))
            }
            Self::OutOfRange => Err(phrase!("is past the range of 64-bit numbers")),
            Self::Word => Err(phrase!("is not a number. Write a cost plainly, and x for a forbidden pair")),
        }
    }

    /// A field of a sparse format, where a forbidden pair is infinite.
    pub fn listed(line: Line, field: Option<&str>, forbidding: Forbidding) -> Result<Self> {
        let field = field.ok_or_else(|| line.error_at_end(phrase!("a value is missing")))?;
        let entry = match Self::parse(field) {
            // Fortran writes 1.5D+00.
            Self::Word => Self::parse(&field.replace(['D', 'd'], "e")),
            entry => entry,
        };
        entry
            .as_cost(forbidding)
            .map(Self::or_infinite)
            .map_err(|fault| line.error(field, Phrase::text(format!("{field} ")) + fault))
    }

    fn or_infinite(self) -> Self {
        if self == Self::Forbidden { Self::Float(f64::INFINITY) } else { self }
    }

    pub fn is_number(self) -> bool {
        matches!(self, Self::Integer(_) | Self::Float(_) | Self::OutOfRange)
    }

    /// The integer that the cell is exactly, however it is written.
    pub fn whole(self) -> Option<i64> {
        const EXACT: f64 = (1u64 << 53) as f64;
        match self {
            Self::Integer(value) => Some(value),
            Self::Float(value) if value.fract() == 0.0 && value.abs() < EXACT => Some(value as i64),
            _ => None,
        }
    }

    fn to_f64(self) -> f64 {
        match self {
            Self::Integer(value) => value as f64,
            Self::Float(value) => value,
            _ => 0.0,
        }
    }

    pub fn negated(self) -> Self {
        match self {
            Self::Integer(value) => value.checked_neg().map_or(Self::Float(-(value as f64)), Self::Integer),
            Self::Float(value) => Self::Float(-value),
            other => other,
        }
    }

    /// The sum of two numbers, unless it is out of range.
    pub fn plus(self, other: Self) -> Option<Self> {
        let a = self.to_f64();
        let b = other.to_f64();
        match self.whole().zip(other.whole()) {
            Some((a, b)) => a.checked_add(b).map(Self::Integer),
            None => ((a + b).is_finite() == (a.is_finite() && b.is_finite())).then_some(Self::Float(a + b)),
        }
    }
}

/// Numbers that stay exact integers until one has a fraction.
#[derive(Default)]
pub struct Numbers {
    integers: Vec<i64>,
    floats: Option<Vec<f64>>,
}

impl Numbers {
    /// Anything but a number counts as 0.
    pub fn push(&mut self, entry: Entry) {
        let integer = if entry.is_number() { entry.whole() } else { Some(0) };
        match (integer, &mut self.floats) {
            (Some(integer), None) => self.integers.push(integer),
            (_, Some(floats)) => floats.push(entry.to_f64()),
            (None, None) => {
                let earlier = std::mem::take(&mut self.integers).into_iter().map(|value| value as f64);
                self.floats.insert(earlier.collect()).push(entry.to_f64());
            }
        }
    }

    pub fn finish(self) -> Values {
        self.floats.map_or(Values::Wide(self.integers), Values::Float)
    }
}

/// Pairs with their costs, of which the forbidden ones are left out, so that they make no integer a float.
pub fn allowed_pairs(listed: impl Iterator<Item = ((u32, u32), Entry)>) -> (Vec<(u32, u32)>, Values) {
    let mut pairs = Vec::new();
    let mut values = Numbers::default();
    for (pair, cost) in listed.filter(|(_, cost)| cost.or_infinite() != Entry::Float(f64::INFINITY)) {
        pairs.push(pair);
        values.push(cost);
    }
    (pairs, values.finish())
}

/// Whether a cell is `#REF!`, `#DIV/0!`, `#N/A` or another mark of a formula that failed.
pub fn is_spreadsheet_error(cell: &str) -> bool {
    let Some(name) = cell.strip_prefix('#') else { return false };
    let is_code = |code: &str| code.chars().all(|symbol| symbol.is_uppercase() || matches!(symbol, '/' | '0'));
    matches!(name, "N/A" | "NV") || name.strip_suffix(['!', '?']).is_some_and(|code| code.len() > 2 && is_code(code))
}
