//! Assignments and their dual potentials.

use std::collections::BTreeSet;

use super::names::Names;
use super::{Arithmetic, Check, Rules, choices, require, wrong_proof, wrong_solution};
use crate::model::{Answer, Assign, Hand, Number, Proof, Scope, Solution};

pub struct Assigning<'a> {
    assign: &'a Assign,
    names: Names<'a>,
}

impl<'a> Assigning<'a> {
    pub fn new(assign: &'a Assign) -> Self {
        let costs = &assign.costs;
        let names = Names::new(
            Hand::BOTH.map(|side| costs.size(side)),
            Hand::BOTH.map(|side| costs.labels(side)),
            ["row", "column"],
        );
        Self { assign, names }
    }

    fn smaller_side(&self) -> usize {
        self.names.size(Hand::Left).min(self.names.size(Hand::Right))
    }

    /// Each allowed pair and its cost.
    fn entries(&self) -> impl Iterator<Item = (u32, u32, Number)> {
        let costs = &self.assign.costs;
        let of_row =
            move |row| costs.allowed(row).map(move |(column, index)| (row as u32, column, costs.values().get(index)));
        (0..costs.size(Hand::Left)).flat_map(of_row)
    }

    fn describe(&self, row: u32, column: u32) -> String {
        format!("{}, {}", self.names.describe(Hand::Left, row), self.names.describe(Hand::Right, column))
    }

    fn chosen(&self, solution: Option<&Solution>) -> Check<Vec<Number>> {
        let Some(Solution::Pairs(pairs)) = solution else { return wrong_solution() };
        let cost = |(row, column)| {
            self.assign.costs.get(row, column).ok_or_else(|| format!("{} is forbidden", self.describe(row, column)))
        };
        self.names.matching(pairs)?.into_iter().map(cost).collect()
    }

    /// A cost or potential as if minimising.
    fn signed(&self, amount: Number) -> Number {
        if self.assign.maximize { -amount } else { amount }
    }
}

impl Rules for Assigning<'_> {
    fn worth(&self, solution: &Solution) -> Check<Number> {
        let (chosen, needed) = (self.chosen(Some(solution))?, self.smaller_side());
        require!(
            self.assign.scope != Scope::Full || chosen.len() == needed,
            "the solution has {} pairs, not {needed}",
            chosen.len()
        );
        let arithmetic = if self.assign.costs.is_float() { Arithmetic::relative_to([]) } else { Arithmetic::EXACT };
        Ok(arithmetic.sum(chosen.into_iter()))
    }

    fn identity(&self, solution: &Solution) -> Check<BTreeSet<String>> {
        Ok(choices(&self.names.respelt(solution, true)?))
    }

    fn is_smaller_matching(&self, solution: &Solution, best: &Solution) -> bool {
        self.assign.scope == Scope::Partial && solution.len() < best.len()
    }

    fn limit(&self, answer: &Answer, arithmetic: Arithmetic) -> Check<Number> {
        let Some(Proof::Potentials { rows, columns, hall }) = &answer.proof else { return wrong_proof() };
        let sizes = Hand::BOTH.map(|side| self.names.size(side));
        require!([rows.len(), columns.len()] == sizes, "the proof needs one potential for each row and column");
        let pairs = answer.solution.as_ref().map_or(0, Solution::len);
        let arithmetic = arithmetic.shared_by(pairs + sizes[0] + sizes[1]);
        let amounts =
            |potentials: &[Number]| potentials.iter().map(|&own| arithmetic.amount(own)).collect::<Check<Vec<_>>>();
        let (rows, columns) = (&amounts(rows)?, &amounts(columns)?);

        // `filled` is fully matched outside the Hall set; inside, its neighbours are.
        let (mut filled, mut crowded) =
            (if sizes[0] <= sizes[1] { Hand::Left } else { Hand::Right }, sizes.map(|size| vec![false; size]));
        let mut largest = self.smaller_side();
        if let Some(hall) = hall {
            require!(self.assign.scope == Scope::Partial, "only a partial assignment has a Hall set in its proof");
            (filled, crowded) =
                (hall.side, self.names.hall(hall, self.entries().map(|(row, column, _)| (row, column)))?);
            largest = self.names.size(filled) + hall.neighbours.len() - hall.vertices.len();
        }
        require!(
            self.assign.scope == Scope::AnySize || pairs == largest,
            "the solution has {pairs} pairs, but the proof allows {largest}"
        );
        for (side, potentials) in Hand::BOTH.into_iter().zip([rows, columns]) {
            for (index, &potential) in potentials.iter().enumerate() {
                let is_in_hall_set = crowded[side as usize][index];
                let is_in_surplus = if side == filled { is_in_hall_set } else { !is_in_hall_set };
                let may_be_free =
                    self.assign.scope == Scope::AnySize || (is_in_surplus && largest < self.names.size(side));
                let signed = self.signed(potential);
                let name = || self.names.describe(side, index as u32);
                require!(
                    !may_be_free || arithmetic.at_most(signed, Number::ZERO),
                    "{} may stay free, so its potential has the wrong sign",
                    name()
                );
            }
        }
        for (row, column, cost) in self.entries() {
            let sum = rows[row as usize] + columns[column as usize];
            let unusable = crowded[0][row as usize] != crowded[1][column as usize];
            let holds = unusable || arithmetic.at_most(self.signed(sum), self.signed(cost));
            require!(holds, "at {} the potentials add to {sum}, past the cost {cost}", self.describe(row, column));
        }
        Ok(arithmetic.sum(rows.iter().chain(columns).copied()))
    }

    fn infeasible(&self, answer: &Answer) -> Check {
        let (Scope::Full, Some(Proof::Hall(hall))) = (self.assign.scope, &answer.proof) else { return wrong_proof() };
        self.names.hall(hall, self.entries().map(|(row, column, _)| (row, column)))?;
        let largest = self.names.size(hall.side) + hall.neighbours.len() - hall.vertices.len();
        require!(largest < self.smaller_side(), "the Hall set still allows {largest} pairs");
        Ok(())
    }

    fn arithmetic(&self, solution: &Solution, _: Number) -> Arithmetic {
        if !self.assign.costs.is_float() {
            return Arithmetic::EXACT;
        }
        let lowest = self.entries().map(|(.., cost)| self.signed(cost).to_f64()).fold(0.0, f64::min);
        let chosen = self.chosen(Some(solution)).unwrap_or_default();
        // Where all that is 0, stored potentials may still carry rounding, far below any cost.
        let sizes = self.entries().map(|(.., cost)| cost.to_f64().abs());
        let floor = sizes.filter(|&size| size > 0.0).fold(1e-280, f64::min);
        Arithmetic::relative_to(chosen.iter().flat_map(|cost| [cost.to_f64(), lowest]).chain([floor]))
    }
}
