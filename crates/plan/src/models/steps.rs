//! A board as the graph of a leaper's steps, and paths, loops and trees as edges of that graph.

use qipan_model::{Board, Cell, Control, Error, Figure, Groups, Piece, Result, Routes, Solution, phrase};

/// An edge in the list, and twice among the neighbours, with what the searches keep for it.
const BYTES_PER_STEP: f64 = 48.0;

pub struct Steps {
    /// Each vertex's cell: the open ones, in reading order.
    pub cells: Vec<Cell>,
    /// Ascending, each with its lower vertex first. Two cells are joined once, however many leaps join them.
    pub edges: Vec<[u32; 2]>,
}

impl Steps {
    pub fn new(board: &Board, piece: &Piece, control: &Control) -> Result<Self> {
        let most = board.checked_len()? as f64 * (piece.leaps().len() + 1) as f64;
        control.reserve(BYTES_PER_STEP * most, phrase!("the board's steps"))?;
        if most > f64::from(u32::MAX / 4) {
            return Err(Error::limit(phrase!("the board has more than 2^30 steps")));
        }
        let cells: Vec<Cell> = board.open_cells().collect();
        let mut vertex_of = vec![0; board.len()];
        for (&cell, vertex) in cells.iter().zip(0..) {
            vertex_of[board.index(cell)] = vertex;
        }
        let mut edges = Vec::new();
        let mut later = Vec::new();
        for (&cell, vertex) in cells.iter().zip(0..) {
            control.check_at(vertex as usize)?;
            let reached = piece.all_leaps().filter_map(|leap| board.open_step(cell, leap));
            later.extend(reached.filter(|&other| other > cell).map(|other| [vertex, vertex_of[board.index(other)]]));
            later.sort_unstable();
            later.dedup();
            edges.append(&mut later);
        }
        Ok(Self { cells, edges })
    }

    pub fn vertex(&self, cell: Cell) -> Option<u32> {
        self.cells.binary_search(&cell).ok().map(|vertex| vertex as u32)
    }

    pub fn edge(&self, [one, other]: [u32; 2]) -> Option<u32> {
        self.edges.binary_search(&[one.min(other), one.max(other)]).ok().map(|edge| edge as u32)
    }

    pub fn neighbours(&self) -> Groups<u32> {
        self.neighbours_by(&self.edges)
    }

    /// With only these edges.
    pub fn neighbours_by(&self, edges: &[[u32; 2]]) -> Groups<u32> {
        Groups::gather(self.cells.len(), edges.iter().flat_map(|&[one, other]| [(one, other), (other, one)]))
    }
}

/// The steps that some routes may take, and the vertices that they must visit.
pub struct RouteGraph {
    pub steps: Steps,
    pub figure: Figure,
    /// The ends of each path, in the order given. A vertex that is paired with itself has no edges.
    pub pairs: Vec<[u32; 2]>,
    pub is_required: Vec<bool>,
}

impl RouteGraph {
    pub fn new(board: &Board, routes: &Routes, control: &Control) -> Result<Self> {
        let mut steps = Steps::new(board, &routes.piece, control)?;
        routes.validate(board)?;
        let vertices = |pair: [Cell; 2]| pair.map(|end| steps.vertex(end).unwrap_or(0));
        let pairs: Vec<[u32; 2]> = routes.end_cells(board)?.into_iter().map(vertices).collect();
        for &[alone, _] in pairs.iter().filter(|[from, to]| from == to) {
            steps.edges.retain(|edge| !edge.contains(&alone));
        }
        let is_required = |&cell: &Cell| routes.must_visit_all() || board.fixed_at(cell).is_some();
        let mut is_required: Vec<bool> = steps.cells.iter().map(is_required).collect();
        for &end in pairs.as_flattened() {
            is_required[end as usize] = true;
        }
        Ok(Self { steps, figure: routes.figure, pairs, is_required })
    }

    /// Whether it is one path that may end anywhere.
    pub fn has_free_ends(&self) -> bool {
        self.figure == Figure::Path && self.pairs.is_empty()
    }

    /// The pairs of two different vertices.
    pub fn pairs_to_join(&self) -> impl Iterator<Item = [u32; 2]> {
        self.pairs.iter().copied().filter(|[from, to]| from != to)
    }

    /// The solution that has these edges, which ascend.
    pub fn solution(&self, edges: &[[u32; 2]]) -> Solution {
        let mates = self.steps.neighbours_by(edges);
        let vertices = 0..mates.len() as u32;
        let cell = |vertex: u32| self.steps.cells[vertex as usize];
        if self.figure == Figure::Tree {
            let alone = vertices.filter(|&vertex| mates[vertex as usize].is_empty()).map(|vertex| vec![cell(vertex)]);
            return Solution::Routes(edges.iter().map(|edge| edge.map(cell).to_vec()).chain(alone).collect());
        }
        let edges_at_start = if self.figure == Figure::Loop { 2 } else { 1 };
        let others = vertices.filter(|&vertex| mates[vertex as usize].len() == edges_at_start);
        let mut is_visited = vec![false; mates.len()];
        let mut routes = Groups::default();
        for start in self.pairs.iter().map(|pair| pair[0]).chain(others) {
            let mut route = Vec::new();
            let mut next = Some(start).filter(|&start| !is_visited[start as usize]);
            while let Some(vertex) = next {
                is_visited[vertex as usize] = true;
                route.push(cell(vertex));
                next = mates[vertex as usize].iter().copied().find(|&mate| !is_visited[mate as usize]);
            }
            if !route.is_empty() {
                routes.push(route);
            }
        }
        if self.figure == Figure::Loop { Solution::Loops(routes) } else { Solution::Routes(routes) }
    }
}
