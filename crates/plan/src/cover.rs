//! `cover lines` by König's theorem, and `cover dominoes` by Gallai's.

use std::borrow::Cow;

use crate::blossoms::OddCover;
use crate::models::{Conflicts, Crossings, Largest};
use crate::tile::as_tiles;
use crate::{Plan, Planned, add_structure, refuse_forced};
use qipan_graph::matching::{self, Bigraph};
use qipan_graph::structure::{self, Usage};
use qipan_model::{Answer, Board, Control, Explanation, Groups, Options, Piece, Proof, Result, Solution, Step, phrase};

pub(super) fn plan_lines<'a>(board: &'a Board, options: &'a Options, control: &Control) -> Planned<'a> {
    options.algorithm.require(&matching::ALGORITHMS)?;
    Ok(Box::new(Lines {
        crossings: Crossings::new(Cow::Borrowed(board), [Step::ROW, Step::COLUMN], control)?,
        options,
    }))
}

pub(super) fn plan_dominoes<'a>(board: &'a Board, options: &'a Options, control: &Control) -> Planned<'a> {
    options.algorithm.require(&matching::ALGORITHMS)?;
    if let Some(conflicts) = Conflicts::new(board, &Piece::wazir(board.lattice()), control)? {
        return Ok(Box::new(Dominoes { conflicts, options }));
    }
    options.algorithm.require(&[])?;
    refuse_forced(options, phrase!("dominoes on a board that cannot be two-coloured"))?;
    Ok(Box::new(OddCover(board)))
}

struct Lines<'a> {
    crossings: Crossings<'a>,
    options: &'a Options,
}

impl Plan for Lines<'_> {
    fn explain(&self, control: &Control) -> Result<Explanation> {
        let model = phrase!(
            "row and column segments are vertices, and each open cell joins its two; the lines are a vertex cover"
        );
        self.crossings.explain(model, self.options.algorithm, control)
    }

    fn run(&self, control: &Control) -> Result<Answer> {
        let mut largest = self.crossings.largest(self.options, control)?;
        let (cells, lines) = self.crossings.witnesses(&mut largest);
        let mut answer = Answer::proved(lines.len(), Solution::Lines(lines), Proof::Apart { cells });
        if self.options.forced
            && let Largest::OnLists(matching) = &largest
        {
            let usage = structure::vertex_usage(self.crossings.graph(), matching).into_iter().map(Usage::opposite);
            let segments = usage.enumerate().map(|(vertex, usage)| (self.crossings.segment(vertex), usage));
            add_structure(&mut answer, segments, Solution::Lines);
        }
        Ok(Answer { stats: largest.stats(), ..answer })
    }
}

struct Dominoes<'a> {
    conflicts: Conflicts,
    options: &'a Options,
}

impl Plan for Dominoes<'_> {
    fn explain(&self, control: &Control) -> Result<Explanation> {
        let model = phrase!(
            "open cells are vertices and dominoes are edges; a largest matching, and one more for each cell left"
        );
        self.conflicts.explain(model, self.options.algorithm, control)
    }

    fn run(&self, control: &Control) -> Result<Answer> {
        let graph = &self.conflicts;
        let matching = graph.matching(self.options.algorithm, control)?;
        // A cell with no open neighbour takes a domino that overhangs.
        let lone = graph.cells(|vertex| graph.present_neighbours(vertex as u32).next().is_none());
        let mut tiles: Groups<_> = matching.edge_cover(graph).into_iter().map(|edge| graph.ends(edge)).collect();
        for &cell in &lone {
            tiles.push([cell]);
        }
        let cover = matching.cover(graph);
        let proof = Proof::Apart { cells: graph.cells(|vertex| !cover[vertex]) };
        let mut answer = Answer::proved(tiles.len(), Solution::Tiles(tiles), proof);
        if self.options.forced {
            let usage = structure::edge_cover_usage(graph, &matching);
            add_structure(&mut answer, graph.edges().map(|(l, r)| (graph.ends((l, r)), usage(l, r))), as_tiles);
            if let Some(Solution::Tiles(forced)) = answer.structure.as_mut().map(|structure| &mut structure.forced) {
                for &cell in &lone {
                    forced.push([cell]);
                }
            }
        }
        Ok(Answer { stats: matching.stats.clone(), ..answer })
    }
}
