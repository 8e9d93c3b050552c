//! From the packing engine's outcome to an answer, for pieces and tiles alike.

use num_integer::Integer;

use super::Weights;
use crate::engine::linear::SCALE;
use crate::engine::packing::{self, Outcome, Problem, Request};
use crate::model::{Answer, Basis, Control, ErrorKind, Number, Options, Proof, Result, Solution, Status};

pub fn request(weights: Weights, options: &Options, reduce: bool, ceiling: Option<i128>) -> Request {
    let tolerance = if weights.is_float() { Number::TOLERANCE / 16.0 } else { 0.0 };
    Request { reduce, wants_proof: !options.value_only, ceiling, tolerance }
}

pub fn solve(
    problem: &Problem,
    start: &[u32],
    request: Request,
    weights: Weights,
    control: &Control,
) -> Result<Outcome> {
    let report = |value, bound| control.report_best(weights.number(value), weights.number(bound));
    packing::solve(problem, start, request, control, report)
}

/// `proof` gets the outcome's prices and their denominator.
pub fn answer(
    outcome: &Outcome,
    request: Request,
    weights: Weights,
    solution: Solution,
    proof: impl FnOnce(Vec<Number>, u64) -> Proof,
) -> Answer {
    let mut answer = Answer { solution: Some(solution), ..Answer::valued(weights.number(outcome.value)) };
    answer.stats.push(("branchings", outcome.branchings));
    let claim = if outcome.is_optimal { outcome.value } else { outcome.bound };
    if !outcome.is_optimal {
        answer.status = Status::Bounded;
        answer.bound = Some(weights.number(claim));
        if outcome.lacked_memory {
            answer.warnings.push("branch and bound needs more memory than the budget (--memory)".into());
        }
    }
    let prices = outcome.prices.iter().map(|clique| clique.price);
    if !request.reaches(claim, prices.clone().sum::<i128>() / SCALE) {
        answer.basis = Some(Basis::ExactSearch);
    } else if weights.is_float() {
        // Floats need no denominator, and with one the largest would overflow.
        answer.proof = Some(proof(prices.map(|price| weights.fraction(price, SCALE)).collect(), 1));
    } else {
        let common = prices.clone().fold(SCALE, |common, price| common.gcd(&price));
        answer.proof =
            Some(proof(prices.map(|price| Number::Integer(price / common)).collect(), (SCALE / common) as u64));
    }
    answer
}

/// Runs a search. If that is stopped while it builds its model, the best so far is `nothing`, under a plain bound.
pub fn or_nothing_yet(
    search: impl FnOnce() -> Result<Answer>,
    nothing: Solution,
    bound: Number,
    control: &Control,
) -> Result<Answer> {
    control.report_best(Number::ZERO, bound);
    match search() {
        Err(error) if error.kind() == ErrorKind::Stopped => Ok(Answer {
            value: Some(Number::ZERO),
            bound: Some(bound),
            solution: Some(nothing),
            basis: Some(Basis::ExactSearch),
            ..Answer::new(Status::Bounded)
        }),
        outcome => outcome,
    }
}
