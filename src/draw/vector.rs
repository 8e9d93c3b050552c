//! Boards as SVG.
//!
//! One cell is ten units, and everything of one kind is one path, so a million cells take under
//! 20 MB. The picture has its own paper, so it reads the same on a light page and a dark one.

use std::fmt::Write;

use svg::Document;
use svg::node::element::{Group, Path, Rectangle, Text, Title};

use super::headline;
use super::letters::Letters;
use super::scene::Scene;
use crate::model::{Answer, Board, Cell, Error, Groups, Question, Result, Solution, Terrain};

/// The most cells of a picture.
const MAX_CELLS: usize = 4_000_000;
/// Larger boards get no grid, which could not be seen.
const MAX_DETAILED: usize = 4_096;
/// Larger boards get no letters: each is an element of its own, and too small to read.
const MAX_LETTERED: usize = 1_024;
/// The longest name that fits in a cell.
const MAX_NAME: usize = 3;
/// Okabe and Ito's palette, whose colours stay apart under colour blindness.
pub(super) const SHADES: [&str; 7] = ["#e69f00", "#56b4e9", "#009e73", "#f0e442", "#0072b2", "#d55e00", "#cc79a7"];
pub(super) const PAPER: &str = "#fbfaf7";
pub(super) const INK: &str = "#22262e";
const WALL: &str = "#4a505c";
const HOLE: &str = "#c9ccd2";

/// What a picture shows besides the solution.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Layers {
    /// The proof.
    pub proof: bool,
    /// What every optimum uses, and what none does.
    pub forced: bool,
    /// A margin with the headline and a legend. Without it the picture is exactly the board.
    pub legend: bool,
}

impl Default for Layers {
    fn default() -> Self {
        Self { proof: true, forced: true, legend: true }
    }
}

/// A picture of a board answer.
///
/// # Errors
/// If the question has no board, or one of more than four million cells.
pub fn svg(question: &Question, answer: &Answer, layers: Layers) -> Result<String> {
    let scene = Scene::of_answer(question, answer, MAX_CELLS).ok_or_else(|| undrawable(question))?;
    Ok(document(&scene, &headline(Some(question), answer), layers))
}

/// A picture of one solution, such as a sample.
///
/// # Errors
/// As [`svg()`].
pub fn solution_svg(question: &Question, solution: &Solution, layers: Layers) -> Result<String> {
    Ok(document(
        &Scene::of_solution(question, Some(solution), MAX_CELLS).ok_or_else(|| undrawable(question))?,
        "One solution",
        layers,
    ))
}

fn undrawable(question: &Question) -> Error {
    match question.board() {
        Some(_) => Error::limit(format!("a picture has from 1 to {MAX_CELLS} cells")),
        None => {
            Error::input("only a question about one board has a picture; for a small graph, try explain --steps --svg")
        }
    }
}

/// Path data in relative moves, which keeps it short.
#[derive(Default)]
pub(super) struct Pen {
    data: String,
    at: (i64, i64),
}

pub(super) fn centre(cell: Cell) -> (i64, i64) {
    (10 * i64::from(cell.column) + 5, 10 * i64::from(cell.row) + 5)
}

impl Pen {
    /// A line of no length is a dot in the shape of the pen's cap.
    pub fn line(&mut self, from: (i64, i64), to: (i64, i64)) {
        let _ = write!(self.data, "m{} {}", from.0 - self.at.0, from.1 - self.at.1);
        let _ = if from.1 == to.1 {
            write!(self.data, "h{}", to.0 - from.0)
        } else {
            write!(self.data, "l{} {}", to.0 - from.0, to.1 - from.1)
        };
        self.at = to;
    }

    pub fn dots(cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut pen = Self::default();
        cells.into_iter().for_each(|cell| pen.line(centre(cell), centre(cell)));
        pen
    }

    /// Joins the cells that touch, and fills the middle of each square of four.
    fn blob(&mut self, cells: &[Cell]) {
        let has = |row, column| cells.contains(&Cell { row, column });
        for &cell in cells {
            let ((x, y), Cell { row, column }) = (centre(cell), cell);
            let (right, below) = (has(row, column + 1), has(row + 1, column));
            if right || !(below || has(row.wrapping_sub(1), column) || has(row, column.wrapping_sub(1))) {
                self.line((x, y), (x + 10 * i64::from(right), y));
            }
            if below {
                self.line((x, y), (x, y + 10));
            }
            if right && below && has(row + 1, column + 1) {
                self.line((x + 5, y + 5), (x + 5, y + 5));
            }
        }
    }

    /// A line through the cells in order, in straight stretches.
    pub fn thread(&mut self, cells: &[Cell]) {
        let step = |two: &[Cell]| (centre(two[1]).0 - centre(two[0]).0, centre(two[1]).1 - centre(two[0]).1);
        let mut start = 0;
        for end in 0..cells.len() {
            if end + 1 == cells.len() || (end > 0 && step(&cells[end - 1..]) != step(&cells[end..])) {
                self.line(centre(cells[start]), centre(cells[end]));
                start = end;
            }
        }
    }

    pub fn stroke(self, colour: &str, width: f32, cap: &str) -> Path {
        Path::new()
            .set("d", self.data)
            .set("fill", "none")
            .set("stroke", colour)
            .set("stroke-width", width)
            .set("stroke-linecap", cap)
    }
}

pub(super) fn label(text: impl Into<String>, (x, y): (f64, f64), size: f64, colour: &str) -> Text {
    Text::new(text).set("x", x).set("y", y + 0.35 * size).set("font-size", size).set("fill", colour)
}

fn threads(groups: &Groups<Cell>) -> Pen {
    let mut pen = Pen::default();
    groups.iter().for_each(|cells| pen.thread(cells));
    pen
}

/// Something to draw on the board, which can also draw a sample of itself for the legend.
type Brush = Box<dyn Fn(&Groups<Cell>) -> Group>;

fn brush(strokes: &'static [(&'static str, f32, &'static str, f32)], pen: fn(&Groups<Cell>) -> Pen) -> Brush {
    Box::new(move |groups| {
        strokes.iter().fold(Group::new(), |group, &(colour, width, cap, opacity)| {
            group.add(pen(groups).stroke(colour, width, cap).set("opacity", opacity))
        })
    })
}

/// The board, and a sample and a name for each kind of mark on it.
pub(super) fn board_group(scene: &Scene, layers: Layers) -> (Group, Vec<(Group, String)>) {
    let (board, is_detailed) = (scene.board, scene.board.len() <= MAX_DETAILED);
    let (width, height) = (10 * board.columns() as i64, 10 * board.rows() as i64);
    let mut group = Group::new().add(Rectangle::new().set("width", width).set("height", height).set("fill", PAPER));
    let mut grid = Pen::default();
    (0..=width).step_by(if is_detailed { 10 } else { width as usize }).for_each(|x| grid.line((x, 0), (x, height)));
    (0..=height).step_by(if is_detailed { 10 } else { height as usize }).for_each(|y| grid.line((0, y), (width, y)));
    group = group.add(grid.stroke("#d5d3cc", 0.3, "square"));

    let (mut tiles, mut colours): ([Pen; SHADES.len()], [Pen; SHADES.len()]) = Default::default();
    if !scene.overlaps {
        scene.tiles.iter().zip(scene.tile_shades(SHADES.len())).for_each(|(tile, shade)| tiles[shade].blob(tile));
    }
    scene
        .colours
        .iter()
        .for_each(|&(cell, colour)| colours[usize::from(colour) % SHADES.len()].line(centre(cell), centre(cell)));
    for ((tiles, colours), shade) in tiles.into_iter().zip(colours).zip(SHADES) {
        let used = [(tiles, 8.6), (colours, 9.6)].into_iter().filter(|(pen, _)| !pen.data.is_empty());
        group = used.fold(group, |group, (pen, width)| group.add(pen.stroke(shade, width, "square")));
    }

    let each = |cells: &[Cell]| cells.iter().map(|&cell| [cell]).collect::<Groups<Cell>>();
    let of = |terrain: Terrain| {
        board.cells().filter(|&cell| board.terrain(cell) == Some(terrain)).map(|cell| [cell]).collect::<Groups<Cell>>()
    };
    let when = |shown: bool, groups: Groups<Cell>| if shown { groups } else { Groups::default() };
    let dots: fn(&Groups<Cell>) -> Pen = |groups| Pen::dots(groups.items().iter().copied());
    let crosses: fn(&Groups<Cell>) -> Pen = |groups| {
        let mut pen = Pen::default();
        for (a, b) in
            groups.iter().filter_map(|cells| cells.first().zip(cells.last())).map(|(&a, &b)| (centre(a), centre(b)))
        {
            [-2, 2].into_iter().for_each(|slant| {
                pen.line(((a.0 + b.0) / 2 - 2, (a.1 + b.1) / 2 - slant), ((a.0 + b.0) / 2 + 2, (a.1 + b.1) / 2 + slant))
            });
        }
        pen
    };
    let is_leaps = scene.groups.iter().all(|cells| cells.len() <= 2);
    let fixed: Vec<Cell> = board.fixed().keys().copied().filter(|_| !scene.pieces.is_empty()).collect();
    let givens: Vec<Cell> =
        board.fixed().keys().copied().filter(|_| scene.marks_givens && scene.pieces.is_empty()).collect();
    let marks: [(Groups<Cell>, &str, Brush); 12] = [
        (each(&givens), "given", brush(&[(INK, 8.0, "round", 1.0), (PAPER, 7.0, "round", 1.0)], dots)),
        (of(Terrain::Hole), "hole", brush(&[(HOLE, 6.4, "round", 1.0), (PAPER, 4.4, "round", 1.0)], dots)),
        (of(Terrain::Wall), "wall", brush(&[(WALL, 10.0, "square", 1.0)], dots)),
        (scene.lines.clone(), "line", brush(&[(SHADES[4], 5.0, "round", 0.55)], threads)),
        (
            when(scene.overlaps, scene.tiles.clone()),
            "domino",
            brush(&[(SHADES[1], 6.0, "round", 0.8), (SHADES[4], 1.0, "round", 1.0)], threads),
        ),
        (
            when(layers.proof, scene.groups.clone()),
            "proof: holds one at most",
            brush(
                if is_leaps { &[(SHADES[0], 1.3, "round", 0.9)] } else { &[(SHADES[0], 4.0, "round", 0.6)] },
                threads,
            ),
        ),
        (
            when(layers.forced, scene.forced.clone()),
            "in every optimum",
            brush(
                if scene.pieces.is_empty() {
                    &[(INK, 1.6, "round", 1.0)]
                } else {
                    &[(SHADES[2], 9.4, "round", 1.0), (PAPER, 7.8, "round", 1.0)]
                },
                threads,
            ),
        ),
        (each(&fixed), "fixed", brush(&[(SHADES[6], 8.6, "square", 1.0)], dots)),
        (each(&scene.pieces), "piece", brush(&[(SHADES[4], 7.0, "round", 1.0)], dots)),
        (
            when(layers.forced, scene.never.clone()),
            "in no optimum",
            brush(&[(PAPER, 1.3, "round", 0.8), (SHADES[5], 0.6, "round", 1.0)], crosses),
        ),
        (
            when(layers.proof, each(&scene.marked.0)),
            scene.marked.1,
            brush(&[(PAPER, 4.6, "round", 1.0), (INK, 3.4, "round", 1.0)], dots),
        ),
        (
            when(layers.proof, each(&scene.neighbours)),
            "its neighbour",
            brush(&[(INK, 3.4, "square", 1.0), (PAPER, 2.4, "square", 1.0)], dots),
        ),
    ];
    let mut legend = Vec::new();
    for (cells, name, brush) in marks.into_iter().filter(|mark| !mark.0.items().is_empty()) {
        group = group.add(brush(&cells));
        // A mark that joins cells is shown on two.
        let first = u32::from(cells.items().len() == cells.len());
        let sample = [(first..2).map(|column| Cell { row: 0, column })].into_iter().collect();
        legend.push((brush(&sample), name.to_owned()));
    }
    if board.has_regions() {
        group = group.add(region_borders(board).stroke(INK, 0.9, "square"));
    }
    let mut names = Vec::new();
    if board.len() <= MAX_LETTERED && scene.shape_names.len() > 1 {
        names = tile_names(scene, &mut legend);
    }
    let pieces = scene.pieces.iter().map(|&cell| (cell, scene.glyph.to_string(), PAPER));
    for (cell, text, colour) in pieces
        .chain(scene.colours.iter().map(|&(cell, colour)| (cell, colour.to_string(), INK)))
        .chain(names.into_iter().map(|(cell, name)| (cell, name, INK)))
        .filter(|_| board.len() <= MAX_LETTERED)
    {
        group = group.add(
            label(text, (centre(cell).0 as f64, centre(cell).1 as f64), 4.4, colour)
                .set("text-anchor", "middle")
                .set("font-weight", 600),
        );
    }
    (group, legend)
}

/// The edges between cells of different regions, and round the board.
fn region_borders(board: &Board) -> Pen {
    let region = |row: i64, column: i64| {
        let cell = Cell { row: row.try_into().ok()?, column: column.try_into().ok()? };
        board.terrain(cell).and_then(|_| board.region(cell))
    };
    let mut pen = Pen::default();
    for row in 0..=board.rows() as i64 {
        for column in 0..=board.columns() as i64 {
            let (x, y) = (10 * column, 10 * row);
            if region(row, column) != region(row - 1, column) {
                pen.line((x, y), (x + 10, y));
            }
            if region(row, column) != region(row, column - 1) {
                pen.line((x, y), (x, y + 10));
            }
        }
    }
    pen
}

/// What to write on each tile, and on which cell. Names too long for a cell become letters, with a key in the legend.
fn tile_names(scene: &Scene, legend: &mut Vec<(Group, String)>) -> Vec<(Cell, String)> {
    let is_short = |name: &&str| name.len() <= MAX_NAME && name.bytes().all(|byte| byte.is_ascii_graphic());
    let mut texts: Vec<String> =
        (0..scene.tiles.len()).map(|tile| scene.tiles.label(tile).unwrap_or_default().into()).collect();
    if !scene.shape_names.iter().all(is_short) {
        let mut letters = Letters::new(&scene.shape_names);
        texts = letters.of_tiles(scene);
        for (own, name) in letters.key(&[scene]) {
            legend.push((Group::new().add(label(own, (20.0, 5.0), 6.0, INK).set("text-anchor", "end")), name));
        }
    }
    scene.tiles.iter().zip(texts).filter_map(|(tile, text)| Some((*tile.get(tile.len() / 2)?, text))).collect()
}

pub(super) fn paper(title: &str, width: f64, height: f64) -> Document {
    let document = Document::new()
        .set("viewBox", (0.0, 0.0, width, height))
        .set("role", "img")
        .set("font-family", "system-ui, sans-serif");
    document.add(Title::new(title)).add(Rectangle::new().set("width", width).set("height", height).set("fill", PAPER))
}

fn document(scene: &Scene, title: &str, layers: Layers) -> String {
    let (board, legend) = board_group(scene, layers);
    let (columns, rows) = (10.0 * scene.board.columns() as f64, 10.0 * scene.board.rows() as f64);
    if !layers.legend {
        return paper(title, columns, rows).add(board).to_string();
    }
    // From here on the units are pixels.
    let scale = (1000.0 / columns.max(rows)).min(4.0);
    let title: String =
        if title.len() > 110 { title.chars().take(100).chain("…".chars()).collect() } else { title.into() };
    let side = if legend.is_empty() { 0.0 } else { 230.0 };
    let width = (scale * columns + 32.0 + side).max(32.0 + 7.8 * title.len() as f64).ceil();
    let height = (60.0 + (scale * rows).max(26.0 * legend.len() as f64)).ceil();
    let mut document = paper(&title, width, height).set("width", width).set("height", height).add(label(
        title,
        (16.0, 22.0),
        15.0,
        INK,
    ));
    document = document.add(board.set("transform", format!("translate(16 44) scale({scale})")));
    for ((sample, name), place) in legend.into_iter().zip(0..) {
        let (x, y) = (scale * columns + 24.0, 44.0 + 26.0 * f64::from(place));
        document = document.add(sample.set("transform", format!("translate({x} {y}) scale(2)"))).add(label(
            name,
            (x + 46.0, y + 10.0),
            13.0,
            INK,
        ));
    }
    document.to_string()
}
