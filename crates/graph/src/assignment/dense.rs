//! Assignment on a full matrix, with at most one working copy, in the narrowest lane that is safe.
//!
//! A forbidden pair costs `Lane::CEILING`; if an optimum takes one all the same, the lane was too
//! narrow. In 128 bits it cannot: 2^125 is above the sum of 2^32 costs of 2^67.
//! Invariant: costs and prices fit the lane. Takes near linear time in the entries in practice, and O(n³·log nC) at
//! worst, for a range C of costs. Checked against Kuhn–Munkres and exhaustive search.

use std::borrow::Cow;

use fearless_simd::{Level, dispatch};
use rayon::prelude::*;

use super::kuhn_munkres::kuhn_munkres;
use super::market::Market;
use super::shortest_path::{Finish, ROW_WORK};
use super::shortlists::{PARALLEL, Shortlists};
use super::table::{Subtable, Table};
use super::{Effort, Optimum};
use crate::lane::Lane;
use qipan_core::{Algorithm, Control, Error, Result, phrase};

/// Up to this many rows, setting up the auction costs more than it saves.
const SMALL: usize = 48;

/// For each entry: the work of the copy and the first shortlists.
const SETUP_WORK: u64 = 4;

pub fn solve(part: &Subtable<impl Table>, effort: Effort) -> Result<Optimum> {
    let Effort { algorithm, control, .. } = effort;
    effort.report(SETUP_WORK * (part.size()[0] * part.size()[1]) as u64)?;
    let (low, high) = part.range().unwrap_or_else(|| extremes(part));
    // Prices of a complete matrix stay within eight times the largest cost.
    let fits = |ceiling: i128| low.abs().max(high.abs()) < ceiling / 16;
    let plain = algorithm == Algorithm::KuhnMunkres || part.size()[0] <= SMALL;
    let mut optimum = None;
    if fits(i32::CEILING.into()) && !plain {
        let costs = part.as_narrow().map_or_else(|| copy(part, control).map(Cow::Owned), |costs| Ok(costs.into()))?;
        optimum = solve_in(&costs, part.size(), high - low, plain, effort)?;
    }
    if optimum.is_none() && fits(i64::CEILING.into()) {
        optimum = solve_in(&copy::<i64>(part, control)?, part.size(), high - low, plain, effort)?;
    }
    if optimum.is_none() {
        // In the widest lane, everything takes a few times as long.
        let effort = Effort { on_work: &|work| (effort.on_work)(3 * work), ..effort };
        optimum = solve_in(&copy::<i128>(part, control)?, part.size(), high - low, plain, effort)?;
    }
    optimum.ok_or_else(|| Error::limit(phrase!("the potentials do not fit in 128 bits")))
}

fn extremes(part: &Subtable<impl Table>) -> (i128, i128) {
    let widen = |a: (i128, i128), b: (i128, i128)| (a.0.min(b.0), a.1.max(b.1));
    let [rows, columns] = part.size();
    let of_line = |line: usize| match part.as_narrow() {
        Some(costs) => {
            let costs = costs[line * columns..][..columns].iter();
            let (low, high) = dispatch!(Level::new(), _ => costs.fold((0, 0), |(l, h), &c| (c.min(l), c.max(h))));
            (low.into(), high.into())
        }
        None => {
            let mut ends = (0, 0);
            part.for_each(line, |_, _, cost| ends = widen(ends, (cost, cost)));
            ends
        }
    };
    match rows * columns < PARALLEL {
        true => (0..part.lines()).map(of_line).fold((0, 0), widen),
        false => (0..part.lines()).into_par_iter().map(of_line).reduce(|| (0, 0), widen),
    }
}

fn copy<L: Lane>(part: &Subtable<impl Table>, control: &Control) -> Result<Vec<L>> {
    let [rows, columns] = part.size();
    control.reserve(rows as f64 * columns as f64 * size_of::<L>() as f64, phrase!("the matrix's working copy"))?;
    let lower = |entry: &mut L, cost: i128| *entry = L::narrow(cost).min(*entry);
    let mut costs = vec![L::zero(); rows * columns];
    let fill = |(line, row): (usize, &mut [L])| {
        if !part.fill_whole(line, row, L::narrow) {
            row.fill(L::CEILING);
            part.for_each(line, |_, column, cost| lower(&mut row[column], cost));
        }
    };
    if part.is_transposed() {
        costs.fill(L::CEILING);
        for line in 0..part.lines() {
            part.for_each(line, |row, at, cost| lower(&mut costs[row * columns + at], cost));
        }
    } else if costs.len() < PARALLEL {
        costs.chunks_mut(columns).enumerate().for_each(fill);
    } else {
        costs.par_chunks_mut(columns).enumerate().for_each(fill);
    }
    Ok(costs)
}

fn solve_in<L: Lane>(
    costs: &[L],
    size: [usize; 2],
    range: i128,
    plain: bool,
    effort: Effort,
) -> Result<Option<Optimum>> {
    let optimum =
        if plain { kuhn_munkres(costs, size, effort.control)? } else { tuned(costs, size, L::narrow(range), effort)? };
    let is_allowed = |(row, column): (u32, u32)| costs[row as usize * size[1] + column as usize] < L::CEILING;
    Ok(optimum.filter(|optimum| optimum.pairs().all(is_allowed)))
}

fn tuned<L: Lane>(costs: &[L], [rows, columns]: [usize; 2], range: L, effort: Effort) -> Result<Option<Optimum>> {
    // With columns to spare, paths are usually short. If not, rows of zeros make the matrix square.
    if rows < columns {
        let mut market = Market::new(Shortlists::new(costs, rows, columns), rows, columns);
        match market.finish(2 * ROW_WORK * (rows + columns), effort)? {
            Finish::OverBudget => {}
            finish => return Ok((finish == Finish::Done).then(|| market.optimum(rows, L::one()))),
        }
    }
    let mut market = Market::new(Shortlists::new(costs, columns, columns), columns, columns);
    Ok(market.auction(range, L::one(), effort)?.then(|| market.optimum(rows, L::one())))
}
