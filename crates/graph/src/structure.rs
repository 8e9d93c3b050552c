//! Which edges every optimal matching uses, and which none does (Dulmage–Mendelsohn).
//!
//! By complementary slackness the optima are the matchings of tight edges that cover every vertex
//! with a nonzero dual. Two of them differ by alternating cycles, and by paths between optional
//! vertices, which one extra hub turns into cycles. Takes linear time. Checked by listing all optima.

use crate::digraph::strong_components;
use crate::matching::{Bigraph, FREE, Matching, Role};
use qipan_core::Groups;

/// How the optima treat one choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    Always,
    Sometimes,
    Never,
}

impl Usage {
    pub fn opposite(self) -> Self {
        match self {
            Self::Always => Self::Never,
            Self::Sometimes => Self::Sometimes,
            Self::Never => Self::Always,
        }
    }
}

/// The alternating components of one optimum.
pub struct Exchanges<'a> {
    mate: &'a [u32],
    component: Vec<u32>,
}

impl<'a> Exchanges<'a> {
    /// `tight` lists the tight edges outside the matching; one parallel to a matched edge is among
    /// them if it is a different choice. An `optional` vertex has a zero dual.
    pub fn new(roles: &[Role], mate: &'a [u32], tight: &[(u32, u32)], optional: impl Fn(u32) -> bool + Copy) -> Self {
        let hub = roles.len() as u32;
        let own_arcs = roles.iter().zip(mate).zip(0..).flat_map(|((&role, &partner), vertex)| {
            let leaves_hub = (role == Role::Left) == (partner == FREE);
            let with_hub = if leaves_hub { (hub, vertex) } else { (vertex, hub) };
            let matched = (role == Role::Right && partner != FREE).then_some((vertex, partner));
            matched.into_iter().chain((role != Role::Absent && optional(vertex)).then_some(with_hub))
        });
        let arcs = Groups::gather(roles.len() + 1, own_arcs.chain(tight.iter().copied()));
        Self { mate, component: strong_components(&arcs) }
    }

    /// The usage of a tight edge.
    pub fn usage(&self, left: u32, right: u32) -> Usage {
        match self.component[left as usize] == self.component[right as usize] {
            true => Usage::Sometimes,
            false if self.mate[left as usize] == right => Usage::Always,
            false => Usage::Never,
        }
    }
}

/// The usage of each edge by the maximum matchings. With `parallel`, a repeated edge is another choice.
pub fn edge_usage<'a>(graph: &impl Bigraph, matching: &'a Matching, parallel: bool) -> impl Fn(u32, u32) -> Usage + 'a {
    let cover = matching.cover(graph);
    let mut met = vec![false; cover.len()];
    let is_other = |&(left, right): &(u32, u32)| {
        matching.mate[left as usize] != right || (std::mem::replace(&mut met[left as usize], true) && parallel)
    };
    let tight: Vec<_> =
        graph.edges().filter(|&(l, r)| cover[l as usize] != cover[r as usize]).filter(is_other).collect();
    let exchanges = Exchanges::new(graph.roles(), &matching.mate, &tight, |vertex| !cover[vertex as usize]);
    move |left, right| match cover[left as usize] != cover[right as usize] {
        true => exchanges.usage(left, right),
        false => Usage::Never,
    }
}

/// The usage of each vertex by the largest independent sets.
pub fn vertex_usage(graph: &impl Bigraph, matching: &Matching) -> Vec<Usage> {
    let left = matching.surplus(graph, Role::Left);
    let right = matching.surplus(graph, Role::Right);
    graph.roles().iter().enumerate().map(|(vertex, &role)| cut_usage(role, left[vertex], right[vertex])).collect()
}

/// The usage of a vertex by the best independent sets, from the sides that every minimum cut gives it.
pub fn cut_usage(role: Role, near_source: bool, near_sink: bool) -> Usage {
    match (near_source, near_sink) {
        (false, false) => Usage::Sometimes,
        _ if near_source == (role == Role::Left) => Usage::Always,
        _ => Usage::Never,
    }
}

/// The usage of each edge by the smallest edge covers: as for matchings, but a vertex with only one
/// neighbour always needs its edge.
pub fn edge_cover_usage<'a>(graph: &'a impl Bigraph, matching: &'a Matching) -> impl Fn(u32, u32) -> Usage + 'a {
    let usage = edge_usage(graph, matching, false);
    let only = |vertex: u32, other: u32| graph.present_neighbours(vertex).all(|next| next == other);
    move |left, right| if only(left, right) || only(right, left) { Usage::Always } else { usage(left, right) }
}
