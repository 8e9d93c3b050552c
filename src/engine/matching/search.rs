//! The quick first try: a greedy pass, then a short breadth-first search for each free left vertex.
//!
//! A search that runs dry has found a set that no augmenting path can ever leave, so its vertices stay
//! dead. The work is linear in the graph. Checked against exhaustive search.

use super::{Bigraph, FREE, Role};

const DEAD: u32 = u32::MAX;

/// The vertices that a first search may visit. Push-relabel is quicker at longer paths, if there are many.
const FIRST_REACH: usize = 32;
/// How much further each pass reaches than the one before.
const REACH_GROWTH: usize = 4;

/// Returns whether the matching is maximum; if not, some searches were cut short.
pub fn run(graph: &impl Bigraph, mate: &mut [u32]) -> bool {
    let roles = graph.roles();
    let mut marks = vec![0; roles.len()];
    let mut roots = greedy(graph, mate, &mut marks);
    marks.iter_mut().zip(roles).for_each(|(mark, &role)| *mark = if role == Role::Absent { DEAD } else { 0 });
    let mut search = Search { mate, visited: &mut marks, stamp: 0, tree: Vec::new() };
    let mut reach = FIRST_REACH;
    loop {
        let tried = roots.len();
        roots.retain(|&root| !search.settles(graph, root, reach));
        reach *= REACH_GROWTH;
        if roots.is_empty() || 2 * roots.len() > tried || roots.len() * reach > roles.len() {
            return roots.is_empty();
        }
    }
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

struct Search<'a> {
    mate: &'a mut [u32],
    /// The stamp of the last search to see each right vertex, or [`DEAD`].
    visited: &'a mut [u32],
    /// Each pass has at most half the roots of the last, so stamps stay below twice the left vertices.
    stamp: u32,
    /// Each entry is a left vertex and the index of the entry that it was reached from.
    tree: Vec<(u32, u32)>,
}

impl Search<'_> {
    /// Matches `root`, or finds that it never can be. Returns false if `reach` was not enough to tell.
    #[inline]
    fn settles(&mut self, graph: &impl Bigraph, root: u32, reach: usize) -> bool {
        self.stamp += 1;
        self.tree.clear();
        self.tree.push((root, 0));
        let mut entry = 0;
        while let Some(&(left, _)) = self.tree.get(entry) {
            if self.tree.len() > reach {
                return false;
            }
            for right in graph.neighbours(left) {
                if self.visited[right as usize] < self.stamp {
                    self.visited[right as usize] = self.stamp;
                    match self.mate[right as usize] {
                        FREE => {
                            self.flip(entry, right);
                            return true;
                        }
                        next => self.tree.push((next, entry as u32)),
                    }
                }
            }
            entry += 1;
        }
        self.tree[1..].iter().for_each(|&(left, _)| self.visited[self.mate[left as usize] as usize] = DEAD);
        true
    }

    /// Flips the path from the root through `entry` to a free vertex.
    fn flip(&mut self, mut entry: usize, mut right: u32) {
        while right != FREE {
            let (left, parent) = self.tree[entry];
            self.mate[right as usize] = left;
            right = std::mem::replace(&mut self.mate[left as usize], right);
            entry = parent as usize;
        }
    }
}
