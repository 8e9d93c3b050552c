//! Connected colours: a connection for each, whose vertices are the cells that may have it.

use qipan_graph::digraph::Partition;
use qipan_model::{Board, Cell, Control, Each, Piece, Result};
use qipan_solver::system::{Connection, Link, Pattern, System};

use crate::models::Steps;

/// `cells` has the cell of each of the first variables. Any other open cell is 1 if it is fixed, and otherwise 0.
/// The variables' values are below `colours`.
pub fn emit(
    rules: &[Each],
    (board, cells): (&Board, &[Cell]),
    colours: u32,
    system: &mut System,
    control: &Control,
) -> Result<()> {
    for (piece, colour) in Each::connected_colours(rules).filter(|&(_, colour)| u32::from(colour) < colours) {
        let steps = Steps::new(board, piece, control)?;
        let switch = |cell: &Cell| match cells.binary_search(cell) {
            Ok(variable) => Switch::When(variable as u32),
            Err(_) if u8::from(board.fixed_at(*cell).is_some()) == colour => Switch::Always,
            Err(_) => Switch::Never,
        };
        system.connect(connection(&steps, &steps.cells.iter().map(switch).collect::<Vec<_>>(), colour));
    }
    Ok(())
}

/// Whether the rules say the same of all these colours.
pub fn survive_renaming(rules: &[Each], colours: std::ops::Range<u32>) -> bool {
    let is_connected = |piece: &Piece, colour: u32| {
        Each::connected_colours(rules).any(|(other, own)| other.leaps() == piece.leaps() && u32::from(own) == colour)
    };
    Each::connected_colours(rules).all(|(piece, _)| colours.clone().all(|colour| is_connected(piece, colour)))
}

/// When a cell has the colour.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Switch {
    When(u32),
    Always,
    Never,
}

/// No variable would decide a step between two cells that always have the colour, so such cells share a vertex.
fn connection(steps: &Steps, switches: &[Switch], colour: u8) -> Connection {
    let switch = |cell: u32| switches[cell as usize];
    let mut joined = Partition::new(switches.len());
    for &edge in steps.edges.iter().filter(|edge| edge.map(switch) == [Switch::Always; 2]) {
        joined.join(edge);
    }
    let mut vertices = Vec::new();
    let mut vertex_of: Vec<Option<u32>> = Vec::new();
    for cell in 0..switches.len() as u32 {
        let first = joined.find(cell);
        let mut add = |switch| {
            vertices.push(switch);
            Some(vertices.len() as u32 - 1)
        };
        vertex_of.push(match switch(cell) {
            Switch::When(variable) => add(Some((variable, colour.into()))),
            Switch::Always if first == cell => add(None),
            Switch::Always => vertex_of[first as usize],
            Switch::Never => None,
        });
    }
    let link = |&[one, other]: &[u32; 2]| {
        let (one, other) = vertex_of[one as usize].zip(vertex_of[other as usize])?;
        (one != other).then(|| Link { ends: [one.min(other), one.max(other)], variable: None })
    };
    let mut edges: Vec<Link> = steps.edges.iter().filter_map(link).collect();
    edges.sort_unstable();
    edges.dedup();
    Connection { pattern: Pattern::Connected, vertices, edges }
}
