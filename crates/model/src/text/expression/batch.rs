//! A term's values for many colourings at once, so that the cost of walking the term is shared.
//!
//! A batch has every colouring of a few slots, and one of all the others. Both sides of a choice are worked out, so
//! a batch may have no value where each of its cases has one. Those cases then go to `Term::value`, which also
//! states what this computes.

use std::rc::Rc;

use super::syntax::{Arithmetic, Comparison};
use super::term::{Cells, Fold, Term};

/// A value for each case.
#[derive(Clone)]
pub enum Lanes {
    Same(i64),
    Each(Rc<[i64]>),
}

pub struct Batch<'a> {
    /// With any colour in the slots that vary.
    pub cells: Cells<'a>,
    /// For each slot that varies, its colour in each case.
    pub varying: &'a [Option<Lanes>],
    pub len: usize,
}

impl Lanes {
    pub fn get(&self, case: usize) -> i64 {
        match self {
            Self::Same(value) => *value,
            Self::Each(values) => values[case],
        }
    }

    fn zip(&self, other: &Self, mut join: impl FnMut(i64, i64) -> i64) -> Self {
        Self::Each(match (self, other) {
            (Self::Same(left), Self::Same(right)) => return Self::Same(join(*left, *right)),
            (Self::Same(left), Self::Each(right)) => right.iter().map(|&right| join(*left, right)).collect(),
            (Self::Each(left), Self::Same(right)) => left.iter().map(|&left| join(left, *right)).collect(),
            (Self::Each(left), Self::Each(right)) => left.iter().zip(&**right).map(|(&a, &b)| join(a, b)).collect(),
        })
    }

    fn try_zip(&self, other: &Self, join: impl Fn(i64, i64) -> Option<i64>) -> Option<Self> {
        let mut is_defined = true;
        let lanes = self.zip(other, |left, right| {
            let value = join(left, right);
            is_defined &= value.is_some();
            value.unwrap_or(0)
        });
        is_defined.then_some(lanes)
    }

    fn calculate(&self, operator: Arithmetic, other: &Self) -> Option<Self> {
        match operator {
            Arithmetic::Add => self.try_zip(other, i64::checked_add),
            Arithmetic::Subtract => self.try_zip(other, i64::checked_sub),
            Arithmetic::Multiply => self.try_zip(other, i64::checked_mul),
            _ => self.try_zip(other, |left, right| operator.apply(left, right).ok()),
        }
    }

    fn compare(&self, comparison: Comparison, other: &Self) -> Self {
        self.zip(other, |left, right| comparison.holds(left, right).into())
    }
}

impl Batch<'_> {
    pub fn lanes(&self, term: &Term) -> Option<Lanes> {
        Some(match term {
            Term::Constant(_) | Term::Variable(_) | Term::Coordinate(_) | Term::Size => {
                Lanes::Same(term.value(&self.cells).ok()?)
            }
            Term::Colour(slot) => self.colour(*slot),
            Term::Sum => self.fold(Fold::Sum, self.counted())?,
            Term::Distinct => self.fold(Fold::Distinct, self.counted())?,
            Term::Count(colour) => {
                let colour = self.lanes(colour)?;
                let matches = self.counted().into_iter().map(|own| own.compare(Comparison::Equal, &colour));
                self.fold(Fold::Sum, matches.collect())?
            }
            Term::Fold(fold, items) => self.fold(*fold, self.all(items)?)?,
            Term::And(sides) => self.either(Fold::All, sides)?,
            Term::Or(sides) => self.either(Fold::Any, sides)?,
            Term::Abs(inner) => self.lanes(inner)?.try_zip(&Lanes::Same(0), |value, _| value.checked_abs())?,
            Term::Arithmetic(operator, sides) => {
                self.lanes(&sides[0])?.calculate(*operator, &self.lanes(&sides[1])?)?
            }
            Term::Compare(comparison, sides) => self.lanes(&sides[0])?.compare(*comparison, &self.lanes(&sides[1])?),
            Term::Choose(parts) => self.select(&self.lanes(&parts[0])?, &[&parts[2], &parts[1]])?,
            Term::Index(parts) => {
                self.select(&self.lanes(&parts[1])?, &written(&parts[0])?.iter().collect::<Vec<_>>())?
            }
            Term::Same(sides, depth) => self.equal(&sides[0], &sides[1], *depth)?,
            Term::In(sides, 0) => {
                let wanted = self.lanes(&sides[0])?;
                let items = self.all(written(&sides[1])?)?;
                self.fold(Fold::Any, items.iter().map(|item| item.compare(Comparison::Equal, &wanted)).collect())?
            }
            Term::In(sides, depth) => {
                let matches = written(&sides[1])?.iter().map(|item| self.equal(&sides[0], item, *depth));
                self.fold(Fold::Any, matches.collect::<Option<_>>()?)?
            }
            Term::IsPrime(_) | Term::At(..) | Term::List(_) => return None,
        })
    }

    /// `&&` or `||`. The right side goes first: in a long chain it is the short one, and it may decide every case.
    fn either(&self, fold: Fold, [left, right]: &[Term; 2]) -> Option<Lanes> {
        match self.lanes(right)? {
            Lanes::Same(value) if value == fold.neutral() => self.lanes(left),
            decided @ Lanes::Same(_) => Some(decided),
            right => Some(self.lanes(left)?.zip(&right, |a, b| if fold == Fold::All { a & b } else { a | b })),
        }
    }

    fn colour(&self, slot: usize) -> Lanes {
        self.varying[slot].clone().unwrap_or(Lanes::Same(self.cells.colours[slot].into()))
    }

    fn counted(&self) -> Vec<Lanes> {
        let (first, end) = self.cells.counted;
        (first..end).filter(|&slot| self.cells.colours[slot] >= 0).map(|slot| self.colour(slot)).collect()
    }

    fn all(&self, terms: &[Term]) -> Option<Vec<Lanes>> {
        terms.iter().map(|term| self.lanes(term)).collect()
    }

    fn each(&self, value: impl FnMut(usize) -> Option<i64>) -> Option<Lanes> {
        Some(Lanes::Each((0..self.len).map(value).collect::<Option<Vec<i64>>>()?.into()))
    }

    fn select(&self, index: &Lanes, items: &[&Term]) -> Option<Lanes> {
        if let Lanes::Same(index) = *index {
            return self.lanes(items.get(usize::try_from(index).ok()?)?);
        }
        let items = items.iter().map(|item| self.lanes(item)).collect::<Option<Vec<Lanes>>>()?;
        self.each(|case| Some(items.get(usize::try_from(index.get(case)).ok()?)?.get(case)))
    }

    fn equal(&self, left: &Term, right: &Term, depth: usize) -> Option<Lanes> {
        if depth == 0 {
            return Some(self.lanes(left)?.compare(Comparison::Equal, &self.lanes(right)?));
        }
        let left = written(left)?;
        let right = written(right)?;
        let pairs = left.iter().zip(right).map(|(left, right)| self.equal(left, right, depth - 1));
        let as_long = Lanes::Same((left.len() == right.len()).into());
        self.fold(Fold::All, pairs.chain([Some(as_long)]).collect::<Option<_>>()?)
    }

    fn fold(&self, fold: Fold, mut items: Vec<Lanes>) -> Option<Lanes> {
        if fold != Fold::FirstNonzero {
            // Those that are the same in every case then cost one step each, not one for each case.
            items.sort_by_key(|item| matches!(item, Lanes::Each(_)));
        }
        let mut result = Lanes::Same(fold.neutral());
        for item in &items {
            result = match fold {
                Fold::Sum => result.calculate(Arithmetic::Add, item)?,
                Fold::Min => result.zip(item, i64::min),
                Fold::Max => result.zip(item, i64::max),
                Fold::All => result.zip(item, |a, b| a & b),
                Fold::Any => result.zip(item, |a, b| a | b),
                Fold::FirstNonzero => result.zip(item, |first, later| if first == 0 { later } else { first }),
                Fold::Distinct | Fold::Rank(_) => {
                    let by_bits = if fold == Fold::Distinct { distinct_digits(&items) } else { None };
                    let by_case = |case| fold.of(items.iter().map(|item| Ok(item.get(case)))).ok();
                    return by_bits.or_else(|| self.each(by_case));
                }
            };
        }
        Some(result)
    }
}

/// How many different items there are, if all are from 0 to 63.
fn distinct_digits(items: &[Lanes]) -> Option<Lanes> {
    let mut seen = Lanes::Same(0);
    for item in items {
        seen = seen.try_zip(item, |seen, item| (0..64).contains(&item).then(|| seen | 1 << item))?;
    }
    Some(seen.zip(&Lanes::Same(0), |seen, _| seen.count_ones().into()))
}

fn written(list: &Term) -> Option<&[Term]> {
    if let Term::List(items) = list { Some(items) } else { None }
}
