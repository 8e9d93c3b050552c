//! Long paths and loops on large graphs, by patching a set of loops into one. It may miss the longest.
//!
//! A largest `Factor` bounds any route's edges. The vertices that it leaves short are dropped, so that only loops and
//! the paths between the ends remain. Two of those become one where they have a pair of edges side by side, and the
//! rest are shaken until they do. Invariant: what comes back is one loop, or paths that end only at the ends.
//! Each round takes near linear time. Checked by `verify`, and against exhaustive search.

mod anneal;
mod factor;

use qipan_core::{Control, Groups, Result};
use qipan_graph::digraph::Partition;

use crate::random::Random;
pub use anneal::Annealing;
use factor::Factor;

/// Shaking stops after so many rounds in a row that gain nothing.
const IDLE_ROUNDS: u32 = 60;
/// How many vertices a search may see, to mend a shaken factor or to find a detour.
const LOCAL_SEARCH: usize = 256;
/// How often the given ends may take an edge from a neighbour, before the attempt is given up.
const MAX_THEFTS: usize = 256;
/// How many vertices the searches that save vertices from being dropped may see in all, for each vertex of the graph.
const RESCUE_WORK: usize = 256;

/// Where a route must end.
#[derive(Clone, Copy)]
pub enum Ends<'a> {
    /// It is a loop.
    None,
    Anywhere,
    /// The paths may pair these in any way.
    At(&'a [u32]),
}

pub struct Tour<'a> {
    factor: Factor<'a>,
    /// No route has more edges, if the graph is two-sided.
    pub most_edges: usize,
    ends: Vec<u32>,
    must_be_open: bool,
    random: Random,
}

impl<'a> Tour<'a> {
    pub fn new(neighbours: &'a Groups<u32>, ends: Ends, control: &Control) -> Result<Self> {
        let mut tour = Self::empty(neighbours, ends);
        tour.factor.fill(control)?;
        tour.most_edges = tour.factor.edges().count();
        Ok(tour)
    }

    fn empty(neighbours: &'a Groups<u32>, ends: Ends) -> Self {
        let given = if let Ends::At(given) = ends { given.to_vec() } else { Vec::new() };
        let mut demands = vec![2; neighbours.len()];
        for &end in &given {
            demands[end as usize] = 1;
        }
        let factor = Factor::new(neighbours, demands);
        Self {
            factor,
            most_edges: 0,
            ends: given,
            must_be_open: matches!(ends, Ends::Anywhere),
            random: Random::new(0),
        }
    }

    /// The edges of some routes, with detours through vertices that they leave out.
    pub fn lengthened(neighbours: &'a Groups<u32>, edges: impl Iterator<Item = [u32; 2]>) -> Vec<[u32; 2]> {
        let mut tour = Self::empty(neighbours, Ends::None);
        for [one, other] in edges {
            tour.factor.link(one, other);
        }
        tour.add_detours();
        tour.factor.edges().collect()
    }

    /// The edges of a long route, if it finds one.
    pub fn find(mut self, control: &Control) -> Result<Option<Vec<[u32; 2]>>> {
        if self.must_be_open {
            self.choose_ends();
        }
        if !self.drop_short_vertices(control)? {
            return Ok(None);
        }
        let mut best = (0, Vec::new());
        let mut idle_rounds = 0;
        loop {
            let mut pieces = self.patch();
            let is_kept = self.in_main_piece(&mut pieces);
            let size = is_kept.iter().filter(|&&is_kept| is_kept).count();
            idle_rounds += 1;
            if size > best.0 {
                best = (size, self.factor.edges().filter(|edge| is_kept[edge[0] as usize]).collect());
                idle_rounds = 0;
            }
            control.check()?;
            if idle_rounds > IDLE_ROUNDS || control.should_settle() || !self.shake(&mut pieces, &is_kept) {
                break;
            }
        }
        // A loop has as many edges as vertices, and a path one fewer.
        let (size, mut edges) = best;
        if self.must_be_open && edges.len() == size {
            edges.pop();
        }
        let edges = Self::lengthened(self.factor.neighbours, edges.into_iter());
        Ok(Some(edges).filter(|edges| !edges.is_empty()))
    }

    /// Two vertices that have one edge each, if there are any.
    fn choose_ends(&mut self) {
        let factor = &mut self.factor;
        let mut loose: Vec<u32> = factor.vertices().filter(|&vertex| factor.degree(vertex) == 1).collect();
        loose.sort_by_key(|&vertex| factor.neighbours[vertex as usize].len());
        self.ends = loose.into_iter().take(2).collect();
        for &end in &self.ends {
            factor.demands[end as usize] = 1;
        }
    }

    /// Leaves each vertex with its whole demand, which may now be none. False if a given end cannot keep an edge.
    fn drop_short_vertices(&mut self, control: &Control) -> Result<bool> {
        let Self { factor, random, must_be_open, .. } = self;
        let len = factor.demands.len();
        let mut short: Vec<u32> = factor.vertices().filter(|&vertex| factor.shortfall(vertex) > 0).collect();
        let limit = RESCUE_WORK * len / short.len().max(1);
        let mut thefts_left = MAX_THEFTS;
        while let Some(vertex) = short.pop() {
            control.check()?;
            if factor.shortfall(vertex) == 0 {
                continue;
            } else if factor.extend(vertex, limit, None) {
                short.push(vertex);
            } else if factor.demands[vertex as usize] == 2 || *must_be_open {
                for mate in factor.mates_of(vertex) {
                    factor.unlink(vertex, mate);
                    short.push(mate);
                }
                factor.demands[vertex as usize] = 0;
            } else {
                // A given end cannot be dropped, so it takes an edge from a neighbour.
                let around = &factor.neighbours[vertex as usize];
                let Some(&next) = around.get(random.index(around.len().max(1))).filter(|_| thefts_left > 0) else {
                    return Ok(false);
                };
                thefts_left -= 1;
                if let Some(robbed) = factor.mates_of(next).last() {
                    factor.unlink(next, robbed);
                    short.push(robbed);
                } else if factor.demands[next as usize] == 0 {
                    factor.demands[next as usize] = 2;
                    short.push(next);
                }
                factor.link(vertex, next);
            }
        }
        Ok(true)
    }

    /// Joins pieces where edges a-b and c-d can become a-c and b-d, and gives the pieces that are left.
    /// The paths count as one piece, so that they keep their ends.
    fn patch(&mut self) -> Partition {
        let factor = &mut self.factor;
        let neighbours = factor.neighbours;
        let mut pieces = Partition::new(neighbours.len());
        pieces.join(self.ends.iter().copied());
        factor.edges().for_each(|edge| pieces.join(edge));
        for a in factor.vertices() {
            for &c in &neighbours[a as usize] {
                if pieces.find(a) == pieces.find(c) {
                    continue;
                }
                let mut opposite = factor.mates_of(a).flat_map(|b| factor.mates_of(c).map(move |d| (b, d)));
                let Some((b, d)) = opposite.find(|(b, d)| neighbours[*b as usize].contains(d)) else { continue };
                drop(opposite);
                factor.unlink(a, b);
                factor.unlink(c, d);
                factor.link(a, c);
                factor.link(b, d);
                pieces.join([a, c]);
            }
        }
        pieces
    }

    /// Whether each vertex is on the paths between the given ends or, with none, in the largest piece.
    fn in_main_piece(&self, pieces: &mut Partition) -> Vec<bool> {
        let piece_of: Vec<u32> = self.factor.vertices().map(|vertex| pieces.find(vertex)).collect();
        let mut sizes = vec![0; piece_of.len()];
        for &piece in &piece_of {
            sizes[piece as usize] += 1;
        }
        let longest = || self.factor.vertices().max_by_key(|&piece| sizes[piece as usize]);
        let main = self.ends.first().filter(|_| !self.must_be_open).map(|&end| piece_of[end as usize]).or_else(longest);
        piece_of.into_iter().map(|piece| Some(piece) == main).collect()
    }

    /// Forces an edge from each stray loop to another piece, and mends the factor nearby. False if no loop has one.
    fn shake(&mut self, pieces: &mut Partition, is_kept: &[bool]) -> bool {
        let Self { factor, random, .. } = self;
        let mut crossings = Vec::new();
        for from in factor.vertices().filter(|&from| !is_kept[from as usize] && factor.degree(from) > 0) {
            let piece = pieces.find(from);
            let is_foreign = |&&to: &&u32| factor.degree(to) > 0 && pieces.find(to) != piece;
            crossings.extend(factor.neighbours[from as usize].iter().filter(is_foreign).map(|&to| (piece, from, to)));
        }
        crossings.sort_unstable();
        for own in crossings.chunk_by(|one, other| one.0 == other.0) {
            let (_, a, c) = own[random.index(own.len())];
            let [b, d] = [a, c].map(|vertex| factor.mates[vertex as usize][random.index(factor.degree(vertex).into())]);
            if factor.has(a, c) {
                continue;
            }
            factor.unlink(a, b);
            factor.unlink(c, d);
            factor.link(a, c);
            if !factor.extend(b, LOCAL_SEARCH, Some([a, c])) {
                factor.unlink(a, c);
                factor.link(a, b);
                factor.link(c, d);
            }
        }
        !crossings.is_empty()
    }

    /// Replaces edges by short ways round through unused vertices, while there are any.
    fn add_detours(&mut self) {
        let factor = &mut self.factor;
        let mut untried: Vec<[u32; 2]> = factor.edges().collect();
        while let Some([from, to]) = untried.pop() {
            let Some(way) = detour(factor, from, to) else { continue };
            factor.unlink(from, to);
            for two in way.windows(2) {
                factor.link(two[0], two[1]);
                untried.push([two[0], two[1]]);
            }
        }
    }
}

/// A way between two vertices through some that have no edge, with both its ends.
fn detour(factor: &Factor, from: u32, to: u32) -> Option<Vec<u32>> {
    // Each vertex, with the place of the one before it.
    let mut queue = vec![(from, 0)];
    let mut done = 0;
    while let Some(&(vertex, _)) = queue.get(done).filter(|_| queue.len() < LOCAL_SEARCH) {
        let around = &factor.neighbours[vertex as usize];
        if done > 0 && around.contains(&to) {
            let places = std::iter::successors(Some(done), |&place| (place > 0).then(|| queue[place].1));
            return Some([to].into_iter().chain(places.map(|place| queue[place].0)).collect());
        }
        for &next in around {
            if factor.degree(next) == 0 && queue.iter().all(|&(seen, _)| seen != next) {
                queue.push((next, done));
            }
        }
        done += 1;
    }
    None
}
