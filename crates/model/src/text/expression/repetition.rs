//! Whether a term that reads its position repeats along a strip.
//!
//! Write p for the position along the strip and L for its length. Each number is a·p + b·(L - p) + r, where r is
//! bounded and repeats. Unless a and b have opposite signs, the sign of such a number is settled far enough from both
//! ends, and its remainder by a constant repeats. Any other use of p or L is not known to repeat.

use num_integer::Integer;

use super::syntax::Arithmetic;
use super::term::{Fold, Term};
use crate::{Coordinate, Growth, Repetition};

#[derive(Clone, Copy)]
struct Linear {
    from_start: i64,
    from_end: i64,
    /// The most that the rest can be, either way.
    rest: i64,
}

impl Linear {
    fn bounded(rest: i64) -> Self {
        Self { from_start: 0, from_end: 0, rest }
    }

    fn bound(self) -> Option<i64> {
        (self.from_start == 0 && self.from_end == 0).then_some(self.rest)
    }

    fn plus(self, other: Self) -> Option<Self> {
        Some(Self {
            from_start: self.from_start.checked_add(other.from_start)?,
            from_end: self.from_end.checked_add(other.from_end)?,
            rest: self.rest.saturating_add(other.rest),
        })
    }

    fn times(self, factor: i64) -> Option<Self> {
        Some(Self {
            from_start: self.from_start.checked_mul(factor)?,
            from_end: self.from_end.checked_mul(factor)?,
            rest: self.rest.saturating_mul(factor.saturating_abs()),
        })
    }
}

struct Analysis<'a> {
    growth: &'a Growth,
    cells: i64,
    found: Repetition,
}

/// `cells` is how many the term can read.
pub fn of(term: &Term, cells: usize, growth: &Growth) -> Option<Repetition> {
    let mut analysis = Analysis { growth, cells: cells as i64, found: Repetition { margin: 0, period: 1 } };
    analysis.linear(term)?.bound()?;
    Some(analysis.found)
}

impl Analysis<'_> {
    /// For a list: a bound on its items.
    fn linear(&mut self, term: &Term) -> Option<Linear> {
        let colours = i64::from(self.growth.colours);
        let rest = match term {
            Term::Constant(value) => value.saturating_abs(),
            Term::Variable(_) => i64::MAX,
            Term::Coordinate(own) if *own == self.growth.position => {
                return Some(Linear { from_start: 1, from_end: 0, rest: 0 });
            }
            Term::Coordinate(own) if self.growth.lengths.contains(own) => {
                return Some(Linear { from_start: 1, from_end: 1, rest: 0 });
            }
            Term::Coordinate(Coordinate::Colours) | Term::Colour(_) => colours,
            Term::Coordinate(_) => self.growth.width.try_into().ok()?,
            Term::Sum => colours * self.cells,
            Term::Distinct | Term::Size => self.cells,
            Term::Arithmetic(operator, sides) => return self.arithmetic(*operator, sides),
            Term::Fold(fold @ (Fold::Min | Fold::Max), items) if !items.is_empty() => {
                return self.extreme(*fold, items);
            }
            Term::Compare(_, sides) => self.compare(&sides[0], &sides[1])?,
            Term::In(sides, 0) if matches!(sides[1], Term::List(_)) => {
                sides[1].inner().iter().try_fold(1, |_, item| self.compare(&sides[0], item))?
            }
            _ => {
                let bounds = term.inner().iter().map(|inner| self.linear(inner)?.bound());
                let bounds = bounds.collect::<Option<Vec<i64>>>()?;
                match term {
                    Term::Fold(Fold::Sum, _) => bounds.into_iter().fold(0, i64::saturating_add),
                    Term::Fold(Fold::Distinct, items) => items.len() as i64,
                    Term::Fold(fold, items) if items.is_empty() => fold.neutral().saturating_abs(),
                    Term::Count(_) => self.cells,
                    Term::At(..) => colours,
                    _ => bounds.into_iter().fold(1, i64::max),
                }
            }
        };
        Some(Linear::bounded(rest))
    }

    fn compare(&mut self, left: &Term, right: &Term) -> Option<i64> {
        let difference = self.linear(left)?.plus(self.linear(right)?.times(-1)?)?;
        self.settle_sign(difference).map(|()| 1)
    }

    /// Far from both ends one item always wins, and nearer it loses by no more than their difference's rest.
    fn extreme(&mut self, fold: Fold, items: &[Term]) -> Option<Linear> {
        let mut winner = self.linear(&items[0])?;
        for item in &items[1..] {
            let other = self.linear(item)?;
            let lead = other.plus(winner.times(-1)?)?;
            if lead.bound().is_some() {
                winner.rest = winner.rest.max(other.rest);
                continue;
            }
            self.settle_sign(lead)?;
            if (lead.from_start > 0 || lead.from_end > 0) == (fold == Fold::Max) {
                winner = other;
            }
            winner.rest = winner.rest.saturating_add(lead.rest);
        }
        Some(winner)
    }

    fn settle_sign(&mut self, number: Linear) -> Option<()> {
        if number.bound().is_none() {
            self.found.margin = self.found.margin.max(number.rest.unsigned_abs() + 1);
        }
        (number.from_start.signum() * number.from_end.signum() >= 0).then_some(())
    }

    fn arithmetic(&mut self, operator: Arithmetic, [first, second]: &[Term; 2]) -> Option<Linear> {
        let left = self.linear(first)?;
        let right = self.linear(second)?;
        match (operator, first.constant(), second.constant()) {
            (Arithmetic::Add, ..) => left.plus(right),
            (Arithmetic::Subtract, ..) => left.plus(right.times(-1)?),
            (Arithmetic::Multiply, Some(factor), _) => right.times(factor),
            (Arithmetic::Multiply, _, Some(factor)) => left.times(factor),
            (Arithmetic::Multiply, ..) => Some(Linear::bounded(left.bound()?.saturating_mul(right.bound()?))),
            (Arithmetic::Power, ..) => {
                let power = right.bound()?.try_into().unwrap_or(u32::MAX);
                Some(Linear::bounded(left.bound()?.max(1).saturating_pow(power)))
            }
            (Arithmetic::Divide, ..) => right.bound().and(left.bound()).map(Linear::bounded),
            (Arithmetic::Remainder | Arithmetic::Modulo, _, Some(modulus)) if left.bound().is_none() => {
                self.settle_sign(left)?;
                let modulus = u32::try_from(modulus.unsigned_abs()).ok().filter(|&modulus| modulus > 0)?;
                self.found.period = u32::try_from(self.found.period.lcm(&modulus.into())).ok()?.into();
                Some(Linear::bounded(modulus.into()))
            }
            (Arithmetic::Remainder | Arithmetic::Modulo, ..) => left.bound().and(right.bound()).map(Linear::bounded),
        }
    }
}
