//! The heaviest matching where the weights sit on the vertices, and none is negative.
//!
//! The sets that a matching can cover form a matroid, and the two sides do not affect each other (Mendelsohn and
//! Dulmage). So from any maximum matching, each vertex in turn from the lightest is left out if an alternating path
//! lets it be. Failed searches take linear time in all, and one succeeds for each vertex left out. Checked against
//! the general weighted matching.

use super::{Bigraph, FREE, Matching, Role};
use qipan_core::{Control, Result};

/// Makes a maximum matching the heaviest, and gives prices that prove it: no edge outweighs its ends' prices.
pub fn make_heaviest(
    graph: &impl Bigraph,
    matching: &mut Matching,
    weights: &[i128],
    control: &Control,
) -> Result<Vec<i128>> {
    let mut prices = weights.to_vec();
    for side in [Role::Left, Role::Right] {
        let surplus = matching.surplus(graph, side);
        let mut missable: Vec<(i128, u32)> = graph
            .side(side)
            .filter(|&vertex| surplus[vertex as usize])
            .map(|vertex| (weights[vertex as usize], vertex))
            .collect();
        missable.sort_unstable();
        // A vertex that every maximum matching covers leads to no free one, and must keep its own price.
        let mut search =
            AlternatingTree { is_closed: surplus.iter().map(|missable| !missable).collect(), reached: Vec::new() };
        for (weight, vertex) in missable {
            if search.is_closed[vertex as usize] {
                continue;
            }
            control.check()?;
            if search.leave_out(graph, &mut matching.mate, vertex) {
                prices[vertex as usize] = 0;
                continue;
            }
            // All that it reached stays covered, and could be freed only at the cost of this weight.
            for &(stuck, _) in &search.reached {
                prices[stuck as usize] -= weight;
                prices[matching.mate[stuck as usize] as usize] += weight;
            }
        }
    }
    Ok(prices)
}

struct AlternatingTree {
    /// The vertices that are settled as left out or as covered, and those of the search under way.
    is_closed: Vec<bool>,
    /// The last search's vertices, each with the place of the one whose partner it could take.
    reached: Vec<(u32, u32)>,
}

impl AlternatingTree {
    /// Hands the vertex's partner along a shortest path to a free vertex that is not yet settled.
    fn leave_out(&mut self, graph: &impl Bigraph, mate: &mut [u32], root: u32) -> bool {
        self.reached.clear();
        self.reached.push((root, 0));
        self.is_closed[root as usize] = true;
        let mut place = 0;
        while let Some(&(vertex, _)) = self.reached.get(place) {
            if mate[vertex as usize] == FREE {
                self.shift(mate, place);
                for &(other, _) in &self.reached[1..] {
                    self.is_closed[other as usize] = false;
                }
                return true;
            }
            for next in graph.present_neighbours(mate[vertex as usize]) {
                if !std::mem::replace(&mut self.is_closed[next as usize], true) {
                    self.reached.push((next, place as u32));
                }
            }
            place += 1;
        }
        false
    }

    fn shift(&self, mate: &mut [u32], mut place: usize) {
        while place > 0 {
            let (vertex, earlier) = self.reached[place];
            place = earlier as usize;
            let partner = std::mem::replace(&mut mate[self.reached[place].0 as usize], FREE);
            mate[vertex as usize] = partner;
            mate[partner as usize] = vertex;
        }
    }
}
