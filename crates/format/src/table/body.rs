//! The table within a file: what is left without comments, titles and notes.

use rustc_hash::FxHashMap;

use super::CostFormat;
use super::layout::no_numbers;
use qipan_model::text::headings::{Style, is_heading, is_unnamed};
use qipan_model::text::notation::Kind;
use qipan_model::text::sheet::{Row, Sheet, data_rows, is_prose, is_punctuated};
use qipan_model::{Result, Skipped, phrase};

pub struct Body<'s> {
    pub sheet: &'s Sheet<'s>,
    /// There is at least one.
    pub rows: Vec<Row<'s>>,
    pub usual: UsualRow<'s>,
    pub skipped: Skipped,
}

impl<'s> Body<'s> {
    pub fn of(sheet: &'s Sheet<'s>, format: CostFormat) -> Result<Self> {
        let uncommented = sheet.rows().filter(|row| format.comments == Some(false) || !row.is_comment());
        let usual = UsualRow::among(uncommented, sheet).or_else(|| UsualRow::among(sheet.rows(), sheet));
        let usual = usual.ok_or_else(|| match sheet.rows().filter(|row| !row.is_blank()).last() {
            Some(row) => row.error(
                row.extent().end - 1,
                phrase!("no cell is a number; part the cells with commas, tabs or spaces"),
            ),
            None => no_numbers(),
        })?;

        let comments = format.comments.or(format.size.map(|_| true));
        let header =
            sheet.rows().find(|row| !row.is_blank()).filter(|&row| comments.is_none() && usual.is_headed_by(row));
        let below = sheet.rows().filter(|row| header.is_none_or(|header| row.line().number > header.line().number));
        let mut skipped = Skipped::default();
        let mut rows = Vec::from_iter(header);
        rows.extend(data_rows(below, comments, |row| usual.is_labelled() && usual.is_filled_like(row), &mut skipped)?);

        let is_kept =
            |row: Row| format.keep_empty == Some(true) && row.len() == usual.len() && row.filled().count() == 1;
        let notes = rows.iter().rev().take_while(|&&row| usual.is_note(row) && !is_kept(row)).count();
        rows.drain(rows.len() - notes..).for_each(|row| skipped.add_line(row.line().number));
        rows.drain(..usual.titles(&rows)).for_each(|row| skipped.add_line(row.line().number));
        if rows.is_empty() { Err(no_numbers()) } else { Ok(Self { sheet, rows, usual, skipped }) }
    }
}

fn count(row: Row, kind: Kind) -> usize {
    row.cells().filter(|cell| Kind::of(cell) == kind).count()
}

fn has_value(row: Row) -> bool {
    row.cells().rev().any(|cell| Kind::of(cell).is_value())
}

fn first_cell(row: Row<'_>) -> &str {
    row.filled().next().unwrap_or_default()
}

/// A row of costs with the commonest length. Titles and notes are told by how they differ from it.
#[derive(Clone, Copy)]
pub struct UsualRow<'s> {
    row: Row<'s>,
    is_spaced: bool,
}

impl<'s> UsualRow<'s> {
    fn among(rows: impl Iterator<Item = Row<'s>>, sheet: &Sheet) -> Option<Self> {
        let mut by_len: FxHashMap<usize, Vec<Row>> = FxHashMap::default();
        for row in rows.filter(|&row| has_value(row)) {
            by_len.entry(row.len()).or_default().push(row);
        }
        let is_numeric = |row: Row| count(row, Kind::Word) <= count(row, Kind::Number);
        let rank = |rows: &Vec<Row>| (rows.len(), is_numeric(rows[rows.len() / 2]), rows[0].len());
        let commonest = by_len.into_values().max_by_key(rank)?;
        // A header may have values too, and so may a note.
        let middle = commonest[commonest.len() / 2];
        let is_caption = commonest.len() == 2 && is_punctuated(first_cell(middle));
        Some(Self { row: if is_caption { commonest[0] } else { middle }, is_spaced: sheet.is_spaced() })
    }

    pub fn len(self) -> usize {
        self.row.len()
    }

    pub fn is_labelled(self) -> bool {
        Kind::of(first_cell(self.row)) == Kind::Word
    }

    fn value_columns(self) -> impl Iterator<Item = usize> + Clone {
        (0..self.len()).filter(move |&column| Kind::of(self.row.cell(column)).is_value())
    }

    /// Whether a row has values wherever this has them, or gaps among them.
    fn is_filled_like(self, row: Row) -> bool {
        let kinds = || self.value_columns().map(|column| Kind::of(row.cell(column)));
        row.len() == self.len() && kinds().all(|kind| kind != Kind::Word) && has_value(row)
    }

    fn is_full(self, row: Row) -> bool {
        row.len() == self.len() && self.value_columns().all(|column| Kind::of(row.cell(column)).is_value())
    }

    /// Whether a row has no numbers, and names most of the columns of values. R leaves out the corner.
    pub fn could_be_header(self, row: Row) -> bool {
        let Some(shift @ (0 | 1)) = self.len().checked_sub(row.len()) else { return false };
        let is_corner = |column: usize| column < shift || (column == 0 && row.cell(0).is_empty());
        let above = || self.value_columns().filter(|&column| !is_corner(column)).map(|column| row.cell(column - shift));
        let names = above().filter(|cell| !cell.is_empty()).count();
        let has_word = above().any(|cell| Kind::of(cell) == Kind::Word);
        has_word && 2 * names > above().count() && count(row, Kind::Number) == 0
    }

    /// Whether a line that starts as a comment is a header, as `#,wash,cook` and `# id,wash,cook` are.
    fn is_headed_by(self, row: Row) -> bool {
        let corner = row.cell(0).trim_start_matches(['#', '%']).trim();
        let is_corner = (corner.is_empty() && !self.is_spaced) || is_heading(corner);
        row.is_comment() && is_corner && row.len() == self.len() && self.could_be_header(row)
    }

    /// The text that would make a row a sentence.
    fn caption<'r>(self, row: Row<'r>) -> &'r str {
        if self.is_spaced { row.line().text } else { first_cell(row) }
    }

    /// Whether a spaced line is written as a sentence is, and not as headings are: `Cost matrix`.
    pub fn is_sentence(self, row: Row) -> bool {
        let styles = [0, 1].map(|column| Style::of(row.cell(column)));
        is_punctuated(self.caption(row)) || (self.is_spaced && styles == [Style::Capitalised, Style::LowerCase])
    }

    /// How many of the first rows are titles.
    fn titles(self, rows: &[Row]) -> usize {
        let opening = rows.iter().take_while(|&&row| !self.is_full(row)).count();
        let header = rows[..opening].iter().rposition(|&row| self.could_be_header(row));
        let is_title = |&(at, two): &(usize, &[Row])| {
            self.is_title(two[0], header.is_some_and(|header| at < header), two[1].follows_gap())
        };
        rows.windows(2).enumerate().take_while(is_title).count()
    }

    fn is_title(self, row: Row, is_above_header: bool, is_above_gap: bool) -> bool {
        let fits = row.len() == self.len();
        let has_words = row.cells().any(|cell| Kind::of(cell) == Kind::Word && cell.contains(char::is_alphabetic));
        let has_corner = is_unnamed(first_cell(row));
        if !has_words || has_corner || row.is_ruled() || self.is_full(row) {
            false
        } else if self.could_be_header(row) {
            // As wide as a header, as `Weekly chores` may be: a title only if a likelier header follows.
            is_above_header && (is_above_gap || !fits || self.is_sentence(row))
        } else if !has_value(row) {
            // Words alone, such as `Chores,,`, could still be a label with no costs.
            !fits || !self.is_labelled() || is_above_header || is_above_gap || is_prose(self.caption(row))
        } else if fits {
            // Words and numbers in a row's shape, such as `Week:,12,`.
            is_punctuated(self.caption(row)) || (is_above_header && is_above_gap)
        } else {
            // Words and numbers of another length, such as `Week 12`.
            let is_worded = !self.is_labelled() && count(row, Kind::Word) >= count(row, Kind::Number);
            is_worded || is_above_header || is_above_gap || is_punctuated(self.caption(row))
        }
    }

    /// For a last row, such as `Source: survey,,` or a word after a blank line.
    fn is_note(self, row: Row) -> bool {
        let caption = self.caption(row);
        if self.is_full(row) || count(row, Kind::Word) == 0 {
            return false;
        }
        let ends_in_word = row.filled().next_back().is_some_and(|cell| Kind::of(cell) == Kind::Word);
        let is_sentence = self.is_spaced && ends_in_word && row.len() != self.len() && is_prose(caption);
        let is_lone_word = row.filled().count() == 1 && self.len() > 1 && !self.is_labelled();
        match has_value(row) {
            true => {
                is_punctuated(caption)
                    || (row.follows_gap() && row.filled().count() == 2 && self.len() > 3)
                    || (is_sentence && count(row, Kind::Word) > 2 * count(row, Kind::Number))
            }
            false => {
                row.follows_gap() || is_prose(caption) || (is_lone_word && caption.starts_with(char::is_alphabetic))
            }
        }
    }
}
