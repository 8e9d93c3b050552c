//! Cells that are not plain squares, each drawn as its polygon.

use std::collections::BTreeMap;

use svg::node::element::Group;

use crate::pen::{GRID, INK, PAPER, Pen, SHADES, WALL, label};
use crate::plane::{Plane, Spot};
use crate::scene::Scene;
use qipan_model::{Cell, Network, Terrain};

const EDGE: &str = "#a9adb6";
/// A larger graph's names would be too small to read.
const MAX_NAMED: usize = 256;

/// The sides that just one of these cells has.
fn add_outline(pen: &mut Pen, cells: impl IntoIterator<Item = Cell>, plane: &Plane) {
    let mut uses: BTreeMap<[Spot; 2], u32> = BTreeMap::new();
    for side in cells.into_iter().flat_map(|cell| plane.sides(cell)) {
        *uses.entry(side).or_default() += 1;
    }
    for ([from, to], _) in uses.into_iter().filter(|&(_, uses)| uses == 1) {
        pen.line(from, to);
    }
}

impl Scene<'_> {
    /// The grid, the walls, the colours and the tiles.
    pub fn polygons(&self, plane: &Plane) -> Group {
        let board = self.board;
        let mut fills: [Pen; SHADES.len()] = Default::default();
        let [mut grid, mut walls, mut borders]: [Pen; 3] = Default::default();
        for cell in board.cells().filter(|&cell| plane.is_drawn(cell)) {
            if board.terrain(cell) == Some(Terrain::Wall) { &mut walls } else { &mut grid }
                .polygon(plane.corners(cell));
        }
        for &(cell, colour) in &self.colours {
            fills[usize::from(colour) % SHADES.len()].polygon(plane.corners(cell));
        }
        for (tile, shade) in self.tiles.iter().zip(self.tile_shades(SHADES.len())).filter(|_| !self.overlaps) {
            for &cell in tile {
                fills[shade].polygon(plane.corners(cell));
            }
            add_outline(&mut borders, tile.iter().copied(), plane);
        }
        let mut group = board.network().map_or_else(Group::new, |network| self.edges_and_names(network, plane));
        for (pen, shade) in fills.into_iter().zip(SHADES).chain([(walls, WALL)]).filter(|(pen, _)| !pen.is_unused()) {
            group = group.add(pen.fill(shade));
        }
        group = group.add(grid.stroke(GRID, 0.3, "round"));
        if borders.is_unused() { group } else { group.add(borders.stroke(INK, 0.7, "round")) }
    }

    /// With each domino's edge in bold.
    fn edges_and_names(&self, network: &Network, plane: &Plane) -> Group {
        let board = self.board;
        let [mut edges, mut dominoes]: [Pen; 2] = Default::default();
        for &(from, to) in network.graph().edges() {
            edges.thread(&[from, to].map(|vertex| board.cell(vertex as usize)), plane);
        }
        for tile in self.tiles.iter() {
            dominoes.thread(tile, plane);
        }
        let mut group = Group::new().add(edges.stroke(EDGE, 0.4, "round")).add(dominoes.stroke(INK, 1.6, "round"));
        group = group.add(Pen::dots(board.cells(), plane).stroke(PAPER, 10.0, "square"));
        for cell in board.cells().filter(|_| board.len() <= MAX_NAMED) {
            let (x, y) = plane.centre(cell);
            let is_upper = (y as f64) < plane.size()[1] / 2.0;
            let outside = (x as f64, y as f64 + if is_upper { -8.0 } else { 8.0 });
            let name = label(network.name(cell.row).to_string(), outside, 3.6, INK);
            group = group.add(name.set("text-anchor", "middle"));
        }
        group
    }

    pub fn region_outlines(&self, plane: &Plane) -> Pen {
        let mut regions: BTreeMap<Option<u32>, Vec<Cell>> = BTreeMap::new();
        for cell in self.board.open_cells() {
            regions.entry(self.board.region(cell)).or_default().push(cell);
        }
        let mut pen = Pen::default();
        for cells in regions.into_values() {
            add_outline(&mut pen, cells, plane);
        }
        pen
    }
}
