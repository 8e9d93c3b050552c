//! Graphs: edge lists and Matrix Market.
//!
//! A line of an edge list has two names, and perhaps values that are ignored. The first line is an
//! edge like the rest unless it cannot be one, or an option says otherwise.

mod first_line;
mod format;
mod list;

pub use format::GraphFormat;

use super::entry::Forbidding;
use super::fields::Fields;
use super::{Read, brackets, matrix_market};
use crate::model::{Graph, Result};
use first_line::Start;
use list::EdgeList;

/// Reads one edge a line, or Matrix Market. A lone name is a vertex with no edge.
///
/// # Errors
/// With the line and column, if a line is not an edge.
pub fn read_graph(text: &str, format: GraphFormat) -> Result<Read<Graph>> {
    format.validate()?;
    if matrix_market::has_banner(text) {
        format.refuse_first_line("Matrix Market")?;
        let any_value = Forbidding { missing: true, minus_infinity: true };
        return matrix_market::read(text, any_value)?.into_graph(format.undirected).map(Read::plain);
    }
    let text = brackets::unnested(text);
    let fields = Fields::new(&text);
    let mut lines = fields.lines();
    let start = Start::read(&fields, &mut lines, format)?;
    let mut list = EdgeList::new(&fields, start, format, text.len());
    for line in lines {
        list.add(line)?;
    }
    list.finish()
}
