//! Paths and loops that a dense table of plugs can count: those on a flat board, with their ends on its rim.

use std::sync::Arc;

use qipan_model::{Board, Cell, Count, Error, Figure, Recipe, Result, Routes, Sizes, Step, Subject, Terrain, phrase};
use qipan_solver::frontier::plugs::{Ends, Grid, PlugResidue, Vertex};
use qipan_solver::recipe;

use super::counting::Counting;
use super::long;
use super::planner::Planner;

/// On a narrower board, one exact sweep of the reachable states beats a table for each prime.
const MIN_WIDTH: u64 = 7;
/// Sizes are worked out for tables up to this wide, which no machine holds.
const MAX_WIDTH: u64 = 40;
/// With a smaller share of open cells, most of the table's states are never reached.
const MIN_OPEN_SHARE: f64 = 0.8;
/// Two residues below this add up within 64 bits.
const PRIME_LIMIT: u64 = 1 << 63;
/// Whether the board is transposed, and whether it is then upside down.
const VIEWS: [[bool; 2]; 4] = [[false, false], [false, true], [true, false], [true, true]];

pub fn plan(planner: Planner) -> Result<Option<Counting>> {
    let Count { subject: Subject::Routes(routes, Sizes::Any), board, each, distinct: false, modulus } = planner.count
    else {
        return Ok(None);
    };
    let is_plain = routes.figure != Figure::Tree && !routes.many && each.is_empty();
    let is_grid = board.is_flat_square() && routes.piece.leaps() == [Step::ROW, Step::COLUMN];
    let width = board.rows().min(board.columns());
    let is_open = board.tally(Terrain::Open) as f64 >= MIN_OPEN_SHARE * board.area() as f64;
    let is_long_strip = width <= long::MAX_WIDTH_OF_ROUTES && long::boards(planner.count).is_some();
    if !(is_plain && is_grid && is_open) || width < MIN_WIDTH || is_long_strip {
        return Ok(None);
    }
    planner.control.reserve(board.checked_len()? as f64, phrase!("the board's steps"))?;
    let ends = routes.end_cells(board)?;
    let Some(grid) = VIEWS.into_iter().find_map(|view| grid(board, routes, &ends, view)) else { return Ok(None) };
    if width > MAX_WIDTH {
        return Err(Error::limit(phrase!(
            "the board is {width} wide, and a table of plugs for more than {most} columns would need over 1,000 PiB",
            width,
            most = MAX_WIDTH
        )));
    }
    let grid = Arc::new(grid);
    let mut counting = Counting::new(phrase!("the open ends of strands on the frontier, paired as brackets are"));
    counting.notes.push(grid.describe());
    let mut part = |modulus: u64| counting.job.add(PlugResidue { grid: grid.clone(), modulus });
    let bits = grid.bound_bits();
    let recipe = match *modulus {
        Some(modulus) => Recipe::Part(part(modulus)),
        None => {
            recipe::check_bits(bits)?;
            Recipe::Residues(recipe::primes(PRIME_LIMIT, bits).into_iter().map(|prime| (prime, part(prime))).collect())
        }
    };
    Ok(Some(counting.with_recipe(recipe, *modulus)))
}

/// The board as it looks after a turn or mirroring, if it is then at its narrowest and the ends suit the table.
fn grid(
    board: &Board,
    routes: &Routes,
    ends: &[[Cell; 2]],
    [is_transposed, is_upside_down]: [bool; 2],
) -> Option<Grid> {
    let [rows, columns] = [board.rows(), board.columns()].map(|side| side as usize);
    let (length, width) = if is_transposed { (columns, rows) } else { (rows, columns) };
    let place = |cell: Cell| {
        let (row, column) = if is_transposed { (cell.column, cell.row) } else { cell.into() };
        (if is_upside_down { length - 1 - row as usize } else { row as usize }, column as usize)
    };
    let mut places: Vec<(usize, usize)> = ends.as_flattened().iter().copied().map(place).collect();
    places.sort_unstable();
    let ends = match places[..] {
        _ if width > length => return None,
        [] if routes.figure == Figure::Loop => Ends::None,
        [(0, one), (0, other)] if one != other => Ends::AtTop([one, other]),
        [(0, top), (last, bottom)] if last == length - 1 => Ends::Across([top, bottom]),
        _ => return None,
    };
    let mut vertices = vec![Vertex::Absent; board.len()];
    for cell in board.open_cells() {
        let (row, column) = place(cell);
        let is_required = routes.visit_all || board.fixed_at(cell).is_some() || places.contains(&(row, column));
        vertices[row * width + column] = if is_required { Vertex::Required } else { Vertex::Optional };
    }
    Some(Grid { width, vertices, ends })
}
