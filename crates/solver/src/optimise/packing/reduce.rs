//! Domination: a vertex can go if a neighbour weighs no less and conflicts with nothing more.
//!
//! The dropped vertex conflicts with all that its neighbour does, so it can join each of that
//! neighbour's cliques. A proof for what remains is thereby a proof for the whole.
//! Invariant: the optimum is unchanged. It compares only vertices that share a clique. Checked against exhaustive
//! search.

use std::collections::VecDeque;

use crate::linear::Program;
use qipan_core::{Control, Groups};

/// Graphs with more conflicts than this are left as they are: they are dense, and rarely reduce.
const MAX_CONFLICTS: usize = 1 << 25;
/// Comparisons of neighbours after which the time is better spent on the search.
const MAX_WORK: u64 = 1 << 32;
const WORK_PER_CHECK: u64 = 1 << 22;

/// Each vertex dropped, in order, with the one that dominates it.
pub fn dominated(program: &Program, control: &Control) -> Vec<(u32, u32)> {
    let len = program.weights.len();
    let conflicts = program.rows.iter().map(|clique| clique.len().saturating_pow(2)).fold(0, usize::saturating_add);
    if conflicts > MAX_CONFLICTS || (2 * size_of::<u32>() * conflicts) as u64 > control.room() {
        return Vec::new();
    }
    let impatient = control.impatient();
    let mut mark = vec![usize::MAX; len];
    let mut closed = Groups::default();
    for (vertex, cliques) in program.rows.transposed(len).iter().enumerate() {
        if impatient.check_at(vertex).is_err() {
            return Vec::new();
        }
        let members = cliques.iter().flat_map(|&clique| &program.rows[clique as usize]);
        closed.push(members.copied().filter(|&other| std::mem::replace(&mut mark[other as usize], vertex) != vertex));
    }
    let mut alive = vec![true; len];
    let mut queued = vec![true; len];
    let mut dropped = Vec::new();
    let mut queue: VecDeque<usize> = (0..len).collect();
    let mut stamp = len;
    let mut work = 0u64;
    let mut next_check = WORK_PER_CHECK;
    while let Some(keeper) = queue.pop_front() {
        work += (closed[keeper].len() as u64).pow(2);
        if work > next_check {
            next_check = work + WORK_PER_CHECK;
            if work > MAX_WORK || control.should_settle() {
                break;
            }
        }
        queued[keeper] = false;
        stamp += 1;
        if !alive[keeper] {
            continue;
        }
        let mut around: Vec<usize> =
            closed[keeper].iter().map(|&other| other as usize).filter(|&other| alive[other]).collect();
        for &other in &around {
            mark[other] = stamp;
        }
        let mut needed = around.len();
        around.retain(|&other| other != keeper && program.weights[other] <= program.weights[keeper]);
        for other in around {
            if closed[other].iter().filter(|&&shared| mark[shared as usize] == stamp).count() == needed {
                alive[other] = false;
                mark[other] = 0;
                needed -= 1;
                dropped.push((other as u32, keeper as u32));
                queue.extend(
                    closed[other]
                        .iter()
                        .map(|&near| near as usize)
                        .filter(|&near| !std::mem::replace(&mut queued[near], true)),
                );
            }
        }
    }
    dropped
}

/// Puts the dropped vertices back into the priced cliques.
pub fn restore(cliques: &mut [Vec<u32>], dropped: &[(u32, u32)], len: usize) {
    if dropped.is_empty() {
        return;
    }
    let mut cliques_of = vec![Vec::new(); len];
    for (number, members) in cliques.iter().enumerate() {
        for &vertex in members {
            cliques_of[vertex as usize].push(number);
        }
    }
    for &(vertex, keeper) in dropped.iter().rev() {
        cliques_of[vertex as usize] = cliques_of[keeper as usize].clone();
        for &clique in &cliques_of[vertex as usize] {
            cliques[clique].push(vertex);
        }
    }
}
