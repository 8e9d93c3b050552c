//! What there is to see on a board, whatever it is drawn with.

use crate::Shown;
use crate::proof::price;
use crate::route::Trace;
use qipan_model::{
    Answer, Board, Cell, Costs, Groups, Hand, Number, Phrase, Piece, Proof, Question, Segment, Solution, phrase,
};

pub struct Scene<'a> {
    pub board: &'a Board,
    pub piece: Option<&'a Piece>,
    pub weights: Option<&'a Costs>,
    pub pieces: Vec<Cell>,
    pub tiles: Groups<Cell>,
    /// Of all the question's shapes.
    pub shape_names: Vec<&'a str>,
    /// Covering lines, and whether tiles may overlap.
    pub lines: Groups<Cell>,
    pub overlaps: bool,
    pub colours: Vec<(Cell, u8)>,
    /// For paths, loops and trees.
    pub trace: Option<Trace>,
    /// Whether fixed cells are set apart in text.
    pub marks_givens: bool,
    /// Sets of cells in the proof that each hold one piece.
    pub groups: Groups<Cell>,
    pub are_groups_lines: bool,
    /// Cells that the proof singles out, what to call them, and their neighbours.
    pub marked: (Vec<Cell>, Phrase),
    pub neighbours: Vec<Cell>,
    /// Those that a reason is about.
    pub shaded: Vec<Cell>,
    /// In the units of the answer's value.
    pub prices: Vec<(Cell, String)>,
    /// One for each group, or none if all are 1.
    pub group_prices: Vec<String>,
    pub forced: Groups<Cell>,
    pub never: Groups<Cell>,
    pub has_structure: bool,
}

impl<'a> Scene<'a> {
    /// The piece's letter.
    pub fn glyph(&self) -> char {
        match self.piece.map_or("", Piece::name) {
            "knight" | "nightrider" => 'N',
            // G is a hole.
            "giraffe" => 'P',
            name => name.chars().next().filter(char::is_ascii_alphabetic).unwrap_or('P').to_ascii_uppercase(),
        }
    }

    /// `None` if the question has no board, or one of more than `max_cells`.
    pub fn of(question: &'a Question, shown: Shown, max_cells: usize) -> Option<Self> {
        match shown {
            Shown::Puzzle => Self::of_solution(question, None, max_cells),
            Shown::Answer(answer) => Self::of_answer(question, answer, max_cells),
            Shown::Solution(solution) => Self::of_solution(question, Some(solution), max_cells),
        }
    }

    pub fn of_solution(question: &'a Question, solution: Option<&Solution>, max_cells: usize) -> Option<Self> {
        let board = question.board().filter(|board| (1..=max_cells as u128).contains(&board.area()))?;
        let piece = question.piece();
        let mut scene = Self { marks_givens: question.is_puzzle(), ..Self::bare(board) };
        scene.shape_names = question.tiles().iter().flat_map(|tiles| &tiles.shapes).map(|shape| shape.name()).collect();
        scene.piece = piece;
        scene.weights = question
            .costs()
            .filter(|costs| Hand::BOTH.map(|side| costs.size(side) as u64) == [board.rows(), board.columns()]);
        scene.overlaps = matches!(question, Question::CoverDominoes(_));
        scene.trace = question.routes().map(|routes| Trace::new(board, routes, solution));
        match solution {
            _ if scene.trace.is_some() => {}
            Some(Solution::Cells(_)) => scene.pieces = scene.parts(solution).items().to_vec(),
            Some(Solution::Tiles(_)) => scene.tiles = scene.parts(solution),
            Some(Solution::Lines(_)) => scene.lines = scene.parts(solution),
            Some(Solution::Colours(rows)) => {
                scene.colours =
                    board.cells().zip(rows.items()).filter_map(|(cell, colour)| Some((cell, (*colour)?))).collect()
            }
            _ if piece.is_some() => scene.pieces = board.fixed().keys().copied().collect(),
            _ => scene.colours = board.fixed().iter().map(|(&cell, &colour)| (cell, colour)).collect(),
        }
        Some(scene)
    }

    pub fn bare(board: &'a Board) -> Self {
        let none = Groups::default;
        Self {
            board,
            piece: None,
            weights: None,
            pieces: Vec::new(),
            tiles: none(),
            shape_names: Vec::new(),
            lines: none(),
            overlaps: false,
            colours: Vec::new(),
            trace: None,
            marks_givens: false,
            groups: none(),
            are_groups_lines: false,
            marked: (Vec::new(), Phrase::EMPTY),
            neighbours: Vec::new(),
            shaded: Vec::new(),
            prices: Vec::new(),
            group_prices: Vec::new(),
            forced: none(),
            never: none(),
            has_structure: false,
        }
    }

    pub fn of_answer(question: &'a Question, answer: &Answer, max_cells: usize) -> Option<Self> {
        let mut scene = Self::of_solution(question, answer.solution.as_ref(), max_cells)?;
        let board = scene.board;
        let inside =
            |cells: &[Cell]| cells.iter().copied().filter(|&cell| board.terrain(cell).is_some()).collect::<Vec<_>>();
        scene.shaded = inside(&answer.shaded);
        match &answer.proof {
            Some(Proof::Segments { segments }) => {
                (scene.groups, scene.are_groups_lines) = (scene.walked(segments), true)
            }
            Some(Proof::Pairs { pairs, singles }) => {
                scene.groups = pairs.iter().map(|pair| &pair[..]).chain(singles.chunks(1)).map(inside).collect()
            }
            Some(Proof::Flow { flow }) => scene.groups = flow.iter().map(|&(a, b, _)| inside(&[a, b])).collect(),
            Some(Proof::Cliques { cliques, prices, scale }) => {
                scene.groups = cliques.iter().map(inside).collect();
                if prices.iter().any(|&own| own != Number::Integer((*scale).into())) {
                    scene.group_prices = prices.iter().map(|&own| price(own, *scale)).collect();
                }
            }
            Some(Proof::Crowded { cells, neighbours }) => {
                (scene.marked, scene.neighbours) = ((inside(cells), phrase!("crowded cell")), inside(neighbours))
            }
            Some(Proof::Barrier { cells }) => scene.marked = (inside(cells), phrase!("barrier")),
            Some(Proof::Apart { cells }) => scene.marked = (inside(cells), phrase!("needs its own")),
            Some(Proof::Prices { cells, scale, .. }) => {
                let priced =
                    cells.iter().filter(|(cell, price)| *price > Number::ZERO && board.terrain(*cell).is_some());
                scene.prices = priced.map(|&(cell, own)| (cell, price(own, *scale))).collect();
            }
            _ => {}
        }
        if let Some(structure) = &answer.structure {
            scene.forced = scene.parts(Some(&structure.forced));
            scene.never = scene.parts(Some(&structure.never));
            scene.has_structure = true;
        }
        Some(scene)
    }

    fn walked(&self, segments: &[Segment]) -> Groups<Cell> {
        segments.iter().map(|&segment| self.board.walk(segment).take(self.board.len())).collect()
    }

    /// The cells of each piece, tile or line that lie on the board.
    fn parts(&self, solution: Option<&Solution>) -> Groups<Cell> {
        let inside = |cells: &[Cell]| {
            cells.iter().copied().filter(|&cell| self.board.terrain(cell).is_some()).collect::<Vec<_>>()
        };
        match solution {
            Some(Solution::Cells(cells)) => cells.chunks(1).map(inside).collect(),
            Some(Solution::Tiles(tiles)) => Groups::from_iter(tiles.iter().map(inside)).labelled_like(tiles),
            Some(Solution::Lines(lines)) => self.walked(lines),
            Some(Solution::Colours(rows)) => {
                let coloured = self.board.cells().zip(rows.items()).filter(|(_, colour)| colour.is_some());
                coloured.map(|(cell, _)| [cell]).collect()
            }
            _ => Groups::default(),
        }
    }

    /// For each tile, the least number that no earlier tile of its kind which touches it has.
    pub fn tile_ranks(&self, kinds: &[usize]) -> Vec<usize> {
        let board = self.board;
        let wazir = Piece::wazir(board.lattice());
        let mut tile_at = vec![u32::MAX; board.len()];
        let mut ranks = Vec::new();
        for (number, tile) in self.tiles.iter().enumerate() {
            let around = tile.iter().flat_map(|&cell| wazir.all_leaps().filter_map(move |step| board.step(cell, step)));
            let touching = around.map(|cell| tile_at[board.index(cell)] as usize);
            let taken: Vec<usize> =
                touching.filter(|&other| kinds.get(other) == Some(&kinds[number])).map(|other| ranks[other]).collect();
            ranks.push((0..).find(|rank| !taken.contains(rank)).unwrap_or(0));
            for &cell in tile {
                tile_at[board.index(cell)] = number as u32;
            }
        }
        ranks
    }

    /// A shade below `shades` for each tile, as far as possible unlike those that it touches.
    pub fn tile_shades(&self, shades: usize) -> Vec<usize> {
        let board = self.board;
        let wazir = Piece::wazir(board.lattice());
        let mut shade_at = vec![u8::MAX; board.len()];
        let shade = |(number, tile): (usize, &[Cell])| {
            let around = tile.iter().flat_map(|&cell| wazir.all_leaps().filter_map(move |step| board.step(cell, step)));
            let taken = around
                .fold(0u64, |taken, cell| taken | 1u64.checked_shl(shade_at[board.index(cell)].into()).unwrap_or(0));
            let shade =
                (0..shades).map(|turn| (number + turn) % shades).find(|shade| taken >> shade & 1 == 0).unwrap_or(0);
            for &cell in tile {
                shade_at[board.index(cell)] = shade as u8;
            }
            shade
        };
        self.tiles.iter().enumerate().map(shade).collect()
    }
}
