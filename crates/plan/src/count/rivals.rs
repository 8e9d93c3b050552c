//! The searches that count solutions one at a time, in turns with a count's job.

use std::ops::ControlFlow;

use num_bigint::BigUint;
use qipan_model::{Answer, Control, Count, Error, ErrorKind, Phrase, Result, Sizes, Status, phrase};
use qipan_solver::exact_cover::End;

use super::planner::Planner;
use super::searches::{SearchMethod, Solutions};

/// By the search that the algorithm names, to its end.
pub fn by_listing(Planner { count, rule_tables, options, control, .. }: Planner) -> Result<Answer> {
    if control.ledger().is_some() {
        return Err(Error::input(phrase!("this search is one piece of work, so shards and checkpoints do not apply")));
    }
    let solutions = Solutions::new(count, rule_tables, control)?;
    let tally = FoundSolutions::of(&solutions, solutions.search_for(options.algorithm)?, None, control)?;
    Ok(tally.answer(count, Vec::new()))
}

pub struct Searches<'a> {
    planner: Planner<'a>,
    /// Once they have been emitted: the solutions, and the searches still worth a turn.
    solutions: Option<(Solutions<'a>, Vec<SearchMethod>)>,
    round: u32,
    warnings: Vec<Phrase>,
}

impl<'a> Searches<'a> {
    /// Clause learning slows with each solution, so it drops out once any search has found this many.
    const MAX_SOLUTIONS_FOR_CLAUSES: u64 = 3_000;

    /// The warnings go with any answer.
    pub fn new(planner: Planner<'a>, warnings: Vec<Phrase>) -> Self {
        Self { planner, solutions: None, round: 0, warnings }
    }

    /// Takes turns until this many have been had, or no search is left.
    pub fn until_round(&mut self, rounds: u32) -> Result<Option<Answer>> {
        while self.round < rounds && self.has_any() {
            if let Some(answer) = self.turn()? {
                return Ok(Some(answer));
            }
        }
        Ok(None)
    }

    fn has_any(&self) -> bool {
        self.round == 0 || self.solutions.as_ref().is_some_and(|(_, searches)| !searches.is_empty())
    }

    /// A limit ends all the searches, but not the count.
    pub fn turn(&mut self) -> Result<Option<Answer>> {
        self.round += 1;
        match self.search(self.round - 1) {
            Err(error) if error.kind() == ErrorKind::Limit => {
                self.solutions = None;
                Ok(None)
            }
            outcome => outcome,
        }
    }

    fn search(&mut self, round: u32) -> Result<Option<Answer>> {
        let Planner { count, rule_tables, control, .. } = self.planner;
        if round == 0 {
            let solutions = Solutions::new(count, rule_tables, control)?;
            let searches = solutions.searches();
            self.solutions = Some((solutions, searches));
        }
        let Some((solutions, searches)) = &mut self.solutions else { return Ok(None) };
        for search in searches.clone() {
            let tally = FoundSolutions::of(solutions, search, Some(round), control)?;
            if tally.is_complete {
                return Ok(Some(tally.answer(count, self.warnings.clone())));
            } else if tally.by_size.iter().sum::<u64>() > Self::MAX_SOLUTIONS_FOR_CLAUSES {
                searches.retain(|&search| search != SearchMethod::Clauses);
            }
        }
        Ok(None)
    }
}

/// The solutions that a search has found. There cannot be 2^64, as they come one at a time.
struct FoundSolutions {
    by_size: Vec<u64>,
    is_complete: bool,
}

impl FoundSolutions {
    fn of(solutions: &Solutions, search: SearchMethod, round: Option<u32>, control: &Control) -> Result<Self> {
        control.begin(phrase!("counting the solutions one at a time"));
        let mut by_size = Vec::new();
        let end = solutions.search(search, round, control, &mut |solution| {
            let size = solution.len();
            by_size.resize(by_size.len().max(size + 1), 0);
            by_size[size] += 1;
            ControlFlow::Continue(())
        })?;
        Ok(Self { by_size, is_complete: end == End::Exhausted })
    }

    fn answer(&self, count: &Count, warnings: Vec<Phrase>) -> Answer {
        let reduced = |number: u64| BigUint::from(count.modulus.map_or(number, |modulus| number % modulus));
        Answer {
            count: Some(reduced(self.by_size.iter().sum())),
            by_size: (count.subject.sizes() == Sizes::BySize)
                .then(|| self.by_size.iter().copied().map(reduced).collect()),
            modulus: count.modulus,
            ..Answer::new(Status::Counted)
        }
        .with_warnings(warnings)
    }
}
