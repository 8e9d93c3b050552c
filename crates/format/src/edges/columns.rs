//! Which two columns are an edge's ends, and whether the others can be left out.

use super::GraphFormat;
use super::body::Body;
use qipan_model::text::doubt::Doubt;
use qipan_model::text::entry::Entry;
use qipan_model::text::headings::{Header, is_amount, is_heading, is_unnamed};
use qipan_model::text::names::count_distinct;
use qipan_model::text::notation::{Kind, bit, is_attributes};
use qipan_model::text::sheet::Row;
use qipan_model::{Error, Phrase, Result, counted, phrase};

/// Headings that say which way an edge goes.
const END_HEADINGS: [[&str; 2]; 3] = [["source", "target"], ["from", "to"], ["src", "dst"]];
/// A weight and a time. With more values and no header, a table is hardly an edge list.
const USUAL_VALUES: usize = 2;

/// So many further columns show what they all are.
const SAMPLE_COLUMNS: usize = 50;

#[derive(Clone, Copy)]
pub enum Layout {
    /// The columns of the two ends.
    Edges([usize; 2]),
    /// The column of a vertex. Its neighbours follow.
    Neighbours(usize),
}

pub fn is_arrow(cell: &str) -> bool {
    matches!(cell, "->" | "-->" | "=>" | "→" | "--" | "-")
}

/// Whether a cell is a weight, a time, or NetworkX's attributes, rather than a name.
pub fn is_edge_attribute(cell: &str) -> bool {
    let is_time = cell.starts_with(|first: char| first.is_ascii_digit()) && cell.contains(['-', ':', '/']);
    is_time || is_attributes(cell) || Kind::of(cell) == Kind::Number
}

/// The columns that are headed `source` and `target`, or the like.
pub fn named_ends(header: Header) -> Option<[usize; 2]> {
    let place = |name: &str| header.row.cells().position(|cell| cell.eq_ignore_ascii_case(name));
    END_HEADINGS.into_iter().find_map(|[from, to]| Some([place(from)? + header.shift, place(to)? + header.shift]))
}

pub fn find(body: &mut Body, header: Option<Header>, has_sizes: bool, format: GraphFormat) -> Result<Layout> {
    let width = header.map_or(0, |header| header.row.extent().end + header.shift).max(body.usual.end);
    let is_index = |&column: &usize| header.is_some_and(|header| is_unnamed(header.above(column)));
    let start = body.usual.start + (body.usual.start..width.saturating_sub(2)).take_while(is_index).count();
    if format.adjacency {
        return Ok(Layout::Neighbours(start));
    }
    if format.columns.is_none() && is_table_of_marks(body, header) {
        return Err(body.rows[0].error(0, not_a_list()));
    }
    let has_arrows = width > 2 && body.column(start + 1).all(is_arrow);
    let stated = format.columns.or_else(|| named_ends(header?));
    let ends = stated.unwrap_or([start, start + 1 + usize::from(has_arrows)]);
    if let Some(&column) = format.columns.iter().flatten().find(|&&column| column >= width) {
        return Err(Error::input(phrase!("the file has no column {column}", column = column + 1)));
    }
    let longest = body.rows.iter().map(|row| row.len()).max().unwrap_or(0);
    let further: Vec<usize> = (ends[1] + 1..width.min(longest).min(ends[1] + SAMPLE_COLUMNS))
        .filter(|&column| body.column(column).next().is_some())
        .collect();
    if format.columns.is_none() {
        refuse_ragged(body, header, ends, width)?;
    }
    if stated.is_none() && !further.is_empty() {
        Columns { body, header, ends, further: &further, has_sizes }.refuse_doubt()?;
    }
    body.skipped.columns = width.saturating_sub(body.usual.start + 2 + usize::from(has_arrows));
    Ok(Layout::Edges(ends))
}

/// A lone name is a vertex. Where cells are delimited, the last ones may be empty.
fn refuse_ragged(body: &Body, header: Option<Header>, ends: [usize; 2], width: usize) -> Result<()> {
    let may_be_short = header.is_some() && !body.sheet.is_spaced();
    let fits = |row: &&Row| match row.extent().end {
        end if end > width => false,
        end => end <= ends[0] + 1 || row.len() >= width || may_be_short,
    };
    let Some(&row) = body.rows.iter().find(|row| !fits(row)) else { return Ok(()) };
    let question = phrase!(
        "this row has {cells}, and the others have {expected}",
        cells = counted(row.len(), "cell"),
        expected = width
    );
    let mut doubt = Doubt::about_rows(question, [row]);
    if row.line().number == body.rows[0].line().number && header.is_none() {
        doubt = doubt.reading("--header", phrase!("it is to be skipped"));
    }
    Err(with_layouts(doubt).advice(phrase!("Put a name with spaces in quotes.")).error())
}

fn with_layouts(doubt: Doubt) -> Doubt {
    doubt
        .reading("--columns", phrase!("two columns are an edge's ends, and give their numbers"))
        .reading("--adjacency", phrase!("a line is a vertex and then its neighbours"))
}

/// Whether a headed table has a name on each row, and otherwise one mark or two, such as ticks or 0s and 1s.
fn is_table_of_marks(body: &Body, header: Option<Header>) -> bool {
    let marks = || body.rows.iter().flat_map(|row| row.cells().skip(body.usual.start + 1));
    let has_gaps = || marks().any(str::is_empty);
    let is_wide = header.is_some_and(|header| header.row.extent().end + header.shift > body.usual.start + 2);
    is_wide && has_gaps() && count_distinct(marks().filter(|mark| !mark.is_empty())) == 1
}

fn not_a_list() -> Phrase {
    phrase!(
        "this looks like a matrix with a mark or a 0 or 1 for each pair; save it as Matrix Market, or list the edges"
    )
}

/// A list with more columns than its ends.
struct Columns<'b, 's> {
    body: &'b Body<'s>,
    header: Option<Header<'s>>,
    ends: [usize; 2],
    further: &'b [usize],
    has_sizes: bool,
}

impl Columns<'_, '_> {
    fn refuse_doubt(&self) -> Result<()> {
        let lines = self.header.map(|header| header.row).into_iter().chain(self.body.rows.iter().copied());
        if self.has_sizes && self.are_all_numbers(self.further) {
            return Ok(());
        } else if self.is_bit_matrix() {
            return Err(with_layouts(Doubt::about_rows(not_a_list(), lines)).error());
        }
        let has_more_names = self.further.iter().any(|&column| self.could_be_names(column));
        if has_more_names || self.could_be_matrix() || self.could_be_split() {
            let question = phrase!("the columns after the first two could be vertices too, or change the edges");
            return Err(with_layouts(Doubt::about_rows(question, lines)).error());
        }
        Ok(())
    }

    fn are_all_numbers(&self, columns: &[usize]) -> bool {
        columns.iter().all(|&column| self.body.column(column).all(|cell| Kind::of(cell) == Kind::Number))
    }

    fn heading(&self, column: usize) -> &str {
        self.header.map_or("", |header| header.above(column))
    }

    fn is_bit_matrix(&self) -> bool {
        let has_bits = |&column: &usize| self.body.column(column).all(|cell| bit(cell).is_some());
        !is_amount(self.heading(self.further[0])) && self.further.iter().chain(&self.ends[1..]).all(has_bits)
    }

    fn could_be_names(&self, column: usize) -> bool {
        let cells = || self.body.column(column);
        if is_amount(self.heading(column)) {
            return false;
        } else if cells().all(|cell| bit(cell).is_some()) && cells().any(|cell| bit(cell) == Some(false)) {
            // It could say which lines are edges at all.
            return true;
        } else if 2 * cells().filter(|cell| is_edge_attribute(cell)).count() <= cells().count() {
            return true;
        }
        // Numbers are names only if the first column could be an index, or the vertices of an adjacency list.
        let largest =
            |column| self.body.column(column).try_fold(0, |most: u64, cell| Some(most.max(cell.parse().ok()?)));
        let (Some(own), Some(second)) = (largest(column), largest(self.ends[1])) else { return false };
        let is_first_distinct = count_distinct(self.body.column(self.ends[0])) == self.body.rows.len();
        let is_far_above = own / 1000 > second.max(largest(self.ends[0]).unwrap_or(0));
        column == self.further[0] && is_first_distinct && !is_far_above
    }

    /// Whether the columns after the first are numbers that could all be of one kind, as in a matrix.
    fn could_be_matrix(&self) -> bool {
        let [first, second] = self.ends;
        let is_headed_as_edges = is_heading(self.heading(second)) || is_amount(self.heading(self.further[0]));
        if is_headed_as_edges || !self.are_all_numbers(self.further) || !self.are_all_numbers(&[second]) {
            return false;
        }
        let has_fractions = self.body.column(second).any(|cell| Entry::parse(cell).whole().is_none());
        let is_square = self.body.rows.len() == 2 + self.further.len();
        let has_zero = |(row, column): (&Row, usize)| Entry::parse(row.cell(column)).whole() == Some(0);
        let has_zero_diagonal = is_square && self.body.rows.iter().zip(first..).all(has_zero);
        let has_labels = !self.are_all_numbers(&[first]) || (first > self.body.usual.start && is_square);
        has_fractions || has_zero_diagonal || has_labels || self.further.len() > USUAL_VALUES
    }

    /// Whether one name such as `Room 1` could have been split in two on every line.
    fn could_be_split(&self) -> bool {
        let second = || self.body.column(self.ends[1]);
        let is_one_word = count_distinct(second()) == 1 && second().all(|cell| Kind::of(cell) == Kind::Word);
        self.body.sheet.is_spaced() && self.body.rows.len() > 1 && is_one_word && self.are_all_numbers(self.further)
    }
}
