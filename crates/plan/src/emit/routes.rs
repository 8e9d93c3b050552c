//! Paths, loops and trees: a variable for each open cell, which is 1 if it is visited, and then one for each step.

use std::collections::BTreeSet;

use qipan_model::{Board, Cell, Control, Figure, Result, Routes, Symmetry, phrase};
use qipan_solver::system::{Choice, Connection, Link, Pattern, System};

use crate::models::RouteGraph;

/// A step is decided at the cell that a sweep reaches first, by columns if it is `sideways`.
pub fn system(graph: &RouteGraph, many: bool, sideways: bool, control: &Control) -> Result<System> {
    let RouteGraph { steps, figure, pairs, is_required } = graph;
    let variables = steps.cells.len() + steps.edges.len();
    control.reserve(System::bytes(variables, 2 * variables), phrase!("the constraints"))?;
    let mut system = System::default();
    for (&cell, &is_required) in steps.cells.iter().zip(is_required) {
        let variable = system.add_choices(cell.into(), vec![Choice::default(), Choice { size: 1, claims: Vec::new() }]);
        if is_required {
            system.nogoods.push([(variable, 0)]);
        }
    }
    let mut edges = Vec::new();
    for &ends in &steps.edges {
        control.check_at(edges.len())?;
        let [one, other] = ends.map(|end| steps.cells[end as usize]);
        let first = if sideways && other.column < one.column { other } else { one };
        edges.push(Link { ends, variable: Some(system.add_variable(first.into(), 2)) });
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
