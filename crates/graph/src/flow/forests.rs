//! Maximum flow within a run of nodes, by Boykov and Kolmogorov's two forests.
//!
//! One forest grows from the supplies and one from the demands. Where they touch, flow goes along the path between their
//! roots. Nodes that this cuts off look for another parent, so the forests last from one path to the next.
//! Invariant: each node of a forest has a path with room to its root, unless an orphan lies on it. Takes near linear time
//! where paths are short. Checked against exhaustive search through best colourings.

use std::collections::VecDeque;

use qipan_core::{Control, Result};

use super::region::{Arc, Region};
use crate::lane::Lane;

/// In place of a parent.
const ROOT: u32 = u32::MAX;
const ORPHAN: u32 = u32::MAX - 1;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Forest {
    None,
    Supply,
    Demand,
}

impl<L: Lane> Arc<L> {
    /// The room by which a node of this forest can be the parent of the arc's head.
    #[inline]
    fn room_down(self, forest: Forest) -> L {
        self.room[usize::from(forest == Forest::Demand)]
    }

    /// And by which it can be its child.
    #[inline]
    fn room_up(self, forest: Forest) -> L {
        self.room[usize::from(forest == Forest::Supply)]
    }
}

#[derive(Clone, Copy)]
pub struct Node<L> {
    /// Negative for an unmet demand.
    pub excess: L,
    pub forest: Forest,
    is_active: bool,
    parent: u32,
    arc_to_parent: u32,
    /// Its distance from its root, as it was when `checked_at` paths had been found.
    depth: u32,
    checked_at: u32,
}

impl<L: Lane> Node<L> {
    /// A root, unless it has no excess.
    pub fn new(excess: L) -> Self {
        let forest = [Forest::Demand, Forest::None, Forest::Supply][(excess.cmp(&L::zero()) as i8 + 1) as usize];
        Self {
            excess,
            forest,
            is_active: forest != Forest::None,
            parent: ROOT,
            arc_to_parent: 0,
            depth: 0,
            checked_at: 0,
        }
    }
}

struct Search<'a, 'b, L> {
    region: &'a mut Region<'b, L>,
    active: VecDeque<u32>,
    orphans: VecDeque<u32>,
    paths: u32,
}

impl<L: Lane> Region<'_, L> {
    /// False once the paths and adoptions pass `most_work`. Otherwise the supply forest is then all that an excess can
    /// reach, and the demand forest is all that can reach a demand.
    pub fn grow_forests(&mut self, mut most_work: u32, control: &Control) -> Result<bool> {
        for node in self.nodes.iter_mut() {
            *node = Node::new(node.excess);
        }
        let active = (0..self.nodes.len() as u32).filter(|&node| self.nodes[node as usize].is_active).collect();
        let mut search = Search { region: self, active, orphans: VecDeque::new(), paths: 0 };
        let mut steps = 0;
        while let Some(&node) = search.active.front() {
            control.check_at(steps)?;
            steps += 1;
            let Some(bridge) = search.grow(node as usize) else {
                search.region.nodes[node as usize].is_active = false;
                search.active.pop_front();
                continue;
            };
            let Some(left) = most_work.checked_sub(1) else { return Ok(false) };
            most_work = left;
            search.augment(bridge);
            while let Some(orphan) = search.orphans.pop_front() {
                let Some(left) = most_work.checked_sub(1) else { return Ok(false) };
                most_work = left;
                search.adopt(orphan as usize);
            }
        }
        Ok(true)
    }
}

impl<L: Lane> Search<'_, '_, L> {
    #[inline]
    fn activate(&mut self, node: usize) {
        if !std::mem::replace(&mut self.region.nodes[node].is_active, true) {
            self.active.push_back(node as u32);
        }
    }

    /// Takes in the node's free neighbours, until it finds an arc from the supplies' forest to the demands'.
    #[inline]
    fn grow(&mut self, node: usize) -> Option<usize> {
        let Node { forest, depth, checked_at, .. } = self.region.nodes[node];
        for place in self.region.span(node).filter(|_| forest != Forest::None) {
            let arc = self.region.arcs[place];
            let head = self.region.head(arc);
            let Some(other) = self.region.nodes.get_mut(head).filter(|_| !arc.room_down(forest).is_zero()) else {
                continue;
            };
            let is_free = other.forest == Forest::None;
            if !is_free && other.forest != forest {
                return Some(if forest == Forest::Supply { place } else { self.region.twin(arc) });
            } else if is_free || (other.checked_at <= checked_at && other.depth > depth) {
                let arc_to_parent = arc.twin - self.region.starts[0];
                *other = Node { forest, parent: node as u32, arc_to_parent, depth: depth + 1, checked_at, ..*other };
                if is_free {
                    self.activate(head);
                }
            }
        }
        None
    }

    fn augment(&mut self, bridge: usize) {
        self.paths += 1;
        let arc = self.region.arcs[bridge];
        let ends = [
            (self.region.head(self.region.arcs[self.region.twin(arc)]), Forest::Supply),
            (self.region.head(arc), Forest::Demand),
        ];
        let mut amount = arc.room[0];
        for (end, forest) in ends {
            let mut node = self.region.nodes[end];
            while node.parent != ROOT {
                amount = amount.min(self.region.arcs[node.arc_to_parent as usize].room_up(forest));
                node = self.region.nodes[node.parent as usize];
            }
            amount = amount.min(node.excess.max(-node.excess));
        }
        self.region.send(bridge, amount);
        for (mut node, forest) in ends {
            let upwards = if forest == Forest::Supply { -amount } else { amount };
            while let Node { parent, arc_to_parent, .. } = self.region.nodes[node]
                && parent != ROOT
            {
                self.region.send(arc_to_parent as usize, upwards);
                if self.region.arcs[arc_to_parent as usize].room_up(forest).is_zero() {
                    self.cut_off(node);
                }
                node = parent as usize;
            }
            self.region.nodes[node].excess += upwards;
            if self.region.nodes[node].excess.is_zero() {
                self.cut_off(node);
            }
        }
    }

    /// Those nearest the root are seen to first, since they may save the others.
    #[inline]
    fn cut_off(&mut self, node: usize) {
        self.region.nodes[node].parent = ORPHAN;
        self.orphans.push_front(node as u32);
    }

    /// The node's depth, unless an orphan lies between it and its root. It is noted all along the way.
    #[inline]
    fn checked_depth(&mut self, start: usize) -> Option<u32> {
        let nodes = &mut *self.region.nodes;
        let mut node = start;
        let mut depth = 0;
        while nodes[node].checked_at != self.paths || nodes[node].parent == ORPHAN {
            match nodes[node].parent {
                ORPHAN => return None,
                ROOT => (nodes[node].checked_at, nodes[node].depth) = (self.paths, 0),
                parent => (node, depth) = (parent as usize, depth + 1),
            }
        }
        depth += nodes[node].depth;
        node = start;
        for own in (0..=depth).rev() {
            if nodes[node].checked_at == self.paths {
                break;
            }
            (nodes[node].checked_at, nodes[node].depth) = (self.paths, own);
            node = nodes[node].parent as usize;
        }
        Some(depth)
    }

    /// Gives an orphan the shallowest parent that still has a root, or else frees it and orphans its children.
    #[inline]
    fn adopt(&mut self, orphan: usize) {
        let forest = self.region.nodes[orphan].forest;
        let is_kin = |search: &Self, head: usize| search.region.nodes.get(head).is_some_and(|own| own.forest == forest);
        let mut best = None;
        for place in self.region.span(orphan) {
            let arc = self.region.arcs[place];
            if is_kin(self, self.region.head(arc))
                && !arc.room_up(forest).is_zero()
                && let Some(depth) = self.checked_depth(self.region.head(arc))
                && best.is_none_or(|(least, _)| depth < least)
            {
                best = Some((depth, place));
            }
        }
        if let Some((depth, place)) = best {
            let parent = self.region.head(self.region.arcs[place]) as u32;
            let node = &mut self.region.nodes[orphan];
            *node = Node { parent, arc_to_parent: place as u32, depth: depth + 1, checked_at: self.paths, ..*node };
            return;
        }
        for place in self.region.span(orphan) {
            let arc = self.region.arcs[place];
            let head = self.region.head(arc);
            if !is_kin(self, head) {
                continue;
            } else if !arc.room_up(forest).is_zero() {
                self.activate(head);
            }
            if self.region.nodes[head].parent == orphan as u32 {
                self.region.nodes[head].parent = ORPHAN;
                self.orphans.push_back(head as u32);
            }
        }
        self.region.nodes[orphan].forest = Forest::None;
    }
}
