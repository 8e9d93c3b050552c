//! Shapes: the built-in ones by name, and drawn ones from a file.

use std::collections::BTreeSet;
use std::str::FromStr;

use super::{Line, lines};
use crate::{Cell, Error, Piece, Result, Shape, Step, TileSet, phrase};

/// The free polyominoes up to five cells, each drawn with `/` between rows.
const DRAWN: [(&str, &str); 21] = [
    ("monomino", "#"),
    ("domino", "##"),
    ("I3", "###"),
    ("L3", "#./##"),
    ("I4", "####"),
    ("L4", "#./#./##"),
    ("O4", "##/##"),
    ("S4", ".##/##."),
    ("T4", "###/.#."),
    ("F5", ".##/##./.#."),
    ("I5", "#####"),
    ("L5", "#./#./#./##"),
    ("N5", "##../.###"),
    ("P5", "##/##/#."),
    ("T5", "###/.#./.#."),
    ("U5", "#.#/###"),
    ("V5", "#../#../###"),
    ("W5", "#../##./.##"),
    ("X5", ".#./###/.#."),
    ("Y5", "..#./####"),
    ("Z5", "##./.#./.##"),
];
/// Mirror images and other names, which belong to no family.
const EXTRA: [(&str, &str); 6] =
    [("J4", ".#/.#/##"), ("Z4", "##./.##"), ("V3", "#./##"), ("I2", "##"), ("I1", "#"), ("O1", "#")];
const FAMILIES: [(&str, usize); 6] =
    [("monomino", 1), ("domino", 2), ("tromino", 3), ("tetromino", 4), ("pentomino", 5), ("hexomino", 6)];
/// The most shapes in a set.
const MAX_SHAPES: usize = 4096;
const EMPTY: [char; 5] = ['.', ' ', '_', '-', '0'];

fn drawn((name, picture): (&str, &str)) -> Result<Shape> {
    let cells = picture
        .split('/')
        .zip(0..)
        .flat_map(|(row, number)| row.bytes().zip(0..).filter(|cell| cell.0 == b'#').map(move |cell| (number, cell.1)));
    Shape::new(name, &cells.map(Cell::from).collect::<Vec<_>>())
}

/// The 35 hexominoes: each pentomino with one more cell, up to turning and flipping.
fn hexominoes() -> Result<Vec<Shape>> {
    let mut forms = BTreeSet::new();
    let free = TileSet::new(Vec::new());
    let cell = |step: Step| Cell { row: (step.0 + 8) as u32, column: (step.1 + 8) as u32 };
    for pentomino in named("pentominoes")? {
        for (from, leap) in pentomino
            .cells()
            .iter()
            .flat_map(|from| Piece::wazir().all_leaps().map(|leap| (*from, leap)).collect::<Vec<_>>())
        {
            let cells: Vec<Cell> =
                pentomino.cells().iter().copied().chain([Step(from.0 + leap.0, from.1 + leap.1)]).map(cell).collect();
            forms.insert(
                free.orientations(&Shape::new("", &cells)?)[0].cells().iter().copied().map(cell).collect::<Vec<_>>(),
            );
        }
    }
    forms
        .into_iter()
        .filter(|cells| cells.len() == 6)
        .zip(1..)
        .map(|(cells, number)| Shape::new(&format!("H{number}"), &cells))
        .collect()
}

fn named(name: &str) -> Result<Vec<Shape>> {
    let lower = name.to_lowercase();
    let family =
        FAMILIES.iter().find(|family| lower.strip_prefix(family.0).is_some_and(|rest| matches!(rest, "" | "s" | "es")));
    match (family, DRAWN.iter().chain(&EXTRA).find(|shape| shape.0.eq_ignore_ascii_case(name))) {
        (Some((_, 6)), _) => hexominoes(),
        (Some(&(_, size)), _) => {
            DRAWN.into_iter().filter(|shape| shape.1.matches('#').count() == size).map(drawn).collect()
        }
        (None, Some(&shape)) => Ok(vec![drawn(shape)?]),
        (None, None) => {
            let singles: Vec<&str> = DRAWN[2..].iter().chain(&EXTRA[..2]).map(|shape| shape.0).collect();
            let families = "monomino, domino, trominoes, tetrominoes, pentominoes, hexominoes";
            Err(Error::input(phrase!(
                "{name:?} is not a shape, nor a file; choose from: {families}, {singles}",
                name,
                families,
                singles = singles.join(", ")
            )))
        }
    }
}

/// `L3`, or `L3:12`. A family's number is for each of its shapes.
fn with_copies(entry: &str) -> Result<Vec<Shape>> {
    let Some((name, copies)) = entry.split_once(':') else { return named(entry.trim()) };
    let shapes = named(name.trim())?;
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
        checked(text.split(',').map(with_copies).collect::<Result<Vec<_>>>()?.concat())
    }
}

/// Reads drawn shapes, with blank lines between them. Each is drawn in one symbol, on a background
/// of `.`, `_`, `-`, `0` or spaces, and may have a `name:` line above it, or `name: 3` for three copies.
///
/// # Errors
/// If a drawing mixes symbols or falls apart, or there is none.
pub fn read_shapes(text: &str) -> Result<TileSet> {
    let all: Vec<Line> = lines(text).collect();
    let mut shapes = Vec::new();
    for block in all.split(|line| line.text.trim().is_empty()).filter(|block| !block.is_empty()) {
        let heading = Heading::of(block[0])?;
        let picture = &block[usize::from(heading.is_some())..];
        let copies = heading.as_ref().and_then(|heading| heading.copies);
        let name = heading.map(|heading| heading.name).filter(|name| copies.is_none() || !name.is_empty());
        let mut cells = BTreeSet::new();
        let mut ink = None;
        for (line, row) in picture.iter().zip(0..) {
            for ((at, symbol), column) in
                line.text.trim_end().char_indices().zip(0..).filter(|(symbol, _)| !EMPTY.contains(&symbol.1))
            {
                if *ink.get_or_insert(symbol) != symbol || symbol.is_whitespace() {
                    return Err(line.error(
                        &line.text[at..],
                        phrase!(
                            "{symbol} is a second symbol in one shape; draw in one, and end a name with a colon",
                            symbol = format!("{symbol:?}")
                        ),
                    ));
                }
                cells.insert(Cell { row, column });
            }
        }
        let number = shapes.len() + 1;
        let listed: Vec<Cell> = cells.iter().copied().collect();
        let mut shape = Shape::new(&name.map_or_else(|| format!("shape {number}"), String::from), &listed)?;
        if shapes.iter().any(|other: &Shape| other.name() == shape.name() && other.cells() != shape.cells()) {
            shape = Shape::new(&format!("{} (shape {number})", shape.name()), &listed)?;
        }
        // A gap drawn with spaces may be spacing, or two shapes side by side; one drawn with dots is meant.
        let touches = |cell: &Cell| {
            cells.iter().any(|other| other.row.abs_diff(cell.row) + other.column.abs_diff(cell.column) == 1)
        };
        let spaced = picture.iter().find(|line| line.text.trim().contains(' '));
        if let Some(line) = spaced.filter(|_| {
            !cells.iter().all(touches) || block.iter().any(|line| line.text.contains(". ") || line.text.contains(" ."))
        }) {
            return Err(line.error(
                line.text.trim(),
                phrase!("draw a shape with no spaces between its cells, and a blank line before the next"),
            ));
        }
        shapes.push(copies.into_iter().fold(shape, Shape::with_copies));
    }
    checked(shapes)
}
