//! The verdict on a recurrence that the user gives: proved, proved from some later n, refuted, or only fitted.
//!
//! Write the terms as a series A, and the recurrence as the polynomial D = 1 - c₁x - … - c_k·x^k. From x^k on, the
//! coefficients of A·D are the recurrence's errors. So it holds for good exactly when A·D is a polynomial.

use num_bigint::BigInt;

use super::proof::{Attempt, Derivation, SPARE_TERMS, attempt, fitted, unproved};
use super::terms::Terms;
use qipan_model::{Control, Error, Phrase, Recurrence, Result, phrase};
use qipan_solver::recurrence::predict;

/// With more states than this a proof may take minutes, so a recurrence is first tried on so many terms. If it
/// still fails at the last, the verdict says so, and that nothing is known of later ones.
const MANY_STATES: usize = 2_000;
const TRIAL_TERMS: usize = 100;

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
    let first = source.family.question.from;
    let control = source.control;
    if source.transfers().is_ok_and(|transfers| transfers.states.merged > MANY_STATES) {
        while terms.len() < given.len() + TRIAL_TERMS {
            terms.push(source.at(first + terms.len() as u64)?.into());
        }
        if failures(given, &terms, control)?.last() == Some(&(terms.len() - 1)) {
            return by_terms(given, &terms, first, &Error::limit(phrase!("it fails")), control);
        }
    }
    match attempt(source)? {
        Attempt::Proved(proof) => by_proof(given, proof, first, control),
        Attempt::OutOfReach(reason) => by_terms(given, &terms, first, &reason, control),
    }
}

fn by_proof(
    given: &[BigInt],
    Derivation { function, argument }: Derivation,
    first: u64,
    control: &Control,
) -> Result<Recurrence> {
    let Some(fitting) = function.with_recurrence(given, control)? else {
        // Its errors obey the true recurrence, so they cannot all be 0 for so long.
        let terms = function.terms(given.len() + function.early_terms(), control)?;
        let later = "It never comes to hold: its polynomial is no multiple of the generating function's denominator.";
        let first_failure = failures(given, &terms, control)?[0];
        return Ok(refuted(given, &terms, first_failure, first, later));
    };
    let argument = Phrase::text(argument + " This recurrence's polynomial is a multiple of that.");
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
    let n_at = |place: usize| recurrence.first + place as u64;
    let failures: Vec<u64> =
        (order..numerator.len()).filter(|&place| numerator[place] != BigInt::ZERO).map(n_at).collect();
    Recurrence {
        from: Some(n_at(numerator.len())),
        fails_at: failures.first().copied(),
        last_failure: failures.last().copied(),
        numerator,
        ..recurrence
    }
}

fn refuted(given: &[BigInt], terms: &[BigInt], place: usize, first: u64, later: &str) -> Recurrence {
    let argument = format!("It gives {} where the count is {}. {later}", predict(given, &terms[..place]), terms[place]);
    Recurrence { from: None, fails_at: Some(first + place as u64), ..fitted(given, first, Phrase::text(argument)) }
}
