//! The edges of a list, gathered line by line.

use std::borrow::Cow;

use super::GraphFormat;
use super::first_line::{Sizes, Start, is_number, is_value};
use crate::format::entry::Entry;
use crate::format::fields::Fields;
use crate::format::names::Names;
use crate::format::{Line, Read};
use crate::model::{Error, FirstLine, Graph, GraphReading, Hand, Phrase, Result, phrase};

/// A name's text, and its entries in the list and in the hash table, each with room to grow.
const BYTES_PER_NAME: usize = 160;
/// With more columns than this after the names and no header, a table is hardly an edge list.
const USUAL_VALUES: usize = 2;

pub struct EdgeList<'a, 'f> {
    fields: &'f Fields<'a>,
    start: Start<'a>,
    format: GraphFormat,
    file_len: usize,
    sides: [Names<'a>; 2],
    edges: Vec<(u32, u32)>,
    cells: Vec<Cow<'a, str>>,
    /// The cells after the names on the first edge's line, once there is one.
    further: Option<usize>,
    has_further_words: bool,
    has_attributes: bool,
    /// Whether every cell after the first of a line is 0 or 1.
    is_all_bits: bool,
    /// Whether a name is followed only by numbers, as in a row of a matrix.
    has_labelled_numbers: bool,
}

impl<'a, 'f> EdgeList<'a, 'f> {
    pub fn new(fields: &'f Fields<'a>, start: Start<'a>, format: GraphFormat, file_len: usize) -> Self {
        Self {
            fields,
            start,
            format,
            file_len,
            sides: Default::default(),
            edges: Vec::new(),
            cells: Vec::new(),
            further: None,
            has_further_words: false,
            has_attributes: false,
            is_all_bits: true,
            has_labelled_numbers: false,
        }
    }

    pub fn add(&mut self, line: Line<'a>) -> Result<()> {
        self.fields.split_filled(line, &mut self.cells)?;
        if self.start.has_index && !self.cells.is_empty() {
            self.cells.remove(0);
        }
        self.check_splitting(line)?;
        self.check_further(line)?;
        let mut ends = [None; 2];
        for (side, name) in self.cells.drain(..).take(2).enumerate().filter(|(_, name)| !name.is_empty()) {
            ends[side] = Some(self.sides[if self.format.has_one_side() { 0 } else { side }].number(name));
        }
        self.edges.extend(ends[0].zip(ends[1]));
        let names = self.sides[0].list.len() + self.sides[1].list.len();
        let bytes = self.file_len + BYTES_PER_NAME * names + 16 * self.edges.len();
        if self.format.memory.is_some_and(|budget| bytes as u64 > budget) {
            return Err(Error::limit(phrase!(
                "by line {number} the names fill the memory budget (--memory); numbered vertices in Matrix Market take far less",
                number = line.number
            )));
        }
        Ok(())
    }

    fn check_splitting(&self, line: Line) -> Result<()> {
        let is_delimited = self.fields.delimiter.is_some();
        if line.text.contains('"') {
            return Ok(());
        } else if is_delimited && line.text.contains(" # ") {
            let fault = phrase!(
                "this could start a comment or be part of a name; quote the name, or give the comment its own line"
            );
            return Err(line.error("#", fault));
        }
        let [name] = &self.cells[..] else { return Ok(()) };
        let is_spaced = is_delimited && name.split_whitespace().count() == 2 && !line.text.contains([',', ';', '\t']);
        if name.contains([',', ';', '\t']) || is_spaced {
            return Err(line
                .error(name, phrase!("this line is split differently from the others; if it is one name, quote it")));
        }
        Ok(())
    }

    /// Cells after the names may be anything under a header, and are otherwise as many on each line.
    fn check_further(&mut self, line: Line) -> Result<()> {
        let Some(further) = self.cells.get(2..) else { return Ok(()) };
        let usual = *self.further.get_or_insert(further.len());
        if usual == 0 && further.is_empty() {
            return Ok(());
        }
        let is_delimited = self.fields.delimiter.is_some();
        let has_words = !further.iter().all(|cell| is_value(cell));
        let is_headed = self.start.header_width.is_some_and(|headings| headings > 2 && self.cells.len() <= headings);
        if !is_headed && (further.len() != usual || (has_words && !is_delimited)) {
            let fault = phrase!(
                "an edge has two names, then the same values on every line. Quote names with spaces, give \
                         each edge its own line, and skip a header with --header"
            );
            return Err(match further.first() {
                Some(cell) => line.error(cell, fault),
                None => line.error_at_end(fault),
            });
        }
        self.has_further_words |= has_words;
        self.has_attributes |= further.last().is_some_and(|cell| cell.starts_with('{'));
        self.has_labelled_numbers |= !is_number(&self.cells[0]) && self.cells[1..].iter().all(|cell| is_number(cell));
        self.is_all_bits &= self.cells[1..].iter().all(|cell| matches!(Entry::parse(cell).whole(), Some(0 | 1)));
        Ok(())
    }

    pub fn finish(mut self) -> Result<Read<Graph>> {
        let further = self.further.unwrap_or(0);
        let mut warnings = std::mem::take(&mut self.start.warnings);
        if further > 0 && !(self.format.header || self.format.no_header || self.start.names_the_ends) {
            let is_unusual = self.start.header_width.is_none() && (self.has_further_words || further > USUAL_VALUES);
            if self.is_all_bits && self.start.sizes.is_none() {
                return Err(Error::input(phrase!(
                    "this looks like a matrix of 0s and 1s, not a list of edges; save it as Matrix Market, or list the edges"
                )));
            } else if is_unusual || self.has_labelled_numbers {
                warnings.push(phrase!("only the first two columns were read, as the ends of each edge; if that is meant, use --header or --no-header"));
            }
        }
        if let Some(sizes) = self.start.sizes {
            self.add_numbered(sizes)?;
        } else if let Some(sizes) = self.start.possible_sizes.filter(|&sizes| self.may_be_numbered(sizes)) {
            warnings.push(phrase!("line {number}, {text:?}, was read as part of the graph; if it gives the numbers of vertices and edges, use --sizes, and otherwise --no-header", number = sizes.line.number, text = sizes.line.text.trim()));
        }
        warnings.extend(self.shared_name().map(|name| {
            phrase!("{name:?} was read as two vertices, one on each side; if a name is one vertex, use --undirected, and otherwise --bipartite", name)
        }));
        warnings.extend(self.sides.iter().find_map(Names::lookalikes));

        let first_line = match (self.start.sizes, self.start.header_width) {
            (Some(_), _) => FirstLine::Sizes,
            (_, Some(_)) => FirstLine::Header,
            _ => FirstLine::Edge,
        };
        let reading = GraphReading { first_line, ignored_columns: further + usize::from(self.start.has_index) };
        let [left, right] = self.sides.map(|side| side.list);
        let right = if self.format.directed { left.clone() } else { right };
        let graph = match self.format.undirected {
            _ if left.is_empty() && right.is_empty() => return Err(Error::input(phrase!("the graph has no vertices"))),
            true => Graph::undirected(left.len(), self.edges)?,
            false => Graph::new(left.len(), right.len(), self.edges)?.named(Hand::Right, right)?,
        };
        Ok(Read::new(graph.named(Hand::Left, left)?.read_as(reading), warnings))
    }

    /// Whether all the vertices, but for those of the first line, are numbers within `sizes`.
    fn may_be_numbered(&self, sizes: Sizes) -> bool {
        let is_on_first_line =
            |name: &str| sizes.line.text.split(|symbol: char| !symbol.is_ascii_digit()).any(|own| own == name);
        self.sides.iter().zip(sizes.sides).all(|(side, size)| {
            side.list
                .iter()
                .all(|name| name.parse().is_ok_and(|number: usize| number <= size) || is_on_first_line(name))
        })
    }

    /// A name on both sides, where that is more likely one vertex than two. Two sides are often
    /// numbered alike, and an edge from a name to itself shows that they are apart.
    fn shared_name(&self) -> Option<&str> {
        let [left, right] = &self.sides;
        let has_one_numbering = self.has_attributes || self.start.sizes.is_some_and(|sizes| sizes.is_single);
        let is_suspect = |name: &str| has_one_numbering || !Entry::parse(name).is_number();
        let is_loop = |&(from, to): &(u32, u32)| left.list[from as usize] == right.list[to as usize];
        if self.format.has_one_side() || self.format.bipartite {
            return None;
        }
        let shared = left.list.iter().find(|name| is_suspect(name) && right.find(name).is_some())?;
        (!self.edges.iter().any(is_loop)).then_some(shared)
    }

    /// Adds the numbered vertices that the first line promises and no edge mentions.
    fn add_numbered(&mut self, sizes: Sizes) -> Result<()> {
        let fault = |message: Phrase| Err(sizes.line.error(sizes.line.text, message));
        if sizes.sides.iter().any(|&size| size > self.file_len.max(1 << 20)) {
            return fault(phrase!("this line of sizes promises far more vertices than the file mentions"));
        }
        let sides = &mut self.sides[..if self.format.has_one_side() { 1 } else { 2 }];
        let first = usize::from(sides.iter().all(|side| side.find("0").is_none()));
        for (side, size) in sides.iter_mut().zip(sizes.sides) {
            for number in first..first + size {
                side.number(number.to_string().into());
            }
            if side.list.len() != size {
                return fault(phrase!(
                    "this reads as the numbers of vertices and of edges, but the edges have other vertices"
                ));
            }
        }
        Ok(())
    }
}
