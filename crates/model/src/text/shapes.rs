//! Sets of shapes: lists of names, and drawings in a file.

use std::str::FromStr;

use super::families::named;
use super::{Line, lines};
use crate::{Error, Lattice, Point, Result, Shape, TileSet, phrase};

/// The most shapes in a set.
const MAX_SHAPES: usize = 4096;
const EMPTY: [char; 5] = ['.', ' ', '_', '-', '0'];
/// Stands between the layers of a solid, which are drawn side by side.
const NEXT_LAYER: char = '|';

/// `L3`, or `L3:12`. A family's number is for each of its shapes.
fn with_copies(lattice: Lattice, entry: &str) -> Result<Vec<Shape>> {
    let Some((name, copies)) = entry.split_once(':') else { return named(lattice, entry.trim()) };
    let shapes = named(lattice, name.trim())?;
    let copies = copies.trim().parse().map_err(|_| {
        Error::input(phrase!(
            "{entry:?} needs a whole number of copies after the colon, as in {name}:2",
            entry,
            name = name.trim()
        ))
    })?;
    Ok(shapes.into_iter().map(|shape| shape.with_copies(copies)).collect())
}

/// The line above a drawing: `name:`, `name: 3`, or `:3`.
struct Heading<'a> {
    name: &'a str,
    copies: Option<u32>,
}

impl<'a> Heading<'a> {
    fn of(line: Line<'a>) -> Result<Option<Self>> {
        let Some((name, after)) = line.text.trim().rsplit_once(':') else { return Ok(None) };
        match after.trim() {
            "" => Ok(Some(Self { name, copies: None })),
            // A row of a shape that is drawn in colons.
            _ if line.text.trim().chars().all(|symbol| symbol == ':' || EMPTY.contains(&symbol)) => Ok(None),
            number => {
                let copies = number
                    .parse()
                    .map_err(|_| line.error(number, phrase!("only a number of copies can follow the colon")))?;
                Ok(Some(Self { name: name.trim_end(), copies: Some(copies) }))
            }
        }
    }
}

fn checked(shapes: Vec<Shape>) -> Result<TileSet> {
    match shapes.len() {
        0 => Err(Error::input(phrase!("there are no shapes"))),
        1..=MAX_SHAPES => Ok(TileSet::new(shapes)),
        _ => Err(Error::limit(phrase!("there are more than {max_shapes} shapes", max_shapes = MAX_SHAPES))),
    }
}

impl FromStr for TileSet {
    type Err = Error;

    /// Reads a comma list of built-in names, each perhaps with a number of copies, as in `I4:2`.
    fn from_str(text: &str) -> Result<Self> {
        Lattice::Square.shapes(text)
    }
}

/// Reads drawn shapes, with blank lines between them. Each is drawn in one symbol, on a background
/// of `.`, `_`, `-`, `0` or spaces, and may have a `name:` line above it, or `name: 3` for three copies.
///
/// # Errors
/// If a drawing mixes symbols or falls apart, or there is none.
pub fn read_shapes(text: &str) -> Result<TileSet> {
    Lattice::Square.read_shapes(text)
}

impl Lattice {
    /// Reads a comma list of this lattice's shapes, each perhaps with a number of copies, as in `domino:2,tetrahexes`.
    ///
    /// # Errors
    /// If it has no shape of some name.
    pub fn shapes(self, text: &str) -> Result<TileSet> {
        checked(text.split(',').map(|entry| with_copies(self, entry)).collect::<Result<Vec<_>>>()?.concat())
    }

    /// Reads drawn shapes of these cells, each laid out as a board is. A solid has `|` between its layers.
    ///
    /// # Errors
    /// If a drawing mixes symbols or falls apart, or there is none.
    pub fn read_shapes(self, text: &str) -> Result<TileSet> {
        if self.is_graph() {
            return Err(Error::input(phrase!("the only shapes on a graph are monomino and domino")));
        }
        let all: Vec<Line> = lines(text).collect();
        let mut shapes: Vec<Shape> = Vec::new();
        for block in all.split(|line| line.text.trim().is_empty()).filter(|block| !block.is_empty()) {
            let heading = Heading::of(block[0])?;
            let picture = &block[usize::from(heading.is_some())..];
            let copies = heading.as_ref().and_then(|heading| heading.copies);
            let name = heading.map(|heading| heading.name).filter(|name| copies.is_none() || !name.is_empty());
            let number = shapes.len() + 1;
            let name = name.map_or_else(|| format!("shape {number}"), String::from);
            let points = self.inked(picture)?;
            let mut shape = Shape::of_points(self, &name, &points)?;
            if shapes.iter().any(|other| other.name() == name && other.cells() != shape.cells()) {
                shape = Shape::of_points(self, &format!("{name} (shape {number})"), &points)?;
            }
            if self == Self::Square {
                refuse_gaps(&shape, block, picture)?;
            }
            shapes.push(copies.into_iter().fold(shape, Shape::with_copies));
        }
        checked(shapes)
    }

    fn inked(self, picture: &[Line]) -> Result<Vec<Point>> {
        let geometry = self.geometry();
        let mut points = Vec::new();
        let mut ink = None;
        for (line, row) in picture.iter().zip(0..) {
            let layers = line.text.split(|symbol| geometry.is_solid && symbol == NEXT_LAYER);
            for (symbols, layer) in layers.zip(0..) {
                // Spaces may stand round the bar.
                let symbols = if layer > 0 { symbols.strip_prefix(' ').unwrap_or(symbols) } else { symbols };
                let cells = symbols.trim_end().char_indices().zip(0..);
                for ((at, symbol), column) in cells.filter(|((_, symbol), _)| !EMPTY.contains(symbol)) {
                    if *ink.get_or_insert(symbol) != symbol || symbol.is_whitespace() {
                        let fault = phrase!(
                            "{symbol} is a second symbol in one shape; draw in one, and end a name with a colon",
                            symbol = format!("{symbol:?}")
                        );
                        return Err(line.error(&symbols[at..], fault));
                    }
                    points.push([row, column, layer + (row + column) % geometry.kinds]);
                }
            }
        }
        Ok(points)
    }
}

/// A gap drawn with spaces may be spacing, or two shapes side by side; one drawn with dots is meant.
fn refuse_gaps(shape: &Shape, block: &[Line], picture: &[Line]) -> Result<()> {
    let all_touch = shape.cells().iter().all(|&cell| shape.beside(cell).next().is_some());
    let has_spaced_dots = block.iter().any(|line| line.text.contains(". ") || line.text.contains(" ."));
    match picture.iter().find(|line| line.text.trim().contains(' ')).filter(|_| !all_touch || has_spaced_dots) {
        Some(line) => Err(line.error(
            line.text.trim(),
            phrase!("draw a shape with no spaces between its cells, and a blank line before the next"),
        )),
        None => Ok(()),
    }
}
