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
            (Phrase::flag("--open"), !self.open.is_empty(), BOARDS),
            (Phrase::flag("--hole"), !self.hole.is_empty(), BOARDS),
            (Phrase::flag("--wall"), !self.wall.is_empty(), BOARDS),
            (Phrase::flag("--fixed"), !self.fixed.is_empty(), BOARDS),
            (Phrase::flag("--wrap"), self.wrap.is_some(), BOARDS),
            (Phrase::flag("--regions"), self.regions.is_some(), TOTALS),
            (Phrase::flag("--each"), !self.each.is_empty(), TOTALS),
            (Phrase::flag("--weights"), self.costs.is_some(), &[Place, Tile, Assign]),
            (phrase!("a piece"), self.piece.is_some(), PIECES),
            (Phrase::flag("--unique"), self.unique, &[Place, Colour]),
            (phrase!("a set of shapes"), self.shapes.is_some(), SHAPES),
            (Phrase::flag("--once"), self.once, SHAPES),
            (Phrase::flag("--no-turn"), self.no_turn, SHAPES),
            (Phrase::flag("--no-flip"), self.no_flip, SHAPES),
            (Phrase::flag("--use-all"), self.use_all, SHAPES),
            (Phrase::flag("--fewest"), self.fewest, &[Tile]),
            (Phrase::flag("--colours"), self.colours.is_some() || self.growing_colours.is_some(), COLOURS),
            (Phrase::flag("--from-one"), self.from_one, COLOURS),
            (Phrase::flag("--run"), !self.run.is_empty(), COLOURS),
            (Phrase::flag("--avoid"), !self.avoid.is_empty(), COLOURS),
            (Phrase::flag("--block"), !self.block.is_empty(), COLOURS),
            (Phrase::flag("--cell"), !self.cell.is_empty(), COLOURS),
            (Phrase::flag("--line"), !self.line.is_empty(), COLOURS),
            (Phrase::flag("--order"), !self.order.is_empty(), COLOURS),
            (Phrase::flag("--tally"), !self.tally.is_empty() || !self.tallies.is_empty(), COLOURS),
            (Phrase::flag("--total"), self.total.is_some(), COLOURS),
            (phrase!("a colouring rule"), !self.rules.is_empty(), COLOURS),
            (Phrase::flag("--up-to-renaming"), self.up_to_renaming, COLOURS),
            (Phrase::flag("--pieces"), self.pieces.is_some(), SIZED),
            (Phrase::flag("--by-size"), self.by_size, COUNTS),
            (Phrase::flag("--maximum"), self.maximum, &[Colourings, Placements, Covers]),
            (Phrase::flag("--minimum"), self.minimum, &[Colourings, Placements, Covers]),
            (Phrase::flag("--distinct"), self.distinct, COUNTS),
            (Phrase::flag("--mod"), self.modulus.is_some(), &[Colourings, Placements, Tilings, Covers, ExactCover]),
            (phrase!("a sequence"), self.terms.is_some(), COUNTS),
            (phrase!("a graph"), self.graph.is_some() || self.goal.is_some(), &[Graph]),
            (Phrase::flag("--maximize"), self.maximize, &[Assign]),
            (Phrase::flag("--partial"), self.partial, &[Assign]),
            (Phrase::flag("--any-size"), self.any_size, &[Assign]),
            (Phrase::flag("--cost-limit"), self.cost_limit.is_some(), &[Assign]),
            (Phrase::flag("--row-capacity"), self.row_capacity.is_some(), &[Assign]),
            (Phrase::flag("--column-capacity"), self.column_capacity.is_some(), &[Assign]),
            (phrase!("an exact cover problem"), self.problem.is_some(), &[ExactCover]),
            (Phrase::flag("--matrix"), self.matrix, &[ExactCover]),
            (Phrase::flag("--count"), self.count, &[ExactCover]),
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
