//! Tutte and Berge's bound on a matching.

use qipan_model::{Board, Cell};

use crate::geometry::open_step;
use crate::lattices::sides;
use crate::{Check, THE_PROOF, mark};

pub fn most_dominoes(board: &Board, barrier: &[Cell]) -> Check<usize> {
    let sides = sides(board.lattice());
    let beside = |cell| sides.iter().filter_map(move |&side| Some((cell, open_step(board, cell, side)?)));
    let edges = board.open_cells().flat_map(beside).map(|(a, b)| (board.index(a), board.index(b)));
    Ok(most_pairs(&mark(board, barrier.iter().copied(), THE_PROOF)?, edges))
}

/// Each odd component of the graph less the barrier has a vertex that is free, or matched into the barrier.
pub fn most_pairs(is_in_barrier: &[bool], edges: impl Iterator<Item = (usize, usize)>) -> usize {
    let mut leader: Vec<usize> = (0..is_in_barrier.len()).collect();
    let mut size = vec![1usize; leader.len()];
    for (a, b) in edges.filter(|&(a, b)| !is_in_barrier[a] && !is_in_barrier[b]) {
        let mut ends = [a, b].map(|vertex| last_leader(&leader, vertex));
        ends.sort_by_key(|&end| size[end]);
        let [smaller, larger] = ends;
        if smaller != larger {
            leader[smaller] = larger;
            size[larger] += size[smaller];
        }
    }
    let components = (0..leader.len()).filter(|&vertex| leader[vertex] == vertex);
    components.map(|vertex| if is_in_barrier[vertex] { 1 } else { size[vertex] / 2 }).sum()
}

fn last_leader(leader: &[usize], mut vertex: usize) -> usize {
    while leader[vertex] != vertex {
        vertex = leader[vertex];
    }
    vertex
}
