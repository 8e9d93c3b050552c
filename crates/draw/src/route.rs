//! Paths, loops and trees: their words, and their steps as they are drawn.

use qipan_model::{
    Answer, Board, Cell, Count, Figure, Groups, Number, Phrase, Piece, Proof, Route, Routes, Sizes, Solution, Step,
    counted, phrase,
};

use crate::listing;

/// A solution's steps, and the cells that the question singles out.
#[derive(Default)]
pub struct Trace {
    /// Each from one cell by a leap to another. They differ by the leap unless it crosses a joined edge.
    pub steps: Vec<(Cell, Step, Cell)>,
    /// The cells of each path or loop in order, or a tree's steps.
    pub visited: Groups<Cell>,
    pub is_tree: bool,
    /// The given ends, each with the number of its pair.
    pub ends: Vec<(Cell, usize)>,
}

impl Trace {
    pub fn new(board: &Board, routes: &Routes, solution: Option<&Solution>) -> Self {
        let with_leap = |[from, to]: [Cell; 2]| {
            board.terrain(from)?;
            let leaps = routes.piece.all_leaps().filter(|&leap| board.step(from, leap) == Some(to));
            Some((from, leaps.min_by_key(|&leap| crosses_edge(from, leap, to))?, to))
        };
        let visited = solution.and_then(Solution::routes).into_iter().flat_map(Groups::iter);
        let pairs = routes.end_cells(board).unwrap_or_default();
        Self {
            steps: solution.into_iter().flat_map(Solution::steps).filter_map(with_leap).collect(),
            visited: visited.map(|cells| cells.iter().copied().filter(|&cell| board.terrain(cell).is_some())).collect(),
            is_tree: routes.figure == Figure::Tree,
            ends: pairs.into_iter().zip(0..).flat_map(|(pair, number)| pair.map(|end| (end, number))).collect(),
        }
    }

    /// For each cell, the number of its path or loop. A tree counts as one.
    pub fn route_of(&self, board: &Board) -> Vec<usize> {
        let mut route_of = vec![0; board.len()];
        for (route, cells) in self.visited.iter().enumerate().filter(|_| !self.is_tree) {
            for &cell in cells {
                route_of[board.index(cell)] = route;
            }
        }
        route_of
    }

    /// Whether text can draw the steps.
    pub fn fits_text(&self, board: &Board) -> bool {
        board.is_square() && self.keeps_to_sides(board)
    }

    /// Whether every step goes to a cell that shares a side.
    pub fn keeps_to_sides(&self, board: &Board) -> bool {
        let sides = board.lattice().sides();
        self.steps.iter().all(|(_, leap, _)| sides.contains(leap))
    }
}

/// What both ends of a pair are marked with.
pub fn letter(pair: usize) -> String {
    char::from(b'A' + (pair % 26) as u8).into()
}

pub fn crosses_edge(from: Cell, leap: Step, to: Cell) -> bool {
    let along = |from: u32, to: u32| i64::from(to) - i64::from(from);
    (along(from.row, to.row), along(from.column, to.column)) != (leap.0.into(), leap.1.into())
}

/// How the steps and the ends were read, unless they are the usual ones.
pub fn rules(routes: &Routes, board: &Board) -> Vec<Phrase> {
    let mut lines = Vec::new();
    if routes.piece != Piece::wazir(board.lattice()) {
        lines.push(phrase!("Steps: those of a {piece}.", piece = Phrase::noun(routes.piece.name())));
    }
    let pairs = routes.end_cells(board).ok().filter(|pairs| !pairs.is_empty() && board.checked_len().is_ok());
    let name = |cell: Cell| board.network().map_or(cell.to_string(), |network| network.name(cell.row).to_string());
    let pair = |[from, to]: [Cell; 2]| phrase!("{from} to {to}", from = name(from), to = name(to));
    lines.extend(pairs.map(|pairs| phrase!("Ends: {pairs}.", pairs = listing(pairs.into_iter().map(pair)))));
    lines
}

pub fn task(route: &Route) -> Phrase {
    let figure = Phrase::noun(route.routes.figure.noun());
    match (route.routes.visit_all, route.minimum, route.weights.is_some()) {
        _ if route.routes.ends.len() > 1 => phrase!("Join each pair of ends, with no cell visited twice."),
        (true, ..) => phrase!("Draw a {figure} that visits every open cell once.", figure),
        (_, true, false) => phrase!("Draw the shortest {figure}.", figure),
        (_, false, false) => phrase!("Draw the longest {figure} that visits no cell twice.", figure),
        (_, true, true) => phrase!("Draw the lightest {figure} that visits no cell twice.", figure),
        (_, false, true) => phrase!("Draw the heaviest {figure} that visits no cell twice.", figure),
    }
}

/// What was found, and why it is the best.
pub fn found(route: &Route, cells: usize, value: Number) -> (Phrase, Phrase) {
    let figures = counted(route.routes.ends.len().max(1), route.routes.figure.noun());
    let weight = phrase!(" of total weight {value}", value).when(route.weights.is_some());
    let best = match (route.routes.visit_all, route.minimum, route.weights.is_some()) {
        (true, ..) => phrase!("every open cell is visited"),
        (_, true, false) => phrase!("the shortest possible"),
        (_, false, false) => phrase!("the longest possible"),
        (_, true, true) => phrase!("the lightest possible"),
        (_, false, true) => phrase!("the heaviest possible"),
    };
    (phrase!("{figures} through {cells}{weight}", figures, cells = counted(cells, "cell"), weight), best)
}

pub fn counted_line(asked: &Count, routes: &Routes, answer: &Answer, count: &num_bigint::BigUint) -> Phrase {
    let what = match routes.figure {
        Figure::Path if routes.ends.len() > 1 => counted(count, "set") + phrase!(" of disjoint paths"),
        Figure::Loop if routes.many => counted(count, "set") + phrase!(" of disjoint loops"),
        Figure::Tree if routes.many => counted(count, "spanning forest"),
        Figure::Tree => counted(count, "spanning tree"),
        figure => counted(count, figure.noun()),
    };
    let cells = |cells: Number| counted(cells, "cell");
    let may_be_empty = routes.many && asked.board.fixed().is_empty() && asked.each.is_empty();
    what + match (asked.subject.sizes(), answer.value) {
        (Sizes::Exactly(size), _) => phrase!(" through {cells}", cells = counted(size, "cell")),
        (Sizes::Minimum, Some(fewest)) => phrase!(" through {cells}, the fewest possible", cells = cells(fewest)),
        (_, Some(most)) => phrase!(" through {cells}, the most possible", cells = cells(most)),
        _ if routes.figure == Figure::Tree => Phrase::EMPTY,
        _ if routes.visit_all => phrase!(" through every open cell"),
        _ => phrase!(", the empty one included").when(may_be_empty),
    }
}

/// Empty where the headline or the reason says as much.
pub fn proof(route: &Route, answer: &Answer, proof: &Proof) -> Phrase {
    let Some(limit) = answer.bound.or(answer.value).filter(|_| !route.routes.visit_all) else { return Phrase::EMPTY };
    match proof {
        Proof::Barrier { cells } if cells.is_empty() => {
            phrase!("Proof: the steps reach only {cells} in all.", cells = counted(limit, "cell"))
        }
        Proof::Barrier { cells } => phrase!(
            "Proof: without {marked} ({mark}) the board falls into parts, and each further part that is visited takes one of those, so no more than {cells} can be visited.",
            marked = counted(cells.len(), "cell"),
            mark = phrase!("@"),
            cells = counted(limit, "cell")
        ),
        Proof::Distances { .. } => phrase!(
            "Proof: each cell has its distance from the first end, no step can beat those, and the second end's is {limit}.",
            limit
        ),
        _ if route.weights.is_none() && !route.minimum => {
            phrase!("Proof: the board has only {cells}.", cells = counted(limit, "open cell"))
        }
        _ => phrase!("Proof: no choice of cells has a better total than {limit}.", limit),
    }
}
