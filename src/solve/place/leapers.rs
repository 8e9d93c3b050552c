//! Knights and other two-sided leapers: a placement is what a vertex cover leaves out.

use crate::engine::flow;
use crate::engine::matching::{Bigraph, FREE, Role};
use crate::engine::structure::{self, Usage};
use crate::model::{Answer, Cell, Control, Explanation, Options, Proof, Result, Solution, phrase};
use crate::solve::models::{Conflicts, Weights};
use crate::solve::{Plan, add_structure};

pub struct Leapers<'a> {
    pub conflicts: Conflicts,
    pub weights: Weights<'a>,
    pub options: &'a Options,
}

impl Plan for Leapers<'_> {
    fn explain(&self, control: &Control) -> Result<Explanation> {
        let model = phrase!(
            "open cells are vertices on two sides, and attacks are edges; a placement is what a vertex cover leaves"
        );
        let explanation = self.conflicts.explain(model, self.options.algorithm, control)?;
        Ok(if self.weights.is_given() {
            explanation.weighted(phrase!("minimum cut by push-relabel"))
        } else {
            explanation
        })
    }

    fn run(&self, control: &Control) -> Result<Answer> {
        if self.weights.is_given() { self.heaviest(control) } else { self.most(control) }
    }
}

impl Leapers<'_> {
    fn most(&self, control: &Control) -> Result<Answer> {
        let graph = &self.conflicts;
        let matching = graph.matching(self.options.algorithm, control)?;
        let value = graph.roles().iter().filter(|&&role| role != Role::Absent).count() - matching.size;
        let mut answer = Answer::valued(value);
        if !self.options.value_only {
            let cover = matching.cover(graph);
            let pairs = matching.pairs(graph).map(|edge| graph.ends(edge)).collect();
            let proof = Proof::Pairs { pairs, singles: graph.cells(|vertex| matching.mate[vertex] == FREE) };
            answer = Answer::proved(value, Solution::Cells(graph.cells(|vertex| !cover[vertex])), proof);
        }
        if self.options.forced {
            let usage = structure::vertex_usage(graph, &matching);
            self.add_usage(&mut answer, |cell| usage[graph.vertex(cell) as usize]);
        }
        Ok(Answer { stats: matching.stats, ..answer })
    }

    fn heaviest(&self, control: &Control) -> Result<Answer> {
        let (graph, roles) = (&self.conflicts, self.conflicts.roles());
        let weight = |vertex: usize| self.weights.at(graph.cell(vertex as u32));
        let mut arcs: Vec<(u32, u32)> = graph.edges().collect();
        control.reserve(48.0 * arcs.len() as f64 + 64.0 * roles.len() as f64, phrase!("the flow network"))?;
        // A cell of negative weight is never used, so it constrains nothing.
        arcs.retain(|&(left, right)| weight(left as usize) >= 0 && weight(right as usize) >= 0);
        let balance = |vertex: usize| match roles[vertex] {
            Role::Absent => 0,
            Role::Left => weight(vertex).max(0),
            Role::Right => -weight(vertex).max(0),
        };
        let cut = flow::maximum(&(0..roles.len()).map(balance).collect::<Vec<_>>(), &arcs, control)?;

        let cells =
            graph.cells(|vertex| weight(vertex) > 0 && cut.near_source[vertex] == (roles[vertex] == Role::Left));
        let used = arcs.iter().zip(&cut.amounts).filter(|(_, amount)| **amount > 0);
        let flow = used.map(|(&(l, r), &amount)| (graph.cell(l), graph.cell(r), self.weights.number(amount))).collect();
        let total = self.weights.number(cells.iter().map(|&cell| self.weights.at(cell)).sum());
        let mut answer = Answer::proved(total, Solution::Cells(cells), Proof::Flow { flow });
        if self.options.forced {
            self.add_usage(&mut answer, |cell| match graph.vertex(cell) as usize {
                vertex if weight(vertex) < 0 => Usage::Never,
                vertex => structure::cut_usage(roles[vertex], cut.near_source[vertex], cut.near_sink[vertex]),
            });
        }
        Ok(answer)
    }

    fn add_usage(&self, answer: &mut Answer, usage: impl Fn(Cell) -> Usage) {
        add_structure(
            answer,
            self.conflicts.cells(|_| true).into_iter().map(|cell| (cell, usage(cell))),
            Solution::Cells,
        );
    }
}
