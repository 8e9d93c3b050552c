//! Where a board's cells lie in a picture. The layers of a solid stand side by side.

use std::f64::consts::TAU;

use svg::node::element::Group;

use qipan_model::{Board, Cell, Lattice};

/// So many units right and down. A square's side is 10.
pub type Spot = (i64, i64);

/// Round a graph's vertices.
const NAME_ROOM: i64 = 8;

pub struct Plane<'a> {
    /// With none, it is a plane of squares.
    board: Option<&'a Board>,
    origin: Spot,
    size: Spot,
}

impl<'a> Plane<'a> {
    pub const SQUARES: Self = Self { board: None, origin: (0, 0), size: (0, 0) };

    pub fn new(board: &'a Board) -> Self {
        if board.is_square() {
            return Self { size: (10 * board.columns() as i64, 10 * board.rows() as i64), ..Self::SQUARES };
        }
        let unplaced = Self { board: Some(board), ..Self::SQUARES };
        let corners = || board.cells().filter(|&cell| unplaced.is_drawn(cell)).flat_map(|cell| unplaced.corners(cell));
        let extreme = |pick: fn(i64, i64) -> i64| corners().reduce(|a, b| (pick(a.0, b.0), pick(a.1, b.1)));
        let (least, most) = extreme(i64::min).zip(extreme(i64::max)).unwrap_or(((0, 0), (10, 10)));
        let margin = if board.network().is_some() { NAME_ROOM } else { 0 };
        let origin = (least.0 - margin, least.1 - margin);
        Self { origin, size: (most.0 + margin - origin.0, most.1 + margin - origin.1), ..unplaced }
    }

    fn lattice(&self) -> Lattice {
        self.board.map_or(Lattice::Square, Board::lattice)
    }

    /// A hole is drawn only where it keeps a frame whole.
    pub fn is_drawn(&self, cell: Cell) -> bool {
        self.board.is_none_or(|board| board.layer_rows().is_some() || !board.is_padding(cell))
    }

    /// What was drawn at these spots, with its true heights.
    pub fn squashed(&self, group: Group) -> Group {
        match self.squash() {
            1.0 => group,
            squash => Group::new().add(group.set("transform", format!("scale(1 {squash})"))),
        }
    }

    fn squash(&self) -> f64 {
        self.lattice().geometry().squash
    }

    /// Once it is squashed.
    pub fn size(&self) -> [f64; 2] {
        [self.size.0 as f64, (self.size.1 as f64 * self.squash() * 100.0).round() / 100.0]
    }

    pub fn centre(&self, cell: Cell) -> Spot {
        let point = match self.board {
            Some(board) if board.network().is_some() => {
                let (x, y) = on_circle(cell.row, board.rows());
                return (x - self.origin.0, y - self.origin.1);
            }
            None => [cell.row.into(), cell.column.into(), 0],
            Some(board) if board.layer_rows().is_none() => board.point(cell),
            Some(board) => {
                let [row, column, layer] = board.point(cell);
                [row, column + layer * (board.columns() as i64 + 1), 0]
            }
        };
        let (x, y) = (self.lattice().geometry().centre)(point);
        (x - self.origin.0, y - self.origin.1)
    }

    /// In order round the cell.
    pub fn corners(&self, cell: Cell) -> impl Iterator<Item = Spot> + Clone + use<> {
        let kinds = self.lattice().geometry().corners;
        let (x, y) = self.centre(cell);
        kinds[(cell.row + cell.column) as usize % kinds.len()].iter().map(move |corner| (x + corner.0, y + corner.1))
    }

    /// Each with its lesser end first.
    pub fn sides(&self, cell: Cell) -> impl Iterator<Item = [Spot; 2]> + use<> {
        let corners = self.corners(cell);
        corners.clone().zip(corners.cycle().skip(1)).map(|(one, other)| [one.min(other), one.max(other)])
    }
}

/// Clockwise from the top, with room for a name between each vertex and the next.
fn on_circle(vertex: u32, vertices: u64) -> Spot {
    const ROOM: f64 = 22.0;
    let radius = ROOM * (vertices as f64 / TAU).max(1.0);
    let (sine, cosine) = (TAU * f64::from(vertex) / vertices as f64).sin_cos();
    ((radius * sine).round() as i64, -(radius * cosine).round() as i64)
}
