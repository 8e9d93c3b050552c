//! From arguments and files to a request, and so to a question.

use std::fs::File;
use std::io::Cursor;
use std::path::Path;

use crate::format::{self, CostFormat, GraphFormat, Read, Request, Source, Task};
use crate::{Costs, GraphGoal, Question, Sequence, TileSet};

use super::arguments::{
    Ask, AssignArgs, BoardArgs, ColourArgs, CountArgs, Counted, GraphArgs, ShapeArgs, SizeArgs, TotalsArgs,
};
use super::session::Session;
use super::{Failure, LIMIT, Result, files, say, tell, warn};

pub fn read(ask: &Ask, session: &Session) -> Result<Question> {
    Filler::question(session, |filler| filler.ask(ask))
}

pub fn count(what: &Counted, session: &Session) -> Result<Question> {
    Filler::question(session, |filler| filler.counted(what))
}

pub fn assignment(arguments: &AssignArgs, session: &Session) -> Result<Question> {
    Filler::question(session, |filler| filler.assignment(arguments))
}

pub fn exact_cover(file: &Path, as_matrix: bool, session: &Session) -> Result<Question> {
    Filler::question(session, |filler| filler.exact_cover(file, as_matrix))
}

struct Filler<'a> {
    request: Request,
    session: &'a Session,
}

impl<'a> Filler<'a> {
    fn question(session: &'a Session, fill: impl FnOnce(&mut Self) -> Result<()>) -> Result<Question> {
        let mut filler = Self { request: Request::default(), session };
        fill(&mut filler)?;
        let read = filler.request.into_question()?;
        read.warning_phrases().for_each(warn);
        match read.value {
            Question::Sequence(sequence) if is_constant(&sequence) => {
                Err(Failure::input("a sequence needs n in its size, as in nxn or nx5"))
            }
            question => Ok(question),
        }
    }

    fn ask(&mut self, ask: &Ask) -> Result<()> {
        let request = &mut self.request;
        match ask {
            Ask::Place { piece, board, totals, unique, weights } => {
                request.task = Task::Place;
                request.piece = Some(piece.clone());
                request.unique = *unique;
                self.board(board)?;
                self.totals(totals)?;
                self.weights(weights.as_deref())
            }
            Ask::Tile { shapes, board, fewest, weights } => {
                request.task = Task::Tile;
                request.fewest = *fewest;
                self.shapes(shapes)?;
                self.board(board)?;
                self.weights(weights.as_deref())
            }
            Ask::Colour { board, rules, totals, unique: _ } => {
                request.task = Task::Colour;
                self.colours(rules);
                self.board(board)?;
                self.totals(totals)
            }
            Ask::Cover { with, board, totals } => {
                request.task = match with.as_str() {
                    "lines" => Task::CoverLines,
                    "dominoes" | "dominos" | "domino" => Task::CoverDominoes,
                    _ => Task::Cover,
                };
                request.piece = (request.task == Task::Cover).then(|| with.clone());
                self.board(board)?;
                self.totals(totals)
            }
            Ask::Count { what } => self.counted(what),
            Ask::Sequence { terms, from, divide, recurrence, check_recurrence, what } => {
                request.terms = Some(*terms);
                request.from = Some(*from);
                request.divide = *divide;
                request.recurrence = *recurrence;
                request.check_recurrence.clone_from(check_recurrence);
                self.counted(what)
            }
            Ask::Graph { goal, file, layout } => self.graph(goal, file, layout),
            Ask::Assign(arguments) => self.assignment(arguments),
            Ask::ExactCover { file, matrix, count, modulus } => {
                request.count = *count;
                request.modulus = *modulus;
                self.exact_cover(file, *matrix)
            }
        }
    }

    fn counted(&mut self, what: &Counted) -> Result<()> {
        match what {
            Counted::Colourings { on, rules, maximum, minimum, by_size, totals } => {
                self.sizes(&SizeArgs { pieces: None, maximum: *maximum, minimum: *minimum, by_size: *by_size });
                self.colours(rules);
                self.count(Task::Colourings, on)?;
                self.totals(totals)
            }
            Counted::Placements { piece, on, sizes, totals } | Counted::Covers { piece, on, sizes, totals } => {
                self.request.piece = Some(piece.clone());
                self.sizes(sizes);
                self.count(if matches!(what, Counted::Covers { .. }) { Task::Covers } else { Task::Placements }, on)?;
                self.totals(totals)
            }
            Counted::Tilings { shapes, on, pieces, by_size } => {
                self.request.pieces.clone_from(pieces);
                self.request.by_size = *by_size;
                self.shapes(shapes)?;
                self.count(Task::Tilings, on)
            }
        }
    }

    fn count(&mut self, task: Task, on: &CountArgs) -> Result<()> {
        self.request.task = task;
        self.request.modulus = on.modulus;
        self.request.distinct = on.distinct;
        self.board(&on.board)
    }

    fn file(&self, path: &Path) -> Result<Source> {
        let text = files::parse(path, self.session, |text| Ok(text.into()))?;
        Ok(Source::File { name: files::name(path), text })
    }

    fn board(&mut self, arguments: &BoardArgs) -> Result<()> {
        let path = &arguments.board;
        let spelling = path.to_string_lossy();
        let size = format::board_size(&spelling)?;
        let is_triangle = spelling.starts_with("triangle:") && !is_file(path);
        let source = match size {
            Some((0, _) | (_, 0)) => return Err(Failure::input("a board has at least one row and one column")),
            _ if size.is_some() || is_triangle || self.request.terms.is_some() => {
                refuse_symbols(arguments)?;
                Source::Spelt(spelling.into())
            }
            _ if is_file(path) => self.file(path)?,
            _ => return Err(Failure::input(format!("{path:?} is neither a file nor a size such as 8x12"))),
        };
        let request = &mut self.request;
        request.board = Some(source);
        request.open = arguments.open.join("\n");
        request.hole = arguments.hole.join("\n");
        request.wall = arguments.wall.join("\n");
        request.fixed = arguments.fixed.join("\n");
        request.wrap.clone_from(&arguments.wrap);
        Ok(())
    }

    fn totals(&mut self, arguments: &TotalsArgs) -> Result<()> {
        self.request.each.clone_from(&arguments.each);
        self.request.regions = arguments.regions.as_deref().map(|path| self.file(path)).transpose()?;
        Ok(())
    }

    fn sizes(&mut self, arguments: &SizeArgs) {
        self.request.pieces.clone_from(&arguments.pieces);
        self.request.maximum = arguments.maximum;
        self.request.minimum = arguments.minimum;
        self.request.by_size = arguments.by_size;
    }

    fn colours(&mut self, arguments: &ColourArgs) {
        let request = &mut self.request;
        request.colours = arguments.colours.parse().ok();
        request.growing_colours = request.colours.is_none().then(|| arguments.colours.clone());
        request.from_one = arguments.from_one;
        request.run.clone_from(&arguments.run);
        request.avoid.clone_from(&arguments.avoid);
        request.block.clone_from(&arguments.block);
        request.cell.clone_from(&arguments.cell);
        request.line.clone_from(&arguments.line);
        request.order.clone_from(&arguments.order);
        request.tally.clone_from(&arguments.tally);
        request.total.clone_from(&arguments.total);

        request.up_to_renaming = arguments.up_to_renaming;
    }

    fn shapes(&mut self, arguments: &ShapeArgs) -> Result<()> {
        let path = Path::new(&arguments.shapes);
        let is_drawn = is_file(path) && arguments.shapes.parse::<TileSet>().is_err();
        self.request.shapes = Some(if is_drawn { self.file(path)? } else { Source::Spelt(arguments.shapes.clone()) });
        self.request.once = arguments.once;
        self.request.use_all = arguments.use_all;
        self.request.no_turn = arguments.no_turn;
        self.request.no_flip = arguments.no_flip;
        Ok(())
    }

    fn weights(&mut self, file: Option<&Path>) -> Result<()> {
        let Some(file) = file else { return Ok(()) };
        let board = self.request.read_board()?;
        let layout = CostFormat { size: Some((board.rows(), board.columns())), ..CostFormat::default() };
        self.request.costs = Some(costs(file, layout, self.session)?);
        Ok(())
    }

    fn graph(&mut self, goal: &str, file: &Path, given: &GraphArgs) -> Result<()> {
        let layout = GraphFormat {
            directed: goal.parse::<GraphGoal>()?.is_directed(),
            header: given.header,
            no_header: given.no_header,
            sizes: given.sizes,
            undirected: given.undirected,
            bipartite: given.bipartite,
            memory: Some(self.session.memory),
            ..GraphFormat::default()
        };
        let graph = files::parse(file, self.session, |text| format::read_graph(text, layout))?;
        self.request.task = Task::Graph;
        self.request.goal = Some(goal.into());
        self.request.graph = Some(warned(file, graph));
        Ok(())
    }

    fn capacity(&self, given: Option<&Path>) -> Result<Option<Source>> {
        let source = |given: &Path| match given.to_string_lossy() {
            number if number.parse::<f64>().is_ok() => Ok(Source::Spelt(number.into())),
            _ => self.file(given),
        };
        given.map(source).transpose()
    }

    fn assignment(&mut self, arguments: &AssignArgs) -> Result<()> {
        let AssignArgs { file, layout: given, .. } = arguments;
        self.request.maximize = arguments.maximize;
        self.request.partial = arguments.partial;
        self.request.any_size = arguments.any_size;
        self.request.cost_limit.clone_from(&arguments.cost_limit);
        self.request.row_capacity = self.capacity(arguments.row_capacity.as_deref())?;
        self.request.column_capacity = self.capacity(arguments.column_capacity.as_deref())?;
        let layout = CostFormat {
            labels: given.labels,
            row_labels: given.row_labels,
            column_labels: given.column_labels,
            matrix: given.matrix,
            pairs: given.pairs,
            nan_forbids: given.nan_forbids,
            maximize: self.request.maximize,
            ..CostFormat::default()
        };
        self.request.task = Task::Assign;
        self.request.costs = Some(costs(file, layout, self.session)?);
        Ok(())
    }

    fn exact_cover(&mut self, file: &Path, as_matrix: bool) -> Result<()> {
        self.request.task = Task::ExactCover;
        self.request.problem = Some(self.file(file)?);
        self.request.matrix = as_matrix;
        Ok(())
    }
}

fn is_file(path: &Path) -> bool {
    path == Path::new("-") || path.exists()
}

fn is_constant(sequence: &Sequence) -> bool {
    let sides = [Some(sequence.rows), Some(sequence.columns), sequence.pieces, sequence.colours, sequence.total];
    sides.into_iter().flatten().all(|side| side.times == 0)
}

/// A board that is given by its size has no symbols.
fn refuse_symbols(arguments: &BoardArgs) -> Result<()> {
    let lists =
        [("open", &arguments.open), ("hole", &arguments.hole), ("wall", &arguments.wall), ("fixed", &arguments.fixed)];
    match lists.into_iter().find(|(_, symbols)| !symbols.is_empty()) {
        Some((name, _)) => Err(Failure::input(format!("--{name} does not apply to a board that is given by its size"))),
        None => Ok(()),
    }
}

fn costs(path: &Path, layout: CostFormat, session: &Session) -> Result<Costs> {
    let read = || match path.is_file() {
        true if path.metadata()?.len() > session.memory => {
            Err(Failure(LIMIT, "it is larger than the memory budget (--memory)".into()))
        }
        true => Ok(format::read_costs(File::open(path)?, layout)?),
        false => Ok(format::read_costs(Cursor::new(files::bytes(path, session)?), layout)?),
    };
    Ok(warned(path, files::about(path, read)?))
}

fn warned<T>(path: &Path, read: Read<T>) -> T {
    for warning in read.warning_phrases() {
        tell(format_args!("qipan: warning: {}: {}", files::name(path), say(&warning)));
    }
    read.value
}
