//! The steps of a matching or an assignment in words.

use crate::plan::sketch_of;
use crate::{Printer, whole_listing};
use qipan_model::{Aim, Error, Event, Explanation, Frame, Phrase, Result, Sketch, counted, phrase, rounded};

pub fn walkable(explanation: &Explanation) -> Result<&Sketch> {
    Some(sketch_of(explanation)?).filter(|sketch| !sketch.frames.is_empty()).ok_or_else(|| {
        Error::input(phrase!("with weights, steps are shown for rooks, bishops and dominoes, on up to 60 vertices"))
    })
}

impl Printer {
    /// One step of the algorithm on a small matching or assignment, or with `None` all of them.
    ///
    /// Frame 0 says what the graph stands for, and the last reaches the question's answer. In between, Kuhn's algorithm
    /// has one for each augmenting path. [`Sketch::frame_count`] says how many there are.
    ///
    /// # Errors
    /// Unless the explanation is of a small matching or assignment.
    pub fn steps(&self, explanation: &Explanation, frame: Option<usize>) -> Result<String> {
        let sketch = walkable(explanation)?;
        Ok(self.lines(chosen_frames(sketch, frame).flat_map(|frame| words(sketch, frame))))
    }
}

/// A frame past the end is the last.
pub fn chosen_frames(sketch: &Sketch, frame: Option<usize>) -> std::ops::RangeInclusive<usize> {
    let last = sketch.frames.len() - 1;
    frame.map_or(0..=last, |frame| frame.min(last)..=frame.min(last))
}

pub fn words(sketch: &Sketch, place: usize) -> Vec<Phrase> {
    let frame = &sketch.frames[place];
    let ordinal =
        |is_alike: fn(&Event) -> bool| sketch.frames[..=place].iter().filter(|own| is_alike(&own.event)).count();
    match &frame.event {
        Event::Start => start(sketch, frame),
        Event::Layers(layers) => phase(sketch, layers, ordinal(|event| matches!(event, Event::Layers(_)))),
        Event::Path(vertices) => vec![path(sketch, vertices, ordinal(|event| matches!(event, Event::Path(_))))],
        Event::Shift { tree, amount } => shift(sketch, place, tree, *amount),
        Event::Stuck(tree) => {
            let [lefts, rights] = sides(sketch, tree);
            vec![
                phrase!("The only partners of {lefts} are: {rights}. Those are too few.", lefts, rights),
                sketch.ending.clone(),
            ]
        }
        Event::End => end(sketch, frame),
    }
}

fn names(sketch: &Sketch, vertices: impl IntoIterator<Item = u32>) -> Phrase {
    whole_listing(vertices.into_iter().map(|vertex| sketch.label(vertex)))
}

fn sides(sketch: &Sketch, tree: &[u32]) -> [Phrase; 2] {
    [true, false].map(|is_left| names(sketch, tree.iter().copied().filter(|&vertex| sketch.is_left(vertex) == is_left)))
}

fn edges(sketch: &Sketch, edges: &[(u32, u32)], joint: char) -> Phrase {
    whole_listing(edges.iter().map(|&(left, right)| format!("{} {joint} {}", sketch.label(left), sketch.label(right))))
}

fn potentials(sketch: &Sketch, frame: &Frame) -> Phrase {
    let each =
        sketch.vertices.iter().zip(&frame.potentials).map(|((_, name), &own)| format!("{name} {}", rounded(own)));
    phrase!("  Potentials: {potentials}", potentials = whole_listing(each))
}

fn start(sketch: &Sketch, frame: &Frame) -> Vec<Phrase> {
    let mut lines = vec![sketch.meaning.clone()];
    lines.push(phrase!("Each path alternates new edges (-) with matched ones (=). Swapping them adds one pair."));
    if sketch.frames.iter().any(|frame| matches!(frame.event, Event::Layers(_))) {
        lines.push(phrase!(
            "Hopcroft–Karp works in phases. Each puts vertices in layers by their distance from the unmatched left ones, \
             and then takes shortest paths that share no vertex."
        ));
    }
    let Some(Aim { maximize, any_size }) = sketch.aim else { return lines };
    lines.push(phrase!(
        "Kuhn–Munkres gives each vertex a potential. No edge's weight is {side} the sum of its ends' potentials. An edge \
         whose weight equals that sum is tight, and paths use only tight edges.",
        side = if maximize { phrase!("above") } else { phrase!("below") }
    ));
    lines.push(phrase!("Each left vertex starts at its best edge's weight, and each right one at 0."));
    lines.push(phrase!("A left vertex's potential stops at 0, and the vertex may then stay unmatched.").when(any_size));
    lines.push(potentials(sketch, frame));
    lines.push(phrase!("  Tight: {edges}", edges = edges(sketch, &sketch.tight(frame), '-')));
    lines
}

fn phase(sketch: &Sketch, layers: &[Vec<u32>], number: usize) -> Vec<Phrase> {
    let length = counted(layers.len() - 1, "edge");
    let layer = |(depth, vertices): (usize, &Vec<u32>)| {
        phrase!("  Layer {depth}: {vertices}", depth, vertices = names(sketch, vertices.iter().copied()))
    };
    let heading = phrase!("Phase {number}: the shortest paths have {length}.", number, length);
    [heading].into_iter().chain(layers.iter().enumerate().map(layer)).collect()
}

fn path(sketch: &Sketch, vertices: &[u32], number: usize) -> Phrase {
    let joints = [""].into_iter().chain([" - ", " = "].into_iter().cycle());
    let path: String = joints.zip(vertices).flat_map(|(joint, &vertex)| [joint, sketch.label(vertex)]).collect();
    let released = vertices.last().filter(|&&last| sketch.is_left(last)).map(|&last| sketch.label(last));
    let release = released.map(|vertex| phrase!("; {vertex} has potential 0, and is left unmatched", vertex));
    phrase!("  Path {number}: {path}", number, path) + release.unwrap_or_default()
}

fn shift(sketch: &Sketch, place: usize, tree: &[u32], amount: f64) -> Vec<Phrase> {
    let frame = &sketch.frames[place];
    let root = sketch.label(tree[0]);
    let [lefts, rights] = sides(sketch, tree);
    let for_lefts = if sketch.aim.is_some_and(|aim| aim.maximize) { -amount } else { amount };
    let change = |by: f64, vertices: Phrase| match by > 0.0 {
        true => phrase!("raise {vertices} by {amount}", vertices, amount = rounded(by)),
        false => phrase!("lower {vertices} by {amount}", vertices, amount = rounded(-by)),
    };
    let changes = change(for_lefts, lefts) + (phrase!(", and ") + change(-for_lefts, rights)).when(tree.len() > 1);
    let before = sketch.tight(&sketch.frames[place - 1]);
    let mut newly_tight = sketch.tight(frame);
    newly_tight.retain(|edge| !before.contains(edge));
    vec![
        phrase!("Tight edges lead from {root} to no unmatched vertex, so {changes}.", root, changes),
        potentials(sketch, frame),
        phrase!("  Newly tight: {edges}", edges = edges(sketch, &newly_tight, '-')),
    ]
}

fn end(sketch: &Sketch, frame: &Frame) -> Vec<Phrase> {
    let size = counted(frame.matched.len(), "pair");
    let pairs = edges(sketch, &frame.matched, '=');
    let argument = match sketch.aim {
        Some(_) => phrase!(
            "Its edges are tight, so its weight is the sum of all the potentials, {sum}. No other can do better than that sum.",
            sum = rounded(sketch.snapped(frame.potentials.iter().sum()))
        ),
        None => phrase!(
            "The cover has as many vertices and touches every edge, so none is larger: {cover}",
            cover = names(sketch, sketch.cover.iter().copied())
        ),
    };
    vec![phrase!("No path is left. The matching has {size}: {pairs}", size, pairs), argument, sketch.ending.clone()]
}
