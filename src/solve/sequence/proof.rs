//! Finding, proving and refuting a sequence's linear recurrence.
//!
//! The proof has two steps. Each component's recurrence is proved from its transfer matrix's
//! dimension. Then the whole, a sum of products of them, has a bounded order, and agreement on that
//! many consecutive terms settles any recurrence for good.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_traits::Zero;

use super::strips::{MAX_DIMENSION, strip_recurrence};
use super::{Family, Strips, Terms};
use crate::engine::frontier::Measure;
use crate::engine::recurrence::{first_failure, numerator, predict, shortest};
use crate::model::{Control, Error, Recurrence, Result};

/// The largest bound on the order that is worked through.
const MAX_ORDER: usize = 4_000;
/// A guess must fit this many terms more than it takes to make it.
const SPARE_TERMS: usize = 2;
/// A recurrence to be checked is first tried on this many terms, in case it fails early.
const EARLY_TERMS: usize = 24;

/// Every component's recurrence, from which any term follows cheaply.
struct Proved<'a> {
    family: &'a Family<'a>,
    strips: &'a Strips,
    /// For each summand, each component's coefficients and its terms so far.
    components: Vec<Vec<(Vec<BigInt>, Vec<BigInt>)>>,
    /// The whole sequence obeys some recurrence of at most this length.
    bound: usize,
    argument: String,
}

fn order(coefficients: &[BigInt]) -> usize {
    coefficients.iter().rposition(|coefficient| !coefficient.is_zero()).map_or(0, |last| last + 1)
}

impl<'a> Proved<'a> {
    /// The inner error says why there is no proof.
    fn new(family: &'a Family<'a>, control: &Control) -> Result<std::result::Result<Self, String>> {
        let Some(strips) = family.strips.as_ref().filter(|strips| strips.measure == Measure::Total) else {
            return Ok(Err("this is not a plain count on a strip of fixed width".into()));
        };
        let first_length = family.length.at(family.question.from)?;
        if first_length > MAX_ORDER as u64 || family.length.times > 16 {
            return Ok(Err("the boards are too long".into()));
        }
        let (mut components, mut facts) = (Vec::new(), std::collections::BTreeSet::new());
        let mut bound = strips.shortest.saturating_sub(first_length) as usize;
        for (_, own) in &strips.terms {
            let mut found = Vec::new();
            for strip in own {
                let dimension = strip.dimension(control)?;
                let Some(proved) = strip_recurrence(strip, dimension, control)? else {
                    return Ok(Err(format!(
                        "a transfer matrix has {dimension} states, and the limit is {MAX_DIMENSION}"
                    )));
                };
                facts.insert(format!("{dimension} states and order {}", order(&proved.0)));
                found.push(proved);
            }
            // A product of m sequences with one recurrence of order d lies in a space of dimension C(d+m-1, m).
            let mut alike: BTreeMap<&[BigInt], usize> = BTreeMap::new();
            found
                .iter()
                .for_each(|(coefficients, _)| *alike.entry(&coefficients[..order(coefficients)]).or_default() += 1);
            let space = |(own, &copies): (&&[BigInt], &usize)| {
                (1..=copies).fold(1, |size: usize, k| (size * (own.len() + k - 1) / k).min(MAX_ORDER + 1))
            };
            bound += alike.iter().map(space).fold(1, |product, size| (product * size).min(MAX_ORDER + 1));
            bound += found.iter().map(|(coefficients, _)| coefficients.len() - order(coefficients)).max().unwrap_or(0);
            components.push(found);
        }
        let facts = facts.into_iter().collect::<Vec<_>>().join("; ");
        let argument = format!(
            "A component whose two-row transfer matrix has D states obeys some recurrence of order 2D, so one that holds for 2D \
             consecutive terms holds for good. That proves the components' recurrences ({facts}). The count is built from their \
             products, so it obeys some recurrence of order at most {bound}, and this one holds exactly for {bound} consecutive terms."
        );
        Ok(if bound > MAX_ORDER {
            Err(format!("its order could be above {MAX_ORDER}"))
        } else {
            Ok(Self { family, strips, components, bound, argument })
        })
    }

    /// The first `len` terms.
    fn terms(&mut self, len: usize, control: &Control) -> Result<Vec<BigInt>> {
        let mut term = |n: u64| {
            control.check()?;
            let Some(index) = self.family.length.at(n)?.checked_sub(self.strips.shortest) else {
                return self.family.count_alone(n, None, control).map(BigInt::from);
            };
            let mut sum = BigInt::ZERO;
            for ((times, _), components) in self.strips.terms.iter().zip(&mut self.components) {
                for (coefficients, terms) in components.iter_mut() {
                    (terms.len()..=index as usize).for_each(|_| terms.push(predict(coefficients, terms)));
                }
                sum += components
                    .iter()
                    .fold(BigInt::from(times.clone()), |product, (_, terms)| product * &terms[index as usize]);
            }
            Ok(sum / BigInt::from(self.strips.divisor.clone()))
        };
        (self.family.question.from..).take(len).map(&mut term).collect()
    }
}

/// `terms` are the exact terms that `source` has given so far.
pub fn recurrence(family: &Family, source: &mut Terms, mut terms: Vec<BigInt>) -> Result<Recurrence> {
    let (from, control) = (family.question.from, source.control);
    let Some(given) = &family.question.check else { return find(family, terms, control) };
    let mut verdict = Recurrence {
        coefficients: given.clone(),
        from: None,
        proved: false,
        fails_at: None,
        numerator: Vec::new(),
        argument: String::new(),
    };
    while family.strips.is_some() && terms.len() < given.len() + EARLY_TERMS {
        terms.push(source.at(from + terms.len() as u64)?.into());
    }
    let mut outcome = Err(String::new());
    if first_failure(given, &terms, given.len(), control)?.is_none() {
        outcome = Proved::new(family, control)?;
    }
    if let Ok(proved) = &mut outcome {
        terms = proved.terms(given.len() + proved.bound, control)?;
    }
    match (first_failure(given, &terms, given.len(), control)?, outcome) {
        (Some(index), _) => {
            verdict.fails_at = Some(from + index as u64);
            verdict.argument =
                format!("It gives {} where the count is {}.", predict(given, &terms[..index]), terms[index]);
        }
        (None, Err(_)) if terms.len() <= given.len() => {
            return Err(Error::input(format!(
                "checking that recurrence takes more than {} terms; raise --terms",
                given.len()
            )));
        }
        (None, outcome) => {
            (verdict.from, verdict.proved, verdict.numerator) =
                (Some(from + given.len() as u64), outcome.is_ok(), numerator(given, &terms));
            verdict.argument = outcome.map_or_else(|reason| unproved(terms.len(), &reason), |proved| proved.argument);
        }
    }
    Ok(verdict)
}

fn unproved(terms: usize, reason: &str) -> String {
    format!("It fits the {terms} terms counted. There is no proof, because {reason}.")
}

fn find(family: &Family, mut terms: Vec<BigInt>, control: &Control) -> Result<Recurrence> {
    let mut outcome = Proved::new(family, control)?;
    let mut checked = usize::MAX;
    if let Ok(proved) = &mut outcome {
        (terms, checked) = (proved.terms(2 * proved.bound + SPARE_TERMS, control)?, proved.bound);
    }
    let found = shortest(&terms, checked, control)?.filter(|found| 2 * found.len() + SPARE_TERMS <= terms.len());
    let mut coefficients = found.ok_or_else(|| {
        let reason = outcome
            .as_ref()
            .err()
            .map_or(String::new(), |reason| format!(", and none can be derived, because {reason}"));
        Error::limit(format!(
            "the {} terms pin down no linear recurrence{reason}; more --terms may show one",
            terms.len()
        ))
    })?;
    let (from, mut numerator) = (family.question.from + coefficients.len() as u64, numerator(&coefficients, &terms));
    coefficients.truncate(order(&coefficients));
    numerator.truncate(order(&numerator));
    let proved = outcome.is_ok();
    let argument = outcome.map_or_else(
        |reason| unproved(terms.len(), &reason),
        |proved| proved.argument + " No shorter one holds even modulo a prime.",
    );
    Ok(Recurrence { coefficients, from: Some(from), proved, fails_at: None, numerator, argument })
}
