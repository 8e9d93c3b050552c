//! Placements under rules on totals, such as Star Battle.

use crate::emit::{Form, Model, RuleTables, Source, totals};
use crate::models::{Fallback, Weights, bounded};
use crate::optimum::{METHOD, SECOND_UNDECIDED, TIME, Wording, claim};
use crate::{Plan, Planned, greedy, refuse_forced};
use qipan_model::{
    Answer, Control, Explanation, Extent, Grouping, Number, Options, Place, Proof, Result, Sizes, Solution, Status,
    Subject, phrase,
};
use qipan_solver::optimise::{Optimiser, Problem};

pub fn plan<'a>(place: &'a Place, options: &Options) -> Planned<'a> {
    refuse_forced(options, phrase!("rules on totals"))?;
    options.algorithm.require(&[])?;
    Ok(Box::new(Placing::new(place)?))
}

/// Whether the rules on totals, if there are any, allow every placement.
pub fn are_idle(place: &Place) -> bool {
    // Only a placement under totals takes negative weights.
    place.each.is_empty() || (place.weights.is_none() && totals::are_idle(&place.each, &place.board))
}

pub struct Placing<'a> {
    place: &'a Place,
    subject: Subject,
    weights: Weights<'a>,
}

/// The most pieces that the groups of one kind allow.
#[derive(Clone, Copy)]
struct Ceiling {
    grouping: Grouping,
    pieces: usize,
}

impl Ceiling {
    /// The answer, with this as its proof if it claims no more.
    fn proving(ceiling: Option<Self>, answer: Answer) -> Answer {
        match ceiling.filter(|ceiling| claim(&answer) == Some(Number::from(ceiling.pieces))) {
            Some(ceiling) => answer.with_proof(Proof::Totals { group: ceiling.grouping }),
            None => answer,
        }
    }
}

impl<'a> Placing<'a> {
    pub fn new(place: &'a Place) -> Result<Self> {
        let weights = Weights::signed(place.weights.as_ref(), &place.board)?;
        Ok(Self { place, subject: Subject::Placements(place.piece.clone(), Sizes::Any), weights })
    }

    fn model(&self, control: &Control) -> Result<Model<'_>> {
        let source = Source { subject: &self.subject, board: &self.place.board, each: &self.place.each };
        Model::emit(source, Form { cliques: true, ..Form::default() }, &RuleTables::default(), control)
    }

    fn ceiling(&self) -> Option<Ceiling> {
        let rules = &self.place.each;
        let extent = Extent::of_pieces(&self.place.board);
        let ceiling = |&grouping: &Grouping| {
            let own = || rules.iter().filter(move |rule| rule.groupings.contains(&grouping));
            let allows =
                |size, ones| own().all(|rule| rule.holds(&totals::of_bits(size, ones), extent).unwrap_or(true));
            let most = |size: usize| (0..=size).rfind(|&ones| allows(size, ones)).unwrap_or(0);
            Ceiling { grouping, pieces: self.place.board.groups(grouping).iter().map(<[_]>::len).map(most).sum() }
        };
        let groupings = rules.iter().flat_map(|rule| &rule.groupings).filter(|_| !self.weights.is_given());
        groupings.map(ceiling).min_by_key(|ceiling| ceiling.pieces)
    }

    /// With a `known` optimum, only a second one is sought.
    pub fn solve(&self, known: Option<Answer>, control: &Control) -> Result<Answer> {
        let ceiling = self.ceiling();
        let first = if known.is_some() { known.clone() } else { self.greedy(ceiling, control)? };
        let mut fallback = first.map(Fallback::for_most);
        if let Some(Fallback { answer, .. }) = &mut fallback
            && self.place.unique
            && answer.status == Status::Optimal
        {
            answer.warn(SECOND_UNDECIDED);
        }
        Fallback::behind(fallback, control, |control| self.search(known, ceiling, control))
    }

    fn greedy(&self, ceiling: Option<Ceiling>, control: &Control) -> Result<Option<Answer>> {
        let Some(cells) = greedy::placement(self.place, self.weights, control)? else { return Ok(None) };
        let value = cells.iter().map(|&cell| self.place.weight(cell)).sum();
        let bound = ceiling.map_or_else(|| self.weights.most(&self.place.board), |ceiling| ceiling.pieces.into());
        Ok(Some(Ceiling::proving(ceiling, bounded(Solution::Cells(cells), value, bound))))
    }

    fn search(&self, known: Option<Answer>, ceiling: Option<Ceiling>, control: &Control) -> Result<Answer> {
        let mut model = self.model(&control.impatient())?;
        let fixed: i128 = self.place.board.fixed().keys().map(|&cell| self.weights.at(cell)).sum();
        let weights = model.cells.iter().map(|&cell| self.weights.at(cell)).collect();
        let problem = Problem::new(std::mem::take(&mut model.system), weights);
        let mut optimiser = Optimiser::new(
            Problem { tolerance: self.weights.tolerance(), ..problem },
            ceiling.map(|ceiling| ceiling.pieces as i128 - fixed),
        );
        let wording =
            Wording { solution: &|values| model.solution(values), number: &|value| self.weights.number(fixed + value) };
        let mut answer = match known {
            Some(answer) => {
                let cells = answer.cells().unwrap_or_default();
                optimiser
                    .standing
                    .offer(model.cells.iter().map(|cell| cells.binary_search(cell).is_ok().into()).collect());
                optimiser.standing.close();
                answer
            }
            None => wording.solve(&mut optimiser, None, control)?,
        };
        // Float weights were rounded for the search.
        if let Some(Solution::Cells(cells)) = &answer.solution {
            answer.value = Some(cells.iter().map(|&cell| self.place.weight(cell)).sum());
        }
        answer = Ceiling::proving(ceiling, answer);
        if self.place.unique {
            wording.add_second(&mut answer, &mut optimiser, None, control)?;
        }
        Ok(answer)
    }
}

impl Plan for Placing<'_> {
    fn explain(&self, control: &Control) -> Result<Explanation> {
        Ok(Explanation::default()
            .fact(phrase!("Model"), phrase!("a variable for each free cell; cells that all attack each other hold one piece, and each group its totals"))
            .fact(phrase!("Size"), self.model(control)?.describe_size())
            .fact(phrase!("Method"), METHOD)
            .fact(phrase!("Time"), TIME))
    }

    fn run(&self, control: &Control) -> Result<Answer> {
        self.solve(None, control)
    }
}
