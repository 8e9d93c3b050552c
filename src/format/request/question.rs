//! From a request to its question.

use super::{Request, Source, Task};
use crate::format::{self, Read, Symbols, capacities};
use crate::model::{
    Assign, Board, Colour, Colourings, Costs, Count, CoverPieces, Each, Error, Grouping, Hand, Number, Piece, Place,
    Question, Result, Scope, Sequence, Side, Sizes, Subject, Tile, TileSet, Wrap,
};

fn needed<T>(value: Option<T>, what: &str) -> Result<T> {
    value.ok_or_else(|| Error::input(format!("this question needs {what}")))
}

/// A whole number stays exact however it is written.
fn cost_limit(text: &str) -> Result<Number> {
    let float = |limit: f64| match limit.fract() == 0.0 && limit.abs() < i64::MAX as f64 {
        true => Number::Integer(limit as i128),
        false => Number::Float(limit),
    };
    let limit = text.trim().parse().map(Number::Integer).or_else(|_| text.trim().parse().map(float));
    limit.map_err(|_| Error::input(format!("the cost limit {text:?} is not a number")))
}

impl Request {
    /// The question, with the readers' warnings.
    ///
    /// # Errors
    /// If something is missing or misspelt, or an option does not apply to the task.
    pub fn into_question(mut self) -> Result<Read<Question>> {
        self.refuse_misfits()?;
        let weights = self.costs.take();
        let each = self.totals()?;
        let warnings = Vec::from_iter(self.doubt_about_colours());
        let value = match self.task {
            Task::Place => Question::Place(Place {
                piece: self.read_piece()?,
                board: self.read_board()?,
                weights,
                each,
                unique: self.unique,
            }),
            Task::Tile => {
                Question::Tile(Tile { tiles: self.tiles()?, board: self.read_board()?, weights, fewest: self.fewest })
            }
            Task::Colour => {
                Question::Colour(Colour { colourings: self.colourings()?, board: self.read_board()?, each })
            }
            Task::Cover => {
                Question::CoverPieces(CoverPieces { piece: self.read_piece()?, board: self.read_board()?, each })
            }
            Task::CoverLines => Question::CoverLines(self.read_board()?),
            Task::CoverDominoes => Question::CoverDominoes(self.read_board()?),
            Task::Colourings => self.counting(Subject::Colourings(self.colourings()?), each)?,
            Task::Placements => self.counting(Subject::Placements(self.read_piece()?, Sizes::Any), each)?,
            Task::Tilings => self.counting(Subject::Tilings(self.tiles()?), each)?,
            Task::Covers => self.counting(Subject::Covers(self.read_piece()?, Sizes::Any), each)?,
            Task::Graph => Question::Graph(needed(self.goal, "a goal")?.parse()?, needed(self.graph, "a graph")?),
            Task::Assign => Question::Assign(self.assignment(needed(weights, "costs")?)?),
            Task::ExactCover => return self.exact_cover(),
        };
        Ok(Read { value, warnings })
    }

    /// The board alone, with its regions.
    ///
    /// # Errors
    /// If there is none, or it cannot be read.
    pub fn read_board(&self) -> Result<Board> {
        let source = needed(self.board.as_ref(), "a board")?;
        let symbols = Symbols {
            open: self.open.clone(),
            hole: self.hole.clone(),
            wall: self.wall.clone(),
            fixed: self.fixed_symbols()?,
            names_every_number: self.is_puzzle(),
        };
        let size = if let Source::Spelt(text) = source { format::board_size(text)? } else { None };
        let board = match size {
            Some((rows, columns)) => Board::full(rows, columns),
            None => source.read(|text| format::read_board(text, &symbols))?,
        };
        let board = board.wrapped(self.joined_edges()?);
        match &self.regions {
            Some(regions) => regions.read(|text| format::read_regions(text, board)),
            None => Ok(board),
        }
    }

    fn joined_edges(&self) -> Result<Wrap> {
        self.wrap.as_deref().map_or(Ok(Wrap::Flat), str::parse)
    }

    fn read_piece(&self) -> Result<Piece> {
        needed(self.piece.as_deref(), "a piece")?.parse()
    }

    fn totals(&self) -> Result<Vec<Each>> {
        let rules = self.each.iter().map(|text| text.parse()).collect::<Result<Vec<Each>>>()?;
        if self.regions.is_some() && !rules.iter().any(|rule| rule.groupings.contains(&Grouping::Region)) {
            return Err(Error::input("--regions needs a rule about them, such as --each 'region: sum == 1'"));
        }
        Ok(rules)
    }

    fn tiles(&self) -> Result<TileSet> {
        let tiles = match needed(self.shapes.as_ref(), "shapes")? {
            Source::Spelt(names) => names.parse()?,
            drawn => drawn.read(format::read_shapes)?,
        };
        Ok(TileSet { once: self.once, turn: !self.no_turn, flip: !self.no_flip, use_all: self.use_all, ..tiles })
    }

    pub(super) fn colour_count(&self) -> u8 {
        self.colours.unwrap_or(2)
    }

    fn colourings(&self) -> Result<Colourings> {
        let runs = self.run.iter().map(|text| format::run_rule(text));
        let patterns = self.avoid.iter().map(|text| format::avoid_rule(text));
        let blocks = self.block.iter().map(|text| format::block_rule(text));
        let cells = self.cell.iter().map(|text| format::cell_rule(text));
        let functions = self.rules.iter().cloned().map(Ok);
        Ok(Colourings {
            colours: self.colour_count(),
            rules: runs.chain(patterns).chain(blocks).chain(cells).chain(functions).collect::<Result<_>>()?,
            up_to_renaming: self.up_to_renaming,
            from_one: self.counts_from_one(),
        })
    }

    fn sizes(&self, pieces: Option<Side>) -> Result<Option<Sizes>> {
        let given = [
            pieces.map(|pieces| Sizes::Exactly(pieces.plus.unsigned_abs())),
            self.maximum.then_some(Sizes::Maximum),
            self.minimum.then_some(Sizes::Minimum),
            self.by_size.then_some(Sizes::BySize),
        ];
        let mut given = given.into_iter().flatten();
        match (given.next(), given.next()) {
            (sizes, None) => Ok(sizes),
            _ => Err(Error::input("give only one of --pieces, --maximum, --minimum and --by-size")),
        }
    }

    /// A count, or a sequence of them.
    fn counting(&self, subject: Subject, each: Vec<Each>) -> Result<Question> {
        let pieces: Option<Side> = self.pieces.as_deref().map(str::parse).transpose()?;
        let subject = self.sizes(pieces)?.map(|sizes| subject.with_sizes(sizes)).unwrap_or(subject);
        let Some(terms) = self.terms else {
            if pieces.is_some_and(|pieces| pieces.times > 0) {
                return Err(Error::input("--pieces can have n in it only in a sequence"));
            }
            let board = self.read_board()?;
            return Ok(Question::Count(Count { subject, board, modulus: self.modulus, distinct: self.distinct, each }));
        };
        let (rows, columns) = needed(self.board.as_ref(), "a size with n in it")?.read(format::sequence_size)?;
        let coefficient =
            |text: &String| text.parse().map_err(|_| Error::input(format!("{text:?} is not a whole number")));
        let check = self.check_recurrence.as_ref().map(|texts| texts.iter().map(coefficient).collect());
        Ok(Question::Sequence(Sequence {
            subject,
            rows,
            columns,
            pieces,
            wrap: self.joined_edges()?,
            modulus: self.modulus,
            distinct: self.distinct,
            each,
            from: self.from.unwrap_or(1),
            terms,
            recurrence: self.recurrence,
            check: check.transpose()?,
        }))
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

    fn exact_cover(&self) -> Result<Read<Question>> {
        let source = needed(self.problem.as_ref(), "a problem")?;
        let Read { value: mut problem, warnings } = source.read(|text| format::read_exact_cover(text, self.matrix))?;
        problem.count = self.count;
        problem.modulus = self.modulus;
        let warnings = warnings.iter().map(|warning| source.about(warning)).collect();
        Ok(Read { value: Question::ExactCover(problem), warnings })
    }
}
