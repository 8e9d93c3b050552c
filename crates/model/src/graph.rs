//! Graphs, and the names of their vertices.

use std::sync::Arc;

use crate::{Error, GraphReading, Hand, Incidental, Name, Resource, Result, phrase};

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

    #[doc(hidden)]
    pub fn read_as(self, reading: GraphReading) -> Self {
        Self { reading: Incidental(reading), ..self }
    }

    #[doc(hidden)]
    pub fn reading(&self) -> GraphReading {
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

    #[doc(hidden)]
    pub fn name(&self, side: Hand, index: u32) -> Name {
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
