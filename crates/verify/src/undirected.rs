//! Matchings, covers and independent sets of an undirected graph. Each is another's proof.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use crate::names::Names;
use crate::{Arithmetic, Check, Part, Rules, odd_sets, parts, require, wrong_proof, wrong_solution};
use qipan_model::{Answer, Graph, GraphGoal, Hand, Name, Number, Proof, Solution, Vertex, phrase};

pub struct Undirected<'a> {
    goal: GraphGoal,
    graph: &'a Graph,
    /// Every vertex is on both sides.
    names: Names<'a>,
}

impl<'a> Undirected<'a> {
    pub fn new(goal: GraphGoal, graph: &'a Graph) -> Self {
        Self {
            goal,
            graph,
            names: Names::new([graph.size(Hand::Left); 2], [graph.names(Hand::Left); 2], ["vertex"; 2]),
        }
    }

    fn describe(&self, (a, b): (u32, u32)) -> String {
        format!("{} - {}", self.graph.name(Hand::Left, a), self.graph.name(Hand::Left, b))
    }

    /// The pairs, which must be edges.
    fn edges(&self, pairs: &[(Name, Name)]) -> Check<Vec<(u32, u32)>> {
        let pairs = self.names.pairs(pairs)?;
        let mut missing: FxHashSet<(u32, u32)> = pairs.iter().copied().collect();
        for &(a, b) in self.graph.edges() {
            missing.remove(&(a, b));
            missing.remove(&(b, a));
        }
        missing
            .into_iter()
            .min()
            .map_or(Ok(pairs), |pair| Err(phrase!("there is no edge {edge}", edge = self.describe(pair))))
    }

    fn matching(&self, pairs: &[(Name, Name)]) -> Check<usize> {
        self.names.mark(Hand::Left, pairs.iter().flat_map(|(a, b)| [a, b]))?;
        Ok(self.edges(pairs)?.len())
    }

    fn edge_cover(&self, pairs: &[(Name, Name)]) -> Check<usize> {
        let touched: FxHashSet<u32> = self.edges(pairs)?.into_iter().flat_map(|(a, b)| [a, b]).collect();
        for vertex in 0..self.graph.size(Hand::Left) as u32 {
            require!(
                touched.contains(&vertex),
                phrase!("the solution misses {vertex}", vertex = self.names.describe(Hand::Left, vertex))
            );
        }
        Ok(pairs.len())
    }

    /// Checks that every edge has an end in the set (a cover), or else an end outside it.
    fn vertex_set(&self, vertices: &[Vertex], cover: bool) -> Check<usize> {
        let names = vertices.iter().map(|(Vertex::Plain(name) | Vertex::Sided { name, .. })| name);
        let inside = self.names.mark(Hand::Left, names)?;
        match self.graph.edges().iter().find(|&&(a, b)| inside[a as usize] != cover && inside[b as usize] != cover) {
            Some(&edge) if cover => Err(phrase!("the cover misses the edge {edge}", edge = self.describe(edge))),
            Some(&edge) => {
                Err(phrase!("the independent set has both ends of the edge {edge}", edge = self.describe(edge)))
            }
            None => Ok(vertices.len()),
        }
    }
}

impl Rules for Undirected<'_> {
    fn worth(&self, solution: &Solution) -> Check<Number> {
        match (self.goal, solution) {
            (GraphGoal::Match, Solution::Pairs(pairs)) => self.matching(pairs),
            (GraphGoal::EdgeCover, Solution::Pairs(pairs)) => self.edge_cover(pairs),
            (GraphGoal::Cover, Solution::Vertices(vertices)) => self.vertex_set(vertices, true),
            (GraphGoal::Independent, Solution::Vertices(vertices)) => self.vertex_set(vertices, false),
            _ => wrong_solution(),
        }
        .map(Number::from)
    }

    /// An edge is the same from either end.
    fn identity(&self, solution: &Solution) -> Check<BTreeSet<Part>> {
        Ok(parts(&match self.names.respelt(solution, false)? {
            Solution::Pairs(pairs) => {
                Solution::Pairs(pairs.into_iter().map(|(a, b)| if a <= b { (a, b) } else { (b, a) }).collect())
            }
            other => other,
        }))
    }

    fn limit(&self, answer: &Answer, _: Arithmetic) -> Check<Number> {
        match (self.goal, &answer.proof) {
            (GraphGoal::Match, Some(Proof::Cover { vertices, hall })) if hall.is_empty() => {
                self.vertex_set(vertices, true)
            }
            (GraphGoal::Match, Some(Proof::TutteBerge { vertices })) => {
                let edges = self.graph.edges().iter().map(|&(a, b)| (a as usize, b as usize));
                Ok(odd_sets::most_pairs(&self.names.mark(Hand::Left, vertices)?, edges))
            }
            (GraphGoal::EdgeCover, Some(Proof::Independent { vertices })) => self.vertex_set(vertices, false),
            (GraphGoal::Cover, Some(Proof::Matching { pairs })) => self.matching(pairs),
            (GraphGoal::Independent, Some(Proof::Matching { pairs })) => {
                self.matching(pairs).map(|size| self.graph.size(Hand::Left) - size)
            }
            _ => wrong_proof(),
        }
        .map(Number::from)
    }

    fn infeasible(&self, answer: &Answer) -> Check {
        let (GraphGoal::EdgeCover, Some(Proof::Hall(hall))) = (self.goal, &answer.proof) else { return wrong_proof() };
        require!(hall.neighbours.is_empty(), phrase!("only a vertex with no neighbour rules out an edge cover"));
        self.names.hall(hall, self.graph.edges().iter().flat_map(|&(a, b)| [(a, b), (b, a)]))
    }
}
