//! A small graph, and an algorithm's steps on it.

use crate::{Cell, Groups, Hand, Phrase};

/// A small bipartite graph, and how an algorithm matches it. The `draw` module shows it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sketch {
    /// Each vertex's side and label. The left ones come first.
    #[doc(hidden)]
    pub vertices: Vec<(Hand, String)>,
    /// The open cells that each vertex stands for; empty where there is no board.
    #[doc(hidden)]
    pub cells: Groups<Cell>,
    #[doc(hidden)]
    pub edges: Vec<SketchEdge>,
    /// From the start to the end. Empty if the graph's method cannot be shown.
    #[doc(hidden)]
    pub frames: Vec<Frame>,
    /// Of a largest matching, whatever the weights.
    #[doc(hidden)]
    pub size: usize,
    /// A smallest vertex cover, unless there are weights.
    #[doc(hidden)]
    pub cover: Vec<u32>,
    /// With weights: what is sought.
    #[doc(hidden)]
    pub aim: Option<Aim>,
    /// What the vertices and edges stand for.
    #[doc(hidden)]
    pub meaning: Phrase,
    /// From the matching to the question's own answer.
    #[doc(hidden)]
    pub ending: Phrase,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SketchEdge {
    pub left: u32,
    pub right: u32,
    /// Where edges stand for cells.
    pub cell: Option<Cell>,
    pub weight: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aim {
    pub maximize: bool,
    /// Whether a left vertex may stay unmatched.
    pub any_size: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    pub event: Event,
    /// As it is before the event.
    pub matched: Vec<(u32, u32)>,
    /// With weights: each vertex's, after the event.
    pub potentials: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Start,
    /// A phase of Hopcroft–Karp begins, with the vertices at each distance from the free left ones.
    Layers(Vec<Vec<u32>>),
    /// The edges along a path from a free left vertex are swapped. One that ends on the left frees its last vertex.
    Path(Vec<u32>),
    /// The potentials of an alternating tree move by this amount, which keeps its own edges tight.
    Shift {
        tree: Vec<u32>,
        amount: f64,
    },
    /// No edge leaves this tree, so its left vertices cannot all be matched.
    Stuck(Vec<u32>),
    End,
}

/// Floats that differ by less than this share of the largest weight are taken as equal.
const ROUNDING: f64 = 1e-12;

/// Without the noise that adding floats leaves in the last digits.
pub fn rounded(number: f64) -> String {
    (format!("{number:.11e}").parse().unwrap_or(number) + 0.0).to_string()
}

impl Sketch {
    /// The number of augmenting paths, which is the size of a largest matching.
    pub fn path_count(&self) -> usize {
        self.size
    }

    /// The number of steps that can be shown, with the start and the end. It is 0 if there are none.
    pub fn frame_count(&self) -> usize {
        self.frames.len()
    }

    #[doc(hidden)]
    pub fn label(&self, vertex: u32) -> &str {
        &self.vertices[vertex as usize].1
    }

    #[doc(hidden)]
    pub fn is_left(&self, vertex: u32) -> bool {
        self.vertices[vertex as usize].0 == Hand::Left
    }

    /// Whether vertices stand for segments, and edges for cells.
    #[doc(hidden)]
    pub fn has_segments(&self) -> bool {
        self.edges.iter().any(|edge| edge.cell.is_some())
    }

    /// The most that rounding can have moved a potential. Whole weights keep it below 1.
    #[doc(hidden)]
    pub fn tolerance(&self) -> f64 {
        ROUNDING * self.edges.iter().filter_map(|edge| edge.weight).map(f64::abs).fold(0.0, f64::max)
    }

    /// 0 for a number that only rounding keeps from it.
    #[doc(hidden)]
    pub fn snapped(&self, number: f64) -> f64 {
        if number.abs() <= self.tolerance() { 0.0 } else { number }
    }

    /// The edges whose weights equal the sums of their ends' potentials.
    #[doc(hidden)]
    pub fn tight(&self, frame: &Frame) -> Vec<(u32, u32)> {
        let tolerance = self.tolerance();
        let is_tight = |edge: &&SketchEdge| {
            edge.weight.is_some_and(|weight| {
                let [left, right] = [edge.left, edge.right].map(|end| frame.potentials[end as usize]);
                (left + right - weight).abs() <= tolerance
            })
        };
        self.edges.iter().filter(is_tight).map(|edge| (edge.left, edge.right)).collect()
    }

    /// Adds a frame, whose matching follows from the one before.
    #[doc(hidden)]
    pub fn record(&mut self, event: Event, potentials: Vec<f64>) {
        let mut matched = self.frames.last().map(|last| last.matched.clone()).unwrap_or_default();
        if let Some(Frame { event: Event::Path(path), .. }) = self.frames.last() {
            matched.retain(|pair| !path.contains(&pair.0));
            matched.extend(path.chunks_exact(2).map(|pair| (pair[0], pair[1])));
            matched.sort_unstable();
        }
        self.frames.push(Frame { event, matched, potentials });
    }
}
