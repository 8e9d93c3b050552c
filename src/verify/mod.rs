//! Checks an answer against its question. Nothing here comes from the solvers.

mod assign;
mod attacks;
mod cover;
mod dag;
mod exact_cover;
mod graph;
mod names;
mod place;
mod tile;

pub(crate) use attacks::Attacks;

use crate::model::{Answer, Board, Cell, Costs, Number, Question, Result, Solution, Status};

/// What [`verify`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// The solution is legal, the value is right, and the proof holds.
    Valid,
    /// There is no fault, but this could not be checked.
    Unchecked(String),
    /// This is wrong.
    Fault(String),
}

/// A fault in words, or else a result.
type Check<T = ()> = std::result::Result<T, String>;

macro_rules! require {
    ($condition:expr, $($fault:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err(format!($($fault)+));
        }
    };
}
use require;

/// Checks an answer in time linear in the question and the answer. The one exception is a chain of
/// a DAG, where each step that is not an arc takes a search.
///
/// # Errors
/// If the question itself makes no sense.
pub fn verify(question: &Question, answer: &Answer) -> Result<Verdict> {
    question.validate()?;
    Ok(match check(question, answer) {
        Ok(unchecked) if unchecked.is_empty() => Verdict::Valid,
        Ok(unchecked) => Verdict::Unchecked(unchecked.join("; ")),
        Err(fault) => Verdict::Fault(fault),
    })
}

/// Checks that a solution is legal, and adds up its value.
pub(crate) fn worth(question: &Question, solution: &Solution) -> Check<Number> {
    checker(question)?.worth(solution)
}

/// The rules of one optimisation question.
trait Rules {
    /// The value of a solution, if it is legal.
    fn worth(&self, solution: &Solution) -> Check<Number>;

    /// The value that the answer's proof shows cannot be beaten. The solution is legal.
    fn limit(&self, answer: &Answer) -> Check<Number>;

    /// Checks the proof that there is no solution.
    fn infeasible(&self, _answer: &Answer) -> Check {
        Err("this question always has a solution".into())
    }

    /// How far floats may stray from this answer's value.
    fn tolerance(&self, _answer: &Answer) -> f64 {
        0.0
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
        Question::CoverLines(board) => Box::new(cover::Lines(board)),
        Question::CoverDominoes(board) => Box::new(cover::Dominoes(board)),
        Question::Graph(goal, graph) if goal.is_directed() => Box::new(dag::Dag::new(*goal, graph)?),
        Question::Graph(goal, graph) => Box::new((*goal, graph::Edges::new(graph))),
        Question::Assign(assign) => Box::new(assign::Assigning::new(assign)),
        Question::ExactCover(problem) if !problem.count => Box::new(problem),
        _ => return Err("a count has no solution to check".into()),
    })
}

/// The claims that could not be checked.
fn check(question: &Question, answer: &Answer) -> Check<Vec<&'static str>> {
    if matches!(question, Question::Count(_) | Question::Sequence(_))
        || matches!(question, Question::ExactCover(p) if p.count)
    {
        require!(answer.status == Status::Counted, "the question is a count, but the answer is not");
        require!(answer.count.is_some() || answer.terms.is_some(), "the answer has no count");
        return Ok(vec!["a count has no short proof; count again with --no-symmetry or another --algorithm"]);
    }
    let rules = checker(question)?;
    let mut unchecked = Vec::new();
    match answer.status {
        Status::Optimal | Status::Bounded => check_optimum(question, &*rules, answer, &mut unchecked)?,
        Status::Infeasible if answer.proof.is_none() && matches!(question, Question::ExactCover(_)) => {
            unchecked.push("that there is no solution, which only a search shows");
        }
        Status::Infeasible => rules.infeasible(answer)?,
        _ => return Err("the answer is a count, but the question is not".into()),
    }
    Ok(unchecked)
}

fn check_optimum(question: &Question, rules: &dyn Rules, answer: &Answer, unchecked: &mut Vec<&str>) -> Check {
    let solution = answer.solution.as_ref().ok_or("the answer has no solution")?;
    let (worth, value) = (rules.worth(solution)?, answer.value.ok_or("the answer has no value")?);
    let tolerance = rules.tolerance(answer);
    let close = |a: Number, b: Number| match (a, b) {
        (Number::Integer(a), Number::Integer(b)) => a == b,
        _ => tolerance > 0.0 && (a - b).to_f64().abs() <= tolerance,
    };
    require!(
        tolerance > 0.0 || value.as_integer().is_some(),
        "the value is written as a float, but the input is exact; write it as an integer"
    );
    require!(close(worth, value), "the value is given as {value}, but the solution's is {worth}");
    if let (Question::Tile(tile), Solution::Tiles(tiles), Some(claim)) = (question, solution, answer.complete) {
        let (covered, open) = (tiles.items().len(), tile.board.open_cells().count());
        require!(claim == (covered == open), "\"complete\" is {claim}, but {covered} of {open} open cells are covered");
    }
    let claim = if answer.status == Status::Optimal { value } else { answer.bound.ok_or("the answer has no bound")? };
    require!(claim >= value, "the bound {claim} is below the value {value}");
    if answer.proof.is_some() {
        let limit = rules.limit(answer)?;
        let implied = answer.status == Status::Bounded
            && limit <= claim
            && matches!(question, Question::Place(_) | Question::Tile(_));
        require!(close(limit, claim) || implied, "the proof gives the bound {limit}, not {claim}");
    } else if !matches!(question, Question::ExactCover(_)) {
        unchecked.push("that nothing is better: the solution is legal, but comes with no proof");
    }

    if let Some(second) = &answer.second {
        require!(close(rules.worth(second)?, value), "the second solution has another value");
        require!(choices(second) != choices(solution), "the second solution is the same as the first");
        require!(answer.unique != Some(true), "the solution is called unique, but there is a second");
    }
    if let Some(structure) = &answer.structure {
        let used = choices(solution);
        let missing = choices(&structure.forced).into_iter().find(|choice| !used.contains(choice));
        require!(missing.is_none(), "{} is called forced, but the solution does without", missing.unwrap_or_default());
        let banned = choices(&structure.never).into_iter().find(|choice| used.contains(choice));
        require!(banned.is_none(), "{} is said to be in no optimum, but is in this one", banned.unwrap_or_default());
        unchecked.push("what the other optima use: \"forced\" and \"never\" agree with this one, but have no proof");
    } else if answer
        .unique
        .is_some_and(|unique| if unique { !rules.is_only(solution) } else { answer.second.is_none() })
    {
        unchecked.push("whether the solution is unique");
    }
    Ok(())
}

/// The parts of a solution in words, so that any two can be compared.
pub(crate) fn choices(solution: &Solution) -> std::collections::BTreeSet<String> {
    let tile = |cells: &[Cell]| {
        let mut cells = cells.to_vec();
        cells.sort_unstable();
        cells.iter().map(Cell::to_string).collect::<String>()
    };
    let pair = |from, to| format!("{from} -> {to}");
    match solution {
        Solution::Cells(cells) => cells.iter().map(Cell::to_string).collect(),
        Solution::Tiles(tiles) => tiles.iter().map(tile).collect(),
        Solution::Lines(lines) => lines
            .iter()
            .map(|line| format!("the line from {} by {},{}", line.start, line.step.0, line.step.1))
            .collect(),
        Solution::Pairs(pairs) => pairs.iter().map(|(from, to)| pair(from, to)).collect(),
        Solution::Paths(paths) => {
            paths.iter().flat_map(|path| path.windows(2)).map(|arc| pair(&arc[0], &arc[1])).collect()
        }
        Solution::Vertices(vertices) => vertices.iter().map(ToString::to_string).collect(),
        Solution::Options(options) => {
            options.iter().map(|option| format!("option {}", u64::from(*option) + 1)).collect()
        }
        Solution::Colours(_) => Default::default(),
    }
}

fn wrong_proof<T>() -> Check<T> {
    Err("this kind of proof does not fit the question".into())
}

fn wrong_solution<T>() -> Check<T> {
    Err("this kind of solution does not fit the question".into())
}

/// Marks cells, which must be open and different.
fn mark(board: &Board, cells: impl IntoIterator<Item = Cell>, what: &str) -> Check<Vec<bool>> {
    let mut marks = vec![false; board.len()];
    for cell in cells {
        require!(board.is_open(cell), "{what} uses {cell}, which is not an open cell");
        require!(!std::mem::replace(&mut marks[board.index(cell)], true), "{what} uses {cell} twice");
    }
    Ok(marks)
}

/// The tolerance of a board's float weights, against the value and the largest weight.
fn board_tolerance(board: &Board, weights: Option<&Costs>, answer: &Answer) -> f64 {
    weights.filter(|weights| weights.is_float()).map_or(0.0, |weights| {
        let all = board.open_cells().filter_map(|cell| weights.get(cell.row, cell.column));
        let largest = all.map(Number::to_f64).fold(1e-280, f64::max);
        Number::TOLERANCE / 2.0 * (largest + answer.value.map_or(0.0, |value| value.to_f64().abs()))
    })
}

/// Comparisons in a proof: exact for integers, and for floats with a share of the tolerance.
#[derive(Clone, Copy)]
struct Arithmetic {
    slack: f64,
}

impl Arithmetic {
    /// Amounts are below this, so that sums of 2^32 of them stay far inside `i128`.
    const MAX: i128 = 1 << 94;

    /// For a proof that adds up to `terms` comparisons.
    fn new(tolerance: f64, terms: usize) -> Self {
        Self { slack: tolerance / terms.max(1) as f64 }
    }

    fn at_most(self, a: Number, b: Number) -> bool {
        a <= b || (self.slack > 0.0 && (a - b).to_f64() <= self.slack)
    }

    fn amount(self, amount: Number) -> Check<Number> {
        match amount {
            Number::Integer(exact) if exact.unsigned_abs() > Self::MAX as u128 => {
                Err(format!("the amount {exact} is past 2^94"))
            }
            Number::Float(_) if self.slack == 0.0 => {
                Err(format!("the proof has the float {amount}, but the input is exact"))
            }
            _ => Ok(amount),
        }
    }

    fn price(self, price: Number) -> Check<Number> {
        require!(price >= Number::ZERO, "the proof has the negative amount {price}");
        self.amount(price)
    }

    fn scale(scale: u64) -> Check<Number> {
        require!((1..=1 << 32).contains(&scale), "the proof's scale must be from 1 to 2^32");
        Ok(Number::Integer(scale.into()))
    }

    /// The bound from a total of scaled prices. Integer values allow rounding down.
    fn unscaled(self, total: Number, scale: u64) -> Number {
        match total {
            Number::Integer(total) if self.slack == 0.0 => Number::Integer(total / i128::from(scale)),
            _ => Number::Float(total.to_f64() / scale as f64),
        }
    }
}
