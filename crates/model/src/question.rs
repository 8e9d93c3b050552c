//! What can be asked.

use crate::{
    Answer, Assign, Board, Cell, Colourings, Costs, Count, Each, Error, ExactCover, Figure, Graph, Hand, Number, Piece,
    Result, Route, Routes, Sequence, Terrain, TileSet, Total, phrase,
};

/// A problem to solve.
#[derive(Clone, Debug)]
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
    /// A longest or shortest path or loop.
    Route(Route),
}

impl Question {
    /// The board, where there is a single one.
    pub fn board(&self) -> Option<&Board> {
        match self {
            Self::Place(Place { board, .. }) | Self::Tile(Tile { board, .. }) | Self::Count(Count { board, .. }) => {
                Some(board)
            }
            Self::CoverLines(board) | Self::CoverDominoes(board) | Self::Route(Route { board, .. }) => Some(board),
            Self::Colour(Colour { board, .. }) | Self::CoverPieces(CoverPieces { board, .. }) => Some(board),
            _ => None,
        }
    }

    /// The shapes, where the question is about tiles.
    pub fn tiles(&self) -> Option<&TileSet> {
        match self {
            Self::Tile(Tile { tiles, .. }) => Some(tiles),
            Self::Count(Count { subject, .. }) | Self::Sequence(Sequence { subject, .. }) => subject.tiles(),
            _ => None,
        }
    }

    /// The piece, where the question is about pieces.
    pub fn piece(&self) -> Option<&Piece> {
        match self {
            Self::Place(Place { piece, .. }) | Self::CoverPieces(CoverPieces { piece, .. }) => Some(piece),
            Self::Count(Count { subject, .. }) | Self::Sequence(Sequence { subject, .. }) => subject.piece(),
            _ => None,
        }
    }

    /// Which paths, loops or trees, where the question is about those.
    pub fn routes(&self) -> Option<&Routes> {
        match self {
            Self::Route(route) => Some(&route.routes),
            Self::Count(Count { subject, .. }) | Self::Sequence(Sequence { subject, .. }) => subject.routes(),
            _ => None,
        }
    }

    #[doc(hidden)]
    pub fn colourings(&self) -> Option<&Colourings> {
        match self {
            Self::Colour(colour) => Some(&colour.colourings),
            Self::Count(Count { subject, .. }) | Self::Sequence(Sequence { subject, .. }) => subject.colourings(),
            _ => None,
        }
    }

    /// The rules on totals, and on connected colours.
    pub fn each(&self) -> &[Each] {
        match self {
            Self::Place(Place { each, .. }) | Self::CoverPieces(CoverPieces { each, .. }) => each,
            Self::Colour(Colour { each, .. }) | Self::Count(Count { each, .. }) => each,
            Self::Tile(Tile { each, .. }) | Self::Sequence(Sequence { each, .. }) => each,
            Self::Route(route) => &route.each,
            _ => &[],
        }
    }

    /// Whether its fixed cells are givens, to be drawn apart from the solved ones.
    #[doc(hidden)]
    pub fn is_puzzle(&self) -> bool {
        match self {
            Self::Place(place) => place.unique || !place.each.is_empty(),
            _ => matches!(self, Self::Colour(_) | Self::CoverPieces(_)),
        }
    }

    /// Whether its answer is one count.
    #[doc(hidden)]
    pub fn is_count(&self) -> bool {
        matches!(self, Self::Count(_) | Self::ExactCover(ExactCover { count: true, .. }))
    }

    /// Whether any legal solution answers it.
    #[doc(hidden)]
    pub fn takes_any_solution(&self) -> bool {
        match self {
            Self::Colour(colour) => !colour.seeks_best(),
            _ => matches!(self, Self::ExactCover(_)),
        }
    }

    /// Whether a search for it can be left with a bound from below.
    #[doc(hidden)]
    pub fn seeks_fewest(&self) -> bool {
        match self {
            Self::Colour(colour) => colour.colourings.total == Total::Minimum,
            Self::Route(route) => route.minimum,
            _ => matches!(self, Self::CoverPieces(_) | Self::Tile(Tile { fewest: true, .. })),
        }
    }

    fn check_rules_of_puzzles(&self) -> Result<()> {
        let is_distinct =
            matches!(self, Self::Count(Count { distinct: true, .. }) | Self::Sequence(Sequence { distinct: true, .. }));
        for own in self.each().iter().filter(|rule| rule.is_beyond_plain()) {
            let rule = own.to_string();
            return Err(Error::input(match self.colourings() {
                None if own.has_states() => phrase!("the rule {rule:?} applies only to colourings", rule),
                _ if is_distinct && own.has_states() => {
                    phrase!("--distinct does not apply with the rule {rule:?}", rule)
                }
                Some(colourings) if colourings.up_to_renaming => {
                    phrase!("--up-to-renaming does not apply with the rule {rule:?}", rule)
                }
                _ => continue,
            }));
        }
        Ok(())
    }

    /// Refuses what no solver or checker could make sense of.
    #[doc(hidden)]
    pub fn validate(&self) -> Result<()> {
        self.check_lattice()?;
        if let Some(board) = self.board() {
            board.check_symmetries(matches!(self, Self::Count(Count { distinct: true, .. })))?;
        }
        if let Some(board) = self.board().filter(|_| !matches!(self, Self::Count(_))) {
            board.checked_len()?;
            Each::validate(self.each(), board)?;
        }
        self.check_rules_of_puzzles()?;
        if self.tiles().is_some() && Each::connected_colours(self.each()).next().is_some() {
            return Err(Error::input(phrase!("--connected does not apply to tiles")));
        }
        match self {
            Self::Route(Route { routes, .. }) if routes.many || routes.figure == Figure::Tree => {
                Err(Error::input(phrase!("trees, and any number of loops, can only be counted, listed and sampled")))
            }
            Self::Route(route) => {
                route.routes.validate(&route.board).and(check_weights(&route.board, route.weights.as_ref()))
            }
            Self::Count(count) => count.validate(),
            Self::Assign(assign) => assign.validate(),
            Self::Colour(colour) if colour.colourings.total == Total::BySize => {
                Err(Error::input(phrase!("only a count goes by size")))
            }
            Self::Colour(colour) if colour.colourings.total == Total::Image => {
                Err(Error::input(Colourings::IMAGES_ARE_COUNTED))
            }
            Self::Colour(colour) => colour.colourings.validate(&colour.board),
            Self::Place(place) => check_weights(&place.board, place.weights.as_ref()),
            Self::Tile(Tile { fewest: true, weights: Some(_), .. }) => {
                Err(Error::input(phrase!("--weights does not apply with --fewest, which counts the tiles")))
            }
            Self::Tile(Tile { tiles, board, weights, .. }) => {
                tiles.require_listed().and(tiles.validate(board)).and(check_weights(board, weights.as_ref()))
            }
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

pub(crate) fn weight_at(weights: Option<&Costs>, cell: Cell) -> Number {
    weights.map_or(Number::Integer(1), |weights| weights.get(cell.row, cell.column).unwrap_or(Number::ZERO))
}

/// Pieces to place. Fixed cells of the board hold pieces that stay.
///
/// A market has four pitches in a row, and no two stalls may stand side by side. Which pay the most rent?
///
/// ```
/// use qipan::{Costs, Place, Question};
///
/// let rents = Costs::dense(1, 4, vec![5, 6, 4, 1])?;
/// let stalls = Place::new("wazir".parse()?, "1x4".parse()?).with_weights(rents);
/// let answer = qipan::solve(&Question::Place(stalls))?;
/// assert_eq!(answer.integer(), Some(9));
/// assert_eq!(answer.cells(), Some(&[(0, 0).into(), (0, 2).into()][..]));
/// # Ok::<(), qipan::Error>(())
/// ```
#[derive(Clone, Debug)]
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

    /// The heaviest pieces, by what one on each cell is worth.
    #[must_use]
    pub fn with_weights(self, weights: Costs) -> Self {
        Self { weights: Some(weights), ..self }
    }

    #[doc(hidden)]
    pub fn weight(&self, cell: Cell) -> Number {
        weight_at(self.weights.as_ref(), cell)
    }
}

/// A board to cover with pieces, which do not block each other. Fixed cells hold pieces that stay.
///
/// A sprinkler waters its own bed and the eight round it. How many does a garden of 6 by 7 beds need?
///
/// ```
/// use qipan::{CoverPieces, Question};
///
/// let garden = CoverPieces::new("king".parse()?, "6x7".parse()?);
/// assert_eq!(qipan::solve(&Question::CoverPieces(garden))?.integer(), Some(6));
/// # Ok::<(), qipan::Error>(())
/// ```
#[derive(Clone, Debug)]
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
///
/// A designer checks that two givens are enough for a Latin square of three:
///
/// ```
/// use qipan::{Board, Colour, Colourings, Question};
///
/// let mut board = Board::full(3, 3);
/// board.fix((0, 0).into(), 0)?;
/// board.fix((1, 1).into(), 1)?;
/// let mut puzzle = Colour::new(Colourings::new(3, Vec::new()), board);
/// puzzle.each.push("row,column: distinct == size".parse()?);
/// let answer = qipan::solve(&Question::Colour(puzzle))?;
/// assert_eq!(answer.unique, Some(true));
/// assert_eq!(answer.colours().map(|rows| &rows[0]), Some(&[Some(0), Some(2), Some(1)][..]));
/// # Ok::<(), qipan::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Colour {
    /// The colours, and the local rules.
    pub colourings: Colourings,
    /// The board.
    pub board: Board,
    /// Rules on the totals of lines and regions.
    pub each: Vec<Each>,
    /// Picks the solution at random, though not uniformly.
    pub seed: Option<u64>,
}

impl Colour {
    /// With no rules on totals.
    pub fn new(colourings: Colourings, board: Board) -> Self {
        Self { colourings, board, each: Vec::new(), seed: None }
    }

    /// Whether only the least or the greatest total of the tallies will do.
    #[doc(hidden)]
    pub fn seeks_best(&self) -> bool {
        matches!(self.colourings.total, Total::Minimum | Total::Maximum)
    }
}

/// Tiles to lay.
///
/// A chessboard has lost two opposite corners. Can dominoes still cover it?
///
/// ```
/// use qipan::{Board, Question, Terrain, Tile};
///
/// let mut terrain = vec![Terrain::Open; 64];
/// terrain[0] = Terrain::Hole;
/// terrain[63] = Terrain::Hole;
/// let answer = qipan::solve(&Question::Tile(Tile::new("domino".parse()?, Board::new(8, 8, terrain)?)))?;
/// assert_eq!(answer.complete, Some(false));
/// assert_eq!(answer.tiles().map(|dominoes| dominoes.len()), Some(30));
/// # Ok::<(), qipan::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tile {
    /// The shapes.
    pub tiles: TileSet,
    /// The board.
    pub board: Board,
    /// What covering each cell is worth.
    pub weights: Option<Costs>,
    /// Whether to seek a full tiling with the fewest tiles instead.
    pub fewest: bool,
    /// Rules on the numbers of covered cells in lines and regions.
    pub each: Vec<Each>,
}

impl Tile {
    /// The most cells covered.
    pub fn new(tiles: TileSet, board: Board) -> Self {
        Self { tiles, board, weights: None, fewest: false, each: Vec::new() }
    }

    /// The heaviest cells covered, by what each is worth.
    #[must_use]
    pub fn with_weights(self, weights: Costs) -> Self {
        Self { weights: Some(weights), ..self }
    }

    /// Whether a search that has not ended has already shown that no tiling is full.
    #[doc(hidden)]
    pub fn is_ruled_out_by(&self, answer: &Answer) -> bool {
        let Some(bound) = answer.bound.filter(|_| !self.fewest) else { return false };
        let most_cells = bound.to_f64() * self.tiles.common_size().unwrap_or(1) as f64;
        let is_plain = self.weights.is_none() && self.each.is_empty();
        answer.reason.is_some() || (is_plain && most_cells < self.board.tally(Terrain::Open) as f64)
    }

    /// What one tile adds to the value: 1 if all are alike in size and weight, else its cells' worth.
    #[doc(hidden)]
    pub fn worth(&self, tile: &[Cell]) -> Number {
        if self.fewest || (self.weights.is_none() && self.tiles.common_size().is_some()) {
            return Number::Integer(1);
        }
        tile.iter().map(|&cell| weight_at(self.weights.as_ref(), cell)).sum()
    }
}

/// What to find in a graph.
///
/// Three volunteers say which of three shifts they can take. Two of them can take only the first:
///
/// ```
/// use qipan::{Graph, GraphGoal, Question};
///
/// let can_take = Graph::new(3, 3, vec![(0, 0), (1, 0), (2, 1), (2, 2)])?;
/// let answer = qipan::solve(&Question::Graph(GraphGoal::Match, can_take))?;
/// assert_eq!(answer.pairs().map(<[_]>::len), Some(2));
/// # Ok::<(), qipan::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
