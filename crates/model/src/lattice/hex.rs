//! Hexagons. Each row lies half a cell left of the one above. The pieces are those of Gliński's chess.

use super::{Geometry, Outline, SQUASH_OF_THIRDS, square};
use crate::Grouping;

pub const GEOMETRY: Geometry = Geometry {
    name: "hex",
    kinds: 1,
    is_solid: false,
    is_uniform: true,
    takes_polyominoes: false,
    // The three add up to 0.
    to_axes: |[row, column, _]| [row, -column, column - row],
    from_axes: |[x, y, _]| [x, -y, 0],
    allows: |_, reversed| reversed == [reversed[0]; 3],
    lines: &[Grouping::Row, Grouping::Column, Grouping::Diagonal],
    spans: |outline, [side, other]| match outline {
        Outline::Hexagon => {
            let across = (2 * side).saturating_sub(1);
            Some((0..across).map(|row| (row + 1).saturating_sub(side)..across.min(row + side)).collect())
        }
        _ => (square::GEOMETRY.spans)(outline, [side, other]),
    },
    pieces: &[
        ("rook", true, &[[0, 1, 0]]),
        ("bishop", true, &[[1, 2, 0]]),
        ("queen", true, &[[0, 1, 0], [1, 2, 0]]),
        ("king", false, &[[0, 1, 0], [1, 2, 0]]),
        ("knight", false, &[[1, 3, 0]]),
        ("wazir", false, &[[0, 1, 0]]),
        ("ferz", false, &[[1, 2, 0]]),
    ],
    families: &[("monohex", 1), ("dihex", 2), ("trihex", 3), ("tetrahex", 4), ("pentahex", 5), ("hexahex", 6)],
    centre: |[row, column, _]| (10 * column - 5 * row, 9 * row),
    corners: &[&[(0, -6), (5, -3), (5, 3), (0, 6), (-5, 3), (-5, -3)]],
    squash: SQUASH_OF_THIRDS,
};
