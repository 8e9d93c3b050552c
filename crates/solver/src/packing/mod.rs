//! The heaviest set of vertices with at most one from each clique: the hard case of placing and tiling.
//!
//! Dominated vertices are dropped and the rest split into components. A narrow component is swept
//! exactly. The others alternate local search, which finds solutions, with linear programming, which
//! bounds them. Every step has a fixed amount of work, so only a time limit can change the result.
//! Invariant: the solution is legal and the bound is true at every report. Exponential at worst. Checked against
//! exhaustive search.

mod anneal;
mod component;
mod dual;

mod reduce;

use rayon::prelude::*;

use component::{Component, WORKING_BYTES};
use qipan_core::{Control, Groups, Result, phrase};
use qipan_graph::digraph::Partition;

/// The components' own copies of the cliques and their transpose, and their weights, prices and solutions.
const BYTES_PER_ENTRY: f64 = 24.0;
const BYTES_PER_VERTEX: f64 = 160.0;
/// With no room for branch and bound, annealing ends after this round, since it could never close the gap.
const LAST_ROUND_WITHOUT_SEARCH: u32 = 10;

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
    /// Whether the value reaches the bound.
    pub is_optimal: bool,
    /// They pay for every vertex.
    pub prices: Vec<PricedClique>,
    /// How many nodes branch and bound has split.
    pub branchings: u64,
    /// Whether a component that is still open had no room for branch and bound.
    pub lacked_memory: bool,
}

/// Where the search stands after a round.
pub struct Progress<'a> {
    pub value: i128,
    pub bound: i128,
    pub chosen: &'a dyn Fn() -> Vec<u32>,
}

pub struct PricedClique {
    /// Among the given cliques.
    pub number: u32,
    /// With any that the reductions have added.
    pub members: Vec<u32>,
    /// Times [`SCALE`](super::linear::SCALE).
    pub price: i128,
}

impl Request {
    /// The highest bound that `value` is taken to reach.
    fn as_good_as(self, value: i128) -> i128 {
        value + (self.tolerance * value as f64) as i128
    }

    pub fn reaches(self, value: i128, bound: i128) -> bool {
        bound <= self.as_good_as(value)
    }
}

/// `start` is a solution to improve on.
pub fn solve(
    problem: &Problem,
    start: &[u32],
    request: Request,
    control: &Control,
    report: impl Fn(Progress),
) -> Result<Outcome> {
    let entries = problem.cliques.items().len();
    control.reserve(
        BYTES_PER_ENTRY * entries as f64 + BYTES_PER_VERTEX * problem.weights.len() as f64,
        phrase!("the search"),
    )?;
    let dropped = if request.reduce { reduce::dominated(problem, control) } else { Vec::new() };
    let mut components = split(problem, &dropped, start, &control.impatient())?;
    let value = |components: &[Component]| components.iter().map(Component::value).sum::<i128>();
    let bound = |components: &[Component]| {
        components.iter().map(Component::bound).sum::<i128>().min(request.ceiling.unwrap_or(i128::MAX))
    };
    // Components take turns unless each thread has room for its own.
    let has_room = control.room() / rayon::current_num_threads() as u64 >= 3 * WORKING_BYTES;
    let least_share = if has_room { 1 } else { usize::MAX };
    let mut is_optimal = false;
    for round in 0.. {
        // Each component may stop at what the ceiling leaves once the others have their share.
        let slack = bound(&components) - value(&components);
        components
            .par_iter_mut()
            .with_min_len(least_share)
            .for_each(|component| component.work(round, slack, request, control));
        let chosen = &|| components.iter().flat_map(Component::chosen).collect();
        report(Progress { value: value(&components), bound: bound(&components), chosen });
        is_optimal = request.reaches(value(&components), bound(&components))
            || components.iter().all(|component| component.is_closed(request));
        let may_close = |component: &Component| !component.lacks_memory && !component.is_closed(request);
        let is_hopeless = round >= LAST_ROUND_WITHOUT_SEARCH && !components.iter().any(may_close);
        if is_optimal || is_hopeless || control.should_settle() {
            break;
        }
    }
    if request.wants_proof && is_optimal {
        components.par_iter_mut().with_min_len(least_share).for_each(|component| component.seek_proof(control));
    }
    let mut chosen: Vec<u32> = components.iter().flat_map(Component::chosen).collect();
    chosen.sort_unstable();
    let mut prices: Vec<_> = components.iter().flat_map(Component::prices).collect();
    reduce::restore(&mut prices, &dropped, problem.weights.len());
    let branchings = components.iter().map(|component| component.branchings).sum();
    let lacked_memory = components.iter().any(|component| component.lacks_memory && !component.is_closed(request));
    Ok(Outcome {
        chosen,
        value: value(&components),
        bound: bound(&components),
        is_optimal,
        prices,
        branchings,
        lacked_memory,
    })
}

fn split(problem: &Problem, dropped: &[(u32, u32)], start: &[u32], control: &Control) -> Result<Vec<Component>> {
    let mut alive = vec![true; problem.weights.len()];
    for &(vertex, _) in dropped {
        alive[vertex as usize] = false;
    }
    let members = |clique: usize| problem.cliques[clique].iter().copied().filter(|&vertex| alive[vertex as usize]);
    let mut partition = Partition::new(alive.len());
    for clique in 0..problem.cliques.len() {
        control.check_at(clique)?;
        partition.join(members(clique));
    }
    let (part_of, parts) = partition.numbered();
    let vertices =
        Groups::gather(parts, part_of.iter().copied().zip(0u32..).filter(|&(_, vertex)| alive[vertex as usize]));
    let homes = (0..problem.cliques.len())
        .filter_map(|clique| Some((part_of[members(clique).next()? as usize], clique as u32)));
    let cliques = Groups::gather(parts, homes);
    let mut place = vec![0; alive.len()];
    let mut in_start = vec![false; alive.len()];
    for (&vertex, at) in vertices.iter().flat_map(|part| part.iter().zip(0..)) {
        place[vertex as usize] = at;
    }
    for &vertex in start {
        in_start[vertex as usize] = true;
    }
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
        Component::new(local, vertices.to_vec(), cliques.to_vec(), start, control)
    };
    vertices.iter().zip(cliques.iter()).filter(|(vertices, _)| !vertices.is_empty()).map(component).collect()
}
