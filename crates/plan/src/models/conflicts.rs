//! The graph of a two-sided leaper: open cells are vertices, and attacks are edges.

use super::describe;
use qipan_graph::flow::{self, Carried, Flow};
use qipan_graph::matching::{self, Bigraph, Lattice, Lists, Matching, Role};
use qipan_model::{Algorithm, Board, Cell, Control, Explanation, Groups, Phrase, Piece, Result, Step, Terrain, phrase};

/// A role, a mate and a mark, and the cell in the solution or the proof.
const BYTES_PER_CELL: f64 = 28.0;
/// With adjacency lists, also where its lists start, and a label.
const BYTES_PER_LISTED_CELL: f64 = 40.0;

/// For a flow on the lattice: amounts, labels, and the arcs that carry any, in the flow and in the proof.
const BYTES_PER_FLOW_CELL: f64 = 128.0;
/// For a flow on lists.
const BYTES_PER_ARC: f64 = 56.0;
const BYTES_PER_NODE: f64 = 64.0;

enum Storage {
    Four(Lattice<4>),
    Eight(Lattice<8>),
    Listed(Lists),
}

pub struct Conflicts {
    storage: Storage,
    /// Vertex numbers from one row to the next, and the number of the first cell.
    stride: u32,
    origin: u32,
}

impl Conflicts {
    /// `None` if the attacks cannot be two-coloured. No open cell may attack itself.
    pub fn new(board: &Board, piece: &Piece, control: &Control) -> Result<Option<Self>> {
        control.reserve(BYTES_PER_CELL * board.len() as f64, phrase!("the board's graph"))?;
        if board.is_flat_square()
            && let Some(lattice) = Self::on_lattice(board, piece)
        {
            return Ok(Some(lattice));
        }
        let attacks = board.len() as f64 * piece.leaps().len() as f64;
        control.reserve(attacks * 8.0 + BYTES_PER_LISTED_CELL * board.len() as f64, phrase!("the board's graph"))?;
        if attacks > f64::from(u32::MAX) {
            return Err(qipan_model::Error::limit(phrase!("the board has more than 2^32 attacks")));
        }
        Ok(Self::listed(board, piece))
    }

    /// The fast form, for two or four leaps that all change the parity of the column, or of its sum with the row.
    fn on_lattice(board: &Board, piece: &Piece) -> Option<Self> {
        let leaps = piece.leaps();
        let rows = board.rows() as usize;
        let columns = board.columns() as usize;
        let margin = leaps.iter().map(|leap| leap.0.abs().max(leap.1.abs())).max()? as usize;
        // With the right parity of stride, every leap joins an even vertex number to an odd one.
        let stride = (columns + margin..columns + margin + 2)
            .find(|stride| leaps.iter().all(|leap| (leap.0 & *stride as i32 ^ leap.1) & 1 == 1))?;
        let origin = margin.checked_mul(stride + 1)?.checked_next_multiple_of(2)?;
        let len = origin.checked_mul(2)?.checked_add(rows * stride)?.checked_next_multiple_of(2)?;
        if !matches!(leaps.len(), 2 | 4) || len > 2 * board.len() + 1024 {
            return None;
        }
        let mut roles = vec![Role::Absent; len];
        let sides: Vec<Role> = [Role::Left, Role::Right].repeat(stride / 2 + 1);
        for (row, (roles, terrain)) in
            roles[origin..].chunks_mut(stride).zip(board.grid().chunks(columns.max(1))).enumerate()
        {
            for ((role, &terrain), &side) in roles.iter_mut().zip(terrain).zip(&sides[row * stride % 2..]) {
                *role = if terrain == Terrain::Open { side } else { Role::Absent };
            }
        }
        let mut offsets: Vec<i32> = piece.all_leaps().map(|Step(down, right)| down * stride as i32 + right).collect();
        offsets.sort_unstable();
        let storage = match leaps.len() {
            2 => Storage::Four(Lattice { roles, offsets: std::array::from_fn(|i| offsets[i] as u32) }),
            _ => Storage::Eight(Lattice { roles, offsets: std::array::from_fn(|i| offsets[i] as u32) }),
        };
        Some(Self { storage, stride: stride as u32, origin: origin as u32 })
    }

    /// Any other case: the sides are found by search.
    fn listed(board: &Board, piece: &Piece) -> Option<Self> {
        let attacked = |cell| piece.all_leaps().filter_map(move |leap| board.open_step(cell, leap));
        let mut roles = vec![Role::Absent; board.len()];
        let mut stack = Vec::new();
        for root in board.open_cells() {
            if roles[board.index(root)] == Role::Absent {
                roles[board.index(root)] = Role::Left;
                stack.push(root);
            }
            while let Some(cell) = stack.pop() {
                let opposite = roles[board.index(cell)].other();
                for next in attacked(cell) {
                    match std::mem::replace(&mut roles[board.index(next)], opposite) {
                        Role::Absent => stack.push(next),
                        role if role != opposite => return None,
                        _ => {}
                    }
                }
            }
        }
        let mut lists = Groups::default();
        let mut list = Vec::new();
        for cell in board.cells() {
            if roles[board.index(cell)] == Role::Left {
                list.extend(attacked(cell).map(|next| board.index(next) as u32));
                list.sort_unstable();
                list.dedup();
            }
            lists.push(list.drain(..));
        }
        Some(Self { storage: Storage::Listed(Lists::new(roles, lists)), stride: board.columns() as u32, origin: 0 })
    }

    pub fn cell(&self, vertex: u32) -> Cell {
        Cell { row: (vertex - self.origin) / self.stride, column: (vertex - self.origin) % self.stride }
    }

    pub fn vertex(&self, cell: Cell) -> u32 {
        self.origin + cell.row * self.stride + cell.column
    }

    /// An edge's two cells in reading order.
    pub fn ends(&self, (left, right): (u32, u32)) -> [Cell; 2] {
        [self.cell(left.min(right)), self.cell(left.max(right))]
    }

    /// The cells whose vertices pass the test, in reading order.
    pub fn cells(&self, keep: impl Fn(usize) -> bool) -> Vec<Cell> {
        let kept = |&vertex: &usize| self.roles()[vertex] != Role::Absent && keep(vertex);
        (0..self.roles().len()).filter(kept).map(|vertex| self.cell(vertex as u32)).collect()
    }

    pub fn matching(&self, algorithm: Algorithm, control: &Control) -> Result<Matching> {
        match &self.storage {
            Storage::Four(graph) => matching::maximum(graph, algorithm, control),
            Storage::Eight(graph) => matching::maximum(graph, algorithm, control),
            Storage::Listed(graph) => matching::maximum(graph, algorithm, control),
        }
    }

    /// A maximum flow from the left cells to the right ones, which each pass at most their weight. A cell of
    /// negative weight is never used, so it constrains nothing.
    pub fn flow(&self, weights: &[i64], control: &Control) -> Result<Flow<Carried>> {
        let fits = weights.iter().map(|&weight| i128::from(weight.max(0))).sum::<i128>() <= i64::MAX.into();
        if fits && !matches!(self.storage, Storage::Listed(_)) {
            control.reserve(BYTES_PER_FLOW_CELL * weights.len() as f64, phrase!("the flow network"))?;
        }
        match &self.storage {
            Storage::Four(graph) if fits => flow::on_lattice(graph, weights, control),
            Storage::Eight(graph) if fits => flow::on_lattice(graph, weights, control),
            _ => self.flow_on_lists(weights, control),
        }
    }

    fn flow_on_lists(&self, weights: &[i64], control: &Control) -> Result<Flow<Carried>> {
        let mut arcs: Vec<(u32, u32)> = self.edges().collect();
        let bytes = BYTES_PER_ARC * arcs.len() as f64 + BYTES_PER_NODE * weights.len() as f64;
        control.reserve(bytes, phrase!("the flow network"))?;
        arcs.retain(|&(left, right)| weights[left as usize] >= 0 && weights[right as usize] >= 0);
        let balance = |(&weight, &role): (&i64, &Role)| {
            let size = i128::from(weight.max(0));
            if role == Role::Left { size } else { -size }
        };
        let balances: Vec<i128> = weights.iter().zip(self.roles()).map(balance).collect();
        Ok(flow::maximum(&balances, &arcs, control)?.along(&arcs))
    }

    pub fn explain(&self, model: Phrase, algorithm: Algorithm, control: &Control) -> Result<Explanation> {
        let layout = match self.storage {
            Storage::Listed(_) => phrase!("adjacency lists"),
            _ => phrase!("the padded board itself, with fixed offsets and no adjacency lists"),
        };
        let mut explanation = describe(model, self, algorithm, control, |_| None, |vertex| vec![self.cell(vertex)])?;
        explanation.memory = Some(BYTES_PER_CELL * self.roles().len() as f64);
        Ok(explanation.fact(phrase!("Storage"), layout))
    }
}

impl Bigraph for Conflicts {
    fn roles(&self) -> &[Role] {
        match &self.storage {
            Storage::Four(graph) => graph.roles(),
            Storage::Eight(graph) => graph.roles(),
            Storage::Listed(graph) => graph.roles(),
        }
    }

    fn neighbours(&self, vertex: u32) -> impl ExactSizeIterator<Item = u32> {
        let (base, offsets): (u32, &[u32]) = match &self.storage {
            Storage::Four(graph) => (vertex, &graph.offsets),
            Storage::Eight(graph) => (vertex, &graph.offsets),
            Storage::Listed(graph) => (0, graph.list(vertex)),
        };
        offsets.iter().map(move |&offset| base.wrapping_add(offset))
    }
}
