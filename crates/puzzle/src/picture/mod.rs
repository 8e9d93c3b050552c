//! A puzzle as it is printed: black on white, with heavy borders.

mod figures;
mod ink;

use qipan_model::{Cell, Clue, Step};
use svg::Document;
use svg::node::element::{Rectangle, Title};

use crate::file::{Colouring, Figure, Ground};
use crate::marks::sides;
use crate::{Puzzle, Solved};
use ink::{BLACK, Ink, PENCIL, Spot, Stroke, WHITE};

/// A cell's side is 1. These are in cells.
const MARGIN: f64 = 0.4;
const ROOM_OF_A_TOTAL: f64 = 0.75;
const INSET_OF_A_CAGE: f64 = 0.09;
const PIXELS_OF_A_CELL: f64 = 40.0;

fn centre(cell: Cell) -> Spot {
    (f64::from(cell.column) + 0.5, f64::from(cell.row) + 0.5)
}

/// So far from a spot by one step, and so far at a right angle to it.
fn beside((x, y): Spot, Step(down, right): Step, ahead: f64, aside: f64) -> Spot {
    let [down, right] = [down, right].map(f64::from);
    (x + right * ahead + down * aside, y + down * ahead + right * aside)
}

/// The two ends of one side of a cell.
fn border((cell, side): (Cell, Step)) -> [Spot; 2] {
    [-0.5, 0.5].map(|aside| beside(centre(cell), side, 0.5, aside))
}

impl Puzzle {
    /// A picture of it, unsolved.
    pub fn to_svg(&self) -> String {
        Solved::unsolved(self).to_svg()
    }
}

impl Solved {
    /// A picture of it.
    pub fn to_svg(&self) -> String {
        let puzzle = &self.puzzle;
        let mut ink = Ink::default();
        puzzle.frame.cells().for_each(|cell| self.fill(cell, &mut ink));
        self.rule(&mut ink);
        self.trace(&mut ink);
        puzzle.frame.cells().for_each(|cell| self.write(cell, &mut ink));
        self.write_totals(&mut ink);

        let room = |clues: &std::collections::BTreeMap<u32, Clue>| {
            MARGIN + ROOM_OF_A_TOTAL * clues.values().map(|clue| clue.numbers.len()).max().unwrap_or(0) as f64
        };
        let (left, top) = (room(&puzzle.row_clues), room(&puzzle.column_clues));
        let [rows, columns] = puzzle.size().map(f64::from);
        let [x, y, width, height] = [-left, -top, left + columns + MARGIN, top + rows + MARGIN].map(ink::scaled);
        let paper =
            Rectangle::new().set("x", x).set("y", y).set("width", width).set("height", height).set("fill", WHITE);
        let pixels = |length: f64| (length / ink::scaled(1.0) * PIXELS_OF_A_CELL).round();
        let document = Document::new()
            .set("viewBox", (x, y, width, height))
            .set("width", pixels(width))
            .set("height", pixels(height))
            .set("role", "img")
            .set("font-family", "Helvetica, Arial, sans-serif")
            .set("text-anchor", "middle");
        let title = Title::new(qipan_model::visible(puzzle.genre.name()));
        document.add(title).add(paper).add(ink.group).to_string() + "\n"
    }

    fn figure(&self, cell: Cell) -> Option<Figure> {
        let figures = &self.puzzle.genre.file().picture.colours;
        figures.get(usize::from(self.place(cell)?)).copied()
    }

    fn is_dark(&self, cell: Cell) -> bool {
        self.puzzle.square(cell).ground == Ground::Wall || self.figure(cell) == Some(Figure::Black)
    }

    fn fill(&self, cell: Cell, ink: &mut Ink) {
        let figure = if self.is_dark(cell) { Some(Figure::Black) } else { self.figure(cell) };
        figure.into_iter().for_each(|figure| ink.figure(figure, centre(cell)));
    }

    /// The grid, its heavy borders and its cages.
    fn rule(&self, ink: &mut Ink) {
        let puzzle = &self.puzzle;
        let frame = &puzzle.frame;
        let file = puzzle.genre.file();
        if file.colouring == Colouring::Sides {
            let [rows, columns] = puzzle.size();
            let corners =
                (0..=rows).flat_map(|row| (0..=columns).map(move |column| (f64::from(column), f64::from(row))));
            return ink.lines(corners.map(|corner| [corner; 2]), Stroke::DOT);
        }
        let once = || sides(frame).filter(|&(cell, side)| side.0 + side.1 > 0 || frame.step(cell, side).is_none());
        ink.lines(once().map(border), Stroke::THIN);
        let areas = self.areas(!file.picture.dashed_cages);
        let block =
            |cell: Cell| file.picture.heavy_every.map(|every| [cell.row, cell.column].map(|at| at / every.max(1)));
        let parts = |cell: Cell, side: Step, key: &dyn Fn(Cell) -> Option<[u32; 2]>| {
            frame.step(cell, side).is_none_or(|next| key(next) != key(cell))
        };
        ink.lines(once().filter(|&(cell, side)| parts(cell, side, &block)).map(border), Stroke::MEDIUM);
        ink.lines(
            once().filter(|&(cell, side)| parts(cell, side, &|own| Some([areas[frame.index(own)]; 2]))).map(border),
            Stroke::HEAVY,
        );

        let is_mate = |cell: Cell, step: Step| {
            frame.step(cell, step).is_some_and(|next| puzzle.cages.get(&next) == puzzle.cages.get(&cell))
        };
        let is_outline = |&(cell, side): &(Cell, Step)| {
            file.picture.dashed_cages && puzzle.cages.contains_key(&cell) && !is_mate(cell, side)
        };
        let inset = |(cell, side): (Cell, Step)| {
            [-1, 1].map(|sign| {
                let aside = Step(sign * side.1, sign * side.0);
                let reach = match (is_mate(cell, aside), is_mate(cell, Step(aside.0 + side.0, aside.1 + side.1))) {
                    (false, _) => 0.5 - INSET_OF_A_CAGE,
                    (true, false) => 0.5,
                    (true, true) => 0.5 + INSET_OF_A_CAGE,
                };
                beside(centre(cell), side, 0.5 - INSET_OF_A_CAGE, f64::from(sign) * reach)
            })
        };
        ink.lines(sides(frame).filter(is_outline).map(inset), Stroke::DASHED);
    }

    /// A loop or paths.
    fn trace(&self, ink: &mut Ink) {
        let drawn = sides(&self.puzzle.frame).filter(|&(cell, side)| self.has_line(cell, side) == Some(true));
        let line = |(cell, side): (Cell, Step)| match self.puzzle.genre.file().colouring {
            Colouring::Cells => None,
            Colouring::Sides => Some(border((cell, side))),
            Colouring::Steps => {
                let has_number = self.puzzle.square(cell).clue.as_ref().is_some_and(|clue| !clue.numbers.is_empty());
                Some([if has_number { 0.42 } else { 0.0 }, 0.5].map(|ahead| beside(centre(cell), side, ahead, 0.0)))
            }
        };
        ink.lines(drawn.filter_map(line), Stroke::ROUTE);
    }

    /// A cell's number, and its clue.
    fn write(&self, cell: Cell, ink: &mut Ink) {
        let file = self.puzzle.genre.file();
        let square = self.puzzle.square(cell);
        let (x, y) = centre(cell);
        let is_written =
            file.picture.colours.is_empty() && file.colouring == Colouring::Cells && self.labels().is_none();
        if let Some(place) = self.place(cell).filter(|_| is_written) {
            let lower = if file.picture.corner_clues { 0.06 } else { 0.0 };
            ink.word(
                &self.puzzle.symbol(place),
                (x, y + lower),
                0.62,
                if square.given.is_some() { BLACK } else { PENCIL },
            );
        }
        let colour = if self.is_dark(cell) { WHITE } else { BLACK };
        let Some(clue) = &square.clue else { return };
        if let Some(&figure) = clue.mark.and_then(|mark| file.picture.marks.get(&mark)) {
            ink.figure(figure, (x, y));
        } else if let [down, across] = clue.numbers[..] {
            ink.lines([[(x - 0.5, y - 0.5), (x + 0.5, y + 0.5)]], Stroke { colour, ..Stroke::THIN });
            for (sum, towards) in [(down, -0.2), (across, 0.2)] {
                sum.into_iter().for_each(|sum| ink.word(&sum.to_string(), (x + towards, y - towards), 0.36, colour));
            }
        } else {
            let word = clue.to_string().replace('*', "×").replace('/', "÷").replace('-', "−");
            match file.picture.corner_clues {
                true => ink.corner_word(&word, (x - 0.5, y - 0.5), file.picture.dashed_cages),
                false => ink.word(&word, (x, y), 0.62, colour),
            }
        }
    }

    fn write_totals(&self, ink: &mut Ink) {
        for (clues, outwards) in [(&self.puzzle.column_clues, Step(-1, 0)), (&self.puzzle.row_clues, Step(0, -1))] {
            for (&line, clue) in clues {
                let first = if outwards.0 == 0 { Cell { row: line, column: 0 } } else { Cell { row: 0, column: line } };
                for (number, place) in clue.numbers.iter().rev().flatten().zip(0..) {
                    let ahead = 0.55 + ROOM_OF_A_TOTAL * (f64::from(place) + 0.5);
                    ink.word(&number.to_string(), beside(centre(first), outwards, ahead, 0.0), 0.55, BLACK);
                }
            }
        }
    }
}
