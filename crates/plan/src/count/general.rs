//! The plan that serves any count: its board built cell by cell.

use qipan_model::{Result, Subject};

use super::counting::Counting;
use super::planner::Planner;
use super::{classes, placements, tilings};

pub fn cell_by_cell(planner: Planner) -> Result<Counting> {
    let count = planner.count;
    count.board.checked_len()?;
    match &count.subject {
        Subject::Tilings(tiles) | Subject::SizedTilings(tiles, _) if count.each.is_empty() => {
            tilings::plan(planner, tiles)
        }
        Subject::Placements(piece, sizes) if count.each.is_empty() => placements::plan(planner, piece, *sizes),
        _ => classes::plan(planner),
    }
}
