//! Expressions whose names and types have been checked, and their values.
//!
//! A condition is 0 or 1. A list is never built: indexing and choosing lead to one that was written
//! out, and only the items that are needed are worked out.

use super::syntax::{Arithmetic, Comparison};
use crate::{Coordinate, Phrase, Position, phrase};

/// What an expression can see.
#[derive(Clone, Copy, Default)]
pub struct Cells<'a> {
    /// By slot. Where there is no open cell, -1.
    pub colours: &'a [i16],
    /// The first slot that `sum` and `count` are over, and the one past the last.
    pub counted: (usize, usize),
    pub variables: &'a [i64],
    /// In place of the colours: how many cells have each.
    pub counts: Option<&'a [i64]>,
    pub position: Option<&'a Position>,
}

impl Cells<'_> {
    fn counted(&self) -> impl Iterator<Item = i64> {
        self.colours[self.counted.0..self.counted.1].iter().map(|&colour| i64::from(colour)).filter(|&own| own >= 0)
    }

    fn count(&self, colour: i64) -> i64 {
        match self.counts {
            Some(counts) => usize::try_from(colour).ok().and_then(|colour| counts.get(colour)).copied().unwrap_or(0),
            None => self.counted().filter(|&own| own == colour).count() as i64,
        }
    }
}

/// A way to make one number of many.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fold {
    Sum,
    Min,
    Max,
    All,
    Any,
    FirstNonzero,
    /// How many different numbers there are, beside its neutral one.
    Distinct,
    /// The one at this place in ascending order.
    Rank(usize),
}

#[derive(Clone)]
pub enum Term {
    Constant(i64),
    Variable(usize),
    Coordinate(Coordinate),
    /// The colour in a slot.
    Colour(usize),
    /// These three, and `Count`, are over the counted cells.
    Sum,
    Distinct,
    Size,
    Fold(Fold, Vec<Term>),
    Abs(Box<Term>),
    IsPrime(Box<Term>),
    Count(Box<Term>),
    /// A row and a column in a block of this many columns.
    At(Box<[Term; 2]>, usize),
    List(Vec<Term>),
    Index(Box<[Term; 2]>),
    Choose(Box<[Term; 3]>),
    And(Box<[Term; 2]>),
    Or(Box<[Term; 2]>),
    Arithmetic(Arithmetic, Box<[Term; 2]>),
    Compare(Comparison, Box<[Term; 2]>),
    /// Equality of lists that are nested this deep.
    Same(Box<[Term; 2]>, usize),
    /// Whether a list holds an item that is nested this deep.
    In(Box<[Term; 2]>, usize),
}

/// Why a term has no value.
#[derive(Clone, Copy)]
pub enum Undefined {
    Overflow,
    DivisionByZero,
    NegativePower,
    OutsideBlock,
    OutsideList,
}

impl Undefined {
    pub fn words(self) -> Phrase {
        match self {
            Self::Overflow => phrase!("a number is past the range of 64-bit integers"),
            Self::DivisionByZero => phrase!("it divides by 0"),
            Self::NegativePower => phrase!("a power is negative"),
            Self::OutsideBlock => phrase!("at() names a cell outside the block; rows and columns count from 0"),
            Self::OutsideList => phrase!("an index is outside its list; items count from 0"),
        }
    }
}

type Value<T = i64> = Result<T, Undefined>;

impl Term {
    pub fn value(&self, cells: &Cells) -> Value {
        Ok(match self {
            Self::Constant(value) => *value,
            Self::Variable(number) => cells.variables[*number],
            Self::Coordinate(coordinate) => cells.position.map_or(0, |position| position.get(*coordinate)),
            Self::Colour(slot) => cells.colours[*slot].into(),
            Self::Sum => cells.counted().sum(),
            Self::Distinct => Fold::Distinct.of(cells.counted().map(Ok))?,
            Self::Size => cells.counted().count() as i64,
            Self::Fold(fold, items) => fold.of(items.iter().map(|item| item.value(cells)))?,
            Self::Abs(inner) => inner.value(cells)?.checked_abs().ok_or(Undefined::Overflow)?,
            Self::IsPrime(inner) => u64::try_from(inner.value(cells)?).is_ok_and(primal_check::miller_rabin).into(),
            Self::Count(colour) => cells.count(colour.value(cells)?),
            Self::At(place, columns) => colour_at(cells, place[0].value(cells)?, place[1].value(cells)?, *columns)?,
            Self::Index(_) | Self::Choose(_) => self.selected(cells)?.value(cells)?,
            Self::And(sides) => either_gives(0, sides, cells)?,
            Self::Or(sides) => either_gives(1, sides, cells)?,
            Self::Arithmetic(operator, sides) => operator.apply(sides[0].value(cells)?, sides[1].value(cells)?)?,
            Self::Compare(operator, sides) => operator.holds(sides[0].value(cells)?, sides[1].value(cells)?).into(),
            Self::Same(sides, depth) => sides[0].equals(&sides[1], *depth, cells)?.into(),
            Self::In(sides, depth) => {
                for item in sides[1].items(cells)? {
                    if sides[0].equals(item, *depth, cells)? {
                        return Ok(1);
                    }
                }
                0
            }
            Self::List(_) => unreachable!("typing lets no list stand where a number is needed"),
        })
    }

    pub fn inner(&self) -> &[Self] {
        match self {
            Self::Constant(_) | Self::Variable(_) | Self::Coordinate(_) | Self::Colour(_) => &[],
            Self::Sum | Self::Distinct | Self::Size => &[],
            Self::Count(inner) | Self::Abs(inner) | Self::IsPrime(inner) => std::slice::from_ref(inner),
            Self::List(items) | Self::Fold(_, items) => items,
            Self::Choose(parts) => &parts[..],
            Self::At(pair, _) | Self::Same(pair, _) | Self::In(pair, _) => &pair[..],
            Self::Index(pair) | Self::And(pair) | Self::Or(pair) => &pair[..],
            Self::Arithmetic(_, pair) | Self::Compare(_, pair) => &pair[..],
        }
    }

    /// This term and all those inside it.
    pub fn parts(&self) -> Vec<&Self> {
        let mut parts = vec![self];
        let mut opened = 0;
        while let Some(part) = parts.get(opened) {
            parts.extend(part.inner());
            opened += 1;
        }
        parts
    }

    pub fn depth(&self) -> usize {
        1 + self.inner().iter().map(Self::depth).max().unwrap_or(0)
    }

    /// A number's or a condition's value, if it reads nothing.
    pub fn constant(&self) -> Option<i64> {
        let reads = |term: &&Self| match term {
            Self::Constant(_) | Self::List(_) | Self::Fold(..) => false,
            Self::Count(_) | Self::At(..) => true,
            other => other.inner().is_empty(),
        };
        if self.parts().iter().any(reads) { None } else { self.value(&Cells::default()).ok() }
    }

    /// Whether it may have no value, other than by overflow.
    pub fn may_fail(&self) -> bool {
        self.parts().iter().any(|part| match part {
            Self::Arithmetic(Arithmetic::Add | Arithmetic::Subtract | Arithmetic::Multiply, _) => false,
            Self::Arithmetic(..) | Self::Index(_) | Self::At(..) => true,
            _ => false,
        })
    }

    /// The conditions that `&&` and `all` join. One that may have no value stays with those that may guard it.
    pub fn conjuncts(self) -> Vec<Self> {
        let is_guarded = self.may_fail();
        match self {
            Self::And(sides) if !is_guarded => (*sides).into_iter().flat_map(Self::conjuncts).collect(),
            Self::Fold(Fold::All, items) if !is_guarded => items.into_iter().flat_map(Self::conjuncts).collect(),
            whole => vec![whole],
        }
    }

    /// The term that an index or a choice leads to.
    fn selected(&self, cells: &Cells) -> Value<&Self> {
        match self {
            Self::Index(parts) => {
                let index = usize::try_from(parts[1].value(cells)?).map_err(|_| Undefined::OutsideList)?;
                parts[0].items(cells)?.get(index).ok_or(Undefined::OutsideList)?.selected(cells)
            }
            Self::Choose(parts) => parts[if parts[0].value(cells)? != 0 { 1 } else { 2 }].selected(cells),
            _ => Ok(self),
        }
    }

    fn items(&self, cells: &Cells) -> Value<&[Self]> {
        match self.selected(cells)? {
            Self::List(items) => Ok(items),
            _ => unreachable!("typing lets only a list be indexed or searched"),
        }
    }

    fn equals(&self, other: &Self, depth: usize, cells: &Cells) -> Value<bool> {
        if depth == 0 {
            return Ok(self.value(cells)? == other.value(cells)?);
        }
        let own = self.items(cells)?;
        let others = other.items(cells)?;
        for (item, other) in own.iter().zip(others) {
            if !item.equals(other, depth - 1, cells)? {
                return Ok(false);
            }
        }
        Ok(own.len() == others.len())
    }
}

fn colour_at(cells: &Cells, row: i64, column: i64, columns: usize) -> Value {
    let is_inside = (0..columns as i64).contains(&column) && (0..cells.colours.len() as i64).contains(&row);
    let colour = is_inside.then(|| cells.colours.get(row as usize * columns + column as usize)).flatten();
    colour.map(|&colour| colour.into()).ok_or(Undefined::OutsideBlock)
}

/// `&&` and `||`. Either side can decide, even if the other has no value.
fn either_gives(decisive: i64, [left, right]: &[Term; 2], cells: &Cells) -> Value {
    match left.value(cells) {
        Ok(value) if value == decisive => Ok(decisive),
        Ok(_) => right.value(cells),
        Err(undefined) => right.value(cells).ok().filter(|&value| value == decisive).ok_or(undefined),
    }
}

impl Fold {
    /// The item that changes nothing.
    pub fn neutral(self) -> i64 {
        match self {
            Self::Sum | Self::Any | Self::FirstNonzero => 0,
            Self::All => 1,
            Self::Min | Self::Rank(_) => i64::MAX,
            Self::Max | Self::Distinct => i64::MIN,
        }
    }

    /// It stops at the first item that decides.
    pub fn of(self, items: impl Iterator<Item = Value>) -> Value {
        let mut result = self.neutral();
        let mut seen = Vec::new();
        for item in items {
            let item = item?;
            match self {
                Self::Sum => result = Arithmetic::Add.apply(result, item)?,
                Self::Min => result = result.min(item),
                Self::Max => result = result.max(item),
                Self::All | Self::Any | Self::FirstNonzero if item != result => return Ok(item),
                Self::Distinct if item != result && !seen.contains(&item) => seen.push(item),
                Self::Rank(_) => seen.push(item),
                _ => {}
            }
        }
        Ok(match self {
            Self::Distinct => seen.len() as i64,
            Self::Rank(place) => *seen.select_nth_unstable(place).1,
            _ => result,
        })
    }
}

impl Arithmetic {
    /// Division rounds towards zero, so a remainder has the sign of `left`.
    #[inline]
    pub fn apply(self, left: i64, right: i64) -> Value {
        match self {
            Self::Divide | Self::Remainder | Self::Modulo if right == 0 => return Err(Undefined::DivisionByZero),
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide => left.checked_div(right),
            Self::Remainder => left.checked_rem(right),
            Self::Modulo => left.checked_rem_euclid(right),
            Self::Power if right < 0 => return Err(Undefined::NegativePower),
            Self::Power => right.try_into().ok().and_then(|power| left.checked_pow(power)),
        }
        .ok_or(Undefined::Overflow)
    }
}

impl Comparison {
    #[inline]
    pub fn holds(self, left: i64, right: i64) -> bool {
        match self {
            Self::Equal => left == right,
            Self::Unequal => left != right,
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Greater => left > right,
            Self::AtLeast => left >= right,
        }
    }
}
