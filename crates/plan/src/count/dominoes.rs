//! Domino tilings of a flat board as a Kasteleyn determinant.
//!
//! A domino across two rows gets a minus if an odd number of open cells come before it in its upper
//! row. Round any alternating cycle those signs then cancel the permutation's, because the open
//! cells inside are tiled and so even in number. Holes inside do not disturb this.

use super::Counting;
use super::determinant::{Determinant, SECONDS_PER_ENTRY};
use qipan_graph::matching::{self, Lists};
use qipan_model::{Algorithm, Board, Cell, Control, Piece, Recipe, Result, Step, phrase};
use qipan_solver::kasteleyn::{self, Signs};

/// Whether the cells of a plane board that share a side would share one as squares, so that the signs serve.
pub fn applies(board: &Board) -> bool {
    let is_square_side = |side: &Step| matches!(side.parts(), [down, right, _] if down.abs() + right.abs() == 1);
    board.network().is_none() && board.lattice().sides().iter().all(is_square_side)
}

pub fn plan(board: &Board, modulus: Option<u64>, counting: &mut Counting, control: &Control) -> Result<Recipe> {
    control.reserve(128.0 * board.len() as f64, phrase!("the Kasteleyn matrix"))?;
    counting.model = phrase!("a signed matrix between the two colours, whose determinant counts the tilings");
    let (matrix, columns) = matrix(board, control)?;
    let edges = matrix.iter().zip(0..).flat_map(|(row, number)| row.iter().map(move |entry| (number, entry.0)));
    let matching = matching::maximum(&Lists::from_edges(matrix.len(), columns, edges), Algorithm::Auto, control)?;
    if matching.size < matrix.len().max(columns) {
        counting.notes.push(phrase!("a matching shows that there is no tiling"));
        return Ok(Recipe::Sum(Vec::new()));
    }
    control.check_after(columns)?;
    let column_of: Vec<u32> = matching.mate[..columns].iter().map(|mate| mate - columns as u32).collect();
    let is_negative = kasteleyn::is_negative(&matrix, &column_of);
    let bits = kasteleyn::bound_bits(&matrix);
    control.check_after(columns)?;
    let band = board.rows().min(board.columns()) as f64 / 2.0 + 8.0;
    let seconds = SECONDS_PER_ENTRY * columns as f64 * band * band;
    Determinant { name: "kasteleyn", matrix, bits, is_negative, seconds }.plan(modulus, counting)
}

/// Whether the domino on two cells has a minus.
pub fn signs(board: &Board) -> impl Fn(Cell, Cell) -> bool {
    let cells: Vec<Cell> = board.open_cells().collect();
    let mut odd_before = vec![false; board.len()];
    for &cell in cells.chunk_by(|a, b| a.row == b.row).flat_map(|row| row.iter().skip(1).step_by(2)) {
        odd_before[board.index(cell)] = true;
    }
    move |a, b| a.row != b.row && odd_before[board.index(a.min(b))]
}

/// A row for each even cell, and the number of odd cells. Cells go along the longer side, for a narrow band.
fn matrix(board: &Board, control: &Control) -> Result<(Signs, usize)> {
    let colour = |cell: Cell| ((cell.row + cell.column) % 2) as usize;
    let mut cells: Vec<Cell> = board.open_cells().collect();
    let is_minus = signs(board);
    if board.columns() > board.rows() {
        cells.sort_by_key(|cell| cell.column);
    }
    let mut number = vec![0; board.len()];
    let mut sizes = [0, 0];
    for &cell in &cells {
        number[board.index(cell)] = sizes[colour(cell)];
        sizes[colour(cell)] += 1;
    }
    let wazir = Piece::wazir(board.lattice());
    let row = |&cell: &Cell| {
        let entry = |other: Cell| (number[board.index(other)], is_minus(cell, other));
        let mut entries: Vec<_> = wazir.all_leaps().filter_map(|step| board.open_step(cell, step)).map(entry).collect();
        entries.sort_unstable();
        entries
    };
    let mut signs = Signs::default();
    for cell in cells.iter().filter(|&&cell| colour(cell) == 0) {
        control.check_at(signs.len())?;
        signs.push(row(cell));
    }
    Ok((signs, sizes[1] as usize))
}
