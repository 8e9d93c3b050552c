//! Maximum bipartite matching, on adjacency lists or straight on a padded grid.
//!
//! Both sides share one range of vertex numbers. No routine here recurses.
//! Invariant: `mate` is its own inverse. Covers and Hall sets take linear time. Checked against exhaustive search.

mod bands;
mod bigraph;
pub mod blossom;
pub mod hopcroft_karp;
mod kuhn;
mod lattice;
mod lists;
mod push_relabel;
mod search;
mod segments;
pub mod vertex_weights;

pub use bigraph::{Bigraph, Role};
pub use kuhn::kuhn;
pub use lattice::Lattice;
pub use lists::Lists;
use push_relabel::Pushable;
pub use segments::{Run, SegmentMatching};

use qipan_core::{Algorithm, Control, Phrase, Result, phrase};

/// The mate of an unmatched vertex.
pub const FREE: u32 = u32::MAX;

/// A smaller graph is not worth waking other threads for.
const POOLED_VERTICES: usize = 1 << 16;

/// The choices besides the default.
pub const ALGORITHMS: [Algorithm; 2] = [Algorithm::Kuhn, Algorithm::HopcroftKarp];

/// A maximum matching.
pub struct Matching {
    /// Each vertex's partner, or [`FREE`].
    pub mate: Vec<u32>,
    pub size: usize,
    pub stats: Vec<(&'static str, u64)>,
}

/// The method and its worst case, in words.
pub fn method(algorithm: Algorithm) -> Phrase {
    match algorithm {
        Algorithm::Kuhn => phrase!("Kuhn's augmenting paths with visit stamps; O(V·E) at worst"),
        Algorithm::HopcroftKarp => phrase!("Hopcroft–Karp, stopping at the shortest layer; O(E·√V) at worst"),
        _ => phrase!("greedy, breadth-first searches under a budget, then push-relabel; near linear, O(V·E) at worst"),
    }
}

pub fn maximum(graph: &impl Pushable, algorithm: Algorithm, control: &Control) -> Result<Matching> {
    if graph.roles().len() < POOLED_VERTICES {
        return maximum_here(graph, algorithm, control);
    }
    // From outside the pool, each short turn of the threads would wait for two wake-ups.
    in_pool(&|| maximum_here(graph, algorithm, control))
}

fn in_pool(work: &(dyn Fn() -> Result<Matching> + Sync)) -> Result<Matching> {
    rayon::scope(|_| work())
}

fn maximum_here(graph: &impl Pushable, algorithm: Algorithm, control: &Control) -> Result<Matching> {
    let mut mate = vec![FREE; graph.roles().len()];
    let stats = match algorithm {
        Algorithm::Kuhn => vec![("edges scanned", kuhn(graph, &mut mate, control, |_| ())?)],
        Algorithm::HopcroftKarp => vec![("phases", hopcroft_karp::run(graph, &mut mate, control, |_| ())?)],
        _ if graph.prepare_beside(|| search::run(graph, &mut mate)) => vec![("pushes", 0)],
        _ => vec![("pushes", push_relabel::run(graph, &mut mate, control)?)],
    };
    let size = mate.iter().filter(|&&partner| partner != FREE).count() / 2;
    Ok(Matching { mate, size, stats })
}

impl Matching {
    /// Marks what alternating paths reach from the free vertices of `side`. Those on `side` are the
    /// ones that some maximum matching misses, and the others are all their neighbours.
    pub fn surplus(&self, graph: &impl Bigraph, side: Role) -> Vec<bool> {
        let roles = graph.roles();
        let mut reached = vec![false; roles.len()];
        let mut queue: Vec<u32> = graph.free(side, &self.mate).collect();
        while let Some(vertex) = queue.pop() {
            reached[vertex as usize] = true;
            for next in graph.neighbours(vertex) {
                if roles[next as usize] != Role::Absent && !std::mem::replace(&mut reached[next as usize], true) {
                    queue.push(self.mate[next as usize]);
                }
            }
        }
        reached
    }

    /// A smallest vertex cover, by König's construction.
    pub fn cover(&self, graph: &impl Bigraph) -> Vec<bool> {
        let mut marks = self.surplus(graph, Role::Left);
        for (mark, &role) in marks.iter_mut().zip(graph.roles()) {
            *mark ^= role == Role::Left;
        }
        marks
    }

    /// The matched edges, from left to right.
    pub fn pairs(&self, graph: &impl Bigraph) -> impl Iterator<Item = (u32, u32)> {
        graph.side(Role::Left).map(|left| (left, self.mate[left as usize])).filter(|pair| pair.1 != FREE)
    }

    /// Turns a perfect matching into another by flipping an alternating cycle, unless it is the only one.
    pub fn exchange(&mut self, graph: &impl Bigraph) -> bool {
        const UNSEEN: u8 = 0;
        const ON_PATH: u8 = 1;
        const DEAD: u8 = 2;
        let mut state = vec![UNSEEN; self.mate.len()];
        for root in graph.side(Role::Left) {
            let mut path = vec![root];
            while let Some(&left) = path.last() {
                state[left as usize] = ON_PATH;
                let mut onward = graph.present_neighbours(left).map(|right| self.mate[right as usize]);
                match onward.find(|&next| next != left && state[next as usize] != DEAD) {
                    Some(next) if state[next as usize] == ON_PATH => {
                        path.push(next);
                        let start = path.iter().position(|&vertex| vertex == next).unwrap_or_default();
                        let cycle: Vec<u32> =
                            path[start..].windows(2).flat_map(|two| [two[0], self.mate[two[1] as usize]]).collect();
                        augment(&mut self.mate, &cycle);
                        return true;
                    }
                    Some(next) => path.push(next),
                    None => {
                        state[left as usize] = DEAD;
                        path.pop();
                    }
                }
            }
        }
        false
    }

    /// The matching, and one more edge for each free vertex that has a neighbour: a smallest edge cover.
    pub fn edge_cover(&self, graph: &impl Bigraph) -> Vec<(u32, u32)> {
        let mut edges: Vec<_> = self.pairs(graph).collect();
        for side in [Role::Left, Role::Right] {
            for vertex in graph.free(side, &self.mate) {
                let edge = |other| if side == Role::Left { (vertex, other) } else { (other, vertex) };
                edges.extend(graph.present_neighbours(vertex).next().map(edge));
            }
        }
        edges
    }
}

/// Flips an alternating path given as left, right, left, right, …
fn augment(mate: &mut [u32], path: &[u32]) {
    for pair in path.chunks_exact(2) {
        mate[pair[0] as usize] = pair[1];
        mate[pair[1] as usize] = pair[0];
    }
}
