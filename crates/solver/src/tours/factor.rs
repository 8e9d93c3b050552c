//! A *factor*: some edges of a graph, of which each vertex has at most its demand, which is 0, 1 or 2.
//!
//! So it is a set of paths and loops. It grows along alternating walks, as a matching does. On a two-sided graph that
//! finds a largest one, in O(V·E) time at worst. On any other it may stop short. Checked through the tours.

use qipan_core::{Control, Groups, Result};

const NONE: u32 = u32::MAX;
/// The mark of a vertex from which no walk can end well.
const DEAD: u32 = u32::MAX;

pub struct Factor<'a> {
    pub neighbours: &'a Groups<u32>,
    pub demands: Vec<u8>,
    /// Each vertex's neighbours in the factor, and then `NONE`.
    pub mates: Vec<[u32; 2]>,
    /// For a vertex that a walk leaves by a new edge, and for one that it reaches by a new edge.
    leaving: Marks,
    reached: Marks,
    /// The number of the current search.
    search: u32,
}

struct Marks {
    /// The last search that came by.
    search: Vec<u32>,
    before: Vec<u32>,
}

impl Marks {
    fn new(len: usize) -> Self {
        Self { search: vec![0; len], before: vec![NONE; len] }
    }

    /// False if the vertex is marked already, or dead.
    fn mark(&mut self, vertex: u32, before: u32, search: u32) -> bool {
        let is_new = self.search[vertex as usize] < search;
        if is_new {
            self.search[vertex as usize] = search;
            self.before[vertex as usize] = before;
        }
        is_new
    }
}

impl<'a> Factor<'a> {
    pub fn new(neighbours: &'a Groups<u32>, demands: Vec<u8>) -> Self {
        let len = demands.len();
        let (leaving, reached) = (Marks::new(len), Marks::new(len));
        Self { neighbours, demands, mates: vec![[NONE; 2]; len], leaving, reached, search: 0 }
    }

    pub fn vertices(&self) -> std::ops::Range<u32> {
        0..self.demands.len() as u32
    }

    pub fn mates_of(&self, vertex: u32) -> impl Iterator<Item = u32> + use<> {
        self.mates[vertex as usize].into_iter().filter(|&mate| mate != NONE)
    }

    pub fn degree(&self, vertex: u32) -> u8 {
        self.mates_of(vertex).count() as u8
    }

    /// How many more edges a vertex wants.
    pub fn shortfall(&self, vertex: u32) -> u8 {
        self.demands[vertex as usize] - self.degree(vertex)
    }

    pub fn has(&self, one: u32, other: u32) -> bool {
        self.mates[one as usize].contains(&other)
    }

    pub fn edges(&self) -> impl Iterator<Item = [u32; 2]> {
        let later =
            |vertex: u32| self.mates_of(vertex).filter(move |&mate| mate > vertex).map(move |mate| [vertex, mate]);
        self.vertices().flat_map(later)
    }

    pub fn link(&mut self, one: u32, other: u32) {
        for (vertex, mate) in [(one, other), (other, one)] {
            let mates = &mut self.mates[vertex as usize];
            mates[usize::from(mates[0] != NONE)] = mate;
        }
    }

    pub fn unlink(&mut self, one: u32, other: u32) {
        for (vertex, mate) in [(one, other), (other, one)] {
            let mates = &mut self.mates[vertex as usize];
            *mates = [mates[usize::from(mates[0] == mate)], NONE];
        }
    }

    /// Makes it as large as it can. Every vertex gets a first edge before any looks for a second.
    pub fn fill(&mut self, control: &Control) -> Result<()> {
        let neighbours = self.neighbours;
        for level in 1..=2 {
            let wants = |factor: &Self, vertex: u32| factor.degree(vertex) < level && factor.shortfall(vertex) > 0;
            for vertex in self.vertices() {
                for &next in &neighbours[vertex as usize] {
                    if wants(self, vertex) && wants(self, next) && !self.has(vertex, next) {
                        self.link(vertex, next);
                    }
                }
            }
            for vertex in self.vertices() {
                while wants(self, vertex) && self.extend_or_bury(vertex) {
                    control.check()?;
                }
            }
        }
        self.leaving.search.fill(0);
        self.reached.search.fill(0);
        Ok(())
    }

    /// As `extend` with no limit. If it fails, no later walk tries the vertices that it saw.
    fn extend_or_bury(&mut self, from: u32) -> bool {
        let mut seen = Vec::new();
        let is_extended = self.search_from(from, usize::MAX, [NONE; 2], &mut seen);
        for vertex in seen.into_iter().filter(|_| !is_extended) {
            self.leaving.search[vertex as usize] = DEAD;
        }
        is_extended
    }

    /// Gives one more edge to `from` and to some other vertex, if that takes a search of no more than `limit` vertices.
    /// The edge `kept` stays.
    pub fn extend(&mut self, from: u32, limit: usize, kept: Option<[u32; 2]>) -> bool {
        self.search_from(from, limit, kept.unwrap_or([NONE; 2]), &mut Vec::new())
    }

    fn search_from(&mut self, from: u32, limit: usize, kept: [u32; 2], queue: &mut Vec<u32>) -> bool {
        let neighbours = self.neighbours;
        self.search += 1;
        queue.extend(self.leaving.mark(from, NONE, self.search).then_some(from));
        let mut done = 0;
        while let Some(&vertex) = queue.get(done).filter(|_| done < limit) {
            done += 1;
            for &next in &neighbours[vertex as usize] {
                if self.has(vertex, next) || !self.reached.mark(next, vertex, self.search) {
                    continue;
                } else if self.shortfall(next) > u8::from(next == from) && self.flip_walk_to(next) {
                    return true;
                }
                for mate in self.mates_of(next).filter(|&mate| kept != [next, mate] && kept != [mate, next]) {
                    queue.extend(self.leaving.mark(mate, next, self.search).then_some(mate));
                }
            }
        }
        false
    }

    /// False if the walk uses an edge twice, as it can round an odd loop.
    fn flip_walk_to(&mut self, mut end: u32) -> bool {
        let mut gained = Vec::new();
        let mut lost = Vec::new();
        while end != NONE {
            let vertex = self.reached.before[end as usize];
            gained.push([vertex.min(end), vertex.max(end)]);
            end = self.leaving.before[vertex as usize];
            lost.extend((end != NONE).then_some([vertex.min(end), vertex.max(end)]));
        }
        gained.sort_unstable();
        lost.sort_unstable();
        let is_trail = [&gained, &lost].iter().all(|edges| edges.is_sorted_by(|a, b| a < b));
        if is_trail {
            lost.into_iter().for_each(|[one, other]| self.unlink(one, other));
            gained.into_iter().for_each(|[one, other]| self.link(one, other));
        }
        is_trail
    }
}
