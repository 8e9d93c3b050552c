//! Orders of a graph's vertices for a sweep, whose *frontier* is the vertices still to come that have an earlier neighbour.
//!
//! Finding the narrowest is hard, so this is greedy. It takes O(E log V) time, and no count depends on it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use qipan_core::Groups;

/// The most vertices on the frontier of an order that has each vertex once.
pub fn frontier_width(neighbours: &Groups<u32>, order: &[u32]) -> usize {
    let mut is_touched = vec![false; neighbours.len()];
    let mut touched = 0;
    let mut widest = 0;
    for (done, &vertex) in order.iter().enumerate() {
        for &near in neighbours[vertex as usize].iter().chain([&vertex]) {
            touched += usize::from(!std::mem::replace(&mut is_touched[near as usize], true));
        }
        widest = widest.max(touched - done - 1);
    }
    widest
}

/// Each step takes the vertex of the frontier that adds the fewest others to it, and of those the latest.
pub fn narrow_order(neighbours: &Groups<u32>) -> Vec<u32> {
    let mut untouched_near: Vec<usize> = neighbours.iter().map(<[_]>::len).collect();
    let mut starts: Vec<u32> = (0..neighbours.len() as u32).collect();
    starts.sort_by_key(|&vertex| untouched_near[vertex as usize]);
    // When each vertex came onto the frontier.
    let mut arrivals: Vec<Option<usize>> = vec![None; neighbours.len()];
    let mut is_done = vec![false; neighbours.len()];
    let mut order = Vec::new();
    let mut frontier = BinaryHeap::new();
    for start in starts {
        frontier.push((Reverse(0), None, start));
        while let Some((.., vertex)) = frontier.pop() {
            if std::mem::replace(&mut is_done[vertex as usize], true) {
                continue;
            }
            order.push(vertex);
            for &new in neighbours[vertex as usize].iter().chain([&vertex]) {
                if arrivals[new as usize].is_some() {
                    continue;
                }
                arrivals[new as usize] = Some(order.len());
                for &near in &neighbours[new as usize] {
                    untouched_near[near as usize] -= 1;
                }
                let changed = neighbours[new as usize].iter().chain([&new]).map(|&own| own as usize);
                let entry = |own: usize| (Reverse(untouched_near[own]), arrivals[own], own as u32);
                frontier.extend(changed.filter(|&own| arrivals[own].is_some() && !is_done[own]).map(entry));
            }
        }
    }
    order
}

/// Breadth first from a vertex of least degree, so that the numbers of neighbours lie close together.
pub fn banded_order(neighbours: &Groups<u32>) -> Vec<u32> {
    let mut starts: Vec<u32> = (0..neighbours.len() as u32).collect();
    starts.sort_by_key(|&vertex| neighbours[vertex as usize].len());
    let mut is_seen = vec![false; neighbours.len()];
    let mut is_new = |vertex: &u32| !std::mem::replace(&mut is_seen[*vertex as usize], true);
    let mut order = Vec::new();
    let mut done = 0;
    for start in starts {
        order.extend(Some(start).filter(&mut is_new));
        while let Some(&vertex) = order.get(done) {
            order.extend(neighbours[vertex as usize].iter().copied().filter(&mut is_new));
            done += 1;
        }
    }
    order
}
