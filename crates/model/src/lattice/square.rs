//! Squares.

use std::convert::identity;

use super::{Geometry, Outline};
use crate::Grouping;

pub const GEOMETRY: Geometry = Geometry {
    name: "square",
    kinds: 1,
    is_solid: false,
    is_uniform: true,
    takes_polyominoes: true,
    to_axes: identity,
    from_axes: identity,
    allows: |order, reversed| order[2] == 2 && !reversed[2],
    lines: &[Grouping::Row, Grouping::Column, Grouping::Diagonal, Grouping::Antidiagonal],
    spans: |outline, [side, _]| (outline == Outline::Triangle).then(|| (1..=side).map(|cells| 0..cells).collect()),
    pieces: &[
        ("rook", true, &[[0, 1, 0]]),
        ("bishop", true, &[[1, 1, 0]]),
        ("queen", true, &[[0, 1, 0], [1, 1, 0]]),
        ("king", false, &[[0, 1, 0], [1, 1, 0]]),
        ("knight", false, &[[1, 2, 0]]),
        ("wazir", false, &[[0, 1, 0]]),
        ("ferz", false, &[[1, 1, 0]]),
        ("camel", false, &[[1, 3, 0]]),
        ("zebra", false, &[[2, 3, 0]]),
        ("giraffe", false, &[[1, 4, 0]]),
        ("nightrider", true, &[[1, 2, 0]]),
    ],
    families: &[("tromino", 3), ("tetromino", 4), ("pentomino", 5), ("hexomino", 6)],
    centre: |[row, column, _]| (10 * column + 5, 10 * row + 5),
    corners: &[&[(-5, -5), (5, -5), (5, 5), (-5, 5)]],
    squash: 1.0,
};
