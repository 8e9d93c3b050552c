//! Explanations as text, and their graphs for Graphviz.

use crate::terminal::Panel;
use crate::{Printer, input, whole_listing};
use qipan_model::{
    Board, Error, Explanation, Hand, Phrase, Question, Result, Sketch, SketchEdge, bytes_in_words, counted, phrase,
    rounded, visible,
};

/// Each with its length in seconds, and the most of it that are written.
const UNITS: [(&str, f64, f64); 4] =
    [("second", 1.0, 120.0), ("minute", 60.0, 120.0), ("hour", 3600.0, 48.0), ("day", 86400.0, 730.0)];
const YEAR: f64 = 3.15e7;

fn roughly(bytes: f64) -> Phrase {
    // From there on, the words give only a lower bound.
    const PAST_ALL_UNITS: f64 = (1u64 << 60) as f64;
    let size = bytes_in_words(bytes);
    if bytes < PAST_ALL_UNITS { phrase!("about {bytes}", bytes = size) } else { size }
}

fn seconds_in_words(seconds: f64) -> Phrase {
    let time = match UNITS.into_iter().find(|(_, length, most)| seconds / length < *most) {
        _ if seconds < 1.0 => return phrase!("under a second"),
        Some((unit, length, _)) => counted(format!("{:.0}", (seconds / length).max(2.0)), unit),
        None => counted(format!("{:.0e}", seconds / YEAR), "year"),
    };
    phrase!("about {time} on one core", time)
}

fn headed((heading, fact): (Phrase, Phrase)) -> Phrase {
    phrase!("{heading}: {fact}", heading, fact)
}

impl Printer {
    /// The memory and the time to expect, on a line each, as far as they are known.
    pub fn estimates(&self, explanation: &Explanation) -> String {
        let memory = explanation.memory.map(|bytes| (phrase!("Memory"), roughly(bytes)));
        let time = explanation.seconds.map(|seconds| (phrase!("Time"), seconds_in_words(seconds)));
        self.lines(memory.into_iter().chain(time).map(headed))
    }

    /// The plan's facts and estimates and, for a small matching problem, its vertices and edges.
    pub fn explanation(&self, question: &Question, explanation: &Explanation) -> String {
        let mut facts: Vec<(Phrase, Phrase)> = explanation.phrases().collect();
        // The line on the input has said it.
        facts.retain(|fact| fact.0.pattern() != "Graph" || !matches!(question, Question::Graph(..)));
        facts.extend(explanation.parts.map(|parts| (phrase!("Parts"), phrase!("{parts}, which can run apart", parts))));
        let mut text = self.lines(input::lines(question).into_iter().chain(facts.into_iter().map(headed)));
        text += &self.estimates(explanation);
        let Some(sketch) = &explanation.sketch else { return text };
        if let Some(board) = question.board().filter(|board| self.fits(board)) {
            text += "\n";
            text += &self.panels(&vertex_panels(sketch, board));
        }
        text + "\n" + &self.lines([phrase!("Edges:")].into_iter().chain(edge_lines(sketch)))
    }
}

fn vertex_panels<'a>(sketch: &Sketch, board: &'a Board) -> Vec<Panel<'a>> {
    let panel = |title: Phrase, sides: &[Hand]| {
        let vertices = sketch.vertices.iter().zip(sketch.cells.iter()).filter(|(vertex, _)| sides.contains(&vertex.0));
        Panel::new(title, board).labelled(vertices.map(|(vertex, cells)| (vertex.1.clone(), cells)))
    };
    match sketch.has_segments() {
        true => vec![panel(phrase!("Left segments"), &[Hand::Left]), panel(phrase!("Right segments"), &[Hand::Right])],
        false => vec![panel(phrase!("Vertices"), &Hand::BOTH)],
    }
}

/// One for each left vertex.
fn edge_lines(sketch: &Sketch) -> impl Iterator<Item = Phrase> {
    let far_end = |edge: &SketchEdge| {
        let vertex = sketch.label(edge.right);
        let end = edge.cell.map_or(Phrase::text(vertex), |cell| phrase!("{vertex} at {cell}", vertex, cell));
        end + Phrase::text(edge.weight.map_or(String::new(), |weight| format!(" [{}]", rounded(weight))))
    };
    sketch.edges.chunk_by(|one, next| one.left == next.left).map(move |edges| {
        Phrase::text(format!("  {}: ", sketch.label(edges[0].left))) + whole_listing(edges.iter().map(far_end))
    })
}

pub(super) fn sketch_of(explanation: &Explanation) -> Result<&Sketch> {
    explanation.sketch.as_ref().ok_or_else(|| {
        Error::input(phrase!(
            "only a matching of at most 200 vertices and 500 edges, or a plain assignment of at most 60 rows and \
             columns in all, can be drawn as a graph"
        ))
    })
}

/// The graph in Graphviz's language, with a best matching in bold, and without weights its cover filled.
///
/// # Errors
/// Unless the explanation is of a small matching or assignment.
pub fn dot(explanation: &Explanation) -> Result<String> {
    let sketch = sketch_of(explanation)?;
    let matched = sketch.frames.last().map_or(&[][..], |last| &last.matched);
    let mut text = String::from("graph qipan {\n  rankdir=LR;\n");
    for ((side, label), vertex) in sketch.vertices.iter().zip(0..) {
        let label = dot_string(label);
        let fill = if sketch.cover.contains(&vertex) { ", style=filled" } else { "" };
        text += &format!("  v{vertex} [label={label}, shape={}{fill}];\n", ["ellipse", "box"][*side as usize]);
    }
    for &SketchEdge { left, right, cell, weight } in &sketch.edges {
        let width = if matched.contains(&(left, right)) { 3 } else { 1 };
        let label = dot_string(&cell.map(|cell| cell.to_string()).or(weight.map(rounded)).unwrap_or_default());
        text += &format!("  v{left} -- v{right} [label={label}, penwidth={width}];\n");
    }
    Ok(text + "}\n")
}

/// Graphviz reads both backslashes and HTML's entities in a label.
fn dot_string(text: &str) -> String {
    format!("\"{}\"", visible(text).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;"))
}
