//! How each lattice's cells touch and turn, stated afresh.

use qipan_model::{Lattice, Point, Step};

/// Each in both directions.
pub fn sides(lattice: Lattice) -> Vec<Step> {
    let one_way: &[Point] = match lattice {
        Lattice::Graph { steps, .. } => &(1..=steps).map(|class| [0, class.into(), 0]).collect::<Vec<_>>(),
        Lattice::Square => &[[0, 1, 0], [1, 0, 0]],
        Lattice::Hex => &[[0, 1, 0], [1, 0, 0], [1, 1, 0]],
        Lattice::Triangle => &[[0, 1, 1], [0, -1, 1], [1, 0, 1]],
        Lattice::Cube => &[[0, 1, 0], [1, 0, 0], [0, 0, 1]],
    };
    one_way.iter().flat_map(|&side| [side, side.map(|part| -part)]).map(Step::of_parts).collect()
}

/// Left to right.
pub fn mirrored(lattice: Lattice, [row, column, layer]: Point) -> Point {
    [row, if lattice == Lattice::Hex { row - column } else { -column }, layer]
}

/// These, repeated, give every turn.
pub fn turns(lattice: Lattice) -> &'static [fn(Point) -> Point] {
    match lattice {
        Lattice::Graph { .. } => &[],
        Lattice::Square => &[quarter_turn],
        Lattice::Hex => &[|[row, column, _]| [column, column - row, 0]],
        Lattice::Triangle => &[sixth_turn_of_triangles],
        Lattice::Cube => &[quarter_turn, |[row, column, layer]| [layer, column, -row]],
    }
}

fn quarter_turn([row, column, layer]: Point) -> Point {
    [column, -row, layer]
}

/// It turns the centres, which lie so many half sides right and thirds of a row down.
fn sixth_turn_of_triangles([row, column, layer]: Point) -> Point {
    let thirds = 3 * row - layer;
    let turned_thirds = (3 * column + thirds) / 2;
    let turned_row = (turned_thirds + 1).div_euclid(3);
    [turned_row, (column - thirds) / 2, 3 * turned_row - turned_thirds]
}
