//! Matchings, covers and independent sets of a bipartite graph.

use crate::blossoms::AnyGraph;
use crate::models::describe;
use crate::{Plan, Planned, add_structure};
use qipan_graph::digraph;
use qipan_graph::matching::{self, Bigraph, Lists, Matching, Role};
use qipan_graph::structure::{self, Usage};
use qipan_model::{
    Algorithm, Answer, Control, Error, Explanation, Graph, GraphGoal, Groups, HallSet, Hand, Name, Options, Phrase,
    Proof, Result, Solution, Vertex, phrase,
};

pub(super) fn plan<'a>(goal: GraphGoal, graph: &'a Graph, options: &'a Options, control: &Control) -> Planned<'a> {
    let may_have_odd_cycles = goal == GraphGoal::Match && !options.forced && options.algorithm == Algorithm::Auto;
    if graph.is_undirected() && may_have_odd_cycles {
        let neighbours = neighbours(graph, |(a, b)| a != b, control)?;
        if graph.edges().iter().any(|(a, b)| a == b) || digraph::two_colouring(&neighbours).is_err() {
            return Ok(Box::new(AnyGraph { graph, neighbours, options }));
        }
    }
    Ok(Box::new((goal, Bipartite::new(graph, options, control)?)))
}

/// A cycle as "a -> b -> a", cut short if it is long.
pub(super) fn cycle_in_words(graph: &Graph, cycle: &[u32], joint: &str) -> Phrase {
    const SHOWN: usize = 40;
    let name = |&vertex: &u32| Phrase::text(graph.name(Hand::Left, vertex));
    let rest = (cycle.len() > SHOWN).then(|| phrase!("({more} more)", more = cycle.len() - SHOWN));
    let names = cycle.iter().take(SHOWN).map(name).chain(rest).chain([name(&cycle[0])]);
    Phrase::joined(names, &Phrase::text(joint))
}

/// The edges that pass the test, from both ends.
fn neighbours(graph: &Graph, keep: fn(&(u32, u32)) -> bool, control: &Control) -> Result<Groups<u32>> {
    control.reserve(8.0 * graph.edges().len() as f64 + 16.0 * graph.size(Hand::Left) as f64, phrase!("the graph"))?;
    let both_ways = graph.edges().iter().copied().filter(keep).flat_map(|(a, b)| [(a, b), (b, a)]);
    Ok(Groups::gather(graph.size(Hand::Left), both_ways))
}

/// An undirected graph with its vertices split into two sides. They keep their numbers.
fn two_sided(graph: &Graph, control: &Control) -> Result<Lists> {
    let both_ways = graph.edges().iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
    let neighbours = neighbours(graph, |_| true, control)?;
    let is_right = digraph::two_colouring(&neighbours).map_err(|cycle| {
        Error::input(phrase!(
            "the graph is not bipartite: it has the odd cycle {cycle}",
            cycle = cycle_in_words(graph, &cycle, " - ")
        ))
    })?;
    drop(neighbours);
    let forward = Groups::gather(is_right.len(), both_ways.filter(|&(from, _)| !is_right[from as usize]));
    Ok(Lists::new(is_right.iter().map(|&right| if right { Role::Right } else { Role::Left }).collect(), forward))
}

/// A user's graph, with the left side numbered first unless it is undirected.
pub(super) struct Bipartite<'a> {
    graph: &'a Graph,
    lists: Lists,
    options: &'a Options,
}

impl<'a> Bipartite<'a> {
    pub fn new(graph: &'a Graph, options: &'a Options, control: &Control) -> Result<Self> {
        options.algorithm.require(&matching::ALGORITHMS)?;
        let [left, right] = Hand::BOTH.map(|side| graph.size(side));
        control.reserve(8.0 * graph.edges().len() as f64 + 64.0 * (left + right) as f64, phrase!("the graph"))?;
        let lists = match graph.is_undirected() {
            true => two_sided(graph, control)?,
            false => Lists::from_edges(left, right, graph.edges().iter().copied()),
        };
        control.check_after(graph.edges().len())?;
        Ok(Self { graph, lists, options })
    }

    pub fn matching(&self, control: &Control) -> Result<Matching> {
        matching::maximum(&self.lists, self.options.algorithm, control)
    }

    fn locate(&self, vertex: u32) -> (Hand, Name) {
        if self.graph.is_undirected() {
            return (Hand::Left, self.graph.name(Hand::Left, vertex));
        }
        let (side, index) = match vertex.checked_sub(self.graph.size(Hand::Left) as u32) {
            None => (Hand::Left, vertex),
            Some(index) => (Hand::Right, index),
        };
        (side, self.graph.name(side, index))
    }

    fn vertex(&self, vertex: u32) -> Vertex {
        let (side, name) = self.locate(vertex);
        if self.graph.is_undirected() { Vertex::Plain(name) } else { Vertex::Sided { side, name } }
    }

    fn pair(&self, (left, right): (u32, u32)) -> (Name, Name) {
        (self.locate(left).1, self.locate(right).1)
    }

    fn pairs(&self, matching: &Matching) -> Vec<(Name, Name)> {
        matching.pairs(&self.lists).map(|edge| self.pair(edge)).collect()
    }

    /// The vertices in a smallest cover, or those outside it.
    pub fn cover(&self, matching: &Matching, inside: bool) -> Vec<Vertex> {
        let marks = matching.cover(&self.lists).into_iter().zip(0..);
        marks.filter(|mark| mark.0 == inside).map(|(_, vertex)| self.vertex(vertex)).collect()
    }

    fn hall_set(&self, matching: &Matching, side: Hand) -> HallSet {
        let reached = matching.surplus(&self.lists, side.into());
        let names = |side: Hand| {
            self.lists
                .side(side.into())
                .filter(|&vertex| reached[vertex as usize])
                .map(|vertex| self.locate(vertex).1)
                .collect()
        };
        HallSet { side, vertices: names(side), neighbours: names(side.other()) }
    }

    pub fn add_matching_structure(&self, answer: &mut Answer, matching: &Matching) {
        self.add_edge_structure(answer, structure::edge_usage(&self.lists, matching, false));
    }

    fn add_edge_structure(&self, answer: &mut Answer, usage: impl Fn(u32, u32) -> Usage) {
        let mut edges: Vec<_> = self.lists.edges().collect();
        edges.sort_unstable();
        edges.dedup();
        add_structure(answer, edges.into_iter().map(|(l, r)| (self.pair((l, r)), usage(l, r))), Solution::Pairs);
    }

    pub fn explain(&self, model: Phrase, control: &Control) -> Result<Explanation> {
        let name = |vertex| Some(self.locate(vertex).1.to_string());
        describe(model, &self.lists, self.options.algorithm, control, name, |_| Vec::new())
    }

    fn most_edges(&self, matching: &Matching) -> Answer {
        let short =
            Hand::BOTH.into_iter().filter(|&side| matching.size < self.graph.size(side) && !self.graph.is_undirected());
        let (hall, (pairs, vertices)) = rayon::join(
            || short.map(|side| self.hall_set(matching, side)).collect(),
            || (self.pairs(matching), self.cover(matching, true)),
        );
        Answer::proved(matching.size, Solution::Pairs(pairs), Proof::Cover { vertices, hall })
    }

    fn edge_cover(&self, matching: &Matching) -> Answer {
        if let Some(lone) = (0..self.lists.roles().len() as u32).find(|&vertex| self.lists.list(vertex).is_empty()) {
            let (side, name) = self.locate(lone);
            return Answer::infeasible(HallSet { side, vertices: vec![name], neighbours: Vec::new() });
        }
        let edges: Vec<_> = matching.edge_cover(&self.lists).into_iter().map(|edge| self.pair(edge)).collect();
        let proof = Proof::Independent { vertices: self.cover(matching, false) };
        let mut answer = Answer::proved(edges.len(), Solution::Pairs(edges), proof);
        if self.options.forced {
            self.add_edge_structure(&mut answer, structure::edge_cover_usage(&self.lists, matching));
        }
        answer
    }

    /// A smallest cover, or the independent set outside it.
    fn vertex_set(&self, matching: &Matching, cover: bool) -> Answer {
        let vertices = self.cover(matching, cover);
        let mut answer = Answer::proved(
            vertices.len(),
            Solution::Vertices(vertices),
            Proof::Matching { pairs: self.pairs(matching) },
        );
        if self.options.forced {
            let usage = structure::vertex_usage(&self.lists, matching).into_iter().zip(0..);
            let usage =
                usage.map(|(usage, vertex)| (self.vertex(vertex), if cover { usage.opposite() } else { usage }));
            add_structure(&mut answer, usage, Solution::Vertices);
        }
        answer
    }
}

impl Plan for (GraphGoal, Bipartite<'_>) {
    fn explain(&self, control: &Control) -> Result<Explanation> {
        let model = match self.0 {
            GraphGoal::Match => phrase!("a largest matching, proved by a vertex cover of the same size"),
            GraphGoal::EdgeCover => phrase!("a largest matching, and one more edge for each vertex that it misses"),
            GraphGoal::Cover => phrase!("König's vertex cover, from a largest matching"),
            _ => phrase!("the vertices outside König's vertex cover, from a largest matching"),
        };
        self.1.explain(model, control)
    }

    fn run(&self, control: &Control) -> Result<Answer> {
        let (goal, graph) = self;
        let matching = graph.matching(control)?;
        let mut answer = match goal {
            GraphGoal::Match if graph.options.value_only => Answer::valued(matching.size),
            GraphGoal::Match => graph.most_edges(&matching),
            GraphGoal::EdgeCover => graph.edge_cover(&matching),
            _ => graph.vertex_set(&matching, *goal == GraphGoal::Cover),
        };
        if *goal == GraphGoal::Match && graph.options.forced {
            graph.add_matching_structure(&mut answer, &matching);
        }
        Ok(Answer { stats: matching.stats, ..answer })
    }
}
