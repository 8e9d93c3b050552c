//! Paths, chains and antichains.

use std::collections::BTreeSet;

use crate::graph::Edges;
use crate::reach::Reach;
use crate::{Arithmetic, Check, Part, Rules, parts, require, wrong_proof, wrong_solution};
use qipan_model::{Answer, Graph, GraphGoal, Groups, Hand, Name, Number, Proof, Solution, Vertex, phrase};

pub struct Dag<'a> {
    goal: GraphGoal,
    edges: Edges<'a>,
    successors: Groups<u32>,
    /// The length of the longest path into each vertex, which rises along every arc.
    depth: Vec<u32>,
}

impl<'a> Dag<'a> {
    pub fn new(goal: GraphGoal, graph: &'a Graph) -> Check<Self> {
        let successors = Groups::gather(graph.size(Hand::Left), graph.edges().iter().copied());
        let mut arcs_in = vec![0u32; successors.len()];
        let mut depth = vec![0; successors.len()];
        for &(_, to) in graph.edges() {
            arcs_in[to as usize] += 1;
        }
        let mut ready: Vec<usize> = (0..depth.len()).filter(|&vertex| arcs_in[vertex] == 0).collect();
        while let Some(from) = ready.pop() {
            for to in successors[from].iter().map(|&to| to as usize) {
                depth[to] = depth[to].max(depth[from] + 1);
                arcs_in[to] -= 1;
                ready.extend((arcs_in[to] == 0).then_some(to));
            }
        }
        require!(arcs_in.iter().all(|&arcs| arcs == 0), phrase!("the graph has a cycle"));
        Ok(Self { goal, edges: Edges::new(graph), successors, depth })
    }

    fn name(&self, vertex: u32) -> Name {
        self.edges.graph.name(Hand::Left, vertex)
    }

    /// Checks that the lists hold each vertex once, and returns their consecutive pairs.
    fn links(&self, lists: &Groups<Name>) -> Check<Vec<(u32, u32)>> {
        let names = &self.edges.names;
        require!(lists.iter().all(|list| !list.is_empty()), phrase!("a path is empty"));
        if let Some(missed) = names.mark(Hand::Left, lists.items())?.iter().position(|listed| !listed) {
            return Err(phrase!("no path has the vertex {vertex}", vertex = self.name(missed as u32)));
        }
        let link = |two: &[Name]| Ok((names.find(Hand::Left, &two[0])?, names.find(Hand::Left, &two[1])?));
        lists.iter().flat_map(|list| list.windows(2)).map(link).collect()
    }

    fn chains(&self, chains: &Groups<Name>) -> Check<usize> {
        match Reach::new(&self.successors, &self.depth).first_broken(&self.links(chains)?) {
            Some((from, to)) => Err(phrase!("{from} does not reach {to}", from = self.name(from), to = self.name(to))),
            None => Ok(chains.len()),
        }
    }

    fn antichain(&self, vertices: &[Vertex]) -> Check<usize> {
        let names = vertices.iter().map(|(Vertex::Plain(name) | Vertex::Sided { name, .. })| name);
        let members = self.edges.names.mark(Hand::Left, names)?;
        let mut pending: Vec<(u32, u32)> =
            (0..members.len() as u32).filter(|&v| members[v as usize]).map(|v| (v, v)).collect();
        let mut reached = vec![false; members.len()];
        while let Some((origin, at)) = pending.pop() {
            for &next in &self.successors[at as usize] {
                require!(
                    !members[next as usize],
                    phrase!("in the antichain, {from} reaches {to}", from = self.name(origin), to = self.name(next))
                );
                pending.extend((!std::mem::replace(&mut reached[next as usize], true)).then_some((origin, next)));
            }
        }
        Ok(vertices.len())
    }
}

impl Rules for Dag<'_> {
    fn worth(&self, solution: &Solution) -> Check<Number> {
        match (self.goal, solution) {
            (GraphGoal::Paths, Solution::Paths(paths)) => {
                self.edges.all_exist(&self.links(paths)?).map(|()| paths.len())
            }
            (GraphGoal::Chains, Solution::Paths(chains)) => self.chains(chains),
            (GraphGoal::Antichain, Solution::Vertices(vertices)) => self.antichain(vertices),
            _ => wrong_solution(),
        }
        .map(Number::from)
    }

    fn identity(&self, solution: &Solution) -> Check<BTreeSet<Part>> {
        Ok(parts(&self.edges.names.respelt(solution, false)?))
    }

    fn limit(&self, answer: &Answer, _: Arithmetic) -> Check<Number> {
        match (self.goal, &answer.proof) {
            (GraphGoal::Paths, Some(Proof::Cover { vertices, hall })) if hall.is_empty() => {
                self.edges.vertex_set(vertices, true).map(|size| self.depth.len().saturating_sub(size))
            }
            (GraphGoal::Paths | GraphGoal::Chains, Some(Proof::Independent { vertices })) => self.antichain(vertices),
            (GraphGoal::Antichain, Some(Proof::Chains { paths })) => self.chains(paths),
            _ => wrong_proof(),
        }
        .map(Number::from)
    }
}
