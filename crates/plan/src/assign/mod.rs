//! `assign`: the choice of engine, and the potentials as the proof.

mod binary;
mod direct;
mod forced;
mod found;
mod grid;
mod race;
mod ranked;
mod scaling;
mod sentinel;
mod survey;

use super::{Plan, Planned, Sink, refuse_forced};
use found::Found;
use grid::Grid;
use qipan_graph::assignment::{self, HallMarks, Outcome};
use qipan_model::{
    Algorithm, Answer, Assign, Control, Error, Explanation, HallSet, Hand, Matrix, Number, Options, Proof, Result,
    Scope, Solution, check_limit, phrase,
};
use scaling::{Scaled, Scaling};

/// The best assignment's pairs in ascending order, or `None` if there is no full one.
///
/// This is [`solve`](super::solve) for a caller in a hurry: it copies little, and gives no proof. A tracker pairs two
/// objects with three detections, unless they are over 0.5 apart:
///
/// ```
/// let distances: &[f32] = &[0.9, 0.1, 0.3, 0.8, 0.2, 0.7];
/// let mut matrix = qipan::Matrix::dense(2, 3, distances)?;
/// matrix.cost_limit = Some(qipan::Number::Float(0.5));
/// assert_eq!(qipan::assign_matrix(&matrix, &Default::default())?, Some(vec![(0, 2), (1, 1)]));
/// # Ok::<(), qipan::Error>(())
/// ```
///
/// # Errors
/// If a cost is NaN or the best infinity, or the job is past the budget or is stopped.
pub fn assign_matrix(matrix: &Matrix, control: &Control) -> Result<Option<Vec<(u32, u32)>>> {
    check_limit(matrix.cost_limit)?;
    let pairs = match race::solve(matrix, Scope::Full, Algorithm::Auto, control)? {
        Found::Direct(direct) => return Ok(Some(direct.pairs())),
        Found::OnGrid(_, Outcome::Infeasible(_)) => return Ok(None),
        Found::OnGrid(_, Outcome::Solved(pairing, _)) => pairing.pairs,
        Found::Scaled(scaled) => scaled.pairs,
    };
    // The diagonal wins a tie, so that a constant matrix gives the identity.
    // Large integers that are equal as floats may differ.
    let diagonal = (0..pairs.len() as u32).map(|place| (place, place));
    let cost = |(row, column)| matrix.signed(row, column);
    let is_like_first = |pair| cost(pair) == cost((0, 0)) && (matrix.is_float() || cost(pair).abs() < direct::EXACT);
    let diagonal_ties = matrix.is_dense() && diagonal.clone().chain(pairs.iter().copied()).all(is_like_first);
    Ok(Some(if diagonal_ties { diagonal.collect() } else { pairs }))
}

pub(super) fn plan<'a>(assign: &'a Assign, options: &'a Options, control: &Control) -> Planned<'a> {
    options.algorithm.require(if assign.has_capacities() { &[] } else { &[Algorithm::KuhnMunkres] })?;
    if assign.is_float() {
        refuse_forced(options, phrase!("float costs"))?;
    } else if assign.has_capacities() {
        refuse_forced(options, phrase!("capacities"))?;
    }
    let lines = assign.costs.size(Hand::Left) + assign.costs.size(Hand::Right);
    control.reserve(256.0 * lines as f64, phrase!("the assignment"))?;
    Ok(Box::new(Assignment { assign, options }))
}

struct Assignment<'a> {
    assign: &'a Assign,
    options: &'a Options,
}

fn capacities(assign: &Assign) -> [Vec<u32>; 2] {
    Hand::BOTH.map(|side| (0..assign.costs.size(side)).map(|index| assign.capacity(side, index)).collect())
}

fn named(assign: &Assign, pairs: &[(u32, u32)]) -> Solution {
    let costs = &assign.costs;
    Solution::Pairs(
        pairs.iter().map(|&(row, column)| (costs.name(Hand::Left, row), costs.name(Hand::Right, column))).collect(),
    )
}

impl Plan for Assignment<'_> {
    fn explain(&self, _: &Control) -> Result<Explanation> {
        let assign = self.assign;
        let matrix = assign.matrix();
        let [rows, columns] = matrix.size;
        let entries = matrix.len() as f64;
        let (bytes, seconds) = match assign.has_capacities() {
            true => (33.0, 1e-7),
            false if matrix.is_dense() => (8.0, 2e-8),
            false => (96.0, 3e-7),
        };
        let scope = match assign.scope {
            _ if assign.cost_limit.is_some() => {
                phrase!("matchings of any size, with the limit paid for each pair short")
            }
            Scope::Full if assign.has_capacities() => phrase!("matchings that fill the side with less capacity"),
            Scope::Full => phrase!("matchings that use all of the smaller side"),
            Scope::Partial => phrase!("largest matchings, as two full problems split by a Hall set"),
            Scope::AnySize => phrase!("matchings of any size"),
        };
        let method = match assign.has_capacities() {
            true => phrase!("shortest augmenting paths, with a floor under each row's other choices"),
            false => race::method(&matrix, self.options.algorithm),
        };
        let best = if assign.maximize { phrase!("heaviest") } else { phrase!("cheapest") };
        let numbers = if matrix.is_float() {
            phrase!("floats, solved to a checked tolerance")
        } else {
            phrase!("integers, solved exactly")
        };
        let allowed: usize = (0..rows).map(|row| assign.costs.allowed(row).count()).sum();
        /// The file is held beside the matrix while that is made.
        const BYTES_AS_READ: f64 = 4.0;
        Ok(Explanation {
            memory: Some((bytes + BYTES_AS_READ) * entries),
            seconds: Some(seconds * entries),
            ..Explanation::default()
        }
        .fact(phrase!("Model"), phrase!("the {best} of the {scope}; dual potentials are the proof", best, scope))
        .fact(
            phrase!("Matrix"),
            phrase!("{rows}x{columns} with {allowed} pairs allowed; {numbers}", rows, columns, allowed, numbers),
        )
        .fact(phrase!("Method"), method))
    }

    fn run(&self, control: &Control) -> Result<Answer> {
        let assign = self.assign;
        let matrix = assign.matrix();
        let found = match assign.has_capacities() {
            true => self.with_capacities(&matrix, control)?,
            false => race::solve(&matrix, assign.scope, self.options.algorithm, control)?,
        };
        let (pairs, potentials, hall) = match found {
            Found::Direct(direct) => (direct.pairs(), direct.potentials(), None),
            Found::OnGrid(_, Outcome::Infeasible(hall)) => return Ok(Answer::infeasible(self.hall_set(&hall))),
            Found::OnGrid(grid, Outcome::Solved(pairing, hall)) => {
                let potentials = grid.potentials(&pairing, assign.filled_side());
                (pairing.pairs, potentials, hall)
            }
            Found::Scaled(Scaled { pairs, potentials, hall }) => (pairs, potentials, hall),
        };
        let total: Number = pairs.iter().filter_map(|&(row, column)| assign.costs.get(row, column)).sum();
        let mut answer = Answer::optimal(total, named(assign, &pairs));
        if self.options.forced {
            forced::add(&mut answer, assign, &pairs, &potentials, hall.as_ref());
        }
        let [rows, columns] = potentials;
        answer.proof = Some(Proof::Potentials { rows, columns, hall: hall.map(|hall| self.hall_set(&hall)) });
        Ok(answer)
    }

    fn list(&self, control: &Control, found: Sink) -> Result<()> {
        if self.options.algorithm != Algorithm::Auto {
            return Err(Error::input(phrase!("--algorithm does not apply to a list of assignments")));
        }
        ranked::list(self.assign, control, found)
    }
}

impl Assignment<'_> {
    fn with_capacities<'a>(&self, matrix: &'a Matrix<'a>, control: &Control) -> Result<Found<'a>> {
        let capacities = capacities(self.assign);
        let filled = self.assign.filled_side();
        let scope = matrix.effective_scope(self.assign.scope);
        let mut grid = Grid::new(matrix, survey::of_floats(matrix)?);
        let solve = |grid: &Grid| assignment::with_capacities(grid, &capacities, filled, scope, control);
        let outcome = grid.refine(self.assign.total_capacity(filled), solve)?;
        Found::within_tolerance(grid, outcome, &Scaling { matrix, capacities: &capacities, filled, scope }, control)
    }

    fn hall_set(&self, hall: &HallMarks) -> HallSet {
        let names = |marks: &[bool], side| {
            marks.iter().zip(0..).filter(|mark| *mark.0).map(|(_, index)| self.assign.costs.name(side, index)).collect()
        };
        HallSet {
            side: hall.side,
            vertices: names(&hall.vertices, hall.side),
            neighbours: names(&hall.neighbours, hall.side.other()),
        }
    }
}
