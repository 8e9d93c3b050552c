//! The names of vertices, rows and columns.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::Phrase;
use crate::visible::is_hidden;

/// What a vertex, row or column is called.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(untagged)]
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
    #[doc(hidden)]
    pub fn among(names: &[Arc<str>], index: u32) -> Self {
        names.get(index as usize).map_or(Self::Index(index), |name| Self::Text(name.clone()))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Index(index) => crate::numbering::shown(*index).fmt(out),
            // A program that uses the library may print a name itself.
            Self::Text(text) if text.contains(is_hidden) => write!(out, "{text:?}"),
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
    #[doc(hidden)]
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    #[doc(hidden)]
    pub fn other(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }

    #[doc(hidden)]
    pub fn word(self) -> &'static str {
        if self == Self::Left { "left" } else { "right" }
    }
}

/// A vertex in an answer.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(untagged)]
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

impl Vertex {
    #[doc(hidden)]
    pub fn in_words(&self) -> Phrase {
        match self {
            Self::Plain(name) => Phrase::text(name),
            Self::Sided { side, name } => Phrase::noun(side.word()) + Phrase::text(format!(" {name}")),
        }
    }
}

impl fmt::Display for Vertex {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.in_words().english())
    }
}

/// Vertices of one side that have fewer neighbours than members, so cannot all be matched.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HallSet {
    /// The side of `vertices`.
    pub side: Hand,
    /// The crowded vertices.
    pub vertices: Vec<Name>,
    /// All their neighbours.
    pub neighbours: Vec<Name>,
}
