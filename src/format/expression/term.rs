//! Expressions whose names and types have been checked, and their values.
//!
//! A condition is 0 or 1. A list is never built: indexing and choosing lead to one that was written
//! out, and only the items that are needed are worked out.

use super::syntax::{Arithmetic, Comparison};

/// What an expression can see.
#[derive(Clone, Copy)]
pub struct Cells<'a> {
    /// What `count` and `at` read.
    pub colours: &'a [u8],
    /// In the order of [`Vocabulary::variables`](super::Vocabulary::variables).
    pub variables: &'a [i64],
    /// In place of the colours: how many cells have each.
    pub counts: Option<&'a [i64]>,
}

impl<'a> Cells<'a> {
    pub fn new(colours: &'a [u8], variables: &'a [i64]) -> Self {
        Self { colours, variables, counts: None }
    }

    fn count(&self, colour: i64) -> i64 {
        match self.counts {
            Some(counts) => usize::try_from(colour).ok().and_then(|colour| counts.get(colour)).copied().unwrap_or(0),
            None => self.colours.iter().filter(|&&own| i64::from(own) == colour).count() as i64,
        }
    }
}

pub enum Term {
    Constant(i64),
    Variable(usize),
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
    OutsideBlock,
    OutsideList,
}

impl Undefined {
    pub fn words(self) -> &'static str {
        match self {
            Self::Overflow => "a number is past the range of 64-bit integers",
            Self::DivisionByZero => "it divides by 0",
            Self::OutsideBlock => "at() names a cell outside the block; rows and columns count from 0",
            Self::OutsideList => "an index is outside its list; items count from 0",
        }
    }
}

type Value<T = i64> = Result<T, Undefined>;

impl Term {
    pub fn value(&self, cells: &Cells) -> Value {
        Ok(match self {
            Self::Constant(value) => *value,
            Self::Variable(number) => cells.variables[*number],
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

    /// This term and all those inside it.
    pub fn parts(&self) -> Vec<&Self> {
        let inner: &[Self] = match self {
            Self::Constant(_) | Self::Variable(_) => &[],
            Self::Count(colour) => std::slice::from_ref(colour),
            Self::List(items) => items,
            Self::Choose(parts) => &parts[..],
            Self::At(pair, _) | Self::Same(pair, _) | Self::In(pair, _) => &pair[..],
            Self::Index(pair) | Self::And(pair) | Self::Or(pair) => &pair[..],
            Self::Arithmetic(_, pair) | Self::Compare(_, pair) => &pair[..],
        };
        inner.iter().flat_map(Self::parts).chain([self]).collect()
    }

    /// The conditions that `&&` joins. One that may have no value stays with those that may guard it.
    pub fn conjuncts(self) -> Vec<Self> {
        let may_fail = |term: &&Self| {
            matches!(
                term,
                Self::Index(_) | Self::At(..) | Self::Arithmetic(Arithmetic::Divide | Arithmetic::Remainder, _)
            )
        };
        let is_guarded = self.parts().iter().any(may_fail);
        match self {
            Self::And(sides) if !is_guarded => (*sides).into_iter().flat_map(Self::conjuncts).collect(),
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

impl Arithmetic {
    /// Division rounds towards zero, so a remainder has the sign of `left`.
    fn apply(self, left: i64, right: i64) -> Value {
        match self {
            Self::Divide | Self::Remainder if right == 0 => return Err(Undefined::DivisionByZero),
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide => left.checked_div(right),
            Self::Remainder => left.checked_rem(right),
        }
        .ok_or(Undefined::Overflow)
    }
}

impl Comparison {
    fn holds(self, left: i64, right: i64) -> bool {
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
