//! The *areas* that a route may lie in. A loop lies within one block of the graph, and a free path within one component.
//! Paths between given ends lie within the blocks of a *hub*, an added vertex that is joined to all the ends.

use qipan_graph::blocks::blocks;
use qipan_graph::digraph::Partition;
use qipan_model::{Figure, Groups};

use super::Routing;
use super::obstacles::Obstacle;

/// Its vertices ascend, and include all that are required.
pub type Area = Vec<u32>;

impl Routing<'_> {
    /// There is at least one. The largest comes first.
    pub(super) fn areas(&self) -> Result<Vec<Area>, Obstacle> {
        let mut components = Partition::new(self.gains.len());
        self.graph.steps.edges.iter().for_each(|&edge| components.join(edge));
        let (component_of, components) = components.numbered();
        self.require_joined(&component_of)?;
        let is_free_path = self.graph.figure == Figure::Path && self.graph.pairs.is_empty();
        let candidates: Vec<Area> = if is_free_path {
            self.refuse_three_pockets()?;
            let members = Groups::gather(components, component_of.into_iter().zip(0u32..));
            members.iter().filter(|own| own.len() >= 2).map(<[_]>::to_vec).collect()
        } else if let Some(vertex) = self.required().find(|&vertex| self.is_dead_end(vertex)) {
            return Err(Obstacle::DeadEnd(vertex));
        } else if self.graph.figure == Figure::Loop {
            blocks(&self.neighbours).iter().filter(|own| own.len() >= 3).map(<[_]>::to_vec).collect()
        } else {
            vec![self.around_hub()]
        };
        let required_in = |area: &Area| area.iter().filter(|&&vertex| self.graph.is_required[vertex as usize]).count();
        let required = self.required().count();
        let (mut areas, others): (Vec<Area>, _) = candidates.into_iter().partition(|own| required_in(own) == required);
        if areas.is_empty() {
            let nearest = others.into_iter().max_by_key(required_in).filter(|area| required_in(area) > 0);
            return Err(
                nearest.map_or_else(|| Obstacle::NoRoom(self.required().take(1).collect()), |own| self.gate(&own))
            );
        }
        areas.iter_mut().for_each(|area| area.sort_unstable());
        areas.sort_by_key(|area| std::cmp::Reverse(area.len()));
        if let Some(obstacle) = self.parity(&areas[0]).filter(|_| areas.len() == 1) {
            return Err(obstacle);
        }
        Ok(areas)
    }

    fn is_end(&self, vertex: u32) -> bool {
        self.graph.pairs.as_flattened().contains(&vertex)
    }

    fn is_dead_end(&self, vertex: u32) -> bool {
        self.neighbours[vertex as usize].len() < 2 && !self.is_end(vertex)
    }

    fn require_joined(&self, component_of: &[u32]) -> Result<(), Obstacle> {
        let are_apart = |[one, other]: &[u32; 2]| component_of[*one as usize] != component_of[*other as usize];
        let mut starts: Vec<u32> = self.graph.pairs.iter().map(|pair| pair[0]).collect();
        starts.extend(self.required().next().filter(|_| starts.is_empty()));
        let unreached = self.required().find(|&vertex| starts.iter().all(|&start| are_apart(&[start, vertex])));
        let pairs = self.graph.pairs.iter().copied().chain(unreached.map(|vertex| [starts[0], vertex]));
        pairs.into_iter().find(are_apart).map_or(Ok(()), |pair| Err(Obstacle::Apart(pair)))
    }

    /// A block that meets the others at one vertex alone holds an end of any path that visits its inside.
    fn refuse_three_pockets(&self) -> Result<(), Obstacle> {
        let blocks = blocks(&self.neighbours);
        let blocks_of = blocks.transposed(self.gains.len());
        let is_gate = |&&vertex: &&u32| blocks_of[vertex as usize].len() > 1;
        let pockets = blocks.iter().filter(|block| block.iter().filter(is_gate).count() == 1);
        let is_required_inside = |vertex: &&u32| !is_gate(vertex) && self.graph.is_required[**vertex as usize];
        let mut inside: Vec<u32> = pockets.filter_map(|block| block.iter().find(is_required_inside)).copied().collect();
        inside.sort_unstable();
        inside.first_chunk().map_or(Ok(()), |&three| Err(Obstacle::ThreePockets(three)))
    }

    fn around_hub(&self) -> Area {
        let hub = self.gains.len() as u32;
        let ends = self.graph.pairs.as_flattened();
        let edges = self.graph.steps.edges.iter().copied().chain(ends.iter().map(|&end| [end, hub]));
        let neighbours = Groups::gather(hub as usize + 1, edges.flat_map(|[one, other]| [(one, other), (other, one)]));
        let blocks = blocks(&neighbours);
        let around = blocks.iter().filter(|block| block.contains(&hub)).flatten();
        around.copied().filter(|&vertex| vertex != hub).collect()
    }

    /// Why a required vertex outside an area cannot be visited from it. The steps do join them.
    fn gate(&self, area: &Area) -> Obstacle {
        let mut is_inside = vec![false; self.gains.len()];
        for &vertex in area {
            is_inside[vertex as usize] = true;
        }
        let behind = self.required().find(|&vertex| !is_inside[vertex as usize]).unwrap_or(0);
        let mut is_seen = vec![false; self.gains.len()];
        let mut unexplored = vec![behind];
        while let Some(vertex) = unexplored.pop() {
            let is_other = |&other: &u32| other != vertex && is_inside[other as usize];
            if !is_inside[vertex as usize] {
                let is_new = |&&next: &&u32| !std::mem::replace(&mut is_seen[next as usize], true);
                unexplored.extend(self.neighbours[vertex as usize].iter().filter(is_new));
            } else if self.required().any(|other| is_other(&other)) {
                return Obstacle::Gate { gate: vertex, behind };
            } else {
                return Obstacle::NoRoom(vec![vertex, behind]);
            }
        }
        Obstacle::NoRoom(vec![behind])
    }

    /// A route alternates between the shades, so its ends fix how many more cells of one it has.
    fn parity(&self, area: &Area) -> Option<Obstacle> {
        let shades = self.shades.as_ref()?;
        let is_free_path = self.graph.figure == Figure::Path && self.graph.pairs.is_empty();
        [false, true].into_iter().find_map(|shade| {
            let has_shade = |&vertex: &u32| shades[vertex as usize] == shade;
            let of_pair = |pair: &[u32; 2]| pair.iter().copied().filter(has_shade).count() as isize - 1;
            let surplus = self.graph.pairs.iter().map(of_pair).sum::<isize>() + isize::from(is_free_path);
            let needed = self.required().filter(has_shade).count();
            let available = area.iter().filter(|vertex| !has_shade(vertex)).count();
            (needed as isize > available as isize + surplus).then_some(Obstacle::Parity { needed, available })
        })
    }
}
