//! The quick first try: a greedy pass, then one breadth-first search for each free left vertex.
//!
//! A search that fails has found a set that no augmenting path can ever leave, so its vertices stay
//! dead. The searches share a budget linear in the graph. Checked against exhaustive search.

use super::{Bigraph, FREE, Role};

const DEAD: u32 = u32::MAX;

/// Visits that the searches may spend for each left vertex passed. More finishes harder graphs
/// here; less hands over to push-relabel sooner.
const VISITS_PER_VERTEX: usize = 4;
/// The share of the vertices that may be visited before any credit is earned.
const STARTING_CREDIT: usize = 16;

/// Returns whether the matching is maximum; if not, the budget ran out.
pub fn run(graph: &impl Bigraph, mate: &mut [u32]) -> bool {
    let roles = graph.roles();
    let mut roots = Vec::new();
    for left in graph.side(Role::Left) {
        let is_free = |&right: &u32| (roles[right as usize] != Role::Absent) & (mate[right as usize] == FREE);
        match graph.neighbours(left).find(is_free) {
            Some(right) => (mate[left as usize], mate[right as usize]) = (right, left),
            None => roots.push(left),
        }
    }

    let mut visited: Vec<u32> = roles.iter().map(|&role| if role == Role::Absent { DEAD } else { 0 }).collect();
    // Each entry is a left vertex and the index of the entry that it was reached from.
    let mut tree: Vec<(u32, u32)> = Vec::new();
    let lefts = roles.iter().filter(|&&role| role == Role::Left).count();
    let (mut spent, earned) = (0, VISITS_PER_VERTEX * lefts / roots.len().max(1));
    for (stamp, &root) in (1..).zip(&roots) {
        if spent > roles.len() / STARTING_CREDIT + earned * stamp as usize {
            return false;
        }
        tree.clear();
        tree.push((root, 0));
        match grow(graph, mate, &mut visited, stamp, &mut tree) {
            Some((mut entry, mut right)) => {
                while right != FREE {
                    let (left, parent) = tree[entry];
                    mate[right as usize] = left;
                    right = std::mem::replace(&mut mate[left as usize], right);
                    entry = parent as usize;
                }
                spent += tree.len();
            }
            None => tree[1..].iter().for_each(|&(left, _)| visited[mate[left as usize] as usize] = DEAD),
        }
    }
    true
}

/// Grows the tree until an entry has a free neighbour, and returns both.
#[inline]
fn grow(
    graph: &impl Bigraph,
    mate: &[u32],
    visited: &mut [u32],
    stamp: u32,
    tree: &mut Vec<(u32, u32)>,
) -> Option<(usize, u32)> {
    let mut entry = 0;
    while let Some(&(left, _)) = tree.get(entry) {
        for right in graph.neighbours(left) {
            if visited[right as usize] < stamp {
                visited[right as usize] = stamp;
                match mate[right as usize] {
                    FREE => return Some((entry, right)),
                    next => tree.push((next, entry as u32)),
                }
            }
        }
        entry += 1;
    }
    None
}
