//! Covers by pieces, and their lower bounds.

use num_integer::Integer;

use crate::attacks::Attacks;
use crate::{Arithmetic, Check, Rules, THE_PROOF, THE_SOLUTION, mark, require, totals, wrong_proof, wrong_solution};
use qipan_model::{Answer, Cell, CoverPieces, Number, Proof, Solution, Step, phrase};

pub struct Dominating<'a> {
    cover: &'a CoverPieces,
    attacks: Attacks<'a>,
}

impl<'a> Dominating<'a> {
    pub fn new(cover: &'a CoverPieces) -> Self {
        Self { cover, attacks: Attacks::new(&cover.board, &cover.piece) }
    }

    /// The fixed pieces, and as many more as it takes to reach all the prices, `scale` at a time.
    fn prices(&self, cells: &[(Cell, Number)], scale: u64) -> Check<Number> {
        let board = &self.cover.board;
        Arithmetic::scale(scale)?;
        mark(board, cells.iter().map(|priced| priced.0), THE_PROOF)?;
        let fixed: Vec<Cell> = board.fixed().keys().copied().collect();
        let is_covered = self.attacks.reached(&fixed);
        let mut prices = vec![0; board.len()];
        for &(cell, price) in cells {
            require!(
                !is_covered[board.index(cell)],
                phrase!("the proof uses {cell}, which a fixed piece covers", cell)
            );
            prices[board.index(cell)] = Arithmetic::EXACT.price(price)?.as_integer().unwrap_or(0);
        }
        let priced: Vec<Cell> = cells.iter().map(|priced| priced.0).collect();
        let mut within_reach = vec![0; board.len()];
        // Attacks are mutual.
        self.attacks.for_each_reach(&priced, |cell, stand| within_reach[stand] += prices[board.index(cell)]);
        for cell in board.open_cells() {
            require!(
                within_reach[board.index(cell)] <= scale.into(),
                phrase!("a piece at {cell} covers too much of the proof", cell)
            );
        }
        let more = Integer::div_ceil(&prices.iter().sum::<i128>(), &scale.into());
        Ok(Number::Integer(fixed.len() as i128 + more))
    }

    fn empty_lines(&self) -> Check<Number> {
        let CoverPieces { board, piece, .. } = self.cover;
        let is_rook =
            piece.leaps().is_empty() && piece.rides().iter().all(|ride| [Step::ROW, Step::COLUMN].contains(ride));
        require!(
            is_rook && board.open_cells().count() == board.len(),
            phrase!("this proof is for rooks on a full board")
        );
        Ok((board.rows().min(board.columns()) as usize).into())
    }
}

impl Rules for Dominating<'_> {
    fn worth(&self, solution: &Solution) -> Check<Number> {
        let Solution::Cells(cells) = solution else { return wrong_solution() };
        let board = &self.cover.board;
        let marks = mark(board, cells.iter().copied(), THE_SOLUTION)?;
        for &cell in board.fixed().keys() {
            require!(marks[board.index(cell)], phrase!("the fixed piece at {cell} is missing", cell));
        }
        let is_covered = self.attacks.reached(cells);
        for cell in board.open_cells() {
            require!(is_covered[board.index(cell)], phrase!("no piece stands on or attacks {cell}", cell));
        }
        totals::check(&self.cover.each, board, 2, |cell| marks[board.index(cell)].into())?;
        Ok(cells.len().into())
    }

    fn is_maximum(&self) -> Option<bool> {
        Some(false)
    }

    fn limit(&self, answer: &Answer, _: Arithmetic) -> Check<Number> {
        match &answer.proof {
            Some(Proof::Apart { cells }) => {
                self.prices(&cells.iter().map(|&cell| (cell, Number::Integer(1))).collect::<Vec<_>>(), 1)
            }
            Some(Proof::Prices { cells, shapes, scale }) if shapes.is_empty() => self.prices(cells, *scale),
            Some(Proof::EmptyLines {}) => self.empty_lines(),
            _ => wrong_proof(),
        }
    }
}
