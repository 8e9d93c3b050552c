//! The graph of a piece that rides two steps: segments are vertices, and each open cell joins its two.

use std::borrow::Cow;

use super::{Segments, describe};
use crate::engine::matching::{Lists, Matching, Role};
use crate::model::{Algorithm, Board, Cell, Control, Explanation, Groups, Result, Segment, Step, Terrain};

/// Two segment numbers and an adjacency entry each way for a cell, and some for its segments.
const BYTES_PER_CELL: f64 = 24.0;

pub struct Crossings<'a> {
    pub board: Cow<'a, Board>,
    families: [Segments; 2],
    pub graph: Lists,
}

impl<'a> Crossings<'a> {
    pub fn new(board: Cow<'a, Board>, steps: [Step; 2], control: &Control) -> Result<Self> {
        control.reserve(BYTES_PER_CELL * board.len() as f64, "the board's segments")?;
        let (first, second) = rayon::join(|| Segments::new(&board, steps[0]), || Segments::new(&board, steps[1]));
        let grid = board.grid();
        let cells = grid.iter().zip(&first.of_cell).zip(&second.of_cell).map(|((&terrain, &a), &b)| (terrain, a, b));
        let graph = if steps[0] == Step::ROW && board.wrap() == crate::model::Wrap::Flat {
            in_order(cells, first.len(), second.len())
        } else {
            let edges = cells.filter(|cell| cell.0 == Terrain::Open).map(|(_, a, b)| (a, b));
            Lists::from_edges(first.len(), second.len(), edges)
        };
        drop(grid);
        Ok(Self { board, families: [first, second], graph })
    }

    /// The number of left vertices, which come first.
    pub fn lefts(&self) -> usize {
        self.families[0].len()
    }

    pub fn vertices(&self) -> usize {
        self.lefts() + self.families[1].len()
    }

    /// Each open cell with its two segments.
    pub fn edges(&self) -> impl Iterator<Item = (Cell, u32, u32)> {
        self.board.open_cells().map(|cell| {
            let [left, right] = self.families.each_ref().map(|family| family.of_cell[self.board.index(cell)]);
            (cell, left, right + self.lefts() as u32)
        })
    }

    pub fn segment(&self, vertex: usize) -> Segment {
        match vertex.checked_sub(self.lefts()) {
            None => self.families[0].get(&self.board, vertex),
            Some(number) => self.families[1].get(&self.board, number),
        }
    }

    /// One cell for each matched edge, and a smallest set of segments over all open cells.
    pub fn witnesses(&self, matching: &Matching) -> (Vec<Cell>, Vec<Segment>) {
        // On a torus two segments can cross twice.
        let mut taken = vec![false; self.lefts()];
        let is_chosen = |&(_, left, right): &(Cell, u32, u32)| {
            matching.mate[left as usize] == right && !std::mem::replace(&mut taken[left as usize], true)
        };
        let cells = self.edges().filter(is_chosen).map(|edge| edge.0).collect();
        let cover = matching.cover(&self.graph);
        (cells, (0..self.vertices()).filter(|&vertex| cover[vertex]).map(|vertex| self.segment(vertex)).collect())
    }

    pub fn explain(&self, model: &str, algorithm: Algorithm, control: &Control) -> Result<Explanation> {
        let cells_of = |vertex: u32| {
            self.board.walk(self.segment(vertex as usize)).filter(|&cell| self.board.is_open(cell)).collect()
        };
        let mut explanation = describe(model, &self.graph, algorithm, control, |_| None, cells_of)?;
        explanation.memory = Some(BYTES_PER_CELL * self.board.len() as f64);
        if let Some(sketch) = &mut explanation.sketch {
            sketch.edges = self.edges().map(|(cell, left, right)| (left, right, Some(cell))).collect();
        }
        Ok(explanation)
    }
}

/// Row segments are numbered in reading order, so their lists need no sorting.
fn in_order(cells: impl ExactSizeIterator<Item = (Terrain, u32, u32)>, lefts: usize, rights: usize) -> Lists {
    let (mut items, mut bounds, mut len) = (vec![0; cells.len() + 1], vec![0; lefts + 2], 0);
    for (terrain, left, right) in cells {
        items[len] = right.wrapping_add(lefts as u32);
        len += usize::from(terrain == Terrain::Open);
        bounds[(left as usize).min(lefts) + 1] = len as u32;
    }
    items.truncate(len);
    bounds.pop();
    Lists::new([vec![Role::Left; lefts], vec![Role::Right; rights]].concat(), Groups::from_parts(items, bounds))
}
