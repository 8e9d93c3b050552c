//! The quick first try: a greedy pass, then one breadth-first search for each free left vertex.
//!
//! A search that runs dry has found a set that no augmenting path can ever leave, so its vertices stay
//! dead. The other searches share a budget linear in the graph. Checked against exhaustive search.

use super::{Bigraph, FREE, Role};

const DEAD: u32 = u32::MAX;

/// The visits that the searches may spend for each root, and at most before any. Where paths are longer than
/// that, push-relabel is quicker.
const VISITS_PER_ROOT: usize = 12;
const FIRST_VISITS: usize = 1 << 12;

/// Returns whether the matching is maximum; if not, the budget ran out.
pub fn run(graph: &impl Bigraph, mate: &mut [u32]) -> bool {
    let roles = graph.roles();
    let mut visited = vec![0; roles.len()];
    let roots = greedy(graph, mate, &mut visited);
    visited.iter_mut().zip(roles).for_each(|(mark, &role)| *mark = if role == Role::Absent { DEAD } else { 0 });
    // Each entry is a left vertex and the index of the entry that it was reached from.
    let (mut tree, mut budget) = (vec![(0, 0)], VISITS_PER_ROOT + FIRST_VISITS.min(roles.len() / 64));
    for (stamp, root) in (1..).zip(roots) {
        tree[0] = (root, 0);
        match grow(graph, mate, &mut visited, stamp, &mut tree) {
            (len, Some((mut entry, mut right))) => {
                while right != FREE {
                    let (left, parent) = tree[entry];
                    mate[right as usize] = left;
                    right = std::mem::replace(&mut mate[left as usize], right);
                    entry = parent as usize;
                }
                let Some(rest) = budget.checked_sub(len) else { return false };
                budget = rest;
            }
            (len, None) => tree[1..len].iter().for_each(|&(left, _)| visited[mate[left as usize] as usize] = DEAD),
        }
        budget += VISITS_PER_ROOT;
    }
    true
}

/// Goes backwards, and gives each left vertex its last free neighbour. On a board, where vertices are
/// in reading order, that is the one whose other chances run out first. Returns those left free.
fn greedy(graph: &impl Bigraph, mate: &mut [u32], offers: &mut [u32]) -> Vec<u32> {
    let roles = graph.roles();
    // A free right vertex offers one more than its number, and any other 0.
    for ((offer, &role), number) in offers.iter_mut().zip(roles).zip(1..) {
        *offer = if role == Role::Right { number } else { 0 };
    }
    let mut unmatched = Vec::new();
    for (block, roles) in roles.chunks(64).enumerate().rev() {
        let mut lefts = roles.iter().fold(0u64, |bits, &role| 2 * bits + u64::from(role == Role::Left));
        while lefts != 0 {
            let left = (64 * block + roles.len() - 1) as u32 - lefts.trailing_zeros();
            lefts &= lefts - 1;
            match graph.neighbours(left).fold(0, |last, right| last.max(offers[right as usize])).checked_sub(1) {
                Some(right) => (mate[left as usize], mate[right as usize], offers[right as usize]) = (right, left, 0),
                None => unmatched.push(left),
            }
        }
    }
    unmatched
}

/// Grows the tree until an entry has a free neighbour. Returns the tree's size, and those two.
#[inline]
fn grow(
    graph: &impl Bigraph,
    mate: &[u32],
    visited: &mut [u32],
    stamp: u32,
    tree: &mut Vec<(u32, u32)>,
) -> (usize, Option<(usize, u32)>) {
    let (mut entry, mut len) = (0, 1);
    while entry < len {
        let neighbours = graph.neighbours(tree[entry].0);
        if tree.len() < len + neighbours.len() {
            tree.resize(len + neighbours.len(), (0, 0));
        }
        let tree = &mut tree[..];
        // An entry that turns out not to be new is overwritten, which saves a branch.
        for right in neighbours {
            let (seen, next) = (visited[right as usize], mate[right as usize]);
            // Free and new, in one test.
            if u64::from(!next) << 32 | u64::from(seen) < u64::from(stamp) {
                return (len, Some((entry, right)));
            }
            visited[right as usize] = seen.max(stamp);
            tree[len] = (next, entry as u32);
            len += usize::from(seen < stamp);
        }
        entry += 1;
    }
    (len, None)
}
