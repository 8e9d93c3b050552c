//! Steps, lines and laid shapes, worked out plainly and apart from the solvers' own.

use std::collections::BTreeSet;

use qipan_model::{Board, Cell, Piece, Point, Shape, Step, Terrain, TileSet, Wrap};

use crate::lattices::{mirrored, sides, turns};

/// The cell one step away, across a joined edge if need be.
pub fn step(board: &Board, from: Cell, by: Step) -> Option<Cell> {
    if let Some(network) = board.network() {
        // Its steps are the edges themselves, as they were read.
        return network.follow(from.row, by).map(|row| Cell { row, column: 0 });
    }
    let [down, right, layers] = if board.lattice().has_layers() { by.parts() } else { [by.0.into(), by.1.into(), 0] };
    let stays_in_layers = match board.layer_rows() {
        Some(rows) => (0..rows as i64).contains(&(i64::from(from.row) % rows as i64 + down)),
        // A step that turns a triangle over starts from just one kind.
        None => layers == 0 || layers == if (from.row + from.column).is_multiple_of(2) { 1 } else { -1 },
    };
    let down = down + layers * board.layer_rows().unwrap_or(0) as i64;
    let rows = board.rows() as i64;
    let columns = board.columns() as i64;
    let mut row = i64::from(from.row) + down;
    let mut column = i64::from(from.column) + right;
    if board.wrap() == Wrap::Torus {
        row = row.rem_euclid(rows);
    }
    if board.wrap() != Wrap::Flat {
        column = column.rem_euclid(columns);
    }
    let is_inside = (0..rows).contains(&row) && (0..columns).contains(&column);
    (is_inside && stays_in_layers).then_some(Cell { row: row as u32, column: column as u32 })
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
pub fn orientations(tiles: &TileSet, shape: &Shape) -> BTreeSet<Vec<Step>> {
    let lattice = shape.lattice();
    if lattice.is_graph() && shape.len() == 2 {
        return sides(lattice).into_iter().map(|side| vec![Step(0, 0), side.forward()]).collect();
    }
    let mut ways: Vec<Vec<Point>> = vec![shape.cells().iter().map(|step| step.parts()).collect()];
    if tiles.flip {
        ways.push(ways[0].iter().map(|&point| mirrored(lattice, point)).collect());
    }
    let mut done = 0;
    while tiles.turn && done < ways.len() {
        for turn in turns(lattice) {
            let turned: Vec<Point> = ways[done].iter().copied().map(turn).collect();
            if !ways.contains(&turned) {
                ways.push(turned);
            }
        }
        done += 1;
    }
    let anchored = |way: Vec<Point>| {
        let mut way: Vec<Step> = way.into_iter().map(Step::of_parts).collect();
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
