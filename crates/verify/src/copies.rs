//! Whether there are enough copies of the shapes for some tiles. Shapes can coincide, so this is a small matching.

use crate::{Check, require};
use qipan_model::{Cell, TileSet, phrase};

/// A tile's first cell, and the shapes that it can be.
pub struct Fitting {
    pub first: Cell,
    pub shapes: Vec<usize>,
}

struct Matching<'a> {
    tiles: &'a [Fitting],
    /// For each shape: its counted copies, and the tiles that have one.
    copies: Vec<usize>,
    users: Vec<Vec<usize>>,
    /// Shapes that a search has looked at. If it fails, none of them can ever be freed.
    is_seen: Vec<bool>,
}

/// A tile that would take a shape, and the earlier move that wants the copy that it now has.
struct Move {
    tile: usize,
    shape: usize,
    makes_room_for: Option<usize>,
}

impl Matching<'_> {
    fn add_moves(&mut self, moves: &mut Vec<Move>, tile: usize, makes_room_for: Option<usize>) {
        for &shape in &self.tiles[tile].shapes {
            if !std::mem::replace(&mut self.is_seen[shape], true) {
                moves.push(Move { tile, shape, makes_room_for });
            }
        }
    }

    /// Gives the tile a counted copy, moving others if need be.
    fn place(&mut self, tile: usize) -> bool {
        let mut moves = Vec::new();
        self.add_moves(&mut moves, tile, None);
        let mut at = 0;
        while let Some(&Move { shape, .. }) = moves.get(at) {
            if self.users[shape].len() < self.copies[shape] {
                self.make(&moves, at);
                return true;
            }
            for user in self.users[shape].clone() {
                self.add_moves(&mut moves, user, Some(at));
            }
            at += 1;
        }
        false
    }

    fn make(&mut self, moves: &[Move], mut at: usize) {
        for tried in moves {
            self.is_seen[tried.shape] = false;
        }
        loop {
            let Move { tile, shape, makes_room_for } = moves[at];
            self.users[shape].push(tile);
            let Some(earlier) = makes_room_for else { return };
            self.users[moves[earlier].shape].retain(|&user| user != tile);
            at = earlier;
        }
    }
}

pub fn check(set: &TileSet, tiles: &[Fitting]) -> Check {
    let limits: Vec<Option<u32>> = set.shapes.iter().map(|shape| set.limit(shape)).collect();
    let mut matching = Matching {
        tiles,
        copies: limits.iter().map(|limit| limit.unwrap_or(0) as usize).collect(),
        users: vec![Vec::new(); limits.len()],
        is_seen: vec![false; limits.len()],
    };
    let needs_a_copy = |&tile: &usize| tiles[tile].shapes.iter().all(|&shape| limits[shape].is_some());
    let (needy, others): (Vec<usize>, Vec<usize>) = (0..tiles.len()).partition(needs_a_copy);
    for tile in needy {
        require!(
            matching.place(tile),
            phrase!("the tile at {cell} uses a shape that is already used", cell = tiles[tile].first)
        );
    }
    if set.use_all {
        for tile in others {
            matching.place(tile);
        }
        for ((shape, users), copies) in set.shapes.iter().zip(&matching.users).zip(matching.copies) {
            require!(
                users.len() == copies,
                phrase!(
                    "only {laid} of the {copies} copies of {shape:?} are laid",
                    laid = users.len(),
                    copies,
                    shape = shape.name()
                )
            );
        }
    }
    Ok(())
}
