//! Writes every clue that a solution allows. The rules themselves say which of the likely ones fit.

use qipan_model::{Cell, Clue, Demand, Question, Result, Step};
use qipan_solver::random::Random;

use super::Generator;
use super::draft::Draft;
use crate::file::{Ground, Part, Sites};
use crate::puzzle::Square;
use crate::rules::Rules;
use crate::{Puzzle, Solved, regions};

/// The greatest number that is tried on a cell, unless the genre gives one.
const GREATEST_ON_A_CELL: i64 = 9;

impl Generator<'_> {
    /// `None` if the solution does not keep the rules once it has its clues.
    pub(super) fn with_clues(&self, mut draft: Draft) -> Result<Option<Draft>> {
        let genre = draft.grid.genre.clone();
        let mut puzzle = draft.grid.clone();
        if genre.parts().contains(&Part::Givens) {
            puzzle.squares.iter_mut().zip(&draft.solved.places).for_each(|(square, &place)| square.given = place);
        }
        self.write_lines(&mut puzzle, &draft.solved);
        let clues = match genre.file().generate.clues {
            None => Vec::new(),
            Some(Sites::Cells) => self.on_cells(&draft)?,
            Some(Sites::Regions | Sites::Cages) => self.on_regions(&draft)?,
            Some(Sites::Stretches) => self.before_stretches(&draft),
            Some(Sites::Pieces) => self.on_pieces(&draft),
            Some(Sites::Ends) => on_ends(&draft),
            Some(Sites::Repeats) => repeats(&draft),
        };
        for (cell, clue) in clues {
            puzzle.write(cell, clue);
        }
        let is_kept = self.finds(&puzzle, &draft.solved)?;
        draft.solved.puzzle = puzzle;
        Ok(is_kept.then_some(draft))
    }

    /// By the plain checker.
    pub(super) fn keeps(&self, rules: &Rules, puzzle: &Puzzle, solved: &Solved) -> Result<bool> {
        let colour = rules.colour(puzzle)?;
        let board = &colour.board;
        for (_, cells) in &solved.tiles {
            if let Some(tiles) = &rules.tiles
                && !tiles.allows(board, cells)?
            {
                return Ok(false);
            }
        }
        let colour_at = |cell: Cell| (cell, solved.places[board.index(cell)].unwrap_or(0) + rules.first_colour());
        let solution = board.painted(board.open_cells().map(colour_at));
        Ok(qipan_verify::worth(&Question::Colour(colour), &solution).is_ok())
    }

    fn colours(&self, solved: &Solved, cells: impl Iterator<Item = Cell>) -> Vec<i64> {
        cells.filter_map(|cell| solved.place(cell)).map(|place| (place + self.rules.first_colour()).into()).collect()
    }

    /// One of the candidates that the rules allow on a cell. One with a mark is taken before one without.
    fn fitting(&self, draft: &Draft, cell: Cell, candidates: Vec<Clue>) -> Result<Option<(Cell, Clue)>> {
        let mut rules = self.rules.clone();
        rules.each.retain(|rule| rule.reads_clues());
        rules.colourings.rules.retain(|rule| rule.reads_clues());
        let luck = draft.luck[draft.grid.frame.index(cell)];
        let mut candidates = regions::shuffled(candidates, &mut Random::new(luck));
        candidates.sort_by_key(|clue| clue.mark.is_none());
        for clue in candidates {
            self.control.check()?;
            let mut trial = draft.grid.clone();
            trial.write(cell, clue.clone());
            if self.keeps(&rules, &trial, &draft.solved)? {
                return Ok(Some((cell, clue)));
            }
        }
        Ok(None)
    }

    fn on_cells(&self, draft: &Draft) -> Result<Vec<(Cell, Clue)>> {
        let grid = &draft.grid;
        let keys = &grid.genre.file().clues;
        let numbers = keys
            .numbers
            .first()
            .into_iter()
            .flat_map(|&least| least..=*keys.numbers.get(1).unwrap_or(&GREATEST_ON_A_CELL));
        let marks = keys.marks.chars().map(|mark| Clue { numbers: Vec::new(), mark: Some(mark) });
        let candidates: Vec<Clue> = numbers.map(|number| Clue::of([number])).chain(marks).collect();
        let may_have_one = |&cell: &Cell| match keys.on {
            Ground::Open => grid.square(cell).ground == Ground::Open,
            Ground::Hole => draft.solved.place(cell).is_none_or(|place| place == 0),
            Ground::Wall => grid.square(cell).ground == Ground::Wall,
        };
        let sites = grid.frame.cells().filter(may_have_one);
        let clues: Vec<(Cell, Clue)> = sites
            .filter_map(|cell| self.fitting(draft, cell, candidates.clone()).transpose())
            .collect::<Result<_>>()?;
        let has_partner = |cell: Cell| clues.binary_search_by_key(&grid.opposite(cell), |own| own.0).is_ok();
        Ok(clues.iter().filter(|own| !self.is_symmetric || has_partner(own.0)).cloned().collect())
    }

    fn on_regions(&self, draft: &Draft) -> Result<Vec<(Cell, Clue)>> {
        let frame = &draft.grid.frame;
        let division = draft.grid.division();
        let signs = &draft.grid.genre.file().clues.signs;
        let mut clues = Vec::new();
        for first in regions::first_cells(&division) {
            let colours = self
                .colours(&draft.solved, frame.cells().filter(|&cell| division[frame.index(cell)] == division[first]));
            let sum: i64 = colours.iter().sum();
            let product = colours.iter().try_fold(1i64, |product, &colour| product.checked_mul(colour));
            let [least, most] = [colours.iter().min(), colours.iter().max()].map(|extreme| *extreme.unwrap_or(&0));
            let of_two = [Some(most - least), most.checked_div(least)].into_iter().filter(|_| colours.len() == 2);
            let numbers = [Some(sum), product].into_iter().chain(of_two).flatten();
            let signed = numbers
                .flat_map(|number| signs.chars().map(move |sign| Clue { mark: Some(sign), ..Clue::of([number]) }));
            let candidates = signed.filter(|_| colours.len() > 1).chain([Clue::of([sum])]).collect();
            clues.extend(self.fitting(draft, frame.cell(first), candidates)?);
        }
        Ok(clues)
    }

    fn before_stretches(&self, draft: &Draft) -> Vec<(Cell, Clue)> {
        let grid = &draft.grid;
        let is_open = |cell: &Cell| grid.square(*cell).ground == Ground::Open;
        let sum = |before: Cell, step: Step| {
            let cells = std::iter::successors(grid.frame.step(before, step), |&cell| grid.frame.step(cell, step));
            self.colours(&draft.solved, cells.take_while(is_open)).into_iter().reduce(|sum, colour| sum + colour)
        };
        let clue =
            |cell: Cell| (cell, Clue { numbers: vec![sum(cell, Step::COLUMN), sum(cell, Step::ROW)], mark: None });
        grid.frame
            .cells()
            .filter(|cell| !is_open(cell))
            .map(clue)
            .filter(|(_, clue)| clue.numbers != [None; 2])
            .collect()
    }

    /// Each tile has its size on one cell, and so has each piece of the colour that a rule is about.
    fn on_pieces(&self, draft: &Draft) -> Vec<(Cell, Clue)> {
        let frame = &draft.grid.frame;
        let solved = &draft.solved;
        let is_sized =
            |colour: u8| self.rules.each.iter().any(|rule| matches!(rule.demand, Demand::Pieces(own) if own == colour));
        let parts = regions::parts(frame, &solved.places);
        let firsts = regions::first_cells(&parts).into_iter();
        let firsts = firsts
            .filter(|&first| solved.places[first].is_some_and(|place| is_sized(place + self.rules.first_colour())));
        let pieces =
            firsts.map(|first| frame.cells().filter(|&cell| parts[frame.index(cell)] == parts[first]).collect());
        let clue = |cells: Vec<Cell>| {
            let luckiest = cells.iter().max_by_key(|&&cell| draft.luck[frame.index(cell)])?;
            Some((*luckiest, Clue::of([cells.len() as i64])))
        };
        pieces.chain(solved.tiles.iter().map(|(_, cells)| cells.clone())).filter_map(clue).collect()
    }

    fn write_lines(&self, puzzle: &mut Puzzle, solved: &Solved) {
        let genre = puzzle.genre.clone();
        let [rows, columns] = puzzle.size();
        let clue = |cells: Vec<Cell>, as_runs: bool| {
            let colours = self.colours(solved, cells.into_iter());
            let runs = colours.split(|&colour| colour == 0).map(|run| run.len() as i64).filter(|&length| length > 0);
            Some(Clue::of(runs))
                .filter(|clue| as_runs && !clue.numbers.is_empty())
                .unwrap_or(Clue::of([colours.iter().sum()]))
        };
        if genre.has(Part::RowRuns) || genre.has(Part::RowTotals) {
            let cells = |row: u32| (0..columns).map(|column| Cell { row, column }).collect();
            puzzle.row_clues = (0..rows).map(|row| (row, clue(cells(row), genre.has(Part::RowRuns)))).collect();
        }
        if genre.has(Part::ColumnRuns) || genre.has(Part::ColumnTotals) {
            let cells = |column: u32| (0..rows).map(|row| Cell { row, column }).collect();
            puzzle.column_clues =
                (0..columns).map(|column| (column, clue(cells(column), genre.has(Part::ColumnRuns)))).collect();
        }
    }
}

/// The two ends of each path get its number.
fn on_ends(draft: &Draft) -> Vec<(Cell, Clue)> {
    let grid = &draft.grid;
    let fine = grid.fine_frame();
    let places = &draft.solved.places;
    let parts = regions::parts(&fine, places);
    let is_on = |index: usize| places[index].is_some_and(|place| place > 0);
    let index = |cell: Cell| fine.index(grid.site(cell));
    let is_end = |&cell: &Cell| {
        is_on(index(cell)) && regions::neighbours(&fine, index(cell)).filter(|&next| is_on(next)).count() == 1
    };
    let ends: Vec<Cell> = grid.frame.cells().filter(is_end).collect();
    let paths = regions::in_order(&ends.iter().map(|&cell| parts[index(cell)]).collect::<Vec<u32>>());
    ends.into_iter().zip(paths).map(|(cell, path)| (cell, Clue::of([i64::from(path) + 1]))).collect()
}

/// A Latin square, in which each cell that is not of the first colour copies one that is, from its row or column.
fn repeats(draft: &Draft) -> Vec<(Cell, Clue)> {
    let frame = &draft.grid.frame;
    let side = frame.rows().max(frame.columns()) as usize;
    let mut random = Random::new(draft.first_luck);
    let [rows, columns, numbers] = [(); 3].map(|()| regions::shuffled((0..side).collect(), &mut random));
    let latin = |cell: Cell| numbers[(rows[cell.row as usize] + columns[cell.column as usize]) % side] as i64 + 1;
    let clue = |cell: Cell| {
        let is_model = |other: &Cell| {
            (other.row == cell.row || other.column == cell.column) && draft.solved.place(*other) == Some(0)
        };
        let models: Vec<Cell> = frame.cells().filter(is_model).collect();
        let luck = draft.luck[frame.index(cell)] % models.len().max(1) as u64;
        let model = models.get(luck as usize).filter(|_| draft.solved.place(cell) != Some(0));
        (cell, Clue::of([latin(*model.unwrap_or(&cell))]))
    };
    frame.cells().map(clue).collect()
}

impl Puzzle {
    fn write(&mut self, cell: Cell, clue: Clue) {
        let ground = self.genre.file().clues.on;
        let square = self.square_mut(cell);
        *square = Square { ground, given: square.given, clue: Some(clue) };
    }

    /// Where half a turn takes a cell.
    pub(super) fn opposite(&self, cell: Cell) -> Cell {
        self.frame.cell(self.frame.len() - 1 - self.frame.index(cell))
    }
}
