//! A contest problem: the question that a case asks, and what is printed for its answer.

use crate::case::{Body, Case, Framing, Layout};
use crate::command::Command;
use crate::shape_file::ShapeFile;
use crate::template::{Names, Template};
use crate::witness::Witness;
use qipan_model::text::Calculation;
use qipan_model::{Answer, Control, Error, ErrorKind, Number, Options, Question, Result, Status, phrase};
use qipan_plan::explain;

pub struct Problem {
    pub name: String,
    /// Its text is a command without its board or file.
    pub question: Template,
    /// How that is shown in a list of problems.
    pub command: String,
    /// What is printed for one case, in words.
    pub about: String,
    pub shape_file: Option<ShapeFile>,
    pub framing: Framing,
    /// The words of a line that closes the input, if there is one.
    pub end: Vec<String>,
    pub layout: Layout,
    /// What the statement promises of a case, besides its size.
    pub limits: Option<Calculation>,
    pub output: Template,
    /// In its place, if there is no solution or no full tiling.
    pub otherwise: Option<Template>,
    /// What follows the output, where any optimum is right.
    pub witness: Option<Witness>,
    pub forced: bool,
    /// The file's own text.
    pub source: String,
}

/// What the command prints in place of a value.
const NO_VALUE: &str = "infeasible";

/// The answer if a case has no open cell for an end. In a contest that is no fault, but a case with no path.
pub fn without_ends(question: &Question) -> Option<Answer> {
    question.routes()?.check_ends(question.board()?).err()?;
    Some(match question {
        Question::Count(_) => Answer { count: Some(0u8.into()), ..Answer::new(Status::Counted) },
        _ => Answer::exhausted(),
    })
}

impl Problem {
    pub fn question(&self, case: &Case) -> Result<Question> {
        let text = self.question.filled(&self.layout.numbers(case), "")?;
        let Command { mut request, has_weights, .. } = Command::read(&text)?;
        if let Some(file) = &self.shape_file {
            file.fill(&mut request);
        }
        match self.layout.body {
            Body::Edges(kind) => request.graph = Some(case.graph(kind)?),
            Body::Matrix { .. } if !has_weights => request.costs = Some(case.costs()?),
            _ => {
                request.built_board = Some(self.layout.board(case)?);
                request.costs = has_weights.then(|| case.costs()).transpose()?;
            }
        }
        Ok(request.into_question()?.value)
    }

    /// Why the case cannot be asked, if it cannot. Nothing is solved.
    pub fn fault_in(&self, case: &Case) -> Option<Error> {
        let options = Options { forced: self.forced, ..Options::default() };
        let plan = |question: Question| match without_ends(&question) {
            Some(_) => Ok(()),
            None => explain(&question, &options, &Control::default()).map(drop),
        };
        let plan = self.question(case).and_then(plan);
        plan.err().filter(|error| error.kind() == ErrorKind::Input)
    }

    /// Whether it keeps the limits, and has no fixed pieces that attack each other.
    pub fn is_valid(&self, case: &Case) -> bool {
        let has_fixed = self.layout.meanings.iter().any(|meaning| meaning.1.is_some());
        self.keeps_limits(case) && !(has_fixed && self.fault_in(case).is_some())
    }

    pub fn keeps_limits(&self, case: &Case) -> bool {
        let hold = |limits: &Calculation| limits.value(&self.layout.numbers(case)).is_ok_and(|holds| holds != 0);
        let first_word = self.layout.fields().next().map(|(_, field)| case.get(field).to_string());
        let reads_as_end = first_word.is_some_and(|word| self.end.first() == Some(&word));
        case.rows.min(case.columns) > 0 && !reads_as_end && self.limits.as_ref().is_none_or(hold)
    }

    /// The solution that must follow the output, if this answer has one.
    pub fn witness_for(&self, answer: &Answer) -> Option<Witness> {
        self.witness.filter(|_| answer.solution.is_some() && self.refusal(answer).is_none())
    }

    fn refusal(&self, answer: &Answer) -> Option<&Template> {
        let has_failed = answer.status == Status::Infeasible || answer.complete == Some(false);
        self.otherwise.as_ref().filter(|_| has_failed)
    }

    /// The output for a case, which has this number from 1, without any solution.
    pub fn verdict(&self, case: &Case, number: usize, answer: &Answer) -> Result<String> {
        let template = self.refusal(answer).unwrap_or(&self.output);
        let count = answer.count.as_ref().map(ToString::to_string);
        let value = count.or(answer.value.as_ref().map(Number::to_string));
        let small_value = value.as_ref().and_then(|value| value.parse().ok());
        if small_value.is_none() && template.reads("value") {
            return match value {
                Some(value) => {
                    Err(Error::limit(phrase!("the output calculates with {value}, which is past 64 bits", value)))
                }
                None => Ok(NO_VALUE.into()),
            };
        }
        let forced = answer.structure.as_ref().map_or(0, |structure| structure.forced.len());
        let numbers = Names::with_answer(self.layout.numbers(case), number, small_value.unwrap_or(0), forced);
        template.filled(&numbers, value.as_deref().unwrap_or(NO_VALUE))
    }

    /// The whole output for a case.
    pub fn output(&self, case: &Case, number: usize, answer: &Answer) -> Result<String> {
        let solution = self.witness_for(answer).map(|witness| witness.write(&self.layout, case, answer));
        Ok(self.verdict(case, number, answer)? + &solution.unwrap_or_default() + "\n")
    }
}
