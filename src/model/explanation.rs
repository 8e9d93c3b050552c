//! A plan, described without running it.

use super::{Cell, Groups, Hand};

/// How a question would be solved.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Explanation {
    /// Headed facts in words: the model, the sizes, the method, the cost.
    pub facts: Vec<(&'static str, String)>,
    /// The bytes of memory to expect, where they can be estimated.
    pub memory: Option<f64>,
    /// The seconds to expect on one core, to within a small factor.
    pub seconds: Option<f64>,
    /// For a count: the number of independent parts.
    pub parts: Option<usize>,
    /// The graph of a small matching problem.
    pub sketch: Option<Sketch>,
}

impl Explanation {
    pub(crate) fn fact(mut self, heading: &'static str, text: impl Into<String>) -> Self {
        self.facts.push((heading, text.into()));
        self
    }

    /// The same graph with weights, which takes another method and some ten times the resources.
    pub(crate) fn weighted(mut self, method: &str) -> Self {
        self.facts.retain(|fact| fact.0 != "Method");
        self.sketch.iter_mut().for_each(|sketch| sketch.weighted = true);
        [&mut self.memory, &mut self.seconds].into_iter().flatten().for_each(|amount| *amount *= 10.0);
        self.fact("Method", method)
    }
}

/// A small bipartite graph, and how Kuhn's algorithm matches it. The [`draw`](crate::draw) module
/// shows it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sketch {
    /// Each vertex's side and label.
    pub(crate) vertices: Vec<(Hand, String)>,
    /// The open cells that each vertex stands for; empty where there is no board.
    pub(crate) cells: Groups<Cell>,
    /// From left to right, each with its cell where edges stand for cells.
    pub(crate) edges: Vec<(u32, u32, Option<Cell>)>,
    /// The augmenting paths in order, each from its free left vertex.
    pub(crate) paths: Groups<u32>,
    /// A smallest vertex cover.
    pub(crate) cover: Vec<u32>,
    /// Whether the question has weights, which the paths and the cover ignore.
    pub(crate) weighted: bool,
}

impl Sketch {
    /// The number of augmenting paths, which is the size of the matching.
    pub fn path_count(&self) -> usize {
        self.paths.len()
    }

    pub(crate) fn label(&self, vertex: u32) -> &str {
        &self.vertices[vertex as usize].1
    }

    /// Whether vertices stand for segments, and edges for cells.
    pub(crate) fn has_segments(&self) -> bool {
        self.edges.iter().any(|edge| edge.2.is_some())
    }

    /// The matching after so many paths.
    pub(crate) fn matched(&self, paths: usize) -> Vec<(u32, u32)> {
        let pairs = self.paths.iter().take(paths).flat_map(|path| path.chunks_exact(2)).map(|pair| (pair[0], pair[1]));
        pairs.collect::<std::collections::BTreeMap<_, _>>().into_iter().collect()
    }
}
