//! Matchings, covers and independent sets of a bipartite graph. Each is another's proof.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use crate::names::Names;
use crate::{Arithmetic, Check, Part, Rules, parts, require, wrong_proof, wrong_solution};
use qipan_model::{Answer, Graph, GraphGoal, Hand, Name, Number, Proof, Solution, Vertex, phrase};

pub struct Edges<'a> {
    pub graph: &'a Graph,
    pub names: Names<'a>,
}

impl<'a> Edges<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let names = Names::new(
            Hand::BOTH.map(|side| graph.size(side)),
            Hand::BOTH.map(|side| graph.names(side)),
            ["left vertex", "right vertex"],
        );
        Self { graph, names }
    }

    fn describe(&self, (left, right): (u32, u32)) -> String {
        format!("{} - {}", self.graph.name(Hand::Left, left), self.graph.name(Hand::Right, right))
    }

    pub fn all_exist(&self, pairs: &[(u32, u32)]) -> Check {
        let mut missing: FxHashSet<_> = pairs.iter().collect();
        for edge in self.graph.edges() {
            missing.remove(edge);
        }
        missing
            .into_iter()
            .min()
            .map_or(Ok(()), |&pair| Err(phrase!("there is no edge {edge}", edge = self.describe(pair))))
    }

    fn matching(&self, pairs: &[(Name, Name)]) -> Check<usize> {
        self.all_exist(&self.names.matching(pairs)?).map(|()| pairs.len())
    }

    fn edge_cover(&self, pairs: &[(Name, Name)]) -> Check<usize> {
        let pairs = self.names.pairs(pairs)?;
        self.all_exist(&pairs)?;
        for side in Hand::BOTH {
            let mut touched = vec![false; self.names.size(side)];
            for &(left, right) in &pairs {
                touched[[left, right][side as usize] as usize] = true;
            }
            if let Some(missed) = touched.iter().position(|touched| !touched) {
                return Err(phrase!("the solution misses {vertex}", vertex = self.names.describe(side, missed as u32)));
            }
        }
        Ok(pairs.len())
    }

    /// Checks that every edge has an end in the set (a cover), or else an end outside it.
    pub fn vertex_set(&self, vertices: &[Vertex], cover: bool) -> Check<usize> {
        require!(
            vertices.iter().all(|vertex| matches!(vertex, Vertex::Sided { .. })),
            phrase!("each vertex needs its side")
        );
        let [left, right] = Hand::BOTH.map(|wanted| {
            let on_side = |vertex| match vertex {
                &Vertex::Sided { side, ref name } if side == wanted => Some(name),
                _ => None,
            };
            self.names.mark(wanted, vertices.iter().filter_map(on_side))
        });
        let left = left?;
        let right = right?;
        match self.graph.edges().iter().find(|&&(l, r)| left[l as usize] != cover && right[r as usize] != cover) {
            Some(&edge) if cover => Err(phrase!("the cover misses the edge {edge}", edge = self.describe(edge))),
            Some(&edge) => {
                Err(phrase!("the independent set has both ends of the edge {edge}", edge = self.describe(edge)))
            }
            None => Ok(vertices.len()),
        }
    }
}

pub struct Bipartite<'a> {
    pub goal: GraphGoal,
    pub edges: Edges<'a>,
}

impl Rules for Bipartite<'_> {
    fn worth(&self, solution: &Solution) -> Check<Number> {
        match (self.goal, solution) {
            (GraphGoal::Match, Solution::Pairs(pairs)) => self.edges.matching(pairs),
            (GraphGoal::EdgeCover, Solution::Pairs(pairs)) => self.edges.edge_cover(pairs),
            (GraphGoal::Cover, Solution::Vertices(vertices)) => self.edges.vertex_set(vertices, true),
            (GraphGoal::Independent, Solution::Vertices(vertices)) => self.edges.vertex_set(vertices, false),
            _ => wrong_solution(),
        }
        .map(Number::from)
    }

    fn identity(&self, solution: &Solution) -> Check<BTreeSet<Part>> {
        Ok(parts(&self.edges.names.respelt(solution, true)?))
    }

    fn limit(&self, answer: &Answer, _: Arithmetic) -> Check<Number> {
        let Self { goal, edges } = self;
        match (goal, &answer.proof) {
            (GraphGoal::Match, Some(Proof::Cover { vertices, hall })) => {
                require!(hall.len() <= 2, phrase!("there is at most one Hall set for each side"));
                hall.iter().try_for_each(|hall| edges.names.hall(hall, edges.graph.edges().iter().copied()))?;
                edges.vertex_set(vertices, true)
            }
            (GraphGoal::EdgeCover, Some(Proof::Independent { vertices })) => edges.vertex_set(vertices, false),
            (GraphGoal::Cover, Some(Proof::Matching { pairs })) => edges.matching(pairs),
            (GraphGoal::Independent, Some(Proof::Matching { pairs })) => {
                edges.matching(pairs).map(|size| edges.names.size(Hand::Left) + edges.names.size(Hand::Right) - size)
            }
            _ => wrong_proof(),
        }
        .map(Number::from)
    }

    fn infeasible(&self, answer: &Answer) -> Check {
        let (GraphGoal::EdgeCover, Some(Proof::Hall(hall))) = (self.goal, &answer.proof) else { return wrong_proof() };
        require!(hall.neighbours.is_empty(), phrase!("only a vertex with no neighbour rules out an edge cover"));
        self.edges.names.hall(hall, self.edges.graph.edges().iter().copied())
    }
}
