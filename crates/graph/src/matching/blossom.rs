//! Maximum matching in any undirected graph: Edmonds's blossoms, with Gabow's labels and no recursion.
//!
//! A phase grows a tree from every free vertex at once. Two trees that meet give a path, and rest until the
//! next phase. Invariant: an even vertex has an alternating path to its root that starts with its own matched edge.
//! A phase takes near linear time, and they are few in practice and V/2 at worst. Checked against exhaustive search.

use super::FREE;
use qipan_core::{Control, Groups, Result};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Label {
    Unreached,
    Odd,
    Even,
    /// Left out of the graph.
    Removed,
}

/// What a phase knows of a vertex, together so that one fetch brings it all.
#[derive(Clone, Copy)]
struct Vertex {
    label: Label,
    root: u32,
    /// Union-find link towards the blossom's base; a base links to itself.
    link: u32,
    /// For one that was reached as odd: the even vertex before it.
    parent: u32,
}

pub struct Blossoms<'a> {
    /// Each edge is listed from both ends.
    neighbours: &'a Groups<u32>,
    pub mate: Vec<u32>,
    vertices: Vec<Vertex>,
    /// For an odd vertex that became even: the edge that closed its blossom.
    bridges: Vec<[u32; 2]>,
    /// For each root, whether its tree has given a path.
    is_spent: Vec<bool>,
    /// The last search for a common base that passed each base.
    stamps: Vec<u64>,
    clock: u64,
    /// The even vertices, and the odd ones.
    queue: Vec<u32>,
    odd: Vec<u32>,
    /// An edge that is left out.
    banned: [u32; 2],
    pub phases: u64,
}

const NO_EDGE: [u32; 2] = [FREE; 2];

impl<'a> Blossoms<'a> {
    pub const BYTES_PER_VERTEX: f64 = 56.0;

    /// `mate` is any matching to start from.
    pub fn new(neighbours: &'a Groups<u32>, mate: Vec<u32>) -> Self {
        let len = mate.len();
        Self {
            neighbours,
            mate,
            vertices: vec![Vertex { label: Label::Unreached, root: FREE, link: FREE, parent: FREE }; len],
            bridges: vec![NO_EDGE; len],
            is_spent: vec![false; len],
            stamps: vec![0; len],
            clock: 0,
            queue: Vec::new(),
            odd: Vec::new(),
            banned: NO_EDGE,
            phases: 0,
        }
    }

    pub fn maximise(&mut self, control: &Control) -> Result<()> {
        let mut free: Vec<u32> = (0..self.mate.len() as u32).collect();
        loop {
            free.retain(|&vertex| self.mate[vertex as usize] == FREE);
            if !self.phase(&free, control)? {
                return Ok(());
            }
        }
    }

    /// After `maximise`: Tutte and Berge's set, in ascending order.
    pub fn barrier(&self) -> impl Iterator<Item = u32> {
        (0..).zip(&self.vertices).filter(|(_, vertex)| vertex.label == Label::Odd).map(|(number, _)| number)
    }

    /// Turns a perfect matching into another, unless it is the only one.
    pub fn exchange(&mut self, control: &Control) -> Result<bool> {
        self.forget();
        let mut degrees: Vec<usize> = self.neighbours.iter().map(<[_]>::len).collect();
        let mut forced: Vec<u32> = (0..degrees.len() as u32).filter(|&vertex| degrees[vertex as usize] == 1).collect();
        for vertex in 0..degrees.len() as u32 {
            self.remove_forced(&mut forced, &mut degrees);
            let partner = self.mate[vertex as usize];
            if partner == FREE || self.vertices[vertex as usize].label == Label::Removed {
                continue;
            }
            self.banned = [vertex, partner];
            self.mate[vertex as usize] = FREE;
            self.mate[partner as usize] = FREE;
            if self.phase(&[vertex, partner], control)? {
                return Ok(true);
            }
            self.forget();
            self.mate[vertex as usize] = partner;
            self.mate[partner as usize] = vertex;
            forced.push(vertex);
        }
        Ok(false)
    }

    /// Removes vertices that keep their mates in every perfect matching, and any others that this leaves no choice.
    fn remove_forced(&mut self, forced: &mut Vec<u32>, degrees: &mut [usize]) {
        while let Some(vertex) = forced.pop() {
            if std::mem::replace(&mut self.vertices[vertex as usize].label, Label::Removed) == Label::Removed {
                continue;
            }
            forced.push(self.mate[vertex as usize]);
            for &next in &self.neighbours[vertex as usize] {
                degrees[next as usize] -= 1;
                forced.extend((degrees[next as usize] == 1).then_some(next));
            }
        }
    }

    fn forget(&mut self) {
        for vertex in self.queue.drain(..).chain(self.odd.drain(..)) {
            self.vertices[vertex as usize].label = Label::Unreached;
        }
    }

    /// Returns whether the matching grew.
    fn phase(&mut self, roots: &[u32], control: &Control) -> Result<bool> {
        self.forget();
        self.phases += 1;
        for &root in roots {
            self.is_spent[root as usize] = false;
            self.reach_even(root, root);
        }
        let mut trees = roots.len();
        let mut done = 0;
        while let Some(&vertex) = self.queue.get(done) {
            control.check_at(done)?;
            done += 1;
            if self.scan(vertex) {
                trees -= 2;
                if trees < 2 {
                    break;
                }
            }
        }
        Ok(trees < roots.len())
    }

    fn reach_even(&mut self, vertex: u32, root: u32) {
        self.vertices[vertex as usize] = Vertex { label: Label::Even, root, link: vertex, parent: FREE };
        self.queue.push(vertex);
    }

    /// Returns whether it found a path.
    fn scan(&mut self, vertex: u32) -> bool {
        let root = self.vertices[vertex as usize].root;
        if self.is_spent[root as usize] {
            return false;
        }
        for &next in &self.neighbours[vertex as usize] {
            let other = self.vertices[next as usize];
            match other.label {
                Label::Unreached => {
                    self.vertices[next as usize] = Vertex { label: Label::Odd, root, link: next, parent: vertex };
                    self.odd.push(next);
                    self.reach_even(self.mate[next as usize], root);
                }
                Label::Even if other.root == root => self.shrink([vertex, next]),
                Label::Even
                    if !self.is_spent[other.root as usize] && self.banned != [vertex.min(next), vertex.max(next)] =>
                {
                    self.augment([vertex, next]);
                    self.is_spent[root as usize] = true;
                    self.is_spent[other.root as usize] = true;
                    return true;
                }
                _ => {}
            }
        }
        false
    }

    fn base(&mut self, mut vertex: u32) -> u32 {
        loop {
            let link = self.vertices[vertex as usize].link;
            if link == vertex {
                return vertex;
            }
            let further = self.vertices[link as usize].link;
            self.vertices[vertex as usize].link = further;
            vertex = further;
        }
    }

    /// The base of the next blossom towards the root.
    fn base_above(&mut self, base: u32) -> Option<u32> {
        let parent = self.vertices.get(self.mate[base as usize] as usize)?.parent;
        Some(self.base(parent))
    }

    /// Makes one blossom of the cycle that an edge between even vertices closes.
    fn shrink(&mut self, bridge: [u32; 2]) {
        let bases = bridge.map(|end| self.base(end));
        if bases[0] == bases[1] {
            return;
        }
        self.clock += 1;
        // Climbing in turns costs no more than twice the cycle.
        let mut climbers = bases.map(Some);
        let top = loop {
            if let Some(base) = climbers[0] {
                if std::mem::replace(&mut self.stamps[base as usize], self.clock) == self.clock {
                    break base;
                }
                climbers[0] = self.base_above(base);
            }
            climbers.swap(0, 1);
        };
        for mut base in bases {
            while base != top {
                let odd = self.mate[base as usize];
                self.vertices[base as usize].link = top;
                self.vertices[odd as usize].link = top;
                self.vertices[odd as usize].label = Label::Even;
                self.bridges[odd as usize] = bridge;
                self.queue.push(odd);
                base = self.base(self.vertices[odd as usize].parent);
            }
        }
    }

    fn augment(&mut self, [a, b]: [u32; 2]) {
        let mut pending = vec![[a, b], [b, a]];
        while let Some([vertex, new_mate]) = pending.pop() {
            let old_mate = std::mem::replace(&mut self.mate[vertex as usize], new_mate);
            if self.mate.get(old_mate as usize) != Some(&vertex) {
                continue;
            }
            if self.vertices[vertex as usize].parent == FREE {
                let parent = self.vertices[old_mate as usize].parent;
                self.mate[old_mate as usize] = parent;
                pending.push([parent, old_mate]);
            } else {
                let [a, b] = self.bridges[vertex as usize];
                pending.extend([[a, b], [b, a]]);
            }
        }
    }
}

/// Karp and Sipser's start: a vertex with one neighbour left takes it, and otherwise the next takes its neediest.
pub fn greedy(neighbours: &Groups<u32>) -> Vec<u32> {
    let mut mate = vec![FREE; neighbours.len()];
    // A matched vertex has none.
    let mut degrees: Vec<u32> = neighbours.iter().map(|own| own.len() as u32).collect();
    let mut urgent: Vec<u32> = (0..mate.len() as u32).filter(|&vertex| degrees[vertex as usize] == 1).collect();
    let mut in_turn = 0..mate.len() as u32;
    while let Some(vertex) = urgent.pop().or_else(|| in_turn.next()) {
        if degrees[vertex as usize] == 0 {
            continue;
        }
        let free = neighbours[vertex as usize].iter().filter(|&&next| degrees[next as usize] > 0);
        let Some(&partner) = free.min_by_key(|&&next| degrees[next as usize]) else { continue };
        mate[vertex as usize] = partner;
        mate[partner as usize] = vertex;
        degrees[vertex as usize] = 0;
        degrees[partner as usize] = 0;
        for &next in neighbours[vertex as usize].iter().chain(&neighbours[partner as usize]) {
            let degree = &mut degrees[next as usize];
            *degree = degree.saturating_sub(1);
            if *degree == 1 {
                urgent.push(next);
            }
        }
    }
    mate
}
