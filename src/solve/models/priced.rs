//! From the packing engine's outcome to an answer, for pieces and tiles alike.

use num_integer::Integer;

use super::Weights;
use crate::engine::packing::{Outcome, Request, SCALE};
use crate::model::{Answer, Basis, Number, Options, Proof, Solution, Status};

pub fn request(weights: Weights, options: &Options, reduce: bool, ceiling: Option<i128>) -> Request {
    let tolerance = if weights.is_float() { Number::TOLERANCE / 16.0 } else { 0.0 };
    Request { reduce, wants_proof: !options.value_only, ceiling, tolerance }
}

/// `proof` gets the outcome's prices in lowest terms, and their denominator.
pub fn answer(
    outcome: &Outcome,
    request: Request,
    weights: Weights,
    solution: Solution,
    proof: impl FnOnce(Vec<Number>, u64) -> Proof,
) -> Answer {
    let mut answer = Answer { solution: Some(solution), ..Answer::valued(weights.number(outcome.value)) };
    let claim = if outcome.optimal.is_some() { outcome.value } else { outcome.bound };
    if outcome.optimal.is_none() {
        (answer.status, answer.bound) = (Status::Bounded, Some(weights.number(claim)));
    }
    let prices = outcome.prices.iter().map(|priced| priced.2);
    if request.reaches(claim, prices.clone().sum::<i128>() / SCALE) {
        let common = prices.clone().fold(SCALE, |common, price| common.gcd(&price));
        answer.proof =
            Some(proof(prices.map(|price| weights.number(price / common)).collect(), (SCALE / common) as u64));
    } else {
        answer.basis = outcome.optimal.or(Some(Basis::ExactSearch));
    }
    answer
}
