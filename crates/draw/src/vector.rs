//! A board's picture, and the margin round it. Outside the board, the units are pixels.

use svg::node::element::Group;

use crate::board::{Drawing, KeyEntry};
use crate::pen::{INK, label, paper, text_width};
use crate::plane::Plane;
use crate::scene::Scene;
use crate::{Layers, Printer, Shown, sentences};
use qipan_model::{Board, Error, Question, Result, phrase};

/// The most cells of a picture.
const MAX_CELLS: usize = 4_000_000;
/// A longer title is cut to `CUT_TITLE` characters.
const MAX_TITLE: usize = 110;
const CUT_TITLE: usize = 100;
/// A cell's side in a drawing's own units.
const CELL_UNITS: f64 = 10.0;
/// Cells take up to this many pixels each, and this many along the board's longer side.
const LARGEST_CELL: f64 = 40.0;
const LARGEST_BOARD: f64 = 1000.0;
const MARGIN: f64 = 16.0;
const TITLE_HEIGHT: f64 = 28.0;
const TITLE_SIZE: f64 = 15.0;
const TITLE_BASELINE: f64 = 22.0;
const KEY_WIDTH: f64 = 230.0;
const KEY_SIZE: f64 = 13.0;
/// A sample is two cells wide and one high, drawn at this scale, with its meaning so far to the right.
const SAMPLE_SCALE: f64 = 2.0;
const MEANING_INDENT: f64 = 46.0;
const KEY_PITCH: f64 = 26.0;
const NUMBER_SIZE: f64 = 12.0;
/// Where cells are closer than this, only some rows and columns are numbered.
const NUMBER_PITCH: f64 = 24.0;

impl Printer {
    /// A picture of a board question.
    ///
    /// # Errors
    /// If the question has no board, or one of more than four million cells.
    pub fn svg(&self, question: &Question, shown: Shown) -> Result<String> {
        let scene = scene(question, shown)?;
        let plane = Plane::new(scene.board);
        let drawing = scene.drawing(&plane, self.layers, self.voice);
        let title = self.voice.say(&match shown {
            Shown::Puzzle => sentences::task(question),
            Shown::Answer(answer) => sentences::headline(Some(question), answer),
            Shown::Solution(_) => phrase!("One solution"),
        });
        if self.layers.legend {
            return Ok(self.with_margin(scene.board, &plane, drawing, &title));
        }
        let [width, height] = plane.size();
        Ok(paper(&title, width, height).add(plane.squashed(drawing.group)).to_string())
    }

    /// For each kind of mark in that picture, a small picture of it and what it means.
    ///
    /// # Errors
    /// As [`Printer::svg`].
    pub fn key(&self, question: &Question, shown: Shown) -> Result<Vec<(String, String)>> {
        let entry = |KeyEntry { sample, meaning }| {
            let meaning = self.voice.say(&meaning);
            (paper(&meaning, 2.0 * CELL_UNITS, CELL_UNITS).add(sample).to_string(), meaning)
        };
        let scene = scene(question, shown)?;
        Ok(scene.drawing(&Plane::new(scene.board), self.layers, self.voice).key.into_iter().map(entry).collect())
    }

    fn with_margin(&self, board: &Board, plane: &Plane, Drawing { group, mut key }: Drawing, title: &str) -> String {
        // Only squares stand in straight columns.
        let layers = Layers { coordinates: self.layers.coordinates && board.is_square(), ..self.layers };
        let title = shortened(title);
        if !layers.key {
            key.clear();
        }
        let Page { cell, left, top, right, width, height } = Page::new(board, plane, layers, &title, key.len());

        let mut document = paper(&title, width, height).set("width", width).set("height", height);
        if layers.title {
            document = document.add(label(title, (MARGIN, TITLE_BASELINE), TITLE_SIZE, INK));
        }
        document = document.add(
            plane.squashed(group).set("transform", format!("translate({left} {top}) scale({})", cell / CELL_UNITS)),
        );
        if layers.coordinates {
            document = document.add(coordinates(board, cell).set("transform", format!("translate({left} {top})")));
        }
        for (KeyEntry { sample, meaning }, place) in key.into_iter().zip(0..) {
            let x = right + MARGIN / 2.0;
            let y = top + KEY_PITCH * f64::from(place);
            let beside_sample = (x + MEANING_INDENT, y + SAMPLE_SCALE * CELL_UNITS / 2.0);
            document = document.add(sample.set("transform", format!("translate({x} {y}) scale({SAMPLE_SCALE})")));
            document = document.add(label(self.voice.say(&meaning), beside_sample, KEY_SIZE, INK));
        }
        document.to_string()
    }
}

/// Where the board lies: under the title, right of its row numbers, and left of the key.
struct Page {
    /// A cell's side.
    cell: f64,
    left: f64,
    top: f64,
    right: f64,
    /// Of the whole picture.
    width: f64,
    height: f64,
}

impl Page {
    fn new(board: &Board, plane: &Plane, layers: Layers, title: &str, key_entries: usize) -> Self {
        let [across, down] = plane.size().map(|units| units / CELL_UNITS);
        let cell = (LARGEST_BOARD / across.max(down)).min(LARGEST_CELL);
        let mut left = MARGIN;
        let mut top = MARGIN + if layers.title { TITLE_HEIGHT } else { 0.0 };
        if layers.coordinates {
            left += text_width(&board.rows().to_string(), NUMBER_SIZE).ceil() + NUMBER_SIZE / 2.0;
            top += NUMBER_SIZE * 1.5;
        }
        let right = left + cell * across;
        let mut width = right + MARGIN + if key_entries == 0 { 0.0 } else { KEY_WIDTH };
        if layers.title {
            width = width.max(2.0 * MARGIN + text_width(title, TITLE_SIZE));
        }
        let height = top + (cell * down).max(KEY_PITCH * key_entries as f64) + MARGIN;
        Self { cell, left, top, right, width: width.ceil(), height: height.ceil() }
    }
}

fn shortened(title: &str) -> String {
    if title.chars().count() > MAX_TITLE {
        title.chars().take(CUT_TITLE).chain(['…']).collect()
    } else {
        title.into()
    }
}

fn scene<'a>(question: &'a Question, shown: Shown) -> Result<Scene<'a>> {
    Scene::of(question, shown, MAX_CELLS).ok_or_else(|| match question.board() {
        Some(_) => Error::limit(phrase!("a picture has from 1 to {most} cells", most = MAX_CELLS)),
        None => Error::input(phrase!(
            "only a question about one board has a picture; a small graph has one if you explain it with --steps"
        )),
    })
}

/// Above and left of a board whose cells are this wide.
fn coordinates(board: &Board, cell: f64) -> Group {
    let mut round_numbers = (0..).flat_map(|zeros| [1, 2, 5].map(|digit| digit * 10u64.pow(zeros)));
    let every = round_numbers.find(|&every| every as f64 * cell >= NUMBER_PITCH).unwrap_or(1);
    let numbered =
        |len: u64| (every..=len).step_by(every as usize).map(|number| (number, cell * (number as f64 - 0.5)));
    let mut group = Group::new();
    for (number, x) in numbered(board.columns()) {
        group = group.add(label(number.to_string(), (x, -NUMBER_SIZE), NUMBER_SIZE, INK).set("text-anchor", "middle"));
    }
    for (number, y) in numbered(board.rows()) {
        group =
            group.add(label(number.to_string(), (-NUMBER_SIZE / 2.0, y), NUMBER_SIZE, INK).set("text-anchor", "end"));
    }
    group
}
