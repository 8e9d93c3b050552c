//! Whether the first line is a header or an edge.

use rustc_hash::FxHashMap;

use super::GraphFormat;
use super::body::Body;
use super::columns::{is_arrow, is_edge_attribute, named_ends};
use qipan_model::text::doubt::Doubt;
use qipan_model::text::headings::{Header, Style, is_heading, is_series, is_unnamed, share_a_stem, stands_apart};
use qipan_model::text::notation::{Kind, is_number};
use qipan_model::text::sheet::Row;
use qipan_model::{Result, phrase};

/// Among so many edges that all meet others, a first one that meets none is suspect.
const CONNECTED_EDGES: usize = 8;
/// Fewer do if the first is two capitalised words, as headings are.
const CONNECTED_EDGES_UNDER_CAPITALS: usize = 2;
/// So many rows show how a column's names are written.
const SAMPLE_ROWS: usize = 200;
/// So many columns show whether words stand above values.
const SAMPLE_COLUMNS: usize = 50;

/// Removes the first row if it is a header.
pub fn take<'s>(body: &mut Body<'s>, has_sizes: bool, format: GraphFormat) -> Result<Option<Header<'s>>> {
    let Some((&row, below)) = body.rows.split_first() else { return Ok(None) };
    let ends = format.columns.unwrap_or([body.usual.start, body.usual.start + 1]);
    let first = FirstRow { row, below, ends, is_spaced: body.sheet.is_spaced() };
    let is_edge = format.no_header || has_sizes || body.sheet.is_literal() || is_arrow(row.cell(1));
    if !format.header {
        if is_edge || (below.is_empty() && !first.names_the_ends()) || (format.adjacency && !row.is_ruled()) {
            return Ok(None);
        } else if !first.is_header() {
            return if first.could_be_header() { Err(doubt(body, row).error()) } else { Ok(None) };
        }
    }
    let header = Header { row, shift: first.lacks_corner().into() };
    if let Some(&again) = below.iter().find(|below| below.cells().eq(row.cells())) {
        return Err(again.error(0, phrase!("the header is repeated here; delete this line")));
    }
    body.rows.remove(0);
    Ok(Some(header))
}

fn doubt(body: &Body, first: Row) -> Doubt {
    let question = match first.filled().count() {
        1 => phrase!("the first line could be a title, a count or a vertex"),
        _ => phrase!("the first line could be a header or an edge"),
    };
    Doubt::about_rows(question, body.rows.iter().copied())
        .reading("--header", phrase!("it is to be skipped"))
        .reading("--no-header", phrase!("it is data like the other lines"))
}

struct FirstRow<'b, 's> {
    row: Row<'s>,
    below: &'b [Row<'s>],
    ends: [usize; 2],
    is_spaced: bool,
}

impl<'s> FirstRow<'_, 's> {
    fn names(&self) -> [&'s str; 2] {
        self.ends.map(|end| self.row.cell(end))
    }

    /// Its filled cells below the first row.
    fn column(&self, column: usize) -> impl Iterator<Item = &'s str> + Clone {
        self.below.iter().map(move |row| row.cell(column)).filter(|cell| !cell.is_empty())
    }

    fn has_cells(&self, column: usize) -> bool {
        self.column(column).next().is_some()
    }

    fn is_all(&self, column: usize, is_like: impl Fn(&str) -> bool) -> bool {
        self.has_cells(column) && self.column(column).all(is_like)
    }

    /// Whether one of its names is also an end of another edge.
    fn recurs(&self) -> bool {
        let names = self.names();
        let is_own = |name: &str| !name.is_empty() && names.contains(&name);
        let has_name = |row: &Row| self.ends.iter().any(|&end| is_own(row.cell(end)));
        self.below.iter().any(|row| has_name(row) && !row.cells().eq(self.row.cells()))
    }

    fn names_the_ends(&self) -> bool {
        named_ends(Header { row: self.row, shift: 0 }).is_some()
    }

    /// pandas numbers columns that have no names.
    fn counts_columns(&self) -> bool {
        self.row.len() > 1 && self.row.cells().zip(0..).all(|(cell, number)| cell.parse() == Ok(number))
    }

    /// Whether it has a mark that only a header has.
    fn is_header(&self) -> bool {
        let has_corner = self.row.len() > 2 && is_unnamed(self.row.cell(0)) && self.has_cells(0) && self.has_cells(2);
        let is_above_words = || self.ends.iter().any(|&end| self.is_all(end, |cell| !is_number(cell)));
        let is_unlike_the_rest = self.is_words_above_values() || (self.counts_columns() && is_above_words());
        let has_headings = (self.names_the_ends() || is_unlike_the_rest) && !self.recurs();
        self.row.is_ruled() || has_corner || self.lacks_corner() || has_headings
    }

    /// `u,v` above `1,7`, or `who,what,score` above `Ann,art,3`.
    fn is_words_above_values(&self) -> bool {
        let is_word = |cell: &str| Kind::of(cell) == Kind::Word && cell.starts_with(char::is_alphabetic);
        let heads_values = |(column, cell): (usize, &str)| match self.ends.contains(&column) {
            true => !cell.is_empty() && self.is_all(column, is_number),
            false => is_word(cell) && self.is_all(column, is_edge_attribute),
        };
        let is_words = self.row.filled().count() > 1 && !self.row.filled().any(is_number);
        is_words && self.row.cells().enumerate().take(SAMPLE_COLUMNS).any(heads_values)
    }

    /// R and a printed DataFrame leave out the heading of their index.
    fn lacks_corner(&self) -> bool {
        let is_one_short = !self.below.is_empty() && self.below.iter().all(|row| row.len() == self.row.len() + 1);
        let counts_from = |start: usize| self.below.iter().zip(start..).all(|(row, at)| row.cell(0).parse() == Ok(at));
        let is_quoted = || self.row.is_quoted(0) && self.below.iter().all(|row| row.is_quoted(0));
        let has_headings = self.row.len() > 1 && (!self.row.cells().any(is_number) || self.counts_columns());
        is_one_short && has_headings && (counts_from(0) || counts_from(1) || is_quoted())
    }

    fn could_be_header(&self) -> bool {
        if self.names()[1].is_empty() {
            return self.could_be_title();
        }
        self.could_be_pandas_numbers() || self.names_the_ends() || self.could_be_headings()
    }

    /// For a lone name. A number there is likely to count the cases or the edges.
    fn could_be_title(&self) -> bool {
        let [name, _] = self.names();
        let is_lone = |row: &Row| row.cell(self.ends[1]).is_empty();
        let is_like_a_vertex = match is_number(name) {
            true => self.below.iter().any(is_lone),
            false => self.recurs() || self.column(self.ends[0]).any(|other| share_a_stem(name, other)),
        };
        self.has_cells(self.ends[1]) && !is_like_a_vertex
    }

    /// `0,1` makes no difference if that edge comes again. Between spaces it is nearly always an edge.
    fn could_be_pandas_numbers(&self) -> bool {
        let is_from_a_program = !self.is_spaced || self.row.is_quoted(0) || self.row.len() > 2;
        self.counts_columns()
            && self.row.line().number == 1
            && is_from_a_program
            && self.below.iter().all(|row| row.len() == self.row.len() && [row.cell(0), row.cell(1)] != ["0", "1"])
    }

    fn could_be_headings(&self) -> bool {
        let names = self.names();
        if names.into_iter().any(is_number) || self.recurs() {
            return false;
        }
        let others = self.ends.map(|end| self.column(end).take(SAMPLE_ROWS).collect::<Vec<&str>>());
        let continues = [0, 1].map(|end| others[end].iter().any(|other| share_a_stem(names[end], other)));
        let has_heading_words = (0..2).any(|end| is_heading(names[end]) || stands_apart(names[end], &others[end]));
        let is_own_series = share_a_stem(names[0], names[1]) && !continues[0];
        let is_u_and_v = names == ["u", "v"] && !is_series(&[&names[..1], &others[0]].concat());
        let is_set_off = self.below[0].follows_gap() && !self.below[1..].iter().any(|row| row.follows_gap());
        if has_heading_words || is_own_series || is_u_and_v || (is_set_off && !continues[0]) {
            return true;
        } else if continues.contains(&true) {
            return false;
        }

        // Programs write headers, and use commas, tabs or quotes. People who type pairs seldom add a header.
        let styles = names.map(Style::of);
        if self.is_spaced && !self.row.is_quoted(0) {
            let needed =
                if styles == [Style::Capitalised; 2] { CONNECTED_EDGES_UNDER_CAPITALS } else { CONNECTED_EDGES };
            return self.below.len() >= needed && self.every_other_edge_meets_another();
        }
        // `Ann,drums` above `Bo,piano` follows its columns, which differ in style as headings seldom do.
        let follows_its_column = |end: usize| others[end].iter().all(|other| Style::of(other) == styles[end]);
        !(styles[0] != styles[1] && follows_its_column(0) && follows_its_column(1))
    }

    fn every_other_edge_meets_another(&self) -> bool {
        let mut uses = FxHashMap::<&str, usize>::default();
        for name in self.ends.iter().flat_map(|&end| self.column(end)) {
            *uses.entry(name).or_default() += 1;
        }
        self.below.iter().all(|row| self.ends.iter().any(|&end| uses.get(row.cell(end)) != Some(&1)))
    }
}
