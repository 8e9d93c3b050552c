//! Steps, lines and laid shapes, worked out plainly and apart from the solvers' own.

use std::collections::BTreeSet;

use qipan_model::{Board, Cell, Piece, Step, Terrain, TileSet, Wrap};

pub const SIDES: [Step; 4] = [Step(0, 1), Step(1, 0), Step(0, -1), Step(-1, 0)];

/// The cell one step away, across a joined edge if need be.
pub fn step(board: &Board, from: Cell, Step(down, right): Step) -> Option<Cell> {
    let rows = board.rows() as i64;
    let columns = board.columns() as i64;
    let mut row = i64::from(from.row) + i64::from(down);
    let mut column = i64::from(from.column) + i64::from(right);
    if board.wrap() == Wrap::Torus {
        row = row.rem_euclid(rows);
    }
    if board.wrap() != Wrap::Flat {
        column = column.rem_euclid(columns);
    }
    let is_inside = (0..rows).contains(&row) && (0..columns).contains(&column);
    is_inside.then_some(Cell { row: row as u32, column: column as u32 })
}

pub fn open_step(board: &Board, from: Cell, by: Step) -> Option<Cell> {
    step(board, from, by).filter(|&cell| board.terrain(cell) == Some(Terrain::Open))
}

/// The open cells that a leaper reaches in one step.
pub fn neighbours(board: &Board, leaper: &Piece, from: Cell) -> impl Iterator<Item = Cell> {
    leaper.leaps().iter().flat_map(|&leap| [leap, back(leap)]).filter_map(move |by| open_step(board, from, by))
}

/// The open cells that `keeps` accepts, in the components that a leaper joins them into.
pub fn components(board: &Board, leaper: &Piece, keeps: impl Fn(Cell) -> bool) -> Vec<Vec<Cell>> {
    let mut is_seen = vec![false; board.len()];
    let mut is_new = |cell: Cell| keeps(cell) && !std::mem::replace(&mut is_seen[board.index(cell)], true);
    let mut components = Vec::new();
    for first in board.open_cells() {
        let mut component = Vec::from_iter(Some(first).filter(|&first| is_new(first)));
        let mut done = 0;
        while let Some(&cell) = component.get(done) {
            done += 1;
            component.extend(neighbours(board, leaper, cell).filter(|&next| is_new(next)));
        }
        components.extend(Some(component).filter(|component| !component.is_empty()));
    }
    components
}

pub fn back(Step(down, right): Step) -> Step {
    Step(-down, -right)
}

/// Every way that a shape may lie, as sorted steps from its first cell.
pub fn orientations(tiles: &TileSet, shape: &[Step]) -> BTreeSet<Vec<Step>> {
    let mut ways = vec![shape.to_vec()];
    if tiles.flip {
        ways.push(shape.iter().map(|&Step(down, right)| Step(down, -right)).collect());
    }
    if tiles.turn {
        for earlier in 0..3 * ways.len() {
            ways.push(ways[earlier].iter().map(|&Step(down, right)| Step(right, -down)).collect());
        }
    }
    let anchored = |mut way: Vec<Step>| {
        way.sort_unstable();
        way.iter().map(|cell| Step(cell.0 - way[0].0, cell.1 - way[0].1)).collect()
    };
    ways.into_iter().map(anchored).collect()
}

/// The sorted cells under a shape whose first cell is on `anchor`, if all are open and different.
pub fn lay(board: &Board, way: &[Step], anchor: Cell) -> Option<Vec<Cell>> {
    let mut cells = way.iter().map(|&by| open_step(board, anchor, by)).collect::<Option<Vec<Cell>>>()?;
    cells.sort_unstable();
    cells.dedup();
    (cells.len() == way.len()).then_some(cells)
}
