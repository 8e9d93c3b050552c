//! The subcommands that state a question. Their options come from `Request::OPTIONS`.

use std::path::PathBuf;

use clap::builder::ValueParser;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, Subcommand};

use super::layouts::{GraphArgs, TableArgs};
use crate::format::{Declared, Request, Takes, Task};

struct Verb {
    name: &'static str,
    task: Task,
    about: &'static str,
    /// Each word's name and help.
    words: &'static [(&'static str, &'static str)],
    examples: &'static [&'static str],
}

const BOARD: (&str, &str) =
    ("BOARD", "A size such as 8x12, 3x4x5, triangle:7 or hexagon:4; graph:FILE; a file, or - for standard input");
const PIECE: (&str, &str) = (
    "PIECE",
    "rook, bishop, queen, king, knight, wazir, ferz, camel, leaper:1,3, rider:1,2, offsets:0,1/1,1, or rook+knight",
);
const SHAPES: (&str, &str) = (
    "SHAPES",
    "domino, trominoes, tetrominoes, pentominoes, hexominoes, names such as L3,O4, copies such as I4:2,J4:5, or a file of drawn shapes",
);

const ON_BOARDS: [Verb; 6] = [
    Verb {
        name: "place",
        task: Task::Place,
        about: "Place the most pieces with no two attacking",
        words: &[PIECE, BOARD],
        examples: &[
            "place queen 8x8",
            "place rook board.txt --forced",
            "place offsets:0,1/1,1/1,-1 seats.txt --hole x",
            "place king 10x10 --regions stars.txt --each 'row,column,region: sum == 2' --unique",
        ],
    },
    Verb {
        name: "tile",
        task: Task::Tile,
        about: "Cover the most open cells with tiles that do not overlap",
        words: &[SHAPES, BOARD],
        examples: &["tile pentominoes 6x10 --once", "tile domino board.txt", "tile I4:2,L4:3,O4:1 4x6"],
    },
    Verb {
        name: "colour",
        task: Task::Colour,
        about: "Solve a colouring puzzle, and say whether its solution is the only one",
        words: &[BOARD],
        examples: &[
            "colour takuzu.txt --fixed 01 --run 3@row,column --each 'row,column: 2 * sum == size'",
            "colour sudoku.txt --colours 9 --fixed 123456789 --regions boxes.txt --each 'row,column,region: distinct == 9'",
            "colour 5x5 --colours 5 --each 'row,column: distinct == size' --seed 7",
            "colour 4x4 --tally '2x2: sum == 2' --maximum",
        ],
    },
    Verb {
        name: "cover",
        task: Task::Cover,
        about: "Cover every open cell with the fewest lines, dominoes or pieces",
        words: &[
            (
                "WITH",
                "lines, which stop at walls; dominoes, which may overlap and overhang; or a piece, which covers its own cell and those it attacks",
            ),
            BOARD,
        ],
        examples: &["cover knight 8x8", "cover lines board.txt"],
    },
    Verb {
        name: "path",
        task: Task::Path,
        about: "Find a longest or shortest path that visits no cell twice",
        words: &[BOARD],
        examples: &[
            "path maze.txt --ends 1,1:-1,-1 --minimum",
            "path 5x5 --piece knight --visit-all",
            "path 4x4 --ends 1,1:4,4 --ends 2,2:3,3 --minimum --unique",
        ],
    },
    Verb {
        name: "loop",
        task: Task::Loop,
        about: "Find a longest or shortest loop that visits no cell twice",
        words: &[BOARD],
        examples: &["loop 8x8 --piece knight --visit-all", "loop board.txt --weights gold.csv"],
    },
];

/// In their examples, the board is 4x4, or nx4 in a sequence.
const COUNTED: [Verb; 7] = [
    Verb {
        name: "colourings",
        task: Task::Colourings,
        about: "Colourings of the open cells that keep every rule",
        words: &[BOARD],
        examples: &["colourings 4x4 --run 3"],
    },
    Verb {
        name: "placements",
        task: Task::Placements,
        about: "Sets of pieces with no two attacking",
        words: &[PIECE, BOARD],
        examples: &["placements queen 4x4 --maximum"],
    },
    Verb {
        name: "tilings",
        task: Task::Tilings,
        about: "Ways to cover every open cell with tiles, or with --use-all to lay every copy",
        words: &[SHAPES, BOARD],
        examples: &["tilings domino 4x4"],
    },
    Verb {
        name: "covers",
        task: Task::Covers,
        about: "Sets of pieces that stand on or attack every open cell",
        words: &[PIECE, BOARD],
        examples: &["covers king 4x4 --minimum"],
    },
    Verb {
        name: "paths",
        task: Task::Paths,
        about: "Paths that visit no cell twice, with no direction",
        words: &[BOARD],
        examples: &["paths 4x4 --ends 1,1:-1,-1"],
    },
    Verb {
        name: "loops",
        task: Task::Loops,
        about: "Loops that visit no cell twice, with no direction",
        words: &[BOARD],
        examples: &["loops 4x4 --visit-all"],
    },
    Verb {
        name: "trees",
        task: Task::Trees,
        about: "Spanning trees: steps that join every open cell, and close no loop",
        words: &[BOARD],
        examples: &["trees 4x4"],
    },
];

const GRAPH: Verb = Verb {
    name: "graph",
    task: Task::Graph,
    about: "Matchings of any graph; covers of a bipartite one; paths, chains and antichains of a DAG",
    words: &[
        ("GOAL", "match, cover, independent, edge-cover, paths, chains or antichain"),
        ("FILE", "One edge a line, Matrix Market or DIMACS; - for standard input"),
    ],
    examples: &["graph match edges.csv"],
};

const FROM_FILES: [Verb; 2] = [
    Verb {
        name: "assign",
        task: Task::Assign,
        about: "Pair rows with columns at the least total cost",
        words: &[(
            "FILE",
            "A table of costs or a list of pairs, as CSV, TSV, spaced text or Markdown; .xlsx, .npy, Matrix Market or DIMACS asn; - for standard input",
        )],
        examples: &["assign costs.csv --maximize", "assign wishes.csv --column-capacity 4"],
    },
    Verb {
        name: "exact-cover",
        task: Task::ExactCover,
        about: "Solve an exact cover problem in Knuth's DLX format",
        words: &[("FILE", "The file, or - for standard input")],
        examples: &["exact-cover problem.dlx"],
    },
];

fn named(name: &str) -> Option<&'static Verb> {
    ON_BOARDS.iter().chain(&COUNTED).chain([&GRAPH]).chain(&FROM_FILES).find(|verb| verb.name == name)
}

/// The task of a verb such as `place` or `tilings`.
pub fn task_of(name: &str) -> Option<Task> {
    named(name).map(|verb| verb.task)
}

/// The examples of a verb, each without the words before it.
pub fn examples_of(name: &str) -> &'static [&'static str] {
    named(name).map_or(&[], |verb| verb.examples)
}

fn argument(option: &Declared) -> Arg {
    let name = option.flag.trim_start_matches('-');
    let argument = Arg::new(name).long(name).help(option.help).aliases(option.alias().map(|alias| &alias[2..]));
    let valued = |argument: Arg| argument.value_name(option.value_name).allow_negative_numbers(true);
    match option.takes {
        Takes::Nothing => argument.action(ArgAction::SetTrue),
        Takes::Word => valued(argument),
        Takes::Words => valued(argument).action(ArgAction::Append).allow_hyphen_values(true),
        Takes::File | Takes::NumberOrFile => valued(argument).value_parser(ValueParser::path_buf()),
    }
}

/// A board may be a graph. These are hidden, and the reader's errors name them where they are needed.
fn with_graph_options(command: Command) -> Command {
    let of_graphs = GraphArgs::augment_args(Command::new(""));
    command.args(of_graphs.get_arguments().map(|option| option.clone().hide(true)))
}

impl Verb {
    fn command(&self) -> Command {
        let word = |&(name, help)| Arg::new(name).help(help).required(true).value_parser(ValueParser::path_buf());
        let options = Request::OPTIONS.iter().filter(|option| option.tasks.contains(&self.task));
        let command = Command::new(self.name).args(self.words.iter().map(word)).args(options.map(argument));
        let weights =
            Arg::new("weights").long("weights").value_name("FILE").help("A matrix with a weight for each cell");
        // Deferred, since every run would otherwise build them for every verb.
        let command = if self.words.contains(&BOARD) { command.defer(with_graph_options) } else { command };
        let command = match self.task {
            Task::Place | Task::Tile | Task::Path | Task::Loop => {
                command.arg(weights.value_parser(ValueParser::path_buf()))
            }
            Task::Colour => command.alias("color"),
            Task::Colourings => command.alias("colorings"),
            Task::Graph => GraphArgs::augment_args(command),
            Task::Assign => TableArgs::augment_args(command).mut_arg("any-size", |own| own.conflicts_with("partial")),
            _ => command,
        };
        command.about(self.about).long_about(None)
    }
}

/// A question as it was typed.
pub struct Asked {
    pub task: Task,
    pub is_sequence: bool,
    pub matches: ArgMatches,
}

impl Asked {
    pub fn word(&self, name: &str) -> &PathBuf {
        self.matches.get_one(name).expect("the parser requires every word")
    }

    fn of(matches: &ArgMatches, is_sequence: bool) -> Result<Self, clap::Error> {
        let (name, own) = matches.subcommand().ok_or(clap::Error::new(clap::error::ErrorKind::MissingSubcommand))?;
        match task_of(name) {
            Some(task) => Ok(Self { task, is_sequence, matches: own.clone() }),
            None => Self::of(own, name == "sequence"),
        }
    }
}

/// Declares a set of verbs as a type that clap's derived commands can hold.
macro_rules! verb_sets {
    ($($(#[$doc:meta])* $set:ident = $commands:expr;)*) => {$(
        $(#[$doc])*
        pub struct $set(pub Asked);

        impl FromArgMatches for $set {
            fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
                Asked::of(matches, false).map(Self)
            }

            fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
                Self::from_arg_matches(matches).map(|own| *self = own)
            }
        }

        impl Subcommand for $set {
            fn augment_subcommands(command: Command) -> Command {
                command.subcommands($commands)
            }

            fn augment_subcommands_for_update(command: Command) -> Command {
                Self::augment_subcommands(command)
            }

            fn has_subcommand(name: &str) -> bool {
                task_of(name).is_some() || matches!(name, "count" | "sequence")
            }
        }
    )*};
}

verb_sets! {
    /// Any question.
    Ask = ON_BOARDS.iter().map(Verb::command).chain(counting()).chain([&GRAPH].into_iter().chain(&FROM_FILES).map(Verb::command));
    /// What can be counted, and so sampled.
    Counted = COUNTED.iter().map(Verb::command);
    /// What can be listed.
    Listed = COUNTED.iter().chain(&FROM_FILES).map(Verb::command);
}

fn counting() -> [Command; 2] {
    let of_counted = |name| {
        let command = Counted::augment_subcommands(Command::new(name)).subcommand_required(true);
        command
            .arg_required_else_help(true)
            .subcommand_value_name("colourings|placements|tilings|covers|paths|loops|trees")
    };
    let of_sequences = Request::OPTIONS.iter().filter(|option| option.tasks.is_empty());
    [
        of_counted("count").about("Count colourings, placements, tilings, covers, paths, loops or trees").after_help(
            "Examples:\n  qipan count colourings 24x24 --run 3 --mod 1000000007\n  qipan count placements king 8x8 --by-size\n  qipan count tilings pentominoes 6x10 --once --distinct",
        ),
        of_counted("sequence")
            .about("Count on boards such as nxn or nx5, as an OEIS b-file")
            .args(of_sequences.map(|option| argument(option).global(true)))
            .mut_arg("check-recurrence", |own| own.conflicts_with("recurrence"))
            .after_help(
                "Examples:\n  qipan sequence placements queen nxn --pieces n --terms 12\n  qipan sequence colourings nx5 --run 3 --terms 10 --recurrence",
            ),
    ]
}
