//! Queens, kings and every other piece that matching cannot place.

use std::ops::ControlFlow;
use std::sync::Arc;

use crate::emit::Candidates;
use crate::models::{Fallback, Segments, Weights, bounded};
use crate::optimum::{PACKING_METHOD, TIME, Wording, amounts, are_proof};
use crate::{Plan, Planned, refuse_forced};
use qipan_model::{
    Algorithm, Answer, Board, Cell, Control, ErrorKind, Explanation, Options, Piece, Proof, Result, Solution, Step,
    phrase,
};
use qipan_solver::exact_cover::DancingCells;
use qipan_solver::job::Monitor;
use qipan_solver::linear::chosen;
use qipan_solver::optimise::{Optimiser, Packing, Problem};
use qipan_solver::queens;

/// Steps that exact cover may spend on giving every row a piece before the general search takes over.
const COMPLETION_WORK: u64 = 1 << 22;
/// Above this many cells, local search completes the rows sooner than exact cover.
const MAX_COMPLETION_CELLS: usize = 4096;

pub fn plan<'a>(board: Board, piece: &'a Piece, weights: Weights<'a>, options: &'a Options) -> Planned<'a> {
    refuse_forced(options, phrase!("a piece whose attacks cannot be two-coloured"))?;
    let by_rows = piece.rides().contains(&Step::ROW) && !weights.is_given();
    options.algorithm.require(if by_rows { &[Algorithm::Dlx] } else { &[] })?;
    let is_plain = board.is_full() && board.is_flat_square() && by_rows && options.algorithm == Algorithm::Auto;
    if piece.is_queen() && is_plain && board.rows().min(board.columns()) >= 4 {
        return Ok(Box::new(Construction(board)));
    }
    // A piece that adds nothing is never needed.
    let board = if weights.is_given() { board.restricted(|cell| weights.at(cell) > 0) } else { board };
    Ok(Box::new(Hard { board, piece, by_rows, weights, options }))
}

/// Queens on a full board.
struct Construction(Board);

impl Plan for Construction {
    fn explain(&self, _: &Control) -> Result<Explanation> {
        Ok(Explanation {
            seconds: Some(1e-8 * self.0.len() as f64),
            memory: Some(4.0 * self.0.len() as f64),
            ..Explanation::default()
        }
        .fact(phrase!("Model"), phrase!("a full board takes one queen on each of its fewer lines"))
        .fact(phrase!("Method"), phrase!("an explicit construction from knight's-move staircases")))
    }

    fn run(&self, _: &Control) -> Result<Answer> {
        let board = &self.0;
        let lines = Segments::new(board, if board.rows() <= board.columns() { Step::ROW } else { Step::COLUMN });
        let cells = (0..).zip(queens::construct(lines.len() as u32)).map(Cell::from).collect();
        let segments = (0..lines.len()).map(|line| lines.get(board, line)).collect();
        Ok(Answer::proved(lines.len(), Solution::Cells(cells), Proof::Segments { segments }))
    }
}

struct Hard<'a> {
    board: Board,
    piece: &'a Piece,
    /// Whether a piece on every row line would be optimal.
    by_rows: bool,
    weights: Weights<'a>,
    options: &'a Options,
}

impl Hard<'_> {
    fn completion_work(&self, candidates: &Candidates) -> Option<u64> {
        match self.options.algorithm {
            Algorithm::Dlx => Some(u64::MAX),
            _ => (self.by_rows && candidates.cells.len() <= MAX_COMPLETION_CELLS).then_some(COMPLETION_WORK),
        }
    }

    /// A piece on every row line, or nothing.
    fn complete(&self, candidates: &Candidates, control: &Control) -> Result<Vec<u32>> {
        let mut found = Vec::new();
        let Some(work) = self.completion_work(candidates) else { return Ok(found) };
        let end =
            DancingCells::new(Arc::new(candidates.exact_cover())).run(work, &Monitor::alone(control), |solution| {
                found = solution.to_vec();
                ControlFlow::Break(())
            });
        match end {
            Err(error) if error.kind() != ErrorKind::Stopped => Err(error),
            _ => Ok(found),
        }
    }

    /// The answer if it is stopped with this placement.
    fn fallback(&self, cells: Vec<Cell>) -> Option<Fallback> {
        let value = self.weights.number(cells.iter().map(|&cell| self.weights.at(cell)).sum());
        Some(Fallback::for_most(bounded(Solution::Cells(cells), value, self.weights.most(&self.board))))
    }

    fn search(&self, candidates: &Candidates, control: &Control) -> Result<Answer> {
        let impatient = control.impatient();
        let start = self.complete(candidates, &impatient)?;
        let cells = candidates.cells.items().iter();
        let weights = cells.clone().map(|&cell| self.weights.at(cell)).collect();
        let sites = cells.map(|&cell| candidates.sites.of(cell)).collect();
        let packing = Packing::new(weights, candidates.cliques(&impatient)?, sites, start.is_empty());
        let mut optimiser = Optimiser::new(Problem { tolerance: self.weights.tolerance(), ..packing.into() }, None);
        optimiser.standing.offer_chosen(&start);

        let placement = |members: Vec<u32>| candidates.placement(members.into_iter());
        let solution = &|values: &[u32]| Solution::Cells(placement(chosen(values)));
        let wording = Wording { solution, number: &|value| self.weights.number(value) };
        let mut answer = wording.solve(&mut optimiser, None, control)?;
        let prices = optimiser.prices(!self.options.value_only, &impatient).unwrap_or_default();
        let priced = || (0..prices.len()).filter(|&clique| prices[clique] > 0);
        if are_proof(&prices, &optimiser) {
            let cliques = optimiser.cliques(priced()).into_iter().map(placement).collect();
            let (prices, scale) = amounts(&priced().map(|clique| prices[clique]).collect::<Vec<_>>(), self.weights);
            answer = answer.with_proof(Proof::Cliques { cliques, prices, scale });
        }
        Ok(wording.with_bound(answer, &optimiser.standing))
    }
}

impl Plan for Hard<'_> {
    fn explain(&self, control: &Control) -> Result<Explanation> {
        let candidates = Candidates::new(&self.board, self.piece, None, control)?;
        let cliques = candidates.cliques(control)?;
        let first = phrase!("exact cover for a piece on every row; failing that, ")
            .when(self.completion_work(&candidates).is_some());
        Ok(Explanation::default()
            .fact(
                phrase!("Model"),
                phrase!("cells are vertices, and each set that all attack each other holds at most one piece"),
            )
            .fact(
                phrase!("Size"),
                phrase!("{cells} cells in {cliques} sets", cells = candidates.cells.len(), cliques = cliques.len()),
            )
            .fact(phrase!("Method"), first + PACKING_METHOD)
            .fact(phrase!("Time"), TIME))
    }

    fn run(&self, control: &Control) -> Result<Answer> {
        Fallback::behind(self.fallback(Vec::new()), control, |control| {
            let candidates = Candidates::new(&self.board, self.piece, None, &control.impatient())?;
            let greedy = candidates.placement(candidates.greedy().into_iter());
            Fallback::behind(self.fallback(greedy), control, |control| self.search(&candidates, control))
        })
    }
}
