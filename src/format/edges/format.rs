//! The user's say in how a graph is read.

use crate::model::{Error, Result, phrase};

/// How to read a graph.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct GraphFormat {
    /// Whether a name means the same vertex at either end of an edge.
    pub directed: bool,
    /// Whether that is so, and edges have no direction either.
    pub undirected: bool,
    /// Whether a name on both sides is known to be two vertices, so that it needs no warning.
    pub bipartite: bool,
    /// Whether the first line is a header to skip.
    pub header: bool,
    /// Whether the first line is known to be an edge, so that it needs no warning.
    pub no_header: bool,
    /// Whether the first line gives the numbers of vertices and edges, and the vertices are numbered.
    pub sizes: bool,
    /// The bytes that reading may take. Names need many times the room that they do in the file.
    pub memory: Option<u64>,
}

impl GraphFormat {
    pub(super) fn has_one_side(self) -> bool {
        self.directed || self.undirected
    }

    pub(super) fn validate(self) -> Result<()> {
        let fault = if self.directed && (self.undirected || self.bipartite) {
            phrase!("paths, chains and antichains need a directed graph, so --undirected and --bipartite do not apply")
        } else if self.undirected && self.bipartite {
            phrase!("give one of --undirected and --bipartite")
        } else if self.no_header && (self.header || self.sizes) {
            phrase!("--no-header says that the first line is an edge, so --header and --sizes do not apply")
        } else {
            return Ok(());
        };
        Err(Error::input(fault))
    }

    pub(super) fn refuse_first_line(self, name: &str) -> Result<()> {
        if self.header || self.sizes {
            return Err(Error::input(phrase!("this is {name}, so --header and --sizes do not apply", name)));
        }
        Ok(())
    }
}
