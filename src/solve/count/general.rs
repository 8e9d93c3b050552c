//! The plan that serves any count: its board built cell by cell.

use super::counting::Counting;
use super::{classes, placements, tilings};
use crate::model::{Control, Count, Options, Result, Subject};
use crate::solve::emit::RuleTables;

pub fn cell_by_cell(count: &Count, rule_tables: &RuleTables, options: &Options, control: &Control) -> Result<Counting> {
    count.board.checked_len()?;
    match &count.subject {
        Subject::Tilings(tiles) | Subject::SizedTilings(tiles, _) => tilings::plan(count, tiles, options, control),
        Subject::Placements(piece, sizes) if count.each.is_empty() => {
            placements::plan(count, piece, *sizes, options, control)
        }
        _ => classes::plan(count, rule_tables, options, control),
    }
}
