//! From the optimiser's standing to an answer, for pieces, covers, tiles and colourings alike.

use num_integer::Integer;

use crate::models::Weights;
use qipan_model::{Answer, Basis, Control, Error, ErrorKind, Number, Phrase, Result, Solution, Status, phrase};
use qipan_solver::linear::SCALE;
use qipan_solver::optimise::{LACKS_MEMORY, Optimiser, OwnMethod, Standing};

pub const METHOD: Phrase = phrase!("clause learning, in turns with a sweep, local search, and branch and bound");
pub const PACKING_METHOD: Phrase = phrase!(
    "reductions and components, then a frontier sweep where narrow, and elsewhere annealing with branch and bound"
);
pub const TIME: Phrase = phrase!("exponential at worst; the time limit gives the best so far, with a bound");
pub const SECOND_UNDECIDED: Phrase = phrase!("a limit was met before a second solution was found or ruled out");

/// How the optimiser's values read in the question's own terms.
pub struct Wording<'a> {
    pub solution: &'a (dyn Fn(&[u32]) -> Solution + Sync),
    pub number: &'a (dyn Fn(i128) -> Number + Sync),
}

impl Wording<'_> {
    /// With no proof.
    pub fn answer(&self, standing: &Standing) -> Answer {
        let Some(best) = &standing.best else { return Answer::exhausted() };
        let answer = Answer {
            solution: Some((self.solution)(best)),
            basis: Some(Basis::ExactSearch),
            ..Answer::valued((self.number)(standing.value))
        };
        self.with_bound(answer, standing)
    }

    /// The standing's best, with the status and the bound that the standing now has.
    pub fn with_bound(&self, answer: Answer, standing: &Standing) -> Answer {
        match standing.is_closed() {
            true => Answer { status: Status::Optimal, bound: None, ..answer },
            false => Answer { status: Status::Bounded, bound: Some((self.number)(standing.bound)), ..answer },
        }
    }

    /// The search for a second solution has no best to show.
    pub fn report(&self, standing: &Standing, control: &Control) {
        if standing.best.is_some() && standing.excluded.is_none() {
            control.report_best(&self.answer(standing));
        }
    }

    /// Runs the optimiser, and reports each round's best.
    pub fn solve(&self, optimiser: &mut Optimiser, own_method: Option<OwnMethod>, control: &Control) -> Result<Answer> {
        optimiser.run(own_method, control, |standing| self.report(standing, control))?;
        let mut answer = self.answer(&optimiser.standing);
        answer.stats.push(("branchings", optimiser.branchings()));
        let ended_early = |error: &Error| phrase!("the search ended early: {error}", error = error.phrase());
        let cramped = optimiser.lacks_memory().then_some(LACKS_MEMORY);
        Ok(answer.with_warnings(cramped.or_else(|| optimiser.refusal.as_ref().map(ended_early))))
    }

    /// Says whether an optimum is the only one, or warns that a limit has left that open.
    pub fn add_second(
        &self,
        answer: &mut Answer,
        optimiser: &mut Optimiser,
        own_method: Option<OwnMethod>,
        control: &Control,
    ) -> Result<()> {
        if answer.status != Status::Optimal {
            return Ok(());
        }
        let undecided = answer.clone().with_warnings([SECOND_UNDECIDED]);
        control.report_best(&undecided);
        match optimiser.second(own_method, control) {
            Ok(second) => {
                answer.unique = Some(second.is_none());
                answer.second = second.map(|values| (self.solution)(&values));
            }
            Err(error) if error.kind() == ErrorKind::Input => return Err(error),
            Err(_) => *answer = undecided,
        }
        Ok(())
    }
}

/// The value that an answer says cannot be beaten.
pub fn claim(answer: &Answer) -> Option<Number> {
    answer.bound.or(answer.value)
}

/// Whether prices on the program's rows show the standing's bound.
pub fn are_proof(prices: &[i128], optimiser: &Optimiser) -> bool {
    let claimed = optimiser.standing.to_beat().max(optimiser.standing.bound);
    optimiser.bound_by(prices).is_some_and(|bound| bound <= claimed)
}

/// The optimiser's prices as a proof gives them, with their denominator.
pub fn amounts(prices: &[i128], weights: Weights) -> (Vec<Number>, u64) {
    if weights.is_float() {
        // Floats need no denominator, and with one the largest would overflow.
        return (prices.iter().map(|&price| weights.fraction(price, SCALE)).collect(), 1);
    }
    let common = prices.iter().fold(SCALE, |common, price| common.gcd(price));
    (prices.iter().map(|price| Number::Integer(price / common)).collect(), (SCALE / common) as u64)
}
