//! The heaviest set of vertices with at most one from each clique: the hard case of placing and tiling.
//!
//! Dominated vertices are dropped and the rest split into components. A narrow component is swept
//! exactly. The others alternate local search, which finds solutions, with linear programming, which
//! bounds them. Every step has a fixed amount of work, so only a time limit can change the result.

mod anneal;
mod component;
mod dual;
mod linear;
mod reduce;

use rayon::prelude::*;

pub use dual::SCALE;

use super::digraph::Partition;
use crate::model::{Basis, Control, Groups, Result};
use component::Component;

#[derive(Clone)]
pub struct Problem {
    /// Positive.
    pub weights: Vec<i128>,
    /// Each vertex is in at least one.
    pub cliques: Groups<u32>,
    /// Where each vertex lies, which suggests orders for a sweep.
    pub sites: Vec<(u32, u32)>,
}

#[derive(Clone, Copy)]
pub struct Request {
    /// Whether to drop dominated vertices. The proof's cliques may then be larger than the given ones.
    pub reduce: bool,
    pub wants_proof: bool,
    /// A bound known already.
    pub ceiling: Option<i128>,
    /// A solution this near the bound, relative to it, is optimal: the weights were rounded floats.
    pub tolerance: f64,
}

pub struct Outcome {
    pub chosen: Vec<u32>,
    pub value: i128,
    /// Proved in exact arithmetic.
    pub bound: i128,
    /// Why the value is optimal, if it is.
    pub optimal: Option<Basis>,
    /// Cliques with prices times [`SCALE`] that pay for every vertex: the given clique's number,
    /// its members with any added by the reductions, and the price.
    pub prices: Vec<(u32, Vec<u32>, i128)>,
}

impl Request {
    pub fn reaches(self, value: i128, bound: i128) -> bool {
        (bound - value) as f64 <= self.tolerance * bound as f64
    }
}

/// `start` is a solution to improve on.
pub fn solve(problem: &Problem, start: &[u32], request: Request, control: &Control) -> Result<Outcome> {
    control
        .reserve(32.0 * problem.cliques.items().len() as f64 + 128.0 * problem.weights.len() as f64, "the search")?;
    let dropped = if request.reduce { reduce::dominated(problem, control) } else { Vec::new() };
    let mut components = split(problem, &dropped, start);
    let total = |components: &[Component], part: fn(&Component) -> i128| components.iter().map(part).sum::<i128>();
    let bound =
        |components: &[Component]| total(components, Component::bound).min(request.ceiling.unwrap_or(i128::MAX));
    for round in 0.. {
        // Each component may stop at what the ceiling leaves once the others have their share.
        let slack = bound(&components) - total(&components, Component::value);
        components.par_iter_mut().for_each(|component| component.work(round, slack, request, control));
        let is_done = request.reaches(total(&components, Component::value), bound(&components));
        if is_done || components.iter().all(|component| component.closed.is_some()) || control.should_settle() {
            break;
        }
    }
    let (value, bound) = (total(&components, Component::value), bound(&components));
    let optimal = match request.reaches(value, bound) {
        true => Some(Basis::ExactSearch),
        false => components.iter().all(|component| component.closed.is_some()).then_some(Basis::FloatingPointSearch),
    };
    if request.wants_proof && optimal == Some(Basis::ExactSearch) {
        components.par_iter_mut().for_each(|component| component.seek_proof(control));
    }
    let mut chosen: Vec<u32> = components.iter().flat_map(Component::chosen).collect();
    chosen.sort_unstable();
    let mut prices: Vec<_> = components.iter().flat_map(Component::prices).collect();
    reduce::restore(&mut prices, &dropped, problem.weights.len());
    Ok(Outcome { chosen, value, bound, optimal, prices })
}

fn split(problem: &Problem, dropped: &[(u32, u32)], start: &[u32]) -> Vec<Component> {
    let mut alive = vec![true; problem.weights.len()];
    dropped.iter().for_each(|&(vertex, _)| alive[vertex as usize] = false);
    let members = |clique: usize| problem.cliques[clique].iter().copied().filter(|&vertex| alive[vertex as usize]);
    let mut partition = Partition::new(alive.len());
    (0..problem.cliques.len()).for_each(|clique| partition.join(members(clique)));
    let (part_of, parts) = partition.numbered();
    let vertices =
        Groups::gather(parts, part_of.iter().copied().zip(0u32..).filter(|&(_, vertex)| alive[vertex as usize]));
    let homes = (0..problem.cliques.len())
        .filter_map(|clique| Some((part_of[members(clique).next()? as usize], clique as u32)));
    let cliques = Groups::gather(parts, homes);
    let (mut place, mut in_start) = (vec![0; alive.len()], vec![false; alive.len()]);
    vertices.iter().flat_map(|part| part.iter().zip(0..)).for_each(|(&vertex, at)| place[vertex as usize] = at);
    start.iter().for_each(|&vertex| in_start[vertex as usize] = true);
    let component = |(vertices, cliques): (&[u32], &[u32])| {
        let local = Problem {
            weights: vertices.iter().map(|&vertex| problem.weights[vertex as usize]).collect(),
            cliques: cliques
                .iter()
                .map(|&clique| members(clique as usize).map(|vertex| place[vertex as usize]))
                .collect(),
            sites: vertices.iter().map(|&vertex| problem.sites[vertex as usize]).collect(),
        };
        let start = (0..vertices.len() as u32).filter(|&at| in_start[vertices[at as usize] as usize]).collect();
        Component::new(local, vertices.to_vec(), cliques.to_vec(), start)
    };
    vertices.iter().zip(cliques.iter()).filter(|(vertices, _)| !vertices.is_empty()).map(component).collect()
}
