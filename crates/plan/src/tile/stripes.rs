//! Shades stripes or a chessboard, and compares the shaded cells with what the tiles can cover.

use std::collections::BTreeSet;

use num_integer::Integer;

use super::obstacle::Obstacle;
use crate::emit::Layouts;
use qipan_model::{Cell, Control, Name, Phrase, TileSet, counted, phrase};

/// The longest period of a shading that is tried.
const MAX_STRIPES: i64 = 6;
/// Shadings are not tried with more ways to lay a tile than this.
const MAX_OPTIONS: usize = 1 << 20;
/// With more copies than this, what each kind of shape can cover is not added up.
const MAX_COPIES: u64 = 256;

/// What a tile covers in one of its places.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Cover {
    shaded: usize,
    cells: usize,
    /// The item of its shape, if that is limited.
    shape: Option<u32>,
}

pub fn obstacle(layouts: &Layouts, tiles: &TileSet, control: &Control) -> Option<Obstacle> {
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
        let reason = phrase!(
            "shade the cells where {words} is {rest} modulo {period}: there are {total}, but {trouble}",
            words,
            rest,
            period,
            total,
            trouble
        );
        Some(Obstacle { reason, shaded: layouts.cells.iter().copied().filter(is_shaded).collect() })
    })
}

fn mismatch(layouts: &Layouts, tiles: &TileSet, is_shaded: &[bool], total: usize) -> Option<Phrase> {
    let open = layouts.cells.len();
    let cover = |option: &[(u32, u32)]| {
        let cells = option.partition_point(|&(item, _)| (item as usize) < open);
        let shaded = option[..cells].iter().filter(|entry| is_shaded[entry.0 as usize]).count();
        Cover { shaded, cells, shape: option.get(cells).map(|entry| entry.0) }
    };
    let covers: BTreeSet<Cover> = layouts.problem.options.iter().map(cover).collect();
    let copies: u64 = (open..layouts.problem.items).map(|item| u64::from(layouts.problem.range(item).most)).sum();
    match tiles.common_size() {
        _ if open == 0 => None,
        _ if tiles.supply() == open && copies <= MAX_COPIES => of_every_copy(layouts, tiles, &covers, total),
        Some(size) => of_equal_tiles(open / size, &covers, total),
        None => of_shares(open, &covers, total),
    }
}

fn either(amounts: &BTreeSet<usize>) -> Phrase {
    Phrase::joined(amounts.iter().map(Phrase::text), &phrase!(" or "))
}

fn of_every_copy(layouts: &Layouts, tiles: &TileSet, covers: &BTreeSet<Cover>, total: usize) -> Option<Phrase> {
    let mut sums = BTreeSet::from([0]);
    let mut shares = Vec::new();
    for item in layouts.cells.len()..layouts.problem.items {
        let own = covers.iter().filter(|cover| cover.shape == Some(item as u32));
        let amounts: BTreeSet<usize> = own.map(|cover| cover.shaded).collect();
        let copies = layouts.problem.range(item).most;
        for _ in 0..copies {
            sums = amounts.iter().flat_map(|amount| sums.iter().map(move |sum| sum + amount)).collect();
        }
        let shape = Name::Text(tiles.shapes[layouts.shapes_of(item)[0]].label());
        shares.extend(match copies {
            0 => None,
            1 => Some(phrase!("{shape} covers {amounts}", shape, amounts = either(&amounts))),
            _ => Some(phrase!("each of {copies} {shape} covers {amounts}", copies, shape, amounts = either(&amounts))),
        });
    }
    let shares = Phrase::joined(shares, &phrase!("; "));
    (!sums.contains(&total)).then(|| phrase!("what the shapes cover of them cannot add up to that ({shares})", shares))
}

fn of_equal_tiles(count: usize, covers: &BTreeSet<Cover>, total: usize) -> Option<Phrase> {
    let amounts: BTreeSet<usize> = covers.iter().map(|cover| cover.shaded).collect();
    let least = *amounts.first()?;
    let most = *amounts.last()?;
    let step = amounts.iter().fold(0, |step, amount| (amount - least).gcd(&step));
    let is_possible = (count * least..=count * most).contains(&total) && (total - count * least).is_multiple_of(step);
    let tiles = counted(count, "tile");
    let amounts = either(&amounts);
    (!is_possible).then(|| phrase!("{tiles} that each cover {amounts} of them cannot add up to that", tiles, amounts))
}

fn of_shares(open: usize, covers: &BTreeSet<Cover>, total: usize) -> Option<Phrase> {
    let side = if covers.iter().all(|cover| cover.shaded * open < total * cover.cells) {
        phrase!("smaller")
    } else if covers.iter().all(|cover| cover.shaded * open > total * cover.cells) {
        phrase!("larger")
    } else {
        return None;
    };
    Some(phrase!("every tile has a {side} share of shaded cells than the board", side))
}
