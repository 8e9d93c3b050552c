//! `tile`: dominoes by matching, and other shapes by search.

mod dominoes;

use super::Planned;
use super::models::{Conflicts, Weights};
use crate::model::{Control, Error, Options, Piece, Tile};

pub(super) use dominoes::as_tiles;

pub(super) fn plan<'a>(tile: &'a Tile, options: &'a Options, control: &Control) -> Planned<'a> {
    let weights = Weights::new(tile.weights.as_ref(), &tile.board, options)?;
    if tile.tiles.is_dominoes()
        && let Some(conflicts) = Conflicts::new(&tile.board, &Piece::wazir(), control)?
    {
        return Ok(Box::new(dominoes::Dominoes { tile, conflicts, weights, options }));
    }
    Err(Error::input("only dominoes on a two-sided board can be laid"))
}
