//! Routines on directed graphs and partitions. None recurses.
//!
//! Invariant: a graph routine visits each vertex and arc a bounded number of times. A step on a `Partition` takes
//! O(log n), amortised. Checked through the graph questions, against exhaustive search.

use qipan_core::Groups;

const NONE: u32 = u32::MAX;

/// The vertices in topological order, or else a cycle.
pub fn topological_order(successors: &Groups<u32>) -> Result<Vec<u32>, Vec<u32>> {
    let mut waiting = vec![0u32; successors.len()];
    for &to in successors.items() {
        waiting[to as usize] += 1;
    }
    let mut order: Vec<u32> = (0..waiting.len() as u32).filter(|&vertex| waiting[vertex as usize] == 0).collect();
    let mut done = 0;
    while let Some(&vertex) = order.get(done) {
        done += 1;
        for &to in &successors[vertex as usize] {
            waiting[to as usize] -= 1;
            if waiting[to as usize] == 0 {
                order.push(to);
            }
        }
    }
    let Some(mut vertex) = waiting.iter().position(|&arcs| arcs > 0) else { return Ok(order) };
    // Every vertex left has a predecessor left, so a walk backwards must meet itself.
    let mut before = vec![0; waiting.len()];
    for from in (0..waiting.len()).filter(|&from| waiting[from] > 0) {
        for &to in &successors[from] {
            before[to as usize] = from;
        }
    }
    for _ in 0..waiting.len() {
        vertex = before[vertex];
    }
    let back = std::iter::successors(Some(vertex), |&at| Some(before[at]).filter(|&earlier| earlier != vertex));
    let mut cycle: Vec<u32> = back.map(|at| at as u32).collect();
    cycle.reverse();
    let first = (0..cycle.len()).min_by_key(|&at| cycle[at]).unwrap_or(0);
    cycle.rotate_left(first);
    Err(cycle)
}

/// A number for each vertex, shared within each strongly connected component (Tarjan).
pub fn strong_components(successors: &Groups<u32>) -> Vec<u32> {
    let mut low = vec![NONE; successors.len()];
    let mut component = vec![NONE; successors.len()];
    // A vertex's place on `unsettled` serves as its discovery time.
    let mut unsettled = Vec::new();
    let mut path = Vec::new();
    for root in 0..successors.len() {
        let mut entering = (low[root] == NONE).then_some(root);
        loop {
            if let Some(vertex) = entering.take() {
                low[vertex] = unsettled.len() as u32;
                path.push((vertex, low[vertex], 0));
                unsettled.push(vertex);
            }
            let Some((vertex, place, tried)) = path.last_mut() else { break };
            match successors[*vertex].get(*tried).map(|&next| next as usize) {
                Some(next) if low[next] == NONE => entering = Some(next),
                Some(next) => {
                    *tried += 1;
                    if component[next] == NONE {
                        low[*vertex] = low[*vertex].min(low[next]);
                    }
                }
                None => {
                    if low[*vertex] == *place {
                        for member in unsettled.drain(*place as usize..) {
                            component[member] = *vertex as u32;
                        }
                    }
                    path.pop();
                }
            }
        }
    }
    component
}

/// Disjoint sets, each named by its least member.
pub struct Partition(Vec<u32>);

impl Partition {
    pub fn new(len: usize) -> Self {
        Self((0..len as u32).collect())
    }

    pub fn find(&mut self, mut member: u32) -> u32 {
        while self.0[member as usize] != member {
            let above = self.0[self.0[member as usize] as usize];
            self.0[member as usize] = above;
            member = above;
        }
        member
    }

    pub fn join(&mut self, members: impl IntoIterator<Item = u32>) {
        members.into_iter().reduce(|a, b| {
            let a = self.find(a);
            let b = self.find(b);
            self.0[a.max(b) as usize] = a.min(b);
            a
        });
    }

    /// Each member's set, numbered in order of first appearance, and the number of sets.
    pub fn numbered(mut self) -> (Vec<u32>, usize) {
        let mut sets = 0;
        for member in 0..self.0.len() {
            let above = self.0[member] as usize;
            self.0[member] = if above == member { sets } else { self.0[above] };
            sets += u32::from(above == member);
        }
        (self.0, sets as usize)
    }
}

/// A side for each vertex of an undirected graph, so that every edge joins the two; or else an odd cycle.
pub fn two_colouring(neighbours: &Groups<u32>) -> Result<Vec<bool>, Vec<u32>> {
    let mut parent = vec![NONE; neighbours.len()];
    let mut side = vec![false; neighbours.len()];
    let mut queue = std::collections::VecDeque::new();
    for root in 0..neighbours.len() as u32 {
        if parent[root as usize] == NONE {
            parent[root as usize] = root;
            queue.push_back(root);
        }
        while let Some(vertex) = queue.pop_front() {
            for &next in &neighbours[vertex as usize] {
                if parent[next as usize] == NONE {
                    parent[next as usize] = vertex;
                    side[next as usize] = !side[vertex as usize];
                    queue.push_back(next);
                } else if side[next as usize] == side[vertex as usize] {
                    return Err(cycle_through(vertex, next, &parent));
                }
            }
        }
    }
    Ok(side)
}

/// Joins two vertices at the same depth of a tree by way of their nearest common ancestor.
fn cycle_through(mut one: u32, mut other: u32, parent: &[u32]) -> Vec<u32> {
    let mut down = Vec::new();
    let mut up = Vec::new();
    while one != other {
        down.push(one);
        up.push(other);
        one = parent[one as usize];
        other = parent[other as usize];
    }
    [one].into_iter().chain(down.into_iter().rev()).chain(up).collect()
}
