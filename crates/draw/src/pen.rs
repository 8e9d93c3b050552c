//! The colours, strokes and labels that every picture is made of.
//!
//! One cell is ten units, and everything of one kind is one path, so a million cells take under
//! 20 MB. A picture has its own paper, so it reads the same on a light page and a dark one.

use std::fmt::Write;

use svg::Document;
use svg::node::element::{Path, Rectangle, Text, Title};
use textwrap::core::display_width;

use crate::plane::{Plane, Spot};
use qipan_model::{Cell, visible};

/// Okabe and Ito's palette, whose colours stay apart under colour blindness.
pub const SHADES: [&str; 7] = ["#e69f00", "#56b4e9", "#009e73", "#f0e442", "#0072b2", "#d55e00", "#cc79a7"];
pub const PAPER: &str = "#fbfaf7";
pub const INK: &str = "#22262e";
pub const WALL: &str = "#4a505c";
pub const GRID: &str = "#d5d3cc";
/// A narrow character is about this share of the font's size wide, and a wide one twice that.
const CHARACTER_WIDTH: f64 = 0.57;

/// Path data in relative moves, which keeps it short.
#[derive(Default)]
pub struct Pen {
    data: String,
    at: Spot,
}

impl Pen {
    pub fn is_unused(&self) -> bool {
        self.data.is_empty()
    }

    /// A line of no length is a dot in the shape of the pen's cap.
    pub fn line(&mut self, from: Spot, to: Spot) {
        let _ = write!(self.data, "m{} {}", from.0 - self.at.0, from.1 - self.at.1);
        let _ = if from.1 == to.1 {
            write!(self.data, "h{}", to.0 - from.0)
        } else {
            write!(self.data, "l{} {}", to.0 - from.0, to.1 - from.1)
        };
        self.at = to;
    }

    /// It bows upwards, to pass over what lies between.
    pub fn bow(&mut self, from: Spot, to: Spot) {
        let (right, down) = (to.0 - from.0, to.1 - from.1);
        let _ = write!(self.data, "M{} {}q{} {} {right} {down}", from.0, from.1, right / 2, down / 2 - 9);
        self.at = to;
    }

    pub fn polygon(&mut self, corners: impl Iterator<Item = Spot>) {
        for ((x, y), command) in corners.zip(['M'].into_iter().chain(std::iter::repeat('L'))) {
            let _ = write!(self.data, "{command}{x} {y}");
        }
        self.data.push('z');
    }

    pub fn dots(cells: impl IntoIterator<Item = Cell>, plane: &Plane) -> Self {
        let mut pen = Self::default();
        for cell in cells {
            pen.line(plane.centre(cell), plane.centre(cell));
        }
        pen
    }

    /// Joins the squares that touch, and fills the middle of each square of four.
    pub fn blob(&mut self, cells: &[Cell]) {
        let has = |row, column| cells.contains(&Cell { row, column });
        for &cell in cells {
            let ((x, y), Cell { row, column }) = (Plane::SQUARES.centre(cell), cell);
            let right = has(row, column + 1);
            let below = has(row + 1, column);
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
    pub fn thread(&mut self, cells: &[Cell], plane: &Plane) {
        let centre = |cell| plane.centre(cell);
        let step = |two: &[Cell]| (centre(two[1]).0 - centre(two[0]).0, centre(two[1]).1 - centre(two[0]).1);
        let mut start = 0;
        for end in 0..cells.len() {
            if end + 1 == cells.len() || (end > 0 && step(&cells[end - 1..]) != step(&cells[end..])) {
                self.line(centre(cells[start]), centre(cells[end]));
                start = end;
            }
        }
    }

    pub fn fill(self, colour: &str) -> Path {
        Path::new().set("d", self.data).set("fill", colour)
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

/// This and a [`paper`]'s title are the only ways for text into a picture.
pub fn label(text: impl AsRef<str>, (x, y): (f64, f64), size: f64, colour: &str) -> Text {
    Text::new(visible(text.as_ref())).set("x", x).set("y", y + 0.35 * size).set("font-size", size).set("fill", colour)
}

pub fn paper(title: &str, width: f64, height: f64) -> Document {
    let document = Document::new()
        .set("viewBox", (0.0, 0.0, width, height))
        .set("role", "img")
        .set("font-family", "system-ui, sans-serif");
    document
        .add(Title::new(visible(title)))
        .add(Rectangle::new().set("width", width).set("height", height).set("fill", PAPER))
}

pub fn text_width(text: &str, size: f64) -> f64 {
    CHARACTER_WIDTH * size * display_width(&visible(text)) as f64
}

/// The text in lines that are no wider than `width`.
pub fn wrapped(text: &str, size: f64, width: f64) -> Vec<String> {
    textwrap::wrap(text, (width / (CHARACTER_WIDTH * size)) as usize).into_iter().map(String::from).collect()
}
