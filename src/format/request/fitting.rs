//! Which options apply to which tasks.

use super::Request;
use super::Task::{self, *};
use crate::model::{Error, Phrase, Result, phrase};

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
    fn options(&self) -> Vec<(Phrase, bool, &'static [Task])> {
        vec![
            (phrase!("a board"), self.board.is_some(), BOARDS),
            (Phrase::text("--open"), !self.open.is_empty(), BOARDS),
            (Phrase::text("--hole"), !self.hole.is_empty(), BOARDS),
            (Phrase::text("--wall"), !self.wall.is_empty(), BOARDS),
            (Phrase::text("--fixed"), !self.fixed.is_empty(), BOARDS),
            (Phrase::text("--wrap"), self.wrap.is_some(), BOARDS),
            (Phrase::text("--regions"), self.regions.is_some(), TOTALS),
            (Phrase::text("--each"), !self.each.is_empty(), TOTALS),
            (Phrase::text("--weights"), self.costs.is_some(), &[Place, Tile, Assign]),
            (phrase!("a piece"), self.piece.is_some(), PIECES),
            (Phrase::text("--unique"), self.unique, &[Place, Colour]),
            (phrase!("a set of shapes"), self.shapes.is_some(), SHAPES),
            (Phrase::text("--once"), self.once, SHAPES),
            (Phrase::text("--no-turn"), self.no_turn, SHAPES),
            (Phrase::text("--no-flip"), self.no_flip, SHAPES),
            (Phrase::text("--use-all"), self.use_all, SHAPES),
            (Phrase::text("--fewest"), self.fewest, &[Tile]),
            (Phrase::text("--colours"), self.colours.is_some() || self.growing_colours.is_some(), COLOURS),
            (Phrase::text("--from-one"), self.from_one, COLOURS),
            (Phrase::text("--run"), !self.run.is_empty(), COLOURS),
            (Phrase::text("--avoid"), !self.avoid.is_empty(), COLOURS),
            (Phrase::text("--block"), !self.block.is_empty(), COLOURS),
            (Phrase::text("--cell"), !self.cell.is_empty(), COLOURS),
            (Phrase::text("--line"), !self.line.is_empty(), COLOURS),
            (Phrase::text("--order"), !self.order.is_empty(), COLOURS),
            (Phrase::text("--tally"), !self.tally.is_empty() || !self.tallies.is_empty(), COLOURS),
            (Phrase::text("--total"), self.total.is_some(), COLOURS),
            (phrase!("a colouring rule"), !self.rules.is_empty(), COLOURS),
            (Phrase::text("--up-to-renaming"), self.up_to_renaming, COLOURS),
            (Phrase::text("--pieces"), self.pieces.is_some(), SIZED),
            (Phrase::text("--by-size"), self.by_size, COUNTS),
            (Phrase::text("--maximum"), self.maximum, &[Colourings, Placements, Covers]),
            (Phrase::text("--minimum"), self.minimum, &[Colourings, Placements, Covers]),
            (Phrase::text("--distinct"), self.distinct, COUNTS),
            (Phrase::text("--mod"), self.modulus.is_some(), &[Colourings, Placements, Tilings, Covers, ExactCover]),
            (phrase!("a sequence"), self.terms.is_some(), COUNTS),
            (phrase!("a graph"), self.graph.is_some() || self.goal.is_some(), &[Graph]),
            (Phrase::text("--maximize"), self.maximize, &[Assign]),
            (Phrase::text("--partial"), self.partial, &[Assign]),
            (Phrase::text("--any-size"), self.any_size, &[Assign]),
            (Phrase::text("--cost-limit"), self.cost_limit.is_some(), &[Assign]),
            (Phrase::text("--row-capacity"), self.row_capacity.is_some(), &[Assign]),
            (Phrase::text("--column-capacity"), self.column_capacity.is_some(), &[Assign]),
            (phrase!("an exact cover problem"), self.problem.is_some(), &[ExactCover]),
            (Phrase::text("--matrix"), self.matrix, &[ExactCover]),
            (Phrase::text("--count"), self.count, &[ExactCover]),
        ]
    }

    pub(super) fn refuse_misfits(&self) -> Result<()> {
        let misfit = self.options().into_iter().find(|(_, is_given, tasks)| *is_given && !tasks.contains(&self.task));
        let is_sequence = self.terms.is_some();
        let fault = match misfit {
            Some((name, ..)) => phrase!("{name} does not apply to this question", name),
            None if is_sequence && self.regions.is_some() => phrase!("--regions does not apply to a sequence"),
            None if !is_sequence && (self.from.is_some() || self.recurrence || self.check_recurrence.is_some()) => {
                phrase!("a first n and a recurrence apply only to a sequence")
            }
            None if !is_sequence && self.divide.is_some() => phrase!("only a sequence's terms can be divided"),
            None if !is_sequence && self.growing_colours.is_some() => {
                phrase!("--colours is a number up to 255, and can have n in it only in a sequence")
            }
            None if self.task == ExactCover && self.modulus.is_some() && !self.count => phrase!("--mod needs --count"),
            None => return Ok(()),
        };
        Err(Error::input(fault))
    }
}
