//! From the packing engine's outcome to an answer, for pieces and tiles alike.

use num_integer::Integer;

use super::{Incumbent, Weights};
use qipan_model::{Answer, Basis, Number, Options, Proof, Solution, Status, phrase};
use qipan_solver::linear::SCALE;
use qipan_solver::packing::{Outcome, Progress, Request};

pub fn request(weights: Weights, options: &Options, reduce: bool, ceiling: Option<i128>) -> Request {
    Request { reduce, wants_proof: !options.value_only, ceiling, tolerance: weights.tolerance() }
}

/// Offers each round's best to the incumbent, as `solution` reads it.
pub fn reporter<'a>(
    incumbent: &'a Incumbent,
    weights: Weights<'a>,
    solution: &'a impl Fn(&[u32]) -> Solution,
) -> impl Fn(Progress) + 'a {
    move |progress| {
        let bound = weights.number(progress.bound);
        incumbent.offer(weights.number(progress.value), Some(bound), || solution(&(progress.chosen)()));
    }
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
            answer.warn(phrase!("branch and bound needs more memory than the budget (--memory)"));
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
