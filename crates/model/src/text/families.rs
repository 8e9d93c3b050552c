//! The built-in shapes, by name.

use std::collections::BTreeSet;

use super::words::{board_size, box_size, spells};
use crate::{Board, Error, Lattice, Outline, Result, Shape, ShapeFamily, Step, TileSet, phrase};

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
/// Piet Hein's seven pieces, with `|` between layers.
const SOMA: [(&str, &str); 7] = [
    ("V3", "#./##"),
    ("L4", "#./#./##"),
    ("T4", "###/.#."),
    ("Z4", "##./.##"),
    ("A4", "#./##|#./.."),
    ("B4", "#./##|../.#"),
    ("P4", "#./##|../#."),
];
/// These two are shapes on every lattice.
const SMALLEST: [(&str, usize); 2] = [("monomino", 1), ("domino", 2)];
/// The polyominoes of up to this many cells have names of their own.
const MOST_NAMED_CELLS: usize = 5;

fn drawn(lattice: Lattice, (name, picture): (&str, &str)) -> Shape {
    let mut steps = Vec::new();
    for (rows, layer) in picture.split('|').zip(0..) {
        for (symbols, row) in rows.split('/').zip(0..) {
            let inked = symbols.bytes().zip(0..).filter(|&(symbol, _)| symbol == b'#');
            steps.extend(inked.map(|(_, column)| Step::of_parts([row, column, layer])));
        }
    }
    Shape::of_steps(lattice, name, steps)
}

/// Every shape of so many cells, up to the ways in which it may lie. Each is a smaller one with a cell added.
fn polyforms(lattice: Lattice, size: usize) -> BTreeSet<Vec<Step>> {
    let sides = lattice.sides();
    let shape = |steps: Vec<Step>| Shape::of_steps(lattice, "", steps);
    let is_laid = |steps: &Vec<Step>| {
        let layers: BTreeSet<i64> = steps.iter().map(|step| step.parts()[2]).collect();
        lattice.geometry().is_solid || layers.len() as i64 <= lattice.geometry().kinds
    };
    let mut forms = BTreeSet::from([vec![Step(0, 0)]]);
    let free = TileSet::new(vec![shape(vec![Step(0, 0)])]);
    for _ in 1..size {
        let mut larger = BTreeSet::new();
        for form in &forms {
            let beside = form.iter().flat_map(|from| sides.iter().map(|side| Step(from.0 + side.0, from.1 + side.1)));
            let grown = beside.filter(|step| !form.contains(step)).map(|step| [&form[..], &[step]].concat());
            larger.extend(grown.filter(is_laid).map(|steps| free.orientations(&shape(steps))[0].cells().to_vec()));
        }
        forms = larger;
    }
    forms
}

/// The size that a word such as `tetrahexes` stands for.
fn family(families: &[(&'static str, usize)], word: &str) -> Option<(&'static str, usize)> {
    families.iter().copied().find(|&(name, _)| spells(word, name))
}

/// They are numbered after `prefix`, unless there is only one.
fn members(lattice: Lattice, prefix: &str, size: usize) -> Vec<Shape> {
    let forms = polyforms(lattice, size);
    let is_alone = forms.len() == 1;
    let label = |number: usize| if is_alone { prefix.into() } else { format!("{prefix}{number}") };
    forms.into_iter().zip(1..).map(|(steps, number)| Shape::of_steps(lattice, &label(number), steps)).collect()
}

/// As shapes of `lattice`, whose layers must be squares.
fn polyominoes(lattice: Lattice, word: &str) -> Option<Vec<Shape>> {
    let squares = Lattice::Square;
    match family(&SMALLEST, word).or_else(|| family(squares.geometry().families, word)) {
        Some((_, size)) if size <= MOST_NAMED_CELLS => {
            let own = DRAWN.into_iter().filter(|(_, picture)| picture.matches('#').count() == size);
            Some(own.map(|shape| drawn(lattice, shape)).collect())
        }
        Some((_, size)) => {
            let moved = |shape: Shape| Shape::of_steps(lattice, shape.name(), shape.cells().to_vec());
            Some(members(squares, "H", size).into_iter().map(moved).collect())
        }
        None => {
            let shape = DRAWN.iter().chain(&EXTRA).find(|(name, _)| name.eq_ignore_ascii_case(word))?;
            Some(vec![drawn(lattice, *shape)])
        }
    }
}

/// The shape that a board of this size is.
fn block(lattice: Lattice, name: &str) -> Result<Option<Shape>> {
    let board = match (box_size(name).filter(|_| lattice.geometry().is_solid), board_size(name)?) {
        (Some([rows, columns, layers]), _) => Board::cuboid(rows, columns, layers)?,
        (_, Some(sides)) if !lattice.is_graph() => Board::outlined(lattice, Outline::Parallelogram, sides.into())?,
        _ => return Ok(None),
    };
    Shape::of_board(name, &board).map(Some)
}

pub fn named(lattice: Lattice, name: &str) -> Result<Vec<Shape>> {
    let word = name.to_lowercase();
    if let Some(shapes) = built_in(lattice, &word) {
        return Ok(shapes);
    } else if let Some(shape) = block(lattice, name)? {
        return Ok(vec![shape]);
    } else if ShapeFamily::named(&word).is_some() {
        return Err(Error::input(phrase!("{word} stands alone, and needs a board of squares", word)));
    } else if lattice.is_graph() {
        return Err(Error::input(phrase!("the only shapes on a graph are monomino and domino")));
    } else if let Some(other) = Lattice::GRIDS.into_iter().find(|&other| built_in(other, &word).is_some()) {
        return Err(Error::input(phrase!("{name:?} needs --grid {grid}", name, grid = other.name())));
    }
    let plural = |&(name, _): &(&str, usize)| format!("{name}{}", if name.ends_with(['o', 'x']) { "es" } else { "s" });
    let mut names: Vec<String> = SMALLEST.iter().map(|&(name, _)| name.into()).collect();
    names.extend(lattice.geometry().families.iter().filter(|(_, size)| *size > 2).map(plural));
    let singles = DRAWN[2..].iter().chain(&EXTRA[..2]).map(|&(name, _)| name).chain(["soma"]);
    names.extend(ShapeFamily::ALL.iter().filter(|_| lattice == Lattice::Square).map(|family| family.name().into()));
    names.extend(singles.filter(|name| built_in(lattice, &name.to_lowercase()).is_some()).map(String::from));
    Err(Error::input(phrase!(
        "{name:?} is not a shape, nor a file; choose from: {names}, or a size such as 2x3",
        name,
        names = names.join(", ")
    )))
}

fn built_in(lattice: Lattice, word: &str) -> Option<Vec<Shape>> {
    let geometry = lattice.geometry();
    if let Some(shapes) = geometry.takes_polyominoes.then(|| polyominoes(lattice, word)).flatten() {
        return Some(shapes);
    }
    let soma =
        SOMA.into_iter().filter(|(name, _)| geometry.is_solid && (word == "soma" || name.eq_ignore_ascii_case(word)));
    let mut shapes: Vec<Shape> = soma.map(|piece| drawn(lattice, piece)).collect();
    let stem = word.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
    if let Some((name, size)) = family(&SMALLEST, stem).or_else(|| family(geometry.families, stem)) {
        shapes.extend(members(lattice, name, size).into_iter().filter(|shape| stem == word || shape.name() == word));
    }
    Some(shapes).filter(|shapes| !shapes.is_empty())
}
