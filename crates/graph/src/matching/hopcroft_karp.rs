//! Hopcroft–Karp: each phase augments along a maximal set of shortest paths.
//!
//! Takes O(E·√V) time. Checked against exhaustive search.

use super::{Bigraph, FREE, Role, augment};
use qipan_core::{Control, Result};

const UNSEEN: u32 = u32::MAX;

/// What the algorithm shows as it goes.
pub enum Progress<'a> {
    /// The left vertices of one layer, and the right ones that they are the first to reach.
    Layer {
        depth: u32,
        lefts: &'a [u32],
        rights: &'a [u32],
    },
    Path(&'a [u32]),
}

/// Returns the number of phases.
pub fn run(graph: &impl Bigraph, mate: &mut [u32], control: &Control, mut show: impl FnMut(Progress)) -> Result<u64> {
    let mut phases = 0;
    loop {
        control.check()?;
        let roots: Vec<u32> = graph.free(Role::Left, mate).collect();
        let Some((mut layer, last)) = layers(graph, mate, &roots, &mut show) else { return Ok(phases) };
        phases += 1;
        let mut path = Vec::new();
        let mut untried = Vec::new();
        for root in roots {
            path.clear();
            untried.clear();
            path.push(root);
            untried.push(graph.present_neighbours(root));
            while let Some(edges) = untried.last_mut() {
                let depth = (path.len() / 2) as u32;
                let Some(right) = edges.find(|&right| layer[right as usize] == depth) else {
                    untried.pop();
                    path.truncate(path.len().saturating_sub(2));
                    continue;
                };
                layer[right as usize] = UNSEEN;
                let left = mate[right as usize];
                if left == FREE {
                    path.push(right);
                    show(Progress::Path(&path));
                    augment(mate, &path);
                    break;
                } else if depth < last {
                    path.extend([right, left]);
                    untried.push(graph.present_neighbours(left));
                }
            }
        }
    }
}

/// The layer of each right vertex, up to the first layer with a free one, and that layer's number.
fn layers(
    graph: &impl Bigraph,
    mate: &[u32],
    roots: &[u32],
    mut show: impl FnMut(Progress),
) -> Option<(Vec<u32>, u32)> {
    let mut layer = vec![UNSEEN; mate.len()];
    let mut lefts = roots.to_vec();
    let mut depth = 0;
    while !lefts.is_empty() {
        let mut next = Vec::new();
        for right in lefts.iter().flat_map(|&left| graph.present_neighbours(left)) {
            if layer[right as usize] == UNSEEN {
                layer[right as usize] = depth;
                next.push(right);
            }
        }
        show(Progress::Layer { depth, lefts: &lefts, rights: &next });
        for vertex in &mut next {
            *vertex = mate[*vertex as usize];
        }
        if next.contains(&FREE) {
            return Some((layer, depth));
        }
        lefts = next;
        depth += 1;
    }
    None
}
