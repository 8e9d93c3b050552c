//! Dilworth's theorem without the transitive closure: fewest chains and a largest antichain.
//!
//! Each vertex supplies one unit at its exit and demands one at its entrance, and flow may pass
//! through a vertex freely. A unit from u to v makes v follow u in a chain. Memory is O(V + E).
//! Checked against matching on the closure.

use crate::flow;
use crate::matching::FREE;
use qipan_core::{Control, Groups, Result};

/// Each vertex's successor in its chain, or `FREE`, and the antichain. `order` is topological.
pub fn decompose(successors: &Groups<u32>, order: &[u32], control: &Control) -> Result<(Vec<u32>, Vec<u32>)> {
    let entrance = |vertex: u32| 2 * vertex;
    let exit = |vertex: u32| 2 * vertex + 1;
    let vertices = 0..successors.len() as u32;
    let mut arcs: Vec<_> = vertices
        .clone()
        .flat_map(|from| successors[from as usize].iter().map(move |&to| (exit(from), entrance(to))))
        .collect();
    let first_passage = arcs.len();
    arcs.extend(vertices.clone().map(|vertex| (entrance(vertex), exit(vertex))));
    let flow = flow::maximum(&[-1, 1].repeat(successors.len()), &arcs, control)?;

    // The senders of the units waiting at each vertex. The longest list is moved, never copied.
    let mut waiting: Vec<Vec<u32>> = vec![Vec::new(); successors.len()];
    let mut next = vec![FREE; successors.len()];
    for &vertex in order {
        let mut senders = std::mem::take(&mut waiting[vertex as usize]);
        if senders.len() as i128 > flow.amounts[first_passage + vertex as usize]
            && let Some(sender) = senders.pop()
        {
            next[sender as usize] = vertex;
        }
        let mut out: Vec<usize> = successors.span(vertex as usize).filter(|&arc| flow.amounts[arc] > 0).collect();
        out.sort_by_key(|&arc| flow.amounts[arc]);
        if out.iter().map(|&arc| flow.amounts[arc] as usize).sum::<usize>() > senders.len() {
            senders.push(vertex);
        }
        for arc in out {
            let mut moved = match senders.len() - flow.amounts[arc] as usize {
                0 => std::mem::take(&mut senders),
                kept => senders.split_off(kept),
            };
            let there = &mut waiting[successors.items()[arc] as usize];
            if there.len() < moved.len() {
                std::mem::swap(there, &mut moved);
            }
            there.append(&mut moved);
        }
    }
    let is_cut =
        |&vertex: &u32| flow.near_source[exit(vertex) as usize] && !flow.near_source[entrance(vertex) as usize];
    Ok((next, vertices.filter(is_cut).collect()))
}
