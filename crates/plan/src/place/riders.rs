//! Rooks, bishops and any piece that rides two steps: a placement is a matching of segments.

use crate::models::{Crossings, Largest, Weights, heaviest_matching};
use crate::{Plan, add_structure};
use qipan_graph::assignment;
use qipan_graph::matching::Bigraph;
use qipan_graph::structure;
use qipan_model::{Answer, Control, Explanation, Groups, Options, Proof, Result, Solution, phrase};

pub struct Riders<'a> {
    pub crossings: Crossings<'a>,
    pub weights: Weights<'a>,
    pub options: &'a Options,
}

impl Plan for Riders<'_> {
    fn explain(&self, control: &Control) -> Result<Explanation> {
        let model =
            phrase!("segments between walls are vertices, and each open cell joins its two; a placement is a matching");
        let explanation = self.crossings.explain(model, self.options.algorithm, control)?;
        Ok(if self.weights.is_given() {
            explanation.weighted(assignment::method(self.options.algorithm))
        } else {
            explanation
        })
    }

    fn run(&self, control: &Control) -> Result<Answer> {
        if self.weights.is_given() { self.heaviest(control) } else { self.most(control) }
    }
}

impl Riders<'_> {
    fn most(&self, control: &Control) -> Result<Answer> {
        let mut largest = self.crossings.largest(self.options, control)?;
        let mut answer = Answer::valued(largest.size());
        if !self.options.value_only {
            let (cells, segments) = self.crossings.witnesses(&mut largest);
            answer = Answer::proved(cells.len(), Solution::Cells(cells), Proof::Segments { segments });
        }
        if self.options.forced
            && let Largest::OnLists(matching) = &largest
        {
            let usage = structure::edge_usage(self.crossings.graph(), matching, true);
            let cells = self.crossings.edges().map(|(cell, left, right)| (cell, usage(left, right)));
            add_structure(&mut answer, cells, Solution::Cells);
        }
        Ok(Answer { stats: largest.stats(), ..answer })
    }

    fn heaviest(&self, control: &Control) -> Result<Answer> {
        let board = &self.crossings.board;
        let (cells, edges): (Vec<_>, Vec<_>) =
            self.crossings.edges().map(|(cell, left, right)| (cell, (left, right, self.weights.at(cell)))).unzip();
        let best = heaviest_matching(self.crossings.graph().roles(), &edges, self.options, control)?;
        let mut cliques = Groups::default();
        let mut prices = Vec::new();
        for (vertex, &price) in best.prices.iter().enumerate().filter(|(_, price)| **price > 0) {
            cliques.push(board.walk(self.crossings.segment(vertex)).filter(|&cell| board.is_open(cell)));
            prices.push(self.weights.number(price));
        }
        let total = self.weights.number(best.prices.iter().sum());
        let chosen = Solution::Cells(best.chosen.iter().map(|&edge| cells[edge]).collect());
        let mut answer = Answer::proved(total, chosen, Proof::Cliques { cliques, prices, scale: 1 });
        if self.options.forced {
            add_structure(&mut answer, cells.into_iter().zip(best.usage), Solution::Cells);
        }
        Ok(answer)
    }
}
