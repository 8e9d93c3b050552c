//! From arguments and files to a question.

use std::fs::File;
use std::io::Cursor;
use std::path::Path;

use qipan::format::{self, CostFormat, GraphFormat, Read, Symbols};
use qipan::{
    Assign, Board, Colourings, Costs, Count, ExactCover, Place, Question, Scope, Sequence, Side, Sizes, Subject, Tile,
    TileSet,
};

use super::arguments::{Ask, BoardArgs, CountArgs, Counted, Covering, ShapeArgs};
use super::session::Session;
use super::{Failure, LIMIT, Result, files, tell};

pub fn read(ask: &Ask, session: &Session) -> Result<Question> {
    Ok(match ask {
        Ask::Place { piece, board: arguments, weights: file } => {
            let mut place = Place::new(piece.clone(), board(arguments, session)?);
            place.weights = weights(file.as_deref(), &place.board, session)?;
            Question::Place(place)
        }
        Ask::Tile { shapes, board: arguments, weights: file } => {
            let mut tile = Tile::new(tiles(shapes, session)?, board(arguments, session)?);
            tile.weights = weights(file.as_deref(), &tile.board, session)?;
            Question::Tile(tile)
        }
        Ask::Cover { with: Covering::Lines, board: arguments } => Question::CoverLines(board(arguments, session)?),
        Ask::Cover { with: Covering::Dominoes, board: arguments } => {
            Question::CoverDominoes(board(arguments, session)?)
        }
        Ask::Count { what } => count(what, session)?,
        Ask::Sequence { terms, from, recurrence, check_recurrence, what } => {
            let (subject, on, pieces) = subject(what, session)?;
            refuse_symbols(&on.board)?;
            let (rows, columns) = format::sequence_size(&on.board.board.to_string_lossy())?;
            if rows.times == 0 && columns.times == 0 && pieces.is_none_or(|pieces| pieces.times == 0) {
                return Err(Failure::input("a sequence needs n in its size, as in nxn or nx5"));
            }
            let mut sequence = Sequence::new(subject, rows, columns, *terms);
            (sequence.pieces, sequence.wrap, sequence.modulus, sequence.distinct) =
                (pieces, on.board.wrap.unwrap_or_default(), on.modulus, on.distinct);
            (sequence.from, sequence.recurrence, sequence.check) = (*from, *recurrence, check_recurrence.clone());
            Question::Sequence(sequence)
        }
        Ask::Graph { goal, file, layout: given } => {
            let mut layout = GraphFormat::default();
            layout.directed = goal.is_directed();
            layout.header = given.header;
            layout.no_header = given.no_header;
            layout.sizes = given.sizes;
            layout.undirected = given.undirected;
            layout.bipartite = given.bipartite;
            layout.memory = Some(session.memory);
            Question::Graph(*goal, warned(file, files::parse(file, session, |text| format::read_graph(text, layout))?))
        }
        Ask::Assign { file, maximize, partial, any_size, layout: given } => {
            let mut layout = CostFormat::default();
            layout.labels = given.labels;
            layout.row_labels = given.row_labels;
            layout.column_labels = given.column_labels;
            layout.matrix = given.matrix;
            layout.pairs = given.pairs;
            layout.nan_forbids = given.nan_forbids;
            layout.maximize = *maximize;
            let mut assign = Assign::new(costs(file, layout, session)?);
            assign.maximize = *maximize;
            assign.scope = if *partial {
                Scope::Partial
            } else if *any_size {
                Scope::AnySize
            } else {
                Scope::Full
            };
            Question::Assign(assign)
        }
        Ask::ExactCover { file, matrix, count, modulus } => {
            let mut problem = exact_cover(file, *matrix, session)?;
            (problem.count, problem.modulus) = (*count, *modulus);
            Question::ExactCover(problem)
        }
    })
}

pub fn exact_cover(file: &Path, as_matrix: bool, session: &Session) -> Result<ExactCover> {
    Ok(warned(file, files::parse(file, session, |text| format::read_exact_cover(text, as_matrix))?))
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

pub fn count(what: &Counted, session: &Session) -> Result<Question> {
    let (subject, on, pieces) = subject(what, session)?;
    if pieces.is_some_and(|pieces| pieces.times > 0) {
        return Err(Failure::input("--pieces can have n in it only in a sequence"));
    }
    let mut count = Count::new(subject, board(&on.board, session)?);
    (count.modulus, count.distinct) = (on.modulus, on.distinct);
    Ok(Question::Count(count))
}

fn subject<'a>(what: &'a Counted, session: &Session) -> Result<(Subject, &'a CountArgs, Option<Side>)> {
    Ok(match what {
        Counted::Colourings { on, colours, run, avoid, block, cell, up_to_renaming } => {
            let rules = (run.iter().map(|text| format::run_rule(text)))
                .chain(avoid.iter().map(|text| format::avoid_rule(text)))
                .chain(block.iter().map(|text| format::block_rule(text)))
                .chain(cell.iter().map(|text| format::cell_rule(text)));
            let mut colourings = Colourings::new(*colours, rules.collect::<qipan::Result<_>>()?);
            colourings.up_to_renaming = *up_to_renaming;
            (Subject::Colourings(colourings), on, None)
        }
        Counted::Placements { piece, on, pieces, maximum, by_size } => {
            let sizes = match pieces {
                Some(pieces) => Sizes::Exactly(pieces.plus.unsigned_abs()),
                None if *maximum => Sizes::Maximum,
                None if *by_size => Sizes::BySize,
                None => Sizes::Any,
            };
            (Subject::Placements(piece.clone(), sizes), on, *pieces)
        }
        Counted::Tilings { shapes, on } => (Subject::Tilings(tiles(shapes, session)?), on, None),
    })
}

fn board(arguments: &BoardArgs, session: &Session) -> Result<Board> {
    let mut symbols = Symbols::default();
    [symbols.open, symbols.hole, symbols.wall, symbols.fixed] =
        [&arguments.open, &arguments.hole, &arguments.wall, &arguments.fixed].map(|given| given.join("\n"));
    let board = match format::board_size(&arguments.board.to_string_lossy())? {
        Some((0, _) | (_, 0)) => return Err(Failure::input("a board has at least one row and one column")),
        Some((rows, columns)) => refuse_symbols(arguments).map(|()| Board::full(rows, columns))?,
        None if arguments.board != Path::new("-") && !arguments.board.exists() => {
            return Err(Failure::input(format!("{:?} is neither a file nor a size such as 8x12", arguments.board)));
        }
        None => files::parse(&arguments.board, session, |text| format::read_board(text, &symbols))?,
    };
    Ok(board.wrapped(arguments.wrap.unwrap_or_default()))
}

fn tiles(arguments: &ShapeArgs, session: &Session) -> Result<TileSet> {
    let path = Path::new(&arguments.shapes);
    let mut tiles: TileSet = match arguments.shapes.parse() {
        Err(_) if path.exists() || path == Path::new("-") => files::parse(path, session, format::read_shapes)?,
        named => named?,
    };
    (tiles.once, tiles.turn, tiles.flip) = (arguments.once, !arguments.no_turn, !arguments.no_flip);
    Ok(tiles)
}

fn weights(file: Option<&Path>, board: &Board, session: &Session) -> Result<Option<Costs>> {
    let mut layout = CostFormat::default();
    layout.size = Some((board.rows(), board.columns()));
    file.map(|file| costs(file, layout, session)).transpose()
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
    read.warnings.iter().for_each(|warning| tell(format_args!("qipan: warning: {}: {warning}", files::name(path))));
    read.value
}
