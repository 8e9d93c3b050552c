//! From the parts of an address to a puzzle.

use qipan_graph::digraph::Partition;
use qipan_model::{Cell, Clue, Error, Result, Step, phrase};

use super::digits::{Digits, Entry};
use crate::file::{Code, Ground, Part};
use crate::puzzle::Square;
use crate::{Puzzle, regions};

/// After a mark, a digit below this counts the blanks that follow. One from here on is itself a blank.
pub const AFTER_MARKS: u32 = 18;
/// Among pairs of sums, the digit `k` stands for one open cell, `l` for two, and so on.
pub const BEFORE_OPEN: u32 = 19;

impl Puzzle {
    pub(super) fn decode(&mut self, code: Code, digits: &mut Digits) -> Result<()> {
        let len = self.frame.len();
        let [rows, columns] = self.size();
        let entries = match code {
            Code::Numbers => digits.entries(len, Digits::hexadecimal)?,
            Code::SmallNumbers => digits.entries(len, Digits::small)?,
            Code::AllNumbers => digits.entries(len, |digits| match digits.skip('.') || digits.skip('%') {
                true => Ok((Entry::Unknown, 0)),
                false => {
                    let len = if digits.skip('-') { 2 } else { 1 };
                    Ok((Entry::Number(digits.number(len, 36)?), 0))
                }
            })?,
            Code::TwoMarks => digits
                .packed(len, 3, 3)?
                .into_iter()
                .map(|mark| mark.checked_sub(1).map_or(Entry::Blank, Entry::Number))
                .collect(),
            Code::OneMark => digits.entries(len, |digits| {
                let value = digits.number(1, 36)?;
                Ok((if value < AFTER_MARKS { Entry::Number(0) } else { Entry::Blank }, value % AFTER_MARKS))
            })?,
            Code::RegionNumbers => {
                let firsts = regions::first_cells(&self.regions);
                let mut entries = vec![Entry::Blank; len];
                for (&first, entry) in firsts.iter().zip(digits.entries(firsts.len(), Digits::hexadecimal)?) {
                    entries[first] = entry;
                }
                entries
            }
            Code::Header => return self.decode_header(digits),
            Code::Borders => return self.decode_borders(digits),
            Code::Pairs => return self.decode_pairs(digits),
            Code::Totals => return self.decode_lines([1, 1], false, digits),
            Code::Runs => return self.decode_lines([rows, columns].map(|side| side.div_ceil(2)), true, digits),
        };
        for (cell, entry) in self.frame.cells().zip(entries) {
            self.enter(cell, entry, code).map_err(|error| error.after(phrase!("the address's cell {cell}: ", cell)))?;
        }
        Ok(())
    }

    fn enter(&mut self, cell: Cell, entry: Entry, code: Code) -> Result<()> {
        let word = match entry {
            Entry::Blank => return Ok(()),
            Entry::Unknown => {
                self.link_keys()?.unknown.clone().ok_or_else(|| Error::input(phrase!("its clue is unknown")))?
            }
            Entry::Number(place) if matches!(code, Code::TwoMarks | Code::OneMark) => {
                self.genre.file().clues.marks.chars().skip(place as usize).take(1).collect()
            }
            Entry::Number(number) if !self.genre.has(Part::Clues) => {
                let place = number.checked_sub(1).and_then(|place| u8::try_from(place).ok());
                let colours = self.rules()?.colourings.colours;
                let place = place.filter(|&place| place < colours);
                self.square_mut(cell).given =
                    Some(place.ok_or_else(|| Error::input(phrase!("{number} cannot be given", number)))?);
                return Ok(());
            }
            Entry::Number(number) => number.to_string(),
        };
        *self.square_mut(cell) = self.genre.square_of(&word)?;
        Ok(())
    }

    fn decode_header(&mut self, digits: &mut Digits) -> Result<()> {
        for number in &mut self.numbers {
            *number = Some(digits.number(digits.rest.find('/').unwrap_or(digits.rest.len()), 10)?.into());
            digits.skip('/');
        }
        Ok(())
    }

    fn decode_borders(&mut self, digits: &mut Digits) -> Result<()> {
        let mut joined = Partition::new(self.frame.len());
        for step in [Step::ROW, Step::COLUMN] {
            let pairs = self.neighbours_by(step);
            for (&pair, _) in pairs.iter().zip(digits.packed(pairs.len(), 2, 5)?).filter(|(_, border)| *border == 0) {
                joined.join(pair.map(|index| index as u32));
            }
        }
        self.regions = joined.numbered().0;
        Ok(())
    }

    pub(super) fn neighbours_by(&self, step: Step) -> Vec<[usize; 2]> {
        let frame = &self.frame;
        frame.cells().filter_map(|cell| Some([cell, frame.step(cell, step)?].map(|own| frame.index(own)))).collect()
    }

    /// The inner cells, and then a sum for each column and each row that starts with an open cell.
    fn decode_pairs(&mut self, digits: &mut Digits) -> Result<()> {
        let sum = |digits: &mut Digits| {
            let is_capital = digits.rest.starts_with(|symbol: char| symbol.is_ascii_uppercase());
            let sum = digits.number(1, if is_capital { 36 } else { 20 })? + if is_capital { 10 } else { 0 };
            Result::Ok(Some(i64::from(sum)).filter(|&sum| sum > 0))
        };
        let wall = |numbers: [Option<i64>; 2]| {
            let clue = numbers.iter().any(Option::is_some).then(|| Clue { numbers: numbers.into(), mark: None });
            Square { ground: Ground::Wall, given: None, clue }
        };
        let mut open_to_come = 0;
        for cell in self.frame.cells() {
            if cell.row.min(cell.column) == 0 || (open_to_come == 0 && digits.skip('.')) {
                *self.square_mut(cell) = wall([None; 2]);
            } else if open_to_come > 0 {
                open_to_come -= 1;
            } else if digits.rest.starts_with(|symbol| ('k'..='z').contains(&symbol)) {
                open_to_come = digits.number(1, 36)? - BEFORE_OPEN - 1;
            } else {
                *self.square_mut(cell) = wall([sum(digits)?, sum(digits)?]);
            }
        }
        for (cell, is_down) in self.sums_in_margin() {
            let sum = sum(digits)?;
            *self.square_mut(cell) = wall(if is_down { [sum, None] } else { [None, sum] });
        }
        Ok(())
    }

    pub(super) fn sums_in_margin(&self) -> Vec<(Cell, bool)> {
        let [rows, columns] = self.size();
        let above = (1..columns).map(|column| (Cell { row: 0, column }, true));
        let beside = (1..rows).map(|row| (Cell { row, column: 0 }, false));
        let starts_open = |&(cell, is_down): &(Cell, bool)| {
            let next = self.frame.step(cell, if is_down { Step::COLUMN } else { Step::ROW });
            next.is_some_and(|next| self.square(next).ground == Ground::Open)
        };
        above.chain(beside).filter(starts_open).collect()
    }

    /// So many entries for each column, and then for each row, from the board outwards.
    fn decode_lines(&mut self, [above, beside]: [u32; 2], are_runs: bool, digits: &mut Digits) -> Result<()> {
        let [rows, columns] = self.size();
        let entries = digits.entries((above * columns + beside * rows) as usize, Digits::hexadecimal)?;
        if are_runs && entries.contains(&Entry::Unknown) {
            return Err(Error::input(phrase!("its clue is unknown")));
        }
        let (of_columns, of_rows) = entries.split_at((above * columns) as usize);
        for (clues, entries, len) in
            [(&mut self.column_clues, of_columns, above), (&mut self.row_clues, of_rows, beside)]
        {
            for (entries, line) in entries.chunks(len as usize).zip(0..) {
                let number =
                    |entry: &Entry| if let Entry::Number(number) = *entry { Some(number.into()) } else { None };
                let clue = Clue::of(entries.iter().rev().filter_map(number));
                // A line with no runs is empty, but one with no total is free.
                let empty = are_runs.then(|| Clue::of([0]));
                clues.extend(Some(clue).filter(|clue| !clue.numbers.is_empty()).or(empty).map(|clue| (line, clue)));
            }
        }
        Ok(())
    }
}
