//! What polynomial methods can tell: a shortest route exactly, or a long one with a ceiling.

use qipan_graph::shortest::Search;
use qipan_model::{Control, Figure, Groups, Result};
use qipan_solver::tours::{Ends, Tour};

use super::Routing;
use super::areas::Area;

/// Ascending, each with its lower vertex first.
type Edges = Vec<[u32; 2]>;

pub struct Known {
    /// A solution, after its gain.
    pub best: Option<(i128, Edges)>,
    /// None gains more.
    pub ceiling: i128,
}

fn edges_along(vertices: &[u32]) -> impl Iterator<Item = [u32; 2]> {
    vertices.windows(2).map(|two| [two[0], two[1]])
}

impl Routing<'_> {
    /// Whether no cell is welcome, and none but the ends of one path is required.
    pub(super) fn is_shortest_path(&self) -> bool {
        let pairs = &self.graph.pairs;
        let has_only_ends = self.required().all(|vertex| pairs.as_flattened().contains(&vertex));
        pairs.len() <= 1 && has_only_ends && self.route.each.is_empty() && self.gains.iter().all(|&gain| gain <= 0)
    }

    /// `None` if no area has steps enough for the cells that are required.
    pub(super) fn quickly(&self, areas: &[Area], control: &Control) -> Result<Option<Known>> {
        if self.is_shortest_path() {
            let best = self.shortest(control)?.and_then(|edges| self.if_legal(edges));
            return Ok(best.map(|(gain, edges)| Known { best: Some((gain, edges)), ceiling: gain }));
        }
        let mut best = None;
        let mut ceiling = None;
        if !self.graph.pairs.is_empty() && !self.route.routes.visit_all {
            let direct = self.one_after_another(control)?;
            let longer = direct.as_ref().map(|edges| Tour::lengthened(&self.neighbours, edges.iter().copied()));
            best = direct.into_iter().chain(longer).filter_map(|edges| self.if_legal(edges)).max();
        }
        for area in areas {
            let roughly = self.ceiling(area.iter().copied(), usize::MAX);
            if best.as_ref().is_some_and(|(gain, _)| *gain >= roughly) {
                ceiling = ceiling.max(Some(roughly));
                continue;
            }
            let Some((most, found)) = self.tour(area, control)? else { continue };
            ceiling = ceiling.max(Some(self.ceiling(area.iter().copied(), most)));
            best = best.max(found.and_then(|edges| self.if_legal(edges)));
        }
        Ok(ceiling.map(|ceiling| Known { best, ceiling }))
    }

    fn shortest(&self, control: &Control) -> Result<Option<Edges>> {
        let costs: Vec<i128> = self.gains.iter().map(|gain| -gain).collect();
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
    fn one_after_another(&self, control: &Control) -> Result<Option<Edges>> {
        let is_costly = self.gains.iter().all(|&gain| gain <= 0);
        let costs: Vec<i128> = self.gains.iter().map(|&gain| if is_costly { -gain } else { 1 }).collect();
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

    /// The most cells of a route within the area, and perhaps a long one. `None` if that is fewer than are required.
    fn tour(&self, area: &Area, control: &Control) -> Result<Option<(usize, Option<Edges>)>> {
        let inside = |vertex: &u32| area.binary_search(vertex).ok().map(|place| place as u32);
        let neighbours: Groups<u32> =
            area.iter().map(|&vertex| self.neighbours[vertex as usize].iter().filter_map(inside)).collect();
        let given: Vec<u32> = self.graph.pairs_to_join().flatten().filter_map(|end| inside(&end)).collect();
        let (ends, paths) = match self.graph.figure {
            Figure::Loop => (Ends::None, 0),
            _ if self.graph.pairs.is_empty() => (Ends::Anywhere, 1),
            _ => (Ends::At(&given), self.graph.pairs.len()),
        };
        let tour = Tour::new(&neighbours, ends, control)?;
        // A path has one cell more than it has edges.
        let most = if self.shades.is_some() { tour.most_edges + paths } else { area.len() };
        if most < area.iter().filter(|&&vertex| self.graph.is_required[vertex as usize]).count() {
            return Ok(None);
        }
        let outside = |edges: Edges| edges.into_iter().map(|edge| edge.map(|place| area[place as usize])).collect();
        Ok(Some((self.of_right_parity(most), tour.find(control)?.map(outside))))
    }

    /// Where steps change the shade, a loop has an even number of cells, and a path's ends fix whether it has.
    fn of_right_parity(&self, most: usize) -> usize {
        let Some(shades) = &self.shades else { return most };
        let is_odd = |pair: &&[u32; 2]| shades[pair[0] as usize] == shades[pair[1] as usize];
        match self.graph.figure {
            Figure::Path if self.graph.pairs.is_empty() => most,
            _ => most.saturating_sub((most + self.graph.pairs.iter().filter(is_odd).count()) % 2),
        }
    }

    /// Some paths or a loop with their gain, if they join the right ends and keep every rule.
    fn if_legal(&self, mut edges: Edges) -> Option<(i128, Edges)> {
        edges.iter_mut().for_each(|edge| edge.sort_unstable());
        edges.sort_unstable();
        let solution = self.graph.solution(&edges);
        let routes = solution.routes()?;
        let joins = |(route, pair): (&[_], &[u32; 2])| route.last() == Some(&self.cell(pair[1]));
        let is_paired =
            routes.len() == self.graph.pairs.len().max(1) && routes.iter().zip(&self.graph.pairs).all(joins);
        let visited = || routes.items().iter().filter_map(|&cell| self.graph.steps.vertex(cell));
        let has_required =
            visited().filter(|&vertex| self.graph.is_required[vertex as usize]).count() == self.required().count();
        let gain = visited().map(|vertex| self.gains[vertex as usize]).sum();
        (is_paired && has_required && self.route.each.is_empty()).then_some((gain, edges))
    }
}
