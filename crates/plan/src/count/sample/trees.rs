//! Uniform spanning trees by Wilson's method: each cell in turn walks at random until it meets the tree, and its walk
//! joins the tree with its loops erased.

use qipan_graph::digraph::Partition;
use qipan_model::{Control, Figure, Result, Routes, Sizes, Subject};
use qipan_solver::random::Random;

use super::Offer;
use crate::count::searches::Solutions;
use crate::emit::Meaning;

pub fn sampler<'a>(solutions: &'a Solutions, control: &'a Control) -> Result<Offer<'a>> {
    let model = &solutions.model;
    let (Meaning::Routes(graph), Subject::Routes(Routes { figure: Figure::Tree, many: false, .. }, Sizes::Any), []) =
        (&model.meaning, model.source.subject, model.source.each)
    else {
        return Ok(Offer::DoesNotApply);
    };
    let neighbours = graph.steps.neighbours();
    let mut pieces = Partition::new(neighbours.len());
    graph.steps.edges.iter().for_each(|&edge| pieces.join(edge));
    if pieces.numbered().1 > 1 {
        return Ok(Offer::NoSolution);
    }
    let draw = move |random: &mut Random| {
        // The last step from each vertex. Taking only that erases the loops.
        let mut exits = vec![0; neighbours.len()];
        let mut is_in_tree: Vec<bool> = (0..neighbours.len()).map(|vertex| vertex == neighbours.len() / 2).collect();
        let mut edges = Vec::new();
        let mut steps_taken = 0;
        for start in 0..neighbours.len() {
            let mut vertex = start;
            while !is_in_tree[vertex] {
                steps_taken += 1;
                control.check_at(steps_taken)?;
                exits[vertex] = neighbours[vertex][random.exact_index(neighbours[vertex].len())] as usize;
                vertex = exits[vertex];
            }
            vertex = start;
            while !std::mem::replace(&mut is_in_tree[vertex], true) {
                edges.push([vertex.min(exits[vertex]) as u32, vertex.max(exits[vertex]) as u32]);
                vertex = exits[vertex];
            }
        }
        edges.sort_unstable();
        Ok(graph.solution(&edges))
    };
    Ok(Offer::Draws(Box::new(draw)))
}
