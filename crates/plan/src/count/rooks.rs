//! Pieces that ride two ways, on any board: each placement is a matching between the two kinds of line.

use num_bigint::BigUint;

use super::Counting;
use super::planner::Planner;
use super::sizes::select;
use crate::emit::free_cells;
use crate::models::Segments;
use qipan_model::{Board, Groups, Recipe, Result, Sizes, Step, Subject, phrase};
use qipan_solver::job::{Monitor, Whole, identity};
use qipan_solver::rooks::{Matrix, Rooks, Wanted};

const BYTES_PER_CELL: f64 = 64.0;

pub fn plan(Planner { count, control, .. }: Planner) -> Result<Option<Counting>> {
    let Subject::Placements(piece, sizes) = &count.subject else { return Ok(None) };
    let (&[one, other], []) = (piece.rides(), piece.leaps()) else { return Ok(None) };
    if count.distinct || !count.each.is_empty() {
        return Ok(None);
    }
    control.reserve(BYTES_PER_CELL * count.board.checked_len()? as f64, phrase!("the board's lines"))?;
    let Some((matrix, crossings)) = crossed(&*free_cells(&count.board, piece)?, [one, other]) else { return Ok(None) };
    let fixed = count.board.fixed().len();
    let wanted = match *sizes {
        Sizes::Any if crossings == 1 => Wanted::Total,
        Sizes::Exactly(pieces) => {
            let rooks = (pieces.min(u32::MAX.into()) as usize).saturating_sub(fixed);
            Wanted::Between(rooks, rooks)
        }
        Sizes::Maximum => Wanted::Largest,
        _ => Wanted::Between(0, usize::MAX),
    };
    let Some(rooks) = Rooks::plan(&matrix, wanted, count.modulus, control)? else { return Ok(None) };

    let mut counting =
        Counting::new(phrase!("the rook polynomial: the matchings between the two kinds of line, by size"));
    counting.notes = rooks.describe();
    let identity = identity(&("rooks", &matrix, crossings, format!("{sizes:?}"), count.modulus));
    let cost = rooks.cost;
    let run = move |monitor: &Monitor| {
        let counts = rooks.polynomial(monitor)?.into_iter().zip(0..);
        Ok(counts.map(|(count, rooks)| count * BigUint::from(crossings).pow(rooks)).collect())
    };
    let part = Recipe::Part(counting.job.add(Whole { identity, cost, run }));
    Ok(Some(counting.with_recipe(select(Recipe::Product(vec![Recipe::Sized(fixed), part]), *sizes), count.modulus)))
}

/// Which lines cross at open cells, and at how many. Round a torus that can be more than one, and must be
/// the same for all.
fn crossed(board: &Board, steps: [Step; 2]) -> Option<(Matrix, usize)> {
    let [rows, columns] = steps.map(|step| Segments::new(board, step));
    let lines = |cell| (rows.of_cell[board.index(cell)], columns.of_cell[board.index(cell)]);
    let mut pairs: Vec<(u32, u32)> = board.open_cells().map(lines).collect();
    pairs.sort_unstable();
    let alike = || pairs.chunk_by(|a, b| a == b);
    let crossings = alike().next().map_or(1, <[_]>::len);
    if alike().any(|cells| cells.len() != crossings) {
        return None;
    }
    pairs.dedup();
    Some((Matrix { rows: Groups::gather(rows.len(), pairs.into_iter()), columns: columns.len() }, crossings))
}
