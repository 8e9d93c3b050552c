//! `tile`: dominoes by matching, and other shapes by search.

mod dominoes;
mod obstacle;
mod shapes;

use super::Planned;
use super::models::{Conflicts, Weights};
use crate::model::{Algorithm, Control, Options, Piece, Tile};

pub(super) use dominoes::as_tiles;

pub(super) fn plan<'a>(tile: &'a Tile, options: &'a Options, control: &Control) -> Planned<'a> {
    let weights = Weights::new(tile.weights.as_ref(), &tile.board, options)?;
    if tile.tiles.is_dominoes()
        && options.algorithm != Algorithm::Dlx
        && let Some(conflicts) = Conflicts::new(&tile.board, &Piece::wazir(), control)?
    {
        weights.require_matching(options, &[Algorithm::KuhnMunkres])?;
        return Ok(Box::new(dominoes::Dominoes { tile, conflicts, weights, options }));
    }
    shapes::plan(tile, weights, options)
}
