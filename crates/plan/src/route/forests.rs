//! The best path in a component with no loop, such as a perfect maze. It takes linear time.

use super::Routing;
use super::areas::Area;
use super::quick::Edges;

/// The best way down from a vertex: its gain with that vertex's own, and the next vertex, unless it stops there.
#[derive(Clone, Copy)]
struct Descent {
    gain: i128,
    next: Option<usize>,
}

impl Routing<'_> {
    /// The best path with any ends, after its gain, if the area is a component that has no loop.
    pub(super) fn best_in_tree(&self, area: &Area) -> Option<(i128, Edges)> {
        let degrees: usize = area.iter().map(|&vertex| self.neighbours[vertex as usize].len()).sum();
        if !self.graph.has_free_ends() || degrees != 2 * (area.len() - 1) {
            return None;
        }
        // Each vertex from the root down, with the place of its parent.
        let mut order = vec![(area[0], 0)];
        for place in 0..area.len() {
            let (vertex, parent) = order[place];
            let above = order[parent].0;
            order.extend(
                self.neighbours[vertex as usize].iter().filter(|&&next| next != above).map(|&next| (next, place)),
            );
        }
        let stop = |&(vertex, _): &(u32, usize)| Descent { gain: self.gains[vertex as usize], next: None };
        let mut descents: Vec<Descent> = order.iter().map(stop).collect();
        // The best path's gain, and its way down on each side of its highest vertex.
        let mut best: Option<(i128, [Option<usize>; 2])> = None;
        for (place, &(_, parent)) in order.iter().enumerate().skip(1).rev() {
            let (own, so_far) = (descents[place], descents[parent]);
            best = best.max(Some((own.gain + so_far.gain, [Some(place), so_far.next])));
            let through = self.gains[order[parent].0 as usize] + own.gain;
            if through > so_far.gain {
                descents[parent] = Descent { gain: through, next: Some(place) };
            }
        }
        let (gain, sides) = best?;
        let below = sides.into_iter().flat_map(|first| std::iter::successors(first, |&place| descents[place].next));
        Some((gain, below.map(|place| [order[place].0, order[order[place].1].0]).collect()))
    }
}
