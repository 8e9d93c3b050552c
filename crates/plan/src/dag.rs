//! Paths, chains and antichains of a directed acyclic graph.

use crate::graph::{Bipartite, cycle_in_words};
use crate::{Plan, Planned, refuse_forced};
use qipan_graph::chains;
use qipan_graph::digraph;
use qipan_graph::matching::FREE;
use qipan_model::{
    Answer, Control, Error, Explanation, Graph, GraphGoal, Groups, Hand, Name, Options, Proof, Result, Solution,
    Vertex, counted, phrase,
};

pub(super) fn plan<'a>(goal: GraphGoal, graph: &'a Graph, options: &'a Options, control: &Control) -> Planned<'a> {
    control.reserve(memory(graph), phrase!("the graph"))?;
    let successors = Groups::gather(graph.size(Hand::Left), graph.edges().iter().copied());
    let order = digraph::topological_order(&successors).map_err(|cycle| {
        Error::input(phrase!("the graph has a cycle: {cycle}", cycle = cycle_in_words(graph, &cycle, " -> ")))
    })?;
    if goal == GraphGoal::Paths {
        return Ok(Box::new(Paths { graph, split: Bipartite::new(graph, options, control)?, options }));
    }
    options.algorithm.require(&[])?;
    refuse_forced(options, phrase!("chains or antichains"))?;
    Ok(Box::new(Chains { goal, graph, successors, order }))
}

fn memory(graph: &Graph) -> f64 {
    56.0 * graph.edges().len() as f64 + 256.0 * graph.size(Hand::Left) as f64
}

/// Follows `next` from every vertex that nothing leads to.
fn threads(graph: &Graph, next: &[u32]) -> Groups<Name> {
    let mut is_first = vec![true; next.len()];
    for &later in next.iter().filter(|&&later| later != FREE) {
        is_first[later as usize] = false;
    }
    let from = |first: u32| {
        let onward =
            std::iter::successors(Some(first), |&vertex| Some(next[vertex as usize]).filter(|&later| later != FREE));
        onward.map(|vertex| graph.name(Hand::Left, vertex))
    };
    (0..next.len() as u32).filter(|&vertex| is_first[vertex as usize]).map(from).collect()
}

struct Paths<'a> {
    graph: &'a Graph,
    split: Bipartite<'a>,
    options: &'a Options,
}

impl Plan for Paths<'_> {
    fn explain(&self, control: &Control) -> Result<Explanation> {
        self.split.explain(
            phrase!("each vertex splits into an exit and an entrance; each matched arc saves one path"),
            control,
        )
    }

    fn run(&self, control: &Control) -> Result<Answer> {
        let matching = self.split.matching(control)?;
        let vertices = self.graph.size(Hand::Left);
        let entrance = |&mate: &u32| if mate == FREE { FREE } else { mate - vertices as u32 };
        let paths = threads(self.graph, &matching.mate[..vertices].iter().map(entrance).collect::<Vec<_>>());
        let proof = Proof::Cover { vertices: self.split.cover(&matching, true), hall: Vec::new() };
        let mut answer = Answer::proved(paths.len(), Solution::Paths(paths), proof);
        if self.options.forced {
            self.split.add_matching_structure(&mut answer, &matching);
        }
        Ok(Answer { stats: matching.stats, ..answer })
    }
}

struct Chains<'a> {
    goal: GraphGoal,
    graph: &'a Graph,
    successors: Groups<u32>,
    order: Vec<u32>,
}

impl Plan for Chains<'_> {
    fn explain(&self, _: &Control) -> Result<Explanation> {
        let arcs = self.graph.edges().len();
        Ok(Explanation { memory: Some(memory(self.graph)), ..Explanation::default() }
            .fact(
                phrase!("Model"),
                phrase!("Dilworth's theorem as a flow that may pass through vertices, with no transitive closure"),
            )
            .fact(phrase!("Graph"), counted(self.order.len(), "vertex") + phrase!(", ") + counted(arcs, "arc"))
            .fact(phrase!("Method"), phrase!("maximum flow by push-relabel; O(V³) at worst"))
            .fact(
                phrase!("Time"),
                phrase!(
                    "about a microsecond for each arc, unless many chains share long paths, which only the run shows"
                ),
            ))
    }

    fn run(&self, control: &Control) -> Result<Answer> {
        let (next, antichain) = chains::decompose(&self.successors, &self.order, control)?;
        let paths = threads(self.graph, &next);
        let vertices: Vec<_> =
            antichain.iter().map(|&vertex| Vertex::Plain(self.graph.name(Hand::Left, vertex))).collect();
        Ok(match self.goal {
            GraphGoal::Chains => Answer::proved(paths.len(), Solution::Paths(paths), Proof::Independent { vertices }),
            _ => Answer::proved(vertices.len(), Solution::Vertices(vertices), Proof::Chains { paths }),
        })
    }
}
