//! Triangles. One that points up touches the cell below it, and one that points down the cell above.

use std::ops::Range;

use super::{Geometry, Outline, SQUASH_OF_THIRDS};
use crate::Grouping;

pub const GEOMETRY: Geometry = Geometry {
    name: "triangle",
    kinds: 2,
    is_solid: false,
    is_uniform: false,
    takes_polyominoes: false,
    // The three add up to the layer.
    to_axes: |[row, column, layer]| [row, (layer + column - row) / 2, (layer - column - row) / 2],
    from_axes: |[x, y, z]| [x, y - z, x + y + z],
    allows: |_, reversed| reversed == [reversed[0]; 3],
    lines: &[Grouping::Row],
    spans,
    pieces: &[("wazir", false, &[[0, 1, 1]]), ("king", false, &[[0, 1, 1], [0, 2, 0], [1, 2, 1]])],
    families: &[
        ("moniamond", 1),
        ("diamond", 2),
        ("lozenge", 2),
        ("triamond", 3),
        ("tetriamond", 4),
        ("pentiamond", 5),
        ("hexiamond", 6),
        ("heptiamond", 7),
    ],
    centre: |[row, column, layer]| (10 * column, 18 * row - 6 * layer),
    corners: &[&[(0, -12), (10, 6), (-10, 6)], &[(0, 12), (-10, -6), (10, -6)]],
    squash: SQUASH_OF_THIRDS,
};

fn spans(outline: Outline, [side, other]: [u64; 2]) -> Option<Vec<Range<u64>>> {
    // The first cell must point up, so its column is even.
    let first = side / 2 * 2;
    let widened = |top: u64, by: u64| first - by..first + top + by;
    Some(match outline {
        Outline::Parallelogram => (0..side).map(|row| first - row..first - row + 2 * other).collect(),
        Outline::Triangle => (0..side).map(|row| widened(1, row)).collect(),
        Outline::Hexagon => (0..side).chain((0..side).rev()).map(|row| widened(2 * side + 1, row)).collect(),
    })
}
