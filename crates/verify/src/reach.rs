//! Whether each link of some chains follows a path.
//!
//! Each link has a search of its own. Where many share a long path, its middle is a *hub*: whatever reaches
//! the hub reaches whatever the hub does. Hubs take no longer in all than the searches, and one pass more.
//! Checked against the transitive closure.

use std::collections::VecDeque;

use qipan_model::Groups;

const NONE: u32 = u32::MAX;

pub struct Reach<'a> {
    successors: &'a Groups<u32>,
    predecessors: Groups<u32>,
    /// It rises along every arc.
    depth: &'a [u32],
    /// For each vertex: the last search that saw it, and the vertex that it came from.
    seen: Vec<(usize, u32)>,
    searches: usize,
    /// The arcs that searches have read, less those read from hubs.
    credit: i64,
}

impl<'a> Reach<'a> {
    pub fn new(successors: &'a Groups<u32>, depth: &'a [u32]) -> Self {
        let predecessors = successors.transposed(depth.len());
        Self { successors, predecessors, depth, seen: vec![(0, NONE); depth.len()], searches: 0, credit: 0 }
    }

    /// No two links start at one vertex.
    pub fn first_broken(mut self, links: &[(u32, u32)]) -> Option<(u32, u32)> {
        let mut unproved = vec![NONE; self.depth.len()];
        for &(from, to) in links {
            unproved[from as usize] = to;
        }
        for &(from, to) in links {
            if unproved[from as usize] == NONE {
                continue;
            }
            let Some(path) = self.path(from, to) else { return Some((from, to)) };
            if self.credit > 0 && path.len() > 2 {
                let hub = path[path.len() / 2];
                let before = self.spread(hub, false);
                self.spread(hub, true);
                for earlier in before {
                    if self.is_seen(unproved[earlier as usize]) {
                        unproved[earlier as usize] = NONE;
                    }
                }
            }
        }
        None
    }

    fn is_seen(&self, vertex: u32) -> bool {
        self.seen.get(vertex as usize).is_some_and(|&(search, _)| search == self.searches)
    }

    fn start(&mut self, vertex: u32) {
        self.searches += 1;
        self.seen[vertex as usize] = (self.searches, NONE);
    }

    /// A shortest path, from its end back.
    fn path(&mut self, from: u32, to: u32) -> Option<Vec<u32>> {
        self.start(from);
        let mut pending = VecDeque::from([from]);
        while !self.is_seen(to) {
            let at = pending.pop_front()?;
            for &next in &self.successors[at as usize] {
                self.credit += 1;
                if !self.is_seen(next) {
                    self.seen[next as usize] = (self.searches, at);
                    pending.extend((self.depth[next as usize] < self.depth[to as usize]).then_some(next));
                }
            }
        }
        let earlier = |&vertex: &u32| Some(self.seen[vertex as usize].1).filter(|&earlier| earlier != NONE);
        Some(std::iter::successors(Some(to), earlier).collect())
    }

    /// All that the hub reaches, or all that reaches it.
    fn spread(&mut self, hub: u32, is_forward: bool) -> Vec<u32> {
        self.start(hub);
        let arcs = if is_forward { self.successors } else { &self.predecessors };
        let mut found = vec![hub];
        let mut done = 0;
        while let Some(&at) = found.get(done) {
            done += 1;
            for &next in &arcs[at as usize] {
                self.credit -= 1;
                if self.seen[next as usize].0 != self.searches {
                    self.seen[next as usize] = (self.searches, at);
                    found.push(next);
                }
            }
        }
        found
    }
}
