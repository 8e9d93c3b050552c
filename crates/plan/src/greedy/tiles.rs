//! Tiles by first fit: at each bare cell in reading order, the largest shape that fits there and is worth something.

use std::cmp::Reverse;
use std::sync::Arc;

use crate::emit::Kind;
use qipan_model::{Cell, Control, Groups, Number, Result, Shape, Solution, Tile, phrase};

/// A cell and a share of a tile's name, in the solution and in the copies that are reported.
const BYTES_PER_CELL: f64 = 48.0;

/// A packing of the empty board, and its value. It heeds the limits on copies, but need not lay them all.
pub fn packing(tile: &Tile, control: &Control) -> Result<(Number, Solution)> {
    control.reserve(BYTES_PER_CELL * tile.board.checked_len()? as f64, phrase!("the tiles"))?;
    let mut tiles = Groups::default();
    let mut names = Vec::new();
    let mut value = Number::ZERO;
    lay_tiles(tile, vec![true; tile.board.len()], control, |cells, name| {
        value = value + tile.worth(&cells);
        tiles.push(cells);
        names.push(name);
    });
    Ok((value, Solution::Tiles(tiles.labelled(names))))
}

/// Shows each tile's sorted cells and its name, until the board is done or `control` stops it.
pub fn lay_tiles(tile: &Tile, mut is_bare: Vec<bool>, control: &Control, mut lay: impl FnMut(Vec<Cell>, Arc<str>)) {
    let board = &tile.board;
    let mut kinds = Kind::all(&tile.tiles, true);
    kinds.sort_by_key(|kind| Reverse(kind.ways[0].len()));
    let copies: Vec<u32> =
        kinds.iter().map(|kind| kind.range(false, board.len()).map_or(u32::MAX, |range| range.most)).collect();
    let mut laid = vec![0; kinds.len()];
    for (step, anchor) in board.open_cells().enumerate() {
        if control.check_at(step).is_err() {
            return;
        } else if !is_bare[board.index(anchor)] {
            continue;
        }
        let is_free = |step| board.open_step(anchor, step).is_some_and(|cell| is_bare[board.index(cell)]);
        let cells_of = |way: &Shape| {
            let cells = way.cells().iter().copied().all(is_free).then(|| way.laid(board, anchor)).flatten();
            cells.filter(|cells| tile.worth(cells) > Number::ZERO)
        };
        let mut in_stock = (0..kinds.len()).filter(|&kind| laid[kind] < copies[kind]);
        let fitting = in_stock.find_map(|kind| Some((kind, kinds[kind].ways.iter().find_map(cells_of)?)));
        let Some((kind, cells)) = fitting else { continue };
        for &cell in &cells {
            is_bare[board.index(cell)] = false;
        }
        lay(cells, kinds[kind].name(laid[kind]));
        laid[kind] += 1;
    }
}
