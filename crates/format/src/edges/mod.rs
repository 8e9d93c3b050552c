//! Graphs: edge lists, adjacency lists, Matrix Market and DIMACS.
//!
//! A list is read in steps, and each raises a doubt if two readings remain. `body` drops comments, titles and notes,
//! `sizes` and `header` take a first line that is no edge, `columns` finds the two ends, and `list` reads the names.
//! Last, `sides` settles whether a name at both ends is one vertex or two.

mod body;
mod columns;
mod format;
mod header;
mod list;
mod sides;
mod sizes;

pub use format::GraphFormat;

use crate::{Read, dimacs, matrix_market};
use body::Body;
use list::EdgeList;
use qipan_model::text::entry::Forbidding;
use qipan_model::text::foreign;
use qipan_model::text::sheet::Sheet;
use qipan_model::{FirstLine, Graph, GraphReading, Result};

/// Reads one edge a line, Matrix Market or DIMACS. A lone name is a vertex with no edge.
///
/// # Errors
/// With the line and column, if a line is not an edge. With the option for each reading, if there are several.
pub fn read_graph(text: &str, format: GraphFormat) -> Result<Read<Graph>> {
    format.validate()?;
    let graph = if matrix_market::has_banner(text) {
        format.refuse_layout("Matrix Market")?;
        let any_value = Forbidding { missing: true, minus_infinity: true };
        matrix_market::read(text, any_value)?.into_graph(format.undirected)
    } else if dimacs::has_problem_line(text) {
        format.refuse_layout("DIMACS")?;
        dimacs::read_graph(text, format)
    } else {
        foreign::refuse(text)?;
        read_list(&Sheet::with_comments(text, format.comments)?, format)
    };
    graph.map(Read::plain)
}

fn read_list(sheet: &Sheet, format: GraphFormat) -> Result<Graph> {
    let format = sides::as_stated(sheet, format)?;
    let mut body = Body::of(sheet, format)?;
    let sizes = sizes::take(&mut body, format)?;
    let header = header::take(&mut body, sizes.is_some(), format)?;
    let layout = columns::find(&mut body, header, sizes.is_some(), format)?;
    let mut list = EdgeList::read(&body, layout, format)?;
    if sides::has_one(&list, &body, sizes, format)? {
        list = EdgeList::read(&body, layout, GraphFormat { undirected: true, ..format })?;
    }
    let first_line = match (sizes, header) {
        (Some(_), _) => FirstLine::Sizes,
        (_, Some(_)) => FirstLine::Header,
        _ => FirstLine::Edge,
    };
    Ok(list.into_graph(sizes)?.read_as(GraphReading { first_line, skipped: body.skipped }))
}
