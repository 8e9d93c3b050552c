//! Simple reasons why no tiling exists: the area, a cell that nothing covers, or a colouring.

use std::collections::BTreeSet;

use num_integer::Integer;

use crate::emit::Layouts;
use qipan_model::{Cell, Control, Phrase, Result, TileSet, counted, phrase};

/// The most colours in a striped colouring that is tried.
const MAX_STRIPES: i64 = 6;
/// Colourings are not tried with more ways to lay a tile than this.
const MAX_OPTIONS: usize = 1 << 20;
/// With more copies than this, what each kind of shape can cover is not added up.
const MAX_COPIES: u32 = 256;

pub fn find(layouts: &Layouts, tiles: &TileSet, control: &Control) -> Result<Option<Phrase>> {
    let reason =
        area(layouts.cells.len(), tiles).or_else(|| stranded(layouts)).or_else(|| colouring(layouts, tiles, control));
    control.check_after(layouts.problem.options.len()).map(|()| reason)
}

pub fn area(open: usize, tiles: &TileSet) -> Option<Phrase> {
    let unit = tiles.unit();
    let supply = tiles.supply();
    if supply < open {
        Some(phrase!("the shapes have {cells} in all, and the board has {open}", cells = counted(supply, "cell"), open))
    } else {
        (!open.is_multiple_of(unit))
            .then(|| phrase!("tiles cover a multiple of {unit} cells, and the board has {open}", unit, open))
    }
}

fn stranded(layouts: &Layouts) -> Option<Phrase> {
    let mut reached = vec![false; layouts.problem.items];
    for &(item, _) in layouts.problem.options.items() {
        reached[item as usize] = true;
    }
    layouts
        .cells
        .iter()
        .zip(reached)
        .filter(|(_, reached)| !reached)
        .map(|(cell, _)| cell)
        .min()
        .map(|cell| phrase!("no tile can cover {cell}", cell))
}

/// Shades stripes or a chessboard, and compares the shaded cells with what the tiles can cover.
fn colouring(layouts: &Layouts, tiles: &TileSet, control: &Control) -> Option<Phrase> {
    if layouts.problem.options.len() > MAX_OPTIONS {
        return None;
    }
    let forms = [
        (1, 1, phrase!("row + column")),
        (1, 0, phrase!("row")),
        (0, 1, phrase!("column")),
        (1, -1, phrase!("row - column")),
    ];
    let mut shadings = (2..=MAX_STRIPES)
        .flat_map(|period| forms.iter().flat_map(move |form| (0..period).map(move |rest| (period, form, rest))));
    shadings.find_map(|(period, (by_row, by_column, words), rest)| {
        control.check_after(layouts.problem.options.len()).ok()?;
        let is_shaded = |cell: &Cell| {
            (by_row * (i64::from(cell.row) + 1) + by_column * (i64::from(cell.column) + 1)).rem_euclid(period) == rest
        };
        let shaded: Vec<bool> = layouts.cells.iter().map(is_shaded).collect();
        let total = shaded.iter().filter(|&&shaded| shaded).count();
        let trouble = mismatch(layouts, tiles, &shaded, total)?;
        Some(phrase!(
            "shade the cells where {words} is {rest} modulo {period}: there are {total}, but {trouble}",
            words,
            rest,
            period,
            total,
            trouble
        ))
    })
}

fn mismatch(layouts: &Layouts, tiles: &TileSet, shaded: &[bool], total: usize) -> Option<Phrase> {
    let open = layouts.cells.len();
    let copies = |item: usize| layouts.problem.range(item).most;
    let all_copies: u64 = (open..layouts.problem.items).map(|item| u64::from(copies(item))).sum();
    let uses_all = open > 0 && tiles.supply() == open && all_copies <= MAX_COPIES.into();
    // What a tile can cover: its shape's item if all shapes are used, its size, and its shaded cells.
    let covers: BTreeSet<(u32, usize, usize)> = layouts
        .problem
        .options
        .iter()
        .map(|option| {
            let cells = &option[..option.partition_point(|&(item, _)| (item as usize) < open)];
            (
                if uses_all { option[cells.len()].0 } else { 0 },
                cells.len(),
                cells.iter().filter(|entry| shaded[entry.0 as usize]).count(),
            )
        })
        .collect();
    if uses_all {
        let shapes = (open..layouts.problem.items).flat_map(|item| std::iter::repeat_n(item, copies(item) as usize));
        let sums = shapes.fold(BTreeSet::from([0]), |sums, shape| {
            let own = covers.iter().filter(|cover| cover.0 as usize == shape);
            own.flat_map(|cover| sums.iter().map(|sum| sum + cover.2)).collect()
        });
        return (!sums.contains(&total))
            .then(|| phrase!("however they lie, the shapes together cover some other number of them"));
    }
    let Some(size) = tiles.common_size() else {
        let all = |compare: fn(&usize, &usize) -> bool| {
            covers.iter().all(|&(_, size, own)| compare(&(own * open), &(total * size)))
        };
        let side = [(all(usize::lt), phrase!("smaller")), (all(usize::gt), phrase!("larger"))]
            .into_iter()
            .find(|side| side.0 && open > 0)?
            .1;
        return Some(phrase!("every tile has a {side} share of shaded cells than the board", side));
    };
    let amounts: Vec<usize> = covers.iter().map(|cover| cover.2).collect();
    let count = open / size;
    let least = *amounts.first()?;
    let most = *amounts.last()?;
    let step = amounts.iter().fold(0, |step, amount| (amount - least).gcd(&step));
    let is_possible = (count * least..=count * most).contains(&total) && (total - count * least).is_multiple_of(step);
    let amounts = Phrase::joined(amounts.iter().map(Phrase::text), &phrase!(" or "));
    (!is_possible).then(|| {
        phrase!(
            "{tiles} that each cover {amounts} of them cannot add up to that",
            tiles = counted(count, "tile"),
            amounts
        )
    })
}
