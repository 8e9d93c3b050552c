//! Domino tilings of any board that can be drawn with no crossings: the root of a determinant.

use super::Counting;
use super::determinant::{Determinant, SECONDS_PER_ENTRY};
use qipan_graph::order::{banded_order, frontier_width, narrow_order};
use qipan_graph::planar;
use qipan_model::{Board, Cell, Control, Groups, Network, Recipe, Result, Step, Wrap, phrase};
use qipan_solver::kasteleyn;

/// The neighbours, the darts and the signs of a cell.
const BYTES_PER_CELL: f64 = 320.0;

/// On a board at most this wide, a sweep counts dominoes faster than a determinant for each prime.
const NARROW: u64 = 10;

/// How a board lies in the plane.
pub enum Drawing {
    Lattice,
    /// With each vertex's neighbours in turn.
    Graph(Groups<u32>),
}

/// `None` unless the board is wide, and planar.
pub fn drawing(board: &Board) -> Option<Drawing> {
    match board.network().map(Network::neighbours) {
        Some(near) if frontier_width(near, &narrow_order(near)) as u64 <= NARROW => None,
        Some(near) => planar::embedding(near).map(Drawing::Graph),
        None => {
            let is_plane = board.wrap() == Wrap::Flat && board.layer_rows().is_none_or(|rows| rows == board.rows());
            (is_plane && board.rows().min(board.columns()) > NARROW).then_some(Drawing::Lattice)
        }
    }
}

pub fn plan(board: &Board, drawing: &Drawing, counting: &mut Counting, control: &Control) -> Result<Recipe> {
    control.reserve(BYTES_PER_CELL * board.len() as f64, phrase!("the Kasteleyn matrix"))?;
    counting.model = phrase!("a skew matrix of the cells, whose Pfaffian counts the tilings");
    let matrix = kasteleyn::skew_matrix(&match drawing {
        Drawing::Lattice => round_cells(board),
        Drawing::Graph(around) => round_vertices(around),
    });
    let columns = matrix.len();
    if columns % 2 == 1 || matrix.iter().any(<[_]>::is_empty) {
        counting.notes.push(phrase!("some cell is left with no partner"));
        return Ok(Recipe::Sum(Vec::new()));
    }
    let bits = kasteleyn::bound_bits(&matrix);
    let reaches = matrix.iter().zip(0..).map(|(row, number)| row[0].0.abs_diff(number));
    let band = f64::from(reaches.max().unwrap_or(0)) + 8.0;
    let seconds = SECONDS_PER_ENTRY * columns as f64 * band * band;
    // A root has two values modulo a prime, so the square is found exactly.
    let square = Determinant { name: "pfaffian", matrix, bits, is_negative: false, seconds }.plan(None, counting)?;
    Ok(Recipe::SquareRoot(Box::new(square)))
}

/// Each vertex's neighbours in turn. They are numbered for a narrow band.
fn round_vertices(around: &Groups<u32>) -> Groups<u32> {
    let order = banded_order(around);
    let mut number = vec![0; order.len()];
    for (&vertex, own) in order.iter().zip(0..) {
        number[vertex as usize] = own;
    }
    order.iter().map(|&vertex| around[vertex as usize].iter().map(|&near| number[near as usize])).collect()
}

/// The same for cells, which are numbered along the longer side.
fn round_cells(board: &Board) -> Groups<u32> {
    let mut cells: Vec<Cell> = board.open_cells().collect();
    board.sort_narrowly(&mut cells);
    let mut number = vec![0; board.len()];
    for (&cell, own) in cells.iter().zip(0..) {
        number[board.index(cell)] = own;
    }
    // Rows and columns are a sheared picture of the plane, which keeps the order round a cell.
    let bearing = |side: &Step| f64::atan2(side.parts()[0] as f64, side.parts()[1] as f64);
    let mut sides = board.lattice().sides();
    sides.sort_by(|one, other| bearing(one).total_cmp(&bearing(other)));
    let around = |&cell: &Cell| sides.iter().filter_map(move |&side| board.open_step(cell, side));
    cells.iter().map(|cell| around(cell).map(|near| number[board.index(near)])).collect()
}
