//! A depth-first forest, with how far back each edge leads.

use qipan_core::Groups;

/// Away from the root if it is a branch of the tree, and otherwise back towards it.
pub struct Edge {
    pub tail: usize,
    pub head: usize,
    /// The two least depths that it or anything beyond it leads back to, or else its tail's.
    pub lowest: [usize; 2],
}

pub enum Visit {
    Enter(usize),
    Leave(usize),
}

pub struct Tree {
    /// In the order in which they were found.
    pub edges: Vec<Edge>,
    pub depths: Vec<usize>,
    pub branch_to: Vec<Option<usize>>,
}

impl Tree {
    pub fn new(neighbours: &Groups<u32>) -> Self {
        const UNSEEN: usize = usize::MAX;
        let mut edges = Vec::new();
        let mut depths = vec![UNSEEN; neighbours.len()];
        let mut branch_to = vec![None; neighbours.len()];
        for root in 0..neighbours.len() {
            let mut path = Vec::from_iter((depths[root] == UNSEEN).then(|| (root, neighbours[root].iter())));
            depths[root] = if path.is_empty() { depths[root] } else { 0 };
            while let Some((tail, rest)) = path.last_mut() {
                let (tail, depth) = (*tail, depths[*tail]);
                match rest.next().map(|&head| head as usize) {
                    None => drop(path.pop()),
                    Some(head) if depths[head] == UNSEEN => {
                        depths[head] = depth + 1;
                        branch_to[head] = Some(edges.len());
                        edges.push(Edge { tail, head, lowest: [depth; 2] });
                        path.push((head, neighbours[head].iter()));
                    }
                    Some(head) if depths[head] + 1 < depth => {
                        edges.push(Edge { tail, head, lowest: [depths[head], depth] })
                    }
                    Some(_) => {}
                }
            }
        }
        for number in (0..edges.len()).rev() {
            let Some(branch) = branch_to[edges[number].tail] else { continue };
            for depth in edges[number].lowest {
                let [least, next] = edges[branch].lowest;
                if depth != least {
                    edges[branch].lowest = [least.min(depth), next.min(least.max(depth))];
                }
            }
        }
        Self { edges, depths, branch_to }
    }

    pub fn is_branch(&self, edge: usize) -> bool {
        self.branch_to[self.edges[edge].head] == Some(edge)
    }

    /// Of two edges from one vertex that lie on the same side, the one with more lies inside the other.
    pub fn nesting(&self, edge: usize) -> i64 {
        let Edge { tail, lowest: [least, next], .. } = self.edges[edge];
        2 * least as i64 + i64::from(next < self.depths[tail])
    }

    /// The edges from each vertex, by a key.
    pub fn leaving(&self, key: impl Fn(usize) -> i64) -> Groups<usize> {
        let mut order: Vec<usize> = (0..self.edges.len()).collect();
        order.sort_by_key(|&edge| key(edge));
        Groups::gather(self.depths.len(), order.iter().map(|&edge| (self.edges[edge].tail as u32, edge)))
    }

    /// A walk that takes the edges from each vertex in that order.
    pub fn visits(&self, leaving: &Groups<usize>) -> impl Iterator<Item = Visit> {
        let entries = |vertex: usize| leaving[vertex].iter().rev().map(|&edge| Visit::Enter(edge));
        let roots = (0..self.depths.len()).filter(|&vertex| self.branch_to[vertex].is_none());
        let mut pending: Vec<Visit> = roots.flat_map(entries).collect();
        std::iter::from_fn(move || {
            let visit = pending.pop()?;
            if let Visit::Enter(edge) = visit {
                pending.push(Visit::Leave(edge));
                pending.extend(self.is_branch(edge).then(|| entries(self.edges[edge].head)).into_iter().flatten());
            }
            Some(visit)
        })
    }
}
