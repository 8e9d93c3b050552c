//! Cubes. The pieces are those of Raumschach, and each layer is drawn as squares.

use super::{Geometry, square};
use crate::Grouping;

pub const GEOMETRY: Geometry = Geometry {
    name: "cube",
    is_solid: true,
    allows: |_, _| true,
    lines: &[Grouping::Row, Grouping::Column],
    spans: |_, _| None,
    pieces: &[
        ("rook", true, &[[0, 1, 0]]),
        ("bishop", true, &[[1, 1, 0]]),
        ("unicorn", true, &[[1, 1, 1]]),
        ("queen", true, &[[0, 1, 0], [1, 1, 0], [1, 1, 1]]),
        ("king", false, &[[0, 1, 0], [1, 1, 0], [1, 1, 1]]),
        ("knight", false, &[[1, 2, 0]]),
        ("wazir", false, &[[0, 1, 0]]),
        ("ferz", false, &[[1, 1, 0]]),
    ],
    families: &[("monocube", 1), ("dicube", 2), ("tricube", 3), ("tetracube", 4), ("pentacube", 5)],
    ..square::GEOMETRY
};
