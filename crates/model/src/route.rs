//! Paths, loops and trees.

use std::collections::BTreeSet;
use std::fmt;

use crate::question::weight_at;
use crate::{Board, Cell, Costs, Each, Error, Lattice, Number, Piece, Result, Step, phrase};

/// What a piece's steps form. None has a direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    /// Two cells or more, none of them twice.
    Path,
    /// Three cells or more, of which the last steps back to the first.
    Loop,
    /// Steps that join every open cell, and close no loop.
    Tree,
}

impl Figure {
    #[doc(hidden)]
    pub fn noun(self) -> &'static str {
        match self {
            Self::Path => "path",
            Self::Loop => "loop",
            Self::Tree => "tree",
        }
    }
}

/// Where a path ends. Both numbers count from 1 or, if they are negative, from the far side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct End {
    /// 1 is the first row, and -1 the last.
    pub row: i64,
    /// 1 is the first column, and -1 the last.
    pub column: i64,
}

impl From<(i64, i64)> for End {
    fn from((row, column): (i64, i64)) -> Self {
        Self { row, column }
    }
}

impl fmt::Display for End {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{},{}", self.row, self.column)
    }
}

impl End {
    /// Its row and column from 0. A strip may be too long for a [`Cell`].
    fn place(self, board: &Board) -> Result<[u64; 2]> {
        let along = |number: i64, len: u64| match number {
            1.. => Some(number as u64 - 1).filter(|&place| place < len),
            0 => None,
            _ => len.checked_sub(number.unsigned_abs()),
        };
        let place = along(self.row, board.rows()).zip(along(self.column, board.columns()));
        let size = format!("{}x{}", board.rows(), board.columns());
        let is_off = || Error::input(phrase!("the end {end} is off the {size} board", end = self.to_string(), size));
        place.map(Into::into).ok_or_else(is_off)
    }

    /// The same end, counted from the nearer sides.
    fn nearest(self, board: &Board) -> Self {
        let Ok([row, column]) = self.place(board) else { return self };
        let number = |place: u64, len: u64| if place <= len / 2 { place as i64 + 1 } else { -((len - place) as i64) };
        Self { row: number(row, board.rows()), column: number(column, board.columns()) }
    }
}

/// Which paths, loops or trees. They visit every fixed cell.
///
/// A robot mows a lawn of 4 by 4 squares, and ends where it began. In how many ways can it do each square once?
///
/// ```
/// use qipan::{Count, Figure, Question, Routes, Sizes, Subject};
///
/// let mut rounds = Routes::new(Figure::Loop);
/// rounds.visit_all = true;
/// let question = Question::Count(Count::new(Subject::Routes(rounds, Sizes::Any), "4x4".parse()?));
/// assert_eq!(qipan::solve(&question)?.count, Some(6u8.into()));
/// # Ok::<(), qipan::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Routes {
    /// What the steps form.
    pub figure: Figure,
    /// A step is one of its leaps.
    pub piece: Piece,
    /// With any, there is a path between each pair, and no two paths share a cell. A cell paired with itself is a path.
    pub ends: Vec<[End; 2]>,
    /// Whether every open cell is visited.
    pub visit_all: bool,
    /// Whether there may be any number of disjoint loops or trees.
    pub many: bool,
}

impl Routes {
    /// One figure anywhere, whose steps join cells that share a side.
    pub fn new(figure: Figure) -> Self {
        Self { figure, piece: Piece::wazir(Lattice::Square), ends: Vec::new(), visit_all: false, many: false }
    }

    /// Adds a path between these ends.
    #[must_use]
    pub fn with_ends(mut self, from: impl Into<End>, to: impl Into<End>) -> Self {
        self.ends.push([from.into(), to.into()]);
        self
    }

    /// With each end counted from its nearer sides, so that a long strip can be modelled by a short one.
    #[doc(hidden)]
    pub fn with_nearest_ends(self, board: &Board) -> Self {
        Self { ends: self.ends.iter().map(|pair| pair.map(|end| end.nearest(board))).collect(), ..self }
    }

    /// Of a board that can be built cell by cell.
    #[doc(hidden)]
    pub fn end_cells(&self, board: &Board) -> Result<Vec<[Cell; 2]>> {
        let cell = |end: End| end.place(board).map(|[row, column]| Cell::from((row as u32, column as u32)));
        self.ends.iter().map(|&[from, to]| Ok([cell(from)?, cell(to)?])).collect()
    }

    #[doc(hidden)]
    pub fn must_visit_all(&self) -> bool {
        self.visit_all || self.figure == Figure::Tree
    }

    #[doc(hidden)]
    pub fn transposed(&self) -> Self {
        let transposed = |end: End| End { row: end.column, column: end.row };
        let ends = self.ends.iter().map(|pair| pair.map(transposed)).collect();
        Self { piece: self.piece.mapped(Step::transposed), ends, ..*self }
    }

    #[doc(hidden)]
    pub fn validate(&self, board: &Board) -> Result<()> {
        if !self.piece.rides().is_empty() {
            return Err(Error::input(phrase!("a step is a move of a leaper, such as wazir, king or knight")));
        } else if self.figure != Figure::Path && !self.ends.is_empty() {
            return Err(Error::input(phrase!("only a path has --ends")));
        } else if self.figure == Figure::Path && self.many {
            return Err(Error::input(phrase!("--many is for loops and trees; for several paths, repeat --ends")));
        }
        self.check_ends(board)
    }

    #[doc(hidden)]
    pub fn check_ends(&self, board: &Board) -> Result<()> {
        let mut taken = BTreeSet::new();
        for &[from, to] in &self.ends {
            for [row, column] in BTreeSet::from([from.place(board)?, to.place(board)?]) {
                let cell = Cell::from((row as u32, column as u32));
                if !board.is_blank() && !board.is_open(cell) {
                    return Err(Error::input(phrase!("the end {cell} is not an open cell", cell)));
                } else if !taken.insert([row, column]) {
                    return Err(Error::input(phrase!("two paths cannot both end at {cell}", cell)));
                }
            }
        }
        Ok(())
    }
}

/// A longest or shortest path or loop to find. Its value is the number of its cells, or their weight.
///
/// A knight wants to visit every square of a chessboard, and come home:
///
/// ```
/// use qipan::{Figure, Question, Route, Routes};
///
/// let mut tours = Routes::new(Figure::Loop);
/// tours.piece = "knight".parse()?;
/// let answer = qipan::solve(&Question::Route(Route::new(tours, "8x8".parse()?)))?;
/// assert_eq!(answer.routes().map(|loops| loops[0].len()), Some(64));
/// # Ok::<(), qipan::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Route {
    /// What it chooses among: paths, or single loops.
    pub routes: Routes,
    /// The board.
    pub board: Board,
    /// What visiting each cell is worth; 1 by default.
    pub weights: Option<Costs>,
    /// Whether the least value is sought.
    pub minimum: bool,
    /// Rules on the numbers of visited cells in lines and regions.
    pub each: Vec<Each>,
    /// Whether to find out if the optimum is the only one.
    pub unique: bool,
}

impl Route {
    /// The longest.
    pub fn new(routes: Routes, board: Board) -> Self {
        Self { routes, board, weights: None, minimum: false, each: Vec::new(), unique: false }
    }

    /// The heaviest, by what visiting each cell is worth.
    #[must_use]
    pub fn with_weights(self, weights: Costs) -> Self {
        Self { weights: Some(weights), ..self }
    }

    #[doc(hidden)]
    pub fn weight(&self, cell: Cell) -> Number {
        weight_at(self.weights.as_ref(), cell)
    }
}
