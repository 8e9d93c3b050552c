//! The names and the edges of a list.

use super::GraphFormat;
use super::body::{Body, SPACES_AFTER_COLON};
use super::columns::Layout;
use super::sizes::Sizes;
use qipan_model::text::names::{self, Names};
use qipan_model::text::notation::is_attributes;
use qipan_model::text::sheet::Row;
use qipan_model::{Error, Graph, Hand, Result, phrase};

/// A name's text, and its entries in the list and in the hash table, each with room to grow.
const BYTES_PER_NAME: usize = 160;

pub struct EdgeList<'s> {
    /// The second is empty if the graph has one side.
    pub sides: [Names<'s>; 2],
    pub edges: Vec<(u32, u32)>,
    pub layout: Layout,
    format: GraphFormat,
    is_spaced: bool,
}

impl<'s> EdgeList<'s> {
    pub fn read(body: &Body<'s>, layout: Layout, format: GraphFormat) -> Result<Self> {
        let sides = Hand::BOTH.map(|_| Names::new(format.ignore_case));
        let edges = Vec::with_capacity(body.rows.len());
        let mut list = Self { sides, edges, layout, format, is_spaced: body.sheet.is_spaced() };
        let held = body.sheet.bytes() + size_of::<Row>() * body.rows.capacity();
        let room = format.memory.map_or(usize::MAX, |budget| (budget as usize).saturating_sub(held));
        for &row in &body.rows {
            list.add(row)?;
            let names = list.sides[0].list.len() + list.sides[1].list.len();
            if BYTES_PER_NAME * names + size_of::<(u32, u32)>() * list.edges.capacity() > room {
                return Err(Error::limit(phrase!(
                    "by line {number} the names fill the memory budget (--memory); numbered vertices in Matrix Market take far less",
                    number = row.line().number
                )));
            }
        }
        list.sides.iter().try_for_each(|side| side.refuse_lookalikes(&body.rows))?;
        let is_joined = |row: &&Row| {
            row.cell(0).contains(|symbol: char| !symbol.is_alphanumeric() && symbol != '_') && !row.is_quoted(0)
        };
        match body.rows.iter().find(|row| list.edges.is_empty() && is_joined(row)) {
            Some(row) => Err(row.error(0, phrase!("no line has two names; put a space or a comma between them"))),
            None => Ok(list),
        }
    }

    fn add(&mut self, row: Row<'s>) -> Result<()> {
        let (from, neighbours) = match self.layout {
            Layout::Edges([from, to]) => (from, to..to + 1),
            Layout::Neighbours(from) => (from, from + 1..row.len()),
        };
        let from = self.vertex(row, from, Hand::Left)?;
        for column in neighbours {
            let to = self.vertex(row, column, Hand::Right)?;
            self.edges.extend(from.zip(to));
        }
        Ok(())
    }

    fn vertex(&mut self, row: Row<'s>, column: usize, side: Hand) -> Result<Option<u32>> {
        let name = match row.cell(column) {
            "" => return Ok(None),
            number if number.bytes().all(|byte| byte.is_ascii_digit()) => number,
            _ if row.is_quoted(column) => names::end(row, column)?,
            _ => self.unquoted_name(row, column)?,
        };
        Ok(Some(self.sides[if self.format.has_one_side() { 0 } else { side as usize }].number(name)))
    }

    /// Refuses what could be two names, or a name and a comment.
    fn unquoted_name(&self, row: Row<'s>, column: usize) -> Result<&'s str> {
        let name = names::end(row, column)?;
        let is_lone = row.len() == 1;
        let holds_two = name.contains([',', ';', '\t', '，', '、', '；', '：', '→'])
            || name.contains("->")
            || name.split_whitespace().count() == 2;
        if (is_lone && holds_two && !name.starts_with('(')) || (self.is_spaced && name.ends_with([',', ';'])) {
            let fault = phrase!("this line is split differently from the others; if it is one name, quote it");
            return Err(row.error(column, fault));
        } else if is_attributes(name) {
            return Err(
                row.error(column, phrase!("these attributes stand where a vertex should; list one edge a line"))
            );
        } else if name.contains(" # ") && self.format.comments != Some(false) {
            let fault = phrase!(
                "this could start a comment or be part of a name; quote the name, or give the comment its own line"
            );
            return Err(row.line().error("#", fault));
        }
        let heads_neighbours = matches!(self.layout, Layout::Neighbours(first) if first == column);
        if heads_neighbours && name.contains(": ") {
            return Err(row.error(column, SPACES_AFTER_COLON));
        }
        Ok(name.strip_suffix(':').filter(|_| heads_neighbours).unwrap_or(name))
    }

    pub fn into_graph(mut self, sizes: Option<Sizes>) -> Result<Graph> {
        if let Some(sizes) = sizes {
            let sides = if self.format.has_one_side() { 1 } else { 2 };
            names::complete(&mut self.sides[..sides], sizes.sides, sizes.line)?;
        }
        let [left, right] = self.sides.map(|side| side.list);
        let right = if self.format.directed { left.clone() } else { right };
        let graph = match self.format.undirected {
            _ if left.is_empty() && right.is_empty() => return Err(Error::input(phrase!("the graph has no vertices"))),
            true => Graph::undirected(left.len(), self.edges)?,
            false => Graph::new(left.len(), right.len(), self.edges)?.named(Hand::Right, right)?,
        };
        graph.named(Hand::Left, left)
    }
}
