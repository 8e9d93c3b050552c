//! From a request to its question.

use super::vertices::{require_plain_order, weights_by_vertex};
use super::{Request, Source, Task};
use crate::{Read, Symbols, capacities};
use qipan_model::text::exact_cover::{self, Layout};
use qipan_model::text::{connected_rule, ends, named_ends, read_layers, words};
use qipan_model::{
    Assign, Board, Colour, Colourings, Costs, Count, CoverPieces, Each, End, Error, ExactCover, Family, Figure, Hand,
    Lattice, Moves, Network, Number, Phrase, Piece, Place, Question, Result, Route, Routes, Rule, Scope, ShapeFamily,
    Side, Sizes, Subject, Tile, TileSet, Total, Wrap, phrase,
};

pub(super) fn needed<T>(value: Option<T>, what: Phrase) -> Result<T> {
    value.ok_or_else(|| Error::input(phrase!("this question needs {what}", what)))
}

fn at_most_one<T>(given: [Option<T>; 4], first_flag: &'static str) -> Result<Option<T>> {
    let mut given = given.into_iter().flatten();
    match (given.next(), given.next()) {
        (only, None) => Ok(only),
        _ => Err(Error::input(phrase!(
            "give only one of {first_flag}, --maximum, --minimum and --by-size",
            first_flag = Phrase::flag(first_flag)
        ))),
    }
}

/// A whole number stays exact however it is written.
fn cost_limit(text: &str) -> Result<Number> {
    let float = |limit: f64| match limit.fract() == 0.0 && limit.abs() < i64::MAX as f64 {
        true => Number::Integer(limit as i128),
        false => Number::Float(limit),
    };
    let limit = text.trim().parse().map(Number::Integer).or_else(|_| text.trim().parse().map(float));
    limit.map_err(|_| Error::input(phrase!("the cost limit {text:?} is not a number", text)))
}

impl Request {
    /// The question, with the readers' warnings.
    ///
    /// # Errors
    /// If something is missing or misspelt, or an option does not apply to the task.
    pub fn into_question(mut self) -> Result<Read<Question>> {
        self.refuse_misfits()?;
        let mut weights = self.costs.take();
        if let Some(graph) = self.built_board.as_ref().and_then(Board::network).map(Network::graph) {
            weights = weights.map(|weights| weights_by_vertex(weights, graph)).transpose()?;
            self.regions.iter().chain(&self.cages).chain(&self.clues).try_for_each(|_| require_plain_order(graph))?;
        }
        let each = self.group_rules()?;
        let value = match self.task {
            Task::Place => Question::Place(Place {
                piece: self.read_piece()?,
                board: self.read_board()?,
                weights,
                each,
                unique: self.unique,
            }),
            Task::Tile => Question::Tile(Tile {
                tiles: self.tiles()?,
                board: self.read_board()?,
                weights,
                fewest: self.fewest,
                each,
            }),
            Task::Colour => Question::Colour(Colour {
                colourings: self.colourings()?,
                board: self.read_board()?,
                each,
                seed: self.seed,
            }),
            Task::Cover => {
                Question::CoverPieces(CoverPieces { piece: self.read_piece()?, board: self.read_board()?, each })
            }
            Task::CoverLines => Question::CoverLines(self.read_board()?),
            Task::CoverDominoes => Question::CoverDominoes(self.read_board()?),
            Task::Colourings => self.counting(Subject::Colourings(self.colourings()?), each)?,
            Task::Placements => self.counting(Subject::Placements(self.read_piece()?, Sizes::Any), each)?,
            Task::Tilings => self.counting(Subject::Tilings(self.tiles()?), each)?,
            Task::Covers => self.counting(Subject::Covers(self.read_piece()?, Sizes::Any), each)?,
            Task::Path => self.route(Figure::Path, weights, each)?,
            Task::Loop => self.route(Figure::Loop, weights, each)?,
            Task::Paths => self.counting(Subject::Routes(self.routes(Figure::Path)?, Sizes::Any), each)?,
            Task::Loops => self.counting(Subject::Routes(self.routes(Figure::Loop)?, Sizes::Any), each)?,
            Task::Trees => self.counting(Subject::Routes(self.routes(Figure::Tree)?, Sizes::Any), each)?,
            Task::Graph => {
                let goal = needed(self.goal.as_deref(), phrase!("a goal"))?;
                Question::Graph(goal.parse()?, needed(self.graph.take(), phrase!("a graph"))?)
            }
            Task::Assign => Question::Assign(self.assignment(needed(weights, phrase!("costs"))?)?),
            Task::ExactCover => Question::ExactCover(self.exact_cover()?),
        };
        self.refuse_unread_clues(&value)?;
        let warnings = value.warnings();
        Ok(Read::new(value, warnings))
    }

    /// The board alone, with its regions.
    ///
    /// # Errors
    /// If there is none, or it cannot be read.
    pub fn read_board(&self) -> Result<Board> {
        let board = self.built_board.clone().map_or_else(|| self.spelt_or_drawn_board(), Ok)?;
        let board = board.wrapped(self.joined_edges()?).with_moves(self.moves()?);
        let board = self.with_clues(board)?;
        match &self.regions {
            Some(regions) => regions.read(|text| crate::read_regions(text, board)),
            None => Ok(board),
        }
    }

    fn spelt_or_drawn_board(&self) -> Result<Board> {
        let lattice = self.lattice()?;
        let source = needed(self.board.as_ref(), phrase!("a board"))?;
        let symbols = self.symbols()?;
        let spelt = if let Source::Spelt(text) = source { words::spelt_board(text, lattice)? } else { None };
        let drawn = |text: &str| match lattice.geometry().is_solid {
            true => read_layers(text, &symbols),
            false => Ok(crate::read_board(text, &symbols)?.on(lattice)),
        };
        let board = spelt.map_or_else(|| source.read(drawn), Ok)?;
        self.refuse_closed_blanks(&board)?;
        Ok(board)
    }

    pub(super) fn moves(&self) -> Result<Moves> {
        self.distinct_by.as_deref().map_or(Ok(Moves::default()), str::parse)
    }

    pub(super) fn is_distinct(&self) -> bool {
        self.distinct || self.distinct_by.is_some()
    }

    #[doc(hidden)]
    pub fn symbols(&self) -> Result<Symbols> {
        Ok(Symbols {
            open: self.open.clone(),
            hole: self.hole.clone(),
            wall: self.wall.clone(),
            fixed: self.fixed_symbols()?,
            names_every_number: self.task == Task::Colour || (self.has_colours() && !self.fixed.is_empty()),
        })
    }

    pub(super) fn joined_edges(&self) -> Result<Wrap> {
        self.wrap.as_deref().map_or(Ok(Wrap::Flat), str::parse)
    }

    #[doc(hidden)]
    pub fn lattice(&self) -> Result<Lattice> {
        if let Some(board) = &self.built_board {
            let has_its_own = || Error::input(phrase!("--grid does not apply to this board"));
            return if self.grid.is_some() { Err(has_its_own()) } else { Ok(board.lattice()) };
        }
        let is_box = matches!(&self.board, Some(Source::Spelt(size)) if words::split_layers(size).is_some());
        match self.grid.as_deref().map(str::parse::<Lattice>).transpose()? {
            Some(lattice) if is_box && lattice != Lattice::Cube => {
                Err(Error::input(phrase!("a size with three sides is a box of cubes, so --grid does not apply")))
            }
            None if is_box => Ok(Lattice::Cube),
            given => Ok(given.unwrap_or_default()),
        }
    }

    fn read_piece(&self) -> Result<Piece> {
        self.lattice()?.piece(needed(self.piece.as_deref(), phrase!("a piece"))?)
    }

    /// Those of `--each` and `--connected`.
    fn group_rules(&self) -> Result<Vec<Each>> {
        let lattice = self.lattice()?;
        let connected = self.connected.iter().map(|text| connected_rule(text, lattice));
        let rules =
            self.each.iter().map(|text| lattice.each_rule(text)).chain(connected).collect::<Result<Vec<Each>>>()?;
        if self.regions.is_some() && !rules.iter().any(Each::needs_regions) {
            return Err(Error::input(phrase!("--regions needs a rule about them, such as --each 'region: sum == 1'")));
        }
        if self.cages.is_some() && !rules.iter().any(|rule| rule.families.contains(&Family::Cage)) {
            return Err(Error::input(phrase!("--cages needs a rule about them, such as --each 'cage: sum == clue'")));
        }
        Ok(rules)
    }

    /// Among a graph's vertices, the ends are two names.
    fn read_ends(&self, text: &str) -> Result<[End; 2]> {
        match self.built_board.as_ref().and_then(Board::network) {
            Some(network) => named_ends(text, network.graph()),
            None => ends(text),
        }
    }

    fn routes(&self, figure: Figure) -> Result<Routes> {
        Ok(Routes {
            figure,
            piece: self.lattice()?.piece(self.piece.as_deref().unwrap_or("wazir"))?,
            ends: self.ends.iter().map(|text| self.read_ends(text)).collect::<Result<_>>()?,
            visit_all: self.visit_all,
            many: self.many,
        })
    }

    fn route(&self, figure: Figure, weights: Option<Costs>, each: Vec<Each>) -> Result<Question> {
        if self.minimum && self.maximum {
            return Err(Error::input(phrase!("give one of --maximum and --minimum")));
        }
        let longest = Route::new(self.routes(figure)?, self.read_board()?);
        Ok(Question::Route(Route { weights, minimum: self.minimum, each, unique: self.unique, ..longest }))
    }

    fn tiles(&self) -> Result<TileSet> {
        let lattice = self.lattice()?;
        let tiles = match needed(self.shapes.as_ref(), phrase!("shapes"))? {
            Source::Spelt(names) => match ShapeFamily::named(names).filter(|_| lattice == Lattice::Square) {
                Some(family) => TileSet::of_family(family),
                None => lattice.shapes(names)?,
            },
            drawn => drawn.read(|text| lattice.read_shapes(text))?,
        };
        if self.mirror && self.no_flip {
            return Err(Error::input(phrase!("give one of --mirror and --no-flip")));
        }
        let flip = (tiles.flip || self.mirror) && !self.no_flip;
        let mut tiles = TileSet { once: self.once, turn: !self.no_turn, flip, use_all: self.use_all, ..tiles };
        if tiles.family.is_some() && self.terms.is_none() {
            tiles.fit_to(&self.read_board()?);
        }
        Ok(tiles)
    }

    pub(super) fn colour_count(&self) -> u8 {
        self.colours.unwrap_or(2)
    }

    fn colourings(&self) -> Result<Colourings> {
        let lattice = self.lattice()?;
        let runs = self.run.iter().map(|text| crate::run_rule(text));
        let patterns = self.avoid.iter().map(|text| crate::avoid_rule(text));
        let blocks = self.block.iter().map(|text| crate::block_rule(text));
        let cells = self.cell.iter().map(|text| lattice.cell_rule(text));
        let lines = self.line.iter().map(|text| crate::line_rule(text));
        let mut rules = runs.chain(patterns).chain(blocks).chain(cells).chain(lines).collect::<Result<Vec<Rule>>>()?;
        for text in &self.order {
            rules.extend(crate::order_rules(text)?);
        }
        rules.extend(self.rules.iter().cloned());
        let has_tally = !self.tally.is_empty() || !self.tallies.is_empty();
        if has_tally && !self.image.is_empty() {
            return Err(Error::input(phrase!("--image and --tally do not combine")));
        }
        let tallies = self
            .tally
            .iter()
            .chain(&self.image)
            .map(|text| lattice.tally(text))
            .chain(self.tallies.iter().cloned().map(Ok));
        Ok(Colourings {
            colours: self.colour_count(),
            rules,
            up_to_renaming: self.up_to_renaming,
            from_one: self.counts_from_one(),
            tallies: tallies.collect::<Result<_>>()?,
            total: self.selected_total()?,
        })
    }

    /// A sequence sets each term's own total.
    fn selected_total(&self) -> Result<Total> {
        let number = |text: &String| match text.trim().parse() {
            Ok(total) => Ok(Total::Exactly(total)),
            Err(_) if self.terms.is_some() => Ok(Total::Exactly(0)),
            Err(_) => Err(Error::input(phrase!("--total is a whole number, and can have n in it only in a sequence"))),
        };
        let given = [
            self.total.as_ref().map(number).transpose()?,
            self.maximum.then_some(Total::Maximum),
            self.minimum.then_some(Total::Minimum),
            self.by_size.then_some(Total::BySize),
        ];
        match (at_most_one(given, "--total")?, self.image.is_empty()) {
            (total, true) => Ok(total.unwrap_or_default()),
            (None, false) => Ok(Total::Image),
            (Some(_), false) => Err(Error::input(phrase!("an image has no total"))),
        }
    }

    /// A sequence sets each term's own number of pieces.
    fn sizes(&self) -> Result<Option<Sizes>> {
        let number = |text: &String| match text.parse() {
            Ok(Side { times: 0, plus }) => Ok(Sizes::Exactly(plus.unsigned_abs())),
            _ if self.terms.is_some() => Ok(Sizes::Exactly(0)),
            side => side.and(Err(Error::input(phrase!("--pieces can have n in it only in a sequence")))),
        };
        let given = [
            self.pieces.as_ref().map(number).transpose()?,
            self.maximum.then_some(Sizes::Maximum),
            self.minimum.then_some(Sizes::Minimum),
            self.by_size.then_some(Sizes::BySize),
        ];
        at_most_one(given, "--pieces")
    }

    /// A count, or a sequence of them.
    fn counting(&self, subject: Subject, each: Vec<Each>) -> Result<Question> {
        let subject = self.sizes()?.map(|sizes| subject.with_sizes(sizes)).unwrap_or(subject);
        Ok(match self.terms {
            Some(terms) => Question::Sequence(self.sequence(subject, each, terms)?),
            None => {
                let board = self.read_board()?;
                let subject = match subject {
                    Subject::Routes(routes, sizes) => Subject::Routes(routes.with_nearest_ends(&board), sizes),
                    other => other,
                };
                Question::Count(Count { subject, board, modulus: self.modulus, distinct: self.is_distinct(), each })
            }
        })
    }

    fn assignment(&self, costs: Costs) -> Result<Assign> {
        let read = |source: &Source, side| match source {
            Source::Spelt(number) => capacities::same_for_all(number, &costs, side),
            file => file.read(|text| capacities::read(text, &costs, side)),
        };
        Ok(Assign {
            maximize: self.maximize,
            scope: self.scope(),
            cost_limit: self.cost_limit.as_deref().map(cost_limit).transpose()?,
            row_capacities: self.row_capacity.as_ref().map(|source| read(source, Hand::Left)).transpose()?,
            column_capacities: self.column_capacity.as_ref().map(|source| read(source, Hand::Right)).transpose()?,
            costs,
        })
    }

    fn scope(&self) -> Scope {
        match (self.any_size, self.partial) {
            (true, _) => Scope::AnySize,
            (_, true) => Scope::Partial,
            _ => Scope::Full,
        }
    }

    fn exact_cover(&self) -> Result<ExactCover> {
        let layout = match (self.matrix, self.items) {
            (true, true) => return Err(Error::input(phrase!("give one of --matrix and --items"))),
            (true, _) => Some(Layout::Matrix),
            (_, true) => Some(Layout::Items),
            _ => None,
        };
        let source = needed(self.problem.as_ref(), phrase!("a problem"))?;
        let problem = source.read(|text| exact_cover::read(text, layout))?;
        Ok(ExactCover { count: self.count, modulus: self.modulus, ..problem })
    }
}
