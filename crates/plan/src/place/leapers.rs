//! Knights and other two-sided leapers: a placement is what a vertex cover leaves out.

use crate::models::{Conflicts, Weights};
use crate::{Plan, add_structure};
use qipan_graph::flow::Carried;
use qipan_graph::matching::{Bigraph, FREE, Role};
use qipan_graph::structure::{self, Usage};
use qipan_model::{Answer, Cell, Control, Explanation, Options, Proof, Result, Solution, phrase};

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
        let graph = &self.conflicts;
        let roles = graph.roles();
        let mut weights = vec![0; roles.len()];
        for cell in graph.cells(|_| true) {
            weights[graph.vertex(cell) as usize] = self.weights.at(cell) as i64;
        }
        let cut = graph.flow(&weights, control)?;

        let cells =
            graph.cells(|vertex| weights[vertex] > 0 && cut.near_source[vertex] == (roles[vertex] == Role::Left));
        let on_board = |arc: &Carried| (graph.cell(arc.from), graph.cell(arc.to), self.weights.number(arc.amount));
        let flow = cut.amounts.iter().map(on_board).collect();
        let total = self.weights.number(cells.iter().map(|&cell| self.weights.at(cell)).sum());
        let mut answer = Answer::proved(total, Solution::Cells(cells), Proof::Flow { flow });
        if self.options.forced {
            self.add_usage(&mut answer, |cell| match graph.vertex(cell) as usize {
                vertex if weights[vertex] < 0 => Usage::Never,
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
