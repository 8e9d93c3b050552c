//! Kuhn's algorithm: one depth-first search for an augmenting path from each left vertex.
//!
//! Takes O(V·E) time. A stamp marks what the searches since the last success have visited: all of
//! that is a dead end, so nothing is searched twice. Checked against exhaustive search.

use super::{Bigraph, FREE, Role, augment};
use qipan_core::{Control, Result};

/// Shows each path to `found`, and returns the number of edges scanned.
pub fn kuhn(graph: &impl Bigraph, mate: &mut [u32], control: &Control, mut found: impl FnMut(&[u32])) -> Result<u64> {
    let mut visited = vec![0u32; mate.len()];
    let mut stamp = 1;
    let mut scanned = 0;
    let mut path = Vec::new();
    let mut untried = Vec::new();
    for root in graph.side(Role::Left) {
        control.check()?;
        path.clear();
        untried.clear();
        path.push(root);
        untried.push(graph.present_neighbours(root));
        while let Some(edges) = untried.last_mut() {
            let Some(right) = edges.inspect(|_| scanned += 1).find(|&right| visited[right as usize] != stamp) else {
                untried.pop();
                path.truncate(path.len().saturating_sub(2));
                continue;
            };
            visited[right as usize] = stamp;
            path.push(right);
            let left = mate[right as usize];
            if left == FREE {
                found(&path);
                augment(mate, &path);
                stamp += 1;
                break;
            }
            path.push(left);
            untried.push(graph.present_neighbours(left));
        }
    }
    Ok(scanned)
}
