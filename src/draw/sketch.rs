//! The steps of a matching as SVG, with the board beside its graph.

use svg::node::element::Group;

use super::plan::walkable;
use super::scene::Scene;
use super::vector::{INK, Layers, PAPER, Pen, SHADES, board_group, centre, label, paper};
use crate::model::{Board, Explanation, Hand, Question, Result, Sketch};

/// In pixels: the space for a vertex, and between the two sides.
const VERTEX_GAP: i64 = 26;
const SIDE_GAP: i64 = 150;
const MATCHED: &str = SHADES[4];
const PATH: &str = SHADES[5];
const COVER: &str = SHADES[0];

/// Frame 0 is the bare graph, frame i shows the i-th augmenting path, and the one after the last
/// path shows the cover. `None` draws them all, one under another.
///
/// # Errors
/// Unless the explanation is of a small matching problem without weights.
pub fn steps_svg(question: &Question, explanation: &Explanation, frame: Option<usize>) -> Result<String> {
    let (sketch, board) = (walkable(explanation)?, question.board().filter(|board| (1..=4096).contains(&board.area())));
    let last = sketch.paths.len() + 1;
    let frames = frame.map_or(0..=last, |frame| frame.min(last)..=frame.min(last));
    let scale = board.map_or(0.0, |board| (40.0 / board.rows().max(board.columns()) as f64).clamp(2.4, 5.0));
    let (board_width, board_height) =
        board.map_or((0.0, 0.0), |board| (10.0 * scale * board.columns() as f64, 10.0 * scale * board.rows() as f64));
    let tallest = Hand::BOTH
        .map(|side| sketch.vertices.iter().filter(|vertex| vertex.0 == side).count())
        .into_iter()
        .max()
        .unwrap_or(0);
    let names = 8.0 * sketch.vertices.iter().map(|vertex| vertex.1.len()).max().unwrap_or(0) as f64 + 28.0;
    let (width, height) = (
        (board_width + 2.0 * names + SIDE_GAP as f64 + 32.0).max(440.0),
        board_height.max((VERTEX_GAP * tallest as i64) as f64) + 60.0,
    );
    let total = height * frames.clone().count() as f64;
    let mut document = paper("The steps of the matching", width, total).set("width", width).set("height", total);
    for (frame, place) in frames.zip(0..) {
        let caption = match frame {
            0 => "The graph".into(),
            _ if frame == last => format!("The cover (orange) touches every edge, so {} is the most", last - 1),
            _ => format!("Path {frame}: add the dashed edges, drop the solid ones on it"),
        };
        let mut group = Group::new()
            .set("transform", format!("translate(16 {})", 44.0 + height * f64::from(place)))
            .add(label(caption, (0.0, -22.0), 14.0, INK));
        if let Some(board) = board {
            group = group.add(board_frame(board, sketch, frame).set("transform", format!("scale({scale})")));
        }
        document =
            document
                .add(group.add(
                    graph_frame(sketch, frame).set("transform", format!("translate({} 12)", board_width + names)),
                ));
    }
    Ok(document.to_string())
}

/// The edges matched before this frame, and the new ones on its path.
fn edges(sketch: &Sketch, frame: usize) -> [Vec<(u32, u32)>; 2] {
    let path = frame.checked_sub(1).and_then(|path| sketch.paths.iter().nth(path)).unwrap_or_default();
    [sketch.matched(frame.saturating_sub(1)), path.chunks_exact(2).map(|pair| (pair[0], pair[1])).collect()]
}

fn board_frame(board: &Board, sketch: &Sketch, frame: usize) -> Group {
    let mut group = board_group(&Scene::bare(board), Layers::default()).0;
    let mut cover = Pen::default();
    sketch
        .cover
        .iter()
        .filter(|_| frame > sketch.paths.len())
        .for_each(|&vertex| cover.thread(&sketch.cells[vertex as usize]));
    group = group.add(cover.stroke(COVER, 7.0, "round").set("opacity", 0.5));
    for (edges, colour) in edges(sketch, frame).into_iter().zip([MATCHED, PATH]) {
        let mut pen = Pen::default();
        for (from, to) in edges {
            let cell = sketch.edges.iter().find(|edge| (edge.0, edge.1) == (from, to)).and_then(|edge| edge.2);
            let [from, to] = [from, to].map(|vertex| centre(cell.unwrap_or(sketch.cells[vertex as usize][0])));
            pen.line(from, to);
        }
        group = group.add(pen.stroke(colour, if sketch.has_segments() { 4.0 } else { 1.6 }, "round"));
    }
    for ((side, name), cells) in sketch.vertices.iter().zip(sketch.cells.iter()) {
        for (x, y) in cells.iter().map(|&cell| centre(cell)) {
            let (shift, anchor) = if *side == Hand::Left { ((-4.4, -3.3), "start") } else { ((4.4, 3.3), "end") };
            group =
                group.add(label(name, (x as f64 + shift.0, y as f64 + shift.1), 2.6, INK).set("text-anchor", anchor));
        }
    }
    group
}

fn graph_frame(sketch: &Sketch, frame: usize) -> Group {
    let lefts = sketch.vertices.iter().filter(|vertex| vertex.0 == Hand::Left).count() as i64;
    let at = |vertex: u32| {
        if i64::from(vertex) < lefts {
            (0, VERTEX_GAP * i64::from(vertex))
        } else {
            (SIDE_GAP, VERTEX_GAP * (i64::from(vertex) - lefts))
        }
    };
    let lines = |edges: &mut dyn Iterator<Item = (u32, u32)>| {
        let mut pen = Pen::default();
        edges.for_each(|(from, to)| pen.line(at(from), at(to)));
        pen
    };
    let [matched, added] = edges(sketch, frame);
    let vertices = || (0..sketch.vertices.len() as u32).map(|vertex| (vertex, vertex));
    let mut cover = sketch.cover.iter().filter(|_| frame > sketch.paths.len()).map(|&vertex| (vertex, vertex));
    let group = Group::new()
        .add(lines(&mut sketch.edges.iter().map(|edge| (edge.0, edge.1))).stroke("#a9adb6", 1.0, "round"))
        .add(lines(&mut matched.into_iter()).stroke(MATCHED, 3.5, "round"))
        .add(lines(&mut added.into_iter()).stroke(PATH, 3.5, "butt").set("stroke-dasharray", "7 4"))
        .add(lines(&mut cover).stroke(COVER, 20.0, "round"))
        .add(lines(&mut vertices()).stroke(INK, 10.0, "round"))
        .add(lines(&mut vertices()).stroke(PAPER, 7.0, "round"));
    sketch.vertices.iter().zip(0..).fold(group, |group, ((side, name), vertex)| {
        let (shift, anchor) = if *side == Hand::Left { (-14, "end") } else { (14, "start") };
        group.add(
            label(name, ((at(vertex).0 + shift) as f64, at(vertex).1 as f64), 13.0, INK).set("text-anchor", anchor),
        )
    })
}
