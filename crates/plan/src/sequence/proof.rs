//! Finding and proving a sequence's linear recurrence.
//!
//! On a strip, every verdict is read off the exact generating function. Elsewhere it rests on the terms alone.

use num_bigint::BigInt;

use super::terms::Terms;
use super::transfers::StateCounts;
use qipan_model::{Control, Error, ErrorKind, Phrase, Recurrence, Result, counted, phrase};
use qipan_solver::fraction::Fraction;
use qipan_solver::recurrence::{numerator, shortest};

/// A guess must fit this many terms more than it takes to make it, and a late start this many after it.
pub const SPARE_TERMS: usize = 8;
/// The most terms before the first of a strip's generating function.
const MAX_FIRST: u64 = 4_000;

/// The exact generating function, and how it was found.
pub struct Derivation {
    pub function: Fraction,
    pub argument: String,
}

pub enum Attempt {
    Proved(Derivation),
    /// Why there is no proof.
    OutOfReach(Error),
}

/// A limit error says why there is none.
fn prove(source: &mut Terms) -> Result<Derivation> {
    let Terms { family, control, .. } = *source;
    let Derivation { function, argument } = match source.palettes()? {
        Some(counted) => counted.derivation(family.question.from, control)?,
        None => of_strip(source)?,
    };
    let divisor = family.question.divisor;
    if function.numerator.coefficients().iter().any(|term| term % divisor != BigInt::ZERO) {
        return Err(Error::input(phrase!("a later count is no multiple of {divisor}", divisor)));
    }
    Ok(Derivation { function: function.scaled(|term| term / divisor), argument })
}

fn of_strip(source: &mut Terms) -> Result<Derivation> {
    let Terms { family, control, .. } = *source;
    let transfers = source.transfers()?;
    if family.question.from > MAX_FIRST {
        return Err(Error::limit(phrase!("the boards are too long")));
    }
    let function = transfers.generating_function(family, control)?;
    let StateCounts { reachable, merged } = transfers.states;
    let reachable = counted(reachable, "state").english();
    let argument = format!(
        "The strip's transfer matrix has {reachable}, and {merged} after merging. A polynomial in it sends the end \
         vector to exactly 0, which gives the generating function. In lowest terms its denominator has degree {}.",
        function.order()
    );
    Ok(Derivation { function, argument })
}

pub fn attempt(source: &mut Terms) -> Result<Attempt> {
    match prove(source) {
        Ok(proof) => Ok(Attempt::Proved(proof)),
        Err(error) if error.kind() == ErrorKind::Limit => Ok(Attempt::OutOfReach(error)),
        Err(error) => Err(error),
    }
}

/// A recurrence that is not proved, and holds wherever it can be applied.
pub fn fitted(coefficients: &[BigInt], first: u64, argument: Phrase) -> Recurrence {
    Recurrence {
        coefficients: coefficients.to_vec(),
        from: Some(first + coefficients.len() as u64),
        proved: false,
        fails_at: None,
        last_failure: None,
        first,
        numerator: Vec::new(),
        argument: argument.into(),
    }
}

/// The first `spent` terms would fit in any case.
pub fn unproved(terms: usize, spent: usize, reason: &Error) -> Phrase {
    let tests = terms.saturating_sub(spent);
    let fit = format!("It fits the {terms} terms counted, of which {tests} test it. There is no proof, because ");
    Phrase::text(fit) + reason.phrase() + Phrase::text(".")
}

/// The shortest recurrence. `terms` are the exact terms that `source` has given.
pub fn find(source: &mut Terms, terms: &[BigInt]) -> Result<Recurrence> {
    let first = source.family.question.from;
    let of_function = |function: Fraction, argument: Phrase| {
        let from = Some(first + function.early_terms() as u64);
        let recurrence = fitted(&function.coefficients(), first, argument);
        Recurrence { from, numerator: function.numerator.coefficients().to_vec(), ..recurrence }
    };
    match attempt(source)? {
        Attempt::Proved(Derivation { function, argument }) => {
            let argument = Phrase::text(argument + " No shorter recurrence exists.");
            Ok(Recurrence { proved: true, ..of_function(function, argument) })
        }
        Attempt::OutOfReach(reason) => {
            let function = guess(terms, &reason, source.control)?;
            let argument = unproved(terms.len(), 2 * function.early_terms(), &reason);
            Ok(of_function(function, argument))
        }
    }
}

fn guess(terms: &[BigInt], reason: &Error, control: &Control) -> Result<Fraction> {
    if let Some(found) = shortest(terms, usize::MAX, control)?
        && 2 * found.len() + SPARE_TERMS <= terms.len()
    {
        let function = Fraction::of_recurrence(&found, numerator(&found, terms));
        // Terms that are all 0 show nothing: many sequences start with a long run of them.
        if !function.numerator.coefficients().is_empty() {
            return Ok(function);
        }
    }
    Err(Error::limit(phrase!(
        "the {terms} terms pin down no linear recurrence, and none can be derived, because {reason}; \
         one of order d shows in 2d+{spare} --terms",
        terms = terms.len(),
        reason = reason.phrase(),
        spare = SPARE_TERMS
    )))
}
