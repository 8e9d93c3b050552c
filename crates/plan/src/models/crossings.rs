//! The graph of a piece that rides two steps: segments are vertices, and each open cell joins its two.

use std::borrow::Cow;
use std::hint::select_unpredictable;
use std::sync::OnceLock;

use super::{Segments, describe};
use qipan_graph::matching::{self, Bigraph, Lists, Matching, Role, Run, SegmentMatching};
use qipan_model::{
    Algorithm, Board, Cell, Control, Explanation, Groups, Options, Phrase, Result, Segment, SketchEdge, Step, Terrain,
    phrase,
};

/// Two segment numbers and an adjacency entry each way for a cell, and some for its segments.
const BYTES_PER_CELL: f64 = 24.0;

pub struct Crossings<'a> {
    pub board: Cow<'a, Board>,
    steps: [Step; 2],
    /// These are found when first wanted. A large board of rooks needs neither.
    families: OnceLock<[Segments; 2]>,
    graph: OnceLock<Lists>,
}

/// A largest matching of the segments.
pub enum Largest {
    OnLists(Matching),
    OnBits(Box<SegmentMatching>),
}

impl Largest {
    pub fn size(&self) -> usize {
        match self {
            Self::OnLists(matching) => matching.size,
            Self::OnBits(matching) => matching.size(),
        }
    }

    pub fn stats(&self) -> Vec<(&'static str, u64)> {
        match self {
            Self::OnLists(matching) => matching.stats.clone(),
            Self::OnBits(matching) => vec![("pushes", matching.pushes)],
        }
    }
}

impl<'a> Crossings<'a> {
    pub fn new(board: Cow<'a, Board>, steps: [Step; 2], control: &Control) -> Result<Self> {
        control.reserve(BYTES_PER_CELL * board.len() as f64, phrase!("the board's segments"))?;
        Ok(Self { board, steps, families: OnceLock::new(), graph: OnceLock::new() })
    }

    fn is_flat_rook(&self) -> bool {
        self.steps == [Step::ROW, Step::COLUMN] && self.board.is_flat_square()
    }

    pub fn graph(&self) -> &Lists {
        self.graph.get_or_init(|| {
            if self.is_flat_rook() {
                return rook_graph(&self.board);
            }
            let [first, second] = self.families();
            let grid = self.board.grid();
            let cells = grid.iter().zip(first.of_cell.iter().zip(&second.of_cell));
            let edges = cells.filter(|cell| *cell.0 == Terrain::Open).map(|(_, (&left, &right))| (left, right));
            Lists::from_edges(first.len(), second.len(), edges)
        })
    }

    /// It is on lists if `options` asks for anything but the default.
    pub fn largest(&self, options: &Options, control: &Control) -> Result<Largest> {
        let board = &self.board;
        let is_wide = board.rows().min(board.columns()) >= SegmentMatching::LEAST_SIDE;
        if self.is_flat_rook() && is_wide && options.algorithm == Algorithm::Auto && !options.forced {
            let matching = SegmentMatching::new(&board.grid(), board.columns() as usize, control)?;
            return Ok(Largest::OnBits(Box::new(matching)));
        }
        matching::maximum(self.graph(), options.algorithm, control).map(Largest::OnLists)
    }

    fn families(&self) -> &[Segments; 2] {
        self.families.get_or_init(|| families(&self.board, self.steps))
    }

    /// The number of left vertices, which come first.
    pub fn lefts(&self) -> usize {
        self.families()[0].len()
    }

    pub fn vertices(&self) -> usize {
        self.graph().roles().len()
    }

    /// Each open cell with its two segments.
    pub fn edges(&self) -> impl Iterator<Item = (Cell, u32, u32)> {
        let families = self.families();
        let lefts = self.lefts() as u32;
        self.board.open_cells().map(move |cell| {
            let [left, right] = families.each_ref().map(|family| family.of_cell[self.board.index(cell)]);
            (cell, left, right + lefts)
        })
    }

    pub fn segment(&self, vertex: usize) -> Segment {
        match vertex.checked_sub(self.lefts()) {
            None => self.families()[0].get(&self.board, vertex),
            Some(number) => self.families()[1].get(&self.board, number),
        }
    }

    /// One cell for each matched edge, and a smallest set of segments over all open cells.
    pub fn witnesses(&self, largest: &mut Largest) -> (Vec<Cell>, Vec<Segment>) {
        let matching = match largest {
            Largest::OnLists(matching) => matching,
            Largest::OnBits(matching) => return witnesses_on_bits(matching),
        };
        // On a torus two segments can cross twice.
        let mut taken = vec![false; self.lefts()];
        let is_chosen = |&(_, left, right): &(Cell, u32, u32)| {
            matching.mate[left as usize] == right && !std::mem::replace(&mut taken[left as usize], true)
        };
        let cells = self.edges().filter(is_chosen).map(|edge| edge.0).collect();
        let cover = matching.cover(self.graph());
        (cells, (0..self.vertices()).filter(|&vertex| cover[vertex]).map(|vertex| self.segment(vertex)).collect())
    }

    pub fn explain(&self, model: Phrase, algorithm: Algorithm, control: &Control) -> Result<Explanation> {
        let cells_of = |vertex: u32| {
            self.board.walk(self.segment(vertex as usize)).filter(|&cell| self.board.is_open(cell)).collect()
        };
        let mut explanation = describe(model, self.graph(), algorithm, control, |_| None, cells_of)?;
        explanation.memory = Some(BYTES_PER_CELL * self.board.len() as f64);
        if let Some(sketch) = &mut explanation.sketch {
            sketch.edges = self
                .edges()
                .map(|(cell, left, right)| SketchEdge { left, right, cell: Some(cell), weight: None })
                .collect();
        }
        Ok(explanation)
    }
}

fn witnesses_on_bits(matching: &mut SegmentMatching) -> (Vec<Cell>, Vec<Segment>) {
    let cells = matching.crossings().into_iter().map(Cell::from).collect();
    let [rows, columns] = matching.cover();
    let in_row = |run: Run| Segment { start: (run.line, run.start).into(), step: Step::ROW, length: run.len };
    let in_column = |run: Run| Segment { start: (run.start, run.line).into(), step: Step::COLUMN, length: run.len };
    (cells, rows.into_iter().map(in_row).chain(columns.into_iter().map(in_column)).collect())
}

fn families(board: &Board, steps: [Step; 2]) -> [Segments; 2] {
    rayon::join(|| Segments::new(board, steps[0]), || Segments::new(board, steps[1])).into()
}

/// The graph of rows and columns, numbered as [`Segments`] numbers them. The open cells in reading
/// order are its edges in list order, so nothing needs sorting.
fn rook_graph(board: &Board) -> Lists {
    let grid = board.grid();
    let columns = board.columns().max(1) as usize;
    let bounds = row_bounds(&grid, columns);
    let lefts = bounds.len() - 1;
    // In both loops, a write that turns out not to count is overwritten, which saves a branch.
    let mut items = vec![0; bounds[lefts] as usize + 1];
    let mut len = 0;
    let mut above = vec![0; columns];
    let mut vertices = lefts as u32;
    for row in grid.chunks(columns) {
        // Column segments come after a row's, so 0 can stand for none.
        for (above, &terrain) in above.iter_mut().zip(row) {
            let begins = (*above == 0) & (terrain == Terrain::Open);
            items[len] = select_unpredictable(begins, vertices, *above);
            *above = select_unpredictable(terrain == Terrain::Wall, 0, items[len]);
            len += usize::from(terrain == Terrain::Open);
            vertices += u32::from(begins);
        }
    }
    items.pop();
    Lists::new(Role::in_order(lefts, vertices as usize - lefts), Groups::from_parts(items, bounds))
}

/// The open cells before each row segment, and then all of them.
fn row_bounds(grid: &[Terrain], columns: usize) -> Vec<u32> {
    let mut bounds = Vec::new();
    let mut starts = vec![0; columns + 1];
    let mut open = 0;
    for row in grid.chunks(columns) {
        let mut len = 0;
        let mut is_inside = false;
        for &terrain in row {
            let is_open = terrain == Terrain::Open;
            starts[len] = open;
            len += usize::from(is_open & !is_inside);
            open += u32::from(is_open);
            is_inside = is_open | (is_inside & (terrain != Terrain::Wall));
        }
        bounds.extend(&starts[..len]);
    }
    bounds.push(open);
    bounds
}
