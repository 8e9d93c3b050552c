//! Small boards of any kind, known only by the distances between their cells, and what can be counted on them.

use std::collections::BTreeSet;

/// A set of cells, as bits.
pub type Cells = u32;
/// The images of the cells.
pub type Map = Vec<usize>;

pub struct Figure {
    /// For each cell, those that it touches.
    pub near: Vec<Cells>,
    pub group: Vec<Map>,
}

/// Every permutation that keeps a number given for each pair.
pub fn isometries(len: usize, apart: &dyn Fn(usize, usize) -> i64) -> Vec<Map> {
    let mut maps = vec![Vec::new()];
    for cell in 0..len {
        let fits = |map: &Map, image: usize| {
            !map.contains(&image) && (0..cell).all(|other| apart(cell, other) == apart(image, map[other]))
        };
        let longer = |map: &Map| {
            let images = (0..len).filter(|&image| fits(map, image));
            images.map(|image| [&map[..], &[image]].concat()).collect::<Vec<_>>()
        };
        maps = maps.iter().flat_map(longer).collect();
    }
    maps
}

fn members(cells: Cells) -> impl Iterator<Item = usize> {
    (0..32).filter(move |cell| cells >> cell & 1 == 1)
}

impl Figure {
    /// Two cells touch if they are `side` apart.
    pub fn new(len: usize, apart: &dyn Fn(usize, usize) -> i64, side: i64) -> Self {
        let near = |cell| (0..len).filter(|&other| apart(cell, other) == side).map(|other| 1 << other).sum();
        Self { near: (0..len).map(near).collect(), group: isometries(len, apart) }
    }

    pub fn subsets(&self) -> impl Iterator<Item = Cells> + use<> {
        0..1 << self.near.len()
    }

    pub fn reach(&self, cells: Cells) -> Cells {
        members(cells).fold(0, |reach, cell| reach | self.near[cell])
    }

    pub fn is_connected(&self, cells: Cells) -> bool {
        let first = cells & cells.wrapping_neg();
        (0..self.near.len()).fold(first, |piece, _| piece | (self.reach(piece) & cells)) == cells
    }

    /// The ways to split the cells into connected parts of these sizes.
    pub fn tilings(&self, sizes: &[u32]) -> Vec<Vec<Cells>> {
        let is_tile = |&tile: &Cells| sizes.contains(&tile.count_ones()) && self.is_connected(tile);
        let tiles: Vec<Cells> = self.subsets().filter(is_tile).collect();
        let mut pending = vec![((1 << self.near.len()) - 1, Vec::new())];
        let mut found = Vec::new();
        while let Some((bare, laid)) = pending.pop() {
            let first: Cells = bare & Cells::wrapping_neg(bare);
            let fitting = tiles.iter().filter(|&&tile| tile & first != 0 && tile & !bare == 0);
            pending.extend(fitting.map(|&tile| (bare & !tile, [&laid[..], &[tile]].concat())));
            found.extend((bare == 0).then_some(laid));
        }
        found
    }

    /// Each as its edges.
    pub fn loops(&self) -> Vec<Vec<Cells>> {
        let mut pending: Vec<Map> = (0..self.near.len()).map(|cell| vec![cell]).collect();
        let mut found = Vec::new();
        while let Some(path) = pending.pop() {
            let (first, last) = (path[0], path[path.len() - 1]);
            if path.len() > 2 && path[1] < last && self.near[last] >> first & 1 == 1 {
                found.push(path.iter().zip(path.iter().cycle().skip(1)).map(|(a, b)| 1 << a | 1 << b).collect());
            }
            let onward = members(self.near[last]).filter(|next| *next > first && !path.contains(next));
            pending.extend(onward.map(|next| [&path[..], &[next]].concat()));
        }
        found
    }

    /// How many of these, each a set of parts, differ by more than the group.
    pub fn classes(&self, all: &[Vec<Cells>]) -> usize {
        let image = |parts: &Vec<Cells>, map: &Map| -> BTreeSet<Cells> {
            parts.iter().map(|&part| members(part).map(|cell| 1 << map[cell]).sum()).collect()
        };
        all.iter().map(|parts| self.group.iter().map(|map| image(parts, map)).min()).collect::<BTreeSet<_>>().len()
    }
}
