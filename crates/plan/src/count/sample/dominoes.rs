//! Domino tilings of a flat board: by flips where it is large and has no holes, and else by the determinant.

use super::{Offer, Sampler};
use crate::count::dominoes::signs;
use crate::count::searches::Solutions;
use crate::emit::{Layouts, Meaning};
use qipan_graph::digraph::Partition;
use qipan_graph::matching::{self, FREE, Lists};
use qipan_model::{Algorithm, Board, Cell, Control, Groups, Result, Solution, Step};
use qipan_solver::flips::{Domino, Flips};
use qipan_solver::frontier::{self, Measure};
use qipan_solver::kasteleyn::{Ranking, Signs};
use qipan_solver::random::Random;
use qipan_solver::system::System;

/// Up to this frontier the sweep is quicker than the determinant, which numbers the tilings alike.
const NARROW_BITS: f64 = 16.0;
/// A region this deep, or a rectangle this wide, has over 2^30 states in a layer of any sweep.
const LEAST_DEPTH_FOR_FLIPS: u32 = 30;
const LEAST_WIDTH_FOR_FLIPS: u64 = 36;

pub fn sampler<'a>(solutions: &'a Solutions, control: &'a Control) -> Result<Offer<'a>> {
    let model = &solutions.model;
    let board = model.source.board;
    let Meaning::Tiles(layouts, _) = &model.meaning else { return Ok(Offer::DoesNotApply) };
    let is_plain = solutions.measure == Measure::Total && model.source.each.is_empty() && board.is_flat_square();
    if !is_plain || !model.source.subject.tiles().is_some_and(|tiles| tiles.is_dominoes()) {
        return Ok(Offer::DoesNotApply);
    }
    let sweep = frontier::by_components(&model.system, control)?;
    if sweep.bits <= NARROW_BITS {
        return Ok(Offer::DoesNotApply);
    }
    let Some(partner) = one_tiling(layouts, control)? else { return Ok(Offer::NoSolution) };
    if has_no_holes(board, layouts) {
        let cells = layouts.cells.iter().zip(&partner).map(|(&cell, &other)| (cell, layouts.cells[other as usize]));
        let dominoes =
            cells.filter(|(cell, other)| cell < other).map(|(cell, other)| (cell.into(), cell.row != other.row));
        let flips = Flips::new(board.rows() as usize, board.columns() as usize, dominoes, control)?;
        let is_wide = board.is_full() && board.rows().min(board.columns()) >= LEAST_WIDTH_FOR_FLIPS;
        if is_wide || flips.depth >= LEAST_DEPTH_FOR_FLIPS {
            return Ok(Offer::Draws(by_flips(flips, solutions, control)));
        }
    }
    let ranking = ranking(board, &layouts.cells, &model.system, &sweep.order, &partner, control)?;
    Ok(Offer::Draws(Box::new(move |random: &mut Random| {
        let mut values = vec![0; sweep.order.len()];
        for (&variable, value) in sweep.order.iter().rev().zip(ranking.matching(random.below(&ranking.total), control)?)
        {
            values[variable as usize] = value;
        }
        Ok(model.solution(&values))
    })))
}

fn is_odd(cell: Cell) -> bool {
    (cell.row + cell.column) % 2 == 1
}

/// The items of a domino, the even cell first.
fn ends(cells: &[Cell], a: u32, b: u32) -> (u32, u32) {
    if is_odd(cells[a as usize]) { (b, a) } else { (a, b) }
}

/// Each cell's partner, as items.
fn one_tiling(layouts: &Layouts, control: &Control) -> Result<Option<Vec<u32>>> {
    let len = layouts.cells.len();
    let edges = layouts.problem.options.iter().map(|option| ends(&layouts.cells, option[0].0, option[1].0));
    let matching = matching::maximum(&Lists::from_edges(len, len, edges), Algorithm::Auto, control)?;
    let partner = |item: usize| match matching.mate[item] {
        FREE => matching.mate[len + item],
        odd => odd - len as u32,
    };
    Ok((2 * matching.size == len).then(|| (0..len).map(partner).collect()))
}

/// By Euler's formula: whether every bounded face of the graph of cells is a 2x2 block.
fn has_no_holes(board: &Board, layouts: &Layouts) -> bool {
    let mut partition = Partition::new(layouts.cells.len());
    for option in layouts.problem.options.iter() {
        partition.join(option.iter().map(|&(item, _)| item));
    }
    let starts_block = |&&cell: &&Cell| {
        [Step::ROW, Step::COLUMN, Step(1, 1)].iter().all(|&step| board.open_step(cell, step).is_some())
    };
    let blocks = layouts.cells.iter().filter(starts_block).count();
    layouts.cells.len() + blocks == layouts.problem.options.len() + partition.numbered().1
}

fn by_flips<'a>(flips: Flips, solutions: &'a Solutions, control: &'a Control) -> Sampler<'a> {
    let cells = |((row, column), is_down): Domino| {
        [(row, column), (row + u32::from(is_down), column + u32::from(!is_down))].map(Cell::from)
    };
    let label = solutions.model.source.subject.tiles().map(|tiles| tiles.shapes[0].label());
    Box::new(move |random: &mut Random| {
        let dominoes: Groups<Cell> = flips.sample(random, control)?.into_iter().map(cells).collect();
        Ok(Solution::Tiles(dominoes.labelled(label.clone())))
    })
}

/// Kasteleyn's matrix with one tiling's dominoes on its diagonal, in the sweep's order. Its leading minors
/// then count the tilings of parts of the board, so none is 0.
fn ranking(
    board: &Board,
    cells: &[Cell],
    system: &System,
    order: &[u32],
    partner: &[u32],
    control: &Control,
) -> Result<Ranking> {
    let mut index = vec![FREE; cells.len()];
    let mut len = 0;
    for &item in order {
        if index[item as usize] == FREE {
            index[item as usize] = len;
            index[partner[item as usize] as usize] = len;
            len += 1;
        }
    }
    let is_minus = signs(board);
    let mut entries = Vec::new();
    let mut choices = Groups::default();
    for &variable in order.iter().rev() {
        let options = system.variables[variable as usize].choices.iter().skip(1);
        let dominoes: Vec<_> = options.map(|option| ends(cells, option.claims[0], option.claims[1])).collect();
        for &(even, odd) in &dominoes {
            let sign = |other: u32| is_minus(cells[even as usize], cells[other as usize]);
            // Each row is multiplied by its sign on the diagonal.
            entries.push((index[even as usize], (index[odd as usize], sign(odd) != sign(partner[even as usize]))));
        }
        choices.push(dominoes.iter().map(|&(even, odd)| (index[even as usize], index[odd as usize])));
    }
    Ranking::new(&Signs::gather(len as usize, entries.into_iter()), &choices, control)
}
