//! The explanation that all matching models share.

use qipan_graph::matching::hopcroft_karp::{self, Progress};
use qipan_graph::matching::{self, Bigraph, FREE, Matching, Role};
use qipan_model::{
    Algorithm, Cell, Control, Event, Explanation, Hand, Phrase, Result, Sketch, SketchEdge, counted, phrase,
};

/// The most vertices and edges worth drawing.
const MAX_VERTICES: usize = 200;
const MAX_EDGES: usize = 500;
/// A typical hard board takes about this long for each edge.
const SECONDS_PER_EDGE: f64 = 8e-8;

/// Vertices without a `name` are labelled a1, a2, … on the left and b1, b2, … on the right.
pub fn describe(
    model: Phrase,
    graph: &impl Bigraph,
    algorithm: Algorithm,
    control: &Control,
    name: impl Fn(u32) -> Option<String>,
    cells: impl Fn(u32) -> Vec<Cell>,
) -> Result<Explanation> {
    let left = graph.side(Role::Left).count();
    let right = graph.side(Role::Right).count();
    let edges = graph.edges().count();
    let mut explanation = Explanation::default()
        .fact(phrase!("Model"), model)
        .fact(
            phrase!("Graph"),
            phrase!("{left} + {right} vertices, {edges}", left, right, edges = counted(edges, "edge")),
        )
        .fact(phrase!("Method"), matching::method(algorithm));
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
    let edge = |(left, right)| SketchEdge { left: number(left), right: number(right), cell: None, weight: None };
    sketch.edges = graph.edges().map(edge).collect();
    let mut mate = vec![FREE; graph.roles().len()];
    let numbered = |vertices: &[u32]| vertices.iter().map(|&vertex| number(vertex)).collect();
    for event in events(graph, &mut mate, algorithm, control, numbered)? {
        sketch.record(event, Vec::new());
    }
    sketch.size = mate.iter().filter(|&&partner| partner != FREE).count() / 2;
    let cover = Matching { mate, size: sketch.size, stats: Vec::new() }.cover(graph);
    sketch.cover = vertices.iter().filter(|&&vertex| cover[vertex as usize]).map(|&vertex| number(vertex)).collect();
    explanation.sketch = Some(sketch);
    Ok(explanation)
}

/// Those of Hopcroft–Karp if it is chosen, and otherwise Kuhn's, which are the easiest to follow.
fn events(
    graph: &impl Bigraph,
    mate: &mut [u32],
    algorithm: Algorithm,
    control: &Control,
    numbered: impl Fn(&[u32]) -> Vec<u32>,
) -> Result<Vec<Event>> {
    let mut events = vec![Event::Start];
    if algorithm == Algorithm::HopcroftKarp {
        let mut layers = Vec::new();
        hopcroft_karp::run(graph, mate, control, |progress| match progress {
            Progress::Layer { depth, lefts, rights } => {
                layers.truncate(2 * depth as usize);
                layers.extend([lefts, rights].map(|vertices| sorted(numbered(vertices))));
            }
            Progress::Path(path) => {
                events.extend((!layers.is_empty()).then(|| Event::Layers(std::mem::take(&mut layers))));
                events.push(Event::Path(numbered(path)));
            }
        })?;
    } else {
        matching::kuhn(graph, mate, control, |path| events.push(Event::Path(numbered(path))))?;
    }
    events.push(Event::End);
    Ok(events)
}

fn sorted(mut vertices: Vec<u32>) -> Vec<u32> {
    vertices.sort_unstable();
    vertices
}
