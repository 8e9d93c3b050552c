//! What an answer claims besides its solution: the value, the bound, and the other optima.

use crate::{Arithmetic, Check, Rules, require};
use qipan_model::{Answer, Phrase, Question, Solution, Status, phrase};

/// Checks an optimal or bounded answer, and returns the claims that could not be checked.
pub fn optimum(question: &Question, rules: &dyn Rules, answer: &Answer) -> Check<Vec<Phrase>> {
    let solution = answer.solution.as_ref().ok_or(phrase!("the answer has no solution"))?;
    let worth = rules.worth(solution)?;
    let arithmetic = rules.arithmetic(solution, worth);
    let value = arithmetic.amount(answer.value.ok_or(phrase!("the answer has no value"))?)?;
    require!(
        arithmetic.equal(worth, value),
        phrase!("the value is given as {value}, but the solution's is {worth}", value, worth)
    );

    let mut unchecked = Vec::new();
    let is_bounded = answer.status == Status::Bounded;
    require!(is_bounded == answer.bound.is_some(), phrase!("an answer has a bound exactly when its status is bounded"));
    require!(
        !is_bounded || rules.is_maximum().is_some(),
        phrase!("this question is always solved to the end, never bounded")
    );
    let claim = answer.bound.map_or(Ok(value), |bound| arithmetic.amount(bound))?;
    let is_within = |arithmetic: Arithmetic, inner, bound| match rules.is_maximum() {
        Some(false) => arithmetic.at_most(bound, inner),
        _ => arithmetic.at_most(inner, bound),
    };
    require!(is_within(arithmetic, value, claim), phrase!("the value {value} is past the bound {claim}", value, claim));
    let check_proof = |arithmetic: Arithmetic| {
        let limit = rules.limit(answer, arithmetic)?;
        let holds = arithmetic.equal(limit, claim) || (is_bounded && is_within(arithmetic, limit, claim));
        require!(holds, phrase!("the proof gives the bound {limit}, not {claim}", limit, claim));
        Ok(())
    };
    if answer.proof.is_some() {
        if let Err(fault) = check_proof(arithmetic) {
            check_proof(rules.coarse_arithmetic(solution).ok_or(fault)?)?;
            unchecked
                .push(phrase!("that nothing is better: the proof holds only to the rounding of a far larger cost"));
        }
    } else if !question.takes_any_solution() {
        unchecked.push(phrase!("that nothing is better: the solution is legal, but comes with no proof"));
    }
    if let Some(second) = &answer.second {
        let in_all = rules.worth(second)? + rules.penalty(second);
        let is_as_good = arithmetic.equal(in_all, value + rules.penalty(solution)) || question.takes_any_solution();
        require!(is_as_good, phrase!("the second solution has another value"));
        require!(!rules.is_smaller_matching(second, solution), phrase!("the second solution has fewer pairs"));
        require!(!rules.are_same(second, solution)?, phrase!("the second solution is the same as the first"));
        require!(answer.unique != Some(true), phrase!("the solution is called unique, but there is a second"));
    }
    completeness(question, answer, solution)?;
    unchecked.extend(other_optima(rules, answer, solution)?);
    Ok(unchecked)
}

/// A reason is prose, so only its presence is checked.
fn completeness(question: &Question, answer: &Answer, solution: &Solution) -> Check {
    let (Question::Tile(tile), Solution::Tiles(tiles)) = (question, solution) else {
        require!(
            answer.complete.is_none() && answer.reason.is_none(),
            phrase!("only a tiling has \"complete\" or \"reason\"")
        );
        return Ok(());
    };
    let covered = tiles.items().len();
    let open = tile.board.open_cells().count();
    if let Some(claim) = answer.complete {
        require!(
            claim == (covered == open),
            phrase!("\"complete\" is {claim}, but {covered} of {open} open cells are covered", claim, covered, open)
        );
    }
    require!(
        answer.reason.is_none() || covered < open,
        phrase!("a reason is given why there is no full tiling, but this is one")
    );
    Ok(())
}

fn other_optima(rules: &dyn Rules, answer: &Answer, solution: &Solution) -> Check<Option<Phrase>> {
    if let Some(structure) = &answer.structure {
        let used = rules.identity(solution)?;
        if let Some(missing) = rules.identity(&structure.forced)?.difference(&used).next() {
            return Err(phrase!("{missing} is called forced, but the solution does without", missing));
        } else if let Some(banned) = rules.identity(&structure.never)?.intersection(&used).next() {
            return Err(phrase!("{banned} is said to be in no optimum, but is in this one", banned));
        }
        return Ok(Some(phrase!(
            "what the other optima use: \"forced\" and \"never\" agree with this one, but have no proof"
        )));
    }
    let is_shown = match answer.unique {
        None => true,
        Some(true) => rules.is_only(solution),
        Some(false) => answer.second.is_some(),
    };
    Ok((!is_shown).then_some(phrase!("whether the solution is unique")))
}
