//! Assignments and their dual potentials.
//!
//! Any competing matching costs at least Σ capacity × potential + Σ excesses, less the penalty for pairs short.

use std::collections::BTreeSet;

use crate::names::Names;
use crate::{Arithmetic, Check, Part, Rules, parts, require, wrong_proof, wrong_solution};
use qipan_model::{Answer, Assign, HallSet, Hand, Name, Number, Phrase, Proof, Scope, Solution, phrase};

pub struct Assigning<'a> {
    assign: &'a Assign,
    names: Names<'a>,
}

/// A Hall set with its listed neighbours, or an empty one on the side to be filled.
struct Cut {
    side: Hand,
    is_inside: [Vec<bool>; 2],
    most_pairs: u64,
}

/// How a pair meets a cut, seen from the cut's side. A matching of `most_pairs` has all that go out, and none that go in.
#[derive(PartialEq, Eq)]
enum Crossing {
    None,
    In,
    Out,
}

impl Cut {
    fn crossing(&self, row: u32, column: u32) -> Crossing {
        let ends = [self.is_inside[0][row as usize], self.is_inside[1][column as usize]];
        match ends[self.side as usize] {
            _ if ends[0] == ends[1] => Crossing::None,
            true => Crossing::Out,
            false => Crossing::In,
        }
    }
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

    /// The pairs of a full assignment.
    fn places(&self) -> u64 {
        self.assign.total_capacity(self.assign.filled_side())
    }

    /// Each allowed pair and its cost.
    fn entries(&self) -> impl Iterator<Item = (u32, u32, Number)> {
        let costs = &self.assign.costs;
        let of_row =
            move |row| costs.allowed(row).map(move |(column, index)| (row as u32, column, costs.values().get(index)));
        (0..costs.size(Hand::Left)).flat_map(of_row)
    }

    fn has_capacity(&self, row: u32, column: u32) -> bool {
        self.assign.capacity(Hand::Left, row as usize).min(self.assign.capacity(Hand::Right, column as usize)) > 0
    }

    /// As if minimising: the limit, and the costs of the pairs that have capacity.
    fn usable_costs(&self) -> impl Iterator<Item = f64> {
        let costs = self.entries().filter(|&(row, column, _)| self.has_capacity(row, column)).map(|(.., cost)| cost);
        costs.chain(self.assign.pair_threshold()).map(|cost| self.signed(cost).to_f64())
    }

    /// The size of the most negative of those, or 0.
    fn greatest_gain(&self) -> f64 {
        -self.usable_costs().fold(0.0, f64::min)
    }

    /// Relative to what the solution pays, with `per_pair` added to the size of each chosen cost.
    fn floats(&self, solution: &Solution, per_pair: f64) -> Arithmetic {
        // Where all that is 0, stored potentials may still carry rounding, far below any cost.
        let floor = self.usable_costs().map(f64::abs).filter(|&size| size > 0.0).fold(1e-280, f64::min);
        let chosen = self.chosen(Some(solution)).unwrap_or_default();
        let sizes = chosen.iter().flat_map(|cost| [cost.to_f64(), per_pair]);
        Arithmetic::relative_to(sizes.chain([floor, self.penalty(solution).to_f64()]))
    }

    fn describe(&self, row: u32, column: u32) -> Phrase {
        self.names.describe(Hand::Left, row) + phrase!(", ") + self.names.describe(Hand::Right, column)
    }

    fn chosen(&self, solution: Option<&Solution>) -> Check<Vec<Number>> {
        let Some(Solution::Pairs(pairs)) = solution else { return wrong_solution() };
        let cost = |(row, column)| {
            self.assign
                .costs
                .get(row, column)
                .ok_or_else(|| phrase!("{pair} is forbidden", pair = self.describe(row, column)))
        };
        let pairs =
            if self.assign.has_capacities() { self.within_capacities(pairs)? } else { self.names.matching(pairs)? };
        pairs.into_iter().map(cost).collect()
    }

    fn within_capacities(&self, pairs: &[(Name, Name)]) -> Check<Vec<(u32, u32)>> {
        let pairs = self.names.pairs(pairs)?;
        let mut seen = BTreeSet::new();
        let mut loads = Hand::BOTH.map(|side| vec![0; self.names.size(side)]);
        for &(row, column) in &pairs {
            require!(seen.insert((row, column)), phrase!("{pair} is chosen twice", pair = self.describe(row, column)));
            for (side, index) in Hand::BOTH.into_iter().zip([row, column]) {
                let capacity = self.assign.capacity(side, index as usize);
                let load = &mut loads[side as usize][index as usize];
                require!(
                    *load < capacity,
                    phrase!(
                        "{vertex} is past its capacity of {capacity}",
                        vertex = self.names.describe(side, index),
                        capacity
                    )
                );
                *load += 1;
            }
        }
        Ok(pairs)
    }

    /// Each pair of a matching is at a vertex outside the set, or at a listed neighbour, or leaves the set for another.
    fn cut(&self, hall: &HallSet) -> Check<Cut> {
        let side = hall.side;
        let pairs = || self.entries().map(|(row, column, _)| (row, column));
        if !self.assign.has_capacities() {
            self.names.hall(hall, pairs())?;
        }
        let members = |own: Hand| self.names.mark(own, if own == side { &hall.vertices } else { &hall.neighbours });
        let mut cut = Cut { side, is_inside: [members(Hand::Left)?, members(Hand::Right)?], most_pairs: 0 };
        cut.most_pairs = pairs().filter(|&(row, column)| cut.crossing(row, column) == Crossing::Out).count() as u64;
        for own in Hand::BOTH {
            let is_counted = |&index: &usize| cut.is_inside[own as usize][index] != (own == side);
            let counted = (0..self.names.size(own)).filter(is_counted);
            cut.most_pairs += counted.map(|index| u64::from(self.assign.capacity(own, index))).sum::<u64>();
        }
        Ok(cut)
    }

    /// A vertex that may have room left can have no more potential than that room costs.
    /// One that is past that within the tolerance is cut back, since a capacity would multiply the difference.
    fn check_signs(&self, potentials: &mut [Vec<Number>; 2], cut: &Cut, arithmetic: Arithmetic) -> Check {
        let limit = self.assign.pair_threshold();
        for side in Hand::BOTH {
            let if_free = limit.filter(|_| side == cut.side).unwrap_or(Number::ZERO);
            let is_short = cut.most_pairs < self.assign.total_capacity(side);
            for (index, potential) in potentials[side as usize].iter_mut().enumerate() {
                let is_in_surplus = cut.is_inside[side as usize][index] == (side == cut.side);
                let may_be_free = limit.is_some() || (is_in_surplus && is_short);
                if !may_be_free
                    || self.assign.capacity(side, index) == 0
                    || self.signed(*potential) <= self.signed(if_free)
                {
                    continue;
                }
                require!(
                    arithmetic.at_most(self.signed(*potential), self.signed(if_free)),
                    phrase!(
                        "{vertex} may stay free, so its potential has the wrong sign or is past the limit",
                        vertex = self.names.describe(side, index as u32)
                    )
                );
                *potential = if_free;
            }
        }
        Ok(())
    }

    /// What the pairs cost beyond their potentials, where that counts towards the bound. It comes in
    /// parts, so that huge potentials cannot round a cost away.
    fn excesses(&self, [rows, columns]: &[Vec<Number>; 2], cut: &Cut, arithmetic: Arithmetic) -> Check<Vec<Number>> {
        let mut excesses = Vec::new();
        for (row, column, cost) in self.entries() {
            let sum = rows[row as usize] + columns[column as usize];
            match cut.crossing(row, column) {
                Crossing::In => {}
                _ if !self.has_capacity(row, column) => {}
                Crossing::None if !self.assign.has_capacities() => {
                    let holds = arithmetic.at_most(self.signed(sum), self.signed(cost));
                    require!(
                        holds,
                        phrase!(
                            "at {pair} the potentials add to {sum}, past the cost {cost}",
                            pair = self.describe(row, column),
                            sum,
                            cost
                        )
                    );
                }
                Crossing::None if self.signed(sum) <= self.signed(cost) => {}
                Crossing::None | Crossing::Out => {
                    excesses.extend([cost, -rows[row as usize], -columns[column as usize]])
                }
            }
        }
        Ok(excesses)
    }

    /// A cost or potential as if minimising.
    fn signed(&self, amount: Number) -> Number {
        if self.assign.maximize { -amount } else { amount }
    }
}

impl Rules for Assigning<'_> {
    fn worth(&self, solution: &Solution) -> Check<Number> {
        let chosen = self.chosen(Some(solution))?;
        let needed = self.places();
        require!(
            self.assign.scope != Scope::Full || self.assign.cost_limit.is_some() || chosen.len() as u64 == needed,
            phrase!("the solution has {found} pairs, not {needed}", found = chosen.len(), needed)
        );
        let arithmetic = if self.assign.costs.is_float() { Arithmetic::relative_to([]) } else { Arithmetic::EXACT };
        Ok(arithmetic.sum(chosen.into_iter()))
    }

    fn identity(&self, solution: &Solution) -> Check<BTreeSet<Part>> {
        Ok(parts(&self.names.respelt(solution, true)?))
    }

    fn is_smaller_matching(&self, solution: &Solution, best: &Solution) -> bool {
        self.assign.scope == Scope::Partial && solution.len() < best.len()
    }

    fn limit(&self, answer: &Answer, arithmetic: Arithmetic) -> Check<Number> {
        let Some(Proof::Potentials { rows, columns, hall }) = &answer.proof else { return wrong_proof() };
        let sizes = Hand::BOTH.map(|side| self.names.size(side));
        require!(
            [rows.len(), columns.len()] == sizes,
            phrase!("the proof needs one potential for each row and column")
        );
        let pairs = answer.solution.as_ref().map_or(0, Solution::len);
        let arithmetic = arithmetic.shared_by(pairs + sizes[0] + sizes[1]);
        let amounts =
            |potentials: &[Number]| potentials.iter().map(|&own| arithmetic.amount(own)).collect::<Check<Vec<_>>>();
        let mut potentials = [amounts(rows)?, amounts(columns)?];

        require!(
            hall.is_none() || self.assign.scope == Scope::Partial,
            phrase!("only a partial assignment has a Hall set in its proof")
        );
        let uncut = || Cut {
            side: self.assign.filled_side(),
            is_inside: sizes.map(|size| vec![false; size]),
            most_pairs: self.places(),
        };
        let cut = hall.as_ref().map_or_else(|| Ok(uncut()), |hall| self.cut(hall))?;
        require!(
            self.assign.pair_threshold().is_some() || pairs as u64 == cut.most_pairs,
            phrase!("the solution has {pairs} pairs, but the proof allows {most}", pairs, most = cut.most_pairs)
        );
        self.check_signs(&mut potentials, &cut, arithmetic)?;
        let mut terms = self.excesses(&potentials, &cut, arithmetic)?;
        for side in Hand::BOTH {
            for (index, &potential) in potentials[side as usize].iter().enumerate() {
                terms.extend(arithmetic.product(potential, self.assign.capacity(side, index))?);
            }
        }
        terms.push(arithmetic.amount(-self.assign.penalty(pairs))?);
        Ok(arithmetic.sum(terms.into_iter()))
    }

    fn penalty(&self, solution: &Solution) -> Number {
        self.assign.penalty(solution.len())
    }

    fn infeasible(&self, answer: &Answer) -> Check {
        let (Scope::Full, None, Some(Proof::Hall(hall))) = (self.assign.scope, self.assign.cost_limit, &answer.proof)
        else {
            return wrong_proof();
        };
        let most_pairs = self.cut(hall)?.most_pairs;
        require!(most_pairs < self.places(), phrase!("the Hall set still allows {most_pairs} pairs", most_pairs));
        Ok(())
    }

    /// Where the chosen costs are 0, the potentials still carry the rounding of others.
    fn arithmetic(&self, solution: &Solution, _: Number) -> Arithmetic {
        if !self.assign.is_float() {
            return Arithmetic::EXACT;
        }
        let least_size = self.usable_costs().map(f64::abs).filter(|&size| size > 0.0).fold(f64::INFINITY, f64::min);
        self.floats(solution, least_size.min(self.greatest_gain()))
    }

    /// A pair that is far better than the chosen ones, but in no optimum, needs potentials of its own size.
    fn coarse_arithmetic(&self, solution: &Solution) -> Option<Arithmetic> {
        self.assign.is_float().then(|| self.floats(solution, self.greatest_gain()))
    }
}
