//! The shortest paths between two ends. The ways to a cell are the sum of those to its neighbours one step nearer.

use num_bigint::BigUint;
use qipan_model::{Count, Groups, Recipe, Result, Sizes, Subject, phrase};
use qipan_solver::job::{Monitor, Task, identity};

use super::counting::Counting;
use super::planner::Planner;
use crate::models::RouteGraph;

const SECONDS_PER_STEP: f64 = 1e-7;

/// For a count of one size, if no path between the ends is shorter.
pub fn plan(Planner { count, control, .. }: Planner) -> Result<Option<Counting>> {
    let Count { subject: Subject::Routes(routes, Sizes::Exactly(cells)), board, each, distinct: false, modulus } =
        count
    else {
        return Ok(None);
    };
    if routes.ends.len() != 1 || routes.visit_all || !each.is_empty() || !board.fixed().is_empty() {
        return Ok(None);
    }
    let graph = RouteGraph::new(board, routes, control)?;
    let [from, to] = graph.pairs[0];
    let neighbours = graph.steps.neighbours();
    let layers = layers_until(&neighbours, from, to);
    let mut counting = Counting::new(phrase!("the cells in layers, by their distance from the first end"));
    counting.notes.push(phrase!("the ways to a cell are the sum of those to its neighbours in the layer before"));
    let recipe = match layers.filter(|layers| layers.len() as u64 <= *cells) {
        None => Recipe::Sum(Vec::new()),
        Some(layers) if (layers.len() as u64) < *cells => return Ok(None),
        Some(layers) => {
            let modulus = *modulus;
            let identity = identity(&("shortest paths", &graph.steps.edges, from, to, modulus));
            let seconds = SECONDS_PER_STEP * (1 + neighbours.items().len()) as f64;
            let run = move |monitor: &Monitor| Ok(vec![ways(&neighbours, &layers, modulus, monitor)?]);
            Recipe::Part(counting.job.add(Task { identity, seconds, run }))
        }
    };
    Ok(Some(counting.with_recipe(recipe, *modulus)))
}

/// The vertices by their distance, of which the last layer has only `to`. `None` if that is never reached.
fn layers_until(neighbours: &Groups<u32>, from: u32, to: u32) -> Option<Groups<u32>> {
    let mut is_seen = vec![false; neighbours.len()];
    is_seen[from as usize] = true;
    let mut layers = Groups::default();
    let mut layer = vec![from];
    while !is_seen[to as usize] {
        let around = layer.iter().flat_map(|&vertex| &neighbours[vertex as usize]).copied();
        let next: Vec<u32> = around.filter(|&next| !std::mem::replace(&mut is_seen[next as usize], true)).collect();
        layers.push(std::mem::replace(&mut layer, Some(next).filter(|next| !next.is_empty())?));
    }
    layers.push([to]);
    Some(layers)
}

fn ways(neighbours: &Groups<u32>, layers: &Groups<u32>, modulus: Option<u64>, monitor: &Monitor) -> Result<BigUint> {
    // Only the latest layer's are not 0.
    let mut ways = vec![BigUint::ZERO; neighbours.len()];
    ways[layers[0][0] as usize] = 1u8.into();
    for (earlier, layer) in layers.iter().zip(layers.iter().skip(1)) {
        monitor.control.check()?;
        let sum = |&vertex: &u32| neighbours[vertex as usize].iter().map(|&near| &ways[near as usize]).sum();
        let sums: Vec<BigUint> = layer.iter().map(sum).collect();
        for &vertex in earlier {
            ways[vertex as usize] = BigUint::ZERO;
        }
        for (&vertex, sum) in layer.iter().zip(sums) {
            ways[vertex as usize] = modulus.into_iter().fold(sum, |sum, modulus| sum % modulus);
        }
    }
    Ok(ways.into_iter().sum())
}
