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
        let required = self.required().count();
        let (mut areas, others): (Vec<Area>, _) =
            self.candidates()?.into_iter().partition(|area| self.required_in(area) == required);
        if areas.is_empty() {
            return Err(self.why_none_fits(others));
        }
        areas.iter_mut().for_each(|area| area.sort_unstable());
        areas.sort_by_key(|area| std::cmp::Reverse(area.len()));
        match self.parity(&areas[0]) {
            Some(obstacle) if areas.len() == 1 => Err(obstacle),
            _ => Ok(areas),
        }
    }

    /// The areas that a route could lie in if nothing were required of it but its ends.
    fn candidates(&self) -> Result<Vec<Area>, Obstacle> {
        let mut components = Partition::new(self.gains.len());
        self.graph.steps.edges.iter().for_each(|&edge| components.join(edge));
        let (component_of, components) = components.numbered();
        self.require_joined(&component_of)?;
        let of_at_least = |least: usize, sets: Groups<u32>| {
            Ok(sets.iter().filter(|own| own.len() >= least).map(<[_]>::to_vec).collect())
        };
        if self.graph.has_free_ends() {
            self.refuse_three_pockets()?;
            of_at_least(2, Groups::gather(components, component_of.into_iter().zip(0u32..)))
        } else if let Some(vertex) = self.required().find(|&vertex| self.is_dead_end(vertex)) {
            Err(Obstacle::DeadEnd(vertex))
        } else if self.graph.figure == Figure::Loop {
            of_at_least(3, blocks(&self.neighbours))
        } else {
            Ok(vec![self.around_hub()])
        }
    }

    fn required_in(&self, area: &Area) -> usize {
        area.iter().filter(|&&vertex| self.graph.is_required[vertex as usize]).count()
    }

    fn why_none_fits(&self, candidates: Vec<Area>) -> Obstacle {
        match candidates.into_iter().max_by_key(|area| self.required_in(area)) {
            Some(nearest) if self.required_in(&nearest) > 0 => self.gate(&nearest),
            _ => Obstacle::NoRoom(self.required().take(1).collect()),
        }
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
        [false, true].into_iter().find_map(|shade| {
            let has_shade = |&vertex: &u32| shades[vertex as usize] == shade;
            let of_pair = |pair: &[u32; 2]| pair.iter().copied().filter(has_shade).count() as isize - 1;
            let surplus = self.graph.pairs.iter().map(of_pair).sum::<isize>() + isize::from(self.graph.has_free_ends());
            let needed = self.required().filter(has_shade).count();
            let available = area.iter().filter(|vertex| !has_shade(vertex)).count();
            (needed as isize > available as isize + surplus).then_some(Obstacle::Parity { needed, available })
        })
    }
}
