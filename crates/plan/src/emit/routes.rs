//! Paths, loops and trees: a variable for each open cell, which is 1 if it is visited, and then one for each step.

use std::collections::BTreeSet;

use qipan_graph::blocks::Core;
use qipan_graph::order::{frontier_width, narrow_order};
use qipan_model::{Board, Cell, Control, Figure, Groups, Result, Routes, Symmetry, phrase};
use qipan_solver::system::{Choice, Connection, Link, Pattern, System};

use super::Direction;
use crate::models::RouteGraph;

/// A graph's own order is taken if it saves the frontier so many vertices, as it does in a maze.
const LEAST_GAIN_OF_ORDER: usize = 3;

/// With no `sweep`, the sites suit the graph.
pub fn system(
    graph: &RouteGraph,
    many: bool,
    board: &Board,
    sweep: Option<Direction>,
    control: &Control,
) -> Result<System> {
    let RouteGraph { steps, figure, pairs, is_required } = graph;
    let variables = steps.cells.len() + steps.edges.len();
    control.reserve(System::bytes(variables, 2 * variables), phrase!("the constraints"))?;
    // Every board of a strip must be modelled alike.
    let usable = if sweep.is_some() { steps.edges.clone() } else { outside_dead_ends(graph) };
    let sideways = sweep.map_or(board.is_wide(), |sweep| sweep.sideways);
    let in_sweep = |&(row, column): &(u32, u32)| if sideways { (column, row) } else { (row, column) };
    let mut sites: Vec<(u32, u32)> = steps.cells.iter().map(|&cell| cell.into()).collect();
    if sweep.is_none() {
        narrow(&mut sites, &steps.neighbours_by(&usable), in_sweep);
    }

    let mut system = System::default();
    for (&site, &is_required) in sites.iter().zip(is_required) {
        let variable = system.add_choices(site, vec![Choice::default(), Choice { size: 1, claims: Vec::new() }]);
        if is_required {
            system.nogoods.push([(variable, 0)]);
        }
    }
    let mut edges = Vec::new();
    for (number, &ends) in steps.edges.iter().enumerate() {
        control.check_at(number)?;
        // A step is decided at the cell that the sweep reaches first.
        let [one, other] = ends.map(|end| sites[end as usize]);
        let variable = system.add_variable(std::cmp::min_by_key(one, other, in_sweep), 2);
        match usable.binary_search(&ends) {
            Ok(_) => edges.push(Link { ends, variable: Some(variable) }),
            Err(_) => system.nogoods.push([(variable, 1)]),
        }
    }
    let switch = |variable: u32| (*figure != Figure::Tree).then_some((variable, 1));
    let mut vertices: Vec<_> = (0..steps.cells.len() as u32).map(switch).collect();
    // A path of one cell is visited, but has no step, so to the connection it is off.
    for &[alone, _] in pairs.iter().filter(|[from, to]| from == to) {
        vertices[alone as usize] = Some((alone, 0));
    }
    let pattern = match (figure, many) {
        (Figure::Path, _) if pairs.is_empty() => Pattern::Path,
        (Figure::Path, _) => Pattern::Paths(graph.pairs_to_join().collect()),
        (Figure::Loop, false) => Pattern::Loop,
        (Figure::Loop, true) => Pattern::Loops,
        (Figure::Tree, false) => Pattern::Tree,
        (Figure::Tree, true) => Pattern::Forest,
    };
    system.connect(Connection { pattern, vertices, edges });
    Ok(system)
}

/// The steps that a route could take. A loop, or a path with given ends, cannot enter a dead end.
fn outside_dead_ends(graph: &RouteGraph) -> Vec<[u32; 2]> {
    let neighbours = graph.steps.neighbours();
    let core = Core::new(&neighbours, graph.pairs.as_flattened());
    let may_enter = graph.figure == Figure::Tree || graph.has_free_ends();
    graph.steps.edges.iter().copied().filter(|edge| may_enter || edge.iter().all(|&end| core.has(end))).collect()
}

/// Puts the sites along one line, in the graph's own order, if that is narrower than sorting them by `key`.
fn narrow(sites: &mut [(u32, u32)], neighbours: &Groups<u32>, key: impl Fn(&(u32, u32)) -> (u32, u32)) {
    let mut by_lines: Vec<u32> = (0..sites.len() as u32).collect();
    by_lines.sort_by_key(|&vertex| key(&sites[vertex as usize]));
    let own = narrow_order(neighbours);
    if frontier_width(neighbours, &own) + LEAST_GAIN_OF_ORDER <= frontier_width(neighbours, &by_lines) {
        for (vertex, place) in own.into_iter().zip(0..) {
            sites[vertex as usize] = (place, 0);
        }
    }
}

/// The steps that these values take.
pub fn edges(graph: &RouteGraph, values: &[u32]) -> Vec<[u32; 2]> {
    let steps = &graph.steps;
    let used = steps.edges.iter().zip(&values[steps.cells.len()..]).filter(|(_, value)| **value == 1);
    used.map(|(&edge, _)| edge).collect()
}

/// The variables' values in the solution that has these edges.
pub fn values(graph: &RouteGraph, edges: &[[u32; 2]]) -> Vec<u32> {
    let steps = &graph.steps;
    let mut values = vec![0; steps.cells.len() + steps.edges.len()];
    for &vertex in edges.iter().chain(&graph.pairs).flatten() {
        values[vertex as usize] = 1;
    }
    for edge in edges.iter().filter_map(|&edge| steps.edge(edge)) {
        values[steps.cells.len() + edge as usize] = 1;
    }
    values
}

/// The image of each step's variable, if the symmetry keeps the piece and the pairs of ends.
pub fn images(graph: &RouteGraph, routes: &Routes, board: &Board, symmetry: Symmetry) -> Option<Vec<u32>> {
    let steps = &graph.steps;
    let image = |vertex: u32| board.image(steps.cells[vertex as usize], symmetry);
    let pairs_by =
        |cell: &dyn Fn(u32) -> Cell| BTreeSet::from_iter(graph.pairs.iter().map(|pair| BTreeSet::from(pair.map(cell))));
    if !routes.piece.is_kept_by(symmetry) || pairs_by(&image) != pairs_by(&|vertex| steps.cells[vertex as usize]) {
        return None;
    }
    let of_edge = |&[one, other]: &[u32; 2]| {
        let edge = steps.edge([steps.vertex(image(one))?, steps.vertex(image(other))?])?;
        Some(steps.cells.len() as u32 + edge)
    };
    steps.edges.iter().map(of_edge).collect()
}
