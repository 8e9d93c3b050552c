//! Finding, proving and refuting a sequence's linear recurrence.
//!
//! On a strip, every verdict is read off the exact generating function. Elsewhere it rests on the terms alone.

use num_bigint::BigInt;

use super::terms::Terms;
use super::transfers::StateCounts;
use crate::engine::fraction::Fraction;
use crate::engine::recurrence::{numerator, predict, shortest};
use crate::model::{Control, Error, ErrorKind, Recurrence, Result, phrase};

/// A guess must fit this many terms more than it takes to make it, and a late start this many after it.
const SPARE_TERMS: usize = 8;
/// The most terms before the first of a strip's generating function.
const MAX_FIRST: u64 = 4_000;
/// With more states than this a proof may take minutes, so a recurrence is first tried on so many terms. If it
/// still fails at the last, the verdict says so, and that nothing is known of later ones.
const MANY_STATES: usize = 2_000;
const TRIAL_TERMS: usize = 100;

struct Proof {
    function: Fraction,
    argument: String,
}

/// A limit error says why there is none.
fn prove(source: &mut Terms) -> Result<Proof> {
    let (family, control) = (source.family, source.control);
    let transfers = source.transfers()?;
    if family.question.from > MAX_FIRST {
        return Err(Error::limit(phrase!("the boards are too long")));
    }
    let function = transfers.generating_function(family, control)?;
    let divisor = family.question.divisor;
    if function.numerator.iter().any(|term| term % divisor != BigInt::ZERO) {
        return Err(Error::input(phrase!("a later count is no multiple of {divisor}", divisor)));
    }
    let function = function.scaled(|term| term / divisor);
    let StateCounts { reachable, merged } = transfers.states;
    let argument = format!(
        "The strip's transfer matrix has {reachable} states, and {merged} after merging. A polynomial in it sends the end \
         vector to exactly 0, which gives the generating function. In lowest terms its denominator has degree {}.",
        function.order()
    );
    Ok(Proof { function, argument })
}

/// The proof, or why there is none.
fn attempt(source: &mut Terms) -> Result<std::result::Result<Proof, Error>> {
    match prove(source) {
        Err(error) if error.kind() != ErrorKind::Limit => Err(error),
        outcome => Ok(outcome),
    }
}

/// A recurrence that is not proved, and holds wherever it can be applied.
fn fitted(coefficients: &[BigInt], first: u64, argument: String) -> Recurrence {
    Recurrence {
        coefficients: coefficients.to_vec(),
        from: Some(first + coefficients.len() as u64),
        proved: false,
        fails_at: None,
        last_failure: None,
        first,
        numerator: Vec::new(),
        argument,
    }
}

/// The first `spent` terms would fit in any case.
fn unproved(terms: usize, spent: usize, reason: &Error) -> String {
    format!(
        "It fits the {terms} terms counted, of which {} test it. There is no proof, because {reason}.",
        terms.saturating_sub(spent)
    )
}

/// The shortest recurrence. `terms` are the exact terms that `source` has given.
pub fn find(source: &mut Terms, terms: &[BigInt]) -> Result<Recurrence> {
    let first = source.family.question.from;
    let outcome = attempt(source)?;
    let proved = outcome.is_ok();
    let (function, argument) = match outcome {
        Ok(Proof { function, argument }) => (function, argument + " No shorter recurrence exists."),
        Err(reason) => {
            let function = guess(terms, &reason, source.control)?;
            let argument = unproved(terms.len(), 2 * function.early_terms(), &reason);
            (function, argument)
        }
    };
    let recurrence = fitted(&function.coefficients(), first, argument);
    Ok(Recurrence {
        from: Some(first + function.early_terms() as u64),
        proved,
        numerator: function.numerator,
        ..recurrence
    })
}

fn guess(terms: &[BigInt], reason: &Error, control: &Control) -> Result<Fraction> {
    let found = shortest(terms, usize::MAX, control)?.filter(|found| 2 * found.len() + SPARE_TERMS <= terms.len());
    let function = found.map(|found| Fraction::of_recurrence(&found, numerator(&found, terms)));
    // Many sequences start with a long run of zeros.
    function.filter(|function| !function.numerator.is_empty()).ok_or_else(|| {
        Error::limit(phrase!("the {terms} terms pin down no linear recurrence, and none can be derived, because {reason}; one of order d shows in 2d+{spare} --terms", terms = terms.len(), reason = reason.phrase(), spare = SPARE_TERMS))
    })
}

/// The places at which the terms break a recurrence.
fn failures(given: &[BigInt], terms: &[BigInt], control: &Control) -> Result<Vec<usize>> {
    let mut places = Vec::new();
    for place in given.len()..terms.len() {
        control.check()?;
        if predict(given, &terms[..place]) != terms[place] {
            places.push(place);
        }
    }
    Ok(places)
}

/// The verdict on a given recurrence. `terms` are the exact terms that `source` has given.
pub fn check(given: &[BigInt], source: &mut Terms, mut terms: Vec<BigInt>) -> Result<Recurrence> {
    let (first, control) = (source.family.question.from, source.control);
    if source.transfers().is_ok_and(|transfers| transfers.states.merged > MANY_STATES) {
        while terms.len() < given.len() + TRIAL_TERMS {
            terms.push(source.at(first + terms.len() as u64)?.into());
        }
        if failures(given, &terms, control)?.last() == Some(&(terms.len() - 1)) {
            return by_terms(given, &terms, first, &Error::limit(phrase!("it fails")), control);
        }
    }
    match attempt(source)? {
        Ok(proof) => by_proof(given, proof, first, control),
        Err(reason) => by_terms(given, &terms, first, &reason, control),
    }
}

fn by_proof(
    given: &[BigInt],
    Proof { function, argument }: Proof,
    first: u64,
    control: &Control,
) -> Result<Recurrence> {
    let Some(fitting) = function.with_recurrence(given, control)? else {
        // Its errors obey the true recurrence, so they cannot all be 0 for so long.
        let terms = function.terms(given.len() + function.early_terms(), control)?;
        let later = "It never comes to hold: its polynomial is no multiple of the generating function's denominator.";
        return Ok(refuted(given, &terms, failures(given, &terms, control)?[0], first, later));
    };
    let argument = argument + " This recurrence's polynomial is a multiple of that.";
    let recurrence = Recurrence { proved: true, ..fitted(given, first, argument) };
    Ok(with_numerator(recurrence, fitting.numerator))
}

fn by_terms(given: &[BigInt], terms: &[BigInt], first: u64, reason: &Error, control: &Control) -> Result<Recurrence> {
    if terms.len() <= given.len() {
        let order = given.len();
        return Err(Error::input(phrase!(
            "checking that recurrence takes more than {order} terms; raise --terms",
            order
        )));
    }
    let failures = failures(given, terms, control)?;
    let holds_from = failures.last().map_or(given.len(), |last| last + 1);
    let last_failure = first + holds_from as u64 - 1;
    if holds_from == terms.len() {
        let later = format!("It still fails at n = {last_failure}. Whether it holds later is not known.");
        return Ok(refuted(given, terms, failures[0], first, &later));
    } else if !failures.is_empty() && holds_from + SPARE_TERMS > terms.len() {
        return Err(Error::input(phrase!(
            "that recurrence fails at n = {last_failure}, but may start later; raise --terms to {needed}",
            last_failure,
            needed = holds_from + SPARE_TERMS
        )));
    }
    let errors = (0..holds_from).map(|place| &terms[place] - predict(given, &terms[..place]));
    Ok(with_numerator(fitted(given, first, unproved(terms.len(), holds_from, reason)), errors.collect()))
}

/// Past the recurrence's order, the numerator's coefficients are its errors.
fn with_numerator(recurrence: Recurrence, mut numerator: Vec<BigInt>) -> Recurrence {
    let order = recurrence.coefficients.len();
    numerator.resize(numerator.len().max(order), BigInt::ZERO);
    let n = |place: usize| recurrence.first + place as u64;
    let failures = || (order..numerator.len()).filter(|&place| numerator[place] != BigInt::ZERO).map(n);
    let (fails_at, last_failure) = (failures().min(), failures().max());
    Recurrence { from: Some(n(numerator.len())), fails_at, last_failure, numerator, ..recurrence }
}

fn refuted(given: &[BigInt], terms: &[BigInt], place: usize, first: u64, later: &str) -> Recurrence {
    let argument = format!("It gives {} where the count is {}. {later}", predict(given, &terms[..place]), terms[place]);
    Recurrence { from: None, fails_at: Some(first + place as u64), ..fitted(given, first, argument) }
}
