//! Covers by lines and by dominoes, and the cells that need one each.

use std::collections::BTreeSet;

use crate::attacks::Attacks;
use crate::geometry::step;
use crate::lattices::sides;
use crate::{
    Arithmetic, Check, Part, Rules, THE_PROOF, THE_SOLUTION, mark, odd_sets, parts, require, wrong_proof,
    wrong_solution,
};
use qipan_model::{Answer, Board, Number, Piece, Proof, Solution, phrase};

pub struct Lines<'a>(pub &'a Board);

pub struct Dominoes<'a>(pub &'a Board);

/// Two cells share a line if rooks there attack each other, and a domino if wazirs do.
fn apart(board: &Board, piece: &Piece, answer: &Answer) -> Check<Number> {
    let Some(Proof::Apart { cells }) = &answer.proof else { return wrong_proof() };
    match Attacks::new(board, piece).clash(cells, &mark(board, cells.iter().copied(), THE_PROOF)?) {
        Some((a, b)) => Err(phrase!("the proof's cells {a} and {b} can be covered together", a, b)),
        None => Ok(cells.len().into()),
    }
}

impl Rules for Lines<'_> {
    fn worth(&self, solution: &Solution) -> Check<Number> {
        let Solution::Lines(lines) = solution else { return wrong_solution() };
        let open: Vec<bool> = self.0.cells().map(|cell| self.0.is_open(cell)).collect();
        Attacks::new(self.0, &Piece::rook()).cover(lines, &open, THE_SOLUTION)?;
        Ok(lines.len().into())
    }

    fn limit(&self, answer: &Answer, _: Arithmetic) -> Check<Number> {
        apart(self.0, &Piece::rook(), answer)
    }

    /// A line is the same backwards, shortened or drawn on over holes.
    fn identity(&self, solution: &Solution) -> Check<BTreeSet<Part>> {
        let Solution::Lines(lines) = solution else { return wrong_solution() };
        let rook = Piece::rook();
        let attacks = Attacks::new(self.0, &rook);
        let whole = lines.iter().filter_map(|&line| attacks.whole_line(line));
        Ok(whole.map(|(step, cell)| Part::Line(cell, step)).collect())
    }
}

impl Rules for Dominoes<'_> {
    fn worth(&self, solution: &Solution) -> Check<Number> {
        let Solution::Tiles(tiles) = solution else { return wrong_solution() };
        let board = self.0;
        let sides = sides(board.lattice());
        let mut covered = vec![false; board.len()];
        for tile in tiles.iter() {
            let first = *tile.first().ok_or(phrase!("a domino has no cells"))?;
            for &cell in tile {
                require!(
                    board.terrain(cell).is_some(),
                    phrase!("{cell} is off the board; leave out a half that overhangs", cell)
                );
                covered[board.index(cell)] = true;
            }
            let adjacent = |second| sides.iter().copied().any(|side| step(board, first, side) == Some(second));
            require!(
                tile.len() == 1 || (tile.len() == 2 && adjacent(tile[1])),
                phrase!("the tile at {first} is not a domino", first)
            );
        }
        for cell in board.open_cells() {
            require!(covered[board.index(cell)], phrase!("the solution misses the open cell {cell}", cell));
        }
        Ok(tiles.len().into())
    }

    fn limit(&self, answer: &Answer, _: Arithmetic) -> Check<Number> {
        match &answer.proof {
            // Gallai: a cover needs a domino for each cell, less one for each pair of a matching.
            Some(Proof::Barrier { cells }) => {
                Ok(self.0.open_cells().count().saturating_sub(odd_sets::most_dominoes(self.0, cells)?).into())
            }
            _ => apart(self.0, &Piece::wazir(self.0.lattice()), answer),
        }
    }

    /// A domino is the open cells under it, wherever it overhangs.
    fn identity(&self, solution: &Solution) -> Check<BTreeSet<Part>> {
        let Solution::Tiles(tiles) = solution else { return wrong_solution() };
        let open = tiles.iter().map(|tile| tile.iter().copied().filter(|&cell| self.0.is_open(cell)));
        Ok(parts(&Solution::Tiles(open.collect())))
    }
}
