//! What an answer chooses.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::{Cell, Groups, Name, Segment, Vertex};

/// The things chosen.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Solution {
    /// Where the pieces stand.
    Cells(Vec<Cell>),
    /// The open cells under each tile. A tile's [label](Groups::label) is the name of its shape.
    Tiles(Groups<Cell>),
    /// Covering lines.
    Lines(Vec<Segment>),
    /// Edges, or rows with their columns.
    Pairs(Vec<(Name, Name)>),
    /// Vertices.
    Vertices(Vec<Vertex>),
    /// Paths or chains.
    Paths(Groups<Name>),
    /// Options of an exact cover, counted from 0.
    Options(Vec<u32>),
    /// A colour for each open cell, row by row.
    Colours(Groups<Option<u8>>),
    /// The cells of each path on a board, in order. A tree is given as its steps, and as any cells that have none.
    Routes(Groups<Cell>),
    /// The cells of each loop, in order. The last steps back to the first.
    Loops(Groups<Cell>),
}

impl Solution {
    /// Where the pieces stand, if it is of that kind.
    pub fn cells(&self) -> Option<&[Cell]> {
        if let Self::Cells(cells) = self { Some(cells) } else { None }
    }

    /// The cells under each tile, if it is of that kind.
    pub fn tiles(&self) -> Option<&Groups<Cell>> {
        if let Self::Tiles(tiles) = self { Some(tiles) } else { None }
    }

    /// The covering lines, if it is of that kind.
    pub fn lines(&self) -> Option<&[Segment]> {
        if let Self::Lines(lines) = self { Some(lines) } else { None }
    }

    /// The edges, or the rows with their columns, if it is of that kind.
    pub fn pairs(&self) -> Option<&[(Name, Name)]> {
        if let Self::Pairs(pairs) = self { Some(pairs) } else { None }
    }

    /// The vertices, if it is of that kind.
    pub fn vertices(&self) -> Option<&[Vertex]> {
        if let Self::Vertices(vertices) = self { Some(vertices) } else { None }
    }

    /// The paths or chains, if it is of that kind.
    pub fn paths(&self) -> Option<&Groups<Name>> {
        if let Self::Paths(paths) = self { Some(paths) } else { None }
    }

    /// The options of an exact cover, if it is of that kind.
    pub fn options(&self) -> Option<&[u32]> {
        if let Self::Options(options) = self { Some(options) } else { None }
    }

    /// The colours, row by row, if it is of that kind.
    pub fn colours(&self) -> Option<&Groups<Option<u8>>> {
        if let Self::Colours(colours) = self { Some(colours) } else { None }
    }

    /// The cells of each path or loop on a board, if it is of that kind.
    pub fn routes(&self) -> Option<&Groups<Cell>> {
        if let Self::Routes(routes) | Self::Loops(routes) = self { Some(routes) } else { None }
    }

    /// The two cells of each step of its paths or loops.
    #[doc(hidden)]
    pub fn steps(&self) -> impl Iterator<Item = [Cell; 2]> {
        let is_closed = matches!(self, Self::Loops(_));
        self.routes().into_iter().flat_map(Groups::iter).flat_map(move |cells| {
            let following = cells.iter().skip(1).chain(cells.first().filter(|_| is_closed));
            cells.iter().zip(following).map(|(&from, &to)| [from, to])
        })
    }

    /// How many things are chosen.
    #[doc(hidden)]
    pub fn len(&self) -> usize {
        match self {
            Self::Cells(cells) => cells.len(),
            Self::Tiles(tiles) => tiles.len(),
            Self::Lines(lines) => lines.len(),
            Self::Pairs(pairs) => pairs.len(),
            Self::Vertices(vertices) => vertices.len(),
            Self::Paths(paths) => paths.len(),
            Self::Options(options) => options.len(),
            Self::Colours(rows) => rows.items().iter().flatten().count(),
            Self::Routes(routes) | Self::Loops(routes) => BTreeSet::from_iter(routes.items()).len(),
        }
    }
}
