//! `colour`: one solution of a puzzle or a best one, and what the others are like.

mod cut;
mod energy;

use std::ops::ControlFlow;

use crate::count::{self, Planner};
use crate::emit::{Form, Model, RuleTables};
use crate::optimum::{METHOD, SECOND_UNDECIDED, Wording};
use crate::{Plan, Planned};
use qipan_model::{
    Answer, Basis, Colour, Control, Count, Error, ErrorKind, Explanation, Groups, Number, Options, Result, Solution,
    Structure, Subject, phrase,
};
use qipan_solver::clauses::Clauses;
use qipan_solver::optimise::{Optimiser, Problem};

pub(super) fn plan<'a>(colour: &'a Colour, options: &'a Options, control: &Control) -> Planned<'a> {
    options.algorithm.require(&[])?;
    if options.forced && colour.colourings.up_to_renaming {
        return Err(Error::input(phrase!("colours that may be renamed are never forced, so --forced does not apply")));
    }
    if let Some(cut) = cut::plan(colour, options, control)? {
        return Ok(Box::new(cut));
    }
    let subject = Subject::Colourings(colour.colourings.clone());
    let solutions = Count { each: colour.each.clone(), ..Count::new(subject, colour.board.clone()) };
    Ok(Box::new(Puzzle { colour, solutions, options }))
}

struct Puzzle<'a> {
    colour: &'a Colour,
    /// The count of all the colourings that would answer it.
    solutions: Count,
    options: &'a Options,
}

fn model<'a>(solutions: &'a Count, control: &Control) -> Result<Model<'a>> {
    Model::emit(solutions.into(), Form::default(), &RuleTables::default(), control)
}

impl Puzzle<'_> {
    fn explain_first(&self, control: &Control) -> Result<Explanation> {
        if self.colour.seeks_best() {
            return count::explain(Planner::new(&self.solutions, &RuleTables::default(), &Options::default(), control));
        }
        let method = match &self.colour.colourings {
            colourings if colourings.up_to_renaming => phrase!("clause learning"),
            colourings if colourings.range() == (0..2) => METHOD,
            _ => phrase!("clause learning, in turns with a sweep"),
        };
        let colours = self.colour.colourings.colours;
        Ok(Explanation::default()
            .fact(phrase!("Model"), phrase!("a variable with {colours} values for each open cell", colours))
            .fact(phrase!("Size"), model(&self.solutions, control)?.describe_size())
            .fact(phrase!("Method"), phrase!("{method}; then the same for a second solution", method))
            .fact(phrase!("Time"), phrase!("exponential at worst")))
    }

    fn search(&self, control: &Control) -> Result<Answer> {
        let mut model = model(&self.solutions, control)?;
        let renamed_variables = if self.colour.colourings.up_to_renaming { model.cells.len() } else { 0 };
        let drawn = self.colour.seed.map(|seed| Clauses::any_solution(&model.system, renamed_variables, seed, control));
        let problem = Problem::new(std::mem::take(&mut model.system), Vec::new());
        let mut optimiser = Optimiser::new(Problem { renamed_variables, ..problem }, None);
        match drawn.transpose()? {
            Some(Some(values)) => optimiser.standing.offer(values),
            Some(None) => return Ok(Answer::exhausted()),
            None => {}
        }
        let wording = Wording { solution: &|values| model.solution(values), number: &|_| model.cells.len().into() };
        let mut answer = wording.solve(&mut optimiser, None, control)?;
        if !self.options.value_only {
            wording.add_second(&mut answer, &mut optimiser, None, control)?;
        }
        Ok(answer)
    }

    /// `best` holds just the colourings of the best total, of which there is one at least.
    fn among_best(&self, best: &Count, total: i64, control: &Control) -> Result<Answer> {
        let answer = Answer { basis: Some(Basis::ExactSearch), ..Answer::valued(Number::Integer(total.into())) };
        if self.options.value_only && !self.options.forced {
            return Ok(answer);
        }
        let (rule_tables, options) = (RuleTables::default(), Options::default());
        let planner = Planner::new(best, &rule_tables, &options, control);
        let mut found = Vec::new();
        if let Some(seed) = self.colour.seed {
            count::sample(planner, seed, &mut |solution| {
                found.push(solution);
                ControlFlow::Break(())
            })?;
        }
        let listing = count::list(planner, &mut |solution| {
            if !found.contains(&solution) {
                found.push(solution);
            }
            if found.len() < 2 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        let mut found = found.into_iter();
        let (solution, second) = (found.next(), found.next());
        match listing {
            Err(error) if solution.is_none() || error.kind() == ErrorKind::Input => Err(error),
            Err(_) if second.is_none() => Ok(Answer { solution, ..answer }.with_warnings([SECOND_UNDECIDED])),
            _ => Ok(Answer { solution, unique: Some(second.is_none()), second, ..answer }),
        }
    }
}

/// The colouring that has only the colours on which all solutions agree.
fn shared(solutions: &Count, control: &Control) -> Result<Structure> {
    let model = model(solutions, control)?;
    let agreed = Clauses::new(&model.system, control)?.agreed(model.cells.len(), control)?;
    Ok(Structure { forced: model.painted(agreed), never: Solution::Colours(Groups::default()) })
}

impl Plan for Puzzle<'_> {
    fn explain(&self, control: &Control) -> Result<Explanation> {
        let mut explanation = self.explain_first(control)?;
        if self.colour.seed.is_some() {
            explanation = explanation.fact(phrase!("Seed"), phrase!("it picks the first solution at random"));
        }
        if self.options.forced {
            let method = phrase!("clause learning then seeks a solution that differs where all so far agree");
            explanation = explanation.fact(phrase!("Forced"), method);
        }
        Ok(explanation)
    }

    fn run(&self, control: &Control) -> Result<Answer> {
        let control = &control.patient();
        if self.colour.seeks_best() {
            control.begin(phrase!("sweeping for the best total, since the question is no minimum cut"));
        }
        let (solutions, best_total) = count::at_optimum(&self.solutions, control)?;
        let mut answer = match best_total {
            Some(total) => self.among_best(&solutions, total, control)?,
            None if self.colour.seeks_best() => Answer::exhausted(),
            // The answer so far would lack what is forced.
            None if self.options.forced => self.search(&control.inner())?,
            None => self.search(control)?,
        };
        if self.options.forced && answer.solution.is_some() {
            answer.structure = Some(shared(&solutions, control)?);
        }
        Ok(answer)
    }
}
