//! Reads the puzzles of a file. Those of one block are all in one form, and every row belongs to one of them.

use qipan_format::clues::cells_of;
use qipan_model::text::{Line, graphemes};
use qipan_model::{Error, Phrase, Result, counted, phrase};

use super::givens::Word;
use super::lines::blocks;
use super::parts::Rows;
use crate::file::Part;
use crate::{Genre, Puzzle};

/// Where a puzzle may be on one line, a longer line is never a row.
pub const LONGEST_ROW: usize = 25;

impl Genre {
    /// The puzzles of a file: one or more in this genre's layout, or a puzz.link address on each line.
    ///
    /// # Errors
    /// With the line and column, if a puzzle is malformed or there is none.
    pub fn read(&self, text: &str) -> Result<Vec<Puzzle>> {
        if let Some(puzzles) = Puzzle::from_links(text, self) {
            return puzzles;
        }
        let mut puzzles = Vec::new();
        for block in blocks(text, self) {
            puzzles.extend(self.in_any_form(&block)?);
        }
        if puzzles.is_empty() { Err(Error::input(phrase!("there is no puzzle here"))) } else { Ok(puzzles) }
    }

    fn in_any_form(&self, block: &[Line]) -> Result<Vec<Puzzle>> {
        let first = block[0];
        let may_be_one_line = self.file().one_line;
        if may_be_one_line && cells_on_one_line(first).len() > LONGEST_ROW {
            return self.each_on_one_line(block);
        }
        let size = self.size_line(first);
        let (other, doubt) = match &size {
            Some(numbers) if numbers.len() == cells_of(first.text, false).len() => return self.with_sizes(block),
            Some(_) => (self.with_sizes(block), phrase!("this line could be the size or a row")),
            None if may_be_one_line => (self.each_on_one_line(block), phrase!("this line could be a puzzle or a row")),
            None => return self.without_sizes(block),
        };
        // A spreadsheet pads the size to the width of the rows.
        let is_padded_size = size.is_some() && !first.text.contains('x');
        match (other, self.without_sizes(block)) {
            (Ok(_), Ok(_)) if !is_padded_size => Err(in_doubt(first, doubt)),
            (Ok(puzzles), _) | (_, Ok(puzzles)) => Ok(puzzles),
            (Err(error), _) if size.is_some() => Err(error),
            (_, Err(error)) => Err(error),
        }
    }

    fn each_on_one_line(&self, block: &[Line]) -> Result<Vec<Puzzle>> {
        const SHORTEST_SIDE: usize = 4;
        let puzzle = |&line: &Line| {
            let words = cells_on_one_line(line);
            let side = words.len().isqrt();
            if side * side != words.len() || side < SHORTEST_SIDE {
                return Err(line.error_at_end(phrase!(
                    "a puzzle on one line has a square number of cells, such as 81, but this has {cells}",
                    cells = counted(words.len(), "cell")
                )));
            }
            let mut puzzle = Puzzle::blank(self, side as u64, side as u64)?;
            let words: Vec<Word> = puzzle.frame.cells().zip(words).map(|(cell, word)| (line, cell, word)).collect();
            puzzle.take_givens(&words).map(|()| puzzle)
        };
        block.iter().map(puzzle).collect()
    }

    fn with_sizes(&self, block: &[Line]) -> Result<Vec<Puzzle>> {
        let mut rows = Rows::new(block);
        let mut puzzles: Vec<Puzzle> = Vec::new();
        while let Some(&line) = rows.rest.first() {
            let Some(numbers) = self.size_line(line) else {
                let [rows, columns] = puzzles.last().map(Puzzle::size).unwrap_or_default();
                let fault = phrase!("a puzzle of {rows}x{columns} ends before this line", rows, columns);
                return Err(line.error(line.text, fault));
            };
            let blank = self.sized(line, &numbers)?;
            rows.take(1)?;
            let required = self.required_parts();
            let least: usize = required.iter().map(|&part| blank.lines_of(part)).sum();
            let may_end_early = rows.rest.get(least).is_none_or(|&next| self.size_line(next).is_some());
            let mut after_all = rows;
            puzzles.push(match after_all.fill(blank.clone(), self.parts()) {
                Err(_) if may_end_early => rows.fill(blank, &required)?,
                whole => {
                    rows = after_all;
                    whole?
                }
            });
        }
        Ok(puzzles)
    }

    /// The first row gives the width. Unless the genre is square, the block is one puzzle.
    fn without_sizes(&self, block: &[Line]) -> Result<Vec<Puzzle>> {
        let first = block[0];
        if self.parts().iter().any(|part| !part.is_grid()) {
            return Err(self.lacks_size(first));
        } else if is_capitalised_word(first.text.trim()) {
            return Err(in_doubt(first, phrase!("this line could be a title or a row")));
        }
        // Regions have no blanks, so a block with none has only the grids that it must have.
        let has_blanks =
            block.iter().any(|row| row.text.contains(['-', '.']) || cells_of(row.text, false).contains(&""));
        let parts = if has_blanks { self.parts().to_vec() } else { self.required_parts() };
        let columns = self.width(first);
        let height = if self.file().square { columns } else { block.len().div_ceil(parts.len().max(1)) };
        let blank = self.sized(first, &[height as u32, columns as u32])?;
        let mut rows = Rows::new(block);
        let mut puzzles = Vec::new();
        while !rows.rest.is_empty() {
            puzzles.push(rows.fill(blank.clone(), &parts)?);
        }
        Ok(puzzles)
    }

    fn required_parts(&self) -> Vec<Part> {
        self.parts().iter().copied().filter(|&part| part.required() == part).collect()
    }

    /// The rows, the columns and any further numbers, if the line could be those.
    pub(super) fn size_line(&self, line: Line) -> Option<Vec<u32>> {
        let words = line.text.split([' ', '\t', ',', ';', '"', 'x', '×']).filter(|word| !word.is_empty());
        let numbers: Vec<u32> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
        (2..=2 + self.file().header.len()).contains(&numbers.len()).then_some(numbers)
    }

    fn sized(&self, line: Line, numbers: &[u32]) -> Result<Puzzle> {
        let blank = Puzzle::blank(self, numbers[0], numbers[1]);
        let mut puzzle = blank.map_err(|error| error.at(line.number, 1, line.text))?;
        for (place, name) in self.file().header.iter().enumerate() {
            puzzle.numbers[place] = numbers.get(place + 2).map(|&number| number.into());
            if puzzle.numbers[place].is_none() && !name.ends_with('?') {
                return Err(self.lacks_size(line));
            }
        }
        Ok(puzzle)
    }

    fn lacks_size(&self, line: Line) -> Error {
        let names = self.header_names().collect::<Vec<_>>().join(" ");
        line.error(line.text, phrase!("the first line must give: rows columns {names}", names))
    }

    /// A row of givens may be packed box by box.
    fn width(&self, row: Line) -> usize {
        let cells = cells_of(row.text, self.file().clues.pairs);
        let lens: Vec<usize> = cells.iter().map(|cell| graphemes(cell).count()).collect();
        let is_boxed = self.parts()[0] == Part::Givens
            && lens.iter().all(|&len| len == lens[0] && len > 1)
            && !row.text.contains(".0");
        if cells.len() == 1 || is_boxed { lens.iter().sum() } else { cells.len() }
    }
}

fn in_doubt(line: Line, doubt: Phrase) -> Error {
    line.error(line.text, phrase!("{doubt}; give the size first, as in 9 9", doubt))
}

fn is_capitalised_word(text: &str) -> bool {
    text.len() > 3 && text.starts_with(char::is_uppercase) && text.chars().skip(1).all(char::is_lowercase)
}

/// What follows packed cells, such as a rating or the solution, is no part of the puzzle.
fn cells_on_one_line(line: Line<'_>) -> Vec<&str> {
    let spaced = cells_of(line.text, false);
    let first_word = line.text.trim_start().split([' ', '\t', ',', ';', '#']).next().unwrap_or_default();
    if spaced.len() > LONGEST_ROW { spaced } else { graphemes(first_word.trim_matches('"')).collect() }
}
