//! The quick first try: a greedy pass, then one breadth-first search for each free left vertex.
//!
//! Invariant: a search that runs dry has found a set that no augmenting path can ever leave, so its vertices stay
//! dead. The other searches share a budget linear in the graph. Where neighbours have nearby numbers, bands of the
//! graph are matched side by side, and the searches that met a cut are then made again on the whole.
//! Checked against exhaustive search and Hopcroft–Karp.

use rayon::prelude::*;

use super::{Bigraph, FREE, Role};

const DEAD: u32 = u32::MAX;

/// The visits that the searches may spend for each root, and at most before any. Where paths are longer than
/// that, push-relabel is quicker.
const VISITS_PER_ROOT: usize = 12;
const FIRST_VISITS: usize = 1 << 14;
/// The searches that met a cut are longer than most, and get more.
const VERTICES_PER_MENDING_VISIT: usize = 8;
/// A band has at least this many vertices, which stay in a second-level cache.
const LEAST_BAND: usize = 1 << 17;
/// And is at least this many times as long as an edge, so that few searches meet a cut.
const LEAST_REACHES: usize = 64;

/// Returns whether the matching is maximum; if not, the budget ran out.
pub fn run(graph: &impl Bigraph, mate: &mut [u32]) -> bool {
    let len = LEAST_BAND.max(LEAST_REACHES.saturating_mul(graph.reach()));
    let vertices = mate.len();
    let mut visited = vec![0; vertices];
    let match_band = |(number, (mate, visited)): (usize, (&mut [u32], &mut [u32]))| {
        let mut band = Band { first: (number * len) as u32, mate, visited };
        let roots = band.greedy(graph);
        band.search(graph, &roots, 1, Budget::new(vertices))
    };
    if vertices <= len {
        return match_band((0, (mate, &mut visited))).is_some();
    }
    let bands = mate.par_chunks_mut(len).zip(visited.par_chunks_mut(len)).enumerate();
    let outcomes: Vec<Option<Vec<u32>>> = bands.map(match_band).collect();
    let Some(postponed) = outcomes.into_iter().collect::<Option<Vec<_>>>() else { return false };
    // No band has used a stamp above its number of vertices.
    let first_stamp = len as u32 + 1;
    let mut whole = Band { first: 0, mate, visited: &mut visited };
    whole.search(graph, &postponed.concat(), first_stamp, Budget(vertices / VERTICES_PER_MENDING_VISIT)).is_some()
}

/// The visits that searches may still spend.
pub struct Budget(usize);

impl Budget {
    pub fn new(vertices: usize) -> Self {
        Self(FIRST_VISITS.min(vertices / 64))
    }

    /// Counts one more search, which wasted or needed these visits. `None` if they are too many.
    pub fn spend(&mut self, visits: usize) -> Option<()> {
        self.0 = (self.0 + VISITS_PER_ROOT).checked_sub(visits)?;
        Some(())
    }
}

/// The vertices from `first` on.
struct Band<'a> {
    first: u32,
    mate: &'a mut [u32],
    /// The stamp of the last search that met each right vertex, or `DEAD`.
    visited: &'a mut [u32],
}

/// A left vertex in a search's tree.
#[derive(Clone, Copy, Default)]
struct Node {
    left: u32,
    parent: u32,
}

enum End {
    /// This node has this free neighbour.
    Path {
        node: usize,
        right: u32,
    },
    Dry,
    AtCut,
}

impl Band<'_> {
    #[inline]
    fn place(&self, vertex: u32) -> usize {
        vertex.wrapping_sub(self.first) as usize
    }

    /// Goes backwards, and gives each left vertex its last free neighbour. On a board, where vertices are
    /// in reading order, that is the one whose other chances run out first. Returns those left free.
    fn greedy(&mut self, graph: &impl Bigraph) -> Vec<u32> {
        let roles = &graph.roles()[self.first as usize..][..self.mate.len()];
        // For now, a free right vertex offers one more than its number, and any other 0.
        for ((offer, &role), number) in self.visited.iter_mut().zip(roles).zip(self.first + 1..) {
            *offer = if role == Role::Right { number } else { 0 };
        }
        let mut unmatched = Vec::new();
        for (block, roles) in roles.chunks(64).enumerate().rev() {
            let mut lefts = roles.iter().fold(0u64, |bits, &role| 2 * bits + u64::from(role == Role::Left));
            while lefts != 0 {
                let left = self.first + (64 * block + roles.len() - 1) as u32 - lefts.trailing_zeros();
                lefts &= lefts - 1;
                let offer = |right: u32| self.visited.get(self.place(right)).copied().unwrap_or(0);
                match graph.neighbours(left).map(offer).fold(0, u32::max).checked_sub(1) {
                    Some(right) => {
                        self.mate[self.place(left)] = right;
                        self.mate[self.place(right)] = left;
                        self.visited[self.place(right)] = 0;
                    }
                    None => unmatched.push(left),
                }
            }
        }
        for (mark, &role) in self.visited.iter_mut().zip(roles) {
            *mark = if role == Role::Absent { DEAD } else { 0 };
        }
        unmatched
    }

    /// Returns the roots whose searches met a cut, or `None` if the budget ran out.
    fn search(
        &mut self,
        graph: &impl Bigraph,
        roots: &[u32],
        first_stamp: u32,
        mut budget: Budget,
    ) -> Option<Vec<u32>> {
        let mut tree = vec![Node::default()];
        let mut postponed = Vec::new();
        for (&root, stamp) in roots.iter().zip(first_stamp..) {
            tree[0].left = root;
            let (len, end) = self.grow(graph, stamp, &mut tree);
            budget.spend(if matches!(end, End::Dry) { 0 } else { len })?;
            match end {
                End::Path { node, right } => self.augment(&tree, node, right),
                End::AtCut => postponed.push(root),
                End::Dry => {
                    for node in &tree[1..len] {
                        self.visited[self.place(self.mate[self.place(node.left)])] = DEAD;
                    }
                }
            }
        }
        Some(postponed)
    }

    /// Grows the tree until a node has a free neighbour. Returns the tree's size too.
    #[inline]
    fn grow(&mut self, graph: &impl Bigraph, stamp: u32, tree: &mut Vec<Node>) -> (usize, End) {
        let visited = &mut *self.visited;
        let mate = &self.mate[..visited.len()];
        let mut node = 0;
        let mut len = 1;
        while node < len {
            let neighbours = graph.neighbours(tree[node].left);
            if tree.len() < len + neighbours.len() {
                tree.resize(len + neighbours.len(), Node::default());
            }
            let tree = &mut tree[..];
            // A node that turns out not to be new is overwritten, which saves a branch.
            for right in neighbours {
                let place = right.wrapping_sub(self.first) as usize;
                let Some(&seen) = visited.get(place) else { return (len, End::AtCut) };
                let next = mate[place];
                // `next == FREE && seen < stamp`, with one branch.
                let is_free_and_new = (u64::from(next ^ FREE) << 32 | u64::from(seen)) < u64::from(stamp);
                if is_free_and_new {
                    return (len, End::Path { node, right });
                }
                visited[place] = seen.max(stamp);
                tree[len] = Node { left: next, parent: node as u32 };
                len += usize::from(seen < stamp);
            }
            node += 1;
        }
        (len, End::Dry)
    }

    fn augment(&mut self, tree: &[Node], mut node: usize, mut right: u32) {
        while right != FREE {
            let Node { left, parent } = tree[node];
            self.mate[self.place(right)] = left;
            right = std::mem::replace(&mut self.mate[self.place(left)], right);
            node = parent as usize;
        }
    }
}
