//! "The neighbours of v", stored or computed.

use std::sync::OnceLock;

use crate::model::{Groups, Hand};

/// Vertices warmed at once: enough to keep memory busy, few enough to stay in the first-level cache.
pub const BATCH: usize = 32;
/// With more edges than this, building the right side's lists is worth a second thread.
const PREPARE_EDGES: usize = 1 << 17;

/// What a vertex number stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Nothing: padding, or a blocked cell.
    Absent,
    Left,
    Right,
}

impl Role {
    pub fn other(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }
}

pub trait Bigraph: Sync {
    fn roles(&self) -> &[Role];

    /// The neighbours of a present vertex. Absent ones may be among them, which lets a grid skip
    /// a test in the inner loops, and any may repeat.
    fn neighbours(&self, vertex: u32) -> impl Iterator<Item = u32>;

    /// Runs `work`, which reads only left vertices' neighbours, while a spare thread readies the rest.
    fn prepare_beside<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        work()
    }

    /// Starts bringing these vertices' neighbours into the cache. Independent loads overlap, which
    /// they cannot do behind the unpredictable loop over each list.
    fn warm(&self, _vertices: impl Iterator<Item = u32>) {}

    fn side(&self, side: Role) -> impl Iterator<Item = u32> {
        self.roles().iter().zip(0..).filter(move |(role, _)| **role == side).map(|(_, vertex)| vertex)
    }

    fn present_neighbours(&self, vertex: u32) -> impl Iterator<Item = u32> {
        self.neighbours(vertex).filter(|&next| self.roles()[next as usize] != Role::Absent)
    }

    /// Every edge, from left to right.
    fn edges(&self) -> impl Iterator<Item = (u32, u32)> {
        self.side(Role::Left).flat_map(|left| self.present_neighbours(left).map(move |right| (left, right)))
    }
}

/// Adjacency lists. Those of the right side are built when first needed; easy graphs never need them.
pub struct Lists {
    roles: Vec<Role>,
    /// The lists of left vertices. It may end after the last of them.
    forward: Groups<u32>,
    backward: OnceLock<Groups<u32>>,
}

impl Lists {
    pub fn new(roles: Vec<Role>, forward: Groups<u32>) -> Self {
        Self { roles, forward, backward: OnceLock::new() }
    }

    /// Numbers the left side first. The edges count each side from 0.
    pub fn from_edges(left: usize, right: usize, edges: impl Iterator<Item = (u32, u32)> + Clone) -> Self {
        let roles = [vec![Role::Left; left], vec![Role::Right; right]].concat();
        Self::new(roles, Groups::gather(left, edges.map(|(from, to)| (from, to + left as u32))))
    }

    #[inline]
    fn backward(&self) -> &Groups<u32> {
        self.backward.get_or_init(|| self.forward.transposed(self.roles.len()))
    }

    #[inline]
    pub fn list(&self, vertex: u32) -> &[u32] {
        let lists = match self.roles[vertex as usize] {
            Role::Left => &self.forward,
            _ => self.backward(),
        };
        &lists[vertex as usize]
    }
}

impl Bigraph for Lists {
    fn roles(&self) -> &[Role] {
        &self.roles
    }

    #[inline]
    fn neighbours(&self, vertex: u32) -> impl Iterator<Item = u32> {
        self.list(vertex).iter().copied()
    }

    fn prepare_beside<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        let is_worthwhile = self.forward.items().len() > PREPARE_EDGES && rayon::current_num_threads() > 1;
        if is_worthwhile { rayon::join(work, || self.backward()).0 } else { work() }
    }

    #[inline]
    fn warm(&self, vertices: impl Iterator<Item = u32>) {
        std::hint::black_box(vertices.fold(0, |all, vertex| all ^ self.list(vertex).first().copied().unwrap_or(0)));
    }
}

/// A grid whose neighbours lie at fixed offsets, padded so that none falls outside.
pub struct Lattice<const DEGREE: usize> {
    pub roles: Vec<Role>,
    /// Added with wrapping, so a step back is a large number.
    pub offsets: [u32; DEGREE],
}

impl<const DEGREE: usize> Bigraph for Lattice<DEGREE> {
    fn roles(&self) -> &[Role] {
        &self.roles
    }

    #[inline]
    fn neighbours(&self, vertex: u32) -> impl Iterator<Item = u32> {
        self.offsets.iter().map(move |&offset| vertex.wrapping_add(offset))
    }
}

impl From<Hand> for Role {
    fn from(side: Hand) -> Self {
        if side == Hand::Left { Self::Left } else { Self::Right }
    }
}
