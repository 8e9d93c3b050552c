//! A scene as SVG, with a key to its marks.

use svg::Node;
use svg::node::element::{Group, Rectangle, Text};

use crate::letters::Letters;
use crate::pen::{GRID, INK, PAPER, Pen, SHADES, WALL, label};
use crate::plane::{Plane, Spot};
use crate::route::{Trace, crosses_edge, letter};
use crate::scene::Scene;
use crate::{Language, Layers, Voice};
use qipan_model::{Board, Cell, Groups, Phrase, Terrain, Wrap, phrase, rounded};

/// Larger boards get no grid, which could not be seen.
const MAX_DETAILED: usize = 4_096;
/// Larger boards get no letters: each is an element of its own, and too small to read.
const MAX_LETTERED: usize = 1_024;
/// The longest name that fits in a cell.
const MAX_NAME: usize = 3;
/// Paths and loops take these in turn. The shades that show least on paper come last.
const ROUTE_SHADES: [&str; 6] = [SHADES[4], SHADES[2], SHADES[0], SHADES[6], SHADES[1], SHADES[3]];
const CHESSMEN: [(&str, &str); 5] = [("king", "♚"), ("queen", "♛"), ("rook", "♜"), ("bishop", "♝"), ("knight", "♞")];
/// From the centre of a cell to its tags, which are clear of its piece or its name.
const TO_TAG: f64 = 3.4;
const HEAD: (f64, f64) = (0.0, -TO_TAG);
const FOOT: (f64, f64) = (0.0, TO_TAG);
const HOLE: &str = "#c9ccd2";

pub struct Drawing {
    pub group: Group,
    pub key: Vec<KeyEntry>,
}

pub struct KeyEntry {
    /// Two cells wide and one high.
    pub sample: Group,
    pub meaning: Phrase,
}

/// A colour, a width, a cap and an opacity.
type Stroke = (&'static str, f32, &'static str, f32);

/// One kind of thing on the board.
struct Mark {
    cells: Groups<Cell>,
    meaning: Phrase,
    /// Drawn over each other, along the same path.
    strokes: &'static [Stroke],
    path: fn(&Groups<Cell>, &Plane) -> Pen,
}

impl Mark {
    fn drawn_on(&self, cells: &Groups<Cell>, plane: &Plane) -> Group {
        let mut group = Group::new();
        for &(colour, width, cap, opacity) in self.strokes {
            group = group.add((self.path)(cells, plane).stroke(colour, width, cap).set("opacity", opacity));
        }
        group
    }

    /// A mark that joins cells is shown on two.
    fn sample(&self) -> Group {
        let first = u32::from(self.cells.items().len() == self.cells.len());
        self.drawn_on(&[(first..2).map(|column| Cell { row: 0, column })].into_iter().collect(), &Plane::SQUARES)
    }
}

fn dots(groups: &Groups<Cell>, plane: &Plane) -> Pen {
    Pen::dots(groups.items().iter().copied(), plane)
}

fn threads(groups: &Groups<Cell>, plane: &Plane) -> Pen {
    let mut pen = Pen::default();
    for cells in groups.iter() {
        pen.thread(cells, plane);
    }
    pen
}

/// A pen for each shade. A step across a joined edge is a stub at each of its ends.
fn steps(trace: &Trace, board: &Board, plane: &Plane) -> [Pen; ROUTE_SHADES.len()] {
    let mut pens: [Pen; ROUTE_SHADES.len()] = Default::default();
    let route_of = trace.route_of(board);
    for &(from, leap, to) in &trace.steps {
        let pen = &mut pens[route_of[board.index(from)] % ROUTE_SHADES.len()];
        if board.layer_rows().is_some() && leap.parts()[2] != 0 {
            pen.bow(plane.centre(from), plane.centre(to));
            continue;
        } else if board.wrap() == Wrap::Flat || !crosses_edge(from, leap, to) {
            pen.line(plane.centre(from), plane.centre(to));
            continue;
        }
        let longer = i64::from(leap.0.abs().max(leap.1.abs()));
        for ((x, y), sign) in [(plane.centre(from), 1), (plane.centre(to), -1)] {
            let [down, right] = [leap.0, leap.1].map(|along| 5 * sign * i64::from(along) / longer);
            pen.line((x, y), (x + right, y + down));
        }
    }
    pens
}

/// As `threads`, but a line that goes round the board leaves by one edge and comes back by the other.
fn wrapped_threads(groups: &Groups<Cell>, plane: &Plane) -> Pen {
    let mut pen = Pen::default();
    let is_beside = |one: &Cell, other: &Cell| one.row.abs_diff(other.row).max(one.column.abs_diff(other.column)) <= 1;
    for cells in groups.iter() {
        cells.chunk_by(is_beside).for_each(|stretch| pen.thread(stretch, plane));
        for two in cells.windows(2).filter(|two| !is_beside(&two[0], &two[1])) {
            let [from, to] = [two[0], two[1]].map(|cell| plane.centre(cell));
            let half_step = |apart: i64| if apart.abs() > 10 { -5 * apart.signum() } else { apart / 2 };
            let (right, down) = (half_step(to.0 - from.0), half_step(to.1 - from.1));
            pen.line(from, (from.0 + right, from.1 + down));
            pen.line(to, (to.0 - right, to.1 - down));
        }
    }
    pen
}

fn hatching(groups: &Groups<Cell>, plane: &Plane) -> Pen {
    let mut pen = Pen::default();
    for (x, y) in groups.items().iter().map(|&cell| plane.centre(cell)) {
        for (from, to) in [(-4, 0), (-4, 4), (0, 4)] {
            pen.line((x + from, y + to), (x + to, y + from));
        }
    }
    pen
}

/// One half way along each group.
fn crosses(groups: &Groups<Cell>, plane: &Plane) -> Pen {
    let mut pen = Pen::default();
    for (&first, &last) in groups.iter().filter_map(|cells| cells.first().zip(cells.last())) {
        let x = (plane.centre(first).0 + plane.centre(last).0) / 2;
        let y = (plane.centre(first).1 + plane.centre(last).1) / 2;
        pen.line((x - 2, y + 2), (x + 2, y - 2));
        pen.line((x - 2, y - 2), (x + 2, y + 2));
    }
    pen
}

fn singly(cells: impl IntoIterator<Item = Cell>) -> Groups<Cell> {
    cells.into_iter().map(|cell| [cell]).collect()
}

impl Scene<'_> {
    pub fn drawing(&self, plane: &Plane, layers: Layers, voice: Voice) -> Drawing {
        let is_square = self.board.is_square();
        let mut group = if is_square { self.shaded(grid(self.board), plane) } else { self.polygons(plane) };
        let mut key = Vec::new();
        if let Some(trace) = &self.trace {
            let width = if trace.keeps_to_sides(self.board) && self.board.layer_rows().is_none() { 2.4 } else { 0.9 };
            let pens = steps(trace, self.board, plane).into_iter().zip(ROUTE_SHADES);
            for (pen, shade) in pens.filter(|(pen, _)| !pen.is_unused()) {
                group = group.add(pen.stroke(shade, width, "round"));
            }
        }
        for mark in self.marks(plane, layers).into_iter().filter(|mark| !mark.cells.items().is_empty()) {
            group = group.add(mark.drawn_on(&mark.cells, plane));
            key.push(KeyEntry { sample: mark.sample(), meaning: mark.meaning });
        }
        if self.board.has_regions() {
            let borders = if is_square { region_borders(self.board) } else { self.region_outlines(plane) };
            group = group.add(borders.stroke(INK, 0.9, "square"));
        }
        if self.board.len() <= MAX_LETTERED {
            let glyph = self.glyph_in(voice);
            let has_chessmen = !self.pieces.is_empty() && CHESSMEN.iter().any(|(_, chessman)| glyph == *chessman);
            let pieces = self.pieces.iter().map(|&cell| (cell, glyph.clone(), PAPER));
            let colours = self.colours.iter().map(|&(cell, colour)| (cell, colour.to_string(), INK));
            let names = tile_names(self, &mut key).into_iter().map(|(cell, name)| (cell, name, INK));
            let ends = self.trace.iter().flat_map(|trace| &trace.ends).map(|&(cell, pair)| (cell, letter(pair), PAPER));
            let size = if has_chessmen { 6.2 } else { 4.4 };
            for (cell, text, colour) in pieces.chain(colours).chain(names).chain(ends) {
                let place = (plane.centre(cell).0 as f64, plane.centre(cell).1 as f64);
                group =
                    group.add(label(text, place, size, colour).set("text-anchor", "middle").set("font-weight", 600));
            }
            group = self.with_tags(group, plane, layers, &mut key);
        }
        Drawing { group, key }
    }

    /// With the weights and the prices.
    fn with_tags(&self, mut group: Group, plane: &Plane, layers: Layers, key: &mut Vec<KeyEntry>) -> Group {
        let mut add = |tags: Vec<Text>, meaning: Phrase| {
            if !tags.is_empty() {
                let sample = Group::new().add(label("2", (20.0, 5.0), 6.0, INK).set("text-anchor", "end"));
                key.push(KeyEntry { sample, meaning });
                tags.into_iter().for_each(|tag| group.append(tag));
            }
        };
        if let Some(weights) = self.weights.filter(|_| layers.weights) {
            let weighed = |cell: Cell| {
                Some(tag(&rounded(weights.get(cell.row, cell.column)?.to_f64()), plane.centre(cell), HEAD))
            };
            add(self.board.open_cells().filter_map(weighed).collect(), phrase!("weight, at the top of its cell"));
        }
        if layers.proof {
            let of_cells = self.prices.iter().map(|(cell, price)| tag(price, plane.centre(*cell), FOOT));
            add(of_cells.collect(), phrase!("price, at the foot of its cell"));
            let priced = self.groups.iter().zip(&self.group_prices);
            let of_groups = priced.filter_map(|(cells, price)| end_tag(price, cells, plane));
            add(of_groups.collect(), phrase!("price, at the end of its group"));
        }
        group
    }

    /// In Chinese a piece has the last character of its name, as 后 for 皇后.
    fn glyph_in(&self, voice: Voice) -> String {
        let name = self.piece.filter(|_| voice.language == Language::Chinese).map(|piece| Phrase::noun(piece.name()));
        let last = name.and_then(|name| voice.say(&name).pop()).filter(|last| !last.is_ascii());
        let chessman = CHESSMEN.iter().find(|(name, _)| self.piece.is_some_and(|piece| piece.name() == *name));
        last.map(String::from).or(chessman.map(|(_, chessman)| (*chessman).into())).unwrap_or(self.glyph().into())
    }

    /// With the tiles and the colours.
    fn shaded(&self, mut group: Group, plane: &Plane) -> Group {
        let mut tiles: [Pen; SHADES.len()] = Default::default();
        let mut colours: [Pen; SHADES.len()] = Default::default();
        if !self.overlaps {
            for (tile, shade) in self.tiles.iter().zip(self.tile_shades(SHADES.len())) {
                tiles[shade].blob(tile);
            }
        }
        for &(cell, colour) in &self.colours {
            colours[usize::from(colour) % SHADES.len()].line(plane.centre(cell), plane.centre(cell));
        }
        for ((tiles, colours), shade) in tiles.into_iter().zip(colours).zip(SHADES) {
            for (pen, width) in [(tiles, 8.6), (colours, 9.6)].into_iter().filter(|(pen, _)| !pen.is_unused()) {
                group = group.add(pen.stroke(shade, width, "square"));
            }
        }
        group
    }

    /// From the lowest to the highest.
    fn marks(&self, plane: &Plane, layers: Layers) -> Vec<Mark> {
        let board = self.board;
        let of = |terrain| {
            singly(board.cells().filter(|&cell| board.terrain(cell) == Some(terrain) && plane.is_drawn(cell)))
        };
        let fixed = || singly(board.fixed().keys().copied());
        let rides_to_neighbours = self.piece.is_none_or(|piece| {
            piece.leaps().is_empty() && piece.rides().iter().all(|step| step.0.abs().max(step.1.abs()) == 1)
        });
        let goes_round = board.wrap() != Wrap::Flat && board.is_square() && rides_to_neighbours;
        let bars = if goes_round && self.are_groups_lines { wrapped_threads } else { threads };
        let mut marks = Vec::new();

        let mut add = |cells, meaning, strokes, path| marks.push(Mark { cells, meaning, strokes, path });
        if self.marks_givens && self.pieces.is_empty() {
            add(fixed(), phrase!("given"), &[(INK, 8.0, "round", 1.0), (PAPER, 7.0, "round", 1.0)], dots);
        }
        add(of(Terrain::Hole), Phrase::noun("hole"), &[(HOLE, 6.4, "round", 1.0), (PAPER, 4.4, "round", 1.0)], dots);
        // A polygon is filled already.
        let wall = if board.is_square() { &[(WALL, 10.0, "square", 1.0)] } else { &[(WALL, 6.0, "square", 1.0)] };
        add(of(Terrain::Wall), Phrase::noun("wall"), wall, dots);
        add(self.lines.clone(), Phrase::noun("line"), &[(SHADES[4], 5.0, "round", 0.55)], threads);
        add(singly(self.shaded.iter().copied()), phrase!("shaded"), &[(INK, 0.6, "round", 0.55)], hatching);
        if let Some(trace) = &self.trace {
            add(singly(trace.visited.items().iter().copied()), phrase!("visited"), &[(INK, 2.0, "round", 1.0)], dots);
            add(fixed(), phrase!("must be visited"), &[(SHADES[6], 5.0, "square", 1.0)], dots);
            add(
                singly(trace.ends.iter().map(|end| end.0)),
                Phrase::noun("end"),
                &[(SHADES[5], 7.0, "round", 1.0)],
                dots,
            );
        }
        if self.overlaps {
            let strokes = &[(SHADES[1], 6.0, "round", 0.8), (SHADES[4], 1.0, "round", 1.0)];
            add(self.tiles.clone(), Phrase::noun("domino"), strokes, threads);
        }
        if layers.proof {
            let are_leaps = self.groups.iter().all(|cells| cells.len() <= 2);
            let strokes = if are_leaps { &[(SHADES[0], 1.3, "round", 0.9)] } else { &[(SHADES[0], 4.0, "round", 0.6)] };
            add(self.groups.clone(), phrase!("proof: holds one at most"), strokes, bars);
        }
        if layers.forced {
            let strokes: &[Stroke] = match self.pieces.is_empty() {
                true => &[(INK, 1.6, "round", 1.0)],
                false => &[(SHADES[2], 9.4, "round", 1.0), (PAPER, 7.8, "round", 1.0)],
            };
            add(self.forced.clone(), phrase!("in every optimum"), strokes, threads);
        }
        if !self.pieces.is_empty() {
            add(fixed(), phrase!("fixed"), &[(SHADES[6], 8.6, "square", 1.0)], dots);
            add(singly(self.pieces.iter().copied()), Phrase::noun("piece"), &[(SHADES[4], 7.0, "round", 1.0)], dots);
        }
        if layers.forced {
            let strokes = &[(PAPER, 1.3, "round", 0.8), (SHADES[5], 0.6, "round", 1.0)];
            add(self.never.clone(), phrase!("in no optimum"), strokes, crosses);
        }
        if layers.proof {
            if board.len() > MAX_LETTERED {
                add(
                    singly(self.prices.iter().map(|priced| priced.0)),
                    phrase!("has a price"),
                    &[(INK, 3.4, "round", 1.0)],
                    dots,
                );
            }
            let (marked, meaning) = self.marked.clone();
            add(singly(marked), meaning, &[(PAPER, 4.6, "round", 1.0), (INK, 3.4, "round", 1.0)], dots);
            let strokes = &[(INK, 3.4, "square", 1.0), (PAPER, 2.4, "square", 1.0)];
            add(singly(self.neighbours.iter().copied()), phrase!("its neighbour"), strokes, dots);
        }
        marks
    }
}

/// A long one is smaller, so that it stays in its cell.
fn tag(text: &str, (x, y): Spot, (right, down): (f64, f64)) -> Text {
    let size = f64::min(2.4, 15.0 / text.len() as f64);
    let tag = label(text, (x as f64 + right, y as f64 + down), size, INK).set("text-anchor", "middle");
    tag.set("stroke", PAPER).set("stroke-width", 0.7).set("paint-order", "stroke")
}

/// Just past the last of some cells, so that it shows which of two crossing bars it belongs to.
fn end_tag(text: &str, cells: &[Cell], plane: &Plane) -> Option<Text> {
    let last = plane.centre(*cells.last()?);
    let onwards = |before: Spot| {
        let (right, down) = ((last.0 - before.0) as f64, (last.1 - before.1) as f64);
        (TO_TAG * right / right.hypot(down), TO_TAG * down / right.hypot(down))
    };
    Some(tag(text, last, cells.iter().nth_back(1).map_or(FOOT, |&before| onwards(plane.centre(before)))))
}

fn grid(board: &Board) -> Group {
    let width = 10 * board.columns() as i64;
    let height = 10 * board.rows() as i64;
    let step = |side: i64| if board.len() <= MAX_DETAILED { 10 } else { side as usize };
    let mut pen = Pen::default();
    for x in (0..=width).step_by(step(width)) {
        pen.line((x, 0), (x, height));
    }
    for y in (0..=height).step_by(step(height)) {
        pen.line((0, y), (width, y));
    }
    let paper = Rectangle::new().set("width", width).set("height", height).set("fill", PAPER);
    Group::new().add(paper).add(pen.stroke(GRID, 0.3, "square"))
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
            let x = 10 * column;
            let y = 10 * row;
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

/// What to write on each tile, and on which cell. Names too long for a cell become letters, which the key explains.
fn tile_names(scene: &Scene, key: &mut Vec<KeyEntry>) -> Vec<(Cell, String)> {
    if scene.shape_names.len() <= 1 {
        return Vec::new();
    }
    let is_short = |name: &&str| name.len() <= MAX_NAME && name.bytes().all(|byte| byte.is_ascii_graphic());
    let mut texts: Vec<String> =
        (0..scene.tiles.len()).map(|tile| scene.tiles.label(tile).unwrap_or_default().into()).collect();
    if !scene.shape_names.iter().all(is_short) {
        let mut letters = Letters::new(&scene.shape_names);
        texts = letters.of_tiles(scene);
        for (own, name) in letters.key(&[scene]) {
            let sample = Group::new().add(label(own, (20.0, 5.0), 6.0, INK).set("text-anchor", "end"));
            key.push(KeyEntry { sample, meaning: Phrase::text(name) });
        }
    }
    scene.tiles.iter().zip(texts).filter_map(|(tile, text)| Some((*tile.get(tile.len() / 2)?, text))).collect()
}
