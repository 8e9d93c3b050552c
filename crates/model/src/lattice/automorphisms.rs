//! Every way to map a graph onto itself, by backtracking.
//!
//! Vertices are taken breadth first, so that each but a component's first goes to a neighbour of its parent's image.
//! The time can be exponential, so it has an allowance. Checked against all permutations of small graphs.

use rustc_hash::FxHashMap;

use crate::Groups;

/// A distinct count runs once for each.
pub const MOST: usize = 5040;
/// Neighbours looked at, and images stored.
const ALLOWANCE: usize = 1 << 25;
const REFINEMENTS: usize = 8;

/// Sorted, so the identity is first. `None` past a limit.
pub fn all(neighbours: &Groups<u32>) -> Option<Vec<Vec<u32>>> {
    let kinds = kinds(neighbours);
    let order = breadth_first(neighbours);
    let every_vertex: Vec<u32> = (0..neighbours.len() as u32).collect();
    let mut images: Vec<Option<u32>> = vec![None; neighbours.len()];
    let mut is_taken = vec![false; neighbours.len()];
    // For each vertex on the way down, how many of its candidates have been tried.
    let mut tried = vec![0];
    let mut found = Vec::new();
    let mut work = 0;
    while let Some(depth) = tried.len().checked_sub(1) {
        let Some(&(vertex, parent)) = order.get(depth) else {
            found.push(images.iter().flatten().copied().collect());
            work += images.len();
            tried.pop();
            continue;
        };
        if let Some(image) = images[vertex].take() {
            is_taken[image as usize] = false;
        }
        let candidates =
            parent.and_then(|parent| images[parent]).map_or(&every_vertex[..], |image| &neighbours[image as usize]);
        let Some(&image) = candidates.get(tried[depth]) else {
            tried.pop();
            continue;
        };
        tried[depth] += 1;
        work += 1 + neighbours[vertex].len();
        if work > ALLOWANCE || found.len() > MOST {
            return None;
        }
        let mut placed = neighbours[vertex].iter().filter_map(|&near| images[near as usize]);
        let is_free = !is_taken[image as usize] && kinds[image as usize] == kinds[vertex];
        if is_free && placed.all(|near| neighbours[image as usize].binary_search(&near).is_ok()) {
            images[vertex] = Some(image);
            is_taken[image as usize] = true;
            tried.push(0);
        }
    }
    found.sort_unstable();
    (found.len() <= MOST).then_some(found)
}

/// A number for each vertex that every automorphism keeps: its degree, refined by its neighbours' numbers.
fn kinds(neighbours: &Groups<u32>) -> Vec<usize> {
    let mut kinds = vec![0; neighbours.len()];
    for _ in 0..REFINEMENTS {
        let mut numbers: FxHashMap<Vec<usize>, usize> = FxHashMap::default();
        let refined = |near: &[u32]| {
            let mut around: Vec<usize> = near.iter().map(|&vertex| kinds[vertex as usize]).collect();
            around.sort_unstable();
            let next = numbers.len();
            *numbers.entry(around).or_insert(next)
        };
        kinds = neighbours.iter().map(refined).collect();
    }
    kinds
}

/// Each vertex with the one from which it was reached.
fn breadth_first(neighbours: &Groups<u32>) -> Vec<(usize, Option<usize>)> {
    let mut is_seen = vec![false; neighbours.len()];
    let mut is_new = |vertex: usize| !std::mem::replace(&mut is_seen[vertex], true);
    let mut order = Vec::new();
    let mut done = 0;
    for root in 0..neighbours.len() {
        order.extend(is_new(root).then_some((root, None)));
        while let Some(&(parent, _)) = order.get(done) {
            let near = neighbours[parent].iter().map(|&vertex| vertex as usize);
            order.extend(near.filter(|&vertex| is_new(vertex)).map(|vertex| (vertex, Some(parent))));
            done += 1;
        }
    }
    order
}
