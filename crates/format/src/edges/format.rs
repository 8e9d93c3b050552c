//! The user's say in how a graph is read.

use qipan_model::{Error, Result, phrase};

/// How to read a graph. A file that could be read in two ways is refused until an option says which is meant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GraphFormat {
    /// Whether a name means the same vertex at either end of an edge.
    pub directed: bool,
    /// Whether that is so, and edges have no direction either.
    pub undirected: bool,
    /// Whether a name on both sides is two vertices.
    pub bipartite: bool,
    /// Whether the first line is a header to skip.
    pub header: bool,
    /// Whether the first line is an edge.
    pub no_header: bool,
    /// Whether the first line gives the numbers of vertices and edges, and the vertices are numbered.
    pub sizes: bool,
    /// The columns that hold an edge's two ends, counted from 0. All others are skipped.
    pub columns: Option<[usize; 2]>,
    /// Whether a line is a vertex and then all its neighbours.
    pub adjacency: bool,
    /// Whether lines that start with `#`, `%` or `//` are comments.
    pub comments: Option<bool>,
    /// Whether names that differ only in case or width are one name.
    pub ignore_case: Option<bool>,
    /// The bytes that reading may take. Names need many times the room that they do in the file.
    pub memory: Option<u64>,
}

impl GraphFormat {
    pub(crate) fn has_one_side(self) -> bool {
        self.directed || self.undirected
    }

    pub(super) fn validate(self) -> Result<()> {
        let fault = if self.directed && (self.undirected || self.bipartite) {
            phrase!("paths, chains and antichains need a directed graph, so --undirected and --bipartite do not apply")
        } else if self.undirected && self.bipartite {
            phrase!("give one of --undirected and --bipartite")
        } else if self.no_header && (self.header || self.sizes) {
            phrase!("--no-header says that the first line is an edge, so --header and --sizes do not apply")
        } else if self.columns.is_some_and(|[from, to]| from == to || self.adjacency) {
            phrase!("--columns needs two different columns, and does not go with --adjacency")
        } else {
            return Ok(());
        };
        Err(Error::input(fault))
    }

    /// For a format with a layout of its own.
    pub(super) fn refuse_layout(self, name: &str) -> Result<()> {
        if self.header || self.sizes || self.adjacency || self.columns.is_some() {
            let fault = phrase!("this is {name}, so an option on the layout of a table does not apply", name);
            return Err(Error::input(fault));
        }
        Ok(())
    }
}
