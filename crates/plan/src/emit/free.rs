//! The cells that are left for pieces, once the fixed ones stand.

use std::borrow::Cow;

use crate::models::Segments;
use qipan_model::{Board, Cell, Error, Piece, Result, Wrap, phrase};

/// The board with holes where no further piece can stand: under or attacked by a fixed one, or
/// where a leap comes round to its own start.
pub fn free_cells<'a>(board: &'a Board, piece: &Piece) -> Result<Cow<'a, Board>> {
    if board.fixed().is_empty() && board.wrap() == Wrap::Flat {
        return Ok(Cow::Borrowed(board));
    }
    let clash = |a: Cell, b: Cell| match a == b {
        true => Error::input(phrase!("the fixed piece at {a} attacks itself across the joined edge", a)),
        false => Error::input(phrase!(
            "the fixed pieces at {one} and {other} attack each other",
            one = a.min(b),
            other = a.max(b)
        )),
    };
    let mut blocked = vec![false; board.len()];
    for &cell in board.fixed().keys() {
        blocked[board.index(cell)] = true;
        for other in piece.all_leaps().chain(piece.given_leaps()).filter_map(|leap| board.step(cell, leap)) {
            if board.fixed().contains_key(&other) {
                return Err(clash(cell, other));
            }
            blocked[board.index(other)] = true;
        }
    }
    for &step in piece.rides().iter().filter(|_| !board.fixed().is_empty()) {
        let segments = Segments::new(board, step);
        let number = |cell| segments.of_cell[board.index(cell)] as usize;
        let mut holder = vec![None; segments.len()];
        for &cell in board.fixed().keys() {
            if let Some(other) = holder[number(cell)].replace(cell) {
                return Err(clash(cell, other));
            }
        }
        board.open_cells().for_each(|cell| blocked[board.index(cell)] |= holder[number(cell)].is_some());
    }
    let meets_itself = |cell| piece.given_leaps().any(|leap| board.step(cell, leap) == Some(cell));
    Ok(Cow::Owned(board.restricted(|cell| !blocked[board.index(cell)] && !meets_itself(cell))))
}
