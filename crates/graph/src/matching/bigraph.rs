//! "The neighbours of v", stored or computed.
//!
//! Invariant: every edge joins the two sides. A neighbour takes constant time. Checked through the matchers.

use super::FREE;
use qipan_core::Hand;

/// What a vertex number stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// Nothing: padding, or a blocked cell.
    Absent,
    Left,
    Right,
}

impl Role {
    /// The roles of a graph whose left side is numbered first.
    pub fn in_order(left: usize, right: usize) -> Vec<Self> {
        [vec![Self::Left; left], vec![Self::Right; right]].concat()
    }

    pub fn other(self) -> Self {
        if self == Self::Left { Self::Right } else { Self::Left }
    }
}

impl From<Hand> for Role {
    fn from(side: Hand) -> Self {
        if side == Hand::Left { Self::Left } else { Self::Right }
    }
}

pub trait Bigraph: Sync {
    fn roles(&self) -> &[Role];

    /// The neighbours of a present vertex. Absent ones may be among them, which lets a grid skip
    /// a test in the inner loops, and any may repeat.
    fn neighbours(&self, vertex: u32) -> impl ExactSizeIterator<Item = u32>;

    /// No neighbour's number differs from a vertex's own by more.
    fn reach(&self) -> usize {
        self.roles().len()
    }

    fn side(&self, side: Role) -> impl Iterator<Item = u32> {
        self.roles().iter().zip(0..).filter(move |(role, _)| **role == side).map(|(_, vertex)| vertex)
    }

    /// The vertices of one side that `mate` leaves free.
    fn free(&self, side: Role, mate: &[u32]) -> impl Iterator<Item = u32> {
        // One test, seldom true, in place of two that the holes make unpredictable.
        let is_free =
            move |&((&role, &mate), _): &((&Role, &u32), u32)| (role as u32 ^ side as u32) | (mate ^ FREE) == 0;
        self.roles().iter().zip(mate).zip(0..).filter(is_free).map(|(_, vertex)| vertex)
    }

    fn present_neighbours(&self, vertex: u32) -> impl Iterator<Item = u32> {
        self.neighbours(vertex).filter(|&next| self.roles()[next as usize] != Role::Absent)
    }

    /// Every edge, from left to right.
    fn edges(&self) -> impl Iterator<Item = (u32, u32)> {
        self.side(Role::Left).flat_map(|left| self.present_neighbours(left).map(move |right| (left, right)))
    }
}
