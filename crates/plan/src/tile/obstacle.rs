//! Simple reasons why no tiling exists, the simplest first: the area, a part that is cut off, a cell that nothing covers,
//! a shape that fits nowhere, and a shading.

use super::stripes;
use crate::emit::Layouts;
use qipan_graph::digraph::Partition;
use qipan_model::{
    Answer, Board, Cell, Control, Groups, Name, Phrase, Piece, Result, Shape, Tile, TileSet, counted, phrase,
};

#[derive(Clone)]
pub struct Obstacle {
    pub reason: Phrase,
    pub shaded: Vec<Cell>,
}

impl From<Phrase> for Obstacle {
    fn from(reason: Phrase) -> Self {
        Self { reason, shaded: Vec::new() }
    }
}

pub fn explained(answer: Answer, obstacle: Option<Obstacle>) -> Answer {
    let Some(Obstacle { reason, mut shaded }) = obstacle else { return answer };
    shaded.sort_unstable();
    Answer { shaded, ..answer.with_reason(Some(reason)) }
}

pub fn find(Tile { board, tiles, .. }: &Tile, layouts: &Layouts, control: &Control) -> Result<Option<Obstacle>> {
    let is_used = items_in_use(layouts);
    let obstacle = area(layouts.cells.len(), tiles)
        .or_else(|| cut_off(board, layouts, tiles))
        .or_else(|| stranded(layouts, &is_used))
        .or_else(|| homeless(layouts, tiles, &is_used))
        .or_else(|| stripes::obstacle(layouts, tiles, control));
    control.check_after(layouts.problem.options.len()).map(|()| obstacle)
}

/// Why the copies that must be laid cannot be, even with cells left bare.
pub fn to_laying_all(tiles: &TileSet, layouts: &Layouts) -> Option<Obstacle> {
    tiles.use_all.then(|| homeless(layouts, tiles, &items_in_use(layouts))).flatten()
}

pub fn area(open: usize, tiles: &TileSet) -> Option<Obstacle> {
    let unit = tiles.unit();
    let supply = tiles.supply();
    let must_all_be_laid = tiles.use_all && tiles.shapes.iter().all(|shape| tiles.limit(shape).is_some());
    let reason = if supply < open || (must_all_be_laid && supply > open) {
        phrase!("the shapes have {cells} in all, and the board has {open}", cells = counted(supply, "cell"), open)
    } else if !open.is_multiple_of(unit) {
        phrase!("tiles cover a multiple of {unit} cells, and the board has {open}", unit, open)
    } else {
        return None;
    };
    Some(reason.into())
}

/// The cells of a tile, without its shape's item.
fn cells_of(option: &[(u32, u32)], open: usize) -> impl Iterator<Item = u32> {
    option.iter().map(|&(item, _)| item).filter(move |&item| (item as usize) < open)
}

/// The smallest part of the board whose area no tiles make up. A shape with a gap may join parts.
fn cut_off(board: &Board, layouts: &Layouts, tiles: &TileSet) -> Option<Obstacle> {
    let open = layouts.cells.len();
    let wazir = Piece::wazir(board.lattice());
    let mut parts = Partition::new(open);
    for (&cell, item) in layouts.cells.iter().zip(0..) {
        let neighbours = wazir.all_leaps().filter_map(|step| board.open_step(cell, step));
        parts.join(neighbours.map(|next| layouts.item(board, next)).chain([item]));
    }
    layouts.problem.options.iter().for_each(|option| parts.join(cells_of(option, open)));
    let (part_of, parts) = parts.numbered();
    let parts = Groups::gather(parts, part_of.iter().copied().zip(0..open));
    let unit = tiles.unit();
    let part = parts.iter().filter(|part| !part.len().is_multiple_of(unit)).min_by_key(|part| part.len())?;
    let part: Vec<Cell> = part.iter().map(|&item| layouts.cells[item]).collect();
    let reason = phrase!(
        "the part round {cell} is cut off and has {cells}, but tiles cover a multiple of {unit}",
        cell = part.iter().min()?,
        cells = counted(part.len(), "cell"),
        unit
    );
    Some(Obstacle { reason, shaded: part })
}

fn items_in_use(layouts: &Layouts) -> Vec<bool> {
    let mut is_used = vec![false; layouts.problem.items];
    for &(item, _) in layouts.problem.options.items() {
        is_used[item as usize] = true;
    }
    is_used
}

fn stranded(layouts: &Layouts, is_used: &[bool]) -> Option<Obstacle> {
    let unused = layouts.cells.iter().zip(is_used).filter(|(_, is_used)| !**is_used);
    let cell = unused.map(|(&cell, _)| cell).min()?;
    Some(Obstacle { reason: phrase!("no tile can cover {cell}", cell), shaded: vec![cell] })
}

/// Limited shapes that fit nowhere, if the board cannot do without them.
fn homeless(layouts: &Layouts, tiles: &TileSet, is_used: &[bool]) -> Option<Obstacle> {
    let open = layouts.cells.len();
    let unused = (open..layouts.problem.items).filter(|&item| !is_used[item]);
    let shapes = unused.flat_map(|item| layouts.shapes_of(item)).map(|&place| &tiles.shapes[place]);
    let shapes: Vec<&Shape> = shapes.filter(|shape| tiles.limit(shape) > Some(0)).collect();
    if shapes.is_empty() {
        return None;
    }
    let names = Phrase::joined(shapes.iter().map(|shape| Phrase::text(Name::Text(shape.label()))), &phrase!(", "));
    if tiles.use_all {
        return Some(phrase!("there is no room anywhere for {names}", names).into());
    }
    let lost = shapes.iter().filter_map(|shape| tiles.cells_of_copies(shape)).fold(0, usize::saturating_add);
    let left = tiles.supply().saturating_sub(lost);
    let cells = counted(left, "cell");
    let reason = phrase!("there is no room anywhere for {names}, and the other shapes have only {cells}", names, cells);
    (left < open).then(|| reason.into())
}
