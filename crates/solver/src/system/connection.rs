//! Connectivity: a graph whose vertices and edges are switched on by variables, and the pattern that those must form.
//!
//! [`Connection::holds`] is the plain meaning, in near linear time. Sweeps and clause learning are checked against it.

use qipan_graph::digraph::Partition;
use serde::Serialize;

use super::System;

/// What the vertices and edges that are on must form.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Pattern {
    /// The vertices are in one piece, or there are none. Its edges have no variables.
    Connected,
    /// No edges close a loop. Its vertices have no variables, and nor have a tree's.
    Forest,
    /// A forest in one piece.
    Tree,
    /// Any number of loops, even none. In this and the rest, a vertex is on just if an edge at it is.
    Loops,
    Loop,
    /// One path, with any ends.
    Path,
    /// A path between each of these pairs of vertices, which are all different.
    Paths(Vec<[u32; 2]>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Link {
    pub ends: [u32; 2],
    /// It is on if this is 1 or, with no variable, if both its ends are on.
    pub variable: Option<u32>,
}

/// No variable switches two things, and no two edges have the same ends.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Connection {
    pub pattern: Pattern,
    /// The variable and the value with which each vertex is on. With none, it always is.
    pub vertices: Vec<Option<(u32, u32)>>,
    /// A variable decides each one: its own, or one of an end.
    pub edges: Vec<Link>,
}

/// What some values switch on.
pub struct Switched {
    pub is_on: Vec<bool>,
    /// Whether each edge is on.
    pub is_used: Vec<bool>,
    pub degrees: Vec<u32>,
    /// Each vertex's piece, and the number of pieces. A vertex that is off is a piece by itself.
    pub piece_of: Vec<u32>,
    pub pieces: usize,
}

impl Pattern {
    /// Whether it is made of paths or loops, so that no vertex has three edges.
    pub fn is_thin(&self) -> bool {
        !matches!(self, Self::Connected | Self::Forest | Self::Tree)
    }

    pub fn pairs(&self) -> &[[u32; 2]] {
        if let Self::Paths(pairs) = self { pairs } else { &[] }
    }
}

impl Connection {
    pub fn variables(&self) -> impl Iterator<Item = u32> {
        let of_vertices = self.vertices.iter().flatten().map(|&(variable, _)| variable);
        of_vertices.chain(self.edges.iter().filter_map(|edge| edge.variable))
    }

    pub(super) fn renumbered(&self, number: impl Fn(u32) -> u32) -> Self {
        let vertex = |switch: &Option<(u32, u32)>| switch.map(|(variable, value)| (number(variable), value));
        let edge = |edge: &Link| Link { variable: edge.variable.map(&number), ..*edge };
        Self {
            pattern: self.pattern.clone(),
            vertices: self.vertices.iter().map(vertex).collect(),
            edges: self.edges.iter().map(edge).collect(),
        }
    }

    pub fn switched(&self, value_of: impl Fn(u32) -> u32) -> Switched {
        let is_on = |switch: &Option<(u32, u32)>| switch.is_none_or(|(variable, value)| value_of(variable) == value);
        let is_on: Vec<bool> = self.vertices.iter().map(is_on).collect();
        let is_used = |edge: &Link| match edge.variable {
            Some(variable) => value_of(variable) == 1,
            None => edge.ends.iter().all(|&end| is_on[end as usize]),
        };
        let is_used: Vec<bool> = self.edges.iter().map(is_used).collect();
        let mut degrees = vec![0; is_on.len()];
        let mut partition = Partition::new(is_on.len());
        for (edge, _) in self.edges.iter().zip(&is_used).filter(|(_, is_used)| **is_used) {
            partition.join(edge.ends);
            for end in edge.ends {
                degrees[end as usize] += 1;
            }
        }
        let (piece_of, pieces) = partition.numbered();
        Switched { is_on, is_used, degrees, piece_of, pieces }
    }

    pub fn holds(&self, value_of: impl Fn(u32) -> u32) -> bool {
        let Switched { is_on, is_used, degrees, piece_of, pieces } = self.switched(value_of);
        let fits_degree = |(&is_on, &degree): (&bool, &u32)| degree <= 2 && is_on == (degree > 0);
        if self.pattern.is_thin() && !is_on.iter().zip(&degrees).all(fits_degree) {
            return false;
        }
        let vertices = is_on.iter().filter(|&&is_on| is_on).count();
        let pieces = pieces - (is_on.len() - vertices);
        let has_no_loop = is_used.iter().filter(|&&is_used| is_used).count() + pieces == vertices;
        let ends = degrees.iter().filter(|&&degree| degree == 1).count();
        match &self.pattern {
            Pattern::Connected => pieces <= 1,
            Pattern::Forest => has_no_loop,
            Pattern::Tree => has_no_loop && pieces <= 1,
            Pattern::Loops => ends == 0,
            Pattern::Loop => ends == 0 && pieces == 1,
            Pattern::Path => has_no_loop && pieces == 1,
            Pattern::Paths(pairs) => {
                let is_joined = |&[from, to]: &[u32; 2]| {
                    let [from, to] = [from as usize, to as usize];
                    degrees[from] == 1 && degrees[to] == 1 && piece_of[from] == piece_of[to]
                };
                pieces == pairs.len() && pairs.iter().all(is_joined)
            }
        }
    }

    /// The step at which an edge is known to be on or off, where `step_of` orders the variables.
    pub fn step_of_edge(&self, edge: &Link, step_of: impl Fn(u32) -> u32) -> u32 {
        let of_ends = edge.ends.iter().filter_map(|&end| self.vertices[end as usize]).map(|(variable, _)| variable);
        edge.variable.map_or_else(|| of_ends.map(&step_of).max().unwrap_or(0), &step_of)
    }

    /// The first and the last step that concern each vertex. One that no variable concerns gets the first of all.
    pub fn spans(&self, step_of: impl Fn(u32) -> u32) -> Vec<[u32; 2]> {
        let own_step = |switch: &Option<(u32, u32)>| switch.map(|(variable, _)| [step_of(variable); 2]);
        let mut spans: Vec<Option<[u32; 2]>> = self.vertices.iter().map(own_step).collect();
        for edge in &self.edges {
            let step = self.step_of_edge(edge, &step_of);
            for end in edge.ends {
                let [first, last] = spans[end as usize].unwrap_or([step; 2]);
                spans[end as usize] = Some([first.min(step), last.max(step)]);
            }
        }
        let first_of_all = self.variables().map(&step_of).min().unwrap_or(0);
        spans.into_iter().map(|span| span.unwrap_or([first_of_all; 2])).collect()
    }

    /// Roughly the base-2 logarithm of the factor by which a vertex on the frontier multiplies a sweep's states.
    pub fn bits_of_vertex(&self) -> f64 {
        match self.pattern {
            Pattern::Loops => 1.0,
            Pattern::Connected | Pattern::Loop | Pattern::Path | Pattern::Paths(_) => 1.5,
            Pattern::Forest | Pattern::Tree => 2.0,
        }
    }
}

impl System {
    /// Adds a connection. One that has no variable is settled at once.
    pub fn connect(&mut self, connection: Connection) {
        if connection.variables().next().is_some() {
            self.connections.push(connection);
        } else if !connection.holds(|_| 0) {
            self.nogoods.push([]);
        }
    }
}
