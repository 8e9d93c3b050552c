//! Assignment on a full matrix: at most one working copy, and a short list for each row.
//!
//! Most bids need only a row's few best columns, so a row is scanned, with SIMD, only when prices
//! have pushed all of those above its floor. A forbidden pair costs `Lane::CEILING`; if an optimum
//! takes one all the same, the lane was too narrow. In 128 bits it cannot: 2^125 is above the sum of
//! 2^32 costs of 2^67.

use std::borrow::Cow;

use fearless_simd::{Level, Simd, dispatch};
use rayon::prelude::*;

use super::Optimum;
use super::kuhn_munkres::kuhn_munkres;
use super::market::{Market, Offers};
use super::shortest_path::{Finish, ROW_WORK};
use super::table::{Part, Table};
use crate::engine::lane::Lane;
use crate::model::{Algorithm, Control, Error, Result};

/// The longest shortlist. Longer ones last longer, and make each bid slower.
const SHORTLIST: usize = 16;
/// A row is scanned as this many interleaved strands, whose minima give the floor.
const STRANDS: usize = 32;
/// The floor is the minimum of this rank among the strands', which leaves about a shortlist below it.
const FLOOR_RANK: usize = 10;
/// Up to this many rows, setting up the auction costs more than it saves.
const SMALL: usize = 48;
/// Matrices with fewer entries than this are not worth waking other threads for.
const PARALLEL: usize = 1 << 16;

pub fn solve(part: &Part<impl Table>, algorithm: Algorithm, control: &Control) -> Result<Optimum> {
    let (low, high) = extremes(part);
    // Prices of a complete matrix stay within eight times the largest cost.
    let fits = |ceiling: i128| low.abs().max(high.abs()) < ceiling / 16;
    let plain = algorithm == Algorithm::KuhnMunkres || part.size()[0] <= SMALL;
    let mut optimum = None;
    if fits(i32::CEILING.into()) && !plain {
        let costs = part.as_narrow().map_or_else(|| copy(part, control).map(Cow::Owned), |costs| Ok(costs.into()))?;
        optimum = solve_in(&costs, part.size(), high - low, plain, control)?;
    }
    if optimum.is_none() && fits(i64::CEILING.into()) {
        optimum = solve_in(&copy::<i64>(part, control)?, part.size(), high - low, plain, control)?;
    }
    if optimum.is_none() {
        optimum = solve_in(&copy::<i128>(part, control)?, part.size(), high - low, plain, control)?;
    }
    optimum.ok_or_else(|| Error::limit("the potentials do not fit in 128 bits"))
}

fn extremes(part: &Part<impl Table>) -> (i128, i128) {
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

fn copy<L: Lane>(part: &Part<impl Table>, control: &Control) -> Result<Vec<L>> {
    let [rows, columns] = part.size();
    control.reserve(rows as f64 * columns as f64 * size_of::<L>() as f64, "the working copy of the matrix")?;
    let lower = |entry: &mut L, cost: i128| *entry = L::narrow(cost).min(*entry);
    let mut costs = vec![L::zero(); rows * columns];
    if part.is_transposed() || costs.len() < PARALLEL {
        costs.fill(L::CEILING);
        (0..part.lines())
            .for_each(|line| part.for_each(line, |row, at, cost| lower(&mut costs[row * columns + at], cost)));
    } else {
        costs.par_chunks_mut(columns).enumerate().for_each(|(line, row)| {
            row.fill(L::CEILING);
            part.for_each(line, |_, column, cost| lower(&mut row[column], cost));
        });
    }
    Ok(costs)
}

fn solve_in<L: Lane>(
    costs: &[L],
    size: [usize; 2],
    range: i128,
    plain: bool,
    control: &Control,
) -> Result<Option<Optimum>> {
    let optimum =
        if plain { kuhn_munkres(costs, size, control)? } else { tuned(costs, size, L::narrow(range), control)? };
    let is_allowed = |(row, column): (u32, u32)| costs[row as usize * size[1] + column as usize] < L::CEILING;
    Ok(optimum.filter(|optimum| optimum.pairs().all(is_allowed)))
}

fn tuned<L: Lane>(costs: &[L], [rows, columns]: [usize; 2], range: L, control: &Control) -> Result<Option<Optimum>> {
    // With columns to spare, paths are usually short. If not, rows of zeros make the matrix square.
    if rows < columns {
        let mut market = Market::new(Shortlists::new(costs, rows, columns), rows, columns);
        match market.finish(2 * ROW_WORK * (rows + columns), control)? {
            Finish::OverBudget => {}
            finish => return Ok((finish == Finish::Done).then(|| market.optimum(rows, L::one()))),
        }
    }
    let mut market = Market::new(Shortlists::new(costs, columns, columns), columns, columns);
    Ok(market.auction(range, L::one(), control)?.then(|| market.optimum(rows, L::one())))
}

#[derive(Clone)]
struct Shortlist<L> {
    columns: [(u32, L); SHORTLIST],
    len: usize,
    floor: L,
}

struct Shortlists<'a, L> {
    costs: &'a [L],
    /// Stands for every row past the matrix's last.
    zeros: Vec<L>,
    lists: Vec<Shortlist<L>>,
    level: Level,
    scratch: Vec<(L, u32)>,
}

impl<'a, L: Lane> Shortlists<'a, L> {
    fn new(costs: &'a [L], rows: usize, columns: usize) -> Self {
        let mut all = Self {
            costs,
            zeros: vec![L::zero(); columns],
            lists: Vec::new(),
            level: Level::new(),
            scratch: Vec::new(),
        };
        let first =
            |scratch: &mut _, row| dispatch!(all.level, simd => choose(simd, all.row(row), &all.zeros, row, scratch));
        all.lists = (0..rows).into_par_iter().with_min_len(PARALLEL / columns).map_init(Vec::new, first).collect();
        all
    }

    fn row(&self, row: usize) -> &[L] {
        self.costs.chunks_exact(self.zeros.len()).nth(row).unwrap_or(&self.zeros)
    }
}

impl<L: Lane> Offers<L> for Shortlists<'_, L> {
    #[inline]
    fn shortlist(&self, row: usize) -> (&[(u32, L)], L) {
        let list = &self.lists[row];
        (&list.columns[..list.len], list.floor)
    }

    fn refresh(&mut self, row: usize, prices: &[L]) {
        let mut scratch = std::mem::take(&mut self.scratch);
        self.lists[row] = dispatch!(self.level, simd => choose(simd, self.row(row), prices, row, &mut scratch));
        self.scratch = scratch;
    }

    fn below(&self, row: usize, prices: &[L], limit: L, mut visit: impl FnMut(u32, L)) {
        let costs = self.row(row);
        dispatch!(self.level, simd => each_below(simd, costs, prices, 0, limit, |column, _| {
            visit(column as u32, costs[column]);
            limit
        }));
    }

    fn lower_floors(&mut self, amount: L) {
        self.lists.iter_mut().for_each(|list| list.floor = (list.floor - amount).max(-L::CEILING));
    }
}

/// The columns that a row values lowest. There are more than `STRANDS` columns.
#[inline(always)]
fn choose<L: Lane>(simd: impl Simd, costs: &[L], prices: &[L], row: usize, found: &mut Vec<(L, u32)>) -> Shortlist<L> {
    let mut minima = [L::max_value(); STRANDS];
    for (costs, prices) in costs.as_chunks::<STRANDS>().0.iter().zip(prices.as_chunks::<STRANDS>().0) {
        for strand in 0..STRANDS {
            minima[strand] = minima[strand].min(costs[strand] + prices[strand]);
        }
    }
    // Ranking by counting has no branch to mispredict.
    let mut ranks = [L::zero(); STRANDS];
    for other in minima {
        for strand in 0..STRANDS {
            ranks[strand] += if other < minima[strand] { L::one() } else { L::zero() };
        }
    }
    let mut floor = L::min_value();
    for strand in 0..STRANDS {
        floor = floor.max(if ranks[strand] <= L::narrow(FLOOR_RANK as i128) { minima[strand] } else { L::min_value() });
    }
    // Each row starts at its own column, so that rows which tie everywhere want different ones.
    found.clear();
    each_below(simd, costs, prices, row / STRANDS, floor + L::one(), |column, value| {
        found.push((value, column as u32));
        if found.len() < SHORTLIST { floor + L::one() } else { floor }
    });
    if found.len() > SHORTLIST {
        floor = found.select_nth_unstable(SHORTLIST).1.0;
    }
    let mut list = Shortlist { columns: [(0, L::zero()); SHORTLIST], len: found.len().min(SHORTLIST), floor };
    for (slot, &(_, column)) in list.columns.iter_mut().zip(found.iter()) {
        *slot = (column, costs[column as usize]);
    }
    list
}

/// Visits each column valued below the limit, going round from chunk `start`. Each visit returns the
/// limit for later chunks.
#[inline(always)]
fn each_below<L: Lane>(
    simd: impl Simd,
    costs: &[L],
    prices: &[L],
    start: usize,
    mut limit: L,
    mut visit: impl FnMut(usize, L) -> L,
) {
    let (cost_chunks, price_chunks) = (costs.as_chunks::<STRANDS>().0, prices.as_chunks::<STRANDS>().0);
    let start = start.min(cost_chunks.len());
    for span in [start..cost_chunks.len(), 0..start] {
        for (chunk, (costs, prices)) in span.clone().zip(cost_chunks[span.clone()].iter().zip(&price_chunks[span])) {
            let mut hits = L::below(simd, costs, prices, limit);
            while hits != 0 {
                let strand = hits.trailing_zeros() as usize % STRANDS;
                limit = visit(chunk * STRANDS + strand, costs[strand] + prices[strand]);
                hits &= hits - 1;
            }
        }
    }
    for column in cost_chunks.len() * STRANDS..costs.len() {
        if costs[column] + prices[column] < limit {
            limit = visit(column, costs[column] + prices[column]);
        }
    }
}
