//! What stands above the edges: titles, a header, or the graph's sizes.

use std::borrow::Cow;

use super::GraphFormat;
use crate::format::Line;
use crate::format::entry::Entry;
use crate::format::fields::Fields;
use crate::format::names::is_heading;
use crate::model::Result;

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
    pub header: Option<usize>,
    /// Whether each line starts with the index that pandas and R add.
    pub has_index: bool,
    pub sizes: Option<Sizes<'a>>,
    /// The first line, if it was read as an edge or a vertex but could be the sizes.
    pub possible_sizes: Option<Sizes<'a>>,
    pub warnings: Vec<String>,
}

/// Whether a cell is a weight, a time, or NetworkX's attributes, rather than a name.
pub fn is_value(cell: &str) -> bool {
    Entry::parse(cell) != Entry::Word || cell.starts_with(|symbol: char| symbol.is_ascii_digit() || symbol == '{')
}

fn is_number(cell: &str) -> bool {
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
        let mut wants_header = format.header;
        while let Some(line) = lines.clone().next() {
            let cells = fields.filled(line)?;
            let below = lines.clone().skip(1);
            let next = below.clone().next().map(|next| fields.filled(next)).transpose()?.unwrap_or_default();
            if cells.is_empty() {
            } else if cells.len() == 1 && cells[0].contains(' ') && !format.directed && !format.sizes {
                start.warnings.push(format!("line {} was skipped as a title", line.number));
            } else if std::mem::take(&mut wants_header)
                || (start.header.is_none() && !format.no_header && is_header(&cells, &next))
            {
                start.header = Some(cells.len());
                start.has_index = next.len() > 2 && (cells[0].is_empty() || is_short_header(&cells, &next));
            } else {
                if !format.no_header {
                    start.weigh_first_edge(line, &cells, &next, below.count(), format)?;
                }
                if start.sizes.is_some() {
                    lines.next();
                }
                break;
            }
            lines.next();
        }
        Ok(start)
    }

    fn weigh_first_edge(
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
            let fault = format!("--sizes needs the numbers of vertices and of edges here, and {edges} lines follow");
            self.sizes = Some(sizes.ok_or_else(|| line.error(line.text, fault))?);
        } else if sizes.is_some() {
            self.possible_sizes = sizes;
        } else if self.header.is_none() && could_be_header(cells, next) {
            self.warnings.push(format!(
                "line {}, {:?}, was read as an edge; if it is a header, use --header, and otherwise --no-header",
                line.number,
                line.text.trim()
            ));
        } else if cells.len() == 1 && !format.has_one_side() {
            let number = line.number;
            self.warnings.push(format!("line {number} was read as a left vertex with no edge; if it is a title, use --header, and otherwise --no-header"));
        }
        Ok(())
    }
}

/// Whether a line cannot be an edge like the next: it has words above values, or heads an index.
fn is_header(cells: &[Cow<str>], next: &[Cow<str>]) -> bool {
    let names_a_value = cells.iter().zip(next).skip(2).any(|(cell, below)| !is_value(cell) && is_value(below));
    next.len() > 2 && (names_a_value || (cells.len() > 2 && cells[0].is_empty()) || is_short_header(cells, next))
}

/// R leaves out the heading of its index, which starts at 1.
fn is_short_header(cells: &[Cow<str>], next: &[Cow<str>]) -> bool {
    cells.len() + 1 == next.len() && next[0] == "1" && !cells.iter().any(|cell| is_value(cell))
}

/// Whether a line has a heading, or has words above numbers or numbers above words.
fn could_be_header(cells: &[Cow<str>], next: &[Cow<str>]) -> bool {
    let differs = |(cell, below): (&Cow<str>, &Cow<str>)| is_number(cell) != is_number(below);
    let has_heading = cells.iter().take(2).any(|cell| is_heading(cell, cell.len() == "node1".len()));
    let is_usual = cells.len() > 1 && [["u", "v"], ["V1", "V2"]].iter().any(|usual| cells[..2] == *usual);
    cells.len() > 1 && (has_heading || is_usual || cells.iter().zip(next).take(2).any(differs))
}
