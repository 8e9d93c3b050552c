//! Assignment with capacities, in each scope, by one or three runs of `transport`.
//!
//! A Hall set is some vertices of the side to be filled, and full vertices of the other. Every largest matching has all
//! the pairs that leave the Hall set from its own side, and none that enter it from that side. So what is
//! left is one full problem inside the Hall set, and one outside.
//! Invariant: every pair lies wholly inside the Hall set or outside it, or is fixed. Costs three runs of `transport` at
//! most. Checked against exhaustive search.

use super::transport::Transport;
use super::{HallMarks, Outcome, Pairing, Table};
use crate::lane::Lane;
use qipan_core::{Control, Groups, Hand, Result, Scope, phrase};

/// Costs must lie within ±2^92. Where the size is free, a pair is worth taking if its cost is negative.
pub fn with_capacities(
    table: &impl Table,
    capacities: &[Vec<u32>; 2],
    filled: Hand,
    scope: Scope,
    control: &Control,
) -> Result<Outcome> {
    let size = table.size();
    let whole = Selection { table, capacities, filled, keeps: &|_, _| true, may_stay_free: scope == Scope::AnySize };
    let mut pairing = Pairing { pairs: Vec::new(), potentials: size.map(|len| vec![0; len]) };
    let Some(hall) = whole.solve(&mut pairing, control)? else { return Ok(Outcome::Solved(pairing, None)) };
    if scope == Scope::Full {
        return Ok(Outcome::Infeasible(hall));
    }
    let is_inside =
        |side: Hand, index: usize| if side == filled { hall.vertices[index] } else { hall.neighbours[index] };
    pairing
        .pairs
        .retain(|&(row, column)| is_inside(Hand::Left, row as usize) != is_inside(Hand::Right, column as usize));
    let mut capacities = capacities.clone();
    for &(row, column) in &pairing.pairs {
        capacities[0][row as usize] -= 1;
        capacities[1][column as usize] -= 1;
    }
    for (inside, filled) in [(true, filled.other()), (false, filled)] {
        let keeps = &|side, index| is_inside(side, index) == inside;
        Selection { table, capacities: &capacities, filled, keeps, may_stay_free: false }
            .solve(&mut pairing, control)?;
    }
    Ok(Outcome::Solved(pairing, Some(hall)))
}

/// Some of a table's rows and columns.
struct Selection<'a, T> {
    table: &'a T,
    capacities: &'a [Vec<u32>; 2],
    filled: Hand,
    keeps: &'a dyn Fn(Hand, usize) -> bool,
    may_stay_free: bool,
}

impl<T: Table> Selection<'_, T> {
    /// Visits each pair's vertex on the side to be filled, its other vertex, and its cost.
    fn for_each(&self, mut visit: impl FnMut(u32, u32, i128)) {
        for row in (0..self.table.size()[0]).filter(|&row| (self.keeps)(Hand::Left, row)) {
            self.table.for_each(row, |column, cost| match self.filled {
                _ if !(self.keeps)(Hand::Right, column as usize) || (self.may_stay_free && cost > 0) => {}
                Hand::Left => visit(row as u32, column, cost),
                Hand::Right => visit(column, row as u32, cost),
            });
        }
    }

    /// Adds its pairs and potentials to `pairing`, and returns the Hall set if the side cannot be filled.
    fn solve(&self, pairing: &mut Pairing, control: &Control) -> Result<Option<HallMarks>> {
        let [rows, columns] = self.table.size();
        let mut bounds = vec![0; self.capacities[self.filled as usize].len() + 1];
        let mut largest = 0;
        self.for_each(|own, _, cost| {
            bounds[own as usize + 1] += 1;
            largest = cost.abs().max(largest);
        });
        for own in 1..bounds.len() {
            bounds[own] += bounds[own - 1];
        }
        match largest * (rows + columns + 1) as i128 <= i128::from(i64::CEILING) / 16 {
            true => self.solve_in::<i64>(bounds, pairing, control),
            false => self.solve_in::<i128>(bounds, pairing, control),
        }
    }

    fn solve_in<L: Lane>(
        &self,
        bounds: Vec<u32>,
        pairing: &mut Pairing,
        control: &Control,
    ) -> Result<Option<HallMarks>> {
        let [own_side, other_side] = [self.filled, self.filled.other()];
        let len = bounds[bounds.len() - 1] as usize;
        control.reserve((size_of::<(u32, L)>() + 1) as f64 * len as f64, phrase!("the assignment"))?;
        let mut offers = vec![(0, L::zero()); len];
        let mut next = bounds.clone();
        self.for_each(|own, other, cost| {
            offers[next[own as usize] as usize] = (other, L::narrow(cost));
            next[own as usize] += 1;
        });
        let kept =
            |side: Hand| (0..self.capacities[side as usize].len()).filter(move |&index| (self.keeps)(side, index));
        let mut places = vec![0; bounds.len() - 1];
        for own in kept(own_side) {
            places[own] = self.capacities[own_side as usize][own];
        }
        let room = self.capacities[other_side as usize].clone();
        let mut transport = Transport::new(Groups::from_parts(offers, bounds), room, self.may_stay_free);
        transport.fill(&places, control)?;

        for own in kept(own_side) {
            pairing.potentials[own_side as usize][own] = transport.potential(own).into();
            let pair = |other| if own_side == Hand::Left { (own as u32, other) } else { (other, own as u32) };
            pairing.pairs.extend(transport.columns_of(own).map(pair));
        }
        for other in kept(other_side) {
            pairing.potentials[other_side as usize][other] = (-transport.prices[other]).into();
        }
        pairing.pairs.sort_unstable();
        let [vertices, neighbours] = transport.in_hall_set;
        Ok(vertices.contains(&true).then_some(HallMarks { side: own_side, vertices, neighbours }))
    }
}
