//! Placements and their upper bounds.

use crate::attacks::Attacks;
use crate::{Arithmetic, Check, Rules, THE_PROOF, THE_SOLUTION, mark, require, totals, wrong_proof, wrong_solution};
use qipan_model::{Answer, Cell, Groups, Number, Place, Proof, Solution, phrase};

pub struct Placing<'a> {
    place: &'a Place,
    attacks: Attacks<'a>,
}

impl<'a> Placing<'a> {
    pub fn new(place: &'a Place) -> Self {
        Self { place, attacks: Attacks::new(&place.board, &place.piece) }
    }

    fn free_cells<'b>(&'b self, free: &'b [bool]) -> impl Iterator<Item = (Cell, usize)> + 'b {
        self.place.board.cells().zip(0..).filter(|&(_, index)| free[index])
    }

    fn pairs(&self, pairs: &[[Cell; 2]], singles: &[Cell], free: &[bool]) -> Check<Number> {
        let marks = mark(&self.place.board, pairs.iter().flatten().chain(singles).copied(), THE_PROOF)?;
        pairs.iter().try_for_each(|pair| self.attacks.clique(pair))?;
        for (cell, index) in self.free_cells(free) {
            require!(marks[index], phrase!("the proof misses the open cell {cell}", cell));
        }
        Ok((pairs.len() + singles.len()).into())
    }

    fn flow(&self, flow: &[(Cell, Cell, Number)], free: &[bool], arithmetic: Arithmetic) -> Check<Number> {
        let mut charged = vec![Number::ZERO; free.len()];
        for &(a, b, amount) in flow {
            self.attacks.clique(&[a, b])?;
            let ends = [a, b].map(|cell| self.place.board.index(cell));
            require!(
                a != b && free[ends[0]] && free[ends[1]],
                phrase!("the flow from {a} to {b} is not between two free cells", a, b)
            );
            let amount = arithmetic.price(amount)?;
            for index in ends {
                charged[index] = charged[index] + amount;
            }
        }
        for (cell, index) in self.free_cells(free) {
            let weight = self.place.weight(cell).positive_part();
            require!(
                arithmetic.at_most(charged[index], weight),
                phrase!("the flow at {cell} is {flow}, more than its weight", cell, flow = charged[index])
            );
        }
        let weights = self.free_cells(free).map(|(cell, _)| self.place.weight(cell).positive_part());
        Ok(arithmetic.sum(weights.chain(flow.iter().map(|arc| -arc.2))))
    }

    fn cliques(
        &self,
        cliques: &Groups<Cell>,
        prices: &[Number],
        scale: u64,
        free: &[bool],
        arithmetic: Arithmetic,
    ) -> Check<Number> {
        require!(
            cliques.len() == prices.len(),
            phrase!("the proof has {groups} groups but {prices} prices", groups = cliques.len(), prices = prices.len())
        );
        let mut paid = vec![(Number::ZERO, usize::MAX); free.len()];
        for (number, (clique, &price)) in cliques.iter().zip(prices).enumerate() {
            for &cell in clique {
                require!(
                    self.place.board.is_open(cell),
                    phrase!("the proof uses {cell}, which is not an open cell", cell)
                );
                let (sum, last) = &mut paid[self.place.board.index(cell)];
                require!(
                    std::mem::replace(last, number) != number,
                    phrase!("a group of the proof has {cell} twice", cell)
                );
                *sum = *sum + arithmetic.price(price)?;
            }
            self.attacks.clique(clique)?;
        }
        let factor = Arithmetic::scale(scale)?;
        let scaled = arithmetic.scaled(scale);
        for (cell, index) in self.free_cells(free) {
            require!(
                scaled.at_most(self.place.weight(cell) * factor, paid[index].0),
                phrase!("the proof's prices do not pay for {cell}", cell)
            );
        }
        Ok(arithmetic.unscaled(prices.iter().map(|&price| arithmetic.price(price)).sum::<Check<Number>>()?, scale))
    }
}

impl Rules for Placing<'_> {
    fn worth(&self, solution: &Solution) -> Check<Number> {
        let Solution::Cells(cells) = solution else { return wrong_solution() };
        let board = &self.place.board;
        let marks = mark(board, cells.iter().copied(), THE_SOLUTION)?;
        for &cell in board.fixed().keys() {
            require!(marks[board.index(cell)], phrase!("the fixed piece at {cell} is missing", cell));
        }
        totals::check(&self.place.each, board, 2, |cell| marks[board.index(cell)].into())?;
        match self.attacks.clash(cells, &marks) {
            Some((a, b)) if a == b => Err(phrase!("the piece at {a} attacks itself across the joined edge", a)),
            Some((a, b)) => Err(phrase!("the pieces at {a} and {b} attack each other", a, b)),
            None => Ok(cells.iter().map(|&cell| self.place.weight(cell)).sum()),
        }
    }

    fn is_maximum(&self) -> Option<bool> {
        Some(true)
    }

    fn limit(&self, answer: &Answer, arithmetic: Arithmetic) -> Check<Number> {
        let free = self.attacks.free();
        let arithmetic = arithmetic.shared_by(free.len());
        let unweighted = self.place.weights.is_none();
        let added = match &answer.proof {
            Some(Proof::Segments { segments }) if unweighted => {
                self.attacks.cover(segments, &free, THE_PROOF)?;
                segments.len().into()
            }
            Some(Proof::Pairs { pairs, singles }) if unweighted => self.pairs(pairs, singles, &free)?,
            Some(Proof::Flow { flow }) => self.flow(flow, &free, arithmetic)?,
            Some(Proof::Cliques { cliques, prices, scale }) => {
                self.cliques(cliques, prices, *scale, &free, arithmetic)?
            }
            Some(Proof::Totals { group }) if unweighted => {
                return Ok(totals::most_pieces(&self.place.each, &self.place.board, *group));
            }
            _ => return wrong_proof(),
        };
        Ok(added + self.place.board.fixed().keys().map(|&cell| self.place.weight(cell)).sum())
    }

    fn arithmetic(&self, _: &Solution, worth: Number) -> Arithmetic {
        Arithmetic::of_board(&self.place.board, self.place.weights.as_ref(), worth)
    }
}
