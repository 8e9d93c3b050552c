//! A drawing of a graph with no crossings, by the left-right criterion of de Fraysseix and Rosenstiehl, as Brandes sets it out.
//!
//! Each edge that leads back up a depth-first tree must pass left or right of the tree. It takes O(E log E) time.
//! Checked by Euler's formula, and on graphs that are planar or not by construction.

mod sides;
mod tree;

use qipan_core::Groups;
use tree::{Tree, Visit};

/// Each vertex's neighbours in their order round it, or `None` if the graph is not planar.
/// Each edge must be listed once at both of its ends, which differ.
pub fn embedding(neighbours: &Groups<u32>) -> Option<Groups<u32>> {
    let tree = Tree::new(neighbours);
    let is_left = sides::choose(&tree)?;
    let leaving = tree.leaving(|edge| if is_left[edge] { -tree.nesting(edge) } else { tree.nesting(edge) });

    // For each edge of the tree, the tails of the edges that come back to its own tail, on its left and on its right.
    let mut returning: Vec<[Vec<u32>; 2]> = vec![Default::default(); tree.edges.len()];
    let mut way_down = vec![0; neighbours.len()];
    for visit in tree.visits(&leaving) {
        let Visit::Enter(number) = visit else { continue };
        let edge = &tree.edges[number];
        if tree.is_branch(number) {
            way_down[edge.tail] = number;
        } else {
            returning[way_down[edge.head]][usize::from(!is_left[number])].push(edge.tail as u32);
        }
    }
    let beside = |&number: &usize| {
        let [left, right] = returning[number].each_ref().map(|tails| tails.iter().rev().copied());
        left.chain([tree.edges[number].head as u32]).chain(right)
    };
    let parent = |vertex: usize| tree.branch_to[vertex].map(|branch| tree.edges[branch].tail as u32);
    let around = |vertex: usize| parent(vertex).into_iter().chain(leaving[vertex].iter().flat_map(beside));
    Some((0..neighbours.len()).map(around).collect())
}
