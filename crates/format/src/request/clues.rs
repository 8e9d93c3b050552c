//! The files of clues that a request names.

use super::{Request, Source};
use crate::clues;
use qipan_model::{Board, Clues, Colourings, Each, Error, Grouping, Question, Result, phrase};

fn read<T: Default>(source: Option<&Source>, read: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    source.map_or(Ok(T::default()), |source| source.read(read))
}

impl Request {
    pub(super) fn has_clues_or_cages(&self) -> bool {
        [&self.clues, &self.row_clues, &self.column_clues, &self.cages].into_iter().any(Option::is_some)
    }

    pub(super) fn with_clues(&self, board: Board) -> Result<Board> {
        if !self.has_clues_or_cages() {
            return Ok(board);
        }
        let clues = Clues {
            cells: read(self.clues.as_ref(), |text| clues::on_cells(text, &board))?,
            rows: read(self.row_clues.as_ref(), |text| clues::of_lines(text, board.rows()))?,
            columns: read(self.column_clues.as_ref(), |text| clues::of_lines(text, board.columns()))?,
            cages: read(self.cages.as_ref(), |text| clues::cages(text, &board))?,
        };
        Ok(board.with_clues(clues))
    }

    pub(super) fn refuse_unread_clues(&self, question: &Question) -> Result<()> {
        let bearers = || question.each().iter().filter(|rule| rule.reads_clues()).flat_map(Each::clue_bearers);
        let reads = |bearer: Option<Grouping>| bearers().any(|own| own == bearer);
        let unread = |option: &str, rule: &str| {
            Err(Error::input(phrase!("no rule reads the clues of {option}, as --each '{rule}' would", option, rule)))
        };
        if self.clues.is_some() && !reads(None) && !question.colourings().is_some_and(Colourings::reads_clues) {
            unread("--clues", "king: sum == clue")
        } else if self.row_clues.is_some() && !reads(Some(Grouping::Row)) {
            unread("--row-clues", "row: sum == clue")
        } else if self.column_clues.is_some() && !reads(Some(Grouping::Column)) {
            unread("--column-clues", "column: sum == clue")
        } else {
            Ok(())
        }
    }
}
