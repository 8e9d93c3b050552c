//! Tiles under rules on totals: a 0–1 variable for each way to lay a tile, and then one for each cell that may stay bare.
//!
//! A rule reads a covered cell as 1, so it is emitted on the bare cells' variables with 0 and 1 swapped.

use qipan_model::{Board, Cell, Control, Each, Extent, Range, Result};
use qipan_solver::system::{Choice, System};

use super::{Layouts, totals};

/// Adds the rules to a system that has a variable for each option of `layouts`. Gives the cells that got variables.
pub fn add_totals(
    system: &mut System,
    (board, layouts): (&Board, &Layouts),
    rules: &[Each],
    may_be_bare: bool,
    control: &Control,
) -> Result<Vec<Cell>> {
    let first_variable = system.len() as u32;
    let cells: Vec<Cell> = board.open_cells().filter(|_| may_be_bare).collect();
    for &cell in &cells {
        let item = layouts.item(board, cell);
        system.items[item as usize] = Range::EXACTLY_ONE;
        system
            .add_choices(layouts.site(item as usize), vec![Choice::default(), Choice { size: 0, claims: vec![item] }]);
    }
    let on_bare_cells: Vec<Each> = rules.iter().map(Each::with_bits_swapped).collect();
    let extent = Extent::of_pieces(board);
    totals::Emitter { board, cells: &cells, first_variable, colours: 0..2, extent, control }
        .emit(&on_bare_cells, system)?;
    Ok(cells)
}
