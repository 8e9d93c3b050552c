//! What polynomial methods can tell: a shortest route exactly, or a long one with a ceiling.

use qipan_model::{Control, Figure, Groups, Result, Route};
use qipan_solver::tours::{Ends, Tour};

use super::Routing;
use super::areas::Area;
use crate::emit::totals;

/// Ascending, each with its lower vertex first.
pub type Edges = Vec<[u32; 2]>;

pub struct Known {
    /// A solution, after its gain.
    pub best: Option<(i128, Edges)>,
    /// None gains more.
    pub ceiling: i128,
}

impl Routing<'_> {
    /// `None` if no area has steps enough for the cells that are required.
    pub(super) fn quickly(&self, areas: &[Area], control: &Control) -> Result<Option<Known>> {
        let mut best = None;
        if self.suits_dijkstra() {
            self.consider(self.shortest(control)?, &mut best);
            let (ceiling, _) = *best.as_ref().expect("an area has a route, and Dijkstra's search finds one");
            return Ok(Some(Known { best, ceiling }));
        } else if !self.graph.pairs.is_empty() && !self.route.routes.visit_all {
            let direct = self.one_after_another(control)?;
            let longer = direct.as_ref().map(|edges| Tour::lengthened(&self.neighbours, edges.iter().copied()));
            self.consider(direct, &mut best);
            self.consider(longer, &mut best);
        }
        let by_distances = self.ceiling_by_distances(control)?;
        let mut ceiling = None;
        for area in areas {
            if let Some((gain, edges)) = self.best_in_tree(area) {
                ceiling = ceiling.max(Some(gain));
                self.consider(Some(edges), &mut best);
                continue;
            }
            let ceiling_for = |most: usize| self.ceiling(area.iter().copied(), most);
            let is_beaten = best.as_ref().is_some_and(|(gain, _)| *gain >= ceiling_for(area.len()));
            let untried = Some((area.len(), None));
            let tried = match is_beaten || (best.is_some() && control.check().is_err()) {
                true => untried,
                false => self.tour(area, control).or_else(|stop| best.is_some().then_some(untried).ok_or(stop))?,
            };
            let Some((most, found)) = tried else { continue };
            ceiling = ceiling.max(Some(ceiling_for(most)));
            self.consider(found, &mut best);
        }
        Ok(ceiling.map(|ceiling| Known { best, ceiling: by_distances.into_iter().fold(ceiling, i128::min) }))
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

    /// Makes some paths or a loop the best, if they gain more and are legal.
    fn consider(&self, edges: Option<Edges>, best: &mut Option<(i128, Edges)>) {
        let Some(mut edges) = edges else { return };
        let mut visited: Vec<u32> = edges.iter().chain(&self.graph.pairs).flatten().copied().collect();
        visited.sort_unstable();
        visited.dedup();
        let gain = visited.iter().map(|&vertex| self.gains[vertex as usize]).sum();
        if best.as_ref().is_some_and(|(best, _)| *best >= gain) {
            return;
        }
        edges.iter_mut().for_each(|edge| edge.sort_unstable());
        edges.sort_unstable();
        if self.is_legal(&edges) {
            *best = Some((gain, edges));
        }
    }

    /// Whether some paths or a loop join the right ends, visit what they must, and keep the rules on totals.
    pub(super) fn is_legal(&self, edges: &[[u32; 2]]) -> bool {
        let Route { board, each, .. } = self.route;
        let solution = self.graph.solution(edges);
        let Some(routes) = solution.routes() else { return false };
        let mut is_visited = vec![false; board.len()];
        for &cell in routes.items() {
            is_visited[board.index(cell)] = true;
        }
        let joins = |(route, pair): (&[_], &[u32; 2])| route.last() == Some(&self.cell(pair[1]));
        routes.len() == self.graph.pairs.len().max(1)
            && routes.iter().zip(&self.graph.pairs).all(joins)
            && self.required().all(|vertex| is_visited[board.index(self.cell(vertex))])
            && totals::surely_hold(each, board, |cell| is_visited[board.index(cell)])
    }
}
