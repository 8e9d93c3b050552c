//! Queens, kings and every other piece that matching cannot place.

use std::ops::ControlFlow;
use std::sync::Arc;

use crate::engine::exact_cover::Search;
use crate::engine::job::Pace;
use crate::engine::{packing, queens};
use crate::model::{
    Algorithm, Answer, Board, Cell, Control, ErrorKind, Explanation, Groups, Options, Piece, Proof, Result, Solution,
    Step, Wrap,
};
use crate::solve::models::{Segments, Stands, Weights, priced};
use crate::solve::{Plan, Planned, refuse_forced};

/// Steps that exact cover may spend on giving every row a piece before the general search takes over.
const COMPLETION_WORK: u64 = 1 << 22;
/// Above this many cells, local search completes the rows sooner than exact cover.
const MAX_COMPLETION_CELLS: usize = 4096;

pub fn plan<'a>(
    board: Board,
    piece: &Piece,
    weights: Weights<'a>,
    options: &'a Options,
    control: &Control,
) -> Planned<'a> {
    refuse_forced(options, "a piece whose attacks cannot be two-coloured")?;
    let by_rows = piece.rides().contains(&Step::ROW) && !weights.is_given();
    options.algorithm.require(if by_rows { &[Algorithm::Dlx] } else { &[] })?;
    let is_plain = board.is_full() && board.wrap() == Wrap::Flat && by_rows && options.algorithm == Algorithm::Auto;
    if piece.is_queen() && is_plain && board.rows().min(board.columns()) >= 4 {
        return Ok(Box::new(Construction(board)));
    }
    // A piece that adds nothing is never needed.
    let board = if weights.is_given() { board.restricted(|cell| weights.at(cell) > 0) } else { board };
    let stands = Stands::new(&board, piece, None, control)?;
    Ok(Box::new(Hard { cliques: stands.cliques(), stands, by_rows, weights, options }))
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
        .fact("Model", "a full board takes one queen on each of its fewer lines")
        .fact("Method", "an explicit construction from knight's-move staircases"))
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
    stands: Stands,
    cliques: Groups<u32>,
    /// Whether a piece on every row line would be optimal.
    by_rows: bool,
    weights: Weights<'a>,
    options: &'a Options,
}

impl Hard<'_> {
    fn completion_work(&self) -> Option<u64> {
        match self.options.algorithm {
            Algorithm::Dlx => Some(u64::MAX),
            _ => (self.by_rows && self.stands.cells.len() <= MAX_COMPLETION_CELLS).then_some(COMPLETION_WORK),
        }
    }

    /// A piece on every row line, or nothing.
    fn complete(&self, work: u64, control: &Control) -> Result<Vec<u32>> {
        let mut found = Vec::new();
        let end = Search::new(Arc::new(self.stands.exact_cover())).run(
            work,
            &Pace::alone(&control.impatient()),
            |solution| {
                found = solution.to_vec();
                ControlFlow::Break(())
            },
        );
        end.map(drop)
            .or_else(|error| if error.kind() == ErrorKind::Stopped { Ok(()) } else { Err(error) })
            .map(|()| found)
    }
}

impl Plan for Hard<'_> {
    fn explain(&self, _: &Control) -> Result<Explanation> {
        let first =
            if self.completion_work().is_some() { "exact cover for a piece on every row; failing that, " } else { "" };
        Ok(Explanation { memory: Some(64.0 * self.cliques.items().len() as f64), ..Explanation::default() }
            .fact("Model", "cells are vertices, and each set that all attack each other holds at most one piece")
            .fact("Size", format!("{} cells in {} sets", self.stands.cells.len(), self.cliques.len()))
            .fact("Method", format!("{first}reductions and components, then a frontier sweep where narrow, and elsewhere annealing with branch and bound"))
            .fact("Time", "exponential at worst; the time limit gives the best so far, with a bound"))
    }

    fn run(&self, control: &Control) -> Result<Answer> {
        let cell = |stand: u32| self.stands.cells[stand as usize][0];
        let start = self.completion_work().map_or(Ok(Vec::new()), |work| self.complete(work, control))?;
        let stands = 0..self.stands.cells.len() as u32;
        let problem = packing::Problem {
            weights: stands.clone().map(|stand| self.weights.at(cell(stand))).collect(),
            cliques: self.cliques.clone(),
            sites: stands.map(|stand| cell(stand).into()).collect(),
        };
        let request = priced::request(self.weights, self.options, start.is_empty(), None);
        let outcome = packing::solve(&problem, &start, request, control)?;
        let cells = Solution::Cells(self.stands.placement(outcome.chosen.iter().copied()));
        Ok(priced::answer(&outcome, request, self.weights, cells, |prices, scale| {
            let cliques = outcome.prices.iter().map(|priced| self.stands.placement(priced.1.iter().copied())).collect();
            Proof::Cliques { cliques, prices, scale }
        }))
    }
}
