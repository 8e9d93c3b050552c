//! What stands above the edges: titles, a header, or the graph's sizes.

use std::borrow::Cow;

use super::GraphFormat;
use crate::format::Line;
use crate::format::entry::Entry;
use crate::format::fields::Fields;
use crate::format::names::is_heading;
use crate::model::{Phrase, Result, phrase};

/// Headings that say which way an edge goes.
const END_HEADINGS: [[&str; 2]; 3] = [["source", "target"], ["from", "to"], ["src", "dst"]];
/// Headers that could be an edge, though none of their cells is a usual heading by itself.
const USUAL_HEADERS: [[&str; 2]; 4] = [["u", "v"], ["v1", "v2"], ["node1", "node2"], ["node_1", "node_2"]];

/// What a line above the edges is.
enum Opening {
    Blank,
    Title,
    Header,
    Data,
}

/// The numbers of vertices that a line promises.
#[derive(Clone, Copy)]
pub struct Sizes<'a> {
    pub line: Line<'a>,
    pub sides: [usize; 2],
    /// Whether one number stands for both sides.
    pub is_single: bool,
}

#[derive(Default)]
pub struct Start<'a> {
    /// The cells of the header, if there is one.
    pub header_width: Option<usize>,
    /// Whether its first two headings are usual ones for names.
    pub names_the_ends: bool,
    /// Whether each line starts with the index that pandas and R add.
    pub has_index: bool,
    pub sizes: Option<Sizes<'a>>,
    /// The first line, if it was read as an edge or a vertex but could be the sizes.
    pub possible_sizes: Option<Sizes<'a>>,
    pub warnings: Vec<Phrase>,
}

/// Whether a cell is a weight, a time, or NetworkX's attributes, rather than a name.
pub fn is_value(cell: &str) -> bool {
    Entry::parse(cell) != Entry::Word || cell.starts_with(|symbol: char| symbol.is_ascii_digit() || symbol == '{')
}

pub fn is_number(cell: &str) -> bool {
    Entry::parse(cell).is_number()
}

impl<'a> Start<'a> {
    /// Takes from `lines` those that are not edges.
    pub fn read(
        fields: &Fields<'a>,
        lines: &mut (impl Iterator<Item = Line<'a>> + Clone),
        format: GraphFormat,
    ) -> Result<Self> {
        let mut start = Self::default();
        start.warnings.extend(fields.doubtful_comment());
        while let Some(line) = lines.clone().next() {
            let cells = fields.filled(line)?;
            let below = lines.clone().skip(1);
            let next = below.clone().next().map(|next| fields.filled(next)).transpose()?.unwrap_or_default();
            match start.classify(&cells, &next, format) {
                Opening::Blank => {}
                Opening::Title => {
                    start.warnings.push(phrase!("line {number} was skipped as a title", number = line.number))
                }
                Opening::Header => start.read_header(&cells, &next),
                Opening::Data if format.no_header => break,
                Opening::Data => {
                    start.read_sizes_or_warn(line, &cells, &next, below.count(), format)?;
                    if start.sizes.is_some() {
                        lines.next();
                    }
                    break;
                }
            }
            lines.next();
        }
        Ok(start)
    }

    fn classify(&self, cells: &[Cow<str>], next: &[Cow<str>], format: GraphFormat) -> Opening {
        let may_have_title = !(format.has_one_side() || format.sizes || format.no_header);
        let may_have_header = self.header_width.is_none() && !format.no_header;
        match cells {
            [] => Opening::Blank,
            [phrase] if may_have_title && phrase.contains(' ') => Opening::Title,
            _ if may_have_header && (format.header || is_header(cells, next)) => Opening::Header,
            _ => Opening::Data,
        }
    }

    fn read_header(&mut self, cells: &[Cow<str>], next: &[Cow<str>]) {
        self.header_width = Some(cells.len());
        self.has_index = next.len() > 2 && (cells[0].is_empty() || is_short_header(cells, next));
        let headings = &cells[usize::from(self.has_index && cells[0].is_empty())..];
        self.names_the_ends = headings.len() > 1 && headings[..2].iter().all(|cell| is_heading(cell));
        let place = |name: &str| headings.iter().position(|cell| cell.eq_ignore_ascii_case(name));
        for [from, to] in END_HEADINGS {
            if place(from).zip(place(to)).is_some_and(|places| places != (0, 1)) {
                self.warnings.push(phrase!("edges were read from {first:?} to {second:?}; if they go from {from:?} to {to:?}, put those columns first", first = headings[0], second = headings[1], from, to));
            }
        }
    }

    fn read_sizes_or_warn(
        &mut self,
        line: Line<'a>,
        cells: &[Cow<str>],
        next: &[Cow<str>],
        edges: usize,
        format: GraphFormat,
    ) -> Result<()> {
        let numbers: Option<Vec<usize>> =
            cells.iter().flat_map(|cell| cell.split_whitespace()).map(|cell| cell.parse().ok()).collect();
        let sizes = match numbers.as_deref() {
            Some(&[left, right, promised]) if promised == edges => {
                Some(Sizes { line, sides: [left, right], is_single: false })
            }
            Some(&[both, promised]) if promised == edges => Some(Sizes { line, sides: [both; 2], is_single: true }),
            Some(&[both]) if edges > 0 => Some(Sizes { line, sides: [both; 2], is_single: true }),
            _ => None,
        };
        // A lone number could be a vertex, whatever follows.
        let is_unlike_an_edge = cells.len() > 1 && cells.len() != next.len().max(2);
        if format.sizes || (sizes.is_some() && is_unlike_an_edge) {
            let fault =
                phrase!("--sizes needs the numbers of vertices and of edges here, and {edges} lines follow", edges);
            self.sizes = Some(sizes.ok_or_else(|| line.error(line.text, fault))?);
        } else if sizes.is_some() {
            self.possible_sizes = sizes;
        } else if self.header_width.is_none() && could_be_header(cells, next) {
            self.warnings.push(phrase!("line {number}, {text:?}, was read as an edge; if it is a header, use --header, and otherwise --no-header", number = line.number, text = line.text.trim()));
        } else if cells.len() == 1 && !format.has_one_side() {
            let number = line.number;
            self.warnings.push(phrase!("line {number} was read as a left vertex with no edge; if it is a title, use --header, and otherwise --no-header", number));
        }
        Ok(())
    }
}

/// Whether a line cannot be an edge like the next: it has words above values, or heads an index.
fn is_header(cells: &[Cow<str>], next: &[Cow<str>]) -> bool {
    let is_word = |cell: &str| !is_value(cell) && cell.contains(char::is_alphabetic);
    let names_a_value = cells.iter().zip(next).skip(2).any(|(cell, below)| is_word(cell) && is_value(below));
    next.len() > 2 && (names_a_value || (cells.len() > 2 && cells[0].is_empty()) || is_short_header(cells, next))
}

/// R leaves out the heading of its index, which starts at 1.
fn is_short_header(cells: &[Cow<str>], next: &[Cow<str>]) -> bool {
    cells.len() + 1 == next.len() && next[0] == "1" && !cells.iter().any(|cell| is_value(cell))
}

/// Whether a line has a heading, or has words above numbers or numbers above words.
fn could_be_header(cells: &[Cow<str>], next: &[Cow<str>]) -> bool {
    let differs = |(cell, below): (&Cow<str>, &Cow<str>)| is_number(cell) != is_number(below);
    let has_heading = cells.iter().take(2).any(|cell| is_heading(cell));
    let is_usual =
        USUAL_HEADERS.iter().any(|usual| usual.iter().zip(cells).all(|(usual, cell)| cell.eq_ignore_ascii_case(usual)));
    cells.len() > 1 && (has_heading || is_usual || cells.iter().zip(next).take(2).any(differs))
}
