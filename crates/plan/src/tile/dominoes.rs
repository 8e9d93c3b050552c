//! Dominoes: a packing is a matching of adjacent cells.

use crate::models::{Conflicts, Weights, heaviest_matching};
use crate::{Plan, add_structure};
use qipan_graph::assignment;
use qipan_graph::matching::{Bigraph, Matching, Role, vertex_weights};
use qipan_graph::structure;
use qipan_graph::structure::{Exchanges, Usage};
use qipan_model::{
    Algorithm, Answer, Cell, Control, Explanation, Groups, Number, Options, Proof, Result, Solution, Terrain, Tile,
    phrase,
};

/// For exchanges: a cell's weight as given and as an integer, its price, and its place in the proof.
const BYTES_PER_WEIGHT: f64 = 96.0;

pub struct Dominoes<'a> {
    pub tile: &'a Tile,
    pub conflicts: Conflicts,
    pub weights: Weights<'a>,
    pub options: &'a Options,
}

pub fn as_tiles(dominoes: Vec<[Cell; 2]>) -> Solution {
    Solution::Tiles(dominoes.into_iter().collect())
}

impl Plan for Dominoes<'_> {
    fn explain(&self, control: &Control) -> Result<Explanation> {
        let model =
            phrase!("open cells are vertices, split by colour, and each domino is an edge; a packing is a matching");
        let explanation = self.conflicts.explain(model, self.options.algorithm, control)?;
        Ok(if self.suits_exchanges() {
            let memory = explanation.memory.map(|bytes| bytes + BYTES_PER_WEIGHT * self.conflicts.roles().len() as f64);
            Explanation {
                memory,
                ..explanation.weighted(phrase!("a largest matching, then exchanges that leave the lightest cells bare"))
            }
        } else if self.weights.is_given() {
            explanation.weighted(assignment::method(self.options.algorithm))
        } else {
            explanation
        })
    }

    fn run(&self, control: &Control) -> Result<Answer> {
        if self.suits_exchanges() {
            self.heaviest_by_exchanges(control)
        } else if self.weights.is_given() {
            self.heaviest(control)
        } else {
            self.most(control)
        }
    }
}

impl Dominoes<'_> {
    fn is_complete(&self, dominoes: usize) -> bool {
        2 * dominoes as u128 == self.tile.board.tally(Terrain::Open)
    }

    fn laid(&self, matching: &Matching) -> Solution {
        self.named(matching.pairs(&self.conflicts).map(|edge| self.conflicts.ends(edge)))
    }

    fn named(&self, dominoes: impl IntoIterator<Item = [Cell; 2]>) -> Solution {
        Solution::Tiles(Groups::from_iter(dominoes).labelled([self.tile.tiles.shapes[0].label()]))
    }

    fn most(&self, control: &Control) -> Result<Answer> {
        let graph = &self.conflicts;
        let mut matching = graph.matching(self.options.algorithm, control)?;
        let complete = self.is_complete(matching.size);
        let mut answer = Answer::valued(matching.size);
        if !self.options.value_only {
            let proof = if complete { Proof::Area {} } else { self.hall_proof(&matching) };
            answer = Answer::proved(matching.size, self.laid(&matching), proof);
        }
        if self.options.forced {
            let usage = structure::edge_usage(graph, &matching, false);
            add_structure(&mut answer, graph.edges().map(|(l, r)| (graph.ends((l, r)), usage(l, r))), as_tiles);
        }
        if complete && !self.options.value_only {
            answer.second = matching.exchange(graph).then(|| self.laid(&matching));
            answer.unique = Some(answer.second.is_none());
        }
        Ok(Answer { complete: Some(complete), stats: matching.stats, ..answer })
    }

    /// The cells that some largest packing misses, of both colours, with their neighbours.
    fn hall_proof(&self, matching: &Matching) -> Proof {
        let graph = &self.conflicts;
        let reached = [Role::Left, Role::Right].map(|side| matching.surplus(graph, side));
        let from =
            |vertex: usize, own: bool| reached[usize::from((graph.roles()[vertex] == Role::Right) == own)][vertex];
        Proof::Crowded {
            cells: graph.cells(|vertex| from(vertex, true)),
            neighbours: graph.cells(|vertex| from(vertex, false)),
        }
    }

    /// Whether some largest packing is the heaviest, and the method is free to choose.
    fn suits_exchanges(&self) -> bool {
        let is_no_loss = |cell| self.weights.at(cell) >= 0;
        self.weights.is_given()
            && self.options.algorithm == Algorithm::Auto
            && self.tile.board.open_cells().all(is_no_loss)
    }

    fn heaviest_by_exchanges(&self, control: &Control) -> Result<Answer> {
        let graph = &self.conflicts;
        let mut matching = graph.matching(Algorithm::Auto, control)?;
        let mut weights = vec![0; graph.roles().len()];
        for cell in self.tile.board.open_cells() {
            weights[graph.vertex(cell) as usize] = self.weights.at(cell);
        }
        let prices = vertex_weights::make_heaviest(graph, &mut matching, &weights, control)?;
        let mut answer = self.priced(matching.pairs(graph).map(|edge| graph.ends(edge)).collect(), &prices);
        if self.options.forced {
            let margin = |vertex: u32| prices[vertex as usize] - weights[vertex as usize];
            let is_tight = |left: u32, right: u32| margin(left) + margin(right) == 0;
            let is_other = |&(left, right): &(u32, u32)| is_tight(left, right) && matching.mate[left as usize] != right;
            let others: Vec<_> = graph.edges().filter(is_other).collect();
            let exchanges =
                Exchanges::new(graph.roles(), &matching.mate, &others, |vertex| prices[vertex as usize] == 0);
            let usage = |left, right| if is_tight(left, right) { exchanges.usage(left, right) } else { Usage::Never };
            add_structure(&mut answer, graph.edges().map(|(l, r)| (graph.ends((l, r)), usage(l, r))), as_tiles);
        }
        Ok(answer)
    }

    /// `prices` has one for each vertex.
    fn priced(&self, laid: Vec<[Cell; 2]>, prices: &[i128]) -> Answer {
        let graph = &self.conflicts;
        let price = |cell| (cell, self.weights.number(prices[graph.vertex(cell) as usize]));
        let cells = graph.cells(|vertex| prices[vertex] > 0).into_iter().map(price).collect();
        let total = laid.iter().map(|domino| self.tile.worth(domino)).sum::<Number>();
        let complete = Some(self.is_complete(laid.len()));
        Answer {
            complete,
            ..Answer::proved(total, self.named(laid), Proof::Prices { cells, shapes: Vec::new(), scale: 1 })
        }
    }

    fn heaviest(&self, control: &Control) -> Result<Answer> {
        let graph = &self.conflicts;
        let weight = |edge| graph.ends(edge).into_iter().map(|cell| self.weights.at(cell)).sum();
        let edges: Vec<_> = graph.edges().map(|(left, right)| (left, right, weight((left, right)))).collect();
        let best = heaviest_matching(graph.roles(), &edges, self.options, control)?;
        let ends = |&(left, right, _): &(u32, u32, i128)| graph.ends((left, right));
        let mut answer = self.priced(best.chosen.iter().map(|&edge| ends(&edges[edge])).collect(), &best.prices);
        if self.options.forced {
            add_structure(&mut answer, edges.iter().map(ends).zip(best.usage), as_tiles);
        }
        Ok(answer)
    }
}
