//! `assign`: costs become exact integers to minimise, and the potentials come back as the proof.

use super::{Plan, Planned, add_structure, refuse_forced};
use crate::engine::assignment::{self, Crowd, Optimum, Outcome, Table};
use crate::engine::matching::{FREE, Role};
use crate::engine::structure::{Exchanges, Usage};
use crate::model::{
    Algorithm, Answer, Assign, Control, Costs, Entries, Explanation, HallSet, Hand, Number, Options, Proof, Result,
    Scope, Solution, Values,
};

/// Floats are solved on a grid, which is refined until its error is this small a part of the tolerance.
const GRID_SHARE: f64 = 0.01;

pub(super) fn plan<'a>(assign: &'a Assign, options: &'a Options, control: &Control) -> Planned<'a> {
    options.algorithm.require(&[Algorithm::KuhnMunkres])?;
    if assign.costs.is_float() {
        refuse_forced(options, "float costs")?;
    }
    let lines = assign.costs.size(Hand::Left) + assign.costs.size(Hand::Right);
    control.reserve(256.0 * lines as f64, "the assignment")?;
    Ok(Box::new(Assignment { assign, options }))
}

/// The user's costs as integers to minimise.
struct Exact<'a> {
    costs: &'a Costs,
    sign: i128,
    /// For floats: the grid's step, the least of the costs and 0, and the level above which all are alike.
    unit: f64,
    low: f64,
    cap: f64,
}

impl Exact<'_> {
    #[inline]
    fn visit<T: Copy>(&self, row: usize, values: &[T], convert: impl Fn(T) -> i128, mut visit: impl FnMut(u32, i128)) {
        if self.is_complete() {
            let columns = self.size()[1];
            values[row * columns..][..columns]
                .iter()
                .zip(0..)
                .for_each(|(&value, column)| visit(column, convert(value)));
        } else {
            self.costs.allowed(row).for_each(|(column, index)| visit(column, convert(values[index])));
        }
    }
}

impl Table for Exact<'_> {
    fn size(&self) -> [usize; 2] {
        Hand::BOTH.map(|side| self.costs.size(side))
    }

    #[inline]
    fn for_each(&self, row: usize, visit: impl FnMut(u32, i128)) {
        let signed = |value: i128| if self.sign < 0 { -value } else { value };
        let sign = self.sign as f64;
        // The steps in a unit, as two factors: for the finest grids their number is past the range of floats.
        let first = if self.unit < f64::MIN_POSITIVE { 1.0 / f64::EPSILON } else { 1.0 };
        let second = (self.unit * first).recip();
        match self.costs.values() {
            Values::Narrow(values) => self.visit(row, values, |value| signed(value.into()), visit),
            Values::Wide(values) => self.visit(row, values, |value| signed(value.into()), visit),
            Values::Float(values) => {
                self.visit(row, values, |value| (((sign * value).min(self.cap) * first * second) as i64).into(), visit)
            }
        }
    }

    fn is_dense(&self) -> bool {
        matches!(self.costs.entries(), Entries::Dense { .. })
    }

    fn is_complete(&self) -> bool {
        matches!(self.costs.entries(), Entries::Dense { forbidden } if forbidden.is_empty())
    }

    fn as_narrow(&self) -> Option<&[i32]> {
        match self.costs.values() {
            Values::Narrow(values) if self.sign > 0 && self.is_complete() => Some(values),
            _ => None,
        }
    }

    fn range(&self) -> Option<(i128, i128)> {
        let on_grid = |value: f64| i128::from((value / self.unit) as i64);
        self.costs.is_float().then(|| (on_grid(self.low), on_grid(self.cap)))
    }
}

struct Assignment<'a> {
    assign: &'a Assign,
    options: &'a Options,
}

impl Plan for Assignment<'_> {
    fn explain(&self, _: &Control) -> Result<Explanation> {
        let (table, entries) = (self.table(), self.assign.costs.values().len() as f64);
        let [rows, columns] = table.size();
        let (bytes, seconds) = if table.is_dense() { (8.0, 2e-8) } else { (96.0, 3e-7) };
        let scope = match self.assign.scope {
            Scope::Full => "matchings that use all of the smaller side",
            Scope::Partial => "largest matchings, as two full problems split by a Hall set",
            Scope::AnySize => "matchings of any size",
        };
        let best = if self.assign.maximize { "heaviest" } else { "cheapest" };
        let numbers =
            if table.costs.is_float() { "floats, solved on a fine integer grid" } else { "integers, solved exactly" };
        let allowed: usize = (0..rows).map(|row| table.costs.allowed(row).count()).sum();
        Ok(Explanation { memory: Some(bytes * entries), seconds: Some(seconds * entries), ..Explanation::default() }
            .fact("Model", format!("the {best} of the {scope}; dual potentials are the proof"))
            .fact("Matrix", format!("{rows}x{columns} with {allowed} pairs allowed; {numbers}"))
            .fact("Method", assignment::method(self.options.algorithm)))
    }

    fn run(&self, control: &Control) -> Result<Answer> {
        let mut table = self.table();
        let outcome = match table.costs.values() {
            Values::Float(values) => self.refine(&mut table, values, control)?,
            _ => assignment::solve(&table, self.assign.scope, self.options.algorithm, control)?,
        };
        let (optimum, crowd) = match outcome {
            Outcome::Infeasible(crowd) => return Ok(Answer::infeasible(self.hall_set(&crowd))),
            Outcome::Solved(optimum, crowd) => (optimum, crowd),
        };
        let costs = table.costs;
        let number = |&potential: &i128| match costs.is_float() {
            true => Number::Float(Number::Integer(table.sign * potential).to_f64() * table.unit),
            false => Number::Integer(table.sign * potential),
        };
        let [rows, columns] = [&optimum.rows, &optimum.columns].map(|side| side.iter().map(number).collect());
        let proof = Proof::Potentials { rows, columns, hall: crowd.as_ref().map(|crowd| self.hall_set(crowd)) };
        let total: Number = optimum.pairs().filter_map(|(row, column)| costs.get(row, column)).sum();
        let pairs = optimum.pairs().map(|(row, column)| (costs.name(Hand::Left, row), costs.name(Hand::Right, column)));
        let mut answer = Answer::proved(total, Solution::Pairs(pairs.collect()), proof);
        if self.options.forced {
            self.add_usage(&mut answer, &table, &optimum, crowd.as_ref());
        }
        Ok(answer)
    }
}

impl Assignment<'_> {
    fn table(&self) -> Exact<'_> {
        Exact {
            costs: &self.assign.costs,
            sign: if self.assign.maximize { -1 } else { 1 },
            unit: 1.0,
            low: 0.0,
            cap: f64::INFINITY,
        }
    }

    /// Solves on ever finer grids. A cost that alone exceeds a known solution is in no optimum, so
    /// it can be capped, and then no longer swamps the small ones.
    fn refine(&self, table: &mut Exact, values: &[f64], control: &Control) -> Result<Outcome> {
        let sign = table.sign as f64;
        let (low, high) = values.iter().fold((0f64, 0f64), |(low, high), v| (low.min(sign * v), high.max(sign * v)));
        (table.low, table.cap) = (low, if self.assign.scope == Scope::AnySize { -low } else { high });
        loop {
            table.unit = Number::grid_step(table.cap.max(-low));
            let outcome = assignment::solve(table, self.assign.scope, self.options.algorithm, control)?;
            let Outcome::Solved(optimum, _) = &outcome else { return Ok(outcome) };
            let chosen = optimum.pairs().filter_map(|(row, column)| table.costs.get(row, column));
            let (pairs, size) =
                chosen.fold((0.0, 0.0), |(pairs, size), cost| (pairs + 1.0, size + cost.to_f64().abs() - low));
            let cap = (2.0 * size).max(4.0 * Number::LEAST_FLOAT);
            if pairs * table.unit <= GRID_SHARE * Number::TOLERANCE * size || 2.0 * cap > table.cap {
                return Ok(outcome);
            }
            table.cap = cap;
        }
    }

    fn hall_set(&self, crowd: &Crowd) -> HallSet {
        let names = |marks: &[bool], side| {
            marks.iter().zip(0..).filter(|mark| *mark.0).map(|(_, index)| self.assign.costs.name(side, index)).collect()
        };
        HallSet {
            side: crowd.side,
            vertices: names(&crowd.vertices, crowd.side),
            neighbours: names(&crowd.neighbours, crowd.side.other()),
        }
    }

    fn add_usage(&self, answer: &mut Answer, table: &Exact, optimum: &Optimum, crowd: Option<&Crowd>) {
        let [rows, columns] = table.size();
        let filled = if rows <= columns { Hand::Left } else { Hand::Right };
        let in_crowd = |side: Hand, index: usize| {
            crowd.is_some_and(|crowd| if side == crowd.side { crowd.vertices[index] } else { crowd.neighbours[index] })
        };
        let potential = |side: Hand, index: usize| [&optimum.rows, &optimum.columns][side as usize][index];
        let optional = |vertex: u32| {
            let (side, index) =
                (vertex as usize).checked_sub(rows).map_or((Hand::Left, vertex as usize), |at| (Hand::Right, at));
            let may_be_free = self.assign.scope == Scope::AnySize || (side == filled) == in_crowd(side, index);
            may_be_free && potential(side, index) == 0
        };
        let mut mate = vec![FREE; rows + columns];
        for (row, column) in optimum.pairs() {
            (mate[row as usize], mate[rows + column as usize]) = (rows as u32 + column, row);
        }
        let (mut pairs, mut others) = (Vec::new(), Vec::new());
        for row in 0..rows {
            table.for_each(row, |column, cost| {
                let tight = in_crowd(Hand::Left, row) == in_crowd(Hand::Right, column as usize)
                    && cost == potential(Hand::Left, row) + potential(Hand::Right, column as usize);
                pairs.push((row as u32, column, tight));
                others
                    .extend((tight && optimum.column_of[row] != column).then_some((row as u32, rows as u32 + column)));
            });
        }
        let roles = Role::in_order(rows, columns);
        let exchanges = Exchanges::new(&roles, &mate, &others, optional);
        let usage = pairs.into_iter().map(|(row, column, tight)| {
            let usage = if tight { exchanges.usage(row, rows as u32 + column) } else { Usage::Never };
            ((table.costs.name(Hand::Left, row), table.costs.name(Hand::Right, column)), usage)
        });
        add_structure(answer, usage, Solution::Pairs);
    }
}
