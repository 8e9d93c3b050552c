//! From arguments and files to a request, and so to a question.

use std::fs::File;
use std::io::Cursor;
use std::path::{Path, PathBuf};

use clap::FromArgMatches;
use qipan_model::text::words::{box_size, outline_side};

use super::layouts::{GraphArgs, TableArgs};
use super::session::Session;
use super::verbs::Asked;
use super::{Failure, LIMIT, Result, files, warn};
use crate::format::{self, CostFormat, Declared, Given, GraphFormat, Request, Source, Takes, Task};
use crate::{Board, Costs, GraphGoal, Question, Sequence};
use qipan_model::phrase;

const DEFAULT_TERMS: u64 = 10;

pub fn read(asked: &Asked, session: &Session) -> Result<Question> {
    let request = Request { task: asked.task, terms: asked.is_sequence.then_some(DEFAULT_TERMS), ..Request::default() };
    let mut filler = Filler { request, asked, session };
    let is_offered =
        |option: &&Declared| option.tasks.contains(&asked.task) || (asked.is_sequence && option.tasks.is_empty());
    Request::OPTIONS.iter().filter(is_offered).try_for_each(|option| filler.option(option))?;
    filler.words()?;
    let read = filler.request.into_question()?;
    read.warning_phrases().for_each(warn);
    match read.value {
        Question::Sequence(sequence) if is_constant(&sequence) => {
            Err(Failure::input(phrase!("a sequence needs n in its size, as in nxn or nx5")))
        }
        question => Ok(question),
    }
}

struct Filler<'a> {
    request: Request,
    asked: &'a Asked,
    session: &'a Session,
}

impl Filler<'_> {
    fn option(&mut self, option: &Declared) -> Result<()> {
        let matches = &self.asked.matches;
        let name = option.flag.trim_start_matches('-');
        let given: Vec<Given> = match option.takes {
            Takes::Nothing => Vec::from_iter(matches.get_flag(name).then_some(Given::Flag)),
            Takes::Word | Takes::Words => {
                matches.get_many::<String>(name).into_iter().flatten().map(|word| Given::Word(word)).collect()
            }
            Takes::File | Takes::NumberOrFile => match matches.get_one::<PathBuf>(name) {
                None => Vec::new(),
                Some(path) => match path.to_str().filter(|word| word.parse::<f64>().is_ok()) {
                    Some(number) if option.takes == Takes::NumberOrFile => vec![Given::Word(number)],
                    _ => vec![Given::File(self.file(path)?)],
                },
            },
        };
        Ok(given.into_iter().try_for_each(|given| option.set(&mut self.request, given))?)
    }

    /// What follows the verb, and the files that it names.
    fn words(&mut self) -> Result<()> {
        let asked = self.asked;
        let text = |name: &str| asked.word(name).to_string_lossy().into_owned();
        match asked.task {
            Task::Graph => return self.graph(text("GOAL"), asked.word("FILE")),
            Task::Assign => return self.assignment(asked.word("FILE")),
            Task::ExactCover => {
                self.request.problem = Some(self.file(asked.word("FILE"))?);
                return Ok(());
            }
            Task::Place | Task::Placements | Task::Covers => self.request.piece = Some(text("PIECE")),
            Task::Tile | Task::Tilings => {}
            Task::Cover | Task::CoverLines | Task::CoverDominoes => {
                self.request.task = Task::of_cover(&text("WITH"));
                self.request.piece = (self.request.task == Task::Cover).then(|| text("WITH"));
            }
            Task::Colour | Task::Colourings | Task::Path | Task::Loop | Task::Paths | Task::Loops | Task::Trees => {}
        }
        let layout = self.layout::<GraphArgs>().format();
        match text("BOARD").strip_prefix("graph:").filter(|_| !is_file(asked.word("BOARD"))) {
            Some(file) => self.request.built_board = Some(self.graph_board(Path::new(file), layout)?),
            None if layout != GraphFormat::default() => {
                return Err(Failure::input(phrase!(
                    "the options for reading a graph apply only to a board graph:FILE"
                )));
            }
            None => self.request.board = Some(self.board(asked.word("BOARD"))?),
        }
        if matches!(asked.task, Task::Tile | Task::Tilings) {
            self.request.shapes = Some(self.shapes(asked.word("SHAPES"))?);
        }
        match asked.matches.try_get_one::<PathBuf>("weights") {
            Ok(Some(file)) => self.weights(file),
            _ => Ok(()),
        }
    }

    fn file(&self, path: &Path) -> Result<Source> {
        let text = files::parse(path, self.session, |text| Ok(text.into()))?;
        Ok(Source::File { name: files::name(path), text })
    }

    fn board(&self, path: &Path) -> Result<Source> {
        let spelling = path.to_string_lossy();
        let size = format::board_size(&spelling)?;
        let is_outline = (outline_side(&spelling).is_some() || box_size(&spelling).is_some()) && !is_file(path);
        let sides = size.map(|(rows, columns)| [rows, columns, 1]).or(box_size(&spelling));
        match size {
            _ if sides.is_some_and(|sides| sides.contains(&0)) => {
                Err(Failure::input(phrase!("a board has at least one row and one column")))
            }
            _ if size.is_some() || is_outline || self.asked.is_sequence => {
                refuse_symbols(&self.request).map(|()| Source::Spelt(spelling.into()))
            }
            _ if is_file(path) => self.file(path),
            _ => Err(Failure::input(phrase!("{spelling:?} is neither a file nor a size such as 8x12", spelling))),
        }
    }

    fn graph_board(&self, file: &Path, layout: GraphFormat) -> Result<Board> {
        if self.asked.is_sequence {
            return Err(Failure::input(phrase!("a graph does not grow, so it has no sequence")));
        }
        refuse_symbols(&self.request)?;
        let layout = GraphFormat { undirected: true, memory: Some(self.session.memory), ..layout };
        files::parse(file, self.session, |text| Board::of_graph(format::read_graph(text, layout)?.value))
    }

    fn shapes(&self, path: &Path) -> Result<Source> {
        let names = path.to_string_lossy();
        let is_drawn = is_file(path) && self.request.lattice()?.shapes(&names).is_err();
        if is_drawn { self.file(path) } else { Ok(Source::Spelt(names.into())) }
    }

    fn weights(&mut self, file: &Path) -> Result<()> {
        let board = self.request.read_board()?;
        let layout = CostFormat { size: Some((board.rows(), board.columns())), ..CostFormat::default() };
        self.request.costs = Some(costs(file, layout, self.session)?);
        Ok(())
    }

    fn layout<A: FromArgMatches>(&self) -> A {
        A::from_arg_matches(&self.asked.matches).expect("the verb was built with these options")
    }

    fn graph(&mut self, goal: String, file: &Path) -> Result<()> {
        let directed = goal.parse::<GraphGoal>()?.is_directed();
        let layout = GraphFormat { directed, memory: Some(self.session.memory), ..self.layout::<GraphArgs>().format() };
        self.request.graph = Some(files::parse(file, self.session, |text| format::read_graph(text, layout))?.value);
        self.request.goal = Some(goal);
        Ok(())
    }

    fn assignment(&mut self, file: &Path) -> Result<()> {
        let layout = CostFormat { maximize: self.request.maximize, ..self.layout::<TableArgs>().format() };
        self.request.costs = Some(costs(file, layout, self.session)?);
        Ok(())
    }
}

fn is_file(path: &Path) -> bool {
    path == Path::new("-") || path.exists()
}

fn is_constant(sequence: &Sequence) -> bool {
    let Sequence { rows, columns, layers, pieces, colours, total, .. } = *sequence;
    let sides = [Some(rows), Some(columns), layers, pieces, colours, total];
    sides.into_iter().flatten().all(|side| side.times == 0)
}

/// Only a drawn board has symbols.
fn refuse_symbols(request: &Request) -> Result<()> {
    let lists = [("open", &request.open), ("hole", &request.hole), ("wall", &request.wall), ("fixed", &request.fixed)];
    match lists.into_iter().find(|(_, symbols)| !symbols.is_empty()) {
        Some((name, _)) => Err(Failure::input(phrase!("--{name} does not apply to a board that is not drawn", name))),
        None => Ok(()),
    }
}

fn costs(path: &Path, layout: CostFormat, session: &Session) -> Result<Costs> {
    let layout = CostFormat { decimal: session.decimal, ..layout };
    let read = || match path.is_file() {
        true if path.metadata()?.len() > session.memory => {
            Err(Failure(LIMIT, phrase!("it is larger than the memory budget (--memory)")))
        }
        true => Ok(session.decoding.read_costs(File::open(path)?, layout)?),
        false => Ok(session.decoding.read_costs(Cursor::new(files::bytes(path, session)?), layout)?),
    };
    Ok(files::about(path, read)?.value)
}
