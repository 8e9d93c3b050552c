//! Whether a question makes sense on its board's lattice.

use crate::{
    Board, Colourings, Condition, Each, Error, Family, Grouping, Lattice, Moves, Piece, Question, Result, Score,
    Scoring, Sequence, Shape, TileSet, Wrap, phrase,
};

impl Question {
    pub(crate) fn check_lattice(&self) -> Result<()> {
        let (lattice, wrap) = match (self, self.board()) {
            (Self::Sequence(Sequence { layers: Some(_), wrap, .. }), _) => (Lattice::Cube, *wrap),
            (Self::Sequence(sequence), _) => (sequence.lattice, sequence.wrap),
            (_, Some(board)) => (board.lattice(), board.wrap()),
            (_, None) => return Ok(()),
        };
        let grid = lattice.name();
        if let Some(other) = self.lattices_of_parts().find(|&other| other != lattice) {
            let other = other.name();
            return Err(Error::input(phrase!(
                "a piece or a shape is for the {other} grid, not the {grid} grid",
                other,
                grid
            )));
        } else if self.moves().shifts && wrap == Wrap::Flat {
            return Err(Error::input(phrase!("only a cylinder or a torus has shifts; give --wrap")));
        } else if lattice.is_graph() && self.moves() != Moves::default() {
            return Err(Error::input(phrase!(
                "a graph's symmetries are neither turns nor mirrors, so give --distinct alone"
            )));
        } else if lattice == Lattice::Square {
            return Ok(());
        } else if wrap != Wrap::Flat && !lattice.can_wrap() {
            return Err(Error::input(phrase!("only a board of squares or hexagons can wrap")));
        } else if matches!(self, Self::CoverLines(_)) {
            return Err(Error::input(phrase!(
                "lines cover only a board of squares, where two of them cross at each cell"
            )));
        }
        let has_fixed_single = |tiles: &TileSet| !tiles.turn && tiles.shapes.iter().any(|shape| shape.len() == 1);
        if lattice.geometry().kinds > 1 && self.tiles().is_some_and(has_fixed_single) {
            return Err(Error::input(phrase!(
                "a shape of one cell fits any cell of this grid, so --no-turn does not apply"
            )));
        } else if lattice.is_graph() && self.reads_rows_or_columns(lattice) {
            return Err(Error::input(phrase!(
                "a graph has no rows or columns for a rule to read; use --cell 'wazir: ...'"
            )));
        }
        self.check_lines(lattice)
    }

    fn reads_rows_or_columns(&self, lattice: Lattice) -> bool {
        let neighbours = Piece::wazir(lattice).neighbours().unwrap_or_default();
        let is_on_neighbours = |score: &Score| match &score.0 {
            Scoring::Window(window) => !window.is_block && window.steps[1..] == neighbours,
            Scoring::Line(line) => line.groupings == [Grouping::Board] && line.steps.len() == 1,
        };
        let has_lines = self.wholes().any(|&own| Board::line_step(own).is_some());
        let has_shapes = |own: &Colourings| {
            !own.scores().all(is_on_neighbours) || own.rules.iter().any(|rule| rule.score().is_none())
        };
        has_lines || self.colourings().is_some_and(has_shapes)
    }

    fn wholes(&self) -> impl Iterator<Item = &Grouping> {
        let families = self.each().iter().flat_map(|rule| &rule.families);
        families.filter_map(|family| if let Family::Whole(grouping) = family { Some(grouping) } else { None })
    }

    fn moves(&self) -> Moves {
        if let Self::Sequence(sequence) = self {
            sequence.moves
        } else {
            self.board().map(Board::moves).unwrap_or_default()
        }
    }

    fn lattices_of_parts(&self) -> impl Iterator<Item = Lattice> {
        let joining = Each::connected_colours(self.each()).map(|(piece, _)| piece);
        let families = self.each().iter().flat_map(|rule| &rule.families);
        let seeing = families.filter_map(|family| if let Family::Sight(piece) = family { Some(piece) } else { None });
        let pieces = joining.chain(seeing).chain(self.piece()).chain(self.routes().map(|routes| &routes.piece));
        let shapes = self.tiles().into_iter().flat_map(|tiles| &tiles.shapes);
        pieces.map(Piece::lattice).chain(shapes.map(Shape::lattice))
    }

    /// Runs, totals and states go only along the lattice's own lines.
    fn check_lines(&self, lattice: Lattice) -> Result<()> {
        let lines = lattice.geometry().lines;
        let scores = self.colourings().into_iter().flat_map(Colourings::scores);
        let of_states = scores.filter_map(Score::as_line).flat_map(|line| &line.groupings);
        let groupings = self.wholes().chain(of_states);
        let of_runs = self.colourings().into_iter().flat_map(|own| &own.rules).flat_map(|rule| match &rule.0 {
            Condition::Run { steps, .. } => &steps[..],
            _ => &[],
        });
        let mut steps = groupings.copied().filter_map(Board::line_step).chain(of_runs.copied());
        if steps.all(|step| lines.iter().any(|&line| Board::line_step(line) == Some(step))) {
            return Ok(());
        }
        let names: Vec<&str> = lines.iter().map(|line| line.name()).collect();
        Err(Error::input(phrase!(
            "on the {grid} grid a rule can go only along these lines: {lines}",
            grid = lattice.name(),
            lines = names.join(",")
        )))
    }
}
