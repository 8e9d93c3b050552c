//! The steps of a matching as SVG, with the board beside its graph. Outside the board, the units are pixels.

use svg::node::element::Group;

use crate::Printer;
use crate::lesson::{chosen_frames, walkable, words};
use crate::pen::{INK, PAPER, Pen, SHADES, label, paper, text_width, wrapped};
use crate::plane::Plane;
use crate::scene::Scene;
use qipan_model::{Board, Event, Explanation, Frame, Hand, Phrase, Question, Result, Sketch, phrase, rounded};

/// The space for a vertex, and between the two sides.
const VERTEX_GAP: i64 = 26;
const SIDE_GAP: i64 = 150;
const MARGIN: f64 = 16.0;
const TEXT_SIZE: f64 = 13.0;
const LINE_HEIGHT: f64 = 19.0;
const MIN_TEXT_WIDTH: f64 = 520.0;
const MAX_BOARD_CELLS: u128 = 4096;
/// Weights on more edges than this would hide each other.
const MAX_LABELLED_EDGES: usize = 16;
const PLAIN: &str = "#a9adb6";
const MATCHED: &str = SHADES[4];
const PATH: &str = SHADES[5];
const SINGLED_OUT: &str = SHADES[0];
const TIGHT: &str = SHADES[2];

/// One frame, with what it draws worked out.
struct Picture<'a> {
    sketch: &'a Sketch,
    frame: &'a Frame,
    /// The edges that the frame's path adds.
    added: Vec<(u32, u32)>,
    /// The cover, the tree, or the vertices in layers.
    singled_out: Vec<u32>,
}

impl Printer {
    /// As [`Printer::steps`], in pictures, one under another. Without a legend, they have no words.
    ///
    /// # Errors
    /// As [`Printer::steps`].
    pub fn steps_svg(&self, question: &Question, explanation: &Explanation, frame: Option<usize>) -> Result<String> {
        let sketch = walkable(explanation)?;
        let board = question.board().filter(|board| (1..=MAX_BOARD_CELLS).contains(&board.area()));
        let cells = board.map_or([0.0; 2], |board| Plane::new(board).size().map(|units| units / 10.0));
        let cell = (400.0 / cells[0].max(cells[1])).clamp(24.0, 50.0);
        let [board_width, board_height] = cells.map(|cells| cell * cells);
        let side = |side: Hand| sketch.vertices.iter().filter(|vertex| vertex.0 == side).count();
        let height = board_height.max(vertex_gap(sketch) as f64 * side(Hand::Left).max(side(Hand::Right)) as f64);

        // Every frame is as wide as the widest, so that nothing moves from one to the next.
        let pictures: Vec<Picture> = sketch.frames.iter().map(|frame| Picture::new(sketch, frame)).collect();
        let names = pictures.iter().flat_map(|picture| picture.vertices().map(|vertex| picture.name(vertex)));
        let name_width = names.map(|name| text_width(&name, TEXT_SIZE)).fold(0.0, f64::max).ceil() + 28.0;
        let least_width = if self.layers.legend { MIN_TEXT_WIDTH } else { 0.0 };
        let width = (board_width + 2.0 * name_width + SIDE_GAP as f64).max(least_width);

        let mut all = Group::new().set("transform", format!("translate({MARGIN} 0)"));
        let mut y = MARGIN;
        let frames = chosen_frames(sketch, frame);
        for place in frames.clone() {
            let mut caption = if self.layers.title { words(sketch, place) } else { Vec::new() };
            caption.push(key(sketch).when(self.layers.key && place == *frames.start()));
            caption.retain(|_| self.layers.legend);
            for line in self.lines(caption).lines().flat_map(|line| wrapped(line.trim(), TEXT_SIZE, width)) {
                all = all.add(label(line, (0.0, y + TEXT_SIZE / 2.0), TEXT_SIZE, INK));
                y += LINE_HEIGHT;
            }
            if let Some(board) = board {
                let drawn = pictures[place].on_board(Scene::of_solution(question, None, board.len()), board, self);
                all = all.add(drawn.set("transform", format!("translate(0 {y}) scale({})", cell / 10.0)));
            }
            let corner = format!("translate({} {})", board_width + name_width, y + vertex_gap(sketch) as f64 / 2.0);
            all = all.add(pictures[place].graph().set("transform", corner));
            y += height + MARGIN;
        }
        let width = width + 2.0 * MARGIN;
        let document = paper(&self.voice.say(&phrase!("The steps of the matching")), width, y);
        Ok(document.set("width", width).set("height", y).add(all).to_string())
    }

    /// What the colours in those pictures stand for.
    ///
    /// # Errors
    /// As [`Printer::steps`].
    pub fn steps_key(&self, explanation: &Explanation) -> Result<String> {
        Ok(self.voice.say(&key(walkable(explanation)?)))
    }
}

fn shows_weights(sketch: &Sketch) -> bool {
    sketch.aim.is_some() && sketch.edges.len() <= MAX_LABELLED_EDGES
}

fn vertex_gap(sketch: &Sketch) -> i64 {
    if shows_weights(sketch) { 2 * VERTEX_GAP } else { VERTEX_GAP }
}

fn key(sketch: &Sketch) -> Phrase {
    let has_layers = sketch.frames.iter().any(|frame| matches!(frame.event, Event::Layers(_)));
    let rest = match sketch.aim {
        Some(_) => phrase!(
            "Green edges are tight, potentials are in brackets, and those of orange vertices have just changed."
        ),
        None if has_layers => {
            phrase!("Orange marks the vertices in layers, with their layers in brackets, and at the end the cover.")
        }
        None => phrase!("At the end, orange marks the cover."),
    };
    phrase!("Blue edges are matched. A path adds its dashed red edges, and drops its blue ones. ") + rest
}

impl<'a> Picture<'a> {
    fn new(sketch: &'a Sketch, frame: &'a Frame) -> Self {
        let mut picture = Self { sketch, frame, added: Vec::new(), singled_out: Vec::new() };
        match &frame.event {
            Event::Start => {}
            Event::Path(path) => picture.added = path.chunks_exact(2).map(|pair| (pair[0], pair[1])).collect(),
            Event::Layers(layers) => picture.singled_out = layers.concat(),
            Event::Shift { tree, .. } | Event::Stuck(tree) => picture.singled_out.clone_from(tree),
            Event::End => picture.singled_out.clone_from(&sketch.cover),
        }
        picture
    }

    fn vertices(&self) -> std::ops::Range<u32> {
        0..self.sketch.vertices.len() as u32
    }

    /// With its potential or its layer.
    fn name(&self, vertex: u32) -> String {
        let number = match &self.frame.event {
            Event::Layers(layers) => layers.iter().position(|layer| layer.contains(&vertex)).map(|depth| depth as f64),
            _ => self.frame.potentials.get(vertex as usize).copied(),
        };
        let name = self.sketch.label(vertex);
        number.map_or_else(|| name.into(), |number| format!("{name} [{}]", rounded(number)))
    }

    fn on_board(&self, scene: Option<Scene>, board: &Board, printer: &Printer) -> Group {
        let sketch = self.sketch;
        let plane = &Plane::new(board);
        let centre = |cell| plane.centre(cell);
        let mut group = scene.unwrap_or_else(|| Scene::bare(board)).drawing(plane, printer.layers, printer.voice).group;
        let mut singled_out = Pen::default();
        for &vertex in &self.singled_out {
            singled_out.thread(&sketch.cells[vertex as usize], plane);
        }
        group = group.add(singled_out.stroke(SINGLED_OUT, 7.0, "round").set("opacity", 0.5));
        for (edges, colour) in [(&self.frame.matched, MATCHED), (&self.added, PATH)] {
            let mut pen = Pen::default();
            for &(left, right) in edges {
                let edge = sketch.edges.iter().find(|edge| (edge.left, edge.right) == (left, right));
                let place = |end: u32| centre(edge.and_then(|edge| edge.cell).unwrap_or(sketch.cells[end as usize][0]));
                pen.line(place(left), place(right));
            }
            group = group.add(pen.stroke(colour, if sketch.has_segments() { 4.0 } else { 1.6 }, "round"));
        }
        for ((side, name), cells) in sketch.vertices.iter().zip(sketch.cells.iter()) {
            let (shift, anchor) = if *side == Hand::Left { ((-4.4, 3.3), "start") } else { ((4.4, 3.3), "end") };
            for (x, y) in cells.iter().map(|&cell| centre(cell)) {
                group = group
                    .add(label(name, (x as f64 + shift.0, y as f64 + shift.1), 2.6, INK).set("text-anchor", anchor));
            }
        }
        plane.squashed(group)
    }

    fn place(&self, vertex: u32) -> (i64, i64) {
        let is_left = self.sketch.is_left(vertex);
        let above = (0..vertex).filter(|&other| self.sketch.is_left(other) == is_left).count();
        (if is_left { 0 } else { SIDE_GAP }, vertex_gap(self.sketch) * above as i64)
    }

    fn lines(&self, edges: impl IntoIterator<Item = (u32, u32)>) -> Pen {
        let mut pen = Pen::default();
        for (from, to) in edges {
            pen.line(self.place(from), self.place(to));
        }
        pen
    }

    fn graph(&self) -> Group {
        let sketch = self.sketch;
        let dots = |vertices: &[u32]| self.lines(vertices.iter().map(|&vertex| (vertex, vertex)));
        let all: Vec<u32> = self.vertices().collect();
        let mut group = Group::new()
            .add(self.lines(sketch.edges.iter().map(|edge| (edge.left, edge.right))).stroke(PLAIN, 1.0, "round"))
            .add(self.lines(sketch.tight(self.frame)).stroke(TIGHT, 2.0, "round"))
            .add(self.lines(self.frame.matched.iter().copied()).stroke(MATCHED, 3.5, "round"))
            .add(self.lines(self.added.iter().copied()).stroke(PATH, 3.5, "butt").set("stroke-dasharray", "7 4"))
            .add(dots(&self.singled_out).stroke(SINGLED_OUT, 20.0, "round"))
            .add(dots(&all).stroke(INK, 10.0, "round"))
            .add(dots(&all).stroke(PAPER, 7.0, "round"));
        for vertex in all {
            let (x, y) = self.place(vertex);
            let (shift, anchor) = if sketch.is_left(vertex) { (-14, "end") } else { (14, "start") };
            group = group.add(
                label(self.name(vertex), ((x + shift) as f64, y as f64), TEXT_SIZE, INK).set("text-anchor", anchor),
            );
        }
        self.with_weights(group)
    }

    /// Each near an end of its edge, where few edges cross, and clear of the others.
    fn with_weights(&self, mut group: Group) -> Group {
        const ALONG: [f64; 6] = [0.2, 0.8, 0.34, 0.66, 0.46, 0.54];
        const CLEARANCE: f64 = 10.0;
        let mut taken: Vec<(f64, f64)> = Vec::new();
        for edge in self.sketch.edges.iter().filter(|_| shows_weights(self.sketch)) {
            let Some(weight) = edge.weight else { continue };
            let [from, to] = [edge.left, edge.right].map(|end| self.place(end).1 as f64);
            let spots = ALONG.map(|along| (along * SIDE_GAP as f64, from + along * (to - from)));
            let is_clear = |spot: &(f64, f64)| taken.iter().all(|&(x, y)| (spot.0 - x).hypot(spot.1 - y) >= CLEARANCE);
            let spot = spots.into_iter().find(is_clear).unwrap_or(spots[0]);
            taken.push(spot);
            let text = label(rounded(weight), spot, CLEARANCE, INK);
            let haloed = text.set("stroke", PAPER).set("stroke-width", 3).set("paint-order", "stroke");
            group = group.add(haloed.set("text-anchor", "middle"));
        }
        group
    }
}
