//! Where no cell is welcome, a route is best if it is cheapest, and Dijkstra's search applies.

use qipan_graph::shortest::Search;
use qipan_model::{Control, Figure, Number, Proof, Result};

use super::Routing;
use super::quick::Edges;

fn edges_along(vertices: &[u32]) -> impl Iterator<Item = [u32; 2]> {
    vertices.windows(2).map(|two| [two[0], two[1]])
}

impl Routing<'_> {
    /// Each vertex's loss, if none has a gain.
    fn costs(&self) -> Option<Vec<i128>> {
        self.gains.iter().map(|&gain| (gain <= 0).then_some(-gain)).collect()
    }

    /// Whether no cell is welcome, and none but the ends of one path is required.
    pub(super) fn suits_dijkstra(&self) -> bool {
        let pairs = &self.graph.pairs;
        let has_only_ends = self.required().all(|vertex| pairs.as_flattened().contains(&vertex));
        pairs.len() <= 1 && has_only_ends && self.route.each.is_empty() && self.gains.iter().all(|&gain| gain <= 0)
    }

    pub(super) fn shortest(&self, control: &Control) -> Result<Option<Edges>> {
        let Some(costs) = self.costs() else { return Ok(None) };
        if self.graph.figure == Figure::Loop {
            let closed = |vertices: Vec<u32>| edges_along(&[&vertices[..], &vertices[..1]].concat()).collect();
            return Ok(Search::new(&self.neighbours, &costs).cheapest_loop(control)?.map(closed));
        } else if !self.graph.pairs.is_empty() {
            return self.one_after_another(control);
        }
        let cost = |[one, other]: &&[u32; 2]| costs[*one as usize] + costs[*other as usize];
        Ok(self.graph.steps.edges.iter().min_by_key(cost).map(|&edge| vec![edge]))
    }

    /// Each pair's cheapest path among the cells that the earlier ones have left.
    pub(super) fn one_after_another(&self, control: &Control) -> Result<Option<Edges>> {
        let costs = self.costs().unwrap_or_else(|| vec![1; self.gains.len()]);
        let mut search = Search::new(&self.neighbours, &costs);
        let mut is_taken = vec![false; costs.len()];
        for &end in self.graph.pairs.as_flattened() {
            is_taken[end as usize] = true;
        }
        let mut edges = Vec::new();
        for pair in self.graph.pairs_to_join() {
            let allows = |_, to: u32| to == pair[1] || !is_taken[to as usize];
            let Some((_, path)) = search.path(pair, i128::MAX, allows, control)? else { return Ok(None) };
            edges.extend(edges_along(&path));
            for vertex in path {
                is_taken[vertex as usize] = true;
            }
        }
        Ok(Some(edges))
    }

    /// Whether the cheapest path between one pair of ends is the only one, and else another. `None` if that takes a search.
    ///
    /// Where every cell has a cost, a second must join the first from a cell that is as near as the one before.
    pub(super) fn second_shortest(&self, control: &Control) -> Result<Option<Option<Edges>>> {
        let costs = self.costs().filter(|costs| self.suits_dijkstra() && !costs.contains(&0));
        let (&[pair @ [from, _]], Some(costs)) = (&self.graph.pairs[..], costs) else { return Ok(None) };
        let mut search = Search::new(&self.neighbours, &costs);
        let Some((_, backwards)) = search.path(pair, i128::MAX, |_, _| true, control)? else { return Ok(None) };
        let mut distances = vec![None; costs.len()];
        for (vertex, distance) in search.distances() {
            distances[vertex as usize] = Some(distance);
        }
        for (place, two) in backwards.windows(2).enumerate() {
            let ties = |&&other: &&u32| other != two[1] && distances[other as usize] == distances[two[1] as usize];
            let Some(&other) = self.neighbours[two[0] as usize].iter().find(ties) else { continue };
            let Some((_, start)) = search.path([from, other], i128::MAX, |_, _| true, control)? else { continue };
            let mut edges: Edges = edges_along(&[&backwards[..=place], &start].concat()).collect();
            edges.iter_mut().for_each(|edge| edge.sort_unstable());
            edges.sort_unstable();
            return Ok(Some(Some(edges)));
        }
        Ok(Some(None))
    }

    /// What the pairs' paths would gain if they could share cells.
    pub(super) fn ceiling_by_distances(&self, control: &Control) -> Result<Option<i128>> {
        let Some(costs) = self.costs() else { return Ok(None) };
        let mut search = Search::new(&self.neighbours, &costs);
        let mut gain = 0;
        for &pair in &self.graph.pairs {
            gain -= search.path(pair, i128::MAX, |_, _| true, control)?.map_or(0, |(cost, _)| cost);
        }
        Ok(Some(gain))
    }

    /// The proof that no path between one pair of ends costs less than `claim`, if that is so whatever it must visit.
    pub(super) fn distances(&self, claim: i128, control: &Control) -> Result<Option<Proof>> {
        let (&[pair @ [from, to]], Some(costs)) = (&self.graph.pairs[..], self.costs()) else { return Ok(None) };
        let mut search = Search::new(&self.neighbours, &costs);
        if from == to || search.path(pair, claim, |_, _| true, control)?.is_some() {
            return Ok(None);
        }
        let nearer = search.distances().into_iter().filter(|&(_, distance)| distance < claim);
        let cells = nearer.map(|(vertex, distance)| (self.cell(vertex), Number::Integer(distance))).collect();
        Ok(Some(Proof::Distances { cells }))
    }
}
