//! Checks an answer against its question.
//!
//! It trusts the question as it was read: each cell's terrain, the piece's steps, the shapes' cells,
//! the edges and the costs. Stepping, turning, laying and all arithmetic are its own.

mod arithmetic;
mod assign;
mod attacks;
mod claims;
mod colour;
mod copies;
mod cover;
mod cut;
mod dag;
mod dominate;
mod exact_cover;
mod geometry;
mod graph;
mod lattices;
mod names;
mod odd_sets;
mod parts;
mod place;
mod reach;
mod route;
mod tile;
mod totals;
mod undirected;
mod words;

pub use attacks::Attacks;
pub use parts::{Part, parts};

use std::collections::BTreeSet;

use arithmetic::Arithmetic;
use qipan_model::{Answer, Board, Cell, Error, Message, Number, Phrase, Question, Result, Solution, Status, phrase};

/// What [`verify`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The solution is legal, the value is right, and the proof holds.
    Valid,
    /// There is no fault, but this could not be checked.
    Unchecked(Message),
    /// This is wrong.
    Fault(Message),
}

/// A fault in words, or else a result.
type Check<T = ()> = std::result::Result<T, Phrase>;

/// Whose cells are being checked.
const THE_SOLUTION: Phrase = phrase!("the solution");
const THE_PROOF: Phrase = phrase!("the proof");

macro_rules! require {
    ($condition:expr, $fault:expr) => {
        let holds: bool = $condition;
        if !holds {
            return Err($fault);
        }
    };
}
use require;

/// Checks an answer in time linear in the question and the answer. The exceptions are a step of a chain
/// that is not an arc, which takes a search, a rider's cover, whose proof is walked from each of its cells, and the
/// cells of a clique off its longest line, which are compared in pairs.
///
/// # Errors
/// If the question itself makes no sense.
pub fn verify(question: &Question, answer: &Answer) -> Result<Verdict> {
    question.validate()?;
    Ok(match check(question, answer) {
        Ok(unchecked) if unchecked.is_empty() => Verdict::Valid,
        Ok(unchecked) => Verdict::Unchecked(Phrase::joined(unchecked, &phrase!("; ")).into()),
        Err(fault) => Verdict::Fault(fault.into()),
    })
}

/// The value of a legal solution, such as one that `list` has shown.
///
/// # Errors
/// If the question makes no sense or is a count, or the solution is not legal.
pub fn value_of(question: &Question, solution: &Solution) -> Result<Number> {
    question.validate()?;
    worth(question, solution).map_err(Error::input)
}

/// Checks that a solution is legal, and adds up its value.
pub fn worth(question: &Question, solution: &Solution) -> Check<Number> {
    checker(question)?.worth(solution)
}

/// Whether a legal solution is as good as a legal optimum, within the tolerance of floats.
pub fn ties_with(question: &Question, solution: &Solution, optimum: &Solution) -> Check<bool> {
    let rules = checker(question)?;
    let best = rules.worth(optimum)?;
    let own = rules.worth(solution)? + rules.penalty(solution);
    Ok(rules.arithmetic(optimum, best).equal(own, best + rules.penalty(optimum)))
}

/// The rules of one optimisation question.
trait Rules {
    /// The value of a solution, if it is legal.
    fn worth(&self, solution: &Solution) -> Check<Number>;

    /// The value that the answer's proof shows cannot be beaten. The solution is legal.
    fn limit(&self, answer: &Answer, arithmetic: Arithmetic) -> Check<Number>;

    /// For a question that a time limit can leave open: whether the greatest value is sought.
    fn is_maximum(&self) -> Option<bool> {
        None
    }

    /// The parts of a solution, which are the same however it is spelt.
    fn identity(&self, solution: &Solution) -> Check<BTreeSet<Part>> {
        Ok(parts(solution))
    }

    /// Whether two legal solutions may be one and the same.
    fn are_same(&self, solution: &Solution, other: &Solution) -> Check<bool> {
        Ok(self.identity(solution)? == self.identity(other)?)
    }

    /// Whether a legal solution is too small to compete with `best`, whatever its value.
    fn is_smaller_matching(&self, _solution: &Solution, _best: &Solution) -> bool {
        false
    }

    /// What a legal solution pays besides its value.
    fn penalty(&self, _solution: &Solution) -> Number {
        Number::ZERO
    }

    /// Checks the proof that there is no solution.
    fn infeasible(&self, _answer: &Answer) -> Check {
        Err(phrase!("this question always has a solution"))
    }

    /// How values are compared with that of this legal solution.
    fn arithmetic(&self, _solution: &Solution, _worth: Number) -> Arithmetic {
        Arithmetic::EXACT
    }

    /// A wider tolerance, if floats may be unable to state a proof within the usual one.
    fn coarse_arithmetic(&self, _solution: &Solution) -> Option<Arithmetic> {
        None
    }

    /// Whether the solution is plainly the only one.
    fn is_only(&self, _solution: &Solution) -> bool {
        false
    }
}

fn checker(question: &Question) -> Check<Box<dyn Rules + '_>> {
    Ok(match question {
        Question::Place(place) => Box::new(place::Placing::new(place)),
        Question::Tile(tile) => Box::new(tile::Tiling::new(tile)),
        Question::Colour(colour) => Box::new(colour),
        Question::CoverPieces(cover) => Box::new(dominate::Dominating::new(cover)),
        Question::Route(route) => Box::new(route),
        Question::CoverLines(board) => Box::new(cover::Lines(board)),
        Question::CoverDominoes(board) => Box::new(cover::Dominoes(board)),
        Question::Graph(goal, graph) if goal.is_directed() => Box::new(dag::Dag::new(*goal, graph)?),
        Question::Graph(goal, graph) if graph.is_undirected() => Box::new(undirected::Undirected::new(*goal, graph)),
        Question::Graph(goal, graph) => Box::new(graph::Bipartite { goal: *goal, edges: graph::Edges::new(graph) }),
        Question::Assign(assign) => Box::new(assign::Assigning::new(assign)),
        Question::ExactCover(problem) if !problem.count => Box::new(problem),
        _ => return Err(phrase!("a count has no solution to check")),
    })
}

/// The claims that could not be checked.
fn check(question: &Question, answer: &Answer) -> Check<Vec<Phrase>> {
    let has_count = answer.count.is_some() || answer.terms.is_some();
    if question.is_count() || matches!(question, Question::Sequence(_)) {
        require!(answer.status == Status::Counted, phrase!("the question is a count, but the answer is not"));
        require!(has_count, phrase!("the answer has no count"));
        return Ok(vec![phrase!("a count has no short proof; count again with another algorithm")]);
    }
    let rules = checker(question)?;
    match answer.status {
        Status::Optimal | Status::Bounded if !has_count => claims::optimum(question, &*rules, answer),
        Status::Infeasible if !has_count => {
            let bare = Answer { proof: answer.proof.clone(), ..Answer::new(Status::Infeasible) };
            let reason = answer.reason.clone().filter(|_| !matches!(question, Question::Tile(_) | Question::Route(_)));
            let claims = Answer {
                reason,
                shaded: Vec::new(),
                basis: None,
                stats: Vec::new(),
                warnings: Vec::new(),
                ..answer.clone()
            };
            require!(claims == bare, phrase!("the answer is infeasible, but says something of a solution"));
            if answer.proof.is_none() && may_be_infeasible(question) {
                return Ok(vec![phrase!("that there is no solution, which only a search shows")]);
            }
            rules.infeasible(answer).map(|()| Vec::new())
        }
        _ => Err(phrase!("the answer is a count, but the question is not")),
    }
}

/// Whether only a search can tell if there is a solution.
fn may_be_infeasible(question: &Question) -> bool {
    match question {
        _ if !question.each().is_empty() => true,
        Question::Tile(tile) => tile.fewest || tile.tiles.use_all,
        _ => matches!(question, Question::Colour(_) | Question::ExactCover(_) | Question::Route(_)),
    }
}

fn wrong_proof<T>() -> Check<T> {
    Err(phrase!("this kind of proof does not fit the question"))
}

fn wrong_solution<T>() -> Check<T> {
    Err(phrase!("this kind of solution does not fit the question"))
}

/// Marks cells, which must be open and different.
fn mark(board: &Board, cells: impl IntoIterator<Item = Cell>, what: Phrase) -> Check<Vec<bool>> {
    let mut marks = vec![false; board.len()];
    for cell in cells {
        require!(board.is_open(cell), phrase!("{what} uses {cell}, which is not an open cell", what, cell));
        require!(
            !std::mem::replace(&mut marks[board.index(cell)], true),
            phrase!("{what} uses {cell} twice", what, cell)
        );
    }
    Ok(marks)
}
