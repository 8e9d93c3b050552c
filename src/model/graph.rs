//! Graphs, and the names of their vertices.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Error, GraphReading, Incidental, Resource, Result, phrase};

/// What a vertex, row or column is called.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Name {
    /// Its position, counted from 0, where the input gave no names. It prints counted from 1.
    Index(u32),
    /// The user's own name.
    Text(Arc<str>),
}

impl Name {
    /// Its position, if it has no text.
    pub fn index(&self) -> Option<u32> {
        if let Self::Index(index) = self { Some(*index) } else { None }
    }

    /// Its text, if it has one.
    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The name of `index` in a list that is empty if there are no names.
    pub(crate) fn among(names: &[Arc<str>], index: u32) -> Self {
        names.get(index as usize).map_or(Self::Index(index), |name| Self::Text(name.clone()))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Index(index) => (u64::from(*index) + 1).fmt(out),
            // A name must not be able to steer the terminal.
            Self::Text(text) if text.contains(char::is_control) => write!(out, "{text:?}"),
            Self::Text(text) => text.fmt(out),
        }
    }
}

/// A side of a bipartite graph. A matrix has its rows on the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Hand {
    /// Where edges start.
    Left,
    /// Where edges end.
    Right,
}

impl Hand {
    pub(crate) const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub(crate) fn other(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }

    pub(crate) fn word(self) -> &'static str {
        if self == Self::Left { "left" } else { "right" }
    }
}

/// A vertex in an answer.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Vertex {
    /// Of a directed graph.
    Plain(Name),
    /// Of a bipartite graph, where each side has its own names.
    Sided {
        /// Its side.
        side: Hand,
        /// Its name there.
        name: Name,
    },
}

impl fmt::Display for Vertex {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Plain(name) => name.fmt(out),
            Self::Sided { side, name } => write!(out, "{} {name}", side.word()),
        }
    }
}

/// Vertices of one side that have fewer neighbours than members, so cannot all be matched.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct HallSet {
    /// The side of `vertices`.
    pub side: Hand,
    /// The crowded vertices.
    pub vertices: Vec<Name>,
    /// All their neighbours.
    pub neighbours: Vec<Name>,
}

/// A bipartite graph or, with the same vertices on both sides, a directed or undirected one. Edges may repeat.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Graph {
    sizes: [u32; 2],
    edges: Vec<(u32, u32)>,
    names: [Vec<Arc<str>>; 2],
    is_undirected: bool,
    reading: Incidental<GraphReading>,
}

impl Graph {
    /// The most vertices on a side, and the most edges.
    pub const MAX_SIZE: usize = 500_000_000;

    /// A graph whose edges go from `0..left` to `0..right`.
    ///
    /// # Errors
    /// If an edge is out of range, or a size is past [`Graph::MAX_SIZE`].
    pub fn new(left: usize, right: usize, edges: Vec<(u32, u32)>) -> Result<Self> {
        if left.max(right).max(edges.len()) > Self::MAX_SIZE {
            return Err(Error::limit(phrase!(
                "a graph has at most {max_size} edges, and vertices a side",
                max_size = Self::MAX_SIZE
            ))
            .past(Resource::GraphSize, left.max(right).max(edges.len()) as f64, Self::MAX_SIZE as f64));
        }
        if let Some((from, to)) = edges.iter().find(|&&(from, to)| from as usize >= left || to as usize >= right) {
            return Err(Error::input(phrase!(
                "the edge ({from}, {to}) is outside {left} by {right} vertices",
                from,
                to,
                left,
                right
            )));
        }
        Ok(Self {
            sizes: [left as u32, right as u32],
            edges,
            names: Default::default(),
            is_undirected: false,
            reading: Incidental::default(),
        })
    }

    /// A graph on `0..vertices` whose edges have no direction. Its vertices are named as the left side.
    ///
    /// # Errors
    /// As [`Graph::new`].
    pub fn undirected(vertices: usize, edges: Vec<(u32, u32)>) -> Result<Self> {
        Ok(Self { is_undirected: true, ..Self::new(vertices, vertices, edges)? })
    }

    /// Names the vertices of one side.
    ///
    /// # Errors
    /// Unless there is one name for each vertex, and no name repeats.
    pub fn named(mut self, side: Hand, names: Vec<Arc<str>>) -> Result<Self> {
        check_names(&names, self.size(side))?;
        self.names[side as usize] = names;
        Ok(self)
    }

    pub(crate) fn read_as(self, reading: GraphReading) -> Self {
        Self { reading: Incidental(reading), ..self }
    }

    pub(crate) fn reading(&self) -> GraphReading {
        self.reading.0
    }

    /// Whether it was made by [`Graph::undirected`], or read as such.
    pub fn is_undirected(&self) -> bool {
        self.is_undirected
    }

    /// The number of vertices on one side.
    pub fn size(&self, side: Hand) -> usize {
        self.sizes[side as usize] as usize
    }

    /// The edges as they were given, each end numbered from 0 on its own side.
    pub fn edges(&self) -> &[(u32, u32)] {
        &self.edges
    }

    /// The names of one side's vertices, or none if they are only numbered.
    pub fn names(&self, side: Hand) -> &[Arc<str>] {
        &self.names[if self.is_undirected { 0 } else { side as usize }]
    }

    pub(crate) fn name(&self, side: Hand, index: u32) -> Name {
        Name::among(self.names(side), index)
    }
}

pub(super) fn check_names(names: &[Arc<str>], expected: usize) -> Result<()> {
    if names.len() != expected {
        return Err(Error::input(phrase!(
            "there are {names} names for {expected} things",
            names = names.len(),
            expected
        )));
    }
    let mut seen = rustc_hash::FxHashSet::default();
    match names.iter().find(|&name| !seen.insert(name)) {
        Some(name) => {
            Err(Error::input(phrase!("the label {name:?} appears twice, so the answer would be ambiguous", name)))
        }
        None => Ok(()),
    }
}
