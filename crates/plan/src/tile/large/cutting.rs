//! Cutting a board into rectangles that are known to tile, and windows small enough to search.

use super::canvas::Canvas;
use super::catalogue::Catalogue;
use super::window::Window;
use qipan_model::Result;

/// What a strip leaves is at least this thick, as thinner boards seldom tile.
const LEAST_LEFT: usize = 7;
/// A window of at most this many cells is searched.
const MAX_SEARCHED: usize = 256;

/// Strips stop `margin` lines short of a blocked cell.
pub fn fill(packing: &mut Canvas, catalogue: &Catalogue, margin: u32) -> Result<()> {
    let board = packing.board;
    let mut pending = vec![Window::whole(board)];
    while let Some(window) = pending.pop() {
        packing.control.check()?;
        let Some(window) = Window::round(window.cells().filter(|&cell| board.is_open(cell))) else { continue };
        let blocked = Window::round(window.cells().filter(|&cell| !board.is_open(cell)));
        if blocked.is_none() && catalogue.has(window.rows.len(), window.columns.len()) {
            for (place, tiles) in catalogue.blocks(window) {
                packing.lay_block(place, tiles);
            }
        } else if let Some(parts) = strip_and_rest(&window, blocked.as_ref(), catalogue, margin) {
            pending.extend(parts);
        } else if window.area() <= MAX_SEARCHED {
            packing.improve(&window)?;
        } else {
            pending.extend(halves(&window, packing));
        }
    }
    Ok(())
}

/// The cut that splits off the largest open strip that tiles. `blocked` holds all the blocked cells.
fn strip_and_rest(
    window: &Window,
    blocked: Option<&Window>,
    catalogue: &Catalogue,
    margin: u32,
) -> Option<[Window; 2]> {
    let mut cuts = Vec::new();
    for by_rows in [true, false] {
        let lines = window.lines(by_rows);
        let across = window.lines(!by_rows).len();
        let tiles = |&thickness: &usize| {
            if by_rows { catalogue.has(thickness, across) } else { catalogue.has(across, thickness) }
        };
        let thickest = |room: u32| (1..=(room as usize).min(lines.len().saturating_sub(LEAST_LEFT))).rev().find(tiles);
        let (before, after) = match blocked.map(|blocked| blocked.lines(by_rows)) {
            Some(blocked) => (blocked.start - lines.start, lines.end - blocked.end),
            None => (u32::MAX, 0),
        };
        let cut = |thickness: usize, at: u32| Cut { area: thickness * across, by_rows, at };
        if let Some(thickness) = thickest(before.saturating_sub(margin)) {
            cuts.push(cut(thickness, lines.start + thickness as u32));
        }
        if let Some(thickness) = thickest(after.saturating_sub(margin)) {
            cuts.push(cut(thickness, lines.end - thickness as u32));
        }
    }
    cuts.into_iter().max().map(|cut| window.cut(cut.by_rows, cut.at))
}

/// The greatest takes off the largest rectangle.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Cut {
    area: usize,
    by_rows: bool,
    at: u32,
}

/// The least is the best.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Split {
    leaves_remainder: bool,
    from_middle: usize,
    thickness: usize,
}

/// Cuts the longer side near its middle, if it can where tiles could fill the first part's area.
fn halves(window: &Window, packing: &Canvas) -> [Window; 2] {
    let by_rows = window.rows.len() >= window.columns.len();
    let lines = window.lines(by_rows);
    let mut open = vec![0; lines.len()];
    for cell in window.cells().filter(|&cell| packing.board.is_open(cell)) {
        open[(if by_rows { cell.row } else { cell.column } - lines.start) as usize] += 1;
    }
    let middle = lines.len() / 2;
    let mut best = Split { leaves_remainder: true, from_middle: 0, thickness: middle };
    let mut before = 0usize;
    for (thickness, open) in (1..lines.len()).zip(open) {
        before += open;
        let from_middle = thickness.abs_diff(middle);
        if from_middle <= middle / 2 {
            let leaves_remainder = !before.is_multiple_of(packing.tiles.unit());
            best = best.min(Split { leaves_remainder, from_middle, thickness });
        }
    }
    window.cut(by_rows, lines.start + best.thickness as u32)
}
