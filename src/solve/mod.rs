//! From a question to a plan, and from a plan to an answer with its proof.

mod assign;
mod count;
mod cover;
mod dag;
mod exact_cover;
mod graph;
mod listing;
mod merge;
mod models;
mod place;
mod sequence;
mod tile;

pub use listing::{list, list_with, sample, sample_with};
pub use merge::merge;
pub use sequence::sequence;

use crate::engine::structure::Usage;
use crate::model::{Answer, Control, Error, Explanation, Options, Question, Result, Solution, Structure};

/// A model with its method chosen. `explain` describes the very thing that `run` runs.
trait Plan {
    fn explain(&self, control: &Control) -> Result<Explanation>;
    fn run(&self, control: &Control) -> Result<Answer>;
}

type Planned<'a> = Result<Box<dyn Plan + 'a>>;

fn plan<'a>(question: &'a Question, options: &'a Options, control: &Control) -> Planned<'a> {
    question.validate()?;
    if options.forced {
        reserve_structure(question, control)?;
    }
    match question {
        Question::Place(place) => place::plan(place, options, control),
        Question::Tile(tile) => tile::plan(tile, options, control),
        Question::CoverLines(board) => cover::plan_lines(board, options, control),
        Question::CoverDominoes(board) => cover::plan_dominoes(board, options, control),
        Question::Graph(goal, graph) if goal.is_directed() => dag::plan(*goal, graph, options, control),
        Question::Graph(goal, graph) => graph::plan(*goal, graph, options, control),
        Question::Assign(assign) => assign::plan(assign, options, control),
        Question::Count(question) => count::plan(question, options, control),
        Question::Sequence(question) => sequence::plan(question, options, &|_, _| (), control),
        Question::ExactCover(problem) => exact_cover::plan(problem, options, control),
    }
}

/// Answers a question with the default [`Options`] and [`Control`].
///
/// # Errors
/// If the question makes no sense, or is past a limit.
pub fn solve(question: &Question) -> Result<Answer> {
    solve_with(question, &Options::default(), &Control::default())
}

/// Answers a question. The answer is the same at any number of threads, unless `control` ends it.
///
/// # Errors
/// If the question makes no sense with these options, is past a limit, or is stopped.
pub fn solve_with(question: &Question, options: &Options, control: &Control) -> Result<Answer> {
    let answer = plan(question, options, control)?.run(control)?;
    if !answer.is_finite() {
        return Err(Error::limit(
            "the total or its proof is past 1.8e308, the largest float; scale the numbers down, and write inf for a forbidden pair",
        ));
    }
    Ok(answer)
}

/// Describes the plan that [`solve_with`] would run.
///
/// # Errors
/// If the question makes no sense with these options, or is too large even to model.
pub fn explain(question: &Question, options: &Options, control: &Control) -> Result<Explanation> {
    plan(question, options, control)?.explain(control)
}

/// `--forced` keeps every possible choice, in a graph of exchanges and in its lists.
fn reserve_structure(question: &Question, control: &Control) -> Result<()> {
    const BYTES_PER_CHOICE: f64 = 80.0;
    let choices = match question {
        Question::Graph(_, graph) => graph.edges().len() as f64,
        Question::Assign(assign) => assign.costs.values().len() as f64,
        _ => question.board().map_or(0.0, |board| board.area() as f64),
    };
    control.reserve(BYTES_PER_CHOICE * choices, "--forced")
}

/// Refuses `--forced` for a model that has no linear-time structure.
fn refuse_forced(options: &Options, what: &str) -> Result<()> {
    if options.forced {
        return Err(Error::input(format!("--forced needs a matching or cut model with integer weights, not {what}")));
    }
    Ok(())
}

/// Records which of all the possible choices every optimum makes, and which none does.
fn add_structure<T>(answer: &mut Answer, choices: impl Iterator<Item = (T, Usage)>, wrap: impl Fn(Vec<T>) -> Solution) {
    let (mut forced, mut never, mut unique) = (Vec::new(), Vec::new(), true);
    for (choice, usage) in choices {
        match usage {
            Usage::Always => forced.push(choice),
            Usage::Never => never.push(choice),
            Usage::Sometimes => unique = false,
        }
    }
    answer.unique = Some(unique);
    answer.structure = Some(Structure { forced: wrap(forced), never: wrap(never) });
}
