//! Explanations as text, and their graphs for Graphviz.

use super::terminal::{self, Panel};
use super::{Style, input};
use crate::model::{Error, Explanation, Hand, Question, Result, Sketch, bytes_in_words, counted};

fn seconds_in_words(seconds: f64) -> String {
    let units = [(1.0, "seconds", 120.0), (60.0, "minutes", 120.0), (3600.0, "hours", 48.0), (86400.0, "days", 730.0)];
    match units.into_iter().find(|(unit, _, most)| seconds / unit < *most) {
        _ if seconds < 1.0 => "under a second".into(),
        Some((unit, name, _)) => format!("about {:.0} {name} on one core", (seconds / unit).max(2.0)),
        None => format!("about {:.0e} years on one core", seconds / 3.15e7),
    }
}

/// The plan's facts and estimates and, for a small matching problem, its vertices and edges.
pub fn explanation(question: &Question, explanation: &Explanation, style: Style) -> String {
    let mut facts = explanation.facts.clone();
    // The line on the input has said it.
    facts.retain(|fact| fact.0 != "Graph" || !matches!(question, Question::Graph(..)));
    facts.extend(explanation.parts.map(|parts| ("Parts", format!("{parts}, which can run apart"))));
    facts.extend(explanation.memory.map(|bytes| ("Memory", format!("about {}", bytes_in_words(bytes)))));
    facts.extend(explanation.seconds.map(|seconds| ("Time", seconds_in_words(seconds))));
    let mut text: String = input::lines(question).into_iter().map(|line| line + "\n").collect();
    text.extend(facts.iter().map(|(heading, fact)| format!("{heading}: {fact}\n")));
    let Some(sketch) = &explanation.sketch else { return text };
    if let Some(board) = question.board().filter(|board| terminal::fits(board)) {
        let labels = |side: Option<Hand>| {
            let vertices = sketch
                .vertices
                .iter()
                .zip(sketch.cells.iter())
                .filter(move |(vertex, _)| side.is_none_or(|side| vertex.0 == side));
            vertices.map(|(vertex, cells)| (vertex.1.clone(), cells))
        };
        let panels = match sketch.has_segments() {
            true => vec![
                Panel::new("Left segments", board).labelled(labels(Some(Hand::Left))),
                Panel::new("Right segments", board).labelled(labels(Some(Hand::Right))),
            ],
            false => vec![Panel::new("Vertices", board).labelled(labels(None))],
        };
        text += &format!("\n{}", terminal::render(&panels, style));
    }
    text += "\nEdges:\n";
    for edges in sketch.edges.chunk_by(|a, b| a.0 == b.0) {
        let ends = edges.iter().map(|&(_, to, cell)| {
            sketch.label(to).to_owned() + &cell.map_or(String::new(), |cell| format!(" at {cell}"))
        });
        text += &format!("  {}: {}\n", sketch.label(edges[0].0), ends.collect::<Vec<_>>().join(", "));
    }
    text
}

pub(super) fn sketch_of(explanation: &Explanation) -> Result<&Sketch> {
    explanation.sketch.as_ref().ok_or_else(|| {
        Error::input("only a matching problem of at most 200 vertices and 500 edges can be drawn as a graph")
    })
}

pub(super) fn walkable(explanation: &Explanation) -> Result<&Sketch> {
    Some(sketch_of(explanation)?)
        .filter(|sketch| !sketch.weighted)
        .ok_or_else(|| Error::input("the steps are those of a matching without weights"))
}

/// Each augmenting path in turn, and then the cover that proves the matching largest.
///
/// # Errors
/// Unless the explanation is of a small matching problem without weights.
pub fn steps(explanation: &Explanation) -> Result<String> {
    let sketch = walkable(explanation)?;
    let mut text =
        String::from("Each path alternates new edges (-) with matched ones (=). Swapping them adds one pair.\n");
    for (path, number) in sketch.paths.iter().zip(1..) {
        let joints = [""].into_iter().chain([" - ", " = "].into_iter().cycle());
        text += &format!(
            "  Path {number}: {}\n",
            joints.zip(path).flat_map(|(joint, &vertex)| [joint, sketch.label(vertex)]).collect::<String>()
        );
    }
    let pairs: Vec<String> = sketch
        .matched(sketch.paths.len())
        .iter()
        .map(|&(from, to)| format!("{} = {}", sketch.label(from), sketch.label(to)))
        .collect();
    let cover: Vec<&str> = sketch.cover.iter().map(|&vertex| sketch.label(vertex)).collect();
    text += &format!("No path is left. The matching has {}: {}\n", counted(pairs.len(), "pair"), pairs.join(", "));
    Ok(text
        + &format!("The cover has as many vertices and touches every edge, so none is larger: {}\n", cover.join(", ")))
}

/// The graph in Graphviz's language, with a largest matching in bold and its cover filled.
///
/// # Errors
/// Unless the explanation is of a small matching problem.
pub fn dot(explanation: &Explanation) -> Result<String> {
    let sketch = sketch_of(explanation)?;
    let matched = if sketch.weighted { Vec::new() } else { sketch.matched(sketch.paths.len()) };
    let mut text = String::from("graph qipan {\n  rankdir=LR;\n");
    for ((side, label), vertex) in sketch.vertices.iter().zip(0..) {
        let label = label.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
        let fill = if sketch.cover.contains(&vertex) && !sketch.weighted { ", style=filled" } else { "" };
        text += &format!("  v{vertex} [label=\"{label}\", shape={}{fill}];\n", ["ellipse", "box"][*side as usize]);
    }
    for &(from, to, cell) in &sketch.edges {
        let width = if matched.contains(&(from, to)) { 3 } else { 1 };
        text += &format!(
            "  v{from} -- v{to} [label=\"{}\", penwidth={width}];\n",
            cell.map_or(String::new(), |cell| cell.to_string())
        );
    }
    Ok(text + "}\n")
}
