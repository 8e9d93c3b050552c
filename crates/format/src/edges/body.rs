//! The list within a file: what is left without comments, titles and notes.

use std::ops::Range;

use super::GraphFormat;
use qipan_model::text::headings::is_heading;
use qipan_model::text::notation::is_number;
use qipan_model::text::sheet::{Row, Sheet, data_rows, is_prose, is_punctuated};
use qipan_model::{Error, Phrase, Result, Skipped, phrase};

/// So many lines show what the usual one is like.
const SAMPLE_LINES: usize = 101;

pub const SPACES_AFTER_COLON: Phrase =
    phrase!("for lines such as a: b c, put only spaces between the names, and use --adjacency");

pub struct Body<'s> {
    pub sheet: &'s Sheet<'s>,
    pub rows: Vec<Row<'s>>,
    /// The filled columns of the usual edge.
    pub usual: Range<usize>,
    pub skipped: Skipped,
}

impl<'s> Body<'s> {
    /// It has at least one row.
    pub fn of(sheet: &'s Sheet<'s>, format: GraphFormat) -> Result<Self> {
        let uncommented = sheet.rows().filter(|row| format.comments == Some(false) || !row.is_comment());
        let mut sample: Vec<Row> = uncommented.filter(|row| row.filled().count() > 1).take(SAMPLE_LINES).collect();
        sample.sort_by_key(|row| row.extent().end);
        let usual = sample.get(sample.len().saturating_sub(1) / 2).copied();
        // With only two lines, the first may be a title, so take the second.
        let usual = if sample.len() == 2 { sample.iter().copied().max_by_key(|row| row.line().number) } else { usual };

        let mut skipped = Skipped::default();
        let usual_end = usual.map_or(2, |usual| usual.extent().end);
        let could_be_edge =
            |row: Row| row.extent().end == usual_end && usual.is_some_and(|usual| could_be_edge(row, usual));
        let rows = data_rows(sheet.rows(), format.comments, could_be_edge, &mut skipped)?;
        if rows.is_empty() {
            return Err(Error::input(phrase!("the graph has no vertices")));
        }
        let first_column = rows.iter().map(|row| row.extent().start).min().unwrap_or(0);
        let usual = usual.map_or(0, |_| first_column)..usual_end;
        let mut body = Self { sheet, rows, usual, skipped };
        if !format.adjacency {
            body.skip_captions(format)?;
        }
        Ok(body)
    }

    pub fn column(&self, column: usize) -> impl Iterator<Item = &'s str> + Clone {
        self.rows.iter().map(move |row| row.cell(column)).filter(|cell| !cell.is_empty())
    }

    fn skip_captions(&mut self, format: GraphFormat) -> Result<()> {
        let has_colon = |row: &Row| row.cell(0).ends_with(':') || row.cell(0).contains(": ") && !row.is_quoted(0);
        if self.rows.iter().all(has_colon) {
            return Err(self.rows[0].error(0, SPACES_AFTER_COLON));
        }
        let is_title = |two: &&[Row]| !format.no_header && self.is_caption(two[0], two[1].follows_gap());
        let titles = self.rows.windows(2).take_while(is_title).count();
        let below = self.rows[titles + 1..].iter().rev();
        let notes = below.take_while(|&&row| self.is_caption(row, row.follows_gap())).count();
        let end = self.rows.len() - notes;
        for row in self.rows[..titles].iter().chain(&self.rows[end..]) {
            self.skipped.add_line(row.line().number);
        }
        self.rows.truncate(end);
        self.rows.drain(..titles);
        Ok(())
    }

    /// Whether a line is words that cannot be an edge or a vertex. `is_apart` says that a blank line sets it off.
    fn is_caption(&self, row: Row, is_apart: bool) -> bool {
        let line = row.line().text;
        if !line.contains(char::is_alphabetic) || row.is_ruled() {
            false
        } else if self.sheet.is_spaced() {
            let is_longer = row.len() > self.usual.end;
            let is_sentence = is_punctuated(line) && !line.contains(['{', '"']) && row.len() != self.usual.end;
            is_sentence || (is_longer && is_apart && !line.contains('"'))
        } else {
            let text = row.filled().next().unwrap_or_default();
            row.filled().count() == 1 && ((is_prose(text) && !is_short_name(text)) || (is_apart && text.contains(' ')))
        }
    }
}

/// `Acme Inc.` ends as a sentence does.
fn is_short_name(text: &str) -> bool {
    text.ends_with('.') && text.split_whitespace().count() <= 2
}

/// Whether a line that starts as a comment could be an edge like the `usual` one, as `#red,a` could.
fn could_be_edge(row: Row, usual: Row) -> bool {
    let name = row.cell(0).trim_start_matches(['#', '%', '/']).trim();
    let has_same_kinds = (1..row.len()).all(|column| is_number(row.cell(column)) == is_number(usual.cell(column)));
    let heads_the_list = is_heading(name) && row.line().number == 1;
    let is_a_name = !name.is_empty() && !heads_the_list && !is_prose(name) && !is_number(usual.cell(0));
    is_a_name && has_same_kinds
}
