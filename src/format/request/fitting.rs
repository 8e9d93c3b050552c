//! Which options apply to which tasks.

use super::Request;
use super::Task::{self, *};
use crate::model::{Error, Result};

const BOARDS: &[Task] =
    &[Place, Tile, Colour, Cover, CoverLines, CoverDominoes, Colourings, Placements, Tilings, Covers];
const TOTALS: &[Task] = &[Place, Colour, Cover, Colourings, Placements, Covers];
const PIECES: &[Task] = &[Place, Cover, Placements, Covers];
const SHAPES: &[Task] = &[Tile, Tilings];
const COLOURS: &[Task] = &[Colour, Colourings];
const SIZED: &[Task] = &[Placements, Tilings, Covers];
const COUNTS: &[Task] = &[Colourings, Placements, Tilings, Covers];

impl Request {
    /// Each option's name, whether it was given, and the tasks that take it.
    fn options(&self) -> Vec<(&'static str, bool, &'static [Task])> {
        vec![
            ("a board", self.board.is_some(), BOARDS),
            ("--open", !self.open.is_empty(), BOARDS),
            ("--hole", !self.hole.is_empty(), BOARDS),
            ("--wall", !self.wall.is_empty(), BOARDS),
            ("--fixed", !self.fixed.is_empty(), BOARDS),
            ("--wrap", self.wrap.is_some(), BOARDS),
            ("--regions", self.regions.is_some(), TOTALS),
            ("--each", !self.each.is_empty(), TOTALS),
            ("--weights", self.costs.is_some(), &[Place, Tile, Assign]),
            ("a piece", self.piece.is_some(), PIECES),
            ("--unique", self.unique, &[Place, Colour]),
            ("a set of shapes", self.shapes.is_some(), SHAPES),
            ("--once", self.once, SHAPES),
            ("--no-turn", self.no_turn, SHAPES),
            ("--no-flip", self.no_flip, SHAPES),
            ("--use-all", self.use_all, SHAPES),
            ("--fewest", self.fewest, &[Tile]),
            ("--colours", self.colours.is_some() || self.growing_colours.is_some(), COLOURS),
            ("--from-one", self.from_one, COLOURS),
            ("--run", !self.run.is_empty(), COLOURS),
            ("--avoid", !self.avoid.is_empty(), COLOURS),
            ("--block", !self.block.is_empty(), COLOURS),
            ("--cell", !self.cell.is_empty(), COLOURS),
            ("--line", !self.line.is_empty(), COLOURS),
            ("--order", !self.order.is_empty(), COLOURS),
            ("--tally", !self.tally.is_empty() || !self.tallies.is_empty(), COLOURS),
            ("--total", self.total.is_some(), COLOURS),
            ("a colouring rule", !self.rules.is_empty(), COLOURS),
            ("--up-to-renaming", self.up_to_renaming, COLOURS),
            ("--pieces", self.pieces.is_some(), SIZED),
            ("--by-size", self.by_size, COUNTS),
            ("--maximum", self.maximum, &[Colourings, Placements, Covers]),
            ("--minimum", self.minimum, &[Colourings, Placements, Covers]),
            ("--distinct", self.distinct, COUNTS),
            ("--mod", self.modulus.is_some(), &[Colourings, Placements, Tilings, Covers, ExactCover]),
            ("a sequence", self.terms.is_some(), COUNTS),
            ("a graph", self.graph.is_some() || self.goal.is_some(), &[Graph]),
            ("--maximize", self.maximize, &[Assign]),
            ("--partial", self.partial, &[Assign]),
            ("--any-size", self.any_size, &[Assign]),
            ("--cost-limit", self.cost_limit.is_some(), &[Assign]),
            ("--row-capacity", self.row_capacity.is_some(), &[Assign]),
            ("--column-capacity", self.column_capacity.is_some(), &[Assign]),
            ("an exact cover problem", self.problem.is_some(), &[ExactCover]),
            ("--matrix", self.matrix, &[ExactCover]),
            ("--count", self.count, &[ExactCover]),
        ]
    }

    pub(super) fn refuse_misfits(&self) -> Result<()> {
        let misfit = self.options().into_iter().find(|(_, is_given, tasks)| *is_given && !tasks.contains(&self.task));
        let is_sequence = self.terms.is_some();
        let fault = match misfit {
            Some((name, ..)) => format!("{name} does not apply to this question"),
            None if is_sequence && self.regions.is_some() => "--regions does not apply to a sequence".into(),
            None if !is_sequence && (self.from.is_some() || self.recurrence || self.check_recurrence.is_some()) => {
                "a first n and a recurrence apply only to a sequence".into()
            }
            None if !is_sequence && self.divide.is_some() => "only a sequence's terms can be divided".into(),
            None if !is_sequence && self.growing_colours.is_some() => {
                "--colours is a number up to 255, and can have n in it only in a sequence".into()
            }
            None if self.task == ExactCover && self.modulus.is_some() && !self.count => "--mod needs --count".into(),
            None => return Ok(()),
        };
        Err(Error::input(fault))
    }
}
