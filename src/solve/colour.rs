//! `colour`: one solution of a puzzle, and whether it is the only one.

use super::emit::{Form, Model, RuleTables, Source};
use super::optimum::{METHOD, Terms};
use super::{Plan, Planned, refuse_forced};
use crate::engine::optimise::{Optimiser, Problem};
use crate::model::{Answer, Colour, Control, Explanation, Options, Result, Subject, phrase};

pub(super) fn plan<'a>(colour: &'a Colour, options: &'a Options) -> Planned<'a> {
    refuse_forced(options, phrase!("a colouring"))?;
    options.algorithm.require(&[])?;
    Ok(Box::new(Puzzle { colour, subject: Subject::Colourings(colour.colourings.clone()), options }))
}

struct Puzzle<'a> {
    colour: &'a Colour,
    subject: Subject,
    options: &'a Options,
}

impl Puzzle<'_> {
    fn model(&self, control: &Control) -> Result<Model<'_>> {
        let source = Source { subject: &self.subject, board: &self.colour.board, each: &self.colour.each };
        Model::emit(source, Form::default(), &RuleTables::default(), control)
    }
}

impl Plan for Puzzle<'_> {
    fn explain(&self, control: &Control) -> Result<Explanation> {
        let method = match &self.colour.colourings {
            colourings if colourings.up_to_renaming => phrase!("clause learning"),
            colourings if colourings.range() == (0..2) => METHOD,
            _ => phrase!("clause learning, in turns with a sweep"),
        };
        Ok(Explanation::default()
            .fact(
                phrase!("Model"),
                phrase!(
                    "a variable with {colours} values for each open cell",
                    colours = self.colour.colourings.colours
                ),
            )
            .fact(phrase!("Size"), self.model(control)?.describe_size())
            .fact(phrase!("Method"), phrase!("{method}; then the same for a second solution", method))
            .fact(phrase!("Time"), phrase!("exponential at worst")))
    }

    fn run(&self, control: &Control) -> Result<Answer> {
        let control = &control.patient();
        let mut model = self.model(control)?;
        let problem = Problem::new(std::mem::take(&mut model.system), Vec::new());
        let mut optimiser =
            Optimiser::new(Problem { up_to_renaming: self.subject.is_up_to_renaming(), ..problem }, None);
        let terms = Terms { solution: &|values| model.solution(values), number: &|_| model.cells.len().into() };
        let mut answer = terms.solve(&mut optimiser, None, control)?;
        if !self.options.value_only {
            terms.add_second(&mut answer, &mut optimiser, None, control)?;
        }
        Ok(answer)
    }
}
