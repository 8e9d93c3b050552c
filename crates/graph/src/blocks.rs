//! The *blocks* of an undirected graph: its largest parts that no single vertex cuts in two.
//!
//! Hopcroft and Tarjan's depth-first search, in linear time and with no recursion. A loop lies within one block.
//! Checked through the longest loops, against exhaustive search.

use qipan_core::Groups;

const UNSEEN: u32 = u32::MAX;

/// The vertices of each block. A bridge is a block of two, and a vertex with no edge is in none.
pub fn blocks(neighbours: &Groups<u32>) -> Groups<u32> {
    let mut blocks = Groups::default();
    let mut depth = vec![UNSEEN; neighbours.len()];
    // The least depth that a vertex's subtree has an edge to.
    let mut lowest = vec![UNSEEN; neighbours.len()];
    // The vertices that are in no block yet, and the search's path with each one's place among those.
    let mut pending = Vec::new();
    let mut path = Vec::new();
    for root in 0..neighbours.len() {
        if depth[root] != UNSEEN {
            continue;
        }
        depth[root] = 0;
        path.push((root, neighbours[root].iter(), pending.len()));
        while let Some((vertex, untried, first_pending)) = path.last_mut() {
            let (vertex, first_pending) = (*vertex, *first_pending);
            if let Some(&next) = untried.next() {
                let next = next as usize;
                if depth[next] == UNSEEN {
                    depth[next] = depth[vertex] + 1;
                    path.push((next, neighbours[next].iter(), pending.len()));
                    pending.push(next as u32);
                }
                lowest[vertex] = lowest[vertex].min(depth[next]);
                continue;
            }
            path.pop();
            let Some(&(parent, ..)) = path.last() else { break };
            if lowest[vertex] >= depth[parent] {
                blocks.push(pending.drain(first_pending..).chain([parent as u32]));
            }
            lowest[parent] = lowest[parent].min(lowest[vertex]);
        }
    }
    blocks
}

/// The vertices that are in no dead end: each has two neighbours among them, or is one of some given ends.
pub struct Core<'a> {
    neighbours: &'a Groups<u32>,
    degrees: Vec<usize>,
    is_member: Vec<bool>,
}

impl<'a> Core<'a> {
    pub fn new(neighbours: &'a Groups<u32>, ends: &[u32]) -> Self {
        let mut degrees: Vec<usize> = neighbours.iter().map(<[_]>::len).collect();
        for &end in ends {
            degrees[end as usize] += 2;
        }
        let leaves = (0..degrees.len() as u32).filter(|&vertex| degrees[vertex as usize] < 2).collect();
        let mut core = Self { neighbours, is_member: vec![true; degrees.len()], degrees };
        core.remove(leaves);
        core
    }

    pub fn has(&self, vertex: u32) -> bool {
        self.is_member[vertex as usize]
    }

    pub fn remove(&mut self, mut doomed: Vec<u32>) {
        while let Some(vertex) = doomed.pop() {
            if std::mem::replace(&mut self.is_member[vertex as usize], false) {
                for &next in &self.neighbours[vertex as usize] {
                    self.degrees[next as usize] -= 1;
                    doomed.extend((self.degrees[next as usize] < 2).then_some(next));
                }
            }
        }
    }
}
