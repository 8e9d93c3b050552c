//! What can be asked.

use super::{
    Assign, Board, Cell, Colourings, Costs, Count, Each, Error, Graph, Groups, Hand, Number, Piece, Range, Result,
    Sequence, TileSet, phrase,
};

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
    /// One colouring that keeps every rule, and whether it is the only one.
    Colour(Colour),
    /// The fewest pieces that stand on or attack every open cell.
    CoverPieces(CoverPieces),
}

impl Question {
    /// The board, where there is a single one.
    pub fn board(&self) -> Option<&Board> {
        match self {
            Self::Place(Place { board, .. }) | Self::Tile(Tile { board, .. }) | Self::Count(Count { board, .. }) => {
                Some(board)
            }
            Self::CoverLines(board) | Self::CoverDominoes(board) => Some(board),
            Self::Colour(Colour { board, .. }) | Self::CoverPieces(CoverPieces { board, .. }) => Some(board),
            _ => None,
        }
    }

    /// The shapes, where the question is about tiles.
    pub(crate) fn tiles(&self) -> Option<&TileSet> {
        match self {
            Self::Tile(Tile { tiles, .. }) => Some(tiles),
            Self::Count(Count { subject, .. }) | Self::Sequence(Sequence { subject, .. }) => subject.tiles(),
            _ => None,
        }
    }

    /// The piece, where the question is about pieces.
    pub(crate) fn piece(&self) -> Option<&Piece> {
        match self {
            Self::Place(Place { piece, .. }) | Self::CoverPieces(CoverPieces { piece, .. }) => Some(piece),
            Self::Count(Count { subject, .. }) | Self::Sequence(Sequence { subject, .. }) => subject.piece(),
            _ => None,
        }
    }

    /// The rules on totals.
    pub(crate) fn each(&self) -> &[Each] {
        match self {
            Self::Place(Place { each, .. }) | Self::CoverPieces(CoverPieces { each, .. }) => each,
            Self::Colour(Colour { each, .. }) | Self::Count(Count { each, .. }) => each,
            Self::Sequence(sequence) => &sequence.each,
            _ => &[],
        }
    }

    /// Whether its fixed cells are givens, to be drawn apart from the solved ones.
    pub(crate) fn is_puzzle(&self) -> bool {
        match self {
            Self::Place(place) => place.unique || !place.each.is_empty(),
            _ => matches!(self, Self::Colour(_) | Self::CoverPieces(_)),
        }
    }

    /// Whether any legal solution answers it.
    pub(crate) fn takes_any_solution(&self) -> bool {
        matches!(self, Self::ExactCover(_) | Self::Colour(_))
    }

    /// Whether a search for it can be left with a bound from below.
    pub(crate) fn seeks_fewest(&self) -> bool {
        matches!(self, Self::CoverPieces(_) | Self::Tile(Tile { fewest: true, .. }))
    }

    /// Refuses what no solver or checker could make sense of.
    pub(crate) fn validate(&self) -> Result<()> {
        if let Some(board) = self.board().filter(|_| !matches!(self, Self::Count(_))) {
            board.checked_len()?;
            Each::validate(self.each(), board)?;
        }
        match self {
            Self::Count(count) => count.validate(),
            Self::Assign(assign) => assign.validate(),
            Self::Colour(colour) => colour.colourings.validate(&colour.board),
            Self::Place(place) => check_weights(&place.board, place.weights.as_ref()),
            Self::Tile(Tile { fewest: true, weights: Some(_), .. }) => {
                Err(Error::input(phrase!("--weights does not apply with --fewest, which counts the tiles")))
            }
            Self::Tile(tile) => tile.tiles.validate(&tile.board).and(check_weights(&tile.board, tile.weights.as_ref())),
            Self::CoverLines(board) | Self::CoverDominoes(board) => TileSet::dominoes().validate(board),
            Self::Graph(goal, graph) if goal.is_directed() && graph.is_undirected() => Err(Error::input(phrase!(
                "paths, chains and antichains need a directed graph, so --undirected does not apply"
            ))),
            Self::Graph(goal, graph) if goal.is_directed() && graph.size(Hand::Left) != graph.size(Hand::Right) => {
                Err(Error::input(phrase!("a directed graph needs a square matrix: the same vertices on both sides")))
            }
            _ => Ok(()),
        }
    }
}

fn check_weights(board: &Board, weights: Option<&Costs>) -> Result<()> {
    let Some(weights) = weights else { return Ok(()) };
    let [rows, columns] = Hand::BOTH.map(|side| weights.size(side) as u64);
    if (rows, columns) != (board.rows(), board.columns()) {
        let size = format!("{}x{}", board.rows(), board.columns());
        return Err(Error::input(phrase!(
            "the weights are {rows}x{columns}, but the board is {size}",
            rows,
            columns,
            size
        )));
    }
    match board.open_cells().find(|cell| weights.get(cell.row, cell.column).is_none()) {
        Some(cell) => {
            Err(Error::input(phrase!("the open cell {cell} has no weight; give it one, or make it a hole", cell)))
        }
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
    /// Rules on the numbers of pieces in lines and regions.
    pub each: Vec<Each>,
    /// Whether to find out if the optimum is the only one.
    pub unique: bool,
}

impl Place {
    /// The most pieces.
    pub fn new(piece: Piece, board: Board) -> Self {
        Self { piece, board, weights: None, each: Vec::new(), unique: false }
    }

    pub(crate) fn weight(&self, cell: Cell) -> Number {
        weight_at(self.weights.as_ref(), cell)
    }
}

/// A board to cover with pieces, which do not block each other. Fixed cells hold pieces that stay.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CoverPieces {
    /// The piece.
    pub piece: Piece,
    /// The board.
    pub board: Board,
    /// As [`Place::each`].
    pub each: Vec<Each>,
}

impl CoverPieces {
    /// The fewest pieces.
    pub fn new(piece: Piece, board: Board) -> Self {
        Self { piece, board, each: Vec::new() }
    }
}

/// A puzzle: a board to colour. Fixed cells are its givens.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Colour {
    /// The colours, and the local rules.
    pub colourings: Colourings,
    /// The board.
    pub board: Board,
    /// Rules on the totals of lines and regions.
    pub each: Vec<Each>,
}

impl Colour {
    /// With no rules on totals.
    pub fn new(colourings: Colourings, board: Board) -> Self {
        Self { colourings, board, each: Vec::new() }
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
    /// Whether to seek a full tiling with the fewest tiles instead.
    pub fewest: bool,
}

impl Tile {
    /// The most cells covered.
    pub fn new(tiles: TileSet, board: Board) -> Self {
        Self { tiles, board, weights: None, fewest: false }
    }

    /// What one tile adds to the value: 1 if all are alike in size and weight, else its cells' worth.
    pub(crate) fn worth(&self, tile: &[Cell]) -> Number {
        if self.fewest || (self.weights.is_none() && self.tiles.common_size().is_some()) {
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
    /// Empty, or how often each primary item is covered, in place of once.
    pub(crate) ranges: Vec<Range>,
    /// Colour names; colour 0 is none.
    pub(crate) colours: Vec<String>,
    /// Each option's items with their colours. None repeats an item, and one with no primary item is never chosen.
    pub(crate) options: Groups<(u32, u32)>,
}
