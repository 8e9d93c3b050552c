//! `cover PIECE`: the fewest pieces that stand on or attack every open cell.
//!
//! A proof is prices on the cells. No piece reaches more than some amount of them, so the pieces number at least
//! their sum over that amount.

use num_integer::Integer;

use crate::emit::{Form, Meaning, Model, RuleTables, Source};
use crate::models::Fallback;
use crate::optimum::{METHOD, TIME, Wording, claim};
use crate::{Plan, Planned, greedy, refuse_forced};
use qipan_model::{
    Answer, Cell, Control, CoverPieces, Explanation, Groups, Number, Options, Proof, Result, Sizes, Solution, Step,
    Subject, phrase,
};
use qipan_solver::linear::Program;
use qipan_solver::optimise::{Optimiser, Problem, program_of};

pub(super) fn plan<'a>(cover: &'a CoverPieces, options: &'a Options) -> Planned<'a> {
    refuse_forced(options, phrase!("a cover by pieces"))?;
    options.algorithm.require(&[])?;
    if cover.piece.only_rides(&[Step::ROW, Step::COLUMN]) && cover.board.is_full() && cover.each.is_empty() {
        return Ok(Box::new(Rooks(cover.board.rows().min(cover.board.columns()) as u32)));
    }
    Ok(Box::new(Dominating { cover, subject: Subject::Covers(cover.piece.clone(), Sizes::Any), options }))
}

/// Rooks on a full board with so many rows or columns, whichever are fewer.
struct Rooks(u32);

impl Plan for Rooks {
    fn explain(&self, _: &Control) -> Result<Explanation> {
        Ok(Explanation::default()
            .fact(phrase!("Model"), phrase!("a full board needs a rook in every row, or in every column"))
            .fact(phrase!("Method"), phrase!("one on each cell of the diagonal")))
    }

    fn run(&self, _: &Control) -> Result<Answer> {
        let cells = (0..self.0).map(|place| Cell::from((place, place))).collect();
        Ok(Answer::proved(self.0 as usize, Solution::Cells(cells), Proof::EmptyLines {}))
    }
}

struct Dominating<'a> {
    cover: &'a CoverPieces,
    subject: Subject,
    options: &'a Options,
}

impl Dominating<'_> {
    fn model(&self, control: &Control) -> Result<Model<'_>> {
        let source = Source { subject: &self.subject, board: &self.cover.board, each: &self.cover.each };
        Model::emit(source, Form::default(), &RuleTables::default(), control)
    }

    fn search(&self, control: &Control) -> Result<Answer> {
        let mut model = self.model(&control.impatient())?;
        let system = std::mem::take(&mut model.system);
        let (Meaning::Covering(targets), Some((program, _))) = (&model.meaning, program_of(&system)) else {
            unreachable!("a cover has variables of 0 or 1, and only a 1 claims an item");
        };
        let sets = Sets::new(&program, targets.len());
        let mut prices = sets.apart().or(sets.priced(vec![1; targets.len()]));
        let weights = vec![-1; system.len()];
        let mut optimiser = Optimiser::new(Problem::new(system, weights), Some(-prices.pieces()));
        if self.cover.each.is_empty() {
            optimiser.standing.offer_chosen(&sets.greedy());
        }
        let fixed = model.fixed_pieces() as i128;
        let wording =
            Wording { solution: &|values| model.solution(values), number: &|value| Number::Integer(fixed - value) };
        let mut answer = wording.solve(&mut optimiser, None, control)?;

        let proves = |prices: &Prices, answer: &Answer| claim(answer) == Some(Number::Integer(fixed + prices.pieces()));
        if !self.options.value_only
            && !proves(&prices, &answer)
            && let Some(relaxed) = optimiser.prices(true, &control.impatient())
        {
            prices = prices.or(sets.priced(relaxed[..targets.len()].iter().map(|price| (-price).max(0)).collect()));
        }
        if proves(&prices, &answer) {
            answer = answer.with_proof(prices.proof(targets));
        }
        Ok(answer)
    }
}

impl Plan for Dominating<'_> {
    fn explain(&self, control: &Control) -> Result<Explanation> {
        let search = phrase!(
            "a search on the cell with the fewest useful pieces, in turns with a sweep, local search, and branch and bound"
        );
        Ok(Explanation::default()
            .fact(phrase!("Model"), phrase!("set cover: each open cell needs a piece within reach"))
            .fact(phrase!("Size"), self.model(control)?.describe_size())
            .fact(phrase!("Method"), if self.cover.each.is_empty() { search } else { METHOD })
            .fact(phrase!("Time"), TIME))
    }

    fn run(&self, control: &Control) -> Result<Answer> {
        let fallback = greedy::cover(self.cover, control)?.map(Fallback::for_fewest);
        Fallback::behind(fallback, control, |control| self.search(control))
    }
}

/// For each cell to be covered.
struct Prices {
    amounts: Vec<i128>,
    /// The most that one piece reaches.
    scale: i128,
}

impl Prices {
    /// No cover has fewer.
    fn pieces(&self) -> i128 {
        Integer::div_ceil(&self.amounts.iter().sum::<i128>(), &self.scale)
    }

    fn or(self, other: Self) -> Self {
        if other.pieces() > self.pieces() && other.scale <= u32::MAX.into() { other } else { self }
    }

    fn proof(&self, targets: &[Cell]) -> Proof {
        let common = self.amounts.iter().fold(self.scale, |common, amount| common.gcd(amount));
        let priced = targets.iter().zip(&self.amounts).filter(|(_, amount)| **amount > 0);
        if common == self.scale {
            return Proof::Apart { cells: priced.map(|(&cell, _)| cell).collect() };
        }
        let cells = priced.map(|(&cell, amount)| (cell, Number::Integer(amount / common))).collect();
        Proof::Prices { cells, shapes: Vec::new(), scale: (self.scale / common) as u64 }
    }
}

/// The pieces that reach each cell to be covered, and the cells that each piece reaches.
struct Sets {
    pieces_of: Groups<u32>,
    cells_of: Groups<u32>,
}

impl Sets {
    fn new(program: &Program, targets: usize) -> Self {
        let pieces_of: Groups<u32> = program.rows.iter().take(targets).map(<[_]>::to_vec).collect();
        Self { cells_of: pieces_of.transposed(program.weights.len()), pieces_of }
    }

    fn priced(&self, amounts: Vec<i128>) -> Prices {
        let reached = |cells: &[u32]| cells.iter().map(|&cell| amounts[cell as usize]).sum::<i128>();
        Prices { scale: self.cells_of.iter().map(reached).max().unwrap_or(1).max(1), amounts }
    }

    /// A price of 1 on each cell in turn that shares no piece with an earlier one.
    fn apart(&self) -> Prices {
        let mut is_taken = vec![false; self.cells_of.len()];
        let mut amounts = Vec::new();
        for pieces in self.pieces_of.iter() {
            let is_apart = pieces.iter().all(|&piece| !is_taken[piece as usize]);
            amounts.push(is_apart.into());
            for &piece in pieces.iter().filter(|_| is_apart) {
                is_taken[piece as usize] = true;
            }
        }
        self.priced(amounts)
    }

    /// For each cell in turn that is not yet covered, the last of the pieces that cover the most.
    fn greedy(&self) -> Vec<u32> {
        let mut gains: Vec<usize> = self.cells_of.iter().map(<[_]>::len).collect();
        let mut is_covered = vec![false; self.pieces_of.len()];
        let mut chosen = Vec::new();
        for (cell, pieces) in self.pieces_of.iter().enumerate() {
            let best = pieces.iter().filter(|_| !is_covered[cell]).max_by_key(|&&piece| gains[piece as usize]);
            let Some(&piece) = best else { continue };
            chosen.push(piece);
            for &reached in &self.cells_of[piece as usize] {
                if !std::mem::replace(&mut is_covered[reached as usize], true) {
                    for &other in &self.pieces_of[reached as usize] {
                        gains[other as usize] -= 1;
                    }
                }
            }
        }
        chosen
    }
}
