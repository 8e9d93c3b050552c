//! The explanation that all matching models share.

use crate::engine::matching::{self, Bigraph, FREE, Matching, Role};
use crate::model::{Algorithm, Cell, Control, Explanation, Hand, Result, Sketch, counted};

/// The most vertices and edges worth drawing.
const MAX_VERTICES: usize = 200;
const MAX_EDGES: usize = 500;
/// A typical hard board takes about this long for each edge.
const SECONDS_PER_EDGE: f64 = 8e-8;

/// Vertices without a `name` are labelled a1, a2, … on the left and b1, b2, … on the right.
pub fn describe(
    model: &str,
    graph: &impl Bigraph,
    algorithm: Algorithm,
    control: &Control,
    name: impl Fn(u32) -> Option<String>,
    cells: impl Fn(u32) -> Vec<Cell>,
) -> Result<Explanation> {
    let (left, right, edges) = (graph.side(Role::Left).count(), graph.side(Role::Right).count(), graph.edges().count());
    let mut explanation = Explanation::default()
        .fact("Model", model)
        .fact("Graph", format!("{left} + {right} vertices, {}", counted(edges, "edge")))
        .fact("Method", matching::method(algorithm));
    explanation.seconds = Some(SECONDS_PER_EDGE * edges as f64);
    explanation.memory = Some(8.0 * edges as f64 + 24.0 * (left + right) as f64);
    if left + right > MAX_VERTICES || edges > MAX_EDGES {
        return Ok(explanation);
    }

    let vertices: Vec<u32> = graph.side(Role::Left).chain(graph.side(Role::Right)).collect();
    let number = |vertex: u32| vertices.iter().position(|&other| other == vertex).unwrap_or_default() as u32;
    let mut sketch = Sketch::default();
    for (place, &vertex) in vertices.iter().enumerate() {
        let (side, label) = match place.checked_sub(left) {
            None => (Hand::Left, format!("a{}", place + 1)),
            Some(place) => (Hand::Right, format!("b{}", place + 1)),
        };
        sketch.vertices.push((side, name(vertex).unwrap_or(label)));
        sketch.cells.push(cells(vertex));
    }
    sketch.edges = graph.edges().map(|(from, to)| (number(from), number(to), None)).collect();
    let mut mate = vec![FREE; graph.roles().len()];
    matching::kuhn(graph, &mut mate, control, |path| sketch.paths.push(path.iter().map(|&vertex| number(vertex))))?;
    let cover = Matching { mate, size: sketch.paths.len(), stats: Vec::new() }.cover(graph);
    sketch.cover = vertices.iter().filter(|&&vertex| cover[vertex as usize]).map(|&vertex| number(vertex)).collect();
    explanation.sketch = Some(sketch);
    Ok(explanation)
}
