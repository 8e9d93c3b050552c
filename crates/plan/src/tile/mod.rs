//! `tile`: dominoes by matching, and other shapes by search.

mod bars;
mod dominoes;
mod exact;
mod fewest;
mod large;
mod laying;
mod obstacle;
mod restarts;
mod search;
mod stripes;
mod worth;

use std::collections::BTreeSet;

use super::Planned;
use super::blossoms::OddDominoes;
use super::emit::totals;
use super::models::{Conflicts, Weights};
use qipan_model::{Algorithm, Control, Options, Piece, ShapeFamily, Tile, phrase};

/// Exact cover may leave at most this many cells bare; with more, it wanders.
const MAX_GAPS: usize = 24;

pub(super) use dominoes::as_tiles;

pub(super) fn plan<'a>(tile: &'a Tile, options: &'a Options, control: &Control) -> Planned<'a> {
    let tiles = &tile.tiles;
    let has_twins = || {
        let forms: BTreeSet<_> =
            tiles.shapes.iter().map(|shape| tiles.orientations(shape)[0].cells().to_vec()).collect();
        forms.len() < tiles.shapes.len()
    };
    let has_copies =
        tiles.use_all || tiles.shapes.iter().any(|shape| shape.copies().is_some()) || (tiles.once && has_twins());
    let rules = if totals::are_idle(&tile.each, &tile.board) { &[] } else { &tile.each[..] };
    let is_plain = rules.is_empty() && options.algorithm == Algorithm::Auto && !options.forced;
    if tile.fewest && is_plain && tiles.family_on(&tile.board) == Some(ShapeFamily::Bars) {
        return Ok(Box::new(bars::FewestBars(tile)));
    } else if has_copies || !rules.is_empty() || (tile.fewest && tiles.common_size().is_none()) {
        return search::plan(tile, rules, false, options);
    }
    let most = plan_most(tile, options, control)?;
    Ok(if tile.fewest { Box::new(fewest::AnyTiling { tile, most }) } else { most })
}

/// For shapes that are single or unlimited.
fn plan_most<'a>(tile: &'a Tile, options: &'a Options, control: &Control) -> Planned<'a> {
    let weights = Weights::new(tile.weights.as_ref(), &tile.board, options)?;
    if tile.tiles.is_dominoes()
        && options.algorithm != Algorithm::Dlx
        && let Some(conflicts) = Conflicts::new(&tile.board, &Piece::wazir(tile.board.lattice()), control)?
    {
        weights.require_matching(options, &[Algorithm::KuhnMunkres])?;
        return Ok(Box::new(dominoes::Dominoes { tile, conflicts, weights, options }));
    }
    if tile.tiles.is_dominoes() && !weights.is_given() && options.algorithm == Algorithm::Auto {
        super::refuse_forced(options, phrase!("dominoes on a board that cannot be two-coloured"))?;
        return Ok(Box::new(OddDominoes { tile, options }));
    }
    search::plan(tile, &[], true, options)
}
