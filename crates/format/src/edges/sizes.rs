//! A first line that gives the numbers of vertices and edges, as contests write it.

use super::GraphFormat;
use super::body::Body;
use qipan_model::text::Line;
use qipan_model::text::doubt::Doubt;
use qipan_model::text::sheet::Row;
use qipan_model::{Result, phrase};

/// Among so many edges, the first is seldom the largest at both ends by chance.
const TELLING_EDGES: usize = 5;

#[derive(Clone, Copy)]
pub struct Sizes<'s> {
    pub line: Line<'s>,
    pub sides: [usize; 2],
    /// Whether one number stands for both sides.
    pub is_single: bool,
}

/// Removes the first row if it is the sizes of the rest.
pub fn take<'s>(body: &mut Body<'s>, format: GraphFormat) -> Result<Option<Sizes<'s>>> {
    let (&first, edges) = body.rows.split_first().expect("a body has a row");
    let numbers = first.sizes().unwrap_or_default();
    let line = first.line();
    if let ([_, count], [.., last]) = (&numbers[..], edges)
        && *count == edges.len() - 1
        && last.cells().all(|cell| cell == "0")
        && !format.no_header
    {
        return Err(
            last.error(0, phrase!("this could end a contest's input; delete it, or use --no-header if it is an edge"))
        );
    }
    let both = |size| Some(Sizes { line, sides: [size; 2], is_single: true });
    let each = |left, right| Some(Sizes { line, sides: [left, right], is_single: false });
    let (sizes, counts_edges) = match numbers[..] {
        [left, right, count] if count == edges.len() => (each(left, right), true),
        [size, count] if count == edges.len() => (both(size), true),
        [left, right] if !format.has_one_side() => (each(left, right), false),
        [size] => (both(size), false),
        _ => (None, false),
    };
    let is_unlike_an_edge = numbers.len() > 1 && first.extent().end != body.usual.end && !format.adjacency;
    let is_certain = format.sizes || (counts_edges && is_unlike_an_edge && !edges.is_empty());
    if format.no_header || (format.header && !format.sizes) {
        return Ok(None);
    } else if is_certain {
        let fault = phrase!(
            "--sizes needs the numbers of vertices and of edges here, and {edges} lines follow",
            edges = edges.len()
        );
        let sizes = sizes.ok_or_else(|| line.error(line.text, fault))?;
        body.rows.remove(0);
        return Ok(Some(sizes));
    }

    let is_telling = counts_edges || numbers.len() == 1 || (edges.len() >= TELLING_EDGES && !falls(&body.rows));
    let could_be_sizes = sizes.is_some_and(|sizes| is_telling && edges.iter().all(|&edge| is_within(edge, sizes)));
    if could_be_sizes && !edges.is_empty() && !format.adjacency && !body.sheet.is_literal() {
        return Err(Doubt::about_rows(phrase!("the first line could be the sizes or data"), body.rows.iter().copied())
            .reading("--sizes", phrase!("it is the sizes"))
            .reading("--no-header", phrase!("it is data like the other lines"))
            .error());
    }
    Ok(None)
}

fn ends(edge: Row) -> [Option<usize>; 2] {
    [0, 1].map(|end| edge.cell(end).parse().ok())
}

fn is_within(edge: Row, sizes: Sizes) -> bool {
    let is_vertex = |(end, size): (Option<usize>, usize)| end.is_some_and(|end| end <= size && size > 0);
    ends(edge).into_iter().zip(sizes.sides).take(edge.len()).all(is_vertex)
}

/// Whether the edges are listed from the largest down.
fn falls(rows: &[Row]) -> bool {
    rows.iter().rev().map(|&edge| ends(edge)[0]).is_sorted()
}
