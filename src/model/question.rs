//! What can be asked.

use super::{Board, Cell, Costs, Count, Error, Graph, Groups, Hand, Number, Piece, Result, Sequence, TileSet};

/// A problem to solve.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Question {
    /// The most, or heaviest, pieces with no two attacking.
    Place(Place),
    /// The most, or heaviest, cells that tiles cover without overlap.
    Tile(Tile),
    /// The fewest row and column lines over all open cells. Walls end a line.
    CoverLines(Board),
    /// The fewest dominoes over all open cells. They may overlap and overhang.
    CoverDominoes(Board),
    /// How many colourings, placements or tilings there are.
    Count(Count),
    /// The counts for a family of boards.
    Sequence(Sequence),
    /// A question about a bipartite graph or a DAG.
    Graph(GraphGoal, Graph),
    /// The best way to pair rows with columns.
    Assign(Assign),
    /// Options that cover each primary item once.
    ExactCover(ExactCover),
}

impl Question {
    /// The board, where there is a single one.
    pub fn board(&self) -> Option<&Board> {
        match self {
            Self::Place(Place { board, .. }) | Self::Tile(Tile { board, .. }) | Self::Count(Count { board, .. }) => {
                Some(board)
            }
            Self::CoverLines(board) | Self::CoverDominoes(board) => Some(board),
            _ => None,
        }
    }

    /// The shapes, where the question is about tiles.
    pub(crate) fn tiles(&self) -> Option<&TileSet> {
        match self {
            Self::Tile(Tile { tiles, .. })
            | Self::Count(Count { subject: super::Subject::Tilings(tiles), .. })
            | Self::Sequence(Sequence { subject: super::Subject::Tilings(tiles), .. }) => Some(tiles),
            _ => None,
        }
    }

    /// Refuses what no solver or checker could make sense of.
    pub(crate) fn validate(&self) -> Result<()> {
        let takes_fixed = match self {
            Self::Count(count) => !matches!(count.subject, super::Subject::Tilings(_)),
            other => matches!(other, Self::Place(_)),
        };
        if !takes_fixed && self.board().is_some_and(|board| !board.fixed().is_empty()) {
            return Err(Error::input("fixed cells apply to pieces and colours; to keep tiles off a cell, use --hole"));
        }
        match self {
            Self::Place(Place { board, weights, .. }) | Self::Tile(Tile { board, weights, .. }) => {
                board.checked_len()?;
                weights.as_ref().map_or(Ok(()), |weights| check_weights(board, weights))
            }
            Self::CoverLines(board) | Self::CoverDominoes(board) => board.checked_len().map(drop),
            Self::Graph(goal, graph) if goal.is_directed() && graph.is_undirected() => {
                Err(Error::input("paths, chains and antichains need a directed graph, so --undirected does not apply"))
            }
            Self::Graph(goal, graph) if goal.is_directed() && graph.size(Hand::Left) != graph.size(Hand::Right) => {
                Err(Error::input("a directed graph needs a square matrix: the same vertices on both sides"))
            }
            _ => Ok(()),
        }
    }
}

fn check_weights(board: &Board, weights: &Costs) -> Result<()> {
    let [rows, columns] = Hand::BOTH.map(|side| weights.size(side) as u64);
    if (rows, columns) != (board.rows(), board.columns()) {
        let size = format!("{}x{}", board.rows(), board.columns());
        return Err(Error::input(format!("the weights are {rows}x{columns}, but the board is {size}")));
    }
    match board.open_cells().find(|cell| weights.get(cell.row, cell.column).is_none()) {
        Some(cell) => Err(Error::input(format!("the open cell {cell} has no weight; give it one, or make it a hole"))),
        None => Ok(()),
    }
}

fn weight_at(weights: Option<&Costs>, cell: Cell) -> Number {
    weights.map_or(Number::Integer(1), |weights| weights.get(cell.row, cell.column).unwrap_or(Number::ZERO))
}

/// Pieces to place. Fixed cells of the board hold pieces that stay.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Place {
    /// The piece.
    pub piece: Piece,
    /// The board.
    pub board: Board,
    /// What a piece on each cell is worth; 1 by default.
    pub weights: Option<Costs>,
}

impl Place {
    /// The most pieces.
    pub fn new(piece: Piece, board: Board) -> Self {
        Self { piece, board, weights: None }
    }

    pub(crate) fn weight(&self, cell: Cell) -> Number {
        weight_at(self.weights.as_ref(), cell)
    }
}

/// Tiles to lay.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tile {
    /// The shapes.
    pub tiles: TileSet,
    /// The board.
    pub board: Board,
    /// What covering each cell is worth.
    pub weights: Option<Costs>,
}

impl Tile {
    /// The most cells covered.
    pub fn new(tiles: TileSet, board: Board) -> Self {
        Self { tiles, board, weights: None }
    }

    /// What one tile adds to the value: 1 if all are alike in size and weight, else its cells' worth.
    pub(crate) fn worth(&self, tile: &[Cell]) -> Number {
        if self.weights.is_none() && self.tiles.common_size().is_some() {
            return Number::Integer(1);
        }
        tile.iter().map(|&cell| weight_at(self.weights.as_ref(), cell)).sum()
    }
}

/// What to find in a graph.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GraphGoal {
    /// The most edges with no shared vertex.
    Match,
    /// The fewest vertices that touch every edge.
    Cover,
    /// The most vertices with no edge between them.
    Independent,
    /// The fewest edges that touch every vertex.
    EdgeCover,
    /// In a DAG, the fewest vertex-disjoint paths over all vertices.
    Paths,
    /// In a DAG, the fewest chains, in which each vertex reaches the next.
    Chains,
    /// In a DAG, the most vertices of which none reaches another.
    Antichain,
}

impl GraphGoal {
    /// Whether the graph is read as a DAG.
    pub fn is_directed(self) -> bool {
        matches!(self, Self::Paths | Self::Chains | Self::Antichain)
    }
}

/// Which matchings an assignment chooses among.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scope {
    /// Those that use all of the smaller side.
    #[default]
    Full,
    /// The largest ones, whatever size that is.
    Partial,
    /// All of them, the empty one too.
    AnySize,
}

/// An assignment problem.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Assign {
    /// The cost of each pair.
    pub costs: Costs,
    /// Whether the largest total is wanted.
    pub maximize: bool,
    /// Which matchings compete.
    pub scope: Scope,
}

impl Assign {
    /// The cheapest full assignment.
    pub fn new(costs: Costs) -> Self {
        Self { costs, maximize: false, scope: Scope::Full }
    }
}

/// An exact cover problem with colours. Parse one from Knuth's DLX text format.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ExactCover {
    /// Whether to count the solutions, rather than find one.
    pub count: bool,
    /// Gives the count modulo this.
    pub modulus: Option<u64>,
    /// Item names, the primary ones first.
    pub(crate) items: Vec<String>,
    pub(crate) primary: usize,
    /// Colour names; colour 0 is none.
    pub(crate) colours: Vec<String>,
    /// Each option's items with their colours. None repeats an item, and one with no primary item is never chosen.
    pub(crate) options: Groups<(u32, u32)>,
}

/// A method to use in place of qipan's own choice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// The fastest that applies.
    #[default]
    Auto,
    /// Matching: one depth-first augmenting path at a time.
    Kuhn,
    /// Matching: phases of shortest augmenting paths.
    HopcroftKarp,
    /// Assignment: the Hungarian method.
    KuhnMunkres,
    /// Counting: try every assignment.
    Enumerate,
    /// Counting: backtrack in row order.
    Backtrack,
    /// Counting: backtrack in antidiagonal order.
    BacktrackAntidiagonal,
    /// Exact cover: branch on the item with the fewest options.
    Dlx,
    /// Counting: a frontier table over all states.
    Dense,
    /// Counting: a frontier table over reachable states.
    Sparse,
}

impl Algorithm {
    pub(crate) const NAMES: [(&str, Self); 10] = [
        ("auto", Self::Auto),
        ("kuhn", Self::Kuhn),
        ("hopcroft-karp", Self::HopcroftKarp),
        ("kuhn-munkres", Self::KuhnMunkres),
        ("enumerate", Self::Enumerate),
        ("backtrack", Self::Backtrack),
        ("backtrack-antidiagonal", Self::BacktrackAntidiagonal),
        ("dlx", Self::Dlx),
        ("dense", Self::Dense),
        ("sparse", Self::Sparse),
    ];

    /// Refuses any choice but `Auto` and those in `allowed`.
    pub(crate) fn require(self, allowed: &[Self]) -> Result<()> {
        let fits = |algorithm: Self| algorithm == Self::Auto || allowed.contains(&algorithm);
        if fits(self) {
            return Ok(());
        }
        let names: Vec<&str> = Self::NAMES.iter().filter(|entry| fits(entry.1)).map(|entry| entry.0).collect();
        Err(Error::input(format!("that algorithm does not apply to this question; choose from: {}", names.join(", "))))
    }
}

/// How to solve, and what to find besides the answer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The method.
    pub algorithm: Algorithm,
    /// Whether to find what every optimum uses and what none uses.
    pub forced: bool,
    /// Whether a count may use symmetry to save work. Turn it off for an independent check.
    pub symmetry: bool,
    /// Whether the number alone is wanted, so that the solution and the proof may be left out.
    pub value_only: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { algorithm: Algorithm::Auto, forced: false, symmetry: true, value_only: false }
    }
}
