//! Whether a name at both ends of edges is one vertex or two.

use super::GraphFormat;
use super::body::Body;
use super::columns::Layout;
use super::list::EdgeList;
use super::sizes::Sizes;
use qipan_model::text::doubt::Doubt;
use qipan_model::text::names;
use qipan_model::text::notation::is_attributes;
use qipan_model::text::sheet::Sheet;
use qipan_model::{Result, phrase};

/// Adds the kind of graph that an opening comment states, as KONECT and SNAP write it. An option overrules that.
pub fn as_stated(sheet: &Sheet, format: GraphFormat) -> Result<GraphFormat> {
    if format.undirected || format.bipartite || format.comments == Some(false) {
        return Ok(format);
    }
    for line in sheet.rows().take_while(|row| row.is_comment()).map(|row| row.line()) {
        let comment = line.text.trim_start_matches(['#', '%', '/', ' ']).to_lowercase();
        let words: Vec<&str> = comment.split([' ', '\t', ':', ',']).take(2).collect();
        let stated = match words[..] {
            ["sym", ..] | ["undirected", "graph"] => GraphFormat { undirected: true, ..format },
            ["bip", ..] | ["bipartite", "graph"] if !format.directed => GraphFormat { bipartite: true, ..format },
            _ => continue,
        };
        if format.directed {
            let fault = phrase!("this graph is undirected, and paths, chains and antichains need a directed one");
            return Err(line.error(line.text, fault));
        }
        return Ok(stated);
    }
    Ok(format)
}

/// Whether a list that was read with two sides has only one.
pub fn has_one(list: &EdgeList, body: &Body, sizes: Option<Sizes>, format: GraphFormat) -> Result<bool> {
    if format.has_one_side() || format.bipartite {
        return Ok(false);
    }
    let [left, right] = &list.sides;
    // A graph with one side seldom starts with a loop, and two sides that are numbered alike often do.
    let starts_with_loop =
        list.edges.first().is_some_and(|&(from, to)| left.list[from as usize] == right.list[to as usize]);
    let is_from_networkx = body.rows.first().and_then(|row| row.filled().next_back()).is_some_and(is_attributes);
    let doubt = match (sizes, left.shared_with(right)) {
        (None, None) | (Some(Sizes { is_single: false, .. }), _) => return Ok(false),
        _ if is_from_networkx => return Ok(true),
        _ if starts_with_loop => return Ok(false),
        (Some(sizes), _) => {
            Doubt::about_lines(phrase!("this counts the vertices: is there one side or two?"), [sizes.line])
        }
        (None, Some(name)) => {
            let [from, to] = match list.layout {
                Layout::Edges(ends) => ends,
                Layout::Neighbours(first) => [first, first + 1],
            };
            let uses = names::first_uses(&body.rows, [(from, name), (to, name)]);
            Doubt::about_rows(phrase!("{name:?} is at both ends of edges: is there one side or two?", name), uses)
        }
    };
    Err(doubt.one_side_or_two().error())
}
