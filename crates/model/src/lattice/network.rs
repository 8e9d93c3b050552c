//! A graph as a board. Its edges are sorted into classes, in each of which a vertex has one edge out and one in
//! at most. A class is then a step like any other.

use std::sync::OnceLock;

use super::{Geometry, automorphisms, square};
use crate::{Error, Graph, Groups, Hand, Name, Result, Step, phrase};

pub const GEOMETRY: Geometry = Geometry {
    name: "graph",
    allows: |order, reversed| order == [0, 1, 2] && reversed == [false; 3],
    lines: &[],
    spans: |_, _| None,
    pieces: &[("wazir", false, &[[0, 1, 0]])],
    families: &[],
    is_uniform: false,
    takes_polyominoes: false,
    ..square::GEOMETRY
};

/// Each class takes two entries for each vertex.
const MAX_ENTRIES: usize = 1 << 26;

#[derive(Debug)]
pub struct Network {
    graph: Graph,
    /// Ascending, each once.
    neighbours: Groups<u32>,
    /// For each class and vertex, where its edges out and in lead.
    classes: Vec<Vec<[Option<u32>; 2]>>,
    automorphisms: OnceLock<Option<Vec<Vec<u32>>>>,
}

impl PartialEq for Network {
    fn eq(&self, other: &Self) -> bool {
        self.graph == other.graph
    }
}

impl Eq for Network {}

impl Network {
    pub(crate) fn new(graph: Graph) -> Result<Self> {
        if !graph.is_undirected() {
            return Err(Error::input(phrase!("a board needs an undirected graph")));
        } else if let Some(&(vertex, _)) = graph.edges().iter().find(|(from, to)| from == to) {
            let vertex = graph.name(Hand::Left, vertex);
            return Err(Error::input(phrase!(
                "{vertex} has an edge to itself, which a cell of a board cannot have",
                vertex
            )));
        }
        let vertices = graph.size(Hand::Left);
        let mut arcs: Vec<(u32, u32)> = graph.edges().iter().flat_map(|&(from, to)| [(from, to), (to, from)]).collect();
        arcs.sort_unstable();
        arcs.dedup();
        let mut classes = vec![vec![[None; 2]; vertices]];
        for &(one, other) in arcs.iter().filter(|(one, other)| one < other) {
            if classes.iter_mut().any(|class| add_edge(class, [one, other])) {
                continue;
            } else if classes.len() == usize::from(u8::MAX) || 2 * (classes.len() + 1) * vertices > MAX_ENTRIES {
                let vertex = graph.name(Hand::Left, one);
                return Err(Error::limit(phrase!("{vertex} has too many neighbours for a board of this size", vertex)));
            }
            add_edge(classes.push_mut(vec![[None; 2]; vertices]), [one, other]);
        }
        let neighbours = Groups::gather(vertices, arcs.into_iter());
        Ok(Self { graph, neighbours, classes, automorphisms: OnceLock::new() })
    }

    pub fn graph(&self) -> &Graph {
        &self.graph
    }

    pub fn neighbours(&self) -> &Groups<u32> {
        &self.neighbours
    }

    pub fn name(&self, vertex: u32) -> Name {
        self.graph.name(Hand::Left, vertex)
    }

    pub(crate) fn steps(&self) -> u8 {
        self.classes.len() as u8
    }

    /// Classes count from 1, and a negative one goes back.
    pub fn follow(&self, vertex: u32, step: Step) -> Option<u32> {
        match step {
            Step(0, 0) => Some(vertex),
            Step(0, class) => {
                self.classes.get(class.unsigned_abs() as usize - 1)?[vertex as usize][usize::from(class < 0)]
            }
            _ => None,
        }
    }

    /// The identity first.
    pub(super) fn automorphisms(&self) -> Result<&[Vec<u32>]> {
        let most = automorphisms::MOST;
        let too_many =
            || Error::limit(phrase!("the graph's symmetries are past {most}, or take too long to find", most));
        self.automorphisms.get_or_init(|| automorphisms::all(&self.neighbours)).as_deref().ok_or_else(too_many)
    }
}

/// In either direction. False if the class has room for neither.
fn add_edge(class: &mut [[Option<u32>; 2]], [one, other]: [u32; 2]) -> bool {
    let has_room = |&[from, to]: &[u32; 2]| class[from as usize][0].is_none() && class[to as usize][1].is_none();
    let Some([from, to]) = [[one, other], [other, one]].into_iter().find(has_room) else { return false };
    class[from as usize][0] = Some(to);
    class[to as usize][1] = Some(from);
    true
}
