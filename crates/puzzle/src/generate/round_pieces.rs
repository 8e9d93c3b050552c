//! Regions for a solution that is drawn first: each grows round so many of its pieces.

use qipan_model::Result;

use super::Generator;
use crate::{Solved, regions};

impl Generator<'_> {
    pub(super) fn round_pieces(&mut self, solved: &Solved, pieces_in_each: usize) -> Result<Option<Vec<u32>>> {
        let frame = &solved.puzzle.frame;
        let mut regions = solved.pieces();
        if regions.iter().all(Option::is_none) {
            return Ok(None);
        }
        while pieces_in_each == 1 && self.widen(solved, &mut regions)? {}
        let grown = regions::grown(frame, regions, &mut self.random);
        Ok(regions::merged(frame, &grown, pieces_in_each, &mut self.random))
    }

    /// Adds cells to their neighbours' regions where the solution stays the only one. False if it can add none.
    fn widen(&mut self, solved: &Solved, regions: &mut [Option<u32>]) -> Result<bool> {
        let frame = &solved.puzzle.frame;
        let mut has_grown = false;
        for index in
            regions::shuffled((0..frame.len()).filter(|&index| regions[index].is_none()).collect(), &mut self.random)
        {
            let mut beside: Vec<u32> = regions::neighbours(frame, index).filter_map(|next| regions[next]).collect();
            beside.sort_unstable();
            beside.dedup();
            for region in regions::shuffled(beside, &mut self.random) {
                regions[index] = Some(region);
                // A cell that has no region yet is given as blank, in any region.
                let mut puzzle = solved.puzzle.clone();
                puzzle.regions = regions.iter().map(|own| own.unwrap_or(region)).collect();
                for (square, own) in puzzle.squares.iter_mut().zip(&*regions) {
                    square.given = own.is_none().then_some(0);
                }
                if self.is_only(&puzzle, solved)? {
                    has_grown = true;
                    break;
                }
                regions[index] = None;
            }
        }
        Ok(has_grown)
    }
}

impl Solved {
    /// For each cell, its tile or else its piece, unless it has the first colour.
    fn pieces(&self) -> Vec<Option<u32>> {
        if self.labels().is_some() {
            return self.tile_of().into_iter().map(|tile| tile.map(|tile| tile as u32)).collect();
        }
        let parts = regions::parts(&self.puzzle.frame, &self.places).into_iter();
        parts.zip(&self.places).map(|(part, place)| place.filter(|&place| place > 0).map(|_| part)).collect()
    }
}
